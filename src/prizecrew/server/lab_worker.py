"""One run of the lab, at low priority.

It reads the pickled call from standard input and writes lines of JSON. After each line of progress it waits for a byte
that means go on. The end of its input means stop, so it also stops if the server dies.

Input is read at no other time: on Windows, NumPy cannot load while a thread waits on it (numpy issue 24290).
"""

import json
import os
import pickle
import signal
import sys
import time
from io import StringIO
from typing import Any

import prizecrew

NICENESS = 15
PROGRESS_SECONDS = 0.2


def _say(**message: Any) -> None:
    try:
        print(json.dumps(message), flush=True)
    except OSError:
        # The server has gone, so what could not be written must not be tried again.
        sys.stdout = StringIO()
        sys.exit()


class Line:
    """To the server."""

    def __init__(self) -> None:
        self._done = self._expected = 0
        self._due = 0.0

    def progress(self, done: int, expected: int) -> None:
        self._done, self._expected = done, expected

    def cancel(self) -> bool:
        if time.monotonic() < self._due:
            return False
        self._due = time.monotonic() + PROGRESS_SECONDS
        _say(done=self._done, expected=self._expected)
        return not sys.stdin.buffer.read(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    name, arguments = pickle.load(sys.stdin.buffer)
    line = Line()

    from loky import cpu_count

    # One core is left to the games.
    workers = max(1, cpu_count() - 1)
    try:
        result = getattr(prizecrew, name)(**arguments, workers=workers, progress=line.progress, cancel=line.cancel)
        verdict = result.in_words.verdict
        _say(verdict=verdict, stopped=result.run.interrupted, result=result.to_json(), report=result.html())
    except prizecrew.InputError as error:
        _say(error=str(error))


if __name__ == "__main__":
    main()
