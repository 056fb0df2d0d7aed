"""Random damage, described apart from the armour that it will meet.

Each part lists its `ways`: the modes of ARM-2 that its hits use, and anything else that layered armour would notice.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.state.armour import BYPASS, NORMAL

REROLLED, BRACED = -1, -2
Row = tuple[int, ...]


class OneHit(NamedTuple):
    """With the chance of each amount, from 0 up."""

    spread: tuple[float, ...]
    mode: int

    @classmethod
    def of(cls, spread: Chances, mode: int) -> "OneHit":
        return cls(tuple(spread.tolist()), mode)

    @property
    def ways(self) -> frozenset[int]:
        return frozenset([self.mode])


class Volley(NamedTuple):
    """Beam dice. Each point is `worth` so much damage or, where there are any, all the hits in `each`.

    With `given`, the chance of some other result for each total of points, it is the damage that comes with it.
    """

    dice: int
    table: Row
    rerolls: Row | None
    on: int = 6
    worth: int = 1
    mode: int = NORMAL
    each: tuple[OneHit, ...] = ()
    given: tuple[float, ...] = ()

    @property
    def ways(self) -> frozenset[int]:
        modes = {hit.mode for hit in self.each} or {self.mode}
        return frozenset(modes | {REROLLED} if self.rerolls and modes != {BYPASS} else modes)


class InTurn:
    def __init__(self, parts: Iterable["Damage"], ways: Iterable[int] = ()) -> None:
        self.parts = tuple(parts)
        self.ways: frozenset[int] = frozenset(ways).union(*(part.ways for part in self.parts))


class Either:
    """Of things that cannot both happen, each with its chance."""

    def __init__(self, choices: Iterable[tuple[float, "Damage"]]) -> None:
        self.chances, self.parts = zip(*choices, strict=True)
        self.ways: frozenset[int] = frozenset[int]().union(*(part.ways for part in self.parts))


Damage = OneHit | Volley | InTurn | Either
NO_DAMAGE = InTurn([])
# PHA-8: the layers are listed afresh.
NEW_ATTACK = InTurn([], [BRACED])


def past_armour(damage: Damage) -> bool:
    return damage.ways <= {BYPASS}


def in_order(damage: Damage) -> Iterator[Damage]:
    """Its parts, as far as they simply follow one another."""
    if isinstance(damage, InTurn) and damage is not NEW_ATTACK and not past_armour(damage):
        for part in damage.parts:
            yield from in_order(part)
    else:
        yield damage
