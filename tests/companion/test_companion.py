"""A game on a real table, through the library."""

import json
import random
from pathlib import Path

import pytest
from companion_games import finish, out, random_action, reopened, rolls, ship

from prizecrew.api.companion import Companion, companion
from prizecrew.api.fire import fire
from prizecrew.api.saved import load
from prizecrew.errors import InputError
from prizecrew.fullthrust.state.ship import STATUS_NAMES

SAMPLE = Path(__file__).with_name("samples") / "game-1.json"


def test_ex_15_and_ex_16_roll_by_roll():
    game = companion("gargoyle", "roma")
    game.fire("gargoyle", "roma", range=19)
    asked = rolls(game, [4, 6], 5, 4, 1, 2, 1, 5, 4, "2 4")
    assert asked[:3] == [
        "2 EMP dice against Roma",
        "1 EMP re-roll die against Roma",
        "the EMP roll for Roma's main drive",
    ]
    assert game.pending is None
    assert out(game, "roma") == ["FTL drive", "screen", "fire control #1"]
    assert game.ship("roma").damage == 0
    assert "stopped by the screen, which still counts" in repr(game)
    with pytest.raises(InputError, match="already fired"):
        game.fire("gargoyle", "roma", range=19)


@pytest.mark.parametrize("seed", range(12))
def test_fire_tells_the_same_events_as_the_fire_command(seed):
    attacker, target = random.Random(seed).sample(["ogre", "troll", "roma", "furious", "ko'vol", "komarov"], 2)
    game = companion(attacker, target, seed=seed)
    game.fire(0, 1, range=5.5)
    finish(game)
    faces = [face for answer in game.steps[0].answers for face in answer["value"]]
    volley = fire(attacker, target, range=5.5, dice=faces)
    assert game.steps[0].events == [event.to_record() for event in volley.events]


def test_several_targets_share_out_the_weapons_and_fire_controls():
    game = companion("troll", "roma, jerez, suffren")
    shots = [{"target": "roma", "range": 10}, {"target": "jerez", "range": 20, "arc": "FS", "weapons": "emp"}]
    third = {"target": "suffren", "range": 3, "weapons": "class 2 beam #1"}
    with pytest.raises(InputError, match="fire control"):
        game.do("fire", ship="troll", shots=[*shots, third])
    with pytest.raises(InputError, match="FC-2"):
        game.do("fire", ship="troll", shots=[third, third | {"target": "roma"}])
    with pytest.raises(InputError, match="TURN-5"):
        game.do("fire", ship="troll", shots=[shots[0], shots[0]])
    with pytest.raises(InputError, match="ARC-4"):
        game.fire("troll", "roma", range=3, arc="A")
    assert game.steps == []
    game.do("fire", ship="troll", shots=shots)
    finish(game)
    attacks = [(each["target"], round(each["range"]), each["arc"]) for each in game.steps[0].events if "arc" in each]
    assert sorted(attacks) == [(1, 10, "F"), (2, 20, "FS")]


def test_a_rolled_ship_has_its_port_weapons_to_starboard():
    game = companion(ship("Lefty", "class 3 beam (FP)"), "roma")
    game.do("correct_ship", ship="lefty", rolled=True)
    with pytest.raises(InputError, match="ARC-3"):
        game.fire("lefty", "roma", range=5, arc="FP")
    game.fire("lefty", "roma", range=5, arc="FS")
    assert game.pending.count == 3


def test_ex_18_two_salvos_against_point_defence():
    archer = ship("Archer", "2 x salvo launcher (FS AS A)", "magazine 6")
    game = companion(archer, ship("Mark", "PDS", "2 x class 1 beam", armour=4))
    game.do("strike", salvos=[{"ship": "archer", "target": "mark"}] * 2)
    game.answer({"Mark: PDS": "salvo 1", "Mark: class 1 beam #1": "salvo 2", "Mark: class 1 beam #2": "salvo 2"})
    rolls(game, 6, 1, [4, 6], 2, 2, 5, [3, 1, 3, 6])
    assert (game.pending, game.ship("mark").armour, game.ship("mark").damage) == (None, 0, 9)
    assert [system.standard_salvos for system in game.ship("archer").systems if system.mount.kind == "magazine"] == [1]
    with pytest.raises(InputError, match="already fired"):  # PD-3
        game.fire("mark", "archer", range=3)
    game.do("end_turn")
    with pytest.raises(InputError, match="no such salvo"):
        game.do("strike", salvos=[{"ship": "archer"}] * 2)


