"""A tractor encounter as it is saved."""

from typing import Any

from prizecrew.api.tractor import Encounter
from prizecrew.app.shell import Kind
from prizecrew.app.store import Content
from prizecrew.dice.source import fresh_seed
from prizecrew.formats import tractor as saved
from prizecrew.views.pages import tractor as view


def content(game: Encounter) -> Content:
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
    from_file=lambda data: content(Encounter.from_json(_reseeded(data))),
    to_file=lambda document: _reseeded(document.body),
)
