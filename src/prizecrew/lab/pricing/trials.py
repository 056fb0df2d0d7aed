"""One trial: an opponent is drawn, then a fleet a little weaker and one a little stronger. Each fights it, and so does
each one's twin.

To price cheaply, with no breakdown or direct match: `rows, _ = trials(0, 100)`, then `Fit(rows).worth()`. Trial n has
the same ships and dice whatever the rules say of the subject, so `replace(trials, subject=other)` races like with like.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from random import Random
from typing import NamedTuple

from prizecrew.fullthrust.captains.roster import CaptainLike
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip
from prizecrew.fullthrust.engagement import MAX_BATTLES, Engagement
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.lab import tally
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.pricing.subjects import Lineup, Navies, Subject, SystemSubject, draw, pick
from prizecrew.lab.tally import HUNDREDTHS, MEASURES
from prizecrew.lab.totals import WINS, Totals

BUDGETS = (600, 1800)
# Each series has its own run of trial numbers, and so its own fleets and dice.
SERIES = 10_000_000
# A trial's handicap is the aim's, times a number in this range.
JITTER = (0.5, 1.5)


class Row(NamedTuple):
    """One fleet of a trial. Scores are wins plus half the draws, as a share of the battles; margins run from -1 to 1.

    A size is a mean mass, weighted by mass. `par` is the budget that the handicap is measured from, and `even` the one
    that was expected to give the twin an even fight.
    """

    trial: int
    navy: int
    opponent: int
    share: float
    own_size: float
    enemy_size: float
    stake: float
    carrier_points: float
    twin_points: float
    par: float
    even: float
    carrier_score: float
    twin_score: float
    silenced_score: float
    carrier_margin: float
    twin_margin: float


@dataclass(frozen=True)
class Aim:
    """Where to fight, in logs of a budget over par."""

    # A twin has an even fight at the sum of these for its navy and its opponent.
    navies: Sequence[float] = ()
    opponents: Sequence[float] = ()
    # How much stronger a fleet is than its twin.
    gap: float = 0
    # A handicap that wins about three battles in four.
    spread: float = 0.13

    def even(self, navy: int, opponent: int) -> float:
        return self.navies[navy] + self.opponents[opponent] if self.navies else 0

    def handicaps(self, navy: int, opponent: int, random: Random) -> tuple[float, float]:
        """They lie either side of break-even, and are wide enough to reach both the fleet's and the twin's."""
        centre = self.even(navy, opponent) - self.gap / 2
        reach = max(self.spread, abs(self.gap) / 2) * random.uniform(*JITTER)
        return centre - reach, centre + reach


@dataclass(frozen=True)
class Part:
    """What a scenario fixes of one side: ships that are always there, and the points to be drawn beside them."""

    ships: tuple[Design, ...] = ()
    points: int | None = None
    # Of those ships, where the scenario may call them by name.
    names: tuple[str, ...] = ()

    def named(self, designs: Sequence[Design]) -> tuple[FleetShip, ...]:
        """For designs that begin with its own."""
        return tuple(map(FleetShip, designs, chain(self.names, repeat(""))))


@dataclass(frozen=True, eq=False)
class Trials:
    """The subject is on the scenario's first side. Trial n of a seed is always the same."""

    subject: Subject
    opponents: Navies
    scenario: Scenario
    captains: tuple[CaptainLike, CaptainLike]
    seed: int
    parts: tuple[Part, Part] = (Part(), Part())
    aim: Aim = Aim()
    series: int = 0
    # Battles for each fleet and each twin. Both numbers are even, so that a fleet has each side as often.
    battles: int = 6
    # For the stronger fleet with nothing in the subject's place. Only beam dice need them.
    silenced_battles: int = 2
    # The level of screen that every enemy is given.
    screens: int | None = None

    @property
    def battles_each(self) -> int:
        return 4 * self.battles + (self.silenced_battles if isinstance(self.subject, SystemSubject) else 0)

    @cached_property
    def _opponents(self) -> list[Navy]:
        return [self.subject.navy(designs) for designs in self.opponents.values()]

    @cached_property
    def _further_points(self) -> list[int]:
        further = ([group.ships for group in role.others if group.ships] for role in self.scenario.sides)
        return [sum(self.subject.points(fleet.designs) for fleet in fleets) for fleets in further]

    def random(self, number: int, purpose: str) -> Random:
        return Random(f"price {self.seed} {self.series * SERIES + number} {purpose}")

    def setting(self, number: int) -> tuple[int, int, list[Design], float]:
        """The navy, the opponent's navy, the opponent, and par."""
        random, (ours, theirs) = self.random(number, "enemy"), self.parts
        navy, opponent = pick(random, len(self.subject.navies)), number % len(self.opponents)
        budget = self.subject.suited(BUDGETS[0] * (BUDGETS[1] / BUDGETS[0]) ** random.random())
        budget = (ours.points or budget) if theirs.points is None else theirs.points
        drawn = draw(self._opponents[opponent], budget, random) if budget else []
        enemy = list(map(self.subject.fitted, (*theirs.ships, *drawn)))
        if self.screens is not None:
            enemy = [replace(design, screens=self.screens) for design in enemy]
        points = sum(map(self._opponents[opponent].points.__getitem__, drawn))
        return navy, opponent, enemy, ours.points or points or self.subject.points(enemy)

    def draw(self, number: int) -> tuple[int, list[Design], float, list[Lineup]]:
        """The opponent's navy, the opponent, par, and the weaker and the stronger fleet."""
        navy, opponent, enemy, par = self.setting(number)
        handicaps = self.aim.handicaps(navy, opponent, self.random(number, "handicap"))
        # From the same lots, so that the two differ in their points more than in their luck.
        lineups = [self.subject.lineup(navy, par * math.exp(each), self.random(number, "fleet")) for each in handicaps]
        return opponent, enemy, par, lineups

    def matchup(self, number: int, ours: list[Design], enemy: Fleet) -> Matchup:
        own, theirs = self.parts
        fleets = Fleet((*map(FleetShip, ours), *own.named(own.ships))), Fleet(theirs.named(enemy.designs))
        engagement = Engagement(fleets, self.scenario, self.subject.rules)
        return Matchup(engagement, self.captains, self.seed * MAX_BATTLES + self.series * SERIES + number)

    def matchup_of(self, number: int, stronger: bool = False) -> Matchup:
        """A carrier against its opponent."""
        _, enemy, _, lineups = self.draw(number)
        return self.matchup(number, lineups[stronger].carrier, Fleet.of(*enemy))

    def __call__(self, start: int, stop: int) -> tuple[list[Row], Totals]:
        """Two rows for each trial, and the totals of the carriers' battles."""
        rows, fought, counted, uncounted = [], [], tally.Counter(), tally.Counter()
        for number in range(start, stop):
            opponent, ships, par, lineups = self.draw(number)
            enemy, sizes = Fleet.of(*ships), (_size(lineups[0].carrier + lineups[1].carrier), _size(ships))
            for lineup, silenced_battles in zip(lineups, (0, self.silenced_battles), strict=True):
                carrier, twin, silenced = (
                    self.matchup(number, fleet, enemy).fight(0, battles, counter) if fleet and battles else []
                    for fleet, battles, counter in (
                        (lineup.carrier, self.battles, counted),
                        (lineup.twin, self.battles, uncounted),
                        (lineup.silenced, silenced_battles, uncounted),
                    )
                )
                fought += carrier
                ours, twins, theirs = map(self.subject.points, (lineup.carrier, lineup.twin, ships))
                points = lineup.stake, ours, twins, par, par * math.exp(self.aim.even(lineup.navy, opponent))
                scores = score(carrier), score(twin), score(silenced)
                margins = self._margin(carrier, ours, theirs), self._margin(twin, twins, theirs)
                rows.append(Row(number, lineup.navy, opponent, lineup.share, *sizes, *points, *scores, *margins))
        return rows, Totals.of(fought, counted)

    def _margin(self, battles: list[list[int]], ours: int, theirs: int) -> float:
        """The lead in victory points, as a share of all those scored; or else in the share of each fleet lost."""
        total = dict(zip(MEASURES, map(sum, zip(*battles, strict=True)), strict=True))
        if self.scenario.on_points(self.subject.rules):
            won, lost = total["victory_points0"], total["victory_points1"]
            return float((won - lost) / (abs(won) + abs(lost) or 1))
        ours, theirs = ours + self._further_points[0], theirs + self._further_points[1]
        return float(total["points_lost1"] / theirs - total["points_lost0"] / ours) / HUNDREDTHS / len(battles)


def _size(designs: list[Design]) -> float:
    return sum(design.mass**2 for design in designs) / sum(design.mass for design in designs)


def score(battles: list[list[int]]) -> float:
    return (1 + sum(row[WINS[0]] - row[WINS[1]] for row in battles) / len(battles)) / 2 if battles else math.nan
