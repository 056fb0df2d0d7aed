"""Terrain and stations (TER, BASE)."""

from dataclasses import replace

import pytest
from table import BEAM_2, EMP_2, RACK, TORPEDO, Table, boxes_lost, position, ship, status

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.ship import WARMING_UP
from prizecrew.fullthrust.state.terrain import SORTS, Feature
from prizecrew.fullthrust.systems.boarding import can_board

FAR = ship(at=(200, 0))


def among(ours, theirs, *features, **options):
    """Each feature is its sort, x, y and radius, and perhaps its drift."""
    table = Table(ours, theirs, **options)
    table.battle.terrain = [
        Feature(SORTS.index(sort), sort, *map(float, (*numbers, 0, 0)[:5])) for sort, *numbers in features
    ]
    return table


@pytest.mark.parametrize(
    ("design", "dice", "lives"),
    [({}, "5", True), ({}, "4", False), ({"damage": "drive"}, "", False), ({"tech": "kravak"}, "", True)],
)
def test_ter_5_mx_8(design, dice, lives):
    table = among(ship(velocity=9, **design), FAR, ("asteroid", 0, 4, 1))
    table.turn(dice)
    assert (status(table.a), position(table.a)) == ("in play" if lives else "destroyed", (0, 9))


def test_ter_5_ter_11_one_that_ends_inside_is_put_outside_and_is_then_clear():
    table = among(ship(velocity=4), FAR, ("planet", 1, 4, 3))
    table.turn()
    assert position(table.a) == (-2.01, 4)
    assert not table.turn(orders={table.a: "-4"}).of(e.Dodged)


def test_vm_7_a_cinematic_path_has_two_legs_and_a_vector_path_one():
    corner = ("asteroid", 2.5, 4.3, 0.3)
    table = among(ship(velocity=10), FAR, corner)
    assert table.turn("6", orders={table.a: "S2"}).of(e.Dodged)
    table = among(ship(velocity=10, thrust=6), FAR, ("asteroid", 0, 10, 1), movement="vector_fb1")
    assert not table.turn(orders={table.a: "TP3 MD6"}).of(e.Dodged)


@pytest.mark.parametrize(("start", "risk"), [((-3, 0), True), ((-6, 8), True), ((-6, 4), False), ((0, 4), False)])
def test_ter_2_ter_4_a_moving_asteroid_must_pass_over_the_start_or_hold_the_end(start, risk):
    table = among(ship(velocity=8), FAR, ("asteroid", *start, 1, 6, 0))
    assert bool(table.turn("6" * risk).of(e.Dodged)) == risk


@pytest.mark.parametrize(("velocity", "dice"), [(5, 0), (6, 1), (13, 2), (18, 3)])
def test_mx_9(velocity, dice):
    table = among(ship(velocity=velocity, armour=4, screens=2), FAR, ("field", 0, 3, 3))
    table.turn("3 " * dice)
    assert boxes_lost(table.a) == (0, 3 * dice)


def test_ter_6_armour_may_absorb_it():
    table = among(ship(velocity=12, armour=4), FAR, ("field", 0, 3, 3), field_damage="normal")
    table.turn("3 3")
    assert boxes_lost(table.a) == (4, 2)


def test_when_1_a_move_is_one_attack_with_one_check():
    table = among(ship(velocity=13, hull=12), FAR, ("field", 0, 3, 3), ("dust", 0, 9, 3), core_systems=False)
    checks = table.turn("2 2 | 6 4 | 1 1 1").of(e.ThresholdCheck)
    assert [(check.first_row, check.last_row) for check in checks] == [(1, 2)]


@pytest.mark.parametrize(
    ("design", "dice", "lost"),
    [
        ({"velocity": 12}, "", (0, 0)),
        ({"velocity": 13, "screens": 2, "armour": 1}, "4", (1, 0)),
        ({"velocity": 13, "screens": 1, "advanced_screens": True}, "4", (0, 0)),
    ],
)
def test_ter_7_dust_at_speed(design, dice, lost):
    table = among(ship(**design), FAR, ("dust", 0, 6, 3))
    table.turn(dice)
    assert boxes_lost(table.a) == lost


def test_mx_10():
    table = among(ship("class 3 beam (F)"), ship(screens=1, armour=5), ("dust", 0, 10, 3))
    table.shoot("4 | 4 5 6 | 4")
    assert boxes_lost(table.b) == (2, 1)


