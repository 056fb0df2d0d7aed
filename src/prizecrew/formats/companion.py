"""A companion game as plain data: the fleets and options in full, how the sheets stand, and every action's events."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from prizecrew.errors import InputError, MalformedError, quoted, whole
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.companion.actions import read_action
from prizecrew.fullthrust.companion.game import MAX_STEPS, Companion, Step, patched
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.options import Options
from prizecrew.validation import validator

FORMAT = "prizecrew companion game"
VERSION = 1
Kind = TypeVar("Kind", bound=Companion)


def heading(game: Companion) -> dict[str, Any]:
    """What never changes in a game."""
    rules = game.starting_options
    fleets = [fleet_to_record(fleet, rules.kinds) for fleet in game.fleets]
    return {
        "format": FORMAT,
        "version": VERSION,
        "seed": game.seed,
        "fleets": fleets,
        "rules": options_to_record(rules),
    }


def to_json(game: Companion) -> dict[str, Any]:
    return heading(game) | {"position": game.position, "steps": [step.to_record() for step in game.steps]}


@lru_cache(maxsize=16)
def _line_up(written: str) -> tuple[tuple[Fleet, Fleet], Options]:
    """A page reopens its game for every die."""
    fleets, record = json.loads(written)
    rules = options_from_record(record, "its rules")
    first, second = (fleet_from_record(fleet, "a fleet", rules.kinds) for fleet in fleets)
    return (first, second), rules


def reopen(data: Mapping[str, Any], steps: Iterable[Mapping[str, Any]], kind: type[Kind]) -> Kind:
    """From data that Prize Crew itself stored."""
    fleets, rules = _line_up(json.dumps([data["fleets"], data["rules"]]))
    return kind(fleets, rules, data["seed"], data["position"], (Step(**step) for step in steps))


def from_json(data: Any, kind: type[Kind], place: str = "the saved game") -> Kind:
    """From anyone's file. Finished actions are taken as they are told; only an unfinished one is played again."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise MalformedError(f"{place}: not a saved companion game")
    if data.get("version") != VERSION:
        raise MalformedError(f"{place}: has format version {quoted(data.get('version'))}; this release reads {VERSION}")
    try:
        whole("its seed", data["seed"], -(2**63), 2**63)
        whole("the number of actions", len(data["steps"]), 0, MAX_STEPS)
        game = reopen(data, map(vars, validator(list[Step]).validate_python(data["steps"])), kind)
        position = game.position
        for step in reversed(game.steps[: -1 if game.pending else None]):
            if step.before is None:
                raise MalformedError("an action in the middle is unfinished")
            read_action(step.do, step.fields)
            position = patched(position, step.before)
            kind(game.fleets, game.starting_options, game.seed, position)
        repr(game)
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise MalformedError(f"{place}: it is damaged, or does not match its fleets") from None
    return game
