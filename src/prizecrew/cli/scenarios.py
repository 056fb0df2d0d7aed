"""`prizecrew scenarios`"""

from typing import Annotated

import typer

from prizecrew.api.battles import scenario
from prizecrew.cli.common import Json, print_json


def command(
    name: Annotated[str | None, typer.Argument(help="A scenario to print as TOML, to start your own from.")] = None,
    json: Json = False,
) -> None:
    """List the scenarios, or print one as a file."""
    from prizecrew.formats.scenarios import SHIPPED, scenario_to_record, scenario_to_toml

    if name is not None:
        if json:
            print_json(scenario_to_record(scenario(name)))
        else:
            print(scenario_to_toml(scenario(name)), end="")
    elif json:
        print_json({key: scenario_to_record(scenario(key)) for key in SHIPPED})
    else:
        from prizecrew.api.briefings import briefing
        from prizecrew.views.briefing.paper import in_short

        for key in SHIPPED:
            print(f"{key}: {in_short(briefing(key).brief)}\n")
        print("For one in full, or with a map to print: prizecrew briefing NAME [-o FILE.pdf]")
