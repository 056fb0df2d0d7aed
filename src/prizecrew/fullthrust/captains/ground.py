"""What a helm makes of terrain: the harm of a path, and what would lie between the ship and the enemy (TER-3, TER-8).

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Tactics
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.muster import SALVO_FIRE
from prizecrew.fullthrust.captains.shoals import Shoals
from prizecrew.fullthrust.movement.cinematic import first_course, legs
from prizecrew.fullthrust.movement.vector import speed_of
from prizecrew.fullthrust.state.armament import Armament, ramp, step_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length, positive, wrap
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.terrain import FIELD, Feature

# The share of a ship's fire that dust stops: half for want of a lock, and a screen's worth of the rest.
MURK: Final = 0.6
# The radius from which a body is worth going round, the room that it is given, and the cost of ending inside any.
LARGE: Final = 3.0
ROOM: Final = 2.5
BUMP: Final = 0.3
NOTHING_BETWEEN: Final[list[Feature]] = []


def _best_fire(arms: Armament, distance: float) -> float:
    return arms.volleys[step_of(distance)].best if distance < arms.reach else 0.0


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Sightline:
    """To a point that may be out by `blur`, from anywhere within `play` of (x, y)."""

    def __init__(self, battle: Battle, x: float, y: float, play: float, to_x: float, to_y: float, blur: float) -> None:
        self.x: Final = to_x
        self.y: Final = to_y
        self.blur: Final = blur
        self.between = NOTHING_BETWEEN
        # For the last place tried: how far a body reaches across the line, and whether it is inside one.
        self.depth = 0.0
        self.inside = False
        dx, dy = to_x - x, to_y - y
        per_squared = 1.0 / (dx * dx + dy * dy + 1e-9)
        for feature in battle.terrain:
            if feature.sort != FIELD:
                off_x, off_y = feature.x + feature.east - x, feature.y + feature.north - y
                along = ramp((off_x * dx + off_y * dy) * per_squared - 0.5)
                off_x, off_y = off_x - along * dx, off_y - along * dy
                near = feature.radius + play * (1.0 - along) + 0.5 * blur * along
                if off_x * off_x + off_y * off_y < near * near:
                    if self.between is NOTHING_BETWEEN:
                        self.between = []
                    self.between.append(feature)

    def hidden(self, x: float, y: float) -> float:
        """The share of the fire along it that would be stopped."""
        self.inside = False
        for feature in self.between:
            if feature.solid and feature.holds(x - feature.east, y - feature.north):
                self.inside = True
                x, y = feature.drifted().nearest_outside(x, y)  # TER-5
        dx, dy, clear = self.x - x, self.y - y, 1.0
        per_squared = 1.0 / (dx * dx + dy * dy + 1e-9)
        self.depth = 0.0
        for feature in self.between:
            off_x, off_y = feature.x + feature.east - x, feature.y + feature.north - y
            along = ramp((off_x * dx + off_y * dy) * per_squared - 0.5)
            off_x, off_y, doubt = off_x - along * dx, off_y - along * dy, 0.3 + along * self.blur
            if off_x * off_x + off_y * off_y >= (feature.radius + doubt) * (feature.radius + doubt):
                continue
            depth = feature.radius - length(off_x, off_y)
            chance = min(ramp(0.5 * depth / doubt), feature.radius / doubt)
            clear *= 1.0 - (chance if feature.solid else MURK * chance)
            if feature.solid:
                self.depth = max(self.depth, depth)
        return 1.0 - clear


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Ground:
    """Cover stops both sides' fire, so a ship seeks it where its share of the enemy's is the heavier.

    That is when it is outranged, outgunned or under missiles. Otherwise it works round whatever hides its mark.
    """

    def __init__(
        self, battle: Battle, ship: Ship, mark: Forecast, marks: list[Forecast], doctrine: Doctrine, tactics: Tactics
    ) -> None:
        x, y = battle.movement.drift(ship)
        play = float(ship.thrust) + (0.0 if ship.moves_by else 0.5 * float(ship.velocity))
        # The enemy's fire at it, where that comes from, and how spread out.
        fire = from_x = from_y = spread = 0.0
        for each in marks:
            enemy, dx, dy = each.ship, each.x - x, each.y - y
            distance = length(dx, dy)
            threat = _best_fire(enemy.armament, distance) if enemy.fire_controls else 0.0
            threat += SALVO_FIRE * each.ready if distance < each.salvo_reach + play else 0.0
            fire, from_x, from_y = fire + threat, from_x + threat * dx, from_y + threat * dy
            spread += threat * distance * distance
        hurt = float(ship.damage) / float(ship.blueprint.boxes)
        self.ship: Final = ship
        self.shoals: Final = Shoals(battle, ship)
        self.wary: Final = tactics.shoals
        self.blind: Final = tactics.blind / (ship.armament.punch + 0.5) if ship.fire_controls else 0.0
        self.detour: Final = tactics.detour * doctrine.too_far / BAND
        self.to_mark: Final = Sightline(battle, x, y, play, mark.x, mark.y, mark.blur)
        self.to_fleet: Sightline | None = None
        self.exposure = 0.0
        if fire > 0.0:
            from_x, from_y = from_x / fire, from_y / fire
            blur = mark.blur + math.sqrt(positive(spread / fire - from_x * from_x - from_y * from_y))
            line = Sightline(battle, x, y, play, x + from_x, y + from_y, blur)
            if line.between:
                ours = 0.0
                for friend in battle.friends(ship.side):
                    ours += friend.armament.punch + 0.5
                self.to_fleet = line
                self.exposure = tactics.cover * (1.0 + hurt) * min(fire / ours, 3.0)

    @property
    def matters(self) -> bool:
        return len(self.shoals.features) > 0 or len(self.to_mark.between) > 0 or self.to_fleet is not None

    def by_turning(self, turn: i64, velocity: i64, x: float, y: float, most: float) -> float:
        """The cost of a cinematic move that ends there. It is never below 0, and counting stops past `most`."""
        ship = self.ship
        first, bow, out = HEADINGS[first_course(ship.course, turn)], HEADINGS[wrap(ship.course + turn)], legs(velocity)
        via_x, via_y = ship.x + out[0] * first.east, ship.y + out[0] * first.north
        return self._with_lie(self.shoals.peril(via_x, via_y, x, y, bow.east, bow.north, velocity), x, y, most)

    def by_vector(self, x: float, y: float, way_x: float, way_y: float, most: float) -> float:
        per_mu = 1.0 / (length(way_x, way_y) + 1e-9)
        peril = self.shoals.peril(x, y, x, y, way_x * per_mu, way_y * per_mu, speed_of(way_x, way_y))
        return self._with_lie(peril, x, y, most)

    def _with_lie(self, peril: float, x: float, y: float, most: float) -> float:
        line, cost = self.to_mark, self.wary * peril
        if line.between and cost < most:
            fire = _best_fire(self.ship.armament, length(line.x - x, line.y - y))
            cost += self.blind * fire * line.hidden(x, y)
            cost += self.detour * line.depth + (BUMP if line.inside else 0.0)
        if self.to_fleet is not None and cost < most:
            cost += self.exposure * (1.0 - self.to_fleet.hidden(x, y))
        return cost


def masked(battle: Battle, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a large body lies between two points."""
    for body in battle.terrain:  # noqa: SIM110
        if body.solid and body.radius > LARGE and body.touches(x, y, to_x, to_y):
            return True
    return False


