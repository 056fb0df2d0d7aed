"""One entry of a list, such as "2x Ettin light carriers (Hive, Nest) (heavy fighters) - 1,046 pts"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from prizecrew.errors import AmbiguousError, InputError, MalformedError, quoted, unknown
from prizecrew.fullthrust.designs.catalogue import Finder, design_named, nearest_class, ravager_named, unknown_ship
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.lists.figures import Figure
from prizecrew.fullthrust.designs.lists.loads import Groups, read_load
from prizecrew.fullthrust.designs.lists.pulsers import read_settings
from prizecrew.fullthrust.designs.lists.remarks import HEADING, Remarks
from prizecrew.fullthrust.designs.lists.tokens import Token, written
from prizecrew.fullthrust.designs.lists.words import (
    NUMBERS,
    claims,
    is_faction,
    is_section,
    names_a_hull,
    untrue,
    without_type,
    words_of,
)
from prizecrew.fullthrust.designs.notation import plain, singulars

_NAMED = "took for a ship's name, which changes nothing about the ship: {}"
# In "Victoria (Marlinspike-class cruiser)", Victoria is only a name.
_ANOTHER_CLASS = re.compile(r"\w(?:-class\b| class \w)", re.IGNORECASE)
_ANOTHER_DESIGN = re.compile(r"(refit(ted)?|variant|modified|(mod|custom)$|(mk|mark)\.? ?([0-9]+|[ivx]+))\b", re.I)


@dataclass
class Entry:
    """All that was said of one class. Whether it adds up is asked once nothing more can be added."""

    text: str
    design: Design
    place: str = ""
    plural: bool = False
    # Whether its count had a key or a column of its own, and so can be nothing else.
    certain: bool = False
    counts: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    # The names that "(Tom & Jerry)" holds, should there be as many ships.
    pair: list[str] = field(default_factory=list)
    descriptions: list[str] = field(default_factory=list)
    load: list[Groups] = field(default_factory=list)
    pulsers: list[Groups] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)


@dataclass
class Piece:
    """What stands between two brackets, dashes or colons."""

    tokens: list[Token] = field(default_factory=list)
    bracketed: bool = False
    # Whether it shares its brackets with others, as sisters' names do.
    listed: bool = False
    before_colon: bool = False

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.kind not in ("quoted", "figure")]


def split_entries(tokens: list[Token]) -> Iterator[list[Token]]:
    """At each comma outside brackets, and at an "and" that has a class before it and a count or a class after it."""
    entry: list[Token] = []
    depth, has_class = 0, False
    for at, token in enumerate(tokens):
        depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
        joins = token.kind == "plus" or token.text.casefold() in ("and", "plus")
        if not depth and (token.kind == "comma" or (joins and has_class and _starts_entry(tokens[at + 1 : at + 2]))):
            yield entry
            entry, has_class = [], False
        elif entry or not (token.text == "and" or token.kind == "plus"):
            entry.append(token)
            has_class |= token.kind == "class"
    if depth:
        raise MalformedError(f"a bracket is not closed in {quoted(written(entry))}")
    yield entry


def _starts_entry(tokens: list[Token]) -> bool:
    return any(each.design or _count(each) is not None or each.text.casefold() in ("a", "an") for each in tokens)


def pieces_of(tokens: list[Token]) -> list[Piece]:
    pieces, depth = [Piece()], 0
    for token in tokens:
        depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
        if token.kind in ("open", "close", "comma", "colon", "dash"):
            pieces[-1].before_colon = token.kind == "colon"
            pieces[-1].listed |= token.kind == "comma"
            pieces.append(Piece(bracketed=bool(depth), listed=token.kind == "comma"))
        else:
            pieces[-1].tokens.append(token)
    return [piece for piece in pieces if any(token.kind != "plus" for token in piece.tokens)]


def read_entry(tokens: list[Token], find: Finder, remarks: Remarks) -> Entry | None:
    """None if no class stands in it."""
    text, pieces = written(tokens), pieces_of(tokens)
    homes = [
        (piece, entry)
        for piece in pieces
        for token in piece.tokens
        if token.design and (entry := _around_class(piece, token, Entry(text, token.design)))
    ]
    if not homes:
        return _quoted_class(pieces, text, find, remarks)
    return _with_the_rest(*_home_among(homes, text), pieces, find, remarks)


def _quoted_class(pieces: list[Piece], text: str, find: Finder, remarks: Remarks) -> Entry | None:
    """Quotes make a name, unless there is nothing else that could be the class."""
    quotes = [(piece, token) for piece in pieces for token in piece.tokens if token.kind == "quoted"]
    if len(quotes) != 1 or any(token.kind == "word" for piece in pieces for token in piece.tokens):
        return None
    home, token = quotes[0]
    if not (design := find(token.unquoted)) or design is ravager_named(token.unquoted):
        return None
    entry = _around_class(home, token, Entry(text, design))
    return entry and _with_the_rest(home, entry, pieces, find, remarks)


def _with_the_rest(home: Piece, entry: Entry, pieces: list[Piece], find: Finder, remarks: Remarks) -> Entry:
    at = pieces.index(home)
    own_names, entry.names = entry.names, []
    for piece in pieces[:at]:
        _before_class(piece, entry, home, remarks)
    entry.names += own_names
    for piece in pieces[at + 1 :]:
        if not add_detail(piece, entry):
            _name_after_class(piece, entry, find, remarks)
    return entry


def _home_among(homes: list[tuple[Piece, Entry]], text: str) -> tuple[Piece, Entry]:
    first = homes[0]
    # A Sha'Ken is a light freighter, and Light Freighter is also a class.
    homes = [first] + [
        (piece, entry)
        for piece, entry in homes[1:]
        if not _is_true_of(entry.design.name if piece is first[0] else written(piece.words), first[1].design)
    ]
    outside = [each for each in homes if not each[0].bracketed]
    inside = [each for each in homes if each[0].bracketed and not each[0].listed]
    # In "Troll (gargoyle)" the brackets hold the class, as they do in "Reaver (gargoyle)".
    chosen = inside or outside or homes
    if len(chosen) > 1 or len(outside) > 1 or (inside and outside and inside[0][1].counts):
        raise AmbiguousError(f"{quoted(text)} names two classes; put a comma between them, or write 'Name (class)'")
    return chosen[0]


def _is_true_of(text: str, design: Design) -> bool:
    said = claims(text, design)
    return said is not None and not untrue(said, design)


def _count(token: Token) -> int | None:
    return token.number if token.kind in ("count", "number") else NUMBERS.get(token.text.casefold())


def _take_plain(tokens: list[Token], entry: Entry) -> None:
    """Quotes and figures mean the same wherever they stand."""
    entry.names += [token.unquoted for token in tokens if token.kind == "quoted"]
    entry.figures += [Figure.of(token) for token in tokens if token.kind == "figure"]


def _text(tokens: list[Token]) -> str:
    """Unlike `written`, without what was taken from between them."""
    return " ".join(token.text for token in tokens)


def _load(tokens: list[Token], design: Design) -> list[Groups] | None:
    """On a ship with no bay, "heavy" is a description."""
    text = written(tokens)
    carrier = design.count("fighter_bay") or re.search("fighter|interceptor", text, re.IGNORECASE)
    return read_load(text) if carrier else None


def _around_class(piece: Piece, token: Token, entry: Entry) -> Entry | None:
    """None if there is more in the piece than goes with a class, as in "Troll Slayer"."""
    at = piece.tokens.index(token)
    if any(each.kind == "plus" for each in piece.tokens[:at]):
        return None
    head, tail = Piece(piece.tokens[:at]).words, Piece(piece.tokens[at + 1 :]).words
    _take_plain([each for each in piece.tokens if each is not token], entry)
    names = {plain(entry.design.name), plain(entry.design.name.removeprefix("Ravager "))}
    entry.plural = plain(token.text) not in names and not names.isdisjoint(singulars(token.text))
    if head and head[0].text.casefold() in ("a", "an", "the"):
        head = head[1:]
    if head and (count := _count(head[0])) is not None:
        entry.counts.append(count)
        head = head[1:]
    for start, first in enumerate(tail):
        if load := _load(tail[start:], entry.design):
            if first.kind == "count" and not first.text[0].isdecimal():
                raise AmbiguousError(f"does {quoted(first.text)} count ships or fighters in {quoted(entry.text)}?")
            entry.load, tail = load, tail[:start]
            break
        if first.kind == "word" and (pulsers := read_settings(written(tail[start:]), entry.design)):
            entry.pulsers, tail = pulsers, tail[:start]
            break
    entry.counts += [each.number for each in tail if each.kind == "count"]
    entry.figures += [Figure.of(each) for each in tail if each.kind == "number"]
    description = _text(head + [each for each in tail if each.kind not in ("count", "number")])
    entry.descriptions.append(description)
    return None if claims(description, entry.design) is None else entry


def _before_class(piece: Piece, entry: Entry, home: Piece, remarks: Remarks) -> None:
    """A count, a heading, a description or a name."""
    words = piece.words
    _take_plain(piece.tokens, entry)
    if len(words) == 1 and words[0].kind == "number" and not any(each.kind == "quoted" for each in piece.tokens):
        entry.figures.append(Figure.of(words[0]))
        return
    if _load(words, entry.design) and any(_count(each) is not None for each in words):
        raise AmbiguousError(f"in {quoted(entry.text)}, put the fighters after the class: 'Ettin (3 heavy fighters)'")
    counted_at_home = bool(entry.counts)
    counts = [words.pop(0)] if words and _count(words[0]) is not None and words[0] is piece.tokens[0] else []
    counts += [words.pop()] if words and words[-1].kind == "count" else []
    entry.counts += [_count(each) or 0 for each in counts]
    if counts and counts[0].kind == "word" and not claims(written(words), entry.design):
        raise AmbiguousError(f"is {quoted(written(piece.words))} a name? Put it in quotes, or write a count in digits")
    if not (text := written(words).lstrip("*\u2022 ")):
        return
    section = is_section(text) and not (is_faction(text) and claims(text, entry.design) is None)
    heading = not home.bracketed and (section or (counted_at_home and not piece.bracketed))
    if counts and (heading or piece.before_colon):
        raise AmbiguousError(f"in {quoted(entry.text)}, put the count next to the class that it counts")
    if claims(text, entry.design) and _is_true_of(text, entry.design):
        entry.descriptions.append(text)
    elif heading:
        remarks.note(HEADING, text)
    elif _ANOTHER_CLASS.search(text):
        raise unknown_ship(without_type(text))
    else:
        entry.names.append(text)
        if piece.before_colon or piece.bracketed or _could_mean_more(words, entry.design):
            remarks.note(_NAMED, text)


def _could_mean_more(name: list[Token], design: Design) -> bool:
    text = written(name)
    if (len(name) == 1 and name[0].design) or names_a_hull(text):
        return True
    return claims(text) is not None or bool(_load(name, design)) or any(each.kind == "count" for each in name)


def add_detail(piece: Piece, entry: Entry) -> bool:
    """Takes a load, a count, a figure or a description that follows the class. False, taking nothing, if it is none."""
    words = [token for token in piece.words if token.kind != "plus"]
    rest = [token for token in words if token.kind != "count"]
    if load := _load(words, entry.design):
        entry.load += load
    elif (pulsers := read_settings(written(words), entry.design)) is not None:
        entry.pulsers += pulsers
    elif len(words) == 1 and words[0].kind == "number":
        entry.figures.append(Figure.of(words[0]))
    elif _is_true_of(_text(rest), entry.design) or (rest == words and claims(_text(rest), entry.design) is not None):
        entry.counts += [token.number for token in words if token.kind == "count"]
        entry.descriptions.append(_text(rest))
    else:
        return False
    _take_plain(piece.tokens, entry)
    return True


def _name_after_class(piece: Piece, entry: Entry, find: Finder, remarks: Remarks) -> None:
    """Only what looks like a name is one: a remark, a misspelt class or misspelt fighters must not pass for one."""
    words = piece.words
    text = written(words)
    _take_plain(piece.tokens, entry)
    if text == "flagship":
        remarks.note("passed over as a remark: {}", text)
        return
    if _ANOTHER_DESIGN.match(text):
        raise MalformedError(f"unknown ship {quoted(entry.text)}. If {quoted(text)} is its name, put that in quotes")
    if _ANOTHER_CLASS.search(text):
        raise unknown_ship(without_type(text))
    if not piece.listed and entry.design.count("fighter_bay") and _is_like_fighters(text):
        raise not_fighters(text)
    counted = any(each.kind == "count" for each in words)
    if counted or not text[0].isupper() or (not piece.listed and nearest_class(text, find)):
        raise AmbiguousError(
            f"cannot tell what {quoted(text)} means in {quoted(entry.text)}; put a ship's name in quotes"
        )
    entry.names.append(text)
    entry.pair = re.split(" & | and ", text)
    # Several names in one pair of brackets are checked against the count.
    if not piece.listed or len(entry.counts) != 1 or entry.counts == [1] or _could_mean_more(words, entry.design):
        remarks.note(_NAMED, text)


def _is_like_fighters(text: str) -> bool:
    words = [word for word in words_of(text) if not word[0].isdecimal()]
    like = [get_close_matches(word, ("fighters", "groups", *FIGHTER_TYPES), cutoff=0.8) for word in words]
    return bool(like) and (all(like) or ["fighters"] in like)


def not_fighters(text: str) -> InputError:
    return unknown("type of fighter", re.sub(r"(?i)^[0-9x ]+| fighters?$", "", text), (*FIGHTER_TYPES, "empty"))


def no_class(tokens: list[Token], own: list[Design]) -> InputError:
    """The error for an entry in which no class stands, naming the part that looks most like one."""
    texts = []
    for piece in sorted(pieces_of(tokens), key=lambda piece: not piece.bracketed):
        words = [each for each in piece.words if each.kind != "count"]
        words = words[1:] if words and _count(words[0]) is not None else words
        words = words[:-1] if words and words[-1].kind == "number" else words
        if words and claims(_text(words)) is None and not read_load(written(words)):
            texts.append(without_type(written(words)))
    if texts and design_named(texts[0]):
        return AmbiguousError(f"cannot tell how many ships {quoted(written(tokens))} means; give one count")
    slips = (text for text in texts if nearest_class(text, design_named))
    return unknown_ship(next(slips, texts[0] if texts else written(tokens)), own)
