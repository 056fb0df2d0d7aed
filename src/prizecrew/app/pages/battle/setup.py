"""Starting a battle: the form, and the quick start."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from prizecrew.api.battles import engagement
from prizecrew.api.games import Game
from prizecrew.app.pages.battle.sitting import KIND, Mode, Seating, check_size, content, new_token
from prizecrew.app.pages.shipyard.boxes import Box, Rules, both_sides
from prizecrew.app.shell import Stored, render
from prizecrew.app.store import Store
from prizecrew.errors import IllegalError
from prizecrew.formats.games import secret_seed
from prizecrew.formats.scenarios import SHIPPED, shipped_scenario
from prizecrew.fullthrust.captains.roster import CAPTAINS, captain_name
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.scenario import MEETING

USUAL_FLEETS = (
    "Reaver (gargoyle), Marauder (troll), Cutpurse (hobgoblin)",
    "Groza (beijing/b), Sokol (tibet), Zvezda (warsaw)",
)
SKIRMISH = replace(
    MEETING,
    name="Skirmish",
    about="ORC raiders have run down a patrol. The fleets start close enough to open fire in the first turn.",
    sides=(
        replace(MEETING.sides[0], x=(-17, -15), velocity=(4, 6), spacing=5),
        replace(MEETING.sides[1], x=(15, 17), velocity=(4, 6), spacing=5),
    ),
)
TEMPERS = {
    "veteran": "Keeps the range, and concentrates fire",
    "admiral": "Thinks ahead: the hardest to beat",
    "pirate": "Cripples, closes and boards",
    "charger": "Comes straight at you",
    "random": "Does anything legal",
}

router = APIRouter()


class Setup(BaseModel):
    scenario: str = "meeting"
    fleets: tuple[Box, Box] = (Box(), Box())
    rules: Rules = Rules()
    mode: Mode = "captain"
    captain: str = "veteran"
    side: Literal[0, 1] = 0
    seed: Annotated[int, Field(ge=0, lt=2**128)] | None = None


@router.get("/battle")
def form(request: Request) -> Response:
    scenarios = {key: shipped_scenario(key) for key in SHIPPED}
    captains = {name: TEMPERS.get(name, "") for name in CAPTAINS}
    usual, lan = USUAL_FLEETS, request.app.state.lan
    return render(request, "battle_setup.html", scenarios=scenarios, captains=captains, usual=usual, lan=lan)


@router.post("/api/battle/quick")
def quick(store: Stored) -> dict[str, str]:
    return _start(store, engagement(*USUAL_FLEETS, scenario=SKIRMISH), Setup())


@router.post("/api/battle")
def start(store: Stored, setup: Setup) -> dict[str, str]:
    scenario, options = shipped_scenario(setup.scenario), setup.rules.read()
    first, second = both_sides(store, setup.fleets, options, scenario)
    return _start(store, engagement(first.fleet, second.fleet, scenario=scenario, options=options), setup)


def _start(store: Store, engaged: Engagement, setup: Setup) -> dict[str, str]:
    check_size(engaged)
    if setup.seed is not None and setup.mode == "friend":
        raise IllegalError("a shared game's seed cannot be chosen, since whoever chose it would know the dice")
    bot = captain_name(setup.captain) if setup.mode == "captain" else None
    captains = [None if side == setup.side else bot for side in (0, 1)]
    game = Game(engaged, captains, secret_seed() if setup.seed is None else setup.seed)
    seating = Seating(setup.mode, setup.side, new_token() if setup.mode == "friend" else "")
    return KIND.create(store, content(game, seating))
