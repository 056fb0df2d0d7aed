"""Reading users' files, within limits."""

import json
import re
import tomllib
from collections.abc import Callable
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


def parsed(load: Callable[[str], Any], language: str, text: str, place: str) -> Any:
    try:
        return load(text)
    except RecursionError:
        raise LimitError(f"{place}: nested too deeply") from None
    except ValueError as error:
        raise MalformedError(f"{place}: not valid {language}: {error}") from None


def parse_toml(text: str, place: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise LimitError(f"{place}: nested too deeply")
    return dict(parsed(tomllib.loads, "TOML", text, place))


def parse_json(text: str, place: str) -> Any:
    return parsed(json.loads, "JSON", text, place)
