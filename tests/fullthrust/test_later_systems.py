"""Hulls of other rows, and Project Continuum's guns, screens, armour and parties."""

from dataclasses import replace

import pytest
from table import BEAM_1, BEAM_3, EMP_2, NEEDLE, RACK, TORPEDO, Table, barge, boxes_lost, out, ship

from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Layer
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.record import from_record, to_record
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors

PROJECTOR = "class 4 EMP projector (F)"
ADS = "ADS (all)"


def design(*systems, **figures):
    return from_record({"name": "A", "mass": 100, "hull": 30, "thrust": 0, "systems": list(systems)} | figures, "A")


def priced(kind, *systems, **figures):
    parts = [part for part in cost(design(*systems, **figures)).parts if kind in (part.kind, "")]
    return sum(part.mass for part in parts), sum(part.points for part in parts)


@pytest.mark.parametrize(
    ("rows", "boxes", "points"),
    [(3, (9, 9, 9), 81), (4, (7, 7, 7, 6), 54), (5, (6, 6, 5, 5, 5), 41), (6, (5, 5, 5, 4, 4, 4), 27)],
)
def test_row_1_boxes_and_their_price(rows, boxes, points):
    assert design(hull=27, hull_rows=rows).rows == boxes
    assert priced("hull", hull=27, hull_rows=rows) == (27, points)


@pytest.mark.parametrize("rows", [2, 7])
def test_row_1_three_to_six(rows):
    with pytest.raises(LimitError, match="hull_rows must be from 3 to 6"):
        design(hull_rows=rows)


@pytest.mark.parametrize(("late_rows", "numbers"), [("falling", [4, 4, 3, 2]), ("four_plus", [4, 4, 4, 4])])
def test_mx_20_row_2_a_ravager_raiders_checks(late_rows, numbers):
    assert find_design("rav-raider").rows == (2, 2, 1, 1, 1, 1)
    table = Table(ship(BEAM_3, BEAM_1), barge(hull=8, hull_rows=6), late_rows=late_rows, core_systems=False)
    turns = [table.shoot(dice) for dice in ("4 4 4 4", *["4 1 1 1"] * 3)]
    assert [turn.of(events.ThresholdCheck)[0].fails_on for turn in turns] == numbers


def test_row_2_three_rows_check_only_twice():
    table = Table(ship(BEAM_1), barge(hull=3, hull_rows=3), core_systems=False)
    assert [[check.fails_on for check in table.shoot("4").of(events.ThresholdCheck)] for _ in range(3)] == [
        [6],
        [5],
        [],
    ]


def test_row_3_never_below_2_with_the_core_one_higher_and_four_holds():
    table = Table(ship(BEAM_3, BEAM_3), barge("PDS", "cargo 8", hull=6, hull_rows=6))
    turn = table.shoot("4 4 4 4 4 1 | 1 | 2 2 2")
    assert [roll.number for roll in turn.of(events.SystemRoll)] == [2, 3, 3, 3]
    assert [hold.mass for hold in turn.of(events.HoldLost)] == [8]


@pytest.mark.parametrize(
    ("line", "mass", "points"),
    [
        ("class 1 graser (FP F FS)", 1, 3),
        ("class 2 plasma cannon (all)", 6, 18),
        ("class 3 graser (F FS)", 10, 30),
        ("class 4 plasma cannon (FP F FS)", 24, 72),
        ("class 1 heavy graser (all)", 4, 12),
        ("class 2 heavy graser (F FS)", 12, 36),
        ("class 3 high intensity graser (F FS)", 30, 120),
        ("gatling battery (F)", 2, 8),
        ("2 x twin particle array (FS AS)", 5, 20),
        ("gatling battery (AP FP)", 3, 10),
        ("meson projector (all)", 4, 16),
        ("class 3 EMP projector (F FS)", 5, 15),
        ("heavy missile (FP F FS)", 2, 6),
        ("ER heavy missile (FP F FS)", 3, 9),
        ("two-stage missile (FP F FS)", 4, 12),
        ("antimatter missile (FP F FS)", 2, 10),
        ("MT missile", 2, 6),
        ("ADS (FP F FS)", 2, 6),
        ("2 x marines", 0, 10),
        ("damage control party", 0, 5),
    ],
)
def test_late_1_costs(line, mass, points):
    assert priced(design(line).systems[0].kind, line) == (mass, points)
    assert faults(design(line)) == []


