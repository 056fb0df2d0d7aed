"""What the questions of odds about tractor beams give back. Each prints as tables and has `to_json()`.

NumPy is imported only once one is worked out.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prizecrew.formats import files

if TYPE_CHECKING:
    from prizecrew.tractor.fits import Fit, Search, Upgrade
    from prizecrew.tractor.joint import Scene
    from prizecrew.tractor.odds import Duel, Outcome, PlanOdds, Strategy
    from prizecrew.views.charts import Figure

PLANS_SHOWN = FITS_SHOWN = 8
PLANS_CHARTED = 7


@dataclass(frozen=True, repr=False)
class Odds:
    """For one attacker against one target."""

    duel: "Duel"

    @property
    def plans(self) -> "list[PlanOdds]":
        """Best first: every plan, or as many of the most promising as there was time for."""
        return self.duel.ranked

    @property
    def best(self) -> "PlanOdds":
        return self.plans[0]

    @property
    def strategy(self) -> "Strategy | None":
        """The best plan for each round, as the drain builds up, if there was time to find it."""
        return self.duel.strategy

    def chart(self, path: str | Path | None = None, *, overwrite: bool = False) -> "Figure":
        """The best plans' chances against the target's Power, saved if `path` (.png, .svg or .pdf) is given."""
        from prizecrew.views import charts, tractor_chart

        charts.chart_format(path or "png")
        files.require_writable(path or None, overwrite=overwrite)
        curves = self.duel.against_power([odds.plan for odds in self.plans[:PLANS_CHARTED]])
        figure = tractor_chart.power_chart(self.duel, *curves)
        if path:
            files.save(path, charts.render(figure, path), overwrite=overwrite)
        return figure

    def to_json(self) -> dict[str, Any]:
        from prizecrew.views.tractor_odds import duel_json

        return duel_json(self.duel)

    def text(self, top: int | None = PLANS_SHOWN) -> str:
        from prizecrew.views.tractor_odds import duel_text

        return duel_text(self.duel, top)

    def __repr__(self) -> str:
        return self.text()


@dataclass(frozen=True, repr=False)
class SceneOdds:
    """For every ship of a scene."""

    scene: "Scene"

    @property
    def ships(self) -> "dict[str, tuple[Outcome, ...]]":
        """Each ship's chance of each state, as each round ends."""
        return self.scene.fates.rounds

    @property
    def samples(self) -> int:
        """How many encounters were played, or 0 if the odds are exact."""
        return self.scene.fates.samples

    def to_json(self) -> dict[str, Any]:
        from prizecrew.views.tractor_odds import scene_json

        return scene_json(self.scene)

    def __repr__(self) -> str:
        from prizecrew.views.tractor_odds import scene_text

        return scene_text(self.scene)


@dataclass(frozen=True, repr=False)
class Fits:
    """The cannons for a wanted chance of capture."""

    search: "Search"

    @property
    def fits(self) -> "list[Fit]":
        """Nearest first."""
        return self.search.fits

    @property
    def upgrades(self) -> "list[Upgrade]":
        """The nearest fit's odds against the ship with a better deflector or pilot."""
        return self.search.upgrades

    def to_json(self, top: int = FITS_SHOWN) -> dict[str, Any]:
        from prizecrew.views.tractor_odds import fits_json

        return fits_json(self.search, top)

    def text(self, top: int = FITS_SHOWN) -> str:
        from prizecrew.views.tractor_odds import fits_text

        return fits_text(self.search, top)

    def __repr__(self) -> str:
        return self.text()
