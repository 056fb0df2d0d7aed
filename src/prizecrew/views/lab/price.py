"""A price's result."""

from typing import Any

from prizecrew.fullthrust.captains.roster import captain_name
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.state.weapon import weapon_of
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.lab.balancing.changes import scores_emp
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.pricing.appraisal import Appraisal
from prizecrew.lab.pricing.fit import Worth
from prizecrew.lab.pricing.matches import Outcome
from prizecrew.lab.pricing.subjects import SystemSubject
from prizecrew.lab.pricing.trials import BUDGETS, Trials
from prizecrew.views.charts import line_chart
from prizecrew.views.inert import inert_warnings
from prizecrew.views.lab.charts import Chart, Dot, Dots, Picture
from prizecrew.views.lab.playtest import (
    EMP_SUMS,
    WEAPON_SUMS,
    Owner,
    emp_tables,
    forgoes_damage,
    further_groups,
    weapon_tables,
)
from prizecrew.views.lab.summary import SCORE, ResultTable, Summary, run_line, shown, span
from prizecrew.views.lab.wording import Wording
from prizecrew.views.results import how_to_win
from prizecrew.views.words import count, series

FORM, POINTS = "z.2f", "z,.1f"
FORMS = {"Beam dice": FORM, "Points": POINTS}
JUDGEMENTS = {"fair": "fairly priced", "unsure": "too close to call"}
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


def _breakdown(result: Appraisal) -> dict[str, dict[str, Worth]]:
    whole = "guns" if _is_system(result) else "points"
    return {title.format(whole): result.breakdown[key] for key, title in GROUPS.items() if key in result.breakdown}


def verdict(result: Appraisal) -> str:
    name = result.trials.subject.label
    if not result.overall.bounded:
        return (
            f"These battles put no bounds on what the {name} is worth, since more points were not seen to win more of "
            "them. Fight more, or with other captains or fleets."
        )
    judgement = JUDGEMENTS.get(result.judgement, result.judgement)
    if result.confirmed is False:
        judgement = f"{judgement} against these opponents, but a direct match disagrees"
    whose = "'s price" if result.judgement == "unsure" else ""
    return f"The {name}{whose} is {judgement}. {_in_dice(result)}{_in_points(result)}"


def _in_dice(result: Appraisal) -> str:
    subject, dice = result.trials.subject, result.beam_dice
    if not (isinstance(subject, SystemSubject) and dice):
        return ""
    fires, worth = subject.kind.fires, f"{dice.value:{FORM}} beam dice ({span(dice, FORM)})"
    same_dice = isinstance(fires, BeamFire) and (fires.dice, fires.multiplier) == ((), 1)
    if same_dice and subject.kind.mounts == subject.rules.kinds["beam"].mounts:
        return f"Each of its dice is worth {worth}. "
    return f"It is worth {worth} for each die that its mass of beams would roll. "


def _in_points(result: Appraisal) -> str:
    example, listed = result.trials.subject.example()
    # A mount's arcs would crowd the verdict, and its price says which is meant.
    example = example.partition(" (")[0] if _is_system(result) else example
    value, low, high = points = result.overall.worth.times(listed)
    if value >= 0:
        return f"One {example} costs {count(listed, 'point')} and is worth {shown(points, POINTS)}."
    owed = Estimate(listed - value, listed - high, listed - low)
    return (
        f"One {example} costs {count(listed, 'point')}, and a fleet needs {shown(owed, POINTS)} more to make up for it."
    )


def _match(outcome: Outcome) -> str:
    if outcome.face_to_face:
        return shown(outcome.score, ".1%")
    return f"{shown(outcome.lead.times(100), '+z.1f')} percentage points"


def _matches(result: Appraisal) -> list[str]:
    if not result.at_list:
        return ["It was stopped before the direct match, so nothing confirms this."]
    rivals = f"equal fleets with {'beams' if _is_system(result) else 'other warships'}"
    against = f"against {rivals}" if result.at_list.face_to_face else f"compared with {rivals} in the same role"
    unsettled = "" if result.judgement == "unsure" else " is too close to call"
    said = {True: " confirms this", False: " disagrees", None: unsettled}[result.confirmed]
    told = (
        f"A direct match on fresh seeds{said}: at its list price, fleets that have "
        f"it scored {_match(result.at_list)} {against}."
    )
    if repriced := result.at_worth:
        told += f" At the price found they scored {_match(repriced)}"
        further = "higher" if repriced.score.value > 0.5 else "lower"
        told += "." if repriced.score.holds(0.5) else f", so for that match alone a fair price would be {further}."
    return [told]


