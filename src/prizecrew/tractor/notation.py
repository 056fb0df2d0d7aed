"""Sizes, beams, Marks and dice, as players write them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from prizecrew.errors import AmbiguousError, LimitError, MalformedError, quoted, unknown, whole

MAX_CANNONS = 24
MARKS = ("0", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


class Size(IntEnum):
    """TB-3: the value is the size's rank."""

    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    HUGE = 4
    GARGANTUAN = 5
    COLOSSAL = 6

    def __str__(self) -> str:
        return self.name.title()


Beams = tuple[Size, ...]


@dataclass(frozen=True)
class Trait:
    """A skill or attribute, such as d8 or d12+1 (TB-47)."""

    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{signed(self.bonus)}"


def signed(bonus: int) -> str:
    return f"{bonus:+}" if bonus else ""


def parse_size(given: object) -> Size:
    """A size or the start of one. "Medium, Heavy" is Medium (TB-63)."""
    word = re.sub(r"[ ,]{1,3}heavy$", "", str(given).strip().lower())
    for size in Size:
        if word and f"{size}s".lower().startswith(word):
            return size
    raise unknown("size", given, map(str, Size))


def parse_beams(given: object) -> Beams:
    """Cannons, largest first, from "large,large,medium", "2 Large + Medium", "large x2" or a list of these."""
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    rest = re.sub(r"\b(tractor|beams?|cannons?|and)\b|[,;+&]", " , ", text[:1000].lower()).strip(", ")
    beams: list[Size] = []
    while rest:
        found = re.match(r"(?:(\d{1,6})\s*[x\xd7*]?\s*)?([a-z]+)(?:\s*[x\xd7*]\s*(\d{1,6}))?[\s,]*", rest)
        if not found:
            raise MalformedError(f"cannot read the beams {quoted(text)}; write them like '2 large, medium'")
        beams += [parse_size(found[2])] * min(int(found[1] or 1) * int(found[3] or 1), MAX_CANNONS + 1)
        rest = rest[found.end() :]
    if len(beams) > MAX_CANNONS or len(text) > 1000:
        raise LimitError(f"a ship can have at most {MAX_CANNONS} cannons")
    if not beams:
        raise MalformedError("no beams are given; write them like '2 large, medium'")
    return tuple(sorted(beams, reverse=True))


def beams_text(beams: Iterable[Size]) -> str:
    counts = Counter(sorted(beams, reverse=True))
    return " + ".join(f"{count} {size}" if count > 1 else str(size) for size, count in counts.items())


def parse_plan(given: object) -> tuple[Beams, ...]:
    """Groups separated by slashes, as in "large+medium / large+medium", or a list of groups. "none" is no plan."""
    if str(given).strip().lower() == "none":
        return ()
    groups = given if isinstance(given, list | tuple) else re.split("[/|]", str(given))
    return tuple(map(parse_beams, groups))


def parse_mark(given: object) -> int:
    """A deflector's Mark, from 2, "II", "Mark II", "mk2" or "none"."""
    word = re.sub(r"^(mark|mk)[ .-]*", "", str(given).strip().lower())
    if word in ("none", "no", "false"):
        return 0
    if word in MARKS:
        return MARKS.index(word)
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise MalformedError(f"{quoted(given)} is not a Mark; write it like 2, 'Mark II' or 'mk2'")
    return whole("a Mark", int(word), 0, len(MARKS) - 1)


def mark_text(mark: int) -> str:
    return f"Mark {MARKS[mark].upper()}"


def parse_trait(given: object) -> Trait:
    """TB-47: d4 to d12 with any bonus. Untrained is d4-2."""
    text = "".join(str(given).lower().replace("\N{MINUS SIGN}", "-").split())
    if text in ("untrained", "unskilled"):
        return Trait(4, -2)
    if found := re.fullmatch(r"(?:1?d)?(4|6|8|10|12)([+-][0-9]{1,2})?", text):
        return Trait(int(found[1]), int(found[2] or 0))
    raise MalformedError(f"{quoted(given)} is not a trait die; write d4, d6, d8, d10 or d12, 'd8+1' or 'untrained'")


def find(what: str, given: object, names: Iterable[str]) -> int:
    """Which of `names` is meant, in any letter case. Any part of a name that no other shares will do."""

    def plain(text: object) -> str:
        return " ".join(re.split(r"[\s_-]+", str(text).casefold())).strip()

    names, wanted = list(names), plain(given)
    for fits in (str.__eq__, str.startswith, str.__contains__):
        found = [index for index, name in enumerate(names) if wanted and fits(plain(name), wanted)]
        if len(found) > 1:
            raise AmbiguousError(f"{what} {quoted(given)} could be {' or '.join(names[index] for index in found)}")
        if found:
            return found[0]
    raise unknown(what, given, names)
