"""One matchup, fought many times."""

from dataclasses import dataclass, replace

from prizecrew.lab.checks import FEWEST_BATTLES, MOST_BATTLES, SHARE, Checks, Inquiry, Scored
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
    checks: Checks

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


def play(
    matchup: Matchup, battles: int, workers: Workers, progress: Progress, *, checks: bool
) -> tuple[Totals, Run, Checks]:
    """The totals and the run's seconds leave out the checks. Progress counts them, as battles of the usual length."""
    extra = round(SHARE * min(battles, MOST_BATTLES)) if checks and battles >= FEWEST_BATTLES else 0
    totals, scores = Totals(), list[float]()
    for _, (scored, batch) in workers.run([Task(Scored(matchup), battles)]):
        totals.add(batch)
        scores += scored[: MOST_BATTLES - len(scores)]
        progress(totals.battles, battles + extra)
    run = Run.of(workers, matchup.seed)
    if workers.cancelled or not extra:
        return totals, run, Checks("off" if not checks else "stopped" if extra else "too short")
    inquiry = Inquiry(totals, scores, workers, lambda share: progress(battles + int(share * extra), battles + extra))
    found = inquiry.run(matchup)
    if not workers.cancelled:
        progress(battles + extra, battles + extra)
    return totals, replace(run, interrupted=workers.cancelled), found
