"""A battle with people in command. Each answer plays the turn again from its snapshot, as far as it will go."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from prizecrew.dice.source import SeededDice
from prizecrew.errors import InputError
from prizecrew.fullthrust.captains.roster import CaptainLike, appoint, in_command
from prizecrew.fullthrust.decisions import Decision
from prizecrew.fullthrust.decisions.helm import Orders
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.game.answering import Answering, RememberedDice
from prizecrew.fullthrust.game.arrivals import make_due, picked_again
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.events import Event
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.play.history import History, Played, Stage
from prizecrew.play.questions import Answer, Answers, StandIn, wait


@dataclass(frozen=True)
class Turn(Stage):
    """`events` are written down when it ends. From then on it is shown from them, and never played again."""

    start: dict[str, Any]
    rolls: dict[str, list[Annotated[int, Field(ge=1, le=1000)]]] = field(default_factory=dict)

    def only(self, side: int | None) -> "Turn":
        return replace(self, answers=[answer for answer in self.answers if answer.get("side") == side])


class Forethought(NamedTuple):
    """The answers that the turn, as it stood, would come to hold if a person gave `value`."""

    turn: Turn
    value: Any
    answers: list[Answer]


def secret_seed() -> int:
    """Too long to be found by trying seeds against the dice that have been seen."""
    return secrets.randbits(128)


class Game(History[Turn, Decision, tuple[Battle, list[Event]]]):
    """A captain of None is a person. The last of `turns` is under way or, once it is over, holds the final position.

    It waits for one question, for both sides' orders, or for nothing once it is over.
    """

    NOTHING_WAITS = "the battle is over"

    def __init__(
        self,
        engagement: Engagement,
        captains: Sequence[str | None],
        seed: int | None = None,
        turns: Sequence[Turn] = (),
    ) -> None:
        super().__init__(turns)
        self.engagement = engagement
        self.captains = tuple(captains)
        self.people = [side for side, captain in enumerate(captains) if captain is None]
        self.seed = secret_seed() if seed is None else seed
        self._restored: tuple[dict[str, Any], Battle] | None = None
        self._foreseen: Forethought | None = None
        if not turns:
            deployed = engagement.start(self.seed, 0, [Captain(), Captain()])
            self.stages.append(Turn(snapshot.to_record(deployed, engagement)))
        self._resume(len(self.turns) - 1, self.turns[-1])

    @property
    def turns(self) -> Sequence[Turn]:
        return self.stages

    @property
    def battle(self) -> Battle:
        """The table as it stands, perhaps in the middle of a turn. Look, but do not change it."""
        return self._now[0]

    @property
    def events(self) -> list[Event]:
        """What has happened so far in this turn."""
        return self._now[1]

    @property
    def over(self) -> bool:
        return not self.questions

    @property
    def orders_are_secret(self) -> bool:
        return any(question.orders_are_secret for question in self.questions)

    def orders_of(self, side: int) -> list[str]:
        """This turn's, for each of its ships that began the turn in play; none until they are written."""
        return next((list(each["value"]) for each in self.turns[-1].only(side).answers if _is_orders(each)), [])

    def answer(self, answer: object, side: int | None = None) -> None:
        self._answer(answer, side)

    def fault(self, answer: object, side: int | None = None) -> str:
        """Why the answer would be refused, or "" if it would not."""
        try:
            return self.question(side).fault(answer)
        except InputError as error:
            return str(error)

    def suggestion(self, side: int | None = None, captain: CaptainLike | None = None) -> Any:
        """A bot's answer, from what this side can see. Without a `captain`, the scenario's for the side."""
        question = self.question(side)
        battle, secret = self.battle, (self.battle.dice, self.battle.luck)
        battle.dice, battle.luck = SeededDice("advice"), SeededDice("advice luck")
        try:
            return question.suggest(self.officer(question.side) if captain is None else appoint(captain))
        finally:
            battle.dice, battle.luck = secret

    def later_suggestion(self, side: int, captain: CaptainLike) -> Callable[[], Any]:
        """A `suggestion` for the present question. The game may go on while it is called."""
        twin = copy(self)
        twin.stages = list(self.stages)
        twin._go_on(self.turns[-1])
        return lambda: twin.suggestion(side, captain)

    def forethought(self, draft: object, side: int) -> Callable[[], None]:
        """Work out the bots' replies to an answer that may be coming. The game may go on while it is called.

        Nothing of them shows or is saved until that answer is given. Orders are kept whatever the answer, since a bot
        cannot see the other side's (TURN-8).
        """
        question, twin, turn = self.question(side), copy(self), self.turns[-1]
        value = question.read(draft)
        number, stage = len(self.turns) - 1, self._with(question, value)

        def think() -> None:
            answers = Answers(stage.answers, twin._stand_in())
            # What the rules refuse will be refused to the person's face.
            with suppress(InputError):
                twin._play(number, stage, answers)
                self._foreseen = Forethought(turn, value, answers.used)

        return think

    def _with(self, question: Decision, value: Any) -> Turn:
        stage, foreseen = super()._with(question, value), self._foreseen
        if not foreseen or foreseen.turn is not self.turns[-1]:
            return stage
        if foreseen.value == value:
            return replace(stage, answers=foreseen.answers)
        orders = [each for each in foreseen.answers if _is_orders(each) and each["side"] not in self.people]
        return replace(stage, answers=stage.answers + [each for each in orders if each not in stage.answers])

    def officer(self, side: int) -> Captain:
        role = self.battle.sides[side].mission.role
        return in_command(role.captain, role)

    def delegate(self, side: int | None = None) -> None:
        """Take the suggestion for this question, and for the side's others of the same kind in this turn."""
        asked, turn, bots = self.question(side), self.battle.turn, self._stand_in()
        officer = self.officer(asked.side)

        def stand_in(question: Decision) -> Any:
            alike = (question.kind, question.side, question.battle.turn) == (asked.kind, asked.side, turn)
            return question.ask(officer) if alike else bots(question)

        self._answer(self.suggestion(side), side, stand_in)

    def withdraw_secrets(self, side: int) -> None:
        """Forget the side's orders if they are still secret, as when someone else takes its seat."""
        if self.orders_are_secret:
            self._resume(len(self.turns) - 1, self.turns[-1].only(1 - side))

    def reseed(self) -> None:
        """New dice from here on, for when a player may know the seed."""
        self.seed = secret_seed()

    def rematch(self) -> Self:
        """The same fleets from the same start, with the sides swapped and new dice."""
        first = Turn(self.turns[0].start)
        first = self._arriving(first, picked_again(self.start_of(first), secrets.SystemRandom()))
        return type(self)(self.engagement, self.captains[::-1], None, [first])

    def _arriving(self, turn: Turn, due: dict[int, int]) -> Turn:
        if not due:
            return turn
        start = make_due(snapshot.from_record(turn.start, self.engagement), due)
        return replace(turn, start=snapshot.to_record(start, self.engagement))

    def start_of(self, turn: Turn) -> Battle:
        """The position in which the turn began. The latest is kept, so do not change it."""
        if self._restored is None or self._restored[0] is not turn.start:
            self._restored = turn.start, snapshot.from_record(turn.start, self.engagement)
        return self._restored[1]

    def _stand_in(self) -> StandIn:
        roles = self.engagement.scenario.sides
        bots = {side: in_command(name, roles[side]) for side, name in enumerate(self.captains) if name is not None}

        def stand_in(question: Decision) -> Any:
            if (name := self.captains[question.side]) is None:
                return wait(question)
            # Against a person a bot remembers nothing, so that it plays the same whenever it is made to think.
            return question.ask(in_command(name, roles[question.side]) if self.people else bots[question.side])

        return stand_in

    def _can_take_back(self, answer: Answer, side: int | None) -> bool:
        return answer.get("side") in self.people and side in (None, answer["side"])

    def _back_to(self, stage: Turn, place: int) -> Turn:
        kept = stage.answers[:place]
        if _is_orders(stage.answers[place]):
            # Once either side has seen the other's orders, both must be free to write new ones.
            kept = [answer for answer in kept if not _is_orders(answer)]
        return replace(stage, answers=kept)

    def _play(self, number: int, stage: Turn, answers: Answers) -> Played[Turn, tuple[Battle, list[Event]]]:
        story, captain, dice = Story(), Answering(answers, self.people), RememberedDice(self.seed, stage.rolls)
        battle = self.start_of(stage).with_captains(captain, captain, story)
        battle.dice, battle.luck = dice, SeededDice(f"{self.seed} luck")
        events, following = [], None
        if not battle.over:
            with answers.until_waiting():
                play_turn(battle)
                events = [event.to_record() for event in story.events]
                following = Turn(snapshot.to_record(battle, self.engagement))
        return Played(Turn(stage.start, dict(dice.rolls()), events=events), (battle, story.events), following)


def _is_orders(answer: Answer) -> bool:
    return answer["to"] == Orders.kind
