"""Cinematic movement (MOVE-1 to MOVE-13).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import GroupFlew, Moved, OrderVoid
from prizecrew.fullthrust.state.geometry import EAST, HEADINGS, NORTH, Heading, size, wrap
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship


def turn_limit(ship: Ship) -> i64:
    """MOVE-3, and MOVE-13 for an advanced drive."""
    return ship.thrust if ship.thrust == 1 or ship.blueprint.kravak else ship.thrust >> 1


def pivots_freely(battle: Battle, ship: Ship) -> bool:
    """MOVE-8, whatever its thrust, provided that the order leaves it halted."""
    return ship.velocity == 0 and battle.rules.free_pivot


def order_fault(battle: Battle, ship: Ship, order: Order) -> str:
    """Why the order is impossible, or "" if it is not."""
    manoeuvres = order.turn != 0 or order.accelerate != 0
    if not ship.may_attack and (manoeuvres or order.roll or order.ftl):
        return "it is about to jump (FTL-2)" if ship.under_control else "it is out of control (CORE-2)"
    if order.launch or order.recover:
        if not ship.under_control:
            return "it is out of control (CORE-2)"
        if manoeuvres:
            return "it cannot change course or velocity while it launches or recovers fighters (FTR-2)"
    if order.ftl:
        if not ship.ftl:
            return "it has no working FTL drive (FTL-2)"
        if manoeuvres or order.roll:
            return "it can use no thrust while its FTL drive warms up (FTL-1)"
        if not battle.sides[ship.side].mission.may_jump_from(ship.x):
            return "it has not yet reached the jump line"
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


def as_obeyed(battle: Battle, ship: Ship, order: Order) -> Order:
    """MOVE-10: an impossible order is void as a whole."""
    fault = order_fault(battle, ship, order)
    if not fault:
        return order
    if battle.heard:
        battle.tell(OrderVoid(ship.index, str(order), fault))
    return STRAIGHT_ON


def legal_moves(battle: Battle, ship: Ship) -> list[Order]:
    """Every turn and change of velocity that the ship can be ordered."""
    turns = max(turn_limit(ship), i64(6))
    orders = [
        Order(turn, change) for turn in range(-turns, turns + 1) for change in range(-ship.thrust, ship.thrust + 1)
    ]
    return [order for order in orders if not order_fault(battle, ship, order)]


def first_course(course: i64, turn: i64) -> i64:
    """MOVE-6: the smaller half of the turn comes first."""
    return wrap(course + (turn >> 1 if turn >= 0 else -(-turn >> 1)))


def legs(velocity: i64) -> tuple[float, float]:
    """MOVE-7"""
    return float(velocity >> 1), float(velocity - (velocity >> 1))


def end_point(ship: Ship, turn: i64, velocity: i64) -> tuple[float, float]:
    """MOVE-5, MOVE-6: where the ship ends after this turn at this new velocity."""
    return along_legs(ship, HEADINGS[first_course(ship.course, turn)], HEADINGS[wrap(ship.course + turn)], velocity)


def along_legs(ship: Ship, first: Heading, second: Heading, velocity: i64) -> tuple[float, float]:
    out, on = legs(velocity)
    return ship.x + out * first.east + on * second.east, ship.y + out * first.north + on * second.north


def move(battle: Battle, ship: Ship, order: Order) -> None:
    ship.rolled = ship.rolled != order.roll
    ship.velocity += order.accelerate
    travel(battle, ship, order, ship.velocity)


def travel(battle: Battle, ship: Ship, order: Order, distance: i64) -> None:
    x, y, course = ship.x, ship.y, ship.course
    ship.x, ship.y = end_point(ship, order.turn, distance)
    ship.course = wrap(course + order.turn)
    ship.turned = order.turn
    ship.accelerated = order.accelerate
    if battle.heard:
        first, out = first_course(course, order.turn), legs(distance)[0]
        via_x, via_y = x + out * EAST[first], y + out * NORTH[first]
        battle.tell(Moved(ship.index, str(order), ship.course, ship.velocity, via_x, via_y, ship.x, ship.y))
    for group in battle.groups:
        if group.screening == ship.index:  # FTR-10
            group.x = ship.x
            group.y = ship.y
            if battle.heard:
                battle.tell(GroupFlew(group.index, "screened", ship.x, ship.y, int(ship.index)))
