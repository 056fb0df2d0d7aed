"""Fleets as people type them: "Reaver (gargoyle), 2 goblin", or a list from a forum post."""

import re
from collections.abc import Callable
from dataclasses import replace

from prizecrew.errors import AmbiguousError, LimitError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.catalogue import FACTIONS, design_named, nearest_class, unknown_ship
from prizecrew.fullthrust.designs.design import MAX_FLEET, NUMBER_WORDS, Design, Fleet, FleetShip, as_name
from prizecrew.fullthrust.designs.notation import MAX_LINE, fighter_type, plain
from prizecrew.fullthrust.designs.place import at

# Gives the design of that name, or None.
Finder = Callable[[str], Design | None]

MAX_HEADINGS = 100
MAX_LIST_LINE = 100_000
# Below the price of any published ship, so a bare number this small cannot be points.
FEWEST_POINTS = 20

_NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS, 1)}
_TYPE_WORDS = re.compile(
    r"(class|light|heavy|medium|escort|patrol|strike|attack|missile|fleet|super|battle|scout|ship|boat|courier|corvette"
    r"|frigate|destroyer|cruiser|dreadnought|carrier|freighter|s)*((sc|ct|ff|fh|dd|dh|c[aehlv]|cv[ael]|b[bc]|[bs]dn)s?)?"
)
_TITLE_WORDS = re.compile(r"\b(fleet|force|squadron|flotilla|group|list|navy|armada|convoy|raiders|roster)\b", re.I)
_TOTAL = re.compile(
    r"\W*((grand|sub|fleet|points?)\W*)?(totals?|sum)\b[^a-z]*((points?|pts?|npv|cpv|mass|ships|cost)\b[^a-z]*)*", re.I
)
_MARKUP = re.compile(r"\[/?(b|i|u|\*|list|li|ul|ol|code|quote|size|color|center)(=[^\]]{0,40})?\]|\*\*|__|`", re.I)
_BULLET = re.compile(r"([-*+>\u2022\u00b7\u2013\u2014] ?|[0-9]{1,3}[.)] )+")
_FIGURE = r"[0-9]{1,6}(?:[,.][0-9]{3})?"
_POINTS = re.compile(
    rf"(?:(?<![\w.]){_FIGURE} ?(?:points?|pts?|npv|cpv|mass|tmf)\b\.?|(?:[@=]|\b(?:npv|cpv|mass|tmf):?) ?{_FIGURE}\b"
    r"(?: ?(?:points?|pts?)\b\.?)?)(?: ?(?:each|ea|apiece|total)\b\.?)?",
    re.I,
)
_QUOTED = r'"(?:[^"]|"")*"'
_ENTRY = re.compile(rf"(?:{_QUOTED}|\([^()]*\)|[^,;])+")
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
_PIECE = re.compile(
    rf"({_QUOTED}|{_BRACKETS})|(?:^| )[-\u2013\u2014]+(?= |$)|[\u2013\u2014]|:(?= |$)|\.{{2,}}(?![/\\])"
)
_COUNT_FIRST = re.compile(
    rf"(?:([0-9]{{1,9}})(?:[x\u00d7*] ?| [x\u00d7*](?![a-z]) ?| )|({'|'.join(_NUMBERS)}) |x([0-9]{{1,9}}) )", re.I
)
_COUNT_LAST = re.compile(r"(?:(?:^| )x|[\u00d7*]) ?([0-9]{1,9})$|^([0-9]{1,9}) ?x$", re.I)
_BARE_NUMBER = re.compile(rf"(?:^| )({_FIGURE})(?: each)?$")


def parse_fleet_list(text: str, find: Finder = design_named) -> Fleet:
    """A line is passed over only if it is plainly a title, heading, comment or total; any other must be ships."""
    lines = [_without_markup(line) for line in text.splitlines()]
    filled = [number for number, line in enumerate(lines) if any(map(str.isalnum, line))]
    whole("the number of headings", sum(line.endswith(":") for line in lines), 0, MAX_HEADINGS)
    ships: list[FleetShip] = []
    title = ""
    for number in filled:
        line = lines[number]
        if is_total(line):
            continue
        if _is_heading(line, find) or (number == filled[0] and _is_title(line, lines[number + 1 :], find)):
            title = title or ("" if ships else _title(line))
            continue
        with at(f"line {number + 1}" if len(filled) > 1 else ""):
            add_ships(ships, parse_line(line, find))
    if not ships:
        raise MalformedError("no ships are listed; write a fleet like 'troll, 2 gargoyle' or 'orc:1000'")
    return Fleet(tuple(ships), title)


