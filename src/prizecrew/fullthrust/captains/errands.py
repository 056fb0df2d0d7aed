"""Somewhere for a ship to be, and how many turns from it each order would leave the ship.

A helm takes that off an order's score, so it still uses its guns and minds terrain on the way.

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import sure_burn
from prizecrew.fullthrust.captains.ground import LARGE, ROOM, way_round
from prizecrew.fullthrust.captains.hazards import carried_past_the_edge
from prizecrew.fullthrust.movement.cinematic import first_course, legs, turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length, positive, size, turn_between
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.ftl import DANGER_RANGE

# To be anywhere; to cross a line; to end one move in a circle; to stay in it; and to fall in step with a ship.
ROAM: Final = 0
CROSS: Final = 1
VISIT: Final = 2
STAY: Final = 3
MATCH: Final = 4
# The edges that it may leave by.
NO_EDGE: Final = 0
THAT_EDGE: Final = 1
ANY_EDGE: Final = 2
# It aims this far inside a circle or past a line, since the rules measure exactly and its reckoning does not.
MARGIN: Final = 0.05
NO_JUMPS: Final[list[tuple[float, float]]] = []


def _turns_to_cover(gap: float, speed: float, burn: float) -> float:
    """At full thrust. A ship changes its velocity before it moves, which is worth half a turn's burn."""
    speed += 0.5 * burn
    return (math.sqrt(speed * speed + 2.0 * burn * positive(gap)) - speed) / burn


