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
from io import StringIO
from typing import Any

from prizecrew.api.pages.lab_runs import outcome

NICENESS = 15


def _say(**message: Any) -> None:
    try:
        print(json.dumps(message), flush=True)
    except OSError:
        # The server has gone, so what could not be written must not be tried again.
        sys.stdout = StringIO()
        sys.exit()


def _report(done: int, expected: int) -> bool:
    _say(done=done, expected=expected)
    return bool(sys.stdin.buffer.read(1))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    call = pickle.load(sys.stdin.buffer)

    from loky import cpu_count

    # One core is left to the games.
    _say(**outcome(call, max(1, cpu_count() - 1), _report))


if __name__ == "__main__":
    main()
