"""The rules file: options and kinds of system as a table of plain values. It holds numbers and names, never code."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from prizecrew.errors import AmbiguousError, IllegalError, InputError, MalformedError, followed, quoted, unknown, whole
from prizecrew.formats.house_kinds import KEYS, as_data, kind_from_record, kind_to_record
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import FORMAT, check_format, keyed
from prizecrew.fullthrust.options import DEFAULTS, OPTION_TYPES, Options, with_house_rules
from prizecrew.fullthrust.state.rulings import waiting_effect

MAX_HOUSE_KINDS = 100

_SECTIONS = ("format", "options", "systems", "defaults")
_SPELLINGS = {"system": "systems", "option": "options", "strikecolors": "strike_colours"}


def options_from_record(record: Mapping[str, Any], place: str = "") -> Options:
    """From a rules file's table, or from `options_to_record`. An option may stand at the top or under `options`."""
    with at(place):
        _check_headings(record)
        values = keyed(record, (*_SECTIONS, *OPTION_TYPES), _SPELLINGS)
        check_format(values)
        kinds = _kinds(_table(values, "systems"))
        # What was merely a default when this was saved stays as it was, should the default have changed since.
        stored = Options.parse(_table(values, "defaults")).chosen
        changed = {name: value for name, value in stored.items() if value != getattr(DEFAULTS, name)}
        chosen = keyed(_table(values, "options"), tuple(OPTION_TYPES), _SPELLINGS)
        if twice := sorted(chosen.keys() & values.keys()):
            raise MalformedError(f"{twice[0]} is given twice")
        options = Options(**changed | chosen | values)
        return options.but(systems=kinds) if kinds else options


def options_to_record(options: Options) -> dict[str, Any]:
    """Every option and every field of every house kind, for a saved game. Fit for JSON and TOML."""
    values = {name: getattr(options, name) for name in OPTION_TYPES}
    record = {
        "format": FORMAT,
        "options": {name: value for name, value in values.items() if name in options.chosen},
        "defaults": {name: value for name, value in values.items() if name not in options.chosen},
    }
    # Kinds made in Python have not been through a rules file's checks, and a game that cannot be opened is lost.
    try:
        kinds = list(map(as_data, options.systems))
        record["systems"] = {kind.name: kind_to_record(kind) for kind in kinds}
        reread = options_from_record(record).kinds
        for kind, key in product(kinds, ("name", *KEYS)):
            if kind.name not in reread or getattr(kind, key) != getattr(reread[kind.name], key):
                raise IllegalError(f"the {key} of {kind.name} would not read back the same")
    except InputError as error:
        raise IllegalError(f"these rules cannot be saved: {error}") from None
    return record


def _check_headings(record: object) -> None:
    known = {*map(plain, (*_SECTIONS, *OPTION_TYPES, *_SPELLINGS))}
    for key, value in record.items() if isinstance(record, Mapping) else ():
        if isinstance(value, Mapping) and plain(str(key)) not in known:
            raise followed(unknown("heading", key, ("options", "systems")), "A weapon goes under [systems.NAME]")


def _table(values: dict[str, Any], key: str) -> Mapping[str, Any]:
    if not isinstance(table := values.pop(key, {}), Mapping):
        example = "[systems.beam]" if key == "systems" else f"[{key}]"
        raise MalformedError(f"{key} must be a table, under a heading such as {example}, not {quoted(table)}")
    return table


def amended(options: Options, tables: Mapping[str, Any]) -> Options:
    """With these tables, as under `systems` in a rules file, laid over its own house rules."""
    return options.but(systems=_kinds(tables, options.systems))


def _kinds(tables: Mapping[str, Any], earlier: tuple[SystemKind, ...] = ()) -> tuple[SystemKind, ...]:
    whole("the number of house systems", len(tables), 0, MAX_HOUSE_KINDS)
    house: dict[str, SystemKind] = {}
    for name, table in tables.items():
        with at(f"system {quoted(name)}"):
            kind = kind_from_record(str(name), table, with_house_rules([*earlier, *house.values()]))
            if kind.name in house:
                raise MalformedError(f"{kind.name} is given twice")
            house[kind.name] = kind
    house = {kind.name: kind for kind in earlier} | house
    waiting_effect(house.values())
    _check_names(with_house_rules(house.values()))
    return tuple(house.values())


def _check_names(kinds: Mapping[str, SystemKind]) -> None:
    """A design names its systems by label, so no two kinds may answer to one."""
    owners: dict[str, str] = {}
    for kind in kinds.values():
        for name in kind.names:
            if (owner := owners.setdefault(plain(name), kind.name)) != kind.name:
                raise AmbiguousError(f"both {owner} and {kind.name} are called {quoted(name)}")
