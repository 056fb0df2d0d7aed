"""FTL-1 to FTL-5."""

from dataclasses import replace

import pytest
from table import BEAM_1, RACK, Table, barge, boxes_lost, position, ship, status

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state.events import JumpFailed, ThresholdCheck
from prizecrew.fullthrust.state.ship import ARRIVING


def warmed_up(*table, **options):
    table = Table(*table, **options)
    assert not table.turn(orders={table.a: "FTL"}).void
    return table


def test_ftl_1_a_full_move_then_half_a_move_and_gone():
    table = warmed_up(ship(velocity=7), ship(at=100))
    assert (status(table.a), position(table.a)) == ("in play", (0, 7))
    table.turn()
    assert (status(table.a), position(table.a)) == ("jumped", (0, 10))


@pytest.mark.parametrize("order", ["FTL +1", "FTL P1", "FTL roll"])
def test_ftl_1_no_thrust_while_warming_up(order):
    table = Table(ship(velocity=2))
    assert "FTL-1" in table.turn(orders={table.a: order}).void
    table.turn()
    assert table.a.in_play


def test_ftl_1_no_offensive_fire_but_pds_and_screens_work():
    table = Table(ship(BEAM_1, RACK, "PDS", screens=1), ship(RACK, BEAM_1, course=6))
    attack = {"salvos": {table.b: [("rack", 0, 0)]}, "fire": {table.b: table.a}}
    turn = table.turn("5 | 1 | 4", orders={table.a: "FTL"}, defend={table.a: [("PDS", 0)]}, **attack)
    assert (turn.who("fire"), turn.who("salvos"), table.a.damage) == (["B"], ["B"], 0)


def test_ftl_1_no_adfc_while_warming_up():
    table = Table([ship("PDS", "ADFC"), ship(at=3)], ship(RACK, course=6))
    with pytest.raises(IllegalError, match="PD-4"):
        table.turn(orders={table.a: "FTL"}, salvos={table.b: [("rack", 0, 3)]}, defend={table.a: [("PDS", 0)]})


def test_ftl_1_the_jump_comes_after_other_ships_have_moved():
    table = warmed_up(ship(), ship(at=3))
    table.turn(orders={table.b: "+4"})
    assert (status(table.a), table.a.damage) == ("jumped", 0)


def test_ftl_2_the_drive_must_work_when_the_order_is_written():
    table = Table(ship(damage="ftl"))
    assert "FTL-2" in table.turn(orders={table.a: "FTL"}).void


def test_ftl_2_a_failed_jump_is_a_full_straight_move_with_no_fire_and_starts_again():
    table = Table(ship(BEAM_1, velocity=4, hull=4), ship(BEAM_1, at=(10, 4), course=9))
    table.turn("5 | 1 6 1 1", orders={table.a: "FTL"}, fire={table.b: table.a})
    turn = table.turn("6", orders={table.a: "S1"}, repair={table.a: {"ftl": 1}})
    assert (position(table.a), turn.who("fire")) == ((0, 8), ["B"])
    assert turn.of(JumpFailed) and turn.void
    assert table.turn().who("fire") == ["A", "B"]
    assert table.a.in_play


def test_a_jump_line_must_be_reached_before_the_order():
    scenario = replace(MEETING, sides=(replace(MEETING.sides[0], jump_line=5), MEETING.sides[1]))
    table = Table(ship(course=3, velocity=5), ship(at=100), scenario=scenario)
    assert "jump line" in table.turn(orders={table.a: "FTL"}).void
    assert not table.turn(orders={table.a: "FTL"}).void


def crowded_jump(dice, neighbour=(6, 6), **jumper):
    """A jumps at (0, 6)."""
    table = warmed_up(ship(velocity=4, armour=9, screens=2, **jumper), [barge(at=neighbour, armour=9), barge(at=50)])
    table.turn(dice)
    return table


def test_ftl_3_no_roll_with_nobody_within_6():
    assert status(crowded_jump("", (6.01, 6)).a) == "jumped"


def test_ftl_3_on_a_1_it_finishes_its_move():
    table = crowded_jump("1")
    assert (status(table.a), position(table.a), table.a.damage) == ("in play", (0, 8), 0)


@pytest.mark.parametrize("face", [2, 4])
def test_ftl_3_on_2_to_4_it_is_hurt_and_leaves_if_it_lives(face):
    table = crowded_jump(f"{face} | 3")
    assert (status(table.a), boxes_lost(table.a), table.b.damage) == ("jumped", (0, 3), 0)
    assert status(crowded_jump(f"{face} | 3", hull=3).a) == "destroyed"


@pytest.mark.parametrize("face", [5, 6])
def test_ftl_3_on_5_or_6_it_explodes_and_neighbours_take_2d6(face):
    table = crowded_jump(f"{face} | 3 4")
    assert (status(table.a), boxes_lost(table.b), table.ships[2].damage) == ("destroyed", (0, 7), 0)


def test_ftl_3_the_blast_takes_fighters_and_missiles_within_6():
    table = warmed_up([ship(), barge(at=4)], ship("2 fighter bay", RACK, at=20, course=6))
    table.put_up(table.groups[0], (6, 0))
    table.put_up(table.groups[1], (6.01, 0))
    table.turn("5 | 1 1", salvos={table.b: [("rack", 0, 4)]})
    assert ([group.count for group in table.groups], table.ships[1].damage) == ([0, 6], 2)


def arriving(theirs=None, wild=False, turn=1, ours=None, **options):
    role = replace(MEETING.sides[0], wild_entry=wild)
    scenario = replace(MEETING, sides=(role, MEETING.sides[1]))
    table = Table(ours or ship(velocity=9), theirs or ship(at=-20), scenario=scenario, **options)
    table.a.status, table.a.due_in_turn = ARRIVING, turn
    table.battle.sides[0].muster()
    return table


def test_ftl_4_it_appears_a_d6_from_its_point_in_its_turn_and_that_is_its_move():
    table = arriving(turn=2)
    assert table.turn().who("fire") == ["B"]
    assert not table.battle.over
    assert table.turn("6 | 9").who("fire") == ["A", "B"]
    assert (position(table.a), table.a.velocity) == ((-6, 0), 9)


def test_ftl_4_a_wild_entry_multiplies_a_6_and_may_miss_the_battle():
    table = arriving(wild=True, table_edge="leave")
    table.turn("6 4 | 12")
    assert (status(table.a), position(table.a)) == ("in play", (0, 24))
    table = arriving(wild=True, table_edge="leave")
    table.turn("6 5 | 12")
    assert status(table.a) == "retreated"


@pytest.mark.parametrize(("dice", "damage"), [("5", 5), ("6 3", 18)])
def test_ftl_5_arriving_within_6_hurts_both_past_screens_and_armour(dice, damage):
    table = arriving(barge(at=7, armour=9, hull=12), ours=ship(armour=9, screens=2))
    turn = table.turn(f"1 12 | {dice} | 1 2")
    assert (boxes_lost(table.a), boxes_lost(table.b)) == ((0, damage), (0, 3))
    assert [check.ship for check in turn.of(ThresholdCheck)] == [table.b.index]
