"""Marks of damage. Each cause has its own shape, so that colour is never needed to tell them apart."""

from functools import lru_cache

from prizecrew.fullthrust.designs.systems import CAUSES
from prizecrew.views.drawing.shapes import NONE, PAPER, Circle, Poly, Shape

RED, BLUE = "#b3121b", "#0b4fb3"


def _stroke(style: str, colour: str, x: float, y: float) -> list[Shape]:
    """From (x, y) through the origin, with a halo that parts it from the symbol beneath."""
    if style == "bolt":
        half = [(0.85, 1.15), (0.25, 0.22), (0.85, 0.12)]
        bolt = [(side * along * x, side * up * y) for side in (1, -1) for along, up in half]
        return [Poly(bolt, PAPER, PAPER, 2.6), Poly(bolt, colour, colour, 0.8)]
    line = [(x, y), (-x, -y)]
    pinheads = [Circle(0.9 * x, 0.9 * y, 3, colour, NONE) for x, y in line if style == "pinheads"]
    return [Poly(line, stroke=PAPER, line=3.6), Poly(line, stroke=colour, line=2.2), *pinheads]


@lru_cache(maxsize=256)
def strokes(causes: tuple[str, ...], out: bool, reach: float) -> tuple[Shape, ...]:
    """A slash for a step lost, and a cross for out. A cause may draw its stroke as a bolt, or give it pinheads."""
    styles = {CAUSES[cause].stroke if cause in CAUSES else "plain" for cause in causes}
    line = "pinheads" if "pinheads" in styles else "plain"
    under = _stroke(line, BLUE if styles == {"bolt"} else RED, -reach, -reach) if out else []
    over = _stroke("bolt", BLUE, reach, -reach) if "bolt" in styles else _stroke(line, RED, reach, -reach)
    return (*under, *over)


def bar(reach: float) -> list[Shape]:
    """Spent: nothing is broken, so nothing is crossed."""
    return _stroke("plain", RED, reach, 0)


def box_cross(reach: float) -> list[Shape]:
    return [Poly([(-reach, side * reach), (reach, -side * reach)], stroke=RED, line=1.5) for side in (1, -1)]
