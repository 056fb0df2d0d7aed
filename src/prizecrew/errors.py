"""What can be wrong with a user's input. The command line shows each of these plainly and exits 2."""

import re
from collections.abc import Iterable
from typing import TypeVar


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


class MalformedError(InputError):
    """Text that cannot be read, or a name that means nothing."""


class AmbiguousError(InputError):
    """Text that could mean more than one thing."""


class IllegalError(InputError):
    """Understood, but against the rules."""


class LimitError(InputError):
    """Past a stated limit of size, nesting or rate."""


_Error = TypeVar("_Error", bound=InputError)


def quoted(text: object) -> str:
    """A user's text, cut short and made safe to echo in a message."""
    try:
        shown = str(text)
    except ValueError:  # Python will not write out a number of thousands of digits.
        return "a number that large"
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def printable(text: str) -> str:
    """With each character that a terminal would obey, rather than show, written as its code."""
    return "".join(each if each.isprintable() or each in "\n\u200c\u200d" else repr(each)[1:-1] for each in text)


def nearest(given: object, choices: Iterable[str]) -> str | None:
    """The choice that `given` looks like a slip for, or a part of. Most words are near nothing."""
    from difflib import get_close_matches

    names = {choice.casefold(): choice for choice in choices}
    text = str(given)[:60].casefold().strip()
    near = get_close_matches(text, names, n=1, cutoff=0.7)
    if not near and len(text) >= 3:
        part = re.compile(rf"(?<![^\W_]){re.escape(text)}")
        near = [name for name in names if part.search(name) or _is_one_slip(text, name)]
    return names[near[0]] if near else None


def _is_one_slip(text: str, name: str) -> bool:
    """A swap or one wrong letter is too much of a short word for `difflib`."""
    return len(name) > 2 and any(
        len(each) == len(name) <= 5 and (sorted(each) == sorted(name) or sum(map(str.__ne__, each, name)) == 1)
        for each in (text, text.removesuffix("s"))
    )


def unknown(what: str, given: object, choices: Iterable[str]) -> MalformedError:
    """The error for a name that is not among the choices, with the nearest of them, and all of them if they are few."""
    names = list(dict.fromkeys(choices))
    near = nearest(given, names)
    error = MalformedError(f"unknown {what} {quoted(given)}" + (f"; did you mean {near!r}?" if near else ""))
    return followed(error, f"Choices: {', '.join(names)}") if len(names) <= (12 if near else 30) else error


def followed(error: _Error, sentence: str) -> _Error:
    """The same error, with one more sentence."""
    message = str(error)
    return type(error)(f"{message} {sentence}" if message.endswith(("?", ".")) else f"{message}. {sentence}")


def whole(what: str, value: object, low: int, high: int) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise MalformedError(f"{what} must be a whole number, not {quoted(value)}")
    if not low <= value <= high:
        shown = f"{value:,}" if value.bit_length() < 64 else "a number that large"
        raise LimitError(f"{what} must be from {low:,} to {high:,}, not {shown}")
    return value
