"""The JSON of a saved game, of any kind."""

import json
import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from prizecrew.errors import InputError, LimitError, MalformedError

MAX_SAVE_BYTES = 50_000_000
MAX_DEPTH = 200
# About the bytes of memory that each of these marks stands for once it is parsed. For each byte of the file, nothing
# but brackets and commas comes to 35 or more, a long game to 5 to 7, and a short one to 12 at most.
_WEIGHTS = {b"{": 190, b"[": 90, b",": 16, b":": 30}
MOST_WEIGHT_PER_BYTE = 9
SPARE_WEIGHT = 48_000_000
# A file this small is parsed even if it names no format of ours, to say more exactly what is wrong with it.
SMALL_BYTES = 500_000
_OUR_FORMAT = re.compile(rb'"format"\s*:\s*(?:"prizecrew |1\b)')
_EVERYTHING = re.compile(rb'\s*\{\s*"format"\s*:\s*"prizecrew everything"[^\n]*\n\s*\{')


def too_large(place: str, limit: int) -> LimitError:
    return LimitError(f"{place}: larger than the limit of {limit // 1_000_000} MB")


def read_saved(path: str | Path) -> Any:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_SAVE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(content) > MAX_SAVE_BYTES:
        raise too_large(str(path), MAX_SAVE_BYTES)
    return parse_saved(content, str(path))


def parse_saved(content: bytes, place: str) -> Any:
    """A saved game is written back as it was read, so it may hold no NaN, half a character or deep nesting."""
    from pydantic_core import from_json

    content = content.removeprefix(BOM_UTF8)
    if _EVERYTHING.match(content):
        raise MalformedError(f"{place}: it holds many saved things; bring them in with `prizecrew serve --import`")
    if not re.match(rb"\s*\{", content) or (len(content) > SMALL_BYTES and not _could_be_ours(content)):
        raise MalformedError(f"{place}: not a game saved by Prize Crew{_hint(content)}")
    try:
        data = from_json(content)
    except ValueError as error:
        raise _unreadable(str(error), place) from None
    try:
        json.dumps(data, allow_nan=False)
    except ValueError:
        raise MalformedError(f"{place}: it is damaged: it holds an impossible number") from None
    return data


def _could_be_ours(content: bytes) -> bool:
    if not _OUR_FORMAT.search(content):
        return False
    weight = sum(content.count(mark) * each for mark, each in _WEIGHTS.items())
    return weight <= SPARE_WEIGHT + MOST_WEIGHT_PER_BYTE * len(content)


def _hint(content: bytes) -> str:
    if content.startswith(b"SQLite format"):
        return ", but a whole store; put it in a folder as prizecrew.sqlite, and give that folder to `serve --data`"
    if b"\0" in content[:4]:
        return ", or not UTF-8 text"
    if not content or content.isspace():
        return "; it is empty"
    return "" if re.match(rb"\s*\{", content) else ', which would begin with "{"'


def _unreadable(complaint: str, place: str) -> InputError:
    if complaint.startswith("recursion limit"):
        return LimitError(f"{place}: nested more deeply than the limit of {MAX_DEPTH} levels")
    if complaint.startswith("EOF"):
        return MalformedError(f"{place}: it stops part of the way through; it may not have been copied in full")
    found = re.search(r"line (\d+) column (\d+)$", complaint)
    near = (
        "" if not found else f" near character {int(found[2]):,}" + ("" if found[1] == "1" else f" of line {found[1]}")
    )
    cause = "it is not UTF-8 text, or is damaged," if "unicode" in complaint else "it is damaged"
    return MalformedError(f"{place}: {cause}{near}")