@final
@mypyc_attr(acyclic=True)
class Errand:
    """(x, y) is where the goal will be after this move, and `east` and `north` its way, or the way over a line."""

    def __init__(
        self, battle: Battle, ship: Ship, kind: i64, x: float, y: float, east: float, north: float, radius: float
    ) -> None:
        self.battle: Final = battle
        self.ship: Final = ship
        self.kind: Final = kind
        self.x: Final = x
        self.y: Final = y
        self.east: Final = east
        self.north: Final = north
        self.radius: Final = radius
        self.burn: Final = max(float(sure_burn(ship)), 0.1)
        self.wheel: Final = max(float(turn_limit(ship)), 0.1)
        # What a turn's delay costs, beside the ship's best volley.
        self.urgency = 1.0
        self.way_out: i64 = NO_EDGE
        # The course of the ship to be matched.
        self.course: i64 = 12
        # FTL-3: where friends will jump, and whether that is after this move.
        self.jumps = NO_JUMPS
        self.jumps_now = False
        # If a body is in the way, it steers for a point this far from the goal, on the line that clears it.
        self.aside_x = 0.0
        self.aside_y = 0.0
        if battle.terrain and kind != ROAM:
            self._go_round()

    @property
    def binding(self) -> bool:
        """Rather than a place that it would like to be near while it fights."""
        return self.kind != STAY or self.urgency >= 1.0 or len(self.jumps) > 0

    def _go_round(self) -> None:
        ship, x, y = self.ship, self.x, self.y
        if self.kind == CROSS:
            gap = self._short_of_the_line(ship.x, ship.y)
            x, y = ship.x + gap * self.east, ship.y + gap * self.north
        far = length(x - ship.x, y - ship.y) + 1e-9
        short = max(far - self.radius, 1e-3) / far
        x, y = ship.x + short * (x - ship.x), ship.y + short * (y - ship.y)
        to_x, to_y = way_round(
            [each for each in self.battle.terrain if each.radius > LARGE], ship.x, ship.y, x, y, ROOM
        )
        self.aside_x, self.aside_y = (to_x - x) / short, (to_y - y) / short

    def _short_of_the_line(self, x: float, y: float) -> float:
        return (self.x - x) * self.east + (self.y - y) * self.north + MARGIN

    def turns_needed(self) -> float:
        """Counting this one."""
        ship, speed = self.ship, float(self.ship.velocity)
        x, y = (ship.x, ship.y) if self.kind == CROSS else (ship.x + self.east, ship.y + self.north)
        return self.turns(x, y, speed * ship.east, speed * ship.north, ship.course)

    def cost(self, x: float, y: float, way_x: float, way_y: float, course: i64) -> float:
        """Of ending there with this velocity."""
        cost = self.urgency * self.turns(x, y, way_x, way_y, course)
        if self.way_out == THAT_EDGE:
            out, onward = positive(x * self.east + y * self.north), positive(way_x * self.east + way_y * self.north)
            way_x, way_y = way_x - onward * self.east, way_y - onward * self.north
            cost += 0.3 * carried_past_the_edge(
                self.battle, self.ship, x - out * self.east, y - out * self.north, way_x, way_y, 1.0
            )
        for jump_x, jump_y in self.jumps:
            ahead = 0.0 if self.jumps_now else 1.0
            near = positive(DANGER_RANGE + 0.5 - length(x + ahead * way_x - jump_x, y + ahead * way_y - jump_y))
            cost += near + 6.0 if near > 0.0 and self.jumps_now else near
        return cost

    def turns(self, x: float, y: float, way_x: float, way_y: float, course: i64) -> float:
        """0 once it is there."""
        if self.kind == ROAM:
            return 0.0
        if self.kind == CROSS:
            return self._turns_to_cross(self._short_of_the_line(x, y), way_x, way_y, course)
        dx, dy = self.x - x, self.y - y
        if self.kind == MATCH:
            return self._turns_to_match(dx, dy, way_x, way_y, course)
        gap, gain_x, gain_y = length(dx, dy) - self.radius + MARGIN, way_x - self.east, way_y - self.north
        if self.kind == VISIT and gap <= 0.0:
            return 0.0
        dx, dy = dx + self.aside_x, dy + self.aside_y
        turns = self._turns_to_settle(dx, dy, gain_x, gain_y, self.radius * (3.0 if self.kind == VISIT else 0.8))
        if gap > 0.0:
            distance = length(dx, dy) + 1e-9
            turns += 0.5 + self._turns_to_run(gap, dx / distance, dy / distance, gain_x, gain_y, course)
        return turns

    def _turns_to_cross(self, gap: float, way_x: float, way_y: float, course: i64) -> float:
        if gap <= 0.0:
            return 0.0
        whole = self._short_of_the_line(self.ship.x, self.ship.y)
        dx, dy = max(whole, 1.0) * self.east + self.aside_x, max(whole, 1.0) * self.north + self.aside_y
        distance = length(dx, dy) + 1e-9
        return 0.5 + self._turns_to_run(gap, dx / distance, dy / distance, way_x, way_y, course)

    def _turns_to_run(self, gap: float, east: float, north: float, way_x: float, way_y: float, course: i64) -> float:
        turns = _turns_to_cover(gap, way_x * east + way_y * north, self.burn)
        if self.kind != CROSS:
            # Speed across the line has to be taken off too, or it will pass wide.
            turns += 0.5 * positive(abs(way_x * north - way_y * east) - self.radius / (turns + 0.5)) / self.burn
        return turns + min(1.0, turns) * self._turns_to_face(east, north, course, way_x == 0.0 and way_y == 0.0)

    def _turns_to_face(self, east: float, north: float, course: i64, halted: bool) -> float:
        """Only a cinematic ship has to be going the way that it wants to thrust."""
        if self.ship.moves_by:
            return 0.0
        bow = HEADINGS[course]
        points = 2.5 * length(bow.east - east, bow.north - north)
        turns = 0.5 * points / self.wheel
        return min(turns, 0.8 + 0.05 * points) if halted and self.battle.rules.free_pivot else turns

    def _miss(self, dx: float, dy: float, gain_x: float, gain_y: float) -> tuple[float, float]:
        """The way to the goal from where it would come to rest beside it, if it braked from now on."""
        run = 0.5 * positive(length(gain_x, gain_y) / self.burn - 1.0)
        return dx - run * gain_x, dy - run * gain_y

    def _turns_to_settle(self, dx: float, dy: float, gain_x: float, gain_y: float, radius: float) -> float:
        """Beyond those that it needs to brake."""
        dx, dy = self._miss(dx, dy, gain_x, gain_y)
        miss = length(dx, dy) + 1e-9
        onward = positive((gain_x * dx + gain_y * dy) / miss) + 0.3 * self.burn
        return 2.0 * (math.sqrt(onward * onward + self.burn * positive(miss - radius)) - onward) / self.burn

    def _turns_to_match(self, dx: float, dy: float, way_x: float, way_y: float, course: i64) -> float:
        """DOCK-1, VM-13"""
        ship, gain_x, gain_y = self.ship, way_x - self.east, way_y - self.north
        gain, near = length(gain_x, gain_y), length(dx, dy) <= self.radius - MARGIN
        if near and gain <= (1.0 - MARGIN if ship.moves_by else 0.01):
            return 0.0
        if not ship.moves_by and self._matches_next(dx, dy, length(way_x, way_y), course):
            return 1.0
        dx, dy = dx + self.aside_x, dy + self.aside_y
        turns = 1.0 + gain / self.burn + self._turns_to_settle(dx, dy, gain_x, gain_y, 0.6 * self.radius)
        dx, dy = self._miss(dx, dy, gain_x, gain_y)
        miss = length(dx, dy) + 1e-9
        share = math.sqrt(self.burn * positive(miss - 0.6 * self.radius)) / miss
        east, north = self.east + share * dx, self.north + share * dy
        if (speed := length(east, north)) > 0.0:
            turns += self._turns_to_face(east / speed, north / speed, course, way_x == 0.0 and way_y == 0.0)
        return turns if ship.moves_by else turns + 0.2

    def _matches_next(self, dx: float, dy: float, speed: float, course: i64) -> bool:
        """Only one cinematic order could do it: the one that takes the other's course and velocity."""
        ship, velocity = self.ship, i64(length(self.east, self.north) + 0.5)
        turn = turn_between(course, self.course) if velocity else i64(0)
        if size(turn) > turn_limit(ship) or size(turn) + size(velocity - i64(speed + 0.5)) > ship.thrust:
            return False
        first, second, out = HEADINGS[first_course(course, turn)], HEADINGS[self.course], legs(velocity)[0]
        dx, dy = dx + out * (second.east - first.east), dy + out * (second.north - first.north)
        return length(dx, dy) <= self.radius - MARGIN