def test_ter_8_without_a_lock_nothing_fires_or_is_spent():
    table = among(ship(BEAM_2, "submunition pack (F)"), ship(), ("dust", 0, 5, 1))
    assert not table.shoot("3").of(e.Fired)
    assert not any(weapon.spent for weapon in table.a.weapons)


def test_ter_8_the_extra_level_meets_emp_but_not_a_torpedo():
    table = among(ship(EMP_2), ship(), ("dust", 0, 0, 1))
    assert table.shoot("6 | 4 4").emp_hits == [0]
    table = among(ship(TORPEDO), ship(screens=1, advanced_screens=True), ("dust", 0, 0, 1))
    table.shoot("6 | 6 4")
    assert table.b.damage == 3


def test_ter_8_fighters_need_no_lock_but_meet_the_extra_level():
    table = among(ship("fighter bay", at=-50), ship(), ("dust", 0, 10, 3))
    group = table.put_up(table.groups[0], (0, 8))
    table.turn("4 4 4 5 5 1", attack={group: table.b})
    assert table.b.damage == 2


def test_ter_1_ter_3_a_body_blocks_fire_and_placement_but_a_field_does_not():
    table = among(ship(BEAM_2, RACK), ship(), ("asteroid", 1, 5, 1))
    with pytest.raises(IllegalError, match=r"asteroid is in the way \(TER-3\)"):
        table.shoot()
    table = among(ship(RACK), ship(), ("asteroid", 1, 5, 1))
    with pytest.raises(IllegalError, match="TER-3"):
        table.turn(salvos={table.a: [("salvo rack", 0, 10)]})
    table = among(ship(BEAM_2), ship(), ("field", 0, 5, 1), ("asteroid", 1.1, 5, 1))
    table.shoot("4 4")
    assert table.b.damage == 2


def test_ter_3_a_salvo_takes_the_nearest_that_it_can_see():
    table = among(ship(RACK), [ship(at=(3, 10)), ship(at=(-5, 10))], ("asteroid", 1.5, 10, 1))
    turn = table.turn("1 1", salvos={table.a: [("salvo rack", 0, 10)]})
    assert turn.of(e.SalvoHomed)[0].target == table.ships[2].index


def test_ter_3_fighters_fly_past_a_body_but_cannot_stop_in_it():
    table = among(ship("fighter bay"), FAR, ("asteroid", 0, 5, 2))
    group = table.put_up(table.groups[0])
    table.turn(fly={group: (0, 10)})
    with pytest.raises(IllegalError, match="cannot stop inside"):
        table.turn(fly={group: (0, 5)})


def test_ter_3_an_adfc_needs_a_clear_line():
    guard = ship("PDS", "ADFC", at=(4, 10))
    table = among(ship(RACK), [ship(), guard], ("asteroid", 2, 10, 1))
    with pytest.raises(IllegalError, match="cannot defend"):
        table.turn(salvos={table.a: [("salvo rack", -1, 9)]}, defend={table.ships[2]: [("PDS", 0)]})


def test_a_field_on_the_run_to_a_jump_can_stop_it():
    table = among(ship(velocity=6, hull=12), FAR, ("field", 0, 10, 2), core_systems=False)
    table.turn(orders={table.a: "FTL"})
    assert table.turn("3 | 1 6 1").of(e.JumpFailed)
    assert (status(table.a), position(table.a)) == ("in play", (0, 12))


def station(*systems, **changes):
    return ship(*systems, thrust=0, ftl=False, **changes)


def test_base_1_base_2_a_station_gives_no_orders_and_fires_aft():
    table = Table(station(BEAM_2), ship(at=-10))
    assert "BASE-2" in table.shoot("4 4", orders={table.a: "S3"}).void
    assert (table.a.facing, table.b.damage) == (12, 2)


def test_base_3_it_spins_whichever_way_it_drifts():
    scenario = MEETING.with_side(0, replace(MEETING.sides[0], spin=-2))
    table = Table(station(velocity=2), ship(at=4), scenario=scenario)
    table.turn()
    table.turn()
    assert (position(table.a), table.a.facing, table.a.course) == ((0, 4), 8, 12)
    table.b.velocity = 1
    assert can_board(table.battle, table.b, table.a)


def test_ter_6_a_drifting_field_strikes_once_in_the_turn_of_a_failed_jump():
    table = among(ship(velocity=6, hull=12), FAR, ("field", -6, 7.5, 2, 12, 0), core_systems=False)
    table.a.jumping, table.a.y = WARMING_UP, 6.0
    turn = table.turn("3 | 1 6 1")
    assert turn.of(e.JumpFailed) and len(turn.of(e.TerrainStruck)) == 1
