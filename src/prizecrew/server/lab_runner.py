"""The queue of lab runs: one at a time, each for a limited time."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from prizecrew.app.database import UnavailableError
from prizecrew.app.jobs import MAX_SECONDS, Job

RETRY_SECONDS = 1
# After it is told to stop, a run has this long to write its report.
GRACE_SECONDS = 60
GO_ON = b"+"

Message = dict[str, Any]


@dataclass(eq=False)
class _Run:
    job: Job
    progress: Message = field(default_factory=lambda: {"done": 0, "expected": 0})
    cancelled: bool = False
    process: "subprocess.Popen[bytes] | None" = None


def _later(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _finish(job: Job, outcome: Message) -> None:
    """A result waits out a full disk."""
    while True:
        with suppress(UnavailableError):
            return job.finish(outcome)
        time.sleep(RETRY_SECONDS)


class Runner:
    """The first of `runs` is the one that is running."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.runs: dict[str, _Run] = {}

    def add(self, id: str, job: Job) -> None:
        with self.lock:
            self.runs[id] = _Run(job)
            if len(self.runs) == 1:
                threading.Thread(target=self._work, args=(id,), daemon=True).start()

    def jobs(self) -> dict[str, Job]:
        with self.lock:
            return {id: run.job for id, run in self.runs.items()}

    def status(self, id: str) -> Message | None:
        with self.lock:
            if not (run := self.runs.get(id)):
                return None
            return run.progress | {"ahead": list(self.runs).index(id), "cancelled": run.cancelled}

    def cancel(self, id: str) -> None:
        """A run under way ends with a report of its battles so far."""
        with self.lock:
            if not (run := self.runs.get(id)) or run.cancelled:
                return
            if id != next(iter(self.runs)):
                run.job.finish({"error": "it was cancelled before it began"})
                del self.runs[id]
            elif run.process:
                self._stop(run.process)
            run.cancelled = True

    def _stop(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        with suppress(OSError):
            process.stdin.close()
        _later(GRACE_SECONDS, process.kill)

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

    def _run(self, id: str, run: _Run) -> Message:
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
                run.process = process
                if run.cancelled:
                    self._stop(process)
            for message in (json.loads(line) for line in process.stdout if line.rstrip().endswith(b"}")):
                if "done" not in message:
                    return dict(message)
                run.progress = message
                if not run.job.wanted():
                    self.cancel(id)
                with self.lock, suppress(OSError):
                    if not run.cancelled:
                        os.write(process.stdin.fileno(), GO_ON)
        return outcome
