"""What the companion asks about terrain, stations, docking, towing and vector movement."""

import random

import pytest
from companion_games import finish, reopened, rolls, ship

from prizecrew.api.companion import companion
from prizecrew.api.fire import fire
from prizecrew.errors import InputError
from prizecrew.fullthrust.companion.corrections import STATUSES
from prizecrew.fullthrust.state.ship import STATUS_NAMES, TIE_NAMES
from prizecrew.views.pages.companion import game_view, ship_view

FORT = ship("Fort", "class 2 beam (all)", "small craft bay 30", thrust=0, ftl=False, screens=2)
TUG = ship("Mule", "tug FTL 120", mass=110, hull=20)
CALM = {"fleet_morale": 0, "damage_control": False}


def status(game, name):
    return STATUS_NAMES[game.ship(name).status]


def lines(game, name):
    return TIE_NAMES[game.ship(name).tie]


def end_turn(game):
    game.do("end_turn")
    finish(game)


def with_prize(tower, **options):
    game = companion([tower, "goblin"], "roma, jerez", options=CALM | options, seed=1)
    game.do("correct_ship", ship="roma", status="prize")
    return game


def in_tow(tower):
    game = with_prize(tower)
    game.do("correct_ship", ship="roma", lines="towed", made_fast_to=0)
    return game


@pytest.mark.parametrize(("face", "fate"), [(5, "in play"), (4, "destroyed")])
def test_mx_8(face, fate):
    game = companion("troll", "roma")
    game.do("terrain", ship="troll", velocity=9, asteroids=1)
    assert rolls(game, face) == ["the die for Troll to dodge the asteroid"]
    assert (status(game, "troll"), game.pending) == (fate, None)


def test_when_1_a_move_is_one_action_and_one_attack():
    game = companion(ship("Ark", hull=12, thrust=12), "roma", options={"core_systems": False})
    game.do("terrain", ship="ark", velocity=13, asteroids=2, fields=1, dust=1)
    rolls(game, [2, 2], 6, 4)
    finish(game)
    checks = [(each["first_row"], each["last_row"]) for each in game.steps[0].events if "last_row" in each]
    assert checks == [(1, 2)] and "slow enough to dodge asteroid 2" in repr(game)
    with pytest.raises(InputError, match="WHEN-1"):
        game.do("terrain", ship="ark", velocity=13, fields=1)
    with pytest.raises(InputError, match="at least one"):
        game.do("terrain", ship="roma", velocity=13)


def test_ter_5_a_tow_dodges_at_the_pairs_thrust():
    game = companion("ogre, goblin, troll", "roma")
    game.do("correct_ship", ship="goblin", lines="towed", made_fast_to="ogre")
    with pytest.raises(InputError, match="not made fast"):
        game.do("terrain", ship="ogre", velocity=7, along=[{"ship": "troll", "planets": 1}])
    game.do("terrain", ship="ogre", velocity=7, planets=1, along=[{"ship": "goblin", "planets": 1}])
    rolls(game, 3, 3)
    assert [status(game, name) for name in ("ogre", "goblin")] == ["destroyed"] * 2


@pytest.mark.parametrize("seed", range(6))
def test_ter_8_fire_through_dust_is_the_fire_commands(seed):
    game = companion("ogre", "huron", seed=seed)
    game.fire(0, 1, range=9, dust=True)
    assert "lock on" in str(game.pending)
    finish(game)
    faces = [face for answer in game.steps[0].answers for face in answer["value"]]
    volley = fire("ogre", "huron", range=9, dust=True, dice=faces)
    assert game.steps[0].events == [event.to_record() for event in volley.events]


def test_ter_8_each_target_and_each_group_has_its_own_line():
    game = companion(["troll", "ettin"], [ship("Near"), ship("Far")])
    shots = [{"target": "near", "range": 6, "weapons": "emp"}, {"target": "far", "range": 6, "dust": True}]
    game.do("fire", ship="troll", shots=shots)
    assert rolls(game, [1] * game.pending.count, 3)[1] == "the die for Troll to lock on to Far through the dust"
    for group in (0, 1):
        game.do("fly", group=group, move="launch")
    game.do("strike", fighters=[{"group": 0, "ship": "near", "dust": True}, {"group": 1, "ship": "far"}])
    rolls(game, [4] * 6, [4] * 6)
    assert (game.ship("near").damage, game.ship("far").damage) == (0, 6)


