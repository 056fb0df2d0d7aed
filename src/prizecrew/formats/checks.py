"""Checks on the values in a hand-written table. Each names its key when it refuses."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import partial
from typing import Annotated, Any, get_args, get_origin

from prizecrew.errors import LimitError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.kinds import Limits
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import unquoted

# Takes a key and a user's value, and gives the value checked.
Check = Callable[[str, Any], Any]


def number(key: str, value: Any, low: float, high: float) -> float:
    if isinstance(read := unquoted(value), bool) or not isinstance(read, int | float):
        raise MalformedError(f"{key} must be a number, not {quoted(value)}")
    if not low <= read <= high:
        raise LimitError(f"{key} must be from {low:,} to {high:,}")
    return read


def switch(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise MalformedError(f"{key} must be true or false, not {quoted(value)}")
    return value


def choice(key: str, value: Any, choices: tuple[str, ...]) -> str:
    for each in choices:
        if isinstance(value, str) and plain(each) == plain(value):
            return each
    raise unknown(f"value of {key}", value, choices)


def listed(key: str, value: Any, each: Check, least: int, most: int) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise MalformedError(f"{key} must be a list in square brackets, not {quoted(value)}")
    whole(f"the length of {key}", len(value), least, most)
    return tuple(each(f"each of {key}", item) for item in value)


def whole_from(low: int, high: int) -> Check:
    return lambda key, value: whole(key, unquoted(value), low, high)


def checked(shape: type, given: Mapping[str, Any], own: Mapping[str, Check]) -> dict[str, Any]:
    """A field with no check of its `own` is checked as its annotation declares."""
    types = {field.name: field.type for field in fields(shape)}
    return {key: (own.get(key) or _declared(types[key]))(key, value) for key, value in given.items()}


def _declared(annotation: Any) -> Check:
    """For a switch, one of the words of a Literal, or a type annotated with its `Limits` or with its check."""
    if get_origin(annotation) is not Annotated:
        return switch if annotation is bool else partial(choice, choices=get_args(annotation))
    sort, limits = get_args(annotation)
    if not isinstance(limits, Limits):
        return partial(limits)
    if sort is float:
        return partial(number, low=limits.low, high=limits.high)
    each = whole_from(limits.low, limits.high)
    return each if sort is int else partial(listed, each=each, least=limits.least, most=limits.most)
