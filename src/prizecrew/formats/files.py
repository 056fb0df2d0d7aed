"""Reading and writing users' files: limits on the way in, and saves that never leave half a file."""

import json
import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from prizecrew.errors import InputError, LimitError, MalformedError

MAX_FILE_BYTES = 2_000_000
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")


def read_text(path: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise MalformedError(f"{path}: not UTF-8 text; save it as UTF-8 and try again") from None
    if len(text) > limit:
        raise LimitError(f"{path}: larger than the limit of {limit:,} characters")
    return text


def _parsed(load: Callable[[str], Any], language: str, text: str, place: str) -> Any:
    try:
        return load(text)
    except RecursionError:
        raise LimitError(f"{place}: nested too deeply") from None
    except ValueError as error:
        raise MalformedError(f"{place}: not valid {language}: {error}") from None


def parse_toml(text: str, place: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise LimitError(f"{place}: nested too deeply")
    return dict(_parsed(tomllib.loads, "TOML", text, place))


def parse_json(text: str, place: str) -> Any:
    return _parsed(json.loads, "JSON", text, place)


def parse_saved(text: str, place: str) -> Any:
    """A saved game is written back as it was read, so it may hold no NaN, half a character or deep nesting."""
    from pydantic_core import from_json

    def strictly(text: str) -> Any:
        data = from_json(text)
        json.dumps(data, allow_nan=False)
        return data

    return _parsed(strictly, "JSON", text, place)


def save(path: str | Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a crash leaves either the old content or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".prizecrew-{os.urandom(4).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot be written: it is a folder or a device, not a file")
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
