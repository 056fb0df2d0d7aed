"""A ship's armour, and how damage meets it (ARM-1 to ARM-3). Only this knows that it is a single row of boxes.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.errors import whole

NORMAL: Final = 0
HALF: Final = 1
PIERCING: Final = 2
BYPASS: Final = 3
ARMOUR_MODES: Final = ("normal", "half", "piercing", "bypass")
# By mode, for the quick reference.
ARMOUR_WORDS: Final = {
    "normal": "",
    "half": "armour takes half, rounded up",
    "piercing": "armour takes 1 of each hit",
    "bypass": "ignores armour",
}


def offered_to_armour(mode: i64, damage: i64, hits: i64) -> i64:
    """ARM-2"""
    if mode == NORMAL:
        return damage
    if mode == HALF:
        return (damage + 1) >> 1
    return min(hits, damage) if mode == PIERCING else 0


@final
@mypyc_attr(acyclic=True)
class Armour:
    def __init__(self, built: i64) -> None:
        self.built: Final = built
        self.left = built

    def absorb(self, mode: i64, damage: i64, hits: i64, rerolled: i64) -> i64:
        """ARM-1: mark off what it can take, and say how much that is. BEAM-5: the `rerolled` part goes past it."""
        taken = min(offered_to_armour(mode, damage - rerolled, hits), self.left)
        self.left -= taken
        return taken

    def mark(self, left: object, what: str = "armour") -> None:
        """Set the boxes left from a sheet, a snapshot or an umpire's word. `what` names a number that cannot be."""
        self.left = whole(what, left, 0, self.built)

    def to_record(self) -> object:
        """As `mark` reads it."""
        return self.left

    def copy_from(self, other: "Armour") -> None:
        self.left = other.left
