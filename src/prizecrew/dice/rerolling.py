"""Exact chances for dice that are read on a table of scores, where the top faces also earn another die.

A spread is the chance of each total from 0 upwards. Its entry at `limit` stands for that total and all greater ones,
so endless re-rolls need no cut-off. Chances are only added and multiplied, so even tiny ones keep their precision.
"""

from collections.abc import Sequence
from itertools import accumulate, compress

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]
# What each face scores, from the lowest face up.
Table = Sequence[int]


def lump(spread: Chances, limit: int) -> Chances:
    """Gather all totals past the limit, along the last axis, into the limit."""
    if spread.shape[-1] <= limit + 1:
        return spread
    lumped = spread[..., : limit + 1].copy()
    lumped[..., limit] = spread[..., limit:].sum(axis=-1)
    return lumped


def one_of(table: Table) -> Chances:
    """One die with no re-roll."""
    return np.bincount(table) / len(table)


def add(first: Chances, second: Chances, limit: int) -> Chances:
    return lump(np.convolve(first, second), limit)


def repeat(spread: Chances, count: int, limit: int) -> Chances:
    """The sum of `count` independent rolls."""
    result = np.ones(1)
    for bit in f"{count:b}":
        result = add(result, result, limit)
        if bit == "1":
            result = add(result, spread, limit)
    return result


def earns(face: int, score: int, on: int) -> bool:
    """Another die: for `on` or more, if it scores."""
    return bool(score) and face >= on


def _parted(table: Table, on: int) -> tuple[list[int], list[int]]:
    """The scores of the faces that earn no other die, and of those that do."""
    again = [earns(face, score, on) for face, score in enumerate(table, 1)]
    return [score for score, more in zip(table, again, strict=True) if not more], list(compress(table, again))


def endless(table: Table, limit: int, on: int = 6) -> Chances:
    """One die and all the re-rolls that it leads to, each read on the same table."""
    plain, tops = _parted(table, on)
    # Totals are built from the bottom up: to score t after a top face is to score t - top afresh.
    exactly: list[float] = []
    at_least: list[float] = []
    for total in range(limit + 1):
        ways: float = plain.count(total)
        reaching: float = sum(score >= total for score in plain) if total <= max(plain) else 0
        for top in tops:
            ways += exactly[total - top] if total >= top else 0
            reaching += at_least[total - top] if total >= top else 1
        exactly.append(ways / len(table))
        at_least.append(reaching / len(table))
    return np.array([*exactly[:limit], at_least[limit]])


def total(count: int, table: Table, rerolls: Table | None, limit: int, on: int = 6) -> Chances:
    """The score of `count` dice read on `table`, with their re-rolls read on `rerolls` (None for no re-rolls)."""
    plain, tops = _parted(table, on)
    if rerolls is None or not tops:
        return repeat(one_of(table), count, limit)
    die = np.convolve(np.bincount(tops, minlength=max(table) + 1), endless(rerolls, limit, on))
    return repeat((die + np.bincount(plain, minlength=len(die))) / len(table), count, limit)


def first_and_rerolled(count: int, table: Table, rerolls: Table | None, limit: int, on: int = 6) -> Chances:
    """As `total`, but by the first dice's score (rows, in full) and the re-rolls' score (columns, up to the limit)."""
    plain, tops = _parted(table, on)
    if rerolls is None or not tops:
        return repeat(one_of(table), count, count * max(table))[:, None]
    how_many = repeat(one_of([0] * len(plain) + [1] * len(tops)), count, count)
    plain_dice = list(accumulate([one_of(plain)] * count, np.convolve, initial=np.ones(1)))
    top_die, reroll = one_of(tops), endless(rerolls, limit, on)
    # Given how many dice show a top face, the two scores are independent.
    first, later = np.zeros((count + 1, count * max(table) + 1)), np.zeros((count + 1, limit + 1))
    top_dice = rerolled = np.ones(1)
    for topped in range(count + 1):
        scores = np.convolve(top_dice, plain_dice[count - topped])
        first[topped, : len(scores)] = how_many[topped] * scores
        later[topped, : len(rerolled)] = rerolled
        top_dice, rerolled = np.convolve(top_dice, top_die), add(rerolled, reroll, limit)
    return first.T @ later
