"""A side whose groups have captains of their own.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System


@final
class Staff(Captain):
    """`officers` has one for each group. What concerns the whole side, such as point defence, is for its `chief`."""

    def __init__(self, chief: Captain, officers: list[Captain]) -> None:
        self.chief: Final = chief
        self.officers: Final = officers

    def _of(self, battle: Battle, ship: i64) -> Captain:
        return self.officers[battle.terms.posts[ship].number]

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        """Each plans for the whole side, so as to allow for the others, and is obeyed by its own ships."""
        orders = [STRAIGHT_ON] * len(battle.ships)
        planned: list[Captain] = []
        for leader in battle.friends(side):
            officer = self._of(battle, leader.index)
            if not any(each is officer for each in planned):
                planned.append(officer)
                written = officer.write_orders(battle, side)
                for ship in battle.friends(side):
                    if self._of(battle, ship.index) is officer:
                        orders[ship.index] = written[ship.index]
        return orders

    def come_back(self, battle: Battle, ship: Ship) -> float | None:
        return self._of(battle, ship.index).come_back(battle, ship)

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        return self._of(battle, group.ship).fly(battle, group, orders)

    def launch_salvos(self, battle: Battle, ship: Ship, orders: list[Order]) -> list[Salvo]:
        return self._of(battle, ship.index).launch_salvos(battle, ship, orders)

    def steer(self, battle: Battle, missile: Salvo, orders: list[Order]) -> tuple[float, float]:
        return self._of(battle, missile.ship).steer(battle, missile, orders)

    def missile_target(self, battle: Battle, missile: Salvo, targets: list[Ship]) -> Ship | None:
        return self._of(battle, missile.ship).missile_target(battle, missile, targets)

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        return self._of(battle, group.ship).dash(battle, group)

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        return self._of(battle, group.ship).fighter_target(battle, group)

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        return self._of(battle, group.ship).dogfight_target(battle, group)

    def defend(self, battle: Battle, side: i64) -> None:
        self.chief.defend(battle, side)

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        return self.chief.next_to_fire(battle, waiting)

    def aim(self, battle: Battle, ship: Ship) -> None:
        self._of(battle, ship.index).aim(battle, ship)

    def place_tests(self, battle: Battle, target: Ship, systems: list[System]) -> list[System]:
        return self.chief.place_tests(battle, target, systems)

    def board(self, battle: Battle, ship: Ship, targets: list[Ship]) -> Ship | None:
        return self._of(battle, ship.index).board(battle, ship, targets)

    def repair(self, battle: Battle, ship: Ship) -> None:
        self._of(battle, ship.index).repair(battle, ship)

    def save_core(self, battle: Battle, ship: Ship) -> i64:
        return self._of(battle, ship.index).save_core(battle, ship)

    def accept_surrender(self, battle: Battle, ship: Ship) -> bool:
        return self.chief.accept_surrender(battle, ship)
