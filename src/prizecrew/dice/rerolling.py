"""Exact chances for dice that are read on a table of scores, where the top face also earns another die.

A spread is the chance of each total from 0 upwards. Its entry at `limit` stands for that total and all greater ones,
so endless re-rolls need no cut-off. Chances are only added and multiplied, so even tiny ones keep their precision.
"""

from collections.abc import Sequence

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


def endless(table: Table, limit: int) -> Chances:
    """One die and all the re-rolls that it leads to, each read on the same table. The top face must score."""
    *plain, top = table
    # Totals are built from the bottom up: to score t after the top face is to score t - top afresh.
    exactly: list[float] = []
    at_least: list[float] = []
    for total in range(limit + 1):
        exactly.append((plain.count(total) + (exactly[total - top] if total >= top else 0)) / len(table))
        reaching = sum(score >= total for score in plain) if total <= max(plain) else 0
        at_least.append((reaching + (at_least[total - top] if total >= top else 1)) / len(table))
    return np.array([*exactly[:limit], at_least[limit]])


def total(count: int, table: Table, rerolls: Table | None, limit: int) -> Chances:
    """The score of `count` dice read on `table`, with their re-rolls read on `rerolls` (None for no re-rolls)."""
    if rerolls is None:
        return repeat(one_of(table), count, limit)
    *plain, top = table
    die = np.concatenate([np.zeros(top), endless(rerolls, limit)])
    return repeat((die + np.bincount(plain, minlength=len(die))) / len(table), count, limit)


def first_and_rerolled(count: int, table: Table, rerolls: Table | None, limit: int) -> Chances:
    """As `total`, but by the first dice's score (rows, in full) and the re-rolls' score (columns, up to the limit)."""
    if rerolls is None:
        return repeat(one_of(table), count, count * max(table))[:, None]
    *plain, top = table
    tops = repeat(one_of([0] * len(plain) + [1]), count, count)
    plain_die, reroll = one_of(plain), endless(rerolls, limit)
    # Given how many dice show the top face, the two scores are independent.
    first, later = np.zeros((count + 1, count * max(table) + 1)), np.zeros((count + 1, limit + 1))
    plain_dice = rerolled = np.ones(1)
    for number in range(count + 1):
        topped = count - number
        first[topped, topped * top : topped * top + len(plain_dice)] = tops[topped] * plain_dice
        later[number, : len(rerolled)] = rerolled
        plain_dice, rerolled = np.convolve(plain_dice, plain_die), add(rerolled, reroll, limit)
    return first.T @ later
