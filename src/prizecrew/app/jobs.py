"""The queue of lab runs. Whoever fights its battles, in processes or in a browser's workers, extends it."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field

from prizecrew.api.pages.stored import Json
from prizecrew.app.database import Lock

MAX_JOBS = 5
MAX_SECONDS = 600


def summary(outcome: Json | None) -> str:
    """How a run is listed."""
    return "Not finished" if outcome is None else outcome.get("verdict") or f"No result: {outcome['error']}"


@dataclass(frozen=True)
class Job:
    """`call` is a function of `prizecrew` and its arguments. `wanted` is asked as it runs.

    `finish` hears the end. While that raises UnavailableError, it must be told again later.
    """

    call: tuple[str, Json]
    wanted: Callable[[], bool]
    finish: Callable[[Json], None]


@dataclass(eq=False)
class Run:
    job: Job
    progress: Json = field(default_factory=lambda: {"done": 0, "expected": 0})
    cancelled: bool = False
    # Tells it to end, once it is under way.
    stop: Callable[[], None] = lambda: None


class Lab:
    """The first of `runs` is to be run, and cancelled if it takes MAX_SECONDS. It leaves once its job is finished."""

    # Why a run that is not here has no outcome.
    LOST = "Prize Crew was stopped before this had finished"

    def __init__(self, lock: Lock | None = None) -> None:
        self.lock = lock or nullcontext()
        self.runs: dict[str, Run] = {}

    def add(self, id: str, job: Job) -> None:
        with self.lock:
            self.runs[id] = Run(job)

    def jobs(self) -> dict[str, Job]:
        with self.lock:
            return {id: run.job for id, run in self.runs.items()}

    def status(self, id: str) -> Json | None:
        with self.lock:
            if not (run := self.runs.get(id)):
                return None
            return run.progress | {"ahead": list(self.runs).index(id), "cancelled": run.cancelled}

    def cancel(self, id: str) -> None:
        """A run under way ends with a report of its battles so far."""
        with self.lock:
            if not (run := self.runs.get(id)) or run.cancelled:
                return
            if id != next(iter(self.runs)):
                run.job.finish({"error": "it was cancelled before it began"})
                del self.runs[id]
            run.cancelled = True
            run.stop()

    def hear(self, id: str, progress: Json) -> None:
        self.runs[id].progress = progress
        if not self.runs[id].job.wanted():
            self.cancel(id)
