"""Starting a battle: the form, and the quick start."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from prizecrew.api.battles import engagement
from prizecrew.api.games import Game
from prizecrew.api.pages.battle import LEVELS, Mode, Seating, StoredBattle, check_size, new_token
from prizecrew.api.pages.stored import Json, Shelf
from prizecrew.api.pages.yard.boxes import Box, Terms, both_sides
from prizecrew.api.pages.yard.yard import Yard
from prizecrew.errors import IllegalError
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.captains.roster import CAPTAINS, DOCTRINES, captain_name
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.scenario import MEETING

USUAL_FLEETS = (
    "Reaver (gargoyle), Marauder (troll), Cutpurse (hobgoblin)",
    "Groza (beijing/b), Sokol (tibet), Zvezda (tibet)",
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
    "veteran": "Suits its plan to both fleets",
    "admiral": "Thinks ahead: the hardest to beat",
    "pirate": "Cripples, closes and boards",
    "disabler": "Plans its battle round its EMP",
    "charger": "Comes straight at you",
    "random": "Does anything legal",
}
MOVEMENTS = {
    "cinematic": ("Cinematic", "Ships go the way that they point."),
    "vector_fb1": ("Vector FB1", "Ships drift. Thrusters add half as much again to the drive."),
    "vector_fb2": ("Vector FB2", "Ships drift. Burns, turns and pushes share one thrust rating."),
}


class Setup(Terms):
    fleets: tuple[Box, Box] = (Box(), Box())
    mode: Mode = "captain"
    captain: str = LEVELS["normal"]
    side: Literal[0, 1] = 0
    seed: Annotated[int, Field(ge=0, lt=2**128)] | None = None


def choices(shelf: Shelf) -> Json:
    return {
        "scenarios": Yard(shelf).scenarios(),
        "levels": LEVELS,
        "captains": {name: TEMPERS.get(name) or DOCTRINES.get(name, "").capitalize() for name in CAPTAINS},
        "movements": MOVEMENTS,
        "usual": USUAL_FLEETS,
    }


def quick() -> StoredBattle:
    first, second = (parse_fleet(text, notify=lambda notice: None) for text in USUAL_FLEETS)
    return _start(engagement(first, second, scenario=SKIRMISH), Setup())


def start(shelf: Shelf, setup: Setup) -> StoredBattle:
    scenario, options = setup.read_terms(shelf)
    first, second = both_sides(shelf, setup.fleets, options, scenario)
    return _start(engagement(first.fleet, second.fleet, scenario=scenario, options=options), setup)


def _start(engaged: Engagement, setup: Setup) -> StoredBattle:
    check_size(engaged)
    if setup.seed is not None and setup.mode == "friend":
        raise IllegalError("a shared game's seed cannot be chosen, since whoever chose it would know the dice")
    bot = captain_name(setup.captain) if setup.mode == "captain" else None
    captains = [None if side == setup.side else bot for side in (0, 1)]
    game = Game(engaged, captains, setup.seed)
    return StoredBattle(game, Seating(setup.mode, setup.side, new_token() if setup.mode == "friend" else ""))