def _findings(result: Appraisal) -> list[str]:
    overall, findings = result.overall, _matches(result)
    if not overall.bounded:
        return findings
    if overall.worth.value >= 0:
        findings.append(f"A fair price is {shown(overall.worth, FORM)} times the list price.")
    elif _is_system(result):
        would = "would" if overall.worth.high <= 0 else "may"
        findings.append(
            f"It {would} be a poor buy even if it were free: it uses hull and drive that could carry beams."
        )
    findings.append(
        f"In a close fight, a fleet scores {abs(overall.score_change) * 100:.1f} percentage points "
        f"{'more' if overall.score_change > 0 else 'less'} with it than with {_yardstick(result)}."
    )
    if overall.extrapolated or overall.dice_extrapolated:
        findings.append("The gap is wider than the handicaps tried, so this is rougher than the intervals say.")
    if result.within and overall.worth.margin > result.within and not result.run.interrupted:
        findings.append(f"It stopped at its limit of battles, short of a precision of {result.within:g}.")
    return findings


def warnings_of(trials: Trials) -> list[str]:
    navies = (*trials.subject.navies.values(), *trials.opponents.values())
    return inert_warnings((Fleet.of(design) for designs in navies for design in designs), trials.subject.rules.kinds)


def _yardstick(result: Appraisal) -> str:
    if isinstance(subject := result.trials.subject, SystemSubject):
        return f"the same mass of class {series(map(str, subject.beam_classes()))} beams"
    return "the same points of other warships"


def _figures(worth: Worth, listed: int) -> dict[str, tuple[Estimate | None, bool]]:
    """In each unit, the estimate if it has bounds, and whether it lies past the handicaps tried."""
    return {
        "Beam dice": (worth.beam_dice, worth.dice_extrapolated),
        "Points": (worth.worth.times(listed) if worth.bounded else None, worth.extrapolated),
    }


def _table(title: str, rows: dict[str, Worth], units: list[str], listed: int) -> ResultTable:
    def cell(worth: Worth, unit: str) -> str:
        found, rough = _figures(worth, listed)[unit]
        return shown(found, FORMS[unit]) + (" *" if rough else "") if found else "no bounds"

    cells = [[label, *(cell(worth, unit) for unit in units)] for label, worth in rows.items()]
    rough = any(each.endswith("*") for row in cells for each in row[1:])
    note = "* Past the handicaps tried, so rougher than it looks." if rough else ""
    return ResultTable(title, units, cells, note, charted=True)


def _fleets(result: Appraisal) -> list[str]:
    trials, subject = result.trials, result.trials.subject
    (ours, theirs), captains = trials.parts, [captain_name(captain) for captain in trials.captains]
    pulsers = any(design.count("pulser") for designs in subject.navies.values() for design in designs)
    guns = "pulsers and beams of class 2 or more" if pulsers else "beams of class 2 or more"
    if not _is_system(result):
        fitted = f"The {subject.label} is on average {result.share:.0%} of their points"
    elif subject.share is None:
        fitted = f"They are of the classes that carry it, where it is on average {result.share:.0%} of the guns' mass"
    else:
        fitted = f"It takes the place of {result.share:.0%} of their {guns}, by mass"
    low, high = (f"{subject.suited(budget):,.0f}" for budget in BUDGETS)
    points = ours.points or theirs.points or subject.points(theirs.ships)
    size = f"{points:,}" if points else low if low == high else f"{low} to {high}"
    opponent = "the scenario's own opponent," if theirs.points == 0 else "the same opponent, from"
    return [
        f"Fleets are drawn from {series(subject.navies)} ({captains[0]}), for battles of about {size} points. "
        f"{fitted}.",
        f"In each of {count(result.overall.trials, 'trial')}, a weaker and a stronger fleet, and their twins with "
        f"{_yardstick(result)}, fight {opponent} {series(trials.opponents)} ({captains[1]}). The worth is the price "
        f"at which fleet and twin would score alike. {SCORE}",
    ]


def to_win(trials: Trials) -> str:
    return how_to_win(trials.matchup_of(0).engagement)


