"""A fleet saved from a spreadsheet, or posted as a table: a row for each ship or class."""

import csv
import re
from difflib import get_close_matches

from prizecrew.errors import AmbiguousError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.design import MAX_FLEET, Fleet, FleetShip, as_name
from prizecrew.fullthrust.designs.fleet_list import (
    FEWEST_POINTS,
    Finder,
    add_ships,
    find_class,
    is_total,
    mentions_a_ship,
    parse_line,
)
from prizecrew.fullthrust.designs.notation import MAX_LINE, plain
from prizecrew.fullthrust.designs.place import at

# A row's number in the file, and its cells.
Row = tuple[int, list[str]]

DELIMITERS = "\t;|,"
MAX_ROWS_ABOVE_HEADER = 20
MAX_COLUMNS = 100

# In order of preference: a sheet with both Class and Ship has its ships' names under Ship.
_CLASS = ("class", "shipclass", "design", "classname", "ship", "ships", "type", "shiptype", "unit", "name")
_NAME = ("name", "shipname", "names", "ship")
_COUNT = ("count", "quantity", "qty", "copies", "amount", "howmany", "numberofships", "ships")
_COUNT_OR_ROW_NUMBER = ("number", "no", "num", "n", "#")
_FIGHTERS = ("fighters", "fightertype")
_FIGURES = ("points", "pts", "npv", "cpv", "cost", "mass", "tmf", "hull", "armour", "armor", "thrust", "screen")
_OTHERS = (*_FIGURES, "screens", "crew", "total", "notes", "id", "row")
_HEADINGS = (*_CLASS, *_NAME, *_COUNT, *_COUNT_OR_ROW_NUMBER, *_FIGHTERS, *_OTHERS)
_WHOLE = re.compile(r"x? ?(\d{1,9})(?:[.,]0+)?(?:e\+?0+)? ?x?", re.IGNORECASE)


def parse_table(text: str, find: Finder) -> Fleet | None:
    """None if the text is not a table."""
    # Excel's hint about the delimiter is no part of the table.
    lines = re.sub(r"\Asep=.", "", text).splitlines(keepends=True)
    tables = [_rows(lines, delimiter) for delimiter in DELIMITERS if delimiter in text] or [_rows(lines, ",")]
    for rows in tables:
        for place, (_, cells) in enumerate(rows[:MAX_ROWS_ABOVE_HEADER]):
            if _is_header(cells, rows[place + 1 :]):
                return _headed(rows[:place], cells, rows[place + 1 :], find)
    for rows in tables:
        if rows and sum(map(bool, last := rows[-1][1])) > 1 and any(map(_WHOLE.fullmatch, last)):
            return _unheaded(rows, find)
    return None


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            # Empty rows, and the rule under a Markdown table's header, say nothing.
            if any(map(str.isalnum, "".join(cells))):
                rows.append((reader.line_num, [" ".join(cell.split()) for cell in cells[:MAX_COLUMNS]]))
    except csv.Error:
        return []
    return rows


def _heading(cell: str) -> str:
    return cell if cell == "#" else plain(cell[:MAX_LINE])


def _is_header(cells: list[str], below: list[Row]) -> bool:
    headings = [_heading(cell) for cell in cells if cell]
    if len(headings) == 1:
        # Alone on its row, it heads a column only if the rows below have one cell too.
        return (
            headings[0] in _CLASS
            and bool(below)
            and all(sum(map(bool, row)) == 1 for _, row in below)
            and not cells[0].endswith(":")
        )
    return any(heading in _CLASS for heading in headings)


def _headed(above: list[Row], header: list[str], rows: list[Row], find: Finder) -> Fleet:
    for number, cells in above:
        if any(find_class(cell, find) for cell in cells if len(cell) < MAX_LINE):
            raise MalformedError(f"line {number}: ships are listed above the header row")
    headings = [_heading(cell) for cell in header]
    rows = [(number, cells) for number, cells in rows if not _says_nothing(cells, headings)]
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise MalformedError(
                f"line {number}: more cells than the header row has; put quotes round a cell with a comma"
            )
    table = [[_cell(cells, column) for _, cells in rows] for column in range(len(header))]
    candidates = _columns(headings, _CLASS)
    # Some sheets have the class under Ship and "Heavy Cruiser" under Class.
    design = max(candidates, key=lambda column: sum(bool(find_class(cell[:MAX_LINE], find)) for cell in table[column]))
    count = _count_column(header, table, design)
    name = next((column for column in _columns(headings, _NAME) if column not in (design, count)), None)
    fighters = next(iter(_columns(headings, _FIGHTERS)), None)
    ships: list[FleetShip] = []
    for number, cells in rows:
        with at(f"line {number}"):
            add_ships(ships, _ships(*(_cell(cells, column) for column in (design, count, name, fighters)), find=find))
    if not ships:
        raise MalformedError("no ships are listed under the header row")
    return Fleet(tuple(ships), as_name(next(filter(None, above[0][1])).strip("#*")) if above else "")


