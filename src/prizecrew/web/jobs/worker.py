"""One run of the lab, at low priority.

It reads the pickled call from standard input and writes lines of JSON. The end of its input means stop, so it also
stops if the server dies.
"""

import json
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import prizecrew

NICENESS = 15
PROGRESS_SECONDS = 0.2


def _say(**message: Any) -> None:
    with suppress(BrokenPipeError):
        print(json.dumps(message), flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    name, arguments = pickle.load(sys.stdin.buffer)
    stop, told = threading.Event(), 0.0

    def listen() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    def progress(done: int, expected: int) -> None:
        nonlocal told
        if time.monotonic() - told > PROGRESS_SECONDS:
            told = time.monotonic()
            _say(done=done, expected=expected)

    from prizecrew.lab.pools import cores

    threading.Thread(target=listen, daemon=True).start()
    try:
        result = getattr(prizecrew, name)(
            **arguments, workers=max(1, cores() - 1), progress=progress, cancel=stop.is_set
        )
        verdict = result.summary.verdict
        _say(verdict=verdict, stopped=result.run.interrupted, result=result.to_json(), report=result.html())
    except prizecrew.InputError as error:
        _say(error=str(error))


if __name__ == "__main__":
    main()
