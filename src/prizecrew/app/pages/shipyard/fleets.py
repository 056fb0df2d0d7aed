"""The fleet editor."""

from contextlib import ExitStack
from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from prizecrew.api import shipyard
from prizecrew.app.pages.shipyard.stored import DESIGN, FLEET, YARD, Yard, fleet_content, with_designs
from prizecrew.app.shell import Action, Stored, render
from prizecrew.app.store import MissingError
from prizecrew.errors import MalformedError, whole
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet, FleetShip
from prizecrew.fullthrust.designs.fleet_list import add_ships
from prizecrew.fullthrust.designs.record import from_record, to_record
from prizecrew.views.sheets import ship_svg

router = APIRouter()

MOST_SHEETS = 24


class Row(BaseModel):
    """`design` is the ref of one in the catalogue or the yard, or else the fleet's own design in full."""

    design: str | dict[str, Any]
    count: int = 1
    name: str = ""


class Edit(Action):
    name: str
    ships: Annotated[list[Row], Field(max_length=MAX_FLEET)]


def _design(yard: Yard, fleet: Fleet, given: str | dict[str, Any]) -> Design:
    if not isinstance(given, str):
        return yard.current(from_record(given, "a design"))
    try:
        return yard.ships(given).designs[0]
    except MissingError:
        # It was deleted while the editor was open.
        if kept := next((design for design in fleet.designs if design.id == given), None):
            return kept
        raise MalformedError("a design that was added has since been deleted; remove its line") from None


def _rows(fleet: Fleet) -> list[tuple[FleetShip, int]]:
    return [(ship, len(list(run))) for ship, run in groupby(fleet.ships)]


def _draft(yard: Yard, fleet: Fleet) -> dict[str, Any]:
    def given(design: Design) -> str | dict[str, Any]:
        return design.id if yard.holds(design) or design_named(design.id) == design else to_record(design)

    ships = [
        {"design": given(ship.design), "label": ship.design.name, "count": number, "name": ship.name}
        for ship, number in _rows(fleet)
    ]
    return {"name": fleet.name, "ships": ships}


def _survey(fleet: Fleet, rows: list[tuple[FleetShip, int]]) -> dict[str, Any]:
    checked = shipyard.check(fleet)
    costs = {survey.design: survey.cost for survey in checked.surveys}
    return {
        "ships": len(fleet),
        "mass": sum(design.mass for design in fleet.designs),
        "points": sum(costs[design].fleet_points for design in fleet.designs),
        "cpv": sum(costs[design].cpv + costs[design].fighter_cpv for design in fleet.designs),
        "rows": [{"type": ship.design.type, "points": costs[ship.design].fleet_points * n} for ship, n in rows],
        "errors": checked.errors,
        "warnings": checked.warnings,
        "sheets": [ship_svg(ship.design, ship.name) for ship, _ in rows[:MOST_SHEETS]],
    }


@router.get("/shipyard/fleet/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    return render(request, "tool.html", title=store.entry(id, FLEET.name).title, script="shipyard/fleet")


@router.get("/api/shipyard/fleet/{id}")
def show(store: Stored, id: str) -> dict[str, Any]:
    document, yard = FLEET.get(store, id), Yard(store)
    fleet = yard.fleet(document)
    return {"revision": document.revision, "draft": _draft(yard, fleet), "survey": _survey(fleet, _rows(fleet))}


@router.post("/api/shipyard/fleet/{id}")
def edit(store: Stored, id: str, edit: Edit) -> dict[str, Any]:
    """The survey has a row for each that was sent. The draft is as it will next be opened, with like rows joined."""
    document, yard = FLEET.get(store, id, edit.revision), Yard(store)
    before, rows = yard.fleet(document), []
    ships: list[FleetShip] = []
    for row in edit.ships:
        ship = FleetShip(_design(yard, before, row.design), row.name)
        rows.append((ship, whole("a count of ships", row.count, 1, MAX_FLEET)))
        add_ships(ships, [ship] * row.count)
    fleet = Fleet(tuple(ships), edit.name)
    yard.check_name(fleet.name, id)
    shown = {"draft": _draft(yard, fleet), "survey": _survey(fleet, rows)}
    return shown | {"revision": FLEET.update(store, document, fleet_content(fleet))}


class Opening(Action):
    design: str | dict[str, Any]


@router.post("/api/shipyard/fleet/{id}/design")
def open_design(store: Stored, id: str, opening: Opening) -> dict[str, str]:
    """A design that only this fleet holds is put in the yard, where it can be edited, and the fleet follows it."""
    document, yard = FLEET.get(store, id, opening.revision), Yard(store)
    fleet = yard.fleet(document)
    design = _design(yard, fleet, opening.design)
    if yard.holds(design):
        return {"url": DESIGN.url.format(id=design.id.removeprefix(YARD))}
    if design not in fleet.designs:
        raise MalformedError("that design is not in this fleet")
    made = yard.add_copy(design)
    with ExitStack() as failure:
        failure.callback(store.delete, made["id"])
        FLEET.update(store, document, fleet_content(with_designs(fleet, {design: yard.design(made["id"])})))
        failure.pop_all()
    return made
