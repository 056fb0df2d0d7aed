"""The captain and the dice of one pass through a turn. Both go by what is already known before they do anything new."""

from collections.abc import Container, Mapping
from typing import Any

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.fullthrust.game import questions as q
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.play.questions import Answers, Waiting

Rolls = Mapping[str, list[int]]
# A seed this long was drawn to be kept secret. A shorter one gives the same dice as it does in `battle`.
SECRET_FROM = 2**64


class Answering(Captain):
    """Commands both sides, so that it can ask for both sides' orders at once. `people` are the sides with no bot."""

    def __init__(self, answers: Answers, people: Container[int]) -> None:
        self.answers = answers
        self.people = people
        self._idle: set[int] = set()
        self._aimed: Ship | None = None

    def _waits(self, question: q.Question) -> bool:
        return question.side in self.people and not self.answers.has(question) and not question.no_choice()

    def _settle(self, question: q.Question) -> Any:
        if not self.answers.has(question) and question.no_choice():
            return question.carry_out(question.ask(Captain()))
        return question.carry_out(self.answers.ask(question))

    def write_orders(self, battle: Battle, side: int) -> list[Order]:
        # No bot writes its orders until every person has, so there is nothing secret to keep meanwhile.
        both = [q.Orders(battle, each) for each in (0, 1)]
        if waiting := [question for question in both[side:] if self._waits(question)]:
            # Orders that are in wait for the other side's. If they no longer stand, their own side must hear so.
            for question in filter(self.answers.has, both[side:]):
                self.answers.ask(question)
            raise Waiting(*waiting)
        orders: list[Order] = self._settle(both[side])
        return orders

    def come_back(self, battle: Battle, ship: Ship) -> float | None:
        along: float | None = self._settle(q.ComeBack(battle, ship))
        return along

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        flight: Flight = self._settle(q.Fly(battle, group, orders))
        return flight

    def launch_salvos(self, battle: Battle, ship: Ship, orders: list[Order]) -> list[Salvo]:
        salvos: list[Salvo] = self._settle(q.Launch(battle, ship, orders))
        return salvos

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        flight: Flight | None = self._settle(q.Dash(battle, group))
        return flight

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        target: Ship | Craft | None = self._settle(q.Strike(battle, group))
        return target

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        foe: Group | None = self._settle(q.Dogfight(battle, group))
        return foe

    def defend(self, battle: Battle, side: int) -> None:
        self._settle(q.Defend(battle, side))

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        """A person picks the ship and its targets in one answer."""
        ship: Ship = self._settle(q.Fire(battle, waiting, self._idle))
        self._aimed = ship
        return ship

    def aim(self, battle: Battle, ship: Ship) -> None:
        if ship is not self._aimed:
            self._settle(q.Fire(battle, [ship], self._idle))

    def board(self, battle: Battle, ship: Ship, targets: list[Ship]) -> Ship | None:
        target: Ship | None = self._settle(q.Board(battle, ship, targets))
        return target

    def repair(self, battle: Battle, ship: Ship) -> None:
        self._settle(q.Repair(battle, ship))

    def save_core(self, battle: Battle, ship: Ship) -> int:
        return int(self._settle(q.SaveCore(battle, ship)))

    def accept_surrender(self, battle: Battle, ship: Ship) -> bool:
        return bool(self._settle(q.Surrender(battle, ship)))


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
