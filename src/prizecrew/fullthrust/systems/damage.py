"""Damage meeting armour and hull (ARM-1 to ARM-3, HULL-2).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import Damaged, DamageDice
from prizecrew.fullthrust.state.ship import Ship

NORMAL: Final = 0
HALF: Final = 1
PIERCING: Final = 2
BYPASS: Final = 3
ARMOUR_MODES: Final = ("normal", "half", "piercing", "bypass")


def offered_to_armour(mode: i64, damage: i64, hits: i64) -> i64:
    """ARM-2"""
    if mode == NORMAL:
        return damage
    if mode == HALF:
        return (damage + 1) >> 1
    return min(hits, damage) if mode == PIERCING else 0


def take_damage(battle: Battle, ship: Ship, damage: i64, offered: i64) -> None:
    """ARM-1: armour absorbs what it can of `offered`, and the rest of `damage` goes to the hull."""
    armour = min(offered, ship.armour)
    hull = min(damage - armour, ship.hull_left)
    if armour + hull == 0:
        return
    ship.armour -= armour
    ship.damage += hull
    battle.log.on_damage(battle, ship, armour, hull)
    if battle.heard:
        crew_lost = ship.blueprint.crew_left(ship.damage - hull) - ship.crew
        battle.tell(Damaged(ship.index, armour, hull, ship.armour, ship.hull_left, crew_lost))


def roll_damage(battle: Battle, count: i64, plus: i64, what: str, target: Ship) -> i64:
    """The total of some D6, with no re-rolls."""
    total = plus
    faces: list[int] = []
    if count:
        battle.dice.call(count, 6, "{count} {detail} damage {dice} against {name}", target.name, what)
    for _ in range(count):
        face = battle.dice.d6()
        total += face
        if battle.heard:
            faces.append(face)
    if battle.heard:
        battle.tell(DamageDice(tuple(faces), total))
    return total
