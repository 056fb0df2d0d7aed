"""Starting a tractor encounter."""

from typing import Any, get_args

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from prizecrew.api.tractor import Encounter, Options, Scenario, Size, presets
from prizecrew.formats.files import parse_toml
from prizecrew.views.tractor import GOALS
from prizecrew.web.pages.tractor.stored import KIND, content
from prizecrew.web.shell import Stored, render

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


@router.get("/tractor")
def setup(request: Request, store: Stored) -> Response:
    return render(request, "tractor.html", saved=store.entries(KIND.name), kind=KIND)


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


class New(BaseModel):
    """An encounter's fields, or the `text` of its file."""

    scenario: dict[str, Any] = {}
    text: str | None = None


@router.post("/api/tractor")
def create(store: Stored, new: New) -> dict[str, str]:
    fields = new.scenario if new.text is None else parse_toml(new.text, "that file")
    return KIND.create(store, content(Encounter(Scenario.read(fields))))
