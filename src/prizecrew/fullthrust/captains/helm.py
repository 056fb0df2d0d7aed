"""Steering for a gunfight: try the hardest and the gentlest orders, and take the best position.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run, pivot_towards, turn_towards
from prizecrew.fullthrust.movement.cinematic import (
    along_legs,
    first_course,
    matched,
    pivots_freely,
    turn_limit,
)
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import step_of
from prizecrew.fullthrust.state.geometry import (
    AFT,
    EAST,
    HEADINGS,
    NORTH,
    arc_from_bow,
    length,
    mount_arc,
    size,
    wrap,
)
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors

WORST: Final = -1e300


@final
class Doctrine:
    """What a helm cares about. The ship's own best volley, on target now, counts 1."""

    def __init__(self) -> None:
        self.caution = 0.4
        self.facing = 0.3
        self.range = 0.011
        self.speed = 0.07
        self.cruise = 3.5
        self.haste = 0.1
        self.wariness = 0.5
        self.elbow_room = 3.0
        # How little a carrier cares for its own guns and for company.
        self.shyness = 0.3
        # How much more each mu counts while the enemy is out of reach.
        self.eagerness = 1.0
        self.company = 0.06
        # The forecast is a few mu out, so a range band is not counted on right at its edge.
        self.margin = 1.8
        # The ranges that it steers for: to brawl, to stand off, with salvos left, and as a carrier.
        self.close = 7.0
        self.stand_off = 22.0
        self.salvo_range = 16.0
        self.carrier_range = 30.0
        # How much better the exchange must be before it stands off.
        self.patience = 1.3


@final
@mypyc_attr(acyclic=True)
class Station:
    """Where a fleet wants to fight this turn: at what range, and around what point."""

    def __init__(self, battle: Battle, side: i64, doctrine: Doctrine) -> None:
        x = y = near = middle = far = their_near = their_middle = their_far = 0.0
        ships = 0.0
        for ship in battle.friends(side):
            if means_to_run(battle, ship) or not ship.thrust:
                continue
            ships += 1.0
            ahead_x, ahead_y = battle.movement.drift(ship)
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
        wanted = doctrine.close
        if middle * their_near > doctrine.patience * near * their_middle and middle > 0.3 * near:
            wanted = doctrine.stand_off
        if far * their_near > 2.0 * doctrine.patience * near * their_far and far > 0.2 * near:
            wanted = doctrine.stand_off + 12.0
        self.range = wanted
        self.x = x / max(ships, 1.0)
        self.y = y / max(ships, 1.0)
        # A ship on its own has no company to keep.
        self.company = doctrine.company * max(0.0, 1.0 - 1.0 / max(ships, 1.0))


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


@final
@mypyc_attr(acyclic=True)
class Helm:
    """One ship's search for its order against one enemy."""

    def __init__(
        self, battle: Battle, ship: Ship, mark: Forecast, station: Station, wanted: float, doctrine: Doctrine
    ) -> None:
        rules, enemy, punch = battle.rules, mark.ship, max(ship.armament.punch, 0.5)
        self.battle: Final = battle
        self.ship: Final = ship
        self.mark: Final = mark
        self.station: Final = station
        self.wanted: Final = wanted
        self.doctrine: Final = doctrine
        boldness = doctrine.shyness if wanted >= doctrine.carrier_range and battle.groups else 1.0
        self.scale: Final = boldness / punch
        self.company: Final = boldness * station.company
        self.caution: Final = doctrine.caution / max(enemy.armament.punch, punch)
        self.limit: Final = turn_limit(ship)
        # Whether the enemy could board it and expect to win.
        self.wary: Final = (
            size(ship.velocity - enemy.velocity) <= 2 + enemy.thrust
            and ship.range_to(enemy) < 18.0
            and attack_factors(rules, enemy) > defence_factors(rules, ship)
        )
        self.best = WORST
        self.turn: i64 = 0
        self.throttle: i64 = 0

    def order(self) -> Order:
        """Start by facing the enemy, find the best throttle, then ease the helm over while that helps."""
        ship = self.ship
        start = turn_towards(ship, self.mark.x, self.mark.y)
        if not self.battle.rules.floating:
            # Near an edge, the best turn may be nowhere near the enemy.
            for turn in range(-self.limit, self.limit + 1):
                self._try_throttles(turn)
        else:
            self._try_throttles(start)
            for way in range(i64(-1), i64(2), i64(2)):
                turn = start + way
                while size(turn) <= self.limit and self._try(turn, self.throttle):
                    turn += way
                if self.turn != start:
                    break
        if pivots_freely(self.battle, ship):
            facing = pivot_towards(ship, self.mark.x, self.mark.y)
            for turn in range(facing - 1, facing + 2):
                self._try(turn, 0)
        return Order(self.turn, self._change(self.turn, self.throttle))

    def _try_throttles(self, turn: i64) -> None:
        self._try(turn, 0)
        if self._change(turn, 1):
            self._try(turn, 1)
        if self._change(turn, -1):
            self._try(turn, -1)

    def _change(self, turn: i64, throttle: i64) -> i64:
        return max(throttle * (self.ship.thrust - size(turn)), -self.ship.velocity)

    def _try(self, turn: i64, throttle: i64) -> bool:
        score = self._score(turn, self._change(turn, throttle))
        if score <= self.best:
            return False
        self.best = score
        self.turn = turn
        self.throttle = throttle
        return True

    def _score(self, turn: i64, change: i64) -> float:
        ship, mark, doctrine, rules = self.ship, self.mark, self.doctrine, self.battle.rules
        course, velocity = wrap(ship.course + turn), ship.velocity + change
        bow, speed = HEADINGS[course], float(velocity)
        x, y = along_legs(ship, HEADINGS[first_course(ship.course, turn)], bow, velocity)
        dx, dy = mark.x - x, mark.y - y
        distance = length(dx, dy)
        score = doctrine.facing * (dx * bow.east + dy * bow.north) / (distance + 3.0)
        if distance < ship.armament.reach:
            arc = arc_from_bow(bow.east, bow.north, dx, dy, distance)
            if arc != AFT or rules.fires_aft(turn != 0 or change != 0):
                score += self.scale * ship.armament.mean(
                    mount_arc(arc, ship.rolled), step_of(distance + doctrine.margin)
                )
        if distance < mark.ship.armament.reach:
            arc = arc_from_bow(mark.east, mark.north, -dx, -dy, distance)
            if arc != AFT or rules.aft_fire:
                score -= self.caution * mark.ship.armament.mean(mount_arc(arc, mark.ship.rolled), step_of(distance))
        # The range a turn later, if both hold their course.
        drift = float(mark.velocity)
        later = length(dx + mark.east * drift - bow.east * speed, dy + mark.north * drift - bow.north * speed)
        score -= doctrine.range * (
            abs(later - self.wanted) + doctrine.eagerness * max(0.0, later - ship.armament.reach)
        )
        # It takes speed to catch an enemy that is going the same way.
        chase = max(0.0, drift * (mark.east * dx + mark.north * dy) / (distance + 6.0))
        score -= doctrine.speed * max(0.0, speed - doctrine.cruise - doctrine.haste * distance - chase)
        score -= self.company * max(doctrine.elbow_room, abs(x - self.station.x) + abs(y - self.station.y))
        if not rules.floating:
            score -= 0.2 * edge_danger(self.battle, ship, x, y, course, velocity)
        if (
            self.wary
            and distance <= rules.boarding_range + 2.0
            and matched(course, velocity, mark.course, mark.velocity)
        ):
            score -= doctrine.wariness
        return score
