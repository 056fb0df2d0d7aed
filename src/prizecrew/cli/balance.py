"""`prizecrew balance`"""

from functools import partial
from typing import Annotated, Unpack

import typer

from prizecrew.api.lab_options import LabOptions
from prizecrew.api.results import Result
from prizecrew.cli.lab import lab_command, saved
from prizecrew.cli.price import Carriers, Opponents, Share

KIND_HELP = "A kind of system, such as emp_battery or one from --rules."
VARY_HELP = "Also try these values of an option or a rules file's key, as in emp_cap=4,5 or band=9,15. Repeatable."
OUT_HELP = "Write the rules files NAME-a.toml, NAME-b.toml and so on."


@lab_command("0.1", "How well to know each worth, in list prices.", "Search with about this many battles.", repeat="")
def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=KIND_HELP)],
    vary: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUES", help=VARY_HELP)] = None,
    only: Annotated[bool, typer.Option("--only", help="Vary nothing but what --vary names.")] = False,
    keep: Annotated[list[str] | None, typer.Option(metavar="KEY", help="Never change this. Repeatable.")] = None,
    changes: Annotated[int, typer.Option(metavar="N", help="The most changes in one fix.")] = 3,
    fixes: Annotated[int, typer.Option(metavar="N", help="How many unlike fixes to give.")] = 4,
    out: Annotated[str | None, typer.Option("--out", "-o", metavar="NAME", help=OUT_HELP)] = None,
    carriers: Carriers = None,
    opponents: Opponents = None,
    share: Share = None,
    *,
    overwrite: bool,
    **given: Unpack[LabOptions],
) -> Result:
    """Search for the changes of rule that make a weapon fair at its list price."""
    from prizecrew.api.balances import balance, rules_files

    run = partial(
        balance,
        kind,
        vary=vary or (),
        keep=keep or (),
        only=only,
        changes=changes,
        fixes=fixes,
        carriers=carriers,
        opponents=opponents,
        share=share,
        **given,
    )
    return saved(run, out, partial(rules_files, fixes=fixes), overwrite)
