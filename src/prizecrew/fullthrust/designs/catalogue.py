"""The designs that come with Prize Crew, in the files of `ships/`."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from prizecrew.errors import InputError, MalformedError, followed, unknown
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.notation import MAX_LINE, plain, singulars
from prizecrew.fullthrust.designs.record import from_record
from prizecrew.fullthrust.designs.unplayed import refuse_unplayed, unplayed

# Gives the design of that name, or None.
Finder = Callable[[str], Design | None]
# A finder may take a name that ends in one of these for a file's.
SHIP_FILES = (".toml", ".json", ".ftdesign")

FACTIONS = {
    "ORC": "Out-Rim Coalition",
    "RAV": "Ravagers",
    "NAC": "New Anglian Confederation",
    "NSL": "Neu Swabian League",
    "FSE": "Federal States Europa",
    "ESU": "Eurasian Solar Union",
    "Merchant": "Merchant and support vessels",
    "KV": "Kra'Vak",
    "PH": "Phalons",
}
# Designs of our own, which can be used by name but are kept apart from the published ones.
OURS = "ours"
_FILES = (*FACTIONS, OURS)
GIVING_WAY = ("RAV", "PH")


@cache
def _records(file: str) -> list[dict[str, Any]]:
    text = (Path(__file__).parent / "ships" / f"{file.lower()}.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["ship"])


@cache
def _design(file: str, place: int) -> Design:
    return from_record(_records(file)[place], "the catalogue")


def _designs(file: str) -> list[Design]:
    return [_design(file, place) for place in range(len(_records(file)))]


def find_faction(name: str) -> str:
    for code, title in FACTIONS.items():
        if plain(name) in (plain(code), plain(code) + "s", *singulars(title)):
            return code
    refuse_unplayed(name)
    raise unknown("faction", name, FACTIONS)


def factions_in(given: object) -> list[str]:
    """A list or a text that starts with a faction is all of factions. Anything else has none."""
    names = given.split(",") if isinstance(given, str) else given if isinstance(given, list | tuple) else ()
    if not (names and isinstance(names[0], str)):
        return []
    try:
        find_faction(names[0])
    except MalformedError:
        return []
    return list(dict.fromkeys(find_faction(str(name)) for name in names))


def catalogue(faction: str | None = None) -> list[Design]:
    """The published designs, or one faction's."""
    return [design for code in ([find_faction(faction)] if faction else FACTIONS) for design in _designs(code)]


def our_designs() -> list[Design]:
    return _designs(OURS)


@cache
def _places(file: str) -> dict[str, int]:
    return {plain(record[key]): place for place, record in enumerate(_records(file)) for key in ("name", "id")}


def design_named(name: str) -> Design | None:
    """By class name or id, in any letter case, singular or plural."""
    for key in singulars(name):
        for file in _FILES:
            if key in _places(file):
                return _design(file, _places(file)[key])
    return None


def ravager_named(name: str) -> Design | None:
    """By its name as printed, such as "Raider". Alone, these are everyday words."""
    return design_named(f"Ravager {name}") if plain(name) else None


def gives_way(design: Design) -> bool:
    """Whether it is a Ravager or Phalon class, whose name yields to any other meaning."""
    return design.faction in GIVING_WAY and design is design_named(design.id)


def named_exactly(text: str, find: Finder) -> Design | None:
    """A design whose name is just this, whatever a list would make of the same words."""
    design = find(text) if len(text) <= MAX_LINE else None
    return design if design and design.name.casefold() == " ".join(text.casefold().split()) else None


def find_design(name: str) -> Design:
    if design := design_named(name):
        return design
    raise unknown_ship(name)


def _class_names() -> list[str]:
    return [record["name"] for file in _FILES for record in _records(file)]


def unknown_ship(name: str, own: Iterable[Design] = ()) -> InputError:
    error = unknown("ship", name, [*_class_names(), *(design.name for design in own)])
    return followed(error, f"Prize Crew does not play {what}") if (what := unplayed(name)) else error


def nearest_class(name: str, find: Finder) -> str | None:
    """The class that `name` looks like a slip for, of those that `find` knows."""
    from difflib import get_close_matches

    return next(filter(find, get_close_matches(plain(name[:60]), map(plain, _class_names()), cutoff=0.8)), None)
