"""Scenario files, and the scenarios that come with Prize Crew."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, ClassVar, get_args

from pydantic import Field

from prizecrew.errors import IllegalError, MalformedError, unknown
from prizecrew.formats.checks import choice, listed, number, switch, whole_from
from prizecrew.formats.files import read_text
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.formats.scenarios import values
from prizecrew.formats.scenarios.sides import read_roles, role_to_record
from prizecrew.formats.scenarios.terrain import read_terrain, terrain_to_record
from prizecrew.formats.scenarios.values import MAX_DISTANCE, MAX_TURNS, Name, tables, text
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, as_name
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, from_record, to_record
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.scenario import MEETING, Objective, Role, Scenario

SHIPPED = ("meeting", *sorted(file.stem for file in Path(__file__).parent.glob("[a-z]*.toml")))
_REPEATED = ("side", "group", "objective", "terrain", "design")


def _options(key: str, options: Any) -> Options:
    if not isinstance(options, Mapping):
        raise MalformedError("options must be a table, under the heading [options]")
    return options_from_record(options, key)


class _File(Section):
    spellings: ClassVar = {"side": "sides", "rules": "options", "designs": "design", "feature": "terrain"}
    extras: ClassVar = ("format",)

    name: Name = ""
    about: Annotated[str, by(text, most=1000)] = ""
    table: Annotated[Any, by(listed, each=partial(number, low=12, high=2 * MAX_DISTANCE), least=2, most=2)] = None
    turns: Annotated[int | None, by(whole_from(1, MAX_TURNS))] = None
    victory: Annotated[str, by(choice, choices=(*get_args(Scenario.__annotations__["victory"]), "damage"))] = ""
    swap_sides: Annotated[bool | None, by(switch)] = None
    options: Annotated[Any, by(_options)] = None
    sides: Annotated[Any, by(read_roles), Field(validate_default=True)] = None
    terrain: Annotated[Any, by(read_terrain)] = ()
    design: Any = ()


def scenario_from_record(record: Mapping[str, Any], place: str = "") -> Scenario:
    with at(place):
        given = _File.read(record).given()
        given["name"] = given.get("name") or as_name(Path(place).stem) or "Scenario"
        if given.get("victory") == "damage":
            given |= {"victory": "field", "options": _scoring_damage(given.get("options", DEFAULTS))}
        designs = designs_from_records(given.pop("design", ()), given.get("options", DEFAULTS))
        scenario = Scenario(**given, designs=designs)
        first, second = (_captained(scenario, role) for role in scenario.sides)
        scenario = replace(scenario, sides=(first, second))
        _check_fit(scenario)
        return scenario


def designs_from_records(records: Any, options: Options) -> tuple[Design, ...]:
    return tables("design", records, "design", MAX_FLEET, partial(from_record, place="", kinds=options.kinds))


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
        for count, group in enumerate(role.groups, 1):
            who = f"side {side}" + (f", group {group.group or count}," if role.others else "")
            if group.arrives_in_turn > scenario.turns:
                raise IllegalError(f"{who} arrives in turn {group.arrives_in_turn}, after the last turn")
            if not scenario.starts_on_table(group) and scenario.options.table_edge != "floating":
                raise IllegalError(f"{who} starts off the {width:g} by {depth:g} table, whose centre is (0, 0)")
        for count, objective in enumerate(role.objectives, 1):
            with at(f"side {side}, objective {count}"):
                _check_objective(scenario, objective)
        if scenario.swap_sides and (role.others or role.objectives or not role.goes_with_any_fleet):
            raise IllegalError(
                f"swap_sides is for sides that say only where to start, and side {side} has groups, objectives or "
                "something else that belongs to its own ships"
            )


def _check_objective(scenario: Scenario, objective: Objective) -> None:
    floating, place = scenario.options.table_edge == "floating", objective.place
    if objective.turns > scenario.turns:
        raise IllegalError(f"it takes {objective.turns} turns, and the scenario has {scenario.turns}")
    if objective.edge and floating:
        raise IllegalError(f'a floating table has no {objective.edge} edge; set table_edge = "leave"')
    if not (floating or isinstance(place, str)) and any(
        abs(along) - objective.within > size / 2 for along, size in zip(place, scenario.table, strict=True)
    ):
        raise IllegalError("its place is off the table, whose centre is (0, 0)")


def scenario_to_record(scenario: Scenario) -> dict[str, Any]:
    """Fit for JSON and TOML."""
    record = {key: getattr(scenario, key) for key in ("name", "about", "table", "turns", "victory", "swap_sides")}
    seldom = {
        "terrain": list(map(terrain_to_record, scenario.terrain)),
        "design": [to_record(design, scenario.options.kinds) for design in scenario.designs],
    }
    record |= {"table": list(scenario.table), "options": options_to_record(scenario.options)}
    record["side"] = list(map(role_to_record, scenario.sides))
    return {"format": FORMAT} | record | {key: entries for key, entries in seldom.items() if entries}


def scenario_to_toml(scenario: Scenario) -> str:
    """As a person would write it, with a heading for each side, group, objective, feature and design."""
    from prizecrew.formats.rules_text import flat_toml

    def headed(heading: str, table: dict[str, Any]) -> Iterator[str]:
        below = {key: table.pop(key) for key in ("options", *_REPEATED) if key in table}
        damage = table.pop("damage") if isinstance(table.get("damage"), dict) else {}
        plainly = flat_toml(values.shortened(table, *(("x", "y", "velocity") if heading.startswith("side") else ())))
        yield f"[[{heading}]]\n" * bool(heading) + plainly + f"\n[{heading}.damage]\n{flat_toml(damage)}" * bool(damage)
        for key, entries in below.items():
            if key == "options":
                chosen = entries["options"] | ({"systems": entries["systems"]} if entries["systems"] else {})
                yield from [flat_toml({key: chosen})] * bool(chosen)
            else:
                yield from (text for entry in entries for text in headed(f"{heading}.{key}".lstrip("."), entry))

    return "\n".join(headed("", scenario_to_record(scenario)))


def scenario_from_text(content: str, place: str = "") -> Scenario:
    return scenario_from_record(parse_toml(unpasted(content), place), place)


def read_scenario(path: str | Path) -> Scenario:
    return scenario_from_text(read_text(path), str(path))


@cache
def _shipped(key: str) -> Scenario:
    return MEETING if key == "meeting" else read_scenario(Path(__file__).with_name(f"{key}.toml"))


def shipped_scenario(name: str) -> Scenario:
    """By its short name or its title."""
    for key in SHIPPED:
        if plain(name) in (key, plain(_shipped(key).name)):
            return _shipped(key)
    raise unknown("scenario", name, SHIPPED)
