"""A battle with people in command. Each answer plays the turn again from its snapshot, as far as it will go."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from prizecrew.dice.answers import Answer
from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError, InputError
from prizecrew.fullthrust.captains.roster import CaptainLike, appoint
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.game.answering import Answering, RememberedDice, Rolls, Staff, Waiting
from prizecrew.fullthrust.game.questions import Orders, Question
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.events import Event
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.turn.phases import play_turn


@dataclass(frozen=True)
class Turn:
    """`events` are written down when it ends. From then on it is shown from them, and never played again."""

    start: dict[str, Any]
    answers: Sequence[Answer] = ()
    rolls: Rolls = field(default_factory=dict)
    events: Sequence[dict[str, Any]] = ()

    def without(self, side: int) -> "Turn":
        return replace(self, answers=[answer for answer in self.answers if answer.request.side != side])


@dataclass(frozen=True)
class _Pass:
    """How far a turn got. With no questions, it got to the end."""

    turn: Turn
    battle: Battle
    events: list[Event]
    questions: Sequence[Question]


class _Refused(Exception):
    def __init__(self, error: InputError, accepted: list[Answer]) -> None:
        self.error = error
        self.accepted = accepted


def first_turn(engagement: Engagement, seed: int) -> Turn:
    return Turn(snapshot.to_record(engagement.start(seed, 0, [Captain(), Captain()]), engagement))


class Game:
    """A captain of None is a person. The last of `turns` is under way or, once it is over, holds the final position."""

    def __init__(
        self, engagement: Engagement, captains: Sequence[str | None], seed: int, turns: Sequence[Turn] = ()
    ) -> None:
        self.engagement = engagement
        self.captains = tuple(captains)
        self.seed = seed
        self._restored: tuple[dict[str, Any], Battle] | None = None
        self._resume(list(turns) or [first_turn(engagement, seed)])

    @property
    def battle(self) -> Battle:
        """The table as it stands, perhaps in the middle of a turn. Look, but do not change it."""
        return self._now.battle

    @property
    def events(self) -> list[Event]:
        """What has happened so far in this turn."""
        return self._now.events

    @property
    def questions(self) -> Sequence[Question]:
        """What the game is waiting for: one question, both sides' orders, or nothing once it is over."""
        return self._now.questions

    @property
    def over(self) -> bool:
        return not self.questions

    @property
    def orders_are_secret(self) -> bool:
        return any(question.early for question in self.questions)

    def question(self, side: int | None = None) -> Question:
        for question in self.questions:
            if side in (None, question.side):
                return question
        raise IllegalError("the battle is over" if self.over else "it is the other side's turn to decide")

    def orders_of(self, side: int) -> list[str]:
        """This turn's, for each of its ships that began the turn in play; none until they are written."""
        written = (each for each in self.turns[-1].answers if each.request.kind == Orders.kind)
        return next((list(each.value) for each in written if each.request.side == side), [])

    def answer(self, answer: object, side: int | None = None) -> None:
        """An answer that is refused changes nothing."""
        self._advance(self._with(answer, side), self._staff())

    def fault(self, answer: object, side: int | None = None) -> str:
        """Why the answer would be refused, or "" if it would not."""
        try:
            self._pass(self._with(answer, side)[-1], lambda question: None)
        except _Refused as refused:
            return str(refused.error)
        except InputError as error:
            return str(error)
        return ""

    def suggestion(self, side: int | None = None, captain: CaptainLike | None = None) -> Any:
        """A bot's answer, from what this side can see. Without a `captain`, the scenario's for the side."""
        question = self.question(side)
        battle, secret = self.battle, (self.battle.dice, self.battle.luck)
        battle.dice, battle.luck = SeededDice("advice"), SeededDice("advice luck")
        try:
            return question.suggest(self.officer(question.side) if captain is None else appoint(captain))
        finally:
            battle.dice, battle.luck = secret

    def officer(self, side: int) -> Captain:
        return appoint(self.battle.sides[side].mission.role.captain)

    def delegate(self, side: int | None = None) -> None:
        """Take the suggestion for this question, and for the side's others of the same kind in this turn."""
        asked, turn, staff = self.question(side), self.battle.turn, self._staff()
        officer = self.officer(asked.side)

        def standing_in(question: Question) -> Captain | None:
            alike = (question.kind, question.side, question.battle.turn) == (asked.kind, asked.side, turn)
            return officer if alike else staff(question)

        self._advance(self._with(self.suggestion(side), side), standing_in)

    def can_undo(self, side: int | None = None) -> bool:
        return self._last_answer(side) is not None

    def undo(self, side: int | None = None) -> None:
        """Go back to the last question that this side, or any person, answered. The same dice are waiting."""
        if (last := self._last_answer(side)) is None:
            raise IllegalError("there is nothing to undo")
        number, place = last
        turn = self.turns[number]
        kept = turn.answers[:place]
        if turn.answers[place].request.kind == Orders.kind:
            # Once either side has seen the other's orders, both must be free to write new ones.
            kept = [answer for answer in kept if answer.request.kind != Orders.kind]
        self._resume([*self.turns[:number], Turn(turn.start, kept, turn.rolls)])

    def withdraw_secrets(self, side: int) -> None:
        """Forget the side's orders if they are still secret, as when someone else takes its seat."""
        if self.orders_are_secret:
            self._resume([*self.turns[:-1], self.turns[-1].without(side)])

    def _last_answer(self, side: int | None) -> tuple[int, int] | None:
        people = [each for each in (0, 1) if self.captains[each] is None and side in (None, each)]
        for number in reversed(range(len(self.turns))):
            answers = self.turns[number].answers
            for place in reversed(range(len(answers))):
                if answers[place].request.side in people:
                    return number, place
        return None

    def start_of(self, turn: Turn) -> Battle:
        """The position in which the turn began. The latest is kept, so do not change it."""
        if self._restored is None or self._restored[0] is not turn.start:
            self._restored = turn.start, snapshot.from_record(turn.start, self.engagement)
        return self._restored[1]

    def _with(self, answer: object, side: int | None) -> list[Turn]:
        question, turn = self.question(side), self.turns[-1]
        return [
            *self.turns[:-1],
            replace(turn, answers=[*turn.answers, Answer(question.request, question.read(answer))]),
        ]

    def _staff(self) -> Staff:
        bots = [None if name is None else appoint(name) for name in self.captains]
        return lambda question: bots[question.side]

    def _resume(self, turns: list[Turn]) -> None:
        """A stored answer that the rules no longer allow is asked for again."""
        staff = self._staff()
        while True:
            try:
                turns[-1] = self._pass(turns[-1], staff).turn
                break
            except _Refused as refused:
                if len(refused.accepted) >= len(turns[-1].answers):
                    raise refused.error from None
                turns[-1] = replace(turns[-1], answers=refused.accepted)
        self._advance(turns, staff)

    def _advance(self, turns: list[Turn], staff: Staff) -> None:
        while True:
            try:
                now = self._pass(turns[-1], staff)
            except _Refused as refused:
                raise refused.error from None
            if now.questions or not now.events:
                self.turns, self._now = [*turns[:-1], now.turn], now
                return
            turns[-1] = replace(now.turn, events=[event.to_record() for event in now.events])
            turns.append(Turn(snapshot.to_record(now.battle, self.engagement)))

    def _pass(self, turn: Turn, staff: Staff) -> _Pass:
        story, captain, dice = Story(), Answering(turn.answers, staff), RememberedDice(self.seed, turn.rolls)
        battle = self.start_of(turn).with_captains(captain, captain, story)
        battle.dice, battle.luck = dice, SeededDice(f"{self.seed} luck")
        questions: Sequence[Question] = ()
        try:
            if not battle.over:
                play_turn(battle)
        except Waiting as waiting:
            questions = waiting.questions
        except InputError as error:
            raise _Refused(error, captain.answers.used[:-1]) from None
        return _Pass(Turn(turn.start, captain.answers.used, dice.rolls()), battle, story.events, questions)
