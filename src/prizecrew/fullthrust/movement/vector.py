"""Vector movement, under each Fleet Book's budget (VEC-1 to VEC-7, VM-1 to VM-13).

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import (
    ANGLE_TOLERANCE,
    COS_30,
    HEADINGS,
    TOLERANCE,
    course_towards,
    length,
    size,
    turn_between,
    within,
    wrap,
)
from prizecrew.fullthrust.state.movement import Movement, Plot, arrive
from prizecrew.fullthrust.state.order import (
    ADVANCED_DRIVE,
    MAIN_DRIVE,
    NO_STEPS,
    PUSH_ASTERN,
    PUSH_PORT,
    PUSH_STARBOARD,
    STRAIGHT_ON,
    TURN_PORT,
    TURN_STARBOARD,
    Order,
    Step,
)
from prizecrew.fullthrust.state.ship import Ship

PUSHES: Final = [PUSH_PORT, PUSH_STARBOARD, PUSH_ASTERN]
# VM-2: by what a step does, the points from its facing to the way that the ship goes.
OFF_THE_BOW: Final = [0, 0, 0, -3, 3, 6]


def rotation(points: i64) -> tuple[Step, ...]:
    """The step, if any, that turns so far to starboard."""
    return (Step(TURN_STARBOARD if points > 0 else TURN_PORT, size(points)),) if points else NO_STEPS


def burn(distance: i64) -> tuple[Step, ...]:
    return (Step(MAIN_DRIVE, distance),) if distance else NO_STEPS


def thrusters(thrust: i64) -> i64:
    """VEC-4"""
    return thrust if thrust == 1 else thrust >> 1


def speed_of(dx: float, dy: float) -> i64:
    """VEC-2: halves round up."""
    return i64(length(dx, dy) + 0.5 + TOLERANCE)


def displacement(ship: Ship, order: Order) -> tuple[float, float, i64]:
    """VEC-2: its old vector, then each step in turn. With its facing at the end."""
    dx, dy, facing = float(ship.velocity) * ship.east, float(ship.velocity) * ship.north, ship.facing
    for step in order.steps:
        if step.rotates:
            facing = wrap(facing + (step.amount if step.does == TURN_STARBOARD else -step.amount) % 12)
        else:
            way = HEADINGS[step.course if step.does == ADVANCED_DRIVE else wrap(facing + OFF_THE_BOW[step.does])]
            dx, dy = dx + float(step.amount) * way.east, dy + float(step.amount) * way.north
    return dx, dy, facing


def _new_vector(ship: Ship, order: Order, dx: float, dy: float) -> tuple[float, float, i64]:
    """VM-1: at speed 0 it keeps its last direction. So it does without thrust, which spares it any rounding."""
    speed, run = speed_of(dx, dy), length(dx, dy)
    if speed == 0 or all(step.rotates for step in order.steps):
        return ship.east, ship.north, speed
    return dx / run, dy / run, speed


def vectors_match(east: float, north: float, speed: i64, other_east: float, other_north: float, other: i64) -> bool:
    """VM-12"""
    if size(speed - other) > 1:
        return False
    return speed == 0 or other == 0 or east * other_east + north * other_north + ANGLE_TOLERANCE >= COS_30


class Vector(Movement):
    """A ship keeps going the way that it was, whichever way it points."""

    def overspent(self, ship: Ship, order: Order) -> str:
        """VM-4: what the order needs that the drive does not have."""
        raise NotImplementedError

    def fault(self, battle: Battle, ship: Ship, order: Order) -> str:
        if order.turn or order.accelerate:
            return "it moves by vector, so its orders are such as TP3, MD6 (VM-5)"
        for step in order.steps:
            if step.amount < 1 or (step.rotates and step.amount > 6):
                return "each step is at least 1, and a rotation at most 6 (VM-5)"
            if step.does == ADVANCED_DRIVE and not (ship.blueprint.kravak and 1 <= step.course <= 12):
                return "only an advanced drive thrusts without turning, towards a course from 1 to 12 (VM-6)"
        if order.roll and (order.launch or order.recover):
            return "it can give no orders to its drive while it launches or recovers fighters (VM-10)"
        return _from_one_pool(ship, order, "VM-6") if ship.blueprint.kravak else self.overspent(ship, order)

    def plot(self, ship: Ship, order: Order) -> Plot:
        dx, dy, facing = displacement(ship, order)
        east, north, speed = _new_vector(ship, order, dx, dy)
        at = ship.x + dx, ship.y + dy
        return Plot(self.pivot(ship, order), at, course_towards(east, north), speed, facing, (east, north))

    def pivot(self, ship: Ship, order: Order) -> tuple[float, float]:
        dx, dy, _ = displacement(ship, order)
        return ship.x + 0.5 * dx, ship.y + 0.5 * dy

    def drift(self, ship: Ship) -> tuple[float, float]:
        return ship.x + float(ship.velocity) * ship.east, ship.y + float(ship.velocity) * ship.north

    def move(self, battle: Battle, ship: Ship, order: Order) -> None:
        dx, dy, facing = displacement(ship, order)
        ship.east, ship.north, ship.velocity = _new_vector(ship, order, dx, dy)
        ship.course = course_towards(ship.east, ship.north)
        ship.rolled = ship.rolled != order.roll
        ship.turned = turn_between(ship.facing, facing)
        ship.facing = facing
        ship.accelerated = 0
        for step in order.steps:
            ship.accelerated += step.amount if step.burns else i64(0)
        _travel(battle, ship, order, dx, dy)

    def coast(self, battle: Battle, ship: Ship, distance: i64) -> None:
        """VM-11"""
        ship.turned = ship.accelerated = 0
        _travel(battle, ship, STRAIGHT_ON, float(distance) * ship.east, float(distance) * ship.north)

    def matched(self, ship: Ship, target: Ship) -> bool:
        return vectors_match(ship.east, ship.north, ship.velocity, target.east, target.north, target.velocity)

    def in_step(self, ship: Ship, other: Ship) -> bool:
        """VM-13"""
        ours, theirs = float(ship.velocity), float(other.velocity)
        return within(length(ours * ship.east - theirs * other.east, ours * ship.north - theirs * other.north), 1.0)


def _travel(battle: Battle, ship: Ship, order: Order, dx: float, dy: float) -> None:
    via_x, via_y = ship.x + 0.5 * dx, ship.y + 0.5 * dy
    ship.x += dx
    ship.y += dy
    arrive(battle, ship, order, via_x, via_y)


def _from_one_pool(ship: Ship, order: Order, rule: str) -> str:
    spent, pushed = i64(order.roll), i64(0)
    for step in order.steps:
        spent += i64(1) if step.rotates else step.amount
        if not (step.rotates or step.burns):
            if step.amount > 1 or (pushed >> step.does) & 1:
                return "it can push only 1 mu in each direction (VEC-5)"
            pushed |= i64(1) << step.does
    return f"it needs thrust {spent} and has {ship.thrust} ({rule})" if spent > ship.thrust else ""


def _turns() -> list[tuple[Step, ...]]:
    return [rotation(points) for points in range(-5, 7)]


def _advanced_manoeuvres(ship: Ship) -> list[Order]:
    burns = [(Step(ADVANCED_DRIVE, run, course),) for run in range(1, int(ship.thrust) + 1) for course in range(1, 13)]
    return [Order(steps=each + turn) for turn in _turns() for each in [NO_STEPS, *burns]]


@final
class FleetBookOne(Vector):
    """The main drive has its whole rating, and the thrusters half as much again."""

    def overspent(self, ship: Ship, order: Order) -> str:
        burnt, spent, rotations, pushes = i64(0), i64(order.roll), i64(0), i64(0)
        for step in order.steps:
            if step.burns:
                burnt += step.amount
            elif step.rotates:
                rotations, spent = rotations + 1, spent + 1
            else:
                pushes, spent = pushes + 1, spent + step.amount
        if rotations > 1 or pushes > 1:
            return f"it can {'rotate' if rotations > 1 else 'push'} only once in a turn (VEC-4)"
        if burnt > ship.thrust:
            return f"it needs thrust {burnt} from its main drive and has {ship.thrust} (VEC-4)"
        if spent > thrusters(ship.thrust):
            return (
                f"it needs {spent} from its thrusters, and thrust {ship.thrust} gives {thrusters(ship.thrust)} (VEC-4)"
            )
        return ""

    def manoeuvres(self, ship: Ship) -> list[Order]:
        """A burn before or after a rotation, and then a push."""
        if ship.blueprint.kravak:
            return _advanced_manoeuvres(ship)
        burns = [burn(run) for run in range(int(ship.thrust) + 1)]
        moves = [turn + each for turn in _turns() for each in burns]
        moves += [each + turn for turn in _turns() if turn for each in burns if each]
        pushes = [(Step(way, run),) for run in range(1, int(thrusters(ship.thrust)) + 1) for way in PUSHES]
        return [Order(steps=move + push) for push in [NO_STEPS, *pushes] for move in moves]


@final
class FleetBookTwo(Vector):
    """Everything comes from the one rating."""

    def overspent(self, ship: Ship, order: Order) -> str:
        return _from_one_pool(ship, order, "VEC-5")

    def manoeuvres(self, ship: Ship) -> list[Order]:
        """A burn between two rotations, or after one and with a push."""
        if ship.blueprint.kravak:
            return _advanced_manoeuvres(ship)
        burns = [burn(run) for run in range(int(ship.thrust) + 1)]
        pushes = [NO_STEPS, *[(Step(way, 1),) for way in PUSHES]]
        orders = [Order(steps=turn + each + push) for push in pushes for turn in _turns() for each in burns]
        return orders + [
            Order(steps=turn + each + back) for turn in _turns() for each in burns if each for back in _turns() if back
        ]
