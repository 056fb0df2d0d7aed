"""One target under fire as a Markov chain, for many plans at once (TB-43 to TB-46, TB-59, TB-60).

A position is a mode and a drain. Arrays are indexed [mode, plan, drain]. Each step of a round is written once, as a
list of moves, and runs either way: forwards it carries chances, backwards what each position is worth.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prizecrew.tractor import hits, rules
from prizecrew.tractor.budget import Budget
from prizecrew.tractor.hits import Array, Hit, Matrix, Shot, chance_of
from prizecrew.tractor.options import Options
from prizecrew.tractor.rules import Attack, Grip, PowerCheck
from prizecrew.tractor.ships import Ship
from prizecrew.tractor.state import Standing, Status

Counts = NDArray[np.int64]
# Shots in firing order, each with the plans that fire it, or None for all.
Volley = Sequence[tuple[Shot, Counts | None]]


class Mode(NamedTuple):
    status: Status
    rerouted: bool = False
    penalty: int = 0


DEACTIVATED, ESCAPED = Mode("deactivated"), Mode("escaped")
# Modes, each with its share of the chance at every drain.
Ends = Sequence[tuple[Mode, Array]]
# Attacks' matrices are kept for reuse up to this many cells, which is about 100 MB.
KEPT_CELLS = 4_000_000


class Move(NamedTuple):
    """From one mode: the drain changes by a matrix, if any, and the chance is then shared out among modes."""

    start: Mode
    drains: Matrix | None
    ends: Ends


class Chain:
    """`penalties` are those of every grip that may hold the ship. Each step is charged to `budget`."""

    def __init__(self, target: Ship, options: Options, power: int, penalties: Iterable[int], rerouted: bool) -> None:
        self.target, self.options, self.power, self.budget = target, options, power, Budget()
        self.drains = np.arange(power + 1)
        self._all = np.ones(power + 1)
        routes = ([True] if rerouted else [False, True]) if target.services_draw else [False]
        self.running = [Mode("free", route) for route in routes]
        self.running += [Mode("snared", route, penalty) for route in routes for penalty in sorted(set(penalties))]
        self.modes = {mode: index for index, mode in enumerate([*self.running, DEACTIVATED, ESCAPED])}
        self._hits: dict[tuple[Shot, int], Hit] = {}
        self._attempts: dict[tuple[Mode, bool], Ends] = {}
        self._checks: dict[tuple[bool, bool], tuple[Array, Array]] = {}

    def mode_of(self, standing: Standing) -> Mode:
        if not standing.running:
            return Mode(standing.status)
        penalty = standing.grip.penalty if standing.status == "snared" else 0
        return Mode(standing.status, standing.rerouted and self.target.services_draw > 0, penalty)

    def position(self, standing: Standing, plans: int = 1) -> Array:
        position = np.zeros((len(self.modes), plans, len(self.drains)))
        position[self.modes[self.mode_of(standing)], :, standing.drain] = 1
        return position

    def rows(self, *statuses: Status) -> list[int]:
        return [index for mode, index in self.modes.items() if mode.status in statuses]

    def play_round(self, array: Array, volley: Volley, first: float | None, taken: int, *, back: bool = False) -> Array:
        """A round in which the volley comes first with chance `first`, or None if the target gets no turn."""
        if back:
            array = self.recover(array, back)
        if first is None:
            array = self.fire(array, volley, taken, back)
        else:
            # Both orders of play go through the volley side by side.
            early, count = 1 - first if back else first, array.shape[1]
            both = np.concatenate([array * early, self.turn(array, back) * (1 - early)], axis=1)
            twice = [(shot, None if plans is None else np.append(plans, plans + count)) for shot, plans in volley]
            fired, last = np.split(self.fire(both, twice, taken, back), 2, axis=1)
            array = self.turn(fired, back) + last
        return array if back else self.recover(array, back)

    def turn(self, array: Array, back: bool = False) -> Array:
        """TB-45."""
        return self._step(array, self._turn, back)

    def recover(self, array: Array, back: bool = False) -> Array:
        """TB-46."""
        regained, result = min(self.power, rules.recovery(self.power, self.target.recovery)), array.copy()
        if back:
            result[:-2] = array[:-2, :, np.maximum(0, self.drains - regained)]
        else:
            result[:-2] = 0
            result[:-2, :, : self.power + 1 - regained] = array[:-2, :, regained:]
            result[:-2, :, 0] += array[:-2, :, :regained].sum(axis=2)
            result[result < hits.NEGLIGIBLE] = 0
        self.budget.spend(100 + array.size * 0.015)
        return result

    def snaring_hit(self, standing: Standing, volley: Volley, plans: int) -> Array:
        """For each plan, the chance that the volley snares or deactivates, before any Piloting roll."""
        by_round = self.options.deactivate_on == "round"
        offset = max(0, standing.drain - standing.this_round) if by_round else 0
        missed, chance = np.zeros((plans, len(self.drains))), np.zeros(plans)
        missed[:, standing.drain - offset] = 1
        for shot, firing in volley:
            hit, some = self._hit(shot, offset), slice(None) if firing is None else firing
            chance[some] += (missed[some] @ hit.snaring).sum(axis=1) + missed[some] @ hit.lethal
            missed[some] = missed[some] @ hit.weak
        return chance

    def after_damage(self, worth: Array, standing: Standing, attack: Attack) -> Array:
        """What the ship's position is worth after each amount of damage, given its `worth` by mode and drain."""
        mode, damage = self.mode_of(standing), np.arange(self.power + 2)
        drains = np.minimum(standing.drain + damage, self.power)
        snared = self.worth_of(worth, self._snared(mode, attack))[drains]
        snares = damage >= rules.least_to_snare(attack, self.power, standing.drain, self.options)
        kills = damage >= rules.least_to_deactivate(self.power, standing.drain, standing.this_round, self.options)
        survives = np.where(snares, snared, worth[self.modes[mode], drains])
        return np.where(kills, worth[self.modes[DEACTIVATED], 0], survives)

    def worth_of(self, worth: Array, ends: Ends) -> Array:
        return reduce(np.add, (self._shared(worth[self.modes[end]], share) for end, share in ends))

    def _step(self, array: Array, moves: Sequence[Move], back: bool) -> Array:
        result = np.zeros_like(array)
        result[-2:] = array[-2:]  # TB-11, TB-40: nothing more happens to a deactivated or escaped ship
        occupied = np.asarray(array.any(axis=2))
        counts, cost = occupied.sum(axis=1).tolist(), 25 + len(moves) + array.size * 0.006
        for start, drains, ends in moves:
            row = self.modes[start]
            if not (count := array.shape[1] if back else counts[row]):
                continue
            if back:
                worth = self.worth_of(array, ends)
                result[row] += worth if drains is None else worth @ drains.T
            else:
                some = slice(None) if count == array.shape[1] else occupied[row]
                moved = array[row, some] if drains is None else array[row, some] @ drains
                for end, share in ends:
                    result[self.modes[end], some] += self._shared(moved, share)
            cost += len(ends) * (5 + count * self.power * 0.003)
            if drains is not None:
                # A whole matrix takes as long to read as to multiply by several rows.
                cost += 3 + (count + 6 * isinstance(drains, np.ndarray)) * hits.cost_per_row(drains)
        self.budget.spend(cost)
        return result

    def _shared(self, chances: Array, share: Array) -> Array:
        return chances if share is self._all else chances * share

    def fire(self, array: Array, volley: Volley, taken: int = 0, back: bool = False) -> Array:
        """`taken` is the damage so far this round."""

        def fire(array: Array, offset: int) -> Array:
            for shot, plans in volley[:: -1 if back else 1] if back or array[:-2].any() else ():
                some = slice(None) if plans is None else plans
                array[:, some] = self._step(array[:, some], self._attack(shot, offset), back)
            return array

        if self.options.deactivate_on != "round":
            return fire(array.copy(), 0)
        # Under this ruling the round's own total matters as well as the drain. Each starting drain is taken in
        # turn, and the last axis counts the round's total on top of that offset.
        result = np.zeros_like(array)
        for drain in range(self.power + 1) if back else np.flatnonzero(array.any(axis=(0, 1))).tolist():
            self.budget.spend(25 + array.size * 0.008)
            total = min(drain, taken)
            reached = self._drains(drain - total)
            if back:
                result[..., drain] = fire(array[..., reached], drain - total)[..., total]
            else:
                alone = np.zeros_like(array)
                alone[..., total] = array[..., drain]
                fired = fire(alone, drain - total)
                below = self.power - (drain - total)
                result[..., reached[:below]] += fired[..., :below]
                result[..., -1] += fired[..., below:].sum(axis=-1)
        return result

    def _drains(self, offset: int) -> Counts:
        return np.minimum(self.drains + offset, self.power)

    def _snared(self, mode: Mode, attack: Attack) -> Ends:
        """TB-44, steps 5 and 6."""
        held = Mode("snared", mode.rerouted, max(mode.penalty, attack.grip.penalty))
        return self.attempt(held, action=False) if mode.status == "free" else [(held, self._all)]

    def _attack(self, shot: Shot, offset: int) -> list[Move]:
        """TB-44, steps 4 to 6."""
        hit, moves = self._hit(shot, offset), []
        for mode in self.running:
            moves.append(Move(mode, None, [(DEACTIVATED, hit.lethal)]))
            ends = self._snared(mode, shot.attack)
            if mode.status == "snared" and ends[0][0] == mode:
                moves.append(Move(mode, hit.either, ends))
            else:
                ends = [(end, share[self._drains(offset)]) for end, share in ends] if offset else ends
                moves += [Move(mode, hit.weak, [(mode, self._all)]), Move(mode, hit.snaring, ends)]
        return moves

    def _hit(self, shot: Shot, offset: int) -> Hit:
        key = shot, offset if self.options.snare_against == "available" else 0
        if key in self._hits:
            return self._hits[key]
        cells = len(self.drains) ** (2 if hits.uses_matrices(self.power, self.options) else 1)
        self.budget.spend(300 + cells * 0.012 + self.power**2 * 0.002)
        hit = hits.hit_chances(shot, self.power, key[1], self.options)
        if len(self._hits) * cells < KEPT_CELLS:
            self._hits[key] = hit
        return hit

    def attempt(self, mode: Mode, *, action: bool) -> Ends:
        """A snared ship's try at breaking out, or a free one's at jumping, after the Power check (TB-19)."""
        if (mode, action) in self._attempts:
            return self._attempts[mode, action]
        target, options, jump = self.target, self.options, mode.status == "free"
        if target.unresisting or (jump and not target.drive):
            return [(mode, self._all)]
        roll = (
            rules.navigation_roll(target, options)
            if jump
            else rules.piloting_roll(target, Grip(mode.penalty), options, action=action)
        )
        success = chance_of(roll, options) if roll else 1.0
        enough, needs_repair = self._power_checks(mode.rerouted, jump)
        rerouting = needs_repair * chance_of(rules.repair_roll(target, options, action=action), options)
        ends = [
            (mode, 1 - rerouting - enough * success),
            (mode._replace(rerouted=True), rerouting * (1 - success)),
            (ESCAPED if jump else Mode("free", mode.rerouted), enough * success),
            (ESCAPED if jump else Mode("free", True), rerouting * success),
        ]
        self.budget.left -= 100 + self.power * 0.3
        return self._attempts.setdefault((mode, action), [(end, share) for end, share in ends if share.any()])

    def _power_checks(self, rerouted: bool, jump: bool) -> tuple[Array, Array]:
        """At each drain, whether there is enough, and whether there would be after a Repair roll."""
        if (rerouted, jump) not in self._checks:
            checks = [rules.power_check(self.target, power, rerouted, jump=jump) for power in range(self.power, -1, -1)]
            enough, reroute = ([check is it for check in checks] for it in (PowerCheck.ENOUGH, PowerCheck.REROUTE))
            self._checks[rerouted, jump] = np.array(enough, float), np.array(reroute, float)
        return self._checks[rerouted, jump]

    @cached_property
    def _turn(self) -> list[Move]:
        return [Move(mode, None, self.attempt(mode, action=True)) for mode in self.running]
