"""The five shapes that every sheet and chart is drawn with, and their SVG. The y axis points down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape

INK, PAPER, TINT, FAINT, GREY, NONE = "#111111", "#ffffff", "#d4d4d4", "#9a9a9a", "#505050", "none"

# Helvetica's and Arial's widths in ems, rounded up. Anything else is given room for a wider font.
_WIDTHS = {
    letter: width
    for letters, width in (
        ("ijl'|", 0.23),
        (" ftI.,:;!/[]\u00b7", 0.28),
        ('r()-"*', 0.39),
        ("cksvxyzJ", 0.5),
        ("abdeghnopquL0123456789#?_\u2013", 0.56),
        ("+=<>FTZ\u00d7", 0.62),
        ("ABEKPSVXY&", 0.67),
        ("wCDHNRU", 0.73),
        ("GOQ", 0.78),
        ("mM", 0.84),
        ("W%@", 1.02),
    )
    for letter in letters
}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """An estimate, since an SVG is shown in whichever font its reader has."""
    ems = sum(_WIDTHS.get(letter, 0.8 if letter < "\u1100" else 1) for letter in text)
    return ems * size * (1.12 if bold else 1)


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def faded(colour: str, opacity: float) -> str:
    """As a colour such as "#0072b2" looks on white paper."""
    return "#" + bytes(round(255 - opacity * (255 - part)) for part in bytes.fromhex(colour[1:])).hex()


def toward(bearing: float, distance: float) -> tuple[float, float]:
    """The point at a bearing from straight up, in degrees clockwise."""
    return distance * math.sin(math.radians(bearing)), -distance * math.cos(math.radians(bearing))


def _escaped(text: str) -> str:
    return escape(text if text.isprintable() else "".join(filter(str.isprintable, text)))


def _paint(fill: str, stroke: str, line: float) -> str:
    return f'fill="{fill}"' if stroke == NONE else f'fill="{fill}" stroke="{stroke}" stroke-width="{line:g}"'


@dataclass
class Rect:
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: str = PAPER
    stroke: str = INK
    line: float = 1

    @cached_property
    def svg(self) -> str:
        place = f'x="{self.x:g}" y="{self.y:g}" width="{self.width:g}" height="{self.height:g}"'
        return f'<rect {place} rx="{self.radius:g}" {_paint(self.fill, self.stroke, self.line)}/>'


@dataclass
class Circle:
    x: float
    y: float
    radius: float
    fill: str = PAPER
    stroke: str = INK
    line: float = 1

    @cached_property
    def svg(self) -> str:
        paint = _paint(self.fill, self.stroke, self.line)
        return f'<circle cx="{self.x:g}" cy="{self.y:g}" r="{self.radius:g}" {paint}/>'


@dataclass
class Poly:
    """A polygon or, with no fill, an open line."""

    points: Sequence[tuple[float, float]]
    fill: str = NONE
    stroke: str = INK
    line: float = 1

    @cached_property
    def svg(self) -> str:
        points = " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in self.points)
        tag = "polyline" if self.fill == NONE else "polygon"
        return f'<{tag} points="{points}" {_paint(self.fill, self.stroke, self.line)}/>'


@dataclass
class Text:
    """One line, with its baseline at `y`. It is squeezed if it would be wider than `room`."""

    x: float
    y: float
    text: str
    size: float
    anchor: str = "start"
    bold: bool = False
    fill: str = INK
    room: float = float("inf")

    @cached_property
    def svg(self) -> str:
        style = f'font-size="{self.size:g}" text-anchor="{self.anchor}" fill="{self.fill}"'
        if self.bold:
            style += ' font-weight="bold"'
        if text_width(self.text, self.size, self.bold) > self.room:
            style += f' textLength="{self.room:g}" lengthAdjust="spacingAndGlyphs"'
        return f'<text x="{self.x:g}" y="{self.y:g}" {style}>{_escaped(self.text)}</text>'


@dataclass
class Group:
    """`data` is the name and number of a data attribute, by which a web page finds the group."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    opacity: float = 1
    title: str = ""
    data: tuple[str, int] | None = None

    @property
    def svg(self) -> str:
        tag = f'g data-{self.data[0]}="{self.data[1]}"' if self.data else "g"
        if self.x or self.y or self.scale != 1:
            scale = "" if self.scale == 1 else f" scale({self.scale:g})"
            tag += f' transform="translate({self.x:g} {self.y:g}){scale}"'
        if self.opacity != 1:
            tag += f' opacity="{self.opacity:g}"'
        title = f"<title>{_escaped(self.title)}</title>" if self.title else ""
        return f"<{tag}>{title}{''.join([shape.svg for shape in self.shapes])}</g>"


Shape = Rect | Circle | Poly | Text | Group


@dataclass
class Drawing:
    width: float
    height: float
    shapes: Sequence[Shape]
    title: str = ""

    def at(self, x: float, y: float, scale: float = 1) -> Group:
        return Group(self.shapes, x, y, scale)

    def svg(self, pixels: float = 0) -> str:
        """With `pixels` to a unit it has a size of its own; otherwise it fills the width that it is given."""
        size = f' width="{self.width * pixels:.0f}" height="{self.height * pixels:.0f}"' if pixels else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}"{size} role="group"'
            f' aria-label="{_escaped(self.title)}" font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif"'
            f' stroke-linejoin="round" stroke-linecap="round">{Group(self.shapes).svg}</svg>'
        )


def side_by_side(parts: Sequence[Drawing], gap: float, sink: float = 0) -> Drawing:
    """Level at the top or, with a `sink` of a half, at the middle."""
    height, x = max(part.height for part in parts), 0.0
    shapes: list[Shape] = []
    for part in parts:
        shapes.append(part.at(x, (height - part.height) * sink))
        x += part.width + gap
    return Drawing(x - gap, height, shapes)


def fitted(x: float, y: float, text: str, size: float, room: float, *, bold: bool = False, fill: str = INK) -> Text:
    """Text of any length: whole: made a little smaller, then a little narrower, and at last as small as it takes."""
    fits = room / (text_width(text, 1, bold) or 1)
    size = round(min(size, max(fits, min(0.6 * size, 1.35 * fits))), 1)
    return Text(x, y, text, size, bold=bold, fill=fill, room=room)
