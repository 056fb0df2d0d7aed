"""The odds for one attacker against one target, and the best plan for a goal (TB-59)."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from math import inf
from typing import NamedTuple, get_args

import numpy as np

from prizecrew.dice.threads import one_thread
from prizecrew.errors import IllegalError, LimitError, quoted, whole
from prizecrew.tractor import rules
from prizecrew.tractor.budget import MAX_SECONDS, SECONDS, Budget, Spent
from prizecrew.tractor.chain import Chain, Counts, Mode, Volley
from prizecrew.tractor.hits import Array, Shot, aimed
from prizecrew.tractor.options import Options
from prizecrew.tractor.plans import (
    WEIGHTS,
    Plan,
    all_plans,
    by_promise,
    firing_order,
    heaviest_plans,
    plan_of,
    useful_attacks,
)
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.sampling import Paths, Sampler
from prizecrew.tractor.ships import MAX_POWER, Goal, Ship
from prizecrew.tractor.state import NO_TOW, UNTOUCHED, Progress, Standing, State, Status, Turn

MAX_ROUNDS = 30
# Of the time allowed. Sampling takes the place of a strategy, and the rest is for starting up and printing.
RANKING_SHARE, STRATEGY_SHARE, SAMPLING_SHARE, CHART_SHARE = 0.28, 0.17, 0.15, 0.15
PLANS_PER_SECOND = 750
# Plans by cannons by rounds by Power, roughly. Up to this, all the plans go through at once.
SLIGHT = 60_000
POINTS, FEWEST_POINTS = 40, 6
# Plans are worked out in batches of about this many positions, to keep memory small.
BATCH_CELLS = 200_000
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
    snaring_hit: float | None
    rounds: tuple[Outcome, ...]
    # How many encounters were played, or 0 if it is exact.
    samples: int = 0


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
    # How many of the best plans it chooses among.
    among: int


@dataclass(frozen=True)
class Duel:
    """The question that the odds answer. `fired` are attacks already made this turn, which later rounds repeat.

    As many plans are worked out as the `seconds` allow, the most promising first.
    """

    attacker: Ship
    target: Ship
    options: Options
    start: Standing
    rounds: int = 3
    attacker_first: float = 0.5
    turn: Turn = "attacker"
    first_round: int = 1
    fired: tuple[Attack, ...] = ()
    only: tuple[Plan, ...] = ()
    seconds: float = SECONDS

    def __post_init__(self) -> None:
        check_question(self.rounds, self.seconds)
        if not 0 <= self.attacker_first <= 1:
            raise IllegalError(f"the chance that the attacker acts first must be 0 to 1, not {self.attacker_first}")
        rules.check_military(self.attacker)
        rules.check_size(self.attacker.beams[0], self.target)
        if not self.start.running:
            raise IllegalError(f"{self.target.name} is already {self.start.status}")
        if self.attacker.goal == "stop-jump" and not self.target.drive:
            raise IllegalError(f"{self.target.name} has no H-Space drive, so there is no jump to stop (TB-40)")

    @cached_property
    def _listed(self) -> tuple[list[Plan], bool]:
        """The plans to try, and whether they are all that there are."""
        beams, target, options = self.attacker.beams, self.target, self.options
        if self.only:
            return list(self.only), True
        if self.attacker.plan:
            return [plan_of((rules.build_attack(group, target, options) for group in self.attacker.plan), beams)], True
        every = all_plans(beams, target, options, max(30, round(self.seconds * PLANS_PER_SECOND)))
        count = max(1, min(12, round(self.seconds * 4)))
        some = every or [plan for weight in WEIGHTS for plan in heaviest_plans(beams, target, options, count, weight)]
        plans = by_promise(some)
        if self.attacker.goal == "snare":
            # To catch a ship with its Power on, it may be best to hold most of the cannons back.
            ideal = (self.start.power / 2 + self.start.available) / 2
            lone = sorted(useful_attacks(beams, target, options), key=lambda attack: abs(attack.mean - ideal))
            pairs = zip_longest((plan_of([attack], beams) for attack in lone), plans)
            plans = list(dict.fromkeys(plan for pair in pairs for plan in pair if plan))
        return plans, bool(every)

    @property
    def plans(self) -> list[Plan]:
        return self._listed[0]

    @property
    def complete(self) -> bool:
        """Whether every plan is ranked."""
        return self._listed[1] and len(self.ranked) == len(self.plans)

    @cached_property
    def _shots(self) -> dict[Attack, Shot]:
        """All plans fire in one order (A-27), so they can share the work."""
        attacks = sorted({*(attack for plan in self.plans for attack in plan.attacks), *self.fired}, key=firing_order)
        return {attack: aimed(attack, self.attacker, self.attacker.range, self.options) for attack in attacks}

    @cached_property
    def _chain(self) -> Chain:
        penalties = [each.grip.penalty for each in self._shots] + [hold.grip.penalty for hold in self.start.holds]
        return Chain(self.target, self.options, self.start.power, penalties, self.start.rerouted)

    def _volley(self, plans: Sequence[Plan], again: tuple[Attack, ...] = ()) -> Volley:
        firing: dict[Attack, list[list[int]]] = {attack: [] for attack in self._shots}
        for place, plan in enumerate(plans):
            for attack, count in Counter(plan.attacks + again).items():
                firing[attack] += [[] for _ in range(count - len(firing[attack]))]
                for repeat in firing[attack][:count]:
                    repeat.append(place)
        self._chain.budget.left -= 12 * len(plans)
        return [
            (self._shots[attack], None if len(some) == len(plans) else np.array(some))
            for attack, repeats in firing.items()
            for some in repeats
        ]

    def _round(self, array: Array, number: int, plans: Sequence[Plan], *, back: bool = False) -> Array:
        turn = "cards" if number else self.turn
        first = {"attacker": None, "cards": self.attacker_first, "target first": 0.0}.get(turn, 1.0)
        volley = () if turn == "target" else self._volley(plans, self.fired if number else ())
        return self._chain.play_round(array, volley, first, 0 if number else self.start.this_round, back=back)

    @property
    def _most_at_once(self) -> int:
        return max(16, BATCH_CELLS // (len(self._chain.modes) * len(self._chain.drains)))

    def _odds(self, plans: list[Plan]) -> list[PlanOdds]:
        chain, goal = self._chain, self.attacker.goal
        position = uncaught = chain.position(self.start, len(plans))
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
        hits = chain.snaring_hit(self.start, self._volley(plans), len(plans))
        # Each figure has yet to be written out.
        chain.budget.left -= len(plans) * (40 + 20 * self.rounds)
        columns = (np.clip(part, 0, 1).tolist() for part in (chance, hits, np.transpose(outcomes, (2, 0, 1))))
        return [
            PlanOdds(plan, met, hit, tuple(Outcome(*row) for row in rows))
            for plan, met, hit, rows in zip(plans, *columns, strict=True)
        ]

    def exactly(self, budget: Budget) -> list[PlanOdds]:
        """As many plans as the budget allows, which may be none, best first."""
        found: list[PlanOdds] = []
        slight = len(self.plans) * len(self.attacker.beams) * self.rounds * (self.start.power + 50) <= SLIGHT
        size = len(self.plans) if slight and self.options.deactivate_on != "round" else 1
        self._chain.budget = budget
        budget.left -= 30 * len(self.plans)
        with suppress(Spent), one_thread():
            while batch := self.plans[len(found) : len(found) + size]:
                before = budget.left
                found += self._odds(batch)
                # Plans share their work, so each of a larger batch costs less.
                affordable = 0.9 * budget.left * len(batch) / (before - budget.left)
                size = int(max(0, min(affordable, self._most_at_once))) if budget.left < inf else self._most_at_once
        return self._best_first(found)

    def _best_first(self, found: list[PlanOdds]) -> list[PlanOdds]:
        """Ties go to the plan that succeeds sooner, then to the one that drains more."""

        def merit(odds: PlanOdds) -> tuple[float, ...]:
            sooner = sum(getattr(outcome, status) for outcome in odds.rounds for status in SUCCESS[self.attacker.goal])
            return round(odds.chance / TIE), round(sooner / TIE), odds.plan.mean

        return sorted(found, key=merit, reverse=True)

    @cached_property
    def _ranking(self) -> tuple[list[PlanOdds], float]:
        """With the microseconds that it took."""
        budget = Budget(self.seconds * RANKING_SHARE)
        found = self.exactly(budget)
        cost = self.seconds * RANKING_SHARE * 1e6 - budget.left
        if found:
            return found, cost
        odds, self._chain.budget = self.sampled(self.plans[0], self.seconds * SAMPLING_SHARE), Budget()
        with one_thread():
            hit = self._chain.snaring_hit(self.start, self._volley([odds.plan]), 1)
        return [replace(odds, snaring_hit=float(np.clip(hit[0], 0, 1)))], cost

    @property
    def ranked(self) -> list[PlanOdds]:
        """Best first. If not even one can be worked out in the time, the most promising is sampled."""
        return self._ranking[0]

    def sampled(self, plan: Plan, seconds: float) -> PlanOdds:
        """By playing it out, with the target's own beams silent. It leaves out the snaring hit."""
        attacks = (*self.fired, *plan.attacks)
        groups = [attack.beams for attack in attacks]
        beams = [size for group in groups for size in group] or self.attacker.beams
        ship = self.attacker.but(
            **UNTOUCHED, name="A", side="A", beams=beams, plan=groups, goal="deactivate", power=None
        )
        target = self.target.but(name="T", side="T", beams=(), plan=(), range="short", flees=True)
        holds = tuple(replace(hold, attacker="A") for hold in self.start.holds)
        state = State(self.first_round, {"A": ship, "T": target}, {"T": replace(self.start, holds=holds, **NO_TOW)}, {})
        if self.turn != "cards":
            order = {"attacker": "A", "target": "T", "attacker first": "AT", "target first": "TA"}[self.turn]
            fired = {"A": tuple((attack.beams, "T") for attack in self.fired)}
            state.progress = Progress(list(order), fired=fired, begun=True)
        options = self.options.but(range_rolls=False)
        paths = Sampler(state, options, attacker_first=self.attacker_first).paths(self.rounds, Budget(seconds))["T"]
        goal = self.attacker.goal
        met = (
            count
            for path, count in paths.items()
            if ("snared" in path if goal == "snare" else path[-1] in SUCCESS[goal])
        )
        return PlanOdds(plan, sum(met) / paths.total(), None, outcomes_of(paths), paths.total())

    @cached_property
    def strategy(self) -> Strategy | None:
        """Among as many of the best plans as there is time for. None if that is too few to choose among."""
        ranked, cost = self._ranking
        allowed = self.seconds * STRATEGY_SHARE
        count = int(len(ranked) * allowed * 1e6 / (2 * cost))
        if ranked[0].samples or count < min(2, len(ranked)):
            return None
        self._chain.budget = Budget(allowed)
        with suppress(Spent), one_thread():
            return self._strategy([odds.plan for odds in ranked[:count]])
        return None

    def _strategy(self, plans: list[Plan]) -> Strategy:
        """Worked backwards from the last round, so each choice allows for the best choices after it."""
        chain, goal = self._chain, self.attacker.goal
        worth = np.zeros((len(chain.modes), len(chain.drains)))
        worth[chain.rows(*SUCCESS[goal])] = 1
        choices: list[Counts] = []
        batches = [plans[at : at + self._most_at_once] for at in range(0, len(plans), self._most_at_once)]
        for number in reversed(range(self.rounds)):
            if goal == "snare":
                worth[chain.rows("snared")] = 1
            parts = [self._round(worth[:, None].repeat(len(batch), 1), number, batch, back=True) for batch in batches]
            worths = np.concatenate(parts, axis=1)
            worth = worths.max(axis=1)
            choices.insert(0, (worths >= worth[:, None] - TIE).argmax(axis=1))
        chance = float(np.clip(worth[chain.modes[chain.mode_of(self.start)], self.start.drain], 0, 1))
        return Strategy(chance, tuple(self._advice(plans, choices)), len(plans))

    def _advice(self, plans: list[Plan], choices: list[Counts]) -> list[Advice]:
        """The choices as bands of Power, for each position that a round can begin in."""
        chain, power = self._chain, self.start.power
        position = chain.position(self.start)[:, 0]
        most = max(0, power - rules.recovery(power, self.target.recovery))
        advice: list[Advice] = []
        for number, chosen in enumerate(choices):
            if number and self.attacker.goal == "snare":
                position[chain.rows("snared")] = 0
            known = len(advice)
            drains = np.arange(most + 1) if number else np.array([self.start.drain])
            for mode in chain.running:
                row = chain.modes[mode]
                bands = np.split(drains, np.flatnonzero(np.diff(chosen[row, drains])) + 1)
                for band in bands if position[row].any() else ():
                    low, high, plan = power - int(band[-1]), power - int(band[0]), plans[chosen[row, band[0]]]
                    advice.append(
                        Advice(self.first_round + number, mode, low, high, plan, float(position[row, band].sum()))
                    )
            chain.budget.spend(40 * len(chain.running) + 25 * (len(advice) - known))
            used = np.unique(chosen)
            shared = position[:, None] * (chosen[:, None] == used[:, None])
            position = self._round(shared, number, [plans[index] for index in used]).sum(axis=1)
        return advice

    def against_power(self, plans: Sequence[Plan]) -> tuple[list[int], dict[Plan, list[float]], int]:
        """Each plan's chance of the goal against a fresh ship of each of a range of Powers around the target's.

        Where that would be slow the first plan alone is sampled, and the last figure is the fewest samples of a point.
        """
        if self.attacker.goal == "snare":
            reach = 2 * max((attack.mean for plan in plans for attack in plan.attacks), default=0)
        else:
            reach = (1 + self.rounds * 0.35) * max(plan.mean for plan in plans)
        most = min(MAX_POWER, round(max(1.5 * self.start.power, 1.5 * reach, 10)))
        # Steps of 4 keep the rounding of halves and quarters from making the lines jagged.
        step = 1 if most <= POINTS else 4 * -(-most // (4 * POINTS))
        powers = list(range(step, most + 1, step))
        # The ends come first, then points ever closer together, so that those there is time for are spread out.
        spread = [powers[-1], *(power for stride in (64, 16, 8, 4, 2, 1) for power in powers[::stride])]
        fresh = replace(self, turn="attacker", fired=(), first_round=1, only=tuple(plans))
        budget, found = Budget(self.seconds * CHART_SHARE), {}
        for power in dict.fromkeys(spread):
            if len(ranked := replace(fresh, start=Standing(power)).exactly(budget)) < len(plans):
                break
            found[power] = ranked
        if len(found) < FEWEST_POINTS:
            some, seconds = powers[:: -max(1, len(powers) // 7)], self.seconds * CHART_SHARE / 2
            found = {
                power: [replace(fresh, start=Standing(power)).sampled(plans[0], seconds / len(some))] for power in some
            }
        points = [{odds.plan: odds for odds in found[power]} for power in sorted(found)]
        curves = {plan: [point[plan].chance for point in points] for plan in plans if plan in points[0]}
        return sorted(found), curves, min(point[plans[0]].samples for point in points)


def check_question(rounds: int, seconds: float) -> None:
    whole("rounds", rounds, 1, MAX_ROUNDS)
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= MAX_SECONDS:
        raise LimitError(f"the seconds allowed must be more than 0 and at most {MAX_SECONDS}, not {quoted(seconds)}")


def outcomes_of(paths: Paths) -> tuple[Outcome, ...]:
    tallies = [Counter[Status]() for _ in next(iter(paths))]
    for path, count in paths.items():
        for tally, status in zip(tallies, path, strict=True):
            tally[status] += count
    return tuple(Outcome(*(tally[status] / paths.total() for status in get_args(Status))) for tally in tallies)
