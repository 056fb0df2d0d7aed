"""Close action against enemies whose moves have been guessed: slip out of their arcs, and keep one under the guns.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.helm import Helm
from prizecrew.fullthrust.movement.cinematic import end_point, pivots_freely, turn_limit
from prizecrew.fullthrust.state.geometry import HEADINGS, length, size, turn_between, wrap
from prizecrew.fullthrust.state.order import Order

FOES: Final = 3


def nearest_marks(marks: list[Forecast], x: float, y: float, reach: float) -> list[Forecast]:
    """The few that matter to a ship there, if any is within reach."""
    nearest: list[Forecast] = []
    while len(nearest) < FOES:
        best: Forecast | None = None
        least = 2.0 * reach if nearest else reach
        for mark in marks:
            if (distance := length(mark.x - x, mark.y - y)) < least and not any(each is mark for each in nearest):
                best, least = mark, distance
        if best is None:
            break
        nearest.append(best)
    return nearest


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Melee:
    """It strays from the order that a helm has found only as far as the exchange of fire repays."""

    def __init__(self, helm: Helm, foes: list[Forecast], tactics: Tactics) -> None:
        their_fire = dip = 0.0
        for foe in foes:
            their_fire += foe.ship.armament.punch + 0.5
            dip += foe.ship.armament.dip
        self.helm: Final = helm
        self.foes: Final = foes
        self.tactics: Final = tactics
        self.fear: Final = tactics.melee_caution / their_fire
        # The most that their fire could add to a score.
        self.slack: Final = tactics.melee_caution / their_fire * dip
        self.sharpness: Final = 1.0 / (0.5 + 2.0 * tactics.melee_blur)
        self.best = -1e300
        self.turn: i64 = 0
        self.change: i64 = 0

    def order(self) -> Order:
        helm, ship = self.helm, self.helm.ship
        limit = min(turn_limit(ship), i64(6))
        self._try(helm.turn, helm.change)
        for turn in range(-limit, limit + 1):
            spare = ship.thrust - size(turn)
            self._try(turn, 0)
            if spare:
                self._try(turn, spare)
                if ship.velocity:
                    self._try(turn, -min(spare, ship.velocity))
        if pivots_freely(helm.battle, ship):
            for turn in range(limit + 1, 12 - limit):
                self._try(turn_between(0, turn), 0)
        return Order(self.turn, self.change)

    def _try(self, turn: i64, change: i64) -> None:
        helm, ship, sharpness = self.helm, self.helm.ship, self.sharpness
        course, velocity = wrap(ship.course + turn), ship.velocity + change
        x, y = end_point(ship, turn, velocity)
        score = helm.besides(x, y, course, velocity) - 0.1 * (
            self.tactics.straying * length(x - helm.x, y - helm.y)
            + self.tactics.veering * float(size(turn_between(helm.turn, turn)))
        )
        if score + helm.boldness * ship.armament.point_blank <= self.best:
            return
        score -= helm.aground(turn, velocity, x, y, 1e300)
        bow, given = HEADINGS[course], 0.0
        for foe in self.foes:
            dx, dy = foe.x - x, foe.y - y
            distance = length(dx, dy)
            if distance < helm.reach:
                ahead, abeam = dx * bow.east + dy * bow.north, dx * bow.north - dy * bow.east
                given = max(given, ship.armament.likely(ahead, abeam, distance, sharpness, sharpness, helm.aft))
        given *= helm.boldness
        for foe in self.foes:
            if score + given + self.slack < self.best:
                return
            if foe.ship.fire_controls:
                dx, dy = foe.x - x, foe.y - y
                distance = length(dx, dy)
                ahead, abeam = -dx * foe.east - dy * foe.north, dy * foe.east - dx * foe.north
                score -= self.fear * foe.ship.armament.likely(ahead, abeam, distance, sharpness, sharpness, foe.aft)
        score += given
        if score > self.best:
            self.best, self.turn, self.change = score, turn, change
