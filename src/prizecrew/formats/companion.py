"""A companion game as plain data: the fleets and options in full, how the sheets stand, and every action's events."""

from typing import NotRequired

from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.events import check_events
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.companion.actions import read_action
from prizecrew.fullthrust.companion.game import MAX_STEPS, Companion
from prizecrew.fullthrust.companion.position import Step
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.game import RULES_VERSION
from prizecrew.play.envelope import Format, Record, without_wording
from prizecrew.validation import checked


class _Saved(TypedDict):
    fleets: tuple[Record, Record]
    rules: Record
    seed: NotRequired[int]
    position: Record
    steps: list[Step]


def _answers_by_id(head: Record, steps: list[Record]) -> list[Record]:
    """Version 1's `inputs` were how many answers a step had after each time that a player answered."""
    for step in without_wording(head, steps):
        asked = {0, *checked(list[int], step.get("inputs", []), "its inputs")}
        for place, answer in enumerate(step["answers"]):
            if place not in asked:
                answer["unasked"] = True
    return steps


def _terms(game: Companion) -> Record:
    rules = game.starting_options
    return {"fleets": [fleet_to_record(fleet, rules.kinds) for fleet in game.fleets], "rules": options_to_record(rules)}


def _build(kind: type[Companion], saved: Record) -> Companion:
    if any(step.before is None for step in saved["steps"][:-1]):
        raise MalformedError("an action in the middle is unfinished")
    rules = options_from_record(saved["rules"], "its rules")
    first, second = (fleet_from_record(fleet, "a fleet", rules.kinds) for fleet in saved["fleets"])
    return kind((first, second), rules, saved.get("seed"), saved["position"], saved["steps"])


def _check(game: Companion) -> None:
    position = game.settled
    for number, step in reversed(list(enumerate(game.steps))):
        with at(f"step {number + 1}"):
            read_action(step.do, step.fields)
            check_events(step)
            position = position.earlier(number)
            position.battle()


COMPANION = Format(
    name="prizecrew companion game",
    noun="companion game",
    rules_version=RULES_VERSION,
    migrations=[_answers_by_id],
    shape=_Saved,
    stages_key="steps",
    most_stages=MAX_STEPS,
    terms=_terms,
    standing=lambda game: {"position": game.position},
    build=_build,
    check=_check,
)
