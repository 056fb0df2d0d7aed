"""The queue of lab runs: one at a time, each for a limited time."""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from prizecrew.errors import LimitError

MAX_JOBS = 5
MAX_SECONDS = 600
# After it is told to stop, a run has this long to write its report.
GRACE_SECONDS = 60
GO_ON = b"+"

Message = dict[str, Any]


@dataclass(eq=False)
class Job:
    """`call` is a function of `prizecrew` and its arguments. `wanted` is asked as it runs; `finish` hears the end."""

    call: tuple[str, dict[str, Any]]
    wanted: Callable[[], bool]
    finish: Callable[[Message], None]
    progress: Message = field(default_factory=lambda: {"done": 0, "expected": 0})
    cancelled: bool = False
    process: "subprocess.Popen[bytes] | None" = None


def _later(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


class Runner:
    """Hold `lock` to look at `jobs` and add one as a single step. The first of them is the one that is running."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.jobs: dict[str, Job] = {}

    def require_room(self) -> None:
        if len(self.jobs) >= MAX_JOBS:
            raise LimitError(f"the lab holds {MAX_JOBS} runs at a time; wait for one to end, or cancel it")

    def add(self, id: str, job: Job) -> None:
        with self.lock:
            self.jobs[id] = job
            if len(self.jobs) == 1:
                threading.Thread(target=self._work, args=(id,), daemon=True).start()

    def status(self, id: str) -> Message | None:
        with self.lock:
            if not (job := self.jobs.get(id)):
                return None
            return job.progress | {"ahead": list(self.jobs).index(id), "cancelled": job.cancelled}

    def cancel(self, id: str) -> None:
        """A run under way ends with a report of its battles so far."""
        with self.lock:
            if not (job := self.jobs.get(id)) or job.cancelled:
                return
            job.cancelled = True
            if id != next(iter(self.jobs)):
                job.finish({"error": "it was cancelled before it began"})
                del self.jobs[id]
            elif job.process:
                self._stop(job.process)

    def _stop(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        with suppress(OSError):
            process.stdin.close()
        _later(GRACE_SECONDS, process.kill)

    def _work(self, id: str | None) -> None:
        while id is not None:
            job, limit = self.jobs[id], _later(MAX_SECONDS, partial(self.cancel, id))
            try:
                outcome = self._run(id, job)
            except OSError as error:
                outcome = {"error": f"the lab could not be started: {error}"}
            limit.cancel()
            with self.lock:
                job.finish(outcome)
                del self.jobs[id]
                id = next(iter(self.jobs), None)

    def _run(self, id: str, job: Job) -> Message:
        outcome = {"error": "the lab's process stopped unexpectedly"}
        command = [sys.executable, "-P", "-m", "prizecrew.app.jobs.worker"]
        priority = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=priority
        ) as process:
            assert process.stdin and process.stdout
            pickle.dump(job.call, process.stdin)
            process.stdin.flush()
            with self.lock:
                job.process = process
                if job.cancelled:
                    self._stop(process)
            for message in (json.loads(line) for line in process.stdout if line.rstrip().endswith(b"}")):
                if "done" not in message:
                    return dict(message)
                job.progress = message
                if not job.wanted():
                    self.cancel(id)
                with self.lock, suppress(OSError):
                    if not job.cancelled:
                        os.write(process.stdin.fileno(), GO_ON)
        return outcome
