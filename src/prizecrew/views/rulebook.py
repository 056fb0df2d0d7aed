"""A Full Thrust rule as data for a page: its own words, then its part of the quick reference under a game's options."""

from collections.abc import Callable, Sequence
from typing import Any

from prizecrew.fullthrust.options import Options
from prizecrew.views.rule_text import rule_text
from prizecrew.views.sheets import digest
from prizecrew.views.sheets.typeset import Column

_Part = Callable[[Column, Options], None]
_TOPICS: dict[str, tuple[_Part, ...]] = {
    "EMP": (digest.emp_steps, digest.emp_table),
    "TURN GEN": (digest.turn, digest.fire_control),
    "MOVE FTL": (digest.movement,),
    "VEC VM": (digest.vector,),
    "TER WHEN": (digest.terrain,),
    "DOCK TOW": (digest.tows,),
    "FC ARC": (digest.fire_control,),
    "BEAM SCR ARM": (digest.beams,),
    "PROJ PT NDL SUB KV": (digest.weapons,),
    "SM FTR PD": (digest.ordnance,),
    "HULL THR CORE CREW": (digest.thresholds,),
    "BOARD MOR SCEN": (digest.capture,),
}
_FAMILIES = {family: topic for families, topic in _TOPICS.items() for family in families.split()}


class _Blocks(Column):
    """Keeps what a column would set in type."""

    def __init__(self) -> None:
        self.blocks: list[dict[str, Any]] = []

    def heading(self, title: str) -> None:
        """A topic has its own."""

    def say(self, *sentences: str) -> None:
        self.blocks.append({"text": " ".join(filter(None, sentences))})

    def items(self, items: Sequence[tuple[str, str]], indent: float) -> None:
        self.blocks.append({"items": items})

    def table(self, *rows: Sequence[object], first: float = 0) -> None:
        self.blocks.append({"table": [[str(cell) for cell in row] for row in rows]})


def ruling(cited: str, options: Options) -> dict[str, Any]:
    """For an id such as "EMP-7", or several."""
    found, page = rule_text("full-thrust-rules", cited), _Blocks()
    for part in _FAMILIES.get(found["blocks"][0]["rule"].partition("-")[0], ()):
        part(page, options)
    return found | {"reference": page.blocks, "options": options.in_words()}
