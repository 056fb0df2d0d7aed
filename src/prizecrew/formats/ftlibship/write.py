"""Our ships and fleets as ftLibShip 5 saves them."""

from collections.abc import Iterator
from typing import Any

from prizecrew.errors import IllegalError
from prizecrew.formats.ftlibship import prices
from prizecrew.formats.ftlibship.terms import FIGHTERS, HOLDS, OUR_KEY, TERMS
from prizecrew.formats.notices import Notify, warn
from prizecrew.fullthrust.designs.arcs import clockwise
from prizecrew.fullthrust.designs.design import (
    EXTENDED_SALVO_MASS,
    STANDARD_SALVO_MASS,
    Design,
    Fitting,
    Fleet,
    FleetShip,
    quarters,
)
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.notation import write_fitting
from prizecrew.fullthrust.designs.systems import PUBLISHED

# Limits of its schema.
LEAST_MASS = 5
LEAST_SALVOS = 2

_STREAMLINING = {"partial_streamlining": "partial", "full_streamlining": "full"}
_WITHOUT_TERMS = {*HOLDS, *_STREAMLINING, "science", "small_craft_bay", "magazine", "tug"}
_NOTICES = {kind: term.write_notice for kind, term in TERMS.items() if term.write_notice} | {
    "science": "ftLibShip has no science space, so it is written as cargo",
}


def write_fleet(fleet: Fleet, kinds: Kinds = PUBLISHED, notify: Notify = warn) -> dict[str, Any]:
    """Legal designs only. Raises `IllegalError`, naming it all, for what the format cannot hold."""
    designs = dict.fromkeys(fleet.designs)
    lacking = {design: ", ".join(dict.fromkeys(_lacking(design, kinds))) for design in designs}
    if refusals := [f"{design.name} has {listed}" for design, listed in lacking.items() if listed]:
        raise IllegalError(f"ftLibShip's format cannot hold this: {'; '.join(refusals)}")
    fitted = {fitting.kind for design in designs for fitting in design.systems}
    for kind in sorted(fitted & _NOTICES.keys()):
        notify(_NOTICES[kind])
    for design in designs:
        for notice in _verdict(design):
            notify(notice)
    if kinds != PUBLISHED:
        notify("ftLibShip's format holds no house rules, so these ships are written and priced without them")
    return {"name": fleet.name or fleet.title, "ships": [_ship(ship) for ship in fleet.ships]}


def _verdict(design: Design) -> Iterator[str]:
    """What ftLibShip will say of it that the Fleet Books do not."""
    if parts := prices.differences(design):
        both = zip(
            ("mass used", "points", "CPV"), prices.figures(design), prices.fleet_book_figures(design), strict=True
        )
        totals = ", ".join(f"{what} {theirs} (here {ours})" for what, theirs, ours in both if theirs != ours)
        yield f"ftLibShip prices {design.name}'s {', '.join(parts)} its own way: {totals or 'the totals are the same'}"
    if objections := "; ".join(prices.objections(design)):
        yield f"ftLibShip will call {design.name} illegal: {objections}"


def _lacking(design: Design, kinds: Kinds) -> Iterator[str]:
    if design.mass < LEAST_MASS:
        yield f"a mass below {LEAST_MASS}"
    yield from (write_fitting(fitting, kinds) for fitting in design.systems if not _writable(fitting))


def _writable(fitting: Fitting) -> bool:
    match fitting.kind:
        case "magazine":
            # A magazine holds one sort of salvo, and has no spare room.
            salvos = fitting.extended or fitting.standard
            full = salvos * (EXTENDED_SALVO_MASS if fitting.extended else STANDARD_SALVO_MASS) == fitting.size
            return full and salvos >= LEAST_SALVOS
        case "tug":
            return fitting.size % 5 == 0
        case kind if kind in TERMS:
            published = {mount[:2] for mount in PUBLISHED[kind].mounts} or {(0, 0)}
            known = (fitting.rating, len(fitting.arcs)) in published and fitting.rating <= TERMS[kind].highest_class
            return known and (not fitting.arcs or bool(_mount(fitting)))
    return fitting.kind in _WITHOUT_TERMS


