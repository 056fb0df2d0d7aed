"""The study file, which says what a sweep varies."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from prizecrew.errors import LimitError, MalformedError, quoted, whole
from prizecrew.formats.checks import switch
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.designs.design import as_name
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import keyed, unquoted
from prizecrew.fullthrust.options import OPTION_TYPES, Options, written

MAX_CELLS = 2_000

# What may be fixed at the top of a study, or varied in its grid.
SETTINGS = ("first", "second", "captains", "scenario", "rules", "refit", "price", *OPTION_TYPES)
_SPELLINGS = {"captain": "captains", "strikecolors": "strike_colours"}
# So may any key of a rules file. It is named by its path, of which the longest is systems.KIND.fires.KEY.
HOUSE, DEPTH = "systems.", 4


def _seed(key: str, seed: Any) -> int | None:
    return None if seed is None else whole(key, unquoted(seed), -(2**63), 2**63)


def _options(key: str, table: Any) -> dict[str, Any]:
    with at(key):
        return keyed(table, tuple(OPTION_TYPES), _SPELLINGS)


def _grid(key: str, table: Any) -> dict[str, tuple[str, ...]]:
    with at(key):
        if not isinstance(table, Mapping):
            raise MalformedError(f"it must be a table, under the heading [grid], not {quoted(table)}")
        return axes_of(table.items())


def axes_of(entries: Iterable[tuple[Any, Any]]) -> dict[str, tuple[str, ...]]:
    """Each setting under its proper name, with its values as they would be typed."""
    axes = [axis for name, values in entries for axis in _named(str(name), values)]
    _require_once([name for name, _ in axes])
    return {name: _axis(name, values) for name, values in axes}


def _named(key: str, value: Any) -> list[tuple[str, Any]]:
    """Settings under their proper names. TOML reads a dotted key as tables in tables, unless it is in quotes."""
    first, *path = (re.sub(r"\W+", "_", part.strip().casefold()) for part in key.split("."))
    if (section := plain(first).removesuffix("s")) not in ("system", "option"):
        return list(keyed({key: value}, (*SETTINGS, "systems"), _SPELLINGS).items())
    if isinstance(value, Mapping) and len(path) < DEPTH - 1:
        return [each for name, inner in value.items() for each in _named(f"{key}.{name}", inner)]
    if section == "option":
        return list(_options("options", {".".join(path): value}).items())
    if not 2 <= len(path) < DEPTH:
        raise MalformedError(f"name a system and one of its keys, as in {HOUSE}emp_battery.points, not {quoted(key)}")
    return [(HOUSE + ".".join(path), value)]


def _require_once(keys: list[str]) -> None:
    """A key inside a table that is given whole counts as given twice."""
    times = Counter(keys)
    if twice := [key for key in keys if times[key] > 1 or key.rpartition(".")[0] in times]:
        raise MalformedError(f"{twice[0]} is given twice")


def house_rules(settings: Mapping[str, str]) -> dict[str, Any]:
    """The house-rule keys among these, as the `systems` table of a rules file."""
    systems: dict[str, Any] = {}
    for key, value in settings.items():
        if key.startswith(HOUSE):
            table, (*path, last) = systems, key.split(".")[1:]
            for name in path:
                table = table.setdefault(name, {})
            table[last] = value
            with suppress(ValueError, RecursionError):
                table[last] = json.loads(value)
    return systems


class Study(Section):
    """`battles` and `within` are checked as the library's keywords are."""

    spellings: ClassVar = _SPELLINGS
    extras: ClassVar = ("format", "systems", *SETTINGS)

    name: Annotated[str, by(lambda key, name: as_name(str(name)))] = ""
    seed: Annotated[int | None, by(_seed)] = None
    battles: Annotated[int | None, by(lambda key, battles: unquoted(battles))] = None
    within: Any = None
    redraw: Annotated[bool, by(switch)] = False
    options: Annotated[dict[str, Any], by(_options)] = Field(default={})
    grid: Annotated[dict[str, tuple[str, ...]], by(_grid)] = Field(default={})
    _fixed: dict[str, str]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        at_top = [each for key, value in (self.model_extra or {}).items() for each in _named(key, value)]
        if not self.grid:
            raise MalformedError("a study needs a [grid] of things to vary, such as emp_cap = [2, 3, 4]")
        _require_once([*(key for key, _ in at_top), *self.options, *self.grid])
        if (size := math.prod(map(len, self.grid.values()))) > MAX_CELLS:
            raise LimitError(f"the grid has {size:,} cells, and the limit is {MAX_CELLS:,}")
        self._fixed = {key: _setting(key, value) for key, value in (*at_top, *self.options.items())}
        return self

    @property
    def fixed(self) -> dict[str, str]:
        """The settings that every cell has."""
        return self._fixed

    def cells(self) -> Iterator[dict[str, str]]:
        """Each choice of one value from every axis. The last axis changes fastest."""
        return (dict(zip(self.grid, values, strict=True)) for values in product(*self.grid.values()))


def _axis(key: str, values: Any) -> tuple[str, ...]:
    if not isinstance(values, list | tuple) or not values:
        raise MalformedError(f"{key} must be a list of values in square brackets, not {quoted(values)}")
    whole(f"the length of {key}", len(values), 1, MAX_CELLS)
    axis = tuple(_setting(key, value) for value in values)
    if twice := [value for value, times in Counter(axis).items() if times > 1]:
        raise MalformedError(f"{key} has {quoted(twice[0])} twice")
    return axis


def _setting(key: str, value: Any) -> str:
    """As it would be typed on the command line."""
    if key in OPTION_TYPES:
        return written(key, getattr(Options.parse({key: value}), key))
    if key.startswith(HOUSE):
        plainly = isinstance(value, str) and value == as_name(value)
        return value if plainly else json.dumps(value, default=str)
    if key == "captains" and isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        value = ",".join(value)
    if not isinstance(value, str):
        hint = "; to vary it, put it under [grid]" if isinstance(value, list) else ""
        raise MalformedError(f"{key} must be text in quotes, not {quoted(value)}{hint}")
    return value.strip()
