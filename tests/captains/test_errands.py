"""The default captain does what objectives and missions ask, under each system of movement."""

import math

import pytest

from prizecrew.api.battles import engagement
from prizecrew.formats.scenarios import scenario_from_record
from prizecrew.fullthrust.captains.roster import CAPTAINS, appoint
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.ship import JUMPED, PRIZE, RETREATED
from prizecrew.fullthrust.turn.phases import play_turn

SEEDS = range(3)
# It keeps its side in the battle, and is out of everyone's way.
BYSTANDER = {"fleet": "Idler (bulk carrier)", "x": 55, "y": 40}
CRIPPLE = {"damage": "no drive, ftl, 2 fire control", "repairs": False}
ANY_WAY = {"course": 12, "course_spread": 6, "velocity": [0, 6]}

pytestmark = pytest.mark.parametrize("movement", ["cinematic", "vector_fb1", "vector_fb2"])


def side(*groups, **objective):
    return {"group": list(groups), "objective": objective.pop("all", [objective] if objective else [])}


def fought(movement, ours, theirs=None, *, enemy=Captain, captain="veteran", each_turn=None, options=(), **more):
    """Battles in which the first side is the captain's, and none of its orders is void."""
    options = {"movement": movement, "fleet_morale": "off", **dict(options)}
    record = {"table": [120, 90], "turns": 16, "options": options, "side": [ours, theirs or side(BYSTANDER)]} | more
    engaged = engagement(scenario=scenario_from_record(record))
    for seed in SEEDS:
        story = Story()
        battle = engaged.start(seed, 0, [appoint(captain), appoint(enemy)], story)
        while not battle.over:
            play_turn(battle)
            if each_turn:
                each_turn(battle)
        assert [event for event in story.events if event.name() == "order_void"] == []
        yield battle


def named(battle, name):
    return next(ship for ship in battle.ships if ship.name == name)


def won_by_objectives(battles):
    """With the enemy still there, since a side that holds the field has its way in everything."""
    ends = [(battle.winner, battle.sides[1].present) for battle in battles]
    return ends == [(0, True)] * len(SEEDS)


def test_it_reaches_a_place_behind_a_planet(movement):
    ours = side({"fleet": "troll", "x": -40, **ANY_WAY}, goal="reach", place=[10, 0], within=3)
    assert won_by_objectives(fought(movement, ours, terrain=[{"kind": "planet", "x": -12, "y": 0, "across": 16}]))


def test_it_holds_two_places_at_once_though_one_drifts(movement):
    aims = [{"goal": "hold", "place": place, "turns": 5} for place in ("Rock", [-30, -25])]
    rock = {"kind": "asteroid", "name": "Rock", "x": -20, "y": 25, "across": 2, "course": 3, "velocity": 2}
    ours = side({"fleet": "2 gargoyle", "x": -40, **ANY_WAY}, all=aims)
    assert won_by_objectives(fought(movement, ours, terrain=[rock], turns=11))


@pytest.mark.parametrize("edge", ["north", "south", "west"])
def test_it_leaves_by_the_edge_that_it_is_given(movement, edge):
    ours = side({"fleet": "troll, heavy freighter", "x": -30, "y": -20, **ANY_WAY}, goal="get_away", edge=edge)
    assert [battle.winner for battle in fought(movement, ours)] == [0] * len(SEEDS)


def test_ships_in_close_order_spread_out_to_jump(movement):
    ours = side({"fleet": "4 gargoyle", "x": 0, "spacing": 1, **ANY_WAY}, goal="get_away")
    for battle in fought(movement, ours, options={"table_edge": "floating"}):
        assert [(ship.status, ship.damage) for ship in battle.sides[0].ships] == [(JUMPED, 0)] * 4


def test_it_destroys_what_it_came_for_before_it_gets_away(movement):
    aims = [{"goal": "get_away", "ships": "Grendel"}, {"goal": "destroy", "ships": "Ear"}]
    ours = side({"fleet": "Grendel (troll)", "x": -40, **ANY_WAY}, all=aims)
    decoy = {"fleet": "bulk carrier", "x": -40, "y": 30}
    assert won_by_objectives(fought(movement, ours, side(decoy, {"fleet": "Ear (watchtower)", "x": 20, "y": -20})))


def test_it_takes_whole_what_it_must_capture(movement):
    ours = side({"fleet": "troll, 2 gargoyle", "x": -40, **ANY_WAY}, goal="capture", ships="Prey")
    theirs = side({"fleet": "Prey (tacoma)", "x": -20, "course": 3, "velocity": 3}, BYSTANDER)
    assert won_by_objectives(fought(movement, ours, theirs))


@pytest.mark.parametrize("fleet", ["boggart", "ogre"])
def test_it_catches_a_drifting_friend_and_tows_it_to_a_place(movement, fleet):
    wreck = {"fleet": "Wreck (huron)", "x": -20, "y": [-8, 8], **ANY_WAY, "velocity": [0, 3], **CRIPPLE}
    ours = side({"fleet": fleet, "x": -36, **ANY_WAY}, wreck, goal="reach", ships="Wreck", place=[0, -10])
    assert won_by_objectives(fought(movement, ours, turns=22))


