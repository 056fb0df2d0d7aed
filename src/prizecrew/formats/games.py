"""The saved battle: designs and options in full, and for each turn its snapshot, answers, dice and events."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.engagements import engagement_from_record, engagement_to_record
from prizecrew.formats.events import check_events
from prizecrew.formats.scenarios import MAX_TURNS
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.game import RULES_VERSION
from prizecrew.fullthrust.game.play import Game, Turn
from prizecrew.play.envelope import Format, Record


class _Saved(TypedDict):
    fleets: tuple[Record, Record]
    scenario: Record
    options: Record
    captains: tuple[str | None, str | None]
    seed: NotRequired[int]
    turns: Annotated[list[Turn], Field(min_length=1)]


def _turn_under_way_last(head: Record, turns: list[Record]) -> list[Record]:
    """Version 1 of the store kept it in the head."""
    return [*turns, head["turn"]] if "turn" in head else turns


def _build(kind: type[Game], saved: Record) -> Game:
    if None not in saved["captains"] and not saved["turns"][-1].start.get("over"):
        raise MalformedError("it is unfinished, yet no person commands either side")
    return kind(engagement_from_record(saved), saved["captains"], saved.get("seed"), saved["turns"])


def _check(game: Game) -> None:
    for number, turn in enumerate(game.turns):
        with at(f"turn {number + 1}"):
            if game.start_of(turn).turn != number:
                raise MalformedError("it is out of order")
            check_events(turn)


BATTLE = Format(
    name="prizecrew battle",
    noun="battle",
    rules_version=RULES_VERSION,
    migrations=[_turn_under_way_last],
    shape=_Saved,
    stages_key="turns",
    most_stages=MAX_TURNS + 1,
    terms=lambda game: engagement_to_record(game.engagement) | {"captains": list(game.captains)},
    build=_build,
    check=_check,
)
