"""Checking data against a type with pydantic, and its faults in our own words."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from prizecrew.errors import InputError, LimitError, MalformedError, quoted

# By the first word of pydantic's type of fault: https://docs.pydantic.dev/latest/errors/validation_errors/
_SORTS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "string": "text",
    "bool": "true or false",
    "none": "left out",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), "a table of named values"),
}
_BOUNDS = {
    "greater_than": "more than {gt:,}",
    "greater_than_equal": "at least {ge:,}",
    "less_than": "less than {lt:,}",
    "less_than_equal": "at most {le:,}",
    "literal_error": "{expected}",
    "enum": "{expected}",
}
_WITHOUT_VALUE = {
    "missing": "must be given",
    "extra_forbidden": "is not something that can be given here",
    "too_long": "has too many entries; the most is {max_length:,}",
    "too_short": "has too few entries; the least is {min_length:,}",
    "string_too_long": "is too long; the most is {max_length:,} characters",
    "string_too_short": "is too short",
    "string_unicode": "holds a broken character",
}
_LIMITS = ("less_than_equal", "too_long", "string_too_long")
# For a value that may be of several types, pydantic's path names the one that it tried.
_TYPE_NAME = re.compile(r"str|int|float|bool|constrained-\w+|.*\[.*\]", re.DOTALL)
# Lists that people know by the name of one entry.
_ONE_OF_MANY = re.compile(r"\b(attacker|target|(?:round|turn|week|step|answer|event)(?=s \d))s\b")

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def path_in_words(steps: Iterable[str | int]) -> str:
    """Lists are counted from 1."""
    words = (str(step + 1) if isinstance(step, int) else step for step in steps)
    return " ".join(
        word if word.isidentifier() or word.isdigit() else quoted(word) for word in map(_cut, words) if word
    )


def _cut(word: str) -> str:
    return "" if _TYPE_NAME.fullmatch(word) else word[:60]


def in_words(fault: Mapping[str, Any], *places: str) -> InputError:
    """One of a ValidationError's `errors()`, after the places that it lies in."""
    where = "".join(f"{place}: " for place in places if place)
    sort, facts = fault["type"], fault.get("ctx", {})
    if isinstance(cause := facts.get("error"), InputError):
        return type(cause)(f"{where}{cause}")
    if sort in _WITHOUT_VALUE:
        problem = _WITHOUT_VALUE[sort].format_map(facts)
    elif wanted := _BOUNDS.get(sort) or _SORTS.get(sort.partition("_")[0]):
        problem = f"must be {wanted.format_map(facts)}, not {_shown(fault['input'])}"
    else:
        problem = f"cannot be {_shown(fault['input'])}"
    return (LimitError if sort in _LIMITS else MalformedError)(where + problem)


def explained(error: ValidationError, *places: str) -> InputError:
    """The first fault that pydantic found, at a path such as "turn 3 answer 1"."""
    fault = error.errors()[0]
    return in_words(fault, *places, _ONE_OF_MANY.sub(r"\1", path_in_words(fault["loc"])))


def checked(shape: Any, data: object, *places: str, context: object = None) -> Any:
    """The data as its declared shape, or an InputError. `context` is for the shape's own validators."""
    try:
        return validator(shape).validate_python(data, context=context)
    except ValidationError as error:
        raise explained(error, *places) from None


def _shown(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else "a list"
    return "empty" if value is None or value == "" else quoted(value)


@cache
def validator(shape: Any) -> SchemaValidator:
    """It stops at each collection's first fault. Describing every fault of a large file would take gigabytes."""
    return SchemaValidator(_failing_fast(adapter(shape).core_schema))


def _failing_fast(schema: Any) -> Any:
    if isinstance(schema, list):
        return list(map(_failing_fast, schema))
    if not isinstance(schema, dict):
        return schema
    copy = {key: value if key == "default" else _failing_fast(value) for key, value in schema.items()}
    return copy | {"fail_fast": True} if copy.get("type") in ("list", "tuple", "set", "frozenset", "dict") else copy
