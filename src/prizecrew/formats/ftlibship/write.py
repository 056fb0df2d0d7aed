"""Our ships and fleets as ftLibShip 5 saves them."""

from collections.abc import Iterator
from typing import Any

from prizecrew.errors import IllegalError
from prizecrew.formats.ftlibship import prices
from prizecrew.formats.ftlibship.terms import FIGHTERS, HOLDS, OUR_KEY, exchanged, looks_phalon, terms_of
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
from prizecrew.fullthrust.designs.listing import Term
from prizecrew.fullthrust.designs.notation import write_fitting
from prizecrew.fullthrust.designs.systems import PUBLISHED

# Limits of its schema.
LEAST_MASS = 5
LEAST_SALVOS = 2

_STREAMLINING = {"partial_streamlining": "partial", "full_streamlining": "full"}
_WITHOUT_TERMS = {*HOLDS, *_STREAMLINING, "science", "small_craft_bay", "magazine", "tug"}
_SCIENCE = "ftLibShip has no science space, so it is written as cargo"


def write_fleet(fleet: Fleet, kinds: Kinds = PUBLISHED, notify: Notify = warn) -> dict[str, Any]:
    """Legal designs only. Raises `IllegalError`, naming it all, for what the format cannot hold."""
    designs, known = dict.fromkeys(fleet.designs), exchanged(kinds)
    lacking = {design: ", ".join(dict.fromkeys(_lacking(design, kinds, known))) for design in designs}
    if refusals := [f"{design.name} has {listed}" for design, listed in lacking.items() if listed]:
        raise IllegalError(f"ftLibShip's format cannot hold this: {'; '.join(refusals)}")
    by_kind = {kind: term.write_notice for kind, term in terms_of(known).items()} | {"science": _SCIENCE}
    fitted = sorted({fitting.kind for design in designs for fitting in design.systems})
    notices = [*map(by_kind.get, fitted), *(notice for design in designs for notice in _verdict(design, known))]
    if kinds != known:
        notices.append("ftLibShip's format holds no house rules, so these ships are written and priced without them")
    for notice in filter(None, notices):
        notify(notice)
    return {"name": fleet.name or fleet.title, "ships": [_ship(ship, known) for ship in fleet.ships]}


def _verdict(design: Design, known: Kinds) -> Iterator[str]:
    """What ftLibShip will say of it that the Fleet Books do not."""
    if parts := prices.differences(design):
        there, here = prices.figures(design, known), prices.fleet_book_figures(design, known)
        both = zip(("mass used", "points", "CPV"), there, here, strict=True)
        totals = ", ".join(f"{what} {theirs:g} (here {ours})" for what, theirs, ours in both if theirs != ours)
        yield f"ftLibShip prices {design.name}'s {', '.join(parts)} its own way: {totals or 'the totals are the same'}"
    if objections := "; ".join(prices.objections(design, known)):
        yield f"ftLibShip will call {design.name} illegal: {objections}"


def _lacking(design: Design, kinds: Kinds, known: Kinds) -> Iterator[str]:
    if design.mass < LEAST_MASS:
        yield f"a mass below {LEAST_MASS}"
    terms = terms_of(known)
    yield from (write_fitting(each, kinds) for each in design.systems if not _writable(each, known, terms))


def _writable(fitting: Fitting, known: Kinds, terms: dict[str, Term]) -> bool:
    match fitting.kind:
        case "magazine":
            # A magazine holds one sort of salvo, and has no spare room.
            salvos = fitting.extended or fitting.standard
            full = salvos * (EXTENDED_SALVO_MASS if fitting.extended else STANDARD_SALVO_MASS) == fitting.size
            return full and salvos >= LEAST_SALVOS
        case "tug":
            return fitting.size % 5 == 0
        case kind if term := terms.get(kind):
            mounts = {mount[:2] for mount in known[kind].mounts} or {(0, 0)}
            built = (fitting.rating, len(fitting.arcs)) in mounts and fitting.rating <= term.highest_class
            return built and (not fitting.arcs or bool(_mount(fitting, term)))
    return fitting.kind in _WITHOUT_TERMS


