"""The companion: two fleets' sheets, kept through a game on a real table."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from prizecrew.api.companion import Companion
from prizecrew.dice.source import fresh_seed
from prizecrew.formats import companion as saved
from prizecrew.fullthrust.companion import actions
from prizecrew.fullthrust.odds.boarding import boarding_odds
from prizecrew.fullthrust.rules.boarding import attack_factors, defence_factors
from prizecrew.views.companion import step_beats
from prizecrew.views.narration import Cast
from prizecrew.views.rulebook import ruling
from prizecrew.web.pages.companion import view
from prizecrew.web.pages.shipyard import stored
from prizecrew.web.pages.shipyard.choices import option_rows
from prizecrew.web.shell import Action, Kind, Page, Stored, download, render
from prizecrew.web.store import Content, Document, Store

router = APIRouter()


def _content(game: Companion, heading: dict[str, Any]) -> Content:
    """Each action is a part, so that a long game's are not written again."""
    title = " against ".join(side.name for side in game.battle.sides)
    body = heading | {"position": game.position}
    return Content(title, view.outcome(game.battle), body, [vars(step) for step in game.steps])


def _from_file(data: Any) -> Content:
    game = Companion.from_json(data)
    game.seed = fresh_seed()
    return _content(game, saved.heading(game))


def _to_file(document: Document) -> dict[str, Any]:
    """Every die so far is stored as its face, so the file can have a seed of its own."""
    return dict(document.body, seed=fresh_seed(), steps=document.parts)


KIND = Kind(
    name="companion",
    label="Companion",
    version=saved.VERSION,
    url="/companion/{id}",
    format=saved.FORMAT,
    from_file=_from_file,
    to_file=_to_file,
)


def _open(store: Store, id: str, revision: int | None = None) -> tuple[Document, Companion]:
    document = KIND.get(store, id, revision)
    return document, saved.reopen(document.body, document.parts, Companion)


@router.get("/companion")
def setup(request: Request, store: Stored) -> Response:
    return render(request, "companion.html", saved=store.entries(KIND.name), kind=KIND)


@router.get("/companion/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    title = store.entry(id, KIND.name).title
    return render(request, "tool.html", title=title, script="companion/game", look="console")


class New(BaseModel):
    fleets: tuple[str, str]
    rules: stored.Rules = stored.Rules()


@router.post("/api/companion")
def create(store: Stored, new: New) -> dict[str, str]:
    rules = new.rules.read()
    game = Companion((stored.fleet(store, new.fleets[0], rules), stored.fleet(store, new.fleets[1], rules)), rules)
    return KIND.create(store, _content(game, saved.heading(game)))


def _shown(game: Companion, revision: int) -> dict[str, Any]:
    shown: dict[str, Any] = view.game_view(game) | {"revision": revision}
    if shown["last"] and (index := shown["last"]["ship"]) is not None:
        shown["last"]["sheet"] = view.sheet_of(game, game.ship(index))
    return shown


@router.get("/api/companion/{id}")
def show(store: Stored, id: str) -> dict[str, Any]:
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
def aim(store: Stored, id: str, fire: actions.Fire) -> dict[str, Any]:
    return view.aim_view(_open(store, id)[1], fire)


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
    revision = store.update(id, document.revision, KIND.version, _content(game, document.body), parts_kept=kept)
    return _shown(game, revision)


PAGE = Page(
    name="companion",
    label="Companion",
    blurb="For a game with real miniatures. Tap in the dice, and it keeps every ship's sheet.",
    icon="M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    router=router,
    kinds=(KIND,),
)
