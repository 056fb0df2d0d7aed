"""Aiming weapons within a ship's fire controls.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.fire_control import bears, fire_controls_needed, pickable
from prizecrew.fullthrust.systems.shelter import in_sight


def try_aim(battle: Battle, ship: Ship, weapon: System, target: Ship, role_to_pick: i64 = DRIVE) -> bool:
    """Aim a weapon that bears, if there is a fire control for it."""
    pick = _system_to_pick(weapon, target, role_to_pick) if weapon.mount.picks else i64(0)
    if pick == NOBODY:
        return False
    weapon.aim(target, pick)
    if fire_controls_needed(battle, ship) <= ship.fire_controls:
        return True
    weapon.hold_fire()
    return False


def _system_to_pick(weapon: System, target: Ship, role: i64) -> i64:
    pick: i64 = NOBODY
    for system in pickable(weapon, target):
        if not system.out:
            if system.mount.role == role:
                return system.mount.index
            pick = system.mount.index if pick == NOBODY else pick
    return pick


def aim_everything(battle: Battle, ship: Ship, target: Ship, role_to_pick: i64 = FIRE_CONTROL) -> None:
    if not in_sight(battle, ship.x, ship.y, target):
        return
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
