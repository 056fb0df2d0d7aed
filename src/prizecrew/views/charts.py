"""What charts share, and the two general kinds. They are drawn as `shapes`, in points, so users' text stays text."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

from prizecrew.errors import unknown
from prizecrew.views.axis import Axis
from prizecrew.views.drawing.shapes import (
    INK,
    NONE,
    Circle,
    Drawing,
    Group,
    Poly,
    Rect,
    Shape,
    Text,
    faded,
    text_width,
    wrapped,
)

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
MUTED, GRID = "#6b7280", "#e5e7eb"
FORMATS = ("png", "svg", "pdf")
MARGIN, ROW = 12, 16


class Figure(Drawing):
    """A finished chart. A notebook shows it as a picture."""

    def svg(self, pixels: float = 4 / 3) -> str:
        return super().svg(pixels)

    def pdf(self) -> bytes:
        from prizecrew.views.drawing.pdf import pdf

        return pdf([self])

    def png(self) -> bytes:
        from prizecrew.views.drawing.png import png

        return png(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"a chart: {self.title}"


def chart_format(name: str | Path) -> str:
    """The format that a file name, or a bare "svg", asks for. Call it before long work, to refuse a bad name early."""
    kind = Path(name).name.rpartition(".")[2].lower()
    if kind not in FORMATS:
        raise unknown("chart format", kind, FORMATS)
    return kind


def render(figure: Figure, name: str | Path) -> str | bytes:
    """The picture, in the format of `name`, for the caller to save or serve."""
    picture: str | bytes = getattr(figure, chart_format(name))()
    return picture


def framed(title: str, body: Drawing, note: str = "") -> Figure:
    """On white, under its title and over its note."""
    shapes: list[Shape] = []
    y: float = MARGIN
    for line in wrapped(title, 14, body.width, bold=True):
        shapes.append(Text(MARGIN, y + 12, line, 14, bold=True, room=body.width))
        y += 18
    shapes.append(body.at(MARGIN, y))
    y += body.height
    for line in wrapped(note, 9.5, body.width):
        y += 13
        shapes.append(Text(MARGIN, y, line, 9.5, fill=MUTED, room=body.width))
    width, height = body.width + 2 * MARGIN, y + MARGIN
    return Figure(width, height, [Rect(0, 0, width, height, stroke=NONE), *shapes], title)


def _x_axis(axis: Axis, name: str, left: float, right: float, top: float, bottom: float) -> list[Shape]:
    """Its grid lines, and below `bottom` its ticks and its name."""
    shapes: list[Shape] = []
    for tick in axis.ticks:
        x = left + (right - left) * axis.share(tick)
        shapes += [Poly([(x, top), (x, bottom + 3)], stroke=GRID), Text(x, bottom + 14, axis.label(tick), 10, "middle")]
    title = Text((left + right) / 2, bottom + 30, name, 11, "middle", room=right - left)
    return [*shapes, Poly([(left, bottom), (right, bottom)], stroke=MUTED, line=0.8), title]


def _dashed(x: float, top: float, bottom: float) -> list[Shape]:
    return [Poly([(x, y), (x, y + 3)], stroke=MUTED) for y in range(round(top), round(bottom) - 2, 6)]


def line_chart(
    title: str,
    lines: Mapping[str, Sequence[Sequence[float]]],
    *,
    x: str = "",
    y: str = "",
    percent_x: bool = False,
    mark: tuple[str, float] | None = None,
    level: float | None = None,
    note: str = "",
    width: float = 552,
) -> Figure:
    """Chances, in named lines of points (x, chance) or (x, chance, low, high).

    An upright line is drawn at `mark`, a name and an x, and a flat one at the chance `level`.
    """
    points = [point for line in lines.values() for point in line]
    xs = [point[0] for point in points] + ([mark[1]] if mark else [])
    across = Axis.over(xs, percent=percent_x, rounded=any(len(point) > 2 for point in points))
    up = Axis.over([0, level or 0.05, *(min(1, max(point[1:])) for point in points)], percent=True)
    left, right, top = 36, width - 12, 26 if y else 12
    bottom = top + 150 + width / 6

    def place(at: float, chance: float) -> tuple[float, float]:
        return left + (right - left) * across.share(at), bottom - (bottom - top) * up.share(chance)

    shapes: list[Shape] = [Text(0, 12, y, 11, room=width)]
    for tick in up.ticks:
        start, end = place(across.low, tick), place(across.high, tick)
        shapes += [Poly([start, end], stroke=GRID), Text(left - 5, start[1] + 3.5, up.label(tick), 10, "end")]
    shapes += _x_axis(across, x, left, right, top, bottom)
    if level:
        shapes.append(Poly([place(across.low, level), place(across.high, level)], stroke=MUTED, line=0.8))
    key: dict[str, list[Shape]] = {}
    for (label, line), colour in zip(lines.items(), cycle(COLOURS)):
        key[label] = [Poly([(0, 0), (16, 0)], stroke=colour, line=2)]
        shapes += [Poly([place(*point[:2]) for point in line], stroke=colour, line=2)] if line else []
        for at, chance, *interval in line:
            if interval or len(line) == 1:
                shapes.append(Poly([place(at, end) for end in interval or (chance, chance)], stroke=colour, line=1.4))
                shapes.append(Circle(*place(at, chance), 2.6, colour, NONE))
    if mark:
        key[mark[0]] = _dashed(8, -5, 5)
        shapes += _dashed(place(mark[1], 0)[0], top, bottom)
    legend = _legend(key, width - left)
    shapes.append(legend.at(left, bottom + 40))
    return framed(title, Drawing(width, bottom + 40 + legend.height, shapes), note)


def _legend(key: Mapping[str, Sequence[Shape]], width: float) -> Drawing:
    """Each label beside its sample, in two columns if they fit."""
    widths, rows = [text_width(label, 10) + 34 for label in key], math.ceil(len(key) / 2)
    column = max(widths[:rows], default=0)
    if column + max(widths[rows:], default=0) > width:
        rows = len(key)
    shapes: list[Shape] = [
        Group([*sample, Text(22, 3.5, label, 10, room=width - 22)], at // rows * column, 7 + at % rows * 14)
        for at, (label, sample) in enumerate(key.items())
    ]
    return Drawing(width, 14 * rows, shapes)


def dot_chart(
    title: str,
    groups: Mapping[str, Sequence[tuple[str, float, float, float, bool]]],
    *,
    mark: float,
    x: str = "",
    percent: bool = False,
) -> Figure:
    """Estimates under headings, each as (label, value, low, high, whether it is grey). A line is drawn at `mark`."""
    rows = [row for group in groups.values() for row in group]
    axis = Axis.over([0, mark, *(end for row in rows for end in row[2:4])], percent=percent)
    left = min(220, 24 + max((text_width(row[0], 10) for row in rows), default=0))
    right, width, form = 470, 590, "z.1%" if percent else "z.2f"

    def place(value: float) -> float:
        return left + (right - left) * axis.share(value)

    shapes: list[Shape] = []
    y = 6
    for heading, group in groups.items():
        if heading:
            y += ROW + 2
            behind = Rect(0, y - 12, text_width(heading, 10, bold=True), 13, stroke=NONE)
            shapes += [behind, Text(0, y - 2, heading, 10, bold=True, room=width)]
        for label, value, low, high, grey in group:
            y += ROW
            colour, figures = MUTED if grey else COLOURS[0], f"{value:{form}} ({low:{form}} to {high:{form}})"
            shapes += [
                Text(10, y - 4.5, label, 10, room=left - 16),
                Poly([(place(low), y - 8), (place(high), y - 8)], stroke=faded(colour, 0.5), line=3),
                Circle(place(value), y - 8, 3, colour, NONE),
                Text(width, y - 4.5, figures, 10, "end", room=width - right - 6),
            ]
    marked = Poly([(place(mark), 6), (place(mark), y + 2)], stroke=INK)
    return framed(title, Drawing(width, y + 34, [*_x_axis(axis, x, left, right, 6, y + 2), marked, *shapes]))
