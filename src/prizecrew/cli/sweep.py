"""`prizecrew sweep`"""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from prizecrew.api.lab_options import Effort
from prizecrew.api.results import Result
from prizecrew.cli.common import notice
from prizecrew.cli.lab import lab_command

OUT_HELP = "Write NAME.results.csv and NAME.results.json. Default: beside the study, under its name."


@lab_command("2%", "How well to know each cell's win rate.", "Battles in each cell.", repeat="", study=True)
def command(
    study: Annotated[Path, typer.Argument(metavar="STUDY", help="A TOML file with a grid of things to vary.")],
    out: Annotated[Path | None, typer.Option(metavar="NAME", help=OUT_HELP)] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget earlier runs, rather than go on from them.")] = False,
    *,
    report: Path | None,
    overwrite: bool,
    **given: Unpack[Effort],
) -> Result:
    """Playtest every combination in a study file. Run it again after an interruption, and it goes on."""
    from prizecrew.api.sweeps import sweep
    from prizecrew.formats.sweep_files import SweepFiles, files_for

    if report:
        # Checked together, so that leave to replace the report never costs an edited CSV unawares.
        SweepFiles(study, out, fresh=fresh, overwrite=overwrite).require_writable(report)
    result = sweep(study, out=out, fresh=fresh, overwrite=overwrite, **given)
    notice("Wrote {} and {}".format(*files_for(study, out)))
    return result
