"""The file of everything saved: JSON Lines, so that it can be of any size and one bad item spoils no other."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import IO, Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from prizecrew.errors import InputError, MalformedError, quoted, whole
from prizecrew.formats.saved import parse_saved, too_large
from prizecrew.validation import checked

FORMAT = "prizecrew everything"
VERSION = 1
SUFFIX = ".jsonl"
# Enough of a file's start to tell its format, and of a line's to tell its title.
START_BYTES = 4000

# Seconds since 1970, before the year 3000.
Moment = Annotated[float, Field(ge=0, lt=32_000_000_000)]


@dataclass(frozen=True)
class Item:
    """`file` is what exporting it alone gives, or None if it could not be read. Fleets know designs by their `id`."""

    kind: str
    title: str = ""
    id: str = ""
    begun: Moment | None = None
    changed: Moment | None = None
    file: dict[str, Any] | None = None


@dataclass(frozen=True)
class Unreadable:
    title: str
    error: InputError


def lines(number: int, items: Iterable[Item]) -> Iterator[bytes]:
    for data in chain([{"format": FORMAT, "version": VERSION, "items": number}], map(vars, items)):
        yield json.dumps(data, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def _peek(start: bytes, key: str) -> Any:
    """A value that comes before an item's file, in JSON that may be damaged or cut short after that."""
    head = start[:START_BYTES].removeprefix(BOM_UTF8).partition(b'"file"')[0]
    with suppress(ValueError, LookupError, TypeError):
        return from_json(head, allow_partial=True)[key]
    return None


def is_everything(start: bytes) -> bool:
    return bool(_peek(start, "format") == FORMAT)


def promised(line: bytes, place: str) -> int:
    """How many items a file with this first line should hold."""
    heading = parse_saved(line, place)
    if (version := heading.get("version")) != VERSION:
        raise MalformedError(f"{place}: has format version {quoted(version)}; this release reads {VERSION}")
    return whole(f"{place}: the number of items", heading.get("items"), 0, 2**53)


def items(file: IO[bytes], limit: int | None) -> Iterator[Item | Unreadable]:
    """Those after the first line. Only one is in memory at a time, and no more of it than `limit` bytes."""
    number = 1
    while line := file.readline(limit + 1 if limit else -1):
        number += 1
        if line.isspace():
            continue
        title = _peek(line, "title")
        place = f"line {number:,}"
        try:
            if limit and len(line) > limit:
                while line and not line.endswith(b"\n"):
                    line = file.readline(START_BYTES)
                raise too_large(place, limit)
            yield checked(Item, parse_saved(line, place), place)
        except InputError as error:
            yield Unreadable(title if isinstance(title, str) else "", error)
