"""What can be wrong with a user's input. The command line shows each of these plainly and exits 2."""

from collections.abc import Iterable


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


def quoted(text: object) -> str:
    """A user's text, cut short and made safe to echo in a message."""
    try:
        shown = str(text)
    except ValueError:  # Python will not write out a number of thousands of digits.
        return "a number that large"
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(what: str, given: object, choices: Iterable[str]) -> MalformedError:
    """The error for a name that is not among the choices, with the nearest of them."""
    from difflib import get_close_matches

    names = {choice.casefold(): choice for choice in choices}
    message = f"unknown {what} {quoted(given)}"
    few = len(names) <= 12
    if near := get_close_matches(str(given)[:60].casefold(), names, n=1, cutoff=0.5 if few else 0.3):
        message += f"; did you mean {names[near[0]]!r}?"
    elif few:
        message += "."
    return MalformedError(f"{message} Choices: {', '.join(names.values())}" if few else message)


def whole(what: str, value: object, low: int, high: int) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise MalformedError(f"{what} must be a whole number, not {quoted(value)}")
    if not low <= value <= high:
        shown = f"{value:,}" if value.bit_length() < 64 else "a number that large"
        raise LimitError(f"{what} must be from {low:,} to {high:,}, not {shown}")
    return value
