"""The ship status display: where each part goes. Weapons are at the bow, and drives at the stern."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.condition import UNDAMAGED, Condition
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.layout import Slot, layout
from prizecrew.fullthrust.designs.legality import inert
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.views.drawing.shapes import (
    FAINT,
    GREY,
    INK,
    NONE,
    Drawing,
    Group,
    Poly,
    Rect,
    Shape,
    Text,
    fitted,
    side_by_side,
)
from prizecrew.views.sheets import digest, tracks
from prizecrew.views.sheets.cells import CAPTION_HEIGHT, Cell, cell
from prizecrew.views.sheets.marks import RED
from prizecrew.views.sheets.typeset import Column
from prizecrew.views.words import count, series

WIDTH, MARGIN, HEADER = 300, 10, 36
GAP, ROW_GAP = 6, 5

_TO_STARBOARD = {"FS": 1, "AS": 1, "FP": -1, "AP": -1}


def _deck(slot: Slot) -> str:
    category = slot.kind.category
    if slot.fitting.arcs:
        return "weapons"
    if category in ("drive", "core", "weapon"):
        return category
    return "stores" if category in ("magazine", "bay", "hold", "structure", "crew") else "electronics"


def _span(cells: list[Cell]) -> float:
    return sum(each.width + GAP for each in cells) - GAP


def _filled(bundles: list[list[Cell]], width: float) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    used = width
    for bundle in bundles:
        span = _span(bundle)
        if used + span > width:
            rows.append([])
            used = 0
        rows[-1] += bundle
        used += span + GAP
    return rows


def _even(bundles: list[list[Cell]], width: float) -> list[list[Cell]]:
    """As few rows as will hold the bundles, and those of about one length."""
    rows = _filled(bundles, width)
    if len(rows) > 1:
        for narrower in range(int(sum(map(_span, rows)) / len(rows)), int(width), GAP):
            if len(even := _filled(bundles, narrower)) == len(rows):
                return even
    return rows


def _wrapped(cells: list[Cell], width: float) -> list[list[Cell]]:
    return _even([[each] for each in cells], width)


def _side(mount: Cell) -> int:
    return sum(_TO_STARBOARD.get(arc, 0) for arc in mount.slot.fitting.arcs)


def _alike(mounts: list[Cell]) -> list[list[Cell]]:
    """By kind and class, heaviest first."""
    runs: dict[tuple[str, int], list[Cell]] = defaultdict(list)
    for mount in sorted(mounts, key=lambda mount: -mount.slot.fitting.rating):
        runs[mount.slot.kind.name, mount.slot.fitting.rating].append(mount)
    return list(runs.values())


def _port_to_starboard(row: list[Cell]) -> list[Cell]:
    """Each mount goes on the side that it fires to, as near a mirror image as the row allows."""
    middle: list[Cell] = []
    for run in sorted(_alike([mount for mount in row if not _side(mount)]), key=lambda run: len(run) % 2 == 0):
        middle = run[: len(run) // 2] + middle + run[len(run) // 2 :]
    port = [mount for run in reversed(_alike(row)) for mount in run if _side(mount) < 0]
    return sorted(port, key=_side) + middle + sorted((mount for mount in row if _side(mount) > 0), key=_side)


def _mirrored(run: list[Cell], room: float) -> list[list[Cell]]:
    """A port mount and its starboard twin keep to one row, where it holds both."""
    port, starboard = ([mount for mount in run if _side(mount) * way > 0] for way in (-1, 1))
    pairs = [list(filter(None, pair)) for pair in zip_longest(port, starboard)]
    bundles = [bundle for pair in pairs for bundle in _wrapped(pair, room)]
    return bundles + [[mount] for mount in run if not _side(mount)]


def _row(cells: list[Cell]) -> Drawing:
    """Symbols stand on one line, so that their captions do too."""
    tallest, x = max(each.height for each in cells), 0.0
    shapes: list[Shape] = []
    for each in cells:
        shapes.append(each.at(x + each.width / 2, tallest - each.height / 2))
        x += each.width + GAP
    return Drawing(_span(cells), tallest + CAPTION_HEIGHT, shapes)


def _core(cells: list[Cell]) -> Drawing:
    row = _row(cells)
    frame = Rect(0, 0, row.width + 12, row.height + 6, 5, NONE, FAINT, 0.8)
    return Drawing(frame.width, frame.height, [row.at(6, 4), frame])


def _systems(decks: dict[str, list[Cell]], room: float) -> list[Drawing]:
    batteries = [battery for run in _alike(decks["weapons"]) for battery in _even(_mirrored(run, room), room)]
    rows = [_port_to_starboard(row) for row in _even(batteries, room)]
    # Small ships keep their lesser systems to one row.
    lesser: list[list[Cell]] = []
    for deck in filter(None, (decks["weapon"], decks["electronics"], decks["stores"])):
        if lesser and _span(lesser[-1] + deck) <= room:
            lesser[-1] += deck
        else:
            lesser += _wrapped(deck, room)
    return [_row(row) for row in rows + lesser]


def _stern(decks: dict[str, list[Cell]], track: Drawing, room: float) -> list[Drawing]:
    parts = [_row(row) for row in _wrapped(decks["drive"], room)] + ([_core(decks["core"])] if decks["core"] else [])
    if parts and (whole := side_by_side([track, *parts], GAP, 0.5)).width <= room:
        return [side_by_side([track, *parts], min(16, GAP + (room - whole.width) / len(parts)), 0.5)]
    if parts and (stern := side_by_side(parts, 16, 0.5)).width <= room:
        return [track, stern]
    return [track, *parts]


def _header(design: Design, name: str, condition: Condition, kinds: Kinds, width: float) -> list[Shape]:
    try:
        points = f"{cost(design, kinds).fleet_points:,} points"
    except IllegalError:  # A design that is still being built has a sheet, though no price.
        points = "no legal price"
    shows_class = name not in ("", design.name) and design.type != design.name
    kind = [design.faction, f"{design.name} class" if shows_class else "", design.type]
    right, room = width - MARGIN, width - 2 * MARGIN - 74
    corner, colour = ("DESTROYED", RED) if condition.hull_lost >= design.hull else (points, INK)
    return [
        fitted(MARGIN, 19, name or design.name, 15, room, bold=True),
        fitted(MARGIN, 31, " \u00b7 ".join(filter(None, kind)), 9, room, fill=GREY),
        Text(right, 19, corner, 10, "end", True, colour, 70),
        Text(right, 31, f"mass {design.mass:,}", 9, "end", fill=GREY),
        Poly([(1, HEADER), (width - 1, HEADER)]),
    ]


def _unmarked(condition: Condition, turns: int) -> list[str]:
    """What no symbol shows. On a screen, the game itself tells of the timers."""
    timers = {
        f"out of control for {count(condition.out_of_control, 'turn')}": condition.out_of_control,
        f"life support for {count(condition.life_support, 'turn')}": condition.life_support,
        f"its core explodes on {condition.explodes_on}+": condition.explodes_on,
    }
    notes = {f"{condition.crew_lost} crew short for boarding": condition.crew_lost} | (timers if turns else {})
    return list(filter(notes.get, notes))


def _notes(design: Design, condition: Condition, options: Options, turns: int) -> Iterator[str]:
    for lead, items in (("No effect in play", inert(design, options.kinds)), ("Also", _unmarked(condition, turns))):
        if items:
            yield f"{lead}: {series(items)}."
    if turns and design.station:
        yield "A station: it writes no movement orders, and may fire aft."
    elif turns and options.movement != "cinematic":
        advanced = design.drive == "advanced_drive"
        full, half = (
            digest.budget(each, options.movement, advanced=advanced) for each in (design.thrust, design.thrust // 2)
        )
        yield f"Thrust: {full}." + f" Halved: {half}." * (design.thrust > 1)


def _kept_in_the_log(design: Design, options: Options) -> tuple[str, ...]:
    if design.station:
        return ("facing",)
    return ("vel", "crs") if options.movement == "cinematic" else ("vel", "dir", "face")


def draw_ship(
    design: Design,
    name: str = "",
    condition: Condition = UNDAMAGED,
    options: Options = DEFAULTS,
    *,
    turns: int = 0,
    width: float = WIDTH,
    note: str = "",
) -> Drawing:
    """With `turns` it is a sheet for a pencil, with an order log of that length and a line for each fighter group.

    `note` is for how a game has left it, where no mark shows that.
    """
    kinds = options.kinds
    slots, room = layout(design, kinds), width - 2 * MARGIN
    decks: dict[str, list[Cell]] = defaultdict(list)
    labels = {slot.kind.label for slot in slots}
    for slot in slots:
        if options.core_systems or slot.kind.category != "core":
            decks[_deck(slot)].append(cell(slot, design, condition, labels))
    track = tracks.damage_track(design, condition, options, room)
    left = f"hull {max(0, design.hull - condition.hull_lost)} of {design.hull}"
    if design.armour:
        left += f", armour {max(0, design.armour - condition.armour_lost)} of {design.armour}"
    track.shapes = [Group(track.shapes, y=2, title=left)]
    track.height += 5
    parts = _systems(decks, room) + _stern(decks, track, room)
    notes = Column(room)
    for words in filter(None, [*_notes(design, condition, options, turns), note]):
        notes.say(words)
    parts.append(notes.drawing())
    if turns or condition.fighters_lost:
        parts += [
            tracks.fighter_groups(slots, condition, room),
            tracks.order_log(turns, room, _kept_in_the_log(design, options)),
        ]
    shapes, y = _header(design, name, condition, kinds, width), HEADER + 6.0
    for part in parts:
        if part.height:
            shapes.append(part.at(round((width - part.width) / 2, 2), y))
            y += part.height + ROW_GAP
    height = y - ROW_GAP + 8
    frame = Rect(1, 1, width - 2, height - 2, 6, line=1.4)
    return Drawing(width, height, [frame, *shapes], f"{name or design.name}: {left}")


def ship_svg(
    design: Design,
    name: str = "",
    condition: Condition = UNDAMAGED,
    options: Options = DEFAULTS,
    *,
    note: str = "",
) -> str:
    """A ship's status display, to go inline in a web page, where it fills the width that it is given."""
    return draw_ship(design, name, condition, options, note=note).svg()
