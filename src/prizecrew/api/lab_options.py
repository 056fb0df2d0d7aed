"""The keywords that the lab's calls share. Each may be left out."""

from collections.abc import Mapping
from typing import TypedDict

from prizecrew.api.battles import CaptainsLike, ScenarioLike
from prizecrew.api.lookup import OptionsLike
from prizecrew.lab.matchup import COMPILED
from prizecrew.lab.pool import Pool
from prizecrew.lab.workers import Cancel, Progress, Workers
from prizecrew.views.lab.summary import SLOW_BUILD


class Effort(TypedDict, total=False):
    """How many battles are fought, with which dice, and where."""

    battles: int | None
    # A precision, such as "1%" or 0.01, in place of a number of battles.
    within: float | str | None
    seed: int | None
    workers: int | Pool | None
    # The address of a Dask scheduler.
    cluster: str | None
    # `progress(done, expected)` hears of each batch. Once `cancel()` is true, the result so far is returned.
    progress: Progress | None
    cancel: Cancel | None


class LabOptions(Effort, total=False):
    """And on what terms."""

    captains: CaptainsLike
    scenario: ScenarioLike
    options: OptionsLike


def require_known(call: str, given: Mapping[str, object], known: type = LabOptions) -> None:
    for name in given.keys() - known.__annotations__.keys():
        raise TypeError(f"{call}() got an unexpected keyword argument {name!r}")


def build_warning() -> str:
    """What to tell someone who is about to wait for an engine that is not compiled."""
    return "" if COMPILED else SLOW_BUILD


def workers_for(given: Effort) -> Workers:
    return Workers(given.get("workers"), given.get("cluster"), given.get("cancel"))
