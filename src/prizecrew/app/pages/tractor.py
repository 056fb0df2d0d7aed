"""The tractor console: an encounter, one question at a time."""

from typing import Literal

from prizecrew.api.pages import tractor
from prizecrew.api.pages.stored import Action, Json
from prizecrew.api.pages.tractor import StoredEncounter
from prizecrew.app.kinds import TRACTOR
from prizecrew.app.live import Live
from prizecrew.app.messages import Response
from prizecrew.app.routing import Router
from prizecrew.app.shell import Page, Visit, start_page, tool_page

router = Router()
live = Live(TRACTOR, StoredEncounter)
router.add("GET", "/tractor", start_page(TRACTOR))
router.add("GET", "/tractor/{id}", tool_page(TRACTOR, script="tractor/game", look="console"))
router.add("GET", "/api/tractor/choices", lambda visit: tractor.choices())
router.add("GET", "/api/tractor/{id}", live.show)
router.add("GET", "/api/tractor/{id}/log", live.reading(StoredEncounter.log))
router.add("GET", "/api/tractor/{id}/group", live.reading(StoredEncounter.group, slow=True))
router.add("GET", "/api/tractor/{id}/plans", live.reading(StoredEncounter.plans, slow=True))


@router.post("/api/tractor", creates=True)
def start(visit: Visit, setup: tractor.Setup) -> Json:
    return live.create(visit, StoredEncounter.start(setup))


@router.get("/api/tractor/rules/{rule}")
def rule(visit: Visit, rule: str) -> Json:
    return tractor.rule(rule)


class Roll(Action):
    faces: tractor.Faces


@router.post("/api/tractor/{id}/next-die")
def next_die(visit: Visit, given: Roll) -> Json:
    with live.opened(visit, given.revision) as encounter:
        return encounter.next_die(given.faces)


class Change(Action):
    value: str | int | list[int] | None = None
    ruling: str = ""
    ship: str | None = None
    by: str | None = None
    setting: str = ""


@router.post("/api/tractor/{id}/{change}")
def make(visit: Visit, change: Literal["answer", "rule", "auto", "undo"], given: Change) -> Json | Response:
    def act(encounter: StoredEncounter) -> None:
        if change == "answer":
            encounter.game.answer(given.value)
        elif change == "rule":
            encounter.game.rule(given.ruling, given.ship, given.value, by=given.by, setting=given.setting)
        elif change == "auto":
            encounter.game.play(1, may_end=False)
        else:
            encounter.game.undo()

    return live.play(visit, given.revision, act)


PAGE = Page(
    name="tractor",
    label="Tractor",
    blurb="Run a tractor-beam encounter: group the cannons, see the odds, and drain her Power.",
    icon="M3 12l17-7M3 12l17 7M9 9.5a7 7 0 0 1 0 5M14 7.5a12 12 0 0 1 0 9M20 10l2 2-2 2-2-2z",
    routes=router.routes,
)
