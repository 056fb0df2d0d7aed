"""How a published kind of system is told, drawn and exchanged with other programs. House rules change none of it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Arcs = tuple[str, ...]
Settings = tuple[tuple[str, Any], ...]


class Term(NamedTuple):
    """In an ftLibShip file, an entry of the list `section` with this `name` and these `settings`."""

    name: str
    section: str = "weapons"
    settings: Settings = ()
    # Other settings that are read as the same thing.
    also: tuple[Settings, ...] = ()
    highest_class: int = 0
    # Its one arc is given as `arc`, where others have `leftArc` and `numArcs`.
    one_arc: bool = False
    # For a mount that differs there. From its class, first arc and number of arcs: our arcs, or else words for what
    # is not played. From our arcs: its keys, or none if it cannot be written.
    read: Callable[[int, str, int], Arcs | str] | None = None
    write: Callable[[Arcs], dict[str, Any]] | None = None
    read_notice: str = ""
    write_notice: str = ""


class Listing(NamedTuple):
    # The rule that it fires by, and the table that prices it where that is not its technology's.
    rule: str = ""
    priced_by: str = ""
    # Other words than its label: on a sheet, at the head of its dice in a battle's story, and in a prompt for them.
    caption: str = ""
    heading: str = ""
    dice: str = ""
    # Its dice are told as hits, and not as damage points.
    scores_hits: bool = False
    # Strokes from the bottom up, each a name in views/sheets/symbols.py's STROKES and then its numbers.
    symbol: tuple[tuple[Any, ...], ...] = ()
    ftlibship: Term | None = None
    # From beyond the core rules: it is left off the quick reference, and gives up its names to a house system.
    supplement: bool = False


def needs(roll: int) -> str:
    return "never" if roll > 6 else "6" if roll == 6 else f"{roll}+"


def slashed(values: Iterable[object]) -> str:
    return "/".join(map(str, values))


def out_to(ranges: Iterable[float]) -> str:
    return f"to {slashed(f'{reach:g}' for reach in ranges)} mu"
