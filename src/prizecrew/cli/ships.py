"""`prizecrew ships`"""

from typing import Annotated

import typer

from prizecrew.api.catalogue import is_faction, ships
from prizecrew.cli.common import Json, show
from prizecrew.cli.rulings import Option, RulesFile, chosen_options


def command(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SHIP]...", help="Ships to show in full, or a faction to list.")
    ] = None,
    faction: Annotated[
        str | None,
        typer.Option("--faction", "-f", help="ORC, Ravagers, NAC, NSL, FSE, ESU, merchant, Kra'Vak, Phalons or ours."),
    ] = None,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """List the catalogue of ships, or show some in full."""
    if names and len(names) == 1 and faction is None and is_faction(names[0]):
        faction = names.pop()
    found = ships(*names or (), faction=faction, options=chosen_options(option, rules))
    show(found, json)
