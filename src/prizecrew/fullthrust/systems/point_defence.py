"""Phase 7: ships fire at salvos and fighters (PD-1 to PD-5, KV-4).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.armour import NORMAL
from prizecrew.fullthrust.state.battle import DEFENCE_DICE, Battle
from prizecrew.fullthrust.state.blueprint import PDS, SCATTERGUN, SMALL_BEAM
from prizecrew.fullthrust.state.craft import Craft, Group
from prizecrew.fullthrust.state.events import DefenceFired, Killed, Rolled
from prizecrew.fullthrust.state.losses import lose_fighters
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS, roll_beam_dice
from prizecrew.fullthrust.systems.damage import inflict

COVER_RANGE: Final = 6.0


def beam_rows(defence: i64, heavy: bool) -> tuple[i64, i64]:
    """PD-1 is the beam table in disguise: the screen rows that a weapon's first die and its re-rolls are read on."""
    if defence == PDS:
        return 1 if heavy else 0, 0
    return 2, 2 if defence == SMALL_BEAM else NO_REROLLS


def scattergun_kills(face: i64, heavy: bool) -> i64:
    """PD-1"""
    return (face + 1) >> 1 if heavy else face


def working_adfcs(ship: Ship) -> i64:
    """FTL-1: none while the FTL drive warms up."""
    return 0 if ship.jumping else ship.adfcs


def can_defend(battle: Battle, ship: Ship, weapon: System, attacked: Ship) -> bool:
    """PD-2, PD-4, KV-4, leaving aside how many ships its ADFCs can cover at once."""
    if not ship.under_control or not weapon.ready(battle.turn) or attacked.side != ship.side:
        return False
    if attacked is ship:
        return True
    lends = weapon.mount.defence == SCATTERGUN or (weapon.mount.defence == PDS and working_adfcs(ship) > 0)
    return lends and battle.reach.covers(ship, attacked, COVER_RANGE)


def point_defence(battle: Battle) -> None:
    """PD-2: all of it is allocated before any is rolled."""
    order = [battle.sides[1 - battle.initiative], battle.sides[battle.initiative]]
    for side in order:
        if battle.progress.waits(side.index, 0) and any(threat.side != side.index for threat in battle.threats):
            battle.ask("defend", side.index, 0).defend(battle, side.index)
            battle.progress.done(side.index, 0)
            for ship in side.in_play:
                check_defence(battle, ship)
    for side in order:
        for ship in side.in_play:
            battle.open_dice(ship.index, DEFENCE_DICE)
            for mount in ship.blueprint.defences:
                if ship.systems[mount.index].target != NOBODY:
                    _fire(battle, ship, ship.systems[mount.index])


def check_defence(battle: Battle, ship: Ship) -> None:
    covered: list[int] = []
    for mount in ship.blueprint.defences:
        weapon = ship.systems[mount.index]
        if weapon.target == NOBODY:
            continue
        if not 0 <= weapon.target < len(battle.threats):
            raise IllegalError(f"{ship.name}'s {mount.label} must aim at something that is attacking a ship (PD-5)")
        attacked = battle.ships[battle.threats[weapon.target].target]
        if not can_defend(battle, ship, weapon, attacked):
            raise IllegalError(f"{ship.name}'s {mount.label} cannot defend {attacked.name} (PD-2, PD-4)")
        if attacked is not ship and mount.defence == PDS and attacked.index not in covered:
            covered.append(attacked.index)
    if len(covered) > working_adfcs(ship):
        raise IllegalError(f"each of {ship.name}'s ADFCs covers only one other ship (PD-4)")


def _fire(battle: Battle, ship: Ship, first: System) -> None:
    """Fire one weapon, with the others of its sort that have the same target."""
    place, defence = first.target, first.mount.defence
    threat = battle.threats[place]
    attacked = battle.ships[threat.target]
    labels = []
    for mount in ship.blueprint.defences:
        weapon = ship.systems[mount.index]
        if weapon.target == place and mount.defence == defence:
            weapon.use(battle.turn)  # PD-3
            labels.append(mount.label)
    if first.mount.one_shot:
        ship.take_stock()
    if battle.heard:
        battle.tell(DefenceFired(ship.index, tuple(labels), _sort(threat), threat.index, attacked.index))
    kills: i64 = 0
    if defence == SCATTERGUN:
        for _ in labels:
            kills += _scatter(battle, ship, threat, attacked)
    else:
        row, reroll_row = beam_rows(defence, threat.heavy)
        scored, rerolled = roll_beam_dice(battle, len(labels), row, reroll_row, 0, "point defence", threat.name)
        kills = scored + rerolled
    threat.kills_waiting += kills
    if battle.heard:
        battle.tell(Killed(_sort(threat), threat.index, kills))


def _scatter(battle: Battle, ship: Ship, threat: Craft, attacked: Ship) -> i64:
    face = battle.dice.one("the scattergun die against {name}", threat.name)
    stray = face == 1 and attacked is not ship  # KV-4
    if battle.heard:
        battle.tell(Rolled(ship.index, "KV-4", "scattergun", face, f"it also hits {attacked.name}" if stray else ""))
    if stray:
        inflict(battle, attacked, 1, NORMAL)
    return scattergun_kills(face, threat.heavy)


def take_kills(battle: Battle, craft: Craft, cause: str) -> None:
    """PD-2: surplus kills are lost."""
    kills, craft.kills_waiting = craft.kills_waiting, 0
    if isinstance(craft, Group):
        lose_fighters(battle, craft, kills, cause)
    else:
        craft.count = max(craft.count - kills, i64(0))


def _sort(craft: Craft) -> str:
    return "group" if isinstance(craft, Group) else "salvo"
