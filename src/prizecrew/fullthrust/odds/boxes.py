"""Damage as a grid of chances: armour boxes lost down the rows, hull boxes lost along the columns.

With one layer of armour the order of hits does not matter: it takes all that it is offered until it is gone, and the
rest goes inward (ARM-1). So the same grid serves for one weapon's damage, for a whole attack's, and for a ship's state.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial, reduce
from itertools import accumulate, repeat

import numpy as np
from numpy.typing import ArrayLike

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances, lump
from prizecrew.fullthrust.odds.damage import Damage, Either, InTurn, OneHit, Volley
from prizecrew.fullthrust.state.armour import offered_to_armour

# Where hits go on mattering however many there are, a run of re-rolls less likely than this counts as ending there.
NEGLIGIBLE = 1e-16
CERTAIN = np.ones((1, 1))


class Boxes:
    """What the target has left to lose."""

    def __init__(self, armour: int, hull: int) -> None:
        self.armour, self.hull = armour, hull
        self._grids: dict[Damage, Chances] = {}
        self._by_hits: dict[Volley, tuple[Chances, list[Chances], Chances]] = {}

    def suffer(self, lost: Chances, damage: Damage, start: int) -> Chances:
        """Each grid in `lost` after more damage. The columns of both `lost` and the result begin at `start`."""
        return self.after(lost, self.grid(damage), start)

    def by_total(self, lost: Chances) -> Chances:
        """A grid from `suffer`, with a row for each number of armour boxes lost."""
        return lost

    def grid(self, damage: Damage) -> Chances:
        """Parts are shared, and nested as deep as there are weapons, so each is found once, without recursion."""
        wanted = [damage]
        while wanted:
            last = wanted[-1]
            parts = last.parts if isinstance(last, InTurn | Either) else ()
            if last in self._grids:
                wanted.pop()
            elif unknown := [part for part in parts if part not in self._grids]:
                wanted += unknown
            else:
                self._grids[last] = self._from_parts(last, [self._grids[part] for part in parts])
        return self._grids[damage]

    def _from_parts(self, damage: Damage, parts: list[Chances]) -> Chances:
        if isinstance(damage, OneHit):
            amounts = range(len(damage.spread))
            offered = [int(offered_to_armour(damage.mode, amount, 1)) for amount in amounts]
            return self._placed(amounts, offered, damage.spread)
        if isinstance(damage, Volley):
            return self._hits(damage) if damage.each else self._points(damage)
        if isinstance(damage, Either):
            return either([chance * part for chance, part in zip(damage.chances, parts, strict=True)])
        return self.together(parts)

    def _points(self, volley: Volley) -> Chances:
        """BEAM-5: re-rolls penetrate, so they stop mattering once they alone would destroy the ship."""
        chances = rerolling.first_and_rerolled(volley.dice, volley.table, volley.rerolls, self.hull, volley.on)
        first, rerolled = np.arange(len(chances))[:, None], np.arange(chances.shape[1])
        offered = [[int(offered_to_armour(volley.mode, score * volley.worth, score))] for score in range(len(chances))]
        return self._placed((first + rerolled) * volley.worth, offered, chances)

    def _hits(self, volley: Volley) -> Chances:
        """BEAM-5: each hit of the first dice meets armour by itself, and those of re-rolls go straight to the hull."""
        if (key := volley._replace(given=(1.0,) if volley.given else ())) not in self._by_hits:
            add = partial(rerolling.add, limit=self.hull)
            through = reduce(add, (np.array(hit.spread) for hit in volley.each))
            if volley.given or through[0]:
                hits = all_hits(volley._replace(each=(), given=()))
            else:
                hits = rerolling.first_and_rerolled(volley.dice, volley.table, volley.rerolls, self.hull, volley.on)
            one = self.together(map(self.grid, volley.each))
            first = list(accumulate(repeat(one, len(hits) - 1), self.after, initial=CERTAIN))
            later = stacked(list(accumulate(repeat(through, hits.shape[1] - 1), add, initial=np.ones(1))))
            self._by_hits[key] = hits, first, later
        hits, first, later = self._by_hits[key]
        if volley.given:
            hits = hits * np.take(volley.given, np.add.outer(*map(np.arange, hits.shape)), mode="clip")
        rows = zip(first, hits @ later, strict=True)
        return either([0 * CERTAIN, *(self.after(grid, spread[None]) for grid, spread in rows if spread.any())])

    def _placed(self, damage: ArrayLike, offered: ArrayLike, chances: ArrayLike) -> Chances:
        """ARM-2, from the chance of each amount of damage, and the part of it that is offered to armour."""
        armour = np.minimum(offered, self.armour)
        hull = np.minimum(np.subtract(damage, armour), self.hull)
        width = hull.max() + 1
        cells = np.bincount((armour * width + hull).ravel(), np.ravel(chances), (armour.max() + 1) * width)
        return np.asarray(cells, float).reshape(-1, width)

    def together(self, grids: Iterable[Chances]) -> Chances:
        """The damage of independent weapons."""
        return reduce(self.after, sorted(grids, key=len, reverse=True) or [CERTAIN])

    def after(self, lost: Chances, damage: Chances, start: int = 0) -> Chances:
        """As `suffer`, for damage that is a grid already."""
        if damage.size == 1:
            return lost * damage
        if lost.size == 1:
            return lump(lost * damage, self.hull - start)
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


@lru_cache(maxsize=64)
def all_hits(volley: Volley) -> Chances:
    """The chance of each score of the first dice (rows) and of their re-rolls (columns), however great."""
    longest = min(max(volley.rerolls or volley.table) * (3 * volley.dice + 60), 1000)
    return trimmed(rerolling.first_and_rerolled(volley.dice, volley.table, volley.rerolls, longest, volley.on))


def trimmed(chances: Chances) -> Chances:
    """With the negligible tail of its last axis gathered into one entry."""
    spread = np.atleast_2d(chances).sum(axis=0)
    return lump(chances, int((np.cumsum(spread[::-1]) > NEGLIGIBLE).sum()))


def stacked(spreads: Sequence[Chances]) -> Chances:
    rows = np.zeros((len(spreads), max(map(len, spreads))))
    for row, spread in zip(rows, spreads, strict=True):
        row[: len(spread)] = spread
    return rows


def largest(shapes: Iterable[tuple[int, ...]]) -> list[int]:
    return [max(sizes) for sizes in zip(*shapes, strict=True)]


def either(grids: Sequence[Chances]) -> Chances:
    """Of things that cannot both happen. The grids are the last two axes."""
    if len(grids) == 1:
        return grids[0]
    total = np.zeros(largest(grid.shape for grid in grids))
    for grid in grids:
        total[..., : grid.shape[-2], : grid.shape[-1]] += grid
    return total
