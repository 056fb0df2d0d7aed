"""`prizecrew fire`"""

import sys
from typing import Annotated

import typer

from prizecrew.api.fire import fire
from prizecrew.cli.common import Json, Seed, notice, show
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import Arc, Damage, Dust, Needle, ShipArgument, Shroud, Tests, Thrusting, Weapons
from prizecrew.dice.typed import Request, check_faces, parse_faces
from prizecrew.errors import IllegalError, InputError
from prizecrew.views.words import capital


def command(
    attacker: ShipArgument,
    target: ShipArgument,
    range: Annotated[float, typer.Option(help="The distance in mu.")],
    arc: Arc = "F",
    dice: Annotated[str | None, typer.Option(help="The table's dice in the order rolled, such as 4,6,5.")] = None,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for the table's dice, roll by roll.")] = False,
    seed: Seed = None,
    weapons: Weapons = None,
    needle: Needle = None,
    tests: Tests = None,
    attacker_damage: Damage = None,
    target_damage: Damage = None,
    shroud: Shroud = False,
    dust: Dust = False,
    thrusting: Thrusting = False,
    option: Option = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Fire one ship at another, and tell it die by die."""
    volley = fire(
        attacker,
        target,
        options=chosen_options(option, rules),
        range=range,
        arc=arc,
        dice=dice,
        ask=_ask if ask else None,
        seed=seed,
        weapons=weapons,
        needle=needle,
        tests=tests,
        attacker_damage=attacker_damage,
        target_damage=target_damage,
        shroud=shroud,
        dust=dust,
        thrusting=thrusting,
    )
    show(volley, json)


def _ask(request: Request, lacking: int) -> list[int]:
    """A slip is asked for again, so the dice already typed are not lost."""
    while True:
        more = f" ({lacking} more)" if lacking < request.count else ""
        print(f"{capital(request.what)}{more}: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline(1000)):
            raise IllegalError(f"too few dice: the input ended, and the next roll is {request.what}")
        try:
            faces = parse_faces(line)
            check_faces(faces, request)
            if len(faces) > lacking and sys.stdin.isatty():
                raise IllegalError(f"that roll takes {lacking}, not {len(faces)}")
        except InputError as error:
            notice(str(error))
        else:
            return faces
