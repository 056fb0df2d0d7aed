"""What terrain is likely to cost a ship: on this turn's path, and from where that leaves it (TER-4 to TER-7).

Costs are shares of what is left of the ship, so a certain wreck is 1.

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import sure_burn
from prizecrew.fullthrust.movement.cinematic import turn_limit
from prizecrew.fullthrust.state.armament import ramp
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length, positive
from prizecrew.fullthrust.state.movement import DOCKING_RANGE
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.terrain import FIELD, Feature
from prizecrew.fullthrust.systems.hazards import SAFE_IN_DUST, dodges_on, field_dice, in_the_way

# The mean damage of a field's die, and of a cloud's.
METEOR: Final = 3.5
GRIT: Final = 0.8
# How many turns ahead it looks, and the share of a harm that it counts for having to spend all its thrust to avoid it.
HORIZON: Final = 4.0
FORCED: Final = 0.12


def harm_of(ship: Ship, feature: Feature, velocity: i64) -> float:
    """From meeting it at this velocity."""
    if feature.solid:
        return max(0.0, min(1.0, float(dodges_on(ship, velocity) - 1) / 6.0))
    if feature.sort == FIELD:
        return min(1.0, METEOR * float(field_dice(velocity)) / float(ship.hull_left))
    return GRIT / float(ship.hull_left + ship.armour) if velocity > SAFE_IN_DUST else 0.0


def _as_it_will_lie(feature: Feature, ship: Ship) -> Feature:
    """TOW-2: a tower gives it a wider berth, since its tow's path is beside its own."""
    if not ship.load:
        return feature.drifted()
    room = min(DOCKING_RANGE, positive(length(feature.x - ship.x, feature.y - ship.y) - feature.radius - 0.5))
    return feature.at(feature.x + feature.east, feature.y + feature.north, feature.radius + room)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Shoals:
    """The features that could harm one ship, where they will be after this turn's drift. Make it before ships move."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        fastest = ship.velocity + ship.thrust + (ship.thrust >> 1 if ship.moves_by else i64(0))
        self.ship: Final = ship
        self.burn: Final = sure_burn(ship)
        self.wheel: Final = 0.0 if ship.moves_by else 0.26 * float(turn_limit(ship))
        self.features: Final[list[Feature]] = []
        # Over several turns it could be anywhere in a wedge, or at a low speed anywhere at all.
        speed, play = float(ship.velocity), float(fastest - ship.velocity) + 2.0 * self.wheel * float(fastest)
        for feature in battle.terrain:
            if harm_of(ship, feature, fastest) > 0.0:
                dx, dy = feature.x - ship.x, feature.y - ship.y
                along, across = dx * ship.east + dy * ship.north, abs(dx * ship.north - dy * ship.east)
                rim = feature.radius + 2.0 * (abs(feature.east) + abs(feature.north))
                turns = HORIZON + 1.0 if speed <= play else min(HORIZON + 1.0, (along + rim) / (speed - play))
                if (
                    length(positive(abs(along - 0.5 * turns * speed) - 0.5 * turns * speed), across)
                    < rim + turns * play
                ):
                    self.features.append(_as_it_will_lie(feature, ship))

    def peril(self, via_x: float, via_y: float, x: float, y: float, east: float, north: float, velocity: i64) -> float:
        """Of a path by way of `via` to (x, y), which leaves it going along the unit vector `east` and `north`."""
        ship, peril = self.ship, 0.0
        dodges, harms = dodges_on(ship, velocity) <= 1, field_dice(velocity) > 0
        # No part of the path is further than this from midway between its ends.
        half_run = 0.5 * float(velocity) + 1.0
        for feature in self.features:
            if dodges if feature.solid else not harms:
                continue
            if feature.moves:
                peril += self._ahead(feature, x, y, east, north, velocity)
            else:
                dx, dy, near = feature.x - x, feature.y - y, feature.radius + half_run
                if abs(dx * north - dy * east) < feature.radius:
                    peril += self._ahead(feature, x, y, east, north, velocity)
                dx, dy = feature.x - 0.5 * (x + ship.x), feature.y - 0.5 * (y + ship.y)
                if dx * dx + dy * dy > near * near:
                    continue
            if in_the_way(feature, ship.x, ship.y, via_x, via_y, x, y):
                peril += harm_of(ship, feature, velocity)
        return peril

    def _ahead(self, feature: Feature, x: float, y: float, east: float, north: float, velocity: i64) -> float:
        """It will brake or sheer off, whichever does more good."""
        ship, speed = self.ship, float(velocity)
        if feature.moves and feature.touches(x, y, x - feature.east, y - feature.north):
            return self._braking(feature, velocity, 1)
        dx, dy = feature.x + feature.east - x, feature.y + feature.north - y
        along, across = dx * east + dy * north, abs(dx * north - dy * east)
        if across >= feature.radius or (along <= 0.0 and not feature.holds(x, y)) or (feature.solid and feature.moves):
            return 0.0
        gap = along - math.sqrt(feature.radius * feature.radius - across * across)
        if gap >= HORIZON * speed or harm_of(ship, feature, velocity) == 0.0:
            return 0.0
        if gap <= 0.0:
            # One that dodges is put on the rim, and can often leave it cleanly.
            return self._braking(feature, velocity, 1) * (0.5 if feature.solid else 1.0)
        # By the time that it would graze the rim, how far it must have sheered off, and how far it can.
        run = math.sqrt(positive(along * along + across * across - feature.radius * feature.radius))
        turns, needed = run / speed, (feature.radius - across) * (along + 0.1) / (run + 0.1)
        if ship.moves_by:
            room = float(self.burn) * max(turns, 0.5 * turns * (turns + 1.0))
        else:
            room = speed * turns * min(1.0, self.wheel * turns)
        pressed = needed / (room + 0.01)
        trapped = ramp(2.5 * (pressed - 0.9)) * self._braking(feature, velocity, i64(gap / speed) + 1)
        return trapped + FORCED * min(1.0, pressed) * harm_of(ship, feature, velocity) / (1.0 + gap / speed)

    def _braking(self, feature: Feature, velocity: i64, turns: i64) -> float:
        return harm_of(self.ship, feature, max(velocity - turns * self.burn, i64(0)))


def peril_of(battle: Battle, ship: Ship, order: Order) -> float:
    """For a legal order, under any system of movement. To weigh many for one ship, keep its `Shoals`."""
    if not battle.terrain:
        return 0.0
    plot = battle.movement.plot(ship, order)
    return Shoals(battle, ship).peril(*plot.via, *plot.at, *plot.way, plot.velocity)
