"""Designs that keep the house rules which they were drawn up under, as the text of a rules file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from prizecrew.api import lookup, shipyard
from prizecrew.api.pages.stored import Json
from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.record import from_record, to_record
from prizecrew.fullthrust.options import DEFAULTS, Options


@dataclass(frozen=True, kw_only=True)
class HouseDesign(Design):
    house: str


class NeedsRulesError(IllegalError):
    """`house` lets a page offer the rules that are missing."""

    house: str


def house_of(design: Design) -> str:
    return design.house if isinstance(design, HouseDesign) else ""


def under(design: Design, house: str) -> Design:
    values = {field.name: getattr(design, field.name) for field in fields(Design)}
    return HouseDesign(**values, house=house) if house.strip() else Design(**values)


@lru_cache(maxsize=32)
def read_rules(house: str) -> Options:
    return lookup.rules_from_text(house, "the house rules") if house.strip() else DEFAULTS


def _together(houses: Iterable[str]) -> Options:
    """Where two differ, the earlier stands, and `clashes` says so."""
    rules = DEFAULTS
    for house in filter(None, dict.fromkeys(houses)):
        rules = rules.over(read_rules(house))
    return rules


def rules_of(ships: Fleet) -> Options:
    return _together(map(house_of, ships.designs))


def check(ships: Fleet | Design) -> shipyard.Check:
    fleet = Fleet.of(ships) if isinstance(ships, Design) else ships
    return shipyard.check(fleet, rules_of(fleet))


def _lacks(rules: Options, kind: SystemKind) -> bool:
    """A published system does not stand in for a house one of the same name."""
    held = rules.kinds.get(kind.name)
    return held is None or (held.listing.supplement and not kind.listing.supplement)


def clashes(ships: Fleet, rules: Options) -> list[str]:
    """Where `rules` are not those that a design was drawn up under."""
    found = []
    for design in dict.fromkeys(ships.designs):
        own, carried = read_rules(house_of(design)).systems, {fitting.kind for fitting in design.systems}
        if missing := [kind for kind in own if kind.name in carried and _lacks(rules, kind)]:
            whose = "a house" if missing[0].name in rules.kinds else "the"
            error = NeedsRulesError(f"{design.name} carries {whose} {missing[0].label}, which these rules do not have")
            error.house = house_of(design)
            raise error
        differing = [kind for kind in own if replace(rules.kinds.get(kind.name, kind), emp_switched=False) != kind]
        found += [f"{design.name} was designed under other house rules for the {kind.label}" for kind in differing]
    return found


def _parted(record: Any) -> tuple[Any, str]:
    if not isinstance(record, Mapping):
        return record, ""
    if not isinstance(house := record.get("house", ""), str):
        raise MalformedError("house must be the text of a rules file")
    return {key: value for key, value in record.items() if key != "house"}, house


def _marked(record: Json, design: Design) -> Json:
    return record | {"house": house} if (house := house_of(design)) else record


def read_design(record: Any, place: str) -> Design:
    record, house = _parted(record)
    return under(from_record(record, place, read_rules(house).kinds), house)


def design_record(design: Design) -> Json:
    return _marked(to_record(design, read_rules(house_of(design)).kinds), design)


def read_fleet(record: Mapping[str, Any], place: str) -> Fleet:
    parts = list(map(_parted, record["design"])) if isinstance(record.get("design"), list) else []
    if not any(house for _, house in parts):
        return fleet_from_record(record, place)
    kinds = _together(house for _, house in parts).kinds
    fleet = fleet_from_record({**record, "design": [table for table, _ in parts]}, place, kinds)
    houses = {from_record(table, place, kinds): house for table, house in parts}
    return fleet.with_designs(lambda design: under(design, houses.get(design, "")))


def fleet_record(fleet: Fleet) -> Json:
    record = fleet_to_record(fleet, rules_of(fleet).kinds)
    return record | {"design": list(map(_marked, record["design"], dict.fromkeys(fleet.designs)))}
