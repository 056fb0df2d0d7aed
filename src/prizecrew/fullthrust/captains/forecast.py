"""Where a ship will probably be after this turn's move, from what everyone can see.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.movement.cinematic import end_point, pivots_freely, turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import EAST, NORTH, course_towards, turn_between, wrap
from prizecrew.fullthrust.state.ship import Ship


def clamp(number: i64, limit: i64) -> i64:
    return max(-limit, min(limit, number))


def pivot_towards(ship: Ship, x: float, y: float) -> i64:
    """The whole turn that would face the point, which only a halted ship is sure to have (MOVE-8)."""
    return turn_between(ship.course, course_towards(x - ship.x, y - ship.y))


def turn_towards(ship: Ship, x: float, y: float) -> i64:
    return clamp(pivot_towards(ship, x, y), turn_limit(ship))


def means_to_run(battle: Battle, ship: Ship) -> bool:
    """Whether it scores by getting away, or has nothing to fight with even when whole."""
    mission, blueprint = battle.sides[ship.side].mission, ship.blueprint
    if mission.escapes > 0.0 and (blueprint.merchant or not mission.merchants_only):
        return True
    return blueprint.merchant and len(blueprint.weapons) + len(blueprint.launchers) < 2


@final
@mypyc_attr(acyclic=True)
class Forecast:
    """A fighting ship is expected to turn towards its nearest enemy, and a running one to keep accelerating."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        turn: i64 = 0
        change: i64 = 0
        if ship.may_attack and (ship.thrust > 0 or pivots_freely(battle, ship)):
            quarry = None if means_to_run(battle, ship) else battle.nearest_enemy(ship.side, ship.x, ship.y)
            if quarry is None:
                change = ship.thrust
            else:
                x, y = battle.movement.drift(quarry)
                turn = turn_towards(ship, x, y) if ship.thrust else pivot_towards(ship, x, y)
        velocity = ship.velocity + change
        course = wrap(ship.course + turn)
        x, y = end_point(ship, turn, velocity)
        self.ship = ship
        self.velocity = velocity
        self.course = course
        self.x = x
        self.y = y
        self.east = EAST[course]
        self.north = NORTH[course]
        # How much the captain wants to shoot at it.
        self.worth = 1.0
