"""Fighters against fighters and salvos (FTR-6, FTR-8, FTR-9, FTR-11, FTR-13).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import DOGFIGHT_DICE, Battle
from prizecrew.fullthrust.state.blueprint import PDS, SMALL_BEAM
from prizecrew.fullthrust.state.craft import Group, Salvo, own_name
from prizecrew.fullthrust.state.events import BeamDie, GroupFired, Killed, Rolled
from prizecrew.fullthrust.state.losses import break_off, lose_fighters
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.beam_dice import roll_beam_dice, roll_on
from prizecrew.fullthrust.systems.point_defence import beam_rows, kills_by, take_kills


def engage(group: Group, foe: Group) -> None:
    """FTR-8: neither does anything else this turn."""
    if foe.index not in group.foes:
        group.foes.append(foe.index)
        foe.foes.append(group.index)
    foe.target = NOBODY
    foe.chasing = NOBODY


def leave_dogfight(battle: Battle, group: Group) -> None:
    """FTR-9: each foe gets a free round unless the group is the faster."""
    for index in group.foes.copy():
        foe = battle.groups[index]
        if group.count and group.fighters.move <= foe.fighters.move:
            if battle.heard:
                battle.tell(GroupFired(foe.index, "group", group.index, foe.count, True))
            lose_fighters(battle, group, _roll_kills(battle, foe, group.heavy, group.name), "shot down breaking off")
    break_off(battle, group)


def dogfights(battle: Battle, groups: list[Group]) -> None:
    """FTR-8: all fire before any is removed."""
    fighting = [group for group in groups if group.foes]
    for group in fighting:
        if len(group.foes) > 1 and battle.progress.waits(group.side, group.index):
            _choose_foe(battle, group)
    for group in fighting:
        foes = [battle.groups[index] for index in group.foes if group.chosen_foe in (NOBODY, index)]
        group.chosen_foe = NOBODY
        battle.open_dice(group.index, DOGFIGHT_DICE)
        if battle.heard:
            battle.tell(
                GroupFired(group.index, "group" if len(foes) == 1 else "groups", foes[0].index, group.count, False)
            )
        # Spread kills are rolled once, so heavy fighters' protection counts only if all the foes have it.
        kills = _roll_kills(battle, group, all(foe.heavy for foe in foes), foes[0].name)
        for kill in range(kills):
            foes[kill % len(foes)].kills_waiting += 1
    for group in fighting:
        take_kills(battle, group, "shot down in a dogfight")


def _choose_foe(battle: Battle, group: Group) -> None:
    """FTR-9"""
    foe = battle.ask("dogfight_target", group.side, group.index).dogfight_target(battle, group)
    battle.progress.done(group.side, group.index)
    if foe is not None:
        if foe.index not in group.foes:
            raise IllegalError(f"{group.name} is not in a dogfight with {foe.name} (FTR-9)")
        group.chosen_foe = foe.index


def _roll_kills(battle: Battle, group: Group, heavy: bool, against: str) -> i64:
    group.fought = True
    if group.endurance and not group.fighters.clumsy:
        row, reroll_row = beam_rows(PDS, heavy)
        bonus = group.fighters.fighter_bonus
        first, rerolled = roll_beam_dice(battle, group.count, row, reroll_row, bonus, "dogfight", against)
        return first + rerolled
    # FTR-6, FTR-13: one kill on a 6 only.
    kills: i64 = 0
    battle.dice.call(group.count, 6, "{count} dogfight {dice} against {name}", against, "")
    for _ in range(group.count):
        face = battle.dice.d6()
        if face == 6:
            kills += 1
        if battle.heard:
            battle.tell(BeamDie(face, int(face == 6), 0, 0, False))
    return kills


def chase_salvo(battle: Battle, group: Group, salvo: Salvo) -> None:
    """FTR-11. PHA-5: at a plasma bolt each rolls as a PDS, and runs no risk."""
    battle.open_dice(group.index, DOGFIGHT_DICE)
    group.fought = True
    if battle.heard:
        battle.tell(GroupFired(group.index, "salvo", salvo.index, group.count, False, own_name(salvo)))
    bolt = salvo.munition.flight == STAYS
    bonus = i64(0) if bolt else group.fighters.fighter_bonus
    column = kills_by(PDS if bolt else SMALL_BEAM, salvo)
    if column is None:
        row, reroll_row = beam_rows(SMALL_BEAM, False)
        first, rerolled = roll_beam_dice(battle, group.count, row, reroll_row, bonus, "fighter", salvo.name)
        scored = first + rerolled
    else:
        scored = roll_on(battle, group.count, column, bonus, "fighter", salvo.name)
    kills = min(scored, salvo.count)
    salvo.count -= kills
    if battle.heard:
        battle.tell(Killed("salvo", salvo.index, kills))
    lost: i64 = 0
    for _ in range(i64(0) if bolt else kills):
        face = battle.dice.one("the die for a fighter of {name} that shot down a missile", group.name)
        if face == 6:
            lost += 1
        if battle.heard:
            outcome = "a fighter is lost" if face == 6 else "no harm"
            battle.tell(Rolled(group.ship, "FTR-11", f"{group.name} flying through the blast", face, outcome))
    lose_fighters(battle, group, lost, "caught by the missiles that they shot")
