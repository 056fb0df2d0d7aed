"""The fleet format: a fleet as a table of plain values, as TOML and JSON hold it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from prizecrew.errors import AmbiguousError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.catalogue import Finder, design_named, unknown_ship
from prizecrew.fullthrust.designs.condition_record import condition_from_record, condition_to_record
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet, FleetShip, runs
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.lists.entries import Entry
from prizecrew.fullthrust.designs.lists.lines import total_in
from prizecrew.fullthrust.designs.lists.reading import Reading
from prizecrew.fullthrust.designs.notation import plain, singulars
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import (
    FLEET_KEYS,
    FORMAT,
    check_format,
    from_record,
    keyed,
    to_record,
    unquoted,
)
from prizecrew.fullthrust.designs.systems import PUBLISHED


def fleet_to_record(fleet: Fleet, kinds: Kinds = PUBLISHED) -> dict[str, Any]:
    """Holds every design in full, so that it means the same whatever becomes of the catalogue."""
    numbers = {design: number for number, design in enumerate(dict.fromkeys(fleet.designs), 1)}
    names = [plain(design.name) for design in numbers]
    by_name = all(names) and len(set(names)) == len(names)
    ships = []
    for ship, count in runs(fleet.ships):
        entry: dict[str, Any] = {"design": ship.design.name if by_name else numbers[ship.design]}
        more = {"name": ship.name, "count": count > 1 and count, "damage": condition_to_record(ship.condition)}
        ships.append(entry | {key: value for key, value in (more | {"tag": ship.tag}).items() if value})
    designs = [to_record(design, kinds) for design in numbers]
    return {"format": FORMAT, "name": fleet.name, "ships": ships, "design": designs}


def fleet_from_record(
    record: Mapping[str, Any],
    place: str = "",
    kinds: Kinds = PUBLISHED,
    find: Finder = design_named,
    notify: Callable[[str], None] = lambda notice: None,
) -> Fleet:
    """The record's own designs come before those that `find` knows. What `fleet_to_record` wrote has no notices."""
    with at(place):
        values = keyed(record, FLEET_KEYS, {"ship": "ships", "designs": "design"})
        check_format(values)
        tables = _listed(values, "design")
        designs = [from_record(table, f"design {number}", kinds) for number, table in enumerate(tables, 1)]
        reading = Reading(own_first(designs, find), kinds, designs)
        carried: dict[int, dict[str, Any]] = {}
        for number, entry in enumerate(_listed(values, "ships"), 1):
            with at(where := f"entry {number} of ships"):
                if isinstance(entry, str):
                    _read_text(entry, where, reading)
                else:
                    given = keyed(entry, ("design", "name", "count", "damage", "tag"), {"class": "design"})
                    added = reading.add(_entry(given, where, designs, reading.find))
                    carried[id(added)] = _carried(given, added.design, kinds)
        if not reading.entries:
            raise MalformedError('a fleet needs ships, such as ships = ["Reaver (gargoyle)", "2 goblin"]')
        used = {id(entry.design) for entry in reading.entries}
        for design in designs:
            if id(design) not in used:
                reading.remarks.note("passed over as a design that no ship uses: {}", design.name)
        reading.title = values.get("name", "")
        fleet = reading.fleet(notify)
        if not any(carried.values()):
            return fleet
        marks = (carried.get(id(entry), {}) for entry in reading.entries for _ in range(max(entry.counts, default=1)))
        return Fleet(tuple(replace(ship, **each) for ship, each in zip(fleet.ships, marks, strict=True)), fleet.name)


def _carried(values: dict[str, Any], design: Design, kinds: Kinds) -> dict[str, Any]:
    """What a ship brings from earlier battles."""
    with at("damage"):
        marks = {"condition": condition_from_record(values["damage"], design, kinds)} if "damage" in values else {}
    return marks | ({"tag": values["tag"]} if "tag" in values else {})


def _read_text(text: str, place: str, reading: Reading) -> None:
    line = reading.bare_line(1, text)
    reading.note_trimmings(line)
    if (figures := total_in(line.text)) is not None and not reading.is_ships(line.text):
        reading.add_total(figures, place)
    else:
        reading.add_line(line.text, place)


def _listed(values: Mapping[str, Any], key: str) -> list[Any]:
    given = values.get(key, [])
    entries = given if isinstance(given, list) else [given]
    whole(f"the number of entries under {key}", len(entries), 0, MAX_FLEET)
    return entries


def own_first(designs: Sequence[Design], find: Finder) -> Finder:
    own: dict[str, list[Design]] = {}
    for design in designs:
        own.setdefault(plain(design.name), []).append(design)

    def found(name: str) -> Design | None:
        for key in singulars(name):
            if len(set(own.get(key, []))) > 1:
                raise AmbiguousError(f"two designs are called {quoted(name)}; rename one")
            if key and key in own:
                return own[key][0]
        return find(name)

    return found


def _entry(values: dict[str, Any], place: str, designs: list[Design], find: Finder) -> Entry:
    if isinstance(given := values.get("design"), str):
        if not (design := find(given)):
            raise unknown_ship(given, designs)
    elif given is None:
        raise MalformedError('it needs a design, such as design = "gargoyle"')
    else:
        design = designs[whole("a design's number", given, 1, len(designs)) - 1]
    count = whole("count", unquoted(values.get("count", 1)), 1, MAX_FLEET)
    name = FleetShip(design, values.get("name", "")).name
    return Entry(design.name, design, place, counts=[count], names=[name] * count, certain=True)
