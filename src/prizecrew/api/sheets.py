"""Ship status displays and the quick reference, for a notebook or a printer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

from prizecrew.api import lookup
from prizecrew.errors import MalformedError, quoted, whole
from prizecrew.formats import files
from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.designs.design import Fleet, ship_names
from prizecrew.fullthrust.designs.layout import Condition
from prizecrew.fullthrust.options import Options
from prizecrew.views.drawing.shapes import Drawing
from prizecrew.views.inert import inert_warnings
from prizecrew.views.sheets import pages
from prizecrew.views.sheets.reference import reference_pages
from prizecrew.views.sheets.ship import WIDTH
from prizecrew.views.words import count

DEFAULT_TURNS, MAX_TURNS = 10, 60
_PIXELS = 1.2


@dataclass(frozen=True, repr=False)
class Sheets:
    """A fleet's sheets, the quick reference, or both. A notebook shows it as a picture."""

    fleet: Fleet | None
    conditions: tuple[Condition, ...]
    options: Options
    paper: pages.Paper
    turns: int | None
    reference: bool
    # A line under each ship's marks, or none at all.
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return ship_names(self.fleet.ships) if self.fleet else []

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_warnings([self.fleet] if self.fleet else [], self.options.kinds)

    def _ships(self, usual_turns: int) -> list[pages.Drawer]:
        turns = usual_turns if self.turns is None else self.turns
        return pages.drawers(self.fleet, self.conditions, self.options, turns, self.notes) if self.fleet else []

    def _reference(self) -> list[Drawing]:
        designs = self.fleet.designs if self.fleet else []
        return reference_pages(self.options, self.paper, designs) if self.reference else []

    @cached_property
    def pages(self) -> list[Drawing]:
        """The pages of the PDF. Each has its own `svg()`."""
        printed = []
        if self.fleet:
            note = f"{count(len(self.fleet), 'ship')} \u00b7 {fleet_points(self.fleet, self.options.kinds):,} points"
            printed = pages.fleet_pages(self._ships(DEFAULT_TURNS), self.paper, self.fleet, note, self.options)
        return printed + self._reference()

    def pdf(self) -> bytes:
        from prizecrew.views.drawing.pdf import pdf

        return pdf(self.pages)

    def svg(self) -> str:
        """Everything in one picture, with no page breaks."""
        if not self.fleet:
            return self.pages[0].svg(_PIXELS)
        picture = pages.gallery([draw(WIDTH) for draw in self._ships(0)], self.fleet.title)
        return reduce(pages.stacked, self._reference(), picture).svg(_PIXELS)

    def save(self, path: str | Path, *, overwrite: bool = False) -> "Saved":
        """As PDF or SVG, by the end of the name."""
        return Saved(self, Path(path), files.save_drawn(path, self, "pdf", "svg", overwrite=overwrite))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        parts = [f"sheets for {count(len(self.fleet), 'ship')}"] if self.fleet else []
        return " and ".join([*parts, "the quick reference"] if self.reference else parts)


@dataclass(frozen=True, repr=False)
class Saved:
    sheets: Sheets
    path: Path
    format: str

    @property
    def warnings(self) -> list[str]:
        return self.sheets.warnings + self._missing_fonts()

    def _missing_fonts(self) -> list[str]:
        if self.format != "pdf" or not (fleet := self.sheets.fleet):
            return []
        from prizecrew.views.drawing.fonts import unprintable

        texts = [fleet.title, *self.sheets.names, *(kind.label for kind in self.sheets.options.systems)]
        texts += [design.name + design.type + design.faction for design in fleet.designs]
        if letters := unprintable("".join(texts)):
            return [f"the PDF has no font for {quoted(letters)}; save as SVG and print that from a browser"]
        return []

    def to_json(self) -> dict[str, Any]:
        sheets, paged = self.sheets, self.format == "pdf"
        return {
            "file": str(self.path),
            "format": self.format,
            "paper": sheets.paper.name if paged else None,
            "pages": len(sheets.pages) if paged else 1,
            "ships": sheets.names,
            "reference": sheets.reference,
            "options": sheets.options.changes(),
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        sheets = self.sheets
        paper = f" on {count(len(sheets.pages), f'{sheets.paper.name} page')}" if self.format == "pdf" else ""
        rules = f" Rules: {sheets.options}." if sheets.options.changes() else ""
        return f"Wrote {self.path}: {sheets}{paper}.{rules}"


def sheet(
    fleet: lookup.FleetLike,
    *,
    options: lookup.OptionsLike = None,
    paper: str = "A4",
    turns: int | None = None,
    reference: bool = False,
    conditions: Sequence[Condition] | None = None,
) -> Sheets:
    """The status displays of a ship or a fleet.

    `turns` is the length of each order log: unless given, 10 in a PDF and none in a picture. `conditions` marks
    damage, one for each ship, in place of any that they carry. `reference` adds the quick reference, with any later
    rules that these ships need.
    """
    rules = lookup.rules(options)
    ships = lookup.fleet(fleet, rules)
    marks = tuple([ship.condition for ship in ships.ships] if conditions is None else conditions)
    if len(marks) != len(ships):
        raise MalformedError(f"give one condition for each ship: {len(ships)}, not {len(marks)}")
    log = None if turns is None else whole("turns", turns, 0, MAX_TURNS)
    return Sheets(ships, marks, rules, pages.paper_named(paper), log, reference)


def quick_reference(*, options: lookup.OptionsLike = None, paper: str = "A4") -> Sheets:
    """One page of the rules in force, with the EMP procedure."""
    return Sheets(None, (), lookup.rules(options), pages.paper_named(paper), None, reference=True)
