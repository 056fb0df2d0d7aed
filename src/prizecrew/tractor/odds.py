"""Exact odds for one attacker against one target, and the best plan for a goal (TB-59)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, get_args

import numpy as np

from prizecrew.dice.threads import one_thread
from prizecrew.errors import IllegalError, LimitError, whole
from prizecrew.tractor import rules
from prizecrew.tractor.chain import Array, Chain, Counts, Mode
from prizecrew.tractor.options import DEFAULTS, Options
from prizecrew.tractor.plans import Plan, all_plans, plan_of
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.ships import MAX_POWER, Attacker, Goal, Target
from prizecrew.tractor.state import Standing, Status, Turn, starting_standing

MAX_ROUNDS = 30
# In multiplications, roughly. This much takes some seconds.
MAX_WORK = 200_000_000_000
# Plans are worked out in batches of about this many positions, to keep memory small.
BATCH_CELLS = 1_000_000
# Chances closer than this are a tie.
TIE = 1e-9
SUCCESS: dict[Goal, tuple[Status, ...]] = {
    "deactivate": ("deactivated",),
    "snare": ("snared",),
    "hold": ("snared", "deactivated"),
    "stop-jump": ("free", "snared", "deactivated"),
}


class Outcome(NamedTuple):
    """The chance of each state as a round ends."""

    free: float
    snared: float
    deactivated: float
    escaped: float


@dataclass(frozen=True)
class PlanOdds:
    """A plan fired every round. `snaring_hit` is for the first volley, before Piloting, and includes deactivations."""

    plan: Plan
    chance: float
    snaring_hit: float
    rounds: tuple[Outcome, ...]


@dataclass(frozen=True)
class Advice:
    """The best plan if a round begins in this mode with `low` to `high` Power available, which has chance `reached`."""

    round: int
    mode: Mode
    low: int
    high: int
    plan: Plan
    reached: float


@dataclass(frozen=True)
class Strategy:
    """Choosing the best plan afresh as each round begins, and the chance of the goal that way."""

    chance: float
    advice: tuple[Advice, ...]


@dataclass(frozen=True)
class Duel:
    """The question that the odds answer. `fired` are attacks already made this turn, which later rounds repeat."""

    attacker: Attacker
    target: Target
    options: Options = DEFAULTS
    rounds: int = 3
    attacker_first: float = 0.5
    standing: Standing | None = None
    turn: Turn = "attacker"
    first_round: int = 1
    fired: tuple[Attack, ...] = ()
    only: tuple[Plan, ...] = ()

    def __post_init__(self) -> None:
        whole("rounds", self.rounds, 1, MAX_ROUNDS)
        if not 0 <= self.attacker_first <= 1:
            raise IllegalError(f"the chance that the attacker acts first must be 0 to 1, not {self.attacker_first}")
        rules.check_military(self.attacker)
        rules.check_size(self.attacker.beams[0], self.target)
        if not self.start.running:
            raise IllegalError(f"{self.target.name} is already {self.start.status}")
        if self.attacker.goal == "stop-jump" and not self.target.drive:
            raise IllegalError(f"{self.target.name} has no H-Space drive, so there is no jump to stop (TB-40)")

    @cached_property
    def start(self) -> Standing:
        return self.standing or starting_standing(self.target, (self.attacker,))

    @cached_property
    def plans(self) -> list[Plan]:
        """The attacker's own plan if it has one, and otherwise every plan."""
        beams = self.attacker.beams
        if self.only:
            return list(self.only)
        if self.attacker.plan:
            return [
                plan_of((rules.build_attack(group, self.target, self.options) for group in self.attacker.plan), beams)
            ]
        # To catch a ship with its Power on, it may be best to hold most of the cannons back.
        return all_plans(beams, self.target, self.options, lone_attacks=self.attacker.goal == "snare")

    @cached_property
    def _chain(self) -> Chain:
        return Chain(self.attacker, self.target, self.options, self.start, [*self.plans, Plan(self.fired)])

    @property
    def work(self) -> int:
        drains = self.start.power + 1
        shots = sum(len(plan.attacks) + len(self.fired) + 1 for plan in self.plans)
        each_round = len(self._chain.running) * (shots * drains * (drains + 200) + len(self._chain.attacks) * 300_000)
        return 4 * self.rounds * each_round * (drains if self.options.deactivate_on == "round" else 1)

    def _round(self, array: Array, number: int, plans: Sequence[Plan], *, back: bool = False) -> Array:
        turn = "cards" if number else self.turn
        first = {"attacker": None, "cards": self.attacker_first, "target first": 0.0}.get(turn, 1.0)
        counts = self._chain.counts([plan.attacks + (self.fired if number else ()) for plan in plans])
        counts *= turn != "target"
        with one_thread():
            return self._chain.play_round(array, counts, first, 0 if number else self.start.this_round, back=back)

    def _batches(self) -> list[list[Plan]]:
        size = max(64, BATCH_CELLS // (len(self._chain.modes) * len(self._chain.drains)))
        return [self.plans[start : start + size] for start in range(0, len(self.plans), size)]

    def _odds(self, plans: list[Plan]) -> list[PlanOdds]:
        chain, goal = self._chain, self.attacker.goal
        position = uncaught = chain.opening_position(len(plans))
        outcomes, chance = [], np.zeros(len(plans))
        for number in range(self.rounds):
            position = self._round(position, number, plans)
            outcomes.append([position[chain.rows(status)].sum(axis=(0, 2)) for status in get_args(Status)])
            if goal == "snare":
                # This goal is met for good at the first round that ends with the ship snared.
                uncaught = self._round(uncaught, number, plans) if number else position.copy()
                chance += uncaught[chain.rows("snared")].sum(axis=(0, 2))
                uncaught[chain.rows("snared")] = 0
            else:
                chance = position[chain.rows(*SUCCESS[goal])].sum(axis=(0, 2))
        with one_thread():
            hits = chain.snaring_hit(chain.counts([plan.attacks for plan in plans]))
        columns = (np.clip(part, 0, 1).tolist() for part in (chance, hits, np.transpose(outcomes, (2, 0, 1))))
        return [
            PlanOdds(plan, met, hit, tuple(Outcome(*row) for row in rows))
            for plan, met, hit, rows in zip(plans, *columns, strict=True)
        ]

    @cached_property
    def ranked(self) -> list[PlanOdds]:
        """Every plan, best first. Ties go to the plan that succeeds sooner, then to the one that drains more."""
        check_work(self.work, f"{len(self.plans):,} plans against {self.start.power} Power over {self.rounds} rounds")

        def merit(odds: PlanOdds) -> tuple[float, ...]:
            sooner = sum(getattr(outcome, status) for outcome in odds.rounds for status in SUCCESS[self.attacker.goal])
            return round(odds.chance / TIE), round(sooner / TIE), odds.plan.mean

        return sorted((odds for batch in self._batches() for odds in self._odds(batch)), key=merit, reverse=True)

    @cached_property
    def strategy(self) -> Strategy:
        """Worked backwards from the last round, so each choice allows for the best choices after it."""
        chain, goal, plans = self._chain, self.attacker.goal, [odds.plan for odds in self.ranked]
        worth = np.zeros((len(chain.modes), len(chain.drains)))
        worth[chain.rows(*SUCCESS[goal])] = 1
        choices: list[Counts] = []
        place = {plan: index for index, plan in enumerate(plans)}
        worths = np.empty((len(chain.modes), len(plans), len(chain.drains)))
        for number in reversed(range(self.rounds)):
            if goal == "snare":
                worth[chain.rows("snared")] = 1
            for batch in self._batches():
                ahead = worth[:, None].repeat(len(batch), 1)
                worths[:, [place[plan] for plan in batch]] = self._round(ahead, number, batch, back=True)
            worth = worths.max(axis=1)
            choices.insert(0, (worths >= worth[:, None] - TIE).argmax(axis=1))
        chance = float(np.clip(worth[chain.modes[chain.start], self.start.drain], 0, 1))
        return Strategy(chance, tuple(self._advice(plans, choices)))

    def _advice(self, plans: list[Plan], choices: list[Counts]) -> list[Advice]:
        """The choices as bands of Power, for each position that a round can begin in."""
        chain, power = self._chain, self.start.power
        position = chain.opening_position(1)[:, 0]
        most = max(0, power - rules.recovery(power, self.target.recovery))
        advice = []
        for number, chosen in enumerate(choices):
            if number and self.attacker.goal == "snare":
                position[chain.rows("snared")] = 0
            drains = np.arange(most + 1) if number else np.array([self.start.drain])
            for mode in chain.running:
                row = chain.modes[mode]
                bands = np.split(drains, np.flatnonzero(np.diff(chosen[row, drains])) + 1)
                for band in bands if position[row].any() else ():
                    low, high, plan = power - int(band[-1]), power - int(band[0]), plans[chosen[row, band[0]]]
                    advice.append(
                        Advice(self.first_round + number, mode, low, high, plan, float(position[row, band].sum()))
                    )
            used = np.unique(chosen)
            shared = position[:, None] * (chosen[:, None] == used[:, None])
            position = self._round(shared, number, [plans[index] for index in used]).sum(axis=1)
        return advice

    def against_power(self, plans: Sequence[Plan]) -> tuple[list[int], dict[Plan, list[float]]]:
        """Each plan's chance of the goal against a fresh ship of each of a range of Powers around the target's."""
        if self.attacker.goal == "snare":
            reach = 2 * max((attack.mean for plan in plans for attack in plan.attacks), default=0)
        else:
            reach = (1 + self.rounds * 0.35) * max(plan.mean for plan in plans)
        most = min(MAX_POWER, round(max(1.5 * self.start.power, 1.5 * reach, 10)))
        fresh = replace(self, turn="attacker", fired=(), first_round=1, only=tuple(plans))
        for points in (40, 20, 10):
            # Steps of 4 keep the rounding of halves and quarters from making the lines jagged.
            step = 1 if most <= points else 4 * -(-most // (4 * points))
            powers = list(range(step, most + 1, step))
            duels = [replace(fresh, standing=Standing(power)) for power in powers]
            if (work := sum(duel.work for duel in duels)) <= MAX_WORK // 4:
                break
        check_work(work, "the chart")
        # Working on copies lets each one's matrices go as soon as it is done.
        chances = [{odds.plan: odds.chance for odds in replace(duel).ranked} for duel in duels]
        return powers, {plan: [each[plan] for each in chances] for plan in plans}


def check_work(work: int, what: str) -> None:
    if work > MAX_WORK:
        raise LimitError(
            f"{what} would take {work / MAX_WORK:.1f} times the limit of work; ask for fewer rounds, or name one plan"
        )
