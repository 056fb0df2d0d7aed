"""A price, and how it varies with the opponent and with the ships that carry the subject."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from prizecrew.errors import InputError
from prizecrew.lab.intervals import Estimate, mean
from prizecrew.lab.pricing.fit import Fit, Mask, Worth
from prizecrew.lab.pricing.trials import CYCLE, SCREENS, SHARES, Trial, Trials
from prizecrew.lab.rounds import Goal
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Progress, Workers

# With fewer trials than these the intervals are too narrow, so no price, or no row of the breakdown, is given.
LEAST_TRIALS = 5 * len(CYCLE)
LEAST_IN_ROW = 40
FIRST_ROUND = 10 * len(CYCLE)
SIZES = {"under 60": (0, 60), "60 to 100": (60, 100), "over 100": (100, np.inf)}
# The edges of the bands of handicap that the chart shows, as logs.
BANDS = np.linspace(-0.45, 0.45, 10)


@dataclass(frozen=True)
class Band:
    """The scores of the trials in which the twin had about `ratio` times the opponent's points."""

    ratio: float
    carrier: Estimate
    twin: Estimate


@dataclass(frozen=True, repr=False)
class Appraisal:
    trials: Trials
    # The number of trials, those for the breakdown among them.
    count: int
    overall: Worth
    breakdown: dict[str, dict[str, Worth]]
    bands: list[Band]
    # The mean share of a carrier's guns, or for a design of its points, that is the subject.
    share: float
    # The number of a trial in which the carrier won about as often as it lost.
    evenest: int
    # Of the carriers' battles, in the trials that give the price.
    totals: Totals
    # The precision that was asked for, or 0.
    within: float
    run: Run

    @classmethod
    def of(cls, trials: Trials, fit: Fit, totals: Totals, within: float, run: Run) -> Self:
        share = float(fit.column["share"][fit.main].mean())
        unevenness = np.abs(fit.column["carrier_score"] - 0.5) + np.abs(fit.ratio)
        evenest = int(np.where(fit.main, unevenness, np.inf).argmin())
        overall, breakdown = fit.measure(fit.main), _breakdown(trials, fit)
        return cls(trials, len(fit.main), overall, breakdown, _bands(fit), share, evenest, totals, within, run)

    @property
    def battles(self) -> int:
        return self.count * self.trials.battles_each

    @property
    def worth(self) -> float:
        """As a multiple of the list price."""
        return self.overall.worth.value

    @property
    def interval(self) -> tuple[float, float]:
        return self.overall.worth.interval

    @property
    def beam_dice(self) -> Estimate | None:
        return self.overall.beam_dice


def gather(trials: Trials, goal: Goal, workers: Workers, progress: Progress) -> tuple[Fit, Totals]:
    batches, totals, each = [np.empty((0, len(Trial._fields)))], Totals(), trials.battles_each

    def add(batch: tuple[list[Trial], Totals]) -> None:
        batches.append(np.array(batch[0], dtype=float))
        totals.add(batch[1])

    def margin() -> float:
        fit = Fit(np.concatenate(batches))
        return fit.worth(fit.main).margin

    goal.pursue(workers, trials, add, margin, lambda done, of: progress(each * done, each * of))
    if len(table := np.concatenate(batches)) < LEAST_TRIALS:
        raise InputError(f"stopped after {len(table) * each:,} battles; a price needs {LEAST_TRIALS * each:,}")
    return Fit(table), totals


def _breakdown(trials: Trials, fit: Fit) -> dict[str, dict[str, Worth]]:
    column, main = fit.column, fit.main
    nearest_share = np.abs(column["share"][:, None] - SHARES).argmin(axis=1)

    def by_size(size: str) -> dict[str, Mask]:
        return {name: main & (low <= column[size]) & (column[size] < high) for name, (low, high) in SIZES.items()}

    groups = {
        "opponent": {name: main & (column["opponent"] == at) for at, name in enumerate(trials.opponents)},
        "screens": {f"level {level}": column["screens"] == level for level in SCREENS},
        "enemy_size": by_size("enemy_size"),
        "own_size": by_size("own_size"),
        "navy": {name: main & (column["navy"] == at) for at, name in enumerate(trials.subject.navies)},
        "share": {f"{share:.0%}": (column["rearmed"] == 1) & (nearest_share == at) for at, share in enumerate(SHARES)},
    }
    return {
        name: {label: fit.measure(among) for label, among in rows.items() if among.sum() >= LEAST_IN_ROW}
        for name, rows in groups.items()
        if len(rows) > 1
    }


def _bands(fit: Fit) -> list[Band]:
    found = []
    for low, high in pairwise(BANDS):
        among = fit.main & (low <= fit.ratio) & (fit.ratio < high)
        if among.sum() >= 5:
            scores = (fit.column[arm][among] for arm in ("carrier_score", "twin_score"))
            estimates = (mean(float(each.sum()), float(each @ each), len(each), 0.5) for each in scores)
            found.append(Band(float(np.exp(fit.ratio[among].mean())), *estimates))
    return found
