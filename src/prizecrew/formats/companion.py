"""A companion game as plain data: the fleets and options in full, how the sheets stand, and every action's events."""

from collections.abc import Sequence
from typing import Annotated, Any, NotRequired, TypeVar, cast

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.events import Events
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.companion.actions import read_action
from prizecrew.fullthrust.companion.game import MAX_STEPS, Companion
from prizecrew.fullthrust.companion.position import Step
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.game import RULES_VERSION
from prizecrew.play.envelope import Format, Record, without_wording
from prizecrew.play.questions import Answer
from prizecrew.validation import checked


class _Step(TypedDict):
    do: str
    fields: Record
    turn: int
    answers: NotRequired[list[Answer]]
    events: NotRequired[Events]
    note: NotRequired[str]
    before: NotRequired[Record | None]
    reverses: NotRequired[int | None]


class _Saved(TypedDict):
    fleets: tuple[Record, Record]
    rules: Record
    seed: NotRequired[Annotated[int, Field(ge=-(2**63), le=2**63)]]
    position: Record
    steps: list[_Step]


def _answers_by_id(head: Record, steps: Sequence[Record]) -> tuple[Record, Sequence[Record]]:
    """Version 1's `inputs` were how many answers a step had after each time that a player answered."""
    migrated = list(map(without_wording, steps))
    for step in migrated:
        asked = {0, *checked(list[int], step.pop("inputs", []), "its inputs")}
        for place, answer in enumerate(step["answers"]):
            if place not in asked:
                answer["unasked"] = True
    return head, migrated


class CompanionFormat(Format[Companion]):
    name, noun, rules_version = "prizecrew companion game", "companion game", RULES_VERSION
    migrations = (_answers_by_id,)
    shape, stages_key, most_stages = _Saved, "steps", MAX_STEPS

    def terms(self, game: Companion) -> Record:
        rules = game.starting_options
        fleets = [fleet_to_record(fleet, rules.kinds) for fleet in game.fleets]
        return {"fleets": fleets, "rules": options_to_record(rules)}

    def standing(self, game: Companion) -> Record:
        return {"position": game.position}

    def read(self, record: Record) -> Step:
        return Step(**record)

    def build(self, kind: type[Companion], head: Record, stages: Sequence[Step]) -> Companion:
        rules = options_from_record(head["rules"], "its rules")
        first, second = (fleet_from_record(fleet, "a fleet", rules.kinds) for fleet in head["fleets"])
        return kind((first, second), rules, head.get("seed"), head["position"], stages)

    def build_checked(self, kind: type[Companion], head: Record, stages: Sequence[Any]) -> Companion:
        steps = list(map(self.read, stages))
        if any(step.before is None for step in steps[:-1]):
            raise MalformedError("an action in the middle is unfinished")
        game = self.build(kind, head, steps)
        position = game.settled
        for number in reversed(range(position.count)):
            with at(f"step {number + 1}"):
                read_action(steps[number].do, steps[number].fields)
                position = position.earlier(number)
                position.battle()
        return game


# Until the pages use `SavedGame`.
FORMAT, VERSION = CompanionFormat.name, 1
Kind = TypeVar("Kind", bound=Companion)


def heading(game: Companion) -> Record:
    return {"format": FORMAT, "version": VERSION, "seed": game.seed} | CompanionFormat().terms(game)


def reopen(head: Record, steps: Sequence[Record], kind: type[Kind]) -> Kind:
    return cast(Kind, CompanionFormat().from_stored(kind, head, steps))
