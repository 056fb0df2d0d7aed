"""What every result of the lab says about how it was got."""

from dataclasses import dataclass
from typing import Any

from prizecrew.lab.matchup import COMPILED
from prizecrew.lab.workers import Workers


@dataclass(frozen=True, kw_only=True)
class Run:
    seed: int
    seconds: float
    workers: int
    # True if it was cancelled, and holds only the battles fought by then.
    interrupted: bool
    compiled: bool = COMPILED

    @classmethod
    def of(cls, workers: Workers, seed: int) -> "Run":
        return cls(seed=seed, seconds=workers.seconds, workers=workers.used, interrupted=workers.cancelled)

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))
