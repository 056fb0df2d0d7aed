"""The odds of a fighter group's attack on a ship or a munition (PD-1, FTR-7, FTR-11, FTR-12, FTR-13, KV-5)."""

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.odds.barrage import FACES, Barrage, added_up, beam_tables
from prizecrew.fullthrust.odds.blows import one_of
from prizecrew.fullthrust.odds.damage import Damage, OneHit, Row, Volley
from prizecrew.fullthrust.odds.gunfire import odds_after
from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.odds.salvos import Defences, defence_tables, surviving
from prizecrew.fullthrust.state.armour import HALF
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import PDS, SMALL_BEAM
from prizecrew.fullthrust.state.craft import Group, Salvo
from prizecrew.fullthrust.state.effect import advanced_level
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS
from prizecrew.fullthrust.systems.shelter import cover_of
from prizecrew.fullthrust.turn.strikes import TORPEDO_HITS_ON, screen_against


def fighter_odds(battle: Battle, group: Group, target: Ship, defences: Defences) -> Odds:
    """If nothing else strikes the ship, and these dice are rolled at the group."""
    left = enumerate(_pressing_home(battle.rules, group, defences).tolist())
    harm = one_of((chance, {(): _damage(battle, group, count, target)}) for count, chance in left)
    return odds_after(battle, [Barrage(harm)], target)[0]


def chase_kills(rules: Rulings, group: Group, salvo: Salvo) -> Chances:
    """FTR-11. PHA-5: at a plasma bolt each fighter rolls as a PDS."""
    bolt = salvo.munition.flight == STAYS
    table, rerolls = defence_tables(rules, PDS if bolt else SMALL_BEAM, salvo)
    return rerolling.total(group.count, _with(0 if bolt else group.fighters.fighter_bonus, table), rerolls, salvo.count)


def _with(bonus: int, table: Row) -> Row:
    """GEN-5"""
    return tuple(table[min(face + bonus, max(FACES)) - 1] for face in FACES)


def _pressing_home(rules: Rulings, group: Group, defences: Defences) -> Chances:
    """How many fighters get through and keep their nerve."""
    left = surviving(rules, defences, group)
    if rules.fighter_morale and not group.fighters.kinetic:
        left = left * np.arange(len(left)) / len(FACES)
        left[0] = 1 - left.sum()
    return left


def _damage(battle: Battle, group: Group, count: int, target: Ship) -> Damage:
    fighters, advanced = group.fighters, advanced_level(cover_of(battle, target))  # LATE-11
    if fighters.torpedoes:
        return OneHit.of(added_up(count, tuple((face - advanced) * (face >= TORPEDO_HITS_ON) for face in FACES)), HALF)
    table, rerolls = beam_tables(screen_against(battle, group, target), NO_REROLLS if fighters.kinetic else 0)
    return Volley(count, _with(fighters.ship_bonus, table), rerolls if battle.rules.rerolls else None)
