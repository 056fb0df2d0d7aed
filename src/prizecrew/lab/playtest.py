"""One matchup, fought many times."""

from dataclasses import dataclass

from prizecrew.lab.intervals import Estimate
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Progress, Task, Workers


@dataclass(frozen=True, repr=False)
class Record:
    """Pairs are first fleet first."""

    matchup: Matchup
    totals: Totals
    run: Run

    @property
    def battles(self) -> int:
        return self.totals.battles

    @property
    def wins(self) -> tuple[int, int]:
        return self.totals.pair("wins")

    @property
    def draws(self) -> int:
        return self.totals.draws

    @property
    def prizes(self) -> tuple[int, int]:
        return self.totals.pair("prizes")

    @property
    def kills(self) -> tuple[int, int]:
        return self.totals.pair("kills")

    @property
    def win_rates(self) -> tuple[Estimate, Estimate]:
        return self.totals.rate("wins", 0), self.totals.rate("wins", 1)

    @property
    def draw_rate(self) -> Estimate:
        return self.totals.draw_rate

    @property
    def favourite(self) -> int | None:
        """The side that wins more often, or None if the difference is within the noise."""
        lead = self.totals.mean("lead")
        return None if lead.holds(0) else int(lead.value < 0)


def play(matchup: Matchup, battles: int, workers: Workers, progress: Progress) -> Totals:
    totals = Totals()
    for _, batch in workers.run([Task(matchup, battles)]):
        totals.add(batch)
        progress(totals.battles, battles)
    return totals
