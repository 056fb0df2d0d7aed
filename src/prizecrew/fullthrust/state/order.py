"""A ship's written order, and its notation (MOVE-9, VM-5, VM-6).

Compiled by mypyc.
"""

import re
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.errors import IllegalError, MalformedError, quoted

EVERY_GROUP: Final = -1

# VEC-3, VM-6: the steps of a vector order.
MAIN_DRIVE: Final = 0
TURN_PORT: Final = 1
TURN_STARBOARD: Final = 2
PUSH_PORT: Final = 3
PUSH_STARBOARD: Final = 4
PUSH_ASTERN: Final = 5
ADVANCED_DRIVE: Final = 6
STEP_CODES: Final = ("MD", "TP", "TS", "PP", "PS", "PR", "AD")

# DOCK-1, TOW-1, TOW-2: what it does about another ship, which is the nearest that it has matched when its move ends.
NO_LINES: Final = 0
TOW: Final = 1
DOCK: Final = 2
DOCK_INSIDE: Final = 3
LET_GO: Final = 4
CAST_OFF: Final = 5
LINE_WORDS: Final = ("", "tow", "dock", "dock inside", "let go", "cast off")

_WORDS: Final = r"\b(roll|ftl|shroud|recover|launch(?: ?#(?:[1-5]?[0-9]|60)\b)*|tow|dock(?: inside)?|let go|cast off)"
_MOVE: Final = r"([0-9]{1,4})?(?:([ps])([0-9]{1,2}))?([+-][0-9]{1,3})?(?::([0-9]{1,4}))?"
_STEP: Final = r"(md|tp|ts|pp|ps|pr|ad) ?([0-9]{1,2})(?![0-9])(?: ?@ ?([0-9]{1,2})(?![0-9]))? ?"


@final
@mypyc_attr(acyclic=True)
class Step:
    """`amount` is mu, or points of rotation. Only an advanced drive's step has a `course`."""

    def __init__(self, does: i64, amount: i64, course: i64 = 0) -> None:
        self.does: Final = does
        self.amount: Final = amount
        self.course: Final = course

    @property
    def rotates(self) -> bool:
        return self.does in (TURN_PORT, TURN_STARBOARD)

    @property
    def burns(self) -> bool:
        return self.does in (MAIN_DRIVE, ADVANCED_DRIVE)

    def __str__(self) -> str:
        return f"{STEP_CODES[self.does]}{self.amount}" + (f"@{self.course}" if self.course else "")


NO_STEPS: Final[tuple[Step, ...]] = ()


