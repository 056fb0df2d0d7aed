"""Marks of damage. Each cause has its own shape, so that colour is never needed to tell them apart."""

from functools import lru_cache
from typing import Literal

from prizecrew.views.sheets.shapes import NONE, PAPER, Circle, Poly, Shape

RED, BLUE = "#b3121b", "#0b4fb3"

Cause = Literal["damage", "emp", "needle"]


def _stroke(cause: Cause, colour: str, x: float, y: float) -> list[Shape]:
    """From (x, y) through the origin, with a halo that parts it from the symbol beneath."""
    if cause == "emp":
        half = [(0.85, 1.15), (0.25, 0.22), (0.85, 0.12)]
        bolt = [(side * along * x, side * up * y) for side in (1, -1) for along, up in half]
        return [Poly(bolt, PAPER, PAPER, 2.6), Poly(bolt, colour, colour, 0.8)]
    line = [(x, y), (-x, -y)]
    pinheads = [Circle(0.9 * x, 0.9 * y, 3, colour, NONE) for x, y in line if cause == "needle"]
    return [Poly(line, stroke=PAPER, line=3.6), Poly(line, stroke=colour, line=2.2), *pinheads]


@lru_cache(maxsize=256)
def strokes(causes: tuple[Cause, ...], out: bool, reach: float) -> tuple[Shape, ...]:
    """A slash for a step lost, and a cross for out. EMP's stroke is a lightning bolt; a needle's has pinheads."""
    plain: Cause = "needle" if "needle" in causes else "damage"
    under = _stroke(plain, BLUE if set(causes) == {"emp"} else RED, -reach, -reach) if out else []
    over = _stroke("emp", BLUE, reach, -reach) if "emp" in causes else _stroke(plain, RED, reach, -reach)
    return (*under, *over)


def bar(reach: float) -> list[Shape]:
    """Spent: nothing is broken, so nothing is crossed."""
    return _stroke("damage", RED, reach, 0)


def box_cross(reach: float) -> list[Shape]:
    return [Poly([(-reach, side * reach), (reach, -side * reach)], stroke=RED, line=1.5) for side in (1, -1)]
