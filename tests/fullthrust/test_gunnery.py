"""ARC, FC, BEAM, SCR, ARM, and the other direct-fire weapons: PROJ, PT, NDL, SUB and KV."""

import math

import pytest
from table import BEAM_1, BEAM_2, BEAM_3, NEEDLE, TORPEDO, Table, barge, boxes_lost, out, ship

from prizecrew import SystemKind, Weapon
from prizecrew.api import lookup
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.events import Attacked, Fired, ThresholdCheck

FACES = range(1, 7)
SUBMUNITION = "submunition pack (F)"


def lost(weapon, dice, options=None, **target):
    """The armour and hull that one weapon takes off."""
    table = Table(ship(weapon), barge(**target), **options or {})
    table.shoot(dice)
    return boxes_lost(table.b)


def at_bearing(degrees, course=12):
    angle = math.radians(30 * course + degrees)
    return 10 * math.sin(angle), 10 * math.cos(angle)


def arc_at(degrees, course=12):
    table = Table(ship(BEAM_1, course=course), barge(at=at_bearing(degrees, course)), aft_fire="always")
    return table.shoot("1").of(Attacked)[0].arc


@pytest.mark.parametrize("course", [12, 1, 5, 9])
def test_arc_1_six_arcs_with_starboard_clockwise(course):
    bearings = [0, 29.99, 30.01, 89.99, 90.01, 149.99, 150.01, 180]
    assert [arc_at(bearing, course) for bearing in bearings] == ["F", "F", "FS", "FS", "AS", "AS", "A", "A"]
    assert [arc_at(-bearing, course) for bearing in bearings] == ["F", "F", "FP", "FP", "AP", "AP", "A", "A"]


@pytest.mark.parametrize("course", range(1, 13))
def test_arc_2_a_line_belongs_to_the_arc_nearer_the_bow(course):
    assert [arc_at(line, course) for line in (30, 90, 150, -30, -90, -150)] == ["F", "FS", "AS", "F", "FP", "AP"]


def test_arc_2_range_0_is_in_the_fore_arc():
    assert Table(ship(BEAM_1, course=6), barge(at=0)).shoot("1").of(Attacked)[0].arc == "F"


def test_arc_3_a_weapon_fires_only_into_its_own_arcs():
    for course in (12, 3, 6):
        assert lost("class 3 beam (FS)", "5 1 1", at=at_bearing(60), course=course) == (0, 1)
    for bearing in (0, -60, 120):
        with pytest.raises(IllegalError, match="ARC-3"):
            lost("class 3 beam (FS)", "5 1 1", at=at_bearing(bearing))


@pytest.mark.parametrize(
    ("setting", "order", "fires"),
    [
        ("never", "", False),
        ("always", "+1", True),
        ("when_not_thrusting", "", True),
        ("when_not_thrusting", "roll", True),
        ("when_not_thrusting", "+9", True),
        ("when_not_thrusting", "+1", False),
        ("when_not_thrusting", "-1", False),
        ("when_not_thrusting", "P1", False),
    ],
)
def test_arc_4_fire_through_the_aft_arc(setting, order, fires):
    table = Table(ship(BEAM_1, velocity=1, course=12), barge(at=(0.5, -8)), aft_fire=setting)
    if fires:
        table.shoot("5", orders={table.a: order})
        assert table.b.damage == 1
    else:
        with pytest.raises(IllegalError, match="ARC-4"):
            table.shoot("5", orders={table.a: order})


def split_fire(weapons, shots, dice, fire_controls, damage="", **options):
    """`shots` are (weapons, 0 or 1 for the target), with a needle's system after."""
    table = Table(ship(*weapons, fire_controls=fire_controls, damage=damage), [ship(), ship()], **options)
    fire = [(names, table.ships[1 + target], *pick) for names, target, *pick in shots]
    table.turn(dice, fire={table.a: fire})
    return [each.damage for each in table.ships[1:]]


