"""Telling a user what was assumed where another program's format and ours do not mean quite the same."""

import warnings
from collections.abc import Callable

Notify = Callable[[str], None]


class ConversionNotice(UserWarning):
    """What was assumed in reading or writing another program's file."""


def warn(notice: str) -> None:
    warnings.warn(notice, ConversionNotice, stacklevel=2)
