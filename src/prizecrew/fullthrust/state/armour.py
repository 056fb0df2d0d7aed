"""A ship's armour, and how damage meets it (ARM-1 to ARM-3, PH-2, PHA-8, LATE-13).

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.errors import MalformedError, quoted, whole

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
class Plate:
    """One layer. Of the boxes `left`, so many are `living`: they are regenerative, and the first to go (LATE-13)."""

    def __init__(self, plain: i64, regenerative: i64) -> None:
        self.plain: Final = plain
        self.regenerative: Final = regenerative
        self.left = plain + regenerative
        self.living = regenerative
        # Regenerative boxes that will not grow back.
        self.gone: i64 = 0
        # PHA-8: it had boxes when the attack began.
        self.listed = True

    @property
    def regrowing(self) -> i64:
        return self.regenerative - self.living - self.gone

    def take(self, damage: i64) -> i64:
        taken = min(damage, self.left)
        self.left -= taken
        self.living = max(self.living - taken, i64(0))
        return taken

    def mark(self, lost: object, what: str) -> None:
        """From the plain boxes lost, the regenerative ones lost, and those of the latter that are gone."""
        if not isinstance(lost, (list, tuple)) or len(lost) != 3:
            raise MalformedError(f"{what} needs three numbers for each layer, not {quoted(lost)}")
        regenerative = whole(what, lost[1], 0, self.regenerative)
        self.living = self.regenerative - regenerative
        self.left = self.plain - whole(what, lost[0], 0, self.plain) + self.living
        self.gone = whole(what, lost[2], 0, regenerative)

    def marks(self) -> list[int]:
        return [self.plain + self.living - self.left, self.regenerative - self.living, self.gone]

    def copy_from(self, other: "Plate") -> None:
        self.left = other.left
        self.living = other.living
        self.gone = other.gone
        self.listed = other.listed


NO_PLATES: Final[list[Plate]] = []


@final
@mypyc_attr(acyclic=True)
class Armour:
    """`left` counts all its boxes. Unless they are one plain layer, `plates` has them too, outermost first."""

    def __init__(self, built: i64, layers: list[tuple[int, int]]) -> None:
        self.built: Final = built
        self.left = built
        self.layered: Final[bool] = len(layers) > 0
        self.plates: Final = [Plate(plain, living) for plain, living in layers] if layers else NO_PLATES

    def brace(self) -> None:
        """PHA-8: an attack begins."""
        if self.layered:
            for plate in self.plates:
                plate.listed = plate.left > 0

    def absorb(self, mode: i64, damage: i64, hits: i64, wave: i64) -> i64:
        """ARM-1: mark off what it can take, and say how much that is. BEAM-5: each `wave` of re-rolls is a layer in."""
        if self.layered:
            taken = self._through_layers(mode, damage, hits, wave)
        else:
            taken = i64(0) if wave else min(offered_to_armour(mode, damage, hits), self.left)
        self.left -= taken
        return taken

    def _through_layers(self, mode: i64, damage: i64, hits: i64, wave: i64) -> i64:
        """PHA-8"""
        if mode != PIERCING:
            outer = offered_to_armour(mode, damage, hits)
            return self._inwards(outer, wave) + (self._inwards(damage - outer, wave + 1) if mode == HALF else i64(0))
        taken: i64 = 0
        for _ in range(hits):
            points, entry = damage // hits, i64(0)
            for plate in self.plates:
                if plate.listed:
                    if entry >= wave and points and plate.take(1):
                        points -= 1
                        taken += 1
                    entry += 1
        return taken

    def _inwards(self, damage: i64, start: i64) -> i64:
        """From an entry of the list, counted from 0. What one cannot hold moves further in."""
        taken: i64 = 0
        for plate in self.plates:
            if plate.listed:
                if start <= 0:
                    taken += plate.take(damage - taken)
                start -= 1
        return taken

    @property
    def regrowing(self) -> bool:
        return self.layered and any(plate.regrowing > 0 for plate in self.plates)

    def regrow(self, plate: Plate) -> None:
        plate.living += 1
        plate.left += 1
        plate.listed = True
        self.left += 1

    def mark(self, marks: object, what: str = "armour") -> None:
        """From a sheet, a snapshot or an umpire's word. `what` names a number that cannot be.

        A number is the boxes left, with the loss from the outside in. A list has each layer's marks, innermost first.
        """
        if self.layered and isinstance(marks, (list, tuple)):
            whole(f"the number of layers of {what}", len(marks), len(self.plates), len(self.plates))
            for index, plate in enumerate(self.plates):
                plate.mark(marks[-1 - index], what)
            self.left = sum([plate.left for plate in self.plates])
        else:
            self.left = whole(what, marks, 0, self.built)
            lost = self.built - self.left
            for plate in self.plates:
                plate.mark((0, 0, 0), what)
                lost -= plate.take(lost)
        self.brace()

    def to_record(self) -> object:
        """As `mark` reads it."""
        return [plate.marks() for plate in self.plates[::-1]] if self.layered else self.left

    def copy_from(self, other: "Armour") -> None:
        self.left = other.left
        if self.layered:
            for index, plate in enumerate(self.plates):
                plate.copy_from(other.plates[index])
