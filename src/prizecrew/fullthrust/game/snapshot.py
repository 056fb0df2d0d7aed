"""A battle's position as a plain record, fit for JSON. It holds only what differs from the fleets as mustered."""

from collections import Counter
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from prizecrew.errors import MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import CAUSES
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import FULL_GROUP, Group, Salvo
from prizecrew.fullthrust.state.geometry import EAST, NORTH, length
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.ship import DUE_TO_JUMP, INSIDE, LOOSE, PRIZE, TOWED, Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.state.terms import FAILED
from prizecrew.fullthrust.state.terrain import Feature
from prizecrew.fullthrust.systems.harm import FORCED
from prizecrew.fullthrust.systems.missiles import arm

MANY = 1_000_000_000

# Each field that play can change, with its type or the range of a whole number.
Fields = dict[str, type | tuple[int, int]]
_COUNT, _SIGNED = (0, MANY), (-MANY, MANY)
_BATTLE: Fields = {
    "turn": (0, 4000),
    "initiative": (0, 1),
    "ship_turns": _COUNT,
    "over": bool,
    "winner": (NOBODY, 1),
    "holds_field": (NOBODY, 1),
    "ending": str,
    "tied": bool,
}
_SHIP: Fields = {
    "status": (0, PRIZE),
    "cause": str,
    "x": float,
    "y": float,
    "course": (1, 12),
    "east": float,
    "north": float,
    "velocity": (0, 100_000),
    "facing": (1, 12),
    "rolled": bool,
    "turned": (-12, 12),
    "accelerated": _SIGNED,
    "damage": _COUNT,
    "rows_checked": (0, 5),
    "has_fired": bool,
    "failures_waiting": bool,
    "emp_pooled": _COUNT,
    "tests": (0, 1_000_000),
    "shrouded": bool,
    "drag": _COUNT,
    "held": _COUNT,
    "rows_shot": (0, 5),
    "boarders_lost": _COUNT,
    "jumping": (0, DUE_TO_JUMP),
    "turns_out_of_control": _COUNT,
    "life_support_ends": _COUNT,
    "core_explodes_on": (0, 6),
    "due_in_turn": _COUNT,
    "tied_to": (NOBODY, MANY),
    "tie": (LOOSE, INSIDE),
    "tied_in_turn": _COUNT,
    "casting_off": bool,
    "load": _COUNT,
    "taken_away": bool,
}
_SYSTEM: Fields = {
    "hits": (0, 2),
    "fresh": (0, 2),
    "spent": bool,
    "fired_in_turn": _SIGNED,
    "standard_salvos": (0, 10_000),
    "extended_salvos": (0, 10_000),
}
_GROUP: Fields = {
    "x": float,
    "y": float,
    "count": (0, FULL_GROUP),
    "bay": _COUNT,
    "flying": bool,
    "ready_in_turn": _COUNT,
    "landed_in_turn": _COUNT,
    "endurance": _COUNT,
    "torpedoes": bool,
    "screening": (NOBODY, MANY),
    "foes": list,
    "fought": bool,
}
_MISSILE: Fields = {
    "x": float,
    "y": float,
    "east": float,
    "north": float,
    "course": (1, 12),
    "turns_left": (1, 2),
}
_FIELDS: dict[type, Fields] = {Battle: _BATTLE, Ship: _SHIP, System: _SYSTEM, Group: _GROUP, Salvo: _MISSILE}
_READERS = {kind: attrgetter(*fields) for kind, fields in _FIELDS.items()}


def to_record(battle: Battle, engagement: Engagement) -> dict[str, Any]:
    """Captains' aims, and munitions that cannot fly on, are left out: neither outlasts a turn."""
    fresh, keys = engagement.mustered, ("ship", "launcher", *_MISSILE)
    missiles = [{key: getattr(each, key) for key in keys} for each in battle.salvos if each.turns_left and each.count]
    seldom = {
        "missiles": missiles,
        "terrain": [[feature.x, feature.y, feature.radius] for feature in battle.terrain],
        "objectives": [state for side in battle.sides for state in side.standing],
    }
    return _changes(battle, fresh) | {
        **{key: entries for key, entries in seldom.items() if entries},
        "withdrawn": [side.withdrawn for side in battle.sides],
        "roles": [battle.terms.missions.index(side.mission) for side in battle.sides],
        "ships": [_ship_record(*pair) for pair in zip(battle.ships, fresh.ships, strict=True)],
        "groups": [_changes(*pair) for pair in zip(battle.groups, fresh.groups, strict=True)],
    }


