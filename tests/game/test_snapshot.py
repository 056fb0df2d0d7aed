"""A position that has been through JSON plays on exactly as the original does."""

import pytest
from on_disk import through_json

from prizecrew.api.battles import engagement
from prizecrew.errors import InputError
from prizecrew.formats.games import engagement_from_record, engagement_to_record
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.turn.phases import play_turn


@pytest.mark.parametrize(
    "setting",
    [
        {"first": "ettin, gargoyle", "second": "bonaparte, roma", "options": "table_edge=may_return"},
        {"scenario": "convoy"},
        {"scenario": "incursion", "options": "ship_fire=simultaneous"},
    ],
)
def test_a_restored_position_plays_on_the_same(setting):
    engaged = engagement(**setting)
    reread = engagement_from_record(through_json(engagement_to_record(engaged)))
    assert reread == engaged
    story = Story()
    battle = engaged.start(3, 1, [Veteran(), Veteran()], story)
    while not battle.over:
        echo = Story()
        restored = snapshot.from_record(through_json(snapshot.to_record(battle, engaged)), reread, echo)
        restored.dice, restored.luck = battle.dice, battle.luck
        for side in restored.sides:
            side.captain = Veteran()
        story.events.clear()
        play_turn(battle)
        play_turn(restored)
        assert echo.events == story.events
        assert snapshot.to_record(restored, reread) == snapshot.to_record(battle, engaged)


@pytest.mark.parametrize(
    "damage", [{"course": 13}, {"x": float("nan")}, {"x": "1"}, {"damage": 999}, {"systems": {"99": {}}}, {"name": "x"}]
)
def test_a_damaged_record_names_the_ship(damage):
    engaged = engagement("troll", "roma")
    record = snapshot.to_record(engaged.mustered, engaged)
    record["ships"][1] |= damage
    with pytest.raises(InputError, match="Roma"):
        snapshot.from_record(record, engaged)
