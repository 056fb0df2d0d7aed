"""Many battles between the same two fleets."""

from typing import Any

from prizecrew.api import lookup
from prizecrew.api.battles import CaptainsLike, ScenarioLike, captains_for, engagement
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import AmbiguousError, whole
from prizecrew.fullthrust.engagement import MAX_BATTLES
from prizecrew.lab.intervals import battles_for, precision
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.playtest import Record, play
from prizecrew.lab.run import Run
from prizecrew.lab.workers import Cancel, Progress, Workers
from prizecrew.views.lab import playtest as view
from prizecrew.views.lab.summary import Summary

BATTLES = 10_000


class Playtest(Record):
    @property
    def summary(self) -> Summary:
        return view.summary(self)

    def to_json(self) -> dict[str, Any]:
        return view.to_json(self)

    def __repr__(self) -> str:
        return self.summary.text()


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
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> Playtest:
    """Fight 10,000 battles, or `battles`, or enough to know a win rate to `within` ("1%" or 0.01).

    `progress(done, expected)` hears of each batch. Once `cancel()` is true, the result so far is returned.
    """
    engaged = engagement(first, second, scenario=scenario, options=options)
    matchup = Matchup(engaged, captains_for(captains, engaged.scenario), fresh_seed() if seed is None else seed)
    with Workers(workers, cluster, cancel) as crew:
        totals = play(matchup, how_many(battles, within, BATTLES), crew, progress)
    return Playtest(matchup, totals, Run.of(crew, matchup.seed))


def how_many(battles: int | None, within: float | str | None, default: int) -> int:
    if battles is not None and within is not None:
        raise AmbiguousError("ask for a number of battles or for a precision, not both")
    if within is not None:
        return battles_for(precision(within, 0.0001, 0.25))
    return whole("the number of battles", default if battles is None else battles, 1, MAX_BATTLES)
