"""HULL, THR, CORE and CREW."""

import pytest
from table import BEAM_1, LAUNCHER, NEEDLE, RACK, TORPEDO, Table, barge, out, position, ship, status

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.captain import ABANDON_SHIP, DUMP_CORE
from prizecrew.fullthrust.state.events import HoldLost, ThresholdCheck

CORE = ["bridge", "life support", "power core"]


def under_fire(target, **options):
    return Table(ship(f"30 {BEAM_1}"), target, **options)


def hit(table, damage, dice="", **plan):
    """One attack that does exactly this much damage."""
    return table.turn("5 " * damage + dice, fire={table.a: [(f"{damage} beam", table.b)]}, **plan)


@pytest.mark.parametrize(("hull", "ends"), [(26, [7, 14, 20]), (15, [4, 8, 12]), (27, [7, 14, 21]), (2, [1]), (1, [])])
def test_hull_1_uneven_rows_are_longer_at_the_top(hull, ends):
    table = under_fire(barge(hull=hull), core_systems=False)
    assert [box for box in range(1, hull + 1) if hit(table, 1).of(ThresholdCheck)] == ends


def test_hull_2_the_last_box_destroys_with_no_check():
    table = under_fire(ship(hull=8))
    assert not hit(table, 11).of(ThresholdCheck)
    assert (status(table.b), table.b.hull_left) == ("destroyed", 0)
    assert table.b.cause == "gunfire"


@pytest.mark.parametrize(("before", "fails_on"), [(2, 6), (5, 5), (8, 4)])
def test_thr_1_systems_fail_on_a_high_roll(before, fails_on):
    table = under_fire(barge("6 PDS", hull=12, damage=f"{before} hull"), core_systems=False)
    hit(table, 1, "1 2 3 4 5 6")
    assert out(table.b) == [f"PDS #{face}" for face in range(fails_on, 7)]


def test_thr_1_a_system_that_is_out_does_not_roll():
    table = under_fire(ship(hull=12, damage="ftl"))
    assert hit(table, 3, "1 1").system_rolls("threshold") == ["main drive", "fire control"]


@pytest.mark.parametrize(("before", "damage", "fails_on"), [(0, 6, 4), (3, 6, 3), (0, 9, 2)])
def test_thr_2_several_rows_make_one_check_with_one_bonus(before, damage, fails_on):
    table = under_fire(barge("6 PDS", hull=12, damage=f"{before} hull"), core_systems=False)
    hit(table, damage, "1 2 3 4 5 6")
    assert out(table.b) == [f"PDS #{face}" for face in range(fails_on, 7)]


def test_thr_2_ex_13():
    table = under_fire(barge(hull=12), core_systems=False)
    checks = hit(table, 7).of(ThresholdCheck) + hit(table, 3).of(ThresholdCheck)
    assert [(check.first_row, check.last_row, check.fails_on) for check in checks] == [(1, 2, 4), (3, 3, 4)]


def test_thr_3_what_rolls():
    systems = [BEAM_1, "PDS", "ADFC", LAUNCHER, "magazine 6", RACK, "fighter bay", "ECM", "submunition pack (F)"]
    target = ship(*systems, "cargo 8", "partial streamlining", hull=12, armour=1, screens=2, damage="1 armour")
    assert hit(under_fire(target), 3, "1 " * 14).system_rolls("threshold") == [
        *("main drive", "FTL drive", "screen #1", "screen #2", "fire control", "class 1 beam", "PDS", "ADFC"),
        *("salvo launcher", "magazine", "salvo rack", "fighter bay", "ECM", "submunition pack"),
    ]


def test_thr_3_spent_weapons_do_not_roll():
    table = under_fire(ship("submunition pack (F)", RACK, hull=12, course=6))
    table.turn("1 1", fire={table.b: table.a}, salvos={table.b: [("rack", 0, -10)]})
    assert hit(table, 3, "1 1 1").system_rolls("threshold") == ["main drive", "FTL drive", "fire control"]


@pytest.mark.parametrize(("thrust", "steps"), [(6, [3, 0]), (5, [2, 0]), (2, [1, 0]), (1, [0])])
def test_thr_4_the_drive_halves_and_then_stops(thrust, steps):
    table = under_fire(barge(hull=12, thrust=thrust, velocity=1), core_systems=False)
    table.a.velocity = 1
    for left in steps:
        hit(table, 3, "6")
        assert (table.b.thrust, table.b.velocity) == (left, 1)
    assert not hit(table, 3).system_rolls("threshold")


def test_thr_5_a_failed_bay_loses_its_fighters_for_good():
    table = under_fire(barge("3 fighter bay", hull=12))
    table.put_up(table.groups[2], (0, 50))
    hit(table, 3, "1 6 6")
    table.turn("6", repair={table.b: {"fighter bay #2": 1}})
    assert [group.count for group in table.groups] == [6, 0, 6]


