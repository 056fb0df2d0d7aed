"""A ship's systems, kind by kind, and how failures wear each kind down.

Systems of one kind roll alike, so all that matters is how many still work. Each step here is a matrix: the chance of
each number working afterwards (rows) from each number before (columns).
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import comb

import numpy as np

from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.odds.outcome import name_of
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.emp import rolls_for_emp
from prizecrew.fullthrust.systems.harm import forced_on
from prizecrew.fullthrust.systems.thresholds import core_fails_on, fails_on


class SystemGroup:
    """The systems of one kind. `working` counts them, or for the main drive its steps (THR-4)."""

    def __init__(self, systems: list[System], rules: Rulings) -> None:
        self.systems, self.mount, self.rules = systems, systems[0].mount, rules
        self.name = name_of(self.mount)
        self.label = self.mount.slot.kind.label
        self.working = sum(system.mount.steps - system.hits for system in systems)
        self.vulnerable = any(map(rolls_for_emp, systems))
        self.checks = any(system.at_risk for system in systems)

    def emp(self, number: int) -> Chances:
        """EMP-4: each fails on this roll or less."""
        return self._rolling(number if self.vulnerable else 0)

    def threshold(self, rows: int, last_row: int) -> Chances:
        """THR-1, THR-2, CORE-1"""
        number = (core_fails_on if self.mount.core else fails_on)(self.rules, rows, last_row)
        return self._rolling(sum(face >= number for face in FACES) if self.checks else 0)

    def forced(self, number: int, among: tuple[str, ...]) -> Chances:
        rolls = self.checks and self.mount.is_among(among)
        return self._rolling(7 - forced_on(number, self.mount.core) if rolls else 0)

    def losing(self, lost: Iterable[tuple[int, int]]) -> Chances:
        """So many steps of the systems at these places, for certain."""
        places = [system.mount.index for system in self.systems]
        return _losing(self.working, sum(steps for place, steps in lost if place in places))

    def _rolling(self, failing_faces: int) -> Chances:
        return _rolling(self.working, self.mount.steps > 1, failing_faces)


@lru_cache(maxsize=1024)
def _losing(working: int, lost: int) -> Chances:
    step = np.eye(working + 1, k=lost)
    step[0, :lost] = 1
    return step


def gaining(limit: int, more: int) -> Chances:
    """The step of a count that stops at its limit."""
    return _losing(limit, more)[::-1, ::-1]


@lru_cache(maxsize=1024)
def _rolling(working: int, one_die: bool, failing_faces: int) -> Chances:
    fails = failing_faces / len(FACES)
    if one_die:  # EMP-14
        return fails * _losing(working, 1) + (1 - fails) * _losing(working, 0)
    step = np.zeros((working + 1, working + 1))
    for before in range(working + 1):
        for after in range(before + 1):
            step[after, before] = comb(before, after) * (1 - fails) ** after * fails ** (before - after)
    return step


def groups_of(ship: Ship, rules: Rulings) -> list[SystemGroup]:
    """In the order of the sheet. Kinds that nothing can knock out, and spent weapons, are left out."""
    kinds: dict[str, list[System]] = {}
    for system in ship.systems:
        mount = system.mount
        if (mount.checks or mount.emp_vulnerable) and not system.spent and (rules.core_systems or not mount.core):
            kinds.setdefault(mount.kind, []).append(system)
    return [SystemGroup(systems, rules) for systems in kinds.values()]


def each_state(ship: Ship, groups: Sequence[SystemGroup]) -> Iterator[Ship]:
    """The ship with each number working in these groups, fewest first, so that the engine can say what it then has."""
    marked = ship.copy()
    marked.held = 0
    for counts in product(*(range(group.working + 1) for group in groups)):
        for group, working in zip(groups, counts, strict=True):
            for system in group.systems:
                left = min(working, system.mount.steps - system.hits)
                marked.systems[system.mount.index].hits = system.mount.steps - left
                working -= left
        marked.take_stock()
        yield marked
