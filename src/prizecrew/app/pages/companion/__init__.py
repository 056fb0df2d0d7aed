"""The companion: two fleets' sheets, kept through a game on a real table."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from prizecrew.api.companion import Companion
from prizecrew.app.pages.companion import setup
from prizecrew.app.pages.companion.stored import KIND, content
from prizecrew.app.pages.shipyard.choices import option_rows
from prizecrew.app.shell import Action, Page, Stored, download, render
from prizecrew.app.store import Document, Store
from prizecrew.formats import companion as saved
from prizecrew.fullthrust.companion import actions
from prizecrew.fullthrust.odds.boarding import boarding_odds
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.views.companion import step_beats
from prizecrew.views.narration import Cast
from prizecrew.views.pages import aiming
from prizecrew.views.pages import companion as view
from prizecrew.views.rulebook import ruling

router = APIRouter()
router.include_router(setup.router)


def _open(store: Store, id: str, revision: int | None = None) -> tuple[Document, Companion]:
    document = KIND.get(store, id, revision)
    return document, saved.reopen(document.body, document.parts, Companion)


@router.get("/companion/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    title = store.entry(id, KIND.name).title
    return render(request, "tool.html", title=title, script="companion/game", look="console")


def _shown(game: Companion, revision: int) -> dict[str, Any]:
    shown: dict[str, Any] = view.game_view(game) | {"revision": revision}
    if shown["last"] and (index := shown["last"]["ship"]) is not None:
        shown["last"]["sheet"] = view.sheet_of(game, game.ship(index))
    return shown


@router.get("/api/companion/{id}", response_model=None)
def show(store: Stored, id: str, unless: int = 0) -> dict[str, Any] | Response:
    """Nothing, while it is still at the revision `unless`."""
    if store.entry(id, KIND.name).revision == unless:
        return Response(status_code=204)
    document, game = _open(store, id)
    return _shown(game, document.revision)


@router.get("/api/companion/{id}/ship/{index}")
def show_ship(store: Stored, id: str, index: int) -> dict[str, Any]:
    _, game = _open(store, id)
    return view.ship_view(game, game.ship(index))


@router.get("/api/companion/{id}/log")
def log(store: Stored, id: str) -> list[dict[str, Any]]:
    _, game = _open(store, id)
    cast = Cast.of(game.battle)
    return [{"turn": step.turn, "beats": step_beats(step, cast)} for step in game.steps]


@router.get("/api/companion/{id}/options")
def options(store: Stored, id: str) -> list[dict[str, Any]]:
    return option_rows(_open(store, id)[1].options)


@router.get("/api/companion/{id}/rules/{rule}")
def explain(store: Stored, id: str, rule: str) -> dict[str, Any]:
    return ruling(rule, _open(store, id)[1].options)


@router.get("/api/companion/{id}/sheets")
def sheets(store: Stored, id: str) -> Response:
    document, game = _open(store, id)
    return download(game.sheets().pdf(), document.title, ".pdf", "application/pdf")


@router.post("/api/companion/{id}/aim")
def aim(store: Stored, id: str, form: aiming.Form) -> dict[str, Any]:
    return aiming.aim_view(_open(store, id)[1], form)


@router.post("/api/companion/{id}/boarding")
def boarding(store: Stored, id: str, board: actions.Board) -> dict[str, Any]:
    _, game = _open(store, id)
    rules = game.battle.rules
    attackers = sum(attack_factors(rules, game.ship(who)) for who in set(board.boarders))
    defenders = defence_factors(rules, game.ship(board.target))
    return {"attackers": attackers, "defenders": defenders, "chance": boarding_odds(attackers, defenders).captured}


class Change(Action):
    action: str = ""
    fields: dict[str, Any] = Field(default={})
    value: Any = None


@router.post("/api/companion/{id}/{change}")
def make(
    store: Stored, id: str, change: Literal["do", "answer", "roll", "undo", "cancel"], given: Change
) -> dict[str, Any]:
    document, game = _open(store, id, given.revision)
    if change == "do":
        game.do(given.action, **given.fields)
    elif change == "answer":
        game.answer(given.value)
    else:
        getattr(game, change)()
    # Only the last action can have changed.
    kept = max(0, min(len(document.parts), len(game.steps)) - 1)
    revision = store.update(id, document.revision, KIND.version, content(game, document.body), parts_kept=kept)
    return _shown(game, revision)


PAGE = Page(
    name="companion",
    label="Companion",
    blurb="For a game with real miniatures. Tap in the dice, and it keeps every ship's sheet.",
    icon="M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    router=router,
    kinds=(KIND,),
)
