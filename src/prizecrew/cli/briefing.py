"""`prizecrew briefing`"""

from pathlib import Path
from typing import Annotated

import typer

from prizecrew.cli.common import Json, notice, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import FleetArgument


def command(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="One that `scenarios` lists, or a TOML file.")],
    first: FleetArgument = None,
    second: FleetArgument = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A .pdf, .svg or .png to write, with the map.")
    ] = None,
    overwrite: Overwrite = False,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="A4 or Letter.")] = "A4",
    seed: Annotated[int, typer.Option(help="Scatter the terrain as a battle with this seed would.")] = 1,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Print a scenario's briefing, with a map to set a table up from."""
    from prizecrew.api.briefings import briefing

    made = briefing(scenario, first, second, seed=seed, options=chosen_options(option, rules), paper=paper)
    if output:
        notice(f"Wrote {made.save(output, overwrite=overwrite)}")
    if json or not output:
        show(made, json)
