"""What a share link holds after `#open=`: JSON, compressed by zlib, in base 64 for addresses."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any
from urllib.parse import unquote

from prizecrew.errors import LimitError, MalformedError, whole
from prizecrew.formats.files import MAX_FILE_BYTES
from prizecrew.formats.saved import parse_saved, too_large

FORMAT, VERSION = "prizecrew link", 1
MARK = "#open="
# Browsers take far longer addresses, and chat programs do not.
MAX_LETTERS = 100_000
PLACE = "that link"


def fragment(data: dict[str, Any]) -> str:
    text = json.dumps({"format": FORMAT, "version": VERSION} | data, separators=(",", ":"), allow_nan=False).encode()
    code = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(code) > MAX_LETTERS or len(text) > MAX_FILE_BYTES:
        raise LimitError("that is too large for a link; send it as a file")
    return MARK + code


def read(link: str) -> dict[str, Any]:
    """A mail program may have broken it into lines, or put brackets round it."""
    if len(link) > 2 * MAX_LETTERS:
        raise LimitError(f"{PLACE}: longer than the limit of {MAX_LETTERS:,} letters")
    if not (found := re.search(rf"{MARK}([\w-]+)", "".join(unquote(link).split()), re.ASCII)):
        raise MalformedError(f"{PLACE} is not one that Prize Crew shared, which has “{MARK}” in it")
    unpacker, code = zlib.decompressobj(), found[1]
    try:
        # Words that were written after it may have been joined on, and a lone last letter cannot be decoded.
        text = unpacker.decompress(urlsafe_b64decode(code + "A" * (-len(code) % 4)), MAX_FILE_BYTES + 1)
    except zlib.error:
        text = b""
    if len(text) > MAX_FILE_BYTES:
        raise too_large(PLACE, MAX_FILE_BYTES)
    if not unpacker.eof:
        raise MalformedError(f"{PLACE} has been cut short or changed; ask for it again")
    data: dict[str, Any] = parse_saved(text, PLACE)
    if data.pop("format", None) != FORMAT:
        raise MalformedError(f"{PLACE} was not made by Prize Crew")
    if whole("the link's version", data.pop("version", None), 1, 10**6) > VERSION:
        raise MalformedError(f"{PLACE} was made by a later release of Prize Crew")
    return data
