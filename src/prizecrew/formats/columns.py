"""What each column of a fleet's table holds, going by its heading and its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches

from prizecrew.errors import AmbiguousError, MalformedError, quoted
from prizecrew.fullthrust.designs.design import MAX_FLEET
from prizecrew.fullthrust.designs.lists.figures import FEWEST_POINTS, unit_of
from prizecrew.fullthrust.designs.lists.loads import read_load
from prizecrew.fullthrust.designs.lists.remarks import Remarks, shown
from prizecrew.fullthrust.designs.lists.words import NUMBERS, words_of
from prizecrew.fullthrust.designs.notation import MAX_LINE, plain

# In order of preference: a sheet with both Class and Ship has its ships' names under Ship.
CLASS = ("class", "shipclass", "design", "classname", "ship", "ships", "type", "shiptype", "unit", "model", "name")
_NAME = ("name", "shipname", "names", "shipnames", "ship", "vessel")
_DESCRIPTION = ("class", "shipclass", "design", "classname", "type", "shiptype", "hulltype", "classification")
_VARIANT = ("variant", "version", "mk", "mark", "refit", "subclass")
_FIGHTERS = ("fighters", "fightertype", "fightertypes", "fightergroups", "fighterload", "airgroup")
_PULSERS = ("pulsers", "pulser", "pulsersetting", "pulsersettings", "pulsermode", "pulsermodes")
_THINGS = "(?:of)?(?:ships|hulls|models|units|vessels)"
_COUNT = re.compile(
    rf"(?:ship|model|total)?(?:count|quantity|qty|copies|amount|howmany)(?:{_THINGS})?"
    rf"|(?:total|totalnumber|totalno|number|no|num|nr){_THINGS}|ships|ofships|ofhulls"
)
_COUNT_OR_ROW_NUMBER = ("number", "no", "num", "nr", "n", "#")
_PRICE = re.compile(
    r"(?:(?:total|unit|ship|each|per|sub|base|fleet)*(?:points?|pts?|npv|cpv|cost|price|value|mass|tmf))+"
    r"(?:total|each|ea|per|ship|unit)*|(?:sub)?total"
)
# A heading with one of these words has numbers that count no ships.
_NO_COUNT = {
    *("points", "pts", "npv", "cpv", "cost", "mass", "tmf", "hull", "armour", "armor", "thrust", "speed", "damage"),
    *("screen", "screens", "crew", "notes", "note", "id", "row", "year", "page", "pennant", "pds", "beams", "firecons"),
}
_NUMBER = re.compile(r"[x\u00d7]? ?(\d{1,9}(?:[.,]\d{1,9})?(?:e\+?\d{1,2})?) ?[x\u00d7]?", re.IGNORECASE)


def heading_of(cell: str) -> str:
    return cell if cell == "#" else plain(cell[:MAX_LINE])


def whole_in(cell: str) -> int | None:
    """However a spreadsheet writes it: "12", "12,0", "1.2E+01"."""
    if not (found := _NUMBER.fullmatch(cell)):
        return NUMBERS.get(cell.casefold())
    number = float(found[1].replace(",", "."))
    return int(number) if number.is_integer() else None


def is_numbering(numbers: list[int]) -> bool:
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


@dataclass
class Columns:
    """Every column that has anything in it is in one of these, or has been noted as passed over."""

    design: int
    count: int | None = None
    name: int | None = None
    variant: int | None = None
    pulsers: int | None = None
    fighters: list[int] = field(default_factory=list)
    descriptions: list[int] = field(default_factory=list)
    # With the unit of each.
    figures: dict[int, str] = field(default_factory=dict)


def columns_of(header: list[str], table: list[list[str]], is_class: Callable[[str], bool], remarks: Remarks) -> Columns:
    """`table` has the cells of each column."""
    headings = [heading_of(cell) for cell in header]

    def under(wanted: tuple[str, ...]) -> list[int]:
        return [column for heading in wanted for column, given in enumerate(headings) if given == heading]

    # Some sheets have the class under Ship and "Heavy Cruiser" under Class.
    columns = Columns(max(under(CLASS), key=lambda column: sum(map(is_class, table[column]))))
    columns.count = _count_column(header, table, columns.design, remarks)
    columns.name = next((each for each in under(_NAME) if each not in (columns.design, columns.count)), None)
    columns.variant = next(iter(under(_VARIANT)), None)
    # A column of numbers counts the pulsers, which the design already says.
    columns.pulsers = next((each for each in under(_PULSERS) if re.search("(?i)[lmcs]", "".join(table[each]))), None)
    for column, heading in enumerate(headings):
        if column in (columns.design, columns.count, columns.name, columns.variant, columns.pulsers):
            continue
        if _COUNT.fullmatch(heading):
            continue  # It is empty, or repeats the counts.
        if heading in _DESCRIPTION:
            columns.descriptions.append(column)
        elif _is_fighters(header[column]) or (heading == "loadout" and any(map(_is_load, table[column]))):
            columns.fighters.append(column)
        elif _PRICE.fullmatch(heading):
            columns.figures[column] = unit_of(header[column]) if unit_of(header[column]) != "ships" else "points"
        elif any(table[column]) and (near := get_close_matches(heading, _FIGHTERS[:1], cutoff=0.8)):
            raise MalformedError(f"unknown column {quoted(header[column])}; did you mean {near[0]!r}?")
        elif not heading and (load := next(filter(_is_load, table[column]), None)):
            raise AmbiguousError(f"is {quoted(load)} a ship's fighters? Head its column Fighters, or else Notes")
        elif header[column]:
            remarks.note("passed over all that is under {}", header[column])
        else:
            for cell in filter(None, table[column]):
                remarks.note("passed over for want of a heading: {}", cell)
    return columns


def _is_load(cell: str) -> bool:
    return any(groups.type for groups in read_load(cell[:MAX_LINE]) or [])


def _is_fighters(cell: str) -> bool:
    """Also a column for one type, such as "Interceptors"."""
    return heading_of(cell) in _FIGHTERS or bool(
        re.search("(?i)fighter|interceptor", cell) and read_load(cell[:MAX_LINE])
    )


def _count_column(header: list[str], table: list[list[str]], design: int, remarks: Remarks) -> int | None:
    """Other columns are the user's own business, unless they could be the counts."""
    headings = {column: heading_of(cell) for column, cell in enumerate(header) if column != design}
    if counts := [column for column, heading in headings.items() if _COUNT.fullmatch(heading) and any(table[column])]:
        if other := next((column for column in counts if table[column] != table[counts[0]]), None):
            raise AmbiguousError(f"both {quoted(header[counts[0]])} and {quoted(header[other])} could be the count")
        return counts[0]
    found = None
    for column, heading in headings.items():
        numbers = [number for cell in table[column] if (number := whole_in(cell)) is not None]
        if heading not in CLASS and (near := get_close_matches(heading, ("count", "quantity"), cutoff=0.8)) and numbers:
            raise MalformedError(f"unknown column {quoted(header[column])}; did you mean {near[0]!r}?")
        if heading in _COUNT_OR_ROW_NUMBER and found is None and any(table[column]):
            if not (is_numbering(numbers) and (numbers[0] == 1 or numbers[0] >= FEWEST_POINTS or len(numbers) > 2)):
                found = column
                continue
        elif not _could_count(header[column], numbers):
            continue
        raise AmbiguousError(f"is the column {quoted(header[column])} a count? Head it Count, or else Row or Notes")
    if found is not None and headings[found] != "number":
        remarks.say(f"took the column {shown(header[found])} for counts")
    return found


def _could_count(cell: str, numbers: list[int]) -> bool:
    heading = heading_of(cell)
    if not numbers or min(numbers) > MAX_FLEET or _is_fighters(cell) or heading in (*_VARIANT, *_NAME):
        return False
    if heading in ("total", "subtotal"):
        return min(numbers) < FEWEST_POINTS
    if not heading:
        return not is_numbering(numbers)
    words = words_of(cell[:MAX_LINE])
    return not (_PRICE.fullmatch(heading) or _NO_COUNT.intersection(words)) or "count" in words
