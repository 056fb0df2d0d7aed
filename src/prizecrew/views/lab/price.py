"""A price's result."""

from typing import Any

from prizecrew.fullthrust.captains.roster import captain_name
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.pricing.appraisal import Appraisal
from prizecrew.lab.pricing.fit import Worth
from prizecrew.lab.pricing.subjects import SILENT, SystemSubject
from prizecrew.lab.pricing.trials import BUDGETS, HANDICAP
from prizecrew.views.charts import line_chart
from prizecrew.views.inert import inert_warnings
from prizecrew.views.lab.charts import Chart, Dot, Dots, Picture
from prizecrew.views.lab.playtest import EMP_SUMS, Owner, emp_tables
from prizecrew.views.lab.summary import SCORE, ResultTable, Summary, run_line, shown, span
from prizecrew.views.lab.wording import Wording
from prizecrew.views.results import victory_condition
from prizecrew.views.words import count, series

FORM = "z.2f"
GROUPS = {
    "opponent": "By opponent",
    "screens": "By the screens on every enemy",
    "enemy_size": "By the mean mass of enemy ships",
    "own_size": "By the mean mass of its own ships",
    "navy": "By its own navy",
    "share": "By its share of the fleet's {}",
}


def _is_system(result: Appraisal) -> bool:
    return isinstance(result.trials.subject, SystemSubject)


def _rules(result: Appraisal) -> Options:
    rules = result.trials.subject.rules
    return rules.but(systems=tuple(kind for kind in rules.systems if kind.name != SILENT))


def _breakdown(result: Appraisal) -> dict[str, dict[str, Worth]]:
    whole = "guns" if _is_system(result) else "points"
    return {GROUPS[key].format(whole): rows for key, rows in result.breakdown.items()}


def verdict(result: Appraisal) -> str:
    name, worth = result.trials.subject.label, result.overall.worth
    if not result.overall.bounded:
        return f"These battles put no bounds on what the {name} is worth. Fight more, or with better captains."
    judgement = (
        "fairly priced, as far as can be told" if worth.holds(1) else "overpriced" if worth.value < 1 else "underpriced"
    )
    return f"The {name} is {judgement}: it is worth {worth.value:{FORM}} times its list price ({span(worth, FORM)})."


def _findings(result: Appraisal) -> list[str]:
    subject, overall = result.trials.subject, result.overall
    if not overall.bounded:
        return []
    example, listed = subject.example()
    points = overall.worth.times(listed)
    findings = [f"In points: one {example} costs {listed:,} and is worth {shown(points, 'z,.1f')}."]
    if points.value < 0 and _is_system(result):
        findings[0] += " That is below nothing because a system also uses hull and drive that could have carried beams."
    if isinstance(subject, SystemSubject) and (dice := overall.beam_dice):
        fires, beam = subject.kind.fires, subject.rules.kinds["beam"]
        same_dice = isinstance(fires, BeamFire) and (fires.dice, fires.multiplier) == ((), 1)
        if same_dice and subject.kind.mounts == beam.mounts:
            findings.append(f"One {subject.label} die is worth {dice.value:{FORM}} beam dice ({span(dice, FORM)}).")
        else:
            findings.append(
                f"It is worth {shown(dice, FORM)} beam dice for each die that its mass of beams would roll."
            )
    findings.append(
        f"At its list price, a fleet scores {abs(overall.score_change) * 100:.1f} percentage points "
        f"{'more' if overall.score_change > 0 else 'less'} with it than with {_yardstick(result)}."
    )
    if overall.extrapolated or overall.dice_extrapolated:
        findings.append("The gap is wider than the handicaps tried, so this is rougher than the intervals say.")
    if result.within and overall.worth.margin > result.within and not result.run.interrupted:
        findings.append(f"It stopped at its limit of battles, short of a precision of {result.within:g}.")
    return findings


def _warnings(result: Appraisal) -> list[str]:
    navies = (*result.trials.subject.navies.values(), *result.trials.opponents.values())
    return inert_warnings((Fleet.of(design) for designs in navies for design in designs), _rules(result).kinds)


def _yardstick(result: Appraisal) -> str:
    return "the same mass of beams" if _is_system(result) else "the same points of other warships"


def _figures(worth: Worth) -> dict[str, tuple[Estimate | None, bool]]:
    """In each unit, the estimate if it has bounds, and whether it lies past the handicaps tried."""
    return {
        "List prices": (worth.worth if worth.bounded else None, worth.extrapolated),
        "Beam dice": (worth.beam_dice, worth.dice_extrapolated),
    }


def _table(title: str, rows: dict[str, Worth], units: list[str]) -> ResultTable:
    def cell(found: Estimate | None, rough: bool) -> str:
        return shown(found, FORM) + (" *" if rough else "") if found else "no bounds"

    rough = any(worth.extrapolated or worth.dice_extrapolated for worth in rows.values())
    note = "* Past the handicaps tried, so rougher than it looks." if rough else ""
    cells = [[label, *(cell(*_figures(worth)[unit]) for unit in units)] for label, worth in rows.items()]
    return ResultTable(title, units, cells, note, charted=True)


