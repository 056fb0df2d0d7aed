"""Runs jobs in short batches: in this process while the work is small, and otherwise on local cores or a cluster."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from prizecrew.errors import InputError, whole
from prizecrew.lab.pool import Pool

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
# Hears how many battles are done, and how many are now expected.
Progress = Callable[[int, int], object]
# Asked many times a second whether to stop, as `threading.Event.is_set` can be.
Cancel = Callable[[], bool]

MAX_WORKERS = 256
# Less work than this is finished before workers could start.
WORTH_SHARING_SECONDS = 0.8
# A batch in this process holds up every other thread, and Ctrl-C.
LOCAL_BATCH_SECONDS = 0.02
POLL_SECONDS = 0.05
BATCHES_QUEUED = 3


def unheard(done: int, expected: int) -> None:
    """Progress that nobody is watching."""


@dataclass(eq=False)
class Task(Generic[T]):
    """A job and how far to take it. `job(start, stop)` must depend on its arguments alone; `stop` may be raised."""

    job: Callable[[int, int], T]
    stop: int
    issued: int = 0
    done: int = 0
    # Seconds for one unit, in the latest batch.
    pace: float | None = None
    parcel: bytes = field(default=b"", repr=False)

    def take(self, seconds: float, sharers: int = 1) -> tuple[int, int]:
        """The next batch: one unit to learn the pace, then about `seconds` of work, and less towards the end."""
        start, left = self.issued, self.stop - self.issued
        size = 1 if self.pace is None else int(seconds / self.pace)
        self.issued += min(left, max(1, min(size, max(size // 8, left // sharers))))
        return start, self.issued

    def finish(self, units: int, seconds: float) -> None:
        self.done += units
        self.pace = max(seconds / units, 1e-6)


class Workers:
    """Use it in a `with` block, which leaves no process behind.

    `count` is all cores unless given. Where there are no processes, as in a browser, a pool takes its place.
    """

    def __init__(
        self, count: int | Pool | None = None, cluster: str | None = None, cancel: Cancel | None = None
    ) -> None:
        counted = count is not None and not isinstance(count, Pool)
        self._count = whole("the number of workers", count, 1, MAX_WORKERS) if counted else count
        self._cluster = cluster
        self._cancel = cancel or (lambda: False)
        self._pool: Pool | None = None
        self._pace = 0.0
        # Time spent fighting, which leaves out starting and stopping workers.
        self.seconds = 0.0
        self.cancelled = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.close()

    @property
    def used(self) -> int:
        return self._pool.size if self._pool else 1

    def run(self, tasks: Sequence[Task[T]], later: int = 0) -> Iterator[tuple[Task[T], T]]:
        """Each batch's result. A task's come in order, so what has come at any moment is its units 0 to `done`.

        `later` is how many like units are to follow in other calls, which may make it worth starting workers now.
        """
        waiting = deque(task for task in tasks if task.issued < task.stop)
        left = later + sum(task.stop - task.issued for task in waiting)
        while waiting and not self._stopping() and not self._sharing(left * self._pace):
            task = waiting[0]
            start, stop = task.take(LOCAL_BATCH_SECONDS)
            result, seconds = _timed(task.job, start, stop)
            task.finish(stop - start, seconds)
            left -= stop - start
            self._pace = seconds / (stop - start)
            self.seconds += seconds
            if task.issued == task.stop:
                waiting.popleft()
            yield task, result
        if self._pool and not self.cancelled:
            yield from self._run_shared(self._pool, waiting)

    def _stopping(self) -> bool:
        self.cancelled = self.cancelled or self._cancel()
        return self.cancelled

    def _sharing(self, seconds_left: float) -> bool:
        # The first batches include setting up, so they overstate the work.
        long = self.seconds > 2 * LOCAL_BATCH_SECONDS and seconds_left > WORTH_SHARING_SECONDS
        if not self._pool and (self._cluster is not None or (long and self._count != 1)):
            if self._cluster is not None:
                self._pool = _join(self._cluster)
            elif isinstance(self._count, Pool):
                self._pool = self._count
            else:
                from prizecrew.lab import pools

                self._count = pools.processes(self._count)
                self._pool = pools.Cores(self._count) if self._count > 1 else None
        return self._pool is not None

    def _run_shared(self, pool: Pool, waiting: deque[Task[T]]) -> Iterator[tuple[Task[T], T]]:
        sent: deque[tuple[Task[T], int, Future[Any]]] = deque()
        before, began = self.seconds, time.perf_counter()
        while (waiting or sent) and not self._stopping():
            while len(sent) < BATCHES_QUEUED * pool.size and (task := _next_ready(waiting)):
                task.parcel = task.parcel or pool.wrap(task.job)
                start, stop = task.take(pool.batch_seconds, pool.size)
                sent.append((task, stop - start, pool.submit(_work, task.parcel, start, stop)))
                if task.issued == task.stop:
                    waiting.remove(task)
            if pool.wait(sent[0][2], POLL_SECONDS):
                task, units, pending = sent.popleft()
                result, seconds = pending.result()
                task.finish(units, seconds)
                self.seconds = before + time.perf_counter() - began
                yield task, result


def _join(address: str) -> Pool:
    if not find_spec("distributed"):
        raise InputError("a cluster needs Dask: install Prize Crew with its extra, prizecrew[cluster]")
    from prizecrew.lab.cluster import Cluster

    return Cluster(address)


def _next_ready(waiting: deque[Task[T]]) -> Task[T] | None:
    """The first task that has no need to wait for its pace."""
    return next((task for task in waiting if task.pace is not None or task.issued == task.done), None)


def _timed(job: Callable[[int, int], T], start: int, stop: int) -> tuple[T, float]:
    began = time.perf_counter()
    return job(start, stop), time.perf_counter() - began


_unwrap = lru_cache(maxsize=8)(pickle.loads)


def _work(parcel: bytes, start: int, stop: int) -> tuple[Any, float]:
    return _timed(_unwrap(parcel), start, stop)
