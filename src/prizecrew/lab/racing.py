"""Finding the best of many candidates: a few battles for all, more for the few left, and fresh ones for the verdict.

It knows nothing of what a candidate is, so a search for ships and a search for rules race alike.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import eq
from typing import Generic, TypeVar

from prizecrew.lab.workers import Progress, Task, Workers

C = TypeVar("C", bound=Hashable)
T = TypeVar("T")

# Each heat leaves about one candidate in this many.
CUT = 3
# Heats number their trials from here and `confirm` from 0, so no battle that chose a candidate is in its verdict.
FIRST_HEAT_TRIAL = 10_000_000
# A race that is cancelled still confirms its best so far, for this long.
LAST_LOOK_SECONDS = 1


@dataclass(frozen=True)
class Trial(Generic[C, T]):
    """`fight(candidate, number)` fights so many `battles`. It goes to workers, and must depend on its arguments alone.

    A number should give every candidate the same enemy and dice, so that luck drops out of their differences.
    """

    fight: Callable[[C, int], T]
    battles: int


@dataclass(frozen=True)
class _Heat(Generic[C, T]):
    """All the candidates take each trial in turn, so they are level whenever it stops."""

    trial: Trial[C, T]
    field: Sequence[C]
    first: int

    def __call__(self, start: int, stop: int) -> list[T]:
        places = (divmod(unit, len(self.field)) for unit in range(start, stop))
        return [self.trial.fight(self.field[place], self.first + number) for number, place in places]


def _heat_sizes(candidates: int, keep: int) -> list[int]:
    heats = max(1, math.ceil(math.log(candidates / keep, CUT)))
    return [round(keep * (candidates / keep) ** (left / heats)) for left in range(heats, 0, -1)]


def _trials(candidates: int, each: int, battles: float) -> int:
    return max(1, round(battles / (candidates * each)))


def battles_to_narrow(candidates: int, each: int, keep: int, battles: float) -> int:
    """Given so many `battles`, and trials of `each`. Each candidate in a heat has at least one trial."""
    sizes = _heat_sizes(candidates, keep)
    return sum(size * each * _trials(size, each, battles / len(sizes)) for size in sizes)


class Race:
    """A whole search's battles, of which about `expected` are to come. No result depends on the number of workers."""

    def __init__(self, workers: Workers, progress: Progress, expected: int) -> None:
        self._workers, self._progress, self._expected = workers, progress, expected
        self._next_trial = FIRST_HEAT_TRIAL
        self._pace: float | None = None
        self.battles = 0

    @property
    def cancelled(self) -> bool:
        return self._workers.cancelled

    def count(self, battles: int) -> None:
        """Also for those that a search fights by other means."""
        self.battles += battles
        self._progress(self.battles, max(self.battles, self._expected))

    def heat(self, field: Sequence[C], trial: Trial[C, T], battles: float) -> dict[C, list[T]]:
        """The outcomes of the same new trials for each, from about so many `battles` in all."""
        first, count = self._next_trial, _trials(len(field), trial.battles, battles)
        self._next_trial += count
        return self._run(self._workers, _Heat(trial, field, first), count)

    def narrow(
        self,
        candidates: Iterable[C],
        trial: Trial[C, T],
        merit: Callable[[C, list[T]], float],
        *,
        keep: int,
        battles: int,
        byes: Sequence[C] = (),
        pick: Callable[[list[C], int], list[C]] = lambda ranked, places: ranked[:places],
    ) -> list[C]:
        """The `keep` of most merit, best first, by successive halving: each heat has an equal share of the `battles`.

        `pick` chooses who goes on from a ranking. `byes`, such as earlier winners, go on unasked until the last cut.
        If it is cancelled, the last whole heat decides; before there is one, the order given does, with `byes` first.
        """
        field = list(dict.fromkeys([*byes, *candidates]))
        if not field:
            return []
        outcomes: dict[C, list[T]] = {each: [] for each in field}
        sizes = _heat_sizes(len(field), keep)
        for places in [*sizes[1:], 0]:
            heat = self.heat(field, trial, battles / len(sizes))
            if self.cancelled:
                break
            for each in field:
                outcomes[each] += heat[each]
            field.sort(key=lambda each: -merit(each, outcomes[each]))
            if places:
                through = {*byes, *pick(field, places)}
                field = [each for each in field if each in through]
        return pick(field, keep)

    def confirm(self, finalists: Iterable[C], trial: Trial[C, T], battles: int) -> dict[C, list[T]]:
        """The outcomes of trials 0 onwards, enough for so many `battles` each. Only these are fit to report.

        A winner's figures from the heats flatter it, since it was chosen partly for its luck in them.
        """
        heat, count = _Heat(trial, list(dict.fromkeys(finalists)), 0), math.ceil(battles / trial.battles)
        self._expected, self._pace = self.battles + count * len(heat.field) * trial.battles, None
        outcomes = self._run(self._workers, heat, count)
        if not all(outcomes.values()):
            enough, deadline = self.battles + len(heat.field) * trial.battles, time.monotonic() + LAST_LOOK_SECONDS
            here = Workers(1, cancel=lambda: self.battles >= enough and time.monotonic() > deadline)
            outcomes = self._run(here, heat, count)
            self._workers.seconds += here.seconds
        return outcomes

    def _run(self, workers: Workers, heat: _Heat[C, T], count: int) -> dict[C, list[T]]:
        size, each = len(heat.field), heat.trial.battles
        task, results = Task(heat, count * size, pace=self._pace), list[T]()
        for _, batch in workers.run([task], later=max(0, (self._expected - self.battles) // each - task.stop)):
            results += batch
            self.count(len(batch) * each)
        self._pace = task.pace
        level = len(results) - len(results) % max(1, size)
        return {candidate: results[place:level:size] for place, candidate in enumerate(heat.field)}


def varied(ranked: Sequence[C], places: int, alike: Callable[[C, C], bool] = eq, most: int = 1) -> list[C]:
    """The best `places` of a ranking, passing over any that is like `most` of those already taken."""
    taken: list[C] = []
    for candidate in ranked:
        if len(taken) < places and sum(alike(candidate, other) for other in taken) < most:
            taken.append(candidate)
    return taken
