"""What terrain does to a ship that moves through it (TER-4 to TER-7).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.armour import BYPASS, NORMAL
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.effect import advanced_level
from prizecrew.fullthrust.state.events import Dodged, TerrainLies, TerrainStruck
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import DESTROYED, Ship
from prizecrew.fullthrust.state.terrain import FIELD, SORTS, Feature
from prizecrew.fullthrust.systems.beam_dice import roll_beam_dice
from prizecrew.fullthrust.systems.damage import inflict, inflict_score, roll_damage, waves_against

SAFE_IN_DUST: Final = 12


def terrain_drifts(battle: Battle) -> None:
    """TER-2: after orders are written, and before ships move."""
    if any(feature.moves for feature in battle.terrain):
        battle.terrain = [feature.drifted() for feature in battle.terrain]
        for place, each in enumerate(battle.terrain):
            if battle.heard and each.moves:
                battle.tell(TerrainLies(place, SORTS[each.sort], each.name, each.x, each.y, each.radius, True))


def in_the_way(feature: Feature, x: float, y: float, via_x: float, via_y: float, to_x: float, to_y: float) -> bool:
    """TER-4, TER-6, VM-7: for a ship's path, once the feature has made its own move."""
    return feature.ran_over(x, y) or on_the_path(feature, x, y, via_x, via_y, to_x, to_y)


def on_the_path(feature: Feature, x: float, y: float, via_x: float, via_y: float, to_x: float, to_y: float) -> bool:
    if feature.solid and feature.moves:
        return feature.holds(to_x, to_y)
    return feature.touches(x, y, via_x, via_y) or feature.touches(via_x, via_y, to_x, to_y)


def dodges_on(pilot: Ship, velocity: i64) -> i64:
    """TER-5: 1 or less always does, and 7 or more never."""
    return velocity - pilot.thrust * (2 if pilot.blueprint.kravak else 1)


def field_dice(velocity: i64) -> i64:
    """TER-6"""
    return velocity // 6


def meet(battle: Battle, ship: Ship, sort: i64, name: str, velocity: i64, pilot: Ship) -> None:
    """`pilot` is the ship whose drive moves it. The damage of a whole move is one attack (WHEN-1)."""
    if not (ship.in_play and ship.hull_left):
        return
    if sort < FIELD:
        _dodge(battle, ship, name, dodges_on(pilot, velocity))
    elif sort == FIELD:
        _cross_field(battle, ship, name, field_dice(velocity))
    elif velocity > SAFE_IN_DUST:
        _cross_dust(battle, ship, name)


def _dodge(battle: Battle, ship: Ship, name: str, needs: i64) -> None:
    face = battle.dice.one("the die for {name} to dodge {detail}", ship.name, name) if 1 < needs <= 6 else i64(0)
    dodged = needs <= max(face, i64(1))
    if battle.heard:
        battle.tell(Dodged(ship.index, name, needs, face, dodged))
    if not dodged:
        leave_play(battle, ship, DESTROYED, f"collision with {name}")


def _cross_field(battle: Battle, ship: Ship, name: str, dice: i64) -> None:
    if dice:
        if battle.heard:
            battle.tell(TerrainStruck(ship.index, name, "field", dice))
        damage = roll_damage(battle, dice, 0, "meteor", ship)
        inflict(battle, ship, damage, BYPASS if battle.rules.fields_penetrate else NORMAL)


def _cross_dust(battle: Battle, ship: Ship, name: str) -> None:
    """TER-7: only advanced screens help."""
    if battle.heard:
        battle.tell(TerrainStruck(ship.index, name, "dust", 1))
    waves = waves_against(ship)
    first, rerolled = roll_beam_dice(battle, 1, advanced_level(ship.cover), 0, 0, "dust", ship.name, waves)
    inflict_score(battle, ship, first, rerolled, waves, 1, NORMAL)
