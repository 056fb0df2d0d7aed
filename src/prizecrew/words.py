"""Counts and lists in plain words, for whatever writes a sentence."""

from collections import Counter
from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def tally(nouns: Iterable[str]) -> str:
    """2 frigates and a cruiser"""
    return series(
        count(number, noun, f"{noun[:-1]}ies" if noun.endswith("ry") else "") if number > 1 else one(noun)
        for noun, number in Counter(nouns).items()
    )


def series(items: Iterable[str]) -> str:
    """a, b and c"""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last
