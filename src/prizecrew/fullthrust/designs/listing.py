"""How a kind of system is told, drawn and exchanged with other programs."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from prizecrew.errors import MalformedError, quoted

MAX_STROKES = 12

Arcs = tuple[str, ...]
Settings = tuple[tuple[str, Any], ...]
# From the bottom up, each a name and then its numbers.
Strokes = tuple[tuple[Any, ...], ...]


class Term(NamedTuple):
    """In an ftLibShip file, an entry of the list `section` with this `name` and these `settings`."""

    name: str
    section: str = "weapons"
    settings: Settings = ()
    # Other settings that are read as the same thing.
    also: tuple[Settings, ...] = ()
    highest_class: int = 9
    # Its one arc is given as `arc`, where others have `leftArc` and `numArcs`.
    one_arc: bool = False
    # For each class from 1, what it silently makes of `numArcs` 1 to 6. Higher classes have what they are given.
    counts: tuple[tuple[int, ...], ...] = ()
    # For a mount that differs there. From its class, first arc and number of arcs: our arcs, or else words for what
    # is not played. From our arcs: its keys, or none if it cannot be written.
    read: Callable[[int, str, int], Arcs | str] | None = None
    write: Callable[[Arcs], dict[str, Any]] | None = None
    read_notice: str = ""
    write_notice: str = ""


class Listing(NamedTuple):
    """What the books say of a published kind. House rules change none of it."""

    # The rule that it fires by, and the table that prices it where that is not its technology's.
    rule: str = ""
    priced_by: str = ""
    # Other words than its label: on a sheet, at the head of its dice in a battle's story, and in a prompt for them.
    caption: str = ""
    heading: str = ""
    dice: str = ""
    # Its dice are told as hits, and not as damage points.
    scores_hits: bool = False
    # From beyond the core rules: it is left off the quick reference, and gives up its names to a house system.
    supplement: bool = False


def checked_strokes(key: str, strokes: object) -> Strokes:
    if not isinstance(strokes, list | tuple) or len(strokes) > MAX_STROKES:
        raise MalformedError(f"{key} must be a list of at most {MAX_STROKES} strokes, not {quoted(strokes)}")
    for stroke in strokes:
        if not _can_be_drawn(stroke):
            raise MalformedError(f"{key}: cannot draw {quoted(stroke)}; a stroke is like ['disc'] or ['bar', 6, 14]")
    return tuple(map(tuple, strokes))


def _can_be_drawn(stroke: object) -> bool:
    def within(low: int, high: int, *numbers: Any) -> bool:
        return all(type(number) in (int, float) and low <= number <= high for number in numbers)

    match stroke:
        case ["disc" | "numbered disc" | "class" | "black"]:
            return True
        case ["class", size, *y]:
            return len(y) <= 1 and within(1, 24, size) and within(-12, 12, *y)
        case ["letters", str(text), size, *y]:
            return text.isalnum() and len(text) <= 3 and _can_be_drawn(["class", size, *y])
        case ["circle", radius, y]:
            return within(0, 12, radius) and within(-12, 12, y)
        case ["star", int(points), outer, inner]:
            return within(3, 12, points) and within(0, 12, outer, inner)
        case ["regular", int(sides), radius, turned]:
            return within(3, 12, sides) and within(0, 12, radius) and within(0, 360, turned)
        case ["dots", int(count), spread, radius]:
            return within(1, 12, count) and within(0, 12, spread, radius)
        case ["bar", width, height]:
            return within(0, 24, width, height)
        case ["chevrons", *heights]:
            return 1 <= len(heights) <= 6 and within(-12, 12, *heights)
        case ["polygon" | "outline", *corners]:
            return len(corners) in range(6, 41, 2) and within(-12, 12, *corners)
    return False


def needs(roll: int) -> str:
    return "never" if roll > 6 else "6" if roll == 6 else f"{roll}+"


def slashed(values: Iterable[object]) -> str:
    return "/".join(map(str, values))


def out_to(ranges: Iterable[float]) -> str:
    return f"to {slashed(f'{reach:g}' for reach in ranges)} mu"
