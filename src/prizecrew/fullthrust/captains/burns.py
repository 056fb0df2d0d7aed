"""The vector orders that captains choose among, and what each budget allows of them (VM-4, VM-6).

A ship turns to a `course`, burns for a `run`, pushes for a `shove`, and then turns again if it has a point to spare.
An advanced drive burns along the course without turning to it.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.movement.cinematic import end_point
from prizecrew.fullthrust.movement.vector import displacement, speed_of, thrusters, vectors_match
from prizecrew.fullthrust.state.geometry import length, turn_between, wrap
from prizecrew.fullthrust.state.order import (
    ADVANCED_DRIVE,
    MAIN_DRIVE,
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

# The `Ship.moves_by` whose every step comes from one pool (VEC-5).
ONE_POOL: Final = 2
NO_PUSH: Final = 0


def sure_burn(ship: Ship) -> i64:
    """How much a ship can change its velocity by in any direction. From one pool, turning to burn costs a point."""
    pays = ship.moves_by == ONE_POOL and ship.thrust > 1 and not ship.blueprint.kravak
    return ship.thrust - 1 if pays else ship.thrust


def burn_under_guns(ship: Ship) -> i64:
    """The same, if it is then to face as it likes. Without the one pool, that leaves only its thrusters."""
    if ship.blueprint.kravak or ship.moves_by == ONE_POOL:
        return max(ship.thrust - (i64(1) if ship.blueprint.kravak else i64(2)), i64(0))
    return thrusters(ship.thrust)


def most_shove(ship: Ship, course: i64) -> i64:
    turned = i64(course != ship.facing)
    if ship.blueprint.kravak:
        return 0
    return min(ship.thrust - turned, i64(1)) if ship.moves_by == ONE_POOL else thrusters(ship.thrust) - turned


def most_run(ship: Ship, course: i64, shove: i64) -> i64:
    if ship.moves_by == ONE_POOL and not ship.blueprint.kravak:
        return ship.thrust - shove - i64(course != ship.facing)
    return ship.thrust


def turns_after(ship: Ship, course: i64, run: i64, shove: i64) -> bool:
    """Whether it can then face any way that it likes."""
    if ship.moves_by == ONE_POOL or ship.blueprint.kravak:
        return run < most_run(ship, course, shove)
    return course == ship.facing and shove < thrusters(ship.thrust)


def left_facing(ship: Ship, course: i64) -> i64:
    """If it cannot."""
    return ship.facing if ship.blueprint.kravak else course


def _rotation(facing: i64, wanted: i64) -> Step:
    points = turn_between(facing, wanted)
    return Step(TURN_STARBOARD, points) if points > 0 else Step(TURN_PORT, -points)


def written(ship: Ship, course: i64, run: i64, push: i64, shove: i64, facing: i64) -> Order:
    """One that its budget allows."""
    steps: list[Step] = []
    burning = left_facing(ship, course)
    if run == 1 and not shove and facing != burning and ship.moves_by == ONE_POOL and not ship.blueprint.kravak:
        # Nobody turns twice for what a push would do.
        off = turn_between(facing, course)
        if off in (-6, -3, 3):
            push = PUSH_PORT if off == -3 else PUSH_STARBOARD if off == 3 else PUSH_ASTERN
            run, shove, burning = 0, 1, facing
    if burning != ship.facing:
        steps.append(_rotation(ship.facing, burning))
    if run:
        steps.append(Step(ADVANCED_DRIVE, run, course) if ship.blueprint.kravak else Step(MAIN_DRIVE, run))
    if shove:
        steps.append(Step(push, shove))
    if facing != burning:
        steps.append(_rotation(burning, facing))
    return Order(steps=tuple(steps)) if steps else STRAIGHT_ON


def burn_order(ship: Ship, course: i64, run: i64, facing: i64) -> Order:
    """As much of the run as it can make, and then the facing if it can. It is always legal for a ship that steers."""
    if not ship.thrust:
        return STRAIGHT_ON
    course = course if run > 0 else ship.facing
    run = max(i64(0), min(run, most_run(ship, course, 0)))
    facing = facing if turns_after(ship, course, run, 0) else left_facing(ship, course)
    return written(ship, course, run, NO_PUSH, 0, facing)


def hard_burns(ship: Ship, facing: i64, apart: i64) -> list[Order]:
    """A full burn on courses so many points apart, starting with the one that brakes."""
    return [
        burn_order(ship, wrap(ship.course + 6 + points * apart), ship.thrust, facing) for points in range(12 // apart)
    ]


def ways_match(way_x: float, way_y: float, other_x: float, other_y: float) -> bool:
    """VM-12, for two ships that have just moved so far."""
    run, other = length(way_x, way_y) + 1e-12, length(other_x, other_y) + 1e-12
    return vectors_match(
        way_x / run, way_y / run, speed_of(run, 0.0), other_x / other, other_y / other, speed_of(other, 0.0)
    )


def ends_at(ship: Ship, order: Order) -> tuple[float, float]:
    """Where a legal order takes a ship, under its own system of movement."""
    if not ship.moves_by:
        return end_point(ship, order.turn, ship.velocity + order.accelerate)
    dx, dy, _ = displacement(ship, order)
    return ship.x + dx, ship.y + dy


def ends_facing(ship: Ship, order: Order) -> i64:
    return displacement(ship, order)[2] if ship.moves_by else wrap(ship.facing + order.turn)
