"""The companion: two fleets' sheets, kept through a game on a real table."""

from typing import Any, Literal

from pydantic import Field

from prizecrew.api.pages.companion import Aim, Board, Setup, StoredCompanion
from prizecrew.api.pages.stored import Json
from prizecrew.app.kinds import COMPANION
from prizecrew.app.live import Live
from prizecrew.app.messages import Response, download
from prizecrew.app.routing import Router
from prizecrew.app.shell import Action, Page, Visit

router = Router()
live = Live(COMPANION, StoredCompanion)
router.get("/api/companion/{id}")(live.show)


@router.get("/companion")
def form(visit: Visit) -> Response:
    return visit.start_page(COMPANION)


@router.post("/api/companion", creates=True)
def start(visit: Visit, setup: Setup) -> Json:
    return live.create(visit, StoredCompanion.start(visit.store, setup))


@router.get("/companion/{id}")
def page(visit: Visit) -> Response:
    return visit.tool_page(COMPANION, "companion/game", look="console")


@router.get("/api/companion/{id}/ship/{index}")
def ship(visit: Visit, index: int) -> Json:
    with live.opened(visit) as companion:
        return companion.ship(index)


@router.get("/api/companion/{id}/log")
def log(visit: Visit) -> list[Json]:
    with live.opened(visit) as companion:
        return companion.log()


@router.get("/api/companion/{id}/options")
def options(visit: Visit) -> list[Json]:
    with live.opened(visit) as companion:
        return companion.options()


@router.get("/api/companion/{id}/rules/{rule}")
def rule(visit: Visit, rule: str) -> Json:
    with live.opened(visit) as companion:
        return companion.rule(rule)


@router.get("/api/companion/{id}/sheets")
def sheets(visit: Visit) -> Response:
    return download(live.copy(visit).game.sheets().pdf(), visit.store.entry(visit.id).title, ".pdf", "application/pdf")


@router.post("/api/companion/{id}/aim")
def aim(visit: Visit, form: Aim) -> Json:
    with live.opened(visit) as companion:
        return companion.aim(form)


@router.post("/api/companion/{id}/boarding")
def boarding(visit: Visit, form: Board) -> Json:
    with live.opened(visit) as companion:
        return companion.boarding(form)


class Change(Action):
    action: str = ""
    fields: dict[str, Any] = Field(default={})
    value: Any = None


@router.post("/api/companion/{id}/{change}")
def make(visit: Visit, change: Literal["do", "answer", "roll", "undo", "cancel"], given: Change) -> Json | Response:
    def act(companion: StoredCompanion) -> None:
        if change == "do":
            companion.game.do(given.action, **given.fields)
        elif change == "answer":
            companion.game.answer(given.value)
        else:
            getattr(companion.game, change)()

    return live.play(visit, given.revision, act)


PAGE = Page(
    name="companion",
    label="Companion",
    blurb="For a game with real miniatures. Tap in the dice, and it keeps every ship's sheet.",
    icon="M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    routes=router.routes,
)
