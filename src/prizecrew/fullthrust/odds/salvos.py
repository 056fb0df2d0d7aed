"""The odds of salvo missiles against point defence (PD-1, PD-2, SM-5, SM-6)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.odds.barrage import D6, FACES, Barrage, beam_tables
from prizecrew.fullthrust.odds.boxes import Boxes
from prizecrew.fullthrust.odds.gunfire import odds_after
from prizecrew.fullthrust.odds.outcome import Odds, Spread
from prizecrew.fullthrust.state.armour import HALF
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FROM_MAGAZINE, SCATTERGUN
from prizecrew.fullthrust.state.craft import FULL_SALVO, Craft
from prizecrew.fullthrust.state.order import STRAIGHT_ON
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.missiles import loaded, may_launch
from prizecrew.fullthrust.systems.point_defence import beam_rows, scattergun_kills
from prizecrew.fullthrust.systems.warheads import missiles_through


def salvos_ready(battle: Battle, ship: Ship) -> int:
    """SM-1, FC-6: one from each loaded launcher, as far as their magazines go round."""
    if not may_launch(battle, ship, STRAIGHT_ON):
        return 0
    racks, drawing = 0, Counter[System]()
    for mount in ship.blueprint.launchers:
        if any(loaded(battle, ship, ship.systems[mount.index], extended) for extended in (False, True)):
            if mount.launches == FROM_MAGAZINE:
                drawing[ship.systems[mount.magazine]] += 1
            else:
                racks += 1
    return racks + sum(min(count, store.standard_salvos + store.extended_salvos) for store, count in drawing.items())


def defence_kills(rules: Rulings, defences: Sequence[int], threat: Craft) -> Chances:
    """The kills that these weapons score on it, each given by its row of PD-1."""
    kills = np.ones(1)
    for defence, count in Counter(defences).items():
        if defence == SCATTERGUN:
            table, rerolls = [scattergun_kills(face, threat.heavy) for face in FACES], None
        else:
            table, rerolls = beam_tables(*beam_rows(defence, threat.heavy))
        scored = rerolling.total(count, table, rerolls if rules.rerolls else None, threat.count)
        kills = rerolling.add(kills, scored, threat.count)
    return kills


def missile_hits(rules: Rulings, defences: Sequence[int]) -> Chances:
    """How many missiles of one salvo get through these weapons."""
    kills = defence_kills(rules, defences, Craft(0.0, 0.0, FULL_SALVO))
    hits = np.zeros(FULL_SALVO + 1)
    for killed, chance in enumerate(kills):
        for face in FACES:
            hits[missiles_through(face, killed)] += chance / len(FACES)
    return hits


def strike_odds(battle: Battle, target: Ship, defences: Sequence[Sequence[int]]) -> tuple[Spread, Odds]:
    """The missiles that hit and what they do, given the weapons that fire at each salvo. TURN-6: it is one attack."""
    barrage = Barrage(Boxes.of(target))
    most = FULL_SALVO * max(FACES)
    all_hits = np.ones(1)
    for weapons in defences:
        hits = missile_hits(battle.rules, weapons)
        damage = np.zeros(most + 1)
        for count, chance in enumerate(hits):
            rolled = rerolling.repeat(D6, count, most)
            damage[: len(rolled)] += chance * rolled
        barrage.grids.append(barrage.boxes.hit(damage, HALF))  # ARM-3
        all_hits = np.convolve(all_hits, hits)
    return tuple(all_hits.tolist()), odds_after(battle, [barrage], target)[0]
