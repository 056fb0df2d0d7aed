"""Choosing targets for direct fire, and which ship fires next.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.aiming import split_emp, try_aim
from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.launchers import ordnance_of
from prizecrew.fullthrust.captains.priorities import ANY_DAMAGE, Priorities, boxes_left
from prizecrew.fullthrust.state.armament import step_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NO_CONTROL, SHARED_CONTROL
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.fire_control import bears, may_fire_into, reaches
from prizecrew.fullthrust.systems.shelter import in_sight


def _enough_to_kill(enemy: Ship, tactics: Tactics) -> float:
    return (1.0 + tactics.overkill) * boxes_left(enemy) + 1.0


@final
@mypyc_attr(acyclic=True)
class Gunner:
    """A captain keeps one, which sights one target after another."""

    def __init__(self) -> None:
        self.distance = 0.0
        self.arc: i64 = 0
        self.step: i64 = 0

    def most_urgent(self, battle: Battle, waiting: list[Ship], tactics: Tactics) -> Ship:
        """The ship with most to lose by waiting. EMP counts for more, since it can silence a ship yet to fire."""
        best = waiting[0]
        most = 0.0
        for ship in waiting:
            arms = ship.armament
            scale = 1.0 / (boxes_left(ship) + 1.0 + 12.0 * tactics.patience)
            if ship.fire_controls and ship.may_attack and (arms.punch + arms.emp * tactics.emp_first) * scale > most:
                enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
                if enemy is not None and self._sight(battle, ship, enemy, arms.reach):
                    fire = arms.mean_damage(self.arc, self.step) + tactics.emp_first * arms.mean_hits(
                        self.arc, self.step
                    )
                else:
                    fire = 0.3 * arms.punch if self.distance < arms.reach else 0.0
                urgency = fire * scale * 24.0 / (24.0 + tactics.far_patience * self.distance)
                if urgency > most:
                    best, most = ship, urgency
        return best

    def aim(self, battle: Battle, ship: Ship, wants: Priorities) -> None:
        """Guns take the best target, then EMP and whatever is left take the next, while fire controls last."""
        if ship.fire_controls:
            wants.take_stock(battle, ship.side, ship.index)
            together = ship.fire_controls == 1 or ship.armament.emp == 0.0
            first = self._first_target(battle, ship, wants, together)
            if first is not None or not together:
                idle = first is None or self._assign(battle, ship, first, wants, together, ship.fire_controls > 1)
                if idle:
                    self._aim_the_rest(battle, ship, wants, first)
            if battle.rules.emp_per_firecon:
                split_emp(battle, ship)
        if ship.blueprint.kravak:
            self._scatter_at_ships(battle, ship)

    def place_tests(self, battle: Battle, target: Ship, systems: list[System], wants: Priorities) -> list[System]:
        """LATE-10: each goes where it is likeliest to do most, given those already placed."""
        worths = [wants.knocking_out(battle, target, system) for system in systems]
        placed = []
        for _ in range(target.tests):
            best = worths.index(max(worths))
            placed.append(systems[best])
            worths[best] *= 0.75 if systems[best].mount.steps - systems[best].hits > 1 else 0.5
        return placed

    def _aim_the_rest(self, battle: Battle, ship: Ship, wants: Priorities, first: Ship | None) -> None:
        for _ in range(ship.fire_controls):
            target = self._next_target(battle, ship, wants, first)
            if target is None or not self._assign(battle, ship, target, wants, True, False):
                break
        if first is not None:
            self._assign(battle, ship, first, wants, True, False)

    def _sight(self, battle: Battle, ship: Ship, enemy: Ship, reach: float) -> bool:
        """Whether the ship may fire at it, with a weapon of this reach."""
        distance = self.distance = ship.range_to(enemy)
        if not within(distance, reach):
            return False
        self.arc = ship.arc_to(enemy.x, enemy.y, distance)
        self.step = step_of(distance)
        return may_fire_into(battle, ship, self.arc) and in_sight(battle, ship.x, ship.y, enemy)

    def _available(self, battle: Battle, ship: Ship, weapon: System) -> bool:
        if weapon.target != NOBODY or not (
            weapon.ready(battle.turn) and reaches(weapon.mount, self.arc, self.distance)
        ):
            return False
        # A one-shot weapon waits for close range unless its ship may not last.
        mount = weapon.mount
        return not mount.one_shot or (mount.control != NO_CONTROL and (self.step < 2 or ship.rows_checked > 0))

    def _worth(self, battle: Battle, enemy: Ship, wants: Priorities, damage: float, hits: float) -> float:
        worth = 0.0
        if damage > 0.0:
            # Even a ship that is being spared may be a target for a weapon that does not kill.
            damage = min(damage, wants.most_damage(battle, enemy) + 1e-3)
            worth = wants.volley(battle, enemy, damage, self.distance)
        if hits > 0.0:
            worth += wants.emp(battle, enemy, hits) * max(0.05, 1.0 - damage / boxes_left(enemy))
        return worth

    def _first_target(self, battle: Battle, ship: Ship, wants: Priorities, with_emp: bool) -> Ship | None:
        """By the ship's table of fire, which is quicker than asking each weapon."""
        arms = ship.armament
        best: Ship | None = None
        most = 0.0
        for enemy in battle.enemies(ship.side):
            if self._sight(battle, ship, enemy, arms.reach):
                through = arms.through(enemy.screen)
                hits = arms.mean_hits(self.arc, self.step) * through if with_emp else 0.0
                damage = arms.mean_damage(self.arc, self.step) * through
                worth = self._worth(battle, enemy, wants, damage, hits)
                if ship.fire_controls > 1 and damage > (needed := _enough_to_kill(enemy, wants.tactics)):
                    # The guns that it does not need can go elsewhere.
                    worth *= 1.0 + wants.tactics.thrift * (damage / needed - 1.0)
                if worth > most:
                    best, most = enemy, worth
        return best

    def _next_target(self, battle: Battle, ship: Ship, wants: Priorities, first: Ship | None) -> Ship | None:
        """For the weapons that have yet to be aimed."""
        idle = [weapon for weapon in ship.weapons if weapon.target == NOBODY and weapon.ready(battle.turn)]
        reach = -1.0
        for weapon in idle:
            reach = max(reach, weapon.mount.reach)
        best: Ship | None = None
        most = 0.0
        for enemy in battle.enemies(ship.side):
            if self._sight(battle, ship, enemy, reach):
                damage = hits = 0.0
                for weapon in idle:
                    if self._available(battle, ship, weapon):
                        mean = weapon.mount.mean(self.step, enemy.cover)
                        damage, hits = (damage, hits + mean) if weapon.mount.emp else (damage + mean, hits)
                if enemy is first:
                    # It has had all the damage that it is worth, and may not live to feel EMP.
                    hits *= max(0.05, 1.0 - ship.armament.mean_damage(self.arc, self.step) / boxes_left(enemy))
                    damage = 0.0
                worth = self._worth(battle, enemy, wants, damage, hits)
                if worth > most:
                    best, most = enemy, worth
        return best

    def _assign(
        self, battle: Battle, ship: Ship, target: Ship, wants: Priorities, with_emp: bool, thrifty: bool
    ) -> bool:
        """Returns whether it is worth looking for another target."""
        if not self._sight(battle, ship, target, ship.armament.reach):
            return False
        allowed = wants.most_damage(battle, target)
        needed = _enough_to_kill(target, wants.tactics) if thrifty else ANY_DAMAGE
        directed = idle = aimed = False
        for weapon in ship.weapons:
            mount = weapon.mount
            damage = mount.lethal * mount.mean(self.step, target.cover)
            if weapon.target == target.index:
                allowed -= damage
            elif weapon.target != NOBODY or weapon.hits:
                continue
            elif (
                not self._available(battle, ship, weapon)
                or (mount.emp and not with_emp)
                or damage > allowed
                or needed <= 0.0
            ):
                idle = idle or mount.control != NO_CONTROL
            else:
                if directed and mount.control == SHARED_CONTROL:
                    weapon.aim(target)
                elif not try_aim(battle, ship, weapon, target, wants.role_to_pick(target)):
                    continue
                directed, aimed = directed or mount.control == SHARED_CONTROL, True
                allowed -= damage
                needed -= damage
        return idle and (ship.fire_controls > 1 or not aimed)

    def _scatter_at_ships(self, battle: Battle, ship: Ship) -> None:
        """Scatterguns are saved for fighters and missiles while the enemy has any."""
        enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
        if enemy is None or not self._sight(battle, ship, enemy, 6.0):
            return
        if not ship.on_last_row:
            for group in battle.groups:
                if group.side != ship.side and group.count > 0:
                    return
            for other in battle.enemies(ship.side):
                if ordnance_of(other) > 0.0:
                    return
        for weapon in ship.weapons:
            if weapon.mount.control == NO_CONTROL and bears(battle, ship, weapon, self.arc, self.distance):
                weapon.aim(enemy)
