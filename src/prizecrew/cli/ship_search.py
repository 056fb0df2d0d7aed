"""`prizecrew ship search`"""

from functools import partial
from typing import Annotated, Unpack

import typer

from prizecrew.api.lab_options import LabOptions
from prizecrew.api.results import Result
from prizecrew.api.ship_searches import DESIGNS, ship_files, ship_search
from prizecrew.cli.lab import Redraw, lab_command, saved

AGAINST_HELP = "A fleet, or navies such as nac,kv. Default: the scenario's enemy, or else six navies in turn."
CARRY_HELP = (
    "It must have this, as in emp, '2 pds', 'class 3 beam 50%', '3 hull rows' or '2 layers'. "
    "A bare weapon is 25% of the armament."
)
COPIES_HELP = "Fight as this many ships, even or not. Default: as many as make the points even."
OUT_HELP = "Write the ship files NAME-a.toml, NAME-b.toml and so on."

app = typer.Typer(add_completion=False)


def _design(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="The design")


def _battle(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="The battle")


@app.command("search")
@lab_command("2%", "How well to know each score. Default: 2%.", "Search with about this many battles.", repeat="")
def search(
    points: Annotated[int, _design("N", "The most that one ship may cost, with its fighters.")],
    against: Annotated[str | None, _battle("FLEET", AGAINST_HELP)] = None,
    carry: Annotated[list[str] | None, _design("SYSTEM", CARRY_HELP)] = None,
    without: Annotated[list[str] | None, _design("SYSTEM", "It never carries this, as in screens or ftl.")] = None,
    thrust: Annotated[int | None, _design("N", "Its least thrust. Default: 2, or its navy's.")] = None,
    navy: Annotated[str | None, _design("FACTION", "Keep to this navy's systems, hulls and drives.")] = None,
    beside: Annotated[str | None, _battle("FLEET", "Other ships on its side.")] = None,
    copies: Annotated[int | None, _battle("N", COPIES_HELP)] = None,
    side: Annotated[int, _battle("1|2", "Its side in the scenario.")] = 1,
    redraw: Redraw = False,
    designs: Annotated[int, typer.Option(metavar="N", help="How many unlike designs to give.")] = DESIGNS,
    out: Annotated[str | None, typer.Option("--out", "-o", metavar="NAME", help=OUT_HELP)] = None,
    *,
    overwrite: bool,
    **given: Unpack[LabOptions],
) -> Result:
    """Search legal designs for the best at a price, against an enemy or in a scenario."""
    run = partial(
        ship_search,
        points,
        against,
        carry=carry or (),
        without=without or (),
        thrust=thrust,
        navy=navy,
        beside=beside,
        copies=copies,
        side=side,
        redraw=redraw,
        designs=designs,
        **given,
    )
    return saved(run, out, partial(ship_files, designs=designs), overwrite)
