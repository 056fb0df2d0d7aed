"""The study file, which says what a sweep varies, and the file from which a sweep resumes."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from prizecrew.errors import LimitError, MalformedError, quoted, whole
from prizecrew.formats.checks import switch
from prizecrew.formats.files import parse_json, read_text
from prizecrew.formats.saving import save
from prizecrew.fullthrust.designs.design import as_name
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, check_format, keyed, unquoted
from prizecrew.fullthrust.options import OPTION_TYPES, Options, written
from prizecrew.lab.totals import Totals

MAX_CELLS = 2_000
MAX_RESUME_CHARACTERS = 100_000_000

# What may be fixed at the top of a study, or varied in its grid.
SETTINGS = ("first", "second", "captains", "scenario", "rules", "refit", "price", *OPTION_TYPES)
_OTHERS = ("format", "name", "seed", "battles", "within", "redraw", "options", "grid")
_SPELLINGS = {"captain": "captains", "strikecolors": "strike_colours"}


@dataclass(frozen=True)
class Study:
    name: str
    seed: int | None
    battles: int | None
    within: float | str | None
    redraw: bool
    fixed: dict[str, str]
    axes: dict[str, tuple[str, ...]]

    def cells(self) -> Iterator[dict[str, str]]:
        """Each choice of one value from every axis. The last axis changes fastest."""
        return (dict(zip(self.axes, values, strict=True)) for values in product(*self.axes.values()))


def study_from_record(record: Mapping[str, Any], place: str) -> Study:
    with at(place):
        values = keyed(record, (*_OTHERS, *SETTINGS), _SPELLINGS)
        check_format(values)
        with at("options"):
            options = keyed(values.get("options", {}), tuple(OPTION_TYPES), _SPELLINGS)
        with at("grid"):
            axes = {key: _axis(key, each) for key, each in keyed(values.get("grid", {}), SETTINGS, _SPELLINGS).items()}
        if not axes:
            raise MalformedError("a study needs a [grid] of things to vary, such as emp_cap = [2, 3, 4]")
        if twice := [key for key, times in Counter([*values, *options, *axes]).items() if times > 1]:
            raise MalformedError(f"{twice[0]} is given twice")
        if (size := math.prod(map(len, axes.values()))) > MAX_CELLS:
            raise LimitError(f"the grid has {size:,} cells, and the limit is {MAX_CELLS:,}")
        seed = unquoted(values.get("seed"))
        return Study(
            name=as_name(str(values.get("name", ""))),
            seed=None if seed is None else whole("seed", seed, -(2**63), 2**63),
            battles=unquoted(values.get("battles")),
            within=values.get("within"),
            redraw=switch("redraw", values.get("redraw", False)),
            fixed={key: _setting(key, value) for key, value in (values | options).items() if key in SETTINGS},
            axes=axes,
        )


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


@dataclass
class Checkpoint:
    """The totals of every cell fought so far, by its key, and the seed in case the study names none."""

    seed: int
    totals: dict[str, Totals]

    def save(self, path: Path) -> None:
        cells = {
            key: {name: value for name, value in vars(totals).items() if name != "sample"}
            for key, totals in self.totals.items()
        }
        save(path, json.dumps({"format": FORMAT, "seed": self.seed, "cells": cells}))

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        record = parse_json(read_text(path, MAX_RESUME_CHARACTERS), str(path))
        with at(str(path)):
            try:
                check_format(record)
                return cls(_whole(record["seed"]), {key: _totals(cell) for key, cell in record["cells"].items()})
            except (AttributeError, KeyError, TypeError):
                raise MalformedError("not what a sweep saves to resume from; delete it to start again") from None


def _whole(value: object) -> int:
    if type(value) is not int:
        raise TypeError
    return value


def _totals(cell: dict[str, Any]) -> Totals:
    sums, squares, endings, lengths = (
        Counter({key: _whole(count) for key, count in cell[name].items()})
        for name in ("sums", "squares", "endings", "lengths")
    )
    if _whole(cell["battles"]) != endings.total() or not all(map(str.isdecimal, lengths)):
        raise TypeError
    return Totals(cell["battles"], sums, squares, endings, Counter({int(turns): n for turns, n in lengths.items()}))
