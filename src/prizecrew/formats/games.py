"""The saved battle: designs and options in full, and for each turn its snapshot, answers, dice and events."""

from dataclasses import replace
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.events import check_events
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.formats.scenarios import scenario_from_record, scenario_to_record
from prizecrew.formats.scenarios.values import MAX_TURNS
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import RULES_VERSION
from prizecrew.fullthrust.game.play import Game, Turn
from prizecrew.play.envelope import Format, Record


class _Saved(TypedDict):
    fleets: tuple[Record, Record]
    scenario: Record
    options: Record
    # The ships of each side's further groups.
    groups: NotRequired[tuple[list[Record], list[Record]]]
    captains: tuple[str | None, str | None]
    seed: NotRequired[int]
    turns: Annotated[list[Turn], Field(min_length=1)]


def engagement_to_record(engagement: Engagement) -> Record:
    kinds = engagement.rules.kinds
    groups = [[fleet_to_record(fleet, kinds) for fleet in fleets[1:]] for fleets in engagement.groups]
    return {
        "fleets": [fleet_to_record(fleet, kinds) for fleet in engagement.fleets],
        **({"groups": groups} if any(groups) else {}),
        "scenario": scenario_to_record(engagement.scenario),
        "options": options_to_record(engagement.options),
    }


def engagement_from_record(record: Record) -> Engagement:
    scenario = scenario_from_record(record["scenario"], "scenario")
    options = options_from_record(record["options"], "options")
    kinds, (first, second) = options.over(scenario.options).kinds, record["fleets"]
    fleets = fleet_from_record(first, "first fleet", kinds), fleet_from_record(second, "second fleet", kinds)
    for side, (role, saved) in enumerate(zip(scenario.sides, record.get("groups", ([], [])), strict=True)):
        if len(saved) != len(role.others):
            raise MalformedError(f"side {side + 1} has {len(role.others)} further groups, and ships for {len(saved)}")
        ships = (fleet_from_record(each, f"a group of side {side + 1}", kinds) for each in saved)
        others = tuple(replace(group, ships=fleet) for group, fleet in zip(role.others, ships, strict=True))
        scenario = scenario.with_side(side, replace(role, others=others))
    return Engagement(fleets, scenario, options)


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
