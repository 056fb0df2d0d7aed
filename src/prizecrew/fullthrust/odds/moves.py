"""Where orders would leave ships, judged before anything has moved."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from prizecrew.fullthrust.movement.orders import legal_moves, order_fault
from prizecrew.fullthrust.movement.vector import thrusters
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.geometry import wrap
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.movement import Plot
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import INSIDE, TOWED, Ship
from prizecrew.fullthrust.state.terrain import Feature, outside
from prizecrew.fullthrust.systems.ftl import can_jump
from prizecrew.fullthrust.systems.lines import slip_lines

Point = tuple[float, float]


class Ending(NamedTuple):
    """Where an order leaves a ship, if it does not jump. `at` is outside any body that its plot ends in (TER-5)."""

    ship: Ship
    order: Order
    plot: Plot
    at: Point

    def put(self, stand_in: Ship) -> Ship:
        self.plot.put(stand_in)
        stand_in.x, stand_in.y = self.at
        return stand_in


def jumps(ship: Ship) -> bool:
    """FTL-1, FTL-2: it will be gone before boarding, unless its jump goes wrong."""
    return bool(ship.jumping) and can_jump(ship)


def effort(order: Order) -> int:
    return abs(order.turn) + abs(order.accelerate) + sum(1 if step.rotates else step.amount for step in order.steps)


# By a drive and a grain. Steps go by the bow, so they serve whichever way a ship points.
_SPREADS: dict[tuple[int, bool, int, float], list[Order]] = {}


def spread_of_moves(battle: Battle, ship: Ship, grain: float = 1.0) -> list[Order]:
    """Every legal move of a cinematic ship. A vector ship has thousands, so the easiest to each square of `grain`."""
    if not ship.moves_by:
        return legal_moves(battle, ship)
    drive = int(ship.moves_by), ship.blueprint.kravak, int(ship.thrust), grain
    if drive not in _SPREADS:
        halted, squares = ship.copy(), dict[tuple[int, int], Order]()
        halted.x, halted.y, halted.velocity, halted.facing = 0.0, 0.0, 0, 12
        for order in sorted(battle.movement.manoeuvres(halted), key=effort):
            x, y = battle.movement.plot(halted, order).at
            square = round(x / grain), round(y / grain)
            if square not in squares and not battle.movement.fault(battle, halted, order):
                squares[square] = order
        _SPREADS[drive] = list(squares.values())
    return [order for order in _SPREADS[drive] if not order_fault(battle, ship, order)]


class Moves:
    """The coming move. `terrain` is where the features will be for it, since they drift first (TER-2)."""

    def __init__(self, battle: Battle, terrain: list[Feature] | None = None) -> None:
        self.battle = battle
        self.terrain = [feature.drifted() for feature in (battle.terrain if terrain is None else terrain)]
        self._choices: dict[Ship, list[Ending]] = {}

    def ending(self, ship: Ship, order: Order) -> Ending:
        """Under its own power."""
        plot = self.battle.movement.plot(ship, order)
        if ship.blueprint.station:
            plot = plot._replace(facing=wrap(ship.facing + self.battle.terms.posts[ship.index].spin))
        return Ending(ship, order, plot, outside(self.terrain, *plot.at) if self.terrain else plot.at)

    def carried(self, ship: Ship, leader: Ending, order: Order = STRAIGHT_ON) -> Ending:
        """TOW-2, DOCK-1: its path is the leader's, moved over."""
        plot = leader.plot
        east, north = (0.0, 0.0) if ship.tie == INSIDE else (ship.x - leader.ship.x, ship.y - leader.ship.y)
        via, at = ((x + east, y + north) for x, y in (plot.via, plot.at))
        facing = plot.facing if ship.tie == TOWED else ship.facing if ship.moves_by else plot.course
        return Ending(ship, order, plot._replace(via=via, at=at, facing=facing), outside(self.terrain, *at))

    def under(self, orders: Mapping[Ship, Order]) -> dict[Ship, Ending]:
        """For every ship on the table. One with no order holds its course."""
        battle, slipped = self.battle, self.slipped(orders)

        def end(ship: Ship) -> Ending:
            order = orders.get(ship, STRAIGHT_ON)
            if slipped.ships[ship.index].follows:
                return self.carried(ship, end(battle.ships[ship.tied_to]), order)
            return self.ending(ship, order)

        return {ship: end(ship) for ship in battle.ships if ship.in_play or ship.drifts}

    def slipped(self, orders: Mapping[Ship, Order]) -> Battle:
        """The table once these orders have let go of whatever they do. It is a copy if any ship is made fast."""
        if not self.battle.tied:
            return self.battle
        table = self.battle.with_captains(Captain(), Captain(), Log())
        for ship, order in orders.items():
            slip_lines(table, table.ships[ship.index], order)
        return table

    def choices(self, ship: Ship) -> list[Ending]:
        """One for each of its `spread_of_moves`, or of its tower's."""
        if ship not in self._choices:
            if ship.tie == TOWED:
                ends = [self.carried(ship, end) for end in self.choices(self.battle.ships[ship.tied_to])]
            else:
                ends = [self.ending(ship, order) for order in spread_of_moves(self.battle, ship)]
            self._choices[ship] = ends
        return self._choices[ship]

    def may_near(self, ship: Ship, point: Point, limit: float) -> bool:
        """False only if no move can end within the limit of the point. It saves plotting them."""
        bodies = (
            each for each in self.terrain if each.solid and dist(point, (each.x, each.y)) < each.radius + limit + 1
        )
        sheer = max((each.radius for each in bodies), default=0.0)
        if ship.tie == TOWED:
            tower = self.battle.ships[ship.tied_to]
            return self.may_near(tower, (point[0] + tower.x - ship.x, point[1] + tower.y - ship.y), limit + sheer)
        if ship.moves_by:
            start, run = self.battle.movement.drift(ship), int(ship.drive + thrusters(ship.drive))
        else:
            start, run = (ship.x, ship.y), int(ship.velocity + ship.drive)
        return dist(point, start) <= run + limit + sheer + 0.001
