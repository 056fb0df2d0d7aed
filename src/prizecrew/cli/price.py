"""`prizecrew price`"""

from typing import Annotated, Unpack

import typer

from prizecrew.api.lab_options import LabOptions
from prizecrew.api.results import Result
from prizecrew.cli.lab import lab_command

SUBJECT_HELP = "A kind of system, such as emp_battery or one from --rules; or a ship, by name or file."
NAVIES_HELP = "Factions, such as orc,nac, or a list or file of ships, to draw {} from."
SHARE_HELP = "Re-arm this share of each fleet's guns with it, or give a design this share of the points."

Carriers = Annotated[str | None, typer.Option(help=NAVIES_HELP.format("the fleets that carry it"))]
Opponents = Annotated[str | None, typer.Option(help=NAVIES_HELP.format("their opponents"))]
Share = Annotated[str | None, typer.Option(metavar="25%", help=SHARE_HELP)]


@lab_command("0.05", "The precision, in list prices.")
def command(
    subject: Annotated[str, typer.Argument(metavar="KIND", help=SUBJECT_HELP)],
    carriers: Carriers = None,
    opponents: Opponents = None,
    share: Share = None,
    **given: Unpack[LabOptions],
) -> Result:
    """Find what a weapon or a design is worth, in beam dice and in points."""
    from prizecrew.api.prices import price

    return price(subject, carriers=carriers, opponents=opponents, share=share, **given)
