"""Chances as a sum of terms, each of which is a state of the systems times a grid of boxes lost.

Most of what befalls a ship touches only one of the two, so a few terms can stand for a very large table.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.odds.boxes import largest

# Two terms that differ by no more than this share differ only by rounding.
ROUNDING = 1e-13
MOST_COMPARED = 100


class Terms(NamedTuple):
    """The first axis of each is the term. The other two are those of `Questions`, and those of `Boxes`."""

    systems: Chances
    boxes: Chances

    @classmethod
    def joined(cls, parts: Sequence["Terms"]) -> "Terms":
        if len(parts) == 1:
            return parts[0]
        systems = np.concatenate([part.systems for part in parts])
        boxes, start = np.zeros((len(systems), *largest(part.boxes.shape[1:] for part in parts))), 0
        for part in parts:
            terms, rows, columns = part.boxes.shape
            boxes[start : start + terms, :rows, :columns] = part.boxes
            start += terms
        return cls(systems, boxes)

    def times(self, chance: float) -> "Terms":
        return self if chance == 1 else Terms(self.systems * chance, self.boxes)

    def where(self, states: NDArray[np.bool_]) -> "Terms":
        """Only these states of the systems that are kept jointly."""
        if len(states) == 1 and states[0]:
            return self
        systems = self.systems * states[:, None]
        kept = systems.any(axis=(1, 2))
        return Terms(systems, self.boxes) if kept.all() else Terms(systems[kept], self.boxes[kept])

    def fewer(self, compare: bool = False) -> "Terms":
        """The same chances with at most a term for each cell of `systems`. If told to `compare`, like terms merge."""
        if len(self.systems) < 2:
            return self
        flat = self.systems.reshape(len(self.systems), -1)
        if compare and len(flat) <= MOST_COMPARED:
            sizes = flat.sum(axis=1)
            shapes = flat / sizes[:, None]
            first_alike = np.isclose(shapes[:, None], shapes, rtol=ROUNDING, atol=0).all(axis=2).argmax(axis=1)
            kept = np.unique(first_alike)
            if len(kept) < len(flat):
                return self._recast(shapes[kept], (first_alike == kept[:, None]) * sizes).fewer()
        used = np.flatnonzero(flat.any(axis=0))
        if len(used) >= len(flat):
            return self
        return self._recast(1.0 * (used[:, None] == np.arange(flat.shape[1])), flat[:, used].T)

    def _recast(self, systems: Chances, shares: Chances) -> "Terms":
        return Terms(systems.reshape(-1, *self.systems.shape[1:]), np.tensordot(shares, self.boxes, 1))
