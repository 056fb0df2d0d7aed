"""Scenario files, and the scenarios that come with Prize Crew."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, ClassVar, get_args
from unicodedata import normalize

from pydantic import Field

from prizecrew.errors import IllegalError, MalformedError, quoted, unknown, whole
from prizecrew.formats.checks import Check, choice, listed, number, switch, whole_from
from prizecrew.formats.files import read_text
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.designs.design import MAX_NAME, as_name, visible
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.scenario import MEETING, Role, Scenario

SHIPPED = ("meeting", "convoy", "incursion", "reaver")
MAX_TURNS = 200
MAX_DISTANCE = 1000


def _text(key: str, value: Any, most: int) -> str:
    if not isinstance(value, str):
        raise MalformedError(f"{key} must be text in quotes, not {quoted(value)}")
    whole(f"the length of {key}", len(value), 0, most)
    line = " ".join(normalize("NFC", value).split())
    if not all(map(visible, line)):
        raise MalformedError(f"{key} has a character that cannot be printed: {quoted(value)}")
    # A fleet may be a list with a ship on each line.
    return value.strip() if key == "fleet" else line


def _span(key: str, value: Any, each: Check) -> tuple[Any, ...]:
    """One number, or the two ends of a range in either order."""
    ends = listed(key, value, each, 2, 2) if isinstance(value, list | tuple) else (each(key, value),) * 2
    return tuple(sorted(ends))


_place = partial(number, low=-MAX_DISTANCE, high=MAX_DISTANCE)
_Name = Annotated[str, by(_text, most=MAX_NAME)]
_Span = Annotated[tuple[float, float] | None, by(_span, each=_place)]
_Points = Annotated[float | None, by(number, low=0, high=1000)]


class _Side(Section):
    """What is left out is as `Role` has it."""

    spellings: ClassVar = {"speed": "velocity"}

    name: _Name = ""
    fleet: Annotated[str, by(_text, most=20_000)] = ""
    captain: Annotated[str, by(lambda key, value: choice(key, value, tuple(CAPTAINS)))] = ""
    x: _Span = None
    y: _Span = None
    course: Annotated[int | None, by(whole_from(1, 12))] = None
    course_spread: Annotated[int | None, by(whole_from(0, 6))] = None
    velocity: Annotated[tuple[int, int] | None, by(_span, each=whole_from(0, 100))] = None
    formation: Annotated[str, by(choice, choices=get_args(Role.__annotations__["formation"]))] = ""
    spacing: Annotated[float | None, by(number, low=0, high=100)] = None
    frontage: Annotated[float | None, by(number, low=0, high=MAX_DISTANCE)] = None
    arrives_in_turn: Annotated[int | None, by(whole_from(0, MAX_TURNS))] = None
    wild_entry: Annotated[bool | None, by(switch)] = None
    jump_line: Annotated[float | None, by(_place)] = None
    kills: _Points = None
    prizes: _Points = None
    escapes: _Points = None
    counts: Annotated[str, by(choice, choices=get_args(Role.__annotations__["counts"]))] = ""


def _role(table: Any, place: str) -> Role:
    given = _Side.read(table, place).given()
    if missing := [key for key in ("x", "course") if key not in given]:
        raise MalformedError(f"{place}: it needs {' and '.join(missing)}")
    return replace(Role(**given), captain=given.get("captain", ""))


def _roles(key: str, sides: Any) -> tuple[Role, Role]:
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise MalformedError("a scenario needs two sides, each under a heading [[side]]")
    return _role(sides[0], "side 1"), _role(sides[1], "side 2")


def _options(key: str, options: Any) -> Options:
    if not isinstance(options, Mapping):
        raise MalformedError("options must be a table, under the heading [options]")
    return options_from_record(options, key)


class _File(Section):
    spellings: ClassVar = {"side": "sides", "rules": "options"}
    extras: ClassVar = ("format",)

    name: _Name = ""
    about: Annotated[str, by(_text, most=1000)] = ""
    table: Annotated[Any, by(listed, each=partial(number, low=12, high=2 * MAX_DISTANCE), least=2, most=2)] = None
    turns: Annotated[int | None, by(whole_from(1, MAX_TURNS))] = None
    victory: Annotated[str, by(choice, choices=(*get_args(Scenario.__annotations__["victory"]), "damage"))] = ""
    swap_sides: Annotated[bool | None, by(switch)] = None
    options: Annotated[Any, by(_options)] = None
    sides: Annotated[Any, by(_roles), Field(validate_default=True)] = None


def scenario_from_record(record: Mapping[str, Any], place: str = "") -> Scenario:
    with at(place):
        given = _File.read(record).given()
        given["name"] = given.get("name") or as_name(Path(place).stem) or "Scenario"
        if given.get("victory") == "damage":
            given |= {"victory": "field", "options": _scoring_damage(given.get("options", DEFAULTS))}
        scenario = Scenario(**given)
        first, second = (_captained(scenario, role) for role in scenario.sides)
        scenario = replace(scenario, sides=(first, second))
        _check_fit(scenario)
        return scenario


def _captained(scenario: Scenario, role: Role) -> Role:
    """A pirate is the default where prizes outscore kills. A captain stays with its fleet when the roles swap."""
    raids = scenario.on_points(scenario.options) and role.prizes > role.kills and not scenario.swap_sides
    return replace(role, captain=role.captain or ("pirate" if raids else Role.captain))


def _scoring_damage(options: Options) -> Options:
    """It is kept as an option, so that whoever plays the scenario can switch it off."""
    if options.chosen.get("damage_scoring") is False:
        raise IllegalError('victory is "damage", but damage_scoring is off; leave out one of them')
    return options.but(damage_scoring=True)


def _check_fit(scenario: Scenario) -> None:
    width, depth = scenario.table
    for side, role in enumerate(scenario.sides, 1):
        if role.arrives_in_turn > scenario.turns:
            raise IllegalError(f"side {side} arrives in turn {role.arrives_in_turn}, after the last turn")
        if not scenario.starts_on_table(role) and scenario.options.table_edge != "floating":
            raise IllegalError(f"side {side} starts off the {width:g} by {depth:g} table, whose centre is (0, 0)")


def scenario_to_record(scenario: Scenario) -> dict[str, Any]:
    """In full, and fit for JSON and TOML."""

    def table(values: dict[str, Any]) -> dict[str, Any]:
        return {
            key: list(each) if isinstance(each, tuple) else each for key, each in values.items() if each is not None
        }

    plain_values = {key: getattr(scenario, key) for key in _File.model_fields if key not in ("options", "sides")}
    sides = [table(asdict(role)) for role in scenario.sides]
    return {"format": FORMAT, **table(plain_values), "options": options_to_record(scenario.options), "side": sides}


def read_scenario(path: str | Path) -> Scenario:
    return scenario_from_record(parse_toml(unpasted(read_text(path)), str(path)), str(path))


@cache
def _shipped(key: str) -> Scenario:
    return MEETING if key == "meeting" else read_scenario(Path(__file__).with_name(f"{key}.toml"))


def shipped_scenario(name: str) -> Scenario:
    """By its short name or its title."""
    for key in SHIPPED:
        if plain(name) in (key, plain(_shipped(key).name)):
            return _shipped(key)
    raise unknown("scenario", name, SHIPPED)
