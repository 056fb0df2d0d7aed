"""Keep two fleets' sheets through a game on a real table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from prizecrew.api import lookup
from prizecrew.api.saved import SavedGame
from prizecrew.api.sheets import Sheets, sheet
from prizecrew.formats.companion import COMPANION
from prizecrew.fullthrust.companion import game
from prizecrew.fullthrust.companion.actions import Who, find
from prizecrew.fullthrust.companion.position import Step
from prizecrew.fullthrust.designs.design import Fleet, FleetShip
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.views import companion as views
from prizecrew.views.inert import inert_warnings
from prizecrew.views.results import result_record
from prizecrew.views.situation import marks_shown


class Companion(game.Companion, SavedGame):
    FORMAT = COMPANION

    @property
    def title(self) -> str:
        return " against ".join(side.name for side in self.battle.sides)

    @property
    def status(self) -> str:
        return views.outcome(self.battle)

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_warnings(self.fleets, self.options.kinds)

    def ship(self, who: Who) -> Ship:
        """As it now stands. Ask again after each action."""
        return find("ship", who, self.battle.ships)

    def fire(
        self,
        ship: Who,
        target: Who,
        *,
        range: float,
        arc: str = "F",
        weapons: str | Iterable[str] | None = None,
        dust: bool = False,
    ) -> Step:
        """At one target. For several, or to choose a needle beam's mark, use `do("fire", ...)`."""
        shot = {"target": target, "range": range, "arc": arc, "weapons": weapons, "dust": dust}
        return self.do("fire", ship=ship, shots=[shot])

    def sheets(self) -> Sheets:
        """Every ship's sheet with its damage marked."""
        ships = self.battle.ships
        fleet = Fleet(tuple(FleetShip(ship.blueprint.design, ship.name[-80:]) for ship in ships), "Both fleets")
        sheets = sheet(fleet, options=self.options, conditions=[marks_shown(ship) for ship in ships])
        return replace(sheets, notes=tuple(views.lines_note(self.battle, ship) for ship in ships))

    def summary(self) -> dict[str, Any]:
        events = [event for step in self.steps for event in step.events]
        standing = {"over": self.battle.over, "options": self.options.changes(), "events": events}
        return (
            result_record(self.battle)
            | standing
            | {"pending": self.pending and str(self.pending), "warnings": self.warnings + self.notices}
        )

    def text(self) -> str:
        return views.log(self)


def companion(
    first: lookup.FleetLike, second: lookup.FleetLike, *, options: lookup.OptionsLike = None, seed: int | None = None
) -> Companion:
    """Begin a game. `seed` is for the dice that are left to the companion."""
    rules = lookup.rules(options)
    return Companion((lookup.fleet_to_fight(first, rules), lookup.fleet_to_fight(second, rules)), rules, seed)
