"""Positions in which a fleet could wait for ever."""

import pytest

from prizecrew.api.battles import engagement
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.turn.phases import fight


@pytest.mark.parametrize("fleet", ["2 mistral", "4 lenov", "2 huron", "ettin (interceptor fighters)"])
def test_a_halted_fleet_goes_to_fight_an_enemy_that_waits_out_of_reach(fleet):
    story = Story()
    battle = engagement(fleet, "2 gremlin").start(1, 0, [Veteran(), Captain()], story)
    for side, x, course in zip(battle.sides, (-22.0, 22.0), (3, 9), strict=True):
        for place, ship in enumerate(side.ships):
            ship.x, ship.y, ship.velocity = x, float(place), 0
            ship.head(course)
    fight(battle)
    assert any(event.name() == "attacked" for event in story.events)
