"""The odds of a boarding action (BOARD-3)."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from prizecrew.dice.rerolling import Chances
from prizecrew.errors import whole
from prizecrew.fullthrust.odds.barrage import D6, FACES
from prizecrew.fullthrust.odds.outcome import Spread
from prizecrew.fullthrust.systems.boarding import overwhelms

MAX_FACTORS = 200


@dataclass(frozen=True)
class BoardingOdds:
    attackers: int
    defenders: int
    # The chance of taking the ship with 1, 2, ... factors left. Entry 0 is the chance of being beaten off.
    boarders_left: Spread

    @property
    def captured(self) -> float:
        return sum(self.boarders_left[1:])

    @property
    def repelled(self) -> float:
        return self.boarders_left[0]


def boarding_odds(attackers: int, defenders: int) -> BoardingOdds:
    """By each side's boarding factors."""
    whole("the attackers' boarding factors", attackers, 1, MAX_FACTORS)
    whole("the defenders' boarding factors", defenders, 0, MAX_FACTORS)
    totals, under, routed_by = _tables(max(attackers, defenders))
    # Row: the factors that roll; column: the factors that they roll against.
    wins, routs = totals @ under.T, totals @ routed_by.T
    reaches = np.zeros((attackers + 1, defenders + 1))
    reaches[attackers, defenders] = 1
    for attack in range(attackers, 0, -1):
        for defence in range(defenders, 0, -1):
            # A tie is rolled again, so only the other results share the chance of getting here.
            share = reaches[attack, defence] / (wins[attack, defence] + wins[defence, attack])
            reaches[attack, 0] += share * routs[attack, defence]
            reaches[0, defence] += share * routs[defence, attack]
            reaches[attack, defence - 1] += share * max(0, wins[attack, defence] - routs[attack, defence])
            reaches[attack - 1, defence] += share * max(0, wins[defence, attack] - routs[defence, attack])
    return BoardingOdds(attackers, defenders, (float(reaches[0].sum()), *reaches[1:, 0].tolist()))


def _tables(most: int) -> tuple[Chances, Chances, Chances]:
    """By factors and total: the chance of that total, of a lower one, and of one that it overwhelms."""
    size = most * max(FACES) + 1
    totals = np.zeros((most + 1, size))
    totals[0, 0] = 1
    for factors in range(most):
        totals[factors + 1] = np.convolve(totals[factors], D6)[:size]
    under = np.pad(totals.cumsum(axis=1), ((0, 0), (1, 0)))
    return totals, under[:, :size], under[:, [_least_to_stand(total) for total in range(size)]]


def _least_to_stand(total: int) -> int:
    return bisect_left(range(total), True, key=lambda other: not overwhelms(total, other))