def test_thr_5_only_its_own_fighters():
    table = under_fire([barge("fighter bay", hull=12), barge("fighter bay")])
    hit(table, 3, "6")
    assert [group.count for group in table.groups] == [0, 6]


def test_thr_5_a_repaired_magazine_still_has_its_missiles():
    table = Table(ship(LAUNCHER, "magazine 2", damage="magazine"), ship(at=100))
    assert not table.turn("6", repair={table.a: {"magazine": 1}}).who("salvos")
    assert table.turn(salvos={table.a: [("launcher", 0, 10)]}).who("salvos") == ["A"]


def test_thr_6_a_hold_goes_with_each_row_largest_first():
    table = under_fire(barge("cargo 10", hull=12), core_systems=False)
    assert [sum(event.mass for event in hit(table, damage).of(HoldLost)) for damage in (3, 6)] == [3, 5]


@pytest.mark.parametrize(("before", "damage", "fails_on"), [(5, 1, 6), (8, 1, 5), (0, 6, 5), (3, 6, 4), (0, 9, 3)])
def test_core_1_core_systems_fail_on_one_higher(before, damage, fails_on):
    table = under_fire(barge(hull=12, damage=f"{before} hull"))
    assert hit(table, damage, f"{fails_on - 1} {fails_on} {fails_on - 1} | 6").system_rolls("threshold") == CORE
    assert out(table.b) == ["life support"]


def test_core_1_never_at_the_first_row_or_when_switched_off():
    assert not hit(under_fire(barge(hull=12)), 3).system_rolls("threshold")
    assert not hit(under_fire(barge(hull=12), core_systems=False), 9).system_rolls("threshold")


def core_hit(dice, damage_control=True, **plan):
    """B completes its second row, and rolls these for its core."""
    table = under_fire(
        [ship(hull=12, mass=200, damage="5 hull"), ship(at=500, mass=900)], damage_control=damage_control
    )
    hit(table, 1, f"1 1 1 | {dice}", **plan)
    return table


@pytest.mark.parametrize(("face", "later_turns"), [(1, 0), (2, 1), (5, 4), (6, 8)])
def test_core_2_out_of_control_counting_this_turn(face, later_turns):
    table = core_hit(f"6 1 1 | {face}")
    assert sum(bool(table.turn(orders={table.b: "S1"}).void) for _ in range(8)) == later_turns


def test_core_2_core_3_a_later_check_does_not_roll_the_durations_again():
    table = core_hit("6 6 1 | 5 5")
    assert hit(table, 3, "1 1 1 | 1").system_rolls("threshold")[-1] == "power core"


def test_core_2_a_repair_ends_it_even_after_a_6():
    table = core_hit("6 1 1 | 6")
    table.turn("6", repair={table.b: {"bridge": 1}})
    assert not table.turn(orders={table.b: "S1"}).void


def test_core_2_no_fire_launch_or_point_defence_but_screens_work():
    def table():
        adrift = ship(BEAM_1, "PDS", RACK, "fighter bay", screens=1, course=6, damage="bridge")
        return Table(ship(BEAM_1, RACK), adrift)

    first = table()
    turn = first.shoot("4", orders={first.b: "launch"})
    assert (turn.who("fire"), turn.who("salvos"), first.groups[0].flying, first.b.damage) == (["A"], ["A"], False, 0)
    second = table()
    with pytest.raises(IllegalError, match="cannot defend"):
        second.turn(salvos={second.a: [("rack", 0, 10)]}, defend={second.b: [("PDS", 0)]})


@pytest.mark.parametrize("face", [1, 3, 6])
def test_core_3_life_support_lasts_a_die_of_turns_after_this_one(face):
    table = core_hit(f"1 6 1 | {face}")
    table.b.velocity = 2
    for _ in range(face):
        assert status(table.b) == "in play"
        table.turn()
    assert status(table.b) == "hulk"
    table.turn()
    assert position(table.b) == (0, 12 + 2 * face)


def test_core_3_a_repair_in_the_last_turn_is_in_time():
    table = core_hit("1 6 1 | 1")
    table.turn("6", repair={table.b: {"life support": 1}})
    table.turn()
    assert status(table.b) == "in play"


def test_core_4_the_core_explodes_on_5_or_6_each_turn_harming_nobody_else():
    table = core_hit("1 1 6 | 4")
    assert not table.turn("4", orders={table.b: "S1"}).void
    table.b.y = 0.0
    table.turn("5")
    assert (status(table.b), table.a.damage) == ("destroyed", 0)


