"""The design editor. Every edit is saved, legal or not, and answered with its price, faults and sheet."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from prizecrew.api import shipyard
from prizecrew.api.pages.stored import Action, Content, Document, Json
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.yard import Yard, design_content
from prizecrew.errors import InputError, whole
from prizecrew.fullthrust.designs.arcs import clockwise, parse_arc
from prizecrew.fullthrust.designs.design import MAX_MASS, MAX_SYSTEMS, Fitting, runs
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.notation import find_kind, write_fitting
from prizecrew.views.pages import editors as views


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

    def fitting(self, kinds: Kinds) -> Fitting:
        whole("a system's class", self.rating, 0, 99)
        whole("a system's size", self.size, 0, MAX_MASS)
        whole("the number of extended salvos", self.extended, 0, MAX_MASS)
        whole("a magazine's number", self.magazine, 1, MAX_SYSTEMS)
        given: dict[str, Any] = {"kind": find_kind(self.kind, kinds).name, "arcs": clockwise(map(parse_arc, self.arcs))}
        return Fitting(**self.model_dump(exclude={"count"}) | given)


class Edit(Action):
    figures: dict[str, Any]
    systems: Annotated[list[Row], Field(max_length=MAX_SYSTEMS)]
    # The text of its house rules; None leaves them as they are.
    house: str | None = None


def _shown(checked: shipyard.Check, rows: list[tuple[Fitting, int]]) -> Json:
    design = checked.fleet.designs[0]
    draft = views.design_draft(design) | {"house": house.house_of(design)}
    return {"draft": draft, "survey": views.design_survey(checked, rows)}


def show(document: Document) -> Json:
    design = house.read_design(document.body, "a stored design")
    return _shown(house.check(design), runs(design.systems)) | views.offered()


def edited(yard: Yard, document: Document, edit: Edit) -> tuple[Json, Content]:
    """The survey has a row for each that was sent. The draft is as it will next be opened, with like rows joined."""
    text = house.house_of(house.read_design(document.body, "a stored design")) if edit.house is None else edit.house
    kinds = house.read_rules(text).kinds
    rows = [(row.fitting(kinds), whole("a system's count", row.count, 1, MAX_SYSTEMS)) for row in edit.systems]
    lines = [f"{number} x {write_fitting(fitting, kinds)}" for fitting, number in rows]
    try:
        design = house.read_design(document.body | edit.figures | {"systems": lines, "house": text}, "")
    except InputError as error:
        raise type(error)(str(error).replace("fire_controls", "fire controls")) from None
    yard.check_name(design.name, document.id)
    checked = house.check(design)
    return _shown(checked, rows), design_content(design, checked)
