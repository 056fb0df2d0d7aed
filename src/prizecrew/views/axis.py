"""A chart's scale, with round ticks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

# An axis has at most about this many steps.
STEPS = 5


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float
    percent: bool

    @classmethod
    def over(cls, values: Iterable[float], *, percent: bool = False, rounded: bool = True) -> "Axis":
        """It holds all the values and, if `rounded`, goes on to the next tick each way."""
        ordered = sorted(values) or [0, 1]
        low, high = ordered[0], ordered[-1]
        least = max(high - low, 0.01) / STEPS
        step = next(each for n in (1, 2, 2.5, 5, 10) if (each := n * 10 ** math.floor(math.log10(least))) >= least)
        if rounded or low == high:
            low = step * math.floor(low / step + 1e-9)
            high = max(low + step, step * math.ceil(high / step - 1e-9))
        return cls(low, high, step, percent)

    @property
    def ticks(self) -> list[float]:
        first, last = math.ceil(self.low / self.step - 1e-9), math.floor(self.high / self.step + 1e-9)
        return [self.step * n for n in range(first, last + 1)]

    def share(self, value: float) -> float:
        """How far along it a value lies, from 0 to 1."""
        return min(1, max(0, (value - self.low) / (self.high - self.low)))

    def label(self, value: float) -> str:
        return f"{100 * value:zg}%" if self.percent else f"{value:zg}"