def _ship_record(ship: Ship, fresh: Ship) -> dict[str, Any]:
    pairs = enumerate(zip(ship.systems, fresh.systems, strict=True))
    record = _changes(ship, fresh)
    for key, usual in _along(ship.course).items():
        record.pop(key, None)
        if getattr(ship, key) != usual:
            record[key] = getattr(ship, key)
    if (armour := ship.plating.to_record()) != fresh.plating.to_record():
        record["armour"] = armour
    return record | {"systems": {str(at): marks for at, pair in pairs if (marks := _system_record(*pair))}}


def _along(course: int) -> dict[str, Any]:
    """A ship points and goes exactly along its course, unless its record says otherwise."""
    return {"facing": course, "east": EAST[course], "north": NORTH[course]}


def _system_record(system: System, fresh: System) -> dict[str, Any]:
    """Failures are counted by cause."""
    record = _changes(system, fresh)
    if fresh.causes:
        # So that there is a record, even if it has lost all its causes.
        record["hits"] = system.hits
    if system.causes or system.waiting:
        record |= Counter([each.saved_as[0] for each in system.causes] + [each.saved_as[1] for each in system.waiting])
    return record


def _changes(now: object, fresh: object) -> dict[str, Any]:
    read = _READERS[type(now)]
    values, before = read(now), read(fresh)
    if values == before:
        return {}
    fields = zip(_FIELDS[type(now)], values, before, strict=True)
    return {name: value.copy() if isinstance(value, list) else value for name, value, was in fields if value != was}


def from_record(record: Any, engagement: Engagement, log: Log | None = None) -> Battle:
    """A new battle, with captains who do nothing and no dice until the caller sets `dice` and `luck`."""
    fresh = engagement.mustered
    battle = fresh.with_captains(fresh.captain_of(0), fresh.captain_of(1), log or Log())
    values = _table(record)
    for ship, each in zip(battle.ships, _listed(values, "ships", len(battle.ships)), strict=True):
        with at(ship.name):
            _restore_ship(ship, _table(each))
    for group, each in zip(battle.groups, _listed(values, "groups", len(battle.groups)), strict=True):
        with at(group.name):
            _restore(group, _table(each))
            whole("screening", group.screening, NOBODY, len(battle.ships) - 1)
            group.foes = [whole("a foe", foe, 0, len(battle.groups) - 1) for foe in group.foes]
    if any(battle.groups[foe].foes.count(group.index) != 1 for group in battle.groups for foe in group.foes):
        raise MalformedError("its dogfights do not match")
    if "missiles" in values:
        with at("missiles"):
            _restore_missiles(battle, values.pop("missiles"))
    roles, withdrawn = _listed(values, "roles", 2), _listed(values, "withdrawn", 2)
    for side, role, gone in zip(battle.sides, roles, withdrawn, strict=True):
        side.mission, side.withdrawn = battle.terms.missions[whole("a side's role", role, 0, 1)], bool(gone)
        side.muster()
    _restore_scenario(battle, values)
    _restore(battle, values)
    _check_lines(battle)
    return battle


def _restore_scenario(battle: Battle, values: dict[str, Any]) -> None:
    if strewn := battle.terms.terrain:
        circles = zip(strewn, _listed(values, "terrain", len(strewn)), strict=True)
        battle.terrain = [_feature(each.feature, circle) for each, circle in circles]
    if battle.terms.has_aims:
        states = iter(_listed(values, "objectives", sum(len(side.mission.aims) for side in battle.sides)))
        for side in battle.sides:
            side.standing = [whole("an objective's state", next(states), FAILED, MANY) for _ in side.mission.aims]


