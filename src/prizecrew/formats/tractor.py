"""Tractor-beam files: the TOML that sets up an encounter, and the JSON that saves one."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from prizecrew.errors import InputError, MalformedError, quoted
from prizecrew.formats.files import parse_toml, read_text
from prizecrew.formats.pasted import unpasted
from prizecrew.tractor.encounter import Encounter, Round
from prizecrew.tractor.model import explained
from prizecrew.tractor.ships import MAX_ROUND, Scenario
from prizecrew.tractor.state import State
from prizecrew.validation import validator

FORMAT = "prizecrew tractor encounter"
VERSION = 1
Kind = TypeVar("Kind", bound=Encounter)


@dataclass
class Saved:
    seed: int
    scenario: Scenario
    rounds: list[Round]


@cache
def _adapter() -> TypeAdapter[Saved]:
    return TypeAdapter(Saved)


def read_scenario(path: str | Path) -> Scenario:
    if Path(path).suffix.casefold() == ".json":
        raise MalformedError(f"{path}: a TOML file is needed here; resume a saved encounter with 'tractor run'")
    return Scenario.read(parse_toml(unpasted(read_text(path)), str(path)), str(path))


def to_json(encounter: Encounter) -> dict[str, Any]:
    """Everything needed to go on, as plain data. Ships and options are written in full."""
    saved = Saved(encounter.seed, encounter.scenario, encounter.rounds)
    return {"format": FORMAT, "version": VERSION, **_adapter().dump_python(saved, mode="json")}


def from_json(data: Any, kind: type[Kind], place: str) -> Kind:
    """Finished rounds are taken as they are told. Only the unfinished one is played again."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise MalformedError(f"{place}: not a saved tractor-beam encounter")
    if data.get("version") != VERSION:
        raise MalformedError(f"{place}: has format version {quoted(data.get('version'))}; this release reads {VERSION}")
    try:
        saved = validator(Saved).validate_python(data)
    except ValidationError as error:
        raise explained(error, place) from None
    if not saved.rounds or not all(_whole(played.start, saved.scenario) for played in saved.rounds):
        raise MalformedError(f"{place}: its rounds are damaged, or do not match its ships")
    try:
        return kind(saved.scenario, saved.seed, saved.rounds)
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def _whole(state: State, scenario: Scenario) -> bool:
    attackers, targets = ([ship.name for ship in side] for side in (scenario.attackers, scenario.targets))
    return (
        1 <= state.round <= MAX_ROUND
        and not state.cards
        and (set(state.attackers), set(state.targets), set(state.standings)) == ({*attackers}, {*targets}, {*targets})
        and all(name == ship.name for name, ship in state.ships.items())
        and all(ship.who(post) in state.bennies for ship in state.ships.values() for post in ship.crew)
        and all(standing.drain <= standing.power and not standing.this_round for standing in state.standings.values())
    )