def test_late_1_screens_armour_and_broadsides():
    assert priced("advanced_screen_generator", screens=2, advanced_screens=True) == (16, 64)
    assert priced("advanced_screen_generator", screens=1, advanced_screens=True, mass=20) == (3, 12)
    assert priced("armour", armour=[2, 1], regenerative_armour=[1, 3]) == (7, 2 * 2 + 4 + 4 + 3 * 6)
    assert "broadside" in faults(design("gatling battery (F FS)"))[0]


@pytest.mark.parametrize(
    "armour",
    [{"armour": [3, 2, 1]}, {"regenerative_armour": 2}, {"armour": [3, 0], "regenerative_armour": [0, 2]}],
)
def test_late_12_layers_are_written_innermost_first_and_read_back(armour):
    layered = design(**armour)
    assert from_record(to_record(layered), "a copy") == layered == replace(layered)
    assert layered.armour == sum(layer.boxes for layer in layered.layers) > 0


def test_late_12_one_plain_layer_is_ordinary_armour_and_there_are_at_most_five():
    assert design(armour=[4, 0]) == design(armour=4) == replace(design(), layers=(Layer(4),))
    with pytest.raises(LimitError, match="layers"):
        design(armour=[1] * 6)
    with pytest.raises(IllegalError, match="only the outer ones may be empty"):
        design(armour=[0, 2])
    with pytest.raises(IllegalError, match="its layers have 3 boxes"):
        Design(name="A", mass=9, hull=1, thrust=0, armour=5, layers=(Layer(2), Layer(1)))


def test_late_2_each_graser_hit_is_a_d3_halved_by_itself_and_re_rolls_penetrate():
    table = Table(ship("class 1 graser (all)"), barge(armour=9))
    table.shoot("6 | 4 || 5 1 | 3")
    assert boxes_lost(table.b) == (2 + 1, 1 + 2)
    assert not table.a.blueprint.defences


def test_mx_21_late_3_heavy_grasers():
    table = Table(ship("2 x class 2 heavy graser (F)"), barge(at=24, screens=1, armour=9))
    table.shoot("4 6 | 4 3")
    assert boxes_lost(table.b) == (4, 3)


def test_late_3_high_intensity_grasers_re_roll():
    table = Table(ship("class 1 high intensity graser (F)"), barge(at=18))
    table.shoot("6 | 4 || 1 2 3")
    assert table.b.damage == 6


def test_late_4_plasma_cannon_dice_lose_the_screen_but_re_rolls_do_not():
    table = Table(ship("class 3 plasma cannon (F)"), barge(screens=1, armour=9))
    table.shoot("3 4 6 | 3")
    assert boxes_lost(table.b) == (0 + 1 + 3, 1)


@pytest.mark.parametrize(("gun", "reach", "dice"), [("gatling", 12, 6), ("particle array", 24, 2), ("meson", 48, 1)])
def test_late_5_fixed_pulsers_defend_only_within_their_arcs(gun, reach, dice):
    table = Table(ship(f"{gun} (F)", at=-24), barge(at=reach - 24))
    table.shoot("4 " * dice)
    assert table.b.damage == dice
    for marker, bears in ((13, True), (7, False)):
        table = Table(ship(RACK), barge(f"{gun} (F)"), pulser_pd_arcs="all")
        plan = {"salvos": {table.a: [("rack", 0, marker)]}, "defend": {table.b: [(gun, 0)]}}
        if bears:
            assert table.turn("5 | 1", **plan).of(events.Killed)[0].kills == 1
        else:
            with pytest.raises(IllegalError, match="does not bear"):
                table.turn(**plan)


def two_salvos(*theirs):
    table = Table(ship(RACK, RACK), list(theirs))
    return table, {table.a: [("rack #1", 0, 10), ("rack #2", 0, 10)]}


@pytest.mark.parametrize(("threats", "kills"), [([0], [2]), ([0, 0], [2]), ([1, 0], [1, 1])])
def test_late_8_an_ads_has_two_dice_for_its_own_ship_at_one_target_or_two(threats, kills):
    table, salvos = two_salvos(barge(ADS))
    dice = "4 4 | 1 | 1" + (" 1" if kills == [2] else "")
    turn = table.turn(dice, salvos=salvos, defend={table.b: [("ADS", threat) for threat in threats]})
    assert [each.kills for each in turn.of(events.Killed)] == kills


