"""Playing a position out many times, by the referee's own rules, with nobody asked and nothing told."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from prizecrew.dice.source import Dice
from prizecrew.play.questions import Answers
from prizecrew.tractor import tactics
from prizecrew.tractor.budget import Budget
from prizecrew.tractor.game_master import Gain, GameMaster
from prizecrew.tractor.guns import Guns
from prizecrew.tractor.initiative import Initiative
from prizecrew.tractor.model import Model
from prizecrew.tractor.notation import Beams
from prizecrew.tractor.options import Options, Word
from prizecrew.tractor.questions import Prompt
from prizecrew.tractor.referee import Referee
from prizecrew.tractor.rolls import Result, Roll
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.state import Event, State, Status
from prizecrew.tractor.tactics import Groups

# How often a ship went through each run of states, one for each round's end.
Paths = Counter[tuple[Status, ...]]
MOST_SAMPLES = 1_000_000
# In microseconds: a round, a ship's part in it, choosing a target, an attack, a roll, a die, and weighing a Benny.
ROUND, SHIP, AIM, ATTACK, ROLL, DIE, BENNY = 35, 25, 25, 14, 9, 1, 90


class Policy(Model):
    """Bennies are spent never, as the encounter suggests (S-13), or after every failed trait roll."""

    bennies: Annotated[Literal["none", "advised", "always"], Word] = "none"
    jokers: bool = False


@dataclass
class Sampler:
    """`plan_for` gives a ship's groups against a target. `attacker_first` stacks the cards of a duel."""

    start: State
    options: Options
    policy: Policy = Policy()  # noqa: RUF009  (it is frozen)
    plan_for: Callable[[str, str], Groups] = lambda attacker, target: ()
    attacker_first: float | None = None
    seed: int = 0

    def paths(self, rounds: int, budget: Budget) -> dict[str, Paths]:
        """For each ship with Power. Encounter n of a seed is always the same one, and at least one is played."""
        start, dice = self.start.copy(), _QuickDice(self.seed)
        if start.progress.recovered:
            start.close_round()
            start.round += 1
        # Whoever holds an action is taken to act in its place in the order.
        start.progress.holding.clear()
        paths: dict[str, Paths] = {name: Counter() for name in start.targets}
        for played in range(1, MOST_SAMPLES + 1):
            ends = self._play(_Unasked(self, start.copy(), dice, budget), rounds)
            for name, tally in paths.items():
                tally[tuple(end[name] for end in ends)] += 1
            if not budget.allows_another(played):
                break
        return paths

    def _play(self, gm: "_Unasked", rounds: int) -> list[dict[str, Status]]:
        state, referee = gm.state, Referee(gm)
        referee.guns, ends = _Planned(gm, referee.helm), []
        for number in range(rounds):
            referee.initiative = _Dealt(gm)
            referee.finish_round()
            gm.budget.left -= ROUND + len(state.ships) * (SHIP + 2 * len(state.ships))
            ends.append({name: standing.status for name, standing in state.standings.items()})
            state.close_round()
            state.round += 1
            if number < rounds - 1 and referee.settled():
                break
        return ends + ends[-1:] * (rounds - len(ends))


class _QuickDice(Dice):
    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def face(self, sides: int) -> int:
        return 1 + int(self.fraction() * sides)

    def roll(self, count: int, sides: int, what: str) -> list[int]:
        return [1 + int(self.fraction() * sides)] if count == 1 else [self.face(sides) for _ in range(count)]


class _Unasked(GameMaster):
    def __init__(self, sampler: Sampler, state: State, dice: _QuickDice, budget: Budget) -> None:
        super().__init__(state, sampler.options, sampler.seed, Answers())
        self.sampler, self.dice, self.budget = sampler, dice, budget

    def tell(self, kind: str, ship: str | None, text: str, rule: str = "", **facts: Any) -> None:
        pass

    def hear(self, events: list[Event]) -> None:
        pass

    def ask(self, put: Callable[[], Prompt | None]) -> Any:
        return question.advise() if (question := put()) and question.advise else None

    def joker(self, ship: str) -> bool:
        return self.sampler.policy.jokers and super().joker(ship)

    def purse(self, ship: str, post: str) -> str | None:
        return None if self.sampler.policy.bennies == "none" else super().purse(ship, post)

    def _wants_benny(
        self, ship: str, post: str, why: str, gain: Gain | None, failed: bool, matters: Callable[[], object]
    ) -> bool:
        if self.sampler.policy.bennies == "always":
            return failed
        self.budget.left -= BENNY * bool(gain)
        return self.wise(ship, gain)

    def _dice_for(self, ship: str, post: str, rule: str, build: Callable[[], Roll | None]) -> Result | None:
        if not (roll := build()):
            return None
        result = roll.throw(self.dice)
        self.budget.left -= ROLL + DIE * len(result.dice)
        return result


class _Planned(Guns):
    gm: _Unasked

    def turn(self, name: str, may_wait: bool) -> str | None:
        """It keeps to a target for as long as the encounter would advise that."""
        state, options = self.state, self.options
        stop_at = ("free",) if state.ships[name].goal == "snare" else ("free", "snared")
        while not self.hindrance(name) and (found := tactics.worth_firing(state, options, name)):
            aim = found[1]
            plan = self.gm.sampler.plan_for(name, aim)
            self.gm.budget.left -= AIM + 2 * len(state.ships)
            for attack in tactics.still_to_fire(state, options, name, aim, plan, state.fired(name)):
                if state.status(aim) in stop_at:
                    self.gm.budget.left -= ATTACK
                    self.fire(name, attack.beams + attack.wasted, aim)
            if state.status(aim) in stop_at:
                break
        return None

    def announce(self, name: str, group: Beams, aim: str, attack: Attack) -> None:
        pass


class _Dealt(Initiative):
    gm: _Unasked

    def __init__(self, gm: _Unasked) -> None:
        super().__init__(gm)
        self.dealt = list(gm.state.cards.values())

    def hands_for(self, ships: Callable[[], list[str]], fresh: bool) -> list[list[str]]:
        if (first := self.gm.sampler.attacker_first) is None:
            return self.draw(ships(), self.gm.dice, fresh)
        return [["AS"], ["2C"]] if self.gm.dice.fraction() < first else [["2C"], ["AS"]]
