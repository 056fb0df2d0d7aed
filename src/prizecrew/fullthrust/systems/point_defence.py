"""Phase 7: ships fire at munitions and fighters (PD-1 to PD-5, KV-4, PH-4, PH-6, LATE-8).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.armour import NORMAL
from prizecrew.fullthrust.state.battle import DEFENCE_DICE, Battle
from prizecrew.fullthrust.state.blueprint import PDS, SCATTERGUN, SMALL_BEAM
from prizecrew.fullthrust.state.craft import NO_SHIPS, Craft, Group, Salvo, craft_name, own_name
from prizecrew.fullthrust.state.events import DefenceFired, Killed, Rolled
from prizecrew.fullthrust.state.losses import lose_fighters
from prizecrew.fullthrust.state.munition import Faces
from prizecrew.fullthrust.state.ship import INSIDE, Ship
from prizecrew.fullthrust.state.system import NO_THEN_YES, NOBODY, System
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS, roll_beam_dice, roll_on
from prizecrew.fullthrust.systems.damage import inflict
from prizecrew.fullthrust.systems.shelter import in_sight

COVER_RANGE: Final = 6.0
ADS_RANGE: Final = 12.0
# The `pick` of an ADS that has fired the first of its two dice.
LAST_DIE: Final = -1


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


def kills_by(defence: i64, threat: Craft) -> Faces | None:
    """PD-1, LATE-6: what each face does to a munition that has a column of its own."""
    return threat.munition.kills[defence - PDS] if isinstance(threat, Salvo) and not threat.munition.salvo else None


def can_defend(battle: Battle, ship: Ship, weapon: System, attacked: Ship) -> bool:
    """PD-2, PD-4, KV-4, PH-7, leaving aside the attacker, and how many ships its ADFCs can cover at once."""
    if not ship.under_control or ship.shrouded or not weapon.ready(battle.turn) or attacked.side != ship.side:
        return False
    if attacked is ship:
        return True
    lends = weapon.mount.defence == SCATTERGUN or (weapon.mount.defence == PDS and working_adfcs(ship) > 0)
    near = lends and battle.reach.covers(ship, attacked, ADS_RANGE if weapon.mount.ads else COVER_RANGE)
    return near and ship.tie != INSIDE and in_sight(battle, ship.x, ship.y, attacked)  # TER-3


def ward(battle: Battle, ship: Ship, weapon: System, threat: Craft, covered: list[int]) -> Ship | None:
    """The ship for which a weapon would fire at a threat, if it can.

    PH-6: of those in a blast it is its own, or else one that is `covered` already, or else the nearest.
    """
    kills = kills_by(weapon.mount.defence, threat)
    if kills is not None and not kills[5]:
        return None  # PHA-5
    attacked: Ship | None = ship if threat.attacks(ship.index) else battle.ships[threat.target]
    if attacked is not ship and len(threat.caught) > 1:
        attacked = _friend_in_blast(battle, ship, weapon, threat, covered)
    if attacked is None or not can_defend(battle, ship, weapon, attacked):
        return None
    return None if weapon.mount.must_bear and not battle.reach.bears_on(ship, weapon.mount, threat) else attacked


def _friend_in_blast(battle: Battle, ship: Ship, weapon: System, threat: Craft, covered: list[int]) -> Ship | None:
    best: Ship | None = None
    least = 1e300
    for index in threat.caught:
        friend = battle.ships[index]
        distance = ship.range_to(friend) - (1e6 if index in covered else 0.0)
        if distance < least and can_defend(battle, ship, weapon, friend):
            best, least = friend, distance
    return best


def defence_dice(battle: Battle, ship: Ship, weapon: System, attacked: Ship) -> i64:
    """LATE-8"""
    return 2 if weapon.mount.ads and (attacked is ship or battle.reach.covers(ship, attacked, COVER_RANGE)) else 1


def under_attack(battle: Battle, side: i64) -> bool:
    for threat in battle.threats:
        if battle.ships[threat.target].side == side or any(battle.ships[each].side == side for each in threat.caught):
            return True
    return False


def point_defence(battle: Battle) -> None:
    """PD-2: all of it is allocated before any is rolled."""
    order = [battle.sides[1 - battle.initiative], battle.sides[battle.initiative]]
    for side in order:
        if battle.progress.waits(side.index, 0) and under_attack(battle, side.index):
            battle.ask("defend", side.index, 0).defend(battle, side.index)
            battle.progress.done(side.index, 0)
            for ship in side.in_play:
                check_defence(battle, ship)
    for side in order:
        for ship in side.in_play:
            battle.open_dice(ship.index, DEFENCE_DICE)
            for mount in ship.blueprint.defences:
                while ship.systems[mount.index].target != NOBODY:
                    _fire(battle, ship, ship.systems[mount.index])


def check_defence(battle: Battle, ship: Ship) -> None:
    covered: list[int] = []
    # Blasts come last, since any ship in one will do.
    for blasts in NO_THEN_YES:
        for mount in ship.blueprint.defences:
            weapon = ship.systems[mount.index]
            if weapon.target != NOBODY:
                _check_target(battle, ship, weapon, weapon.target, blasts, covered)
                if weapon.second_threat != NOBODY:
                    _check_target(battle, ship, weapon, weapon.second_threat, blasts, covered)
    if len(covered) > working_adfcs(ship):
        raise IllegalError(f"each of {ship.name}'s ADFCs covers only one other ship (PD-4)")


def _check_target(battle: Battle, ship: Ship, weapon: System, place: i64, blasts: bool, covered: list[int]) -> None:
    mount = weapon.mount
    if not 0 <= place < len(battle.threats):
        raise IllegalError(f"{ship.name}'s {mount.label} must aim at something that is attacking a ship (PD-5)")
    threat = battle.threats[place]
    if blasts != (len(threat.caught) > 1):
        return
    attacked = ward(battle, ship, weapon, threat, covered)
    if attacked is None:
        raise IllegalError(f"{ship.name}'s {mount.label} {_why_not(battle, ship, weapon, threat)}")
    if weapon.second_threat != NOBODY and defence_dice(battle, ship, weapon, attacked) < 2:
        raise IllegalError(f"{ship.name}'s {mount.label} has only one die here, and so one target (PD-2, LATE-8)")
    if attacked is not ship and mount.defence == PDS and attacked.index not in covered:
        covered.append(attacked.index)


def _why_not(battle: Battle, ship: Ship, weapon: System, threat: Craft) -> str:
    if ship.shrouded:
        return "cannot fire through its shroud (PH-7)"
    if not any(can_defend(battle, ship, weapon, each) for each in battle.ships if threat.attacks(each.index)):
        return f"cannot defend {battle.ships[threat.target].name} (PD-2, PD-4)"
    if weapon.mount.must_bear:
        return f"does not bear on {craft_name(threat)} (PHA-3)"
    return f"can do nothing to {craft_name(threat)} (PHA-5)"


def _fire(battle: Battle, ship: Ship, first: System) -> None:
    """Fire one weapon, with the others of its sort that have the same target."""
    place, defence = first.target, first.mount.defence
    threat = battle.threats[place]
    attacked = _defended(battle, ship, first, threat)
    labels = []
    dice: i64 = 0
    for mount in ship.blueprint.defences:
        weapon = ship.systems[mount.index]
        if weapon.target == place and mount.defence == defence:
            labels.append(mount.label)
            dice += _spend(battle, ship, weapon, threat)
    if first.mount.one_shot:
        ship.take_stock()
    if battle.heard:
        named = own_name(threat)
        battle.tell(DefenceFired(ship.index, tuple(labels), _sort(threat), threat.index, attacked.index, named))
    kills: i64 = 0
    column = kills_by(defence, threat)
    if defence == SCATTERGUN:
        for _ in labels:
            kills += _scatter(battle, ship, threat, attacked)
    elif column is not None:
        kills = roll_on(battle, dice, column, 0, "point defence", threat.name)
    else:
        row, reroll_row = beam_rows(defence, threat.heavy)
        scored, rerolled = roll_beam_dice(battle, dice, row, reroll_row, 0, "point defence", threat.name)
        kills = scored + rerolled
    threat.kills_waiting += kills
    if battle.heard:
        battle.tell(Killed(_sort(threat), threat.index, kills))


def _defended(battle: Battle, ship: Ship, weapon: System, threat: Craft) -> Ship:
    attacked = ward(battle, ship, weapon, threat, NO_SHIPS) if len(threat.caught) > 1 else None
    return battle.ships[threat.target] if attacked is None else attacked


def _spend(battle: Battle, ship: Ship, weapon: System, threat: Craft) -> i64:
    """Its dice at this threat. An ADS that splits them is left aimed at the second."""
    second = weapon.second_threat
    if second >= 0 and second != weapon.target:
        weapon.target = second
        weapon.pick = LAST_DIE
        return 1
    dice = (
        i64(1)
        if weapon.pick == LAST_DIE
        else defence_dice(battle, ship, weapon, _defended(battle, ship, weapon, threat))
    )
    weapon.use(battle.turn)  # PD-3
    return dice


def _scatter(battle: Battle, ship: Ship, threat: Craft, attacked: Ship) -> i64:
    face = battle.dice.one("the scattergun die against {name}", threat.name)
    stray = face == 1 and attacked is not ship  # KV-4
    if battle.heard:
        battle.tell(Rolled(ship.index, "KV-4", "scattergun", face, f"it also hits {attacked.name}" if stray else ""))
    if stray:
        inflict(battle, attacked, 1, NORMAL)
    column = kills_by(SCATTERGUN, threat)
    return scattergun_kills(face, threat.heavy) if column is None else i64(column[face - 1])


def take_kills(battle: Battle, craft: Craft, cause: str) -> None:
    """PD-2: surplus kills are lost."""
    kills, craft.kills_waiting = craft.kills_waiting, 0
    if isinstance(craft, Group):
        lose_fighters(battle, craft, kills, cause)
    else:
        craft.count = max(craft.count - kills, i64(0))


def _sort(craft: Craft) -> str:
    return "group" if isinstance(craft, Group) else "salvo"