def _feature(feature: Feature, circle: Any) -> Feature:
    if not (isinstance(circle, list) and len(circle) == 3 and all(map(_is_number, circle)) and 0 < circle[2] <= 1000):
        raise MalformedError(f"{feature.name} cannot lie at {quoted(circle)}")
    return feature.at(*map(float, circle))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MANY


def _check_lines(battle: Battle) -> None:
    loads = Counter[int]()
    for ship in battle.ships:
        if (
            (ship.tie == LOOSE) != (ship.tied_to == NOBODY)
            or ship.tied_to == ship.index
            or ship.tied_to >= len(battle.ships)
        ):
            raise MalformedError(f"{ship.name} is made fast to no other ship")
        leader = battle.ships[ship.tied_to]
        if ship.tie != LOOSE and not (battle.tied and (leader.tie == LOOSE or ship.tie == INSIDE != leader.tie)):
            raise MalformedError(f"{ship.name} cannot be made fast to {leader.name}")
        loads[ship.tied_to] += ship.blueprint.mass if ship.tie == TOWED else 0
    if any(ship.load != loads[ship.index] for ship in battle.ships):
        raise MalformedError("its tows do not match")


def _restore_missiles(battle: Battle, records: Any) -> None:
    if not isinstance(records, list):
        raise MalformedError(f"expected a list, not {quoted(records)}")
    launched = set()
    for values in map(_table, records):
        ship = battle.ships[whole("ship", values.pop("ship", None), 0, len(battle.ships) - 1)]
        launcher = ship.systems[whole("launcher", values.pop("launcher", None), 0, len(ship.systems) - 1)]
        arm(battle, ship, missile := Salvo(launcher.mount.index, 0.0, 0.0))
        _restore(missile, values)
        if not 0 < missile.turns_left < missile.munition.turns or (launcher, missile.turns_left) in launched:
            raise MalformedError(f"{ship.name}'s {launcher.mount.label} can have no such missile in flight")
        launched.add((launcher, missile.turns_left))


def _restore_ship(ship: Ship, values: dict[str, Any]) -> None:
    systems = {str(index): system for index, system in enumerate(ship.systems)}
    for index, marks in _table(values.pop("systems", {})).items():
        if index not in systems:
            raise MalformedError(f"it has no system {quoted(index)}")
        _restore_system(systems[index], _table(marks))
    ship.plating.mark(values.pop("armour", ship.plating.to_record()))
    _restore(ship, _along(whole("course", values.get("course", ship.course), 1, 12)) | values)
    if abs(length(ship.east, ship.north) - 1) > 1e-6:
        raise MalformedError("east and north must make a direction of length 1")
    whole("damage", ship.damage, 0, ship.blueprint.boxes)
    ship.take_stock()


def _restore_system(system: System, values: dict[str, Any]) -> None:
    system.causes = ()
    for cause in CAUSES.values():
        failed, waiting = cause.saved_as
        system.causes += (cause,) * whole(failed, values.pop(failed, 0), 0, 2)
        system.waiting += (cause,) * whole(waiting, values.pop(waiting, 0), 0, 10_000)
    system.waiting += (FORCED,) * whole(FORCED.saved_as[1], values.pop(FORCED.saved_as[1], 0), 0, 10_000)
    _restore(system, values)
    system.causes = system.causes[: system.hits]


def _restore(thing: object, values: dict[str, Any]) -> None:
    fields = _FIELDS[type(thing)]
    for name, value in values.items():
        if name not in fields:
            raise unknown("field", name, fields)
        wanted = fields[name]
        if isinstance(wanted, tuple):
            whole(name, value, *wanted)
        elif wanted is float and _is_number(value):
            value = float(value)
        elif wanted is float or type(value) is not wanted:
            raise MalformedError(f"{name} cannot be {quoted(value)}")
        setattr(thing, name, value)


def _table(record: Any) -> dict[str, Any]:
    if not isinstance(record, Mapping):
        raise MalformedError(f"expected a table, not {quoted(record)}")
    return dict(record)


def _listed(values: dict[str, Any], key: str, count: int) -> list[Any]:
    entries = values.pop(key, None)
    if not isinstance(entries, list) or len(entries) != count:
        raise MalformedError(f"{key} must be a list of {count}")
    return entries
