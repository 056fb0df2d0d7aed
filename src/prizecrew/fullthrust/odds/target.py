"""The chance of every state that a target can be in, carried from one barrage to the next.

The chances have five axes: EMP hits pooled (EMP-13), screen generators working, a *question*, armour lost and hull
lost. The first two and the last two decide what later fire does, so they are kept jointly. No other system changes
the fire that its ship takes, so each needs keeping jointly only with those four. The question axis therefore lays
several whole distributions end to end, one for each thing asked about, where a product of them would be vast.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate, groupby, pairwise
from math import prod
from operator import methodcaller

import numpy as np

from prizecrew.dice.rerolling import Chances
from prizecrew.errors import LimitError
from prizecrew.fullthrust.odds.barrage import FACES, Barrage
from prizecrew.fullthrust.odds.blows import MOST_CHANGE, Blow, motion_of
from prizecrew.fullthrust.odds.boxes import Boxes
from prizecrew.fullthrust.odds.outcome import Odds, Spread, SystemOdds
from prizecrew.fullthrust.odds.system_groups import SystemGroup, each_state, gaining, groups_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL, FTL, SCREEN
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.emp import capped, shorts_on
from prizecrew.fullthrust.systems.morale import may_strike
from prizecrew.fullthrust.systems.on_hit import KnockOut
from prizecrew.fullthrust.systems.thresholds import strikes_on

MAX_HULL = 1000
MAX_ARMOUR = 100
MAX_STATES = 20_000_000
# Multiplications, in all: a few seconds' work, and more than twenty attackers on any published ship need.
MAX_WORK = 10**10

Step = Callable[[SystemGroup], Chances]


class TargetChances:
    """`barrages` are all that the target is going to suffer."""

    def __init__(self, battle: Battle, target: Ship, barrages: Sequence[Barrage]) -> None:
        self.rules, self.target = battle.rules, target
        self.boxes = Boxes.of(target)
        self.groups = groups_of(target, self.rules)
        self.screens = next((group for group in self.groups if group.mount.role == SCREEN), None)
        self.levels: list[int] = [each.screen for each in each_state(target, [self.screens] if self.screens else [])]
        self.may_strike = self.rules.strike_colours and may_strike(battle, target)

        # The first question is the count of EMP hits. The drives are asked about together, for SCEN-3.
        cap = self.rules.emp_cap
        emp_attacks = sum(len(barrage.emp_attacks) for barrage in barrages)
        self.counts = 1 + cap * (1 if self.rules.emp_per_turn else max(emp_attacks, 1))
        self.drives = [group for group in self.groups if group.mount.role in (DRIVE, FTL)]
        self.cripples = [each.crippled for each in each_state(target, self.drives)]
        others = [[group] for group in self.groups if group.mount.role not in (DRIVE, FTL, SCREEN)]
        self.questions = [self.drives, *others]
        ends = list(accumulate((prod(group.working + 1 for group in groups) for groups in self.questions), initial=0))
        self.places = [slice(self.counts + start, self.counts + end) for start, end in pairwise(ends)]
        self.size = self.counts + ends[-1]
        # Last come the changes of motion that house weapons can make.
        effects = [each for barrage in barrages for fire in barrage.others for each in fire.effects]
        self.motion: dict[str, slice] = {}
        for name in sorted({change[0].what for change in map(motion_of, effects) if change}):
            self.motion[name] = slice(self.size, self.size + MOST_CHANGE + 1)
            self.size += MOST_CHANGE + 1
        self.one_barrage = len(barrages) == 1 and not self.may_strike
        if not self.one_barrage and any(each.waits for each in effects):
            raise LimitError(
                "hits that wait for the end of the fire have exact odds only for one attacker or simultaneous fire, "
                "at a ship that cannot strike its colours; measure them with `playtest`"
            )

        shape = (1 + cap if self.rules.emp_per_turn else 1, len(self.levels), self.size)
        _check_size(target, prod(shape), len(barrages))
        # The grids grow as damage arrives. A ship that is destroyed or has struck takes no more fire.
        self.fighting = np.zeros((*shape, 1, 1))
        self.fighting[target.emp_pooled, -1, [0, *(place.stop - 1 for place in self.places)]] = 1
        self.fighting[target.emp_pooled, -1, [place.start for place in self.motion.values()]] = 1
        self.out_of_play = np.zeros((*shape[1:], target.hull_left + 1))
        self.armour_of_struck = np.zeros(self.boxes.armour + 1)
        self.rows = [target.blueprint.rows_completed(target.damage + lost) for lost in range(target.hull_left)]

    def suffer(self, barrage: Barrage) -> None:
        """EMP-7: the whole barrage meets the screens as they stood. EMP-16: failures add up in any order."""
        after = np.zeros((*self.fighting.shape[:3], self.boxes.armour + 1, self.boxes.hull + 1))
        for level in set(self.levels):
            before = self.fighting * np.equal(self.levels, level)[:, None, None, None]
            if not before.any():
                continue
            damage, scores = barrage.damage(level), list(barrage.emp_scores(level, self.rules.emp_cap))
            for blow, more_damage in barrage.blows(level).items():
                for chances, rows in self._named(before, blow):
                    for attack, score in enumerate(scores):
                        more = _amounts(blow, "emp").get(attack)
                        chances = self._emp(chances, np.append(np.zeros(more), score) if more else score)
                    if self.rules.simultaneous:
                        chances = self._released(chances)
                    self._damage(self._others(chances, blow), self.boxes.after(damage, more_damage), after, rows)
        self.out_of_play[..., -1] += after[..., -1].sum(axis=(0, 3))
        self.fighting = after[..., :-1]

    def _named(self, chances: Chances, blow: Blow) -> Iterator[tuple[Chances, int | None]]:
        """Named systems come first, because they were working when they were aimed at.

        Tests that wait may go by the rows that the same fire completes, so each comes with its number of rows.
        """
        if lost := _amounts(blow, "lost"):
            chances = self._step(chances, methodcaller("losing", lost))
        effect, tests = self.rules.waiting_tests, _amounts(blow, "tests")
        if not (self.one_barrage and isinstance(effect, KnockOut)):
            yield chances, None
            return
        for rows in range(self.rows[-1] - self.rows[0] + 1) if effect.per_row else [None]:
            number = effect.fails_on(sum(tests.values()), self.target.rows_lost_to_fire + (rows or 0))
            yield self._step(chances, methodcaller("tested", tests, number)), rows

    def _others(self, chances: Chances, blow: Blow) -> Chances:
        """Forced checks, and changes of motion."""
        for count, amount in blow:
            for _ in range(amount if count.what == "check" else 0):
                chances = self._step(chances, methodcaller("forced", count.which, count.among))
        motion = {count.what: amount for count, amount in blow if count.what in self.motion}
        return self._step(chances, methodcaller("losing", {}), motion=motion) if motion else chances

    def _emp(self, before: Chances, scores: Chances) -> Chances:
        after = np.zeros_like(before)
        for pooled in range(len(before)):
            for scored, chance in enumerate(scores):
                hits = capped(pooled + scored, self.rules.emp_cap) - pooled
                rolled = 0 if self.rules.emp_per_turn else hits
                step = methodcaller("emp", shorts_on(self.rules, rolled))
                moved = self._step(before[pooled], step, hits) if hits else before[pooled]
                after[pooled + hits - rolled] += chance * moved
        return after

    def _released(self, chances: Chances) -> Chances:
        """EMP-13: the pooled hits roll, which empties the pool."""
        if len(chances) == 1:
            return chances
        after = np.zeros_like(chances)
        for pooled, waiting in enumerate(chances):
            after[0] += self._step(waiting, methodcaller("emp", shorts_on(self.rules, pooled)))
        return after

    def _damage(self, before: Chances, damage: Chances, after: Chances, only_rows: int | None) -> None:
        """THR-2: the check depends on the rows complete before the damage and after it. A kill counts as none."""
        for checked, start, stop in _runs(self.rows[: before.shape[-1]]):
            hurt = self.boxes.after(before[..., start:stop], damage, start)
            reached = after[..., : hurt.shape[-2], start : start + hurt.shape[-1]]
            # A kill has no check (HULL-2).
            for last_row, low, high in _runs([*self.rows, checked][start : start + hurt.shape[-1]]):
                if only_rows not in (None, last_row - checked):
                    continue
                chances = hurt[..., low:high]
                if rows := last_row - checked:
                    chances = self._step(chances, methodcaller("threshold", rows, last_row))
                    chances = self._strike(chances, rows, last_row, slice(start + low, start + high))
                reached[..., low:high] += chances

    def _strike(self, chances: Chances, rows: int, last_row: int, hull_lost: slice) -> Chances:
        """MOR-1: what is left fighting."""
        if not self.may_strike:
            return chances
        number = strikes_on(self.rules, rows, last_row)
        strikes = sum(face >= number for face in FACES) / len(FACES)
        self.out_of_play[..., hull_lost] += strikes * chances.sum(axis=(0, 3))
        self.armour_of_struck[: chances.shape[3]] += strikes * chances[:, :, : self.counts].sum(axis=(0, 1, 2, 4))
        return (1 - strikes) * chances

    def _step(self, chances: Chances, step: Step, emp_hits: int = 0, motion: Mapping[str, int] = {}) -> Chances:
        """Every group takes the step. The last four axes of `chances` begin with the screens'."""
        matrix = np.zeros((self.size, self.size))
        matrix[: self.counts, : self.counts] = np.eye(self.counts, k=-emp_hits)
        for groups, place in zip(self.questions, self.places, strict=True):
            matrix[place, place] = reduce(_jointly, map(step, groups)) if groups else 1
        for name, place in self.motion.items():
            matrix[place, place] = gaining(MOST_CHANGE, motion.get(name, 0))
        moved = (matrix @ chances.swapaxes(-3, -2)).swapaxes(-3, -2)
        return (step(self.screens) @ moved.swapaxes(-4, -2)).swapaxes(-4, -2) if self.screens else moved

    def odds(self) -> Odds:
        """How things stand if nobody else fires, so that any pooled EMP hits now roll (EMP-13)."""
        chances = self.out_of_play.copy()
        chances[..., :-1] += self._released(self.fighting.sum(axis=3, keepdims=True))[0, :, :, 0]
        # Any one question's chances add up to the whole; these are the EMP count's.
        whole = chances[:, : self.counts]
        hull = whole.sum(axis=(0, 1))
        armour = self.armour_of_struck.copy()
        armour += self.fighting[:, :, : self.counts].sum(axis=(0, 1, 2, 4))
        armour[-1] += hull[-1]

        answers = chances[..., :-1].sum(axis=(0, 2))
        drives = answers[self.places[0]].reshape([group.working + 1 for group in self.drives])
        left = {group: answers[place] for (group,), place in zip(self.questions[1:], self.places[1:], strict=True)}
        for axis, group in enumerate(self.drives):
            left[group] = np.moveaxis(drives, axis, 0).reshape(group.working + 1, -1).sum(axis=1)
        if self.screens:
            left[self.screens] = whole[..., :-1].sum(axis=(1, 2))
        by_role = {group.mount.role: spread for group, spread in left.items()}

        def none(role: int) -> float:
            return float(by_role[role][0] if role in by_role else hull[:-1].sum())

        two_steps = any(group.mount.steps > 1 and group.working for group in self.drives)
        rows, checks = np.array(self.rows), range(1, len(self.target.blueprint.row_ends))
        return Odds(
            emp_hits=_spread(whole.sum(axis=(0, 2))),
            hull_lost=_spread(hull),
            armour_lost=_spread(armour),
            thresholds=tuple(float(hull[rows.searchsorted(n) :].sum()) if n > rows[0] else 0.0 for n in checks),
            threshold_check=float(hull[:-1][rows > rows[0]].sum()),
            struck=float(self.armour_of_struck.sum()),
            no_fire_control=none(FIRE_CONTROL),
            no_screen=none(SCREEN),
            no_ftl=none(FTL),
            half_thrust=float(by_role[DRIVE][1]) if two_steps else 0.0,
            no_thrust=none(DRIVE),
            crippled=float(drives.ravel()[self.cripples].sum()),
            systems={group.name: SystemOdds(group.label, group.working, _spread(left[group])) for group in self.groups},
            motion={name: _spread(answers[place]) for name, place in self.motion.items()},
        )


