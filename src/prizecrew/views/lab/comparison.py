"""A comparison's result."""

from typing import Any

from prizecrew.lab.comparison import Contrast
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.tally import MEASURES
from prizecrew.views.lab.charts import Chart, Dot, Dots
from prizecrew.views.lab.playtest import (
    emp_tables,
    figures_json,
    means_json,
    objectives_met,
    owners_in,
    terms_of,
    warnings_of,
    weapon_tables,
)
from prizecrew.views.lab.summary import NO_BATTLES, SCORE, ResultTable, Summary, plus_minus, run_line, span
from prizecrew.views.lab.wording import TYPED, Wording
from prizecrew.views.words import count

# For each measure, its label and the decimal places that it is shown to.
MEANS = {
    "kills0": ("Kills a battle", 2),
    "prizes0": ("Prizes a battle", 3),
    "prizes1": ("Ships lost as prizes", 3),
    "points_lost0": ("Points lost", 1),
    "points_lost1": ("Enemy points lost", 1),
    "victory_points0": ("Victory points", 1),
    "turns": ("Turns", 2),
}


def summary(result: Contrast, wording: Wording) -> Summary:
    before, after, totals = result.matchups.before, result.matchups.after, result.totals
    owners = owners_in(before, totals.before, " (before)") + owners_in(after, totals.after, " (after)")
    terms = terms_of(before, wording)
    terms += [f"After the change: {line}" for line in terms_of(after, wording) if line not in terms]
    terms.append(f"{count(result.pairs, 'pair')} of battles, each pair with the same deployment and dice. {SCORE}")
    tables = (
        [_changes(result), _objectives(result), *weapon_tables(owners), *emp_tables(owners)] if result.pairs else []
    )
    return Summary(
        " against ".join(before.engagement.side_names),
        verdict(result, wording),
        tables,
        [*terms, run_line(result.run, 2 * result.pairs)],
        warnings=warnings_of(before, after),
    )


def verdict(result: Contrast, wording: Wording = TYPED) -> str:
    if not result.pairs:
        return NO_BATTLES
    name, points = result.matchups.before.engagement.side_names[0], result.difference.times(100)
    scores = f"{result.totals.before.score.value:.1%} to {result.totals.after.score.value:.1%}"
    size = f"{points.value:+z.1f} percentage points ({span(points, '+z.1f')})"
    change = result.change if wording is TYPED else result.change_in_words
    if result.tie:
        return f"A tie: with {change}, {name}'s score goes from {scores}, and {size} is within the noise."
    return f"With {change}, {name}'s score {'rises' if points.value > 0 else 'falls'} from {scores}: {size}."


def _rates(result: Contrast) -> dict[str, tuple[Estimate, ...]]:
    """Before, after, and the change."""
    before, after, differences = result.totals.before, result.totals.after, result.totals.differences
    wins, losses = (tuple(each.mean(key) for each in (before, after, differences)) for key in ("wins0", "wins1"))
    return {"Score": (before.score, after.score, result.difference), "Wins": wins, "Losses": losses}


def _changes(result: Contrast) -> ResultTable:
    def row(label: str, old: Estimate, new: Estimate, form: str, change: Estimate, places: int) -> list[str]:
        tie = " (tie)" if change.holds(0) else ""
        return [label, f"{old.value:{form}}", f"{new.value:{form}}", plus_minus(change, places, "+") + tie]

    totals, before, after = result.totals, result.matchups.before.engagement, result.matchups.after.engagement
    rows = [row(label, old, new, ".1%", change.times(100), 1) for label, (old, new, change) in _rates(result).items()]
    for key, (label, places) in MEANS.items():
        if key != "victory_points0" or before.on_points or after.on_points:
            old, new, change = (each.mean(key) for each in (totals.before, totals.after, totals.differences))
            rows.append(row(label, old, new, f",.{places}f", change, places))
    return ResultTable(f"Results for {before.side_names[0]}", ("Before", "After", "Change"), rows, wide=True)


def _objectives(result: Contrast) -> ResultTable:
    """Those of one scenario are paired by their place, since a change of fleet may reword them."""
    before = objectives_met(result.matchups.before, result.totals.before)
    after = objectives_met(result.matchups.after, result.totals.after)
    aims = [[role.objectives for role in each.engagement.scenario.sides] for each in vars(result.matchups).values()]
    if aims[0] == aims[1]:
        rows = [[old[1], f"{old[2].value:.1%}", f"{new[2].value:.1%}"] for old, new in zip(before, after, strict=True)]
    else:
        rows = [[words, f"{rate.value:.1%}", ""] for _, words, rate in before]
        rows += [[words, "", f"{rate.value:.1%}"] for _, words, rate in after]
    return ResultTable("Objectives met", ("Before", "After"), rows, wide=True)


def charts(result: Contrast) -> list[Chart]:
    if not result.pairs:
        return []
    totals, name = result.totals, result.matchups.before.engagement.side_names[0]
    scores = [Dot("Before", totals.before.score, None), Dot("After", totals.after.score)]
    dots = [Dot(label, change, None if change.holds(0) else 0) for label, (*_, change) in _rates(result).items()]
    return [
        Dots(f"{name}'s score", {"": scores}, ".1%", mark=0.5, ends=(0, 1), note=SCORE),
        Dots("What the change adds", {"": dots}, "+z.1%", mark=0, note="An interval that crosses the line is a tie."),
    ]


def to_json(result: Contrast) -> dict[str, Any]:
    matchups, totals = result.matchups, result.totals
    return {
        "verdict": verdict(result),
        "change": result.change,
        "warnings": warnings_of(matchups.before, matchups.after),
        "difference": result.difference.value,
        "interval": result.difference.interval,
        "tie": result.tie,
        "pairs": result.pairs,
        "battles": 2 * result.pairs,
        "differences": means_json(totals.differences, [key[:-1] for key in MEASURES if key.endswith("0")]),
        "before": figures_json(matchups.before, totals.before),
        "after": figures_json(matchups.after, totals.after),
        **result.run.to_json(),
    }
