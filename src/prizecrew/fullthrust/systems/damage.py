"""Damage meeting armour and hull (ARM-1 to ARM-3, HULL-2).

Compiled by mypyc.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from prizecrew.fullthrust.state.events import Damaged, DamageDice

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.ship import Ship


def inflict(battle: Battle, ship: Ship, damage: i64, mode: i64, hits: i64 = 1, rerolled: i64 = 0) -> None:
    """ARM-1: what armour does not absorb goes to the hull. `rerolled` is the part of `damage` that re-rolls did."""
    mark_damage(battle, ship, damage, ship.plating.absorb(mode, damage, hits, rerolled))


def mark_damage(battle: Battle, ship: Ship, damage: i64, armour: i64) -> None:
    """`armour` is the part that its armour has taken already."""
    hull = min(damage - armour, ship.hull_left)
    if armour + hull == 0:
        return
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
