"""What the lab's page asks of whoever runs its battles, such as the server's processes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from prizecrew.api.pages.stored import Json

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


class Lab(Protocol):
    """It runs one job at a time, and cancels one that takes MAX_SECONDS."""

    def add(self, id: str, job: Job) -> None: ...

    def jobs(self) -> dict[str, Job]: ...

    def status(self, id: str) -> Json | None:
        """`done`, `expected`, `ahead` and `cancelled`, until its `finish` has returned."""

    def cancel(self, id: str) -> None: ...
