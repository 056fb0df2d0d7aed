"""`prizecrew playtest`"""

from typing import Annotated, Unpack

import typer

from prizecrew.api.lab_options import LabOptions
from prizecrew.api.playtests import Playtest, playtest
from prizecrew.cli.lab import Redraw, lab_command
from prizecrew.cli.tables import FleetArgument

NoChecks = Annotated[bool, typer.Option("--no-checks", help="Skip checking what the verdict depends on.")]


@lab_command("1%", "Fight enough to know a win rate this well.")
def command(
    first: FleetArgument = None,
    second: FleetArgument = None,
    redraw: Redraw = False,
    no_checks: NoChecks = False,
    **given: Unpack[LabOptions],
) -> Playtest:
    """Fight 10,000 battles between bots, and say who wins and how. Ctrl-C gives the results so far."""
    return playtest(first, second, redraw=redraw, checks=not no_checks, **given)
