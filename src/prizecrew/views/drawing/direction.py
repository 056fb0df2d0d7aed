"""The order in which a line that mixes left-to-right and right-to-left scripts is printed.

This is the Unicode bidirectional algorithm (UAX 9) as far as a name needs it: no explicit embeddings, round brackets
only, and one kind of digit. Its maintained libraries either are compiled or need Pillow, which a browser lacks.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar
from unicodedata import bidirectional

T = TypeVar("T")

# A letter of each direction, a digit, what joins two digits, what clings to a number, and a mark on a letter.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ",", "ES": ",", "ET": "%", "NSM": "m", "BN": "m"}


def levels(text: str) -> list[int]:
    """How deeply each letter is nested in changes of direction. An odd level runs from right to left."""
    kinds = "".join(letter if letter in "()" else _KINDS.get(bidirectional(letter), " ") for letter in text)
    # An English sentence that opens with a Hebrew name still runs from the left.
    base, other = ("R", "L") if re.match("[^L]*R", kinds) and kinds.count("R") >= kinds.count("L") else ("L", "R")
    kinds = re.sub("([LR])m+", lambda found: found[1] * len(found[0]), base + kinds + base)
    kinds = re.sub("%*1+(,1+)*%*", lambda found: "1" * len(found[0]), kinds)
    kinds = re.sub("L[^R]*", lambda found: found[0].replace("1", "L"), kinds)

    def bracketed(pair: re.Match[str]) -> str:
        inside, before = pair[1].replace("1", "R"), re.findall("[LR]", kinds[: pair.start()].replace("1", "R"))[-1]
        side = other if other in inside and base not in inside and before == other else base
        return side + pair[1] + side

    kinds = re.sub(r"\(([^()]*[LR1][^()]*)\)", bracketed, kinds)
    kinds = re.sub("(?<=L)[^LR1]+(?=L)", lambda found: "L" * len(found[0]), kinds)
    kinds = re.sub("(?<=[R1])[^LR1]+(?=[R1])", lambda found: "R" * len(found[0]), kinds)
    depth = {"L": 2 if base == "R" else 0, "R": 1, "1": 2}
    return [depth.get(kind, depth[base]) for kind in kinds[1:-1]]


def from_left(runs: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs of text, each with its level, put in the order that they stand on the page."""

    def turned(runs: Sequence[tuple[int, T]], least: int) -> list[tuple[int, T]]:
        stretches = groupby(runs, lambda run: run[0] >= least)
        return [run for deep, stretch in stretches for run in (reversed([*stretch]) if deep else stretch)]

    return turned(turned(runs, 2), 1)
