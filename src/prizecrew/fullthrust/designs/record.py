"""The ship format: a design as a table of plain values, as TOML and JSON hold it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from typing import Any

from prizecrew.errors import MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.design import MAX_SYSTEMS, Design, Fitting
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.notation import parse_fittings, plain, write_fittings
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import PUBLISHED

KEYS = (
    *("name", "type", "faction", "id", "source", "tech", "merchant"),
    *("mass", "hull", "armour", "thrust", "ftl", "screens", "fire_controls", "systems"),
)
FLEET_KEYS = ("format", "name", "ships", "design")
_DEFAULTS = {field.name: field.default for field in fields(Design)}
_NUMBERS = [field.name for field in fields(Design) if field.type is int]
_SPELLINGS = {"armor": "armour", "screen": "screens", "firecons": "fire_controls", "firecontrol": "fire_controls"}
# The version of the ship, fleet and rules formats. A file that gives none is version 1.
FORMAT = 1


def keyed(table: object, keys: Sequence[str], spellings: Mapping[str, str] | None = None) -> dict[str, Any]:
    """A user's table under its proper keys, whatever their case and punctuation. An unknown key is an error."""
    if not isinstance(table, Mapping):
        raise MalformedError(f"expected a table of {', '.join(keys[:4])} and so on, not {quoted(table)}")
    known = {plain(key): key for key in keys} | dict(spellings or {})
    values: dict[str, Any] = {}
    for given, value in table.items():
        if (key := known.get(plain(str(given)))) is None:
            raise unknown("key", given, keys)
        if key in values:
            raise MalformedError(f"{key} is given twice")
        values[key] = value
    return values


def unquoted(value: Any) -> Any:
    """A number that was written in quotes, as the number. Anything else is left as it is."""
    if isinstance(value, str) and (found := re.fullmatch(r" *-?[0-9]{1,9}(\.[0-9]{1,9})? *", value)):
        return float(value) if found[1] else int(value)
    return value


def check_format(values: dict[str, Any]) -> None:
    """Takes the version out of `values`."""
    if whole("format", unquoted(values.pop("format", FORMAT)), 1, 1_000_000) > FORMAT:
        raise MalformedError(f"written by a later Prize Crew: this one reads format {FORMAT}")


def from_record(record: Mapping[str, Any], place: str, kinds: Kinds = PUBLISHED) -> Design:
    """`place` says where the record came from, for error messages."""
    with at(place):
        return Design(**_values(record, kinds))


def _values(record: Mapping[str, Any], kinds: Kinds) -> dict[str, Any]:
    if isinstance(record, Mapping) and any(plain(str(key)) in ("hullrows", "rows") for key in record):
        raise MalformedError("hull_rows cannot be set: every hull is played with four rows (HULL-1)")
    values = keyed(record, (*KEYS, "format"), _SPELLINGS)
    check_format(values)
    for key, value in values.items():
        if isinstance(_DEFAULTS[key], bool) and not isinstance(value, bool):
            raise MalformedError(f"{key} must be true or false, not {quoted(value)}")
    values |= {key: unquoted(values[key]) for key in _NUMBERS if key in values}
    if missing := [key for key in KEYS if _DEFAULTS[key] is MISSING and key not in values]:
        raise MalformedError(f"a design needs {', '.join(missing)}")
    if isinstance(values.get("tech"), str):
        values["tech"] = plain(values["tech"])
    return values | {"systems": _systems(values.get("systems", []), kinds)}


def _systems(lines: object, kinds: Kinds) -> tuple[Fitting, ...]:
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise MalformedError('systems must be a list of text, such as ["class 2 beam (all)", "2 x PDS"]')
    fittings: list[Fitting] = []
    for line in filter(str.strip, lines):
        fittings += parse_fittings(line, kinds)
        whole("the number of systems", len(fittings), 0, MAX_SYSTEMS)
    return tuple(fittings)


def to_record(design: Design, kinds: Kinds = PUBLISHED) -> dict[str, Any]:
    """Leaves out what is at its default."""
    record = {key: value for key in KEYS if (value := getattr(design, key)) != _DEFAULTS[key]}
    return record | {"systems": write_fittings(design.systems, kinds)}
