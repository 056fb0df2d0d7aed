"""A ship's fire against range and arc, as its arcs look from above."""

from collections.abc import Mapping, Sequence
from itertools import chain

from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.views.charts import COLOURS, MUTED, Figure, framed
from prizecrew.views.drawing.shapes import (
    INK,
    NONE,
    PAPER,
    Drawing,
    Group,
    Poly,
    Rect,
    Shape,
    Text,
    faded,
    text_width,
    toward,
)
from prizecrew.views.inert import inert_aboard
from prizecrew.views.odds import FIGURES, names, range_figures, standing, tests_placed, through_dust
from prizecrew.views.words import capital

SHADES = dict(zip(("mean_emp_hits", "mean_hull_lost", "no_fire_control", "destroyed"), COLOURS, strict=False))
# The palette's next two are too pale for white figures.
SHADES |= {"mean_armour_lost": "#8a6100", "mean_tests": "#6a51a3"}
# The radius of the clear middle, where the ship is drawn, and the least that a ring and all the rings are across.
HUB, LEAST_RING, LEAST_RINGS = 26, 24, 108
SHIP = Poly([(0, -14), (8, 10), (0, 5), (-8, 10)], "#374151", NONE)


def arc_chart(
    ships: Sequence[Ship],
    target: Ship,
    bands: Sequence[float],
    arcs: Mapping[str, Sequence[Odds]],
    options: Options,
    placing: Placing,
    dusty: Sequence[Ship],
) -> Figure:
    panels = [_panel(name, bands, arcs) for name in range_figures(target, arcs)]
    across, width, height = 2 if len(panels) == 4 else min(len(panels), 3), panels[0].width, panels[0].height
    placed = [panel.at(at % across * width, at // across * height) for at, panel in enumerate(panels)]
    notes = [f"Each ring is a range band, out to the mu marked. {standing(target)}"]
    notes += [through_dust(dusty), tests_placed(placing, chain(*arcs.values())), options.in_words()]
    notes += inert_aboard([*ships, target], options.kinds)
    body = Drawing(across * width, -(-len(panels) // across) * height, placed)
    return framed(f"{names(ships)} firing at {target.name}", body, " ".join(filter(None, notes)))


def _panel(name: str, bands: Sequence[float], arcs: Mapping[str, Sequence[Odds]]) -> Drawing:
    most = max(getattr(odds, name) for by_band in arcs.values() for odds in by_band)
    ring, size = max(LEAST_RING, LEAST_RINGS / len(bands)), 10 if len(bands) < 5 else 8.5
    radius = HUB + ring * len(bands)
    shapes: list[Shape] = [SHIP]
    labels: list[Shape] = []

    def label(text: str, degrees: float, out: float, ink: str, bold: bool = False) -> None:
        x, y = toward(degrees, out)
        labels.append(Text(x, y + 0.36 * size, text, size, "middle", bold, ink))

    for place, (arc, by_band) in enumerate(arcs.items()):
        edge = range(60 * place - 30, 60 * place + 31, 3)
        label(arc, 60 * place, radius + 12, MUTED, bold=True)
        for band, odds in enumerate(by_band):
            inner, value = HUB + ring * band, getattr(odds, name)
            outline = [toward(angle, inner + ring) for angle in edge] + [
                toward(angle, inner) for angle in reversed(edge)
            ]
            depth = 0.08 + 0.92 * value / (most or 1)
            shapes.append(Poly(outline, faded(SHADES[name], depth) if value else "#f3f4f6", PAPER, 1.5))
            if value:
                label(_written(name, value), 60 * place, inner + ring / 2, PAPER if depth > 0.75 else INK)
    for band, distance in enumerate(bands, 1):
        (x, y), wide = toward(150, HUB + ring * band), text_width(f"{distance:g}", size) + 4
        labels.append(Rect(x - wide / 2, y - 6, wide, 12, 3, stroke=NONE))
        label(f"{distance:g}", 150, HUB + ring * band, MUTED)
    title = "Afloat with no fire control" if name == "no_fire_control" else capital(FIGURES[name])
    middle = radius + 22
    rings = Group([*shapes, *labels], middle, middle + 24)
    return Drawing(2 * middle, 2 * middle + 26, [Text(middle, 20, title, 12, "middle"), rings])


def _written(name: str, value: float) -> str:
    if name.startswith("mean"):
        return f"{value:.1f}" if value >= 0.05 else "<0.1"
    return "<1%" if value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"
