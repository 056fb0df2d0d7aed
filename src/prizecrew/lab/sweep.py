"""A grid of matchups, each fought as often as the next and from the same seed."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from prizecrew.lab.matchup import FINGERPRINT, Matchup
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Progress, Task, Workers

SAVE_EVERY_SECONDS = 1.0
# Saving a large grid takes at most this share of the time.
SAVING_SHARE = 0.05


@dataclass
class Cell:
    """`settings` has this cell's value on each axis of the grid."""

    settings: dict[str, str]
    matchup: Matchup
    totals: Totals = field(default_factory=Totals)

    @cached_property
    def key(self) -> str:
        """Changes whenever the battles could, so that stored totals are never added to those of other battles."""
        engagement = self.matchup.engagement
        # A scenario's own repr leaves out the ships that its further groups were read as.
        facts = FINGERPRINT, self.matchup, engagement.rules, engagement.groups
        return hashlib.sha256(repr(facts).encode()).hexdigest()


@dataclass(frozen=True, repr=False)
class Grid:
    name: str
    axes: dict[str, tuple[str, ...]]
    cells: list[Cell]
    battles_each: int
    # How many of the battles were fought by earlier runs.
    resumed: int
    run: Run

    @property
    def battles(self) -> int:
        return sum(cell.totals.battles for cell in self.cells)


def fill(cells: Sequence[Cell], battles: int, workers: Workers, progress: Progress, save: Callable[[], object]) -> None:
    """Bring each cell up to `battles`. `save` is called now and then, and at the end however that comes."""
    tasks = {Task(cell.matchup, battles, cell.totals.battles, cell.totals.battles): cell for cell in cells}
    done, due = sum(cell.totals.battles for cell in cells), time.monotonic() + SAVE_EVERY_SECONDS
    try:
        for task, batch in workers.run(list(tasks)):
            # Added to a copy, so that a second Ctrl-C cannot leave half a batch to be saved.
            tasks[task].totals = Totals.summed([tasks[task].totals, replace(batch, sample=[])])
            progress(done := done + batch.battles, battles * len(cells))
            if (now := time.monotonic()) > due:
                save()
                due = time.monotonic() + max(SAVE_EVERY_SECONDS, (time.monotonic() - now) / SAVING_SHARE)
    finally:
        save()
