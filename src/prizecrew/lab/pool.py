"""Where shared work runs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from prizecrew.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Future


class Pool:
    size: int
    batch_seconds: float

    def wrap(self, job: object) -> bytes:
        """Classes that a worker could not import, from a script or a notebook, travel whole."""
        try:
            return self.dumps(job)
        except Exception as error:
            raise InputError(f"a captain or weapon cannot be sent to other workers ({error}); use one worker") from None

    def dumps(self, job: object) -> bytes:
        import cloudpickle

        return bytes(cloudpickle.dumps(job))

    def submit(self, function: Callable[..., Any], *arguments: object) -> "Future[Any]":
        raise NotImplementedError

    def wait(self, pending: "Future[Any]", seconds: float) -> bool:
        """Whether it has finished, or does within `seconds`."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError
