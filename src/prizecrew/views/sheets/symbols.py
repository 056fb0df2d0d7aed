"""The symbol for each kind of system, centred on the origin with the bow upwards."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.design import Fitting
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.state.weapon import weapon_of
from prizecrew.views.drawing.shapes import INK, NONE, PAPER, TINT, Circle, Poly, Rect, Shape, Text, toward

RING, SMALL = 17.0, 10.0


@dataclass(frozen=True)
class Symbol:
    shapes: tuple[Shape, ...]
    width: float = 2 * SMALL
    height: float = 2 * SMALL


def _regular(sides: int, radius: float, fill: str = PAPER, turned: float = 0) -> Poly:
    return Poly([toward(turned + 360 * corner / sides, radius) for corner in range(sides)], fill, line=1.2)


def sector(bearing: float, inner: float, outer: float, fill: str = TINT, stroke: str = INK) -> Poly:
    edge = [bearing + step for step in range(-30, 31, 10)]
    return Poly([*(toward(at, outer) for at in edge), *(toward(at, inner) for at in reversed(edge))], fill, stroke, 0.9)


def lettering(text: str, size: float = 12, room: float = 15, fill: str = INK, y: float = 0) -> Text:
    return Text(0, round(y + 0.36 * size, 2), text, size, "middle", bold=True, fill=fill, room=room)


def _dots(count: int, spread: float, radius: float) -> list[Shape]:
    places = (toward(360 * dot / count, spread) for dot in range(count))
    return [Circle(round(x, 2), round(y, 2), radius, INK, NONE) for x, y in places]


def missile(fill: str, extended: bool = False) -> list[Shape]:
    side = [(2.4, -3.5), (2.4, 2.5), (5, 6.5)]
    body = Poly([(0, -8), *side, *((-x, y) for x, y in reversed(side))], fill)
    bands = (Poly([(-2, y), (2, y)], stroke=INK if fill == PAPER else PAPER, line=1.2) for y in (-2, 1))
    return [body, *bands] if extended else [body]


def _chevrons(*heights: float, half: float = 4.5) -> list[Shape]:
    return [Poly([(-half, y + 2), (0, y - 2), (half, y + 2)], line=1.8) for y in heights]


def _burst(points: int, outer: float, inner: float, fill: str = INK, stroke: str = NONE) -> Poly:
    return Poly([toward(180 * at / points, inner if at % 2 else outer) for at in range(2 * points)], fill, stroke)


STAR = _burst(5, 4.6, 1.9)
BOLT = Poly([(1.8, -5.5), (-3.2, 1), (-0.5, 1), (-1.8, 5.5), (3.2, -1.2), (0.5, -1.2)], INK, INK, 0.4)
FIGHTER = Poly([(0, -5.5), (5.5, 5), (0, 2.2), (-5.5, 5)], PAPER)
_DISC = Circle(0, 0, 10.5, line=1.2)
_TILE = Rect(-SMALL, -SMALL, 2 * SMALL, 2 * SMALL, 2.5, line=1.2)
_SECTORS = {arc: sector(60 * at, 10.5, RING) for at, arc in enumerate(ARCS)}
_BAY = Poly([(-10, 10), (-10, -4), (-4, -10), (4, -10), (10, -4), (10, 10)], PAPER, line=1.2)
_SHIELD = [(0, -10), (9, -7), (9, 1), (6, 6.5), (0, 10), (-6, 6.5), (-9, 1), (-9, -7)]
_TICKS = [Poly([toward(at, 3), toward(at, 7.5)], line=1.2) for at in range(0, 360, 90)]

# What sits inside a launcher's arc ring.
_EMBLEMS: dict[str, list[Shape]] = {
    "salvo_missile_launcher": missile(PAPER),
    "salvo_missile_rack": missile(INK),
    "extended_range_rack": missile(INK, extended=True),
}
_PLAIN: dict[str, list[Shape]] = {
    "pds": [Circle(0, 0, SMALL, line=1.2), _burst(4, 8.6, 2.6)],
    "fire_control": [_TILE, Circle(0, 0, 5.2, line=1.2), *_TICKS],
    "adfc": [_TILE, Circle(0, 0, 7), Circle(0, 0, 4.2), Circle(0, 0, 1.8, INK, NONE)],
    "screen": [
        Poly(_SHIELD, PAPER, line=1.2),
        Poly([(0, -6.3), (5.5, -4.5), (5.5, 0.3), (3.5, 4), (0, 6), (-3.5, 4), (-5.5, 0.3), (-5.5, -4.5)], TINT),
    ],
    "advanced_screen_generator": [Poly(_SHIELD, INK, line=1.2), lettering("A", 12, fill=PAPER, y=-0.5)],
    "ftl": [_TILE, *_chevrons(-4.5, 0, 4.5, half=5.5)],
    "bridge": [_TILE, lettering("B")],
    "life_support": [_TILE, lettering("L")],
    "power_core": [_TILE, lettering("P")],
    "small_craft_bay": [_BAY, Rect(-3, -5, 6, 11, 3, TINT)],
}


def _initials(label: str) -> str:
    words = re.findall(r"\w+", label)
    return "".join(word[0] for word in words[:2]).upper() if len(words) > 1 else label[: 3 if label.isupper() else 2]


def _drawn(kind: SystemKind, rating: int, shot: tuple[str, str]) -> list[Shape]:
    """Its own strokes. `shot` is the fill and the pen of a numbered disc."""
    fill, pen = PAPER, INK

    def corners(*numbers: float) -> list[tuple[float, float]]:
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    strokes: dict[str, Callable[..., list[Shape]]] = {
        "disc": lambda: [Circle(0, 0, 10.5, fill, line=1.2)],
        "numbered disc": lambda: [Circle(0, 0, 10.5, shot[0], line=1.2), lettering(str(rating), 14, fill=shot[1])],
        "class": lambda size=14, y=0: [lettering(str(rating), size, fill=pen, y=y)],
        "letters": lambda text, size, y=0: [lettering(text, size, fill=pen, y=y)],
        "circle": lambda radius, y: [Circle(0, y, radius, fill, line=1.2)],
        "regular": lambda sides, radius, turned: [_regular(sides, radius, fill, turned)],
        "star": lambda points, outer, inner: [_burst(points, outer, inner, fill, INK)],
        "outline": lambda *numbers: [Poly(corners(*numbers), fill, line=1.2)],
        "dots": _dots,
        "bar": lambda width, height: [Rect(-width / 2, -height / 2, width, height, min(width, height) / 2, INK, NONE)],
        "chevrons": _chevrons,
        "polygon": lambda *numbers: [Poly(corners(*numbers), INK, NONE)],
    }
    shapes: list[Shape] = []
    for name, *numbers in kind.symbol:
        if name == "black":
            fill, pen = INK, PAPER
        else:
            shapes += strokes[name](*numbers)
    return shapes


def centre(kind: SystemKind, rating: int) -> list[Shape]:
    """With no arcs. A weapon that deals EMP hits has a black centre, and a house-ruled one a diamond."""
    if kind.name in _PLAIN and not kind.symbol:
        return _PLAIN[kind.name]
    if kind.name in _EMBLEMS:
        return [_DISC, *_EMBLEMS[kind.name]]
    fill, pen = (INK, PAPER) if weapon_of(kind).scores_emp else (PAPER, INK)
    if kind.symbol:
        return _drawn(kind, rating, (fill, pen))
    return [_DISC, _regular(4, 10.3, fill), lettering(str(rating or kind.label[:1].upper()), 10, 10, pen)]


@lru_cache(maxsize=1024)
def symbol(kind: SystemKind, fitting: Fitting) -> Symbol:
    if fitting.arcs:
        return Symbol((*(_SECTORS[arc] for arc in fitting.arcs), *centre(kind, fitting.rating)), 2 * RING, 2 * RING)
    if kind.name == "fighter_bay":
        return Symbol((_BAY, Poly(FIGHTER.points, INK)) if fitting.fighters else (_BAY,))
    if kind.symbol or kind.name in _PLAIN:
        return Symbol(tuple(centre(kind, fitting.rating)))
    outline = {"weapon": _regular(8, 10.6, turned=22.5), "bay": _BAY}.get(kind.category, _TILE)
    return Symbol((outline, lettering(_initials(kind.label).upper(), 9)))


@lru_cache(maxsize=64)
def drive(thrust: int, advanced: bool) -> Symbol:
    nozzle = Poly([(-8, -12), (8, -12), (15, 12), (-15, 12)], PAPER, line=1.4)
    number, size = (f"{thrust}A", 13) if advanced else (str(thrust), 15)
    return Symbol((nozzle, lettering(number, size, 19, y=1)), 30, 24)
