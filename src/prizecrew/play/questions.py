"""What a game asks of a person, and the answers given so far.

Rules are straight-line code. When an answer is missing they raise `Waiting`; the answer is then added, and they are
played again from a snapshot. That gives prompts, undo and resume alike.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NotRequired

from typing_extensions import TypedDict


class Question:
    """`kind`, `side` and `subject` are its id, by which an answer is kept. `what` is wording, and is free to change.

    Questions with the same id take their answers in the order given.
    """

    kind: str
    what: str
    side: int | None = None
    subject: int | str | None = None
    rule: str = ""

    def read(self, given: Any) -> Any:
        """The answer as plain data, fit to be stored and read again, or an InputError."""
        raise NotImplementedError

    def answered(self, value: Any) -> "Answer":
        answer: Answer = {"to": self.kind, "value": value}
        if self.side is not None:
            answer["side"] = self.side
        if self.subject is not None:
            answer["subject"] = self.subject
        return answer

    def __repr__(self) -> str:
        return self.what


class Answer(TypedDict):
    """`to` is the question's kind. With no `subject`, it is for the next of that kind. A stand-in's is `unasked`."""

    to: str
    side: NotRequired[int]
    subject: NotRequired[int | str]
    value: Any
    unasked: NotRequired[bool]


class Waiting(Exception):
    """Play cannot go on until these are answered. Several can wait at once, as both sides' orders do."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions


# Answers a question in a person's place, or raises Waiting.
StandIn = Callable[[Any], Any]


def wait(question: Question) -> Any:
    raise Waiting(question)


class Answers:
    """One pass through the answers so far. `used` is what that pass took, in order, and `waiting` what stopped it."""

    def __init__(self, given: Iterable[Answer] = (), stand_in: StandIn = wait) -> None:
        self.stand_in = stand_in
        self.used: list[Answer] = []
        self.waiting: Sequence[Any] = ()
        self._given: defaultdict[object, deque[Answer]] = defaultdict(deque)
        for answer in given:
            self._given[answer["to"], answer.get("side"), answer.get("subject")].append(answer)

    def has(self, question: Question) -> bool:
        return bool(self._for(question))

    def take(self, question: Question) -> Any:
        """As it was stored. A stand-in's answer is stored too, so that a replay never thinks or rolls again."""
        if given := self._for(question):
            answer = given.popleft()
        else:
            answer = {"to": question.kind, "value": self.stand_in(question), "unasked": True}
        self.used.append(answer | question.answered(answer["value"]))
        return answer["value"]

    def ask(self, question: Question) -> Any:
        """A stored answer is read again, since it may come from anyone's file or from other rules."""
        return question.read(self.take(question)) if self.has(question) else self.take(question)

    @contextmanager
    def until_waiting(self) -> Iterator[None]:
        try:
            yield
        except Waiting as waiting:
            self.waiting = waiting.questions

    def _for(self, question: Question) -> deque[Answer] | None:
        kind, side = question.kind, question.side
        return self._given.get((kind, side, question.subject)) or self._given.get((kind, side, None))
