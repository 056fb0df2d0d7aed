"""Shared work on a Dask cluster, whose workers must have the same code as we have."""

import asyncio
import inspect
import logging
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle
import distributed
from distributed.comm import CommClosedError

from prizecrew.errors import InputError, quoted
from prizecrew.lab import fingerprint
from prizecrew.lab.matchup import FINGERPRINT
from prizecrew.lab.pool import Pool

CONNECT_SECONDS = 10
# A run ends when the cluster has been silent, or without a worker, for this long.
PATIENCE_SECONDS = 30
ASK_EVERY_SECONDS = 1
ANSWER_SECONDS = 3
PACKAGE = "prizecrew"

# The fingerprints of Prize Crew, and of the user's modules that a job needs.
Code = dict[str, str]


class _Client(distributed.Client):  # type: ignore[misc]
    def start(self, timeout: float) -> None:
        """Dask's timeout leaves out its handshake, which a web server or a frozen scheduler never finishes."""
        try:
            super().start(timeout=timeout, callback_timeout=timeout + 1)
        except BaseException:
            self.leave()
            raise

    def leave(self) -> None:
        """Dask logs a traceback if it is closed while it tries to reconnect."""
        log = logging.getLogger("distributed.client")
        was, log.disabled = log.disabled, True
        try:
            with suppress(OSError):
                self.close(timeout=ANSWER_SECONDS)
        finally:
            log.disabled = was


class Cluster(Pool):
    """Dask's scheduler gives the batches of a worker that dies to another."""

    batch_seconds = 0.5

    def __init__(self, address: str) -> None:
        # Dask would take an empty address as a request to start a cluster.
        if not address.strip():
            raise InputError("the cluster's address is empty; give one such as tcp://10.0.0.5:8786")
        self._name = f"the Dask cluster at {quoted(address)}"
        self._code = {PACKAGE: FINGERPRINT}
        try:
            self._client = _Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # What is not a scheduler may answer anything.
            raise InputError(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
        self._heard = time.monotonic()
        try:
            while not self._has_workers(CONNECT_SECONDS):
                pass
            self._call_the_roll()
            with self._in_contact():
                self.size = max(1, sum(self._client.nthreads(callback_timeout=CONNECT_SECONDS).values()))
        except BaseException:
            self.close()
            raise

    def dumps(self, job: object) -> bytes:
        packer = _Packer(parcel := BytesIO())
        packer.dump(job)
        self._code |= {module: _fingerprint(module) for module in packer.modules}
        return parcel.getvalue()

    def submit(self, function: Callable[..., Any], *arguments: object) -> futures.Future[Any]:
        with self._in_contact():
            task = self._client.submit(pickle.loads, self._sealed(function, *arguments), pure=False)
        return asyncio.run_coroutine_threadsafe(_fetched(task), self._client.loop.asyncio_loop)

    def wait(self, pending: futures.Future[Any], seconds: float) -> bool:
        if not futures.wait([pending], seconds).done:
            if time.monotonic() - self._heard > ASK_EVERY_SECONDS:
                self._has_workers(PATIENCE_SECONDS)
            return False
        self._heard = time.monotonic()
        with self._in_contact():
            if isinstance(error := pending.exception(), futures.CancelledError | CommClosedError):
                raise error
        if isinstance(error, distributed.KilledWorker):
            raise InputError(f"workers of {self._name} keep dying in these battles, perhaps for want of memory")
        if isinstance(error, ImportError) and error.name:
            self._call_the_roll()
            raise InputError(f"a worker of {self._name} {_fault(error)}")
        return True

    def close(self) -> None:
        self._client.leave()

    def _sealed(self, function: Callable[..., Any], *arguments: object) -> bytes:
        """Bytes that check the code and make the call as they are unpickled, which a scheduler never does.

        So the scheduler needs no Prize Crew, and a worker that joins at any time is checked.
        """
        return pickle.dumps(_Call(_checked, self._code, pickle.dumps(_Call(function, *arguments))))

    def _call_the_roll(self) -> None:
        """Name a worker with other code. One that does not answer is still checked with each batch."""
        answers = {}
        with self._in_contact(), suppress(TimeoutError):
            answers = self._client.sync(
                self._client.run, pickle.loads, self._sealed(int), on_error="return", callback_timeout=CONNECT_SECONDS
            )
        for worker, answer in answers.items():
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise InputError(f"the Dask worker at {worker} {_fault(answer)}")

    def _has_workers(self, patience: float) -> bool:
        """Refuses once there have been none, or no answer, for `patience` seconds."""
        with self._in_contact():
            try:
                self._client.sync(self._client.wait_for_workers, 1, timeout=0.2, callback_timeout=ANSWER_SECONDS)
            except TimeoutError:
                if time.monotonic() - self._heard < patience:
                    return False
                # This times out too, if it is the scheduler that is missing.
                self._client.nthreads(callback_timeout=ANSWER_SECONDS)
                raise InputError(f"{self._name} has no workers") from None
        self._heard = time.monotonic()
        return True

    @contextmanager
    def _in_contact(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except (OSError, futures.CancelledError):
            raise InputError(f"lost contact with {self._name}") from None


async def _fetched(task: Any) -> Any:
    """In the client's own thread, so that nothing we wait on can block for long."""
    return await task


def _fault(error: Exception) -> str:
    module = error.name if isinstance(error, ImportError) and error.name else PACKAGE
    if module == PACKAGE and isinstance(error, ModuleNotFoundError):
        return "has no Prize Crew; install this version there, and restart the worker"
    if module.partition(".")[0] == PACKAGE:
        return "runs another version of Prize Crew; install this version there, and restart the worker"
    has = "has no" if isinstance(error, ModuleNotFoundError) else "runs another version of the"
    return f"{has} module {quoted(module)}; put the same one there, and restart the worker"


class _Call:
    def __init__(self, function: Callable[..., Any], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[object, ...]]:
        return self._call


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes the user's modules that a worker will import for itself."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()

    def reducer_override(self, thing: object) -> Any:
        whole = super().reducer_override(thing)
        if whole is NotImplemented and isinstance(thing, type | FunctionType | ModuleType):
            parts = thing.__mro__ if isinstance(thing, type) else [thing]
            self.modules |= {each.__name__ for each in map(inspect.getmodule, parts) if each and _is_users(each)}
        return whole


def _is_users(module: ModuleType) -> bool:
    if not str(getattr(module, "__file__", "")).endswith(".py"):
        return False
    return module.__name__.partition(".")[0] not in {*sys.stdlib_module_names, PACKAGE, "cloudpickle", "__main__"}


def _fingerprint(module: str) -> str:
    return FINGERPRINT if module == PACKAGE else fingerprint.of_files([Path(inspect.getfile(import_module(module)))])


# A worker goes on running what it first imported, whatever becomes of the file.
_first_fingerprint = cache(_fingerprint)


def _checked(code: Code, call: bytes) -> Any:
    """On a worker. Other code counts as a failed import, which is also how a release without this module fails."""
    for module, wanted in code.items():
        if _first_fingerprint(module) != wanted:
            raise ImportError(f"{module} differs", name=module)
    return pickle.loads(call)
