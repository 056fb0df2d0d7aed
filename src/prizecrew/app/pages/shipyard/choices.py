"""What a fleet box and the rules picker offer, on whichever page they stand."""

from functools import cache
from typing import Any, get_args

from fastapi import APIRouter

from prizecrew.api import shipyard
from prizecrew.app.pages.shipyard import stored
from prizecrew.app.pages.shipyard.boxes import Box, Rules
from prizecrew.app.pages.shipyard.names import TwoMeaningsError, budget_in_words
from prizecrew.app.shell import Stored
from prizecrew.formats.files import MAX_FILE_BYTES
from prizecrew.formats.scenarios import SHIPPED, shipped_scenario
from prizecrew.fullthrust.designs.catalogue import FACTIONS, OURS, catalogue, our_designs
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, OPTION_TYPES, Options, label, value_label, written

router = APIRouter()


def option_rows(options: Options = DEFAULTS) -> list[dict[str, Any]]:
    """Each of `values` comes with its label. An option with none is a number."""
    return [
        {
            "name": name,
            "label": label(name),
            "values": [[value, value_label(name, value)] for value in values],
            "value": getattr(options, name) if kind is int else written(name, getattr(options, name)),
            "zero": value_label(name, 0) if kind is int else None,
        }
        for name, kind in OPTION_TYPES.items()
        if len(values := ("on", "off") if kind is bool else get_args(kind)) != 1
    ]


@cache
def scenarios() -> dict[str, dict[str, Any]]:
    return {
        key: {
            "name": terms.name,
            "about": terms.about,
            "sides": [{"name": role.name, "fleet": role.fleet, "captain": role.captain} for role in terms.sides],
            "options": {row["name"]: row["value"] for row in option_rows(terms.options)},
        }
        for key, terms in zip(SHIPPED, map(shipped_scenario, SHIPPED), strict=True)
    }


def listing(design: Design) -> dict[str, Any]:
    figures = ("name", "type", "mass", "hull", "armour", "thrust", "screens")
    systems = sorted({PUBLISHED[fitting.kind].label for fitting in design.systems})
    return {key: getattr(design, key) for key in figures} | {
        "ref": design.id,
        "points": known_cost(design).fleet_points,
        "systems": ", ".join(systems),
    }


@cache
def _factions() -> list[dict[str, Any]]:
    groups = [(code, title, catalogue(code)) for code, title in FACTIONS.items()]
    groups.append((OURS, "Prize Crew's own designs", our_designs()))
    return [{"code": code, "title": title, "ships": list(map(listing, ships))} for code, title, ships in groups]


@router.get("/api/shipyard/choices")
def choices(store: Stored) -> dict[str, Any]:
    yours = {
        f"{kind.name}s": [
            {"ref": stored.YARD + entry.id, "name": entry.title, "url": kind.url.format(id=entry.id)}
            for entry in store.entries(kind.name)
        ]
        for kind in (stored.DESIGN, stored.FLEET)
    }
    usual = {"factions": _factions(), "options": option_rows(), "scenarios": scenarios()}
    return yours | usual | {"most_bytes": MAX_FILE_BYTES}


class Shown(Box):
    rules: Rules = Rules()
    scenario: str = "meeting"


@router.post("/api/shipyard/reading")
def reading(store: Stored, box: Shown) -> dict[str, Any]:
    """What a box comes to, or else the two things that its text could mean."""
    rules = box.rules.read().over(shipped_scenario(box.scenario).options)
    try:
        read = box.read(stored.Yard(store), rules)
    except TwoMeaningsError as error:
        return {"error": str(error), "meanings": error.meanings}
    checked = shipyard.check(read.fleet, rules)
    return {
        "name": budget_in_words(read.budget) or read.fleet.name,
        "summary": stored.summary(checked),
        "ships": str(read.fleet),
        "notices": read.notices,
        "errors": checked.errors,
        "warnings": checked.warnings,
        "mark": read.mark,
    }
