"""Telling a user how their input was read, and what was passed over or assumed on the way."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Notify = Callable[[str], None]

_listener: ContextVar[Notify | None] = ContextVar("listener", default=None)


class ConversionNotice(UserWarning):
    """What was passed over or assumed in reading a list, or in reading or writing another program's file."""


@contextmanager
def heard_by(listener: Notify) -> Iterator[None]:
    """Within this, `listener` hears how each fleet was read, and hears notices in place of Python's warnings."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def warn(notice: str) -> None:
    if listener := _listener.get():
        listener(notice)
    else:
        warnings.warn(notice, ConversionNotice, stacklevel=2)


def tell(reading: str, notices: list[str]) -> None:
    """A reading with no notices is nothing to warn of, so only a listener hears it."""
    if notices or _listener.get():
        warn("\n".join([reading, *notices]))
