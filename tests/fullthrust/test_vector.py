"""Vector movement (VEC, VM), by the reference's examples."""

import cmath
import math
from dataclasses import replace
from random import Random

import pytest
from table import BEAM_2, RACK, Table, position, ship, status

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.movement.orders import legal_moves, order_fault
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.geometry import degrees_of
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.systems.boarding import can_board

FB1, FB2 = "vector_fb1", "vector_fb2"


def flown(order, budget, **design):
    table = Table(ship(**design), ship(at=100), movement=budget)
    turn = table.turn(orders={table.a: order})
    return table, turn


def state(ship):
    return position(ship), ship.facing, ship.velocity, degrees_of(ship.east, ship.north)


def going(ship, speed, degrees):
    ship.velocity, ship.east, ship.north = speed, math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


@pytest.mark.parametrize(("budget", "thrust"), [(FB1, 6), (FB2, 7)])
def test_mx_1(budget, thrust):
    table, _ = flown("TP3, MD6", budget, velocity=10, thrust=thrust)
    assert state(table.a) == ((-6, 10), 9, 12, 329.04)
    table.turn()
    assert state(table.a) == ((-12.174, 20.29), 9, 12, 329.04)
    assert flown("TP3, MD6", budget, velocity=10, thrust=thrust - 1)[1].void


@pytest.mark.parametrize(
    ("example", "order", "budget", "speed", "end"),
    [
        ("MX-2", "PS2", FB1, 6, ((2, 6), 12, 6, 18.43)),
        ("MX-2", "PS2", FB2, 6, None),
        ("MX-3", "TS6, MD4", FB1, 8, ((0, 4), 6, 4, 0)),
        ("MX-3", "TS6, MD4", FB2, 8, None),
        ("MX-3", "TS6, MD3", FB2, 8, ((0, 5), 6, 5, 0)),
        ("MX-4", "TS3, MD2, TP3", FB2, 8, ((2, 8), 12, 8, 14.04)),
        ("MX-4", "TS3, MD2, TP3", FB1, 8, None),
        ("VM-2", "PR1 PP1", FB2, 8, ((-1, 7), 12, 7, 351.87)),
        ("VM-4", "PR1 PP1", FB1, 8, None),
        ("VM-4", "PP1 PP1", FB2, 8, None),
        ("VM-4", "MD2 TS3 MD2", FB1, 0, ((2, 2), 3, 3, 45)),
        ("VM-4", "roll TS1 PS1", FB1, 8, None),
        ("VM-5", "TS7", FB2, 8, None),
        ("VM-5", "MD0", FB2, 8, None),
        ("VM-5", "S1+1", FB2, 8, None),
        ("VM-6", "AD1@3", FB2, 8, None),
        ("VM-1", "TS6 MD2", FB2, 2, ((0, 0), 6, 0, 0)),
    ],
)
def test_examples(example, order, budget, speed, end):
    table, turn = flown(order, budget, velocity=speed)
    assert bool(turn.void) == (end is None)
    assert state(table.a) == (end or ((0, speed), 12, speed, 0))


@pytest.mark.parametrize("budget", [FB1, FB2])
def test_mx_5(budget):
    table, _ = flown("AD6@4", budget, velocity=8, thrust=6, tech="kravak")
    assert state(table.a) == ((5.196, 5), 12, 7, 46.1)
    assert "needs thrust 7" in flown("AD6@4 TP1", budget, thrust=6, tech="kravak")[1].void


@pytest.mark.parametrize(
    ("speed", "degrees", "boards", "docks"),
    [(9, 25, 1, 0), (10, 5, 1, 1), (10, 30, 1, 0), (10, 31, 0, 0), (8, 0, 0, 0)],
)
def test_mx_6(speed, degrees, boards, docks):
    table = Table(ship(course=7), ship(at=3, velocity=10), movement=FB2)
    going(table.a, speed, degrees)
    assert can_board(table.battle, table.a, table.b) == boards
    assert table.battle.reach.in_step(table.battle, table.a, table.b) == docks


def test_vm_12_direction_is_ignored_if_either_is_halted():
    table = Table(ship(), ship(at=3, velocity=1, course=6), movement=FB2)
    assert can_board(table.battle, table.a, table.b) and can_board(table.battle, table.b, table.a)


@pytest.mark.parametrize(("radius", "struck"), [("reduced", "B2"), ("full", "B")])
def test_vec_8_mx_7(radius, struck):
    table = Table(ship(RACK), [ship(at=(4, 12)), ship(at=(-5, 12))], vector_radius=radius)
    table.b.moves_by = 2
    turn = table.turn("1 1", salvos={table.a: [("salvo rack", 0, 12)]})
    assert table.ships[turn.of(e.SalvoHomed)[0].target].name == struck


@pytest.mark.parametrize(("distance", "caught"), [(4, True), (4.1, False)])
def test_vm_9_a_bolt_reaches_4_mu(distance, caught):
    table = Table(ship("class 1 plasma bolt launcher (FP F FS)"), ship(at=(distance, 12)), movement=FB1)
    table.turn("3" * caught, salvos={table.a: [("plasma bolt launcher", 0, 12)]})
    assert table.b.damage == 3 * caught


def test_vm_8_ships_of_both_sorts_share_a_battle():
    scenario = MEETING.with_side(0, replace(MEETING.sides[0], movement=FB2))
    table = Table(ship(velocity=4), ship(at=50, velocity=4), scenario=scenario)
    assert not table.turn(orders={table.a: "TS3", table.b: "S2"}).void
    assert (table.a.course, table.a.facing, table.b.course, table.b.facing) == (12, 3, 2, 2)
    assert "cinematic" in table.turn(orders={table.b: "MD1"}).void


