"""`prizecrew playtest`"""

from typing import Annotated

import typer

from prizecrew.api.playtests import playtest
from prizecrew.cli.common import Json, Seed
from prizecrew.cli.lab import Battles, Cluster, Redraw, Watch, WorkerCount, conclude
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import Captains, FleetArgument, ScenarioOption
from prizecrew.formats.saving import require_writable


def command(
    context: typer.Context,
    first: FleetArgument = None,
    second: FleetArgument = None,
    battles: Battles = None,
    within: Annotated[str | None, typer.Option(metavar="1%", help="Fight enough to know a win rate this well.")] = None,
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
    """Fight 10,000 battles between bots, and say who wins and how. Ctrl-C gives the results so far."""
    require_writable(report, overwrite=overwrite)
    with Watch() as watch:
        result = playtest(
            first,
            second,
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
    conclude(context, result, battles=result.battles, within=None)
