"""From trials to a price.

A curve of score against the log of the ratio of points is fitted to the twins. The worth of the subject is the multiple
of its list price at which that curve predicts the very difference that was seen between carriers and twins. Battles in
one trial share their fleets, so each trial counts as one observation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from prizecrew.lab.intervals import Estimate, Z
from prizecrew.lab.pricing.trials import AS_DRAWN, HANDICAP, Trial

Vector = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Worths are looked for within this many list prices of 0, and an interval that ends here is open.
BOUND = 100.0
# A fleet is never taken to be worth less than this share of its twin.
FLOOR = 0.02
# Keeps the fit finite where a navy wins or loses every battle.
RIDGE = 1e-3
# Past this change in a fleet's log value, the answer rests on the curve's shape more than on battles.
TRIED = 2.5 * HANDICAP
# By Lanchester's square law, a fleet's firepower goes as this power of its value.
LANCHESTER = 2


def _logistic(log_odds: Vector) -> Vector:
    """Written with tanh, which cannot overflow."""
    chances: Vector = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def crossing(falling: Callable[[float], float], low: float, high: float) -> float:
    """Where a function falls through 0, or the nearer end if it does not. By the Illinois method of false position."""
    if (at_kept := falling(low)) <= 0:
        return low
    if (at_latest := falling(high)) >= 0:
        return high
    kept, latest = low, high
    while at_latest and abs(latest - kept) > 1e-8:
        guess = latest - at_latest * (latest - kept) / (at_latest - at_kept)
        at_guess = falling(guess)
        kept, at_kept = (latest, at_latest) if (at_guess < 0) != (at_latest < 0) else (kept, at_kept / 2)
        latest, at_latest = guess, at_guess
    return latest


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


class Fit:
    def __init__(self, trials: Sequence[Trial] | Vector) -> None:
        self.column: dict[str, Vector] = dict(zip(Trial._fields, np.array(trials, dtype=float).T, strict=True))
        column = self.column
        # The trials that give the price. The rest are experiments for its breakdown.
        self.main: Mask = (column["rearmed"] == 0) & (column["screens"] == AS_DRAWN)
        self.ratio = np.log(column["twin_points"] / column["enemy_points"])
        groups = (column[name][:, None] == np.unique(column[name])[1:] for name in ("navy", "opponent", "screens"))
        self._terms = np.column_stack([self.ratio, np.ones_like(self.ratio), *groups])
        self._fit_curve(column["twin_score"])

    def _fit_curve(self, score: Vector) -> None:
        """Logistic regression by Newton's method."""
        terms, weights = self._terms, np.zeros(self._terms.shape[1])
        for _ in range(50):
            mean = _logistic(terms @ weights)
            curvature = (terms.T * (mean * (1 - mean))) @ terms + RIDGE * np.eye(len(weights))
            weights += (step := np.linalg.solve(curvature, terms.T @ (score - mean) - RIDGE * weights))
            if np.abs(step).max() < 1e-9:
                break
        self.slope = float(weights[0])
        self._odds = terms @ weights
        self._expected = _logistic(self._odds)
        # How far each trial pulls the curve's weights.
        self._pulls = np.linalg.solve(curvature, terms.T * (score - self._expected)).T

    def _shift(self, worth: float, among: Mask) -> Vector:
        """The log of each carrier's value at this worth, over its twin's."""
        points, stake, twin = (self.column[name][among] for name in ("carrier_points", "stake", "twin_points"))
        shift: Vector = np.log(np.maximum((points + (worth - 1) * stake) / twin, FLOOR))
        return shift

    def _gap(self, worth: float, arm: str, among: Mask) -> tuple[float, Vector]:
        """The difference in score that this worth leaves unexplained, summed, and each trial's part in its error."""
        shift, before = self._shift(worth, among), self._expected[among]
        after = _logistic(self._odds[among] + self.slope * shift)
        gaps = self.column[arm][among] - self.column["twin_score"][among] - (after - before)
        leverage = (after * (1 - after) - before * (1 - before)) @ self._terms[among]
        leverage[0] += (after * (1 - after)) @ shift
        parts = -self._pulls @ leverage
        parts[among] += gaps
        return float(gaps.sum()), parts

    def _root(self, arm: str, among: Mask, errors: float = 0, low: float = -BOUND, high: float = BOUND) -> float:
        """The worth at which the gap is so many standard errors. The gap falls as the worth rises."""

        def excess(worth: float) -> float:
            gap, parts = self._gap(worth, arm, among)
            return gap - errors * float(np.linalg.norm(parts))

        return crossing(excess, low, high)

    def worth(self, among: Mask) -> Estimate:
        """The interval is every worth that the trials do not reject, as in Fieller's interval for a ratio."""
        value = self._root("carrier_score", among)
        if self.slope <= Z * np.linalg.norm(self._pulls[:, 0]):
            # More points have not been seen to win more battles, so nothing can be priced in them.
            return Estimate(value, -BOUND, BOUND)
        low, high = self._root("carrier_score", among, Z, high=value), self._root("carrier_score", among, -Z, low=value)
        return Estimate(round(value, 6), round(low, 6), round(high, 6))

    def _firepower(self, arm: str, among: Mask) -> tuple[float, Vector]:
        """What the arm gains on the twin in firepower, and each trial's part in the error of that."""
        worth, step = self._root(arm, among), 1e-4
        (gap, parts), (further, _) = self._gap(worth, arm, among), self._gap(worth + step, arm, among)
        gain, more = (float(np.exp(LANCHESTER * self._shift(at, among)).mean()) - 1 for at in (worth, worth + step))
        return gain, parts * ((more - gain) / (gap - further) if gap > further else np.nan)

    def beam_dice(self, among: Mask) -> Estimate | None:
        """On the scale where silent mounts are 0 and beams are 1; None if the trials cannot tell those two apart."""
        if np.isnan(self.column["silenced_score"]).any():
            return None
        gain, errors = self._firepower("carrier_score", among)
        loss, loss_errors = self._firepower("silenced_score", among)
        # Fieller's quadratic for gain / loss.
        a = loss**2 - Z**2 * loss_errors @ loss_errors
        b = gain * loss - Z**2 * errors @ loss_errors
        c = gain**2 - Z**2 * errors @ errors
        if not (loss < 0 and a > 0 and b * b >= a * c):
            return None
        half = np.sqrt(b * b - a * c)
        return Estimate(*(round(float(1 - ratio), 6) for ratio in (gain / loss, (b + half) / a, (b - half) / a)))

    def measure(self, among: Mask) -> Worth:
        worth = self.worth(among)
        change = self.column["carrier_score"][among] - self.column["twin_score"][among]
        dice, far = self.beam_dice(among), self._far(worth.value, among)
        dice_far = dice is not None and (far or self._far(self._root("silenced_score", among), among))
        return Worth(int(among.sum()), worth, dice, float(change.mean()), far, dice_far)

    def _far(self, worth: float, among: Mask) -> bool:
        return bool(abs(self._shift(worth, among).mean()) > TRIED)
