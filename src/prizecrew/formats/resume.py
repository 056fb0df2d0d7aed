"""The file from which a sweep resumes."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NotRequired

from pydantic import NonNegativeInt, StrictInt, ValidationError
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError
from prizecrew.formats.files import read_text
from prizecrew.formats.parsing import parse_json
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, check_format
from prizecrew.lab.totals import Totals
from prizecrew.validation import validator

MAX_CHARACTERS = 100_000_000


class _Cell(TypedDict):
    battles: StrictInt
    sums: dict[str, StrictInt]
    squares: dict[str, StrictInt]
    endings: dict[str, StrictInt]
    lengths: dict[NonNegativeInt, StrictInt]


class _File(TypedDict):
    seed: StrictInt
    cells: dict[str, _Cell]
    study: NotRequired[str]
    results: NotRequired[set[str]]


def _totals(battles: int, **counts: Any) -> Totals:
    counters: dict[str, Any] = {name: Counter(each) for name, each in counts.items()}
    return Totals(battles, **counters)


@dataclass
class Checkpoint:
    """The totals of every cell fought so far, by its key, and the seed in case the study names none."""

    seed: int
    totals: dict[str, Totals]
    # The study that wrote the result files, and their digests.
    study: str = ""
    results: set[str] = field(default_factory=set)

    def text(self) -> str:
        cells = {key: {name: vars(each)[name] for name in _Cell.__annotations__} for key, each in self.totals.items()}
        return json.dumps(
            {"format": FORMAT, "seed": self.seed, "study": self.study, "results": sorted(self.results), "cells": cells}
        )

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        record = parse_json(read_text(path, MAX_CHARACTERS), str(path))
        with at(str(path)):
            check_format(record if isinstance(record, dict) else {})
            with suppress(ValidationError):
                file = validator(_File).validate_python(record)
                totals = {key: _totals(**cell) for key, cell in file.pop("cells").items()}
                if all(each.battles == each.endings.total() for each in totals.values()):
                    return cls(totals=totals, **file)
            raise MalformedError("not what a sweep saves to resume from; delete it to start again")
