"""Fighting until an estimate is as precise as was asked."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from prizecrew.lab.workers import Progress, Task, Workers

T = TypeVar("T")

# A round is planned a little longer than should be needed, and at most this many times all that went before.
SURPLUS = 1.02
GROWTH = 8
# A plan that more than doubles the work is rough, so only this share of it is fought before the next look.
SHORT = 0.85


@dataclass(frozen=True)
class Goal:
    """Take `first` units, then more until the margin of error is `within`, but no more than `most`.

    The rule looks at the interval's width and never at where it lies, so stopping does not favour any answer. It
    looks only between rounds, whose lengths follow from the results, so the number of workers does not matter.
    """

    first: int
    most: int
    within: float = 0
    # Rounds are whole multiples of this.
    step: int = 2

    @classmethod
    def exactly(cls, units: int) -> "Goal":
        return cls(units, units)

    def expected(self, done: int, margin: float) -> int:
        if done >= self.most or margin <= self.within:
            return done
        return min(self.most, self.step * math.ceil(done * SURPLUS * (margin / self.within) ** 2 / self.step))

    def pursue(
        self,
        workers: Workers,
        job: Callable[[int, int], T],
        add: Callable[[T], object],
        margin: Callable[[], float],
        progress: Progress,
    ) -> None:
        """`add` is given each batch in order, and `margin` is asked after each round. Progress is in units."""
        task, expected = Task(job, self.first), self.first
        while task.done < task.stop:
            for _, batch in workers.run([task]):
                add(batch)
                progress(task.done, expected)
            if workers.cancelled or task.done >= self.most:
                return
            expected = self.expected(task.done, margin())
            rough = 2 * task.done < expected < self.most
            planned = self.step * int(SHORT * expected / self.step) if rough else expected
            task.stop = min(planned, GROWTH * task.done)
