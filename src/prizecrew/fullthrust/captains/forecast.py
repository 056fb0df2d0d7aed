"""Where a ship will probably be after this turn's move, from what everyone can see.

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import ends_at, ends_facing, sure_burn
from prizecrew.fullthrust.captains.doctrine import BAND, Tactics
from prizecrew.fullthrust.captains.launchers import bolts_of, ordnance_of, salvo_reach
from prizecrew.fullthrust.captains.stakes import bound_away, briefed
from prizecrew.fullthrust.movement.cinematic import end_point, pivots_freely, turn_limit
from prizecrew.fullthrust.movement.vector import speed_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, course_towards, length, positive, size, turn_between, wrap
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship


def clamp(number: i64, limit: i64) -> i64:
    return max(-limit, min(limit, number))


def nearest_whole(number: float) -> i64:
    return i64(number + 1000.5) - 1000


def pivot_towards(ship: Ship, x: float, y: float) -> i64:
    """The whole turn that would face the point, which only a halted ship is sure to have (MOVE-8)."""
    return turn_between(ship.course, course_towards(x - ship.x, y - ship.y))


def turn_towards(ship: Ship, x: float, y: float) -> i64:
    return clamp(pivot_towards(ship, x, y), turn_limit(ship))


def means_to_run(battle: Battle, ship: Ship) -> bool:
    """Whether it has somewhere to be, scores by getting away, or has nothing to fight with even when whole."""
    if briefed(battle) and bound_away(battle, ship):
        return True
    mission, blueprint = battle.sides[ship.side].mission, ship.blueprint
    if mission.escapes > 0.0 and (blueprint.merchant or not mission.merchants_only):
        return True
    return blueprint.merchant and len(blueprint.weapons) + len(blueprint.launchers) < 2


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Forecast:
    """A ship is expected to go on as it has begun: to turn on its nearest enemy, to hold it abeam, or to run.

    `east` and `north` are along its bow, and `way_east` and `way_north` the way that it is going.
    """

    def __init__(self, battle: Battle, ship: Ship, tactics: Tactics, order: Order | None = None) -> None:
        """Or else to follow an `order` that has been guessed."""
        limit: i64 = turn_limit(ship) if ship.may_attack and not ship.follows else i64(0)
        turn: i64 = 0
        change: i64 = 0
        halted = ship.may_attack and pivots_freely(battle, ship)
        bow, speed = HEADINGS[ship.course], float(ship.velocity)
        drift_x, drift_y = battle.movement.drift(ship)
        quarry = battle.nearest_enemy(ship.side, ship.x, ship.y)
        if order is not None:
            turn, change = order.turn, order.accelerate
        elif ship.moves_by:
            pass
        elif quarry is None or means_to_run(battle, ship):
            change = ship.thrust if limit else i64(0)
        elif limit or halted:
            dx, dy = battle.movement.drift(quarry)
            dx, dy = dx - ship.x, dy - ship.y
            wanted = _turn_wanted(ship, quarry, dx - 0.5 * speed * bow.east, dy - 0.5 * speed * bow.north, tactics)
            if halted and (size(wanted) > limit or ship.accelerated <= 0):
                turn = wanted
            else:
                turn = clamp(wanted, limit)
                # It slows as it comes up with its quarry.
                overshoot = max(0.0, 2.0 * speed - abs(dx * bow.east + dy * bow.north)) if size(wanted) < 4 else 0.0
                throttle = tactics.keeps_throttle * float(ship.accelerated) - tactics.brakes * min(overshoot, speed)
                change = max(-ship.velocity, clamp(nearest_whole(throttle), ship.thrust - size(turn)))
        course, velocity = wrap(ship.course + turn), ship.velocity + change
        x, y = end_point(ship, turn, velocity)
        bow = HEADINGS[course]
        trust = tactics.trust if turn and order is None else 1.0
        x, y = drift_x + trust * (x - drift_x), drift_y + trust * (y - drift_y)
        way_east, way_north = bow.east, bow.north
        if ship.moves_by:
            tactics = tactics.under(ship.moves_by)
            x, y, facing = _by_vector(battle, ship, quarry if limit else None, tactics, order)
            run = length(x - ship.x, y - ship.y) + 1e-9
            way_east, way_north = (x - ship.x) / run, (y - ship.y) / run
            bow, course, velocity = HEADINGS[facing], course_towards(way_east, way_north), speed_of(run, 0.0)
            # Its speed makes it no harder to foretell, and any drive at all can turn it right round.
            speed, halted, limit = 0.0, False, i64(3) if limit else i64(0)
        elif ship.blueprint.station:
            bow = HEADINGS[wrap(ship.facing + battle.terms.posts[ship.index].spin)]
        self.ship: Final = ship
        self.velocity: Final = velocity
        self.course: Final = course
        self.drift_x: Final = drift_x
        self.drift_y: Final = drift_y
        self.x = x
        self.y = y
        self.way_east: Final = way_east
        self.way_north: Final = way_north
        self.aft: Final = battle.rules.aft_fire or ship.blueprint.station
        self.east: Final = bow.east
        self.north: Final = bow.north
        # How far out it may be in mu and in radians.
        thrust = float(ship.thrust) if limit else 0.0
        blur = 0.5 + 4.0 * tactics.blur + tactics.thrust_blur * thrust
        blur += 0.3 * tactics.speed_blur * speed * float(min(limit, i64(3)))
        self.blur: Final = 0.5 + tactics.melee_blur * thrust if ship.moves_by and order is not None else blur
        self.swing: Final = 0.5 * tactics.heading_blur * float(i64(2) if halted else min(limit, i64(3)))
        # What it could launch next turn, and this.
        ordnance = ordnance_of(ship) if ship.blueprint.launchers and ship.fire_controls else 0.0
        self.ordnance: Final = ordnance
        self.ready: Final = ordnance - bolts_of(battle, ship, False) if ordnance else 0.0
        self.salvo_reach: Final = salvo_reach(ship) if ordnance else 0.0
        # How much the captain wants to shoot at it, and whether it wants it whole.
        self.worth = 1.0
        self.wanted = False
        # What a veteran would do in its place, once that has been worked out.
        self.wily: Forecast | None = None

    def after(self, turns: i64) -> tuple[float, float]:
        """If it then holds its course."""
        run = float((turns - 1) * self.velocity)
        return self.x + run * self.way_east, self.y + run * self.way_north


def _by_vector(
    battle: Battle, ship: Ship, quarry: Ship | None, tactics: Tactics, order: Order | None
) -> tuple[float, float, i64]:
    """Its place and facing. It keeps up some of its last burn, brakes if it would overshoot, and faces its quarry."""
    if order is not None:
        x, y = ends_at(ship, order)
        return x, y, ends_facing(ship, order)
    x, y = battle.movement.drift(ship)
    if quarry is None:
        return x, y, wrap(ship.facing + battle.terms.posts[ship.index].spin) if ship.blueprint.station else ship.facing
    to_x, to_y = battle.movement.drift(quarry)
    dx, dy, bow = to_x - x, to_y - y, HEADINGS[ship.facing]
    if means_to_run(battle, ship):
        run = float(min(ship.accelerated, ship.thrust))
        return x + run * bow.east, y + run * bow.north, ship.facing
    distance, burn = length(dx, dy) + 1e-9, float(sure_burn(ship))
    closing = ((x - ship.x - to_x + quarry.x) * dx + (y - ship.y - to_y + quarry.y) * dy) / distance
    brakes = max(-burn, min(burn, positive(closing - math.sqrt(burn * distance)) - positive(-closing)))
    onward = -tactics.brakes * brakes / distance
    if ship.accelerated > 0 and (x - ship.x) * dx + (y - ship.y) * dy < 0.0:
        away = tactics.backs_off * float(min(ship.accelerated, ship.thrust)) / distance
        return x - away * dx, y - away * dy, course_towards(dx, dy)
    kept = 0.0 if ship.blueprint.kravak else tactics.keeps_throttle * float(min(ship.accelerated, ship.thrust))
    return x + onward * dx + kept * bow.east, y + onward * dy + kept * bow.north, course_towards(dx, dy)


def _turn_wanted(ship: Ship, quarry: Ship, dx: float, dy: float, tactics: Tactics) -> i64:
    """`dx` and `dy` are to where its quarry is going."""
    onto = turn_between(ship.course, course_towards(dx, dy))
    bearing = pivot_towards(ship, quarry.x, quarry.y)
    if size(bearing) <= 1:
        return onto
    distance = length(dx, dy)
    keeps = min(1.0, tactics.keeps_bearing + tactics.keeps_bearing_far * distance / BAND)
    if ship.turned and size(ship.turned) >= turn_limit(ship):
        if (ship.turned > 0) == (bearing > 0):
            return onto
        if distance > BAND:
            # It is turning tail.
            return turn_between(ship.course, course_towards(-dx, -dy))
    if size(bearing) >= 5 and ship.accelerated > 0:
        return 0
    return nearest_whole(keeps * float(turn_between(bearing, onto)) + (1.0 - keeps) * float(onto))
