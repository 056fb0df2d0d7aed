"""What a playtest's verdict depends on, in plain words."""

from typing import Any

from prizecrew.lab.checks import FEWEST_BATTLES, WAYS, Check
from prizecrew.lab.playtest import Record
from prizecrew.views.lab.summary import SCORE, ResultTable, plus_minus
from prizecrew.views.words import capital, count, series

UNCHECKED = {
    "off": "",
    "too short": f"This run was too short to check what its verdict depends on; that takes {FEWEST_BATTLES:,} battles.",
    "stopped": "It was stopped before it could check what its verdict depends on.",
}


def _words(record: Record, check: Check) -> str:
    engagement = record.matchup.engagement
    if check.side is not None:
        return f"with {engagement.side_names[check.side]} {WAYS[check.setting]}"
    if check.topic == "fleet_morale":
        return "without fleet morale"
    width, depth = engagement.scenario.table
    return "on a table with no edges" if check.setting == "floating" else f"on a fixed {width:g} by {depth:g} mu table"


def _subject(record: Record, check: Check) -> str:
    if check.side is not None:
        return f"how {record.matchup.engagement.side_names[check.side]} fights"
    return "fleet morale" if check.topic == "fleet_morale" else "the table"


def _score(record: Record, check: Check) -> float:
    return max(0.0, record.totals.score.value + check.change.value)


def _rough_score(record: Record, check: Check) -> str:
    """A change that only just shows through the noise is usually smaller than it looks, so it is told as a range."""
    score, margin = _score(record, check), check.change.margin
    return f"{max(0, score - margin):.0%} to {min(1, score + margin):.0%}"


def _overturns(record: Record, check: Check) -> bool:
    """Whether the other side is then ahead, beyond the noise."""
    lead = _score(record, check) - 0.5
    return check.matters and abs(lead) > check.change.margin and record.favourite == int(lead > 0)


def findings(record: Record) -> list[str]:
    checks, first = record.checks, record.matchup.engagement.side_names[0]
    if checks.status != "done":
        return list(filter(None, [UNCHECKED[checks.status]]))
    moved = sorted((each for each in checks.found if each.matters), key=lambda each: -abs(each.change.value))
    said = []
    if moved:
        scores = (f"{_rough_score(record, each)} {_words(record, each)}" for each in moved)
        said.append(
            f"The result depends on {series(_subject(record, each) for each in moved)}. {first} scores "
            f"{record.totals.score.value:.0%} here, but {series(scores)}."
        )
    if upsets := [_words(record, each) for each in moved if _overturns(record, each)]:
        said.append(f"The verdict is overturned {', or '.join(upsets)}.")
    still = [each for each in checks.found if not each.matters]
    names = record.matchup.engagement.side_names
    if sides := [names[each.side] for each in still if each.side is not None]:
        said.append(f"No other doctrine that was tried did clearly better for {' or '.join(sides)}.")
    if rulings := [_words(record, each) for each in still if each.side is None]:
        said.append(f"There is no clear change {', or '.join(rulings)}.")
    if ties := [each.change.margin for each in still if each.tie]:
        said.append(f"These checks could miss a change of about {count(max(1, round(100 * max(ties))), 'point')}.")
    return [" ".join(said)]


def table(record: Record) -> ResultTable:
    checks, first = record.checks, record.matchup.engagement.side_names[0]
    rows = [
        [
            capital(_words(record, each)),
            f"{_score(record, each):.1%}",
            plus_minus(each.change.times(100), 1, "+") + (" (tie)" if each.tie else ""),
        ]
        for each in checks.found
    ]
    rows = rows and [["As it was fought", f"{record.totals.score.value:.1%}", ""], *rows]
    note = (
        f"{SCORE} Each doctrine is the best of those raced for its side. The checks took "
        f"{count(checks.battles, 'more battle')}, which no other figure counts."
    )
    return ResultTable("What it depends on", [f"Score for {first}", "Change"], rows, note, wide=True)


def to_json(record: Record) -> dict[str, Any]:
    found = [
        vars(each)
        | {"words": _words(record, each), "score": _score(record, each), "change": each.change.to_json()}
        | {"tie": each.tie, "matters": each.matters, "overturns": _overturns(record, each)}
        for each in record.checks.found
    ]
    effort = {key: getattr(record.checks, key) for key in ("status", "battles", "ship_turns")}
    return effort | {"words": " ".join(findings(record)), "found": found}
