"""Phases 6 to 8: fighters and munitions pick targets, run the defences and strike (FTR-7, FTR-10, FTR-12, TURN-6).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.armour import HALF, NORMAL
from prizecrew.fullthrust.state.battle import NERVE_DICE, ORDNANCE_DICE, Battle
from prizecrew.fullthrust.state.craft import FULL_GROUP, Craft, Group, Salvo
from prizecrew.fullthrust.state.effect import advanced_level, screen_level
from prizecrew.fullthrust.state.events import DamageDice, GroupFired, Rolled
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.progress import (
    BURSTS,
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
from prizecrew.fullthrust.systems.blasts import bursts
from prizecrew.fullthrust.systems.damage import inflict, inflict_score, waves_against
from prizecrew.fullthrust.systems.dogfights import chase_salvo, dogfights, engage
from prizecrew.fullthrust.systems.flight import by_turns, secondary_moves, yet_to_act
from prizecrew.fullthrust.systems.missiles import clear_away, find_target
from prizecrew.fullthrust.systems.point_defence import point_defence, take_kills
from prizecrew.fullthrust.systems.shelter import clear_line, cover_of, in_dust, in_sight
from prizecrew.fullthrust.systems.thresholds import end_attack
from prizecrew.fullthrust.systems.warheads import short_out, strikes

ATTACK_RANGE: Final = 6.0
TORPEDO_HITS_ON: Final = 4


def can_attack(battle: Battle, group: Group, target: Ship | Craft) -> bool:
    """FTR-6 to FTR-8, FTR-11, TER-3"""
    if isinstance(target, Ship):
        legal = target.in_play and group.can_attack_ships and target.side != group.side
        near = legal and battle.reach.fighters_reach(group, target.x, target.y, ATTACK_RANGE)
        return near and in_sight(battle, group.x, group.y, target)
    if not isinstance(target, Salvo):
        legal = isinstance(target, Group) and target.flying and target.side != group.side
    elif target.munition.flight == STAYS:
        legal = target.count > 0  # PHA-5: any fighter, since a bolt has no friends.
    else:
        live = target.target != NOBODY or (target.turns_left > 0 and target.count > 0)
        legal = live and target.side != group.side and not group.fighters.clumsy
    near = legal and group.endurance > 0 and battle.reach.fighters_reach(group, target.x, target.y, ATTACK_RANGE)
    return near and clear_line(battle, group.x, group.y, target.x, target.y)


def ordnance_and_fighters(battle: Battle) -> None:
    progress = battle.progress
    if progress.at(SECONDARY_MOVES):
        secondary_moves(battle)
    if progress.at(HOMING):
        for salvo in battle.salvos:
            if progress.waits(salvo.side, salvo.index):
                find_target(battle, salvo)
                progress.done(salvo.side, salvo.index)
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
    if battle.salvos and progress.at(BURSTS):
        bursts(battle)
    if battle.threats and progress.at(STRIKES):
        for ship in battle.in_play_from(1 - battle.initiative):
            if ship.in_play and progress.waits(ship.side, ship.index):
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
    ship.plating.brace()
    cause = "fighters"
    emp_hits: i64 = 0
    for threat in battle.threats:
        if threat.attacks(ship.index) and ship.hull_left:
            if isinstance(threat, Group):
                _fighters_strike(battle, threat, ship)
                cause = "fighters"
            # SM-5: a salvo rolls for its missiles on target, however many point defence has killed.
            elif isinstance(threat, Salvo) and (threat.count or threat.munition.salvo):
                emp_hits += strikes(battle, threat, ship)
                cause = "a plasma bolt" if threat.munition.flight == STAYS else "missiles"
    if emp_hits and ship.hull_left:
        short_out(battle, ship, emp_hits)
    end_attack(battle, ship, cause)


def screen_against(battle: Battle, group: Group, ship: Ship) -> i64:
    """The level that its guns meet. KV-5, LATE-11: only advanced screens stop kinetic ones, and dust does not."""
    cover = cover_of(battle, ship)
    if group.fighters.kinetic:
        return advanced_level(cover)
    return screen_level(in_dust(cover) if battle.reach.in_dust(battle, group, ship) else cover)


def _fighters_strike(battle: Battle, group: Group, ship: Ship) -> None:
    """FTR-7, FTR-13, KV-5, LATE-11. TER-8: they need no lock through dust."""
    fighters, advanced = group.fighters, advanced_level(cover_of(battle, ship))
    group.fought = True
    if battle.heard:
        battle.tell(GroupFired(group.index, "ship", ship.index, group.count, False))
    if not fighters.torpedoes:
        screen = screen_against(battle, group, ship)
        rerolls: i64 = NO_REROLLS if fighters.kinetic else 0
        waves = waves_against(ship)
        first, rerolled = roll_beam_dice(
            battle, group.count, screen, rerolls, fighters.ship_bonus, "fighter", ship.name, waves
        )
        inflict_score(battle, ship, first, rerolled, waves, 1, NORMAL)
        return
    group.torpedoes = False
    battle.dice.call(group.count, 6, "{count} torpedo fighter {dice} against {name}", ship.name, "")
    faces = [int(battle.dice.d6()) for _ in range(group.count)]
    hits = [face for face in faces if face >= TORPEDO_HITS_ON]
    damage = sum(hits) - advanced * len(hits)
    if battle.heard:
        battle.tell(DamageDice(tuple(faces), damage, advanced * len(hits)))
    inflict(battle, ship, damage, HALF)


def _regroup(battle: Battle) -> None:
    clear_away(battle)
    battle.threats = []
    for group in battle.groups:
        if group.fought and group.endurance:
            group.endurance -= 1  # FTR-6
        group.fought = False
        group.target = NOBODY
        group.chasing = NOBODY
