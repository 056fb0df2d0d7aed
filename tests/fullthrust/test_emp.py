"""EMP-1 to EMP-24."""

import math
from collections import Counter
from dataclasses import replace

import pytest
from table import BEAM_1, BEAM_2, EMP_1, EMP_2, LAUNCHER, NEEDLE, RACK, Table, barge, boxes_lost, out, ship, status

from prizecrew.api import lookup
from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.state.events import EmpHits, Fired, SystemLost, ThresholdCheck
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.systems.outfit import condition_of
from prizecrew.fullthrust.turn.phases import play_turn


def hits(weapon, dice, options=None, **target):
    """Against a target with nothing to roll for but its screens."""
    return Table(ship(weapon), barge(**target), **options or {}).shoot(dice).emp_hits


def rolling(target, count, **options):
    """The systems that roll for one hit."""
    return Table(ship(EMP_1), target, **options).shoot("5 | " + "6 " * count).system_rolls("emp")


@pytest.mark.parametrize(("distance", "dice"), [(12, 3), (12.01, 2), (24, 2), (36, 1)])
def test_emp_1_range_and_dice_are_a_beams(distance, dice):
    assert hits("class 3 EMP (F)", "4 " * dice, at=distance) == [dice]


def test_emp_1_screens_apply_and_sixes_reroll():
    assert hits(EMP_2, "4 4", screens=1) == [0]
    assert hits(EMP_1, "6 | 1 | 6", screens=1) == [2]
    assert hits(EMP_1, "6 | 1 | 6 6", screens=2) == [1]
    assert hits(EMP_1, "6 | 5") == [3]


def test_emp_1_needs_a_fire_control_and_its_arc():
    with pytest.raises(IllegalError, match="FC-1"):
        Table(barge(EMP_1)).shoot("1")
    with pytest.raises(IllegalError, match="ARC-3"):
        hits("class 3 EMP (FS)", "1 1 1")


def test_emp_2_hits_mark_off_no_hull():
    table = Table(ship(EMP_2), barge(hull=1))
    assert table.shoot("5 6 | 5").emp_hits == [3]
    assert (table.b.damage, status(table.b)) == (0, "in play")


def test_emp_3_ex_17_batteries_add_up_and_are_capped_at_3():
    table = Table(ship(EMP_2, EMP_1), barge(fire_controls=2))
    (attack,) = table.shoot("6 6 5 | 4 1 | 3 4").of(EmpHits)
    assert (attack.scored, attack.hits, out(table.b)) == (6, 3, ["fire control #1"])


def test_emp_3_the_cap_is_an_option():
    assert [hits(EMP_2, "6 6 | 4 1", {"emp_cap": cap}) for cap in (1, 4, 6)] == [[1], [4], [5]]


def test_emp_3_one_cap_covers_house_batteries_too():
    rules = lookup.rules({"systems": {"ion_gun": {"like": "emp_battery"}}})
    table = Table(ship(EMP_2, BEAM_1, "class 2 ion gun (all)"), barge(ftl=True), options=rules)
    assert table.shoot("5 5 | 5 5 | 4 | 1").emp_hits == [3]


@pytest.mark.parametrize("scored", [1, 2, 3])
def test_emp_4_a_system_fails_on_a_roll_of_the_hits_or_less(scored):
    table = Table(ship("class 3 EMP (F)"), barge(fire_controls=6))
    table.shoot("5 " * scored + "1 " * (3 - scored) + "| 1 2 3 4 5 6")
    assert out(table.b) == [f"fire control #{face}" for face in range(1, scored + 1)]


def test_emp_4_no_hits_no_rolls():
    assert not Table(ship(EMP_2)).shoot("3 2").system_rolls("emp")


def test_emp_5_a_failure_is_a_threshold_failure():
    table = Table(ship(EMP_1), ship("ADFC", screens=2))
    table.shoot("5 | 1 1 1 6 1 1")
    b = table.b
    assert (b.thrust, b.ftl, b.screen, b.fire_controls, b.adfcs) == (2, False, 1, 0, 0)


def test_emp_5_the_sheet_remembers_which_failures_were_emps():
    table = Table(ship(EMP_1, NEEDLE, BEAM_1, fire_controls=2), ship(hull=8))
    table.turn("5 | 1 1 6 | 5 | 6 | 1 6", fire={table.a: [("emp, beam", table.b), ("needle", table.b, "ftl")]})
    sheet = condition_of(table.b)
    assert (sheet.hit, sheet.by_emp, sheet.needled) == ((0, 1, 2), (0,), (1,))


