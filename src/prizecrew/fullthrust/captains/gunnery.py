"""Choosing targets for direct fire.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.missile_gunnery import has_salvos
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL, NO_CONTROL, SHARED_CONTROL, step_of
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.fire_control import bears, can_be_picked, fire_controls_needed, may_fire_into


@final
class Sighting:
    """A target as one ship sees it. A captain keeps one and fills it in again and again."""

    def __init__(self) -> None:
        self.distance = 0.0
        self.arc: i64 = 0
        self.step: i64 = 0

    def take(self, ship: Ship, enemy: Ship, distance: float) -> None:
        self.distance = distance
        self.arc = ship.arc_to(enemy.x, enemy.y, distance)
        self.step = step_of(distance)


def aim_with_care(battle: Battle, ship: Ship, wants: Priorities, seen: Sighting) -> None:
    """Guns take the best target, then EMP and whatever could not bear take the next, while fire controls last."""
    if ship.fire_controls:
        emp_later = ship.fire_controls > 1 and ship.armament.emp > 0.0
        first = _best_target(battle, ship, wants, seen, not emp_later)
        if first is not None:
            _assign(battle, ship, first, wants, seen, not emp_later)
        if first is not None or emp_later:
            _aim_the_rest(battle, ship, wants, seen)
            if first is not None and emp_later:
                _assign(battle, ship, first, wants, seen, True)
        if battle.rules.emp_per_firecon:
            split_emp(battle, ship)
    if ship.blueprint.kravak:
        _scatter_at_ships(battle, ship, seen)


def _aim_the_rest(battle: Battle, ship: Ship, wants: Priorities, seen: Sighting) -> None:
    for _ in range(ship.fire_controls - 1):
        target = _best_target(battle, ship, wants, seen, True)
        if target is None:
            return
        _assign(battle, ship, target, wants, seen, True)


def _idle_reach(battle: Battle, ship: Ship) -> float:
    """The longest range of the weapons that have yet to be aimed."""
    reach = -1.0
    for weapon in ship.weapons:
        if weapon.target == NOBODY and weapon.mount.reach > reach and weapon.ready(battle.turn):
            reach = weapon.mount.reach
    return reach


def _available(battle: Battle, ship: Ship, weapon: System, seen: Sighting) -> bool:
    if weapon.target != NOBODY or not bears(battle, ship, weapon, seen.arc, seen.distance):
        return False
    # A one-shot weapon waits for close range unless its ship may not last.
    mount = weapon.mount
    return not mount.one_shot or (mount.control != NO_CONTROL and (seen.step < 2 or ship.rows_checked > 0))


def _best_target(battle: Battle, ship: Ship, wants: Priorities, seen: Sighting, with_emp: bool) -> Ship | None:
    best: Ship | None = None
    most = 0.0
    reach = _idle_reach(battle, ship)
    if reach < 0.0:
        return None
    for enemy in battle.enemies(ship.side):
        distance = ship.range_to(enemy)
        if not within(distance, reach):
            continue
        seen.take(ship, enemy, distance)
        if not may_fire_into(battle, ship, seen.arc):
            continue
        damage = emp = 0.0
        for weapon in ship.weapons:
            if _available(battle, ship, weapon, seen):
                if weapon.mount.emp:
                    emp += weapon.mount.mean(seen.step, enemy.screen)
                else:
                    damage += weapon.mount.mean(seen.step, enemy.screen)
        worth = 0.0
        if damage > 0.0:
            useful = min(wants.most_damage(battle, enemy), float(enemy.hull_left + enemy.armour + 2))
            worth = min(damage, useful) * wants.damage(battle, enemy)
        if emp > 0.0 and with_emp:
            worth += min(emp, float(battle.rules.emp_cap - enemy.emp_pooled)) * wants.emp_hit(battle, enemy)
        if worth > most:
            best, most = enemy, worth
    return best


def _assign(battle: Battle, ship: Ship, target: Ship, wants: Priorities, seen: Sighting, with_emp: bool) -> None:
    seen.take(ship, target, ship.range_to(target))
    allowed = wants.most_damage(battle, target)
    directed = False
    for weapon in ship.weapons:
        mount = weapon.mount
        if not _available(battle, ship, weapon, seen) or (mount.emp and not with_emp):
            continue
        damage = 0.0 if mount.emp else mount.mean(seen.step, target.screen)
        if damage > allowed:
            continue
        if directed and mount.control == SHARED_CONTROL:
            weapon.aim(target)
        elif try_aim(battle, ship, weapon, target, wants.role_to_pick(target)):
            directed = directed or mount.control == SHARED_CONTROL
        else:
            continue
        allowed -= damage


def try_aim(battle: Battle, ship: Ship, weapon: System, target: Ship, role_to_pick: i64 = DRIVE) -> bool:
    """Aim a weapon that bears, if there is a fire control for it."""
    pick = _system_to_pick(target, role_to_pick) if weapon.mount.picks else i64(0)
    if pick == NOBODY:
        return False
    weapon.aim(target, pick)
    if fire_controls_needed(battle, ship) <= ship.fire_controls:
        return True
    weapon.hold_fire()
    return False


def _system_to_pick(target: Ship, role: i64) -> i64:
    pick: i64 = NOBODY
    for system in target.systems:
        if can_be_picked(system) and not system.out:
            if system.mount.role == role:
                return system.mount.index
            pick = system.mount.index if pick == NOBODY else pick
    return pick


def aim_everything(battle: Battle, ship: Ship, target: Ship, role_to_pick: i64 = FIRE_CONTROL) -> None:
    distance = ship.range_to(target)
    arc = ship.arc_to(target.x, target.y, distance)
    for weapon in ship.weapons:
        if weapon.target == NOBODY and bears(battle, ship, weapon, arc, distance):
            try_aim(battle, ship, weapon, target, role_to_pick)


def split_emp(battle: Battle, ship: Ship) -> None:
    """EMP-12 with `per_firecon`: each spare fire control takes a battery off into an attack of its own."""
    attacks: i64 = 0
    first = True
    for weapon in ship.weapons:
        if weapon.mount.emp and weapon.target != NOBODY:
            if not first:
                weapon.pick = attacks + 1
                if fire_controls_needed(battle, ship) <= ship.fire_controls:
                    attacks += 1
                else:
                    weapon.pick = 0
            first = False


def _scatter_at_ships(battle: Battle, ship: Ship, seen: Sighting) -> None:
    """Scatterguns are saved for fighters and missiles while the enemy has any."""
    enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
    if enemy is None:
        return
    seen.take(ship, enemy, ship.range_to(enemy))
    if seen.step > 0:
        return
    fighters = any(group.side != ship.side and group.count > 0 for group in battle.groups)
    if ship.rows_checked < 3 and (fighters or any(has_salvos(other) for other in battle.enemies(ship.side))):
        return
    for weapon in ship.weapons:
        if weapon.mount.control == NO_CONTROL and bears(battle, ship, weapon, seen.arc, seen.distance):
            weapon.aim(enemy)
