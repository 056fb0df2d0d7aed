"""A fleet saved from a spreadsheet, or posted as a table: a row for each ship or class."""

import csv
import re
from typing import NamedTuple

from prizecrew.errors import AmbiguousError, InputError, LimitError, MalformedError, quoted, whole
from prizecrew.formats.columns import CLASS, Columns, columns_of, heading_of, is_numbering, whole_in
from prizecrew.formats.notices import Notify
from prizecrew.fullthrust.designs.catalogue import Finder, unknown_ship
from prizecrew.fullthrust.designs.design import MAX_FLEET, Fleet, as_name
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.lists.entries import Entry, not_fighters
from prizecrew.fullthrust.designs.lists.figures import FEWEST_POINTS, Figure
from prizecrew.fullthrust.designs.lists.lines import total_in, without_figures
from prizecrew.fullthrust.designs.lists.loads import read_load
from prizecrew.fullthrust.designs.lists.pulsers import read_settings
from prizecrew.fullthrust.designs.lists.reading import Reading
from prizecrew.fullthrust.designs.lists.remarks import COMMENT, HEADING, shown
from prizecrew.fullthrust.designs.lists.words import claims, is_section, names_a_formation, names_a_hull
from prizecrew.fullthrust.designs.notation import MAX_LINE, plain
from prizecrew.fullthrust.designs.place import at

DELIMITERS = "\t;|,"
MAX_ROWS_ABOVE_HEADER = 20
MAX_COLUMNS = 100

_NO_SHIP = "passed over in a row with no ship: {}"
_NOTHING = ("", "no", "none", "na", "nil")
_FIGURE = re.compile(r"([0-9]{1,3}(?:[,. '][0-9]{3})+|[0-9]{1,9})(?:[.,]00?)?(?: ?(?:points|pts?))?", re.IGNORECASE)


class Row(NamedTuple):
    """`last` is past `first` when a cell in quotes runs over several lines. `cut` is true of one that is too wide."""

    first: int
    last: int
    cells: list[str]
    cut: bool = False

    @property
    def place(self) -> str:
        return f"line {self.first}"

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def parse_table(text: str, notify: Notify, find: Finder, kinds: Kinds) -> Fleet | None:
    """None if the text is not a table."""
    # Excel's hint about the delimiter is no part of the table.
    lines = re.sub(r"\Asep=.", "", text).splitlines()
    tables = [_rows(lines, delimiter) for delimiter in DELIMITERS if delimiter in text] or [_rows(lines, ",")]
    sheet = _Sheet(Reading(find, kinds))
    for rows in tables:
        for index, row in enumerate(rows[:MAX_ROWS_ABOVE_HEADER]):
            if _is_header(row, rows[index + 1 :]):
                sheet.check_shape(rows, len(lines))
                sheet.read_headed(rows[:index], row, rows[index + 1 :])
                return sheet.fleet(notify)
    for rows in tables:
        listed = [row for row in rows if total_in(row.filled[0]) is None]
        if listed and len(last := listed[-1].filled) > 1 and any(whole_in(cell) is not None for cell in last):
            sheet.check_shape(rows, len(lines))
            sheet.read_unheaded(rows)
            return sheet.fleet(notify)
    return None


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    # A quote that is never closed shows by swallowing the extra line.
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=delimiter, skipinitialspace=True)
    rows, first = [], 1
    try:
        for cells in reader:
            # Empty rows, and the rule under a Markdown table's header, say nothing.
            if any(map(str.isalnum, "".join(cells))):
                kept = [" ".join(cell.split()) for cell in cells[:MAX_COLUMNS]]
                if not any(kept):
                    raise LimitError(f"line {first}: only the first {MAX_COLUMNS} columns are read, and they are empty")
                rows.append(Row(first, reader.line_num, kept, any(map(str.strip, cells[MAX_COLUMNS:]))))
            first = reader.line_num + 1
    except csv.Error:
        return []
    return rows


def _is_header(row: Row, below: list[Row]) -> bool:
    headings = [heading_of(cell) for cell in row.filled]
    if len(headings) == 1:
        # Alone on its row, it heads a column only if the rows below have one cell too, or an index.
        alone = headings[0] in CLASS and not re.search(f"[:#{DELIMITERS}]", row.filled[0])
        return alone and bool(below) and (not row.cells[0] or all(len(each.filled) == 1 for each in below))
    return any(heading in CLASS for heading in headings)


