"""The odds for a whole scene: exact for several attackers on one target, and otherwise sampled."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import get_args

import numpy as np

from prizecrew.dice.threads import one_thread
from prizecrew.errors import IllegalError
from prizecrew.tractor import tactics
from prizecrew.tractor.budget import SECONDS, Budget, Spent
from prizecrew.tractor.chain import Chain, Volley
from prizecrew.tractor.hits import Array, aimed
from prizecrew.tractor.odds import Outcome, check_question, outcomes_of
from prizecrew.tractor.options import Options
from prizecrew.tractor.plans import Plan, plan_of, useful_attacks
from prizecrew.tractor.sampling import Policy, Sampler
from prizecrew.tractor.state import Fired, Progress, State, Status
from prizecrew.tractor.tactics import Groups

# Of the time allowed: choosing the ships' plans, trying for an exact answer, and sampling.
PLANS_SHARE, EXACT_SHARE, SAMPLING_SHARE = 0.08, 0.2, 0.45
# Every order of more ships than this would take too long.
MOST_IN_ORDER = 7
# With others firing too, a slightly better chance alone is worth less than more drain.
NEAR = 0.01


@dataclass(frozen=True)
class Fates:
    """Each ship's chances as each round ends, from this many `samples`, or exactly if there were none."""

    rounds: dict[str, tuple[Outcome, ...]]
    samples: int = 0


