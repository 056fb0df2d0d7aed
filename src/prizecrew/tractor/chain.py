"""One attacker against one target as a Markov chain, for many plans at once (TB-43 to TB-46, TB-59, TB-60).

A position is a mode and a drain. Arrays are indexed [mode, plan, drain]. Each step of a round is written once, as a
list of moves, and runs either way: forwards it carries chances, backwards what each position is worth.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from prizecrew.dice import acing
from prizecrew.tractor import rules
from prizecrew.tractor.options import Options
from prizecrew.tractor.plans import Plan, firing_order
from prizecrew.tractor.rolls import RAISE_DIE
from prizecrew.tractor.rules import Attack, Grip, PowerCheck
from prizecrew.tractor.ships import Attacker, Target
from prizecrew.tractor.state import Standing, Status

Array = NDArray[np.float64]
Counts = NDArray[np.int64]


class Mode(NamedTuple):
    status: Status
    rerouted: bool = False
    penalty: int = 0


DEACTIVATED, ESCAPED = Mode("deactivated"), Mode("escaped")
# Modes, each with its share of the chance at every drain.
Ends = Sequence[tuple[Mode, Array]]
# Attacks' matrices are kept for reuse up to this many cells, which is about 250 MB.
KEPT_CELLS = 10_000_000


class Move(NamedTuple):
    """From one mode: the drain changes by a matrix, if any, and the chance is then shared out among modes."""

    start: Mode
    drains: Array | None
    ends: Ends


class Hit(NamedTuple):
    """An attack's chances from each drain: to each drain without a snare, with one, either way, and to deactivate."""

    weak: Array
    snaring: Array
    either: Array
    lethal: Array


def _from_each_drain(by_damage: NDArray[Any]) -> NDArray[Any]:
    """A view whose cell [before, after] is the entry for the damage `after - before`, or 0 if that is negative."""
    return sliding_window_view(np.concatenate([np.zeros_like(by_damage[1:]), by_damage]), len(by_damage))[::-1]


