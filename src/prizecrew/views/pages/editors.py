"""What the shipyard's editors show of a design or a fleet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from prizecrew.fullthrust.designs.arcs import ARCS, run_of
from prizecrew.fullthrust.designs.construction import Part, cost
from prizecrew.fullthrust.designs.design import MAX_LAYERS, Design, Fitting, FleetShip, Tech, runs
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.notation import write_fitting, write_fittings
from prizecrew.fullthrust.designs.record import to_record
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.state.weapon import weapon_of
from prizecrew.fullthrust.systems.pulser import PULSERS
from prizecrew.views.sheets import ship_svg

if TYPE_CHECKING:
    from prizecrew.api.shipyard import Check

FIGURES = (
    *("name", "type", "faction", "tech", "merchant"),
    *("mass", "hull", "hull_rows", "thrust", "ftl", "screens", "advanced_screens", "fire_controls"),
)
SHELVES = ("Weapons", "Bays and holds", "Equipment", "Phalon systems", "Later guns", "Other missiles", "Extra crew")
ARMOURS = ("armour", "regenerative_armour")
STARTING_SIZE = 4
MOST_SHEETS = 24


@cache
def offered() -> dict[str, Any]:
    return {
        "kinds": _offered(PUBLISHED.values()),
        "shelves": SHELVES,
        "most_layers": MAX_LAYERS,
        "fighters": [[name, name.replace("_", " ")] for name in FIGHTER_TYPES],
    }


def _offered(known: Iterable[SystemKind]) -> list[dict[str, Any]]:
    """Each kind that can be added, and for each class the arcs that it is built with and starts with."""
    kinds = []
    for kind in known:
        mounts: dict[int, list[int]] = {}
        for rating, arcs, _ in kind.mounts:
            mounts.setdefault(rating, []).append(arcs)
        classes: dict[int, dict[str, Any]] = {
            rating: {"counts": counts, "arcs": run_of(ARCS[-((counts[0] - 1) // 2)], counts[0])}
            for rating, counts in mounts.items()
        }
        rating = 2 if 2 in classes else min(classes, default=0)
        start = Fitting(
            kind=kind.name,
            rating=rating,
            arcs=classes[rating]["arcs"] if classes else (),
            size=STARTING_SIZE if kind.size_percent else 0,
            fighters="standard" if kind.name == "fighter_bay" else "",
        )
        facts: dict[str, Any] = {
            "name": kind.name,
            "label": kind.label,
            "shelf": _shelf(kind),
            "launches": kind.launches,
        }
        facts |= {"techs": list(filter(kind.fits, get_args(Tech))), "setting": _setting(kind)}
        if kind.name not in BUILT_IN_NAMES:
            kinds.append(facts | {"classes": classes, "sized": bool(kind.size_percent), "start": _row(start)})
    return kinds


def _shelf(kind: SystemKind) -> str:
    """What is beyond the core rules stands apart, after them."""
    weapons, holds, equipment, phalon, guns, missiles, crew = SHELVES
    if not kind.listing.supplement:
        return {"weapon": weapons, "magazine": weapons, "bay": holds, "hold": holds}.get(kind.category, equipment)
    if kind.listing.rule.startswith("PH"):
        return phalon
    return crew if kind.category == "crew" else guns if kind.launches == "none" else missiles


def _setting(kind: SystemKind) -> str:
    """PH-3: what a pulser is set to, such as "L: 1 die to 36 mu"."""
    if kind.name not in (each.name for each in PULSERS) or not kind.listing.caption:
        return ""
    return f"{kind.listing.caption[-1]}: {weapon_of(kind).words(True)[0].replace(' beam', '')}"


def _row(fitting: Fitting, number: int = 1) -> dict[str, Any]:
    return asdict(fitting) | {"count": number}


def class_view(checked: "Check") -> dict[str, Any]:
    design, kinds = checked.fleet.designs[0], checked.options.kinds
    facts = {"source": design.source, "systems": write_fittings(design.systems, kinds), "cpv": cost(design, kinds).cpv}
    return facts | {"sheet": ship_svg(design, options=checked.options), "warnings": checked.warnings}


def design_draft(design: Design) -> dict[str, Any]:
    """Its armour is as a ship file has it: a number, or one for each layer."""
    record = to_record(replace(design, systems=()))
    figures = {key: getattr(design, key) for key in FIGURES} | {key: record.get(key, 0) for key in ARMOURS}
    return {"figures": figures, "systems": [_row(*run) for run in runs(design.systems)]}


def _total(parts: list[Part]) -> dict[str, int]:
    return {"mass": sum(part.mass for part in parts), "points": sum(part.points for part in parts)}


def _hull_prices(design: Design, kinds: Kinds) -> dict[str, dict[str, int]]:
    """By the part that each figure pays for. Armour has one for each sort and layer, such as "armour 2"."""
    layers = enumerate(design.shell, 1)
    armours = (f"{key} {at}" for at, layer in layers for key, boxes in zip(ARMOURS, layer, strict=True) if boxes)
    names, parts = {design.drive: "drive", design.screen: "screen"}, defaultdict(list)
    for part in known_cost(replace(design, systems=()), kinds).parts:
        parts[next(armours) if part.kind == "armour" else names.get(part.kind, part.kind)].append(part)
    return {name: _total(alike) for name, alike in parts.items()}


def design_survey(checked: "Check", rows: list[tuple[Fitting, int]]) -> dict[str, Any]:
    design, price, kinds = checked.fleet.designs[0], checked.surveys[0].cost, checked.options.kinds
    # Each row takes its own parts, since like broadsides differ in mass (LATE-1).
    by_label = defaultdict(list)
    for part in reversed(price.parts):
        by_label[part.label].append(part)
    alike = ((by_label[write_fitting(fitting, kinds)], number) for fitting, number in rows)
    fitted = [[parts.pop() for _ in range(number) if parts] for parts, number in alike]
    return {
        "mass": design.mass,
        "used": price.mass,
        "points": price.points,
        "fighter_points": price.fighter_points,
        "cpv": price.cpv,
        "hull": _hull_prices(design, kinds),
        "rows": [_total(parts) if parts else None for parts in fitted],
        "errors": checked.errors,
        "warnings": checked.warnings,
        "sheet": ship_svg(design, options=checked.options),
        # Those that its house rules add or change, and those whose names they have taken.
        "kinds": _offered(checked.options.systems),
        "displaced": [name for name in PUBLISHED if name not in kinds],
    }


def fleet_survey(checked: "Check", rows: list[tuple[FleetShip, int]]) -> dict[str, Any]:
    fleet = checked.fleet
    costs = {survey.design: survey.cost for survey in checked.surveys}
    return {
        "ships": len(fleet),
        "mass": sum(design.mass for design in fleet.designs),
        "points": checked.fleet_points,
        "cpv": sum(costs[design].fleet_cpv for design in fleet.designs),
        "rows": [{"type": ship.design.type, "points": costs[ship.design].fleet_points * n} for ship, n in rows],
        "errors": checked.errors,
        "warnings": checked.warnings,
        "sheets": [ship_svg(ship.design, ship.name, options=checked.options) for ship, _ in rows[:MOST_SHEETS]],
    }
