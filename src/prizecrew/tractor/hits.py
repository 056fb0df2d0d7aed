"""What one attack does to a ship's drain, from every drain at once (TB-8 to TB-10, TB-60)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from prizecrew.dice import acing
from prizecrew.tractor import rules
from prizecrew.tractor.options import Options
from prizecrew.tractor.rolls import RAISE_DIE, TraitRoll
from prizecrew.tractor.rules import Attack, Band
from prizecrew.tractor.ships import Ship

Array = NDArray[np.float64]
# Past this Power, convolving is quicker than a whole matrix.
MOST_FOR_MATRICES = 200
# Far too small to change any sum of chances, and slow to multiply.
NEGLIGIBLE = 1e-25


class Shot(NamedTuple):
    """An attack, with its chance of hitting, and of hitting with the raise die."""

    attack: Attack
    hit: float = 1
    raised: float = 0


@lru_cache(1024)
def chance_of(roll: TraitRoll, options: Options, raises: int = 0) -> float:
    return float(roll.chance(options, raises))


def aimed(attack: Attack, attacker: Ship, band: Band, options: Options) -> Shot:
    if not (gunnery := rules.gunnery_roll(attacker, band, options)):
        return Shot(attack)
    return Shot(attack, chance_of(gunnery, options), chance_of(gunnery, options, 1) * rules.raise_adds_die(options))


@lru_cache(256)
def _dice(count: int, sides: int, raised: bool, aces: bool, limit: int) -> acing.Totals:
    if raised:
        return _dice(count, sides, False, aces, limit) + _dice(1, RAISE_DIE, False, aces, limit)
    return acing.roll(count, sides, limit, aces=aces)


def damage_chances(attack: Attack, raised: bool, limit: int, bonus: int | None = None) -> Array:
    """Of each total to the limit, and then of any more."""
    return (
        _dice(attack.dice, attack.sides, raised, attack.aces, limit) + (attack.bonus if bonus is None else bonus)
    ).chances


@dataclass(frozen=True, eq=False)
class Shift:
    """Stands for a matrix whose rows are all the `kernel`, moved along, but for its `last` column."""

    kernel: Array
    last: Array
    backwards: bool = False
    # So that NumPy leaves `array @ shift` to this class.
    __array_ufunc__ = None

    @property
    def T(self) -> "Shift":  # noqa: N802  (as on a matrix)
        return replace(self, backwards=not self.backwards)

    def __rmatmul__(self, rows: Array) -> Array:
        result, way = np.zeros_like(rows), -1 if self.backwards else 1
        for row, moved in zip(rows, result, strict=True) if len(self.kernel) else ():
            moved[:-1] = np.convolve(row[:-1][::way], self.kernel)[: len(row) - 1][::way]
        if self.backwards:
            result += rows[:, -1:] * self.last
        else:
            result[:, -1] = rows @ self.last
        result[result < NEGLIGIBLE] = 0
        return result


Matrix = Array | Shift


def cost_per_row(matrix: Matrix) -> float:
    if isinstance(matrix, Shift):
        return 6 + len(matrix.last) * (0.012 + (0.02 + len(matrix.kernel) * 0.00012) * bool(len(matrix.kernel)))
    return matrix.size * 0.00008


class Hit(NamedTuple):
    """A shot's chances from each drain: to each drain without a snare, with one, either way, and to deactivate."""

    weak: Matrix
    snaring: Matrix
    either: Matrix
    lethal: Array


def _from_each_drain(by_damage: NDArray[Any]) -> NDArray[Any]:
    """A view whose cell [before, after] is the entry for the damage `after - before`, or 0 if that is negative."""
    return sliding_window_view(np.concatenate([np.zeros_like(by_damage[1:]), by_damage]), len(by_damage))[::-1]


def uses_matrices(power: int, options: Options) -> bool:
    return power <= MOST_FOR_MATRICES or options.snare_against == "available"


def hit_chances(shot: Shot, power: int, offset: int, options: Options) -> Hit:
    """The drains are counted from `offset`, which is 0 unless only a round's damage deactivates (A-3)."""
    attack, steps = shot.attack, np.arange(power + 1)
    chances = (shot.hit - shot.raised) * damage_chances(attack, False, power)
    if shot.raised:
        chances = chances + shot.raised * damage_chances(attack, True, power)
    # The rules' sums serve for every drain at once.
    drains: Any = np.minimum(steps + offset, power)
    totals: Any = steps
    snare = np.broadcast_to(rules.least_to_snare(attack, power, drains, options), steps.shape)
    kill = np.broadcast_to(rules.least_to_deactivate(power, drains, totals, options), steps.shape)
    # The last column also gathers damage that passes the ship's Power without deactivating it.
    at_least = np.cumsum(chances[::-1])[::-1]
    last, last_snaring = (
        at_least[np.minimum(np.maximum(power - steps, least), kill)] - at_least[kill] for least in (0, snare)
    )
    kernel = chances[:-1].copy()
    kernel[0] += 1 - shot.hit
    last[-1] += 1 - shot.hit
    if not uses_matrices(power, options):
        strong = kernel * (steps >= snare[0])
        parts = ((kernel - strong, last - last_snaring), (strong, last_snaring), (kernel, last))
        weak, snares, both = (Shift(np.trim_zeros(row * (row > NEGLIGIBLE), "b"), column) for row, column in parts)
        return Hit(weak, snares, both, at_least[kill])
    either = _from_each_drain(kernel).copy()
    snaring = either * (_from_each_drain(steps) >= snare[:, None])
    either[:, -1], snaring[:, -1] = last, last_snaring
    return Hit(either - snaring, snaring, either, at_least[kill])