class _Sheet:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.remarks = reading, reading.remarks

    def fleet(self, notify: Notify) -> Fleet:
        if not self.reading.entries:
            raise MalformedError("no ships are listed in the table")
        return self.reading.fleet(notify)

    def check_shape(self, rows: list[Row], lines: int) -> None:
        for row in rows:
            if row.last > lines:
                raise MalformedError(f"{row.place}: a quotation mark is never closed")
            if row.last > row.first:
                self.remarks.say(
                    f"lines {row.first} to {row.last} were read as one row, as a cell in quotes spans them"
                )
            if row.cut:
                self.remarks.say(f"passed over all columns after the first {MAX_COLUMNS}")

    def read_headed(self, above: list[Row], header: Row, rows: list[Row]) -> None:
        for row in above:
            self._above_header(row)
        if ship := next(filter(self._is_class, header.filled), None):
            raise AmbiguousError(f"{header.place}: is this a header row? It has the ship {quoted(ship)} in it")
        headings = list(map(heading_of, header.cells))
        rows = [row for row in rows if list(map(heading_of, row.cells)) != headings]
        listed = [row for row in rows if not self._is_aside(row)]
        for row in listed:
            if any(row.cells[len(headings) :]):
                raise MalformedError(
                    f"{row.place}: more cells than the header row has; put quotes round a cell with a comma"
                )
        table = [[row.cell(column) for row in listed] for column in range(len(headings))]
        columns = columns_of(header.cells, table, self._is_class, self.remarks)
        ships = {row.first for row in listed}
        for row in rows:
            with at(row.place):
                if row.first not in ships:
                    self._aside(row, columns)
                elif row.cell(columns.design):
                    self._row(row, header, columns)
                else:
                    self._without_class(row, columns, last=row is rows[-1])

    def _is_class(self, cell: str) -> bool:
        """Perhaps dressed up, as in "2 Troll-class cruisers"."""
        if not cell or len(cell) > MAX_LINE or heading_of(cell) in CLASS:
            return False
        return bool(self.reading.find(cell)) or self.reading.is_ships(cell)

    def _above_header(self, row: Row) -> None:
        if any(self._is_class(cell) for cell in row.filled if not cell.startswith(("#", "//"))):
            raise MalformedError(f"{row.place}: ships are listed above the header row")
        for cell in row.filled:
            self._heading(cell, row)

    def _heading(self, cell: str, row: Row) -> None:
        self.reading.add_heading(cell, as_name(without_figures(cell)), row.place, section=is_section(cell))

    def _is_aside(self, row: Row) -> bool:
        """A comment, a heading or a total."""
        first, *rest = row.filled
        if first.startswith(("# ", "//")) or (first.startswith("#") and first[1:2].isalpha()):
            return not self.reading.exactly(first)
        if not (total_in(first) is not None or (not rest and is_section(first))):
            return False
        return not any(map(self.reading.names_a_class, (cell[:MAX_LINE] for cell in row.filled)))

    def _aside(self, row: Row, columns: Columns | None) -> None:
        label = row.filled[0]
        if (figures := total_in(label)) is None:
            self.remarks.note(HEADING if is_section(label) else COMMENT, ", ".join(row.filled))
            self.reading.add_total([], row.place)
            return
        units = dict(columns.figures) if columns else {}
        if columns and columns.count is not None:
            units[columns.count] = "ships"
        for column in range(row.cells.index(label) + 1, len(row.cells)):
            if (column in units or not columns) and (figure := _figure(row.cells[column], units.get(column, ""))):
                figures.append(figure)
            elif row.cells[column]:
                self.remarks.note(_NO_SHIP, row.cells[column])
        self.reading.add_total(figures, row.place)

    def _without_class(self, row: Row, columns: Columns, *, last: bool) -> None:
        """It may hold remarks, or the sums if it is the last; but nothing that belongs to a ship."""
        count = row.cell(columns.count)
        sums = last and whole_in(count) == sum(sum(entry.counts) or 1 for entry in self.reading.entries) > 1
        of_a_ship = row.cell(columns.name) or (not last and any(map(row.cell, columns.fighters)))
        if (count and not sums) or of_a_ship or any(map(self._is_class, row.filled)):
            raise MalformedError("the class is missing")
        for cell in row.filled:
            self.remarks.note(_NO_SHIP, cell)

    def _row(self, row: Row, header: Row, columns: Columns) -> None:
        design, count, name = row.cell(columns.design), row.cell(columns.count), row.cell(columns.name)
        if plain(variant := row.cell(columns.variant)) not in (*_NOTHING, "standard", "std", "base", "stock"):
            design = f"{design} {variant}"
        if not (entries := self._entries(design, count, row)):
            return
        details = [row.cell(column) for column in (columns.name, columns.pulsers, *columns.fighters, *columns.figures)]
        if len(entries) > 1 and any(details):
            raise AmbiguousError(f"{quoted(design)} is several classes; give each a row of its own")
        entry = entries[0]
        if name:
            if entry.names not in ([], [name]):
                raise AmbiguousError(f"the ship is named both {quoted(entry.names[0])} and {quoted(name)}")
            names = [each.strip() for each in re.split("[,;]", name)]
            entry.names = names if entry.counts == [len(names)] else [name]
        for column in columns.descriptions:
            self._describe(entry, row.cell(column), header.cells[column])
        for column in columns.fighters:
            self._fighters(entry, row.cell(column), header.cells[column])
        if plain(cell := row.cell(columns.pulsers)) not in _NOTHING:
            self._pulsers(entry, cell)
        for column, unit in columns.figures.items():
            if figure := _figure(cell := row.cell(column), unit or "points"):
                entry.figures.append(figure)
            elif plain(cell):
                self.remarks.note("passed over where a figure was expected: {}", cell)

    def _entries(self, design: str, count: str, row: Row) -> list[Entry]:
        if count and (copies := whole_in(count)) is None:
            raise MalformedError(f"the count must be a whole number, not {quoted(count)}")
        if count and not whole("the count", copies, 0, MAX_FLEET):
            self.remarks.note("left out, as its count is 0: {}", ", ".join(row.filled))
            return []
        line = self.reading.bare_line(row.first, design)
        self.reading.note_trimmings(line)
        entries = self.reading.add_line(line.text, row.place)
        # A row with no ship of its own can only give the fighters of the row above.
        if not (entries or line.struck) and (len(row.filled) > 1 or not line.filled):
            raise unknown_ship(design)
        if count and entries:
            if len(entries) > 1 or entries[0].counts not in ([], [1], [copies]):
                raise AmbiguousError(f"{quoted(design)} has a count of its own as well as the one in its row")
            if entries[0].counts:
                self.remarks.note("passed over the count in {}, as its row has one", design)
            entries[0].counts, entries[0].certain = [copies or 0], True
        return entries

    def _describe(self, entry: Entry, cell: str, heading: str) -> None:
        if claims(cell[:MAX_LINE], entry.design) is not None and len(cell) <= MAX_LINE:
            entry.descriptions.append(cell)
        elif (other := self.reading.find(cell[:MAX_LINE])) and other != entry.design:
            raise AmbiguousError(f"the row names two classes, {entry.design.name} and {other.name}")
        elif not other and heading_of(heading) in CLASS[:4] and not is_section(cell + "s"):
            raise unknown_ship(cell)
        elif not other:
            self.remarks.say(f"passed over {shown(cell)} under {shown(heading)}")

    def _pulsers(self, entry: Entry, cell: str) -> None:
        if not entry.design.pulsers:
            self.remarks.say(f"passed over {shown(cell)}: {entry.design.name} has no pulsers", entry.place)
        elif len(cell) <= MAX_LINE and (settings := read_settings(f"pulsers {cell}", entry.design)):
            entry.pulsers += settings
        else:
            raise MalformedError(f"cannot read the pulsers {quoted(cell)}; write them like 'L' or '2 L, 3 C'")

    def _fighters(self, entry: Entry, cell: str, heading: str) -> None:
        bays, number = entry.design.count("fighter_bay"), whole_in(cell)
        typed = any(groups.type for groups in read_load(heading) or [])
        if not plain(cell) or (plain(cell) in (*_NOTHING, "0") and (typed or not bays)):
            return
        if number is not None and not typed:
            # It counts groups, which the design already says.
            if number not in (bays, bays * sum(entry.counts)):
                self.remarks.say(f"passed over {shown(cell)} under {shown(heading)}: it has {bays} bays", entry.place)
        elif load := read_load(f"{number} {heading}" if number is not None else cell[: 2 * MAX_LINE]):
            entry.load += load
        elif plain(cell) not in ("yes", "na") or not bays:
            raise not_fighters(cell)

    def read_unheaded(self, rows: list[Row]) -> None:
        """Without a header, a row can only be a class and a count."""
        counts = []
        for row in rows:
            numbers = [cell for cell in row.filled if whole_in(cell) is not None]
            words = [cell for cell in row.filled if cell not in numbers]
            with at(row.place):
                if self._is_aside(row):
                    self._aside(row, None)
                elif row is rows[0] and not numbers and len(words) == 1 and self._is_title(words[0]):
                    self._heading(words[0], row)
                elif len(words) != 1 or len(numbers) > 1 or any((whole_in(n) or 0) >= FEWEST_POINTS for n in numbers):
                    raise _needs_header()
                else:
                    self._entries(words[0], "".join(numbers), row)
                    counts.append((whole_in("".join(numbers)) or 0, row.filled[0] in numbers))
        if is_numbering([count for count, _ in counts]) and counts[0] == (1, True):
            if len(counts) > 2:
                raise _needs_header()
            self.remarks.say("took the numbers 1 and 2 for counts, not for numbering")

    def _is_title(self, cell: str) -> bool:
        if not names_a_formation(cell) and (" " not in cell or names_a_hull(cell)):
            return False
        return not re.match(r"[0-9]+x? ", cell) and not self.reading.mentions_a_ship(cell)


def _needs_header() -> InputError:
    return AmbiguousError("cannot tell which cell is which; add a header row such as Class, Name, Count")


def _figure(cell: str, unit: str) -> Figure | None:
    found = _FIGURE.fullmatch(cell)
    return found and Figure(cell, int(re.sub("[^0-9]", "", found[1])), unit)
