"""What all questions share: a shape for the answer, a bot's answer, and the way back to the engine's objects."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Group, Salvo
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.play import questions

Index = Annotated[int, Field(strict=True, ge=0, lt=1_000_000)]
Coordinate = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]
Thing = TypeVar("Thing", Ship, Group, Salvo, System)


class Point(TypedDict):
    x: Coordinate
    y: Coordinate


@cache
def reader_of(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def among(things: Sequence[Thing], index: int, what: str) -> Thing:
    for thing in things:
        if (thing.mount.index if isinstance(thing, System) else thing.index) == index:
            return thing
    raise IllegalError(f"{index} is not {what}")


class Question(questions.Question):
    side: int
    shape: ClassVar[Any]
    example: ClassVar[str]
    # Whether it comes before ships move, while orders are still secret.
    early: ClassVar[bool] = False

    def __init__(self, battle: Battle, side: int, subject: int, what: str) -> None:
        self.battle = battle
        self.side = side
        self.subject = subject
        self.what = what

    def __repr__(self) -> str:
        return f"{self.battle.sides[self.side].name}: {self.what}"

    def read(self, given: object) -> Any:
        """The answer as plain data, if it has the right shape."""
        reader = reader_of(self.shape)
        try:
            return reader.dump_python(reader.validate_python(given), mode="json")
        except ValidationError:
            raise MalformedError(
                f"{quoted(given)} does not answer {self.what!r}; write it like {self.example}"
            ) from None

    def no_choice(self) -> bool:
        """With nothing to decide, the question passes by itself, as the do-nothing `Captain` would answer it."""
        return False

    def ask(self, captain: Captain) -> Any:
        """What a bot would answer. The battle is left as it was."""
        raise NotImplementedError

    def suggest(self, captain: Captain) -> Any:
        """What it would tell a person to answer."""
        return self.ask(captain)

    def carry_out(self, answer: Any) -> Any:
        """Make the marks, or give the value, that the engine expects of a captain."""
        return answer


class ShipQuestion(Question):
    def __init__(self, battle: Battle, ship: Ship, what: str, side: int | None = None) -> None:
        super().__init__(battle, ship.side if side is None else side, ship.index, what)
        self.ship = ship


class GroupQuestion(Question):
    def __init__(self, battle: Battle, group: Group, what: str) -> None:
        super().__init__(battle, group.side, group.index, what)
        self.group = group
