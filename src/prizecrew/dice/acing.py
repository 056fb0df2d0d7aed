"""Exact chances for dice that ace: a die showing its top face is rolled again and added, without limit (TB-60)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Totals:
    """The chance of each total from 0 to `limit`, then one last entry for all greater totals together.

    Nothing is cut off, and chances are only ever added and multiplied, so even tiny ones keep their precision.
    """

    chances: NDArray[Any]

    @property
    def limit(self) -> int:
        return len(self.chances) - 2

    def __add__(self, other: Self | int) -> "Totals":
        """The sum with another roll of the same limit, or with a bonus of 0 or more."""
        if isinstance(other, int):
            sums = np.concatenate([np.zeros(other, self.chances.dtype), self.chances])
        else:
            sums = np.convolve(self.chances, other.chances)
        beyond = self.limit + 1
        sums[beyond] = sums[beyond:].sum()
        return Totals(sums[: beyond + 1])

    def over(self, total: int) -> Any:
        """The chance of more than `total`, which may not exceed the limit."""
        if total > self.limit:
            raise ValueError(f"totals are listed only up to {self.limit}")
        return self.chances[max(0, total + 1) :].sum()


def at_least(sides: int, total: int, *, aces: bool = True) -> Fraction:
    """The chance that one die reaches `total`."""
    if total <= 1:
        return Fraction(1)
    if not aces:
        return Fraction(max(0, sides - total + 1), sides)
    needed, rest = divmod(total - 1, sides)
    return Fraction(sides - rest, sides ** (needed + 1))


def roll(count: int, sides: int, limit: int, *, aces: bool = True, fractions: bool = False) -> Totals:
    """The sum of `count` dice, as floats or, far more slowly, as Fractions."""
    kind = object if fractions else float
    face = np.array(Fraction(1, sides), kind)
    totals = np.arange(limit + 2)
    if aces:
        chances = np.where(totals % sides > 0, face ** (totals // sides + 1).astype(kind), 0)
    else:
        chances = np.where((totals >= 1) & (totals <= sides), face, 0)
    chances[-1] = at_least(sides, limit + 1, aces=aces)
    die, result = Totals(chances), Totals((totals == 0).astype(int).astype(kind))
    for bit in f"{count:b}":
        result += result
        if bit == "1":
            result += die
    return result
