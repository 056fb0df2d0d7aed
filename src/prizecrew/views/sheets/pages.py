"""A fleet's sheets set out on paper, or side by side in one picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prizecrew.errors import unknown
from prizecrew.fullthrust.designs.design import Design, Fleet, ship_names
from prizecrew.fullthrust.designs.layout import Condition
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.options import Options
from prizecrew.views.drawing.shapes import GREY, NONE, Drawing, Group, Rect, Shape, Text, fitted, text_width
from prizecrew.views.sheets import symbols
from prizecrew.views.sheets.ship import WIDTH, draw_ship
from prizecrew.views.sheets.tracks import armour_box
from prizecrew.views.sheets.typeset import Column

# In points. The margin clears the edge that most printers cannot reach.
MARGIN, HEAD, FOOT, GUTTER = 28, 24, 16, 8

# Draws something at the width asked for.
Drawer = Callable[[float], Drawing]


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def room(self) -> tuple[float, float]:
        return self.width - 2 * MARGIN, self.height - 2 * MARGIN - HEAD - FOOT


PAPERS = {"a4": Paper("A4", 595.28, 841.89), "letter": Paper("Letter", 612, 792)}


def paper_named(name: str) -> Paper:
    if (key := plain(name).removeprefix("us")) not in PAPERS:
        raise unknown("paper", name, (paper.name for paper in PAPERS.values()))
    return PAPERS[key]


def drawers(
    fleet: Fleet, conditions: Sequence[Condition], options: Options, turns: int, notes: Sequence[str]
) -> list[Drawer]:
    def draw(at: int, name: str, width: float) -> Drawing:
        return draw_ship(
            fleet.ships[at].design,
            name,
            conditions[at],
            options,
            turns=turns,
            width=width,
            note=notes[at] if notes else "",
        )

    return [partial(draw, at, name) for at, name in enumerate(ship_names(fleet.ships))]


def whole_page(draw: Drawer, paper: Paper, width: float) -> Group:
    """Drawn ever wider, and so printed ever smaller, until it fits."""
    across, down = paper.room
    while (drawing := draw(width)).height * across / width > down:
        width = round(width * max(1.02, (drawing.height * across / width / down) ** 0.4))
    return drawing.at(0, 0, across / width)


def page(paper: Paper, title: str, note: str, body: Sequence[Shape], footer: Sequence[Shape]) -> Drawing:
    across = paper.room[0]
    shapes: list[Shape] = [
        fitted(MARGIN, MARGIN + 13, title, 16, across - text_width(note, 9) - 12, bold=True),
        Text(paper.width - MARGIN, MARGIN + 13, note, 9, "end", fill=GREY),
        Group(body, MARGIN, MARGIN + HEAD),
        Group(footer, MARGIN, paper.height - MARGIN - 2),
    ]
    return Drawing(paper.width, paper.height, [Rect(0, 0, paper.width, paper.height, stroke=NONE), *shapes], title)


def _key(designs: Sequence[Design]) -> list[Shape]:
    shapes: list[Shape] = []
    x = 4.0
    marks: dict[str, Shape] = {
        "can fire this way": Group([symbols.sector(0, 5, 12)], y=8.5),
        "EMP-vulnerable": symbols.BOLT,
        "crew factor": symbols.STAR,
    }
    if any(layer.regenerative for design in designs for layer in design.layers):
        marks["regenerative armour"] = Group(armour_box(12, regenerative=True))
        marks["will not grow back"] = Group(armour_box(12, gone=True))
    for meaning, mark in marks.items():
        shapes += [Group([mark], x, -2.5, 0.75), Text(x + 7, 0, meaning, 7.5, fill=GREY)]
        x += text_width(meaning, 7.5) + 21
    return shapes


def changed_rules(options: Options, across: float) -> Drawing:
    column = Column(across)
    if options.changes():
        column.say("Changed rules.", options.in_words())
    return column.drawing()


def fleet_pages(ships: Sequence[Drawer], paper: Paper, fleet: Fleet, note: str, options: Options) -> list[Drawing]:
    """Two columns, each ship on the first page with room. One too tall for a column has a page to itself."""
    rules = changed_rules(options, paper.room[0])
    above_rules = replace(paper, height=paper.height - rules.height)
    across, down = above_rules.room
    column = (across - GUTTER) / 2
    scale = column / WIDTH
    bodies: list[list[Shape]] = []
    # How far down each column of each page is filled.
    filled: list[list[float]] = []
    for draw in ships:
        drawing = draw(WIDTH)
        height = drawing.height * scale
        if height > down:
            bodies.append([whole_page(draw, above_rules, round(across / scale))])
            filled.append([down, down])
            continue
        at = next((at for at, used in enumerate(filled) if min(used) + height <= down), len(filled))
        if at == len(filled):
            bodies.append([])
            filled.append([0, 0])
        side = filled[at].index(min(filled[at]))
        bodies[at].append(drawing.at(side * (column + GUTTER), filled[at][side], scale))
        filled[at][side] += height + GUTTER
    key = [rules.at(0, -rules.height - 9), *_key(fleet.designs)]
    return [
        page(paper, fleet.title, f"{note} \u00b7 page {number} of {len(bodies)}", body, key)
        for number, body in enumerate(bodies, 1)
    ]


def gallery(drawings: Sequence[Drawing], title: str, columns: int = 3) -> Drawing:
    used = [0.0] * min(columns, len(drawings))
    shapes: list[Shape] = []
    for drawing in drawings:
        side = used.index(min(used))
        shapes.append(drawing.at(side * (WIDTH + GUTTER), used[side]))
        used[side] += drawing.height + GUTTER
    return Drawing(len(used) * (WIDTH + GUTTER) - GUTTER, max(used) - GUTTER, shapes, title)


def stacked(upper: Drawing, lower: Drawing) -> Drawing:
    """The lower one is scaled to the width of the upper, or to its own if that is more."""
    width = max(upper.width, lower.width)
    scale, y = width / lower.width, upper.height + GUTTER
    shapes = [upper.at((width - upper.width) / 2, 0), lower.at(0, y, scale)]
    return Drawing(width, y + lower.height * scale, shapes, upper.title)