def _ship(ship: FleetShip, known: Kinds) -> dict[str, Any]:
    design, price = ship.design, prices.figures(ship.design, known)
    lists: dict[str, list[dict[str, Any]]] = {key: [] for key in ("systems", "weapons", "ordnance", "fighters")}
    for number, (section, entry) in enumerate(_entries(design, terms_of(known)), 1):
        lists[section].append({**entry, "id": entry.get("id", f"pc{number}")})
    streamlining = next((_STREAMLINING[each.kind] for each in design.systems if each.kind in _STREAMLINING), "none")
    ours = {"faction": design.faction} | ({"named": True, "type": design.type} if ship.name else {})
    if design.tech != "kravak" and looks_phalon(design) != (design.tech == "phalon"):
        ours["phalon"] = design.tech == "phalon"
    return {
        "name": ship.name or design.name,
        "class": design.name if ship.name else design.type,
        "mass": design.mass,
        "points": price.points,
        "cpv": price.cpv,
        "civilian": design.merchant,
        "orientation": "alpha",
        "hull": {"points": design.hull, "rows": design.hull_rows, "stealth": "0", "streamlining": streamlining},
        "armour": list(map(list, design.shell)),
        **lists,
        "extras": [],
        **({"notes": f"Source: {design.source}"} if design.source else {}),
        OUR_KEY: ours,
    }


def _entries(design: Design, terms: dict[str, Term]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "systems", {"name": "drive", "thrust": design.thrust, "advanced": design.tech == "kravak"}
    if design.ftl:
        towed = sum(fitting.size for fitting in design.systems if fitting.kind == "tug")
        yield "systems", {"name": "ftl", "advanced": False} | ({"transferMass": towed} if towed else {})
    yield from [("systems", {"name": "screen", "area": False, "advanced": design.advanced_screens})] * design.screens
    yield from [("systems", {"name": "fireControl"})] * design.fire_controls
    magazines = 0
    for number, fitting in enumerate(design.systems, 1):
        if fitting.kind == "magazine":
            magazines += 1
            magazine = {"name": "magazine", "id": f"magazine{magazines}", "capacity": fitting.standard}
            yield "systems", magazine | ({"capacity": fitting.extended, "modifier": "er"} if fitting.extended else {})
        elif fitting.kind == "fighter_bay":
            yield "systems", {"name": "hangar", "id": f"hangar{number}", "isRack": False, "critRules": False}
            if fitting.fighters:
                group, mods = FIGHTERS[fitting.fighters]
                yield "fighters", {"name": "fighters", "type": group, "mods": list(mods), "hangar": f"hangar{number}"}
        elif fitting.kind == "small_craft_bay":
            # A tender bay has the Fleet Books' price; a boat bay is free.
            yield "systems", {"name": "bay", "type": "tender", "capacity": fitting.size}
        elif term := terms.get(fitting.kind):
            yield term.section, {"name": term.name, **dict(term.settings), **_mount(fitting, term)}
        elif PUBLISHED[fitting.kind].category == "hold":
            kind, each = HOLDS.get(fitting.kind, HOLDS["cargo"])
            for mass in filter(None, quarters(fitting.size)):
                yield "systems", {"name": "bay", "type": kind, "capacity": mass * each}


def _mount(fitting: Fitting, term: Term) -> dict[str, Any]:
    if not fitting.arcs:
        return {}
    first = clockwise(fitting.arcs)[0]
    if term.write:
        return term.write(fitting.arcs)
    if term.one_arc:
        return {"arc": first}
    arcs = {"leftArc": first, "numArcs": len(fitting.arcs)}
    if fitting.kind == "salvo_missile_launcher":
        return arcs | {"magazine": f"magazine{fitting.magazine}"}
    return {"class": fitting.rating, **arcs} if fitting.rating else arcs
