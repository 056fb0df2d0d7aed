"""Starting a companion game."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from prizecrew.api.companion import Companion
from prizecrew.app.pages.companion.stored import KIND, content
from prizecrew.app.pages.shipyard.boxes import Box, Rules, both_sides
from prizecrew.app.shell import Stored, render
from prizecrew.formats import companion as saved

router = APIRouter()


@router.get("/companion")
def setup(request: Request, store: Stored) -> Response:
    return render(request, "companion.html", saved=store.entries(KIND.name), kind=KIND)


class New(BaseModel):
    fleets: tuple[Box, Box]
    rules: Rules = Rules()


@router.post("/api/companion")
def create(store: Stored, new: New) -> dict[str, str]:
    rules = new.rules.read()
    first, second = both_sides(store, new.fleets, rules)
    game = Companion((first.fleet, second.fleet), rules)
    return KIND.create(store, content(game, saved.heading(game)))
