"""The quick reference: the digest of the rules, a diagram of the arcs and a key to the sheets."""

from collections.abc import Callable, Sequence
from functools import partial

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.design import Design, Fitting
from prizecrew.fullthrust.designs.systems import CAUSES
from prizecrew.fullthrust.options import Options
from prizecrew.views.drawing.shapes import GREY, PAPER, TINT, Drawing, Group, Shape, Text, fitted, side_by_side, toward
from prizecrew.views.sheets import digest, marks, supplement, symbols
from prizecrew.views.sheets.cells import FADED
from prizecrew.views.sheets.pages import Paper, changed_rules, page, whole_page
from prizecrew.views.sheets.typeset import Column, boxed

GAP, PART_GAP, PADDING = 14, 4, 7
# The rules that a fleet needs go on a second page if the first would have to shrink past this to hold them.
SMALLEST = 0.85


def _compass(options: Options) -> Drawing:
    """The arcs, inside the twelve courses of a ship on course 12."""
    shapes: list[Shape] = []
    for at, arc in enumerate(ARCS):
        barred = arc == "A" and options.aft_fire == "never"
        shapes.append(symbols.sector(60 * at, 8, 27, PAPER if barred else TINT))
        shapes.append(Group([symbols.lettering(arc, 7.5)], *toward(60 * at, 18)))
    for course in range(1, 13):
        shapes.append(Group([Text(0, 2.3, str(course), 6.5, "middle", fill=GREY)], *toward(30 * course, 32.5)))
    return Drawing(72, 72, [Group([*shapes, Group([symbols.FIGHTER], y=-0.5, scale=0.8)], 36, 36)])


def _arcs(column: Column, options: Options) -> None:
    column.heading("Arcs and fire control")
    compass = _compass(options)
    words = Column(column.width - compass.width - PADDING)
    digest.fire_control(words, options)
    column.add(side_by_side([compass, words.drawing()], PADDING), 1)


def _key(column: Column, options: Options) -> None:
    def drawn(kind: str, rating: int = 0, *arcs: str) -> list[Shape]:
        return list(symbols.symbol(options.kinds[kind], Fitting(kind, rating, arcs)).shapes)

    out = Group(drawn("fire_control"), opacity=FADED)
    entries: list[tuple[str, list[Shape]]] = [
        ("beam, 3 arcs", drawn("beam", 3, "FP", "F", "FS")),
        ("EMP, 6 arcs", drawn("emp_battery", 2, *ARCS)),
        ("EMP-vulnerable", [Group([symbols.BOLT], scale=1.6)]),
        ("crew star", [Group([symbols.STAR], scale=1.8)]),
        ("knocked out", [out, *marks.strokes(("damage",), True, 9)]),
        *((cause.out_as, [out, *marks.strokes((cause.name,), True, 9)]) for cause in reversed(CAUSES.values())),
        ("half thrust", [*symbols.drive(4, False).shapes, *marks.strokes(("damage",), False, 11)]),
        ("spent", [Group(drawn("scattergun"), opacity=FADED), *marks.bar(9)]),
    ]
    each = column.width / len(entries)
    shapes = [
        Group([Group(mark, scale=0.65), Text(0, 19, meaning, 6.5, "middle", room=each - 3)], (at + 0.5) * each, 13)
        for at, (meaning, mark) in enumerate(entries)
    ]
    column.add(Drawing(column.width, 33, shapes), 0)


def _emp(options: Options, width: float) -> Drawing:
    box = Column(width - 2 * PADDING)
    box.heading("EMP batteries")
    halves = [_part(write, options, (box.width - GAP) / 2) for write in (digest.emp_steps, digest.emp_table)]
    box.add(side_by_side(halves, GAP), 0)
    return boxed(box.drawing(), PADDING)


def _part(write: Callable[[Column, Options], None], options: Options, width: float) -> Drawing:
    column = Column(width)
    write(column, options)
    return column.drawing()


def _two_columns(parts: list[Drawing]) -> Drawing:
    """Split where the columns come out most even."""
    heights = [part.height + PART_GAP for part in parts]
    split = min(range(1, len(parts) + 1), key=lambda at: max(sum(heights[:at]), sum(heights[at:])))
    left, right = Column(parts[0].width), Column(parts[0].width)
    for at, part in enumerate(parts):
        (left if at < split else right).add(part, PART_GAP)
    return side_by_side([left.drawing(), right.drawing()], GAP)


def _later(entries: Sequence[supplement.Entry], width: float) -> Drawing:
    whole = Column(width)
    whole.heading("For these ships")
    whole.add(_two_columns([entry.drawing((width - GAP) / 2) for entry in entries]), 0)
    return whole.drawing()


def _body(options: Options, entries: Sequence[supplement.Entry], width: float) -> Drawing:
    writers = (
        *(digest.turn, digest.movement, digest.terrain, _arcs, digest.beams, digest.thresholds),
        *(digest.weapons, digest.ordnance, digest.capture, digest.tows),
    )
    whole = Column(width)
    whole.add(_emp(options, width), 7)
    whole.add(_two_columns([_part(write, options, (width - GAP) / 2) for write in writers]), 0)
    if entries:
        whole.add(_later(entries, width), 0)
    _key(whole, options)
    if options.changes():
        whole.y += 4
        whole.add(changed_rules(options, width), 0)
    return whole.drawing()


def reference_pages(options: Options, paper: Paper, designs: Sequence[Design] = ()) -> list[Drawing]:
    """The core rules, and those others that the `designs` need."""
    across, entries = paper.room[0], supplement.entries(designs, options)
    fill = partial(whole_page, paper=paper, width=round(across * 0.9))
    bodies = [fill(partial(_body, options, entries))]
    if entries and bodies[0].scale < SMALLEST:
        bodies = [fill(partial(_body, options, ())), fill(partial(_later, entries))]
    credit = (
        "Unofficial. Full Thrust belongs to Jon Tuffley and Ground Zero Games; the ORC is from the Star Ranger site"
        + ("; some later rules are Project Continuum's." if entries else ".")
    )
    footer = [fitted(0, 0, credit, 7.5, across, fill=GREY)]
    note = "with changed rules, listed below" if options.changes() else "Fleet Book rules, with the Out-Rim Coalition"
    notes = zip(bodies, (note, "continued"), strict=False)
    return [page(paper, "Full Thrust quick reference", each, [body], footer) for body, each in notes]
