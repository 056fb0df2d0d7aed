"""A ship's written order, and its notation (MOVE-9).

Compiled by mypyc.
"""

import re
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.errors import IllegalError, MalformedError, quoted

EVERY_GROUP: Final = -1

_WORDS: Final = r"\b(roll|ftl|shroud|recover|launch(?: ?#(?:[1-5]?[0-9]|60)\b)*)"
_MOVE: Final = r"([0-9]{1,4})?(?:([ps])([0-9]{1,2}))?([+-][0-9]{1,3})?(?::([0-9]{1,4}))?"


@final
@mypyc_attr(acyclic=True)
class Order:
    """`turn` is positive to starboard. `launch` has a bit for each of the ship's fighter groups."""

    def __init__(
        self,
        turn: i64 = 0,
        accelerate: i64 = 0,
        *,
        roll: bool = False,
        ftl: bool = False,
        launch: i64 = 0,
        recover: bool = False,
        shroud: bool = False,
    ) -> None:
        self.turn: Final = turn
        self.accelerate: Final = accelerate
        self.roll: Final = roll
        self.ftl: Final = ftl
        self.launch: Final = launch
        self.recover: Final = recover
        self.shroud: Final = shroud

    def with_shroud(self, up: bool = True) -> "Order":
        return Order(
            self.turn,
            self.accelerate,
            roll=self.roll,
            ftl=self.ftl,
            launch=self.launch,
            recover=self.recover,
            shroud=up,
        )

    @staticmethod
    def parse(text: str, velocity: int | None = None) -> "Order":
        """Reads "P2+4", "S1, -3", "8P2+4: 12", "roll P1", "FTL", "launch", "launch #1 #3", "recover" or "shroud".

        The long form is checked against `velocity` where that is given.
        """
        line = " ".join(text[:300].casefold().replace(",", " ").replace("\u2212", "-").split())
        words: list[str] = re.findall(_WORDS, line)
        rest = re.sub(_WORDS, "", line).strip()
        found = re.fullmatch(_MOVE, "" if rest in ("-", "straight", "straight on") else rest.replace(" ", ""))
        if found is None or len(text) > 300 or re.search(r"[0-9] +[0-9]", rest) or "#0" in line:
            if len(re.findall(r"[ps] ?[0-9]", rest)) > 1:
                raise IllegalError(f"{quoted(text)} turns twice; an order turns one way only (MOVE-9)")
            raise MalformedError(f"cannot read the order {quoted(text)}; write it like P2+4, S1-3, +2 or roll")
        start, way, points, change, end = found.groups()
        accelerate = int(change or 0)
        if start and not (way or change or end):
            raise MalformedError(f"the order {quoted(text)} needs a sign or a direction, such as +{start} or P{start}")
        if start and velocity is not None and int(start) != velocity:
            raise IllegalError(f"the order {quoted(text)} starts at velocity {start}, but the ship is at {velocity}")
        before = int(start) if start else velocity
        if end and before is not None and before + accelerate != int(end):
            raise IllegalError(f"the order {quoted(text)} ends at velocity {before + accelerate}, not {end}")
        launch = 0
        for word in words:
            launch |= EVERY_GROUP if word == "launch" else sum({1 << int(n) - 1 for n in re.findall("[0-9]+", word)})
        turn = int(points or 0) * (-1 if way == "p" else 1)
        roll, ftl, recover = "roll" in words, "ftl" in words, "recover" in words
        return Order(turn, accelerate, roll=roll, ftl=ftl, launch=launch, recover=recover, shroud="shroud" in words)

    def __str__(self) -> str:
        turn = f"{'S' if self.turn > 0 else 'P'}{abs(int(self.turn))}" if self.turn else ""
        groups = "" if self.launch < 0 else "".join(f" #{n + 1}" for n in range(60) if int(self.launch) >> n & 1)
        words = [
            "roll" if self.roll else "",
            turn + (f"{int(self.accelerate):+d}" if self.accelerate else ""),
            "FTL" if self.ftl else "",
            f"launch{groups}" if self.launch else "",
            "recover" if self.recover else "",
            "shroud" if self.shroud else "",
        ]
        return " ".join(word for word in words if word) or "straight on"

    def __repr__(self) -> str:
        return f"Order.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Order) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


STRAIGHT_ON: Final = Order()
