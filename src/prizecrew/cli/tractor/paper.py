"""`prizecrew tractor cards` and `summary`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prizecrew.cli.common import Json, note, print_json
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.tractor.ships import Data, ShipOptions, switched
from prizecrew.errors import MalformedError

if TYPE_CHECKING:
    from prizecrew.api.tractor_cards import Cards

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .pdf or an .svg.")]
Paper = Annotated[str, typer.Option(help="A4 or Letter.")]


def cards(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE | SHIP...", help="An encounter in TOML, a saved .json, or saved or published ships."
        ),
    ],
    output: Output = Path("cards.pdf"),
    paper: Paper = "A4",
    summary: Annotated[bool, typer.Option("--summary", help="Add the rule on one page.")] = False,
    overwrite: Overwrite = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Print a card for each ship."""
    from prizecrew.api import tractor
    from prizecrew.api.tractor_cards import tractor_cards

    hangar, first = ShipOptions({}, {}, {}, data).hangar, sources[0]
    scenes = [each for each in sources if tractor.is_example(each) or Path(each).suffix.lower() in (".toml", ".json")]
    if scenes and sources[1:]:
        raise MalformedError(f"give {scenes[0]} alone, or else only the names of ships")
    ships: list[tractor.ShipLike] = [*sources]
    source = tractor.load(first) if first.lower().endswith(".json") else first if scenes else ships
    _write(tractor_cards(source, paper=paper, summary=summary, hangar=hangar), output, overwrite, json)


def summary(
    output: Output = Path("tractor-beams.pdf"),
    paper: Paper = "A4",
    option: Annotated[
        list[str] | None, typer.Option("--option", "-O", metavar="NAME=VALUE", help="Switch a ruling. Repeatable.")
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Print the rule on one page."""
    from prizecrew.api.tractor_cards import tractor_summary

    _write(tractor_summary(options=switched(option or ()), paper=paper), output, overwrite, json)


def _write(printed: "Cards", output: Path, overwrite: bool, json: bool) -> None:
    printed.save(output, overwrite=overwrite)
    warnings = printed.warnings if output.suffix.lower() == ".pdf" else []
    for warning in warnings:
        note(warning)
    if json:
        ships = [ship.name for ship in printed.ships]
        print_json({"file": str(output), "pages": len(printed.pages), "ships": ships, "warnings": warnings})
    else:
        print(f"Wrote {output}: {printed}.")
