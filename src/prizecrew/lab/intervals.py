"""Estimates with 95% intervals."""

import math
from typing import NamedTuple

from prizecrew.errors import LimitError, MalformedError, quoted

# The normal distribution's 97.5th percentile.
Z = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def margin(self) -> float:
        """The farther end's distance from the value."""
        return max(self.value - self.low, self.high - self.value)

    def holds(self, value: float) -> bool:
        return self.low - 1e-9 <= value <= self.high + 1e-9

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def to_json(self) -> dict[str, object]:
        return {"value": self.value, "interval": self.interval}


def proportion(count: float, trials: int) -> Estimate:
    """Wilson's score interval, which stays honest near 0 and 1."""
    if not trials:
        return Estimate(0, 0, 1)
    centre = (count + Z * Z / 2) / (trials + Z * Z)
    half = Z * math.sqrt(count * (trials - count) / trials + Z * Z / 4) / (trials + Z * Z)
    value = count / trials
    return Estimate(value, max(0, min(value, centre - half)), min(1, max(value, centre + half)))


def mean(total: float, squares: float, trials: int, step: float = 1) -> Estimate:
    """From a sum and a sum of squares.

    The spread includes Z squared made-up trials that lie one `step` from the mean, so that a run in which nothing has
    varied yet does not claim to be exact. Agresti and Min (2005) treat paired proportions in much the same way.
    """
    if not trials:
        return Estimate(0, -step, step)
    value = total / trials
    half = Z * math.sqrt(max(0, squares - total * value) + (Z * step) ** 2) / trials
    return Estimate(value, value - half, value + half)


def student(freedom: int) -> float:
    """Z for a spread that was itself estimated: Student's t, by Fisher's series."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def precision(given: float | str, least: float, most: float) -> float:
    """A margin of error, from 0.01 or "1%"."""
    text = str(given).strip().removeprefix("±")
    try:
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise MalformedError(f"write a precision as 1% or 0.01, not {quoted(given)}") from None
    if not least <= value <= most:
        span = f"{least:g} to {most:g} ({100 * least:g}% to {100 * most:g}%)"
        raise LimitError(f"the precision must be from {span}, not {quoted(given)}")
    return value


def battles_for(within: float) -> int:
    """Enough to know any win rate that closely. It is even, so that each fleet has each side as often."""
    return 2 * math.ceil((Z / within) ** 2 / 8)
