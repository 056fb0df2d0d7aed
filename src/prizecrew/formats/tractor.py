"""Tractor-beam files: the TOML that sets up an encounter, and the JSON that saves one."""

from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.files import read_text
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.play.envelope import Format, Record, without_wording
from prizecrew.tractor import RULES_VERSION
from prizecrew.tractor.encounter import Encounter, Round
from prizecrew.tractor.scenario import ATTACKERS, MAX_ROUND, MAX_SHIPS, TARGETS, Scenario
from prizecrew.tractor.state import Progress, State
from prizecrew.validation import checked


def read_fields(path: str | Path) -> dict[str, Any]:
    if Path(path).suffix.casefold() == ".json":
        raise MalformedError(f"{path}: a TOML file is needed here; resume a saved encounter with 'tractor run'")
    return text_fields(read_text(path), str(path))


def text_fields(text: str, place: str) -> dict[str, Any]:
    return parse_toml(unpasted(text), place)


class _Saved(TypedDict):
    scenario: Scenario
    seed: NotRequired[int]
    rounds: Annotated[list[Round], Field(min_length=1)]


def _build(kind: type[Encounter], saved: Record) -> Encounter:
    if not all(_whole(played.start) for played in saved["rounds"]):
        raise MalformedError("its rounds are damaged, or do not match its ships")
    return kind(saved["scenario"], saved.get("seed"), saved["rounds"])


def _whole(state: State) -> bool:
    ships, standings = state.ships, state.standings
    return (
        1 <= state.round <= MAX_ROUND
        and 1 <= len(ships) <= MAX_SHIPS
        and not state.cards
        and state.progress == Progress()
        and standings.keys() == {name for name, ship in ships.items() if ship.power is not None}
        and all(name == ship.name and ship.side for name, ship in ships.items())
        and all(ship.who(post) in state.bennies for ship in ships.values() for post in ship.crew)
        and all(
            it.drain <= it.power and not it.this_round and {*it.holders} <= ships.keys() for it in standings.values()
        )
    )


def _as_a_scene(head: Record, stages: list[Record]) -> list[Record]:
    """Version 1 kept attackers apart from targets, and its tows took up no cannon."""
    return [_round_as_a_scene(stage) for stage in without_wording(head, stages)]


def _round_as_a_scene(stage: Record) -> Record:
    start = dict(checked(Record, stage.get("start"), "a round's start"))
    ships: Record = {}
    for side in (ATTACKERS, TARGETS):
        listed = checked(dict[str, Record], start.pop(side, None), f"a round's {side}")
        ships |= {name: ship | {"side": side} for name, ship in listed.items()}
    for answer in stage["answers"]:
        if isinstance(answer["value"], dict) and answer["value"].get("ruling") == "tow":
            answer["value"] = answer["value"] | {"any_cannon": True}
    return stage | {"start": start | {"ships": ships}}


ENCOUNTER = Format(
    name="prizecrew tractor encounter",
    noun="tractor-beam encounter",
    rules_version=RULES_VERSION,
    migrations=[_as_a_scene],
    shape=_Saved,
    stages_key="rounds",
    most_stages=MAX_ROUND + 1,
    terms=lambda game: {"scenario": game.scenario.model_dump(mode="json")},
    build=_build,
)
