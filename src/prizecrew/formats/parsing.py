"""Users' text as TOML or JSON, within limits, and with its faults in plain words."""

import json
import re
import tomllib
from collections.abc import Callable
from functools import partial
from typing import Any

from prizecrew.errors import InputError, LimitError, MalformedError, printable, quoted
from prizecrew.formats.files import MAX_FILE_BYTES

# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
# Tabs and line ends are the only ones that text may have.
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n|\Z)")
_MAY_HOLD_CONTROL = re.compile(r"\\[bfrexuU]|[\x7f-\x9f]")
_FENCE = re.compile(r"^(```\w*|\[/?code\])[ \r]*$", re.MULTILINE | re.IGNORECASE)

_CUT_SHORT = "it stops too soon; a bracket or a quotation mark is not closed, or the rest is missing"
_BRACES = "a table in { } needs a comma between its items and a } on the same line"
# What tomllib, json and pydantic say, and what they mean by it.
_CAUSES = (
    ("immutable", "a table in { } or a list cannot be added to on a later line; put all of it inside its brackets"),
    ("overwrite|twice|duplicate|redefine", "a key or a heading is given twice"),
    (r"unterminated|illegal character '\\n'|expected \"'", "a quotation mark is not closed"),
    ("escape|hex value", "a backslash in quotes must be doubled, or written as /"),
    ("illegal character|invalid character|control character", "text in quotes has a line break or a control character"),
    ("unclosed array", "a list needs a comma between its items and a ] at its end"),
    ("unclosed inline", _BRACES),
    ("expected '='", "each line must be key = value, with no space in the key"),
    (r"expected '\]", "a heading needs its closing bracket"),
    ("expected newline", "something follows the value; put text in quotes, and one key on each line"),
    ("invalid value", "a value must be a number, true, false, a list in [ ] or text in quotes"),
    ("digits|out of range|not JSON compliant", "a number is too large, or is no number"),
    ("recursion", "it is nested too deeply"),
    ("EOF while", _CUT_SHORT),
    ("property name|key must be|trailing comma", "a key needs double quotes, and a last item has no comma after it"),
    ("expecting ','|expected `,`", "a comma or a closing bracket is missing"),
    ("expecting ':'|expected `:`", "a colon is missing after a key"),
    ("extra data|trailing characters", "something follows the last closing bracket"),
)
_OTHERWISE = {
    "TOML": "each line must be key = value, a [heading] or a # comment",
    "JSON": "a value is missing, or is text with no double quotes round it",
}


def unpasted(text: str) -> str:
    """Without the byte-order mark, no-break spaces or code fences of a forum or a chat. Lines keep their numbers."""
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"larger than the limit of {MAX_FILE_BYTES:,} characters")
    return _FENCE.sub("", text.removeprefix("\ufeff").replace("\xa0", " "))


def parsed(load: Callable[[str], Any], language: str, text: str, place: str) -> Any:
    """No text in what it gives has a character that a terminal would obey."""
    try:
        data = load(text)
    except RecursionError:
        raise LimitError(f"{place}: nested too deeply") from None
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
    except ValueError as error:
        raise MalformedError(f"{place}: not valid {language}: {_plainly(str(error), language, text)}") from None
    if _MAY_HOLD_CONTROL.search(text):
        refuse_controls(data, place)
    return data


def _plainly(complaint: str, language: str, text: str) -> str:
    """The line and the cause, from what a parser said."""
    cause = next((cause for sign, cause in _CAUSES if re.search(sign, complaint, re.IGNORECASE)), _OTHERWISE[language])
    if not text.strip():
        return "it is empty"
    if not (found := re.search(r"line (\d+),? column (\d+)", complaint)):
        last = text.rstrip().count("\n") + 1
        return f"line {last}: {cause}" if "end of document" in complaint else cause
    number, column = int(found[1]), int(found[2])
    lines = text.split("\n", number)
    line = lines[min(number, len(lines)) - 1]
    if not (line[column - 1 :] + "".join(lines[number:])).strip() and language == "JSON":
        return f"line {number}: {_CUT_SHORT}"
    if language == "TOML" and "Unclosed" in complaint and re.match(r"[0-9][A-Za-z+%]", line[max(0, column - 2) :]):
        cause = 'a number can have nothing after it, and dice such as "1d6" go in quotes'
    elif language == "TOML" and "key part" in complaint and line.count("{") > line.count("}"):
        cause = _BRACES
    if re.search("[\u201c\u201d\u2018\u2019]", line[max(0, column - 2) : column + 1]):
        cause = 'it has curly quotation marks, and needs straight ones (")'
    excerpt = line.strip() if len(line) <= 60 else line[max(0, column - 30) : column + 25].strip()
    return f"line {number}, at {quoted(excerpt)}: {cause}" if excerpt else f"line {number}: {cause}"


def refuse_controls(data: Any, place: str) -> None:
    waiting = [("it", data)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, str) and CONTROL.search(value):
            where = f"{place}: {printable(key[:60])}"
            raise MalformedError(f"{where} has a character that cannot be printed: {quoted(value)}")
        if isinstance(value, dict):
            waiting += [*value.items(), *(("a key", each) for each in value)]
        elif isinstance(value, list):
            waiting += [(key, each) for each in value]


def parse_toml(text: str, place: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise LimitError(f"{place}: nested too deeply")
    return dict(parsed(tomllib.loads, "TOML", text, place))


def parse_json(text: str, place: str) -> Any:
    return parsed(partial(json.loads, object_pairs_hook=_without_repeats), "JSON", text, place)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, `json` keeps the last of two values and says nothing."""
    table = dict(pairs)
    if len(table) < len(pairs) and (lost := [key for key, value in pairs if table[key] != value]):
        raise MalformedError(f"{quoted(lost[0])} is given twice")
    return table
