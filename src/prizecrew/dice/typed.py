"""Dice that a player rolled on the table and typed in."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from prizecrew.dice.source import Dice
from prizecrew.errors import IllegalError, LimitError, MalformedError, quoted

MAX_TYPED_DICE = 10_000


@dataclass(frozen=True)
class Request:
    """A roll that is wanted, such as "2 EMP dice against Roma"."""

    what: str
    count: int
    sides: int


def parse_faces(text: str) -> list[int]:
    """Numbers separated by commas, semicolons or spaces."""
    words = re.findall(r"[^\s,;\[\]()]+", text)
    if len(words) > MAX_TYPED_DICE:
        raise LimitError(f"at most {MAX_TYPED_DICE:,} dice can be typed at once")
    for place, word in enumerate(words, 1):
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise MalformedError(f"die {place} is {quoted(word)}, which is not a number; type dice like 4,6,5")
    return [int(word) for word in words]


def dice_request(count: int, sides: int, what: str, name: str, detail: str) -> Request:
    text = what.format(count=count, dice="die" if count == 1 else "dice", name=name, detail=detail)
    return Request(text, count, sides)


def check_faces(faces: Iterable[object], request: Request, first: int = 1) -> None:
    for place, face in enumerate(faces, first):
        if type(face) is not int or not 1 <= face <= request.sides:
            raise IllegalError(
                f"die {place} is {quoted(face)}, which a d{request.sides} cannot show; that roll was {request.what}"
            )


class TypedDice(Dice):
    """Faces in the order the rules roll them. When they run out, `ask` is given the roll and how many it lacks."""

    def __init__(self, faces: Iterable[int] = (), ask: Callable[[Request, int], Sequence[int]] | None = None) -> None:
        self.left = deque(faces)
        self.used: list[int] = []
        self.ask = ask
        self.last: Request | None = None

    def call(self, count: int, sides: int, what: str, name: str, detail: str) -> None:
        request = self.last = dice_request(count, sides, what, name, detail)
        while len(self.left) < count and self.ask:
            self.left.extend(self.ask(request, count - len(self.left)))
        if len(self.left) < count:
            given = len(self.used) + len(self.left)
            raise IllegalError(f"too few dice: {given} given, and the next roll is {request.what}")
        check_faces((self.left[index] for index in range(count)), request, len(self.used) + 1)

    def face(self, sides: int) -> int:
        self.used.append(self.left.popleft())
        return self.used[-1]

    def finish(self) -> None:
        """Refuse dice that no roll used: they mean that the table and the referee disagree."""
        if self.left:
            last = f"the last roll was {self.last.what}, and no roll comes next" if self.last else "nothing is rolled"
            spare = quoted(",".join(map(str, self.left)))
            raise IllegalError(f"too many dice: {len(self.used)} used, and {spare} left over; {last}")
