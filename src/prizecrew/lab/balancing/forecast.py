"""What any set of changes should be worth, going by those that have been fought.

Strength is worth above an empty mount's. Its log is a Gaussian process over sets of changes: each change adds its own
move, the values of one number lie near a line, and two changes interact about as far as both move it. So every heat
teaches something about every set that shares a change or a number with it, and two readings either side of fair point
to the values and counterweights between them.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from prizecrew.lab.balancing.changes import Change, Changes
from prizecrew.lab.intervals import Estimate, Z
from prizecrew.lab.pricing.fit import Vector, Worth

# Standard deviations in logs of strength, before any battle: of the rules as they stand, and of a change that is no
# number's.
LEVEL, MOVE = 2.0, 0.5
# For each step in the log of a number: of the line through its values, and of one value from that line.
SLOPE, BEND = 0.8, 0.4
# The variance of an interaction, for each unit in the square of the covariance of the moves.
INTERACTION = 0.15
# The worth of an empty mount is taken to lie between these, and no strength to be less than a tenth of fair.
EMPTY, WEAKEST = (-6, -0.5), 0.1
# No reading is trusted further than this, in logs of strength.
FINEST = 0.005


class Reading(NamedTuple):
    changes: Changes
    heat: int
    worth: Estimate
    # The part of its error that is its own. The rest is the luck of the whole heat's fleets, dice and twins.
    own: float


class Guess(NamedTuple):
    """A worth, with its standard deviation."""

    worth: float
    doubt: float


def empty_worth(current: Worth) -> float:
    """Where the line through a beam and the system reaches no beam dice."""
    dice = current.beam_dice
    found = 1 - (current.worth.value - 1) / (dice.value - 1) if dice and not dice.holds(1) else np.mean(EMPTY)
    return float(np.clip(found, *EMPTY))


class Forecast:
    def __init__(self, changes: Sequence[Change], readings: Sequence[Reading], empty: float) -> None:
        self._places, self._empty = {change: at for at, change in enumerate(changes)}, empty
        keys, steps = np.array([each.key for each in changes]), np.array([each.step for each in changes])
        self._moves: Vector = SLOPE**2 * np.outer(steps, steps) * (keys[:, None] == keys)
        self._moves += np.diag(np.where(steps, BEND * steps, MOVE) ** 2)
        self._fought = self._terms([each.changes for each in readings])
        table = [(each.worth.value, each.worth.margin, each.heat, each.own) for each in readings]
        worths, margins, heats, own = np.array(table).T
        strengths = np.maximum(worths - empty, WEAKEST * (1 - empty))
        errors, self._logs = np.maximum(margins / Z / strengths, FINEST), np.log(strengths / (1 - empty))
        shared = errors * np.sqrt(1 - own**2)
        self._luck = np.diag((errors * own) ** 2) + np.outer(shared, shared) * (heats[:, None] == heats)
        # A first fit shows which changes do little alone. Those are taken to do little in company too.
        self._fit(self._moves)
        links = self._moves @ self._fought.T
        left = self._moves.diagonal() - (links @ self._inverse * links).sum(axis=1)
        scale = np.sqrt(((links @ self._inverse @ self._logs) ** 2 + left) / self._moves.diagonal())
        self._fit(self._moves * np.outer(scale, scale))

    def _terms(self, sets: Sequence[Changes]) -> Vector:
        terms = np.zeros((len(sets), len(self._places)))
        for row, chosen in zip(terms, sets, strict=True):
            row[[self._places[change] for change in chosen]] = 1
        return terms

    def _fit(self, interacting: Vector) -> None:
        self._interacting = interacting
        self._inverse = np.linalg.inv(self._links(self._fought) + self._luck)

    def _links(self, terms: Vector) -> Vector:
        """The covariance of each of these sets with each reading."""
        alone, together = (terms @ each @ self._fought.T for each in (self._moves, self._interacting))
        return np.asarray(LEVEL**2 + alone + INTERACTION * together**2)

    def __call__(self, sets: Sequence[Changes]) -> dict[Changes, Guess]:
        links = self._links(terms := self._terms(sets))
        alone, together = ((terms @ each * terms).sum(axis=1) for each in (self._moves, self._interacting))
        left = LEVEL**2 + alone + INTERACTION * together**2 - (links @ self._inverse * links).sum(axis=1)
        strengths = (1 - self._empty) * np.exp(links @ self._inverse @ self._logs)
        # Rounded, so that no machine's last digit can change the field.
        found = np.column_stack([self._empty + strengths, strengths * np.sqrt(left.clip(0))]).round(4)
        return dict(zip(sets, map(Guess._make, found.tolist()), strict=True))

    def promise(self, guess: Guess, near: float) -> float:
        """The log of its chance of being about that `near` to fair, less a constant."""
        strength, fair = max(guess.worth - self._empty, FINEST), 1 - self._empty
        spread = math.hypot(guess.doubt / strength, near / fair)
        return -((math.log(strength / fair) / spread) ** 2) / 2 - math.log(spread)
