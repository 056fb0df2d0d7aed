"""What the companion asks of the table: dice, or a few choices at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from prizecrew.dice.answers import Answer, Answers, Needed, Request
from prizecrew.dice.source import Dice, SeededDice
from prizecrew.dice.typed import TypedDice, dice_request, parse_faces
from prizecrew.errors import IllegalError, MalformedError, quoted, unknown


@dataclass(frozen=True)
class Choice:
    """One thing to decide. `options` has a label for each answer, and `under` is a heading shared with others."""

    name: str
    options: Mapping[str, str]
    suggested: str
    under: str = ""

    @property
    def key(self) -> str:
        return f"{self.under}: {self.name}" if self.under else self.name


@dataclass(frozen=True)
class Question:
    """`request.kind` is "dice", or else "defence", "dogfight", "repair", "core", "helpless" or "surrender"."""

    request: Request
    choices: tuple[Choice, ...] = ()
    rule: str = ""

    @property
    def is_dice(self) -> bool:
        return self.request.kind == "dice"

    def read(self, given: Any) -> Any:
        """The answer as it is stored, or an InputError."""
        return self._faces(given) if self.is_dice else self._decisions(given)

    def _faces(self, given: Any) -> list[int]:
        faces = parse_faces(given) if isinstance(given, str) else [given] if isinstance(given, int) else given
        if not isinstance(faces, list | tuple) or len(faces) != self.request.count:
            raise IllegalError(f"{quoted(given)} does not answer {self}: it takes {self.request.count}")
        return TypedDice(faces).roll(len(faces), self.request.sides, str(self))

    def _decisions(self, given: Any) -> dict[str, str]:
        """Whatever is left out goes as suggested."""
        if isinstance(given, str | int) and len(self.choices) == 1:
            given = {self.choices[0].key: given}
        if not isinstance(given, Mapping):
            raise MalformedError(f"{quoted(given)} does not answer this; give a table of choices: {self}")
        decided = {choice.key: str(given.get(choice.key, choice.suggested)) for choice in self.choices}
        if strays := [key for key in given if key not in decided]:
            raise unknown("choice", strays[0], decided)
        for choice in self.choices:
            if decided[choice.key] not in choice.options:
                raise unknown(f"answer for {choice.name}", decided[choice.key], choice.options)
        return decided

    def __str__(self) -> str:
        return self.request.what


class Asked(Needed):
    def __init__(self, question: Question) -> None:
        super().__init__(question.request)
        self.question = question


class Table(Dice):
    """The players' side of one action: the answers so far, and the dice that they may leave to the companion."""

    def __init__(self, given: Iterable[Answer], key: str, rolls: int = 0) -> None:
        """The next `rolls` rolls without an answer are made here, from the dice that `key` names."""
        self.answers = Answers(given)
        self.key = key
        self.rolls = rolls
        self.faces: list[int] = []

    def ask(self, question: Question) -> Any:
        request = question.request
        if self.answers.has(request):
            return question.read(self.answers.take(request))
        if not (question.is_dice and self.rolls):
            raise Asked(question)
        self.rolls -= 1
        # Each roll has a stream of its own, so typed dice in between change nothing.
        faces = SeededDice(self.key, len(self.answers.used)).roll(request.count, request.sides, "")
        self.answers.add(request, faces)
        return faces

    def decide(self, kind: str, text: str, ship: int | None, rule: str, choices: Iterable[Choice]) -> list[str]:
        question = Question(Request(kind, text, subject=ship), tuple(choices), rule)
        return list(self.ask(question).values()) if question.choices else []

    def call(self, count: int, sides: int, what: str, name: str, detail: str) -> None:
        self.faces = self.ask(Question(dice_request(count, sides, what, name, detail)))[::-1]

    def face(self, sides: int) -> int:
        return self.faces.pop()