def _ship(ship: FleetShip) -> dict[str, Any]:
    design, price = ship.design, prices.figures(ship.design)
    lists: dict[str, list[dict[str, Any]]] = {key: [] for key in ("systems", "weapons", "ordnance", "fighters")}
    for number, (section, entry) in enumerate(_entries(design), 1):
        lists[section].append({**entry, "id": entry.get("id", f"pc{number}")})
    streamlining = next((_STREAMLINING[each.kind] for each in design.systems if each.kind in _STREAMLINING), "none")
    ours = {"faction": design.faction} | ({"named": True, "type": design.type} if ship.name else {})
    return {
        "name": ship.name or design.name,
        "class": design.name if ship.name else design.type,
        "mass": design.mass,
        "points": price.points,
        "cpv": price.cpv,
        "civilian": design.merchant,
        "orientation": "alpha",
        "hull": {"points": design.hull, "rows": 4, "stealth": "0", "streamlining": streamlining},
        "armour": [[design.armour, 0]] if design.armour else [],
        **lists,
        "extras": [],
        **({"notes": f"Source: {design.source}"} if design.source else {}),
        OUR_KEY: ours,
    }


def _entries(design: Design) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "systems", {"name": "drive", "thrust": design.thrust, "advanced": design.tech == "kravak"}
    if design.ftl:
        towed = sum(fitting.size for fitting in design.systems if fitting.kind == "tug")
        yield "systems", {"name": "ftl", "advanced": False} | ({"transferMass": towed} if towed else {})
    yield from [("systems", {"name": "screen", "area": False, "advanced": False})] * design.screens
    yield from [("systems", {"name": "fireControl"})] * design.fire_controls
    magazines = 0
    for number, fitting in enumerate(design.systems, 1):
        if fitting.kind == "magazine":
            magazines += 1
            load = (
                {"capacity": fitting.extended, "modifier": "er"} if fitting.extended else {"capacity": fitting.standard}
            )
            yield "systems", {"name": "magazine", "id": f"magazine{magazines}", **load}
        elif fitting.kind == "fighter_bay":
            yield "systems", {"name": "hangar", "id": f"hangar{number}", "isRack": False, "critRules": False}
            if fitting.fighters:
                group, mods = FIGHTERS[fitting.fighters]
                yield "fighters", {"name": "fighters", "type": group, "mods": list(mods), "hangar": f"hangar{number}"}
        elif fitting.kind == "small_craft_bay":
            # A tender bay has the Fleet Books' price; a boat bay is free.
            yield "systems", {"name": "bay", "type": "tender", "capacity": fitting.size}
        elif term := TERMS.get(fitting.kind):
            yield term.section, {"name": term.name, **dict(term.settings), **_mount(fitting)}
        elif PUBLISHED[fitting.kind].category == "hold":
            kind, each = HOLDS.get(fitting.kind, HOLDS["cargo"])
            for mass in filter(None, quarters(fitting.size)):
                yield "systems", {"name": "bay", "type": kind, "capacity": mass * each}


def _mount(fitting: Fitting) -> dict[str, Any]:
    if not fitting.arcs:
        return {}
    term, first = TERMS[fitting.kind], clockwise(fitting.arcs)[0]
    if term.write:
        return term.write(fitting.arcs)
    if term.one_arc:
        return {"arc": first}
    arcs = {"leftArc": first, "numArcs": len(fitting.arcs)}
    if fitting.kind == "salvo_missile_launcher":
        return arcs | {"magazine": f"magazine{fitting.magazine}"}
    return {"class": fitting.rating, **arcs} if fitting.rating else arcs