def test_ter_8_a_bolt_asks_which_ships_are_behind_dust():
    game = companion("keraph, roma", [ship("Near"), ship("Far")], options=CALM)
    with pytest.raises(InputError, match="dust does nothing to a salvo"):
        game.do("strike", salvos=[{"ship": "roma", "dust": True}])
    game.do("strike", salvos=[{"ship": "keraph", "dust": True}])
    game.answer({"Near": 6, "Far": 6})
    assert game.pending.kind == "dust"
    rolls(game, {"Far": "clear"}, [6, 1, 1], [6, 1, 1])
    assert (game.ship("near").damage, game.ship("far").damage) == (2, 8)


@pytest.mark.parametrize(("radius", "ships"), [("reduced", 4), ("full", 6)])
def test_vm_9_a_bolt_is_measured_to_vector_ships_at_4_mu(radius, ships):
    game = companion("keraph", [ship("Ark", "fighter bay")], options={"movement": "vector", "vector_radius": radius})
    game.do("fly", group=0, move="launch")
    game.do("strike", salvos=[{"ship": "keraph", "target": "ark"}])
    assert str(game.pending).startswith(f"What is within {ships} mu of Keraph's plasma bolt?")
    assert [[*choice.options][1] for choice in game.pending.choices] == [str(ships), str(ships), "6"]
    finish(game)
    assert game.ship("ark").damage and game.battle.groups[0].count == 6


@pytest.mark.parametrize(("tower", "turns", "thrust"), [("ogre", 2, 2), (TUG, 1, 2)])
def test_tow_1_rigging_asks_each_turn_whether_they_kept_in_step(tower, turns, thrust):
    game = with_prize(tower)
    game.do("lines", ship=0, order="tow", other="roma")
    game.do("end_turn")
    for _ in range(turns):
        assert (lines(game, "roma"), game.pending) == ("rigging", None)
        game.do("end_turn")
        game = reopened(game)
        assert game.pending.kind == "rigging"
        game.answer("yes")
    assert (lines(game, "roma"), game.ship(0).thrust) == ("towed", thrust)
    assert f"its thrust of 4 makes {thrust}" in ship_view(game, game.ship(0))["sheet"]
    assert "Towing Roma" in game.sheets().svg()
    game.do("lines", ship=0, order="let go")
    assert (lines(game, "roma"), game.ship(0).thrust) == ("loose", 4)


def test_tow_1_out_of_step_and_what_is_refused():
    game = with_prize("ogre")
    for fields, why in [
        ({"order": "tow", "other": "jerez"}, "an enemy with no thrust"),
        ({"order": "tow"}, "name the other"),
        ({"order": "let go"}, "no tow to let go"),
        ({"order": "dock inside", "other": "goblin"}, "there is 0"),
    ]:
        with pytest.raises(InputError, match=why):
            game.do("lines", ship="ogre", **fields)
    game.do("lines", ship="ogre", order="tow", other="roma")
    with pytest.raises(InputError, match="undo to change it"):
        game.do("lines", ship="ogre", order="let go")
    with pytest.raises(InputError, match="FTL-1"):
        game.do("warm_up", ship="ogre")
    game.do("end_turn")
    game.do("end_turn")
    game.answer("no")
    assert lines(game, "roma") == "loose"


def test_tow_3_tow_4_a_prize_is_taken_through_ftl_or_off_the_table():
    game = in_tow("ogre")
    with pytest.raises(InputError, match="TOW-3"):
        game.do("warm_up", ship="ogre")
    game.do("leave", ship="ogre")
    assert "Roma is towed away by Ogre, as a PRIZE" in repr(game)
    game.do("correct_ship", ship="ogre", status="in play")
    assert (game.ship("roma").drifts, game.ship("ogre").thrust) == (True, 2)
    game = in_tow(TUG)
    game.do("warm_up", ship="mule")
    end_turn(game)
    game.do("jump", ship="mule")
    assert (status(game, "mule"), game.ship("roma").taken_away, game.pending) == ("jumped", True, None)


