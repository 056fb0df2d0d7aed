"""What the shipyard's editors show of a design or a fleet."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from prizecrew.fullthrust.designs.arcs import ARCS, run_of
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fitting, FleetShip, runs
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.notation import write_fitting, write_fittings
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.views.sheets import ship_svg

if TYPE_CHECKING:
    from prizecrew.api.shipyard import Check

FIGURES = (
    *("name", "type", "faction", "tech", "merchant"),
    *("mass", "hull", "armour", "thrust", "ftl", "screens", "fire_controls"),
)
STARTING_SIZE = 4
MOST_SHEETS = 24


@cache
def offered() -> dict[str, Any]:
    return {
        "kinds": _offered(PUBLISHED.values()),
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
        facts = {"name": kind.name, "label": kind.label, "category": kind.category, "launches": kind.launches}
        if kind.name not in BUILT_IN_NAMES:
            kinds.append(facts | {"classes": classes, "sized": bool(kind.size_percent), "start": _row(start)})
    return kinds


def _row(fitting: Fitting, number: int = 1) -> dict[str, Any]:
    return asdict(fitting) | {"count": number}


def class_view(checked: "Check") -> dict[str, Any]:
    design, kinds = checked.fleet.designs[0], checked.options.kinds
    facts = {"source": design.source, "systems": write_fittings(design.systems, kinds), "cpv": cost(design, kinds).cpv}
    return facts | {"sheet": ship_svg(design, options=checked.options), "warnings": checked.warnings}


def design_draft(design: Design) -> dict[str, Any]:
    figures = {key: getattr(design, key) for key in FIGURES}
    return {"figures": figures, "systems": [_row(*run) for run in runs(design.systems)]}


def design_survey(checked: "Check", rows: list[tuple[Fitting, int]]) -> dict[str, Any]:
    design, price, kinds = checked.fleet.designs[0], checked.surveys[0].cost, checked.options.kinds
    by_label = {part.label: part for part in price.parts}
    parts = [(by_label.get(write_fitting(fitting, kinds)), number) for fitting, number in rows]
    hull: dict[str, dict[str, int]] = {}
    for part in known_cost(replace(design, systems=()), kinds).parts:
        total = hull.setdefault(part.kind.removeprefix("advanced_"), {"mass": 0, "points": 0})
        total["mass"] += part.mass
        total["points"] += part.points
    return {
        "mass": design.mass,
        "used": price.mass,
        "points": price.points,
        "fighter_points": price.fighter_points,
        "cpv": price.cpv,
        "hull": hull,
        "rows": [part and {"mass": part.mass * number, "points": part.points * number} for part, number in parts],
        "errors": checked.errors,
        "warnings": checked.warnings,
        "sheet": ship_svg(design, options=checked.options),
        # Those that its house rules add or change.
        "kinds": _offered(checked.options.systems),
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
