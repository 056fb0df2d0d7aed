"""A companion game as the store keeps it."""

from typing import Any

from prizecrew.api.companion import Companion
from prizecrew.app.shell import Kind
from prizecrew.app.store import Content, Document
from prizecrew.dice.source import fresh_seed
from prizecrew.formats import companion as saved
from prizecrew.views.pages import companion as view


def content(game: Companion, heading: dict[str, Any]) -> Content:
    """Each action is a part, so that a long game's are not written again."""
    title = " against ".join(side.name for side in game.battle.sides)
    body = heading | {"position": game.position}
    return Content(title, view.outcome(game.battle), body, [step.to_record() for step in game.steps])


def _from_file(data: Any) -> Content:
    game = Companion.from_json(data)
    game.seed = fresh_seed()
    return content(game, saved.heading(game))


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
