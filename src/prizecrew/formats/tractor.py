"""Tractor-beam files: the TOML that sets up an encounter, and the JSON that saves one."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.files import parse_toml, read_text
from prizecrew.formats.pasted import unpasted
from prizecrew.play.envelope import Format, Record, without_wording
from prizecrew.play.questions import Answer
from prizecrew.tractor import RULES_VERSION
from prizecrew.tractor.encounter import Encounter, Round
from prizecrew.tractor.ships import MAX_ROUND, Scenario
from prizecrew.tractor.state import Event, State
from prizecrew.validation import checked


def read_scenario(path: str | Path) -> Scenario:
    if Path(path).suffix.casefold() == ".json":
        raise MalformedError(f"{path}: a TOML file is needed here; resume a saved encounter with 'tractor run'")
    return Scenario.read(parse_toml(unpasted(read_text(path)), str(path)), str(path))


class _Round(TypedDict):
    start: State
    answers: NotRequired[list[Answer]]
    events: NotRequired[list[Event]]


class _Saved(TypedDict):
    scenario: Scenario
    seed: NotRequired[int]
    rounds: Annotated[list[_Round], Field(min_length=1)]


@cache
def _writer() -> TypeAdapter[Any]:
    return TypeAdapter(_Round)


class EncounterFormat(Format[Encounter]):
    name, noun, rules_version = "prizecrew tractor encounter", "tractor-beam encounter", RULES_VERSION
    migrations = (lambda head, rounds: (head, list(map(without_wording, rounds))),)
    shape, stages_key, most_stages = _Saved, "rounds", MAX_ROUND + 1

    def terms(self, game: Encounter) -> Record:
        return {"scenario": game.scenario.model_dump(mode="json")}

    def write(self, stage: Round) -> Record:
        return dict(_writer().dump_python(vars(stage), mode="json"))

    def read(self, record: Record) -> Round:
        return Round(**checked(_Round, record))

    def build(self, kind: type[Encounter], head: Record, stages: Sequence[Round]) -> Encounter:
        return kind(Scenario.read(head["scenario"]), head.get("seed"), stages)

    def build_checked(self, kind: type[Encounter], head: Record, stages: Sequence[Any]) -> Encounter:
        if not all(_whole(played["start"], head["scenario"]) for played in stages):
            raise MalformedError("its rounds are damaged, or do not match its ships")
        return self.build(kind, head, [Round(**played) for played in stages])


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


# Until the pages use `SavedGame`.
FORMAT, VERSION = EncounterFormat.name, 2
