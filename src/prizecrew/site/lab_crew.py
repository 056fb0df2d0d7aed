"""A lab run in a browser. One worker leads it and fights too, and others take batches from it as they become ready.

Python cannot hear a message while it is busy, so the leader asks the page for its mail, and waits for the answer.
"""

import json
import pickle
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from itertools import count
from typing import Any

from prizecrew.api.pages.lab_runs import Pool, outcome
from prizecrew.errors import InputError

# So that a helper has its next batch in hand while the leader is fighting one.
BATCHES_EACH = 2
Batch = tuple[Future[Any], Callable[..., Any], tuple[object, ...]]


class Crew(Pool):
    """`tell` sends the page a message, and `mail` asks for its news, which it may wait some seconds for."""

    batch_seconds = 0.1

    def __init__(self, size: int, tell: Callable[[str], None], mail: Callable[[float], str]) -> None:
        self.size, self._tell, self._mail = size, tell, mail
        self._unsent: deque[Batch] = deque()
        self._sent: dict[int, Future[Any]] = {}
        self._tickets = count()
        self._ready, self._called, self._stop = 0, False, False

    def report(self, done: int, expected: int) -> bool:
        self._tell(json.dumps({"progress": [done, expected]}))
        self._collect(0)
        return not self._stop

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        if not self._called:
            self._called = True
            self._tell(json.dumps({"helpers": self.size - 1}))
        self._unsent.append((Future(), function, arguments))
        return self._unsent[-1][0]

    def wait(self, pending: Future[Any], seconds: float) -> bool:
        if pending.done():
            return True
        self._collect(0 if self._unsent else seconds)
        while self._unsent and len(self._sent) < BATCHES_EACH * self._ready:
            ticket = next(self._tickets)
            self._sent[ticket], *work = self._unsent.popleft()
            self._tell(json.dumps({"ticket": ticket, "batch": _packed(work)}))
        if self._unsent and not pending.done():
            own, function, arguments = self._unsent.popleft()
            own.set_result(function(*arguments))
        return pending.done()

    def close(self) -> None:
        """The page dismisses the helpers when the run ends."""

    def _collect(self, seconds: float) -> None:
        news = json.loads(self._mail(seconds))
        if news["died"]:
            raise InputError("one of the lab's workers stopped, perhaps for want of memory")
        self._ready, self._stop = news["ready"], news["stop"]
        for ticket, packed in news["results"]:
            if isinstance(result := pickle.loads(b64decode(packed)), InputError):
                raise result
            self._sent.pop(ticket).set_result(result)


def _packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()


def lead(call: Any, size: int, tell: Callable[[str], None], mail: Callable[[float], str]) -> str:
    """The run's outcome, as JSON."""
    crew = Crew(size, tell, mail)
    return json.dumps(outcome(pickle.loads(call.to_bytes()), crew if size > 1 else 1, crew.report))


def enlist() -> None:
    import_module("prizecrew.lab.matchup")


def fight(batch: str) -> str:
    function, arguments = pickle.loads(b64decode(batch))
    try:
        return _packed(function(*arguments))
    except InputError as error:
        return _packed(error)
