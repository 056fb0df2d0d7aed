"""The saved battle: designs and options in full, and for each turn its snapshot, answers, dice and events."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, TypeVar

from pydantic import Field, ValidationError
from typing_extensions import TypedDict

from prizecrew.dice.answers import Answer, Request
from prizecrew.errors import MalformedError, quoted
from prizecrew.formats.engagements import engagement_from_record, engagement_to_record
from prizecrew.formats.scenarios import MAX_TURNS
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.game.play import Game, Turn
from prizecrew.fullthrust.state.events import EVENTS, Event
from prizecrew.tractor.model import explained
from prizecrew.validation import validator

FORMAT = "prizecrew battle"
VERSION = 1
Kind = TypeVar("Kind", bound=Game)


class _Answer(TypedDict):
    to: str
    side: Literal[0, 1]
    subject: int
    value: Any


class _Turn(TypedDict):
    start: dict[str, Any]
    answers: list[_Answer]
    rolls: dict[str, list[Annotated[int, Field(ge=1, le=1000)]]]
    # Each is checked later, as its own type. Checking them here as tables would copy them all.
    events: list[Any]


class _Saved(TypedDict):
    captains: tuple[str | None, str | None]
    seed: NotRequired[int]
    turns: Annotated[list[_Turn], Field(min_length=1, max_length=MAX_TURNS + 1)]


def secret_seed() -> int:
    """Too long to be found by trying seeds against the dice that have been seen."""
    return secrets.randbits(128)


def turn_to_record(turn: Turn) -> dict[str, Any]:
    answers = [
        {"to": each.request.kind, "side": each.request.side, "subject": each.request.subject, "value": each.value}
        for each in turn.answers
    ]
    return {"start": turn.start, "answers": answers, "rolls": turn.rolls, "events": turn.events}


def turn_from_record(record: dict[str, Any]) -> Turn:
    answers = [
        Answer(Request(each["to"], "", each["side"], each["subject"]), each["value"]) for each in record["answers"]
    ]
    return Turn(record["start"], answers, record["rolls"], record["events"])


def to_json(game: Game) -> dict[str, Any]:
    """Everything, the seed and both sides' orders included."""
    return _record(game, game.turns) | {"seed": game.seed}


def to_json_for(game: Game, side: int) -> dict[str, Any]:
    """What one player may know. Whoever opens it gets new dice from there on."""
    *past, now = game.turns
    return _record(game, [*past, now.without(1 - side) if game.orders_are_secret else now])


def _record(game: Game, turns: Sequence[Turn]) -> dict[str, Any]:
    head = {"format": FORMAT, "version": VERSION, **engagement_to_record(game.engagement)}
    return head | {"captains": list(game.captains), "turns": [turn_to_record(turn) for turn in turns]}


def from_json(data: Any, kind: type[Kind], place: str = "the saved battle") -> Kind:
    with at(place):
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise MalformedError("not a saved battle")
        if data.get("version") != VERSION:
            raise MalformedError(f"has format version {quoted(data.get('version'))}; this release reads {VERSION}")
        try:
            saved = validator(_Saved).validate_python(data)
        except ValidationError as error:
            raise explained(error) from None
        engagement = engagement_from_record(data)
        turns = [_checked(turn_from_record(each), number, engagement) for number, each in enumerate(saved["turns"])]
        if None not in saved["captains"] and not turns[-1].start.get("over"):
            raise MalformedError("it is unfinished, yet no person commands either side")
        return kind(engagement, saved["captains"], saved.get("seed", secret_seed()), turns)


def _checked(turn: Turn, number: int, engagement: Engagement) -> Turn:
    with at(f"turn {number + 1}"):
        if snapshot.from_record(turn.start, engagement).turn != number:
            raise MalformedError("it is out of order")
        try:
            events = [_event(EVENTS[record["event"]], record) for record in turn.events]
        except (KeyError, TypeError, ValidationError):
            raise MalformedError("its events are damaged") from None
        return Turn(turn.start, turn.answers, turn.rolls, [event.to_record() for event in events])


def _event(kind: Any, record: dict[str, Any]) -> Event:
    event: Event = validator(kind).validate_python(record)
    return event
