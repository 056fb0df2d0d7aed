"""A price, its check, and how it varies with the opponent and with the ships that carry the subject."""

from bisect import bisect
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from prizecrew.errors import InputError
from prizecrew.lab.intervals import Estimate, mean
from prizecrew.lab.pricing import matches, scouting
from prizecrew.lab.pricing.fit import Fit, Mask, Priced, Vector, Worth
from prizecrew.lab.pricing.matches import Match, Outcome
from prizecrew.lab.pricing.trials import Row, Trials
from prizecrew.lab.rounds import Goal
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Progress, Task, Workers

LEAST_BATTLES = 3_000
# With fewer trials than these no price, or no row of the breakdown, is given.
LEAST_TRIALS = 40
LEAST_IN_ROW = 24
FIRST_ROUND = 120
# A run this long, or this precise, scouts three times as much.
LONG_RUN, FINE = 40_000, 0.1
# Each direct match and each experiment grows by so much for each trial that gives the price.
PAIRINGS, LEAST_PAIRINGS = 0.055, 32
EXPERIMENTS, LEAST_FOR_EXPERIMENTS = 0.0125, 15_000
# A direct match confirms a fair price if its whole interval is this near to even.
NEAR_EVEN = 0.05
SHARES = (0.25, 0.5, 0.75, 1.0)
SCREENS = (0, 1, 2)
SIZES = {"under 60": (0, 60), "60 to 100": (60, 100), "over 100": (100, np.inf)}
BANDS = 8

Breakdown = dict[str, dict[str, Worth]]


@dataclass(frozen=True)
class Band:
    """The scores of the fleets whose twins had about `ratio` times the points for an even fight."""

    ratio: float
    carrier: Estimate
    twin: Estimate


@dataclass(frozen=True, repr=False)
class Appraisal(Priced):
    # Of every sort.
    battles: int
    breakdown: Breakdown
    # The direct matches at the list price and at the price found, if the run got so far.
    at_list: Outcome | None
    at_worth: Outcome | None
    bands: list[Band]
    # The mean share of a carrier's guns, or for a design of its points, that is the subject.
    share: float
    # Of the carriers' battles, in the trials that give the price.
    totals: Totals
    # The precision that was asked for, or 0.
    within: float
    run: Run

    @classmethod
    def of(cls, trials: Trials, battles: int, within: float, workers: Workers, progress: Progress) -> Self:
        """From at most about so many battles, or fewer once it is known to `within`, if that is not 0."""
        work = _Work(workers, progress, 0 if within else battles)
        long = within <= FINE and battles >= LONG_RUN
        trials = scouting.aimed(trials, workers, scouting.SCOUTS * (3 if long else 1), work.count)
        fit, totals = work.price(trials, battles, within)
        overall, share = fit.measure(), float(fit.column["share"].mean())
        prices = (1, overall.worth.value) if overall.bounded else (1,)
        at_list, at_worth, *_ = *work.matches(trials, prices, fit.trials), None, None
        breakdown = _breakdown(trials, fit) | work.experiments(trials, share, fit.trials)
        found = work.done, breakdown, at_list, at_worth, _bands(fit), share, totals
        return cls(trials, overall, fit.evenest(), *found, within, Run.of(workers, trials.seed))

    @property
    def confirmed(self) -> bool | None:
        """Whether the direct match at the list price says the same. None if it is too rough to tell, or was not had."""
        if not self.at_list or self.judgement == "unsure":
            return None
        lead, near = self.at_list.lead, 2 * NEAR_EVEN
        if self.unfair:
            return None if lead.holds(0) else (lead.value > 0) == (self.worth > 1)
        if lead.low > near or lead.high < -near:
            return False
        return (-near <= lead.low and lead.high <= near) or None


def _pairings(trials: int) -> int:
    return LEAST_PAIRINGS + int(PAIRINGS * trials)


