"""The companion: two fleets' sheets, kept through a game on a real table."""

from typing import Any, Literal

from pydantic import Field

from prizecrew.api.pages.companion import Setup, StoredCompanion
from prizecrew.api.pages.stored import Action, Json
from prizecrew.app.kinds import COMPANION
from prizecrew.app.live import Live
from prizecrew.app.messages import Response, download
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, start_page, tool_page

router = Router()
live = Live(COMPANION, StoredCompanion)
router.add("GET", "/companion", start_page(COMPANION))
router.add("GET", "/companion/{id}", tool_page(COMPANION, script="companion/game", look="console"))
router.add("GET", "/api/companion/{id}", live.show)
router.add("GET", "/api/companion/{id}/ship/{index}", live.reading(StoredCompanion.ship))
router.add("GET", "/api/companion/{id}/log", live.reading(StoredCompanion.log))
router.add("GET", "/api/companion/{id}/options", live.reading(StoredCompanion.options))
router.add("GET", "/api/companion/{id}/rules/{cited}", live.reading(StoredCompanion.rule))
router.add("POST", "/api/companion/{id}/aim", live.reading(StoredCompanion.aim))
router.add("POST", "/api/companion/{id}/boarding", live.reading(StoredCompanion.boarding))


@router.post("/api/companion", creates=True)
def start(visit: Visit, setup: Setup) -> Json:
    return live.create(visit, StoredCompanion.start(visit.store, setup))


@router.get("/api/companion/{id}/sheets")
def sheets(visit: Visit) -> Response:
    return download(live.copy(visit).game.sheets().pdf(), visit.store.entry(visit.id).title, ".pdf", "application/pdf")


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
