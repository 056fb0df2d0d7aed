"""The rows of boxes that a player marks off: armour, hull, fighter groups and the order log."""

from collections import Counter
from functools import lru_cache

from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.layout import Condition, Slot
from prizecrew.fullthrust.designs.listing import needs
from prizecrew.fullthrust.options import DEFAULTS
from prizecrew.fullthrust.state.craft import FULL_GROUP
from prizecrew.fullthrust.state.rulings import Rulings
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
# Beside the end of each row: the roll on which systems then fail.
CHECK_ROOM = 17


@lru_cache(maxsize=256)
def _box(size: float, armour: bool, stars: int, lost: bool) -> tuple[Shape, ...]:
    half, fill = size / 2, TINT if lost else PAPER
    shapes: list[Shape] = [Circle(0, 0, half - 0.8, fill) if armour else Rect(-half, -half, size, size, fill=fill)]
    if stars:
        star: list[Shape] = [STAR] if stars == 1 else [Circle(0, 0, 4.6, INK, NONE), lettering(str(stars), 7, 7, PAPER)]
        shapes.append(Group(star, scale=round(size / SMALLEST_BOX, 2), opacity=0.35 if lost else 1))
    return (*shapes, *(marks.box_cross(size * (0.22 if armour else 0.3)) if lost else ()))


def damage_track(design: Design, condition: Condition, width: float) -> Drawing:
    """Armour above the hull rows. A row too long for the width folds, and then a gap parts it from the next."""
    room, longest = width - CHECK_ROOM, design.rows[0]
    size = max(SMALLEST_BOX, min(LARGEST_BOX, room // longest))
    across = int(room // size)
    folded = longest > across
    if folded:
        across -= across % 5
    stars = Counter(design.crew_stars)
    shapes: list[Shape] = []
    y = 0.0

    def lay(first: int, count: int, name: str, lost: int) -> None:
        nonlocal y
        for at in range(count):
            number, (line, column) = first + at, divmod(at, across)
            box = _box(size, name == "armour", stars.get(number, 0) if name == "hull" else 0, number <= lost)
            shapes.append(Group(box, (column + 0.5) * size, y + (line + 0.5) * size, data=(name, number)))
        y += -(-count // across) * size

    lay(1, design.armour, "armour", condition.armour_lost)
    y += 3 if design.armour else 0
    done = 0
    for row, boxes in enumerate(filter(None, design.rows), 1):
        lay(done + 1, boxes, "hull", condition.hull_lost)
        done += boxes
        if done < design.hull:
            x = (across if folded else longest) * size + 4
            shapes.append(Text(x, y - size / 2 + 3, needs(fails_on(Rulings(DEFAULTS), 1, row)), 8.5, fill=GREY))
            y += 4 if folded else 0
    return Drawing(max(min(longest, across) * size + CHECK_ROOM, min(design.armour, across) * size), y, shapes)


def fighter_groups(slots: list[Slot], width: float) -> Drawing:
    """A line for each group: its fighters, and its combat endurance (FTR-6)."""
    shapes: list[Shape] = []
    groups = [slot.fitting.fighters for slot in slots if slot.fitting.fighters]
    across = max(1, int(width // 270))
    for at, fighters in enumerate(groups):
        line: list[Shape] = [
            Text(0, 3, f"#{at + 1} {fighters}", 8, fill=GREY),
            Text(184, 3, "endurance", 8, "end", fill=GREY),
        ]
        line += [Group([FIGHTER], 66 + 12.5 * fighter, 0, 0.85) for fighter in range(FULL_GROUP)]
        line += [Circle(193 + 9.8 * turn, 0, 3.8, line=0.8) for turn in range(FIGHTER_TYPES[fighters].endurance)]
        shapes.append(Group(line, at % across * width / across, 6.5 + at // across * 13))
    return Drawing(width, -(-len(groups) // across) * 13, shapes)


def order_log(turns: int, width: float) -> Drawing:
    """For each turn: the order, and the velocity and course that it leaves the ship with."""
    across = max(1, min(int(width // 54), max(turns, 5)))
    wide, high = width / across, 26
    blank: list[Shape] = [
        Poly([(0, 15), (wide, 15)], stroke=FAINT, line=0.4),
        Poly([(wide / 2, 15), (wide / 2, high)], stroke=FAINT, line=0.4),
        Rect(0, 0, wide, high, fill=NONE, stroke=GREY, line=0.7),
        Text(2, high - 3.5, "vel", 5.5, fill=GREY),
        Text(wide / 2 + 2, high - 3.5, "crs", 5.5, fill=GREY),
    ]
    shapes = [
        Group([*blank, Text(2, 7.5, str(turn + 1), 7, bold=True)], turn % across * wide, turn // across * high)
        for turn in range(turns)
    ]
    return Drawing(width, -(-turns // across) * high, shapes)
