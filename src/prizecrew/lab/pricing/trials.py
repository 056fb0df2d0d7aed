"""One trial: a fleet and its twin each fight the same opponent, whose budget has a random handicap."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from prizecrew.fullthrust.captains.roster import CaptainLike
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.engagement import MAX_BATTLES, Engagement
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.lab import tally
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.pricing.subjects import Lineup, Navies, Subject, SystemSubject, draw, pick
from prizecrew.lab.totals import WINS, Totals

BUDGETS = (600, 1800)
# The log of the ratio of the two budgets is normal, with this standard deviation.
HANDICAP = 0.2
# Battles in a trial. Both numbers are even, so that each fleet has each side as often.
PAIRS = 8
SILENCED_BATTLES = 4

SHARES = (0.25, 0.5, 0.75, 1.0)
SCREENS = (0, 1, 2)
AS_DRAWN = -1
# Trials repeat this cycle of (share, the opponent's screens). Those that set neither give the price; the rest are
# experiments for its breakdown.
_MAIN = (0.0, AS_DRAWN)
_SIDE = [(share, AS_DRAWN) for share in SHARES] + [(0.0, level) for level in SCREENS] * 2
CYCLE = [setting for side in _SIDE for setting in (_MAIN, _MAIN, side)]


class Trial(NamedTuple):
    """Scores are wins plus half the draws, as a share of the battles. A size is a mean mass, weighted by mass."""

    navy: int
    opponent: int
    # 1 if the share was set for the breakdown.
    rearmed: int
    screens: int
    share: float
    own_size: float
    enemy_size: float
    stake: float
    carrier_points: float
    twin_points: float
    enemy_points: float
    carrier_score: float
    twin_score: float
    silenced_score: float


@dataclass(frozen=True, eq=False)
class Trials:
    """Trial n of a seed is always the same."""

    subject: Subject
    opponents: Navies
    scenario: Scenario
    captains: tuple[CaptainLike, CaptainLike]
    seed: int

    @property
    def battles_each(self) -> int:
        return 2 * PAIRS + (SILENCED_BATTLES if isinstance(self.subject, SystemSubject) else 0)

    @cached_property
    def _opponents(self) -> list[Navy]:
        return [Navy(designs, self.subject.rules.kinds) for designs in self.opponents.values()]

    def draw(self, number: int) -> tuple[Lineup, int, Fleet]:
        """The fleet and its twins, the opponent's navy and the opponent."""
        random, (share, screens) = Random(f"price {self.seed} {number}"), CYCLE[number % len(CYCLE)]
        budget = BUDGETS[0] * (BUDGETS[1] / BUDGETS[0]) ** random.random()
        lineup = self.subject.lineup(budget, share or self.subject.share, random)
        handicap = NormalDist(0, HANDICAP).inv_cdf(0.001 + 0.998 * random.random())
        navy = pick(random, len(self.opponents))
        enemy = draw(self._opponents[navy], self.subject.points(lineup.twin) * math.exp(handicap), random)
        if screens != AS_DRAWN:
            enemy = Fleet.of(*(replace(design, screens=screens) for design in enemy.designs))
        return lineup, navy, enemy

    def matchup(self, number: int, fleet: Fleet, enemy: Fleet) -> Matchup:
        engagement = Engagement((fleet, enemy), self.scenario, self.subject.rules)
        return Matchup(engagement, self.captains, self.seed * MAX_BATTLES + number)

    def matchup_of(self, number: int) -> Matchup:
        """The carrier against its opponent."""
        lineup, _, enemy = self.draw(number)
        return self.matchup(number, lineup.carrier, enemy)

    def __call__(self, start: int, stop: int) -> tuple[list[Trial], Totals]:
        """The trials, and the totals of the battles that the carriers fought in those that give the price."""
        trials, rows, counted, uncounted = [], [], tally.Counter(), tally.Counter()
        for number in range(start, stop):
            (share, screens), (lineup, navy, enemy) = CYCLE[number % len(CYCLE)], self.draw(number)
            main = (share, screens) == _MAIN
            carrier, twin, silenced = (
                self.matchup(number, fleet, enemy).fight(0, battles, counter) if fleet else []
                for fleet, battles, counter in (
                    (lineup.carrier, PAIRS, counted if main else uncounted),
                    (lineup.twin, PAIRS, uncounted),
                    (lineup.silenced, SILENCED_BATTLES, uncounted),
                )
            )
            rows += carrier if main else []
            setting = lineup.navy, navy, int(share > 0), screens, lineup.share
            points = map(self.subject.points, (lineup.carrier, lineup.twin, enemy))
            scores = map(_score, (carrier, twin, silenced))
            trials.append(Trial(*setting, _size(lineup.carrier), _size(enemy), lineup.stake, *points, *scores))
        return trials, Totals.of(rows, counted)


def _size(fleet: Fleet) -> float:
    return sum(design.mass**2 for design in fleet.designs) / sum(design.mass for design in fleet.designs)


def _score(rows: list[list[int]]) -> float:
    return (1 + sum(row[WINS[0]] - row[WINS[1]] for row in rows) / len(rows)) / 2 if rows else math.nan
