"""Tractor-beam files: the TOML that sets up an encounter, and the JSON that saves one."""

from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.files import read_text
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.play.envelope import Format, Record, without_wording
from prizecrew.tractor import RULES_VERSION
from prizecrew.tractor.encounter import Encounter, Round
from prizecrew.tractor.ships import MAX_ROUND, Scenario
from prizecrew.tractor.state import State


def read_scenario(path: str | Path) -> Scenario:
    if Path(path).suffix.casefold() == ".json":
        raise MalformedError(f"{path}: a TOML file is needed here; resume a saved encounter with 'tractor run'")
    return Scenario.read(parse_toml(unpasted(read_text(path)), str(path)), str(path))


class _Saved(TypedDict):
    scenario: Scenario
    seed: NotRequired[int]
    rounds: Annotated[list[Round], Field(min_length=1)]


def _build(kind: type[Encounter], saved: Record) -> Encounter:
    if not all(_whole(played.start, saved["scenario"]) for played in saved["rounds"]):
        raise MalformedError("its rounds are damaged, or do not match its ships")
    return kind(saved["scenario"], saved.get("seed"), saved["rounds"])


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


ENCOUNTER = Format(
    name="prizecrew tractor encounter",
    noun="tractor-beam encounter",
    rules_version=RULES_VERSION,
    migrations=[without_wording],
    shape=_Saved,
    stages_key="rounds",
    most_stages=MAX_ROUND + 1,
    terms=lambda game: {"scenario": game.scenario.model_dump(mode="json")},
    build=_build,
)