@pytest.mark.parametrize(("distance", "dice"), [(6, "4 4"), (12, "4")])
def test_late_8_with_an_adfc_it_covers_a_friend_out_to_12_mu(distance, dice):
    table, salvos = two_salvos(barge(ADS, "ADFC", at=(distance, 10)), barge())
    turn = table.turn(f"{dice} | 1 | 1 1", salvos=salvos, defend={table.b: [("ADS", 0)]})
    assert turn.of(events.Killed)[0].kills == len(dice.split())


@pytest.mark.parametrize(
    ("guard", "threats", "refusal"),
    [
        (barge(ADS, "ADFC", at=(12.1, 10)), [0], "cannot defend"),
        (barge(ADS, at=(3, 10)), [0], "cannot defend"),
        (barge(ADS, "ADFC", at=(7, 10)), [0, 1], "only one die"),
        (barge("ADS (FS AS A)", "ADFC", at=(3, 10)), [0], "does not bear"),
    ],
)
def test_late_8_what_an_ads_cannot_do(guard, threats, refusal):
    table, salvos = two_salvos(guard, barge())
    with pytest.raises(IllegalError, match=refusal):
        table.turn(salvos=salvos, defend={table.b: [("ADS", threat) for threat in threats]})


def test_mx_23_late_9_late_10_seven_hits_from_two_ships_are_seven_tests_placed_afterwards():
    table = Table([ship(PROJECTOR), ship(PROJECTOR)], ship("PDS", screens=2, armour=5))
    tests = ["drive"] * 3 + ["FTL", "FTL", "screen #2", "fire control"]
    turn = table.turn(
        "4 4 4 6 | 1 || 4 4 1 1 || 4 4 | 3 3 | 4 | 3",
        fire=dict.fromkeys(table.ships[:2], table.b),
        tests={table.b: tests},
    )
    assert [held.total for held in turn.of(events.TestsHeld)] == [5, 7]
    assert (out(table.b), boxes_lost(table.b)) == (["main drive", "screen #2"], (0, 0))
    assert all(system.repairable for system in table.b.systems if system.out)


@pytest.mark.parametrize(
    ("dice", "number"), [("4 1 1 1 | 1 | 1", 6), ("4 4 1 1 | 1 | 1 1", 5), ("4 1 1 1 | 4 | 1 | 1", 5)]
)
def test_late_10_the_number_goes_by_the_hits_and_the_rows_just_lost(dice, number):
    table = Table(ship(PROJECTOR, "meson (F)"), barge(hull=4, fire_controls=1), core_systems=False)
    assert f"fails on {number}" in table.shoot(dice).of(events.Rolled)[-1].what


def test_late_10_weapons_cannot_be_tested_and_advanced_screens_count():
    table = Table(ship(PROJECTOR), ship("PDS", screens=1, advanced_screens=True))
    with pytest.raises(IllegalError, match=r"place 1 test\(s\) among B's main drive, FTL drive, advanced screen, fire"):
        table.shoot("4 4 4 5", tests={table.b: ["PDS"]})


def test_late_9_a_class_1_projector_defends_as_a_class_1_beam():
    table = Table(ship(RACK), barge("class 1 EMP projector"))
    turn = table.turn("5 | 1", salvos={table.a: [("rack", 0, 10)]}, defend={table.b: [("EMP projector", 0)]})
    assert turn.of(events.Killed)[0].kills == 1


@pytest.mark.parametrize(
    ("weapon", "dice", "ordinary", "advanced"),
    [
        (BEAM_3, "4 5 6 | 4", 3, 3),
        ("submunition pack (F)", "4 5", 2, 1),
        (TORPEDO, "6 | 5", 5, 3),
        (TORPEDO, "6 | 1", 1, 0),
        ("class 3 K-gun (F)", "6 | 2", 6, 3),
        ("class 3 K-gun (F)", "6 | 1", 6, 6),
        ("MKP pack (F)", "4", 4, 4),
        (NEEDLE, "5", 1, 1),
    ],
)
def test_late_11_advanced_screens_at_level_2(weapon, dice, ordinary, advanced):
    for kind, damage in ((False, ordinary), (True, advanced)):
        table = Table(ship(weapon), barge(screens=2, advanced_screens=kind))
        table.shoot(dice)
        assert table.b.damage == damage


