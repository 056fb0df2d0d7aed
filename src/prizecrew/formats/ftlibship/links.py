"""ftShipBuilder's share links: `?ship=` and then JSON, packed as lz-string's compressToEncodedURIComponent packs it.

That is LZW over UTF-16 code units, six bits to a letter. It is written out here because a short code can unpack to
gigabytes, and the Python ports of lz-string cannot be told to stop.
"""

import json
import re
import string
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any
from urllib.parse import unquote

from prizecrew.errors import LimitError, MalformedError, whole
from prizecrew.formats.files import MAX_FILE_BYTES
from prizecrew.formats.parsing import parse_json
from prizecrew.fullthrust.designs import place
from prizecrew.fullthrust.designs.design import MAX_FLEET

MAX_LINK = 100_000
ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+-"

# The first three codes announce a new 8-bit character, a new 16-bit one, and the end.
_BYTE, _WIDE, _END = range(3)
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(ALPHABET)}
_DAMAGED = "the share link is cut short or damaged; copy the whole of it again"
_FOLLOWED = "something else follows the share link; give links alone, one on each line"
# lz-string turns the {" that starts a ship into N4Ig.
_NEXT_LINK = re.compile(r"\s(?=[^\s?]{0,500}\?(?:\S{0,500}&)?ship=|ship=)|\n(?=N4Ig)")


def write_link(ship: dict[str, Any]) -> str:
    return "?ship=" + pack(json.dumps(ship, separators=(",", ":"), ensure_ascii=False))


def read_link(text: str) -> Any:
    """The ship of one link, or a list of the ships of several."""
    starts = [0, *(found.end() for found in islice(_NEXT_LINK.finditer(text), MAX_FLEET))]
    whole("the number of share links", len(starts), 1, MAX_FLEET)
    ships, spent = [], 0
    for number, (start, end) in enumerate(pairwise([*starts, len(text)]), 1):
        with place.at(f"link {number}" if len(starts) > 1 else ""):
            unpacked = unpack(_code(text[start:end].strip()), spent)
            spent += len(unpacked)
            ships.append(parse_json(unpacked, "the share link"))
    return ships if len(ships) > 1 else ships[0]


def _code(link: str) -> str:
    """From a whole address, its query, or the bare code."""
    if len(link) > MAX_LINK:
        raise LimitError(f"a share link has at most {MAX_LINK:,} characters")
    code, *rest = re.split("[&#>)]", link.split("ship=", 1)[-1], maxsplit=1)
    if rest and re.search(r"\s\w|ship=", rest[0]):
        raise MalformedError(_FOLLOWED)
    # A "+" that has been through a URL parser is a space; mail and forums break long lines.
    return re.sub(r"[\r\n\t]", "", unquote(code)).replace(" ", "+")


def pack(text: str) -> str:
    # Each value goes lowest bit first, and the last letter is always padded.
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in _codes(text))
    bits += "0" * (6 - len(bits) % 6)
    return "".join(ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each value to write, with its width in bits."""
    raw = text.encode("utf-16-be", "surrogatepass")
    units = [raw[at : at + 2] for at in range(0, len(raw), 2)]
    known: dict[bytes, int] = {}
    at, last = 0, b""
    while at < len(units):
        width, word = (_END + len(known) + bool(last)).bit_length(), units[at]
        at += 1
        if new := word not in known:
            yield (_WIDE if word[0] else _BYTE), width
            yield int.from_bytes(word), 16 if word[0] else 8
            known[word] = _END + 1 + len(known)
        if last:
            known[last + word] = _END + 1 + len(known)
        if not new:
            while at < len(units) and word + units[at] in known:
                word, at = word + units[at], at + 1
            yield known[word], width
        last = word
    yield _END, (_END + len(known) + bool(last)).bit_length()


def unpack(code: str, spent: int = 0) -> str:
    """`spent` is how much of the limit other links of the same text have taken."""
    bits = "".join(_BITS.get(letter, "?") for letter in code.rstrip("$"))
    at = 0

    def read(width: int) -> int:
        nonlocal at
        value, at = bits[at : at + width], at + width
        if len(value) < width or "?" in value:
            raise MalformedError(_DAMAGED)
        return int(value[::-1], 2)

    known, last, unpacked = [b""] * (_END + 1), b"", bytearray()
    while (value := read((len(known) - (not last)).bit_length())) != _END:
        # The last word and this one's first character make a new entry, which this code may already refer to.
        word = read(8 if value == _BYTE else 16).to_bytes(2) if value < _END else b""
        if value > len(known) or (value == len(known) and not last):
            raise MalformedError(_DAMAGED)
        if word:
            known.append(word)
        word = word or (known[value] if value < len(known) else last + last[:2])
        if last:
            known.append(last + word[:2])
        unpacked += (last := word)
        if len(unpacked) > 2 * (MAX_FILE_BYTES - spent):
            raise LimitError(f"the share link unpacks to more than {MAX_FILE_BYTES:,} characters")
    # Only padding may follow the end.
    if "1" in bits[at:] or len(bits[at:].rstrip("?")) > 24:
        raise MalformedError(_FOLLOWED)
    return unpacked.decode("utf-16-be", "replace")
