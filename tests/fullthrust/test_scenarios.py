"""Groups, objectives and terrain in a scenario's file, and in its battles."""

import json
import tomllib
from collections import Counter
from random import Random

import pytest
from random_scenarios import DESIGNS, random_scenario

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.errors import InputError
from prizecrew.formats.games import engagement_from_record, engagement_to_record
from prizecrew.formats.scenarios import scenario_from_record, scenario_to_record, scenario_to_toml
from prizecrew.fullthrust.captains.roster import in_command
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.options import DEFAULTS
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import DESTROYED, PRIZE
from prizecrew.fullthrust.turn.phases import fight, play_turn
from prizecrew.views.narration import Cast, narrate
from prizecrew.views.results import how_to_win

RAIDERS = {"name": "Raiders", "fleet": "Reaver (gargoyle), 2 goblin", "x": -20, "course": 3, "velocity": 0}
GUARD = {"name": "Guard", "fleet": "huron", "x": 20, "course": 9, "velocity": 0}
BASE = {"name": "Base", "fleet": "Kestrel (fort)", "x": 0, "y": 20}


def engaged(first=None, second=None, **top):
    sides = [RAIDERS | (first or {}), GUARD | {"group": [BASE]} | (second or {})]
    record = {"name": "Trial", "turns": 6, "design": DESIGNS, "options": {"fleet_morale": "off"}, "side": sides}
    return engagement(scenario=scenario_from_record(record | top))


def begun(*given, number=0, **top):
    return engaged(*given, **top).start(1, number, [Captain(), Captain()], Story())


def outcome(battle):
    fight(battle)
    return battle.winner, battle.turn


def named(battle, name):
    return next(ship for ship in battle.ships if ship.name == name)


def test_each_group_has_its_own_place_way_and_damage():
    wing = {"fleet": "2 kobold", "x": [5, 9], "y": -9, "course": 6, "velocity": 3, "damage": {"Kobold 2": "no drive"}}
    battle = begun({"group": [wing], "damage": "1 hull"})
    kobolds, base = battle.ships[3:5], named(battle, "Kestrel")
    assert [ship.damage for ship in battle.sides[0].ships] == [1, 1, 1, 0, 0]
    assert [(ship.y, ship.course, ship.velocity, ship.thrust > 0) for ship in kobolds] == [(-9, 6, 3, 1), (-9, 6, 3, 0)]
    fight(battle)
    assert (base.x, base.y, base.in_play) == (0, 20, True)


def test_base_2_a_station_is_fixed_and_there_from_the_start_whatever_its_group_does():
    battle = begun({"fleet": "fort, goblin", "velocity": 8, "arrives_in_turn": 2})
    assert [(ship.in_play, ship.velocity) for ship in battle.sides[0].ships] == [(True, 0), (False, 8)]


def arrivals(count, **group):
    """How often it comes in each turn."""
    terms, turns = engaged({"group": [{"fleet": "kobold", "edge": "north", **group}]}, turns=30), Counter()
    for number in range(count):
        battle = terms.start(1, number, [Captain(), Captain()], story := Story())
        while not battle.ships[3].in_play:
            play_turn(battle)
        placed = [event for event in story.events if isinstance(event, e.Placed)][-1]
        assert (placed.how, placed.y, placed.course) == ("entered", 24, 6)
        turns[battle.turn] += 1
    return turns


def test_a_group_comes_by_an_edge_in_a_given_or_a_rolled_turn():
    assert arrivals(3, arrives_in_turn=3) == {3: 3}
    assert set(arrivals(30, arrives_in_turn=[2, 4])) == {2, 3, 4}
    rolled = arrivals(200, arrives_in_turn=2, arrival_roll=4)
    assert min(rolled) == 2 and 80 < rolled[2] < 120 and 35 < rolled[3] < 65


def test_a_group_keeps_its_own_captain():
    wing = {"fleet": "kobold", "x": -20, "y": -15, "course": 3, "velocity": 0, "captain": "charger"}
    terms = engaged({"group": [wing]})
    battle = terms.start(1, 0, [in_command(Captain, role) for role in terms.scenario.sides])
    play_turn(battle)
    assert [ship.velocity > 0 for ship in battle.sides[0].ships] == [False, False, False, True]


def test_terrain_is_scattered_by_the_seed_clear_of_ships_and_of_itself():
    terrain = [{"kind": "asteroid", "count": 12}, {"kind": "Dust cloud", "x": 3, "y": 4, "across": 10}]
    battles = [begun(terrain=terrain, number=number) for number in (0, 0, 1)]
    places = [[(each.x, each.y, each.radius) for each in battle.terrain] for battle in battles]
    assert places[0] == places[1] != places[2] and places[2][-1] == (3, 4, 5)
    rocks = battles[0].terrain[:12]
    assert [rock.name for rock in rocks[:2]] == ["Asteroid 1", "Asteroid 2"]
    for rock in rocks:
        assert abs(rock.x) <= 36 and abs(rock.y) <= 24 and 0.5 <= rock.radius <= 3
        assert not any(rock.at(rock.x, rock.y, rock.radius + 5.9).holds(ship.x, ship.y) for ship in battles[0].ships)
        assert sum(rock.at(rock.x, rock.y, rock.radius + it.radius).holds(it.x, it.y) for it in rocks) == 1


