"""Cinematic movement (MOVE-1 to MOVE-13).

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import EAST, HEADINGS, NORTH, Heading, size, turn_between, wrap
from prizecrew.fullthrust.state.movement import Movement, Plot, arrive
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship


def turn_limit(ship: Ship) -> i64:
    """MOVE-3, and MOVE-13 for an advanced drive."""
    return ship.thrust if ship.thrust == 1 or ship.blueprint.kravak else ship.thrust >> 1


def pivots_freely(battle: Battle, ship: Ship) -> bool:
    """MOVE-8, whatever its thrust, provided that the order leaves it halted."""
    return ship.velocity == 0 and battle.rules.free_pivot and ship.steers and not ship.moves_by


def first_course(course: i64, turn: i64) -> i64:
    """MOVE-6: the smaller half of the turn comes first."""
    return wrap(course + (turn >> 1 if turn >= 0 else -(-turn >> 1)))


def legs(velocity: i64) -> tuple[float, float]:
    """MOVE-7"""
    return float(velocity >> 1), float((velocity + 1) >> 1)


def end_point(ship: Ship, turn: i64, velocity: i64) -> tuple[float, float]:
    """MOVE-5, MOVE-6: where the ship ends after this turn at this new velocity."""
    return along_legs(ship, HEADINGS[first_course(ship.course, turn)], HEADINGS[wrap(ship.course + turn)], velocity)


def along_legs(ship: Ship, first: Heading, second: Heading, velocity: i64) -> tuple[float, float]:
    out, on = legs(velocity)
    return ship.x + out * first.east + on * second.east, ship.y + out * first.north + on * second.north


def matched(course: i64, velocity: i64, target_course: i64, target_velocity: i64) -> bool:
    """BOARD-1"""
    if size(velocity - target_velocity) > 1:
        return False
    return target_velocity == 0 or size(turn_between(course, target_course)) <= 1


@final
class Cinematic(Movement):
    """A ship always points the way that it is going."""

    def fault(self, battle: Battle, ship: Ship, order: Order) -> str:
        if order.steps:
            return "its movement is cinematic, so its orders are such as P2+4 (MOVE-9)"
        if ship.velocity + order.accelerate < 0:
            return "velocity cannot go below 0 (MOVE-10)"
        if size(order.turn) > 12:
            return "there are only 12 courses (MOVE-1)"
        if order.turn != 0 and order.accelerate == 0 and pivots_freely(battle, ship):
            return "a halted ship that pivots cannot roll as well (MOVE-8)" if order.roll else ""
        turning = size(order.turn)
        if order.roll:
            turning += 1  # MOVE-11
        if turning > turn_limit(ship):
            return f"thrust {ship.thrust} allows {turn_limit(ship)} for turning and rolling, not {turning} (MOVE-3)"
        if turning + size(order.accelerate) > ship.thrust:
            return f"it needs thrust {turning + size(order.accelerate)} and has {ship.thrust} (MOVE-2)"
        return ""

    def manoeuvres(self, ship: Ship) -> list[Order]:
        turns = max(turn_limit(ship), i64(6))
        changes = range(-ship.thrust, ship.thrust + 1)
        return [Order(turn, change) for turn in range(-turns, turns + 1) for change in changes]

    def plot(self, ship: Ship, order: Order) -> Plot:
        velocity, course = ship.velocity + order.accelerate, wrap(ship.course + order.turn)
        at = end_point(ship, order.turn, velocity)
        return Plot(self.pivot(ship, order), at, course, velocity, course, (EAST[course], NORTH[course]))

    def pivot(self, ship: Ship, order: Order) -> tuple[float, float]:
        return _pivot(ship, order.turn, ship.velocity + order.accelerate)

    def drift(self, ship: Ship) -> tuple[float, float]:
        return along_legs(ship, HEADINGS[ship.course], HEADINGS[ship.course], ship.velocity)

    def move(self, battle: Battle, ship: Ship, order: Order) -> None:
        ship.rolled = ship.rolled != order.roll
        ship.velocity += order.accelerate
        _travel(battle, ship, order, ship.velocity)

    def coast(self, battle: Battle, ship: Ship, distance: i64) -> None:
        _travel(battle, ship, STRAIGHT_ON, distance)

    def matched(self, ship: Ship, target: Ship) -> bool:
        return matched(ship.course, ship.velocity, target.course, target.velocity)

    def in_step(self, ship: Ship, other: Ship) -> bool:
        return ship.velocity == other.velocity and (ship.course == other.course or ship.velocity == 0)


def _pivot(ship: Ship, turn: i64, distance: i64) -> tuple[float, float]:
    first, out = first_course(ship.course, turn), legs(distance)[0]
    return ship.x + out * EAST[first], ship.y + out * NORTH[first]


def _travel(battle: Battle, ship: Ship, order: Order, distance: i64) -> None:
    via_x, via_y = _pivot(ship, order.turn, distance) if battle.heard else (0.0, 0.0)
    ship.x, ship.y = end_point(ship, order.turn, distance)
    ship.head(wrap(ship.course + order.turn))
    ship.turned = order.turn
    ship.accelerated = order.accelerate
    arrive(battle, ship, order, via_x, via_y)