@dataclass
class _Work:
    """The stages of a price, and a count of their battles."""

    workers: Workers
    progress: Progress
    # The battles that were asked for, or 0 for a precision.
    asked: int
    done: int = 0
    expected: int = LEAST_BATTLES

    def _experiment(self, trials: int) -> int:
        short = self.asked < LEAST_FOR_EXPERIMENTS if self.asked else trials < 3 * FIRST_ROUND
        return 0 if short else max(LEAST_IN_ROW, int(EXPERIMENTS * trials))

    def count(self, battles: int) -> None:
        self.done += battles
        self.progress(self.done, max(self.done, self.asked or self.expected))

    def price(self, trials: Trials, battles: int, within: float) -> tuple[Fit, Totals]:
        batches, totals, scouted, each = [np.empty((0, len(Row._fields)))], Totals(), self.done, trials.battles_each

        def whole_run(count: int) -> int:
            experiments = len(SHARES + SCREENS) * self._experiment(count)
            return scouted + each * (count + experiments) + 2 * matches.BATTLES * _pairings(count)

        def add(batch: tuple[list[Row], Totals]) -> None:
            batches.append(np.array(batch[0], dtype=float))
            totals.add(batch[1])

        def heard(done: int, expected: int) -> None:
            self.expected = whole_run(expected)
            self.count(scouted + each * done - self.done)

        most = max(LEAST_TRIALS, bisect(range(battles), battles, key=whole_run) - 1)
        goal = Goal(FIRST_ROUND, most, within, len(trials.opponents)) if within else Goal.exactly(most)
        goal.pursue(self.workers, trials, add, lambda: Fit(np.concatenate(batches)).worth().margin, heard)
        if len(table := np.concatenate(batches)) < 2 * LEAST_TRIALS:
            needed = max(LEAST_BATTLES, scouted + each * LEAST_TRIALS)
            raise InputError(f"stopped after {self.done:,} battles; a price needs {needed:,}")
        self.expected = whole_run(len(table) // 2)
        return Fit(table), totals

    def matches(self, trials: Trials, prices: tuple[float, ...], count: int) -> list[Outcome]:
        played = [Match(replace(trials, series=10 + at), price) for at, price in enumerate(prices)]
        scores: dict[Task[list[float]], list[float]] = {Task(match, _pairings(count)): [] for match in played}
        for task, batch in self.workers.run(list(scores)):
            scores[task] += batch
            self.count(matches.BATTLES * len(batch))
        return [] if self.workers.cancelled else list(map(Outcome.of, played, scores.values()))

    def experiments(self, trials: Trials, share: float, count: int) -> Breakdown:
        """Trials with every enemy's screens set, or with the fleet re-armed to a set share."""
        changes: dict[tuple[str, str], dict[str, Any]] = {("screens", f"level {n}"): {"screens": n} for n in SCREENS}
        for each in SHARES:
            aim = replace(trials.aim, gap=float(np.clip(trials.aim.gap * each / share, -1, 1)))
            changes["share", f"{each:.0%}"] = {"subject": replace(trials.subject, share=each), "aim": aim}
        tasks = [Task(replace(trials, series=20, **change), self._experiment(count)) for change in changes.values()]
        rows = {task: list[Row]() for task in tasks}
        for task, (batch, _) in self.workers.run(tasks):
            rows[task] += batch
            self.count(len(batch) // 2 * trials.battles_each)
        found: Breakdown = {"screens": {}, "share": {}}
        for (group, label), table in zip(changes, rows.values(), strict=True):
            if len(table) >= 2 * LEAST_IN_ROW:
                found[group][label] = Fit(table).measure()
        return found


def _breakdown(trials: Trials, fit: Fit) -> Breakdown:
    column = fit.column

    def by_size(size: str) -> dict[str, Mask]:
        return {name: (low <= column[size]) & (column[size] < high) for name, (low, high) in SIZES.items()}

    groups = {
        "opponent": {name: column["opponent"] == at for at, name in enumerate(trials.opponents)},
        "enemy_size": by_size("enemy_size"),
        "own_size": by_size("own_size"),
        "navy": {name: column["navy"] == at for at, name in enumerate(trials.subject.navies)},
    }
    return {
        name: {label: fit.among(rows).measure() for label, rows in group.items() if rows.sum() >= 2 * LEAST_IN_ROW}
        for name, group in groups.items()
        if not any(rows.all() for rows in group.values())
    }


def _bands(fit: Fit) -> list[Band]:
    def scored(scores: Vector) -> Estimate:
        return mean(float(scores.sum()), float(scores @ scores), len(scores), 0.5)

    arms = fit.column["carrier_score"], fit.column["twin_score"]
    return [
        Band(float(np.exp(fit.handicap[rows].mean())), *(scored(arm[rows]) for arm in arms))
        for rows in np.array_split(fit.handicap.argsort(kind="stable"), BANDS)
    ]
