"""The saved battle: designs and options in full, and for each turn its snapshot, answers, dice and events."""

from collections.abc import Sequence
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.engagements import engagement_from_record, engagement_to_record
from prizecrew.formats.events import Events
from prizecrew.formats.scenarios import MAX_TURNS
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.game import RULES_VERSION, play, snapshot
from prizecrew.fullthrust.game.play import Game, Turn
from prizecrew.play.envelope import Format, Record
from prizecrew.play.questions import Answer


class _Turn(TypedDict):
    start: Record
    answers: list[Answer]
    rolls: dict[str, list[Annotated[int, Field(ge=1, le=1000)]]]
    events: Events


class _Saved(TypedDict):
    fleets: tuple[Record, Record]
    scenario: Record
    options: Record
    captains: tuple[str | None, str | None]
    seed: NotRequired[int]
    turns: Annotated[list[_Turn], Field(min_length=1)]


def _turn_under_way_last(head: Record, turns: Sequence[Record]) -> tuple[Record, Sequence[Record]]:
    """Version 1 of the store kept it in the head."""
    return head, [*turns, head["turn"]] if "turn" in head else turns


class BattleFormat(Format[Game]):
    name, noun, rules_version = "prizecrew battle", "battle", RULES_VERSION
    migrations = (_turn_under_way_last,)
    shape, stages_key, most_stages = _Saved, "turns", MAX_TURNS + 1

    def terms(self, game: Game) -> Record:
        return engagement_to_record(game.engagement) | {"captains": list(game.captains)}

    def read(self, record: Record) -> Turn:
        return Turn(**record)

    def build(self, kind: type[Game], head: Record, stages: Sequence[Turn]) -> Game:
        return kind(engagement_from_record(head), head["captains"], head.get("seed"), stages)

    def build_checked(self, kind: type[Game], head: Record, stages: Sequence[Any]) -> Game:
        engagement, turns = engagement_from_record(head), list(map(self.read, stages))
        for number, turn in enumerate(turns):
            with at(f"turn {number + 1}"):
                if snapshot.from_record(turn.start, engagement).turn != number:
                    raise MalformedError("it is out of order")
        if None not in head["captains"] and not turns[-1].start.get("over"):
            raise MalformedError("it is unfinished, yet no person commands either side")
        return kind(engagement, head["captains"], head.get("seed"), turns)


# Until the pages use `SavedGame`.
FORMAT = BattleFormat.name
secret_seed = play.secret_seed
turn_to_record = BattleFormat().write
turn_from_record = BattleFormat().read


def to_json_for(game: Any, side: int) -> Record:
    return dict(game.export(side))