def _says_nothing(cells: list[str], headings: list[str]) -> bool:
    """A total, a comment, or the header again."""
    first = next(filter(None, cells), "")
    return is_total(first) or first.startswith(("# ", "//")) or list(map(_heading, cells)) == headings


def _columns(headings: list[str], wanted: tuple[str, ...]) -> list[int]:
    return [column for heading in wanted for column, given in enumerate(headings) if given == heading]


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _count_column(header: list[str], table: list[list[str]], design: int) -> int | None:
    """Other columns are the user's own business, unless they could be the counts."""
    headings = [_heading(cell) for cell in header]
    if counts := [column for column in _columns(headings, _COUNT) if column != design]:
        if len(counts) > 1 and table[counts[0]] != table[counts[1]]:
            raise AmbiguousError(f"both {quoted(header[counts[0]])} and {quoted(header[counts[1]])} could be the count")
        return counts[0]
    for column, cells in enumerate(table):
        numbers = [int(found[1]) for cell in cells if (found := _WHOLE.fullmatch(cell))]
        row_numbers = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        if not numbers or column == design or any(figure in headings[column] for figure in _OTHERS):
            continue
        if headings[column] in _COUNT_OR_ROW_NUMBER and not (row_numbers and numbers[0] == 1):
            return column
        if not headings[column] and row_numbers:
            continue
        if max(numbers) < FEWEST_POINTS or headings[column] in _COUNT_OR_ROW_NUMBER:
            raise AmbiguousError(f"is the column {quoted(header[column])} a count? Head it Count, or else Row or Notes")
    for cell, heading in zip(header, headings, strict=True):
        if heading not in _HEADINGS and (near := get_close_matches(heading, (*_COUNT, *_FIGHTERS), n=1, cutoff=0.8)):
            raise MalformedError(f"unknown column {quoted(cell)}; did you mean {near[0]!r}?")
    return None


def _ships(design: str, count: str, name: str, fighters: str, *, find: Finder) -> list[FleetShip]:
    if count and not _WHOLE.fullmatch(count):
        raise MalformedError(f"the count must be a whole number, not {quoted(count)}")
    if not design:
        if name or count:
            raise MalformedError("the class is missing")
        return []
    # A number under Fighters counts groups, which the design already says.
    load = f" ({fighters.casefold().removesuffix('fighters')} fighters)" if any(map(str.isalpha, fighters)) else ""
    listed = parse_line(design + (load if plain(fighters) not in ("no", "none", "na") else ""), find)
    if count and len(listed) > 1:
        raise AmbiguousError(f"{quoted(design)} has a count of its own as well as the one in its row")
    found = _WHOLE.fullmatch(count)
    copies = whole("the count", int(found[1]), 0, MAX_FLEET) if found else 1
    names = [each.strip() for each in re.split("[,;]", name)]
    if copies > 1 and len(names) == copies:
        return [FleetShip(ship.design, each) for ship in listed for each in names]
    return [FleetShip(ship.design, name or ship.name) for ship in listed] * copies


def _unheaded(rows: list[Row], find: Finder) -> Fleet:
    """Without a header, a row can only be a class and a count."""
    ships: list[FleetShip] = []
    title = ""
    for number, row in rows:
        cells = list(filter(None, row))
        counts = [found for cell in cells if (found := _WHOLE.fullmatch(cell))]
        words = [cell for cell in cells if not _WHOLE.fullmatch(cell)]
        with at(f"line {number}"):
            if words and is_total(words[0]):
                continue
            if not (ships or title) and len(cells) == 1 and _is_title(cells[0], find):
                title = as_name(words[0].strip("#*"))
                continue
            if len(words) != 1 or len(counts) > 1 or any(int(count[1]) >= FEWEST_POINTS for count in counts):
                raise AmbiguousError("cannot tell which cell is which; add a header row such as Class, Name, Count")
            add_ships(ships, _ships(words[0], counts[0][0] if counts else "", "", "", find=find))
    if not ships:
        raise MalformedError("no ships are listed")
    return Fleet(tuple(ships), title)


def _is_title(cell: str, find: Finder) -> bool:
    return " " in cell and not cell[0].isdecimal() and not mentions_a_ship(cell, find)
