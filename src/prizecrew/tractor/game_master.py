"""The game master's part in one round: asking, telling, rolling and spending Bennies (TB-47 to TB-58)."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from prizecrew.play.questions import Answers
from prizecrew.tractor.cards import JOKERS
from prizecrew.tractor.notation import signed
from prizecrew.tractor.options import Options
from prizecrew.tractor.questions import Prompt, decision, result_of, roll_question
from prizecrew.tractor.rolls import ConfirmRoll, DamageRoll, Result, Roll, TraitRoll
from prizecrew.tractor.rulings import Ruling
from prizecrew.tractor.state import GM, Event, State


class GameMaster:
    def __init__(self, state: State, options: Options, seed: int, answers: Answers) -> None:
        self.state, self.options, self.seed, self.answers = state, options, seed, answers
        self.events: list[Event] = []
        self._rolled: Counter[str] = Counter()

    def tell(self, kind: str, ship: str | None, text: str, rule: str = "", **facts: Any) -> None:
        self.events.append(Event(self.state.round, kind, ship, text, rule, facts))

    def ask(self, put: Callable[[], Prompt | None]) -> Any:
        """The answer to a question. The GM may rule instead: it is then put afresh, or None if it no longer arises."""
        while question := put():
            if not self.answers.has(question):
                return self.answers.take(question)
            given = self.answers.take(question)
            if not (isinstance(given, dict) and "ruling" in given):
                return question.read(given)
            self.events.append(Ruling.read(given).apply(self.state, self.options))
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
        purses = [crewed.who(post)] if crewed.crew[post].player else [crewed.who(post), GM]
        return next((purse for purse in purses if self.state.bennies.get(purse)), None)

    def spends_benny(self, ship: str, post: str, why: str, wise: bool, matters: Callable[[], object]) -> bool:
        def put() -> Prompt | None:
            if not matters() or not (purse := self.purse(ship, post)):
                return None
            text = f"Does {self.state.ships[ship].who(post)} spend a Benny {why}?"
            choices = {"yes": f"spend one ({purse} has {self.state.bennies[purse]})", "no": "let it stand"}
            return decision("benny", text, ship, "TB-54", choices, "yes" if wise else "no")

        if self.ask(put) != "yes" or not (purse := self.purse(ship, post)):
            return False
        self.state.bennies[purse] -= 1
        left = self.state.bennies[purse]
        self.tell("benny", ship, f"A Benny is spent {why}; {purse} has {left} left.", "TB-54", purse=purse, left=left)
        return True

    def roll(
        self,
        ship: str,
        post: str,
        rule: str,
        build: Callable[[], Roll | None],
        enough: Callable[[Result], bool],
        wise: Callable[[Result], bool],
    ) -> Result | None:
        """TB-54: roll, offer Bennies until the result is `enough`, and keep the best. None if the roll lapses."""
        best = None
        while (latest := self._throw(ship, post, rule, build)) and (roll := build()):
            kept = latest if best is None else max(best, latest, key=lambda result: (not result.critical, result.total))
            if kept is not latest:
                self.tell("kept", ship, f"The better total, {kept.total}, is kept.", "TB-54")
            best = kept
            if isinstance(roll, DamageRoll):  # TB-58
                allowed = self.options.swade or self.state.ships[ship].crew[post].rerolls_damage
            else:
                allowed = not (self.options.swade and latest.critical)
            why = f"to reroll {roll.name} {best.total}"
            if enough(best) or not allowed or not self.spends_benny(ship, post, why, wise(best), build):
                return best if build() else None
        return None

    def _throw(self, ship: str, post: str, rule: str, build: Callable[[], Roll | None]) -> Result | None:
        if not (first := build()):
            return None
        key = self.key(f"{ship}/{first.name}")

        def describe(roll: Roll) -> str:
            who = ship if isinstance(roll, DamageRoll) else self.state.ships[ship].who(post)
            reasons = ", ".join(f"{modifier.value:+} {modifier.reason}" for modifier in roll.modifiers)
            at = f" at {signed(roll.modifier) or 0}" if reasons and isinstance(roll, TraitRoll) else ""
            return f"{who} rolls {roll.name}, {roll}{at}{f' ({reasons})' if reasons else ''}"

        def put() -> Prompt | None:
            return roll_question(roll, describe(roll), ship, rule, key) if (roll := build()) else None

        if (answer := self.ask(put)) is None or not (roll := build()):
            return None
        result = result_of(roll, answer)
        faces = ", ".join("+".join(map(str, die)) for die in result.dice)
        text = f"{describe(roll)}: {f'[{faces}] ' if faces else ''}total {result.total}."
        facts = {"roll": roll.name, "modifier": roll.modifier, "total": result.total, **answer}
        self.tell("roll", ship, text, rule, **facts)
        if isinstance(roll, TraitRoll):
            if roll.needs_confirming(result, self.options):
                confirm = ConfirmRoll("to confirm a critical failure", ())
                check = self._throw(ship, post, "TB-58", lambda: build() and confirm)
                result = replace(result, critical=bool(check and check.critical))
            if result.critical:
                self.tell(
                    "critical", ship, "A critical failure, whatever the modifiers. The GM adds a mishap.", "TB-51"
                )
        return result
