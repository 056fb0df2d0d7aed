"""How long a question may take. Work is counted, so that the same question gets the same answer each time."""

from math import inf
from time import process_time

# What a question is allowed by default, from starting the command to its last line. Each part has a share of this.
SECONDS = 2.0
MAX_SECONDS = 600
# A slower machine is stopped by the clock, once the work has taken this many times as long as was counted on.
PATIENCE = 1.3


class Spent(Exception):
    """The work has run past its budget."""


class Budget:
    """Costs are in microseconds of a modest laptop. Without the `clock`, no machine ever stops sooner than another."""

    def __init__(self, seconds: float = inf, *, clock: bool = True) -> None:
        self.left = seconds * 1e6
        self._begun = process_time()
        self._deadline = self._begun + PATIENCE * seconds if clock else inf

    @property
    def exhausted(self) -> bool:
        return self.left < 0 or (self._deadline < inf and process_time() > self._deadline)

    def allows_another(self, done: int) -> bool:
        """Whether there is room for one more piece of work like the `done` so far."""
        now = process_time()
        return self.left > 0 and now + (now - self._begun) / done < self._deadline

    def spend(self, cost: float) -> None:
        self.left -= cost
        if self.exhausted:
            raise Spent
