"""A game as a list of stages, such as turns. Finished stages are facts; only the last is ever played again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from prizecrew.errors import IllegalError, InputError
from prizecrew.play.questions import Answer, Answers, Question, StandIn, wait


@dataclass(frozen=True, kw_only=True)
class Stage:
    """Each kind of game adds what it needs to play one from its beginning."""

    answers: list[Answer] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)


S = TypeVar("S", bound=Stage)
Q = TypeVar("Q", bound=Question)
State = TypeVar("State")


class Played(NamedTuple, Generic[S, State]):
    """How far one pass got: the stage with its events, how things then stand, and any stage that begins by itself."""

    stage: S
    state: State
    following: S | None = None


class History(Generic[S, Q, State]):
    """`questions` are what play is waiting for. Whatever is refused raises InputError and changes nothing.

    `notices` tell a player what became of a game on being opened or undone, until it next changes.
    `unchanged` counts the leading stages that a store need not write again.
    """

    NOTHING_WAITS: ClassVar[str] = "nothing is waiting for an answer"
    seed: int
    _now: State

    def __init__(self, stages: Iterable[S]) -> None:
        self.stages = list(stages)
        self.unchanged = 0
        self.questions: Sequence[Q] = ()
        self.notices: list[str] = []

    def _play(self, number: int, stage: S, answers: Answers) -> Played[S, State]:
        """The kind's own rules, run inside `answers.until_waiting()`, with `stage` after the first `number` stages."""
        raise NotImplementedError

    def _stand_in(self) -> StandIn:
        """Who answers what no person is to be asked."""
        return wait

    def _can_take_back(self, answer: Answer, side: int | None) -> bool:
        return True

    def _back_to(self, stage: S, place: int) -> S:
        """The stage as it was before its answer at this place."""
        return replace(stage, answers=stage.answers[:place])

    @property
    def pending(self) -> Q | None:
        return self.questions[0] if self.questions else None

    def question(self, side: int | None = None) -> Q:
        for question in self.questions:
            if side in (None, question.side):
                return question
        raise IllegalError("it is the other side's turn to decide" if self.questions else self.NOTHING_WAITS)

    def can_undo(self, side: int | None = None) -> bool:
        return self._last_answer(side) is not None

    def undo(self, side: int | None = None) -> None:
        """Go back to the last question that this side, or anyone, answered. The same dice are waiting."""
        if (last := self._last_answer(side)) is None:
            raise IllegalError("there is nothing to undo")
        number, place = last
        self._resume(number, self._back_to(self.stages[number], place))

    def _last_answer(self, side: int | None) -> tuple[int, int] | None:
        for number in reversed(range(len(self.stages))):
            answers = self.stages[number].answers
            for place in reversed(range(len(answers))):
                if self._can_take_back(answers[place], side):
                    return number, place
        return None

    def _with(self, question: Q, value: Any) -> S:
        return replace(self.stages[-1], answers=[*self.stages[-1].answers, question.answered(value)])

    def _answer(self, given: Any, side: int | None = None, stand_in: StandIn | None = None) -> None:
        question = self.question(side)
        self._go_on(self._with(question, question.read(given)), stand_in)

    def _go_on(self, stage: S, stand_in: StandIn | None = None) -> None:
        """With this in the place of the last stage."""
        self._advance(len(self.stages) - 1, stage, Answers(stage.answers, stand_in or self._stand_in()))

    def _resume(self, number: int, stage: S) -> None:
        """Play a stored stage. An answer that the rules refuse is asked for again."""
        notices: list[str] = []
        while True:
            answers = Answers(stage.answers, self._stand_in())
            try:
                self._advance(number, stage, answers)
                break
            except InputError as error:
                if len(accepted := answers.used[:-1]) >= len(stage.answers):
                    raise
                stage = replace(stage, answers=accepted)
                # One side's answer may be a secret from the other.
                cause = "" if any("side" in each for each in answers.used) else f": {error}"
                notices = [f"A stored answer is refused, so play goes on from before it{cause}."]
        self.notices = notices

    def _advance(self, number: int, stage: S, answers: Answers) -> None:
        """Play on until a question has no answer. Only then do the stages from `number` on give way to the new."""
        played: list[S] = []
        while True:
            now = self._play(number + len(played), stage, answers)
            played.append(replace(now.stage, answers=answers.used))
            if now.following is None:
                break
            stage, answers = now.following, Answers((), answers.stand_in)
        self._settle(number, played, now.state, answers.waiting)

    def _settle(self, number: int, stages: Iterable[S], state: State, questions: Sequence[Q] = ()) -> None:
        self.stages[number:] = stages
        self.unchanged = min(self.unchanged, number)
        self._now, self.questions, self.notices = state, questions, []
