"""Arguments and options of the commands that fight battles, and of those that measure one ship's fire."""

from typing import Annotated

import typer

FLEET_HELP = 'A list such as "troll, 2 gargoyle", a budget such as orc:1000, or a file. Default: the scenario\'s.'
FleetArgument = Annotated[str | None, typer.Argument(metavar="FLEET", help=FLEET_HELP, show_default=False)]
Captains = Annotated[
    str | None, typer.Option(metavar="A,B", help="One, or one a side: veteran, pirate, admiral, charger, sniper...")
]
ScenarioOption = Annotated[
    str | None, typer.Option("--scenario", help="One that `scenarios` lists, or a TOML file. Default: meeting.")
]

ShipArgument = Annotated[str, typer.Argument(metavar="SHIP", help="A catalogue name or id, or a file.")]
Arc = Annotated[str, typer.Option(help="The attacker's arc that the target is in: F, FS, AS, A, AP or FP.")]
Weapons = Annotated[str | None, typer.Option(help='Fire only these, such as "emp" or "1 emp, class 2 beam #2".')]
Needle = Annotated[
    str | None, typer.Option(help="The system that needles and the like go for. Default: a fire control.")
]
DAMAGE_HELP = 'Earlier damage, such as "5 hull, 2 armour, screen, 2 fire control, drive".'
Damage = Annotated[str | None, typer.Option(metavar="DAMAGE", help=DAMAGE_HELP)]
Shroud = Annotated[bool, typer.Option("--shroud", help="The target's vapour shroud is up.")]
Dust = Annotated[bool, typer.Option("--dust", help="The line of fire touches a dust cloud: roll to lock on.")]
TESTS_HELP = 'What EMP projectors\' tests are dealt round, such as "2 drive, FTL". Default: the fire controls.'
Tests = Annotated[str | None, typer.Option(metavar="SYSTEMS", help=TESTS_HELP)]
Thrusting = Annotated[bool, typer.Option("--thrusting", help="The attacker used its drive this turn (for aft_fire).")]
