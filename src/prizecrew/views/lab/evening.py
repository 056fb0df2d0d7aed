"""What makes a scenario even."""

from collections.abc import Iterator
from typing import Any

from prizecrew.fullthrust.engagement import Engagement
from prizecrew.lab.evening import NEAR, Evening, Measured, Rung
from prizecrew.views.charts import line_chart
from prizecrew.views.lab.charts import Chart, Dot, Dots, Picture
from prizecrew.views.lab.playtest import figures_json, objective_tables, terms_of, warnings_of
from prizecrew.views.lab.summary import SCORE, ResultTable, Summary, run_line, shown
from prizecrew.views.lab.wording import Wording
from prizecrew.views.situation import arrival_words
from prizecrew.views.words import capital, count

MANY_DRAWS = 0.25
CAVEAT = "It is even for these captains. Players who fly either side better or worse will move it."


def group_name(engagement: Engagement, side: int, number: int) -> str:
    role, name = engagement.scenario.sides[side], engagement.side_names[side]
    return role.groups[number].group or (f"group {number + 1} of {name}" if role.others else name)


def _group(result: Evening) -> str:
    return group_name(result.ladder.as_written.matchup.engagement, result.ladder.side, result.ladder.group)


def _sides(result: Evening) -> tuple[str, str]:
    """The group's own, and then the other."""
    names = result.ladder.as_written.matchup.engagement.side_names
    return names[result.ladder.side], names[1 - result.ladder.side]


def _brief(result: Evening, value: int) -> str:
    if result.ladder.vary == "points":
        return f"{value:,} points"
    return f"turn {value}" if value else "the start"


def _change(result: Evening, rung: Rung) -> str:
    """It can follow "with"."""
    if result.ladder.vary == "points":
        return f"{_group(result)} at {rung.value:,} points ({result.ladder.fleet(rung)})"
    arriving = arrival_words(result.ladder.squadron(rung)).replace("arrives", "arriving", 1)
    return f"{_group(result)} {arriving or 'on the table from the start'}"


def verdict(result: Evening) -> str:
    best, ours = result.best, _sides(result)[0]
    unchanged = best.rung is result.ladder.as_written
    how = "as it is written" if unchanged else f"with {_change(result, best.rung)}"
    scores = f"{ours} scores {shown(best.score, '.1%')}"
    if result.run.interrupted:
        return f"Stopped early. The nearest to even so far is {how}: {scores}."
    if result.is_even:
        return f"It is {'even' if best.score.holds(0.5) else 'nearly even'} {how}: {scores}."
    if min(abs(end - 0.5) for end in best.score.interval) <= NEAR or best.score.holds(0.5):
        return f"Nothing that was tried is shown to be even. The nearest is {how}: {scores}."
    return f"Nothing in range is even. The nearest is {how}: {scores}."


def _findings(result: Evening) -> Iterator[str]:
    ladder, (ours, theirs), (low, high) = result.ladder, _sides(result), result.crossing
    if result.best.rung is not ladder.as_written:
        score = shown(result.as_written.score, ".1%")
        yield f"As written, with {_change(result, ladder.as_written)}, {ours} scores {score}."
    if low is not None and high is not None:
        yield f"The lead changes hands between {_brief(result, low)} and {_brief(result, high)}, with 95% confidence."
    ahead = {score.value > 0.5 for score, _ in result.heats.values()}
    if not (result.is_even or result.run.interrupted):
        if len(ahead) == 1:
            leader = ours if True in ahead else theirs
            yield f"{leader} led at every step {_ends(result)}. Try a wider range, another group, or the objectives."
        elif not result.score.holds(0.5):
            other = "when it arrives" if ladder.vary == "points" else "its points"
            yield f"The steps are too large to land on even. Try varying {other}, or another group."
    if (draws := result.best.totals.draw_rate.value) > MANY_DRAWS:
        yield f"{draws:.0%} of these battles are drawn, and a draw counts as half a win."


def _ends(result: Evening) -> str:
    return f"from {_brief(result, result.ladder.rungs[0].value)} to {_brief(result, result.ladder.rungs[-1].value)}"


def _measured(result: Evening) -> dict[str, Measured]:
    found = {each.rung.value: each for each in (*result.neighbours, result.as_written, result.best)}

    def label(each: Measured) -> str:
        tags = {"as written": each.rung is result.ladder.as_written, "the nearest": each.rung is result.best.rung}
        return ", ".join([capital(_brief(result, each.rung.value)), *filter(tags.get, tags)])

    return {label(found[value]): found[value] for value in sorted(found)}


def summary(result: Evening, wording: Wording) -> Summary:
    ladder, fought = result.ladder, result.best.rung.matchup
    listed = ladder.vary == "points"
    rows = [
        [label, shown(each.score, ".1%"), *([str(ladder.fleet(each.rung))] if listed else [])]
        for label, each in _measured(result).items()
    ]
    columns = [f"Score for {_sides(result)[0]}", *(["Ships"] if listed else [])]
    terms = [
        f"It tried {count(len(ladder.rungs), 'step')} {_ends(result)}. "
        f"Each score is from {count(result.best.totals.battles, 'fresh battle')} "
        f"that had no part in the choice. {SCORE} Within {100 * NEAR:g} points of 50% is nearly even. {CAVEAT}",
        *terms_of(fought, wording),
        run_line(result.run, result.battles),
    ]
    tables = [
        ResultTable(capital(_group(result)), columns, rows, wide=True),
        *objective_tables(fought, result.best.totals),
    ]
    title = f"Making {fought.engagement.scenario.name} even"
    return Summary(title, verdict(result), tables, terms, list(_findings(result)), warnings_of(fought))


def charts(result: Evening) -> list[Chart]:
    ours = _sides(result)[0]
    dots = [
        Dot(label, each.score, result.ladder.side if each.rung is result.best.rung else None)
        for label, each in _measured(result).items()
    ]
    found: list[Chart] = [Dots(f"Score for {ours}, in fresh battles", {"": dots}, ".1%", mark=0.5, ends=(0, 1))]
    if len(result.heats) > 1:
        line = {f"Score for {ours}": [(value, *score) for value, (score, _) in result.heats.items()]}
        across = (
            f"Points of {_group(result)}" if result.ladder.vary == "points" else "Turn of arrival (0 is on the table)"
        )
        figure = line_chart("", line, x=across, mark=("The nearest", result.value), level=0.5, width=400)
        note = "The search's own battles. Steps far from even got few, and those that were kept look a little too even."
        found.append(Picture("Every step that was tried", figure.svg(), note))
    return found


def to_json(result: Evening) -> dict[str, Any]:
    def step(each: Measured) -> dict[str, Any]:
        figures = {"score": each.score.value, "interval": each.score.interval, "battles": each.totals.battles}
        return {"value": each.rung.value, "fleet": str(result.ladder.fleet(each.rung)), **figures}

    ladder, best = result.ladder, result.best
    return {
        "verdict": verdict(result),
        "even": result.is_even,
        "changed": best.rung is not ladder.as_written,
        "side": ladder.side,
        "group": _group(result),
        "vary": ladder.vary,
        **step(best),
        "crossing": result.crossing,
        "as_written": step(result.as_written),
        "neighbours": list(map(step, result.neighbours)),
        "tried": [
            {"value": value, "score": it.value, "battles": battles} for value, (it, battles) in result.heats.items()
        ],
        "playtest": figures_json(best.rung.matchup, best.totals),
        "battles": result.battles,
        **result.run.to_json(),
    }