def test_core_4_repairs_come_before_the_roll():
    table = core_hit("1 1 6 | 1")
    table.turn("6", repair={table.b: {"power core": 1}})
    table.turn()
    assert status(table.b) == "in play"


def test_core_4_a_dumped_core_leaves_a_safe_hulk():
    table = core_hit("1 1 6", core=DUMP_CORE)
    table.turn()
    assert status(table.b) == "hulk"


def test_core_4_an_abandoned_core_gets_worse_each_turn():
    table = core_hit("1 1 6 | 4", core=ABANDON_SHIP)
    table.turn("3")
    assert status(table.b) == "hulk"
    table.turn("3")
    assert status(table.b) == "destroyed"


def test_crew_3_without_damage_control_nobody_is_asked_and_nothing_is_mended():
    table = Table(ship(mass=100, damage="fire control, drive"), damage_control=False)
    turn = table.turn(repair={table.a: {"fire control": 3}})
    assert (turn.who("repair"), table.a.fire_controls, table.a.thrust) == ([], 0, 2)


def test_crew_3_without_damage_control_core_hits_run_their_course():
    bridge, life, power = (core_hit(dice, damage_control=False) for dice in ("6 1 1 | 2", "1 6 1 | 1", "1 1 6 | 4"))
    assert [bool(bridge.turn(orders={bridge.b: "S1"}).void) for _ in range(2)] == [True, False]
    life.turn()
    power.turn("5")
    assert (status(life.b), status(power.b)) == ("hulk", "destroyed")
    assert not any("repair" in str(event) for table in (bridge, life, power) for event in table.story.events)


def repaired(dice, parties, damage="2 fire control", **design):
    table = Table(ship(fire_controls=2, damage=damage, **{"mass": 100} | design))
    table.turn(dice, repair={table.a: parties})
    return table.a


@pytest.mark.parametrize(
    ("mass", "merchant", "crew"), [(20, False, 1), (21, False, 2), (50, True, 1), (51, True, 2), (100, True, 2)]
)
def test_crew_1_a_party_for_each_20_mass_or_50_on_a_merchant(mass, merchant, crew):
    assert repaired("6", {"fire control": crew}, mass=mass, merchant=merchant).fire_controls == 1
    with pytest.raises(IllegalError, match="CREW-1"):
        repaired("6", {"fire control": crew + 1}, mass=mass, merchant=merchant)


def test_crew_2_ex_14_crew_are_lost_with_their_boxes():
    table = under_fire(barge(mass=90, hull=27), core_systems=False)
    crew = [5] + [hit(table, 1) and table.b.crew for _ in range(27)]
    assert [box for box in range(1, 28) if crew[box] < crew[box - 1]] == [6, 12, 18, 24, 27]


@pytest.mark.parametrize(("parties", "needs"), [(1, 6), (2, 5), (3, 4)])
def test_crew_3_one_die_however_many_parties(parties, needs):
    assert repaired(str(needs), {"fire control": parties}).fire_controls == 1
    assert repaired(str(needs - 1), {"fire control": parties}).fire_controls == 0


def test_crew_3_three_at_most_and_only_on_damage():
    with pytest.raises(IllegalError, match="CREW-3"):
        repaired("6", {"fire control": 4})
    with pytest.raises(IllegalError, match="no damage"):
        repaired("6", {"ftl": 1})


def test_crew_3_this_turns_damage_qualifies_and_a_failure_can_be_tried_again():
    table = under_fire(barge(hull=12, fire_controls=1))
    hit(table, 3, "6 | 5", repair={table.b: {"fire control": 1}})
    assert table.b.fire_controls == 0
    table.turn("6", repair={table.b: {"fire control": 1}})
    assert table.b.fire_controls == 1


def test_crew_4_a_drive_comes_back_a_step_at_a_time():
    table = Table(ship(thrust=6, damage="no drive"))
    assert [table.turn("6", repair={table.a: {"drive": 2}}) and table.a.thrust for _ in range(2)] == [3, 6]


def test_crew_5_needle_damage_is_for_good():
    table = Table(ship(NEEDLE), ship(damage="drive"))
    table.turn("6 | 6", fire={table.a: [("needle", table.b, "drive")]}, repair={table.b: {"drive": 1}})
    assert table.b.thrust == 2
    table.turn("6", fire={table.a: [("needle", table.b, "ftl")]})
    assert not table.turn().who("repair")


def test_crew_5_a_repaired_system_can_fail_again():
    table = Table(ship(TORPEDO), barge(hull=12, ftl=True), core_systems=False)
    table.shoot("6 3 | 6 | 6", repair={table.b: {"ftl": 1}})
    assert (table.b.ftl, table.b.damage) == (True, 3)
    table.shoot("6 3 | 5")
    assert not table.b.ftl
