"""What the fleet picker and the rules picker offer, on whichever page they stand."""

from functools import cache
from typing import Any, get_args

from fastapi import APIRouter
from pydantic import BaseModel

from prizecrew.api import shipyard
from prizecrew.fullthrust.designs.catalogue import FACTIONS, OURS, catalogue, our_designs
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.options import DEFAULTS, OPTION_TYPES, Options, written
from prizecrew.web.pages.shipyard import stored
from prizecrew.web.shell import Stored

router = APIRouter()

OPTION_LABELS = {
    "halted_pivot": "A halted ship pivots",
    "table_edge": "At the table's edge",
    "aft_fire": "Fire into the aft arc",
    "ship_fire": "Ships fire",
    "cripples": "Cripples left behind",
    "torpedo_own_firecon": "Torpedoes need their own fire control",
    "rerolls": "Sixes re-roll",
    "core_systems": "Core systems",
    "emp_cap": "Most EMP hits in an attack",
    "emp_rerolls_screened": "Screens count against EMP re-rolls",
    "emp_grouping": "EMP hits add up",
    "fighter_morale": "Fighter morale",
    "boarding_factors": "Boarding factors come from",
    "boarding_range": "Boarding range, in mu",
    "strike_colours": "Striking the colours",
    "helpless_surrender": "Helpless ships may surrender",
    "fleet_morale": "A fleet withdraws at % of mass lost (0: never)",
}


def option_rows(options: Options = DEFAULTS) -> list[dict[str, Any]]:
    """An option with no `values` is a number."""
    return [
        {
            "name": name,
            "label": OPTION_LABELS.get(name, name.replace("_", " ")),
            "values": values,
            "value": getattr(options, name) if kind is int else written(name, getattr(options, name)),
        }
        for name, kind in OPTION_TYPES.items()
        if len(values := ("on", "off") if kind is bool else get_args(kind)) != 1
    ]


def listing(design: Design) -> dict[str, Any]:
    figures = ("name", "type", "mass", "hull", "armour", "thrust", "screens")
    systems = sorted({fitting.kind.replace("_", " ") for fitting in design.systems})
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
    return yours | {"factions": _factions(), "options": option_rows()}


class Typed(BaseModel):
    text: str
    rules: stored.Rules = stored.Rules()


@router.post("/api/shipyard/reading")
def reading(store: Stored, typed: Typed) -> dict[str, str]:
    """What a fleet picker's text comes to."""
    rules = typed.rules.read()
    fleet = stored.fleet(store, typed.text, rules)
    return {"summary": stored.summary(shipyard.check(fleet, rules)), "ships": str(fleet)}
