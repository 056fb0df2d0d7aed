"""Two fleets, a scenario and the options: everything about a battle except its dice and its captains."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from prizecrew.dice.source import Dice
from prizecrew.errors import whole
from prizecrew.fullthrust.designs.design import Design, Fleet, ship_names
from prizecrew.fullthrust.movement.deployment import start_battle
from prizecrew.fullthrust.movement.orders import MOVEMENTS
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.scenario import MEETING, Scenario
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.blueprint import Blueprint
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.terms import Terms
from prizecrew.fullthrust.systems.outfit import commission, draw_blueprint, embark
from prizecrew.fullthrust.systems.reach import Reach

MAX_BATTLES = 1_000_000_000


@lru_cache(maxsize=1024)
def _blueprint(design: Design, options: Options) -> Blueprint:
    """A study musters the same few designs thousands of times."""
    return draw_blueprint(design, Rulings(options))


@dataclass(frozen=True)
class Engagement:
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
    def side_names(self) -> tuple[str, str]:
        first, second = (fleet.title for fleet in self.fleets)
        return (f"{first} A", f"{second} B") if first == second else (first, second)

    @cached_property
    def ship_names(self) -> list[str]:
        """By ship index. Namesakes are numbered, across both fleets."""
        return ship_names(self.fleets[0].ships + self.fleets[1].ships)

    @cached_property
    def mustered(self) -> Battle:
        """The fleets before deployment. Every battle is a copy of this one, which must not be changed."""
        designs = dict.fromkeys(self.fleets[0].designs + self.fleets[1].designs)
        blueprints = {design: _blueprint(design, self.rules) for design in designs}
        carried = {mount.kind: mount.slot.kind for each in blueprints.values() for mount in each.weapons}
        rules, terms = Rulings(self.rules, carried.values()), Terms(self.scenario, self.rules)
        names = enumerate(self.ship_names)
        sides = []
        for side, fleet in enumerate(self.fleets):
            places = zip(fleet.designs, names, strict=False)
            ships = [commission(blueprints[design], index, side, name) for design, (index, name) in places]
            sides.append(Side(side, self.side_names[side], ships, terms.missions[side], Captain()))
        battle = Battle(rules, terms, MOVEMENTS[self.rules.movement], Reach(), sides, Log())
        battle.groups = embark(battle.ships)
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
