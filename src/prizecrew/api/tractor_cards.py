"""Cards for the ships of a tractor-beam scene, and the rule on one page, for a notebook or a printer."""

from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path

from prizecrew.api import tractor
from prizecrew.api.tractor import Encounter, Fields, Options, Ship, ShipLike
from prizecrew.errors import quoted
from prizecrew.formats import files
from prizecrew.tractor.hangar import Hangar
from prizecrew.tractor.scenario import without_usual_side
from prizecrew.views import tractor_cards as views
from prizecrew.views.drawing.shapes import Drawing
from prizecrew.views.sheets import pages
from prizecrew.views.words import count

_PIXELS = 1.4


@dataclass(frozen=True, repr=False)
class Cards:
    """A notebook shows it as a picture."""

    title: str
    ships: tuple[Ship, ...]
    options: Options
    paper: pages.Paper
    summary: bool

    @cached_property
    def pages(self) -> list[Drawing]:
        cards = views.card_pages(self.ships, self.options, self.paper, self.title)
        return cards + ([views.summary_page(self.options, self.paper)] if self.summary else [])

    @property
    def warnings(self) -> list[str]:
        """About the PDF."""
        from prizecrew.views.drawing.fonts import unprintable

        letters = unprintable(self.title + "".join(str(ship.written()) for ship in self.ships))
        return [f"the PDF has no font for {quoted(letters)}; save as SVG and print that from a browser"] * bool(letters)

    def pdf(self) -> bytes:
        from prizecrew.views.drawing.pdf import pdf

        return pdf(self.pages)

    def svg(self) -> str:
        """Every page in one picture."""
        return reduce(pages.stacked, self.pages).svg(_PIXELS)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """As PDF or SVG, by the end of the name."""
        files.save_drawn(path, self, "pdf", "svg", overwrite=overwrite)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        parts = [count(len(self.ships), "card")] * bool(self.ships) + ["the rule's summary"] * self.summary
        return f"{' and '.join(parts)}, on {count(len(self.pages), f'{self.paper.name} page')}"


def tractor_cards(
    source: Encounter | tractor.Source | list[ShipLike],
    *,
    paper: str = "A4",
    summary: bool = False,
    hangar: Hangar | None = None,
) -> Cards:
    """A card for each ship of an encounter as it stands, of a scenario, or of a list. `summary` adds the rule."""
    if isinstance(source, Encounter):
        given, ships = source.scenario, tuple(map(source.ship, source.state.present))
    else:
        given = tractor.scenario({"ship": source} if isinstance(source, list) else source, hangar=hangar)
        ships = tuple(map(without_usual_side, given.ships))
    return Cards(given.title, ships, given.options, pages.paper_named(paper), summary)


def tractor_summary(*, options: Options | Fields | None = None, paper: str = "A4") -> Cards:
    """The rule on one page, as these options have it."""
    return Cards("Tractor beams", (), Options.read(options or {}), pages.paper_named(paper), summary=True)
