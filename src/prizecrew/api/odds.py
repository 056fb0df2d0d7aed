"""Exact odds of direct fire: one ship or several in turn, and one choice against another."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress
from typing import Any, TypeAlias, TypeVar

from prizecrew.api import lookup
from prizecrew.api.fire import DamageLike, face_off
from prizecrew.errors import AmbiguousError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.arcs import parse_arc
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.odds.gunfire import odds_in_turn
from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.fullthrust.referee import ThroughDust, has_needles, needle_names_tests, place, placing_of, take_aim
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.views import odds as view
from prizecrew.views.inert import inert_aboard

MAX_ATTACKERS = 20
MAX_CHOICES = 12
# Changes that are made by naming them.
SWITCHES = ("thrusting", "shroud", "dust")

T = TypeVar("T")
# With several attackers, one value serves them all and a list gives one to each.
Each: TypeAlias = T | Sequence[T]
Names = str | Iterable[str] | None


def one_each(given: Any, count: int, what: str) -> list[Any]:
    if not isinstance(given, list | tuple):
        return [given] * count
    if len(given) not in (1, count):
        attackers = "is 1 attacker" if count == 1 else f"are {count} attackers"
        raise AmbiguousError(f"there {attackers} but {len(given)} values of {what}: give one for all, or one each")
    return list(given) * (count // len(given))


def names_each(given: Any, count: int, what: str) -> list[Any]:
    """A lone attacker's list is all its own, as in `fire`. Blank text leaves one of several at the default."""
    if count == 1:
        return [given]
    return [None if isinstance(names, str) and not names.strip() else names for names in one_each(given, count, what)]


def muster(
    attacker: lookup.FleetLike,
    target: lookup.ShipLike,
    attacker_damage: Each[DamageLike],
    target_damage: DamageLike,
    rules: Options,
    shroud: bool = False,
    dust: Each[bool] = False,
) -> Battle:
    """As `face_off`, for a fleet of attackers."""
    ships = lookup.fleet(attacker, rules).ships
    whole("the number of attackers", len(ships), 1, MAX_ATTACKERS)
    damage = names_each(attacker_damage, len(ships), "attacker damage")
    battle = face_off(list(zip(ships, damage, strict=True)), (target, target_damage), rules, shroud=shroud)
    battle.reach = ThroughDust(compress(battle.ships, one_each(dust, len(ships), "dust")))
    return battle


def station(ship: Ship, target: Ship, distance: float, arc: str) -> None:
    """As `place`, but it is the attacker that moves, so that several can bear on one target."""
    ship.x = ship.y = 0.0
    place(ship, target, distance, arc)
    ship.x, ship.y, target.x, target.y = -target.x, -target.y, 0.0, 0.0


def marks_of(battle: Battle, needle: Each[str | None], tests: Names) -> tuple[list[str | None], Placing]:
    """What each attacker's needles go for, and where the projectors' tests are placed."""
    *ships, target = battle.ships
    needles = names_each(needle, len(ships), "needle")
    if isinstance(needle, str) and any(map(has_needles, ships)):
        needles = [needle if has_needles(ship) else None for ship in ships]
    if tests is None and needle_names_tests(ships):
        tests, needles = list(dict.fromkeys(filter(None, needles))) or None, [None] * len(ships)
    return needles, placing_of(battle, ships, target, tests)


@dataclass(frozen=True)
class Question:
    """The arguments of `odds`."""

    attacker: lookup.FleetLike
    target: lookup.ShipLike
    range: Each[float]
    arc: Each[str]
    weapons: Each[Names]
    needle: Each[str | None]
    attacker_damage: Each[DamageLike]
    target_damage: DamageLike
    thrusting: Each[bool]
    options: Options
    tests: Names = None
    shroud: bool = False
    dust: Each[bool] = False

    def answer(self) -> "FireOdds":
        battle = muster(
            self.attacker, self.target, self.attacker_damage, self.target_damage, self.options, self.shroud, self.dust
        )
        *ships, target = battle.ships
        count = len(ships)
        needles, placing = marks_of(battle, self.needle, self.tests)
        aims = []
        for ship, distance, arc, weapons, needle, thrusting in zip(
            ships,
            one_each(self.range, count, "range"),
            one_each(self.arc, count, "arc"),
            names_each(self.weapons, count, "weapons"),
            needles,
            one_each(self.thrusting, count, "thrusting"),
            strict=True,
        ):
            ship.accelerated = int(thrusting)
            station(ship, target, distance, arc)
            held = take_aim(battle, ship, target, weapons, needle)
            dust = battle.reach.in_dust(battle, ship, target)
            aims.append(view.Aim(ship, target, distance, parse_arc(arc), held, placing, dust))
        steps = odds_in_turn(battle, ships, target, placing)
        return FireOdds(**vars(steps[-1]), question=self, target=target, aims=tuple(aims), in_turn=tuple(steps))

    def but(self, changes: Mapping[str, Any]) -> "Question":
        arguments: dict[str, Any] = {}
        options, names = self.options, [*(field.name for field in fields(self)), "refit"]
        for given, value in changes.items():
            name = next((name for name in [*names, *OPTION_TYPES] if plain(name) == plain(given)), None)
            if name is None:
                raise unknown("thing to change", given, [*names, *OPTION_TYPES])
            if name == "options":
                options = lookup.rules(value).over(options)
            elif name in OPTION_TYPES:
                options = options.but(**{name: value})
            else:
                arguments[name] = value
        # Damage belongs to the ship that it was marked on, as a shroud does to the one that raised it.
        for ship in {"attacker", "target"} & set(arguments):
            arguments.setdefault(f"{ship}_damage", None)
        if "target" in arguments:
            arguments.setdefault("shroud", False)
        if swap := arguments.pop("refit", None):
            from prizecrew.api.shipyard import refit

            kinds = ("emp", "beam") if swap is True else re.split(r"\s+to\s+", str(swap), flags=re.IGNORECASE)
            if len(kinds) != 2:
                raise MalformedError(f"write a refit like 'beam to emp', not {quoted(swap)}")
            arguments["attacker"] = refit(arguments.get("attacker", self.attacker), kinds[0], kinds[1], options)
        return replace(self, **arguments, options=options)


