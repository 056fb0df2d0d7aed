"""Phases 6 to 8: fighters and salvos pick their targets, run the defences and strike (FTR-7, FTR-10, FTR-12, TURN-6).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.armour import HALF, NORMAL
from prizecrew.fullthrust.state.battle import NERVE_DICE, ORDNANCE_DICE, Battle
from prizecrew.fullthrust.state.craft import FULL_GROUP, Craft, Group, Salvo
from prizecrew.fullthrust.state.events import DamageDice, GroupFired, Rolled
from prizecrew.fullthrust.state.progress import (
    DOGFIGHTS,
    FIGHTER_TARGETS,
    HOMING,
    POINT_DEFENCE,
    SECONDARY_MOVES,
    STRIKES,
)
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS, roll_beam_dice
from prizecrew.fullthrust.systems.damage import inflict
from prizecrew.fullthrust.systems.dogfights import chase_salvo, dogfights, engage
from prizecrew.fullthrust.systems.flight import by_turns, secondary_moves, yet_to_act
from prizecrew.fullthrust.systems.missiles import find_target, salvo_strikes
from prizecrew.fullthrust.systems.point_defence import point_defence, take_kills
from prizecrew.fullthrust.systems.thresholds import end_attack

ATTACK_RANGE: Final = 6.0
TORPEDO_HITS_ON: Final = 4


def can_attack(battle: Battle, group: Group, target: Ship | Craft) -> bool:
    """FTR-6 to FTR-8, FTR-11"""
    if isinstance(target, Ship):
        legal = target.in_play and group.can_attack_ships and target.side != group.side
        return legal and battle.reach.fighters_reach(group, target.x, target.y, ATTACK_RANGE)
    legal = target.flying if isinstance(target, Group) else target.target != NOBODY and not group.fighters.clumsy
    legal = legal and target.side != group.side and group.endurance > 0
    return legal and battle.reach.fighters_reach(group, target.x, target.y, ATTACK_RANGE)


def ordnance_and_fighters(battle: Battle) -> None:
    progress = battle.progress
    if progress.at(SECONDARY_MOVES):
        secondary_moves(battle)
    if progress.at(HOMING):
        for salvo in battle.salvos:
            find_target(battle, salvo)
    flying = [group for group in battle.groups if group.flying]
    if progress.at(FIGHTER_TARGETS):
        for group in yet_to_act(battle, flying):
            if group.endurance and not group.foes:
                _declare(battle, group)
            progress.done(group.side, group.index)
    if progress.at(DOGFIGHTS):
        _fighters_intercept(battle, by_turns(flying, 1 - battle.initiative))
    if battle.threats and progress.at(POINT_DEFENCE):
        point_defence(battle)
        for threat in battle.threats:
            take_kills(battle, threat, "shot down by point defence")
        for threat in battle.threats:
            if battle.rules.fighter_morale and isinstance(threat, Group) and threat.target != NOBODY:
                _test_nerve(battle, threat)
    if battle.threats and progress.at(STRIKES):
        for ship in battle.in_play_from(1 - battle.initiative):
            if progress.waits(ship.side, ship.index):
                progress.done(ship.side, ship.index)
                _strike(battle, ship)
    _regroup(battle)


def _fighters_intercept(battle: Battle, groups: list[Group]) -> None:
    """What gets past them is a threat to the ships."""
    dogfights(battle, groups)
    for group in groups:
        if group.chasing != NOBODY:
            chase_salvo(battle, group, battle.salvos[group.chasing])
    battle.threats = [salvo for salvo in battle.salvos if salvo.target != NOBODY and salvo.count]
    battle.threats.extend([group for group in groups if group.target != NOBODY])


def _declare(battle: Battle, group: Group) -> None:
    target = battle.ask("fighter_target", group.side, group.index).fighter_target(battle, group)
    if target is None:
        return
    if not can_attack(battle, group, target):
        raise IllegalError(f"{group.name} cannot attack {target.name} (FTR-7, FTR-8, FTR-11)")
    if isinstance(target, Group):
        engage(group, target)
    elif isinstance(target, Craft):
        group.chasing = target.index
    else:
        # FTR-10: a screening group that nobody has engaged takes on the next attacker.
        for screen in battle.groups:
            if screen.screening == target.index and not screen.foes:
                engage(group, screen)
                return
        group.target = target.index


def _test_nerve(battle: Battle, group: Group) -> None:
    """FTR-12; KV-6 exempts the Kra'Vak."""
    if group.count < FULL_GROUP and not group.fighters.kinetic:
        battle.open_dice(group.index, NERVE_DICE)
        face = battle.dice.one("the morale die for {name}", group.name)
        if face > group.count:
            group.target = NOBODY
        if battle.heard:
            outcome = "it breaks off" if face > group.count else "it presses on"
            battle.tell(Rolled(group.ship, "FTR-12", f"morale of {group.name}", face, outcome))


def _strike(battle: Battle, ship: Ship) -> None:
    """TURN-6: all that strikes one ship is one attack."""
    battle.open_dice(ship.index, ORDNANCE_DICE)
    cause = "fighters"
    for threat in battle.threats:
        if threat.target == ship.index and ship.hull_left:
            if isinstance(threat, Salvo):
                salvo_strikes(battle, threat, ship)
                cause = "missiles"
            elif isinstance(threat, Group):
                _fighters_strike(battle, threat, ship)
                cause = "fighters"
    end_attack(battle, ship, cause)


def _fighters_strike(battle: Battle, group: Group, ship: Ship) -> None:
    """FTR-7, FTR-13, KV-5"""
    fighters = group.fighters
    group.fought = True
    if battle.heard:
        battle.tell(GroupFired(group.index, "ship", ship.index, group.count, False))
    if not fighters.torpedoes:
        screen: i64 = 0 if fighters.kinetic else ship.screen
        rerolls: i64 = NO_REROLLS if fighters.kinetic else 0
        first, rerolled = roll_beam_dice(
            battle, group.count, screen, rerolls, fighters.ship_bonus, "fighter", ship.name
        )
        inflict(battle, ship, first + rerolled, NORMAL, first, rerolled)
        return
    group.torpedoes = False
    battle.dice.call(group.count, 6, "{count} torpedo fighter {dice} against {name}", ship.name, "")
    faces = [int(battle.dice.d6()) for _ in range(group.count)]
    damage = sum([face for face in faces if face >= TORPEDO_HITS_ON])
    if battle.heard:
        battle.tell(DamageDice(tuple(faces), damage))
    inflict(battle, ship, damage, HALF)


def _regroup(battle: Battle) -> None:
    battle.salvos = []
    battle.threats = []
    for group in battle.groups:
        if group.fought and group.endurance:
            group.endurance -= 1  # FTR-6
        group.fought = False
        group.target = NOBODY
        group.chasing = NOBODY
