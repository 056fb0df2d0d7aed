"""What a system of movement decides. Each system is a subclass in `movement/`.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING, NamedTuple

from mypy_extensions import i64

from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle


class Plot(NamedTuple):
    """Where an order takes a ship, by way of its pivot."""

    via: tuple[float, float]
    at: tuple[float, float]
    course: int
    velocity: int
    facing: int


class Movement:
    """It keeps no state, so one serves every battle."""

    def fault(self, battle: "Battle", ship: Ship, order: Order) -> str:
        """Why the drive cannot do what is ordered, or "" if it can."""
        raise NotImplementedError

    def manoeuvres(self, ship: Ship) -> list[Order]:
        """Every order to its drive that could be legal, and perhaps more."""
        raise NotImplementedError

    def plot(self, ship: Ship, order: Order) -> Plot:
        raise NotImplementedError

    def drift(self, ship: Ship) -> tuple[float, float]:
        """Where a turn without thrust would leave it."""
        raise NotImplementedError

    def move(self, battle: "Battle", ship: Ship, order: Order) -> None:
        raise NotImplementedError

    def coast(self, battle: "Battle", ship: Ship, distance: i64) -> None:
        """Go so far along its course, as before a jump."""
        raise NotImplementedError

    def matched(self, ship: Ship, target: Ship) -> bool:
        """BOARD-1: whether the two are moving enough alike for boarders to cross."""
        raise NotImplementedError
