"""`prizecrew tractor`: fire, odds, run and presets."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prizecrew.cli.common import Json, Seed, notice, print_json, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.tractor.ships import ShipOptions, only, with_ships
from prizecrew.errors import IllegalError, whole
from prizecrew.formats.files import require_writable

if TYPE_CHECKING:
    from prizecrew.tractor.ships import Attacker, Scenario, Target

app = typer.Typer(no_args_is_help=True, help="Tractor beams in Future Perfect.")

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE", help="An encounter in TOML, or the worked example ex-1 or ex-2.", show_default=False
    ),
]
Goal = Annotated[str | None, typer.Option(help="deactivate (the default), snare, hold or stop-jump.")]
Plan = Annotated[str | None, typer.Option(help="Just this grouping, such as 'large+medium / large+medium'.")]


def _pair(scenario: "Scenario") -> tuple["Attacker", "Target"]:
    only("attacker", scenario.attackers)
    only("target", scenario.targets)
    return scenario.attackers[0], scenario.targets[0]


@app.command()
@with_ships
def fire(
    source: Source = None,
    *,
    totals: Annotated[
        str | None, typer.Option(help="Final totals: Gunnery (with a gunner), damage, Repair (if needed), Piloting.")
    ] = None,
    dice: Annotated[
        str | None, typer.Option(help="Faces, in the same order. A top face is followed by its next roll.")
    ] = None,
    seed: Seed = None,
    json: Json = False,
    ships: ShipOptions,
) -> None:
    """Fire the beams as one group, and explain each step."""
    from prizecrew.api import tractor

    scenario = ships.scenario(source)
    shot = tractor.fire(*_pair(scenario), totals=totals, dice=dice, seed=seed, options=scenario.options)
    show(shot, json)


@app.command()
@with_ships
def odds(
    source: Source = None,
    *,
    rounds: Annotated[int, typer.Option(help="How many rounds to look ahead.")] = 3,
    goal: Goal = None,
    plan: Plan = None,
    first: Annotated[float, typer.Option(help="The chance that the attacker acts first in a round.")] = 0.5,
    top: Annotated[int, typer.Option(help="How many plans to print; 0 for all. JSON always has all.")] = 8,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a chart of the odds against Power: .png, .svg or .pdf.")
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
    ships: ShipOptions,
) -> None:
    """Exact odds, round by round, of every way to group the cannons."""
    from prizecrew.api import tractor

    scenario = ships.scenario(source)
    require_writable(chart, overwrite=overwrite)
    whole("--top", top, 0, 1_000_000)
    result = tractor.odds(
        *_pair(scenario),
        rounds=rounds,
        goal=goal,
        plan=plan,
        attacker_first=first,
        first_round=scenario.round,
        options=scenario.options,
    )
    if chart:
        result.chart(chart, overwrite=overwrite)
        notice(f"Wrote {chart}")
    print_json(result.to_json()) if json else print(result.text(top or None))


@app.command()
@with_ships
def run(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="An encounter in TOML, a saved .json to resume, or ex-1 or ex-2.", show_default=False
        ),
    ] = None,
    *,
    auto: Annotated[bool, typer.Option("--auto", help="Roll every die and take every suggestion.")] = False,
    roll: Annotated[
        bool, typer.Option("--roll", help="Roll dice and deal cards unasked, but leave decisions to you.")
    ] = False,
    rounds: Annotated[int, typer.Option(help="With --auto, stop after this many rounds.")] = 20,
    goal: Goal = None,
    plan: Plan = None,
    save: Annotated[Path | None, typer.Option(help="Keep the encounter in this .json file, after every step.")] = None,
    overwrite: Overwrite = False,
    log: Annotated[bool, typer.Option("--log", help="Print the log so far, for a chat, and do not play.")] = False,
    seed: Seed = None,
    json: Json = False,
    ships: ShipOptions,
) -> None:
    """Play a whole encounter, round by round. Type 'help' at any prompt."""
    from prizecrew.api import tractor
    from prizecrew.cli.tractor.console import Console

    orders = {name: value for name, value in (("goal", goal), ("plan", plan)) if value is not None}
    resumed = Path(source) if source and source.lower().endswith(".json") else None
    if resumed:
        if ships or orders or seed is not None:
            raise IllegalError(
                "a saved encounter keeps its own ships, rules and seed; change a ship with 'set' as you play"
            )
        game = tractor.load(resumed)
    else:
        game = tractor.encounter(
            ShipOptions(ships.attacker | orders, ships.target, ships.options).scenario(source), seed=seed
        )
    console = Console(game, resumed, roll, sys.stderr if json else sys.stdout)
    if save:
        console.keep_in(save, overwrite)
    if auto:
        game.play(rounds)
        console.keep()
    elif not log:
        console.run()
    if json:
        print_json(game.summary())
    elif auto or log:
        print(game.log())


@app.command()
def presets(json: Json = False) -> None:
    """The published ships and worked examples, and which figures we filled in."""
    from prizecrew.tractor.presets import EXAMPLES, ships
    from prizecrew.views.tractor import presets_text

    if json:
        print_json({"ships": list(map(asdict, ships())), "examples": EXAMPLES})
        return
    print(presets_text(ships()))
    print("No crew's dice are published; targets have d8 Wild Cards unless you say otherwise.\n")
    for key, example in EXAMPLES.items():
        print(f"{key}: {example['title']}, {example['attacker']} against {example['target']}")