def test_vm_3_without_a_drive_it_cannot_even_rotate():
    for budget in (FB1, FB2):
        assert flown("TS1", budget, damage="no drive")[1].void
    assert not flown("TS1 MD2", FB1, damage="drive")[1].void
    assert flown("TS1 PS1", FB1, damage="drive")[1].void


def test_vec_1_arcs_follow_the_facing_and_vm_11_a_jump_follows_the_vector():
    table = Table(ship("class 2 beam (FP F FS)", velocity=4), ship(at=(0, -6)), movement=FB2)
    table.shoot("4 4", orders={table.a: "TS6"})
    assert table.b.damage == 2
    table.turn(orders={table.a: "FTL"})
    table.turn()
    assert (status(table.a), position(table.a)) == ("jumped", (0, 10))


def test_arc_4_only_a_burn_counts_as_thrusting():
    table = Table(ship(BEAM_2), ship(at=10), movement=FB2, aft_fire="when_not_thrusting")
    table.shoot("1 1", orders={table.a: "TS6"})
    with pytest.raises(IllegalError, match="ARC-4"):
        table.shoot(orders={table.a: "MD1"})


@pytest.mark.parametrize("order", ["TS1 launch", "roll launch", "FTL TS1"])
def test_vm_10_vm_11_some_things_need_an_empty_list(order):
    assert flown(order, FB2)[1].void


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("tp3 md6", "TP3, MD6"),
        ("TP 3,MD6, Roll", "roll TP3, MD6"),
        ("TS2MD1", "TS2, MD1"),
        ("ad6 @ 4 tow", "AD6@4 tow"),
    ],
)
def test_vm_5_notation(typed, written):
    assert str(Order.parse(typed)) == written and Order.parse(written) == Order.parse(typed)


@pytest.mark.parametrize("typed", ["MD", "MD3 P2", "AD3", "MD3@4", "TP3 +2", "PF1", "MD123"])
def test_vm_5_what_cannot_be_read_is_refused(typed):
    with pytest.raises(MalformedError, match="TP3, MD6"):
        Order.parse(typed)


@pytest.mark.parametrize("budget", [FB1, FB2])
@pytest.mark.parametrize("tech", ["human", "kravak"])
def test_every_legal_move_agrees_with_complex_numbers_and_with_its_plot(budget, tech):
    random = Random(budget + tech)
    table = Table(ship(thrust=5, velocity=7, tech=tech), ship(at=500), movement=budget)
    flier, battle = table.a, table.battle
    for _ in range(12):
        order = random.choice(legal_moves(battle, flier))
        assert not order_fault(battle, flier, Order.parse(str(order)))
        start, facing = complex(flier.y, flier.x), flier.facing
        at = start + flier.velocity * complex(flier.north, flier.east)
        for step in map(str, order.steps):
            amount, _, course = step[2:].partition("@")
            facing += {"TP": -1, "TS": 1}.get(step[:2], 0) * int(amount)
            way = {"MD": facing, "PP": facing - 3, "PS": facing + 3, "PR": facing + 6, "AD": int(course or 0)}
            at += cmath.rect(int(amount), way[step[:2]] * math.pi / 6) if step[:2] in way else 0
        plot = battle.movement.plot(flier, order)
        table.turn(orders={flier: str(order)})
        assert complex(flier.y, flier.x) == pytest.approx(at)
        assert (flier.velocity, flier.facing % 12) == (math.floor(abs(at - start) + 0.5 + 1e-9), facing % 12)
        assert plot[1:] == ((flier.x, flier.y), flier.course, flier.velocity, flier.facing, (flier.east, flier.north))


def test_vec_2_vm_2_each_step_moves_it_in_turn_and_the_speed_is_rounded():
    assert state(flown("TP2, MD6", FB1, velocity=10, thrust=6)[0].a) == ((-5.196, 13), 10, 14, 338.21)
    assert state(flown("MD6, TP2", FB1, velocity=10, thrust=6)[0].a) == ((0, 16), 10, 16, 0)


@pytest.mark.parametrize(("order", "end"), [("PP2", (-2, 0)), ("PS2", (2, 0)), ("PR2", (0, -2))])
def test_vec_3_a_push_is_named_for_the_way_that_the_ship_goes(order, end):
    assert state(flown(order, FB1)[0].a)[:2] == (end, 12)


@pytest.mark.parametrize(
    ("order", "thrust", "books"),
    [
        ("TS1 MD4 PP1", 4, {FB1}),
        ("TS1 MD1", 1, {FB1}),
        ("MD2 MD2", 4, {FB1, FB2}),
        ("TS1 TS1", 4, {FB2}),
        ("PP1 PS1", 4, {FB2}),
        ("PP1 PP1", 4, set()),
        ("PP3", 5, set()),
        ("roll MD4", 4, {FB1}),
        ("roll TS1 PP1", 4, {FB2}),
    ],
)
def test_vec_4_vec_5_vec_6_vm_4_the_two_budgets(order, thrust, books):
    assert {budget for budget in (FB1, FB2) if not flown(order, budget, thrust=thrust)[1].void} == books


@pytest.mark.parametrize("budget", [FB1, FB2])
def test_vec_7_vm_6_an_advanced_drive_has_one_pool_under_either(budget):
    assert state(flown("AD2@3 AD1@3 TS1", budget, tech="kravak")[0].a)[:2] == ((3, 0), 1)
    assert "thrust 5" in flown("AD4@3 TS1", budget, tech="kravak")[1].void
    assert "advanced drive" in flown("AD1@3", budget)[1].void


def test_vm_1_a_ship_that_halts_keeps_its_direction():
    assert state(flown("TS6 MD3", FB1, velocity=3, course=3)[0].a) == ((0, 0), 9, 0, 90)
