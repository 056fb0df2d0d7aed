"""The lab's runs, each in a process of its own."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from prizecrew.api.pages.stored import Json
from prizecrew.app.database import UnavailableError
from prizecrew.app.jobs import MAX_SECONDS, Job, Lab, Run

RETRY_SECONDS = 1
# After it is told to stop, a run has this long to write its report.
GRACE_SECONDS = 60
GO_ON = b"+"


def _later(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _finish(job: Job, outcome: Json) -> None:
    """A result waits out a full disk."""
    while True:
        with suppress(UnavailableError):
            return job.finish(outcome)
        time.sleep(RETRY_SECONDS)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    _later(GRACE_SECONDS, process.kill)


class Runner(Lab):
    def __init__(self) -> None:
        super().__init__(threading.RLock())

    def add(self, id: str, job: Job) -> None:
        with self.lock:
            super().add(id, job)
            if len(self.runs) == 1:
                threading.Thread(target=self._work, args=(id,), daemon=True).start()

    def _work(self, id: str | None) -> None:
        while id is not None:
            run, limit = self.runs[id], _later(MAX_SECONDS, partial(self.cancel, id))
            try:
                outcome = self._run(id, run)
            except OSError as error:
                outcome = {"error": f"the lab could not be started: {error}"}
            limit.cancel()
            _finish(run.job, outcome)
            with self.lock:
                del self.runs[id]
                id = next(iter(self.runs), None)

    def _run(self, id: str, run: Run) -> Json:
        outcome = {"error": "the lab's process stopped unexpectedly"}
        command = [sys.executable, "-P", "-m", "prizecrew.server.lab_worker"]
        priority = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=priority
        ) as process:
            assert process.stdin and process.stdout
            pickle.dump(run.job.call, process.stdin)
            process.stdin.flush()
            with self.lock:
                run.stop = partial(_stop, process)
                if run.cancelled:
                    run.stop()
            for message in (json.loads(line) for line in process.stdout if line.rstrip().endswith(b"}")):
                if "done" not in message:
                    return dict(message)
                self.hear(id, message)
                with self.lock, suppress(OSError):
                    if not run.cancelled:
                        os.write(process.stdin.fileno(), GO_ON)
        return outcome
