"""Starting a companion game."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from prizecrew.api.companion import Companion
from prizecrew.formats import companion as saved
from prizecrew.web.pages.companion.stored import KIND, content
from prizecrew.web.pages.shipyard import stored
from prizecrew.web.shell import Stored, render

router = APIRouter()


@router.get("/companion")
def setup(request: Request, store: Stored) -> Response:
    return render(request, "companion.html", saved=store.entries(KIND.name), kind=KIND)


class New(BaseModel):
    fleets: tuple[str, str]
    rules: stored.Rules = stored.Rules()


@router.post("/api/companion")
def create(store: Stored, new: New) -> dict[str, str]:
    rules = new.rules.read()
    game = Companion((stored.fleet(store, new.fleets[0], rules), stored.fleet(store, new.fleets[1], rules)), rules)
    return KIND.create(store, content(game, saved.heading(game)))
