"""The rows of boxes that a player marks off: armour, hull, fighter groups and the order log."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from prizecrew.fullthrust.designs.condition import Condition, LayerMarks
from prizecrew.fullthrust.designs.design import Design, Layer
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.layout import Slot
from prizecrew.fullthrust.designs.listing import needs
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.craft import FULL_GROUP
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.systems.outfit import armour_marks
from prizecrew.fullthrust.systems.thresholds import fails_on
from prizecrew.views.drawing.shapes import (
    FAINT,
    GREY,
    INK,
    NONE,
    PAPER,
    TINT,
    Circle,
    Drawing,
    Group,
    Poly,
    Rect,
    Shape,
    Text,
)
from prizecrew.views.sheets import marks
from prizecrew.views.sheets.symbols import FIGHTER, STAR, lettering

SMALLEST_BOX, LARGEST_BOX = 11, 15
# Beside the end of each row: the roll on which systems then fail, or which layer of armour it is.
CHECK_ROOM, LAYER_ROOM = 17, 32

Box = tuple[Shape, ...]


@lru_cache(maxsize=256)
def _hull_box(size: float, stars: int, lost: bool) -> Box:
    shapes: list[Shape] = [Rect(-size / 2, -size / 2, size, size, fill=TINT if lost else PAPER)]
    if stars:
        star: list[Shape] = [STAR] if stars == 1 else [Circle(0, 0, 4.6, INK, NONE), lettering(str(stars), 7, 7, PAPER)]
        shapes.append(Group(star, scale=round(size / SMALLEST_BOX, 2), opacity=0.35 if lost else 1))
    return (*shapes, *(marks.box_cross(size * 0.3) if lost else ()))


@lru_cache(maxsize=64)
def armour_box(size: float, *, regenerative: bool = False, lost: bool = False, gone: bool = False) -> Box:
    """A regenerative box has a second ring, and is filled in once it cannot grow back."""
    shapes: list[Shape] = [Circle(0, 0, size / 2 - 0.8, GREY if gone else TINT if lost else PAPER)]
    if regenerative and not gone:
        shapes.append(Circle(0, 0, size / 2 - 2.8, NONE, line=0.7))
    return (*shapes, *(marks.box_cross(size * 0.22) if lost and not gone else ()))


def _layer_boxes(layer: Layer, marked: LayerMarks, size: float) -> list[Box]:
    """In the order that they are lost (LATE-13)."""
    return [
        armour_box(size, regenerative=True, lost=at < marked.regenerative, gone=at < marked.gone)
        for at in range(layer.regenerative)
    ] + [armour_box(size, lost=at < marked.plain) for at in range(layer.plain)]


def _layer_name(number: int, layers: int) -> str:
    """They are numbered from the inside, as in the log."""
    return "" if layers == 1 else {1: "1 inner", layers: f"{layers} outer"}.get(number, f"{number} mid")


def damage_track(design: Design, condition: Condition, options: Options, width: float) -> Drawing:
    """Armour, outermost first, above the hull rows. A row too long for the width folds, with a gap after it."""
    layers = len(design.shell)
    beside = LAYER_ROOM if layers > 1 else CHECK_ROOM
    room, longest = width - beside, max([design.rows[0], *(layer.boxes for layer in design.layers)])
    size = max(SMALLEST_BOX, min(LARGEST_BOX, room // longest))
    across = int(room // size)
    if folded := longest > across:
        across -= across % 5
    shapes: list[Shape] = []
    laid, y = Counter[str](), 0.0

    def lay(name: str, boxes: list[Box], note: str, after: int, gap: float = 0) -> None:
        """`note` stands `after` so many boxes."""
        nonlocal y
        for at, box in enumerate(boxes):
            laid[name] += 1
            line, column = divmod(at, across)
            shapes.append(Group(box, (column + 0.5) * size, y + (line + 0.5) * size, data=(name, laid[name])))
        y += -(-len(boxes) // across) * size
        if note:
            shapes.append(Text(min(after, across) * size + 4, y - size / 2 + 3, note, 8.5, fill=GREY))
            gap += 4 if folded else 0
        y += gap

    marked = armour_marks(design, condition)
    for at in reversed(range(layers)):
        drawn = _layer_boxes(design.shell[at], marked[at], size)
        lay("armour", drawn, _layer_name(at + 1, layers), longest, 0 if at else 3)
    stars, rules = Counter(design.crew_stars), Rulings(options)
    for row, boxes in enumerate(filter(None, design.rows), 1):
        numbers = range(laid["hull"] + 1, laid["hull"] + boxes + 1)
        check = needs(fails_on(rules, 1, row)) if numbers[-1] < design.hull else ""
        drawn = [_hull_box(size, stars[each], each <= condition.hull_lost) for each in numbers]
        lay("hull", drawn, check, design.rows[0])
    plain_armour = 0 if design.layers else min(design.armour, across) * size
    return Drawing(max(min(longest, across) * size + beside, plain_armour), y, shapes)


def fighter_groups(slots: list[Slot], condition: Condition, width: float) -> Drawing:
    """A line for each group: its fighters, and its combat endurance (FTR-6)."""
    shapes: list[Shape] = []
    groups = [(slot.fitting.fighters, slot.index) for slot in slots if slot.fitting.fighters]
    across = max(1, int(width // 270))
    for at, (fighters, bay) in enumerate(groups):
        line: list[Shape] = [
            Text(0, 3, f"#{at + 1} {fighters}", 8, fill=GREY),
            Text(184, 3, "endurance", 8, "end", fill=GREY),
        ]
        line += [Group([FIGHTER], 66 + 12.5 * fighter, 0, 0.85) for fighter in range(FULL_GROUP)]
        line += [Group(marks.box_cross(4), 66 + 12.5 * lost) for lost in range(condition.fighters_lost.count(bay))]
        line += [Circle(193 + 9.8 * turn, 0, 3.8, line=0.8) for turn in range(FIGHTER_TYPES[fighters].endurance)]
        shapes.append(Group(line, at % across * width / across, 6.5 + at // across * 13))
    return Drawing(width, -(-len(groups) // across) * 13, shapes)


def order_log(turns: int, width: float, kept: Sequence[str]) -> Drawing:
    """For each turn: the order, and under it what is `kept` of how that leaves the ship. A vector order is longer."""
    usual = 5 if len(kept) < 3 else 4
    across = max(1, min(int(width // (270 / usual)), max(turns, usual)))
    wide, high = width / across, 26
    starts = [place * wide / len(kept) for place in range(len(kept))]
    blank: list[Shape] = [
        Poly([(0, 15), (wide, 15)], stroke=FAINT, line=0.4),
        *(Poly([(x, 15), (x, high)], stroke=FAINT, line=0.4) for x in starts[1:]),
        Rect(0, 0, wide, high, fill=NONE, stroke=GREY, line=0.7),
        *(Text(x + 2, high - 3.5, name, 5.5, fill=GREY) for x, name in zip(starts, kept, strict=True)),
    ]
    shapes = [
        Group([*blank, Text(2, 7.5, str(turn + 1), 7, bold=True)], turn % across * wide, turn // across * high)
        for turn in range(turns)
    ]
    return Drawing(width, -(-turns // across) * high, shapes)