def test_an_adfc_covers_one_other_ship_and_only_when_told_to():
    escorts = [ship("One"), ship("Two"), ship("Escort", "2 x PDS", "ADFC")]
    game = companion(ship("Archer", "2 x salvo rack (FP F FS)"), escorts)
    game.do("strike", salvos=[{"ship": "archer", "target": "one"}, {"ship": "archer", "target": "two"}])
    assert {choice.suggested for choice in game.pending.choices} == {"hold"}
    with pytest.raises(InputError, match="PD-4"):
        game.answer({"Escort: PDS #1": "salvo 1", "Escort: PDS #2": "salvo 2"})
    game.answer({"Escort: PDS #1": "salvo 2", "Escort: PDS #2": "salvo 2"})
    rolls(game, [4, 5], 1, 3, 2)
    assert (game.pending, game.ship("one").damage, game.ship("two").damage) == (None, 3, 0)


def test_fighters_launch_dogfight_strike_and_land():
    game = companion(ship("Hive", "2 x fighter bay"), ship("Nest", "fighter bay"))
    with pytest.raises(InputError, match="not flying"):
        game.do("strike", fighters=[{"group": 0, "ship": "nest"}])
    for group in range(3):
        game.do("fly", group=group, move="launch")
    game.do("correct_group", group=0, fighters=5)
    game.do("correct_group", group=2, fighters=4)
    game.do("strike", fighters=[{"group": 0, "foe": 2}, {"group": 1, "ship": "nest", "dashed": True}])
    rolls(game, [3, 1, 5, 5], [2, 2, 6, 4, 1], 3, [4, 4, 1, 1, 1, 1])  # EX-20
    assert [(group.count, group.endurance) for group in game.battle.groups] == [(3, 5), (6, 4), (1, 5)]
    assert game.ship("nest").damage == 2
    game.do("end_turn")
    game.do("fly", group=1, move="land")
    rolls(game, 6)
    assert (game.battle.groups[1].endurance, game.battle.groups[1].ready_in_turn) == (6, 3)
    game.do("end_turn")
    assert "dogfight" in str(game.pending)
    game.cancel()
    game.do("fly", group=2, move="break off")
    rolls(game, [1, 1, 4])
    game.do("end_turn")
    assert [(group.count, group.endurance) for group in game.battle.groups] == [(3, 4), (6, 6), (0, 5)]


def test_ex_22_boarding_and_the_fleet_morale_that_follows():
    game = companion(ship("Raider", mass=80), ship("Prey", mass=40, hull=10))
    game.do("board", boarders=["raider"], target="prey")
    rolls(game, [2, 5, 1, 3], [6, 6], [6, 6, 6], [1, 2])
    assert STATUS_NAMES[game.ship("prey").status] == "prize"
    game.do("end_turn")
    assert (game.battle.over, game.summary()["winner"], game.summary()["prizes"]) == (True, 0, [1, 0])
    with pytest.raises(InputError, match="game is over"):
        game.do("end_turn")
    game.do("correct_game", play_on=True, options={"fleet_morale": "off"})
    assert (game.battle.over, game.battle.turn, game.options.fleet_morale) == (False, 2, 0)
    game.undo()
    assert (game.battle.over, game.options.fleet_morale) == (True, 50)


def test_a_ship_boards_once_a_turn():
    game = companion(ship("Raider"), ship("Prey"))
    game.do("board", boarders=["raider"], target="prey")
    rolls(game, [1] * 5, [6] * 5)
    with pytest.raises(InputError, match="one attempt"):
        game.do("board", boarders=["raider"], target="prey")


def test_the_turn_ends_with_repairs_and_then_core_rolls():
    game = companion("troll", "roma")
    game.do("correct_ship", ship="troll", systems={"main drive": "half by EMP", "power core": "out"})
    game.do("end_turn")
    with pytest.raises(InputError, match="5 damage control parties, not 6"):
        game.answer({"main drive": 3, "power core": 3})
    game.answer({"main drive": 3, "power core": 1})
    rolls(game, 4, 5)
    assert game.pending.kind == "core"
    game.answer("ride it out")
    rolls(game, 4)
    assert (game.battle.turn, game.ship("troll").thrust, out(game, "troll")) == (2, 4, ["power core"])


