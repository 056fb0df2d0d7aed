"""The charts of a report. They are laid out by the page's own styles, so their text stays readable on a phone."""

from dataclasses import dataclass
from functools import cached_property

from prizecrew.lab.intervals import Estimate
from prizecrew.views.axis import Axis
from prizecrew.views.lab.summary import shown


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
    ends: tuple[float, float] | None = None
    note: str = ""

    @cached_property
    def axis(self) -> Axis:
        ends = [end for dots in self.groups.values() for dot in dots for end in dot.estimate.interval]
        return Axis.over(self.ends or [self.mark, *ends], percent=self.form.endswith("%"))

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
    svg: str
    note: str


Chart = Dots | Bars | Heat | Picture
