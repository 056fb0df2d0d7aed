"""The tractor console: an encounter, one question at a time."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from prizecrew.api.tractor import Encounter
from prizecrew.app.pages.tractor import setup
from prizecrew.app.pages.tractor.stored import KIND, content
from prizecrew.app.shell import Action, Page, Stored, render
from prizecrew.app.store import Store
from prizecrew.dice.typed import MAX_TYPED_DICE
from prizecrew.errors import InputError
from prizecrew.tractor.notation import parse_beams
from prizecrew.views.pages import tractor as view
from prizecrew.views.rule_text import rule_text

router = APIRouter()
router.include_router(setup.router)


def _open(store: Store, id: str, revision: int | None = None) -> Encounter:
    return Encounter.from_json(KIND.get(store, id, revision).body)


@router.get("/tractor/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    return render(request, "tool.html", title=store.entry(id, KIND.name).title, script="tractor/game", look="console")


@router.get("/api/tractor/rules/{rule}")
def explain(rule: str) -> dict[str, Any]:
    return rule_text("tractor-rules", rule)


@router.get("/api/tractor/{id}", response_model=None)
def show(store: Stored, id: str, unless: int = 0) -> dict[str, Any] | Response:
    """Nothing, while it is still at the revision `unless`."""
    if store.entry(id, KIND.name).revision == unless:
        return Response(status_code=204)
    document = KIND.get(store, id)
    return view.game_view(Encounter.from_json(document.body)) | {"revision": document.revision}


@router.get("/api/tractor/{id}/log")
def log(store: Stored, id: str) -> list[dict[str, Any]]:
    return list(map(view.event_view, _open(store, id).events))


@router.get("/api/tractor/{id}/group")
def group(store: Stored, id: str, beams: str, target: str) -> dict[str, Any]:
    game, group, odds = _open(store, id), parse_beams(beams), None
    attacker = view.attacker_choosing(game)
    with suppress(InputError):
        odds = game.odds(attacker, target, plan=[group], rounds=1)
    return view.group_view(game, group, target, odds)


@router.get("/api/tractor/{id}/plans")
def plans(store: Stored, id: str, target: str, goal: str, rounds: int) -> dict[str, Any]:
    game = _open(store, id)
    return view.plans_view(game.odds(view.attacker_choosing(game), target, goal=goal, rounds=rounds), rounds)


class Faces(Action):
    faces: Annotated[list[int], Field(max_length=MAX_TYPED_DICE)]


@router.post("/api/tractor/{id}/next-die")
def next_die(store: Stored, id: str, given: Faces) -> dict[str, Any]:
    return view.next_die(_open(store, id, given.revision), given.faces)


class Change(Action):
    value: str | int | list[int] | None = None
    ruling: str = ""
    ship: str | None = None
    by: str | None = None
    setting: str = ""


@router.post("/api/tractor/{id}/{change}")
def make(store: Stored, id: str, change: Literal["answer", "rule", "auto", "undo"], given: Change) -> dict[str, Any]:
    document = KIND.get(store, id, given.revision)
    game = Encounter.from_json(document.body)
    if change == "answer":
        game.answer(given.value)
    elif change == "rule":
        game.rule(given.ruling, given.ship, given.value, by=given.by, setting=given.setting)
    elif change == "auto":
        game.play(1, may_end=False)
    else:
        game.undo()
    return view.game_view(game) | {"revision": KIND.update(store, document, content(game))}


PAGE = Page(
    name="tractor",
    label="Tractor",
    blurb="Run a tractor-beam encounter: group the cannons, see the odds, and drain her Power.",
    icon="M3 12l17-7M3 12l17 7M9 9.5a7 7 0 0 1 0 5M14 7.5a12 12 0 0 1 0 9M20 10l2 2-2 2-2-2z",
    router=router,
    kinds=(KIND,),
)