def test_the_table_may_score_damage_and_do_without_repairs():
    game = companion("troll", "gremlin", options="damage_scoring=on, damage_control=off")
    game.do("correct_ship", ship="gremlin", systems={"fire control": "out"})
    game.do("end_turn")
    assert (game.pending, game.battle.turn) == (None, 2)
    assert game.summary()["victory_points"] == [game.ship("gremlin").blueprint.points / 2, 0]
    game.do("correct_game", options={"damage_control": "on", "damage_scoring": "off"})
    game.do("end_turn")
    assert (game.pending.kind, game.summary()["victory_points"]) == ("repair", [0, 0])


def test_a_helpless_ship_strikes_only_to_an_enemy_that_the_table_names():
    game = companion("troll", "gremlin", options="helpless_surrender=on")
    game.do(
        "correct_ship", ship="gremlin", systems=dict.fromkeys(["main drive", "FTL drive", "fire control"], "needled")
    )
    game.do("end_turn")
    game.answer()
    game.do("end_turn")
    rolls(game, "Troll", 4, "accept")
    assert game.summary()["prizes"] == [1, 0]


def test_helpless_ships_are_asked_about_in_the_order_of_the_sheets():
    game = companion("gremlin", "gremlin", options="helpless_surrender=on")
    for index in (0, 1):
        game.do(
            "correct_ship", ship=index, systems=dict.fromkeys(["main drive", "FTL drive", "fire control"], "needled")
        )
    game.do("end_turn")
    assert game.pending.subject == 0
    game.answer()
    assert game.pending.subject == 1


def test_nothing_is_moved_to_bring_it_within_reach():
    game = companion("ettin, roma", "roma, suffren", seed=1)
    game.do("fly", group=0, move="launch")
    game.do("strike", salvos=[{"ship": 1, "target": 3}], fighters=[{"group": 0, "ship": 2}])
    assert game.pending
    while game.pending:
        battle = game.battle
        assert {(each.x, each.y) for each in (*battle.ships, *battle.groups, *battle.salvos)} == {(0, 0)}
        assert [threat.target for threat in battle.threats] == [3, 2]
        game.answer()


def test_simultaneous_fire_lets_a_wreck_fire_back():
    game = companion("ogre", "gremlin", options="ship_fire=simultaneous")
    game.fire("ogre", "gremlin", range=3, weapons="class 3 beam")
    rolls(game, [5] * 6)
    game.fire("gremlin", "ogre", range=3)
    rolls(game, [5, 1])
    with pytest.raises(InputError, match="waiting"):
        game.do("correct_game", options={"ship_fire": "sequential"})
    game.do("end_fire")
    assert (game.summary()["kills"], game.ship("ogre").armour) == ([1, 0], 3)


def test_emp_21_a_jump_needs_its_drive_in_the_next_turn():
    game = companion("troll, gargoyle", "roma")
    for name in ("troll", "gargoyle"):
        game.do("warm_up", ship=name)
    with pytest.raises(InputError, match="turn after"):
        game.do("jump", ship="troll")
    game.do("end_turn")
    game.do("correct_ship", ship="gargoyle", systems={"FTL drive": "out by EMP"})
    game.do("jump", ship="gargoyle")
    game.do("jump", ship="troll", near=["roma"])
    rolls(game, 3, 2)
    assert [each["status"] for each in game.summary()["ships"]] == ["jumped", "in play", "in play"]
    assert game.ship("troll").damage == 2


