"""The shipyard: the catalogue, and designs and fleets on their way in and out."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from prizecrew.api import sheets, shipyard
from prizecrew.api.catalogue import CREDIT
from prizecrew.app.pages.shipyard import choices, designs, fleets
from prizecrew.app.pages.shipyard.boxes import Box
from prizecrew.app.pages.shipyard.stored import DESIGN, FLEET, Yard, fleet_content, with_designs
from prizecrew.app.shell import Page, Stored, download, render
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.notation import write_fittings
from prizecrew.views.sheets import ship_svg

router = APIRouter()
for part in (choices, designs, fleets):
    router.include_router(part.router)

BARE_HULL = Design(name="New design", mass=40, hull=12, thrust=4, fire_controls=1)
EXPORTS = {
    "toml": (".toml", "application/toml"),
    "ftlibship": (".json", "application/json"),
    "link": (".txt", "text/plain"),
}


@router.get("/shipyard")
def page(request: Request, store: Stored) -> Response:
    yours = [(entry, kind) for kind in (FLEET, DESIGN) for entry in store.entries(kind.name)]
    return render(request, "shipyard.html", yours=yours, credit=CREDIT)


@router.get("/api/shipyard/class/{ref}")
def show_class(store: Stored, ref: str) -> dict[str, Any]:
    design = Yard(store).ships(ref).designs[0]
    facts = {"source": design.source, "systems": write_fittings(design.systems), "cpv": cost(design).cpv}
    return facts | {"sheet": ship_svg(design), "warnings": shipyard.check(design).warnings}


@router.get("/api/shipyard/export/{ref}/notices")
def export_notices(store: Stored, ref: str) -> dict[str, list[str]]:
    """What ftLibShip will read differently, to be shown before the file is saved."""
    notices: list[str] = []
    shipyard.export(Yard(store).ships(ref), "ftlibship", notify=notices.append)
    return {"notices": notices}


@router.get("/api/shipyard/export/{ref}")
def export(store: Stored, ref: str, to: Literal["toml", "ftlibship", "link", "pdf"], paper: str = "A4") -> Response:
    ships = Yard(store).ships(ref)
    name = ships.name or ships.designs[0].name
    if to == "pdf":
        return download(sheets.sheet(ships, paper=paper).pdf(), name, ".pdf", "application/pdf")
    return download(shipyard.export(ships, to, notify=lambda notice: None), name, *EXPORTS[to])


class New(Box):
    """A single ship becomes a design unless a `fleet` is asked for. An empty box is a bare hull."""

    fleet: bool = False


@router.post("/api/shipyard")
def create(store: Stored, new: New) -> dict[str, str]:
    yard = Yard(store)
    ships = Fleet.of(BARE_HULL) if new.empty and not new.fleet else new.read(yard).fleet
    if len(ships) == 1 and not (new.fleet or ships.name):
        return yard.add_copy(ships.designs[0])
    # A design that differs from the yard's is the fleet's own.
    own = {design: replace(design, id="") for design in set(ships.designs) if yard.current(design) != design}
    name = yard.free_name(ships.name or f"{ships.title.removesuffix(' fleet')[:70]} fleet", "no.")
    return FLEET.create(store, fleet_content(replace(with_designs(ships, own), name=name)))


PAGE = Page(
    name="shipyard",
    label="Shipyard",
    blurb="Browse the catalogue, build your own ships and fleets, and print their sheets.",
    icon="M12 2l5 8v8l-2 2H9l-2-2v-8zM7 12l-4 4v4l4-2M17 12l4 4v4l-4-2M12 9v4",
    router=router,
    kinds=(DESIGN, FLEET),
)
