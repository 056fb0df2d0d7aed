"""`prizecrew compare`"""

from pathlib import Path
from typing import Annotated

import typer

from prizecrew.api.comparisons import compare
from prizecrew.cli.common import Json, Seed
from prizecrew.cli.lab import Cluster, Redraw, Watch, WorkerCount, conclude
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import Captains, FleetArgument, ScenarioOption
from prizecrew.formats.saving import require_writable


def _change(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="The change")


def command(
    context: typer.Context,
    first: FleetArgument = None,
    second: FleetArgument = None,
    refit: Annotated[str | None, _change("OLD:NEW", "Refit the first fleet, as in emp:beam.")] = None,
    with_fleet: Annotated[str | None, _change("FLEET", "Another fleet in place of the first.")] = None,
    with_option: Annotated[list[str] | None, _change("NAME=VALUE", "Another ruling, as in emp_cap=4.")] = None,
    with_rules: Annotated[Path | None, _change("FILE", "A file of house rules.")] = None,
    with_price: Annotated[str | None, _change("KIND=TIMES", "A multiple of a list price, as in emp=0.5.")] = None,
    with_captains: Annotated[str | None, _change("A[,B]", "Another captain for the first fleet, or both.")] = None,
    with_scenario: Annotated[str | None, _change("SCENARIO", "Another scenario.")] = None,
    within: Annotated[
        str | None, typer.Option(metavar="1%", help="How well to know the difference. Default: 1%.")
    ] = None,
    battles: Annotated[int | None, typer.Option("--battles", "-n", help="Fight this many pairs of battles.")] = None,
    seed: Seed = None,
    captains: Captains = None,
    scenario: ScenarioOption = None,
    option: Option = None,
    rules: RulesFile = None,
    redraw: Redraw = False,
    report: Report = None,
    overwrite: Overwrite = False,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Change one thing, and measure what it does to the first fleet's results, battle for battle."""
    require_writable(report, overwrite=overwrite)
    with Watch() as watch:
        result = compare(
            first,
            second,
            refit=refit,
            with_fleet=with_fleet,
            with_options=chosen_options(with_option, with_rules) if with_option or with_rules else None,
            with_price=with_price,
            with_captains=with_captains,
            with_scenario=with_scenario,
            battles=battles,
            within=within,
            seed=seed,
            captains=captains,
            scenario=scenario,
            options=chosen_options(option, rules),
            redraw=redraw,
            workers=workers,
            cluster=cluster,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    conclude(context, result, battles=result.pairs, within=None)
