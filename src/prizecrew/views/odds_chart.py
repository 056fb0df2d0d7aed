"""A ship's fire against range and arc, as its arcs look from above."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Polygon, Wedge

from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.views.charts import COLOURS, MUTED, literal
from prizecrew.views.inert import inert_aboard
from prizecrew.views.odds import FIGURES, names, range_figures, standing
from prizecrew.views.words import capital

PANEL = 4.6
SHADES = dict(zip(("mean_emp_hits", "mean_hull_lost", "no_fire_control", "destroyed"), COLOURS, strict=False))
# In rings: the clear middle, where the ship is drawn.
HUB = 0.7


def arc_chart(
    ships: Sequence[Ship], target: Ship, bands: Sequence[float], arcs: Mapping[str, Sequence[Odds]], options: Options
) -> Figure:
    figures = range_figures(target, arcs)
    across, down = (2, 2) if len(figures) == 4 else (len(figures), 1)
    side = PANEL * max(1, len(bands) / 6)
    size = (max(side * across, 6), side * down + 1.1)
    figure = Figure(figsize=size, dpi=150, layout=ConstrainedLayoutEngine(h_pad=0.12))
    figure.suptitle(literal(f"{names(ships)} firing at {target.name}"), fontweight="bold", fontsize=15, wrap=True)
    for place, name in enumerate(figures, 1):
        values = {arc: [getattr(odds, name) for odds in by_band] for arc, by_band in arcs.items()}
        _panel(figure.add_subplot(down, across, place), name, bands, values)
    notes = [f"Each ring is a range band, out to the mu marked. {standing(target)}"]
    notes += [options.in_words(), *inert_aboard([*ships, target], options.kinds)]
    figure.supxlabel(literal(" ".join(filter(None, notes))), color=MUTED, fontsize=9, wrap=True)
    return figure


def _panel(axes: Axes, name: str, bands: Sequence[float], arcs: Mapping[str, Sequence[float]]) -> None:
    most = max(map(max, arcs.values())) or 1
    edges = [HUB + ring for ring in range(len(bands) + 1)]
    size = 10 if len(bands) < 5 else 8
    for place, (arc, values) in enumerate(arcs.items()):
        angle = 90 - 60 * place
        for (inner, outer), value in zip(pairwise(edges), values, strict=True):
            depth = 1 - 0.92 * (1 - value / most)
            colour = (*to_rgb(SHADES[name]), depth) if value else "#F3F4F6"
            axes.add_patch(Wedge((0, 0), outer, angle - 30, angle + 30, width=1, fc=colour, ec="white", lw=1.5))
            if value:
                ink = "white" if depth > 0.75 else "black"
                axes.text(*_at(angle, inner + 0.5), _label(name, value), ha="center", va="center", color=ink, size=size)
        axes.text(*_at(angle, edges[-1] * 1.09), arc, ha="center", va="center", color=MUTED, fontweight="bold")
    plate = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": "none"}
    for edge, distance in zip(edges[1:], bands, strict=True):
        axes.text(*_at(-60, edge), f"{distance:g}", ha="center", va="center", color=MUTED, size=size - 1, bbox=plate)
    axes.add_patch(Polygon([(0, 0.4), (0.24, -0.3), (0, -0.15), (-0.24, -0.3)], fc="#374151"))
    reach = edges[-1] * 1.16
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_title(capital(FIGURES[name]) if name != "no_fire_control" else "Afloat with no fire control")
    axes.set_axis_off()


def _at(degrees: float, radius: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def _label(name: str, value: float) -> str:
    if name.startswith("mean"):
        return f"{value:.1f}" if value >= 0.05 else "<0.1"
    return "<1%" if value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"