def summary(result: Appraisal, wording: Wording) -> Summary:
    scenario, subject = result.trials.scenario, result.trials.subject
    units, (_, listed) = list(FORMS) if _is_system(result) else ["Points"], subject.example()
    tables = [_table(title, rows, units, listed) for title, rows in _breakdown(result).items()]
    owners = [Owner("Carriers", "Opponents", result.totals, 0, forgoes_damage(subject.carried(), subject.rules))]
    # The missiles and EMP batteries that its carriers may also have say nothing of another system.
    kind = subject.kind if isinstance(subject, SystemSubject) else None
    if not kind or kind.launches != "none" or any(each.waits for each in weapon_of(kind).effects):
        tables += weapon_tables(owners)
    if not kind or scores_emp(kind):
        tables += emp_tables(owners)
    terms = [
        *_fleets(result),
        wording.rules(scenario, subject.rules),
        *further_groups(scenario),
        to_win(result.trials),
        run_line(result.run, result.battles),
    ]
    title = f"What the {subject.label} is worth"
    return Summary(title, verdict(result), tables, terms, _findings(result), warnings_of(result.trials))


def charts(result: Appraisal) -> list[Chart]:
    groups, (example, listed) = {"": {"Overall": result.overall}} | _breakdown(result), result.trials.subject.example()
    grey = "A grey figure lies past the handicaps tried, and is rougher than it looks."
    dice = Dots("Worth, in beam dice", {}, FORM, mark=1, note=f"The line is as good as a beam. {grey}")
    note = f"Of one {example}. The line is its list price; below 0, a fleet would have to be paid to carry it. {grey}"
    points = Dots("Worth, in points", {}, POINTS, mark=listed, note=note)
    for title, rows in groups.items():
        for label, each in rows.items():
            for dots, (found, rough) in zip((dice, points), _figures(each, listed).values(), strict=True):
                if found and each.bounded:
                    dots.groups.setdefault(title, []).append(Dot(label, found, None if rough else 0))
    twin = "with beams" if _is_system(result) else "with other ships"
    scores = {
        f"with the {result.trials.subject.label}": [(band.ratio, *band.carrier) for band in result.bands],
        twin: [(band.ratio, *band.twin) for band in result.bands],
    }
    x = "Points, as a share of an even match"
    curves = line_chart("", scores, x=x, level=0.5, y="Score", percent_x=True, width=290)
    note = "The sideways gap between the curves is the change in points that would make the two fleets equal."
    picture = Picture("Score against the budget handicap", curves.svg(), note)
    return [*(dots for dots in (dice, points) if dots.groups), picture]


def worth_json(worth: Worth) -> dict[str, Any]:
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


def match_json(outcome: Outcome | None) -> dict[str, Any] | None:
    return vars(outcome) | {"score": outcome.score.to_json()} if outcome else None


def to_json(result: Appraisal) -> dict[str, Any]:
    trials, (example, listed) = result.trials, result.trials.subject.example()
    return {
        "verdict": verdict(result),
        "subject": trials.subject.label,
        **worth_json(result.overall),
        "points": {"of": example, "list": listed, **result.overall.worth.times(listed).to_json()},
        "judgement": result.judgement,
        "confirmed": result.confirmed,
        "matches": {"at_list_price": match_json(result.at_list), "at_worth": match_json(result.at_worth)},
        "yardstick": _yardstick(result),
        "breakdown": {
            key: {label: worth_json(worth) for label, worth in rows.items()} for key, rows in result.breakdown.items()
        },
        "handicaps": [
            {"ratio": band.ratio, "carrier": band.carrier.to_json(), "twin": band.twin.to_json()}
            for band in result.bands
        ],
        "share": result.share,
        "battles": result.battles,
        "emp_per_battle": {name: result.totals.per_battle(name, 0) for name in EMP_SUMS},
        "weapons_per_battle": {name: result.totals.per_battle(name, 0) for name in WEAPON_SUMS},
        "carriers": list(trials.subject.navies),
        "opponents": list(trials.opponents),
        "captains": [captain_name(captain) for captain in trials.captains],
        "scenario": trials.scenario.name,
        "victory_condition": to_win(trials),
        "options": result.trials.subject.rules.changes(),
        "warnings": warnings_of(result.trials),
        **result.run.to_json(),
    }
