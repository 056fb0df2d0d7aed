"""Steering for a gunfight: try the hardest and the gentlest orders, and take the best position.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.rules.battle import Battle
from prizecrew.fullthrust.rules.blueprint import step_of
from prizecrew.fullthrust.rules.boarding import attack_factors, defence_factors, matched
from prizecrew.fullthrust.rules.geometry import AFT, EAST, NORTH, arc_from_bow, length, mount_arc, size, wrap
from prizecrew.fullthrust.rules.movement import end_point, pivots_freely, turn_limit
from prizecrew.fullthrust.rules.order import Order
from prizecrew.fullthrust.rules.ship import Ship

WORST: Final = -1e300


@final
class Taste:
    """What a helm cares about. The ship's own best volley, on target now, counts 1."""

    def __init__(self) -> None:
        self.caution = 0.4
        self.facing = 0.3
        self.range = 0.02
        self.speed = 0.03
        self.cruise = 6.0
        self.company = 0.01
        # The forecast is a few mu out, so a range band is not counted on right at its edge.
        self.margin = 1.5


@final
@mypyc_attr(acyclic=True)
class Station:
    """Where a fleet wants to fight this turn: at what range, and around what point."""

    def __init__(self, battle: Battle, side: i64) -> None:
        x = y = near = middle = far = their_near = their_middle = their_far = 0.0
        friends = battle.friends(side)
        for ship in friends:
            ahead_x, ahead_y = end_point(ship, 0, ship.velocity)
            x += ahead_x
            y += ahead_y
            near += ship.armament.punch
            middle += ship.armament.punch_at_24
            far += ship.armament.punch_at_36
        for enemy in battle.enemies(side):
            their_near += enemy.armament.punch
            their_middle += enemy.armament.punch_at_24
            their_far += enemy.armament.punch_at_36
        # Stand off only where that is clearly the better exchange, and still a real fight.
        wanted = 7.0
        if middle * their_near > 1.3 * near * their_middle and middle > 0.3 * near:
            wanted = 19.0
        if far * their_near > 2.5 * near * their_far and far > 0.2 * near:
            wanted = 30.0
        self.range = wanted
        self.x = x / max(len(friends), 1)
        self.y = y / max(len(friends), 1)


def edge_danger(battle: Battle, ship: Ship, x: float, y: float, course: i64, velocity: i64) -> float:
    """How far past the edge of the table it ends, or would come to a stop. Ending there is far worse."""
    if battle.rules.floating:
        return 0.0
    braking = float(velocity * velocity) / float(2 * max(ship.thrust, i64(1)))
    stopped = _overshoot(battle, x + braking * EAST[course], y + braking * NORTH[course], 3.0)
    ended = _overshoot(battle, x, y, 0.0)
    return stopped + (100.0 + 10.0 * ended if ended > 0.0 else 0.0)


def _overshoot(battle: Battle, x: float, y: float, margin: float) -> float:
    terms = battle.terms
    return max(0.0, abs(x) + margin - terms.half_width) + max(0.0, abs(y) + margin - terms.half_depth)


def fighting_order(battle: Battle, ship: Ship, mark: Forecast, station: Station, wanted: float, taste: Taste) -> Order:
    rules, enemy, guns = battle.rules, mark.ship, ship.armament
    scale = 1.0 / max(guns.punch, 0.5)
    caution = taste.caution / max(enemy.armament.punch, max(guns.punch, 0.5))
    wary = ship.range_to(enemy) < 18.0 and attack_factors(rules, enemy) > defence_factors(rules, ship)
    later_x, later_y = mark.x + mark.east * float(mark.velocity), mark.y + mark.north * float(mark.velocity)
    limit, pivots = turn_limit(ship), pivots_freely(battle, ship)
    widest: i64 = max(limit, i64(6)) if pivots else limit
    best = WORST
    best_turn: i64 = 0
    best_change: i64 = 0
    for turn in range(-widest, widest + 1):
        course = wrap(ship.course + turn)
        east, north = EAST[course], NORTH[course]
        spare: i64 = ship.thrust - size(turn) if size(turn) <= limit else 0
        change = max(-spare, -ship.velocity)
        while True:
            velocity = ship.velocity + change
            speed = float(velocity)
            x, y = end_point(ship, turn, velocity)
            dx, dy = mark.x - x, mark.y - y
            distance = length(dx, dy)
            arc = arc_from_bow(east, north, dx, dy, distance)
            score = taste.facing * (dx * east + dy * north) / (distance + 3.0)
            if distance < guns.reach and (arc != AFT or rules.fires_aft(turn != 0 or change != 0)):
                score += scale * guns.mean(mount_arc(arc, ship.rolled), step_of(distance + taste.margin))
            if distance < enemy.armament.reach:
                their_arc = arc_from_bow(mark.east, mark.north, -dx, -dy, distance)
                if their_arc != AFT or rules.aft_fire:
                    score -= caution * enemy.armament.mean(mount_arc(their_arc, enemy.rolled), step_of(distance))
            score -= taste.range * abs(length(later_x - x - east * speed, later_y - y - north * speed) - wanted)
            score -= taste.speed * max(0.0, speed - taste.cruise - 0.15 * distance)
            score -= taste.company * length(x - station.x, y - station.y)
            if not rules.floating:
                score -= 0.2 * edge_danger(battle, ship, x, y, course, velocity)
            if (
                wary
                and distance <= rules.boarding_range + 2.0
                and matched(course, velocity, mark.course, mark.velocity)
            ):
                score -= 0.5
            if score > best:
                best, best_turn, best_change = score, turn, change
            if change == spare:
                break
            change = 0 if change < 0 else spare
    return Order(best_turn, best_change)
