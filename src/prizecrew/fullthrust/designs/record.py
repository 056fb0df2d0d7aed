"""The ship format: a design as a table of plain values, as TOML and JSON hold it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from itertools import starmap, zip_longest
from typing import Any

from prizecrew.errors import IllegalError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.design import MAX_LAYERS, MAX_MASS, MAX_SYSTEMS, Design, Fitting, Layer
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.notation import kind_named, parse_fittings, plain, write_fittings
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.designs.unplayed import refuse_unplayed

KEYS = (
    *("name", "type", "faction", "id", "source", "tech", "merchant"),
    *("mass", "hull", "hull_rows", "armour", "regenerative_armour", "thrust", "ftl", "screens", "advanced_screens"),
    *("fire_controls", "systems"),
)
FLEET_KEYS = ("format", "name", "ships", "design")
_DEFAULTS = {field.name: field.default for field in fields(Design)} | {"regenerative_armour": 0}
_NUMBERS = [field.name for field in fields(Design) if field.type is int]
_SPELLINGS = {
    **{"armor": "armour", "shell": "armour", "regenerativearmor": "regenerative_armour", "rows": "hull_rows"},
    **{"screen": "screens", "firecons": "fire_controls", "firecontrol": "fire_controls"},
}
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
    for word in (record.get("tech", ""), *list(record)[:100]) if isinstance(record, Mapping) else ():
        refuse_unplayed(word)
    values = keyed(record, (*KEYS, "format", "house_systems"), _SPELLINGS)
    check_format(values)
    _check_namesakes(values.pop("house_systems", []), kinds)
    for key, value in values.items():
        if isinstance(_DEFAULTS[key], bool) and not isinstance(value, bool):
            raise MalformedError(f"{key} must be true or false, not {quoted(value)}")
    values |= {key: unquoted(values[key]) for key in _NUMBERS if key in values}
    if missing := [key for key in KEYS if _DEFAULTS[key] is MISSING and key not in values]:
        raise MalformedError(f"a design needs its {', '.join(missing)}")
    if isinstance(values.get("tech"), str):
        values["tech"] = plain(values["tech"])
    if isinstance(values.get("armour"), list) or "regenerative_armour" in values:
        boxes = (_by_layer(key, values.pop(key, 0)) for key in ("armour", "regenerative_armour"))
        values["layers"] = tuple(starmap(Layer, zip_longest(*boxes, fillvalue=0)))
    if isinstance(values.get("hull_rows"), list):
        raise MalformedError("hull_rows is how many rows there are, from 3 to 6; the boxes are shared out among them")
    return values | {"systems": _systems(values.get("systems", []), kinds)}


def namesakes(design: Design, kinds: Kinds) -> list[str]:
    """The labels of its house systems that, without their rules, would be read as published ones."""
    carried = (kinds[name] for name in dict.fromkeys(fitting.kind for fitting in design.systems))
    return [kind.label for kind in carried if not kind.listing.supplement and _is_supplement(kind.label, PUBLISHED)]


def _is_supplement(label: str, kinds: Kinds) -> bool:
    return bool(name := kind_named(label, kinds)) and kinds[name].listing.supplement


def _check_namesakes(labels: object, kinds: Kinds) -> None:
    if not isinstance(labels, list) or not all(isinstance(label, str) for label in labels):
        raise MalformedError('house_systems must be a list of text, such as ["graser"]')
    whole("the number of house_systems", len(labels), 0, MAX_SYSTEMS)
    for label in labels:
        if _is_supplement(label, kinds):
            raise IllegalError(
                f"its {quoted(label)} is a house system, so give its house rules too; "
                "or, to play the published one, take it out of house_systems"
            )


def _by_layer(key: str, value: object) -> list[int]:
    """Innermost first. A lone number is the only layer, or the innermost."""
    layers = value if isinstance(value, list) else [value]
    whole(f"the number of layers in {key}", len(layers), 0, MAX_LAYERS)
    return [whole(key, unquoted(boxes), 0, MAX_MASS) for boxes in layers]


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
    values = _DEFAULTS | vars(design)
    for key, boxes in zip(("armour", "regenerative_armour"), zip(*design.layers, strict=True), strict=False):
        values[key] = list(boxes) if len(boxes) > 1 and any(boxes) else boxes[0]
    record = {key: values[key] for key in KEYS if values[key] != _DEFAULTS[key]}
    return record | {"systems": write_fittings(design.systems, kinds)}
