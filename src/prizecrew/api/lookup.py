"""Turn whatever a user gives for a ship, a fleet or the rules into the real thing.

`ship`, `fleet` and `rules` open a file if the text names one. The `..._from_text` calls never do, so they are the ones
for a stranger's text.
"""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from prizecrew.errors import AmbiguousError, MalformedError, quoted
from prizecrew.formats.files import read_text
from prizecrew.formats.notices import Notify, tell, warn
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.formats.ships import from_data, parse_budget, parse_fleet, picked
from prizecrew.fullthrust.designs.catalogue import SHIP_FILES, Finder, design_named
from prizecrew.fullthrust.designs.condition import UNDAMAGED
from prizecrew.fullthrust.designs.condition_record import require_fit
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip, add_ships
from prizecrew.fullthrust.designs.fleet_record import own_first
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import require_legal, require_no_cloak
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.words import count


@dataclass(frozen=True)
class Beside:
    """A fleet as a scenario or a study gives it. The files that it names are looked for in `folders`, in order.

    With no folder it opens no file. Its own `designs` come before the catalogue's.
    """

    text: str
    folders: tuple[Path, ...]
    designs: tuple[Design, ...] = ()


ShipLike = Design | FleetShip | str | Path | Mapping[str, Any]
FleetLike = Fleet | Beside | ShipLike | Iterable[ShipLike]
OptionsLike = Options | Mapping[str, Any] | str | Path | Iterable[str] | None

# What can only be a file's name, with no bullet, count or bracket stuck to it.
_SHIP_FILE = re.compile(r"(?!//|[0-9]+[x*.)])[\w./\\~][^\s,;()\[\]\"]*\.(toml|json|ftdesign)", re.IGNORECASE)
_PICKED = re.compile(r"(?P<file>[^,;\n\0]{1,1000}\.(?:json|ftcampaign))#(?P<fleet>[^\n]{1,100})", re.IGNORECASE)
_ANY_FILE = re.compile(
    r"(?![0-9]+ ?x? )[^,;\n]+\.(toml|json|csv|tsv|txt|md|xlsx?|ods|ft(design|fleet|campaign))", re.IGNORECASE
)


def rules(options: OptionsLike = None) -> Options:
    """From a rules file, a table of the same shape, or settings such as "aft_fire=always, emp_cap=4"."""
    if options is None or isinstance(options, Options):
        return options or DEFAULTS
    if isinstance(options, Mapping):
        return _rules_from(options, "")
    if isinstance(options, Path) or (isinstance(options, str) and ("=" not in options or _is_file(options))):
        return rules_from_text(read_text(options), str(options))
    if isinstance(options, str):
        return rules_from_text(options) if "\n" in options else Options.parse(options.split(","))
    return Options.parse(options)


def rules_from_text(text: str, place: str = "the rules") -> Options:
    """From the content of a rules file."""
    return _rules_from(parse_toml(unpasted(text), place), place)


def _rules_from(record: Mapping[str, Any], place: str) -> Options:
    from prizecrew.formats.house_rules import options_from_record

    return options_from_record(record, place)


def ship(given: ShipLike, options: OptionsLike = None, *, check: bool = True) -> Design:
    """A catalogue name or id, a file, or a share link. An illegal design is refused unless `check` is off."""
    return _only(fleet(given, options, check=check))


def fleet_ship(given: ShipLike, options: OptionsLike = None) -> FleetShip:
    """As `ship`, but keeping its own name, as in "Reaver (gargoyle)", and any damage."""
    found = fleet(given, options)
    _only(found)
    return found.ships[0]


def fleet(given: FleetLike, options: OptionsLike = None, *, check: bool = True) -> Fleet:
    """A file, a list such as "troll, 2 gargoyle", a budget such as "orc:1000", or one or several ships."""
    chosen = rules(options)
    return _checked(_fleet(given, chosen), chosen.kinds, check)


def fleet_to_fight(given: FleetLike, options: OptionsLike = None) -> Fleet:
    """As `fleet`, for a battle that is about to begin."""
    found = fleet(given, options)
    for design in dict.fromkeys(found.designs):
        require_no_cloak(design)
    return found


def ship_from_text(text: str, options: Options = DEFAULTS, *, check: bool = True, notify: Notify = warn) -> Design:
    return _only(fleet_from_text(text, options, check=check, notify=notify))


