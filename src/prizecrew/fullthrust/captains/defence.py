"""Sharing out point defence by threat.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NO_DEFENCE, PDS, SCATTERGUN, SMALL_BEAM, SMALL_K_GUN
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.beam_dice import mean_score
from prizecrew.fullthrust.systems.point_defence import beam_rows, kills_by, ward, working_adfcs

MEAN_D6: Final = 3.5
# By row of PD-1.
MEAN_KILLS: Final = [
    MEAN_D6 if defence == SCATTERGUN else mean_score(*beam_rows(defence, False))
    for defence in (NO_DEFENCE, PDS, SMALL_BEAM, SMALL_K_GUN, SCATTERGUN)
]


def share_out_defence(battle: Battle, side: i64) -> None:
    """Each ship looks to itself first, then lends what it has left."""
    left = [
        float(each.count) - (1.5 if isinstance(each, Salvo) and each.munition.salvo else 0.0) for each in battle.threats
    ]
    for lending in (False, True):
        for ship in battle.friends(side):
            if not (ship.adfcs or ship.blueprint.kravak if lending else _attacked(battle, ship)):
                continue
            covered: list[int] = []
            # Light guns come last, so that they fire only at what the rest leave.
            for light in (False, True):
                for mount in ship.blueprint.defences:
                    weapon = ship.systems[mount.index]
                    if weapon.target == NOBODY and light == (mount.defence in (SMALL_BEAM, SMALL_K_GUN)):
                        _take_worst_threat(battle, ship, weapon, left, lending, covered)


def _attacked(battle: Battle, ship: Ship) -> bool:
    return any(threat.attacks(ship.index) for threat in battle.threats)


def _take_worst_threat(
    battle: Battle, ship: Ship, weapon: System, left: list[float], lending: bool, covered: list[int]
) -> None:
    defence = weapon.mount.defence
    best: i64 = NOBODY
    friend: i64 = NOBODY
    worst = 0.0
    for place in range(i64(len(battle.threats))):
        threat = battle.threats[place]
        if threat.attacks(ship.index) == lending:
            continue
        attacked = ward(battle, ship, weapon, threat, covered)
        if attacked is None:
            continue
        if lending and defence == PDS and attacked.index not in covered and len(covered) >= working_adfcs(ship):
            continue
        # A weapon that is gone once fired waits for a target worth it; one with no other use never holds back.
        if left[place] < (1.5 if weapon.mount.one_shot else 0.5 if weapon.mount.fires else -99.0):
            continue
        danger = (max(left[place], 0.0) + 0.01) * _harm(threat)
        if danger > worst:
            best, worst, friend = place, danger, attacked.index
    if best != NOBODY:
        weapon.target = best
        column = kills_by(defence, battle.threats[best])
        left[best] -= MEAN_KILLS[defence] if column is None else sum(column) / 6.0
        if lending and defence == PDS and friend not in covered:
            covered.append(friend)


def _harm(threat: Craft) -> float:
    """The damage that one kill saves; a fighter would be back next turn."""
    if isinstance(threat, Group):
        return 2.5 if threat.torpedoes else 1.6
    return 2.5
