"""What a draft comes to: its ships, its picture, its objectives in words, or why it cannot be played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from prizecrew.api import lookup, shipyard
from prizecrew.api.battles import with_ships
from prizecrew.api.briefings import stand_in
from prizecrew.api.pages.battle import MAX_SHIPS
from prizecrew.api.pages.scenarios.drafts import Draft
from prizecrew.api.pages.stored import Json
from prizecrew.api.pages.yard.yard import summary
from prizecrew.errors import InputError, LimitError, quoted
from prizecrew.formats.notices import Notify
from prizecrew.formats.scenarios import designs_from_records
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import Design, Fleet, ship_names
from prizecrew.fullthrust.designs.fleet_record import own_first
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.views.briefing.words import Brief
from prizecrew.views.pages.scenario_map import picture

# The map shows terrain as the first battle of this seed has it.
SEED = 1


def listed(text: str, designs: tuple[Design, ...], rules: Options, notify: Notify = lambda notice: None) -> Fleet:
    return lookup.fleet_to_fight(parse_fleet(text, "", rules, own_first(designs, design_named), notify), rules)


@dataclass
class Survey:
    """It has a `scenario` only if that can be played."""

    shown: Json
    scenario: Scenario | None = None


def survey(draft: Draft) -> Survey:
    """Each group's ships are read whatever else is wrong, so that a mistake can be mended by their names."""
    shown: Json = {"groups": [[{} for _ in side.group] for side in draft.side]}
    try:
        rules = draft.rules.read()
        fleets, faults = _fleets(draft, rules, shown["groups"])
        shown["names"] = list(_names(fleets))
        if faults:
            raise faults[0]
        scenario = draft.scenario()
        open_sides = fleets[0][0] is None, fleets[1][0] is None
        return Survey(shown | picture(Brief(_engaged(scenario, fleets), SEED, open_sides)), scenario)
    except InputError as error:
        problem = str(error).removeprefix(f"{draft.name.strip()}, ")
        return Survey(shown | {"problem": problem})


Fleets = list[list[Fleet | None]]


def _fleets(draft: Draft, rules: Options, shown: list[list[Json]]) -> tuple[Fleets, list[InputError]]:
    designs, faults, ships = designs_from_records(draft.design, rules), [], 0
    fleets: Fleets = [[None] * len(side.group) for side in draft.side]
    for side, role in enumerate(draft.side):
        for number, group in enumerate(role.group):
            if not (text := str(group.get("fleet", "")).strip()):
                continue
            notices: list[str] = []
            try:
                with at(f"side {side + 1}, group {quoted(group['name']) if group.get('name') else number + 1}"):
                    fleets[side][number] = fleet = listed(text, designs, rules, notices.append)
            except InputError as error:
                faults.append(error)
                shown[side][number] = {"error": str(error).partition(": ")[2]}
                continue
            if (ships := ships + len(fleet)) > MAX_SHIPS:
                raise LimitError(f"a scenario in the browser has at most {MAX_SHIPS} ships")
            checked = shipyard.check(fleet, rules)
            told = {"summary": summary(checked), "ships": str(fleet), "points": checked.fleet_points}
            shown[side][number] = told | {"notices": notices + checked.warnings}
    return fleets, faults


def _names(fleets: Fleets) -> Iterator[Json]:
    """What each side's objectives, missions and damage may speak of."""
    names = iter(ship_names(tuple(ship for side in fleets for fleet in side if fleet for ship in fleet.ships)))
    for groups in fleets:
        members = [[next(names) for _ in fleet.ships] if fleet else [] for fleet in groups]
        classes = dict.fromkeys(design.name for fleet in groups if fleet for design in fleet.designs)
        yield {"members": members, "classes": list(classes)}


def _engaged(scenario: Scenario, fleets: Fleets) -> Engagement:
    """Each group is drawn on the very course that it is given."""
    firsts = []
    for side, (role, (first, *further)) in enumerate(zip(scenario.sides, fleets, strict=True)):
        firsts.append(replace(first, name=first.name or role.name) if first else stand_in(scenario, side))
        others = (
            replace(group, ships=ships, course_spread=0) for group, ships in zip(role.others, further, strict=True)
        )
        scenario = scenario.with_side(side, replace(role, others=tuple(others), course_spread=0))
    return Engagement((firsts[0], firsts[1]), with_ships(scenario, scenario.options))
