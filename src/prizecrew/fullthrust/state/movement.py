"""What a system of movement decides. Each system is a subclass in `movement/`.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING, Final, NamedTuple

from mypy_extensions import i64

from prizecrew.fullthrust.state.events import GroupFlew, Moved
from prizecrew.fullthrust.state.geometry import degrees_of
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle

# DOCK-1
DOCKING_RANGE: Final = 3.0


class Plot(NamedTuple):
    """Where an order takes a ship, by way of its pivot. `way` is as `Ship.east` and `north`."""

    via: tuple[float, float]
    at: tuple[float, float]
    course: int
    velocity: int
    facing: int
    way: tuple[float, float]

    def put(self, ship: Ship) -> None:
        """For trying a move on a copy."""
        ship.x, ship.y = self.at
        ship.east, ship.north = self.way
        ship.course, ship.velocity, ship.facing = self.course, self.velocity, self.facing


class Movement:
    """It keeps no state, so one serves every battle."""

    def fault(self, battle: "Battle", ship: Ship, order: Order) -> str:
        """Why the drive cannot do what is ordered, or "" if it can."""
        raise NotImplementedError

    def manoeuvres(self, ship: Ship) -> list[Order]:
        """The orders to its drive that are worth choosing among, some of which may be illegal."""
        raise NotImplementedError

    def plot(self, ship: Ship, order: Order) -> Plot:
        raise NotImplementedError

    def pivot(self, ship: Ship, order: Order) -> tuple[float, float]:
        """VM-7: its path is the two lines that meet here."""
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

    def in_step(self, ship: Ship, other: Ship) -> bool:
        """DOCK-1: and enough for one to dock with the other, or tow it."""
        raise NotImplementedError


def arrive(battle: "Battle", ship: Ship, order: Order | str, via_x: float, via_y: float) -> None:
    """A ship has been put where its move ends."""
    if battle.heard:
        facing = int(ship.facing) if ship.moves_by or ship.facing != ship.course else None
        direction = degrees_of(ship.east, ship.north) if ship.moves_by else None
        told = "drifts" if ship.moves_by and str(order) == "straight on" else str(order)
        battle.tell(
            Moved(ship.index, told, ship.course, ship.velocity, via_x, via_y, ship.x, ship.y, facing, direction)
        )
    for group in battle.groups:
        if group.screening == ship.index:  # FTR-10
            group.x = ship.x
            group.y = ship.y
            if battle.heard:
                battle.tell(GroupFlew(group.index, "screened", ship.x, ship.y, int(ship.index)))
