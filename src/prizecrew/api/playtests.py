"""Many battles between the same two fleets."""

from typing import TYPE_CHECKING, Any

from prizecrew.api import lookup
from prizecrew.api.battles import CaptainsLike, ScenarioLike
from prizecrew.api.matchups import how_many, matchup, require_redrawn, seed_for
from prizecrew.api.results import Result, typical_battles
from prizecrew.lab.playtest import Record, play
from prizecrew.lab.run import Run
from prizecrew.lab.workers import Cancel, Progress, Workers, unheard
from prizecrew.views.lab import playtest as view
from prizecrew.views.lab.charts import Chart
from prizecrew.views.lab.summary import Summary
from prizecrew.views.lab.wording import Wording

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

BATTLES = 10_000


class Playtest(Record, Result):
    def _summary(self, wording: Wording) -> Summary:
        return view.summary(self, wording)

    def to_json(self) -> dict[str, Any]:
        return view.to_json(self)

    def _charts(self) -> list[Chart]:
        return view.charts(self)

    def _replays(self) -> "list[Replay]":
        return typical_battles(self.matchup, self.totals)


def playtest(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    battles: int | None = None,
    within: float | str | None = None,
    seed: int | None = None,
    captains: CaptainsLike = None,
    scenario: ScenarioLike = None,
    options: lookup.OptionsLike = None,
    redraw: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> Playtest:
    """Fight 10,000 battles, or `battles`, or enough to know a win rate to `within` ("1%" or 0.01).

    With `redraw`, a budget such as "orc:1000" buys a new fleet for each battle. `progress(done, expected)` hears of
    each batch. Once `cancel()` is true, the result so far is returned.
    """
    seed = seed_for(seed)
    fight = matchup(first, second, seed=seed, captains=captains, scenario=scenario, options=options, redraw=redraw)
    if redraw:
        require_redrawn(fight)
    with Workers(workers, cluster, cancel) as crew:
        totals = play(fight, how_many(battles, within, BATTLES), crew, progress or unheard)
    return Playtest(fight, totals, Run.of(crew, seed))
