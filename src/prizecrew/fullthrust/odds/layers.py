"""Damage against several layers of armour (PH-2, PHA-8), where it matters which boxes are left, and hits have an order.

A grid has a row for each state of the layers that has turned up, and the engine's own `Armour` says where each hit
takes each state.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from prizecrew.dice.rerolling import Chances, lump
from prizecrew.errors import LimitError
from prizecrew.fullthrust.odds import waves
from prizecrew.fullthrust.odds.boxes import CERTAIN, Boxes, either
from prizecrew.fullthrust.odds.damage import (
    NEW_ATTACK,
    REROLLED,
    Damage,
    Either,
    InTurn,
    OneHit,
    Row,
    Volley,
    in_order,
    past_armour,
)
from prizecrew.fullthrust.state.armour import BYPASS, HALF, NORMAL, PIERCING
from prizecrew.fullthrust.state.ship import Ship

MAX_STATES = 40_000
MAX_CELLS = 8_000_000
# Cells of grids that are moved, in all: some ten seconds' work.
MAX_WORK = 2 * 10**9
# And for a page that is waiting, a few hundredths of a second. There it also counts that to ask `Armour` about a
# state takes as long as to move so many cells.
HURRIED_WORK, CELLS_PER_STATE = 4 * 10**6, 600
# However small a grid is, to move it costs as much as so many cells more.
CELLS_PER_MOVE = 3000
_hurried = ContextVar("hurried", default=0)

# What `Armour.absorb` takes: the mode, the damage, the hits and the wave. None begins an attack.
Strike = tuple[int, int, int, int] | None
# For each layer, its boxes left and whether it is listed.
State = tuple[tuple[int, bool], ...]


@contextmanager
def hurried(patience: int = 1) -> Iterator[None]:
    """Within it, odds that would keep a player waiting are refused. `patience` multiplies the time allowed."""
    token = _hurried.set(patience * HURRIED_WORK)
    try:
        yield
    finally:
        _hurried.reset(token)


def boxes_of(target: Ship, once: bool) -> Boxes:
    """`once` says that no later fire needs to know which layers this leaves."""
    if sum(plate.left > 0 for plate in target.plating.plates) > 1:
        return Layers(target, once)
    return Boxes(target.armour, target.hull_left)


class Layers(Boxes):
    def __init__(self, target: Ship, once: bool) -> None:
        super().__init__(target.armour, target.hull_left)
        self.name, self.once, self.work = target.name, once, 0
        self.plating = target.copy().plating
        self.sizes = [plate.left for plate in self.plating.plates if plate.left]
        self.states: list[State] = [tuple((plate.left, plate.left > 0) for plate in self.plating.plates)]
        self._rows, self._boxes_lost = {self.states[0]: 0}, [0]
        # For each strike, by row: the row that it leads to, and the damage that gets through.
        self._moves = defaultdict[Strike, NDArray[np.intp]](lambda: np.zeros((0, 2), np.intp))
        self._places = lru_cache(maxsize=12)(self._find_places)
        self._totals: dict[tuple[Damage, ...], Chances] = {}
        # Outcomes that begin alike share their first parts, so what those make of the latest start is kept.
        self._start = CERTAIN
        self._begun: dict[Damage, Chances] = {}

    def suffer(self, lost: Chances, damage: Damage, start: int) -> Chances:
        if self.once:
            return self.after(lost, self._one_barrage(damage), start)
        return self._from(lost, damage, self.hull - start)

    def by_total(self, lost: Chances) -> Chances:
        return lost if self.once else self._summed(lost)

    def expect(self, work: int, cells: int = 0) -> None:
        """Refuse as soon as it is clear that the work, with so much yet to come, is too much."""
        most = _hurried.get()
        late = most and self.work + CELLS_PER_STATE * sum(map(len, self._moves.values())) > most
        if late or self.work + work > MAX_WORK or cells > MAX_CELLS or len(self.states) > MAX_STATES:
            raise LimitError(
                f"this much fire can leave {self.name}'s {len(self.sizes)} layers of armour in too many states for "
                "exact odds; name fewer attackers or weapons, or measure it with `playtest`"
            )

    def _summed(self, lost: Chances) -> Chances:
        totals: Chances = np.equal.outer(np.arange(self.armour + 1), self._boxes_lost[: len(lost)]) @ lost
        return totals

    def _one_barrage(self, damage: Damage) -> Chances:
        """By the total of armour lost, which is all that matters to hits that pass it, or come last from outside."""
        parts = list(in_order(damage))
        simple = [part for part in parts if past_armour(part)]
        parts = [part for part in parts if not past_armour(part)]
        parts = parts[1:] if parts and parts[0] is NEW_ATTACK else parts
        while parts and parts[-1].ways <= {NORMAL, BYPASS}:
            simple.append(parts.pop())
        if (key := tuple(parts)) not in self._totals:
            self._totals[key] = self._through_layers(parts)
        return self.together([self._totals[key], *map(self.grid, simple)])

    def _through_layers(self, parts: list[Damage]) -> Chances:
        match parts:
            case []:
                return CERTAIN
            case [Either() as only] if REROLLED in only.ways:
                return either([p * self._one_barrage(part) for p, part in zip(only.chances, only.parts, strict=True)])
        if waves.serve(parts):
            return waves.one_attack(self.sizes, self.hull, parts)
        return self._summed(self._from(CERTAIN, InTurn(parts), self.hull))

    def _from(self, lost: Chances, damage: Damage, hull: int) -> Chances:
        if lost is not self._start:
            self._start, self._begun = lost, {}
        return self._after(lost, damage, hull)

    def _after(self, lost: Chances, damage: Damage, hull: int, wave: int = 0) -> Chances:
        if past_armour(damage):
            return self._hull_takes(lost, self.grid(damage)[0], hull)
        if damage is NEW_ATTACK:
            return self._moved(lost, None, hull)
        if isinstance(damage, OneHit):
            amounts = [(amount, chance) for amount, chance in enumerate(damage.spread) if chance]
            return _sum(chance * self._moved(lost, (damage.mode, amount, 1, wave), hull) for amount, chance in amounts)
        if isinstance(damage, Volley):
            return self._volley(lost, damage, hull)
        if isinstance(damage, Either):
            return _sum(p * self._after(lost, part, hull) for p, part in zip(damage.chances, damage.parts, strict=True))
        first, *rest = damage.parts
        if lost is self._start and first not in self._begun:
            self._begun[first] = self._after(lost, first, hull)
        lost = self._begun[first] if lost is self._start else self._after(lost, first, hull)
        for part in rest:
            lost = self._after(lost, part, hull)
        return lost

    def _volley(self, lost: Chances, volley: Volley, hull: int) -> Chances:
        if {PIERCING, REROLLED} <= volley.ways and len(volley.each) > 1:
            raise LimitError(
                f"against {self.name}'s layers there are no exact odds for a weapon that re-rolls and has several "
                "damage effects, if one is piercing; measure it with `playtest`"
            )
        # Dice are quickest one at a time, but piercing hits must keep their order, and half is of a whole score.
        if volley.given or PIERCING in volley.ways or (volley.mode == HALF and not volley.each):
            return self._waves(lost, volley, hull)
        for _ in range(volley.dice):
            lost = self._waves(lost, volley._replace(dice=1), hull)
        return lost

    def _waves(self, lost: Chances, volley: Volley, hull: int) -> Chances:
        """Chances are kept by the dice yet to roll and, where it matters, the points so far."""
        rolling, table = {(volley.dice, 0): lost}, volley.table
        for wave in range(len(self.sizes)):
            after: dict[tuple[int, int], Chances] = {}
            for (dice, total), chances in rolling.items():
                struck = [chances]
                for (again, score), chance in waves.scores(dice, table, volley.on if volley.rerolls else 7):
                    scored = self._scored(struck, volley, score, wave, hull) * chance if dice else chances
                    key = again, total + score if volley.given else 0
                    after[key] = _added(after[key], scored) if key in after else scored
            rolling, table = after, volley.rerolls or table
        # Later waves start past the last layer.
        past = volley._replace(table=table, mode=BYPASS, each=tuple(hit._replace(mode=BYPASS) for hit in volley.each))
        return _sum(
            self._after(chances, past._replace(dice=dice, given=volley.given[total:] or volley.given[-1:]), hull)
            for (dice, total), chances in rolling.items()
        )

    def _scored(self, struck: list[Chances], volley: Volley, score: int, wave: int, hull: int) -> Chances:
        """`struck` has the grid after 0, 1, 2... hits of the first effect, and is added to as more are needed."""
        if not volley.each:
            return self._moved(struck[0], (volley.mode, score * volley.worth, score, wave), hull)
        while len(struck) <= score:
            struck.append(self._after(struck[-1], volley.each[0], hull, wave))
        lost = struck[score]
        for hit in volley.each[1:]:
            for _ in range(score):
                lost = self._after(lost, hit, hull, wave)
        return lost

    def _hull_takes(self, lost: Chances, spread: Chances, hull: int) -> Chances:
        if len(spread) == 1:
            return lost if spread[0] == 1 else lost * spread
        columns = lost.shape[-1]
        adds = np.pad(spread, columns - 1)[np.arange(len(spread) + columns - 1) + np.arange(columns)[::-1, None]]
        return lost @ lump(adds, hull)

    def _moved(self, lost: Chances, strike: Strike, hull: int) -> Chances:
        if strike and not strike[1]:
            return lost
        self.work += lost.size + CELLS_PER_MOVE
        self.expect(0, lost.size)
        places, shape = self._places(strike, lost.shape, hull)
        return np.asarray(np.bincount(places, lost.ravel(), int(np.prod(shape))), float).reshape(shape)

    def _find_places(self, strike: Strike, shape: Row, hull: int) -> tuple[NDArray[np.intp], Row]:
        """Where each cell goes, in grids of what shape."""
        *others, rows, columns = shape
        if new := self.states[len(self._moves[strike]) : rows]:
            self._moves[strike] = np.vstack([self._moves[strike], [self._move(state, strike) for state in new]])
        row, through = self._moves[strike][:rows].T
        column = np.minimum(through[:, None] + np.arange(columns), hull)
        height, width = max(rows, int(row.max()) + 1), int(column.max()) + 1
        grids = np.arange(np.prod(others, dtype=int))[:, None, None]
        return ((grids * height + row[:, None]) * width + column).ravel(), (*others, height, width)

    def _move(self, state: State, strike: Strike) -> tuple[int, int]:
        plates = self.plating.plates
        for plate, marks in zip(plates, state, strict=True):
            plate.left, plate.listed = marks
        if strike is None:
            self.plating.brace()
        through = strike[1] - self.plating.absorb(*strike) if strike else 0
        after = tuple([(plate.left, plate.listed) for plate in plates])
        if after not in self._rows:
            self._rows[after] = len(self.states)
            self.states.append(after)
            self._boxes_lost.append(self.armour - sum([plate.left for plate in plates]))
        return self._rows[after], through


def _added(first: Chances, second: Chances) -> Chances:
    return first + second if first.shape == second.shape else either([first, second])


def _sum(grids: Iterator[Chances]) -> Chances:
    """One at a time, since they may be large."""
    total = next(grids)
    for grid in grids:
        total = _added(total, grid)
    return total