def test_fc_1_each_working_fire_control_engages_one_target():
    shots = [("beam #1, beam #3", 0), ("beam #2", 1)]
    assert split_fire([BEAM_1] * 3, shots, "5 5 | 5", 2) == [2, 1]
    for fire_controls, damage in ((1, ""), (2, "fire control")):
        with pytest.raises(IllegalError, match="FC-1"):
            split_fire([BEAM_1] * 3, shots, "5 5 | 5", fire_controls, damage)
    with pytest.raises(IllegalError, match="FC-1"):
        split_fire([BEAM_1], [("beam", 0)], "5", 0)


def test_fc_2_one_weapons_dice_go_to_one_target():
    assert split_fire([BEAM_2], [("beam", 0), ("beam", 1)], "5 5", 2) == [0, 2]


def test_fc_3_torpedoes_share_a_fire_control_with_each_other_only():
    assert split_fire([TORPEDO] * 2, [("torpedo", 0)], "3 2 | 3 2", 1) == [4, 0]
    both = [BEAM_1, TORPEDO], [("beam, torpedo", 0)], "5 | 3 2"
    assert split_fire(*both, 2) == split_fire(*both, 1, torpedo_own_firecon=False) == [3, 0]
    with pytest.raises(IllegalError, match="needs 2"):
        split_fire(*both, 1)


def test_fc_4_needles_need_a_fire_control_for_each_system():
    assert split_fire([NEEDLE] * 2, [("needle", 0, "ftl")], "5 5", 1) == [2, 0]
    for shots in ([("needle #1", 0, "ftl"), ("needle #2", 0, "drive")], [("needle", 0, "drive"), ("beam", 0)]):
        with pytest.raises(IllegalError, match="needs 2"):
            split_fire([NEEDLE, NEEDLE, BEAM_1], shots, "", 1)


@pytest.mark.parametrize("system", ["drive", "ftl", "fire control"])
@pytest.mark.parametrize("other", [BEAM_1, TORPEDO])
def test_fc_4_a_needles_fire_control_directs_nothing_else(other, system):
    with pytest.raises(IllegalError, match="needs 2"):
        split_fire([NEEDLE, other], [("needle", 0, system), (other.partition(" (")[0], 0)], "", 1)


def test_a_ship_fires_only_at_enemies_with_weapons_that_work():
    table = Table([ship(BEAM_1), ship(at=3)])
    with pytest.raises(IllegalError, match="enemy ship in play"):
        table.turn("5", fire={table.a: table.ships[1]})
    with pytest.raises(IllegalError, match="knocked out"):
        Table(ship(BEAM_1, damage="beam")).shoot("5")


@pytest.mark.parametrize(
    ("rating", "distance", "dice"),
    [(3, 0, 3), (3, 12, 3), (3, 12.01, 2), (3, 24, 2), (3, 24.01, 1), (3, 36, 1), (2, 24, 1), (4, 48, 1), (4, 1, 4)],
)
def test_beam_1_ex_11_a_die_fewer_for_each_12_mu(rating, distance, dice):
    assert lost(f"class {rating} beam (all)", "4 " * dice, at=distance) == (0, dice)


def test_beam_1_ex_11_no_dice_past_the_last_band():
    with pytest.raises(IllegalError, match="range is 36"):
        lost(BEAM_3, "", at=36.01)


@pytest.mark.parametrize(
    ("screens", "row"), [(0, [0, 0, 0, 1, 1, 2]), (1, [0, 0, 0, 0, 1, 2]), (2, [0, 0, 0, 0, 1, 1])]
)
def test_beam_2_damage_by_screen_level(screens, row):
    assert [lost(BEAM_1, f"{face}" + " 1" * (face == 6), screens=screens)[1] for face in FACES] == row


def test_beam_3_sixes_roll_again_without_limit():
    assert lost(BEAM_1, "6 | 6 | 6 | 6 | 5") == (0, 9)
    assert lost(BEAM_1, "6", {"rerolls": False}) == (0, 2)


def test_beam_4_ex_10_screens_do_not_touch_rerolls():
    assert lost("2 class 3 beam (all)", "2 3 3 4 6 6 | 4 6 | 3", screens=2, armour=9) == (2, 3)


