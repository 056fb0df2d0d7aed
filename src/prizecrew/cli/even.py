"""`prizecrew even`"""

from functools import partial
from typing import Annotated, Unpack

import typer

from prizecrew.api.evenings import Even, even, scenario_file
from prizecrew.api.lab_options import LabOptions
from prizecrew.cli.lab import lab_command, saved
from prizecrew.cli.tables import FleetArgument

GROUP_HELP = "The group to change: its name, a side for its first group, or such as 2.3. Default: the very first."


@lab_command("2%", "How well to know the fresh scores. Default: 2%.", "Search with this many battles.", repeat="")
def command(
    first: FleetArgument = None,
    second: FleetArgument = None,
    group: Annotated[str | None, typer.Option(metavar="NAME", help=GROUP_HELP)] = None,
    vary: Annotated[str, typer.Option(metavar="WHAT", help="Its points, or its turn of arrival.")] = "points",
    least: Annotated[int | None, typer.Option(help="The fewest points, or the first turn, to try.")] = None,
    most: Annotated[int | None, typer.Option(help="The most points, or the last turn, to try.")] = None,
    out: Annotated[str | None, typer.Option(metavar="FILE.toml", help="Write the evened scenario.")] = None,
    *,
    overwrite: bool,
    **given: Unpack[LabOptions],
) -> Even:
    """Find the points of a group, or its turn of arrival, at which a scenario is 50-50."""
    search = partial(even, first, second, group=group, vary=vary, least=least, most=most, **given)
    return saved(search, out, scenario_file, overwrite)
