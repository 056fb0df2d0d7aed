"""Fleets as people type them: "Reaver (gargoyle), 2 goblin", or a list from a forum post."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from prizecrew.errors import AmbiguousError, InputError, MalformedError, followed, quoted, whole
from prizecrew.fullthrust.designs.catalogue import Finder, design_named
from prizecrew.fullthrust.designs.design import Fleet, as_name
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.lists.lines import Line, figures_in, total_in, without_figures
from prizecrew.fullthrust.designs.lists.reading import Reading
from prizecrew.fullthrust.designs.lists.remarks import COMMENT
from prizecrew.fullthrust.designs.lists.words import NUMBERS, is_section, names_a_formation, names_a_hull
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import PUBLISHED

MAX_HEADINGS = 100
DEARER_THAN_A_SHIP = 1100

_COUNTED = re.compile(rf"(?:[0-9]+(?: |x|\u00d7|\*|$)|x[0-9]|(?:{'|'.join(NUMBERS)}) )|.* [x\u00d7] ?[0-9]+$", re.I)
_TITLE_LABEL = re.compile(r"(?:fleet(?: name)?|name|title|list): (?=\S)", re.IGNORECASE)
_NOTE_LABEL = re.compile(r"(?:notes?|comments?|n\.?b\.?|edit): ", re.IGNORECASE)
_FACT_LABEL = re.compile(r"(?:faction|nation|race|player|author|admiral|commander|date|scenario|rules|game): ", re.I)


def parse_fleet_list(
    text: str, notify: Callable[[str], None], find: Finder = design_named, kinds: Kinds = PUBLISHED
) -> Fleet:
    """A line is a title, heading, comment or total only if it plainly is one; any other must be ships."""
    return _Post(text, Reading(find, kinds)).fleet(notify)


class _Post:
    def __init__(self, text: str, reading: Reading) -> None:
        self.reading, self.headings, self.last_hash = reading, 0, 0
        rows = enumerate(text.splitlines(), 1)
        self.lines = [reading.bare_line(number, raw) for number, raw in rows if any(map(str.isalnum, raw))]
        self.filled = [line for line in self.lines if line.filled]
        self.all_bold = all(line.bold for line in self.filled)

    def fleet(self, notify: Callable[[str], None]) -> Fleet:
        doubtful = self._doubtful_title()
        for line in self.lines:
            with at(self._place(line)):
                if line is doubtful:
                    self._heading(line, line.text)
                    self.reading.note_trimmings(line)
                else:
                    self._read(line)
        if not self.reading.entries:
            if doubtful:
                self._refuse(doubtful)
            raise MalformedError("no ships are listed; write a fleet like 'troll, 2 gargoyle' or 'orc:1000'")
        self._check_counts()
        remarks: list[str] = []
        fleet = self.reading.fleet(remarks.append)
        if doubtful and not self._is_title(doubtful, fleet):
            self._refuse(doubtful)
        for remark in remarks:
            notify(remark)
        return fleet

    def _place(self, line: Line) -> str:
        return f"line {line.number}" if len(self.lines) > 1 else ""

    def _read(self, line: Line) -> None:
        reading, text = self.reading, line.text
        if line.numbering.startswith("#"):
            self._check_hash(line)
        if not (line.filled or reading.title or reading.entries) and self._could_title(line.comment):
            self._heading(line, line.comment)
            line = replace(line, comment="")
        reading.note_trimmings(line)
        if not line.filled:
            if line.comment:
                reading.add_total(figures_in(line.comment) if line.comment.startswith("##") else [], self._place(line))
        elif reading.exactly(text):
            reading.add_line(text, self._place(line))
        elif (figures := total_in(text)) is not None and not reading.is_ships(text):
            reading.add_total(figures, self._place(line))
        elif _NOTE_LABEL.match(text) or (_FACT_LABEL.match(text) and not reading.mentions_a_ship(text)):
            self._count_heading()
            reading.remarks.note(COMMENT, text)
        elif self._is_heading(line):
            self._heading(line, text)
        else:
            self._ships(line)

    def _could_title(self, comment: str) -> bool:
        """Ships that were commented out do not name the fleet."""
        name = without_figures(comment)
        return any(map(str.isalnum, name)) and not self.reading.is_ships(name)

    def _ships(self, line: Line) -> None:
        if line is self.filled[0] and names_a_formation(line.text) and not self.reading.is_ships(line.text):
            self._refuse(line)
        entries = self.reading.add_line(line.text, self._place(line))
        if line.text.endswith(":") and not all(entry.counts for entry in entries):
            raise AmbiguousError(f"is {quoted(line.text)} a ship or a heading? Drop the colon, or start it with #")

    def _check_hash(self, line: Line) -> None:
        """Out of order, "#2 Goblin" may be two Goblins that were commented out."""
        number = int(re.sub("[^0-9]", "", line.numbering))
        if number not in (1, self.last_hash + 1):
            raise AmbiguousError(
                f"is {quoted(f'{line.numbering} {line.text}')} a numbered ship or a comment? "
                "Number the ships from #1, or put a space after the #"
            )
        self.last_hash = number

    def _check_counts(self) -> None:
        entries = self.reading.entries
        rising = all(re.match(rf"{number} (?![x\u00d7] )", entry.text) for number, entry in enumerate(entries, 1))
        if rising and len({entry.place for entry in entries}) == len(entries) > 2:
            self.reading.remarks.say(f"took the numbers 1 to {len(entries)} for counts, not for numbering")

    def _is_heading(self, line: Line) -> bool:
        bare = without_figures(line.text)
        if is_section(section := re.sub(r" ?\([0-9]+\)$", "", bare)):
            return not self.reading.names_a_class(section)
        marked = line.text.endswith(":") or line.ruled or _TITLE_LABEL.match(line.text)
        emphasised = line.bold and not (self.all_bold or line.bulleted or names_a_hull(bare))
        return bool(marked or emphasised) and not _COUNTED.match(bare) and not self.reading.mentions_a_ship(bare)

    def _count_heading(self) -> None:
        self.headings = whole("the number of headings", self.headings + 1, 0, MAX_HEADINGS)

    def _heading(self, line: Line, text: str) -> None:
        self._count_heading()
        text = text.strip("=+- ")
        name = as_name(_TITLE_LABEL.sub("", without_figures(text), count=1))
        self.reading.add_heading(text, name, self._place(line), section=is_section(name))

    def _doubtful_title(self) -> Line | None:
        """A first line that nothing marks as a title, and that is no ship that we know."""
        if len(self.filled) < 2 or (line := self.filled[0]).bulleted or total_in(line.text) is not None:
            return None
        bare = without_figures(line.text)
        if _COUNTED.match(bare) or _NOTE_LABEL.match(bare) or _FACT_LABEL.match(bare) or self._is_heading(line):
            return None
        if self.reading.exactly(line.text) or self.reading.mentions_a_ship(line.text):
            return None
        if not names_a_formation(bare) and (names_a_hull(bare) or not (self._set_apart() or figures_in(line.text))):
            self._refuse(line)
        return line

    def _set_apart(self) -> bool:
        """By a gap that the other lines do not all have, or by being the only line with no bullet."""
        rest = [line for line in self.filled[1:] if total_in(line.text) is None]
        gaps = [after.number - before.number for before, after in pairwise([self.filled[0], *rest])]
        if not rest or self._is_label(rest[0]):
            return bool(rest)
        return gaps[0] > min(gaps[1:], default=1) or all(line.bulleted or self._is_label(line) for line in rest)

    @staticmethod
    def _is_label(line: Line) -> bool:
        return line.text.endswith(":") or bool(_FACT_LABEL.match(line.text))

    def _is_title(self, line: Line, fleet: Fleet) -> bool:
        """A title's points are the fleet's, or a round limit; an unknown flagship's are its own."""
        stated = [figure.number for figure in figures_in(line.text) if figure.unit == "points"]
        if names_a_formation(line.text):
            return True
        if not stated:
            return self._set_apart()
        measures = [self.reading.measures(design) for design in fleet.designs]
        least, most = sum(each.points for each in measures), sum(each.fleet_points for each in measures)
        points = stated[0]
        if self._set_apart():
            return points >= least or not any(entry.figures for entry in self.reading.entries)
        is_limit = points % 250 == 0 or (points % 50 == 0 and (points <= 1.1 * most or points > DEARER_THAN_A_SHIP))
        return points in (least, most) or (points >= least and is_limit)

    def _refuse(self, line: Line) -> None:
        with at(self._place(line)):
            try:
                Reading(self.reading.find, PUBLISHED).add_line(line.text, "")
            except InputError as error:
                raise followed(error, "If it is a title, start it with #") from None