def test_beam_5_ex_9_only_rerolls_penetrate():
    table = Table(ship(BEAM_3, BEAM_2), barge(at=18, armour=9))
    assert table.shoot("1 5 6 | 4").of(Fired)[0].dice == 3
    assert boxes_lost(table.b) == (3, 1)


@pytest.mark.parametrize(
    ("screens", "damage", "level"), [(1, "", 1), (2, "", 2), (3, "", 2), (3, "screen", 2), (2, "screen", 1)]
)
def test_scr_1_the_level_is_the_working_generators_up_to_2(screens, damage, level):
    assert lost(BEAM_2, "4 6 | 1", screens=screens, damage=damage, course=3) == (0, 3 - level)


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        (TORPEDO, "4 4", 4),
        (SUBMUNITION, "4 4 4", 3),
        ("class 1 K-gun", "4 4", 1),
        ("MKP (F)", "4", 4),
        ("scattergun", "4", 1),
    ],
)
def test_scr_2_screens_do_not_stop_projectiles(weapon, dice, damage):
    assert lost(weapon, dice, screens=2, at=6) == (0, damage)


def test_arm_1_a_box_absorbs_one_point_and_is_gone():
    table = Table(ship(BEAM_2), ship(hull=4, armour=3, damage="2 armour"), core_systems=False)
    assert not table.shoot("5 1").of(ThresholdCheck)
    assert boxes_lost(table.b) == (3, 0)
    turn = table.shoot("5 1 | 1 1 1")
    assert [(event.armour, event.hull) for event in turn.events if event.name() == "damaged"] == [(0, 1)]


@pytest.mark.parametrize(
    ("weapon", "dice", "armour", "boxes"),
    [
        (BEAM_3, "5 5 5", 2, (2, 1)),
        (SUBMUNITION, "4 5 6 | 4", 9, (4, 1)),
        (TORPEDO, "6 5", 9, (3, 2)),
        (TORPEDO, "6 6", 1, (1, 5)),
        ("class 4 K-gun (F)", "6 5", 9, (1, 3)),
        ("scattergun", "6", 9, (2, 0)),
    ],
)
def test_arm_2_what_armour_is_offered(weapon, dice, armour, boxes):
    assert lost(weapon, dice, armour=armour, at=6) == boxes


def test_arm_3_half_is_worked_out_for_each_torpedo():
    assert lost(f"2 {TORPEDO}", "6 3 | 6 3", armour=9) == (4, 2)


@pytest.mark.parametrize(
    ("hit", "boxes"), [((5,), (5, 0)), ((5, "half"), (3, 2)), ((5, "piercing"), (1, 4)), ((-1,), (0, 0))]
)
def test_arm_2_a_weapon_written_in_python_meets_armour_as_it_says(hit, boxes):
    class Ram(Weapon):
        def reach(self, rating):
            return 12.0

        def fire(self, attack, rating, dice):
            if attack.roll("ram") == 6:
                attack.hit(*hit)

    assert lost("ram", "6", {"systems": (SystemKind("ram", "ram", "weapon", fires=Ram),)}, armour=9) == boxes


def test_a_house_weapon_with_no_dice_in_a_band_does_not_fire():
    rules = lookup.rules({"systems": {"mortar": {"like": "submunition_pack", "fires": {"dice": [0, 1]}}}})
    assert not Table(ship("mortar (F)"), barge(at=6), options=rules).shoot().of(Fired)
    assert lost("mortar (F)", "4", {"options": rules}, at=7) == (0, 1)


@pytest.mark.parametrize(
    ("distance", "needs"), [(0, 2), (6, 2), (6.01, 3), (12, 3), (12.01, 4), (18, 4), (24, 5), (24.01, 6), (30, 6)]
)
@pytest.mark.parametrize("weapon", [TORPEDO, "class 1 K-gun"])
def test_proj_1_the_number_to_hit(weapon, distance, needs):
    assert lost(weapon, f"{needs - 1}", at=distance) == (0, 0)
    assert lost(weapon, f"{needs} 2", at=distance) != (0, 0)


