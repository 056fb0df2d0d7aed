"""The tractor console: an encounter, one question at a time."""

from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from prizecrew.api.tractor import Encounter, Options, Scenario, Size, presets
from prizecrew.dice.source import fresh_seed
from prizecrew.dice.typed import MAX_TYPED_DICE
from prizecrew.formats import tractor as saved
from prizecrew.formats.files import parse_toml
from prizecrew.tractor.notation import parse_beams
from prizecrew.views.rule_text import rule_text
from prizecrew.views.tractor import GOALS
from prizecrew.web.pages.tractor import view
from prizecrew.web.shell import Action, Kind, Page, Stored, render
from prizecrew.web.store import Content, Store

router = APIRouter()

OPTION_LABELS = {
    "snare_against": "A snare takes half of Power",
    "deactivate_on": "Deactivation counts damage by",
    "support_reading": "Reading of the supports' bonus",
    "group_penalty": "The group penalty needs",
    "bonus_snares": "The flat bonus counts toward a snare",
    "to_hit": "Roll to hit",
    "aces": "Damage dice ace",
    "joker_bonus": "A Joker gives +2",
    "edition": "Edition",
}


def _content(game: Encounter) -> Content:
    return Content(game.scenario.title, view.standing_text(game), game.to_json())


def _reseeded(data: dict[str, Any]) -> dict[str, Any]:
    """Every roll and card so far is stored as it fell, so a file that comes or goes can have a seed of its own."""
    return data | {"seed": fresh_seed()}


KIND = Kind(
    name="tractor",
    label="Tractor",
    version=saved.VERSION,
    url="/tractor/{id}",
    format=saved.FORMAT,
    from_file=lambda data: _content(Encounter.from_json(_reseeded(data))),
    to_file=lambda document: _reseeded(document.body),
)


def _open(store: Store, id: str) -> Encounter:
    return Encounter.from_json(KIND.get(store, id).body)


@router.get("/tractor")
def setup(request: Request, store: Stored) -> Response:
    return render(request, "tractor.html", saved=store.entries(KIND.name), kind=KIND)


@router.get("/tractor/{id}")
def page(request: Request, store: Stored, id: str) -> Response:
    return render(request, "tool.html", title=store.entry(id, KIND.name).title, script="tractor/game", look="console")


@router.get("/api/tractor/choices")
def choices() -> dict[str, Any]:
    options = [
        {
            "name": name,
            "label": f"{OPTION_LABELS.get(name, name)} ({field.title})",
            "values": list(map(str, get_args(field.annotation))) or ["on", "off"],
            "value": ("on" if field.default else "off") if field.annotation is bool else field.default,
        }
        for name, field in Options.model_fields.items()
    ]
    ships = [{"id": each.id, "side": each.side, "note": each.note, "fields": each.fields} for each in presets.ships()]
    sizes = list(map(str, Size))
    return {"examples": presets.EXAMPLES, "presets": ships, "sizes": sizes, "goals": list(GOALS), "options": options}


@router.get("/api/tractor/rules/{rule}")
def explain(rule: str) -> dict[str, Any]:
    return rule_text("tractor-rules", rule)


class New(BaseModel):
    """An encounter's fields, or the `text` of its file."""

    scenario: dict[str, Any] = {}
    text: str | None = None


@router.post("/api/tractor")
def create(store: Stored, new: New) -> dict[str, str]:
    fields = new.scenario if new.text is None else parse_toml(new.text, "that file")
    return KIND.create(store, _content(Encounter(Scenario.read(fields))))


@router.get("/api/tractor/{id}")
def show(store: Stored, id: str) -> dict[str, Any]:
    document = KIND.get(store, id)
    return view.game_view(Encounter.from_json(document.body)) | {"revision": document.revision}


@router.get("/api/tractor/{id}/log")
def log(store: Stored, id: str) -> list[dict[str, Any]]:
    return list(map(view.event_view, _open(store, id).events))


@router.get("/api/tractor/{id}/group")
def group(store: Stored, id: str, beams: str, target: str) -> dict[str, Any]:
    return view.group_view(_open(store, id), parse_beams(beams), target)


@router.get("/api/tractor/{id}/plans")
def plans(store: Stored, id: str, target: str, goal: str, rounds: int) -> dict[str, Any]:
    return view.plans_view(_open(store, id), target, goal, rounds)


class Faces(BaseModel):
    faces: Annotated[list[int], Field(max_length=MAX_TYPED_DICE)]


@router.post("/api/tractor/{id}/next-die")
def next_die(store: Stored, id: str, given: Faces) -> dict[str, Any]:
    return view.next_die(_open(store, id), given.faces)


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
    return view.game_view(game) | {"revision": KIND.update(store, document, _content(game))}


PAGE = Page(
    name="tractor",
    label="Tractor",
    blurb="Run a tractor-beam encounter: group the cannons, see the odds, and drain her Power.",
    icon="M3 12l17-7M3 12l17 7M9 9.5a7 7 0 0 1 0 5M14 7.5a12 12 0 0 1 0 9M20 10l2 2-2 2-2-2z",
    router=router,
    kinds=(KIND,),
)
