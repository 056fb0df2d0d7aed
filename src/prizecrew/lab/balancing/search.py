"""Try each change alone, race the sets of them that should come nearest to fair, and price the winners afresh."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, cycle, islice

import numpy as np

from prizecrew.errors import InputError
from prizecrew.fullthrust.options import Options
from prizecrew.lab.balancing.changes import Change, Fix
from prizecrew.lab.balancing.measuring import (
    HEAT_BATTLES,
    Finalist,
    Heats,
    Verdicts,
    by_opponent,
    merit,
    under,
    unevenness,
)
from prizecrew.lab.intervals import Estimate, Z
from prizecrew.lab.pricing import scouting
from prizecrew.lab.pricing.fit import Fit, Vector
from prizecrew.lab.pricing.trials import Trials
from prizecrew.lab.racing import Race, battles_to_narrow, varied
from prizecrew.lab.run import Run
from prizecrew.lab.workers import Progress, Workers

# The share of the battles that tries each change alone, and then each round's share and its number of newcomers.
SURVEY = 0.25
ROUNDS = ((0.35, 18), (0.4, 10))
# So many winners go on from a round, and one change is in at most so many newcomers.
WINNERS, MOST_USES = 10, 4
# Luck in the heats outweighs size, and most fixes are of several changes. So every other place goes to the best when a
# unit of size costs this much more.
THRIFT = 0.25
# The rules as they stand are priced with this share of the battles besides.
AS_IT_STANDS = 0.05
# About the battles that put a worth within 1, until the heats show better.
USUAL_COST = 350
# About the fewest that price a fix: finding break-even, and one trial.
LEAST_VERDICT = 2000
# The direct matches and the beam dice take some of a finalist's battles.
SURPLUS = 1.1
# In logs of strength: how far a change usually moves it, and how far several are from the sum of their parts.
USUAL_MOVE, MISFIT = 0.6, 0.06
# The worth of an empty mount is taken to lie between these, and no strength to be less than a tenth of fair.
EMPTY, WEAKEST = (-6, -0.5), 0.1

Changes = tuple[Change, ...]


@dataclass(frozen=True, repr=False)
class Findings:
    # Best first. The rules as they stand are among them only if they may be fair.
    candidates: Sequence[Finalist]
    current: Finalist
    changes: Sequence[Change]
    most_changes: int
    # How many sets of changes were fought.
    tried: int
    battles: int
    run: Run


@dataclass(frozen=True)
class Search:
    """`amend` makes the rules with some changes, or refuses. A finalist gets at most `most` battles to be `within`."""

    trials: Trials
    changes: Sequence[Change]
    amend: Callable[[Changes], Options]
    most_changes: int
    fixes: int
    battles: int
    within: float
    most: int

    def run(self, workers: Workers, progress: Progress) -> Findings:
        return _Work(self, workers, progress).findings()

    def keep(self, number: int) -> int:
        """How many go on from this round, counted from 1."""
        return self.fixes if number == len(ROUNDS) else WINNERS

    @property
    def expected(self) -> int:
        """About how many battles it fights in all."""
        singles, each = 1 + len(self.changes), Heats(self.trials).trial.battles
        sets = sum(math.comb(len(self.changes), count) for count in range(self.most_changes + 1))
        heats = battles_to_narrow(singles, each, singles, SURVEY * self.battles) + sum(
            battles_to_narrow(min(sets, WINNERS + places), each, self.keep(number), share * self.battles)
            for number, (share, places) in enumerate(ROUNDS, 1)
        )
        verdicts = [AS_IT_STANDS * self.battles, *[min(self.most, USUAL_COST / self.within**2)] * self.fixes]
        return heats + int(sum(max(LEAST_VERDICT, battles) for battles in verdicts))


class _Work:
    def __init__(self, search: Search, workers: Workers, progress: Progress) -> None:
        self.search, self.workers, self.expected = search, workers, search.expected
        self.race = Race(workers, lambda done, expected: progress(done, max(expected, self.expected)), self.expected)
        # Each fix's rows from each round that it was in, and the worth that they give.
        self.rows: dict[Fix, dict[int, Vector]] = {}
        self.worths: dict[Fix, Estimate] = {}
        self.merits: dict[Fix, float] = {}

    def findings(self) -> Findings:
        search, unchanged = self.search, Fix((), self.search.trials.subject.rules)
        (current,) = self._confirm([unchanged], int(AS_IT_STANDS * search.battles))
        singles = [unchanged, *self._legal((change,) for change in search.changes)]
        best = self._narrow(0, current.trials, singles, SURVEY, len(singles))[:WINNERS]
        if current.unfair:
            best = [fix for fix in best if fix.changes]
        # From here on the carriers should be about as strong as their twins.
        level = replace(current.trials, aim=replace(current.trials.aim, gap=0))
        for number, (share, places) in enumerate(ROUNDS, 1):
            if not self.race.cancelled:
                hopefuls = list(islice(self._legal(self._promising(current, best)), places))
                best = self._narrow(number, level, best + hopefuls, share, search.keep(number))
        best, self.expected = varied(best, search.fixes, _alike), 0
        finalists = self._confirm(best, self._enough(best))
        current = next((each for each in finalists if each.fix == unchanged), current)
        if current.judgement == "fair" and unchanged not in best:
            finalists.append(current)
        finalists = [each for each in finalists if each.fix.changes or not each.unfair] or finalists
        ranked = sorted(finalists, key=lambda each: each.rank)[: search.fixes]
        tried, run = len(self.rows.keys() - {unchanged}), Run.of(self.workers, search.trials.seed)
        return Findings(ranked, current, search.changes, search.most_changes, tried, self.race.battles, run)

    def _legal(self, sets: Iterator[Changes]) -> Iterator[Fix]:
        for changes in sets:
            with suppress(InputError):
                fix = Fix(changes, self.search.amend(changes))
                under(self.search.trials, fix.rules)
                yield fix

    def _narrow(self, number: int, trials: Trials, field: list[Fix], share: float, keep: int) -> list[Fix]:
        def judged(fix: Fix, blocks: list[Vector]) -> float:
            self.rows.setdefault(fix, {})[number] = np.concatenate(blocks)
            fit = Fit(np.concatenate(list(self.rows[fix].values())))
            worth = self.worths[fix] = fit.worth()
            # What is known only roughly is likely to be further from fair than it looks.
            miss = math.hypot(worth.value - 1, worth.margin / Z)
            self.merits[fix] = merit(1 + miss, fix.size, unevenness(by_opponent(fit, trials)))
            return self.merits[fix]

        def pick(ranked: list[Fix], places: int) -> list[Fix]:
            simple = sorted(ranked, key=lambda fix: THRIFT * fix.size - self.merits.get(fix, -math.inf))
            taken: list[Fix] = []
            for order in islice(cycle((ranked, simple)), places):
                rest = [fix for fix in order if fix not in taken]
                taken = varied(taken + rest, len(taken) + 1, _alike, 1 if places <= self.search.fixes else 2)
            return taken

        battles = int(share * self.search.battles)
        return self.race.narrow(field, Heats(trials).trial, judged, keep=keep, battles=battles, pick=pick)

    def _promising(self, current: Finalist, entered: list[Fix]) -> Iterator[Changes]:
        """The sets of most merit by a forecast. Each builds on a fix `entered`, and each change earns its place."""
        forecast, changes = self._forecast(current), sorted(self.search.changes)
        merits = {
            chosen: merit(forecast(chosen), sum(change.size for change in chosen))
            for count in range(1, self.search.most_changes + 1)
            for chosen in combinations(changes, count)
            if len({change.key for change in chosen}) == count
        }
        taken, uses = {fix.changes for fix in entered}, Counter[object]()
        proven = set[Change]().union(*taken)
        for chosen in sorted(merits, key=lambda chosen: -merits[chosen]):
            parts = combinations(chosen, len(chosen) - 1) if len(chosen) > 1 else ()
            # One wrong forecast must not spoil the whole field.
            fresh = chosen not in taken and all(uses[change] < MOST_USES for change in chosen)
            if (
                fresh
                and (len(chosen) < 2 or not proven.isdisjoint(chosen))
                and all(merits[part] < merits[chosen] for part in parts)
            ):
                uses.update(chosen)
                yield chosen

    def _forecast(self, current: Finalist) -> Callable[[Changes], float]:
        """Strength is worth above an empty mount's. Each change multiplies it, by a factor fitted to all the heats."""
        dice = current.beam_dice
        empty = 1 - (current.worth - 1) / (dice.value - 1) if dice and not dice.holds(1) else np.mean(EMPTY)
        empty, changes = float(np.clip(empty, *EMPTY)), self.search.changes
        terms = np.array([[1, *(change in fix.changes for change in changes)] for fix in self.worths], dtype=float)
        values, margins = np.array([(each.value, each.margin) for each in self.worths.values()]).T
        strengths = np.maximum(values - empty, WEAKEST * (1 - empty))
        weighted = terms.T / ((margins / Z / strengths) ** 2 + MISFIT**2)
        prior = np.diag([1e-6, *[USUAL_MOVE**-2] * len(changes)])
        # Rounded, so that no machine's last digit can change the field.
        start, *moves = np.linalg.solve(weighted @ terms + prior, weighted @ np.log(strengths)).round(4).tolist()
        move = dict(zip(changes, moves, strict=True))
        return lambda chosen: empty + math.exp(start + sum(map(move.__getitem__, chosen)))

    def _enough(self, finalists: list[Fix]) -> int:
        """The battles that should put each within the precision, going by its heats."""
        rows = {fix: sum(map(len, self.rows[fix].values())) for fix in finalists if fix in self.rows}
        costs = [count * 2 * HEAT_BATTLES * self.worths[fix].margin ** 2 for fix, count in rows.items()] or [USUAL_COST]
        return max(1, int(min(self.search.most, SURPLUS * float(np.median(costs)) / self.search.within**2)))

    def _confirm(self, fixes: list[Fix], battles: int) -> list[Finalist]:
        aim = partial(scouting.aimed, workers=self.workers, count=self.race.count)
        verdicts = Verdicts({fix: aim(under(self.search.trials, fix.rules)) for fix in fixes})
        outcomes = self.race.confirm(fixes, verdicts.trial, battles)
        return [Finalist.of(fix, verdicts, blocks) for fix, blocks in outcomes.items()]


def _alike(one: Fix, other: Fix) -> bool:
    return one.keys == other.keys