@dataclass(frozen=True, repr=False)
class FireOdds(Odds):
    """The odds once every attacker has fired. `in_turn` has them after each; `target` is the ship beforehand."""

    question: Question
    target: Ship
    aims: tuple[view.Aim, ...]
    in_turn: tuple[Odds, ...]

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_aboard([*(aim.ship for aim in self.aims), self.target], self.question.options.kinds)

    def but(self, **changes: Any) -> "FireOdds":
        """With other arguments of `odds`, other options, or `refit`: True for EMP to beams, or as "beam to emp"."""
        return self.question.but(changes).answer()

    def versus(self, *choices: str | Mapping[str, Any]) -> "Comparison":
        """Side by side with other choices. Each is what `but` takes, or text such as "target=huron; range=18"."""
        whole("the number of other choices", len(choices), 1, MAX_CHOICES)
        labels, results = ["as given"], [self]
        for choice in choices:
            labels.append(view.choice_label(choice))
            with at(f"in the choice {quoted(labels[-1])}"):
                results.append(self.question.but(_changes(choice) if isinstance(choice, str) else choice).answer())
        return Comparison(tuple(labels), tuple(results))

    def to_json(self) -> dict[str, Any]:
        steps = zip(self.aims, self.in_turn, strict=True)
        attackers = [aim.to_json() | {"after": odds.figures()} for aim, odds in steps]
        about = {"target": self.target.name, "attackers": attackers, "options": self.question.options.changes()}
        return super().to_json() | about | {"warnings": self.warnings}

    def __repr__(self) -> str:
        return view.warned(view.fire_report(self.aims, self.in_turn, self.question.options), self.warnings)


@dataclass(frozen=True, repr=False)
class Comparison:
    labels: tuple[str, ...]
    choices: tuple[FireOdds, ...]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for odds in self.choices for warning in odds.warnings))

    def to_json(self) -> dict[str, Any]:
        choices = zip(self.labels, self.choices, strict=True)
        return {"choices": [{"choice": label} | odds.to_json() for label, odds in choices], "warnings": self.warnings}

    def __repr__(self) -> str:
        choices = [(odds.aims, odds, odds.question.options) for odds in self.choices]
        return view.warned(view.comparison(self.labels, choices), self.warnings)


def parse_ranges(text: str) -> list[float]:
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        raise MalformedError(f"the range must be a number of mu, such as 12 or 7.5, not {quoted(text)}") from None


def _changes(text: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for part in filter(str.strip, text.split(";")):
        name, equals, value = (word.strip() for word in part.partition("="))
        if plain(name) in ("refit", *SWITCHES) and not equals:
            changes[name] = True
        elif not equals or plain(name) in SWITCHES:
            raise MalformedError(
                "write changes like 'target=huron', 'range=6; arc=FS', 'refit', 'dust', 'shroud' or 'thrusting'"
            )
        elif plain(name) in ("range", "arc"):
            changes[name] = parse_ranges(value) if plain(name) == "range" else value.split(",")
        else:
            changes[name] = value or (None if plain(name).endswith(("weapons", "needle", "tests", "damage")) else value)
    if not changes:
        raise MalformedError("say what to change, as in 'target=huron'")
    return changes


def odds(
    attacker: lookup.FleetLike,
    target: lookup.ShipLike,
    *,
    range: Each[float],
    arc: Each[str] = "F",
    weapons: Each[Names] = None,
    needle: Each[str | None] = None,
    tests: Names = None,
    attacker_damage: Each[DamageLike] = None,
    target_damage: DamageLike = None,
    shroud: bool = False,
    dust: Each[bool] = False,
    thrusting: Each[bool] = False,
    options: lookup.OptionsLike = None,
) -> FireOdds:
    """The exact odds of what `fire` would do with the same arguments.

    `attacker` may be a fleet, whose ships fire in the order listed. Then a list gives each its own range, arc,
    weapons, needle, damage, dust or thrusting.
    """
    rules = lookup.rules(options)
    ships = lookup.fleet(attacker, rules)
    question = Question(ships, target, range, arc, weapons, needle, attacker_damage, target_damage, thrusting, rules)
    return replace(question, tests=tests, shroud=shroud, dust=dust).answer()
