"""The state of a target's systems, as chances on two axes.

The first axis is what changes the damage that it takes: screens, a raised shroud and antimatter racks. No other system
does, so each needs keeping jointly only with those. The second axis therefore lays several whole distributions end to
end, one for each thing asked about, where a product of them would be vast.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache, reduce
from itertools import accumulate, pairwise
from math import prod
from typing import Any

import numpy as np

from prizecrew.dice.rerolling import Chances
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.odds.blows import MOST_CHANGE, Blow, amounts, failures
from prizecrew.fullthrust.odds.boxes import CERTAIN, stacked
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.odds.system_groups import SystemGroup, each_state, gaining, groups_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FTL, SCREEN, SHROUD
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.emp import shorts_on
from prizecrew.fullthrust.systems.harm import testable
from prizecrew.fullthrust.systems.on_hit import KnockOut
from prizecrew.fullthrust.systems.shelter import cover_of

MAX_TESTED_STATES = 1000


def racks_on(ship: Ship) -> int:
    """LATE-7: those that could yet explode."""
    return sum(system.mount.munition.unstable and system.at_risk for system in ship.systems)


class Questions:
    """The first is the count of EMP hits, up to `most_emp`, and the last are the changes of `motion` that can happen.

    The drives are asked about together, for SCEN-3. So is all that a `test` can fall on, since where it is placed
    depends on which of them work.
    """

    def __init__(
        self,
        battle: Battle,
        target: Ship,
        most_emp: int,
        motion: Iterable[str],
        test: KnockOut | None,
        placing: Placing,
    ) -> None:
        rules = self.rules = battle.rules
        self.target, self.test, self.placing = target, test, placing
        self.groups = groups_of(target, rules)
        covering = (SCREEN, SHROUD) if target.shrouded else (SCREEN,)
        self.joint = [group for group in self.groups if group.mount.role in covering or group.mount.munition.unstable]
        states = [(cover_of(battle, each), each.screen, racks_on(each)) for each in each_state(target, self.joint)]
        self.covers, self.screens, self.racks = np.array(states).T

        tested = testable(target, test.among) if test else []
        kinds = {system.mount.kind for system in tested}
        others = [group for group in self.groups if group not in self.joint]
        self.main = [group for group in others if group.mount.role in (DRIVE, FTL) or group.mount.kind in kinds]
        if any(system.mount.munition.unstable for system in tested) or _states(self.main) > MAX_TESTED_STATES:
            raise LimitError(
                f"hits that wait can test too many kinds of {target.name}'s systems for exact odds; keep them to "
                "fewer with `among`, leaving out antimatter missiles, or measure them with `playtest`"
            )
        for _, mounts in placing.wanted:
            if len(mounts) < sum(mount.kind == mounts[0].kind for mount in target.blueprint.mounts):
                raise IllegalError(f"the odds follow kinds of system, so cannot keep tests to {mounts[0].label} alone")
        self.asked = [self.main, *([group] for group in others if group not in self.main)]
        self.counts = most_emp + 1
        ends = list(accumulate([self.counts, *map(_states, self.asked), *(MOST_CHANGE + 1 for _ in motion)]))
        places = [slice(start, end) for start, end in pairwise(ends)]
        self.places, self.motion = places[: len(self.asked)], dict(zip(motion, places[len(self.asked) :], strict=True))
        self.size = ends[-1]
        self._matrices = cache(self._find_matrices)

    def at_first(self) -> Chances:
        chances = np.zeros((len(self.covers), self.size))
        chances[
            -1, [0, *(place.stop - 1 for place in self.places), *(place.start for place in self.motion.values())]
        ] = 1
        return chances

    def left(self, chances: Chances) -> dict[SystemGroup, Chances]:
        """For each group, the chance of each number working. Tests reach the screens only within the main question."""
        asked = chances.sum(axis=0)
        left = {group: asked[place] for (group,), place in zip(self.asked[1:], self.places[1:], strict=True)}
        groups = [*self.joint, *self.main]
        table = chances[:, self.places[0]].reshape([group.working + 1 for group in groups])
        for axis, group in enumerate(groups):
            left[group] = table.sum(axis=tuple(other for other in range(len(groups)) if other != axis))
        return left

    def unscreened(self, chances: Chances) -> float:
        return float(chances[self.screens == 0, self.places[0]].sum())

    def crippled(self, chances: Chances) -> float:
        return float(chances[:, self.places[0]][:, self._cripples].sum())

    @cached_property
    def _cripples(self) -> list[bool]:
        return [each.crippled for each in each_state(self.target, self.main)]

    def after_check(self, chances: Chances, rows: int, last_row: int) -> Chances:
        return self._step(chances, SystemGroup.threshold, rows, last_row)

    def after_emp(self, chances: Chances, rolled: int, scored: int) -> Chances:
        """Hits are counted when they are scored, which may be before they are rolled (EMP-13)."""
        chances = self._step(chances, SystemGroup.emp, shorts_on(self.rules, rolled)) if rolled else chances
        return _gained(chances, slice(0, self.counts), scored)

    def after_blow(self, chances: Chances, blow: Blow) -> Chances:
        """Named systems come first, because they were working when they were aimed at."""
        if lost := amounts(blow, "lost"):
            chances = self._step(chances, SystemGroup.losing, tuple(lost.items()))
        for count, amount in blow:
            for _ in range(amount if count.what == "check" else 0):
                chances = self._step(chances, SystemGroup.forced, count.which, count.among)
            if count.what in self.motion:
                chances = _gained(chances, self.motion[count.what], amount)
        return chances

    def after_tests(self, chances: Chances, tests: Chances, rows: int, doomed: Mapping[int, int]) -> Chances:
        """LATE-10, given the chance of each number of them. Steps that are `doomed` already cannot be lost twice."""
        assert self.test
        numbers = np.maximum([self.test.fails_on(max(hits, 1), rows) for hits in range(len(tests))], 1)

        @cache
        def outcomes(rota: tuple[tuple[int, int, int], ...]) -> dict[int, float]:
            """By how far down the states they take the ship."""
            falls = {0: tests}
            for index, steps, stride in dict.fromkeys(rota):
                shares = np.append(0, np.resize([each[0] == index for each in rota], len(tests) - 1).cumsum())
                losses = _steps_lost(len(tests), steps - doomed.get(index, 0))[numbers - 1, shares]
                before, falls = falls, defaultdict(lambda: np.zeros(len(tests)))
                for fall, chance in before.items():
                    for lost, column in enumerate(losses.T):
                        falls[fall + lost * stride] += chance * column
            return {fall: float(chance.sum()) for fall, chance in falls.items()}

        before = chances[..., self.places[0]].reshape(len(chances), -1)
        after = np.zeros_like(before)
        for state in np.flatnonzero(before.any(axis=0)):
            falls = outcomes(self._rotas[state])
            after[:, state - np.array(list(falls))] += np.outer(before[:, state], list(falls.values()))
        chances = chances.copy()
        chances[..., self.places[0]] = after.reshape(*chances.shape[:2], -1)
        return chances

    @cached_property
    def _rotas(self) -> list[tuple[tuple[int, int, int], ...]]:
        """For each state, a round of tests: each system's place, its steps left, and the states between its steps."""
        assert self.test
        groups = [*self.joint, *self.main]
        strides = {group.mount.kind: _states(groups[place:]) for place, group in enumerate(groups, 1)}
        rotas = (self.placing.rota(testable(ship, self.test.among)) for ship in each_state(self.target, groups))
        return [
            tuple((each.mount.index, each.mount.steps - each.hits, strides[each.mount.kind]) for each in rota)
            for rota in rotas
        ]

    def _step(self, chances: Chances, step: Callable[..., Chances], *arguments: Any) -> Chances:
        """Every group takes the step."""
        joint, asked = self._matrices(step, *arguments)
        moved: Chances = (chances.reshape(-1, self.size) @ asked.T).reshape(chances.shape)
        return joint @ moved if self.joint else moved

    def _find_matrices(self, step: Callable[..., Chances], *arguments: Any) -> tuple[Chances, Chances]:
        matrix = np.eye(self.size)
        for groups, place in zip(self.asked, self.places, strict=True):
            if groups:
                matrix[place, place] = reduce(_jointly, [step(group, *arguments) for group in groups])
        return reduce(_jointly, [step(group, *arguments) for group in self.joint] or [CERTAIN]), matrix


@lru_cache(maxsize=64)
def _steps_lost(most_tests: int, steps: int) -> Chances:
    """By the number that fails, less 1, and by the tests on one system."""
    return np.array([stacked([failures(n, number, steps) for n in range(most_tests + 1)]) for number in FACES])


def _states(groups: Iterable[SystemGroup]) -> int:
    return prod(group.working + 1 for group in groups)


def _gained(chances: Chances, place: slice, more: int) -> Chances:
    if more:
        chances = chances.copy()
        chances[..., place] = chances[..., place] @ gaining(place.stop - place.start - 1, more).T
    return chances


def _jointly(first: Chances, second: Chances) -> Chances:
    """The step of two groups that roll independently: `np.kron`, which is ten times slower at this size."""
    return (first[:, None, :, None] * second[:, None, :]).reshape(len(first) * len(second), -1)
