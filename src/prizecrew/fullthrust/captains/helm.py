"""Steering for a gunfight: try some orders, and take the one that leaves the ship best placed.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Tactics
from prizecrew.fullthrust.captains.errands import Errand
from prizecrew.fullthrust.captains.forecast import Forecast, clamp, pivot_towards
from prizecrew.fullthrust.captains.grapnels import Grapnels
from prizecrew.fullthrust.captains.ground import Ground
from prizecrew.fullthrust.captains.hazards import Hazards, edge_danger
from prizecrew.fullthrust.captains.launchers import ordnance_of, salvo_reach
from prizecrew.fullthrust.captains.muster import SALVO_FIRE
from prizecrew.fullthrust.movement.cinematic import along_legs, first_course, pivots_freely, turn_limit
from prizecrew.fullthrust.state.armament import ramp
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length, positive, size, turn_between, wrap
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship

PER_BAND: Final = 1.0 / BAND
UNTRIED: Final = -1e300
# When hazards or terrain take this much off its best order, it looks further for another.
TROUBLE: Final = 0.04
# TER-6, TER-7: the fastest that it can go for no dice from a field, for one, and for none from dust.
SAFE_SPEEDS: Final = [5, 11, 12]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Helm:
    """One ship's search for its order. `mark` is the enemy that it steers by, and `wanted` the range to hold."""

    def __init__(
        self,
        battle: Battle,
        ship: Ship,
        mark: Forecast,
        doctrine: Doctrine,
        tactics: Tactics,
        wanted: float,
        zoom: float,
    ) -> None:
        """`zoom` makes up for fire being thin at the range that it means to fight at."""
        enemy, arms = mark.ship, ship.armament
        salvos = SALVO_FIRE * ordnance_of(ship) if ship.blueprint.launchers else 0.0
        fire, their_fire = arms.punch + salvos + 0.5, enemy.armament.punch + 0.5
        hurt = float(ship.damage) / float(ship.blueprint.boxes)
        fear = doctrine.caution + doctrine.outgunned * their_fire / (fire + their_fire) + doctrine.frailty * hurt
        self.battle: Final = battle
        self.ship: Final = ship
        self.mark: Final = mark
        self.doctrine: Final = doctrine
        self.wanted: Final = wanted + BAND * tactics.hang_back * hurt
        # What a point of its fire and of the enemy's counts for, and the ranges past which there is none.
        self.boldness: Final = zoom / fire
        self.fear: Final = zoom * fear / their_fire
        self.reach: Final = arms.reach + mark.blur if ship.fire_controls else 0.0
        self.their_reach: Final = enemy.armament.reach + mark.blur if enemy.fire_controls else 0.0
        self.sharpness: Final = 1.0 / mark.blur
        self.aft: Final = battle.rules.aft_fire
        self.launching: Final = tactics.launching * salvos / fire
        self.salvo_reach: Final = salvo_reach(ship) if salvos > 0.0 else 0.0
        self.their_east: Final = mark.way_east * float(mark.velocity)
        self.their_north: Final = mark.way_north * float(mark.velocity)
        self.ready: Final = doctrine.ready * float(ship.thrust)
        # The stronger its drive, the faster it can close and still stop.
        self.haste: Final = doctrine.haste * (0.5 + 0.125 * float(ship.thrust)) * PER_BAND
        # A halted ship pivots to face whatever is behind it (MOVE-8), and so does a vector ship with any thrust.
        self.astern: Final = doctrine.astern if (enemy.thrust == 0 if enemy.moves_by else mark.velocity > 0) else 0.0
        self.hazards: Hazards | None = None
        self.grapnels: Grapnels | None = None
        self.ground: Ground | None = None
        self.errand: Errand | None = None
        # Where the ships that it keeps station on will be, how much it cares, and which way they are wheeling.
        self.station_x = 0.0
        self.station_y = 0.0
        self.company = 0.0
        # The way that they are going, which only a vector ship heeds.
        self.station_east = 0.0
        self.station_north = 0.0
        self.wheel = 0.0
        # The best order so far, and where that ends.
        self.best = UNTRIED
        self.turn: i64 = 0
        self.change: i64 = 0
        self.x = 0.0
        self.y = 0.0

    def keep_station(self, x: float, y: float, share: float, hand: float) -> None:
        self.station_x = x
        self.station_y = y
        self.company = self.doctrine.company * share * PER_BAND
        self.wheel = self.doctrine.wheel * hand

    def order(self) -> Order:
        battle, ship = self.battle, self.ship
        limit = min(turn_limit(ship), i64(6))
        hazards, aloof = self.hazards, self.wanted > 1.5 * BAND
        facing = pivot_towards(ship, self.mark.x, self.mark.y)
        jinking = hazards is not None and hazards.salvos > 0.0
        if self.errand is not None:
            return self._best_of_all(limit)
        # Keeping its distance or near an edge, the best turn may be nowhere near the enemy.
        if aloof or (hazards is not None and edge_danger(battle, ship, 6.0) > 0.0):
            for turn in range(-limit, limit + 1):
                self._try(turn, 0)
                self._try_throttles(turn)
        elif jinking and limit > 0:
            for turn in range(-limit, limit + 1):
                if size(turn) == limit or turn == clamp(facing, limit - 1):
                    self._try(turn, 0)
                    self._try_throttles(turn)
        else:
            self._ease_over(clamp(facing, limit), limit)
        if self.ground is not None:
            self._pick_a_way(limit)
        if size(self.change) > 2:
            self._try(self.turn, self.change >> 1)
        # Within gunshot, a single mu can change a range band.
        in_gunshot = not jinking and ship.range_to(self.mark.ship) < self.reach + BAND
        if in_gunshot and not self._try(self.turn, self.change + 1):
            self._try(self.turn, self.change - 1)
        if self.grapnels is not None:
            self._try_matching(self.grapnels.prey, limit)
        if pivots_freely(battle, ship):
            for sixths in range(i64(6) if aloof else i64(1)):
                self._try(turn_between(0, facing + 2 * sixths), 0)
        return Order(self.turn, self.change)

    def _best_of_all(self, limit: i64) -> Order:
        """An errand can call for an exact course and velocity, which no short search would find."""
        ship = self.ship
        self._try(0, 0)
        for turn in range(-limit, limit + 1):
            spare = ship.thrust - size(turn)
            for change in range(-min(spare, ship.velocity), spare + 1):
                self._try(turn, change)
        if pivots_freely(self.battle, ship):
            for turn in range(limit + 1, 12 - limit):
                self._try(turn_between(0, turn), 0)
        return Order(self.turn, self.change)

    def _ease_over(self, start: i64, limit: i64) -> None:
        """Face the enemy and find the best throttle, then put the helm over for as long as that helps."""
        self._try(start, 0)
        self._try_throttles(start)
        throttle = self.change
        for hand in range(i64(2)):
            way = 2 * hand - 1
            turn = start + way
            while size(turn) <= limit and self._try(turn, throttle):
                turn += way
        if self.turn != start:
            self._try_throttles(self.turn)

    def _pick_a_way(self, limit: i64) -> None:
        """If terrain is in the way: every turn, and then the speeds at which it does least harm."""
        ship = self.ship
        if self.aground(self.turn, ship.velocity + self.change, self.x, self.y, 1.0) > TROUBLE:
            for turn in range(-limit, limit + 1):
                self._try(turn, 0)
                self._try_throttles(turn)
            dodges = ship.thrust * (2 if ship.blueprint.kravak else 1) + 1
            for speed in [dodges, *SAFE_SPEEDS]:
                if size(speed - ship.velocity) < ship.thrust:
                    self._try(self.turn, speed - ship.velocity)

    def _try_matching(self, prey: Forecast | None, limit: i64) -> None:
        ship = self.ship
        # At velocity 1 it can board a halted ship on any course, and cannot be so boarded (BOARD-1).
        change = (i64(1) if prey is None else max(prey.velocity, i64(1))) - ship.velocity
        if prey is not None and prey.wanted:
            for turn in range(-limit, limit + 1):
                for slack in range(i64(-1), i64(2)):
                    self._try(turn, change + slack)
        elif size(change) <= ship.thrust:
            if change != self.change:
                self._try(self.turn, change)
            if (
                prey is not None
                and prey.velocity
                and (turn := clamp(turn_between(ship.course, prey.course), limit)) != self.turn
            ):
                self._try(turn, change)

    def _try_throttles(self, turn: i64) -> None:
        spare, tried = self.ship.thrust - size(turn), self.change if turn == self.turn else i64(0)
        if spare > 0:
            if tried <= 0:
                self._try(turn, spare)
            if tried >= 0 and self.ship.velocity:
                self._try(turn, -spare)

    def _try(self, turn: i64, change: i64) -> bool:
        """The change of velocity is cut to what the drive has left."""
        ship = self.ship
        spare = max(ship.thrust - size(turn), i64(0))
        change = max(-min(spare, ship.velocity), min(spare, change))
        if turn == self.turn and change == self.change and self.best > UNTRIED:
            return False
        course, velocity = wrap(ship.course + turn), ship.velocity + change
        bow, speed = HEADINGS[course], float(velocity)
        east, north = bow.east, bow.north
        x, y = along_legs(ship, HEADINGS[first_course(ship.course, turn)], bow, velocity)
        dx, dy = self.mark.x - x, self.mark.y - y
        distance = length(dx, dy)
        score = self.exchange(dx, dy, distance, east, north) + self._approach(dx, dy, distance, east, north, speed)
        score += self.next_turn(dx + self.their_east, dy + self.their_north, east, north, east * speed, north * speed)
        score -= self.company * length(x - self.station_x, y - self.station_y)
        score += self.besides(x, y, course, velocity)
        if score <= self.best:
            return False
        if self.ground is not None:
            score -= self.aground(turn, velocity, x, y, score - self.best)
            if score <= self.best:
                return False
        self.best = score
        self.turn = turn
        self.change = change
        self.x = x
        self.y = y
        return True

    def besides(self, x: float, y: float, course: i64, velocity: i64) -> float:
        """What it makes of ending there, apart from gunnery and station."""
        score = 0.0
        if self.grapnels is not None:
            score += self.grapnels.at(x, y, course, velocity)
        if self.hazards is not None:
            score -= self.hazards.at(x, y, course, velocity)
        if self.errand is not None:
            bow, speed = HEADINGS[course], float(velocity)
            score -= self.errand.cost(x, y, speed * bow.east, speed * bow.north, course)
        return score

    def aground(self, turn: i64, velocity: i64, x: float, y: float, most: float) -> float:
        return 0.0 if self.ground is None else self.ground.by_turning(turn, velocity, x, y, most)

    def exchange(self, dx: float, dy: float, distance: float, east: float, north: float) -> float:
        """This turn's fire between the ship and its mark."""
        mark, sharpness, score = self.mark, self.sharpness, 0.0
        if distance < self.reach:
            ahead, abeam = dx * east + dy * north, dx * north - dy * east
            score = self.boldness * self.ship.armament.likely(ahead, abeam, distance, sharpness, sharpness, self.aft)
        if distance < self.their_reach:
            ahead, abeam = -dx * mark.east - dy * mark.north, dy * mark.east - dx * mark.north
            across = 1.0 / (mark.blur + mark.swing * distance)
            score -= self.fear * mark.ship.armament.likely(ahead, abeam, distance, across, sharpness, mark.aft)
        return score

    def _approach(self, dx: float, dy: float, distance: float, east: float, north: float, speed: float) -> float:
        """Whether it is pointing the right way, at the right speed."""
        doctrine, per_mu = self.doctrine, 1.0 / (distance + 3.0)
        dx, dy = dx * per_mu, dy * per_mu
        ahead, abeam = dx * east + dy * north, dx * north - dy * east
        opening, crossing = dx * self.their_east + dy * self.their_north, dx * self.their_north - dy * self.their_east
        closing = 0.1 * (speed * ahead - opening - self.ready * positive(-ahead))
        allowed = self.haste * (distance - self.wanted)
        cruise = doctrine.cruise + positive(allowed) + 0.1 * doctrine.chase * positive(opening + abs(crossing))
        return (
            doctrine.facing * ahead
            - doctrine.at_once * self.off_range(distance)
            + doctrine.broadside * abs(abeam)
            + self.wheel * abeam
            - doctrine.overrun * positive(closing - doctrine.pace - allowed)
            - doctrine.slip * 0.1 * abs(speed * abeam - crossing)
            - doctrine.speeding * positive(0.1 * speed - cruise)
            - doctrine.idling * positive(doctrine.way - 0.1 * speed)
        )

    def off_range(self, distance: float) -> float:
        gap = (distance - self.wanted) * PER_BAND
        return max(self.doctrine.too_far * gap, -self.doctrine.too_near * gap)

    def next_turn(self, dx: float, dy: float, east: float, north: float, way_x: float, way_y: float) -> float:
        """How they will stand if both hold their course. `dx` and `dy` are to where the mark will then be."""
        mark, doctrine, score = self.mark, self.doctrine, 0.0
        if self.launching > 0.0:
            in_range = ramp(0.1 * (self.salvo_reach - length(dx, dy)))
            score = self.launching * in_range * ramp(0.2 * (dx * east + dy * north))
        dx, dy = dx - way_x, dy - way_y
        distance = length(dx, dy)
        score -= self.off_range(distance)
        behind, ahead = dx * mark.east + dy * mark.north, dx * east + dy * north
        return score + (self.astern * behind + doctrine.next_facing * ahead) / (distance + 6.0)
