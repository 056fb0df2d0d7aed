"""`prizecrew sweep`"""

from pathlib import Path
from typing import Annotated

import typer

from prizecrew.api.sweeps import sweep
from prizecrew.cli.common import Json, Seed, notice
from prizecrew.cli.lab import Cluster, Watch, WorkerCount, conclude
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report
from prizecrew.cli.rulings import chosen_options
from prizecrew.formats.sweep_files import SweepFiles, files_for

OUT_HELP = "Write NAME.results.csv and NAME.results.json. Default: beside the study, under its name."


def command(
    context: typer.Context,
    study: Annotated[Path, typer.Argument(metavar="STUDY", help="A TOML file with a grid of things to vary.")],
    out: Annotated[Path | None, typer.Option(metavar="NAME", help=OUT_HELP)] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget earlier runs, rather than go on from them.")] = False,
    battles: Annotated[int | None, typer.Option("--battles", "-n", help="Battles in each cell.")] = None,
    within: Annotated[str | None, typer.Option(metavar="2%", help="How well to know each cell's win rate.")] = None,
    seed: Seed = None,
    report: Report = None,
    overwrite: Overwrite = False,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Playtest every combination in a study file. Run it again after an interruption, and it goes on."""
    # A study names its own rules; this is for the notices about its files.
    chosen_options(None, None)
    if report:
        # Checked together, so that leave to replace the report never costs an edited CSV unawares.
        SweepFiles(study, out, fresh=fresh, overwrite=overwrite).require_writable(report)
    with Watch() as watch:
        result = sweep(
            study,
            out=out,
            fresh=fresh,
            overwrite=overwrite,
            battles=battles,
            within=within,
            seed=seed,
            workers=workers,
            cluster=cluster,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    notice("Wrote {} and {}".format(*files_for(study, out)))
    conclude(context, result)