class Chain:
    def __init__(
        self, attacker: Attacker, target: Target, options: Options, standing: Standing, plans: Sequence[Plan]
    ) -> None:
        self.attacker, self.target, self.options, self.standing = attacker, target, options, standing
        self.power = standing.power
        self.drains = np.arange(self.power + 1)
        self._all = np.ones(self.power + 1)
        self.attacks = sorted({attack for plan in plans for attack in plan.attacks}, key=firing_order)
        penalties = {attack.grip.penalty for attack in self.attacks} | {hold.grip.penalty for hold in standing.holds}
        rerouted = standing.rerouted and target.services_draw > 0
        routes = [False, True] if target.services_draw and not rerouted else [rerouted]
        self.running = [Mode("free", route) for route in routes]
        self.running += [Mode("snared", route, penalty) for route in routes for penalty in sorted(penalties)]
        self.modes = {mode: index for index, mode in enumerate([*self.running, DEACTIVATED, ESCAPED])}
        penalty = standing.grip.penalty if standing.status == "snared" else 0
        self.start = Mode(standing.status, rerouted, penalty) if standing.running else Mode(standing.status)
        self._hits: dict[tuple[Attack, int], Hit] = {}
        self._attempts: dict[tuple[Mode, bool], Ends] = {}

    def counts(self, plans: Sequence[Sequence[Attack]]) -> Counts:
        """How often each plan makes each attack. All plans fire in one order (A-27), so they can share the work."""
        column = {attack: index for index, attack in enumerate(self.attacks)}
        counts = np.zeros((len(plans), len(column)), np.int64)
        for row, attacks in enumerate(plans):
            for attack in attacks:
                counts[row, column[attack]] += 1
        return counts

    def opening_position(self, plans: int) -> Array:
        position = np.zeros((len(self.modes), plans, len(self.drains)))
        position[self.modes[self.start], :, self.standing.drain] = 1
        return position

    def rows(self, *statuses: Status) -> list[int]:
        return [index for mode, index in self.modes.items() if mode.status in statuses]

    def play_round(self, array: Array, counts: Counts, first: float | None, taken: int, *, back: bool = False) -> Array:
        """A round in which the attacker acts first with chance `first`, or None if the target gets no turn."""
        if back:
            array = self._step(array, self._recovery, back)
        if first is None:
            array = self._volley(array, counts, taken, back)
        else:
            # Both orders of play go through the volley side by side.
            early = 1 - first if back else first
            both = np.concatenate([array * early, self._step(array, self._turn, back) * (1 - early)], axis=1)
            fired, last = np.split(self._volley(both, np.tile(counts, (2, 1)), taken, back), 2, axis=1)
            array = self._step(fired, self._turn, back) + last
        return array if back else self._step(array, self._recovery, back)

    def snaring_hit(self, counts: Counts) -> Array:
        """For each plan, the chance that the first volley snares or deactivates, before any Piloting roll."""
        by_round = self.options.deactivate_on == "round"
        offset = max(0, self.standing.drain - self.standing.this_round) if by_round else 0
        missed, chance = np.zeros((len(counts), len(self.drains))), np.zeros(len(counts))
        missed[:, self.standing.drain - offset] = 1
        for attack, plans in self._shots(counts):
            hit = self._hit(attack, offset)
            chance[plans] += missed[plans] @ (hit.snaring.sum(axis=1) + hit.lethal)
            missed[plans] = missed[plans] @ hit.weak
        return chance

    def _step(self, array: Array, moves: Sequence[Move], back: bool) -> Array:
        result = np.zeros_like(array)
        result[-2:] = array[-2:]  # TB-11, TB-40: nothing more happens to a deactivated or escaped ship
        occupied = np.asarray(array.any(axis=2))
        for start, drains, ends in moves:
            row = self.modes[start]
            if back:
                worth = reduce(np.add, (self._shared(array[self.modes[end]], share) for end, share in ends))
                result[row] += worth if drains is None else worth @ drains.T
            elif (plans := occupied[row]).any():
                some = slice(None) if plans.all() else plans
                moved = array[row, some] if drains is None else array[row, some] @ drains
                for end, share in ends:
                    result[self.modes[end], some] += self._shared(moved, share)
        return result

    def _shared(self, chances: Array, share: Array) -> Array:
        return chances if share is self._all else chances * share

    def _shots(self, counts: Counts) -> Iterator[tuple[Attack, Counts]]:
        for attack, column in zip(self.attacks, counts.T, strict=True):
            for repeat in range(column.max()):
                yield attack, np.flatnonzero(column > repeat)

    def _volley(self, array: Array, counts: Counts, taken: int, back: bool) -> Array:
        shots = list(self._shots(counts))[:: -1 if back else 1]

        def fire(array: Array, offset: int) -> Array:
            for attack, plans in shots:
                array[:, plans] = self._step(array[:, plans], self._attack(attack, offset), back)
            return array

        if self.options.deactivate_on != "round":
            return fire(array.copy(), 0)
        # Under this ruling the round's own total matters as well as the drain. Each starting drain is taken in
        # turn, and the last axis counts the round's total on top of that offset.
        result = np.zeros_like(array)
        for drain in range(self.power + 1) if back else np.flatnonzero(array.any(axis=(0, 1))).tolist():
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

    def _attack(self, attack: Attack, offset: int) -> list[Move]:
        """TB-44, steps 4 to 6."""
        hit, penalty, drains = self._hit(attack, offset), attack.grip.penalty, self._drains(offset)
        moves = []
        for mode in self.running:
            moves.append(Move(mode, None, [(DEACTIVATED, hit.lethal)]))
            held = Mode("snared", mode.rerouted, max(mode.penalty, penalty))
            if held == mode:
                moves.append(Move(mode, hit.either, [(mode, self._all)]))
            else:
                ends = [(held, self._all)]
                if mode.status == "free":
                    ends = [(end, share[drains]) for end, share in self._attempt(held, action=False)]
                moves += [Move(mode, hit.weak, [(mode, self._all)]), Move(mode, hit.snaring, ends)]
        return moves

    def _damage_chances(self, attack: Attack) -> tuple[float, Array]:
        """The chance of a miss, and of a hit for each amount of damage."""
        plain = acing.roll(attack.dice, attack.sides, self.power, aces=attack.aces) + attack.bonus
        if not (gunnery := rules.gunnery_roll(self.attacker, self.options)):
            return 0.0, plain.chances
        hit = gunnery.chance(self.options)
        raised = gunnery.chance(self.options, raises=1) * rules.raise_adds_die(self.options)
        more = plain + acing.roll(1, RAISE_DIE, self.power, aces=attack.aces)
        return float(1 - hit), float(hit - raised) * plain.chances + float(raised) * more.chances

    def _hit(self, attack: Attack, offset: int) -> Hit:
        key = attack, offset if self.options.snare_against == "available" else 0
        hit = self._hits.get(key) or self._hit_chances(*key)
        if len(self._hits) * hit.weak.size < KEPT_CELLS:
            self._hits[key] = hit
        return hit

    def _hit_chances(self, attack: Attack, offset: int) -> Hit:
        miss, chances = self._damage_chances(attack)
        power, options, size = self.power, self.options, len(self.drains)
        drains = self._drains(offset).tolist()
        snare = np.array([rules.least_to_snare(attack, power, drain, options) for drain in drains])
        kill = np.array(
            [rules.least_to_deactivate(power, *pair, options) for pair in zip(drains, range(size), strict=True)]
        )
        damage = _from_each_drain(self.drains)
        either = _from_each_drain(chances[:-1]) * (damage < kill[:, None])
        snaring = either * (damage >= snare[:, None])
        # The last column also gathers damage that passes the ship's Power without deactivating it.
        at_least = np.cumsum(chances[::-1])[::-1]
        for matrix, least in ((either, 0), (snaring, snare)):
            matrix[:, -1] = at_least[np.minimum(np.maximum(power - self.drains, least), kill)] - at_least[kill]
        either[self.drains, self.drains] += miss
        return Hit(either - snaring, snaring, either, at_least[kill])

    def _attempt(self, mode: Mode, *, action: bool) -> Ends:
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
        success = float(roll.chance(options)) if roll else 1.0
        repair = float(rules.repair_roll(target, options, action=action).chance(options))
        checks = [rules.power_check(target, power, mode.rerouted, jump=jump) for power in range(self.power, -1, -1)]
        enough = np.array([float(check is PowerCheck.ENOUGH) for check in checks])
        rerouting = np.array([repair if check is PowerCheck.REROUTE else 0.0 for check in checks])
        ends = [
            (mode, 1 - rerouting - enough * success),
            (mode._replace(rerouted=True), rerouting * (1 - success)),
            (ESCAPED if jump else Mode("free", mode.rerouted), enough * success),
            (ESCAPED if jump else Mode("free", True), rerouting * success),
        ]
        return self._attempts.setdefault((mode, action), [(end, share) for end, share in ends if share.any()])

    @cached_property
    def _turn(self) -> list[Move]:
        """TB-45."""
        return [Move(mode, None, self._attempt(mode, action=True)) for mode in self.running]

    @cached_property
    def _recovery(self) -> list[Move]:
        """TB-46."""
        regained = np.eye(len(self.drains))[
            np.maximum(0, self.drains - rules.recovery(self.power, self.target.recovery))
        ]
        return [Move(mode, regained, [(mode, self._all)]) for mode in self.running]
