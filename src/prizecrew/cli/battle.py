"""`prizecrew battle`"""

from typing import Annotated

import typer

from prizecrew.api.battles import battle
from prizecrew.cli.common import Json, Seed, print_json
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report, write_report
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import Captains, FleetArgument, ScenarioOption
from prizecrew.formats.files import require_writable


def command(
    context: typer.Context,
    first: FleetArgument = None,
    second: FleetArgument = None,
    seed: Seed = None,
    number: Annotated[int, typer.Option(help="Which battle of the seed to fight, as a playtest counts them.")] = 0,
    captains: Captains = None,
    scenario: ScenarioOption = None,
    die_by_die: Annotated[bool, typer.Option("--die-by-die", help="Explain every die, with its rule.")] = False,
    option: Option = None,
    rules: RulesFile = None,
    report: Report = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Fight one battle between bots, and tell it turn by turn."""
    require_writable(report, overwrite=overwrite)
    options = chosen_options(option, rules)
    account = battle(first, second, seed=seed, number=number, captains=captains, scenario=scenario, options=options)
    if json:
        print_json(account.to_json())
    else:
        print(account.text(die_by_die=die_by_die))
    write_report(context, account, seed=account.seed)
