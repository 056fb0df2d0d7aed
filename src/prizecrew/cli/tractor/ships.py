"""The options that describe the ships, which the commands share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prizecrew.errors import AmbiguousError, InputError, MalformedError, quoted
from prizecrew.tractor.notation import find
from prizecrew.tractor.options import Options
from prizecrew.tractor.scenario import Scenario, same_side, with_side
from prizecrew.tractor.ships import Attacker, Ship, Target

if TYPE_CHECKING:
    from prizecrew.app.hangar import StoredHangar

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where your ships and crews are kept. Without it: your data folder.")
]


def option(panel: str, name: str, kind: Any, metavar: str | None, text: str, *flags: str) -> inspect.Parameter:
    described = typer.Option(*flags, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, described]
    )


ATTACKER = [
    option("Attacker", "attacker", str, "NAME", "A preset such as star-crab, a ship of yours, or one of the file's."),
    option("Attacker", "beams", str, "SIZES", "Its cannons: large,large,medium or '2 large + medium'."),
    option("Attacker", "gunner", str, "CREW", "Such as d8 or 'd6 extra'. Without a gunner, beams always hit."),
    option("Attacker", "range", str, "BAND", "short (the default), medium or long."),
]
TARGET = [
    option("Target", "target", str, "NAME", "A preset such as orca, a ship of yours, or one of the file's."),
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
    data: Path | None = None

    def __bool__(self) -> bool:
        return bool(self.attacker or self.target or self.options)

    @property
    def hangar(self) -> "StoredHangar":
        from prizecrew.app.hangar import tractor_hangar

        return tractor_hangar(self.data)

    def rules(self, base: Scenario | None = None) -> Options:
        typed = Options.read(self.options, "--option")
        return base.options.but(**typed.model_dump(exclude_unset=True)) if base else typed

    def scenario(self, source: str | None) -> Scenario:
        """Naming an attacker or a target leaves out the others of its side."""
        from prizecrew.api import tractor

        if not source:
            ships = {"attacker": self.chosen(Attacker, None)[1], "target": self.chosen(Target, None)[1]}
            return tractor.scenario(ships | {"options": self.rules()})
        base = tractor.scenario(source, hangar=self.hangar)
        for kind, typed in ((Attacker, self.attacker), (Target, self.target)):
            if typed:
                old, new = self.chosen(kind, base)
                new = with_side(new, kind.__name__.lower())
                others = [it for it in _of_kind(kind, base) if old and it.side == old.side and it is not old]
                kept = [new if it is old else it for it in base.ships if it not in others]
                base = base.but(ships=kept if old else [*kept, new], opens=new.side if kind is Attacker else base.opens)
        return base.but(options=self.rules(base))

    def chosen(self, kind: type[Ship], base: Scenario | None) -> tuple[Ship | None, Ship]:
        """The file's ship that the options are about, if any, and the ship that they make."""
        role, typed = kind.__name__.lower(), dict(self.attacker if kind is Attacker else self.target)
        ships = likely(kind, base) if base else []
        if base and "preset" in typed:
            # A ship of the file comes before any other. Where the file has several, it must be one of them.
            try:
                ships = [_of_kind(kind, base)[find(role, typed["preset"], (it.name for it in _of_kind(kind, base)))]]
                del typed["preset"]
            except InputError:
                if len(ships) > 1:
                    raise
        old = only(role, ships) if ships else None
        fields = (old.fields if old and "preset" not in typed else {"side": old.side} if old else {}) | typed
        needed = ["beams"] if kind is Attacker else ["size", "power"]
        if "preset" not in fields and (missing := [f"--{name}" for name in needed if name not in fields]):
            raise MalformedError(
                f"the {role} needs {' and '.join(missing)}; or give --{role} NAME, a file, ex-1 or ex-2"
            )
        return old, kind.read(fields, role, self.hangar)


def _of_kind(kind: type[Ship], scenario: Scenario) -> tuple[Ship, ...]:
    return scenario.attackers if kind is Attacker else scenario.targets


def likely(kind: type[Ship], scenario: Scenario) -> list[Ship]:
    """The attackers of the side that opens fire, or the targets of the others."""
    return [ship for ship in _of_kind(kind, scenario) if same_side(ship.side, scenario.opener) == (kind is Attacker)]


def only(role: str, ships: Sequence[Ship]) -> Ship:
    if not ships:
        raise MalformedError(f"this takes one {role}, and the file has none")
    if len(ships) > 1:
        names = " or ".join(ship.name for ship in ships)
        raise AmbiguousError(f"this takes one {role}, and the file has {len(ships)}; choose {names} with --{role}")
    return ships[0]


def switched(typed: Sequence[str]) -> dict[str, str]:
    for rule in typed:
        if "=" not in rule:
            raise MalformedError(f"--option takes NAME=VALUE, such as A-3=round, not {quoted(rule)}")
    return {rule.partition("=")[0]: rule.partition("=")[2].strip() for rule in typed}


def with_ships(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the ship options, which it receives together as `ships`."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        def take(options: list[inspect.Parameter]) -> dict[str, Any]:
            values = {option.name: given.pop(option.name) for option in options}
            presets = {"attacker": "preset", "target": "preset"}
            return {presets.get(name, name): value for name, value in values.items() if value is not None}

        attacker, target, options = take(ATTACKER), take(TARGET), take(RULES)
        options |= switched(options.pop("option", ()))
        data = given.pop("data")
        command(**given, ships=ShipOptions(attacker, target, options, data))

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "ships"]
    data = inspect.Parameter("data", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Data)
    signature = inspect.Signature([*own, data, *ATTACKER, *TARGET, *RULES])
    vars(gathered)["__signature__"] = signature
    gathered.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    return gathered
