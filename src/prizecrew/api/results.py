"""What every result of the lab can do: print itself, and become JSON or a report page."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from prizecrew.api.battles import Account, account
from prizecrew.formats.files import require_writable, save
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.views.lab.summary import Summary
from prizecrew.views.lab.wording import IN_WORDS, TYPED, Wording

if TYPE_CHECKING:
    from prizecrew.views.lab.charts import Chart
    from prizecrew.views.lab.replay import Replay

# Where no battles were kept to choose typical ones from, this many are fought again.
REFOUGHT = 40


class View(Protocol):
    """The module of views/lab that shows one kind of result."""

    def summary(self, result: Any, wording: Wording, /) -> Summary: ...
    def to_json(self, result: Any, /) -> dict[str, Any]: ...
    def charts(self, result: Any, /) -> "list[Chart]": ...


class Result:
    run: Run
    _view: View

    @property
    def summary(self) -> Summary:
        return self._view.summary(self, TYPED)

    @property
    def in_words(self) -> Summary:
        """The summary for a page, with options in players' words."""
        return self._view.summary(self, IN_WORDS)

    def to_json(self) -> dict[str, Any]:
        return self._view.to_json(self)

    def _replays(self) -> "list[Replay]":
        raise NotImplementedError

    def html(self, command: str = "") -> str:
        """The report: one page that needs no other file. `command` is shown as the way to repeat it."""
        from prizecrew.views.lab.page import page

        return page(self.in_words, self._view.charts(self), self._replays(), self.run.seed, command)

    def __repr__(self) -> str:
        return self.summary.text()


def typical_battles(
    matchup: Matchup | Callable[[int], Matchup], totals: Totals, where: str = "", side: int = 0
) -> "list[Replay]":
    """A typical win and a typical loss for a side, if the sample has them. `matchup` may give each battle's own."""
    replays = []
    for winner, outcome in ((side, "win"), (1 - side, "loss")):
        if (number := totals.typical(winner)) is not None:
            single = matchup.single(number) if isinstance(matchup, Matchup) else matchup(number)
            title = f"A typical {outcome} for {single.engagement.side_names[side]}{where}"
            replays.append(_replay(account(single.engagement, single.captains, single.seed, number), title))
    return replays


def _replay(battle: Account, title: str) -> "Replay":
    from prizecrew.views.lab.replay import replay

    return replay(title, battle.engagement, battle.events, battle.state, battle.number)


def report(result: Result | Account, path: str | Path, command: str = "", *, overwrite: bool = False) -> None:
    """Save a battle, or any result of the lab, as one self-contained page."""
    require_writable(path, overwrite=overwrite)
    save(path, result.html(command) if isinstance(result, Result) else _html(result, command), overwrite=overwrite)


def _html(battle: Account, command: str) -> str:
    from prizecrew.views.lab.battle import summary
    from prizecrew.views.lab.page import page

    told = summary(battle.engagement, battle.captains, battle.events, battle.state)
    return page(told, [], [_replay(battle, "Turn by turn")], battle.seed, command)