def test_proj_1_nothing_past_30():
    with pytest.raises(IllegalError, match="range is 30"):
        lost(TORPEDO, "6 6", at=30.01)


def test_pt_1_a_d6_of_damage_every_turn_with_no_reroll():
    table = Table(ship(TORPEDO), barge())
    for face in FACES:
        table.shoot(f"6 {face}")
    assert table.b.damage == 21


def needle(face, system="fire control", at=12, **target):
    table = Table(ship(NEEDLE), ship(at=at, screens=2, armour=5, **target))
    table.turn(str(face), fire={table.a: [("needle", table.b, system)]})
    return table.b


def test_ndl_1_a_5_holes_the_hull_and_a_6_takes_the_system_too():
    assert [(boxes_lost(hit), out(hit)) for hit in map(needle, (4, 5, 6))] == [
        ((0, 0), []),
        ((0, 1), []),
        ((0, 1), ["fire control"]),
    ]
    assert needle(6, "drive").thrust == 2


def test_ndl_1_reaches_12_mu_and_never_the_core():
    with pytest.raises(IllegalError, match="range is 12"):
        needle(6, at=12.01)
    for system in ("bridge", "life support", "power core"):
        with pytest.raises(IllegalError, match="NDL-1"):
            needle(6, system)


@pytest.mark.parametrize(("distance", "dice"), [(6, 3), (6.01, 2), (12, 2), (12.01, 1), (18, 1)])
def test_sub_1_dice_by_range(distance, dice):
    assert lost(SUBMUNITION, "4 " * dice, at=distance) == (0, dice)


@pytest.mark.parametrize(("weapon", "reach"), [(SUBMUNITION, 18), ("MKP (F)", 12), ("scattergun", 6)])
def test_sub_1_kv_3_kv_4_one_use_within_its_range(weapon, reach):
    table = Table(ship(weapon), barge(at=reach))
    table.shoot("1")
    with pytest.raises(IllegalError, match="spent"):
        table.shoot("1")
    with pytest.raises(IllegalError, match=f"range is {reach}"):
        lost(weapon, "1", at=reach + 0.01)


def test_kv_1_the_kravak_take_damage_as_humans_do():
    table = Table(ship(BEAM_1), ship(tech="kravak", thrust=6, hull=4))
    table.shoot("5 | 6 6 6")
    assert (table.b.thrust, table.b.ftl, table.b.fire_controls) == (3, False, 0)


def test_kv_2_ex_23_damage_doubles_on_a_roll_of_its_class_or_less():
    assert lost("class 3 K-gun (F)", "6 3", armour=5) == (1, 5)
    assert lost("class 3 K-gun (F)", "6 4", armour=5) == (1, 2)
    assert [lost("class 6 K-gun (F)", f"6 {face}")[1] for face in FACES] == [12] * 5 + [6]


def test_kv_3_an_mkp_hits_once_or_twice_for_4():
    assert [lost("MKP (F)", str(face), armour=9) for face in (3, 4, 5, 6)] == [(0, 0), (1, 3), (1, 3), (2, 6)]


def test_kv_3_k_guns_and_mkps_share_a_fire_control():
    both = ["class 1 K-gun", "MKP (F)"], [("K-gun, MKP", 0)], "6 6 | 4"
    assert split_fire(*both, 1) == [5, 0]
    with pytest.raises(IllegalError, match="FC-1"):
        split_fire(*both, 0)


def test_kv_4_a_scattergun_is_no_fire_control_for_other_guns():
    with pytest.raises(IllegalError, match="FC-1"):
        Table(barge("scattergun", "class 1 K-gun"), barge(at=5)).shoot("1 1")


def test_kv_4_a_scattergun_fires_at_ships_with_no_fire_control():
    for face, damage in zip(FACES, [0, 0, 0, 1, 1, 2], strict=True):
        table = Table(barge("scattergun"), barge(at=(5, -1)))
        table.shoot(str(face))
        assert table.b.damage == damage
