"""The app behind messages from the page, as `server/adapter.py` has it behind HTTP."""

import io
import json
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from prizecrew.app.app import App
from prizecrew.app.database import StoreError
from prizecrew.app.jobs import MAX_SECONDS, Lab
from prizecrew.app.limits import IMPORT_PATH, too_large, too_many_values
from prizecrew.app.messages import Request
from prizecrew.app.store import Store
from prizecrew.errors import InputError

UPLOAD_BUFFER_BYTES = 1 << 20
# Gives the bytes of a request's body from one place up to another, as a JavaScript buffer.
Reader = Callable[[int, int], Any]


class TabLab(Lab):
    LOST = "this tab is not running it. A run stops if the tab that began it is closed"


class Device:
    def __init__(self, folder: str) -> None:
        self.store, self.lab = Store(Path(folder)), TabLab()
        self.app = App(self.store, self.lab, on_device=True)

    def forget(self) -> None:
        """The file has been put back as it was last stored, so whatever was read from it since is void."""
        self.store.close()
        self.app = App(self.store, self.lab, on_device=True)

    def answer(self, heading: str, length: int, read: Reader) -> tuple[int, str, bytes]:
        """The status, the headers as JSON, and the body."""
        method, path, query, headers = json.loads(heading)
        request = Request(method, unquote(path), query, headers)
        if not (response := too_large(request, length)):
            if request.path == IMPORT_PATH:
                response = self.app.handle(replace(request, body=io.BufferedReader(_Upload(read), UPLOAD_BUFFER_BYTES)))
            else:
                body = read(0, length).to_bytes() if length else b""
                response = too_many_values(request, body) or self.app.handle(replace(request, body=body))
        whole = response.body if isinstance(response.body, bytes) else b"".join(response.body)
        return response.status, json.dumps(response.headers), whole

    def resume(self, ids: Iterable[str]) -> None:
        """The lab's runs that this tab had when it was last loaded."""
        for id in ids:
            from prizecrew.app.pages.lab import begin_again

            with suppress(InputError, StoreError):
                begin_again(self.store, self.lab, id)

    def runs(self) -> list[tuple[str, bool]]:
        """Each id, and whether it should stop. The first should be under way."""
        # A request that was done again, after another tab's, leaves the run that it first made with no document.
        for id, run in list(self.lab.runs.items()):
            if not run.progress["expected"] and not run.job.wanted():
                del self.lab.runs[id]
        return [(id, run.cancelled) for id, run in self.lab.runs.items()]

    def call(self, id: str) -> bytes:
        return pickle.dumps(self.lab.runs[id].job.call)

    def hear(self, id: str, done: int, expected: int, seconds: float) -> None:
        if id in self.lab.runs:
            self.lab.hear(id, {"done": done, "expected": expected})
            if seconds > MAX_SECONDS:
                self.lab.cancel(id)

    def finish(self, id: str, outcome: str) -> None:
        if id in self.lab.runs:
            self.lab.runs[id].job.finish(json.loads(outcome))

    def dismiss(self, id: str) -> None:
        self.lab.runs.pop(id, None)


class _Upload(io.RawIOBase):
    def __init__(self, read: Reader) -> None:
        self._read, self._place = read, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._read(self._place, self._place + len(buffer)).to_bytes()
        buffer[: len(piece)] = piece
        self._place += len(piece)
        return len(piece)