def fleet_from_text(text: str, options: Options = DEFAULTS, *, check: bool = True, notify: Notify = warn) -> Fleet:
    """All that `fleet` takes, but with a file's content in place of its name. `notify` hears what was assumed."""
    return _checked(parse_fleet(text, "", options, notify=notify), options.kinds, check)


def _checked(found: Fleet, kinds: Kinds, check: bool) -> Fleet:
    for design in dict.fromkeys(found.designs if check else ()):
        require_legal(design, kinds)
    for each in found.ships:
        if each.condition is not UNDAMAGED:
            with at(each.name or each.design.name):
                require_fit(each.condition, each.design, kinds)
    return found


def _only(found: Fleet) -> Design:
    if len(found) > 1:
        raise AmbiguousError(f"one ship is needed here, but {quoted(found)} is a fleet of {len(found)}")
    return found.designs[0]


def _fleet(given: FleetLike, options: Options) -> Fleet:
    if isinstance(given, Fleet):
        return given
    if isinstance(given, Design | FleetShip):
        return Fleet.of(given) if isinstance(given, Design) else Fleet((given,))
    if isinstance(given, Mapping):
        return from_data(picked(given, "", ""), options)
    if isinstance(given, str | Path):
        given = Beside(str(given), (Path(),))
    if isinstance(given, Beside):
        return _read(given, options)
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise MalformedError(f"{quoted(given)} is not a ship or a fleet")
    ships: list[FleetShip] = []
    for each in given:
        add_ships(ships, list(_fleet(each, options).ships))
    return Fleet(tuple(ships))


def _read(given: Beside, options: Options) -> Fleet:
    """Says how it read anything but a budget or the name of one class."""
    notices: list[str] = []
    text, folders, place = given.text, given.folders, ""
    if not folders:
        return parse_fleet(text, "", options, own_first(given.designs, design_named), warn)
    if _is_file(path := located(text, folders)):
        text, place = _content(Path(path)), path
    elif pick := _PICKED.fullmatch(text):
        place = located(pick["file"], folders)
        text = f"{read_text(place)}\n#{pick['fleet']}"
    find = _with_ship_files((Path(place).parent,) if place else folders, options, notices.append)
    found = parse_fleet(text, place, options, own_first(given.designs, find), notices.append)
    if place or notices or not (parse_budget(text) or (len(text) < 100 and found.designs == [design_named(text)])):
        tell(f"read {place or quoted(text)} as {count(len(found), 'ship')}: {found}", list(dict.fromkeys(notices)))
    return found


def located(text: str, folders: tuple[Path, ...]) -> str:
    """The path of the file that `text` names in the first folder that has it, or else `text` as it is."""
    # Unlike Path's, these take any text at all without raising, and keep a leading "./".
    paths = (text if folder == Path() else os.path.join(folder, text) for folder in folders)  # noqa: PTH118
    return next(filter(os.path.isfile, paths), text) if "." in text else text


def _is_file(text: str) -> bool:
    """A class name wins over a file or folder that happens to share it; write ./troll for the file."""
    # Unlike Path.exists, this takes any text at all without raising.
    if os.path.exists(text):  # noqa: PTH110
        return text.startswith((".", os.sep)) or not design_named(text)
    return len(text) < 1000 and text.isprintable() and ": " not in text and bool(_ANY_FILE.fullmatch(text))


def _content(path: Path) -> str:
    if path.suffix.casefold() in (".xls", ".xlsx", ".ods"):
        raise MalformedError(f"{path}: save the spreadsheet as CSV (UTF-8) and give that file")
    if path.suffix.casefold() == ".ftbackup":
        raise MalformedError(f"{path}: a Fleet Manager backup is not read; export the design or the fleet by itself")
    return read_text(path)


def _with_ship_files(folders: tuple[Path, ...], options: Options, notify: Notify) -> Finder:
    """A list may name ship files, found from its own folder. Those can name no further files, so nothing loops."""

    @cache
    def find(name: str) -> Design | None:
        if not name.casefold().endswith(SHIP_FILES) or not name.isprintable():
            return design_named(name)
        found = [folder / name for folder in folders if os.path.isfile(folder / name)]  # noqa: PTH113
        if found or _SHIP_FILE.fullmatch(name):
            path = found[0] if found else folders[0] / name
            return _only(parse_fleet(read_text(path), str(path), options, notify=notify))
        return None

    return find
