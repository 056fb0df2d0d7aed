"""Damage as a grid of chances: armour boxes lost down the rows, hull boxes lost along the columns.

The order of hits does not matter to the hull: armour takes all that it is offered until it is gone, and the rest goes
inward (ARM-1). So the same grid serves for one weapon's damage, for a whole attack's, and for a ship's state.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prizecrew.dice.rerolling import Chances, lump
from prizecrew.errors import LimitError

# Multiplications in one step: about a second's work, and a hundred times what the largest published ships need.
MAX_WORK = 10**10


class Boxes(NamedTuple):
    """What the target has left to lose."""

    armour: int
    hull: int

    def grid(self, damage: ArrayLike, offered: ArrayLike, chances: ArrayLike) -> Chances:
        """From the chance of each amount of damage, and the part of it that is offered to armour."""
        armour = np.minimum(offered, self.armour)
        hull = np.minimum(np.subtract(damage, armour), self.hull)
        width = hull.max() + 1
        cells = np.bincount((armour * width + hull).ravel(), np.ravel(chances), (armour.max() + 1) * width)
        return np.asarray(cells, float).reshape(-1, width)

    def together(self, grids: Iterable[Chances]) -> Chances:
        """The damage of independent weapons."""
        lost = np.ones((1, 1))
        for grid in sorted(grids, key=np.size):
            lost = self.after(lost, grid)
        return lost

    def after(self, lost: Chances, damage: Chances, start: int = 0) -> Chances:
        """Each grid in `lost` after more damage. The columns of both `lost` and the result begin at `start`."""
        if lost.size * damage.size > MAX_WORK:
            raise LimitError("these ships are too large for exact odds; try fewer attackers, or `prizecrew playtest`")
        *others, rows, columns = lost.shape
        spill = max(0, rows + len(damage) - 2 - self.armour)
        width = columns + damage.shape[1] - 1
        result = np.zeros((*others, rows + len(damage) - 1, width + spill))
        padded = np.zeros((len(damage), width + columns - 1))
        padded[:, columns - 1 : width] = damage
        shifted = np.arange(width) + np.arange(columns - 1, -1, -1)[:, None]
        for armour, row in enumerate(padded):
            result[..., armour : armour + rows, :width] += lost @ row[shifted]
        for excess in range(1, spill + 1):
            result[..., self.armour, excess : excess + width] += result[..., self.armour + excess, :width]
        return lump(result[..., : self.armour + 1, :], self.hull - start)
