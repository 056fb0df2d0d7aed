"""What the companion asks of the table: dice, or a few choices at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.dice.typed import Request, check_faces, dice_request, parse_faces
from prizecrew.errors import IllegalError, MalformedError, quoted, unknown
from prizecrew.play.questions import Answers, Question


@dataclass(frozen=True)
class Choice:
    """One thing to decide. `options` has a label for each answer, and `under` is a heading shared with others.

    The rest is for show: a `note` on it, whether its heading starts `folded`, and the `side` whose thing it is about.
    """

    name: str
    options: Mapping[str, str]
    suggested: str
    under: str = ""
    note: str = ""
    folded: bool = False
    side: int | None = None

    @property
    def key(self) -> str:
        return f"{self.under}: {self.name}" if self.under else self.name


class Choices(Question):
    """`kind` is defence, range, blast, dust, needle, dogfight, tests, rigging, repair, core, helpless or surrender."""

    is_dice, count, sides = False, 0, 0

    def __init__(self, kind: str, what: str, ship: int | None, rule: str, choices: tuple[Choice, ...]) -> None:
        self.kind, self.what, self.rule, self.choices = kind, what, rule, choices
        self.subject = self.ship = ship

    def read(self, given: Any) -> dict[str, str]:
        """Whatever is left out goes as suggested."""
        if given is None:
            given = {}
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


class Roll(Question):
    """It is known by whose dice they are and for what `purpose`, and by how many there are of which sort."""

    kind, is_dice, ship, choices = "dice", True, None, ()

    def __init__(self, request: Request, purpose: str, seed: str, number: int) -> None:
        self.request = request
        self.what, self.count, self.sides = request.what, request.count, request.sides
        self.subject = f"{purpose}/{self.count}d{self.sides}"
        self._stream = seed, number

    def read(self, given: Any) -> list[int]:
        """None rolls them. Each roll has a stream of its own, so typed dice in between change nothing."""
        if given is None:
            return SeededDice(*self._stream).roll(self.count, self.sides, "")
        faces = parse_faces(given) if isinstance(given, str) else [given] if isinstance(given, int) else given
        if not isinstance(faces, list | tuple) or len(faces) != self.count:
            raise IllegalError(f"{quoted(given)} does not answer {self}: it takes {self.count}")
        check_faces(faces, self.request)
        return list(faces)


class AskedDice(Dice):
    """Each roll is a question. `seed` is for those that are left to the companion."""

    def __init__(self, answers: Answers, seed: str) -> None:
        self.answers = answers
        self.seed = seed
        self.purpose = ""
        self.faces: list[int] = []

    def open(self, turn: int, ship: int, purpose: int) -> None:
        self.purpose = f"{ship}/{purpose}"

    def call(self, count: int, sides: int, what: str, name: str, detail: str) -> None:
        roll = Roll(dice_request(count, sides, what, name, detail), self.purpose, self.seed, len(self.answers.used))
        self.faces = self.answers.ask(roll)[::-1]

    def face(self, sides: int) -> int:
        return self.faces.pop()