def _check_size(target: Ship, grids: int, barrages: int) -> None:
    cells = (target.armour + 1) * (target.hull_left + 1)
    if target.hull_left > MAX_HULL or target.armour > MAX_ARMOUR or grids * cells > MAX_STATES:
        raise LimitError(f"{target.name} is too large for exact odds; measure it with `playtest`")
    # The first barrage starts from one cell of each grid; a later one takes every cell to every other.
    if barrages > (most := 1 + MAX_WORK // (grids * cells * cells)):
        raise LimitError(
            f"{target.name} is too large for exact odds of {barrages} attackers in turn; the most is {most}"
        )


def _amounts(blow: Blow, what: str) -> dict[int, int]:
    return {count.which: amount for count, amount in blow if count.what == what}


def _runs(values: list[int]) -> list[tuple[int, int, int]]:
    """Each run of equal values, with its start and its end."""
    runs = [(value, len(list(run))) for value, run in groupby(values)]
    ends = accumulate(length for _, length in runs)
    return [(value, end - length, end) for (value, length), end in zip(runs, ends, strict=True)]


def _jointly(first: Chances, second: Chances) -> Chances:
    """The step of two groups that roll independently: `np.kron`, which is ten times slower at this size."""
    return (first[:, None, :, None] * second[:, None, :]).reshape(len(first) * len(second), -1)


def _spread(chances: Chances) -> Spread:
    return tuple(np.minimum(chances, 1).tolist())
