"""Say where in a user's text an error arose."""

from collections.abc import Iterator
from contextlib import contextmanager

from prizecrew.errors import InputError


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not place or str(error).startswith(f"{place}: "):
            raise
        raise type(error)(f"{place}: {error}") from None
