"""Scenario files, and the scenarios that come with Prize Crew."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from functools import cache, partial
from pathlib import Path
from typing import Any
from unicodedata import normalize

from prizecrew.errors import IllegalError, MalformedError, quoted, unknown, whole
from prizecrew.formats.checks import Check, checked, choice, listed, number, whole_from
from prizecrew.formats.files import parse_toml, read_text
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.formats.pasted import unpasted
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.designs.design import MAX_NAME, as_name, visible
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, check_format, keyed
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
_CHECKS: dict[str, Check] = {
    "name": partial(_text, most=MAX_NAME),
    "about": partial(_text, most=1000),
    "fleet": partial(_text, most=20_000),
    "captain": lambda key, value: choice(key, value, tuple(CAPTAINS)),
    "table": partial(listed, each=partial(number, low=12, high=2 * MAX_DISTANCE), least=2, most=2),
    "turns": whole_from(1, MAX_TURNS),
    "x": partial(_span, each=_place),
    "y": partial(_span, each=_place),
    "course": whole_from(1, 12),
    "course_spread": whole_from(0, 6),
    "velocity": partial(_span, each=whole_from(0, 100)),
    "spacing": partial(number, low=0, high=100),
    "frontage": partial(number, low=0, high=MAX_DISTANCE),
    "arrives_in_turn": whole_from(0, MAX_TURNS),
    "jump_line": _place,
    **dict.fromkeys(("kills", "prizes", "escapes"), partial(number, low=0, high=1000)),
}


def _keys(shape: type) -> list[str]:
    return [field.name for field in fields(shape) if field.name != "folder"]


def scenario_from_record(record: Mapping[str, Any], place: str = "") -> Scenario:
    with at(place):
        given = keyed(record, ("format", *_keys(Scenario)), {"side": "sides", "rules": "options"})
        check_format(given)
        sides, options = given.pop("sides", ()), given.pop("options", {})
        if not isinstance(sides, list | tuple) or len(sides) != 2:
            raise MalformedError("a scenario needs two sides, each under a heading [[side]]")
        if not isinstance(options, Mapping):
            raise MalformedError("options must be a table, under the heading [options]")
        values = checked(Scenario, given, _CHECKS)
        values["name"] = values.get("name") or as_name(Path(place).stem) or "Scenario"
        roles = _role(sides[0], "side 1"), _role(sides[1], "side 2")
        scenario = Scenario(**values, options=options_from_record(options, "options"), sides=roles)
        _check_fit(scenario)
        return scenario


def _role(table: Any, place: str) -> Role:
    with at(place):
        given = keyed(table, _keys(Role), {"speed": "velocity"})
        if missing := [key for key in ("x", "course") if key not in given]:
            raise MalformedError(f"it needs {' and '.join(missing)}")
        return Role(**checked(Role, given, _CHECKS))


def _check_fit(scenario: Scenario) -> None:
    width, depth = scenario.table
    for side, role in enumerate(scenario.sides, 1):
        if role.arrives_in_turn > scenario.turns:
            raise IllegalError(f"side {side} arrives in turn {role.arrives_in_turn}, after the last turn")
        outside = max(map(abs, role.x)) > width / 2 or max(map(abs, role.y)) > depth / 2
        if outside and scenario.options.table_edge != "floating":
            raise IllegalError(f"side {side} starts off the {width:g} by {depth:g} table, whose centre is (0, 0)")


def scenario_to_record(scenario: Scenario) -> dict[str, Any]:
    """In full, and fit for JSON and TOML."""

    def table(values: dict[str, Any]) -> dict[str, Any]:
        return {
            key: list(each) if isinstance(each, tuple) else each for key, each in values.items() if each is not None
        }

    plain_values = {key: getattr(scenario, key) for key in _keys(Scenario) if key not in ("options", "sides")}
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
