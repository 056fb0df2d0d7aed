"""The pool of processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, cast

import loky
from loky.process_executor import TerminatedWorkerError

from prizecrew.errors import InputError
from prizecrew.lab.pool import Pool

DIED = "a worker process died, perhaps for want of memory; try fewer workers"


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine has."""
    return int(loky.cpu_count())


def processes(wanted: int | None) -> int:
    """One a core unless given. A worker of another pool may start none of its own."""
    return 1 if multiprocessing.current_process().daemon else wanted or cores()


class Cores(Pool):
    """On loky, joblib's process pool, which never runs the user's script a second time."""

    batch_seconds = 0.1

    def __init__(self, size: int) -> None:
        self.size, self._threads = size, set(threading.enumerate())
        self._executor = loky.ProcessPoolExecutor(size, initializer=_enlist, initargs=(os.getpid(),))
        try:
            with _ctrl_c_held():
                ready = [self.submit(int) for _ in range(size)]
            futures.wait(ready)
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[..., Any], *arguments: object) -> futures.Future[Any]:
        try:
            pending: futures.Future[Any] = self._executor.submit(function, *arguments)
        except TerminatedWorkerError:
            raise InputError(DIED) from None
        return pending

    def wait(self, pending: futures.Future[Any], seconds: float) -> bool:
        done = bool(futures.wait([pending], seconds).done)
        if done and isinstance(pending.exception(), TerminatedWorkerError):
            raise InputError(DIED)
        return done

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        # loky does not wait for this thread, which frees the last semaphores. An exit before that warns of a leak.
        for thread in set(threading.enumerate()) - self._threads:
            if thread.name == "QueueFeederThread":
                thread.join(0.2)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Started in here, they are deaf to it from their first instant."""
    if sys.platform == "win32":
        from ctypes import windll

        # With no handler, this sets a flag that children inherit.
        windll.kernel32.SetConsoleCtrlHandler(None, True)
        release = partial(windll.kernel32.SetConsoleCtrlHandler, None, False)
    else:
        # Starting this unblocks the signal, and loky would otherwise do so with its first worker.
        resource_tracker.ensure_running()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        release = partial(signal.pthread_sigmask, signal.SIG_SETMASK, before)
    try:
        yield
    finally:
        release()


def _enlist(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()
    import_module("prizecrew.lab.matchup")


def _leave_with(parent: int) -> None:
    """A parent that is killed outright cannot dismiss its workers."""
    if sys.platform == "win32":
        # There an orphan keeps its parent's id, but loky gives it a handle to wait on.
        cast(BaseProcess, multiprocessing.parent_process()).join()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(1)
