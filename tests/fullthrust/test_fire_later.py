"""`fire` with the table's dice, on shells, other hulls and later weapons."""

import pytest

import prizecrew
from prizecrew.errors import AmbiguousError, IllegalError, LimitError

PROJECTOR = "class 4 EMP projector (F)"
RACK = "antimatter missile (FP F FS)"


def design(*systems, **parts):
    return {"name": "Test", "mass": 400, "hull": 100, "thrust": 2, "fire_controls": 2, "systems": list(systems)} | parts


def barge(*systems, **parts):
    return design(*systems, **{"name": "Barge", "mass": 40, "thrust": 0, "ftl": False, "fire_controls": 0} | parts)


def test_mx_13_each_layers_loss_is_reported():
    volley = prizecrew.fire(design("class 3 beam (F)"), design(armour=[8, 9], screens=1), range=6, dice="4 5 6 6 6 4")
    record = volley.to_json()
    assert [record[key] for key in ("layers_lost", "layers_left", "armour_lost", "hull_lost")] == [[3, 2], [6, 6], 5, 3]
    assert "armour 12/17 (6, 6 from the outside)" in repr(volley)


@pytest.mark.parametrize(
    ("weapon", "dice", "layers", "hull"),
    [
        ("7 x class 1 beam", "4 " * 7, [4, 3], 0),
        ("torpedo (F)", "6 5", [3, 2], 0),
        ("class 3 K-gun (F)", "6 1", [1, 1], 4),
    ],
)
def test_mx_14_a_keraphs_shell(weapon, dice, layers, hull):
    volley = prizecrew.fire(design(weapon, tech="kravak" if "K" in weapon else "human"), "keraph", range=6, dice=dice)
    assert (volley.layers_lost, volley.hull_lost) == (layers, hull)
    by_layer = f"{layers[0]}+{layers[1]} armour, {hull} hull"
    for damage in (volley.damage, by_layer):
        assert prizecrew.fire("goblin", "keraph", range=99, target_damage=damage).damage == volley.damage


def test_late_13_damage_by_layer_takes_regenerative_boxes_first():
    target = design(armour=[2, 2], regenerative_armour=[1, 1])
    assert prizecrew.fire("goblin", target, range=99, target_damage="2 + 1 armor").damage.layers == (
        (0, 1, 0),
        (1, 1, 0),
    )


@pytest.mark.parametrize(
    ("target", "damage", "error", "says"),
    [
        ("keraph", "5+1 armour", IllegalError, r"has 4\+8 armour, from the outside in"),
        ("keraph", "1+1+1 armour", IllegalError, r"has 4\+8 armour"),
        ("dinth", "1+1 armour", IllegalError, "has 4 armour"),
        ("keraph", "1+1 armour, 2 armour", AmbiguousError, "once"),
    ],
)
def test_layers_that_cannot_be_lost(target, damage, error, says):
    with pytest.raises(error, match=says):
        prizecrew.fire("goblin", target, range=6, target_damage=damage)


def test_mx_18_pha_7_a_raised_shroud_is_level_2_and_can_be_shorted_out(cli):
    shot = ("fire", "rav-attacker", "keraph", "--range", 19, "--shroud", "--json", "--dice")
    assert cli(*shot, "4").json["emp_hits"] == 0
    assert cli(*shot, "5 2 2 2 2 2 2 1").json["knocked_out"] == ["vapour_shroud"]
    assert "no working vapour shroud" in cli(*shot, "4", "--target-damage", "shroud").err


@pytest.mark.parametrize(("late_rows", "lost"), [("falling", ["ftl"]), ("four_plus", [])])
def test_mx_20_a_ravager_raiders_fifth_row(late_rows, lost):
    dice = "4  1 2 1 1 1 1 1 1  1 1 1"
    options = {"late_rows": late_rows}
    volley = prizecrew.fire("lenov", "rav-raider", range=6, dice=dice, target_damage="6 hull", options=options)
    assert volley.knocked_out == lost


def test_mx_21_heavy_grasers():
    target = design(screens=1, armour=9)
    volley = prizecrew.fire(design("2 x class 2 heavy graser (F)"), target, range=24, dice="4 6 4 3")
    assert (volley.layers_lost, volley.hull_lost) == ([4], 3)


@pytest.mark.parametrize(
    ("placed", "dice", "lost"),
    [
        ({"tests": "3 drive, 2 FTL, screen #2, fire control #1"}, "4 4 3 3 4 3", ["drive", "drive", "screen"]),
        ({}, "3 3 3 3 3 3 4", ["fire_control"]),
        ({"needle": "FTL"}, "1 4", ["ftl"]),
        ({"target_damage": "no fire control"}, "1 1 1 1 1 1 4", ["screen"]),
    ],
)
def test_mx_23_seven_tests_placed_as_the_attacker_likes(placed, dice, lost):
    target = design(screens=2, advanced_screens=True)
    volley = prizecrew.fire(design(f"2 x {PROJECTOR}"), target, range=6, dice=f"{'5 ' * 7} 4 {dice}", **placed)
    assert (volley.tests, volley.knocked_out) == (7, lost)


@pytest.mark.parametrize(
    ("ship", "tests", "error", "says"),
    [
        ("ogre", "drive", IllegalError, "no EMP projector"),
        (design(PROJECTOR), "PDS", IllegalError, "no test can be placed on Huron's PDS"),
        (design(PROJECTOR), "101 drive", LimitError, "number of tests"),
    ],
)
def test_tests_that_cannot_be_placed(ship, tests, error, says):
    with pytest.raises(error, match=says):
        prizecrew.fire(ship, "huron", range=6, tests=tests)


def test_core_dice_are_not_excused_where_they_would_be_read_as_tests():
    ship, target = design(PROJECTOR, "class 1 beam"), barge(hull=4, fire_controls=1)
    assert prizecrew.fire(ship, target, range=6, dice="4 4 1 1 1 1 5").knocked_out == ["fire_control"]
    with pytest.raises(IllegalError, match="too many dice"):
        prizecrew.fire(ship, target, range=6, dice="4 4 1 1 1 1 2 2 2 5")


def test_late_7_a_rack_that_explodes_on_the_attacker_is_not_counted_as_the_targets_loss():
    ship, target = barge("class 1 beam", name="Near", hull=8, fire_controls=1), barge(RACK, hull=20)
    volley = prizecrew.fire(ship, target, range=1, dice="4 6 3 2 6 1", target_damage="4 hull")
    assert (volley.hull_lost, volley.knocked_out) == (1 + 3, ["antimatter_missile"])
    assert "Near now: hull 6/8; out: fire control." in repr(volley)
