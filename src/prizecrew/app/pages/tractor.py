"""The tractor console: an encounter, one question at a time, and the ships and crews that are saved for it."""

from typing import Any, Literal

from pydantic import BaseModel

from prizecrew.api.pages import tractor
from prizecrew.api.pages import tractor_hangar as saved
from prizecrew.api.pages.stored import Action, Document, Json, MissingError
from prizecrew.api.pages.tractor import StoredEncounter
from prizecrew.app.hangar import StoredHangar
from prizecrew.app.kinds import TRACTOR, TRACTOR_CREW, TRACTOR_SHIP, Kind
from prizecrew.app.live import Live
from prizecrew.app.messages import Response, download
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, start_page, tool_page

SAVED = {"ship": TRACTOR_SHIP, "crew": TRACTOR_CREW}

router = Router()
live = Live(TRACTOR, StoredEncounter)


def _pdf(file: bytes, name: str) -> Response:
    return download(file, name, ".pdf", "application/pdf")


@router.get("/api/tractor/choices")
def choices(visit: Visit) -> Json:
    hangar = StoredHangar(visit.store)
    yours = {
        f"{noun}s": [
            kind.link(entry.id) | {"name": entry.title, "summary": entry.summary, "fields": fields[entry.title]}
            for entry in hangar.entries(kind.name)
            if entry.title in fields
        ]
        for (noun, kind), fields in zip(SAVED.items(), (hangar.ships, hangar.crews), strict=True)
    }
    return tractor.choices() | yours


@router.get("/api/tractor/summary")
def summary(visit: Visit, paper: str = "A4") -> Response:
    return _pdf(tractor.cards(None, paper), "tractor beams")


@router.get("/api/tractor/rules/{rule}")
def rule(visit: Visit, rule: str) -> Json:
    return tractor.rule(rule)


@router.post("/api/tractor/odds")
def odds(visit: Visit, asked: tractor.Asked) -> Json:
    return asked.odds(StoredHangar(visit.store))


@router.post("/api/tractor/fits")
def fits(visit: Visit, wanted: tractor.Wanted) -> Json:
    return wanted.fits(StoredHangar(visit.store))


class Saving(BaseModel):
    kind: Literal["ship", "crew"]
    fields: dict[str, Any]
    overwrite: bool = False


@router.post("/api/tractor/saved", creates=True)
def save(visit: Visit, given: Saving) -> Json:
    kind, hangar = SAVED[given.kind], StoredHangar(visit.store)
    return kind.link(hangar.put(kind.name, saved.content(kind.name, given.fields, hangar), overwrite=given.overwrite))


def _saved(visit: Visit, revision: int | None = None) -> tuple[Kind, Document]:
    stored_as = visit.store.entry(visit.id).kind
    for kind in SAVED.values():
        if kind.name == stored_as:
            return kind, kind.get(visit.store, visit.id, revision)
    raise MissingError("no ship or crew is saved at this address")


@router.get(TRACTOR_SHIP.url)
def saved_page(visit: Visit) -> Response:
    return visit.render("tractor_saved.html", title=_saved(visit)[1].title)


@router.get("/api/tractor/saved/{id}")
def show_saved(visit: Visit) -> Json:
    kind, document = _saved(visit)
    content = saved.imported(kind.name, document.body)
    fields = {"name": content.title} | content.body["fields"]
    return {"kind": saved.NOUNS[kind.name], "fields": fields, "summary": content.summary, "revision": document.revision}


class Edit(Action):
    fields: dict[str, Any]
    mend: bool = False


@router.post("/api/tractor/saved/{id}")
def edit_saved(visit: Visit, edit: Edit) -> Json:
    if not visit.store.done(visit.id):
        (kind, document), hangar = _saved(visit, edit.revision), StoredHangar(visit.store)
        content = saved.content(kind.name, edit.fields, hangar)
        if edit.mend:
            fields = {"name": content.title} | content.body["fields"]
            content = saved.content(kind.name, saved.mended(kind.name, fields))
        hangar.put(kind.name, content, entry=document)
    return show_saved(visit)


@router.get("/api/tractor/saved/{id}/card")
def card(visit: Visit, paper: str = "A4") -> Response:
    TRACTOR_SHIP.get(visit.store, visit.id)
    fields = show_saved(visit)["fields"]
    return _pdf(tractor.cards([fields], paper), fields["name"])


router.add("GET", "/tractor", start_page(TRACTOR))
router.add("GET", "/tractor/{id}", tool_page(TRACTOR, script="tractor/game", look="console"))
router.add("GET", "/api/tractor/{id}", live.show)
router.add("GET", "/api/tractor/{id}/log", live.reading(StoredEncounter.log))
router.add("GET", "/api/tractor/{id}/group", live.reading(StoredEncounter.group, slow=True))
router.add("GET", "/api/tractor/{id}/plans", live.reading(StoredEncounter.plans, slow=True))
router.add("GET", "/api/tractor/{id}/odds", live.reading(StoredEncounter.odds, slow=True))


@router.post("/api/tractor", creates=True)
def start(visit: Visit, setup: tractor.Setup) -> Json:
    return live.create(visit, StoredEncounter.start(setup, StoredHangar(visit.store)))


@router.get("/api/tractor/{id}/cards")
def cards(visit: Visit, paper: str = "A4") -> Response:
    game = live.copy(visit).game
    return _pdf(tractor.cards(game, paper), game.title)


class Roll(Action):
    faces: tractor.Faces


@router.post("/api/tractor/{id}/next-die")
def next_die(visit: Visit, given: Roll) -> Json:
    with live.opened(visit, given.revision) as encounter:
        return encounter.next_die(given.faces)


class Change(Action):
    value: str | int | list[int] | dict[str, Any] | None = None
    ruling: str = ""
    ship: str | None = None
    by: str | None = None
    setting: str = ""


@router.post("/api/tractor/{id}/{change}")
def make(visit: Visit, change: Literal["answer", "rule", "auto", "undo", "keep"], given: Change) -> Json | Response:
    def act(encounter: StoredEncounter) -> None:
        hangar = encounter.game.hangar = StoredHangar(visit.store)
        was_over = encounter.game.over
        if change == "answer":
            encounter.game.answer(given.value)
        elif change == "rule":
            encounter.game.rule(given.ruling, given.ship, given.value, by=given.by, setting=given.setting)
        elif change == "auto":
            encounter.game.play(1, may_end=False)
        elif change == "keep":
            hangar.keep(encounter.game, given.ship)
        else:
            encounter.game.undo()
        if encounter.game.over and not was_over:
            hangar.keep(encounter.game)

    return live.play(visit, given.revision, act)
