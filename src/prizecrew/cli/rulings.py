"""The options with which every Full Thrust command takes its rules."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from prizecrew.api import lookup
from prizecrew.cli.common import notice
from prizecrew.fullthrust.options import Options

Option = Annotated[
    list[str] | None,
    typer.Option("--option", "-O", metavar="NAME=VALUE", help="Switch a ruling, such as aft_fire=always. Repeatable."),
]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="A TOML file of house rules.")]


def chosen_options(option: list[str] | None, rules: Path | None) -> Options:
    """A command calls this before it looks up any ship, so this is also where the library's notices are made plain."""
    warnings.showwarning = _show_plainly
    return Options.parse(option or []).over(lookup.rules(rules))


def _show_plainly(message: Warning | str, *_: object, **__: object) -> None:
    notice(f"note: {message}")
