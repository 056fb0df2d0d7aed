"""Starting a tractor encounter."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from prizecrew.api.tractor import Encounter, Options, Scenario, Size, presets
from prizecrew.app.pages.tractor.stored import KIND, content
from prizecrew.app.shell import Stored, render
from prizecrew.formats.files import parse_toml
from prizecrew.views.tractor import GOALS

router = APIRouter()

# Each option's label, then its values' labels.
_SWITCH = {"on": "yes", "off": "no"}
OPTION_WORDS = {
    "snare_against": ("A snare takes over half of", {"max": "full Power", "available": "the Power available"}),
    "deactivate_on": (
        "Toward a shutdown, count",
        {"drain": "all drain", "round": "one round's damage", "attack": "one attack's damage"},
    ),
    "support_reading": (
        "The supports' bonus is",
        {"1": "the first's dice, then ranks", "2": "the lead's dice, deflected", "3": "the supports' dice, deflected"},
    ),
    "group_penalty": (
        "The group penalty is for",
        {"leads": "two or more leads", "any": "any two cannons", "per-lead": "each lead after the first"},
    ),
    "bonus_snares": ("The flat bonus counts toward a snare", _SWITCH),
    "to_hit": (
        "To hit",
        {"gunner": "a gunner rolls", "always": "beams always hit", "no-raise": "a gunner rolls, with no raise die"},
    ),
    "aces": ("Damage dice ace", _SWITCH),
    "joker_bonus": ("A Joker gives +2", _SWITCH),
    "edition": ("Edition", {"swex": "Explorer's Edition", "swade": "Adventure Edition"}),
}
GOAL_WORDS = {
    "deactivate": "Shut her down",
    "snare": "Snare her",
    "hold": "Snare or shut down",
    "stop-jump": "Stop her jump",
}


@router.get("/tractor")
def setup(request: Request, store: Stored) -> Response:
    return render(request, "tractor.html", saved=store.entries(KIND.name), kind=KIND)


@router.get("/api/tractor/choices")
def choices() -> dict[str, Any]:
    options = [
        {
            "name": name,
            "label": f"{OPTION_WORDS[name][0]} ({field.title})",
            "values": list(OPTION_WORDS[name][1].items()),
            "value": ("on" if field.default else "off") if field.annotation is bool else field.default,
        }
        for name, field in Options.model_fields.items()
    ]
    ships = [{"id": each.id, "side": each.side, "note": each.note, "fields": each.fields} for each in presets.ships()]
    sizes, goals = list(map(str, Size)), [[goal, GOAL_WORDS[goal]] for goal in GOALS]
    return {"examples": presets.EXAMPLES, "presets": ships, "sizes": sizes, "goals": goals, "options": options}


class New(BaseModel):
    """An encounter's fields, or the `text` of its file."""

    scenario: dict[str, Any] = {}
    text: str | None = None


@router.post("/api/tractor")
def create(store: Stored, new: New) -> dict[str, str]:
    fields = new.scenario if new.text is None else parse_toml(new.text, "that file")
    return KIND.create(store, content(Encounter(Scenario.read(fields))))