def test_base_2_dock_1_dock_2():
    game = companion([FORT, "goblin", "hobgoblin"], ship("Wolf", "class 1 beam"), options=CALM)
    game.do("lines", ship="goblin", order="dock", other="fort")
    game.do("lines", ship="hobgoblin", order="dock inside", other="fort")
    end_turn(game)
    for action, fields in [
        ("fire", {"ship": "goblin", "shots": [{"target": "wolf", "range": 3}]}),
        ("fire", {"ship": "wolf", "shots": [{"target": "hobgoblin", "range": 3}]}),
        ("board", {"boarders": ["hobgoblin"], "target": "wolf"}),
        ("terrain", {"ship": "hobgoblin", "velocity": 9, "fields": 1}),
        ("leave", {"ship": "goblin"}),
    ]:
        with pytest.raises(InputError, match="DOCK-"):
            game.do(action, **fields)
    game.fire("wolf", "goblin", range=3)
    rolls(game, 4)
    game.fire("fort", "wolf", range=3, arc="A")
    rolls(game, [4, 4])
    assert (game.ship("goblin").armour, game.ship("wolf").damage) == (1, 2)
    game.do("lines", ship="goblin", order="cast off")
    assert game_view(game)["ships"][1]["lines"] == ["casting off from Fort"]
    end_turn(game)
    assert [lines(game, name) for name in ("goblin", "hobgoblin")] == ["loose", "inside"]


@pytest.mark.parametrize(("action", "fields"), [("lines", {"order": "get under way"}), ("warm_up", {})])
def test_dock_1_a_host_leaves_its_guest_behind(action, fields):
    game = companion("ogre, goblin", "roma")
    game.do("correct_ship", ship="goblin", lines="docked", made_fast_to="ogre")
    game.do(action, ship="ogre", **fields)
    assert lines(game, "goblin") == "loose"


def test_the_umpire_sets_the_turns_of_rigging_and_a_change_of_turn_keeps_them():
    game = with_prize("ogre")
    game.do("correct_ship", ship="roma", lines="rigging", made_fast_to="ogre", turns_of_rigging=1)
    game.do("correct_game", turn=7)
    assert game_view(game)["ships"][0]["lines"] == ["rigging a tow on Roma, for 1 more turn"]
    with pytest.raises(InputError, match="to which ship"):
        game.do("correct_ship", ship="jerez", lines="towed")


@pytest.mark.parametrize(
    ("movement", "words"),
    [("vector_fb1", "main drive 2, thrusters 1"), ("vector_fb2", "2 to burn and turn"), ("cinematic", "")],
)
def test_vm_3_the_budgets_go_by_the_present_drive(movement, words):
    game = companion("ogre", "roma", options={"movement": movement})
    game.do("correct_ship", ship="ogre", systems={"main drive": "half"})
    shown = game_view(game)
    assert words in shown["ships"][0]["budget"] and bool(words) == ("direction" in shown["boarding_reach"])


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_lines_and_corrections_can_be_shown_saved_and_undone(seed):
    luck = random.Random(seed)
    carrier = ship("Ark", "small craft bay 40", mass=120, hull=20)
    game = companion([FORT, TUG, carrier, "goblin"], "gremlin, hobgoblin, roma", options=CALM, seed=seed)
    start = game.position
    for _ in range(250):
        one, other = luck.randrange(7), luck.randrange(7)
        action, fields = luck.choice(
            [("lines", {"ship": one, "order": luck.choice(["tow", "dock", "dock inside"]), "other": other})] * 4
            + [("correct_ship", {"ship": one, "lines": luck.choice(TIE_NAMES), "made_fast_to": other})] * 4
            + [("correct_ship", {"ship": one, "status": luck.choice(STATUSES + ("in play",) * 9)})] * 3
            + [("lines", {"ship": one, "order": luck.choice(["let go", "cast off", "get under way"])})]
            + [("terrain", {"ship": one, "velocity": 6, "asteroids": 1, "along": [{"ship": other}][: one % 2]})]
            + [(luck.choice(["leave", "warm_up", "jump"]), {"ship": one}), ("end_turn", {})]
            + [("correct_game", {"play_on": True}), ("correct_ship", {"ship": one, "lines": "loose"})]
        )
        try:
            game.do(action, **fields)
        except InputError:
            continue
        finish(game)
        game_view(game)
        assert all(each.tie or not each.taken_away for each in game.settled.battle().ships)
    assert len(game.steps) > 40 and reopened(game).position == game.position
    while game.steps:
        game.cancel()
    assert game.position == start


def test_a_ship_that_crashes_is_shown_and_printed_as_destroyed():
    game = companion("goblin, troll", "roma", options=CALM)
    game.do("terrain", ship="goblin", velocity=20, asteroids=1)
    finish(game)
    shown = game_view(game)["ships"][0]
    assert (shown["hull_shown"], shown["hull"]) == (0, 10)
    assert "DESTROYED" in game.sheets().svg()
