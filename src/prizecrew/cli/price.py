"""`prizecrew price`"""

from typing import Annotated

import typer

from prizecrew.cli.common import Json, Seed
from prizecrew.cli.lab import Battles, Cluster, Watch, WorkerCount, conclude
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import Captains, ScenarioOption
from prizecrew.formats.saving import require_writable

SUBJECT_HELP = "A kind of system, such as emp_battery or one from --rules; or a ship, by name or file."
NAVIES_HELP = "Factions, such as orc,nac, or a list or file of ships, to draw {} from."
SHARE_HELP = "Re-arm this share of each fleet's guns with it, or give a design this share of the points."


def command(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(metavar="KIND", help=SUBJECT_HELP)],
    within: Annotated[str | None, typer.Option(metavar="0.05", help="The precision, in list prices.")] = None,
    battles: Battles = None,
    carriers: Annotated[str | None, typer.Option(help=NAVIES_HELP.format("the fleets that carry it"))] = None,
    opponents: Annotated[str | None, typer.Option(help=NAVIES_HELP.format("their opponents"))] = None,
    share: Annotated[str | None, typer.Option(metavar="25%", help=SHARE_HELP)] = None,
    seed: Seed = None,
    captains: Captains = None,
    scenario: ScenarioOption = None,
    option: Option = None,
    rules: RulesFile = None,
    report: Report = None,
    overwrite: Overwrite = False,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Find what a weapon or a design is worth, as a multiple of its list price."""
    from prizecrew.api.prices import price

    require_writable(report, overwrite=overwrite)
    with Watch() as watch:
        result = price(
            subject,
            within=within,
            battles=battles,
            carriers=carriers,
            opponents=opponents,
            share=share,
            seed=seed,
            captains=captains,
            scenario=scenario,
            options=chosen_options(option, rules),
            workers=workers,
            cluster=cluster,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    conclude(context, result, battles=result.battles, within=None)
