"""Damage as a grid of chances: armour boxes lost down the rows, hull boxes lost along the columns.

The order of hits does not matter to the hull: armour takes all that it is offered until it is gone, and the rest goes
inward (ARM-1). So the same grid serves for one weapon's damage, for a whole attack's, and for a ship's state.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prizecrew.dice.rerolling import Chances, lump
from prizecrew.fullthrust.state.armour import offered_to_armour
from prizecrew.fullthrust.state.ship import Ship


class Boxes(NamedTuple):
    """What the target has left to lose."""

    armour: int
    hull: int

    @classmethod
    def of(cls, target: Ship) -> "Boxes":
        return cls(target.armour, target.hull_left)

    def hit(self, spread: Chances, mode: int) -> Chances:
        """ARM-2, from the chance of each amount of damage in a single hit."""
        amounts = range(len(spread))
        return self._grid(amounts, [int(offered_to_armour(mode, damage, 1)) for damage in amounts], spread)

    def beam_hits(self, chances: Chances, worth: int, mode: int) -> Chances:
        """BEAM-5, from the chance of each score of the first dice (rows) and of their re-rolls (columns)."""
        first, rerolled = np.arange(len(chances))[:, None], np.arange(chances.shape[1])
        offered = [[int(offered_to_armour(mode, score * worth, score))] for score in range(len(chances))]
        return self._grid((first + rerolled) * worth, offered, chances)

    def _grid(self, damage: ArrayLike, offered: ArrayLike, chances: ArrayLike) -> Chances:
        """From the chance of each amount of damage, and the part of it that is offered to armour."""
        armour = np.minimum(offered, self.armour)
        hull = np.minimum(np.subtract(damage, armour), self.hull)
        width = hull.max() + 1
        cells = np.bincount((armour * width + hull).ravel(), np.ravel(chances), (armour.max() + 1) * width)
        return np.asarray(cells, float).reshape(-1, width)

    def together(self, grids: Iterable[Chances]) -> Chances:
        """The damage of independent weapons."""
        return reduce(self.after, sorted(grids, key=np.size) or [np.ones((1, 1))])

    def after(self, lost: Chances, damage: Chances, start: int = 0) -> Chances:
        """Each grid in `lost` after more damage. The columns of both `lost` and the result begin at `start`."""
        *others, rows, columns = lost.shape
        height = min(rows + len(damage) - 1, self.armour + 1)
        spill = rows + len(damage) - 1 - height
        width = min(columns + damage.shape[1] - 1 + spill, self.hull - start + 1)
        result = np.zeros((height, *others, width))
        padded = np.zeros((len(damage), damage.shape[1] + len(damage) + 2 * (columns - 1)))
        padded[:, columns - 1 : columns - 1 + damage.shape[1]] = damage
        # Row n is all the damage that offers armour n or more, on a ship with just n left: the excess goes inward.
        overflowing = padded.copy()
        for offered in range(len(damage) - 2, -1, -1):
            overflowing[offered, 1:] += overflowing[offered + 1, :-1]
        # Indexed by this, a row becomes the matrix that adds its damage to each amount already lost.
        shifted = np.arange(padded.shape[1] - columns + 1) + np.arange(columns - 1, -1, -1)[:, None]
        by_row = np.ascontiguousarray(np.moveaxis(lost, -2, 0))
        for offered in range(min(len(damage), self.armour + 1)):
            last = self.armour - offered
            within = min(rows, last)
            result[offered : offered + within] += by_row[:within] @ (lump(padded[offered][shifted], width - 1))
            if last < rows:
                result[-1] += by_row[last] @ (lump(overflowing[offered][shifted], width - 1))
        return np.moveaxis(result, 0, -2)


def either(grids: Sequence[Chances]) -> Chances:
    """Of things that cannot both happen."""
    total = np.zeros((max(map(len, grids)), max(grid.shape[1] for grid in grids)))
    for grid in grids:
        total[: len(grid), : grid.shape[1]] += grid
    return total
