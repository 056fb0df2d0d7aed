"""The first game: Reaver takes a ship, and then the sides are swapped. Rules and captains are the usual ones."""

from dataclasses import replace
from functools import cache

from prizecrew.api.battles import engagement
from prizecrew.api.games import Game
from prizecrew.formats.scenarios import shipped_scenario
from prizecrew.fullthrust.engagement import Engagement

NAME = "First game"
ABOUT = "Reaver comes up astern of a lone destroyer. The dice are the same every time, chosen to show what EMP can do."
QUARRY = 'waldburg "Adler"'
# With these dice, taking every suggestion shorts out her drive and takes her, from either seat.
SEED = 12


@cache
def _engagement() -> Engagement:
    raid = shipped_scenario("reaver")
    sides = replace(raid.sides[0], fleet="Reaver (gargoyle)"), replace(raid.sides[1], name="NSL", fleet=QUARRY)
    return engagement(scenario=replace(raid, name=NAME, about=ABOUT, sides=sides))


def begin(side: int, seed: int = SEED) -> Game:
    roles = _engagement().scenario.sides
    return Game(_engagement(), [None if each == side else roles[each].captain for each in (0, 1)], seed)


def is_lesson(game: Game) -> bool:
    """Known by its terms, so that it still is one after an export."""
    scenario = game.engagement.scenario
    return (scenario.name, scenario.about, len(game.battle.ships), len(game.people)) == (NAME, ABOUT, 2, 1)