def test_it_stops_and_boards_an_enemy_and_a_tug_takes_it_through_ftl(movement):
    ours = side({"fleet": "troll, 2 gargoyle, boggart", "x": -40, **ANY_WAY}, goal="get_away", ships="Prey")
    theirs = side({"fleet": "Prey (huron)", "x": -20, "course": 3, "velocity": 2}, BYSTANDER)
    for battle in fought(movement, ours, theirs, turns=20):
        assert (named(battle, "Prey").status, named(battle, "Prey").taken_away, battle.winner) == (PRIZE, True, 0)


def test_a_tower_that_has_lost_its_drive_hands_over(movement):
    tug = {"fleet": "Mule (boggart)", "x": 0, "damage": "no drive, ftl", "repairs": False}
    tow = {"fleet": "Wreck (huron)", "towed_by": "Mule", **CRIPPLE}
    ours = side({"fleet": "ogre", "x": -12, **ANY_WAY}, tug, tow, goal="get_away", ships="Wreck", edge="south")
    assert [battle.winner for battle in fought(movement, ours, turns=20)] == [0] * len(SEEDS)


def test_with_no_objective_a_tow_is_taken_home(movement):
    ours = side({"fleet": "Mule (ogre)", "x": 0, **ANY_WAY}, {"fleet": "Wreck (huron)", "towed_by": "Mule", **CRIPPLE})
    assert [named(battle, "Wreck").status for battle in fought(movement, ours)] == [RETREATED] * len(SEEDS)


def test_it_runs_down_a_tower(movement):
    ours = side({"fleet": "2 troll", "x": -30, "course": 3}, {"fleet": "Lost (huron)", "towed_by": "Thief", **CRIPPLE})
    thief = {"fleet": "Thief (boggart)", "x": 0, "y": -20, "course": 3, "velocity": 4, "damage": "ftl"}
    theirs = side({"fleet": "bulk carrier", "x": -10, "y": 10}, thief, goal="get_away", ships="Lost")
    for battle in fought(movement, ours, theirs, turns=4):
        assert named(battle, "Thief").lost


def test_it_denies_the_enemy_a_place(movement):
    ours = side({"fleet": "gremlin", "x": -30, "y": 20, **ANY_WAY})
    theirs = side({"fleet": "bulk carrier", "x": 4, "y": 0}, goal="hold", place=[0, 0], turns=6)
    assert [battle.winner for battle in fought(movement, ours, theirs, turns=12)] == [0] * len(SEEDS)


def test_a_ship_that_must_live_leaves_before_it_is_overwhelmed(movement):
    ours = side({"fleet": "Envoy (huron), tacoma", "x": -30, "course": 3}, goal="protect", ships="Envoy")
    theirs = side({"fleet": "2 ogre", "x": 30, "course": 9})
    assert [battle.winner for battle in fought(movement, ours, theirs, enemy="charger")] == [0] * len(SEEDS)


def test_a_ship_that_must_survive_keeps_its_distance_and_does_not_jump(movement):
    ours = side({"fleet": "huron", "x": -30, "course": 12}, goal="survive", turns=8)
    theirs = side({"fleet": "2 ogre", "x": 30, "course": 9})
    assert won_by_objectives(fought(movement, ours, theirs, enemy="charger", options={"table_edge": "floating"}))


def test_each_group_follows_its_own_mission(movement):
    ours = side(
        {"fleet": "Hound (troll)", "x": -40, **ANY_WAY, "mission": "attack", "target": "Hare"},
        {"fleet": "Sentry (troll)", "x": -40, "y": 20, **ANY_WAY, "mission": "hold", "target": [-45, 30]},
        {"fleet": "Page (gargoyle)", "x": -10, **ANY_WAY, "mission": "escort", "target": "Sentry"},
        {"fleet": "Swift (gargoyle)", "x": -20, "y": -30, **ANY_WAY, "mission": "escape"},
    )
    theirs = side({"fleet": "bulk carrier", "x": 20, "y": 30}, {"fleet": "Hare (light freighter)", "x": 20, "y": -30})
    for battle in fought(movement, ours, theirs, turns=8):
        sentry = named(battle, "Sentry")
        assert named(battle, "Hare").lost and named(battle, "Swift").status in (JUMPED, RETREATED)
        assert math.dist((sentry.x, sentry.y), (-45, 30)) <= 12 and sentry.range_to(named(battle, "Page")) < 14


def test_a_fleet_waits_on_the_table_for_an_enemy_that_comes_late(movement):
    ours = side({"fleet": "troll, gargoyle", "x": 20, "course": 3, "velocity": 10})
    theirs = side({"fleet": "goblin", "edge": "west", "arrives_in_turn": 12})
    for battle in fought(movement, ours, theirs, turns=12):
        assert all(ship.in_play for ship in battle.sides[0].ships)


def test_a_merchant_runs_for_the_jump_line_round_a_planet(movement):
    ours = side({"fleet": "medium freighter", "x": -40, "course": 3, "velocity": 8}) | {"jump_line": 20, "escapes": 1}
    planet = {"kind": "planet", "x": -4, "y": [-2, 2]}
    for battle in fought(movement, ours, victory="points", terrain=[planet], options={"table_edge": "floating"}):
        assert battle.ships[0].status == JUMPED


def test_the_admiral_keeps_to_the_objective(movement):
    ours = side({"fleet": "gargoyle", "x": -20, "course": 3}, goal="reach", place=[-40, -30])
    theirs = side({"fleet": "light freighter", "x": 0, "y": 10}, BYSTANDER)
    assert won_by_objectives(fought(movement, ours, theirs, captain=lambda: CAPTAINS["admiral"](300), turns=7))
