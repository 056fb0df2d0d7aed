"""`prizecrew compare`"""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from prizecrew.api.comparisons import compare
from prizecrew.api.lab_options import LabOptions
from prizecrew.api.results import Result
from prizecrew.cli.lab import Redraw, lab_command
from prizecrew.cli.rulings import chosen_options
from prizecrew.cli.tables import FleetArgument


def _change(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="The change")


@lab_command("1%", "How well to know the difference. Default: 1%.", "Fight this many pairs of battles.", repeat="pairs")
def command(
    first: FleetArgument = None,
    second: FleetArgument = None,
    refit: Annotated[str | None, _change("OLD:NEW", "Refit the first fleet, as in emp:beam.")] = None,
    with_fleet: Annotated[str | None, _change("FLEET", "Another fleet in place of the first.")] = None,
    with_option: Annotated[list[str] | None, _change("NAME=VALUE", "Another ruling, as in emp_cap=4.")] = None,
    with_rules: Annotated[Path | None, _change("FILE", "A file of house rules.")] = None,
    with_price: Annotated[str | None, _change("KIND=TIMES", "A multiple of a list price, as in emp=0.5.")] = None,
    with_captains: Annotated[str | None, _change("A[,B]", "Another captain for the first fleet, or both.")] = None,
    with_scenario: Annotated[str | None, _change("SCENARIO", "Another scenario.")] = None,
    redraw: Redraw = False,
    **given: Unpack[LabOptions],
) -> Result:
    """Change one thing, and measure what it does to the first fleet's results, battle for battle."""
    return compare(
        first,
        second,
        refit=refit,
        with_fleet=with_fleet,
        with_options=chosen_options(with_option, with_rules) if with_option or with_rules else None,
        with_price=with_price,
        with_captains=with_captains,
        with_scenario=with_scenario,
        redraw=redraw,
        **given,
    )
