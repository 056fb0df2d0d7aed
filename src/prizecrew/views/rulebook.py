"""The part of the quick reference that holds a rule, as data for a page, under a game's own options."""

from collections.abc import Callable, Sequence
from typing import Any

from prizecrew.errors import unknown
from prizecrew.fullthrust.options import Options
from prizecrew.views.sheets import digest
from prizecrew.views.sheets.typeset import Column

_Part = Callable[[Column, Options], None]
_TOPICS: dict[str, tuple[str, tuple[_Part, ...]]] = {
    "EMP": ("EMP batteries", (digest.emp_steps, digest.emp_table)),
    "TURN GEN": ("The turn", (digest.turn, digest.fire_control)),
    "MOVE FTL": ("Movement", (digest.movement,)),
    "FC ARC": ("Fire control", (digest.fire_control,)),
    "BEAM SCR ARM": ("Beams, screens and armour", (digest.beams,)),
    "PROJ PT NDL SUB KV": ("Weapons", (digest.weapons,)),
    "SM FTR PD": ("Missiles, fighters and point defence", (digest.ordnance,)),
    "HULL THR CORE CREW": ("Damage and repairs", (digest.thresholds,)),
    "BOARD MOR SCEN": ("Boarding and prizes", (digest.capture,)),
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


def ruling(rule: str, options: Options) -> dict[str, Any]:
    """For an id such as "EMP-7"."""
    family = rule.partition("-")[0].upper()
    if family not in _FAMILIES:
        raise unknown("rule", rule, _FAMILIES)
    title, parts = _FAMILIES[family]
    page = _Blocks()
    for part in parts:
        part(page, options)
    return {"title": title, "blocks": page.blocks}
