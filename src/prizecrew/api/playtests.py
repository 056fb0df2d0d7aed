"""Many battles between the same two fleets."""

from typing import TYPE_CHECKING, Unpack

from prizecrew.api import lookup
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.matchups import how_many, matchup, require_redrawn, seed_for
from prizecrew.api.results import Result, typical_battles
from prizecrew.lab.playtest import Record, play
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import playtest as view

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

BATTLES = 10_000


class Playtest(Record, Result):
    _view = view

    def _replays(self) -> "list[Replay]":
        return typical_battles(self.matchup, self.totals)


def playtest(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    redraw: bool = False,
    checks: bool = True,
    **given: Unpack[LabOptions],
) -> Playtest:
    """Fight 10,000 battles, or `battles`, or enough to know a win rate to `within` ("1%" or 0.01).

    With `redraw`, a budget such as "orc:1000" buys a new fleet for each battle. Unless `checks` is false, a quarter as
    much again is spent on what the verdict depends on. The other keywords are `seed`, `captains`,
    `scenario`, `options`, `workers`, `cluster`, `progress` and `cancel`: see `LabOptions`.
    """
    require_known("playtest", given)
    seed = seed_for(given.get("seed"))
    captains, scenario, options = given.get("captains"), given.get("scenario"), given.get("options")
    fight = matchup(first, second, seed=seed, captains=captains, scenario=scenario, options=options, redraw=redraw)
    if redraw:
        require_redrawn(fight)
    battles = how_many(given.get("battles"), given.get("within"), BATTLES)
    with workers_for(given) as crew:
        return Playtest(fight, *play(fight, battles, crew, given.get("progress") or unheard, checks=checks))
