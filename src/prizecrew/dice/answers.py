"""Requests for a person's dice or decision, and the answers given so far.

Rules are straight-line code. When an answer is missing they raise `Needed`; the caller adds the answer and plays
the turn again from its snapshot. That gives prompts, undo and resume alike.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Request:
    """What is needed and why, such as "2 EMP dice against Roma"."""

    kind: str
    what: str
    side: int | None = None
    subject: int | None = None
    count: int = 0
    sides: int = 0


@dataclass(frozen=True)
class Answer:
    """Plain JSON data, kept with the request that it answers so that it cannot be taken for another."""

    request: Request
    value: Any


class Needed(Exception):
    """Play cannot go on until these requests are answered. Several can wait at once, as both sides' orders do."""

    def __init__(self, *requests: Request) -> None:
        super().__init__(*requests)
        self.requests = requests

    def __str__(self) -> str:
        return "; ".join(request.what for request in self.requests)


class Answers:
    """One pass through the answers so far. `used` is what that pass took or added, in order."""

    def __init__(self, given: Iterable[Answer] = ()) -> None:
        self.used: list[Answer] = []
        self._waiting: defaultdict[Request, deque[Answer]] = defaultdict(deque)
        for answer in given:
            self._waiting[answer.request].append(answer)

    def has(self, request: Request) -> bool:
        return bool(self._waiting.get(request))

    def take(self, request: Request) -> Any:
        if not self.has(request):
            raise Needed(request)
        self.used.append(self._waiting[request].popleft())
        return self.used[-1].value

    def add(self, request: Request, value: Any) -> None:
        """Keep what a bot decided, so that a replay never thinks again."""
        self.used.append(Answer(request, value))
