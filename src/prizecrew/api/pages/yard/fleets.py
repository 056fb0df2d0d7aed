"""The fleet editor."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from prizecrew.api import shipyard
from prizecrew.api.pages.stored import Action, Content, Document, Json, MissingError
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.yard import YARD, Yard, fleet_content
from prizecrew.errors import MalformedError, whole
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet, FleetShip, add_ships, runs
from prizecrew.views.pages import editors as views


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
        return yard.current(house.read_design(given, "a design"))
    try:
        return yard.ships(given).designs[0]
    except MissingError:
        # It was deleted while the editor was open.
        if kept := next((design for design in fleet.designs if design.id == given), None):
            return kept
        raise MalformedError("a design that was added has since been deleted; remove its line") from None


def _shown(yard: Yard, checked: shipyard.Check, rows: list[tuple[FleetShip, int]]) -> Json:
    def given(design: Design) -> str | dict[str, Any]:
        return design.id if yard.holds(design) or design_named(design.id) == design else house.design_record(design)

    ships = [
        {"design": given(ship.design), "label": ship.design.name, "count": number, "name": ship.name}
        for ship, number in runs(checked.fleet.ships)
    ]
    survey = views.fleet_survey(checked, rows)
    survey["warnings"] += house.clashes(checked.fleet, checked.options)
    return {"draft": {"name": checked.fleet.name, "ships": ships}, "survey": survey}


def show(yard: Yard, document: Document) -> Json:
    fleet = yard.fleet(document)
    return _shown(yard, house.check(fleet), runs(fleet.ships))


def edited(yard: Yard, document: Document, edit: Edit) -> tuple[Json, Content]:
    before, rows = yard.fleet(document), []
    ships: list[FleetShip] = []
    for row in edit.ships:
        ship = FleetShip(_design(yard, before, row.design), row.name)
        rows.append((ship, whole("a count of ships", row.count, 1, MAX_FLEET)))
        add_ships(ships, [ship] * row.count)
    fleet = Fleet(tuple(ships), edit.name)
    yard.check_name(fleet.name, document.id)
    checked = house.check(fleet)
    return _shown(yard, checked, rows), fleet_content(fleet, checked)


def opened(yard: Yard, document: Document, given: str | Json) -> str | Content:
    """The id of one of its designs in the yard or, if only the fleet holds it, a copy to put there."""
    fleet = yard.fleet(document)
    design = _design(yard, fleet, given)
    if yard.holds(design):
        return design.id.removeprefix(YARD)
    if design not in fleet.designs:
        raise MalformedError("that design is not in this fleet")
    return yard.copy_of(design)


def following(yard: Yard, document: Document, given: str | Json, id: str) -> Content:
    """The fleet, with the yard's design `id` in place of its own."""
    fleet = yard.fleet(document)
    own = _design(yard, fleet, given)
    return fleet_content(fleet.with_designs(lambda design: yard.design(id) if design == own else design))
