"""What a salvo, missile or bolt does to a ship that it reaches (SM-5, SM-6, MTM-3, SYS-5 to SYS-7, PHA-6, LATE-6).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import FULL_SALVO, Salvo
from prizecrew.fullthrust.state.effect import screen_level
from prizecrew.fullthrust.state.events import EmpHits, MunitionStruck, Rolled, SalvoStruck
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.blasts import blast_dice
from prizecrew.fullthrust.systems.damage import inflict, roll_damage
from prizecrew.fullthrust.systems.emp import capped, roll_systems
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.harm import force_check, try_system
from prizecrew.fullthrust.systems.shelter import cover_of, in_dust


def missiles_through(on_target: i64, kills: i64) -> i64:
    """SM-5"""
    return max(on_target - kills, i64(0))


def cover_against(battle: Battle, salvo: Salvo, target: Ship) -> i64:
    """TER-8, SCR-2: dust helps only against a plasma bolt."""
    cover = cover_of(battle, target)
    return in_dust(cover) if salvo.munition.flight == STAYS and battle.reach.in_dust(battle, salvo, target) else cover


def strikes(battle: Battle, salvo: Salvo, target: Ship) -> i64:
    """Returns the EMP hits that it scores, which wait for those of the other missiles."""
    munition, cover = salvo.munition, cover_against(battle, salvo, target)
    battle.log.on_strike(battle, salvo, target)
    if munition.salvo:
        dice = _missiles_on_target(battle, salvo, target)
    else:
        dice = blast_dice(battle, salvo, target) if munition.radius else munition.dice
        if battle.heard:
            battle.tell(MunitionStruck(salvo.name, salvo.ship, target.index, munition.rule))
    if dice:
        # ARM-3: the total meets armour.
        what = "missile" if munition.salvo else munition.noun
        inflict(battle, target, roll_damage(battle, dice, 0, what, target, munition.damage[cover]), munition.armour)
    if munition.knocks_out_on and target.hull_left and can_be_picked(target.systems[salvo.pick]):
        try_system(battle, target, target.systems[salvo.pick], 1, munition.knocks_out_on, True, "SYS-6")
    if not (munition.checks or munition.emp_hits):
        return 0
    face = battle.dice.one("the die for the {detail} against {name}", target.name, munition.noun)
    score = (munition.checks or munition.emp_hits)[cover][face - 1]
    if battle.heard:
        does = f"{score} EMP hit{'s' if score > 1 else ''}" if munition.emp_hits else "every system checks"
        less = f", less {screen_level(cover)} for its screen" if cover else ""
        battle.tell(Rolled(target.index, munition.rule, f"for the warhead{less}", face, does if score else "no harm"))
    if score and munition.checks:
        force_check(battle, target, "warhead", score, (), "SYS-5")
    return score if munition.emp_hits else 0


def _missiles_on_target(battle: Battle, salvo: Salvo, target: Ship) -> i64:
    """SM-5"""
    on_target = battle.dice.one("the die for how many missiles are on target for {name}", target.name)
    kills = FULL_SALVO - salvo.count
    hits = missiles_through(on_target, kills)
    if battle.heard:
        battle.tell(SalvoStruck(salvo.index, salvo.ship, target.index, on_target, kills, hits))
    return hits


def short_out(battle: Battle, target: Ship, scored: i64) -> None:
    """SYS-7: one cap for all such missiles in the turn, and then EMP-4."""
    hits = capped(scored, battle.rules.emp_cap)
    if battle.heard:
        battle.tell(EmpHits(target.index, scored, hits, False, battle.rules.emp_fails_on))
    roll_systems(battle, target, hits)
