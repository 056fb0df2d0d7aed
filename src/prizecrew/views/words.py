"""Small turns of phrase that several views share."""

import math
from collections.abc import Iterable

from prizecrew.words import count as count
from prizecrew.words import series as series


def on_points(scores: Iterable[float]) -> str:
    """What follows "wins" or "a draw"."""
    high, low = (f"{round(score, 2):,.12g}" for score in sorted(scores, reverse=True))
    return f"with {high} victory points each" if high == low else f"by {high} victory points to {low}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def measured(distance: float) -> str:
    """Rounded up, so that it never seems to be inside a range band that it is just outside."""
    return f"{math.ceil(round(distance * 100, 4)) / 100:g}"
