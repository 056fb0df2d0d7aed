"""Placing salvos, heavy missiles and plasma bolts where a target can be after it moves.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import ends_at
from prizecrew.fullthrust.captains.drones import launch_drone
from prizecrew.fullthrust.captains.ground import way_round
from prizecrew.fullthrust.captains.hazards import MARGIN, in_a_blast
from prizecrew.fullthrust.captains.launchers import can_add
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.captains.whereabouts import NOWHERE, Sightings, Spot
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.munition import DRONE, STAYS, Munition
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NO_THEN_YES, System
from prizecrew.fullthrust.systems.blasts import VECTOR_BOLT_RADIUS
from prizecrew.fullthrust.systems.flight import may_dash
from prizecrew.fullthrust.systems.missiles import can_place, load_of
from prizecrew.fullthrust.systems.reach import HOMING_RANGE, homing_range


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class MissileGunner:
    """One ship's launches. `orders` are its fleet's."""

    def __init__(
        self, battle: Battle, ship: Ship, orders: list[Order], sightings: Sightings, wants: Priorities
    ) -> None:
        self.battle: Final = battle
        self.ship: Final = ship
        self.orders: Final = orders
        self.sightings: Final = sightings
        self.wants: Final = wants
        self.friends = NOWHERE
        self.planned: Final[list[Salvo]] = []

    def launches(self) -> list[Salvo]:
        """Each launcher takes its best shot, if that is worth taking. Bolts come last, to keep clear of the rest."""
        for bolts in NO_THEN_YES:
            for mount in self.ship.blueprint.launchers:
                if bolts == (mount.munition.flight == STAYS):
                    self._plan(self.ship.systems[mount.index])
        return self.planned

    def _plan(self, launcher: System) -> None:
        """Extended-range salvos are kept for what standard ones cannot reach."""
        for extended in NO_THEN_YES:
            ready = can_add(self.battle, self.ship, launcher, extended, self.planned)
            if ready and (shot := self._shot(launcher, extended)):
                self.planned.append(shot)
                return

    def _shot(self, launcher: System, extended: bool) -> Salvo | None:
        munition = load_of(launcher.mount, extended)
        if munition.flight == DRONE:
            return launch_drone(self.battle, self.ship, launcher.mount, self.sightings, self.wants)
        shot = self._bolt(launcher) if munition.flight == STAYS else self._homing(launcher, munition, extended)
        if shot is not None:
            self.sightings.count(shot.x, shot.y, munition)
        return shot or (self._first_stage(launcher) if munition.turns > 1 else None)

    def _in_range(self, x: float, y: float, munition: Munition) -> tuple[float, float]:
        """Behind a body, it goes on the line that just clears the rim."""
        ship = self.ship
        if self.battle.terrain:
            x, y = way_round(self.battle.terrain, ship.x, ship.y, x, y, MARGIN)
        distance = length(x - ship.x, y - ship.y) + 1e-9
        share = max(munition.least_reach, min(munition.reach, distance)) / distance
        return ship.x + share * (x - ship.x), ship.y + share * (y - ship.y)

    def _may_place(self, launcher: System, x: float, y: float, extended: bool) -> bool:
        return can_place(self.battle, self.ship, launcher, x, y, extended, self.orders[self.ship.index])

    def _homing(self, launcher: System, munition: Munition, extended: bool) -> Salvo | None:
        battle, wants = self.battle, self.wants
        # A ship that may not last is less choosy, and so is one with a load that might explode.
        choosy = 0.3 if self.ship.rows_checked else 0.7 if munition.unstable else 1.0
        # The rest of the fleet will follow the first salvo in.
        company = wants.tactics.salvo_company * max(0.0, self.sightings.ordnance - 1.0)
        best: Salvo | None = None
        most = 0.0
        for target in self.sightings.targets:
            least = wants.tactics.under(target.mark.ship.moves_by).salvo_chance * choosy
            for marker in target.markers:
                x, y = self._in_range(marker.x, marker.y, munition)
                chance = target.chance_at(x, y, target.radius)
                if chance <= least:
                    continue
                victim = target if abs(x - marker.x) + abs(y - marker.y) < 0.01 else self.sightings.nearest(x, y)
                enemy, crowd = victim.mark.ship, victim.crowd_at(x, y)
                chance *= wants.room_for(munition, munition.strength, enemy, crowd)
                if chance <= least:
                    continue
                worth = chance * wants.strike(battle, munition, munition.strength, enemy, max(crowd, company))
                if worth <= most or not self._may_place(launcher, x, y, extended) or in_a_blast(battle, x, y):
                    continue
                worth -= self._harm_to_friends(launcher.mount, x, y) if munition.radius else 0.0
                if worth > most and not wants.spares(battle, munition, enemy):
                    best, most = Salvo(launcher.mount.index, x, y, extended), worth
        return best

    def _first_stage(self, launcher: System) -> Salvo | None:
        """LATE-6: half way to an enemy that will still be too far off for a direct shot next turn."""
        ship, munition, order = self.ship, launcher.mount.munition, self.orders[self.ship.index]
        then_x, then_y = ends_at(ship, order)
        for target in self.sightings.targets:
            x, y = target.mark.after(2)
            far = length(x - then_x, y - then_y) > munition.reach + 0.5 * HOMING_RANGE
            if far and 2.0 * munition.least_reach < length(x - ship.x, y - ship.y) < 2.0 * munition.reach:
                x, y = (x + ship.x) / 2.0, (y + ship.y) / 2.0
                if self._may_place(launcher, x, y, False) and not self.wants.spares(
                    self.battle, munition, target.mark.ship
                ):
                    return Salvo(launcher.mount.index, x, y)
        return None

    def _bolt(self, launcher: System) -> Salvo | None:
        """It catches every ship near it, and costs only a turn's recharging."""
        battle, wants, mount, targets = self.battle, self.wants, launcher.mount, self.sightings.targets
        munition = mount.munition
        for target in targets:
            enemy = target.mark.ship
            target.worth = 0.0
            if target.markers:
                target.worth = wants.strike(battle, munition, mount.rating, enemy, target.salvos)
                room = wants.room_for(munition, mount.rating, enemy, target.salvos)
                target.worth *= -1.0 if wants.spares(battle, munition, enemy) else room
        best: Salvo | None = None
        most = 0.0
        for target in targets:
            for marker in target.markers:
                x, y = _clear_of(self._friends(), marker.x, marker.y, self._radius(munition, self.ship) + MARGIN)
                x, y = self._in_range(x, y, munition)
                if not self._may_place(launcher, x, y, False):
                    continue
                worth = caught = 0.0
                for other in targets:
                    chance = other.chance_at(x, y, other.bolt_radius)
                    worth, caught = worth + chance * other.worth, caught + chance
                if worth > most and caught > wants.tactics.under(target.mark.ship.moves_by).bolt_chance:
                    worth = worth * self._share_after_own_craft(munition, x, y) - self._harm_to_friends(mount, x, y)
                    if worth > most:
                        best, most = Salvo(mount.index, x, y), worth
        return best

    def _friends(self) -> list[Spot]:
        """Where they will be."""
        if self.friends is NOWHERE:
            self.friends = []
            for friend in self.battle.friends(self.ship.side):
                x, y = self._ends_at(friend)
                self.friends.append(Spot(x, y, 1.0))
        return self.friends

    def _ends_at(self, friend: Ship) -> tuple[float, float]:
        """One under tow or docked keeps its offset (TOW-2)."""
        if not friend.follows:
            return ends_at(friend, self.orders[friend.index])
        leader = self.battle.ships[friend.tied_to]
        x, y = self._ends_at(leader) if leader.side == friend.side else self.battle.movement.drift(leader)
        return x + friend.x - leader.x, y + friend.y - leader.y

    def _radius(self, munition: Munition, friend: Ship) -> float:
        """VM-9, with a mu to spare for one that bursts where its target is."""
        if munition.fades:
            return munition.radius + 1.0
        reduced = homing_range(self.battle, friend) < HOMING_RANGE
        return min(munition.radius, VECTOR_BOLT_RADIUS) if reduced else munition.radius

    def _harm_to_friends(self, mount: Mount, x: float, y: float) -> float:
        munition, harm = mount.munition, 0.0
        for place, spot in enumerate(self._friends()):
            friend = self.battle.friends(self.ship.side)[place]
            if length(spot.x - x, spot.y - y) <= self._radius(munition, friend):
                harm += self.wants.strike(self.battle, munition, munition.strength or mount.rating, friend, 9.0)
        return 2.0 * harm

    def _share_after_own_craft(self, munition: Munition, x: float, y: float) -> float:
        """Its own missiles would be burnt, and its fighters must fly clear."""
        share, side = 1.0, self.ship.side
        for salvo in self.battle.salvos:
            if salvo.side == side and salvo.munition.flight != STAYS and salvo.range_to(x, y) <= munition.radius:
                share = 0.0
        for salvo in self.planned:
            missile = self.ship.systems[salvo.launcher].mount.munition.flight != STAYS
            if missile and salvo.range_to(x, y) <= munition.radius:
                share = 0.0
        for group in self.battle.groups:
            if group.side == side and group.flying and group.range_to(x, y) <= munition.radius:
                share *= 0.6 if may_dash(group) else 0.0
        return share


def _clear_of(friends: list[Spot], x: float, y: float, radius: float) -> tuple[float, float]:
    for _ in range(i64(2)):
        for friend in friends:
            distance = length(x - friend.x, y - friend.y)
            if 1e-6 < distance < radius:
                x, y = friend.x + (x - friend.x) * radius / distance, friend.y + (y - friend.y) * radius / distance
    return x, y
