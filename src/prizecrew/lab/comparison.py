"""Two matchups that differ in one thing, fought battle for battle with the same deployments and dice."""

from dataclasses import dataclass, field
from operator import sub

from prizecrew.lab.intervals import Estimate, battles_for
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.rounds import Goal
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Progress, Workers

# Enough pairs to learn how much they vary.
FIRST_ROUND = 400


@dataclass
class Paired:
    before: Totals = field(default_factory=Totals)
    after: Totals = field(default_factory=Totals)
    # Of each pair's measures, after less before.
    differences: Totals = field(default_factory=Totals)

    @classmethod
    def of(cls, before: tuple[list[list[int]], Totals], after: tuple[list[list[int]], Totals]) -> "Paired":
        differences = [list(map(sub, new, old)) for old, new in zip(before[0], after[0], strict=True)]
        return cls(before[1], after[1], Totals.of(differences))

    def add(self, later: "Paired") -> None:
        self.before.add(later.before)
        self.after.add(later.after)
        self.differences.add(later.differences)

    @property
    def difference(self) -> Estimate:
        """In the first fleet's score. A win that becomes a loss moves its lead by 2."""
        return self.differences.mean("lead", step=2).times(0.5)


@dataclass(frozen=True)
class Pair:
    before: Matchup
    after: Matchup

    def __call__(self, start: int, stop: int) -> Paired:
        return Paired.of(self.before.measure(start, stop), self.after.measure(start, stop))


@dataclass(frozen=True, repr=False)
class Contrast:
    """`change` says what differs, as it is typed and so that it can follow "With"."""

    change: str
    change_in_words: str
    matchups: Pair
    totals: Paired
    run: Run

    @property
    def pairs(self) -> int:
        return self.totals.differences.battles

    @property
    def difference(self) -> Estimate:
        """What the change adds to the first fleet's score: its wins plus half the draws, as a share of the battles."""
        return self.totals.difference

    @property
    def tie(self) -> bool:
        return self.difference.holds(0)


def goal_within(within: float) -> Goal:
    # A difference has at most four times the variance of a win rate.
    return Goal(min(FIRST_ROUND, battles_for(within)), 4 * battles_for(within) + FIRST_ROUND, within)


def contrast(pair: Pair, goal: Goal, workers: Workers, progress: Progress) -> Paired:
    totals = Paired()
    goal.pursue(
        workers, pair, totals.add, lambda: totals.difference.margin, lambda done, of: progress(2 * done, 2 * of)
    )
    return totals