def add_ships(ships: list[FleetShip], more: list[FleetShip]) -> None:
    ships += more
    if len(ships) > MAX_FLEET:
        raise LimitError(f"a fleet has at most {MAX_FLEET} ships")


def is_total(line: str) -> bool:
    return len(line) <= MAX_LINE and bool(_TOTAL.fullmatch(line))


def parse_line(line: str, find: Finder = design_named) -> list[FleetShip]:
    """Entries with commas or semicolons between them."""
    whole("the length of a line", len(line), 0, MAX_LIST_LINE)
    line = " ".join(re.sub("[\u201c\u201d\u201e]", '"', line).split())
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    # Odd parts are in quotes, and are names whatever they say.
    parts = re.split(f"({_QUOTED})", line)
    parts[::2] = [re.sub(r" (?:and|&|\+) (?=[0-9])", ",", _POINTS.sub("", part.split(" # ")[0])) for part in parts[::2]]
    ships: list[FleetShip] = []
    for entry in _ENTRY.findall("".join(parts)):
        if any(map(str.isalnum, entry)):
            add_ships(ships, _parse_entry(entry.strip().removeprefix("and "), find))
    return ships


def find_class(text: str, find: Finder = design_named) -> Design | None:
    """A class, perhaps dressed up: "ORC Gargoyle-class light cruisers"."""
    if design := find(text):
        return design
    words = re.sub(r"-class\b", " class", text, flags=re.I).split()
    if words and plain(words[0]) in {"a", "an", "the", *map(plain, FACTIONS), "kravak"}:
        words = words[1:]
    for length in range(min(len(words), 6), 0, -1):
        if design := find(" ".join(words[:length])):
            return design if _describes(" ".join(words[length:]), design) else None
    return None


def _describes(text: str, design: Design) -> bool:
    key = plain(text)
    own = (plain(design.type), plain(design.faction))
    return bool(_TYPE_WORDS.fullmatch(key)) or key.removeprefix("class").removesuffix("s") in own or key in own


def _without_markup(line: str) -> str:
    whole("the length of a line", len(line), 0, MAX_LIST_LINE)
    parts = re.split(f"({_QUOTED})", line)
    parts[::2] = [_MARKUP.sub("", part) for part in parts[::2]]
    return "".join(parts).strip()


def _is_heading(line: str, find: Finder) -> bool:
    if line.startswith(("#", "//")):
        return True
    return line.endswith(":") and not _COUNT_FIRST.match(line) and not mentions_a_ship(line, find)


def _is_title(line: str, rest: list[str], find: Finder) -> bool:
    listed = [other for other in rest if any(map(str.isalnum, other)) and not is_total(other)]
    if not listed or _BULLET.match(line) or _COUNT_FIRST.match(_title(line)) or mentions_a_ship(line, find):
        return False
    set_apart = not any(map(str.isalnum, rest[0])) or all(_BULLET.match(each) for each in listed)
    return set_apart or bool(_TITLE_WORDS.search(line) or (_POINTS.search(line) and " " in _title(line)))


def mentions_a_ship(line: str, find: Finder) -> bool:
    """Even misspelt, so that a slip on the first line is not taken for a title."""
    words = re.findall(r"[^\s,;:()]+", line[:MAX_LINE])
    return any(find(each) or nearest_class(each) for each in (line[:MAX_LINE], *words[:12]))


def _title(line: str) -> str:
    bare = re.sub(r"\(\W*\)|\[\W*\]", "", _POINTS.sub("", line[:MAX_LINE]))
    return as_name(bare.strip("#/=*:,;-\u2013\u2014 "))