@final
@mypyc_attr(acyclic=True)
class Order:
    """A cinematic ship has a `turn`, positive to starboard, and `accelerate`. A vector ship has `steps`.

    `launch` has a bit for each of the ship's fighter groups.
    """

    def __init__(
        self,
        turn: i64 = 0,
        accelerate: i64 = 0,
        *,
        steps: tuple[Step, ...] = NO_STEPS,
        roll: bool = False,
        ftl: bool = False,
        launch: i64 = 0,
        recover: bool = False,
        shroud: bool = False,
        lines: i64 = NO_LINES,
    ) -> None:
        self.turn: Final = turn
        self.accelerate: Final = accelerate
        self.steps: Final = steps
        self.roll: Final = roll
        self.ftl: Final = ftl
        self.launch: Final = launch
        self.recover: Final = recover
        self.shroud: Final = shroud
        self.lines: Final = lines

    @property
    def manoeuvres(self) -> bool:
        return self.turn != 0 or self.accelerate != 0 or len(self.steps) > 0

    @property
    def thrusts(self) -> bool:
        """ARC-4"""
        return self.turn != 0 or self.accelerate != 0 or any(step.burns for step in self.steps)

    def with_shroud(self, up: bool = True) -> "Order":
        return self._with(up, self.lines)

    def with_lines(self, lines: i64) -> "Order":
        return self._with(self.shroud, lines)

    def _with(self, shroud: bool, lines: i64) -> "Order":
        return Order(
            self.turn,
            self.accelerate,
            steps=self.steps,
            roll=self.roll,
            ftl=self.ftl,
            launch=self.launch,
            recover=self.recover,
            shroud=shroud,
            lines=lines,
        )

    @staticmethod
    def parse(text: str, velocity: int | None = None) -> "Order":
        """Reads "P2+4", "S1, -3" or "8P2+4: 12"; or for a vector ship, "TP3, MD6", "PS1" or "AD6@4".

        With either may go "roll", "FTL", "launch", "launch #1 #3", "recover", "shroud", and one of "tow", "let go",
        "dock", "dock inside" and "cast off". The long form is checked against `velocity` where that is given.
        """
        line = " ".join(text[:300].casefold().replace(",", " ").replace("\u2212", "-").split())
        words: list[str] = re.findall(_WORDS, line)
        rest = " ".join(re.sub(_WORDS, "", line).split())
        if len(text) > 300 or "#0" in line:
            raise _unreadable(text, False)
        vector = re.search(r"md|t[ps]|ad|p[psr]", rest) is not None and not rest.startswith("straight")
        turn, accelerate = (0, 0) if vector or rest == "drift" else _cinematic(text, rest, velocity)
        launch = 0
        for word in words:
            launch |= EVERY_GROUP if word == "launch" else sum({1 << int(n) - 1 for n in re.findall("[0-9]+", word)})
        lines = [place for place, word in enumerate(LINE_WORDS) if word in words]
        if len(lines) > 1:
            raise IllegalError(f"{quoted(text)} cannot both {LINE_WORDS[lines[0]]} and {LINE_WORDS[lines[1]]}")
        return Order(
            turn,
            accelerate,
            steps=_steps(text, rest) if vector else NO_STEPS,
            roll="roll" in words,
            ftl="ftl" in words,
            launch=launch,
            recover="recover" in words,
            shroud="shroud" in words,
            lines=sum(lines),
        )

    def __str__(self) -> str:
        turn = f"{'S' if self.turn > 0 else 'P'}{abs(int(self.turn))}" if self.turn else ""
        groups = "" if self.launch < 0 else "".join(f" #{n + 1}" for n in range(60) if int(self.launch) >> n & 1)
        words = [
            "roll" if self.roll else "",
            turn + (f"{int(self.accelerate):+d}" if self.accelerate else ""),
            ", ".join([str(step) for step in self.steps]),
            "FTL" if self.ftl else "",
            f"launch{groups}" if self.launch else "",
            "recover" if self.recover else "",
            "shroud" if self.shroud else "",
            LINE_WORDS[self.lines],
        ]
        return " ".join(word for word in words if word) or "straight on"

    def __repr__(self) -> str:
        return f"Order.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Order) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def _unreadable(text: str, vector: bool) -> MalformedError:
    examples = "TP3, MD6 or PS1 or AD6@4" if vector else "P2+4, S1-3, +2 or roll; or under vector movement, TP3, MD6"
    return MalformedError(f"cannot read the order {quoted(text)}; write it like {examples}")


def _cinematic(text: str, rest: str, velocity: int | None) -> tuple[int, int]:
    found = re.fullmatch(_MOVE, "" if rest in ("-", "straight", "straight on") else rest.replace(" ", ""))
    if found is None or re.search(r"[0-9] +[0-9]", rest):
        if len(re.findall(r"[ps] ?[0-9]", rest)) > 1:
            raise IllegalError(f"{quoted(text)} turns twice; an order turns one way only (MOVE-9)")
        raise _unreadable(text, False)
    start, way, points, change, end = found.groups()
    accelerate = int(change or 0)
    if start and not (way or change or end):
        raise MalformedError(f"the order {quoted(text)} needs a sign or a direction, such as +{start} or P{start}")
    if start and velocity is not None and int(start) != velocity:
        raise IllegalError(f"the order {quoted(text)} starts at velocity {start}, but the ship is at {velocity}")
    before = int(start) if start else velocity
    if end and before is not None and before + accelerate != int(end):
        raise IllegalError(f"the order {quoted(text)} ends at velocity {before + accelerate}, not {end}")
    return int(points or 0) * (-1 if way == "p" else 1), accelerate


def _steps(text: str, rest: str) -> tuple[Step, ...]:
    found: list[tuple[str, str, str]] = re.findall(_STEP, rest)
    if re.sub(_STEP, "", rest) or any((code == "ad") != (course != "") for code, _, course in found):
        raise _unreadable(text, True)
    if any(course and not 1 <= int(course) <= 12 for _, _, course in found):
        raise IllegalError(f"{quoted(text)} names a course that is not from 1 to 12 (VM-6)")
    return tuple(
        [Step(STEP_CODES.index(code.upper()), int(amount), int(course or 0)) for code, amount, course in found]
    )


STRAIGHT_ON: Final = Order()
