"""A line of a list as tokens. Only spaces and punctuation that means nothing are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from unicodedata import normalize

from prizecrew.errors import whole
from prizecrew.fullthrust.designs.catalogue import SHIP_FILES, Finder
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.notation import plain

MAX_LIST_LINE = 100_000
QUOTED = r'"(?:[^"]|"")*+"'
# The most words that a class's name can have and still be found inside a longer line.
_LONGEST_CLASS = 8

_FIGURE = r"(?:[0-9]{1,3}(?:[,.][0-9]{3}){1,2}|[0-9]{1,9})(?![0-9])"
_UNIT = r"(?:points?|pts?|npv|cpv|mass|tmf)\b\.?"
_EACH = r" ?(?:each|ea|apiece|total)\b\.?"
_NO_UNIT = rf"[0-9]{{1,9}}\b(?! ?{_UNIT}(?!:? ?[0-9]))"
_KINDS = {
    "quoted": QUOTED,
    "file": r'(?<![^\s,;()\[\]"])[^\s,;()\[\]"]+\.(?:toml|json|ftdesign)(?!\w)',
    "figure": rf"(?:[@=] ?)?{_FIGURE} ?{_UNIT}(?:{_EACH})?|{_FIGURE}{_EACH}"
    rf"|(?:[@=]|(?:{_UNIT}|cost\b) ?[:=]?) ?{_FIGURE}(?![^\W_])(?: ?(?:points?|pts?)\b\.?)?(?:{_EACH})?",
    "count": rf"[0-9]{{1,9}}(?:x| ?[\u00d7*]| x(?![a-z0-9]))(?! ?{_NO_UNIT})|[0-9]{{1,9}} (?:ships?|hulls|off)\b"
    rf"|(?:[x\u00d7] ?|\*|(?<= )\* |(?:qty|quantity|count):? ?){_NO_UNIT}",
    "number": rf"{_FIGURE}(?![^\W_])",
    "word": r"[^\W_]+(?:['\u2019][^\W_]+)*",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "comma": r"[,;]",
    "plus": r"[&+]",
    "colon": r":(?= |$)",
    "dash": r"(?<![^ ])-+(?![^ ])|[\u2013\u2014|]|\.{2,}",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.IGNORECASE)
_BREAKS = ("open", "close", "comma", "plus", "colon", "dash")


@dataclass(frozen=True, eq=False, slots=True)
class Token:
    """`kind` is a key of `_KINDS`, or "class". `left` and `right` take in the punctuation on each side."""

    kind: str
    line: str
    start: int
    end: int
    left: int
    right: int
    design: Design | None = None

    @property
    def text(self) -> str:
        return self.line[self.start : self.end]

    @property
    def number(self) -> int:
        return int(re.sub("[^0-9]", "", self.text))

    @property
    def unquoted(self) -> str:
        return self.text[1:-1].replace('""', '"')


def written(tokens: list[Token]) -> str:
    """The text from the first of them to the last."""
    return tokens[0].line[tokens[0].left : tokens[-1].right].strip() if tokens else ""


def tidied(line: str) -> str:
    whole("the length of a line", len(line), 0, MAX_LIST_LINE)
    return " ".join(re.sub("[\u201c\u201d\u201e]", '"', normalize("NFC", line)).split())


def scan(line: str) -> list[Token]:
    found = list(_TOKEN.finditer(line))
    lefts, rights = [0, *(each.end() for each in found)], [*(each.start() for each in found[1:]), len(line)]
    return [
        Token(str(each.lastgroup), line, *each.span(), left, right)
        for each, left, right in zip(found, lefts, rights, strict=False)
    ]


def with_classes(tokens: list[Token], find: Finder) -> list[Token]:
    """Each run of tokens that names a class becomes one token. The longest run wins: "Troll - Refit" over "Troll"."""
    merged: list[Token] = []
    at = 0
    while at < len(tokens):
        found, taken = _class_at(tokens, at, find) or ([tokens[at]], 1)
        merged += found
        at += taken
    return merged


def _class_at(tokens: list[Token], at: int, find: Finder) -> tuple[list[Token], int] | None:
    """The tokens that stand for a class starting here, and how many they replace."""
    first = tokens[at]
    starts: list[tuple[list[Token], Token]] = [([], first)]
    # "2 Point Defence Escort" starts like a price, and "2 Ship of the Line" like a count.
    if first.kind in ("figure", "count") and (number := re.match("[0-9]+(?= )", first.text)):
        cut = first.start + number.end()
        starts.append(([replace(first, kind="number", end=cut, right=cut)], replace(first, start=cut + 1, left=cut)))
    for run in reversed(list(_runs(tokens, at))):
        for before, start in starts:
            last = run[-1]
            if (design := find(start.line[start.start : last.end])) and _is_one_name([start, *run[1:]], design):
                return [*before, replace(start, kind="class", end=last.end, right=last.right, design=design)], len(run)
    return None


def _runs(tokens: list[Token], start: int) -> Iterator[list[Token]]:
    """Those that close each bracket that they open, shortest first."""
    if tokens[start].kind in _BREAKS and tokens[start].kind != "open":
        return
    depth = words = 0
    for end in range(start, min(len(tokens), start + 2 * _LONGEST_CLASS)):
        kind = tokens[end].kind
        depth += (kind == "open") - (kind == "close")
        words += kind not in _BREAKS
        if depth < 0 or words > _LONGEST_CLASS:
            return
        if not depth and (kind == "close" or kind not in _BREAKS):
            yield tokens[start : end + 1]


def _is_one_name(run: list[Token], design: Design) -> bool:
    """Finders overlook punctuation, but "Hob (goblin)" is no Hobgoblin and "troll, refit" is two entries."""
    line, start = run[0].line, run[0].start
    text = line[start : run[-1].end]
    if text.casefold().endswith(SHIP_FILES):
        return True
    if any(mark in text and mark not in design.name for mark in ',;"'):
        return False
    if run[0].kind == "open" and not design.name.startswith(("(", "[")):
        return False
    names = (design.name, design.name.removeprefix("Ravager "))
    joints = {"", *(joint for name in names for joint in accumulate(map(plain, re.split(r"[\W_]+", name))))}
    return all(plain(line[start : token.start]) in joints for token in run if token.kind in _BREAKS)
