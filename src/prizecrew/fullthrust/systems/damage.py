"""Damage meeting armour and hull (ARM-1 to ARM-3, HULL-2).

Compiled by mypyc.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from prizecrew.fullthrust.state.events import Damaged, DamageDice
from prizecrew.fullthrust.state.munition import Faces

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.ship import Ship


def inflict(battle: Battle, ship: Ship, damage: i64, mode: i64, hits: i64 = 1) -> None:
    """ARM-1: what armour does not absorb goes to the hull."""
    mark_damage(battle, ship, damage, ship.plating.absorb(mode, damage, hits, 0))


def waves_against(ship: Ship) -> list[int] | None:
    """A list for the score of each wave of re-rolls, where that matters (PH-2)."""
    return [] if ship.plating.layered else None


def inflict_score(
    battle: Battle, ship: Ship, first: i64, rerolled: i64, waves: list[int] | None, worth: i64, mode: i64
) -> None:
    """BEAM-5, PHA-8: of beam dice, each point of which is a hit of `worth` damage."""
    armour = ship.plating.absorb(mode, first * worth, first, 0)
    if waves is not None:
        for wave, score in enumerate(waves):
            armour += ship.plating.absorb(mode, score * worth, score, wave + 1)
    mark_damage(battle, ship, (first + rerolled) * worth, armour)


def mark_damage(battle: Battle, ship: Ship, damage: i64, armour: i64) -> None:
    """`armour` is the part that its armour has taken already."""
    hull = min(damage - armour, ship.hull_left)
    if armour + hull == 0:
        return
    ship.damage += hull
    battle.log.on_damage(battle, ship, armour, hull)
    if battle.heard:
        crew_lost = ship.blueprint.crew_left(ship.damage - hull) - ship.crew
        plates = ship.plating.plates
        layers = tuple([int(plate.left) for plate in plates]) if len(plates) > 1 else ()
        battle.tell(Damaged(ship.index, armour, hull, ship.armour, ship.hull_left, crew_lost, layers))


def roll_damage(battle: Battle, count: i64, plus: i64, what: str, target: Ship, scores: Faces | None = None) -> i64:
    """The total of some D6, with no re-rolls. Where screens count, each face has one of `scores`."""
    total = plus
    faces: list[int] = []
    if count:
        battle.dice.call(count, 6, "{count} {detail} damage {dice} against {name}", target.name, what)
    for _ in range(count):
        face = battle.dice.d6()
        total += face if scores is None else i64(scores[face - 1])
        if battle.heard:
            faces.append(face)
    if battle.heard:
        battle.tell(DamageDice(tuple(faces), total, sum(faces) + plus - total))
    return total
