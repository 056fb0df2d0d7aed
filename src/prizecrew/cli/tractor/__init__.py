"""`prizecrew tractor`: fire, odds, prepare, run and presets, with the commands for paper and for saved ships."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from prizecrew.cli.common import Json, Seed, notice, print_json, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.tractor import hangar, paper
from prizecrew.cli.tractor.ships import ShipOptions, likely, only, with_ships
from prizecrew.errors import IllegalError, whole
from prizecrew.formats.files import require_writable
from prizecrew.tractor.budget import SECONDS
from prizecrew.tractor.notation import find
from prizecrew.tractor.scenario import TARGETS, Scenario
from prizecrew.tractor.ships import Attacker, Ship, Target

app = typer.Typer(no_args_is_help=True, help="Tractor beams in Future Perfect.")

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE", help="An encounter in TOML, or the worked example ex-1 or ex-2.", show_default=False
    ),
]
Goal = Annotated[str | None, typer.Option(help="deactivate (the default), snare, hold or stop-jump.")]
Plan = Annotated[str | None, typer.Option(help="Just this grouping, such as 'large+medium / large+medium'.")]
Seconds = Annotated[float, typer.Option(help="The time allowed. More gives more plans, or a narrower interval.")]


def _pair(scenario: Scenario, typed: ShipOptions) -> tuple[Ship, Ship]:
    targets = likely(Target, scenario)
    if len(targets) > 1 and "preset" in typed.target:
        targets = [targets[find("target", typed.target["preset"], (ship.name for ship in targets))]]
    return only("attacker", likely(Attacker, scenario)), only("target", targets)


def _with_orders(scenario: Scenario, goal: str | None, plan: str | None) -> Scenario:
    """A goal is for every attacker of the side that opens fire, and a plan for the only one."""
    orders = {name: value for name, value in (("goal", goal), ("plan", plan)) if value is not None}
    ordered = likely(Attacker, scenario) if plan is None else [only("attacker", likely(Attacker, scenario))]
    return scenario.but(ships=[ship.but(**orders) if ship in ordered else ship for ship in scenario.ships])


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
    shot = tractor.fire(*_pair(scenario, ships), totals=totals, dice=dice, seed=seed, options=scenario.options)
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
    bennies: Annotated[
        str, typer.Option(help="When Bennies are spent: none, advised (as an encounter suggests) or always.")
    ] = "none",
    jokers: Annotated[bool, typer.Option("--jokers", help="Count Jokers.")] = False,
    seconds: Seconds = SECONDS,
    seed: Annotated[int, typer.Option(help="For odds that are sampled.")] = 0,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a chart of the odds against Power: .png, .svg or .pdf.")
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
    ships: ShipOptions,
) -> None:
    """The odds, round by round: of each way to group one ship's cannons, or of every ship in a scene."""
    from prizecrew.api import tractor

    scenario = ships.scenario(source)
    require_writable(chart, overwrite=overwrite)
    whole("--top", top, 0, 1_000_000)
    named = "preset" in ships.attacker and "preset" in ships.target
    alone = named or (len(scenario.ships) == 2 and len(scenario.attackers) == 1)
    if not alone or bennies.strip().lower() != "none" or jokers or scenario.options.range_rolls:
        if chart or first != 0.5:
            raise IllegalError(
                "--chart and --first are for one attacker and one target, with no Bennies, Jokers or range rolls; "
                "choose the two with --attacker and --target"
            )
        ordered = _with_orders(scenario, goal, plan)
        show(
            tractor.scene_odds(ordered, rounds=rounds, bennies=bennies, jokers=jokers, seconds=seconds, seed=seed), json
        )
        return
    result = tractor.odds(
        *_pair(scenario, ships),
        rounds=rounds,
        goal=goal,
        plan=plan,
        attacker_first=first,
        first_round=scenario.round,
        options=scenario.options,
        # Drawing the chart takes a share of the time.
        seconds=seconds * 0.6 if chart and seconds > 0 else seconds,
    )
    if chart:
        result.chart(chart, overwrite=overwrite)
        notice(f"Wrote {chart}")
    print_json(result.to_json()) if json else print(result.text(top or None))


@app.command()
@with_ships
def prepare(
    source: Source = None,
    *,
    chance: Annotated[str, typer.Option(help="The wanted chance of capture, such as 0.6 or 60%.", show_default=False)],
    rounds: Annotated[int, typer.Option(help="By the end of this many rounds.")] = 3,
    goal: Annotated[str, typer.Option(help="hold (snared or deactivated), deactivate, snare or stop-jump.")] = "hold",
    cannons: Annotated[int | None, typer.Option(help="The most in a fit. Default 6, or 24 if 6 are too few.")] = None,
    top: Annotated[int, typer.Option(help="How many fits to list.")] = 8,
    seconds: Seconds = SECONDS,
    json: Json = False,
    ships: ShipOptions,
) -> None:
    """The fits of cannons that come nearest to a wanted chance of catching a ship, and what upgrades are worth."""
    from prizecrew.api import tractor

    if unused := ships.attacker.keys() - {"gunner", "range"}:
        raise IllegalError(f"prepare finds the cannons, so it takes no --{min(unused).replace('preset', 'attacker')}")
    base = tractor.scenario(source, hangar=ships.hangar) if source else None
    party = [ship for ship in base.targets if ship.party] if base and "preset" not in ships.target else []
    if base and (party or len(base.targets) == 1):
        base = base.but(ships=[(party or base.targets)[0].but(side=TARGETS, beams=(), plan=())], opens=None)
    result = tractor.prepare(
        ships.chosen(Target, base)[1],
        chance,
        rounds=rounds,
        goal=goal,
        cannons=cannons,
        options=ships.rules(base),
        seconds=seconds,
        hangar=ships.hangar,
        **ships.attacker,
    )
    whole("--top", top, 1, 1_000_000)
    print_json(result.to_json(top)) if json else print(result.text(top))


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
    keep: Annotated[bool, typer.Option("--keep", help="With --auto, save the party's ship as it ends up.")] = False,
    seed: Seed = None,
    json: Json = False,
    ships: ShipOptions,
) -> None:
    """Play a whole encounter, round by round. Type 'help' at any prompt."""
    from prizecrew.api import tractor
    from prizecrew.cli.tractor.console import Console

    resumed = Path(source) if source and source.lower().endswith(".json") else None
    if resumed:
        if ships or goal or plan or seed is not None:
            raise IllegalError(
                "a saved encounter keeps its own ships, rules and seed; change a ship with 'set' as you play"
            )
        game = tractor.load(resumed)
    else:
        game = tractor.encounter(_with_orders(ships.scenario(source), goal, plan), seed=seed)
    console = Console(game, resumed, roll, sys.stderr if json else sys.stdout, ships.hangar)
    if save:
        console.write_to(save, overwrite)
    if auto:
        game.play(rounds)
        console.write()
    elif not log:
        console.run()
    if keep:
        console.keep(None)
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


app.command()(paper.cards)
app.command()(paper.summary)
app.add_typer(hangar.app, name="hangar")