def _parse_entry(entry: str, find: Finder) -> list[FleetShip]:
    whole("the length of an entry", len(entry), 0, 2 * MAX_LINE)
    counts: list[int] = []
    names: list[str] = []
    figures: list[int] = []
    # Each piece that could be the class, and whether it stood in brackets.
    pieces: list[tuple[str, bool]] = []
    for part in filter(None, _PIECE.split(entry)):
        bracketed = bool(re.fullmatch(_BRACKETS, part))
        part = (part[1:-1] if bracketed else part).strip()
        if re.fullmatch(_QUOTED, part):
            names.append(part[1:-1].replace('""', '"'))
            continue
        if part.isdecimal() and len(part) < 10 and entry.startswith(f'{part} "'):
            counts.append(int(part))
        elif counted := _without_numbers(part, counts, figures, find):
            if pieces and not bracketed and _COUNT_FIRST.match(part) and not find_class(pieces[0][0], find):
                pieces.clear()  # "Escorts: 2 goblin" starts with a heading, not with a name.
            pieces.append((counted, bracketed))
    if len(counts) > 1:
        raise AmbiguousError(f"{quoted(entry)} has two counts; put a comma between classes")
    design, others = _class_among(pieces, entry, find)
    for piece, follows in others:
        if "fighter" in piece.casefold() and follows:
            design = _loaded(design, piece)
        elif not (follows and _describes(piece, design)):
            names += _names(piece, follows, entry)
    if not counts and any(figure < FEWEST_POINTS for figure in figures):
        raise AmbiguousError(f"is the number in {quoted(entry)} a count? If so, write '{figures[0]} x {design.name}'")
    count = whole(f"the count in {quoted(entry)}", counts[0] if counts else max(1, len(names)), 1, MAX_FLEET)
    if len(names) > 1 and (len(names) != count or not counts):
        raise AmbiguousError(f"{quoted(entry)} has {len(names)} names; write it like '2 gargoyle (Reaver, Raider)'")
    return [FleetShip(design, name) for name in (names if len(names) > 1 else (names or [""]) * count)]


def _without_numbers(part: str, counts: list[int], figures: list[int], find: Finder) -> str:
    """Moves counts and bare figures, which are points, out of a piece. A class may have a number in its own name."""
    if not find(part) and (first := _COUNT_FIRST.match(part + " ")) and not part.isdecimal():
        counts.append(_NUMBERS[first[2].casefold()] if first[2] else int(first[1] or first[3]))
        part = part[first.end() :]
    if not find(part) and (bare := _BARE_NUMBER.search(part)) and not _COUNT_LAST.search(part):
        before = part[: bare.start()]
        if not before or find_class(_COUNT_LAST.sub("", before), find):
            figures.append(int(re.sub("[,.]", "", bare[1])))
            part = before
    if not find(part) and (last := _COUNT_LAST.search(part)):
        counts.append(int(last[1] or last[2]))
        part = part[: last.start()]
    return part.strip() if any(map(str.isalnum, part)) else ""


def _class_among(pieces: list[tuple[str, bool]], entry: str, find: Finder) -> tuple[Design, list[tuple[str, bool]]]:
    """The class, and each other piece with whether it follows the class."""
    found = {place: design for place, (piece, _) in enumerate(pieces) if (design := find_class(piece, find))}
    if not found:
        texts = [piece for piece, _ in sorted(pieces, key=lambda piece: not piece[1])] or [entry]
        raise unknown_ship(next(filter(nearest_class, texts), texts[0]))
    # In "Troll (gargoyle)" the brackets hold the class, as they do in "Reaver (gargoyle)".
    chosen = [place for place in found if pieces[place][1]] or list(found)
    if len(chosen) > 1:
        raise AmbiguousError(f"{quoted(entry)} names two classes; put a comma between them, or write 'Name (class)'")
    others = [(piece, place > chosen[0]) for place, (piece, _) in enumerate(pieces) if place != chosen[0]]
    return found[chosen[0]], others


def _names(piece: str, follows: bool, entry: str) -> list[str]:
    """After the class, only what looks like a name is one: a remark or a misspelt class must not vanish."""
    if not follows:
        return [piece]
    if not piece[0].isupper() or nearest_class(piece):
        raise AmbiguousError(f"cannot tell what {quoted(piece)} means in {quoted(entry)}; put a ship's name in quotes")
    return [name.strip(' "') for name in re.split(r",| & ", piece) if name.strip()]


def _loaded(design: Design, piece: str) -> Design:
    """Every bay filled with one type, as in "Ettin (heavy fighters)"."""
    if not design.count("fighter_bay"):
        raise MalformedError(f"{design.name} has no fighter bay for {quoted(piece)}")
    group = fighter_type(piece)
    bays = (replace(each, fighters=group) if each.kind == "fighter_bay" else each for each in design.systems)
    return replace(design, systems=tuple(bays))
