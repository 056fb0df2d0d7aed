"""Steering by vector: work out the burn that would suit best, and try the orders that come near it.

A ship that can turn to face any way seldom loses its arcs, so the fight is for the range. What it gives up for a burn
is the turn afterwards that brings its guns to bear.

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import (
    NO_PUSH,
    ONE_POOL,
    burn_under_guns,
    left_facing,
    most_run,
    most_shove,
    sure_burn,
    turns_after,
    written,
)
from prizecrew.fullthrust.captains.doctrine import BAND
from prizecrew.fullthrust.captains.forecast import clamp, nearest_whole
from prizecrew.fullthrust.captains.helm import TROUBLE, UNTRIED, Helm
from prizecrew.fullthrust.captains.plan import Plan
from prizecrew.fullthrust.movement.vector import PUSHES
from prizecrew.fullthrust.state.armament import Armament, ramp, step_of
from prizecrew.fullthrust.state.geometry import HEADINGS, course_towards, length, positive, size, turn_between, wrap
from prizecrew.fullthrust.state.order import PUSH_ASTERN, PUSH_PORT, PUSH_STARBOARD, STRAIGHT_ON, Order


def best_bearing(arms: Armament, distance: float) -> i64:
    """The points to starboard at which a ship wants its target. Nearly all want it dead ahead."""
    bearing: i64 = 0
    if arms.dip > 1e-6:
        step, most = min(step_of(distance), arms.steps - 1), -1.0
        for arc in (0, 1, 5, 2, 4):
            if (fire := arms.mean_damage(arc, step) + arms.mean_hits(arc, step)) > most:
                bearing, most = turn_between(0, 2 * arc), fire
    return bearing


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class VectorHelm:
    """It weighs what a `Helm` does, and leaves in that one's `x` and `y` where the order ends."""

    def __init__(self, helm: Helm, plan: Plan) -> None:
        ship = helm.ship
        way_x, way_y = float(ship.velocity) * ship.east, float(ship.velocity) * ship.north
        dx, dy = helm.mark.x - ship.x - way_x, helm.mark.y - ship.y - way_y
        distance = length(dx, dy) + 1e-9
        self.helm: Final = helm
        self.ship: Final = ship
        self.way_x: Final = way_x
        self.way_y: Final = way_y
        # To its mark, if it drifts.
        self.distance: Final = distance
        self.to_east: Final = dx / distance
        self.to_north: Final = dy / distance
        self.bearing: Final = best_bearing(ship.armament, distance)
        # The closing speed that it can still stop from is this times the root of the gap.
        self.braking: Final = helm.doctrine.haste * math.sqrt(2.0 * float(sure_burn(ship)))
        self.cruise: Final = helm.doctrine.cruise + 0.1 * helm.doctrine.chase * float(helm.mark.velocity)
        # Speed that it cannot shed carries it as far past as it gains now, so an overrun first cancels that gain.
        self.overrun: Final = helm.doctrine.overrun + 1.7 * helm.doctrine.too_far
        # At close quarters luck sways its burn, or an enemy who knew its habits could sit in its blind arc.
        feint = plan.book.tactics.under(ship.moves_by).feint * positive(1.0 - distance / BAND)
        self.feint_x: Final = feint * plan.swerve
        self.feint_y: Final = feint * plan.surge
        self.skirting: Final = helm.doctrine.skirts * plan.salvo_share
        self.salvo_reach: Final = plan.salvo_reach
        self.wish_x = 0.0
        self.wish_y = 0.0
        # The best order so far, as `burns` has it, and what hazards and terrain take off its score.
        self.best = UNTRIED
        self.trouble = 0.0
        self.course: i64 = ship.facing
        self.run: i64 = 0
        self.push: i64 = NO_PUSH
        self.shove: i64 = 0
        self.facing: i64 = ship.facing

    def order(self) -> Order:
        helm, ship = self.helm, self.ship
        if not ship.thrust:
            helm.x, helm.y = ship.x + self.way_x, ship.y + self.way_y
            return STRAIGHT_ON
        self._make_wish()
        course = course_towards(self.wish_x, self.wish_y)
        self._try(course, self._wished(course))
        if self.run:
            self._try(ship.facing, 0)
        if course != ship.facing and not ship.blueprint.kravak:
            self._try_burn(ship.facing, self._wished(ship.facing))
        reach = max(helm.reach, helm.their_reach, helm.salvo_reach)
        if self.distance < reach + float(ship.thrust):
            self._try_under_guns(course)
        if helm.grapnels is not None:
            self._try_matching()
        if helm.errand is not None:
            self._try_every_burn()
        elif self.trouble > TROUBLE:
            self._try_all_round()
        if self._refine():
            self._refine()
        self._try_pushes()
        return written(ship, self.course, self.run, self.push, self.shove, self.facing)

    def _make_wish(self) -> None:
        """The burn that would have it at its range next turn, no faster than it can stop from, and on station."""
        helm, doctrine, east, north = self.helm, self.helm.doctrine, self.to_east, self.to_north
        way_x, way_y, thrust = self.way_x - helm.their_east, self.way_y - helm.their_north, float(self.ship.thrust)
        closing, sliding, gap = way_x * east + way_y * north, way_x * north - way_y * east, self.distance - helm.wanted
        fastest = 10.0 * doctrine.pace + self.braking * math.sqrt(abs(gap))
        onward = max(-fastest, min(fastest, 0.5 * (gap + closing))) - closing
        onward, aside = max(-thrust, min(thrust, onward)), -sliding * doctrine.slip / (doctrine.slip + 0.1)
        dx, dy = self._off_station(self.way_x, self.way_y)
        pull = 0.5 * helm.company / (helm.company + 0.05)
        self.wish_x = onward * east + aside * north - pull * dx + 20.0 * self.feint_x
        self.wish_y = onward * north - aside * east - pull * dy + 20.0 * self.feint_y

    def _off_station(self, way_x: float, way_y: float) -> tuple[float, float]:
        """Half a turn after the move, so that it does not swing from one side to the other."""
        helm, ship = self.helm, self.ship
        return (
            ship.x + way_x - helm.station_x + 0.5 * (way_x - helm.station_east),
            ship.y + way_y - helm.station_y + 0.5 * (way_y - helm.station_north),
        )

    def _wished(self, course: i64) -> i64:
        way = HEADINGS[course]
        return nearest_whole(min(self.wish_x * way.east + self.wish_y * way.north, 99.0))

    def _try_under_guns(self, course: i64) -> None:
        """The burns that leave its guns bearing, and those that change the range most."""
        ship = self.ship
        towards = course_towards(self.to_east, self.to_north)
        guns, away = wrap(towards - self.bearing), wrap(towards + 6)
        spare = burn_under_guns(ship)
        if ship.blueprint.kravak or (ship.moves_by == ONE_POOL and spare > 0):
            if self._wished(course) > spare:
                self._try(course, spare)
            self._try_burn(towards, spare)
            self._try_burn(away, spare)
        else:
            self._try_burn(guns, ship.thrust)
            self._try(guns, 0, PUSH_ASTERN, ship.thrust)
            if size(turn_between(ship.facing, away)) <= 2:
                self._try_burn(ship.facing, ship.thrust)
        if not ship.blueprint.kravak and size(off := turn_between(guns, course)) > 2:
            # Wide arcs bear over the shoulder.
            aslant = wrap(guns + clamp(off, i64(4) if ship.armament.parting > 0.5 * ship.armament.punch else i64(2)))
            if aslant != course:
                self._try_burn(aslant, self._wished(aslant))

    def _try_matching(self) -> None:
        """VM-12: the way of the ship that it would board, and a little faster or slower than one that it fears."""
        grapnels = self.helm.grapnels
        if grapnels is None:
            return
        if (prey := grapnels.prey) is not None:
            speed = float(prey.velocity)
            dx, dy = speed * prey.way_east - self.way_x, speed * prey.way_north - self.way_y
            course, run = course_towards(dx, dy), nearest_whole(min(length(dx, dy), 99.0))
            self._try_burn(course, run)
            if prey.wanted:
                self._try_burn(course, run - 1)
                self._try_burn(wrap(course + 1), run)
                self._try_burn(wrap(course - 1), run)
        if grapnels.loss > TROUBLE:
            self._try(self.ship.course, 2)
            self._try(wrap(self.ship.course + 6), 2)

    def _try_all_round(self) -> None:
        ship = self.ship
        for sixths in range(i64(6)):
            self._try(wrap(ship.course + 2 * sixths), ship.thrust)
        self._try(ship.facing, ship.thrust)

    def _try_every_burn(self) -> None:
        ship = self.ship
        self._try(ship.facing, 0)
        for course in range(i64(1), i64(13)):
            for run in range(i64(1), most_run(ship, course, 0) + 1):
                self._try(course, run)
        if most_shove(ship, ship.facing) > 0:
            for push in PUSHES:
                self._try(ship.facing, 0, push, 1)

    def _refine(self) -> bool:
        """A point to either side, and a little more or less. Says whether that helped."""
        course, run, before = self.course, self.run, self.best
        if run:
            if not self._try(wrap(course + 1), run):
                self._try(wrap(course - 1), run)
            if not (run < most_run(self.ship, self.course, 0) and self._try(self.course, run + 1)):
                self._try_burn(self.course, run - 1)
        return self.best > before

    def _try_pushes(self) -> None:
        """Towards what is left of its wish; or, in trouble, any way."""
        ship, course, run = self.ship, self.course, self.run
        most = most_shove(ship, course)
        if ship.moves_by != ONE_POOL and course == ship.facing and self.facing != course:
            most -= 1
        if most <= 0 or (ship.moves_by == ONE_POOL and ship.thrust > 2):
            return
        bow = HEADINGS[course]
        abeam = self.wish_x * bow.north - self.wish_y * bow.east
        astern = -self.wish_x * bow.east - self.wish_y * bow.north
        if self.trouble > TROUBLE:
            self._try(course, run, PUSH_PORT, most)
            self._try(course, run, PUSH_STARBOARD, most)
            self._try(course, 0, PUSH_ASTERN, most)
        elif astern > max(abs(abeam), 0.5):
            self._try(course, 0, PUSH_ASTERN, min(most, nearest_whole(min(astern, 99.0))))
        elif abs(abeam) > 0.5:
            shove = min(most, nearest_whole(min(abs(abeam), 99.0)))
            self._try(course, run, PUSH_STARBOARD if abeam > 0.0 else PUSH_PORT, shove)

    def _try_burn(self, course: i64, run: i64) -> bool:
        return run > 0 and self._try(course, run)

    def _try(self, course: i64, run: i64, push: i64 = NO_PUSH, shove: i64 = 0) -> bool:
        """The run and the shove are cut to what the budget allows."""
        helm, ship = self.helm, self.ship
        if shove:
            shove = min(shove, most_shove(ship, course))
        run = max(i64(0), min(run, most_run(ship, course, shove)))
        if not (run or shove):
            course = ship.facing
        if course == self.course and run == self.run and not (shove or self.shove) and self.best > UNTRIED:
            return False
        drive = HEADINGS[course]
        way_x, way_y = self.way_x + float(run) * drive.east, self.way_y + float(run) * drive.north
        if shove:
            drive = HEADINGS[wrap(course + (6 if push == PUSH_ASTERN else -3 if push == PUSH_PORT else 3))]
            way_x, way_y = way_x + float(shove) * drive.east, way_y + float(shove) * drive.north
        x, y = ship.x + way_x, ship.y + way_y
        dx, dy = helm.mark.x - x, helm.mark.y - y
        free = turns_after(ship, course, run, shove)
        facing = wrap(course_towards(dx, dy) - self.bearing) if free else left_facing(ship, course)
        bow, distance = HEADINGS[facing], length(dx, dy)
        score = helm.exchange(dx, dy, distance, bow.east, bow.north)
        score += self._approach(dx, dy, distance, way_x, way_y, bow.east, bow.north)
        score += helm.next_turn(dx + helm.their_east, dy + helm.their_north, bow.east, bow.north, way_x, way_y)
        if self.skirting > 0.0:
            # Salvos are launched before ships move, so it is this range that decides next turn's.
            score -= self.skirting * ramp(0.12 * (self.salvo_reach + 3.0 - length(dx - way_x, dy - way_y)))
        dx, dy = self._off_station(way_x, way_y)
        score -= helm.company * length(dx, dy)
        score += self.feint_x * (way_x - self.way_x) + self.feint_y * (way_y - self.way_y)
        if helm.grapnels is not None:
            score += helm.grapnels.by_vector(x, y, way_x, way_y)
        if helm.errand is not None:
            score -= helm.errand.cost(x, y, way_x, way_y, facing)
        if score <= self.best:
            return False
        trouble = 0.0 if helm.hazards is None else helm.hazards.by_vector(x, y, way_x, way_y)
        if helm.ground is not None and score - trouble > self.best:
            trouble += helm.ground.by_vector(x, y, way_x, way_y, score - trouble - self.best)
        if score - trouble <= self.best:
            return False
        self.best, self.trouble = score - trouble, trouble
        self.course, self.run, self.push, self.shove, self.facing = course, run, push, shove, facing
        helm.x, helm.y = x, y
        return True

    def _approach(
        self, dx: float, dy: float, distance: float, way_x: float, way_y: float, east: float, north: float
    ) -> float:
        """Whether it is closing at a speed that it can stop from, and pointing the way that it will need to burn."""
        helm, doctrine, per_mu = self.helm, self.helm.doctrine, 1.0 / (distance + 1.0)
        dx, dy, gap = dx * per_mu, dy * per_mu, distance - helm.wanted
        gain_x, gain_y = 0.1 * (way_x - helm.their_east), 0.1 * (way_y - helm.their_north)
        closing, sliding = gain_x * dx + gain_y * dy, abs(gain_x * dy - gain_y * dx)
        allowed = 0.1 * self.braking * math.sqrt(abs(gap))
        overrun = positive(abs(closing) - doctrine.pace - (allowed if closing * gap > 0.0 else 0.0))
        ahead = dx * east + dy * north
        return (
            doctrine.facing * ahead
            - doctrine.at_once * helm.off_range(distance)
            - overrun * (self.overrun + doctrine.ready * (ahead if closing > 0.0 else -ahead))
            - doctrine.slip * sliding
            - doctrine.speeding * positive(0.1 * length(way_x, way_y) - self.cruise - allowed)
            - doctrine.idling * positive(doctrine.way - abs(closing) - sliding)
        )
