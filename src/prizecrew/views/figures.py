"""Chances and tables as plain text."""

from collections.abc import Sequence


def percent(chance: float) -> str:
    """Never 0 or 100 for something that is merely close."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-13 else f"{chance:.2%}"


def columns(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    """A table. `align` has a < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)).rstrip()
        for row in rows
    ]
