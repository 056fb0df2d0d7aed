"""A scenario's briefing and map, for a notebook or a printer."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from prizecrew.api import lookup
from prizecrew.api.battles import ScenarioLike, engagement
from prizecrew.api.battles import scenario as find_scenario
from prizecrew.formats import files
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.fullthrust.state.terrain import SORTS
from prizecrew.views.briefing import paper as layout
from prizecrew.views.briefing.chart import chart
from prizecrew.views.briefing.words import Brief
from prizecrew.views.charts import Figure
from prizecrew.views.drawing.shapes import Drawing
from prizecrew.views.sheets.pages import Paper, paper_named

MAP_WIDTH = 420


def stand_in(terms: Scenario, side: int) -> Fleet:
    """For a side whose ships are the player's to choose."""
    ship = Design(name="Ship", mass=40, hull=12, thrust=4)
    return Fleet.of(ship, ship, ship, name=terms.sides[side].name or f"Side {side + 1}")


@dataclass(frozen=True, repr=False)
class Briefing:
    """It prints as text, and a notebook shows it as a picture."""

    brief: Brief
    paper: Paper

    @cached_property
    def pages(self) -> list[Drawing]:
        """The pages of the PDF. Each has its own `svg()`."""
        return layout.pages(self.brief, self.paper)

    def map(self) -> Figure:
        """The map alone."""
        return Figure(**vars(chart(self.brief, MAP_WIDTH, MAP_WIDTH)))

    def pdf(self) -> bytes:
        from prizecrew.views.drawing.pdf import pdf

        return pdf(self.pages)

    def svg(self) -> str:
        """Everything in one picture, with no page breaks."""
        return self._picture().svg()

    def png(self) -> bytes:
        return self._picture().png()

    def _picture(self) -> Figure:
        return Figure(**vars(layout.picture(self.brief, self.paper)))

    def save(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """As PDF, SVG or PNG, by the end of the name."""
        files.save_drawn(path, self, "pdf", "svg", "png", overwrite=overwrite)
        return Path(path)

    def to_json(self) -> dict[str, Any]:
        """Its `x` and `y` are from the table's centre, as a scenario's file has them."""
        brief, terms = self.brief, self.brief.engagement.scenario
        return {
            "name": terms.name,
            "about": terms.about,
            "turns": terms.turns,
            "seed": brief.seed,
            "victory_condition": brief.how_to_win,
            "options": brief.engagement.rules.changes(),
            "terrain": [
                {"name": it.name, "kind": SORTS[it.sort], "x": it.x, "y": it.y, "across": 2 * it.radius}
                for it in brief.battle.terrain
            ],
            "sections": [{"heading": heading, "items": items} for heading, items in brief.sections],
        }

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return layout.text(self.brief)


def briefing(
    scenario: ScenarioLike = None,
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    seed: int = 1,
    options: lookup.OptionsLike = None,
    paper: str = "A4",
) -> Briefing:
    """A scenario's story, forces, objectives and terrain, with a map to set a table up from.

    Terrain is scattered as in `battle` with this `seed`. A fleet that is left out is the scenario's, or else the
    player's choice.
    """
    terms, fleets, left_open = find_scenario(scenario), [first, second], [False, False]
    for side, role in enumerate(terms.sides):
        if fleets[side] is None and not role.fleet:
            fleets[side], left_open[side] = stand_in(terms, side), True
    engaged = engagement(*fleets, scenario=terms, options=options)
    # What cannot be played is refused now.
    _ = engaged.mustered
    return Briefing(Brief(engaged, seed, (left_open[0], left_open[1])), paper_named(paper))
