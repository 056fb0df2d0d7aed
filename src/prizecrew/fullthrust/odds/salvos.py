"""The odds of salvos, missiles and bolts against point defence (PD-1, SM-5, SM-6, MTM-3, PH-6, LATE-6, LATE-7)."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.odds.barrage import FACES, Barrage, added_up, beam_tables, naming
from prizecrew.fullthrust.odds.blows import MOST_TESTS, NO_HARM, Count, Harm, certain, failures, in_turn, one_of
from prizecrew.fullthrust.odds.boxes import stacked
from prizecrew.fullthrust.odds.damage import OneHit, Row
from prizecrew.fullthrust.odds.gunfire import odds_after
from prizecrew.fullthrust.odds.outcome import Odds, Spread
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import SCATTERGUN
from prizecrew.fullthrust.state.craft import FULL_SALVO, Craft, Salvo
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.point_defence import beam_rows, kills_by, scattergun_kills
from prizecrew.fullthrust.systems.warheads import cover_against, missiles_through

# A row of PD-1 for each die that is rolled at one threat.
Defences = Sequence[int]


def defence_tables(rules: Rulings, defence: int, threat: Craft) -> tuple[Row, Row | None]:
    """What each face of one die kills, and of its re-rolls."""
    if (column := kills_by(defence, threat)) is not None:
        return column, None
    if defence == SCATTERGUN:
        return tuple(scattergun_kills(face, threat.heavy) for face in FACES), None
    table, rerolls = beam_tables(*beam_rows(defence, threat.heavy))
    return table, rerolls if rules.rerolls else None


def defence_kills(rules: Rulings, defences: Defences, threat: Craft) -> Chances:
    """The kills that these dice score on it."""
    kills = np.ones(1)
    for defence, count in Counter(defences).items():
        scored = rerolling.total(count, *defence_tables(rules, defence, threat), threat.count)
        kills = rerolling.add(kills, scored, threat.count)
    return kills


def surviving(rules: Rulings, defences: Defences, threat: Craft) -> Chances:
    """The chance of each `count` that it is left with."""
    kills = defence_kills(rules, defences, threat)
    return np.pad(kills, (0, threat.count + 1 - len(kills)))[::-1]


def missile_hits(rules: Rulings, defences: Defences, count: int = FULL_SALVO) -> Chances:
    """How many missiles of one salvo get through these dice."""
    hits = np.zeros(FULL_SALVO + 1)
    for left, chance in enumerate(surviving(rules, defences, Craft(0.0, 0.0, count))):
        for face in FACES:
            hits[missiles_through(face, FULL_SALVO - left)] += chance / len(FACES)
    return hits


def strike_odds(battle: Battle, target: Ship, threats: Sequence[tuple[Salvo, Defences]]) -> tuple[Spread, Odds]:
    """The hits, and what they do, of munitions that have found the target. TURN-6: they are one attack.

    Each missile that strikes is one hit, and so is each point of a bolt's strength.
    """
    rules, harms, all_hits = battle.rules, [], []
    for salvo, defences in threats:
        munition = salvo.munition
        left = missile_hits(rules, defences, salvo.count) if munition.salvo else surviving(rules, defences, salvo)
        harms.append(_warhead(battle, salvo, left, target))
        all_hits.append(rerolling.lump(left, 1) if munition.fades else left)
    # SYS-7: the EMP missiles' hits make one attack.
    barrage = Barrage(in_turn(harms), emp_attacks=[[]])
    return tuple(reduce(np.convolve, all_hits).tolist()), odds_after(battle, [barrage], target)[0]


def _warhead(battle: Battle, salvo: Salvo, left: Chances, target: Ship) -> Harm:
    """Given the chance of each number of missiles or points of strength that arrive. A burst is on its target."""
    munition, cover = salvo.munition, cover_against(battle, salvo, target)
    harms: list[Harm] = []
    if munition.damage:
        # ARM-3: the total meets armour.
        dice = [count if munition.salvo or munition.radius else munition.dice for count in range(1, len(left))]
        totals = stacked([added_up(each, munition.damage[cover]) for each in dice])
        harms.append({(): OneHit.of(left[1:] @ totals / (left[1:].sum() or 1), munition.armour)})
    if munition.knocks_out_on and can_be_picked(system := target.systems[salvo.pick]):
        chances = enumerate(failures(1, munition.knocks_out_on, 1).tolist())
        harms.append(one_of((chance, certain(naming(system), lost)) for lost, chance in chances))
    if munition.checks:
        checks = (certain(Count("check", MOST_TESTS, number), bool(number)) for number in munition.checks[cover])
        harms.append(one_of((1 / len(FACES), check) for check in checks))
    if munition.emp_hits:
        hits = (certain(Count("emp", battle.rules.emp_cap), hits) for hits in munition.emp_hits[cover])
        harms.append(one_of((1 / len(FACES), each) for each in hits))
    return one_of([(float(left[0]), NO_HARM), (float(left[1:].sum()), in_turn(harms))])
