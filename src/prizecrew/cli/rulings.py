"""The options with which every Full Thrust command takes its rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prizecrew.api import lookup

if TYPE_CHECKING:
    from prizecrew import Options

Option = Annotated[
    list[str] | None,
    typer.Option("--option", "-O", metavar="NAME=VALUE", help="Switch a ruling, such as aft_fire=always. Repeatable."),
]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="A TOML file of house rules.")]


def chosen_options(option: list[str] | None, rules: Path | None) -> "Options":
    return lookup.rules(option or []).over(lookup.rules(rules))
