"""From trials to a price.

One curve of score against the log of a fleet's value is fitted to the twins and the carriers together. A twin's value
is its points, and the worth of the subject is the multiple of its list price that puts the carriers on the same curve.
Battles in one trial share their fleets, so each trial counts as one observation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from prizecrew.lab.intervals import Estimate, student
from prizecrew.lab.pricing.trials import Row, Trials

Vector = NDArray[np.float64]
Mask = NDArray[np.bool_]
Judgement = Literal["overpriced", "fair", "underpriced", "unsure"]

# A worth is fair if it is this near to 1, and is known to twice that.
FAIR = 0.1
# Worths are looked for within this many list prices of 0, and an interval that ends here is open.
BOUND = 100.0
# A fleet is never taken to be worth less than this share of its twin, nor the twin of it.
FLOOR = 0.02
# Keeps the fit finite where a navy wins or loses every battle.
RIDGE = 1e-3
# Past this many standard deviations of the handicaps, the answer rests on the curve's shape more than on battles.
TRIED = 3
# By Lanchester's square law, a fleet's firepower goes as this power of its value.
LANCHESTER = 2


@dataclass(frozen=True)
class Worth:
    """`worth` is in list prices. `beam_dice` is what it does for each die that beams in its place would roll."""

    trials: int
    worth: Estimate
    beam_dice: Estimate | None
    # The change in score when it takes the place of the yardstick, with nothing repriced.
    score_change: float
    # Whether the carriers, or the silenced fleets that beam dice also rest on, lie past the handicaps tried.
    extrapolated: bool
    dice_extrapolated: bool

    @property
    def bounded(self) -> bool:
        return self.worth.low > -BOUND and self.worth.high < BOUND


@dataclass(frozen=True, repr=False)
class Priced:
    """What a price and a finalist of a search for fair rules both say."""

    trials: Trials
    overall: Worth
    # A trial, and whether its stronger fleet is meant, in which the carrier won about as often as it lost.
    evenest: tuple[int, bool]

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

    @property
    def judgement(self) -> Judgement:
        worth = self.overall.worth
        if 1 - FAIR <= worth.value <= 1 + FAIR and worth.margin <= 2 * FAIR:
            return "fair"
        return "unsure" if worth.holds(1) else "overpriced" if worth.value < 1 else "underpriced"

    @property
    def unfair(self) -> bool:
        return self.judgement in ("overpriced", "underpriced")


@dataclass(frozen=True)
class _Arm:
    """Where some fleets lie on the twins' curve. Errors are each trial's part in one, widened to 95%."""

    # The log of their mean value over their twins'.
    shift: float
    slope: float
    # Of the shift times the slope, and of the slope.
    errors: Vector
    slope_errors: Vector


def _logistic(terms: Vector, scores: Vector, weights: Vector) -> tuple[Vector, Vector, Vector]:
    """Regression by Newton's method from `weights`: the new weights, the residuals, and the curvature's inverse."""
    for _ in range(50):
        mean = (1 + np.tanh(terms @ weights / 2)) / 2
        inverse = np.linalg.inv((terms.T * (mean * (1 - mean))) @ terms + RIDGE * np.eye(len(weights)))
        step = inverse @ (terms.T @ (scores - mean) - RIDGE * weights)
        # A full step can overshoot where nearly every battle goes one way.
        weights = weights + step / max(1, np.abs(terms @ step).max() / 4)
        if np.abs(step).max() < 1e-7:
            break
    return weights, scores - mean, inverse


def _fieller(top: float, errors: Vector, bottom: float, bottom_errors: Vector) -> tuple[float, float] | None:
    """Every ratio that the trials do not reject; None if the bottom may be 0."""
    a, b = bottom**2 - bottom_errors @ bottom_errors, top * bottom - errors @ bottom_errors
    if not a > 0:
        return None
    half = max(0.0, float(b * b - a * (top**2 - errors @ errors))) ** 0.5
    return float((b - half) / a), float((b + half) / a)


class Fit:
    def __init__(self, rows: Sequence[Row] | Vector) -> None:
        self.table: Vector = np.asarray(rows, dtype=float)
        self.column: dict[str, Vector] = dict(zip(Row._fields, self.table.T, strict=True))
        column, twin = self.column, self.column["twin_points"]
        self._trial = np.unique(column["trial"], return_inverse=True)[1]
        self.trials = int(self._trial.max()) + 1
        # Each twin's points against par, and against those that were expected to give it an even fight.
        self.ratio, self.handicap = np.log(twin / column["par"]), np.log(twin / column["even"])
        # As shares of the twin's points: the subject at its list price, and the rest of the carrier.
        self._stake, self._rest = column["stake"] / twin, (column["carrier_points"] - column["stake"]) / twin

    def among(self, rows: Mask) -> "Fit":
        return Fit(self.table[rows])

    def evenest(self) -> tuple[int, bool]:
        """A trial, and whether its stronger fleet is meant, in which the carrier won about as often as it lost."""
        row = int((np.abs(self.column["carrier_score"] - 0.5) + np.abs(self.ratio)).argmin())
        return row // 2, bool(row % 2)

    def _worth_at(self, shift: float) -> float:
        return float((np.exp(shift) - self._rest.mean()) / self._stake.mean())

    def _values(self, shift: float) -> tuple[Vector, Vector]:
        """Each carrier's value over its twin's, and how fast its log grows with the shift."""
        values = np.maximum(self._rest + self._worth_at(shift) * self._stake, FLOOR)
        return values, np.exp(shift) * self._stake / self._stake.mean() / values * (values > FLOOR)

    def _arm(self, scores: Vector) -> _Arm:
        """Moves the shift until a term for the carriers alone has nothing left to explain."""
        fought, count, limit = ~np.isnan(scores), len(scores), -np.log(FLOOR)
        groups = [self.column[name][:, None] == np.unique(self.column[name])[1:] for name in ("navy", "opponent")]
        shared = np.column_stack([self.ratio, np.zeros(count), np.zeros(count), np.ones(count), *groups])
        terms, scores = np.vstack([shared, shared[fought]]), np.append(self.column["twin_score"], scores[fought])
        shift, weights = 0.0, np.zeros(terms.shape[1])
        for _ in range(30):
            values, growth = self._values(shift)
            terms[count:, 0], terms[count:, 1] = (self.ratio + np.log(values))[fought], growth[fought]
            # With this on both fleets, the luck of the draw that they share cancels out.
            terms[:, 2] = np.append(growth, growth[fought]) - 1
            weights, residuals, inverse = _logistic(terms, scores, weights)
            step = np.clip(weights[1] / weights[0], -0.5, 0.5) if weights[0] > 0 else 0
            before, shift, weights[1] = shift, float(np.clip(shift + step, -limit, limit)), 0
            if abs(shift - before) < 1e-6:
                break
        trial, spare = np.append(self._trial, self._trial[fought]), max(1, self.trials - len(weights))
        # Few trials understate their own spread, since the fit has been drawn towards them.
        widen = student(spare) * np.sqrt(self.trials / spare)
        slope_errors, errors = (widen * np.bincount(trial, residuals * (terms @ inverse[at])) for at in (0, 1))
        return _Arm(shift, float(weights[0]), errors, slope_errors)

    @cached_property
    def _carriers(self) -> _Arm:
        return self._arm(self.column["carrier_score"])

    @cached_property
    def _silenced(self) -> _Arm:
        return self._arm(self.column["silenced_score"])

    def worth(self) -> Estimate:
        """It has no bounds unless more points have been seen to win more battles."""
        arm, limit = self._carriers, -np.log(FLOOR)
        value, ends = self._worth_at(arm.shift), _fieller(0, arm.errors, arm.slope, arm.slope_errors)
        if not ends or arm.slope <= 0 or abs(arm.shift) + max(map(abs, ends)) >= limit:
            return Estimate(float(np.clip(value, -BOUND, BOUND)), -BOUND, BOUND)
        worths = (value, *(self._worth_at(arm.shift + end) for end in ends))
        return Estimate(*(round(float(np.clip(each, -BOUND, BOUND)), 4) for each in worths))

    def _firepower(self, arm: _Arm) -> tuple[float, Vector]:
        """What the arm gains on the twins in firepower, and its errors."""
        values, growth = self._values(arm.shift)
        power = values**LANCHESTER
        return float(power.mean()) - 1, arm.errors / arm.slope * LANCHESTER * (power * growth).mean()

    def beam_dice(self) -> Estimate | None:
        """On the scale where empty mounts are 0 and beams are 1; None if the trials cannot tell those two apart."""
        if np.isnan(self.column["silenced_score"]).all() or min(self._carriers.slope, self._silenced.slope) <= 0:
            return None
        (gain, errors), (loss, loss_errors) = map(self._firepower, (self._carriers, self._silenced))
        if loss >= 0 or not (ends := _fieller(gain, errors, loss, loss_errors)):
            return None
        return Estimate(*(round(1 - ratio, 4) for ratio in (gain / loss, *reversed(ends))))

    def measure(self) -> Worth:
        change = float((self.column["carrier_score"] - self.column["twin_score"]).mean())
        dice, tried = self.beam_dice(), TRIED * float(self.handicap.std())
        far = abs(self._carriers.shift) > tried
        dice_far = dice is not None and (far or abs(self._silenced.shift) > tried)
        return Worth(self.trials, self.worth(), dice, change, far, dice_far)