def test_emp_6_a_house_rule_can_expose_the_core_where_there_is_one():
    exposed = (replace(PUBLISHED["bridge"], emp="vulnerable"),)
    table = Table(ship(EMP_1), barge(), systems=exposed)
    table.shoot("5 | 1 | 6")
    assert not table.b.under_control
    assert rolling(barge(), 0, systems=exposed, core_systems=False) == []


def test_emp_6_a_new_system_is_vulnerable_unless_it_is_exempt():
    systems = {
        "jammer": {"category": "equipment", "mass": 1},
        "vault": {"category": "equipment", "mass": 1, "emp": "immune"},
        "lance": {"like": "needle_beam"},
        "coil": {"like": "needle_beam", "emp": "vulnerable"},
    }
    target = barge("jammer", "vault", "lance (F)", "coil (F)")
    assert rolling(target, 2, options=lookup.rules({"systems": systems})) == ["jammer", "coil"]


def test_emp_7_ex_15_ex_16_the_worked_example():
    table = Table(ship(f"2 {EMP_2}", f"2 {BEAM_2}"), ship(at=19, screens=1, fire_controls=3))
    assert table.shoot("4 6 | 5 | 4 1 2 1 5 4 | 2 4").emp_hits == [3]
    assert out(table.b) == ["FTL drive", "screen", "fire control #1"]
    assert (table.b.damage, table.b.thrust) == (0, 4)


def test_emp_8_it_is_repaired_like_any_damage():
    table = Table(ship(EMP_1), barge(ftl=True))
    table.shoot("5 | 1 | 4", repair={table.b: {"ftl": 2}})
    assert not table.b.ftl
    table.turn("5", repair={table.b: {"ftl": 2}})
    assert table.b.ftl
    assert table.system(table.b, "ftl").causes == ()


def test_emp_9_what_rolls():
    equipment = ["ADFC", "enhanced sensors", "superior sensors", "cloak", "ECM", "area ECM", "minesweeper"]
    assert rolling(ship(*equipment, "tug FTL 40", screens=3, fire_controls=2), 14) == [
        *("main drive", "FTL drive", "screen #1", "screen #2", "screen #3", "fire control #1", "fire control #2"),
        *equipment,
    ]
    assert rolling(barge(tech="kravak", thrust=4), 1) == ["advanced drive"]


def test_emp_9_what_is_immune():
    weapons = [BEAM_1, EMP_1, "PDS", "pulse torpedo (F)", "needle beam (F)", "submunition pack (F)", LAUNCHER, RACK]
    weapons += ["ER rack (FP F FS)", "class 1 K-gun", "MKP (F)", "scattergun", "ortillery"]
    spaces = ["magazine 4", "fighter bay", "small craft bay 4", "cargo 8", "passengers 8", "troops 8", "science 8"]
    assert rolling(barge(*weapons, *spaces, "full streamlining", armour=3), 0) == []


def test_emp_10_rerolls_are_not_screened_unless_chosen():
    assert hits(EMP_1, "6 | 4 | 6", screens=1) == [3]
    assert hits(EMP_1, "6 | 4 | 6", {"emp_rerolls_screened": True}, screens=1) == [2]
    assert hits(EMP_1, "6 | 6 | 4 | 6 6", {"emp_rerolls_screened": True}, screens=2) == [2]


def test_emp_10_the_option_leaves_beams_alone():
    table = Table(ship(BEAM_1), barge(screens=1), emp_rerolls_screened=True)
    table.shoot("6 | 4")
    assert table.b.damage == 3


def test_emp_11_armour_neither_helps_nor_suffers():
    table = Table(ship(EMP_2), barge(armour=9))
    assert (table.shoot("5 5").emp_hits, boxes_lost(table.b)) == ([2], (0, 0))


def split(dice, fire_controls=2, **options):
    table = Table(ship(f"2 {EMP_2}", fire_controls=fire_controls), barge(thrust=4), **options)
    return table, table.turn(dice, fire={table.a: [("emp #1", table.b), ("emp #2", table.b, 1)]})


def test_emp_12_one_ship_on_one_target_is_one_attack():
    with pytest.raises(IllegalError, match="EMP-12"):
        split("5 5 | 6 | 5 5 | 6")


def test_emp_12_per_firecon_gives_an_attack_for_each():
    table, turn = split("5 5 | 2 | 5 5 | 2", emp_grouping="per_firecon")
    assert (turn.emp_hits, table.b.thrust) == ([2, 2], 0)
    with pytest.raises(IllegalError, match="FC-1"):
        split("5 5 | 2 | 5 5 | 2", 1, emp_grouping="per_firecon")


