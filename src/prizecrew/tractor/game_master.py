"""The game master's part in one round: asking, telling, rolling and spending Bennies (TB-47 to TB-58)."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from prizecrew.play.questions import Answers
from prizecrew.tractor.cards import JOKERS
from prizecrew.tractor.options import Options
from prizecrew.tractor.questions import Prompt, decision, result_of, roll_question
from prizecrew.tractor.rolls import ConfirmRoll, DamageRoll, Result, Roll, TraitRoll, described
from prizecrew.tractor.rulings import Ruling
from prizecrew.tractor.state import GM, Event, State

# S-13: a Benny is suggested if it moves the odds by this much, and as much again for each that the ship has spent
# this round.
BENNY_BAR = 0.1
# How far a Benny would move the chance of a capture. It is worked out only if someone asks.
Gain = Callable[[], float]


class GameMaster:
    def __init__(self, state: State, options: Options, seed: int, answers: Answers) -> None:
        self.state, self.options, self.seed, self.answers = state, options, seed, answers
        self.events: list[Event] = []
        self._rolled: Counter[str] = Counter()

    def tell(self, kind: str, ship: str | None, text: str, rule: str = "", **facts: Any) -> None:
        self.events.append(Event(self.state.round, kind, ship, text, rule, facts))

    def hear(self, events: list[Event]) -> None:
        self.events += events

    def ask(self, put: Callable[[], Prompt | None]) -> Any:
        """The answer to a question. The GM may rule instead: it is then put afresh, or None if it no longer arises."""
        while question := put():
            if not self.answers.has(question):
                return self.answers.take(question)
            given = self.answers.take(question)
            if not (isinstance(given, dict) and "ruling" in given):
                return question.read(given)
            self.hear(Ruling.read(given).apply(self.state, self.options))
        return None

    def key(self, purpose: str) -> str:
        """Names the seeded dice for the next roll of this purpose."""
        self._rolled[purpose] += 1
        return f"{self.seed}/{self.state.round}/{purpose}/{self._rolled[purpose]}"

    def joker(self, ship: str) -> bool:
        return self.state.cards.get(ship) in JOKERS

    def purse(self, ship: str, post: str) -> str | None:
        """TB-54: whose Benny this character would spend. The GM's may go to anyone but a player."""
        crewed = self.state.ships[ship]
        purses = [crewed.who(post)] if crewed.member(post).player else [crewed.who(post), GM]
        return next((purse for purse in purses if self.state.bennies.get(purse)), None)

    def bar(self, ship: str) -> float:
        return BENNY_BAR * (1 + self.state.progress.bennies_spent.get(ship, 0))

    def spends_benny(
        self, ship: str, post: str, why: str, gain: Gain | None, failed: bool, matters: Callable[[], object]
    ) -> bool:
        """With no `gain` to weigh, none is suggested. `failed` is whether a trait roll has."""
        if not self.purse(ship, post) or not self._wants_benny(ship, post, why, gain, failed, matters):
            return False
        if not (purse := self.purse(ship, post)):
            return False
        self.state.bennies[purse] -= 1
        spent, left = self.state.progress.bennies_spent, self.state.bennies[purse]
        spent[ship] = spent.get(ship, 0) + 1
        self.tell("benny", ship, f"A Benny is spent {why}; {purse} has {left} left.", "TB-54", purse=purse, left=left)
        return True

    def _wants_benny(
        self, ship: str, post: str, why: str, gain: Gain | None, failed: bool, matters: Callable[[], object]
    ) -> bool:
        def explain() -> str:
            if not gain:
                return ""
            moved, bar = gain(), self.bar(ship)
            points = "less than a point" if moved < 0.01 else f"{int(100 * moved)} in 100"
            return f"It moves the odds of a capture by {points}; one is suggested from {100 * bar:.0f} (S-13)."

        def put() -> Prompt | None:
            if not matters() or ship in self.state.progress.left or not (purse := self.purse(ship, post)):
                return None
            text = f"Does {self.state.ships[ship].who(post)} spend a Benny {why}?"
            choices = {"yes": f"spend one ({purse} has {self.state.bennies[purse]})", "no": "let it stand"}
            question = decision("benny", text, ship, "TB-54", choices, lambda: "yes" if self.wise(ship, gain) else "no")
            question.explain = explain
            return question

        return bool(self.ask(put) == "yes")

    def wise(self, ship: str, gain: Gain | None) -> bool:
        return gain is not None and gain() >= self.bar(ship)

    def roll(
        self,
        ship: str,
        post: str,
        rule: str,
        build: Callable[[], Roll | None],
        enough: Callable[[Result], bool],
        gain: Callable[[Any, Result], float] | None = None,
    ) -> Result | None:
        """TB-54: roll, offer Bennies until the result is `enough`, and keep the best. None if the roll lapses."""
        best = None
        while (latest := self._throw(ship, post, rule, build)) and (roll := build()):
            kept = latest if best is None else max(best, latest, key=lambda result: (not result.critical, result.total))
            if kept is not latest:
                self.tell("kept", ship, f"The better total, {kept.total}, is kept.", "TB-54")
            best = kept
            if isinstance(roll, DamageRoll):  # TB-58
                allowed = self.options.swade or self.state.ships[ship].member(post).rerolls_damage
            else:
                allowed = not (self.options.swade and latest.critical)
            why = f"to reroll {roll.name} {best.total}"
            weigh, failed = (
                partial(gain, roll, best) if gain else None,
                isinstance(roll, TraitRoll) and not best.success,
            )
            if enough(best) or not allowed or not self.spends_benny(ship, post, why, weigh, failed, build):
                return best if build() else None
        return None

    def _throw(self, ship: str, post: str, rule: str, build: Callable[[], Roll | None]) -> Result | None:
        if not (result := self._dice_for(ship, post, rule, build)):
            return None
        if isinstance(roll := build(), TraitRoll):
            if roll.needs_confirming(result, self.options):
                confirm = ConfirmRoll("to confirm a critical failure", ())
                check = self._throw(ship, post, "TB-58", lambda: build() and confirm)
                result = replace(result, critical=bool(check and check.critical))
            if result.critical:
                text = "A critical failure, whatever the modifiers. The GM adds a mishap."
                self.tell("critical", ship, text, "TB-51")
        return result

    def _dice_for(self, ship: str, post: str, rule: str, build: Callable[[], Roll | None]) -> Result | None:
        if not (first := build()):
            return None
        key = self.key(f"{ship}/{first.name}")

        def describe(roll: Roll) -> str:
            return described(ship if isinstance(roll, DamageRoll) else self.state.ships[ship].who(post), roll)

        def put() -> Prompt | None:
            return roll_question(roll, describe(roll), ship, rule, key) if (roll := build()) else None

        if (answer := self.ask(put)) is None or not (roll := build()):
            return None
        result = result_of(roll, answer)
        facts = {"roll": roll.name, "modifier": roll.modifier, "total": result.total, **answer}
        self.tell("roll", ship, f"{describe(roll)}: {result}.", rule, **facts)
        return result