def test_corrections_roll_no_check_and_say_what_changed():
    game = companion("troll", "roma")
    step = game.do("correct_ship", ship="troll", hull=10, systems={"PDS #1": "out"})
    assert step.note == "The umpire corrects Troll: hull 10 (was 30), PDS #1 out (was working)."
    game.do("damage", ship="troll", points=3, armour="bypass")
    assert "threshold roll" in str(game.pending)
    game.cancel()
    game.do("correct_ship", ship="troll", hull=0)
    assert game.ship("troll").lost
    game.do("correct_ship", ship="troll", hull=30)
    assert game.ship("troll").in_play


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("fier", {}, "did you mean 'fire'"),
        ("fire", {"ship": "trol", "shots": [{"target": "roma"}]}, "shots 1 range"),
        ("fire", {"ship": "gargoyle"}, "could be Gargoyle 1 or Gargoyle 2"),
        ("fire", {"ship": 9}, "from 0 to 3"),
        ("fire", {"ship": 0, "shots": [{"target": 1, "range": 3}]}, "same side"),
        ("fire", {"ship": 0, "shots": [{"target": 3, "range": float("nan")}]}, "number of mu"),
        ("correct_ship", {"ship": 0, "hull": 31}, "from 0 to 30"),
        ("correct_ship", {"ship": 0, "hull": 30}, "changes nothing"),
        ("correct_ship", {"ship": 0, "systems": {"PDS #1": "half"}}, "Choices: working, fired, out"),
        ("correct_game", {"options": {"emp_cap": 9}}, "from 1 to 6"),
        ("fly", {"group": 0, "move": "launch"}, "no fighter group"),
    ],
)
def test_a_refused_action_changes_nothing(action, fields, message):
    game = companion("troll, 2 gargoyle", "roma")
    before = game.to_json()
    with pytest.raises(InputError, match=message):
        game.do(action, **fields)
    assert game.to_json() == before


def test_undo_takes_back_one_answer_and_meets_the_same_dice():
    game = companion("ogre", "roma", seed=4)
    game.fire("ogre", "roma", range=4)
    for bad in ([1], [1, 2, 7], "a b c", {}):
        with pytest.raises(InputError):
            game.answer(bad)
    game.answer([1, 1, 5])
    game.roll()
    story = repr(game)
    game.undo()
    assert str(game.pending) == "the EMP roll for Roma's main drive"
    while game.pending:
        game.answer()
    assert repr(game) == story
    assert len({tuple(answer["value"]) for answer in game.steps[0].answers}) > 5


@pytest.mark.parametrize(
    "options",
    [
        None,
        "ship_fire=simultaneous, strike_colours=threshold, fighter_morale=on, fleet_morale=off",
        "emp_grouping=per_turn, helpless_surrender=on, table_edge=may_return, core_systems=off",
        "emp_grouping=per_firecon, boarding_factors=hull, aft_fire=always, rerolls=off",
    ],
)
def test_random_games_survive_saving_and_undo_to_their_start(options):
    game, luck = (
        companion("ettin, troll, gargoyle", "bonaparte, roma, jerez", options=options, seed=1),
        random.Random(2),
    )
    positions = [game.position]
    for _ in range(200):
        action, fields = random_action(game, luck)
        try:
            game.do(action, **fields)
        except InputError:
            continue
        if game.pending and luck.random() < 0.1:
            story, game = repr(game), reopened(game)
            assert repr(game) == story
        finish(game)
        positions.append(game.position)
    assert len(positions) > 15
    game = reopened(game)
    while game.steps:
        assert game.position == positions.pop()
        game.cancel()
    assert [game.position] == positions


def test_the_first_format_opens_and_plays_on(cli):
    game = load(SAMPLE)
    assert out(game, "roma") == ["FTL drive", "screen", "fire control #1"]
    assert (game.battle.turn, str(game.pending)) == (2, "1 beam re-roll die against Roma")
    finish(game)
    while game.steps:
        game.undo()
    assert out(game, "roma") == []
    assert "3 EMP hits" in cli("show", SAMPLE).out


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.update(version=2),
        lambda data: data.pop("position"),
        lambda data: data["position"]["ships"].pop(),
        lambda data: data["steps"][0].update(before=None),
        lambda data: data["steps"][0].update(do="dance"),
        lambda data: data["steps"][0]["events"][0].update(ship=99),
        lambda data: data["steps"][1]["before"]["ships"].update({"0": {"damage": 999}}),
    ],
)
def test_a_damaged_file_is_refused_plainly(damage):
    data = json.loads(SAMPLE.read_text(encoding="utf-8"))
    damage(data)
    with pytest.raises(InputError, match="the saved game"):
        Companion.from_json(data)


def test_a_stored_roll_that_no_die_could_show_is_asked_for_again():
    data = json.loads(SAMPLE.read_text(encoding="utf-8"))
    data["steps"][-1]["answers"][0]["value"] = [9, 9]
    game = Companion.from_json(data)
    assert (game.pending.count, game.steps[-1].answers) == (2, [])
    assert "A stored answer is refused, so play goes on from before it: die 1 is '9'" in str(game)
