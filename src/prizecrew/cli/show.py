"""`prizecrew show`"""

from pathlib import Path
from typing import Annotated

import typer

from prizecrew.cli.common import Json, print_json


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game that was saved, or exported from the browser.")],
    json: Json = False,
) -> None:
    """Tell the story of a saved game, and how it stands."""
    from prizecrew.api.saved import load

    game = load(file)
    if json:
        print_json(game.summary())
    else:
        print(game)
