"""The design editor. Every edit is saved, legal or not, and answered with its price, faults and sheet."""

from dataclasses import asdict, replace
from functools import cache
from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from prizecrew.api import shipyard
from prizecrew.app.pages.shipyard.stored import DESIGN, FLEET, Yard, design_content
from prizecrew.app.shell import Action, Stored, render
from prizecrew.errors import InputError, whole
from prizecrew.fullthrust.designs.arcs import ARCS, clockwise, parse_arc, run_of
from prizecrew.fullthrust.designs.design import MAX_MASS, MAX_SYSTEMS, Design, Fitting
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.notation import find_kind, write_fitting
from prizecrew.fullthrust.designs.record import from_record
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.views.sheets import ship_svg

router = APIRouter()

FIGURES = (
    "name",
    "type",
    "faction",
    "tech",
    "merchant",
    "mass",
    "hull",
    "armour",
    "thrust",
    "ftl",
    "screens",
    "fire_controls",
)
STARTING_SIZE = 4


class Row(BaseModel):
    """A line of like systems."""

    count: int = 1
    kind: str
    rating: int = 0
    arcs: list[str] = []
    size: int = 0
    extended: int = 0
    magazine: int = 1
    fighters: str = ""

    def fitting(self) -> Fitting:
        whole("a system's class", self.rating, 0, 99)
        whole("a system's size", self.size, 0, MAX_MASS)
        whole("the number of extended salvos", self.extended, 0, MAX_MASS)
        whole("a magazine's number", self.magazine, 1, MAX_SYSTEMS)
        given: dict[str, Any] = {"kind": find_kind(self.kind).name, "arcs": clockwise(map(parse_arc, self.arcs))}
        return Fitting(**self.model_dump(exclude={"count"}) | given)


class Edit(Action):
    figures: dict[str, Any]
    systems: Annotated[list[Row], Field(max_length=MAX_SYSTEMS)]


@cache
def _kinds() -> list[dict[str, Any]]:
    """Each kind that can be added, and for each class the arcs that it is built with and starts with."""
    offered = []
    for kind in PUBLISHED.values():
        mounts: dict[int, list[int]] = {}
        for rating, arcs, _ in kind.mounts:
            mounts.setdefault(rating, []).append(arcs)
        classes: dict[int, dict[str, Any]] = {
            rating: {"counts": counts, "arcs": run_of(ARCS[-((counts[0] - 1) // 2)], counts[0])}
            for rating, counts in mounts.items()
        }
        rating = 2 if 2 in classes else 0
        start = Row(
            kind=kind.name,
            rating=rating,
            arcs=classes[rating]["arcs"] if classes else [],
            size=STARTING_SIZE if kind.size_percent else 0,
            fighters="standard" if kind.name == "fighter_bay" else "",
        )
        facts = {"name": kind.name, "label": kind.label, "category": kind.category, "launches": kind.launches}
        if kind.name not in BUILT_IN_NAMES:
            offered.append(facts | {"classes": classes, "sized": bool(kind.size_percent), "start": start.model_dump()})
    return offered


def _rows(design: Design) -> list[tuple[Fitting, int]]:
    return [(fitting, len(list(run))) for fitting, run in groupby(design.systems)]


def _draft(design: Design) -> dict[str, Any]:
    return {
        "figures": {key: getattr(design, key) for key in FIGURES},
        "systems": [asdict(fitting) | {"count": number} for fitting, number in _rows(design)],
    }


def _survey(design: Design, rows: list[tuple[Fitting, int]]) -> dict[str, Any]:
    checked = shipyard.check(design)
    price = checked.surveys[0].cost
    by_label = {part.label: part for part in price.parts}
    parts = [(by_label.get(write_fitting(fitting)), number) for fitting, number in rows]
    hull: dict[str, dict[str, int]] = {}
    for part in known_cost(replace(design, systems=())).parts:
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
        "sheet": ship_svg(design),
    }


@router.get("/shipyard/design/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    return render(request, "tool.html", title=store.entry(id, DESIGN.name).title, script="shipyard/design")


@router.get("/api/shipyard/design/{id}")
def show(store: Stored, id: str) -> dict[str, Any]:
    document = DESIGN.get(store, id)
    design = from_record(document.body, "a stored design")
    return {
        "revision": document.revision,
        "draft": _draft(design),
        "survey": _survey(design, _rows(design)),
        "kinds": _kinds(),
        "fighters": [[name, name.replace("_", " ")] for name in FIGHTER_TYPES],
        "fleets": [{"name": each.title, "url": FLEET.url.format(id=each.id)} for each in Yard(store).fleets_with(id)],
    }


@router.post("/api/shipyard/design/{id}")
def edit(store: Stored, id: str, edit: Edit) -> dict[str, Any]:
    """The survey has a row for each that was sent. The draft is as it will next be opened, with like rows joined."""
    document = DESIGN.get(store, id, edit.revision)
    rows = [(row.fitting(), whole("a system's count", row.count, 1, MAX_SYSTEMS)) for row in edit.systems]
    lines = [f"{number} x {write_fitting(fitting)}" for fitting, number in rows]
    try:
        design = from_record(document.body | edit.figures | {"systems": lines}, "")
    except InputError as error:
        raise type(error)(str(error).replace("fire_controls", "fire controls")) from None
    Yard(store).check_name(design.name, id)
    shown = {"draft": _draft(design), "survey": _survey(design, rows)}
    return shown | {"revision": DESIGN.update(store, document, design_content(design))}
