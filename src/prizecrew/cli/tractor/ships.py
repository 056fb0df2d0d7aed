"""The options that describe the ships, which `fire`, `odds` and `run` share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prizecrew.errors import AmbiguousError, InputError, MalformedError, quoted
from prizecrew.tractor.notation import find

if TYPE_CHECKING:
    from prizecrew.tractor.ships import Scenario


def option(panel: str, name: str, kind: Any, metavar: str | None, text: str, *flags: str) -> inspect.Parameter:
    described = typer.Option(*flags, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, described]
    )


ATTACKER = [
    option("Attacker", "attacker", str, "NAME", "A preset, such as star-crab, or one of the file's attackers."),
    option("Attacker", "beams", str, "SIZES", "Its cannons: large,large,medium or '2 large + medium'."),
    option("Attacker", "gunner", str, "CREW", "Such as d8 or 'd6 extra'. Without a gunner, beams always hit."),
    option("Attacker", "range", str, "BAND", "short (the default), medium or long."),
]
TARGET = [
    option("Target", "target", str, "NAME", "A preset, such as orca, or one of the file's targets."),
    option("Target", "size", str, "SIZE", "Small, Medium, Large, Huge, Gargantuan or Colossal."),
    option("Target", "power", int, "N", "Maximum Power."),
    option("Target", "deflector", str, "MARK", "Such as 1, 'Mark II' or mk2."),
    option("Target", "handling", int, "N", "Added to Piloting."),
    option("Target", "essential", int, "N", "Power for life support and standard acceleration. Default 1."),
    option("Target", "services", str, "DRAW", "Ship Services' total draw, or 'Medical Bay, Repair Shop: 2'."),
    option(
        "Target", "drive", bool, None, "Whether it has an H-Space drive. By default it has none.", "--drive/--no-drive"
    ),
    option("Target", "drive_draw", int, "N", "Power for a jump. Default 1."),
    option("Target", "recovery", str, "PERCENT", "Power regained each round. Default 25."),
    option("Target", "pilot", str, "CREW", "Such as d10, 'd6 extra' or 'd12+1 ace player'. Default d8."),
    option("Target", "engineer", str, "CREW", "Rolls Repair. Default d8."),
    option("Target", "navigator", str, "CREW", "If given, must roll to jump."),
    option("Part-way through", "drain", int, "N", "Power already lost."),
    option("Part-way through", "snared", bool, None, "It starts snared.", "--snared"),
    option("Part-way through", "snare_penalty", int, "N", "What that snare takes off Piloting. Default: size steps."),
    option("Part-way through", "rerouted", bool, None, "Its Ship Services are already off.", "--rerouted"),
]
RULES = [
    option("Rules", "edition", str, "NAME", "swex (the default) or swade."),
    option(
        "Rules",
        "option",
        list[str],
        "NAME=VALUE",
        "Switch a ruling, such as A-3=round or aces=no. Repeatable.",
        "--option",
        "-O",
    ),
]


@dataclass(frozen=True)
class ShipOptions:
    """What was typed, which goes on top of any file's settings."""

    attacker: dict[str, Any]
    target: dict[str, Any]
    options: dict[str, Any]

    def __bool__(self) -> bool:
        return bool(self.attacker or self.target or self.options)

    def scenario(self, source: str | None) -> "Scenario":
        from prizecrew.api import tractor

        base = tractor.scenario(source) if source else None
        options = tractor.Options.read(self.options, "--option").model_dump(exclude_unset=True)
        sides = {
            "attackers": _side(tractor.Attacker, self.attacker, base.attackers if base else (), ["beams"]),
            "targets": _side(tractor.Target, self.target, base.targets if base else (), ["size", "power"]),
        }
        return (
            base.but(**sides, options=base.options.but(**options))
            if base
            else tractor.scenario({**sides, "options": options})
        )


def _side(kind: Any, typed: dict[str, Any], ships: tuple[Any, ...], needed: list[str]) -> tuple[Any, ...]:
    side = kind.__name__.lower()
    if ships and not typed:
        return ships
    if ships and "preset" in typed:
        # A ship of the file comes before a preset. Where the file has several, it must be one of them.
        try:
            ships = (ships[find(side, typed["preset"], (ship.name for ship in ships))],)
            typed = {name: value for name, value in typed.items() if name != "preset"}
        except InputError:
            if len(ships) > 1:
                raise
    only(side, ships)
    fields = dict(ships[0]) | typed if ships and "preset" not in typed else typed
    if "preset" not in fields and (missing := [f"--{name}" for name in needed if name not in fields]):
        raise MalformedError(f"the {side} needs {' and '.join(missing)}; or give --{side} PRESET, a file, ex-1 or ex-2")
    return (kind.read(fields, side),)


def only(side: str, ships: Sequence[Any]) -> None:
    if len(ships) > 1:
        names = " or ".join(ship.name for ship in ships)
        raise AmbiguousError(f"this takes one {side}, and the file has {len(ships)}; choose {names} with --{side}")


def with_ships(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the ship options, which it receives together as `ships`."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        def take(options: list[inspect.Parameter]) -> dict[str, Any]:
            values = {option.name: given.pop(option.name) for option in options}
            presets = {"attacker": "preset", "target": "preset"}
            return {presets.get(name, name): value for name, value in values.items() if value is not None}

        attacker, target, options = take(ATTACKER), take(TARGET), take(RULES)
        for rule in options.pop("option", ()):
            name, equals, value = rule.partition("=")
            if not equals:
                raise MalformedError(f"--option takes NAME=VALUE, such as A-3=round, not {quoted(rule)}")
            options[name] = value.strip()
        command(**given, ships=ShipOptions(attacker, target, options))

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "ships"]
    signature = inspect.Signature([*own, *ATTACKER, *TARGET, *RULES])
    vars(gathered)["__signature__"] = signature
    gathered.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    return gathered
