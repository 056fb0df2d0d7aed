"""One system as it stands on a sheet: its symbol, caption, marks of damage and the words for its state."""

from collections.abc import Collection
from dataclasses import dataclass

from prizecrew.fullthrust.designs.design import Design, Fitting, quarters
from prizecrew.fullthrust.designs.layout import Condition, Slot, causes_of
from prizecrew.fullthrust.designs.systems import CAUSES, PUBLISHED
from prizecrew.views.drawing.shapes import GREY, INK, PAPER, Group, Rect, Shape, Text, text_width
from prizecrew.views.sheets import marks, symbols
from prizecrew.views.sheets.symbols import Symbol, lettering

CAPTION, CAPTION_ROOM, CAPTION_HEIGHT = 8, 270, 11
FADED = 0.45
# More salvos than this are given as a number.
MOST_SALVOS = 18

# By label, so that a kind that house rules have renamed goes by its new name.
_SHORT = {kind.label: kind.listing.caption for kind in PUBLISHED.values() if kind.listing.caption} | {
    "main drive": "thrust",
    "advanced drive": "thrust",
    "advanced screen": "adv. screen",
    "FTL drive": "FTL",
    "fire control": "firecon",
    "life support": "life",
    "power core": "power",
    "salvo launcher": "launcher",
    "salvo rack": "rack",
    "extended-range rack": "ER rack",
    "fighter bay": "bay",
}


@dataclass
class Cell:
    """Its shapes are centred on its symbol. `height` is the symbol's, and the caption hangs below that."""

    slot: Slot
    shapes: list[Shape]
    width: float
    height: float
    title: str

    def at(self, x: float, y: float) -> Group:
        return Group(self.shapes, round(x, 2), round(y, 2), title=self.title, data=("slot", self.slot.index))


def _magazine(fitting: Fitting, spent: int) -> Symbol:
    salvos = fitting.standard + fitting.extended
    if salvos > MOST_SALVOS:
        count = Group([lettering(f"{max(0, salvos - spent)} of {salvos}", 10, 64)], 8)
        return Symbol((Rect(-46, -11, 92, 22, 3, line=1.2), Group(symbols.missile(PAPER), -35), count), 92, 22)
    width = 13 * max(1, salvos) + 8
    shapes: list[Shape] = [Rect(-width / 2, -11, width, 22, 3, line=1.2)]
    for salvo in range(salvos):
        x = 13 * (salvo - (salvos - 1) / 2)
        missile = symbols.missile(PAPER, extended=salvo >= fitting.standard)
        shapes.append(Group([Group(missile, opacity=FADED), *marks.bar(4)] if salvo < spent else missile, x))
    return Symbol(tuple(shapes), width, 22)


def _holds(size: int, lost: int) -> Symbol:
    shapes: list[Shape] = []
    for at, hold in enumerate(quarters(size)):
        box: list[Shape] = [Rect(-12, -10, 24, 20, line=1.2), lettering(str(hold), 10, 20)]
        shapes.append(Group([Group(box, opacity=FADED), *marks.box_cross(7)] if at < lost else box, 24 * at - 36))
    return Symbol(tuple(shapes), 96)


def _rows_lost(design: Design, condition: Condition) -> int:
    return sum(sum(design.rows[: row + 1]) <= condition.hull_lost for row in range(len(design.rows)))


def _symbol(slot: Slot, design: Design, condition: Condition) -> tuple[Symbol, str]:
    """With what its title says of its contents."""
    kind, fitting = slot.kind, slot.fitting
    if kind.name == design.drive:
        return symbols.drive(design.thrust, kind.name == "advanced_drive"), f"thrust {design.thrust}"
    if kind.category == "magazine":
        salvos, spent = fitting.standard + fitting.extended, condition.spent.count(slot.index)
        return _magazine(fitting, spent), f"{max(0, salvos - spent)} of {salvos} salvos"
    if kind.category == "hold" and fitting.size:
        lost = _rows_lost(design, condition)
        return _holds(fitting.size, lost), f"{sum(quarters(fitting.size)[lost:])} of {fitting.size} mass"
    return symbols.symbol(kind, fitting), " ".join(fitting.arcs) or fitting.fighters


def _causes(slot: Slot, condition: Condition) -> tuple[str, ...]:
    """One for each step lost."""
    if slot.index not in condition.hit:
        return ()
    causes = [cause.name for cause in causes_of(condition, slot.index)] + ["damage"] * slot.steps
    return tuple(causes[: min(slot.steps, condition.hit.count(slot.index))])


def _state(slot: Slot, causes: tuple[str, ...], spent: bool) -> str:
    words = ["spent"] if spent else []
    if causes:
        words.append("knocked out" if len(causes) == slot.steps else "at half thrust")
        words[-1] += "".join(cause.on_sheet for cause in reversed(CAUSES.values()) if cause.name in causes)
    if slot.kind.emp_vulnerable and len(causes) < slot.steps:
        return ", ".join([*(words or ["working"]), "EMP-vulnerable"])
    return ", ".join(words) or ("working" if slot.kind.checks else "makes no checks")


def _caption(slot: Slot, design: Design, half: bool, taken: Collection[str]) -> str:
    """Its label in the log, class and number included, with a shorter word for its kind where that is not `taken`."""
    short = _SHORT.get(slot.kind.label, slot.kind.label)
    caption = slot.label if short in taken else slot.label.replace(slot.kind.label, short)
    if slot.fitting.fighters not in ("", "standard"):
        caption = f"{slot.fitting.fighters} {caption}"
    if slot.kind.launches == "magazine" and design.count("magazine") > 1:
        caption += f" (mag. {slot.fitting.magazine})"
    if slot.fitting.size and slot.kind.category not in ("magazine", "hold"):
        caption += f" ({slot.fitting.size})"
    return f"half of {design.thrust}" if half else caption


def cell(slot: Slot, design: Design, condition: Condition, taken: Collection[str]) -> Cell:
    """`taken` are the labels of the kinds on the sheet."""
    symbol, contents = _symbol(slot, design, condition)
    causes = _causes(slot, condition)
    out = len(causes) == slot.steps
    spent = slot.kind.one_shot and slot.index in condition.spent
    caption = _caption(slot, design, half=bool(causes) and not out, taken=taken)
    right, top = symbol.width / 2, -symbol.height / 2
    drawn: list[Shape] = list(symbol.shapes)
    if slot.kind.emp_vulnerable:
        drawn.append(Group([symbols.BOLT], right + (1.5 if slot.kind.name == design.drive else 4.4), top + 5.5))
    padding = 16 if slot.kind.emp_vulnerable else 6 if slot.fitting.arcs else 0
    width = max(symbol.width + padding, min(CAPTION_ROOM, text_width(caption, CAPTION)))
    # The blank rectangle gives a finger the whole cell to press.
    shapes: list[Shape] = [Rect(-width / 2, top, width, symbol.height + CAPTION_HEIGHT, fill=PAPER, stroke="none")]
    shapes += [Group(drawn, opacity=FADED)] if out or spent else drawn
    if spent:
        shapes += marks.bar(right - 2)
    if causes:
        shapes += marks.strokes(causes, out, min(12, symbol.height / 2 - 1.5))
    shapes.append(Text(0, 9 - top, caption, CAPTION, "middle", fill=INK if causes else GREY, room=CAPTION_ROOM))
    title = f"{slot.label}{f' ({contents})' if contents else ''}: {_state(slot, causes, spent)}"
    return Cell(slot, shapes, width, symbol.height, title)
