"""The fleet editor."""

from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from prizecrew.api import shipyard
from prizecrew.errors import whole
from prizecrew.fullthrust.designs.catalogue import design_named, find_design
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet, FleetShip
from prizecrew.fullthrust.designs.fleet_list import add_ships
from prizecrew.fullthrust.designs.record import from_record, to_record
from prizecrew.views.designs import title
from prizecrew.views.sheets import ship_svg
from prizecrew.web.pages.shipyard.stored import FLEET, YARD, Yard, fleet_content
from prizecrew.web.shell import Action, Stored, render

router = APIRouter()

MOST_SHEETS = 24


class Row(BaseModel):
    """`design` is the id of one in the catalogue or the yard, or else a design in full."""

    design: str | dict[str, Any]
    count: int = 1
    name: str = ""


class Edit(Action):
    name: str
    ships: Annotated[list[Row], Field(max_length=MAX_FLEET)]


def design_at(yard: Yard, ref: str) -> Design:
    return yard.design(ref.removeprefix(YARD)) if ref.startswith(YARD) else find_design(ref)


def _survey(fleet: Fleet, rows: list[tuple[FleetShip, int]], revision: int) -> dict[str, Any]:
    checked = shipyard.check(fleet)
    costs = {survey.design: survey.cost for survey in checked.surveys}
    return {
        "revision": revision,
        "ships": len(fleet),
        "mass": sum(design.mass for design in fleet.designs),
        "points": sum(costs[design].fleet_points for design in fleet.designs),
        "cpv": sum(costs[design].cpv + costs[design].fighter_cpv for design in fleet.designs),
        "rows": [{"title": title(ship.design), "points": costs[ship.design].fleet_points * n} for ship, n in rows],
        "errors": checked.errors,
        "warnings": checked.warnings,
        "sheets": [ship_svg(ship.design, ship.name) for ship, _ in rows[:MOST_SHEETS]],
    }


@router.get("/shipyard/fleet/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    return render(request, "tool.html", title=store.entry(id, FLEET.name).title, script="shipyard/fleet")


@router.get("/api/shipyard/fleet/{id}")
def show(store: Stored, id: str) -> dict[str, Any]:
    document = FLEET.get(store, id)
    fleet = Yard(store).fleet(document)
    rows = [(ship, len(list(run))) for ship, run in groupby(fleet.ships)]

    def given(design: Design) -> str | dict[str, Any]:
        return design.id if design_named(design.id) == design else to_record(design)

    ships = [{"design": given(ship.design), "count": number, "name": ship.name} for ship, number in rows]
    return {"draft": {"name": fleet.name, "ships": ships}, "survey": _survey(fleet, rows, document.revision)}


@router.post("/api/shipyard/fleet/{id}")
def edit(store: Stored, id: str, edit: Edit) -> dict[str, Any]:
    document, yard = FLEET.get(store, id, edit.revision), Yard(store)
    rows = []
    ships: list[FleetShip] = []
    for row in edit.ships:
        given = row.design
        design = design_at(yard, given) if isinstance(given, str) else yard.current(from_record(given, "a design"))
        rows.append((FleetShip(design, row.name), whole("a count of ships", row.count, 1, MAX_FLEET)))
        add_ships(ships, [rows[-1][0]] * row.count)
    fleet = Fleet(tuple(ships), edit.name)
    yard.check_name(fleet.name, id)
    return _survey(fleet, rows, FLEET.update(store, document, fleet_content(fleet)))
