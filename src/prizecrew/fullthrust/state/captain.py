"""Every decision that the rules leave to a player.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle

# CORE-4
RIDE_IT_OUT: Final = 0
DUMP_CORE: Final = 1
ABANDON_SHIP: Final = 2


@mypyc_attr(allow_interpreted_subclasses=True)
class Captain:
    """Commands one side. This one does as little as the rules allow: override what you want to decide.

    Where its own orders matter it is handed them, as a list by ship index. It must not read the other side's, or the
    battle's dice. An impossible order is void (MOVE-10); any other illegal choice raises `IllegalError`.
    """

    def write_orders(self, battle: "Battle", side: i64) -> list[Order]:
        """Phase 1: an order for each ship in the battle, of which only this side's are read."""
        orders = [STRAIGHT_ON] * len(battle.ships)
        for ship in battle.friends(side):
            if ship.may_attack:
                orders[ship.index] = self.order(battle, ship)
        return orders

    def order(self, battle: "Battle", ship: Ship) -> Order:
        return STRAIGHT_ON

    def come_back(self, battle: "Battle", ship: Ship) -> float | None:
        """MOVE-12: where along the edge, from -1 to 1, or None to stay away for now."""
        return 0.0

    def fly(self, battle: "Battle", group: Group, orders: list[Order]) -> Flight:
        """Phase 3: a group's main move."""
        return Flight(group.x, group.y)

    def launch_salvos(self, battle: "Battle", ship: Ship, orders: list[Order]) -> list[Salvo]:
        """Phase 4: salvos, missiles and plasma bolts."""
        return []

    def steer(self, battle: "Battle", missile: Salvo, orders: list[Order]) -> tuple[float, float]:
        """Phase 4, for one from an earlier turn: it flies as near to this point as it can (MTM-1, LATE-6)."""
        return missile.x, missile.y

    def missile_target(self, battle: "Battle", missile: Salvo, targets: list[Ship]) -> Ship | None:
        """MTM-2: one of the ships in its reach, or None to fly on. For a needle warhead, also set its `pick`."""
        return None

    def dash(self, battle: "Battle", group: Group) -> Flight | None:
        """Phase 6: a group's secondary move."""
        return None

    def fighter_target(self, battle: "Battle", group: Group) -> Ship | Craft | None:
        """Phase 6."""
        return None

    def dogfight_target(self, battle: "Battle", group: Group) -> Group | None:
        """FTR-9: one of its several foes, or None to spread the kills."""
        return None

    def defend(self, battle: "Battle", side: i64) -> None:
        """Phase 7: set the `target` of each point defence weapon to a place in `battle.threats`. An ADS can `split`."""

    def next_to_fire(self, battle: "Battle", waiting: list[Ship]) -> Ship:
        return waiting[0]

    def aim(self, battle: "Battle", ship: Ship) -> None:
        """TURN-3: call `aim` on each weapon that is to fire."""

    def place_tests(self, battle: "Battle", target: Ship, systems: list[System]) -> list[System]:
        """LATE-10: one of these systems for each of `target.tests`."""
        return [systems[test % len(systems)] for test in range(int(target.tests))]

    def board(self, battle: "Battle", ship: Ship, targets: list[Ship]) -> Ship | None:
        """BOARD-5: one of the ships that it has matched, or None."""
        return None

    def repair(self, battle: "Battle", ship: Ship) -> None:
        """CREW-3: set `parties` on each system to be repaired."""

    def save_core(self, battle: "Battle", ship: Ship) -> i64:
        return RIDE_IT_OUT

    def accept_surrender(self, battle: "Battle", ship: Ship) -> bool:
        """MOR-1: asked of the enemy of the ship that strikes."""
        return True
