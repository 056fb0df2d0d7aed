"""The shipyard: the catalogue, and designs and fleets on their way in and out."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from prizecrew.api import sheets, shipyard
from prizecrew.api.catalogue import CREDIT
from prizecrew.errors import LimitError
from prizecrew.formats.files import MAX_FILE_BYTES
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.notation import write_fittings
from prizecrew.views.sheets import ship_svg
from prizecrew.web.pages.shipyard import choices, designs, fleets
from prizecrew.web.pages.shipyard.stored import DESIGN, FLEET, YARD, Yard, design_content, fleet_content
from prizecrew.web.shell import Page, Stored, download, render
from prizecrew.web.store import Store

router = APIRouter()
for part in (choices, designs, fleets):
    router.include_router(part.router)

BARE_HULL = Design(name="New design", mass=40, hull=12, thrust=4, fire_controls=1)
EXPORTS = {"toml": (".toml", "application/toml"), "ftlibship": (".json", "application/json")}


@router.get("/shipyard")
def page(request: Request, store: Stored) -> Response:
    yours = [(entry, kind) for kind in (FLEET, DESIGN) for entry in store.entries(kind.name)]
    return render(request, "shipyard.html", yours=yours, credit=CREDIT)


def _ships(store: Store, ref: str) -> Fleet:
    """`ref` is the id of a catalogue class, or of a design or fleet in the yard."""
    yard = Yard(store)
    if ref.startswith(YARD) and store.entry(id := ref.removeprefix(YARD)).kind == FLEET.name:
        return yard.fleet(FLEET.get(store, id))
    return Fleet.of(fleets.design_at(yard, ref))


@router.get("/api/shipyard/class/{ref}")
def show_class(store: Stored, ref: str) -> dict[str, Any]:
    design = fleets.design_at(Yard(store), ref)
    facts = {"source": design.source, "systems": write_fittings(design.systems), "cpv": cost(design).cpv}
    return facts | {"sheet": ship_svg(design)}


@router.get("/api/shipyard/export/{ref}")
def export(store: Stored, ref: str, to: Literal["toml", "ftlibship", "link", "pdf"], paper: str = "A4") -> Response:
    ships = _ships(store, ref)
    name = ships.name or ships.designs[0].name
    if to == "pdf":
        return download(sheets.sheet(ships, paper=paper).pdf(), name, ".pdf", "application/pdf")
    return download(shipyard.export(ships, to), name, *EXPORTS.get(to, (".txt", "text/plain")))


class New(BaseModel):
    """`text` is anything that holds ships. A single ship becomes a design unless a `fleet` is asked for."""

    text: str | None = None
    fleet: bool = False


@router.post("/api/shipyard")
def create(store: Stored, new: New) -> dict[str, Any]:
    if len(new.text or "") > MAX_FILE_BYTES:
        raise LimitError(f"that is larger than the limit of {MAX_FILE_BYTES:,} characters")
    yard = Yard(store)
    notices: list[str] = []
    ships = Fleet.of(BARE_HULL) if new.text is None else yard.read(new.text, notify=notices.append)
    if len(ships) == 1 and not (new.fleet or ships.name):
        design = shipyard.new_ship(ships.designs[0], yard.free_name(ships.designs[0].name, "variant"))
        return DESIGN.create(store, design_content(design)) | {"notices": notices}
    # A design that differs from the yard's is the fleet's own.
    own = {design: design if yard.current(design) == design else replace(design, id="") for design in ships.designs}
    members = tuple(replace(ship, design=own[ship.design]) for ship in ships.ships)
    fleet = Fleet(members, yard.free_name(ships.name or f"{ships.title.removesuffix(' fleet')[:70]} fleet", "no."))
    return FLEET.create(store, fleet_content(fleet)) | {"notices": notices}


PAGE = Page(
    name="shipyard",
    label="Shipyard",
    blurb="Browse the catalogue, build your own ships and fleets, and print their sheets.",
    icon="M12 2l5 8v8l-2 2H9l-2-2v-8zM7 12l-4 4v4l4-2M17 12l4 4v4l-4-2M12 9v4",
    router=router,
    kinds=(DESIGN, FLEET),
)
