"""`prizecrew scenarios`"""

import textwrap
from typing import Annotated

import typer

from prizecrew.api.battles import scenario
from prizecrew.cli.common import Json, print_json
from prizecrew.views.results import victory_condition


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
        for key in SHIPPED:
            terms = scenario(key)
            fleets = [f"{role.name}: {role.fleet}" for role in terms.sides if role.fleet]
            print(f"{key}: {terms.name}")
            for text in (terms.about, *fleets, victory_condition(terms, terms.options)):
                print(textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="  "))
            print()
