"""Two fleets, a scenario and the options: everything about a battle except its dice and its captains."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from prizecrew.dice.source import Dice
from prizecrew.errors import IllegalError, whole
from prizecrew.fullthrust.casting import Casting
from prizecrew.fullthrust.designs.condition import UNDAMAGED
from prizecrew.fullthrust.designs.design import Design, Fleet, ship_names
from prizecrew.fullthrust.movement.deployment import start_battle
from prizecrew.fullthrust.movement.mixed import movement_of
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.scenario import MEETING, Scenario
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.blueprint import Blueprint
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.outfit import commission, draw_blueprint, embark, mark
from prizecrew.fullthrust.systems.reach import Reach
from prizecrew.fullthrust.turn.victory import MAULED, damage_share

MAX_BATTLES = 1_000_000_000


@lru_cache(maxsize=1024)
def _blueprint(design: Design, options: Options) -> Blueprint:
    """A study musters the same few designs thousands of times."""
    return draw_blueprint(design, Rulings(options))


@dataclass(frozen=True)
class Engagement:
    """`fleets` are the two sides' first groups. The scenario has the ships of any others."""

    fleets: tuple[Fleet, Fleet]
    scenario: Scenario = MEETING
    options: Options = DEFAULTS

    @cached_property
    def rules(self) -> Options:
        """The options in force: the ones chosen, over the scenario's."""
        return self.options.over(self.scenario.options)

    @property
    def on_points(self) -> bool:
        return self.scenario.on_points(self.rules)

    @cached_property
    def groups(self) -> list[list[Fleet]]:
        """The ships of each side's groups."""
        sides = [[fleet] for fleet in self.fleets]
        for groups, role in zip(sides, self.scenario.sides, strict=True):
            for group in role.others:
                if group.ships is None:
                    raise IllegalError(
                        f"{self.scenario.name}: the ships of the group {group.fleet!r} have not been read"
                    )
                groups.append(group.ships)
        return sides

    @cached_property
    def forces(self) -> tuple[Fleet, Fleet]:
        """Each side's ships, in the order of their indexes."""
        first, second = (
            Fleet(tuple(ship for fleet in fleets for ship in fleet.ships), fleets[0].name) if fleets[1:] else fleets[0]
            for fleets in self.groups
        )
        return first, second

    @cached_property
    def side_names(self) -> tuple[str, str]:
        first, second = (fleet.title for fleet in self.forces)
        return (f"{first} A", f"{second} B") if first == second else (first, second)

    @cached_property
    def ship_names(self) -> list[str]:
        """By ship index. Namesakes are numbered, across both fleets."""
        return ship_names(self.forces[0].ships + self.forces[1].ships)

    @cached_property
    def mustered(self) -> Battle:
        """The fleets before deployment. Every battle is a copy of this one, which must not be changed."""
        designs = dict.fromkeys(self.forces[0].designs + self.forces[1].designs)
        blueprints = {design: _blueprint(design, self.rules) for design in designs}
        carried = {mount.kind: mount.slot.kind for each in blueprints.values() for mount in each.weapons}
        names = enumerate(self.ship_names)

        def commissioned(side: int, fleet: Fleet) -> list[Ship]:
            ships = []
            for each, (index, name) in zip(fleet.ships, names, strict=False):
                ships.append(commission(blueprints[each.design], index, side, name))
                if each.condition is not UNDAMAGED:
                    mark(ships[-1], each.condition)
            return ships

        groups = [[commissioned(side, fleet) for fleet in fleets] for side, fleets in enumerate(self.groups)]
        terms, ships = Casting(self.scenario, self.rules, groups).terms(), [[*chain(*each)] for each in groups]
        sides = [Side(side, self.side_names[side], ships[side], terms.missions[side], Captain()) for side in (0, 1)]
        rules, movement = Rulings(self.rules, carried.values()), movement_of(ships[0] + ships[1])
        battle = Battle(rules, terms, movement, Reach(), sides, Log())
        battle.tied = any(ship.load for ship in battle.ships)
        battle.groups = embark(battle.ships, [ship.condition for force in self.forces for ship in force.ships])
        if rules.damage_scoring:
            shares = ((ship, damage_share(ship)) for ship in battle.ships)
            terms.scars = {ship.index: (ship.damage, share == MAULED) for ship, share in shares if share}
        return battle

    def start(
        self, seed: int, number: int, captains: Sequence[Captain], log: Log | None = None, dice: Dice | None = None
    ) -> Battle:
        """Battle `number` of a seed, deployed and ready for its first turn."""
        whole("the battle's number", number, 0, MAX_BATTLES)
        battle = self.mustered.with_captains(captains[0], captains[1], log or Log())
        start_battle(battle, seed, number, dice)
        return battle

    def __getstate__(self) -> dict[str, Any]:
        """Compiled objects do not travel to workers; each musters its own."""
        return {"fleets": self.fleets, "scenario": self.scenario, "options": self.options}
