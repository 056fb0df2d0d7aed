"""What an encounter asks of the game master, and how each answer is read.

An answer is stored as plain JSON. None always means "roll it for me" or "do what you suggest".
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from prizecrew.dice.source import SeededDice
from prizecrew.dice.typed import TypedDice, parse_faces
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.play.questions import Question
from prizecrew.tractor.notation import find
from prizecrew.tractor.rolls import Result, Roll


@dataclass(frozen=True)
class Choice:
    """Answer with `id`."""

    id: str
    label: str
    facts: Mapping[str, Any] | None = None


@dataclass(eq=False, repr=False)
class Prompt(Question):
    """`kind` is "roll" or "cards" for chance, and "attack", "turn", "interrupt", "benny" or "next" for a decision.

    `explain` gives the grounds of the suggestion.
    """

    kind: str
    what: str
    ship: str | None
    rule: str = field()
    reader: Callable[[Any], Any]
    roll: Roll | None = None
    choices: Sequence[Choice] = ()
    advise: Callable[[], str] | None = None
    explain: Callable[[], str] = str

    def __post_init__(self) -> None:
        self.subject = f"{self.ship}/{'+'.join(map(str, self.roll.sides))}" if self.roll else self.ship

    @property
    def is_decision(self) -> bool:
        return self.advise is not None

    @cached_property
    def suggested(self) -> str | None:
        return self.advise() if self.advise else None

    def read(self, given: Any) -> Any:
        return self.reader(self.suggested if given is None else given)

    def to_json(self) -> dict[str, Any]:
        roll = self.roll and {
            "name": self.roll.name,
            "dice": str(self.roll),
            "sides": list(self.roll.sides),
            "modifier": self.roll.modifier,
            "modifiers": [modifier._asdict() for modifier in self.roll.modifiers],
        }
        return {
            "kind": self.kind,
            "text": str(self),
            "ship": self.ship,
            "rule": self.rule,
            "roll": roll,
            "choices": [asdict(choice) for choice in self.choices],
            "suggested": self.suggested,
            "why": self.explain(),
        }


def decision(
    kind: str, text: str, ship: str | None, rule: str, choices: Mapping[str, str], advise: Callable[[], str]
) -> Prompt:
    """A choice among a few words, each with its label."""
    ids = list(choices)
    listed = [Choice(*pair) for pair in choices.items()]
    return Prompt(kind, text, ship, rule, lambda given: ids[find("choice", given, ids)], None, listed, advise)


def roll_question(roll: Roll, text: str, ship: str, rule: str, key: str) -> Prompt:
    """`key` picks the seeded dice, so that undo meets the same ones again."""

    def read(given: Any) -> dict[str, Any]:
        if given is None:
            return faces_of(roll.throw(SeededDice(key)))
        answer = roll_answer(given)
        result_of(roll, answer)
        return answer

    return Prompt("roll", text, ship, rule, read, roll)


def faces_of(result: Result) -> dict[str, Any]:
    return {"faces": [face for die in result.dice for face in die]}


def roll_answer(given: Any) -> dict[str, Any]:
    """One number is a final total. Several, a list, or any after the word "dice" are faces."""
    if isinstance(given, str):
        text, marked = re.subn(r"^\s*(dice|faces?)", "", given.lower())
        numbers = parse_faces(re.sub("[+!]", " ", text).replace("\N{MINUS SIGN}", "-"))
        given = numbers[0] if len(numbers) == 1 and not marked else numbers
    if isinstance(given, int):
        return {"total": given}
    if isinstance(given, list | tuple):
        return {"faces": list(given)}
    if isinstance(given, dict) and len(given) == 1 and ("total" in given or isinstance(given.get("faces"), list)):
        return given
    raise MalformedError(f"{quoted(given)} does not answer a roll; give its final total, or the faces")


def result_of(roll: Roll, answer: dict[str, Any]) -> Result:
    if "total" in answer:
        return roll.totalled(answer["total"])
    dice = TypedDice(answer["faces"])
    try:
        result = roll.throw(dice)
        dice.finish()
    except IllegalError as error:
        raise IllegalError(
            f"{error}. For {roll}, type each die and, straight after a top face, its next roll"
        ) from None
    return result