def test_emp_12_each_attack_reports_its_own_batteries_dice_and_hits():
    class Counts(Log):
        def on_emp(self, battle, ship, target, dice, scored, hits):
            seen.append((dice, scored, hits))

    table = Table(ship(f"3 {EMP_2}", fire_controls=3), [barge(ftl=True), barge()], emp_grouping="per_firecon")
    fire = {table.a: [("emp #1", table.b), ("emp #2", table.b, 1), ("emp #3", table.ships[2])]}
    dice, fresh, seen = "6 6 | 1 1 | 1 || 5 1 | 1 || 1 1", table.b.copy(), []
    assert [len(event.weapons) for event in table.turn(dice, fire=fire).of(Fired)] == [1, 1, 1]
    assert condition_of(table.b).by_emp == (0,)
    table.b.copy_from(fresh)
    table.battle.log = Counts()
    table.turn(dice, fire=fire)
    assert seen == [(2, 4, 3), (2, 1, 1), (2, 0, 0)]


def test_emp_12_per_firecon_does_not_split_beams():
    table = Table(ship(BEAM_1, fire_controls=2), emp_grouping="per_firecon")
    with pytest.raises(IllegalError, match="EMP-12"):
        table.turn("1", fire={table.a: [("beam", table.b, 1)]})


def test_emp_12_different_targets_are_different_attacks():
    table = Table(ship(f"2 {EMP_2}", fire_controls=2), [barge(), barge()])
    assert table.turn("5 5 | 5 5", fire={table.a: [("emp #1", table.b), ("emp #2", table.ships[2])]}).emp_hits == [2, 2]


def two_attackers(**options):
    table = Table([ship(EMP_2), ship(EMP_2)], barge(fire_controls=2), **options)
    return table, {table.a: table.b, table.ships[1]: table.b}


def test_emp_13_nothing_adds_up_between_ships_or_turns():
    table, fire = two_attackers()
    assert table.turn("5 5 | 3 3 | 5 5 | 3 3", fire=fire).emp_hits == [2, 2]
    assert table.shoot("5 1 | 2 2").emp_hits == [1]
    assert out(table.b) == []


def test_emp_13_per_turn_pools_under_one_cap_and_rolls_last():
    table, fire = two_attackers(emp_grouping="per_turn")
    turn = table.turn("5 5 | 5 5 | 3 4", fire=fire)
    assert (sum(turn.emp_hits), out(table.b)) == (3, ["fire control #1"])
    table.shoot("5 1 | 2")
    assert table.b.fire_controls == 1


def test_emp_13_per_turn_lets_the_victim_fire_first():
    table = Table(ship(EMP_1), barge(BEAM_1, fire_controls=1, course=6), emp_grouping="per_turn")
    table.turn("5 | 5 | 1", fire={table.a: table.b, table.b: table.a})
    assert (table.a.damage, table.b.fire_controls) == (1, 0)


def test_emp_14_one_attack_takes_one_step_of_the_drive():
    table = Table(ship("class 3 EMP (F)"), barge(thrust=6))
    assert [table.shoot("5 5 5 | 1") and table.b.thrust for _ in range(2)] == [3, 0]


def test_emp_15_a_half_drive_rolls_and_what_is_out_does_not():
    assert rolling(ship(damage="drive, ftl"), 2) == ["main drive", "fire control"]
    assert rolling(ship(damage="no drive, fire control"), 1) == ["FTL drive"]


def test_emp_16_emp_results_then_a_threshold_check_on_what_still_works():
    table = Table(ship(BEAM_1, EMP_1), ship(hull=4))
    turn = table.shoot("5 | 1 1 2 | 5 | 6 5")
    assert turn.system_rolls("threshold") == ["main drive", "fire control"]
    assert [(event.label, event.cause) for event in turn.of(SystemLost)] == [
        ("main drive", "emp"),
        ("FTL drive", "emp"),
        ("main drive", "threshold"),
    ]
    assert (table.b.thrust, table.b.fire_controls) == (0, 1)


def test_emp_17_emp_and_beams_share_a_fire_control():
    table = Table(ship(BEAM_1, EMP_1, fire_controls=1), barge())
    assert (table.shoot("5 | 5").emp_hits, table.b.damage) == ([1], 1)


def test_emp_18_class_1_emp_is_no_point_defence():
    table = Table(ship(EMP_1, BEAM_1))
    assert [mount.kind for mount in table.a.blueprint.defences] == ["beam"]


