"""The captain and the dice of one pass through a turn. Both go by what is already known before they do anything new."""

from collections.abc import Container, Mapping
from typing import Any

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.fullthrust.decisions import Decider, Decision
from prizecrew.fullthrust.decisions.guns import Fire
from prizecrew.fullthrust.decisions.helm import Orders
from prizecrew.play.questions import Answers, Waiting

Rolls = Mapping[str, list[int]]
# A seed this long was drawn to be kept secret. A shorter one gives the same dice as it does in `battle`.
SECRET_FROM = 2**64


class Answering(Decider):
    """Commands both sides, so that it can ask for both sides' orders at once. `people` are the sides with no bot."""

    def __init__(self, answers: Answers, people: Container[int]) -> None:
        self.answers = answers
        self.people = people
        self._idle: set[int] = set()

    def checked(self, decision: Decision) -> Any:
        """`Answers` reads those that need it."""
        if isinstance(decision, Orders):
            self._wait_for_people([Orders(decision.battle, side) for side in range(decision.side, 2)])
        elif isinstance(decision, Fire):
            decision.idle = self._idle
        if not self.answers.has(decision) and decision.no_choice():
            return self.decide(decision)
        return self.answers.ask(decision)

    def _wait_for_people(self, orders: list[Orders]) -> None:
        """No bot writes its orders until every person has, so there is nothing secret to keep meanwhile."""
        unwritten = [each for each in orders if each.side in self.people and not self.answers.has(each)]
        if waiting := [each for each in unwritten if not each.no_choice()]:
            # Orders that are in wait for the other side's. If they no longer stand, their own side must hear so.
            for each in filter(self.answers.has, orders):
                self.answers.ask(each)
            raise Waiting(*waiting)


class RememberedDice(Dice):
    """Seeded dice that note what they roll. Noted faces come first, so a turn can be resumed without its seed."""

    def __init__(self, seed: int, known: Rolls) -> None:
        self.seed = seed
        self.seeded = SeededDice(seed)
        self.known = known
        self.rolled: dict[str, list[int]] = {}
        self._before: list[int] = []
        self._now: list[int] = []

    def open(self, turn: int, ship: int, purpose: int) -> None:
        key = f"{ship}/{purpose}"
        if self.seed >= SECRET_FROM:
            # The first faces of one key's streams share 32 bits of it, which a player could find by search.
            self.seeded = SeededDice(f"{self.seed}/{turn}/{key}")
        self.seeded.open(turn, ship, purpose)
        self._before = self.known.get(key, [])
        self._now = self.rolled[key] = []

    def face(self, sides: int) -> int:
        face = self.seeded.face(sides)
        if len(self._now) < len(self._before):
            face = min(self._before[len(self._now)], sides)
        self._now.append(face)
        return face

    def rolls(self) -> Rolls:
        return {key: faces for key, faces in self.rolled.items() if faces}
