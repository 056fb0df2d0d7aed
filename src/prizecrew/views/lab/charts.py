"""The charts of a report. They are laid out by the page's own styles, so their text stays readable on a phone."""

import math
from dataclasses import dataclass
from functools import cached_property

from prizecrew.lab.intervals import Estimate
from prizecrew.views.lab.summary import shown

TICKS = 5


@dataclass(frozen=True)
class Dot:
    """`side` picks the colour, and None is grey."""

    label: str
    estimate: Estimate
    side: int | None = 0


@dataclass(frozen=True)
class Dots:
    """Estimates with their intervals on one scale, under headings. A line is drawn at `mark`."""

    title: str
    groups: dict[str, list[Dot]]
    form: str
    mark: float
    axis: tuple[float, float] | None = None
    note: str = ""

    @cached_property
    def ticks(self) -> list[float]:
        ends = [end for dots in self.groups.values() for dot in dots for end in dot.estimate.interval]
        low, high = self.axis or (min(self.mark, *ends), max(self.mark, *ends))
        least = max(high - low, 0.01) / TICKS
        step = next(each for n in (1, 2, 2.5, 5, 10) if (each := n * 10 ** math.floor(math.log10(least))) >= least)
        first = math.floor(low / step + 1e-9)
        return [step * n for n in range(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)]

    def place(self, value: float) -> float:
        """How far along the axis, in percent."""
        return round(100 * min(1, max(0, (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]))), 2)

    def tick(self, value: float) -> str:
        return f"{100 * value:zg}%" if self.form.endswith("%") else f"{value:zg}"

    def figure(self, dot: Dot) -> str:
        return shown(dot.estimate, self.form)


@dataclass(frozen=True)
class Bars:
    """Shares that add up to 1."""

    title: str
    shares: dict[str, float]
    note: str = ""


@dataclass(frozen=True)
class Heat:
    """A grid of scores, coloured by who they favour. None is a cell with no battles yet."""

    title: str
    corner: str
    columns: tuple[str, ...]
    rows: dict[str, list[Estimate | None]]
    note: str = ""


@dataclass(frozen=True)
class Picture:
    title: str
    svg: bytes
    note: str


Chart = Dots | Bars | Heat | Picture