def round_the_rim(battle: Battle, ship: Ship, mark: Forecast, tactics: Tactics) -> Forecast:
    """A mark that will be hidden is steered for as if it lay on the line that clears the body."""
    x, y = battle.movement.drift(ship)
    if not (masked(battle, x, y, mark.x, mark.y) and masked(battle, ship.x, ship.y, mark.x, mark.y)):
        return mark
    seen = Forecast(battle, mark.ship, tactics)
    x, y = way_round(battle.terrain, ship.x, ship.y, mark.x, mark.y, ROOM)
    further = max(1.0, 1.5 * BAND / (length(x - ship.x, y - ship.y) + 1e-9))
    seen.x, seen.y, seen.wanted = ship.x + further * (x - ship.x), ship.y + further * (y - ship.y), mark.wanted
    return seen


def way_round(terrain: list[Feature], x: float, y: float, to_x: float, to_y: float, room: float) -> tuple[float, float]:
    """The point; or if a body is in the way, one as far off on the nearer line that clears it by `room`."""
    body: Feature | None = None
    for each in terrain:
        if each.solid and (body is None or each.radius > body.radius) and each.touches(x, y, to_x, to_y):
            body = each
    if body is None:
        return to_x, to_y
    dx, dy, far = body.x - x, body.y - y, length(to_x - x, to_y - y)
    distance = length(dx, dy) + 1e-9
    sine = min(1.0, (body.radius + room) / distance)
    cosine = math.sqrt(1.0 - sine * sine)
    if (to_x - x) * dy - (to_y - y) * dx < 0.0:
        sine = -sine
    return x + far * (dx * cosine + dy * sine) / distance, y + far * (dy * cosine - dx * sine) / distance
