"""`prizecrew tractor hangar`: your own ships and crews, which the browser has too."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prizecrew.cli.common import Json, print_json
from prizecrew.cli.tractor.ships import Data, ShipOptions
from prizecrew.errors import AmbiguousError, followed, printable

if TYPE_CHECKING:
    from prizecrew.app.hangar import StoredHangar

app = typer.Typer(no_args_is_help=True, help="Save your own ships and crews, to pick again by name.")
Name = Annotated[str, typer.Argument(help="A saved ship or crew.")]


def _hangar(data: Path | None) -> "StoredHangar":
    return ShipOptions({}, {}, {}, data).hangar


def _tell(done: str, names: list[str], json: bool) -> None:
    print_json({done.lower(): names}) if json else print(printable(f"{done} {', '.join(names)}."))


@app.command("list")
def show(data: Data = None, json: Json = False) -> None:
    """What is saved, and the state that it is in."""
    hangar = _hangar(data)
    print_json({"ships": hangar.ships, "crews": hangar.crews}) if json else print(printable(str(hangar)))


@app.command()
def add(
    file: Annotated[Path, typer.Argument(help="TOML: one ship's fields, or any number of ship and crew tables.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace any that have the same names.")] = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Save every ship and crew in a file."""
    try:
        _tell("Saved", _hangar(data).save_file(file, overwrite=overwrite), json)
    except AmbiguousError as error:
        raise (followed(error, "Replace it with --overwrite") if "already saved" in str(error) else error) from None


@app.command()
def mend(name: Name, data: Data = None, json: Json = False) -> None:
    """Put right its Power, its plant, all wounds, and its people's Bennies."""
    _tell("Mended", [_hangar(data).mend(name)], json)


@app.command()
def remove(name: Name, data: Data = None, json: Json = False) -> None:
    """Delete one for good."""
    _tell("Removed", [_hangar(data).remove(name)], json)
