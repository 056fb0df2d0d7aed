"""The places where each enemy may end its move, and the markers that would cover most of them.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import sure_burn
from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.forecast import Forecast, clamp, nearest_whole
from prizecrew.fullthrust.captains.launchers import ordnance_of
from prizecrew.fullthrust.captains.navigator import Navigator
from prizecrew.fullthrust.movement.cinematic import end_point, turn_limit
from prizecrew.fullthrust.state.armament import ramp
from prizecrew.fullthrust.state.battle import CAPTAINS_LUCK, Battle
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.geometry import HEADINGS, length, size, wrap
from prizecrew.fullthrust.state.munition import DRONE, STAYS, Munition
from prizecrew.fullthrust.state.ship import INSIDE
from prizecrew.fullthrust.state.terrain import OPEN_SPACE, blocker, outside
from prizecrew.fullthrust.systems.blasts import VECTOR_BOLT_RADIUS
from prizecrew.fullthrust.systems.reach import HOMING_RANGE, homing_range

# The chance that a missile with several turns to fly finds its target in the end.
DRONE_FINDS: Final = 0.8


@final
@mypyc_attr(acyclic=True)
class Spot:
    def __init__(self, x: float, y: float, chance: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.chance: Final = chance
        # Those of ours that will find a ship there.
        self.salvos = 0.0


NOWHERE: Final[list[Spot]] = []


@final
@mypyc_attr(acyclic=True)
class Target:
    """An enemy. It has no spots or markers until it is near enough to be worth the thought."""

    def __init__(self, mark: Forecast) -> None:
        self.mark: Final = mark
        # VM-9: how near a missile must be to find it, and a bolt; and what may hide it from them.
        self.radius = HOMING_RANGE
        self.bolt_radius = HOMING_RANGE
        self.terrain = OPEN_SPACE
        self.spots = NOWHERE
        self.markers = NOWHERE
        # How far out each spot may be.
        self.sharpness: Final = (1.0 if mark.ship.moves_by else 0.5) / (0.5 + 0.2 * float(mark.ship.thrust))
        # The mean number of our salvos that will find it, and the worth of the one in hand.
        self.salvos = 0.0
        self.worth = 0.0

    def locate(self, battle: Battle, navigator: Navigator, bluff: float, lean: float) -> None:
        """It may do as forecast, hold its course, or jink. One that has been lying halted will stay so."""
        mark, enemy = self.mark, self.mark.ship
        tactics, self.radius = navigator.book.tactics.under(enemy.moves_by), homing_range(battle, enemy)
        self.bolt_radius = VECTOR_BOLT_RADIUS if self.radius < HOMING_RANGE else HOMING_RANGE
        if enemy.thrust == 0 or enemy.follows or (enemy.velocity == 0 and enemy.accelerated == 0):
            spots = [Spot(mark.drift_x, mark.drift_y, 1.0)]
        elif enemy.moves_by:
            spots = self._by_vector(battle, navigator, tactics, bluff, lean)
        else:
            spots = self._by_turning(battle, navigator, tactics, bluff, lean)
        if battle.terrain:
            self.terrain = [each.drifted() for each in battle.terrain if each.solid]
            spots = [Spot(*outside(self.terrain, spot.x, spot.y), spot.chance) for spot in spots]
        self.spots = spots
        self.markers = _markers(spots, tactics.salvo_hedge, self.radius) if len(spots) > 1 else spots

    def _by_vector(
        self, battle: Battle, navigator: Navigator, tactics: Tactics, bluff: float, lean: float
    ) -> list[Spot]:
        """A jink is a full burn along its facing, which it need not turn for, or else any way at all."""
        mark, enemy, burn = self.mark, self.mark.ship, float(sure_burn(self.mark.ship))
        swerved = float(enemy.accelerated) >= burn
        jinks = tactics.jinks_again if swerved else tactics.jinks_first if enemy.accelerated else tactics.jinks_anyway
        jinks = max(0.0, min(1.0, jinks + tactics.salvo_bluff * bluff)) if float(enemy.thrust) > self.radius else 0.0
        spots = [
            Spot(mark.drift_x, mark.drift_y, (1.0 - jinks) * tactics.holds_on),
            Spot(mark.x, mark.y, (1.0 - jinks) * (1.0 - tactics.holds_on)),
        ]
        if jinks == 0.0:
            return spots
        if tactics.wily > 0.0:
            wily = navigator.second_guess(battle, mark)
            spots.append(Spot(wily.x, wily.y, jinks * tactics.wily))
        jinks *= 1.0 - tactics.wily
        onward = 0.25 if enemy.blueprint.kravak else max(0.0, min(1.0, tactics.same_way + tactics.salvo_whim * lean))
        for quarters in range(i64(4)):
            way, run = HEADINGS[wrap(enemy.facing + 3 * quarters)], burn if quarters else float(enemy.thrust)
            chance = jinks * ((1.0 - onward) / 3.0 if quarters else onward)
            spots.append(Spot(mark.drift_x + run * way.east, mark.drift_y + run * way.north, chance))
        return spots

    def _by_turning(
        self, battle: Battle, navigator: Navigator, tactics: Tactics, bluff: float, lean: float
    ) -> list[Spot]:
        mark, enemy = self.mark, self.mark.ship
        limit = min(turn_limit(enemy), i64(3))
        swerved = enemy.velocity > 0 and size(enemy.turned) >= min(limit, i64(2))
        jinks = (
            tactics.jinks_again if swerved else tactics.jinks_first if enemy.accelerated > 0 else tactics.jinks_anyway
        )
        jinks = max(0.0, min(1.0, jinks + tactics.salvo_bluff * bluff))
        x, y = end_point(enemy, 0, max(enemy.velocity + clamp(enemy.accelerated, enemy.thrust), i64(0)))
        spots = [
            Spot(x, y, (1.0 - jinks) * tactics.holds_on),
            Spot(mark.x, mark.y, (1.0 - jinks) * (1.0 - tactics.holds_on)),
        ]
        if tactics.wily > 0.0:
            wily = navigator.second_guess(battle, mark)
            spots.append(Spot(wily.x, wily.y, jinks * tactics.wily))
        starboard = 0.5 + (tactics.same_way - 0.5) * float(clamp(enemy.turned, 1))
        starboard = max(0.0, min(1.0, starboard + tactics.salvo_whim * lean))
        velocity = enemy.velocity + nearest_whole(tactics.jinks_faster * float(enemy.thrust - limit))
        x, y = end_point(enemy, limit, velocity)
        spots.append(Spot(x, y, jinks * (1.0 - tactics.wily) * starboard))
        x, y = end_point(enemy, -limit, velocity)
        spots.append(Spot(x, y, jinks * (1.0 - tactics.wily) * (1.0 - starboard)))
        return spots

    def chance_at(self, x: float, y: float, radius: float) -> float:
        """That something there finds it."""
        chance = 0.0
        for spot in self.spots:
            chance += spot.chance * self._finds(spot, x, y, radius)
        return chance

    def _finds(self, spot: Spot, x: float, y: float, radius: float) -> float:
        finds = ramp(self.sharpness * (radius - length(spot.x - x, spot.y - y)))
        return 0.0 if self.terrain and finds and blocker(self.terrain, x, y, spot.x, spot.y) else finds

    def crowd_at(self, x: float, y: float) -> float:
        """If it does, the mean number of others that do too."""
        chance = crowd = 0.0
        if self.salvos > 0.0:
            for spot in self.spots:
                finds = spot.chance * self._finds(spot, x, y, self.radius)
                chance, crowd = chance + finds, crowd + finds * spot.salvos
        return crowd / chance if chance > 0.0 else 0.0

    def count(self, x: float, y: float, radius: float) -> None:
        for spot in self.spots:
            finds = self._finds(spot, x, y, radius)
            spot.salvos += finds
            self.salvos += spot.chance * finds

    def forget(self) -> None:
        if self.salvos > 0.0:
            self.salvos = 0.0
            for spot in self.spots:
                spot.salvos = 0.0


def _markers(spots: list[Spot], hedge: float, radius: float) -> list[Spot]:
    """Each spot, drawn towards the others that one salvo could also cover."""
    markers: list[Spot] = []
    for seed in spots:
        x = y = weights = 0.0
        covered: i64 = 0
        for spot in spots:
            if length(spot.x - seed.x, spot.y - seed.y) < 1.6 * radius:
                weight = spot.chance * spot.chance + 0.1 * hedge + 1e-6
                x, y, weights, covered = x + weight * spot.x, y + weight * spot.y, weights + weight, covered + 1
        x, y = x / weights, y / weights
        if all(abs(marker.x - x) + abs(marker.y - y) > 0.25 * radius for marker in markers):
            markers.append(Spot(x, y, 0.0))
        if covered == len(spots) and seed is spots[0]:
            break
    return markers


@final
@mypyc_attr(acyclic=True)
class Sightings:
    """Every enemy as a target. They hold for as long as the navigator's forecasts do."""

    def __init__(self, navigator: Navigator) -> None:
        self.navigator: Final = navigator
        self.marks: list[Forecast] | None = None
        self.targets: list[Target] = []
        # The turn's luck, from -0.5 to 0.5: for covering a jink, and to which side. And all that the fleet can launch.
        self.bluff = 0.0
        self.lean = 0.0
        self.ordnance = 0.0

    def look(self, battle: Battle, side: i64, x: float, y: float, reach: float, but: Salvo | None) -> None:
        """Locate the enemies that something launched from there could find, and count what else is on its way."""
        marks = self.navigator.forecasts(battle, side)
        if marks is not self.marks:
            self.marks, self.targets = marks, [Target(mark) for mark in marks]
            battle.luck.open(battle.turn, side, CAPTAINS_LUCK + 2)
            self.bluff, self.lean = battle.luck.fraction() - 0.5, battle.luck.fraction() - 0.5
            self.ordnance = 0.0
            for ship in battle.friends(side):
                self.ordnance += ordnance_of(ship)
        for target in self.targets:
            mark = target.mark
            target.forget()
            near = length(mark.x - x, mark.y - y) < reach + HOMING_RANGE + 0.5 * float(mark.ship.thrust)
            if near and target.spots is NOWHERE and mark.ship.tie != INSIDE:
                target.locate(battle, self.navigator, self.bluff, self.lean)
        for salvo in battle.salvos:
            if salvo.side == side and salvo is not but and self.targets:
                ahead = HOMING_RANGE if salvo.munition.flight == DRONE else 0.0
                self.count(salvo.x + ahead * salvo.east, salvo.y + ahead * salvo.north, salvo.munition)

    def count(self, x: float, y: float, munition: Munition) -> None:
        if munition.flight == STAYS:
            for target in self.targets:
                target.count(x, y, target.bolt_radius)
        elif munition.flight == DRONE:
            self.nearest(x, y).salvos += DRONE_FINDS
        else:
            target = self.nearest(x, y)
            target.count(x, y, target.radius)

    def nearest(self, x: float, y: float) -> Target:
        """SM-4: the enemy that is likeliest to end nearest."""
        nearest, least = self.targets[0], 1e300
        for target in self.targets:
            squared = 1e300 if target.markers else _squared(target.mark.x - x, target.mark.y - y)
            for spot in target.markers:
                squared = min(squared, _squared(spot.x - x, spot.y - y))
            if squared < least:
                nearest, least = target, squared
        return nearest


def _squared(dx: float, dy: float) -> float:
    return dx * dx + dy * dy