@pytest.mark.parametrize(
    ("goal", "fate", "result"),
    [
        ("destroy", None, (1, 6)),
        ("destroy", DESTROYED, (0, 1)),
        ("destroy", PRIZE, (0, 1)),
        ("capture", PRIZE, (0, 1)),
        ("capture", DESTROYED, (1, 1)),
    ],
)
def test_to_destroy_or_capture(goal, fate, result):
    battle = begun({"objective": {"goal": goal, "ships": "base"}})
    if fate:
        leave_play(battle, named(battle, "Kestrel"), fate, "")
    assert outcome(battle) == result


@pytest.mark.parametrize(
    ("objective", "side", "result"),
    [
        ({"goal": "protect", "ships": "Reaver"}, {}, (0, 6)),
        ({"goal": "survive", "until": 4}, {}, (0, 4)),
        ({"goal": "survive", "until": 4}, {"course": 9, "velocity": 10}, (1, 2)),
        ({"goal": "get_away", "ships": "goblin"}, {"course": 9, "velocity": 10}, (0, 2)),
        ({"goal": "get_away", "edge": "east"}, {"course": 9, "velocity": 10}, (1, 2)),
        ({"goal": "reach", "place": [0, 0], "within": 4}, {"velocity": 6}, (0, 3)),
        ({"goal": "reach", "place": "Kestrel"}, {"velocity": 6}, (1, 6)),
        ({"goal": "hold", "place": [-20, 0], "turns": 3}, {}, (0, 3)),
        ({"goal": "hold", "place": [0, 0], "within": 21, "turns": 3}, {}, (1, 6)),
        ({"goal": "hold", "place": [0, 0], "turns": 3}, {"velocity": 6}, (1, 6)),
    ],
)
def test_the_other_goals(objective, side, result):
    assert outcome(begun(side | {"objective": [objective]})) == result


def test_every_decisive_objective_is_needed_and_others_score():
    both = [{"goal": "destroy", "ships": "Kestrel"}, {"goal": "protect", "ships": "Reaver"}]
    for lost, winner in ((["Kestrel"], 0), (["Kestrel", "Reaver"], 1)):
        battle = begun({"objective": both})
        for name in lost:
            leave_play(battle, named(battle, name), DESTROYED, "")
        assert outcome(battle) == (winner, 1)
    battle = begun({"objective": {"goal": "survive", "turns": 2, "points": 150}})
    leave_play(battle, named(battle, "Goblin 1"), DESTROYED, "")
    assert outcome(battle) == (0, 6)
    assert battle.log.events[-1].victory_points == (150, named(battle, "Goblin 1").blueprint.points)


def test_an_enemy_is_got_away_by_towing_it_off():
    hulk = {"name": "Catch", "fleet": "kobold", "towed_by": "Reaver", "damage": "no drive", "repairs": False}
    aim = {"goal": "get_away", "ships": "catch", "edge": "west"}
    terms = engaged({"objective": aim, "course": 9, "velocity": 6}, {"group": [hulk]})
    assert how_to_win(terms).startswith(
        "Raiders must tow Catch off the west edge. If that is not done in 6 turns, Guard"
    )
    assert outcome(terms.start(1, 0, [Captain(), Captain()])) == (0, 3)


@pytest.mark.parametrize(("damage", "winner"), [("1 hull", 1), ("no drive, ftl", 0)])
def test_an_enemy_that_withdraws_with_its_fleet_has_not_been_towed_off(damage, winner):
    catch = {"name": "Catch", "fleet": "kobold", "x": 9, "velocity": 0, "damage": damage, "repairs": False}
    battle = begun({"objective": {"goal": "get_away", "ships": "catch"}}, {"group": [catch]})
    battle.sides[1].withdrawn = True
    assert outcome(battle) == (winner, 1)
    told = narrate(battle.log.events, Cast.of(battle))[-1].text
    assert ("on objectives, though" in told) == bool(winner)


@pytest.mark.parametrize("number", range(6))
def test_a_ship_has_got_away_whether_or_not_it_could_come_back(number):
    side = {"objective": {"goal": "get_away", "ships": "goblin", "edge": "west"}, "course": 9, "velocity": 10}
    assert outcome(begun(side, number=number, options={"table_edge": "may_return"})) == (0, 2)


