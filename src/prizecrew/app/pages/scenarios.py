"""The user's own scenarios, their editor, and any scenario's briefing."""

from typing import Annotated

from pydantic import Field

from prizecrew.api.pages.scenarios import editing
from prizecrew.api.pages.scenarios.drafts import Draft
from prizecrew.api.pages.stored import Json
from prizecrew.api.pages.yard.yard import Yard
from prizecrew.app.kinds import SCENARIO
from prizecrew.app.messages import Response, content, download
from prizecrew.app.pages.shipyard import save_edit
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, tool_page

Seed = Annotated[int, Field(ge=0, lt=2**53)]

router = Router()
router.add("GET", SCENARIO.url, tool_page(SCENARIO, script="scenarios/editor", look="page wide"))
router.add("GET", "/api/scenarios/vocabulary", lambda visit: editing.vocabulary())


@router.get("/scenarios")
def page(visit: Visit) -> Response:
    return visit.render("scenarios.html", yours=visit.store.entries(SCENARIO.name), shipped=editing.shipped())


@router.post("/api/scenarios", creates=True)
def create(visit: Visit, new: editing.New) -> Json:
    return SCENARIO.create(visit.store, editing.made(Yard(visit.store), new))


@router.post("/api/scenarios/reading")
def reading(visit: Visit, file: editing.Text) -> Json:
    return {"draft": Draft.from_text(file.text).to_json()}


@router.post("/api/scenarios/ships")
def add_ships(visit: Visit, addition: editing.Addition) -> Json:
    return editing.with_ships_added(Yard(visit.store), addition)


@router.get("/api/scenarios/{id}")
def show(visit: Visit) -> Json:
    document = SCENARIO.get(visit.store, visit.id)
    return editing.show(document) | {"revision": document.revision}


@router.post("/api/scenarios/{id}")
def edit(visit: Visit, edit: editing.Edit) -> Json:
    return save_edit(visit, SCENARIO, editing.edited, edit)


@router.get("/api/scenarios/{id}/file")
def file(visit: Visit, save: bool = False) -> Json | Response:
    document = SCENARIO.get(visit.store, visit.id)
    text = editing.draft_of(document.body).to_text()
    return download(text, document.title, ".toml", "application/toml") if save else {"text": text}


@router.get("/scenarios/{ref}/briefing")
def briefing(visit: Visit, ref: str, seed: Seed = 1) -> Response:
    made = editing.briefed(Yard(visit.store), ref, seed)
    terms = made.brief.engagement.scenario
    return visit.render("briefing.html", brief=made.brief, terms=terms, ref=ref, map=made.map().svg())


@router.get("/scenarios/{ref}/map")
def chart(visit: Visit, ref: str, seed: Seed = 1) -> Response:
    return content(editing.briefed(Yard(visit.store), ref, seed).map().svg(), "image/svg+xml")


@router.get("/scenarios/{ref}/pdf")
def pdf(visit: Visit, ref: str, seed: Seed = 1, paper: str = "A4") -> Response:
    made = editing.briefed(Yard(visit.store), ref, seed, paper)
    return download(made.pdf(), made.brief.engagement.scenario.name, ".pdf", "application/pdf")