@dataclass(eq=False)
class Scene:
    """Every ship does as it is advised, but fires the same plan at a target every round. No action is held."""

    state: State
    options: Options
    rounds: int = 3
    policy: Policy = field(default_factory=Policy)
    seconds: float = SECONDS
    seed: int = 0

    def __post_init__(self) -> None:
        check_question(self.rounds, self.seconds)
        self.state = self.state.copy()
        if not self.state.targets:
            raise IllegalError("no ship has a size and Power, so there is nothing to work out")
        if self.state.progress.recovered:
            self.state.close_round()
            self.state.round += 1
        self._plans: dict[tuple[str, str], Groups] = {}

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """Each ship with each enemy that its beams could harm, now or after a restart."""
        state = self.state
        there = {name: ship for name, ship in state.present.items() if state.status(name) != "escaped"}
        return [
            (name, aim)
            for name, ship in there.items()
            for aim, target in there.items()
            if ship.military and aim in state.standings and state.hostile(name, aim) and not target.unresisting
            if ship.beams[0] >= target.hull and useful_attacks(ship.beams[:1], target, self.options)
        ]

    def groups(self, name: str, aim: str) -> Groups:
        """The best plan for the ship's goal if it were alone, as things stand."""
        if (name, aim) not in self._plans:
            self._plans[name, aim] = ()
            seconds, state = self.seconds * PLANS_SHARE / max(1, len(self.pairs)), self.state
            if not state.ships[name].plan and (seconds >= tactics.TOO_SHORT or state.ships[name].goal == "snare"):
                # Where there is no such question, the ship goes by mean damage.
                with suppress(IllegalError):
                    question = tactics.duel(replace(state, progress=Progress()), self.options, name, aim, "attacker")
                    attacks = tactics.best_plan(replace(question, rounds=min(3, self.rounds)), seconds, NEAR)
                    self._plans[name, aim] = tuple(attack.beams for attack in attacks)
        return self._plans[name, aim]

    def plan(self, name: str, aim: str, fired: Fired = ()) -> Plan:
        attacks = tactics.still_to_fire(self.state, self.options, name, aim, self.groups(name, aim), fired)
        return plan_of(attacks, self.state.ships[name].beams)

    @cached_property
    def fates(self) -> Fates:
        seconds = self.seconds * SAMPLING_SHARE
        if not self.why_sampled and (exact := self._exactly()):
            return exact
        if not self.why_sampled:
            seconds -= self.seconds * EXACT_SHARE
        sampler = Sampler(self.state, self.options, self.policy, self.groups, seed=self.seed)
        with one_thread():
            paths = sampler.paths(self.rounds, Budget(seconds))
        return Fates({name: outcomes_of(each) for name, each in paths.items()}, next(iter(paths.values())).total())

    @cached_property
    def why_sampled(self) -> str:
        """What the scene has that an exact answer would have to leave out, if anything."""
        state, options = self.state, self.options
        aims, firing = {aim for _, aim in self.pairs}, {name for name, _ in self.pairs}
        ships = [state.ships[name] for name in (*aims, *firing)]
        others = (name for name in state.targets if name not in aims and state.status(name) != "escaped")
        reasons = {
            "Bennies": self.policy.bennies != "none" and any(state.bennies.values()),
            "Jokers": self.policy.jokers,
            "more than one ship under fire": len(aims) > 1,
            "no ship under fire": not aims,
            "ranges that open and close": options.range_rolls,
            "only a round's damage deactivating": options.deactivate_on == "round",
            "crew who are Shaken": state.shaken or state.progress.reeling,
            "Edges for action cards": any(ship.level_headed or ship.quick for ship in ships),
            "fire that stops at a snare": any(state.ships[name].goal == "snare" for name in firing),
            "many ships": len(firing) >= MOST_IN_ORDER,
            "a ship that may restart": any(
                it.status == "deactivated" and it.power and not it.holds for it in state.standings.values()
            ),
            "other ships that may move or recover": any(
                state.status(name) != "free"
                or (state.ships[name].drive and tactics.flees(state, name))
                or (name in firing and not state.has_power_to_fire(name))
                for name in others
                if state.running(name)
            ),
        }
        return next((reason for reason, applies in reasons.items() if applies), "")

    def _exactly(self) -> Fates | None:
        state, options, aim = self.state, self.options, self.pairs[0][1]
        firing = [name for name, _ in self.pairs if state.running(name) and state.band(name, aim) != "beyond"]

        def volley(name: str, fired: Fired = ()) -> Volley:
            ship, band = state.ships[name], state.band(name, aim)
            return [(aimed(attack, ship, band, options), None) for attack in self.plan(name, aim, fired).attacks]

        volleys = {name: volley(name) for name in firing}
        rest = {name: volley(name, state.fired(name)) for name in firing}
        now, target = state.standings[aim], state.ships[aim]
        penalties = [shot.attack.grip.penalty for each in (*volleys.values(), *rest.values()) for shot, _ in each]
        penalties += [hold.grip.penalty for hold in now.holds]
        target = target if tactics.flees(state, aim) else target.but(drive=False)
        chain = Chain(target, options, now.power, penalties, now.rerouted)
        chain.budget = Budget(self.seconds * EXACT_SHARE)
        position, outcomes = chain.position(now), []
        with suppress(Spent), one_thread():
            for number in range(self.rounds):
                if number or (order := self._known_order(aim, firing)) is None:
                    position = _in_any_order(chain, position, [*volleys.values(), None])
                else:
                    for name in order:
                        position = chain.turn(position) if name == aim else chain.fire(position, rest[name])
                position = chain.recover(position)
                chances = (position[chain.rows(status)].sum() for status in get_args(Status))
                outcomes.append(Outcome(*(float(np.clip(chance, 0, 1)) for chance in chances)))
            unchanged = {
                name: (Outcome(*(float(status == state.status(name)) for status in get_args(Status))),) * self.rounds
                for name in state.targets
            }
            return Fates(unchanged | {aim: tuple(outcomes)})
        return None

    def _known_order(self, aim: str, firing: list[str]) -> list[str] | None:
        """Who has yet to act in the first round, unless its cards are undrawn."""
        state, progress = self.state, self.state.progress
        if not progress.begun and state.round > 1:
            return None
        order = (
            progress.to_act if progress.begun else [it for it in state.ships if state.ships[it].side == state.opener]
        )
        parts = dict.fromkeys(firing, "guns") | ({aim: "helm"} if state.round > 1 else {})
        return [name for name in order if name in parts and (name, parts[name]) not in progress.done]


def _in_any_order(chain: Chain, position: Array, turns: list[Volley | None]) -> Array:
    """TB-55: each order is as likely as any other. None is the target's turn.

    The mean over the orders of some ships is the mean, over which of them is last, of the same for the rest.
    """
    after: dict[tuple[int, ...], Array] = {(): position}
    for count in range(1, len(turns) + 1):
        sets = {some: np.zeros_like(position) for some in combinations(range(len(turns)), count)}
        for last, turn in enumerate(turns):
            having = [some for some in sets if last in some]
            before = np.concatenate([after[tuple(each for each in some if each != last)] for some in having], axis=1)
            moved = chain.turn(before) if turn is None else chain.fire(before, turn)
            for place, some in enumerate(having):
                sets[some] += moved[:, place : place + 1] / count
        after = sets
    return after[tuple(range(len(turns)))]
