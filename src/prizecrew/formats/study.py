"""The study file, which says what a sweep varies."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from prizecrew.errors import LimitError, MalformedError, quoted, whole
from prizecrew.formats.checks import switch
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.designs.design import as_name
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import keyed, unquoted
from prizecrew.fullthrust.options import OPTION_TYPES, Options, written

MAX_CELLS = 2_000

# What may be fixed at the top of a study, or varied in its grid.
SETTINGS = ("first", "second", "captains", "scenario", "rules", "refit", "price", *OPTION_TYPES)
_SPELLINGS = {"captain": "captains", "strikecolors": "strike_colours"}


def _seed(key: str, seed: Any) -> int | None:
    return None if seed is None else whole(key, unquoted(seed), -(2**63), 2**63)


def _options(key: str, table: Any) -> dict[str, Any]:
    with at(key):
        return keyed(table, tuple(OPTION_TYPES), _SPELLINGS)


def _grid(key: str, table: Any) -> dict[str, tuple[str, ...]]:
    with at(key):
        return {name: _axis(name, values) for name, values in keyed(table, SETTINGS, _SPELLINGS).items()}


class Study(Section):
    """`battles` and `within` are checked as the library's keywords are."""

    spellings: ClassVar = _SPELLINGS
    extras: ClassVar = ("format", *SETTINGS)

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
        at_top = self.model_extra or {}
        if not self.grid:
            raise MalformedError("a study needs a [grid] of things to vary, such as emp_cap = [2, 3, 4]")
        if twice := [key for key, times in Counter([*at_top, *self.options, *self.grid]).items() if times > 1]:
            raise MalformedError(f"{twice[0]} is given twice")
        if (size := math.prod(map(len, self.grid.values()))) > MAX_CELLS:
            raise LimitError(f"the grid has {size:,} cells, and the limit is {MAX_CELLS:,}")
        self._fixed = {key: _setting(key, value) for key, value in (at_top | self.options).items()}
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
    if key == "captains" and isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        value = ",".join(value)
    if not isinstance(value, str):
        hint = "; to vary it, put it under [grid]" if isinstance(value, list) else ""
        raise MalformedError(f"{key} must be text in quotes, not {quoted(value)}{hint}")
    return value.strip()