def test_late_11_against_salvos_and_torpedo_fighters():
    table = Table(ship(RACK, "fighter bay (torpedo)"), barge(screens=1, advanced_screens=True))
    group = table.put_up(table.groups[0], (0, 8))
    table.turn("2 | 1 6 || 4 6 3 1 1 1", salvos={table.a: [("rack", 0, 10)]}, attack={group: table.b})
    assert table.b.damage == 0 + 5 + 3 + 5


def test_late_11_they_do_not_mix_with_a_shroud():
    assert "LATE-11" in faults(design("shroud", screens=1, advanced_screens=True))[0]


def test_late_13_regenerative_boxes_go_first_and_come_back_on_5_or_never_after_a_1():
    table = Table(ship(BEAM_3, BEAM_1), barge(layers=(Layer(2, 3),)))
    table.shoot("4 4 4 4 || 5 1 3")
    assert (table.b.armour, table.b.plating.to_record()) == (2, [[1, 2, 1]])
    table.turn("6")
    table.turn()
    assert (table.b.armour, table.b.plating.to_record()) == (3, [[1, 1, 1]])


@pytest.mark.parametrize(
    ("systems", "legal"),
    [
        (["3 x marines", "2 x DCP"], True),
        (["3 x marines", "3 x DCP"], False),
        (["8 x marines", "troop space 1"], True),
        (["9 x marines", "troop space 1", "passenger space 9"], False),
        (["5 x marines", "4 x DCP", "passenger space 1"], True),
        (["6 x DCP", "troop space 9"], False),
    ],
)
def test_late_16_berths(systems, legal):
    assert (faults(design(*systems)) == []) == legal


def test_late_16_marines_board_and_defend_and_their_berths_add_no_troops():
    table = Table(ship("2 x marines", "troop space 8"), ship("3 x marines", "troop space 8"))
    rules = table.battle.rules
    assert [attack_factors(rules, each) for each in table.ships] == [2 + 2, 2 + 3]
    assert [defence_factors(rules, each) for each in table.ships] == [2 + 2 + 2, 2 + 3 + 1]


def test_late_16_an_extra_party_repairs_and_parties_check_but_are_never_repaired():
    table = Table(ship(BEAM_1), barge("2 x DCP", "marines", "PDS", hull=4), core_systems=False)
    table.shoot("4 | 6 1 6 6 | 4", repair={table.b: {"PDS": 2}})
    assert (out(table.b), table.b.marines) == (["damage control party #1", "marine party", "PDS"], 0)
    assert table.b.repair_parties == table.b.crew + 1 == 3
    table.turn("4", repair={table.b: {"PDS": 3}})
    assert not table.b.needs_repair and "PDS" not in out(table.b)


VULN_1 = {
    "vapour_shroud advanced_screen_generator adfc cloak reflex_field minesweeper enhanced_sensors ecm": True,
    "pulser long_pulser close_pulser plasma_bolt_launcher fighter_bay armour cargo small_craft_bay": False,
    "mt_missile mt_needle_missile mt_emp_missile emp_missile nova_cannon wave_gun ortillery minelayer": False,
    "graser heavy_graser high_intensity_graser plasma_cannon gatling_battery twin_particle_array": False,
    "meson_projector heavy_missile extended_heavy_missile two_stage_missile antimatter_missile ads": False,
    "emp_projector marines damage_control_party": False,
}


def test_vuln_1_follows_from_each_kinds_category():
    verdicts = {name: rolls for names, rolls in VULN_1.items() for name in names.split()}
    assert {name: PUBLISHED[name].emp_vulnerable for name in verdicts} == verdicts
    assert all(kind.emp == "by_category" for kind in PUBLISHED.values())
    assert {name for name, kind in PUBLISHED.items() if kind.listing.supplement} <= verdicts.keys()


def test_vuln_2_advanced_screens_count_as_ordinary_ones_and_roll():
    table = Table(ship(EMP_2), barge("marines", screens=1, advanced_screens=True))
    turn = table.shoot("4 5 | 1")
    assert (turn.emp_hits, out(table.b)) == ([1], ["advanced screen"])
