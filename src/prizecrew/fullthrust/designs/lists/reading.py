"""A fleet in the course of being read, from a list, a table or a fleet file."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from prizecrew.errors import AmbiguousError, LimitError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.catalogue import Finder, named_exactly, nearest_class, ravager_named
from prizecrew.fullthrust.designs.design import MAX_FLEET, TOO_MANY, Design, Fleet, FleetShip, add_ships
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.lists.entries import Entry, add_detail, no_class, pieces_of, read_entry, split_entries
from prizecrew.fullthrust.designs.lists.figures import FEWEST_POINTS, Figure, Measures
from prizecrew.fullthrust.designs.lists.lines import Line, figures_in, read_line
from prizecrew.fullthrust.designs.lists.loads import loaded, read_load
from prizecrew.fullthrust.designs.lists.pulsers import read_settings, with_settings
from prizecrew.fullthrust.designs.lists.remarks import COMMENT, HEADING, Remarks, shown
from prizecrew.fullthrust.designs.lists.tokens import Token, scan, tidied, with_classes, written
from prizecrew.fullthrust.designs.lists.words import claims, is_faction, names_a_hull, untrue, variant, words_of
from prizecrew.fullthrust.designs.notation import MAX_LINE, plain
from prizecrew.fullthrust.designs.place import at

MAX_TOKENS = 20_000
_NUMBERING = "passed over as numbering, not counts: {}"


class Total(NamedTuple):
    """Figures stated for several ships, before entry number `at`."""

    place: str
    at: int
    figures: list[Figure]


class Reading:
    def __init__(self, find: Finder, kinds: Kinds, own: Iterable[Design] = ()) -> None:
        self.find, self.own = cache(find), list(own)
        self.measures = cache(partial(Measures.of, kinds=kinds))
        self.launchers = {name for name, kind in kinds.items() if kind.launches != "none"}
        self.remarks, self.title = Remarks(), ""
        self.entries: list[Entry] = []
        self._totals: list[Total] = []
        self._tokens = 0

    def exactly(self, text: str) -> Design | None:
        return named_exactly(text, self.find)

    def bare_line(self, number: int, raw: str) -> Line:
        """A design's own name is never taken apart."""
        return Line(number, raw.strip()) if self.exactly(raw.strip()) else read_line(number, raw)

    def note_trimmings(self, line: Line) -> None:
        for struck in line.struck:
            self.remarks.note("passed over as struck out: {}", struck)
        if line.numbering:
            self.remarks.note(_NUMBERING, line.numbering)
        if line.comment:
            self.remarks.note(COMMENT, line.comment)

    def tokens(self, line: str) -> list[Token]:
        tokens = scan(tidied(line))
        self._tokens += len(tokens)
        if self._tokens > MAX_TOKENS:
            raise LimitError(f"a list has at most {MAX_TOKENS:,} words, numbers and marks, outside its comments")
        return with_classes(tokens, self.find)

    def mentions_a_ship(self, text: str) -> bool:
        """Even misspelt, so that a slip is not taken for a title."""
        text = re.sub(r"(?i)\braiders\b(?! ?[(x\u00d7])", "", text[:MAX_LINE])
        slips = (nearest_class(each, self.find) for each in [text, *words_of(text)[:12]])
        return any(token.design for token in self.tokens(text)) or any(slips)

    def names_a_class(self, heading: str) -> bool:
        """As "Light Freighters" does, but not "Cruisers"."""
        design = self.find(heading)
        return bool(design) and not (design is ravager_named(heading) and plain(heading).endswith("s"))

    def is_ships(self, text: str) -> bool:
        """Whether `add_line` would find a class in it."""
        try:
            entries = filter(pieces_of, split_entries(self.tokens(text)))
            return any(read_entry(tokens, self.find, Remarks()) for tokens in entries)
        except (AmbiguousError, MalformedError):
            return False

    def add(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        if len(self.entries) > MAX_FLEET:
            raise LimitError(TOO_MANY)
        return entry

    def add_line(self, line: str, place: str) -> list[Entry]:
        """Gives the entries that the line starts."""
        if design := self.exactly(line):
            return [self.add(Entry(line, design, place))]
        start = len(self.entries)
        for tokens in filter(pieces_of, split_entries(self.tokens(line))):
            whole("the length of an entry", len(written(tokens)), 0, 2 * MAX_LINE)
            if numbering := _numbering(tokens):
                self.remarks.note(_NUMBERING, numbering)
            if entry := read_entry(tokens[1:] if numbering else tokens, self.find, self.remarks):
                entry.place = place
                self.add(entry)
            elif not (self.entries and self._continues(tokens, same_line=len(self.entries) > start)):
                raise no_class(tokens, self.own)
        return self.entries[start:]

    def _continues(self, tokens: list[Token], *, same_line: bool) -> bool:
        """What has no class may be more about the entry before: "Troll, 290 pts", or fighters under their carrier."""
        entry, text, pieces = self.entries[-1], written(tokens), pieces_of(tokens)
        kinds = {token.kind for piece in pieces for token in piece.tokens}
        if "quoted" in kinds:
            fits = same_line and kinds == {"quoted"} and 0 < len(entry.names) < max(entry.counts, default=1)
        elif any(read_load(written(piece.words)) for piece in pieces):
            fits = entry.design.count("fighter_bay") > 0 and all(each.tokens[-1].kind != "count" for each in pieces[1:])
            if not fits or (max(entry.counts, default=1) > 1 and kinds & {"count", "number"}):
                raise AmbiguousError(f"whose fighters are {quoted(text)}? Write them like 'Ettin (3 heavy fighters)'")
            self.remarks.say(f"took {shown(text)} for the fighters of the {entry.design.name} before it")
        elif read_settings(text, entry.design):
            fits = True
        elif kinds & {"word", "class"}:
            said = claims(" ".join(written(piece.words) for piece in pieces), entry.design)
            fits = same_line and bool(said) and not untrue(said or [], entry.design)
            self.remarks.note("took for a description of the ship before it, not for another ship: {}", text)
        else:
            # "2x" counts what comes after it.
            fits = same_line and not any(each.kind == "count" and each.text[0].isdecimal() for each in tokens)
        return fits and all(add_detail(piece, entry) for piece in pieces)

    def add_total(self, figures: list[Figure], place: str) -> None:
        """For the whole fleet, or for the ships above or below it. With no figures it only parts two sections."""
        self._totals.append(Total(place, len(self.entries), figures))

    def add_heading(self, text: str, name: str, place: str, *, section: bool) -> None:
        """The first one above the ships gives the fleet its `name`, unless it only heads a section."""
        if self.title or self.entries or (section and not is_faction(name)):
            self.remarks.note(HEADING, text)
        else:
            self.title = name
            self.remarks.note("took for the fleet's name: {}", text)
        self.add_total(figures_in(text), place)

    def fleet(self, notify: Callable[[str], None]) -> Fleet:
        ships: list[FleetShip] = []
        runs = []
        for entry in self.entries:
            with at(entry.place):
                runs.append(self._ships(entry))
            add_ships(ships, runs[-1])
        if any(total.figures for total in self._totals):
            self._check_totals(runs)
        fleet = Fleet(tuple(ships), self.title)
        for remark in self.remarks:
            notify(remark)
        return fleet

    def _ships(self, entry: Entry) -> list[FleetShip]:
        if len(entry.counts) > 1:
            raise AmbiguousError(f"{quoted(entry.text)} has two counts; put a comma between classes")
        count = whole(f"the count in {quoted(entry.text)}", entry.counts[0] if entry.counts else 1, 1, MAX_FLEET)
        if entry.plural and not entry.counts:
            self.remarks.note("took for one ship, as it has no count: {}", entry.text)
        stock = self._described(entry)
        stock = with_settings(stock, entry.pulsers) if entry.pulsers else stock
        design = self._loaded(entry, stock) if entry.load else stock
        for figure in entry.figures:
            self._check_figure(entry, figure, design, count)
        if count >= FEWEST_POINTS and not entry.certain and count in self.measures(design).readings("points")[:2]:
            self.remarks.say(
                f"took {count} for a number of ships, though it is also {design.name}'s price", entry.place
            )
        return [FleetShip(design, name, design != stock) for name in self._names(entry, count)]

    def _described(self, entry: Entry) -> Design:
        design, text = entry.design, " ".join(filter(None, entry.descriptions))
        said = [claim for each in entry.descriptions for claim in claims(each, design) or []]
        if untrue(said, design):
            design = variant(said, design, self.find) or design
        wrong = untrue(said, design)
        if design.faction == "RAV" and design is self.find(design.id) and "rav" not in plain(entry.text):
            self._check_printed_name(entry, wrong)
        if not wrong:
            return design
        armed = any(each.kind in self.launchers for each in design.systems)
        if ("missile" in wrong and not armed) or ("carrier" in wrong and not design.count("fighter_bay")):
            raise MalformedError(f"unknown ship {quoted(entry.text)}: {_what_it_is(design)}, with no such variant here")
        self.remarks.say(f"passed over {shown(text)}: {_what_it_is(design)}", entry.place)
        return design

    def _check_printed_name(self, entry: Entry, wrong: list[str]) -> None:
        """Neither "heavy cruiser" nor "Marlinspike (cruiser)" is likely to be the Ravagers' Cruiser."""
        vague = names_a_hull(entry.design.name)
        among = any(each.design.faction == "RAV" and not names_a_hull(each.design.name) for each in self.entries)
        if wrong or (vague and entry.names and not among):
            raise MalformedError(f"unknown ship {quoted(entry.text)}; for the Ravagers', write {entry.design.name!r}")
        if vague and not among:
            self.remarks.note("took for the Ravagers' class of that name: {}", entry.text)

    def _loaded(self, entry: Entry, stock: Design) -> Design:
        design, left = loaded(stock, entry.load)
        if left:
            bays = stock.count("fighter_bay")
            filled = f"{shown(entry.text)} fills {bays - left} of {bays} fighter bays"
            self.remarks.say(f"{filled}, so the rest hold what the class does", entry.place)
        return design

    def _names(self, entry: Entry, count: int) -> list[str]:
        names = entry.names
        if len(names) == 1 and count > 1:
            if len(entry.pair) == count:
                return entry.pair
            self.remarks.say(f"all {count} ships of {shown(entry.text)} are named {shown(names[0])}", entry.place)
        if len(names) > 1 and len(names) != count:
            raise AmbiguousError(
                f"{quoted(entry.text)} has {len(names)} names; write it like '2 gargoyle (Reaver, Raider)'"
            )
        return names if len(names) > 1 else (names or [""]) * count

    def _check_figure(self, entry: Entry, figure: Figure, design: Design, count: int) -> None:
        one, unit = self.measures(design), figure.unit or "points"
        all_of_them = one if figure.each else Measures().plus(one, count)
        prices = {*one.readings(unit), *all_of_them.readings(unit)}
        if unit != "mass":
            groups = [(number or 1, FIGHTER_TYPES[kind or "standard"].points) for number, kind in entry.load]
            prices |= {price * times for number, price in groups for times in (1, number)}
            prices |= {one.fleet_points - one.points} if groups else set()
        if not figure.unit:
            too_low = not entry.counts and figure.number not in prices and 2 * figure.number < one.points
            if figure.number < FEWEST_POINTS or too_low:
                raise AmbiguousError(
                    f"is the number in {quoted(entry.text)} a count? If so, write '{figure.number} x {design.name}'"
                )
            self.remarks.note("took for points, not for a count: {}", figure.text)
        if figure.number not in prices:
            what = design.name if count == 1 or figure.each else f"{count} x {design.name}"
            times, odd = divmod(figure.number, max(1, one.readings(unit)[0]))
            hint = f"; that is what {times} would come to" if times and not odd else ""
            stated = all_of_them.stated(unit)
            self.remarks.say(f"{shown(figure.text)} does not match {what}, at {stated}{hint}", entry.place)

    def _check_totals(self, runs: list[list[FleetShip]]) -> None:
        sums = [Measures().plus(self.measures(run[0].design), len(run)) for run in runs]
        upto = list(accumulate(sums, Measures.plus, initial=Measures()))
        edges = sorted({0, len(runs), *(total.at for total in self._totals)})
        for place, here, figures in self._totals:
            index = edges.index(here)
            above, below = edges[max(0, index - 1)], edges[min(len(edges) - 1, index + 1)]
            spans = {(above, here): "the section above it", (here, below): "the section below it"}
            spans |= {(0, here): "the ships above it", (0, len(runs)): "the fleet as read"}
            parts = {name: upto[end].plus(upto[start], -1) for (start, end), name in spans.items() if start < end}
            for figure in figures:
                nearest = min(parts, key=lambda name: parts[name].misses(figure))
                if (part := parts[nearest]).misses(figure):
                    stated = part.stated(figure.unit)
                    self.remarks.say(f"{shown(figure.text)} does not match {nearest}, at {stated}", place)


def _numbering(tokens: list[Token]) -> str:
    """In "1. Troll, 2. Goblin" the 2 is no count."""
    first = tokens[0]
    found = re.match(r"#[0-9]+|[0-9]+[.)](?![0-9.])", first.line[first.left : first.end + 2].lstrip())
    return found[0] if found and first.kind == "number" and len(tokens) > 1 and tokens[1].kind != "open" else ""


def _what_it_is(design: Design) -> str:
    labels = f"{design.faction} {design.type.lower()}".strip()
    return f"{design.name} is listed as {labels}" if labels else f"{design.name} has no type listed"
