"""The shipyard: the catalogue, the two editors, and designs and fleets on their way in and out."""

from collections.abc import Callable
from typing import Any

from prizecrew.api.catalogue import CREDIT
from prizecrew.api.pages.stored import Action, Content, Entry, Json
from prizecrew.api.pages.yard import boxes, catalogue, designs, fleets, rosters
from prizecrew.api.pages.yard.yard import YARD, Yard
from prizecrew.app.kinds import DESIGN, FLEET, KINDS, Kind
from prizecrew.app.messages import Response, download
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, tool_page

router = Router()
router.add("GET", DESIGN.url, tool_page(DESIGN, script="shipyard/design"))
router.add("GET", FLEET.url, tool_page(FLEET, script="shipyard/fleet"))

EXPORTS = {
    "toml": (".toml", "application/toml"),
    "ftlibship": (".json", "application/json"),
    "link": (".txt", "text/plain"),
    "pdf": (".pdf", "application/pdf"),
}


class Opening(Action):
    design: str | dict[str, Any]


@router.get("/shipyard")
def page(visit: Visit) -> Response:
    yours = [(entry, kind) for kind in (FLEET, DESIGN) for entry in visit.store.entries(kind.name)]
    return visit.render("shipyard.html", yours=yours, credit=CREDIT)


@router.get("/api/shipyard/choices")
def choices(visit: Visit) -> Json:
    yours = {
        f"{kind.name}s": [{"ref": YARD + entry.id} | _named(entry) for entry in visit.store.entries(kind.name)]
        for kind in (DESIGN, FLEET)
    }
    return yours | {"rosters": rosters.listed(visit.store)} | catalogue.choices(Yard(visit.store))


def _named(entry: Entry) -> dict[str, str]:
    return {"name": entry.title, "url": KINDS[entry.kind].url.format(id=entry.id)}


@router.post("/api/shipyard/reading")
def reading(visit: Visit, box: boxes.Shown) -> Json:
    return boxes.describe(visit.store, box)


@router.get("/api/shipyard/class/{ref}")
def show_class(visit: Visit, ref: str) -> Json:
    return catalogue.show_class(Yard(visit.store), ref)


@router.get("/api/shipyard/export/{ref}/notices")
def export_notices(visit: Visit, ref: str) -> Json:
    """To be shown before the file is saved."""
    return {"notices": catalogue.export(Yard(visit.store), ref, "ftlibship")[2]}


@router.get("/api/shipyard/export/{ref}")
def export(visit: Visit, ref: str, to: catalogue.Export, paper: str = "A4", reference: bool = False) -> Response:
    file, name, _ = catalogue.export(Yard(visit.store), ref, to, paper, reference=reference)
    return download(file, name, *EXPORTS[to])


@router.post("/api/shipyard", creates=True)
def create(visit: Visit, new: catalogue.New) -> Json:
    kind, made = catalogue.made(Yard(visit.store), new)
    return KINDS[kind].create(visit.store, made)


@router.get("/api/shipyard/design/{id}")
def show_design(visit: Visit) -> Json:
    document, followers = DESIGN.get(visit.store, visit.id), Yard(visit.store).fleets_with(visit.id)
    return designs.show(document) | {"revision": document.revision, "fleets": list(map(_named, followers))}


@router.get("/api/shipyard/fleet/{id}")
def show_fleet(visit: Visit) -> Json:
    document = FLEET.get(visit.store, visit.id)
    return fleets.show(Yard(visit.store), document) | {"revision": document.revision}


@router.post("/api/shipyard/design/{id}")
def edit_design(visit: Visit, edit: designs.Edit) -> Json:
    return save_edit(visit, DESIGN, designs.edited, edit)


@router.post("/api/shipyard/fleet/{id}")
def edit_fleet(visit: Visit, edit: fleets.Edit) -> Json:
    return save_edit(visit, FLEET, fleets.edited, edit)


def save_edit(visit: Visit, kind: Kind, edited: Callable[..., tuple[Json, Content]], edit: Action) -> Json:
    """A repeat gets the revision that it first made. With a later one, its editor would undo another's edits."""
    repeat = visit.store.done(visit.id)
    document = kind.get(visit.store, visit.id, None if repeat else edit.revision)
    shown, changed = edited(Yard(visit.store), document, edit)
    return shown | {"revision": edit.revision + 1 if repeat else kind.update(visit.store, document, changed)}


@router.post("/api/shipyard/fleet/{id}/design", creates=True)
def open_design(visit: Visit, opening: Opening) -> Json:
    """One that only this fleet holds is put in the yard, where it can be edited, and the fleet follows it."""
    store, document = visit.store, FLEET.get(visit.store, visit.id, opening.revision)

    def adopt(copy: Content) -> Json:
        made = DESIGN.create(store, copy)
        FLEET.update(store, document, fleets.following(Yard(store), document, opening.design, made["id"]))
        return made

    found = fleets.opened(Yard(store), document, opening.design)
    return DESIGN.link(found) if isinstance(found, str) else store.together(lambda: adopt(found))
