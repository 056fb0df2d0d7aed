"""`prizecrew ship`"""

import json as jsonlib
import tomllib
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from prizecrew.api import lookup, shipyard
from prizecrew.cli.common import Json, notice, print_json, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.rulings import Option, RulesFile, chosen_options


class _Commands(TyperGroup):
    """`search` needs the whole lab, which the other commands should not wait for."""

    def list_commands(self, context: Any) -> list[str]:
        return [*super().list_commands(context), "search"]

    def get_command(self, context: Any, name: str) -> Any:
        if name == "search":
            return typer.main.get_command(import_module("prizecrew.cli.ship_search").app)
        return super().get_command(context, name)


app = typer.Typer(cls=_Commands, no_args_is_help=True, help="Design, check, refit, convert and search for ships.")

Ships = Annotated[
    str,
    typer.Argument(metavar="SHIP", help="A catalogue name, a file or a share link; or any fleet, such as orc:1000."),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")]


@app.command()
def check(ship: Ships, option: Option = None, rules: RulesFile = None, json: Json = False) -> None:
    """Price a design part by part and name every construction rule that it breaks. Exits 1 if it breaks any."""
    result = shipyard.check(ship, chosen_options(option, rules))
    show(result, json)
    raise typer.Exit(1 if result.errors else 0)


@app.command()
def new(
    model: Annotated[str, typer.Argument(metavar="SHIP", help="The design to start from.")] = "gargoyle",
    name: Annotated[str | None, typer.Option(help="The new class's name.")] = None,
    output: Output = None,
    overwrite: Overwrite = False,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Start a ship file from a catalogue design."""
    options = chosen_options(option, rules)
    _write(shipyard.new_ship(model, name, options), "toml", None, output, overwrite, options, json)


@app.command()
def refit(
    ship: Ships,
    old: Annotated[str, typer.Option("--from", metavar="KIND", help="The kind of system to take out.")] = "emp",
    new: Annotated[str, typer.Option("--to", metavar="KIND", help="The kind to put in its place.")] = "beam",
    output: Output = None,
    overwrite: Overwrite = False,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Swap one kind of weapon for another: EMP batteries for beams, unless told otherwise."""
    options = chosen_options(option, rules)
    refitted = shipyard.refit(ship, old, new, options)
    for warning in shipyard.check(refitted, options).warnings:
        notice(f"warning: {warning}")
    _write(refitted, "toml", None, output, overwrite, options, json)


@app.command()
def export(
    ship: Ships,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="ftlibship, link or toml. Without it: by the file's name, or ftlibship."),
    ] = None,
    output: Output = None,
    overwrite: Overwrite = False,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Convert a ship or fleet to ftLibShip's JSON, to ftShipBuilder share links, or to our own TOML."""
    _write(ship, "ftlibship", to, output, overwrite, chosen_options(option, rules), json)


def _write(
    ships: lookup.FleetLike,
    usual: str,
    asked: str | None,
    output: Path | None,
    overwrite: bool,
    options: lookup.OptionsLike,
    json: bool,
) -> None:
    to = shipyard.format_named(asked or (shipyard.format_of(output) if output else None) or usual)
    if output:
        shipyard.save_ships(ships, output, to, options, overwrite=overwrite)
        if json:
            print_json({"file": str(output), "format": to})
        else:
            print(f"Wrote {output}.")
    elif json:
        print_json(_as_data(shipyard.export(ships, to, options), to))
    else:
        print(shipyard.export(ships, to, options), end="")


def _as_data(text: str, to: str) -> Any:
    if to == "link":
        return {"links": text.split()}
    return tomllib.loads(text) if to == "toml" else jsonlib.loads(text)
