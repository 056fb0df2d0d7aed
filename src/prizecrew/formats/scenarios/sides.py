"""A scenario's sides and their groups, as its file has them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any, ClassVar

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, whole
from prizecrew.formats.checks import choice, number, switch, whole_from
from prizecrew.formats.scenarios import values
from prizecrew.formats.scenarios.objectives import objective_to_record, read_objectives
from prizecrew.formats.scenarios.values import MAX_DISTANCE, MAX_GROUPS, MAX_TURNS, Name, Stretch
from prizecrew.formats.shapes import Section, by
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.designs.design import MAX_FLEET, MAX_NAME
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import INWARDS, Duty, Edge, Role, Squadron

_Points = Annotated[float | None, by(number, low=0, high=1000)]
_SIDES_OWN = {field.name for field in fields(Role)} - {field.name for field in fields(Squadron)}
# What a side with one group has always written, whether or not it is the default.
_ALWAYS = (
    *("name", "fleet", "captain", "x", "y", "course", "course_spread", "velocity", "formation", "spacing", "frontage"),
    *("arrives_in_turn", "wild_entry", "kills", "prizes", "escapes", "counts"),
)


def _damage(key: str, value: Any) -> tuple[tuple[str, str], ...]:
    by_ship = value if isinstance(value, Mapping) else {"": value}
    whole("the number of ships under damage", len(by_ship), 0, MAX_FLEET)
    pairs = ((values.text("a name", name, MAX_NAME), values.text(key, words, 2000)) for name, words in by_ship.items())
    return tuple(pair for pair in pairs if pair[1])


class _Group(Section):
    """What is left out is as `Squadron` has it."""

    spellings: ClassVar = {"speed": "velocity", "ships": "fleet"}

    name: Name = ""
    fleet: Annotated[str, by(values.text, most=20_000)] = ""
    captain: Annotated[str, by(lambda key, value: choice(key, value, tuple(CAPTAINS)))] = ""
    mission: Annotated[str, by(values.word, words=Duty)] = ""
    target: Annotated[Any, by(values.place)] = ""
    x: Stretch = None
    y: Stretch = None
    edge: Annotated[str, by(values.word, words=Edge)] = ""
    course: Annotated[int | None, by(whole_from(1, 12))] = None
    course_spread: Annotated[int | None, by(whole_from(0, 6))] = None
    velocity: Annotated[tuple[int, int] | None, by(values.span, each=whole_from(0, 100))] = None
    formation: Annotated[str, by(values.word, words=Squadron.__annotations__["formation"])] = ""
    spacing: Annotated[float | None, by(number, low=0, high=100)] = None
    frontage: Annotated[float | None, by(number, low=0, high=MAX_DISTANCE)] = None
    arrives_in_turn: Annotated[Any, by(values.span, each=whole_from(0, MAX_TURNS))] = None
    arrival_roll: Annotated[int | None, by(whole_from(1, 6))] = None
    wild_entry: Annotated[bool | None, by(switch)] = None
    damage: Annotated[Any, by(_damage)] = None
    repairs: Annotated[bool | None, by(switch)] = None
    towed_by: Name = ""
    movement: Annotated[str, by(lambda key, value: Options(movement=value).movement)] = ""
    drifts: Annotated[bool | None, by(switch)] = None
    spin: Annotated[int | None, by(whole_from(-6, 6))] = None


def _placed(given: dict[str, Any], needs: tuple[str, ...]) -> dict[str, Any]:
    """The keys of a group, as the fields of a `Squadron`."""
    edge = given.get("edge")
    if edge and (fixed := "x" if edge in ("east", "west") else "y") in given:
        raise AmbiguousError(f"it starts on the {edge} edge, so leave out its {fixed}")
    if given.get("towed_by"):
        if idle := [key for key in ("x", "y", "edge", "course", "velocity", "arrives_in_turn") if key in given]:
            raise IllegalError(f"it starts behind {given['towed_by']}, so leave out its {idle[0]}")
    elif edge:
        given.setdefault("course", INWARDS[edge])
    elif missing := [key for key in needs if key not in given]:
        raise MalformedError(f"it needs {' and '.join(missing)}")
    first, last = given.get("arrives_in_turn", (0, 0))
    if first == 0 < last:
        raise IllegalError("a range of turns to arrive in begins with turn 1 or later")
    given["arrives_in_turn"] = first or int(given.get("arrival_roll", 1) > 1)
    _check_mission(given.get("mission", ""), given.get("target", ""))
    return given | {"at_latest": last if last > first else 0}


def _check_mission(mission: str, target: Any) -> None:
    if mission in ("attack", "escort") and not (target and isinstance(target, str)):
        raise MalformedError(f"to {mission}, it needs a target: the name of a group, a ship or a class")
    if target and mission not in ("attack", "escort", "hold"):
        raise IllegalError("a target is for a mission of attack, escort or hold")


def _group(table: Any) -> dict[str, Any]:
    given = _Group.read(table).given()
    names = {"group": given.pop("name", ""), "officer": given.pop("captain", "")}
    # One that is given no way to go, such as a station, is at rest.
    if not {"course", "velocity", "edge", "towed_by"} & set(given):
        given["velocity"] = (0, 0)
    return names | _placed(given, ("x",) if given.get("velocity") == (0, 0) else ("x", "course"))


def _groups(key: str, given: Any) -> tuple[dict[str, Any], ...]:
    return values.tables("group", given, "side.group", MAX_GROUPS, _group)


class _Side(_Group):
    """With keys of a group, it is its own first group."""

    spellings: ClassVar = _Group.spellings | {"groups": "group", "objectives": "objective"}

    jump_line: Annotated[float | None, by(values.coordinate)] = None
    kills: _Points = None
    prizes: _Points = None
    escapes: _Points = None
    counts: Annotated[str, by(values.word, words=Role.__annotations__["counts"])] = ""
    group: Annotated[Any, by(_groups)] = ()
    objective: Annotated[Any, by(read_objectives)] = ()


def _role(table: Any) -> Role:
    given = _Side.read(table).given()
    groups, objectives = list(given.pop("group", ())), given.pop("objective", ())
    own: dict[str, Any] = {"captain": ""} | {key: given.pop(key) for key in _SIDES_OWN if key in given}
    headings = len(groups)
    if given and groups and not {"x", "edge", "towed_by"} & set(given):
        raise MalformedError(f"{next(iter(given))} is a group's own, so put it under a [[side.group]] heading")
    if given or not groups:
        groups.insert(0, _placed(given, ("x", "course")))
    whole("the number of groups", len(groups), 1, MAX_GROUPS)
    for heading, group in enumerate(groups[1:], 2 + headings - len(groups)):
        if not group.get("fleet"):
            raise MalformedError(f'group {heading}: it needs ships, such as fleet = "2 gargoyle"')
    names = Counter(group["group"].casefold() for group in groups if group.get("group"))
    if twice := [name for name, times in names.items() if times > 1]:
        raise AmbiguousError(f"two of its groups are called {quoted(twice[0])}")
    return Role(**groups[0], **own, others=tuple(Squadron(**group) for group in groups[1:]), objectives=objectives)


def read_roles(key: str, sides: Any) -> tuple[Role, Role]:
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise MalformedError("a scenario needs two sides, each under a heading [[side]]")
    roles = []
    for count, side in enumerate(sides, 1):
        with at(f"side {count}"):
            roles.append(_role(side))
    return roles[0], roles[1]


def _group_to_record(group: Squadron, always: tuple[str, ...]) -> dict[str, Any]:
    record = values.written(group, Squadron, always)
    names = {"name": record.pop("group", ""), "captain": record.pop("officer", "")}
    if record.pop("at_latest", 0):
        record["arrives_in_turn"] = [group.arrives_in_turn, group.at_latest]
    if group.damage:
        by_ship = dict(group.damage)
        record["damage"] = by_ship[""] if list(by_ship) == [""] else by_ship
    implied: tuple[str, ...] = {"east": ("x",), "west": ("x",), "north": ("y",), "south": ("y",)}.get(group.edge, ())
    implied += ("x", "y", "course", "velocity", "arrives_in_turn") if group.towed_by else ()
    kept = {key: value for key, value in record.items() if key not in (*implied, "ships")}
    return {key: name for key, name in names.items() if name} | kept


def role_to_record(role: Role, *, headed: bool = False) -> dict[str, Any]:
    """A lone group with no name stands under its side's own heading, unless it must be `headed`."""
    side = {key: value for key, value in values.written(role, Role, _ALWAYS).items() if key in _SIDES_OWN}
    side = {key: value for key, value in side.items() if key not in ("others", "objectives")}
    if headed or role.others or role.group or role.officer:
        records = (_group_to_record(group, ("x", "y", "course", "velocity")) for group in role.groups)
        side["group"] = [values.shortened(record, "x", "y", "velocity") for record in records]
    else:
        side = {"name": role.name} | _group_to_record(role, _ALWAYS) | side
    return side | ({"objective": list(map(objective_to_record, role.objectives))} if role.objectives else {})
