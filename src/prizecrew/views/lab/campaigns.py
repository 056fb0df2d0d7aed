"""What many campaigns came to."""

from typing import Any

from prizecrew.campaign.commodore import POLICIES
from prizecrew.lab.campaigns import MEASURES, Record
from prizecrew.views.campaign import HOUSE_RULE
from prizecrew.views.lab.charts import Chart, Dot, Dots
from prizecrew.views.lab.summary import ResultTable, Summary, plus_minus, run_line, shown
from prizecrew.views.lab.wording import Wording
from prizecrew.words import series

_COLUMNS = {"wealth": 0, "ships": 1, "points": 0, "prizes": 1, "losses": 1, "colonies": 1}


def summary(result: Record, wording: Wording) -> Summary:
    first, *others = result.variants
    rows = list(enumerate(result.variants))
    verdict = f"{first.label.capitalize()} wins {shown(result.mean(), '.1%')} of its campaigns."
    leads = {variant.label: result.lead("won", row) for row, variant in rows[1:]}
    ranks = {
        "Better": [label for label, lead in leads.items() if lead.low > 0],
        "Within the noise": [label for label, lead in leads.items() if lead.holds(0)],
        "Worse": [label for label, lead in leads.items() if lead.high < 0],
    }
    table = ResultTable(
        "Commodore",
        ["Won", *map(str.capitalize, _COLUMNS)],
        [
            [variant.label, shown(result.mean("won", row), ".1%")]
            + [plus_minus(result.mean(name, row), places) for name, places in _COLUMNS.items()]
            for row, variant in rows
        ],
        "Wealth is credits and what the ships would sell for. All but wins are counted as the last battle begins.",
        wide=True,
    )
    policies = dict.fromkeys(variant.policy for variant in result.variants)
    terms = [
        f"The Rim at {first.setting.difficulty} difficulty, with {first.fleet}. Options: {first.setting.options}.",
        *(f"{name.capitalize()}: {POLICIES[name].about[0].lower()}{POLICIES[name].about[1:]}." for name in policies),
        HOUSE_RULE,
        run_line(result.run, result.campaigns * len(rows), "campaign"),
    ]
    findings = [f"{rank}: {series(labels)}." for rank, labels in ranks.items() if labels and others]
    return Summary(
        "Campaigns on the Rim", verdict if result.campaigns else "None was finished.", [table], terms, findings
    )


def charts(result: Record) -> list[Chart]:
    dots = [Dot(variant.label, result.mean("won", row)) for row, variant in enumerate(result.variants)]
    return [Dots("Campaigns won", {"": dots}, ".1%", 0.5, (0, 1))]


def to_json(result: Record) -> dict[str, Any]:
    rows = [
        {"label": variant.label, "policy": variant.policy}
        | {name: result.mean(name, row).to_json() for name in MEASURES}
        | ({"lead": {name: result.lead(name, row).to_json() for name in MEASURES}} if row else {})
        for row, variant in enumerate(result.variants)
    ]
    setting = result.variants[0].setting
    terms = {"difficulty": setting.difficulty, "options": setting.options.changes()}
    return {"campaigns": result.campaigns, "rows": rows} | terms | result.run.to_json()
