"""The values that several parts of a scenario file have, and its limits."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import partial
from typing import Annotated, Any, TypeVar, get_args
from unicodedata import normalize

from prizecrew.errors import MalformedError, quoted, whole
from prizecrew.formats.checks import Check, choice, listed, number
from prizecrew.formats.shapes import by
from prizecrew.fullthrust.designs.design import MAX_NAME, visible
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.scenario import Place

T = TypeVar("T")

MAX_TURNS = 200
MAX_DISTANCE = 1000
# For each side.
MAX_GROUPS = 24
MAX_OBJECTIVES = 12
MAX_FEATURES = 100


def text(key: str, value: Any, most: int) -> str:
    if not isinstance(value, str):
        raise MalformedError(f"{key} must be text in quotes, not {quoted(value)}")
    whole(f"the length of {key}", len(value), 0, most)
    line = " ".join(normalize("NFC", value).split())
    if not all(map(visible, line)):
        raise MalformedError(f"{key} has a character that cannot be printed: {quoted(value)}")
    # A fleet may be a list with a ship on each line.
    return value.strip() if key == "fleet" else line


def span(key: str, value: Any, each: Check) -> tuple[Any, ...]:
    """One number, or the two ends of a range in either order."""
    ends = listed(key, value, each, 2, 2) if isinstance(value, list | tuple) else (each(key, value),) * 2
    return tuple(sorted(ends))


coordinate = partial(number, low=-MAX_DISTANCE, high=MAX_DISTANCE)


def place(key: str, value: Any) -> Place:
    if isinstance(value, str):
        return text(key, value, MAX_NAME)
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise MalformedError(f"{key} must be a name in quotes or a point such as [12, -6], not {quoted(value)}")
    return coordinate(key, value[0]), coordinate(key, value[1])


def word(key: str, value: Any, words: Any) -> str:
    """One of a Literal's."""
    return choice(key, value, tuple(filter(None, get_args(words))))


def tables(key: str, given: Any, heading: str, most: int, read: Callable[[Any], T]) -> tuple[T, ...]:
    """What stands under each of a repeated heading. One under single brackets will do too."""
    entries = [given] if isinstance(given, Mapping) else given
    if not isinstance(entries, list | tuple):
        raise MalformedError(f"put each {key} under a heading [[{heading}]], not as {quoted(given)}")
    whole(f"the number of [[{heading}]] headings", len(entries), 0, most)
    found = []
    for count, entry in enumerate(entries, 1):
        with at(f"{key} {count}"):
            found.append(read(entry))
    return tuple(found)


def written(thing: Any, shape: type, always: tuple[str, ...] = ()) -> dict[str, Any]:
    """Its fields that are those of `shape`, fit for JSON and TOML. Those at their defaults are left out."""
    values = ((field, getattr(thing, field.name)) for field in fields(shape))
    return {
        field.name: list(value) if isinstance(value, tuple) else value
        for field, value in values
        if value is not None and (value != field.default or field.name in always)
    }


def shortened(record: dict[str, Any], *keys: str) -> dict[str, Any]:
    """A range from a number to itself is written as that number."""
    spans = {key: record[key] for key in keys if isinstance(record.get(key), list)}
    return record | {key: low for key, (low, high) in spans.items() if low == high}


Name = Annotated[str, by(text, most=MAX_NAME)]
Stretch = Annotated[tuple[float, float] | None, by(span, each=coordinate)]
