"""The values in another program's JSON, each checked as it is taken. A null counts as left out."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from prizecrew.errors import IllegalError, MalformedError, quoted, whole
from prizecrew.formats.checks import switch
from prizecrew.fullthrust.designs.design import MAX_SYSTEMS, as_name
from prizecrew.fullthrust.designs.unplayed import unplayed

Entry = Mapping[str, Any]


def entry_of(value: object, what: str) -> Entry:
    if not isinstance(value, Mapping):
        raise MalformedError(f"{what} must be a JSON object, not {quoted(value)}")
    return value


def list_in(entry: Entry, key: str, most: int = 2 * MAX_SYSTEMS) -> list[Any]:
    if not isinstance(value := entry.get(key) or [], list):
        raise MalformedError(f"{key} must be a list, not {quoted(value)}")
    whole(f"the length of {key}", len(value), 0, most)
    return value


def entries_in(entry: Entry, key: str, most: int = 2 * MAX_SYSTEMS) -> list[Entry]:
    return [entry_of(each, f"each of {key}") for each in list_in(entry, key, most)]


def text_in(entry: Entry, key: str, default: str = "") -> str:
    if not isinstance(value := entry.get(key) or default, str):
        raise MalformedError(f"{key} must be text, not {quoted(value)}")
    return as_name(value)


def whole_in(entry: Entry, key: str, low: int, high: int, default: int | None = None) -> int:
    if (value := entry.get(key)) is None and (value := default) is None:
        raise MalformedError(f"{key} is missing")
    return whole(key, int(value) if isinstance(value, float) and value.is_integer() else value, low, high)


def switch_in(entry: Entry, key: str) -> bool:
    return switch(key, entry.get(key) or False)


def refuse_all(ships: list[tuple[str, Counter[str]]]) -> None:
    """Given each ship's name and what it has that is not played, so that one error names it all."""

    def told(thing: str, count: int) -> str:
        family = "" if " " in thing else unplayed(thing)
        return (f"{count} x " if count > 1 else "") + thing + (f" ({family})" if family not in ("", thing) else "")

    if listed := [f"{name} has {', '.join(map(told, things, things.values()))}" for name, things in ships if things]:
        raise IllegalError(f"not played here: {'; '.join(dict.fromkeys(listed))}")
