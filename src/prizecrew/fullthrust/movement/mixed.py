"""The systems of movement by name, and a battle whose ships do not all use the same one (VM-8).

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.movement.cinematic import Cinematic
from prizecrew.fullthrust.movement.vector import FleetBookOne, FleetBookTwo
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.movement import Movement, Plot
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship

# By `Ship.moves_by`.
MOVEMENTS: Final[list[Movement]] = [Cinematic(), FleetBookOne(), FleetBookTwo()]


def movement_of(ships: list[Ship]) -> Movement:
    used = {int(ship.moves_by) for ship in ships}
    return MOVEMENTS[used.pop()] if len(used) == 1 else Mixed()


@final
class Mixed(Movement):
    def fault(self, battle: Battle, ship: Ship, order: Order) -> str:
        return MOVEMENTS[ship.moves_by].fault(battle, ship, order)

    def manoeuvres(self, ship: Ship) -> list[Order]:
        return MOVEMENTS[ship.moves_by].manoeuvres(ship)

    def plot(self, ship: Ship, order: Order) -> Plot:
        return MOVEMENTS[ship.moves_by].plot(ship, order)

    def pivot(self, ship: Ship, order: Order) -> tuple[float, float]:
        return MOVEMENTS[ship.moves_by].pivot(ship, order)

    def drift(self, ship: Ship) -> tuple[float, float]:
        return MOVEMENTS[ship.moves_by].drift(ship)

    def move(self, battle: Battle, ship: Ship, order: Order) -> None:
        MOVEMENTS[ship.moves_by].move(battle, ship, order)

    def coast(self, battle: Battle, ship: Ship, distance: i64) -> None:
        MOVEMENTS[ship.moves_by].coast(battle, ship, distance)

    def matched(self, ship: Ship, target: Ship) -> bool:
        """VM-12, if either moves by vector."""
        return MOVEMENTS[ship.moves_by or target.moves_by].matched(ship, target)

    def in_step(self, ship: Ship, other: Ship) -> bool:
        return MOVEMENTS[ship.moves_by or other.moves_by].in_step(ship, other)
