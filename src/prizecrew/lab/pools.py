"""The two places where shared work runs: processes on this machine, and a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import resource_tracker
from typing import Any, Protocol

import cloudpickle
import loky
from loky.process_executor import TerminatedWorkerError

from prizecrew.errors import InputError, quoted

CONNECT_SECONDS = 10
DIED = "a worker process died, perhaps for want of memory; try fewer workers"


class Pending(Protocol):
    def result(self) -> Any: ...


class Pool:
    size: int
    batch_seconds: float

    def wrap(self, job: object) -> bytes:
        """Classes that a worker could not import, from a script or a notebook, travel whole."""
        try:
            return bytes(cloudpickle.dumps(job))
        except Exception as error:
            raise InputError(f"a captain or weapon cannot be sent to other workers ({error}); use one worker") from None

    def submit(self, function: Callable[..., Any], *arguments: object) -> Pending:
        raise NotImplementedError

    def wait(self, pending: Any, seconds: float) -> bool:
        """Whether it has finished, or does within `seconds`."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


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
        self.size = size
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

    def wait(self, pending: Any, seconds: float) -> bool:
        done = bool(futures.wait([pending], seconds).done)
        if done and isinstance(pending.exception(), TerminatedWorkerError):
            raise InputError(DIED)
        return done

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Started in here, they are deaf to it from their first instant."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting this unblocks the signal, and loky would otherwise do so with its first worker.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _enlist(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()
    import_module("prizecrew.lab.matchup")


def _leave_with(parent: int) -> None:
    """A parent that is killed outright cannot dismiss its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


class Cluster(Pool):
    """Dask's scheduler gives the batches of a worker that dies to another."""

    batch_seconds = 0.5

    def __init__(self, address: str) -> None:
        try:
            distributed = import_module("distributed")
        except ImportError:
            raise InputError("a cluster needs Dask: install Prize Crew with its extra, prizecrew[cluster]") from None
        # Dask would take an empty address as a request to start a cluster.
        if not address.strip():
            raise InputError("the cluster's address is empty; give one such as tcp://10.0.0.5:8786")
        self._address = quoted(address)
        try:
            self._client = distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {self._address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self.close()
            raise InputError(f"the Dask cluster at {self._address} has no workers") from None
        self.size = sum(self._client.nthreads().values())

    def submit(self, function: Callable[..., Any], *arguments: object) -> Pending:
        self._require_contact()
        pending: Pending = self._client.submit(function, *arguments, pure=False)
        return pending

    def wait(self, pending: Any, seconds: float) -> bool:
        with suppress(TimeoutError, futures.CancelledError):
            pending.exception(timeout=seconds)
        self._require_contact(lost=pending.cancelled())
        return bool(pending.done())

    def _require_contact(self, *, lost: bool = False) -> None:
        if lost or self._client.status != "running":
            raise InputError(f"lost contact with the Dask cluster at {self._address}")

    def close(self) -> None:
        self._client.close()