def summary(result: Appraisal, wording: Wording) -> Summary:
    trials, subject, rules = result.trials, result.trials.subject, _rules(result)
    units = ["List prices", "Beam dice"] if _is_system(result) else ["List prices"]
    tables = [_table(title, rows, units) for title, rows in _breakdown(result).items()]
    tables += emp_tables([Owner("Carriers", "Opponents", result.totals, 0)])
    if not _is_system(result):
        fitted = f"The {subject.label} is on average {result.share:.0%} of their points"
    elif subject.share is None:
        fitted = f"They are of the classes that carry it, where it is on average {result.share:.0%} of the guns' mass"
    else:
        fitted = f"It takes the place of {result.share:.0%} of their beams of class 2 or more, by mass"
    captains = [captain_name(captain) for captain in trials.captains]
    terms = [
        f"Fleets of about {BUDGETS[0]:,} to {BUDGETS[1]:,} points are drawn from {series(subject.navies)} "
        f"({captains[0]}). {fitted}.",
        f"In each of {count(result.count, 'trial')}, such a fleet and its twin with {_yardstick(result)} fight the "
        f"same opponent, from {series(trials.opponents)} ({captains[1]}), whose budget is typically {HANDICAP:.0%} "
        f"more or less. The worth is the price at which the two would score alike. {SCORE}",
        wording.rules(trials.scenario, rules),
        victory_condition(trials.scenario, rules),
        run_line(result.run, result.battles),
    ]
    title = f"What the {subject.label} is worth"
    return Summary(title, verdict(result), tables, terms, _findings(result), _warnings(result))


def charts(result: Appraisal) -> list[Chart]:
    groups = {"": {"Overall": result.overall}} | _breakdown(result)
    grey = "A grey figure lies past the handicaps tried, and is rougher than it looks."
    worths = Dots("Worth, in list prices", {}, FORM, mark=1, note=f"The line is a fair price. {grey}")
    dice = Dots("Worth, in beam dice", {}, FORM, mark=1, note=f"The line is as good as a beam. {grey}")
    for title, rows in groups.items():
        for label, each in rows.items():
            for dots, (found, rough) in zip((worths, dice), _figures(each).values(), strict=True):
                if found and each.bounded:
                    dots.groups.setdefault(title, []).append(Dot(label, found, None if rough else 0))
    twin = "with beams" if _is_system(result) else "with other ships"
    scores = {
        f"with the {result.trials.subject.label}": [(band.ratio, *band.carrier) for band in result.bands],
        twin: [(band.ratio, *band.twin) for band in result.bands],
    }
    x = "Points, as a share of the opponent's"
    curves = line_chart("", scores, x=x, level=0.5, y="Score", percent_x=True, width=290)
    note = "The sideways gap between the curves is the change in points that would make the two fleets equal."
    picture = Picture("Score against the budget handicap", curves.svg(), note)
    return [*(dots for dots in (worths, dice) if dots.groups), picture]


def _worth_json(worth: Worth) -> dict[str, Any]:
    return {
        "worth": worth.worth.value,
        "interval": worth.worth.interval,
        "beam_dice": worth.beam_dice and worth.beam_dice.value,
        "beam_dice_interval": worth.beam_dice and worth.beam_dice.interval,
        "score_change": worth.score_change,
        "bounded": worth.bounded,
        "extrapolated": worth.extrapolated,
        "beam_dice_extrapolated": worth.dice_extrapolated,
        "trials": worth.trials,
    }


def to_json(result: Appraisal) -> dict[str, Any]:
    trials, (example, listed) = result.trials, result.trials.subject.example()
    return {
        "verdict": verdict(result),
        "subject": trials.subject.label,
        **_worth_json(result.overall),
        "points": {"of": example, "list": listed, **result.overall.worth.times(listed).to_json()},
        "breakdown": {
            key: {label: _worth_json(worth) for label, worth in rows.items()} for key, rows in result.breakdown.items()
        },
        "handicaps": [
            {"ratio": band.ratio, "carrier": band.carrier.to_json(), "twin": band.twin.to_json()}
            for band in result.bands
        ],
        "share": result.share,
        "battles": result.battles,
        "emp_per_battle": {name: result.totals.per_battle(name, 0) for name in EMP_SUMS},
        "carriers": list(trials.subject.navies),
        "opponents": list(trials.opponents),
        "captains": [captain_name(captain) for captain in trials.captains],
        "scenario": trials.scenario.name,
        "victory_condition": victory_condition(trials.scenario, _rules(result)),
        "options": _rules(result).changes(),
        "warnings": _warnings(result),
        **result.run.to_json(),
    }
