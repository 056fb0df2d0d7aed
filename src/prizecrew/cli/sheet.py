"""`prizecrew sheet`"""

from pathlib import Path
from typing import Annotated

import typer

from prizecrew.cli.common import Json, notice, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.errors import InputError


def command(
    fleet: Annotated[
        str | None,
        typer.Argument(metavar="FLEET", help='A ship, a file, a list such as "troll, 2 gargoyle", or orc:1000.'),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .pdf or .svg file to write.")
    ] = Path("sheets.pdf"),
    overwrite: Overwrite = False,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="A4 or Letter.")] = "A4",
    turns: Annotated[
        int | None, typer.Option(help="Turns in each order log; 0 for none. Without it: 10 in a PDF, none in an SVG.")
    ] = None,
    reference: Annotated[
        bool, typer.Option("--reference", help="Add a quick reference for its rules. With no FLEET, print it alone.")
    ] = False,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Draw ship status displays and a quick reference, as PDF or SVG."""
    from prizecrew.api.sheets import quick_reference, sheet

    options = chosen_options(option, rules)
    if fleet is not None:
        sheets = sheet(fleet, options=options, paper=paper, turns=turns, reference=reference)
    elif reference:
        sheets = quick_reference(options=options, paper=paper)
    else:
        raise InputError('name a fleet, as in: prizecrew sheet "troll, 2 gargoyle"; or ask for --reference')
    saved = sheets.save(output, overwrite=overwrite)
    for warning in saved.warnings:
        notice(f"warning: {warning}")
    show(saved, json)