def test_emp_19_later_attackers_face_the_lower_screen():
    table = Table([ship(EMP_1), ship(BEAM_1)], barge(screens=1))
    table.turn("5 | 1 | 4", fire={table.a: table.b, table.ships[1]: table.b})
    assert table.b.damage == 1


def test_emp_19_a_victim_that_has_not_fired_has_lost_its_fire_control():
    table = Table(ship(EMP_1), barge(BEAM_1, fire_controls=1, course=6))
    with pytest.raises(IllegalError, match="0 working fire control"):
        table.turn("5 | 1 | 5", fire={table.a: table.b, table.b: table.a})


@pytest.mark.parametrize(("repair_die", "void"), [(6, False), (5, True)])
def test_emp_19_lost_thrust_bites_after_one_chance_of_repair(repair_die, void):
    table = Table(ship(EMP_1), barge(thrust=4))
    table.shoot(f"5 | 1 | {repair_die}", repair={table.b: {"drive": 1}})
    assert bool(table.turn(orders={table.b: "+4"}).void) == void


def test_emp_20_no_crew_core_or_surrender_and_no_help_from_old_damage():
    table = Table(ship(EMP_1), ship(hull=12, mass=200, damage="10 hull"), strike_colours="threshold")
    crew = table.b.crew
    assert not table.shoot("5 | 2 2 1").of(ThresholdCheck)
    assert (table.b.crew, out(table.b)) == (crew, ["fire control"])


@pytest.mark.parametrize(("repair_die", "ends"), [(5, "in play"), (6, "jumped")])
def test_emp_21_emp_stops_a_jump_unless_repaired(repair_die, ends):
    table = Table(ship(EMP_1), barge(ftl=True))
    table.shoot(f"5 | 1 | {repair_die}", orders={table.b: "FTL"}, repair={table.b: {"ftl": 1}})
    table.turn()
    assert status(table.b) == ends


def test_emp_22_a_reflex_field_is_refused_by_name():
    with pytest.raises(IllegalError, match="reflex field"):
        Table(ship(EMP_1), ship("reflex field"))


def test_emp_23_no_rerolls_when_they_are_off():
    assert hits(EMP_1, "6", {"rerolls": False}) == [2]


def test_emp_24_drive_ftl_screens_fire_controls_then_design_order():
    assert rolling(ship("ECM", "PDS", "ADFC", screens=1), 6) == [
        *("main drive", "FTL drive", "screen", "fire control", "ECM", "ADFC")
    ]


def rolled_attacks(weapon, screens, count):
    """The same fresh target after each of many attacks with rolled dice."""
    table = Table(ship(weapon), barge(screens=screens, ftl=True))
    fresh = table.b.copy()
    table.captain.plan.fire = {table.a: table.b}
    table.battle.dice = SeededDice(f"{weapon} {screens}")
    for _ in range(count):
        table.b.copy_from(fresh)
        table.story.events.clear()
        play_turn(table.battle)
        yield table.b, sum(event.hits for event in table.story.events if isinstance(event, EmpHits))


def near(chance, count):
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / count))


ROLLS = 8000


@pytest.mark.slow
@pytest.mark.parametrize(("screens", "mean"), [(0, 4 / 5), (1, 19 / 30), (2, 7 / 15)])
def test_ex_28_mean_damage_of_a_beam_die(screens, mean):
    total = sum(target.damage for target, _ in rolled_attacks("class 6 beam (F)", screens, ROLLS))
    assert total / ROLLS / 6 == pytest.approx(mean, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screens", "chances"),
    [(0, [1 / 2, 1 / 3, 1 / 12, 1 / 12]), (1, [2 / 3, 1 / 6, 1 / 12, 1 / 12]), (2, [2 / 3, 1 / 4, 1 / 18, 1 / 36])],
)
def test_ex_28_hits_from_one_emp_die(screens, chances):
    seen = Counter(hits for _, hits in rolled_attacks(EMP_1, screens, ROLLS))
    assert [seen[hits] / ROLLS for hits in range(4)] == [near(chance, ROLLS) for chance in chances]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dice", "chances"),
    [
        (1, [0.1250, 0.0972, 0.0741]),
        (2, [0.2315, 0.1806, 0.1439]),
        (4, [0.3785, 0.3066, 0.2637]),
        (6, [0.4514, 0.3875, 0.3521]),
    ],
)
def test_ex_28_the_chance_that_a_system_fails(dice, chances):
    for screens, chance in enumerate(chances):
        failed = sum(not target.ftl for target, _ in rolled_attacks(f"{dice} {EMP_1}", screens, ROLLS))
        assert failed / ROLLS == near(chance, ROLLS)
