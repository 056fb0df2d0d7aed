"""The designs that come with Prize Crew, in the files of `ships/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from prizecrew.errors import unknown
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import from_record

FACTIONS = {
    "ORC": "Out-Rim Coalition",
    "NAC": "New Anglian Confederation",
    "NSL": "Neu Swabian League",
    "FSE": "Federal States Europa",
    "ESU": "Eurasian Solar Union",
    "Merchant": "Merchant and support vessels",
    "KV": "Kra'Vak",
}
# Designs of our own, which can be used by name but are kept apart from the published ones.
OURS = "ours"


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
        if plain(name) in (plain(code), plain(code) + "s", plain(title)):
            return code
    raise unknown("faction", name, FACTIONS)


def catalogue(faction: str | None = None) -> list[Design]:
    """The published designs, or one faction's."""
    return [design for code in ([find_faction(faction)] if faction else FACTIONS) for design in _designs(code)]


def our_designs() -> list[Design]:
    return _designs(OURS)


def find_design(name: str) -> Design:
    """By class name or id, in any letter case, singular or plural."""
    key, files = plain(name), (*FACTIONS, OURS)
    for singular in (key, key.removesuffix("s"), key.removesuffix("es"), key.removesuffix("ies") + "y"):
        for file in files:
            for place, record in enumerate(_records(file)):
                if singular in (plain(record["name"]), plain(record["id"])):
                    return _design(file, place)
    raise unknown("ship", name, (record["name"] for file in files for record in _records(file)))