@pytest.mark.parametrize(("until", "winner"), [(1, 0), (2, 1)])
def test_a_fleet_that_breaks_as_a_turn_ends_has_survived_that_turn(until, winner):
    battle = begun({"objective": {"goal": "survive", "until": until}})
    battle.sides[0].withdrawn = True
    assert outcome(battle) == (winner, 1)


@pytest.mark.parametrize(
    ("first", "top", "said"),
    [
        ({"objective": {"goal": "destroy", "ships": "Kestrell"}}, {}, "side 1, objective 1.*'Kestrell'.*Kestrel"),
        ({"objective": {"goal": "destroy", "ships": "Reaver"}}, {}, "objective 1.*is on side 1"),
        ({"objective": {"goal": "annoy"}}, {}, "side 1.*objective 1.*'annoy'"),
        ({"objective": [{"goal": "protect"}, {"goal": "hold"}]}, {}, "objective 2.*needs place and turns"),
        ({"objective": {"goal": "destroy", "turns": 3}}, {}, "turns means nothing"),
        ({"objective": {"goal": "survive", "turns": 9}}, {}, "9 turns, and the scenario has 6"),
        ({"objective": {"goal": "protect", "count": 4}}, {}, "only 3"),
        ({"objective": {"goal": "reach", "place": [90, 0]}}, {}, "off the table"),
        ({"objective": [{"goal": "protect"}] * 13}, {}, "12"),
        ({"group": [BASE] * 25}, {}, "24"),
        ({"group": [BASE, BASE]}, {}, "two of its groups"),
        ({"group": [{"x": 3}]}, {}, "side 1.*group 1.*needs ships"),
        ({"group": [{"fleet": "gobblin", "x": 3}]}, {}, "side 1, group 2.*gobblin"),
        ({"group": [{"fleet": "goblin", "edge": "east", "x": 3}]}, {}, "leave out its x"),
        ({"group": [{"fleet": "goblin", "x": 50}]}, {}, "group 2, starts off"),
        ({"group": [{"fleet": "fort", "towed_by": "Reaver"}]}, {}, "BASE-2"),
        ({"group": [{"fleet": "2 goblin", "towed_by": "Reaver"}]}, {}, "no tug"),
        ({"damage": "500 hull"}, {}, "side 1.*would destroy it"),
        ({"mission": "escort"}, {}, "needs a target"),
        ({"spin": 1}, {}, "only a station"),
        ({}, {"swap_sides": True}, "swap_sides"),
        ({}, {"terrain": [{"kind": "dust"}, {"kind": "comet"}]}, "terrain 2.*'comet'"),
        ({}, {"terrain": [{"kind": "asteroid", "count": 60}] * 2}, "100"),
        ({}, {"terrain": {"kind": "planet", "velocity": 2, "course": 1}}, "TER-11"),
        ({}, {"design": [{"name": "Fort"}]}, "design 1.*needs its mass"),
    ],
)
def test_a_mistake_names_its_place_and_cause(first, top, said):
    with pytest.raises(InputError, match=said):
        _ = engaged(first, **top).mustered


@pytest.mark.parametrize("number", range(12))
def test_a_scenario_is_read_back_from_its_file_and_a_battle_from_its_snapshots(number):
    scenario = random_scenario(Random(number), DEFAULTS)
    for record in (tomllib.loads(scenario_to_toml(scenario)), json.loads(json.dumps(scenario_to_record(scenario)))):
        assert engagement("ogre", "roma", scenario=scenario_from_record(record)).scenario == scenario
    terms = engagement("gargoyle", "2 goblin", scenario=scenario)
    saved = engagement_from_record(json.loads(json.dumps(engagement_to_record(terms))))
    battle = terms.start(1, number, [in_command("random", role) for role in scenario.sides], Story())
    while not battle.over:
        record = json.loads(json.dumps(snapshot.to_record(battle, terms)))
        twin = snapshot.from_record(record, saved, Story())
        twin.dice, twin.luck = battle.dice.copy(), battle.luck.copy()
        for side in twin.sides:
            side.captain = battle.captain_of(side.index)
        told = len(battle.log.events)
        play_turn(battle)
        play_turn(twin)
        assert twin.log.events == battle.log.events[told:]


def test_a_strangers_scenario_opens_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('ships = ["troll"]', encoding="utf-8")
    assert prizecrew.fleet("mine.toml")
    with pytest.raises(InputError, match="group 2"):
        engaged({"group": [{"fleet": "mine.toml", "x": 0}]})


def test_a_fleet_that_lacks_the_ship_of_an_objective_is_told_how_to_name_one():
    with pytest.raises(InputError, match=r"needs a ship called 'Grendel'.* as in 'Grendel \(Ogre\)'"):
        prizecrew.battle("ogre", scenario="outpost")
    assert prizecrew.battle("Grendel (Ogre)", scenario="outpost", seed=1).events
