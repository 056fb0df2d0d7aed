"""The file from which a sweep resumes."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from prizecrew.errors import MalformedError
from prizecrew.formats.files import parse_json, read_text
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, check_format
from prizecrew.lab.totals import Totals

MAX_CHARACTERS = 100_000_000


@dataclass
class Checkpoint:
    """The totals of every cell fought so far, by its key, and the seed in case the study names none."""

    seed: int
    totals: dict[str, Totals]
    # The study that wrote the result files, and their digests.
    study: str = ""
    results: set[str] = field(default_factory=set)

    def text(self) -> str:
        cells = {
            key: {name: value for name, value in vars(totals).items() if name != "sample"}
            for key, totals in self.totals.items()
        }
        return json.dumps(
            {"format": FORMAT, "seed": self.seed, "study": self.study, "results": sorted(self.results), "cells": cells}
        )

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        record = parse_json(read_text(path, MAX_CHARACTERS), str(path))
        with at(str(path)):
            try:
                check_format(record)
                totals = {key: _totals(cell) for key, cell in record["cells"].items()}
                results = set(map(str, record.get("results", ())))
                return cls(_whole(record["seed"]), totals, str(record.get("study", "")), results)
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
