"""GEN and MOVE: where an order takes a ship."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from table import BEAM_1, BEAM_2, Table, barge, position, ship, status

from prizecrew.errors import IllegalError, InputError, MalformedError
from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.movement.orders import legal_moves, order_fault
from prizecrew.fullthrust.state.events import Moved, Placed
from prizecrew.fullthrust.state.order import Order


def moved(order, **state):
    table = Table(ship(**state), ship(at=500))
    table.turn(orders={table.a: order})
    return table.a


def obeys(order, options=None, **state):
    table = Table(ship(**{"velocity": 10} | state), ship(at=500), **options or {})
    return not table.turn(orders={table.a: order}).void


def test_gen_1_dice_have_six_sides():
    with pytest.raises(IllegalError, match="a d6 cannot show"):
        Table(ship(BEAM_1)).shoot("7")


def test_gen_2_ships_neither_collide_nor_block_fire():
    table = Table(ship(BEAM_1, velocity=4), [ship(at=12), ship(at=4), ship(at=8)])
    table.shoot("5")
    assert position(table.a) == position(table.ships[2])
    assert [each.damage for each in table.ships] == [0, 1, 0, 0]


@pytest.mark.parametrize("course", range(1, 13))
def test_gen_3_courses_are_the_clock_face(course):
    end, angle = moved("", course=course, velocity=7), math.radians(30 * course)
    assert (end.x, end.y) == pytest.approx((7 * math.sin(angle), 7 * math.cos(angle)), abs=1e-9)


def test_gen_3_a_millionth_is_no_distance():
    table = Table(ship(BEAM_1), barge(at=12.0000005))
    table.shoot("5")
    assert table.b.damage == 1
    with pytest.raises(IllegalError, match="range is 12"):
        Table(ship(BEAM_1), barge(at=12.00001)).shoot("5")


@pytest.mark.parametrize("course", range(1, 13))
def test_gen_4_no_die_is_lost_at_exactly_12_on_any_course(course):
    table = Table(ship(BEAM_2, course=course), ship(at=0, course=course, velocity=12))
    table.shoot("4 4")
    table.shoot("4")
    assert table.b.damage == 3


def test_move_1_course_and_velocity_persist_and_have_no_limit():
    table = Table(ship(course=2, velocity=200), ship(at=(0, -500)))
    table.turn(orders={table.a: "S1+3"})
    x, y = position(table.a)
    table.turn()
    assert (table.a.course, table.a.velocity) == (3, 203)
    assert position(table.a) == pytest.approx((x + 203, y))


@pytest.mark.parametrize(
    ("order", "legal"),
    [("+4", True), ("-4", True), ("+5", False), ("-5", False), ("P2+2", True), ("P2+3", False), ("S1-4", False)],
)
def test_move_2_turning_and_acceleration_share_one_budget(order, legal):
    assert obeys(order) == legal


@pytest.mark.parametrize(("thrust", "limit"), list(enumerate([0, 1, 1, 1, 2, 2, 3])))
def test_move_3_ex_6_turn_limits(thrust, limit):
    for way in "PS":
        assert obeys(f"{way}{limit}", thrust=thrust)
        assert not obeys(f"{way}{limit + 1}", thrust=thrust)


def test_move_3_a_damaged_drive_turns_by_what_it_has_left():
    assert obeys("P1+2", thrust=6, damage="drive")
    assert not obeys("P2", thrust=6, damage="drive")
    assert not obeys("+1", thrust=6, damage="no drive")


def test_move_4_ex_4_starboard_adds_and_port_subtracts():
    assert moved("P3", thrust=6, course=10, velocity=4).course == 7
    assert moved("S3", thrust=6, course=10, velocity=4).course == 1
    assert moved("P1", course=1, velocity=4).course == 12
    assert moved("S1", velocity=4).x > 0


def test_move_5_the_new_velocity_is_travelled_in_full():
    assert position(moved("+4", velocity=3)) == (0, 7)
    assert position(moved("-3", velocity=3)) == (0, 0)


def test_move_6_ex_1_the_smaller_half_of_a_turn_comes_first():
    end = moved("P3", thrust=6, course=3, velocity=10)
    assert (end.course, position(end)) == (12, (4.330, 7.5))
    assert position(moved("S3", thrust=6, course=9, velocity=10)) == (-4.330, 7.5)


def test_move_6_ex_3():
    end = moved("P2+4", thrust=6, velocity=8)
    assert (end.course, end.velocity, position(end)) == (10, 12, (-8.196, 8.196))


def test_move_7_ex_2_the_shorter_leg_comes_first():
    end = moved("S1+5", thrust=6, course=7, velocity=6)
    assert (end.course, end.velocity, position(end)) == (8, 11, (-7.696, -7.330))


@pytest.mark.parametrize("thrust", [0, 1, 4])
def test_move_8_a_halted_ship_pivots_to_any_course_whatever_its_thrust(thrust):
    end = moved("S6", thrust=thrust)
    assert (end.course, position(end)) == (6, (0, 0))
    table = Table(ship(thrust=thrust), ship(at=500))
    assert {move.turn for move in legal_moves(table.battle, table.a) if not move.accelerate} == set(range(-6, 7))


def test_move_8_with_its_drive_out_but_not_out_of_control_or_adrift():
    table = Table(ship(), ship(at=500))
    table.a.systems[0].hits = 2
    table.a.take_stock()
    assert (table.a.thrust, order_fault(table.battle, table.a, Order(5))) == (0, "")
    table.a.turns_out_of_control = 2
    assert "CORE-2" in order_fault(table.battle, table.a, Order(5))
    assert not obeys("S1", thrust=0, velocity=1)
    assert not obeys("S1", {"halted_pivot": "limited"}, thrust=0, velocity=0)


def test_move_8_a_ship_that_pivots_may_not_roll_as_well():
    assert not obeys("roll S6", thrust=8, velocity=0)
    assert not obeys("roll S1", thrust=8, velocity=0)
    assert obeys("roll", velocity=0)
    assert obeys("roll S1+1", velocity=0)
    assert obeys("roll S1", {"halted_pivot": "limited"}, velocity=0)
    assert not obeys("roll", thrust=0, velocity=0)


@pytest.mark.parametrize("captain", ["charger", "veteran", "pirate", "admiral"])
def test_move_8_captains_swing_a_ship_with_no_drive_to_bear(captain):
    table = Table(ship("class 3 beam (F)", thrust=0, course=6), barge(at=10))
    order = appoint(captain).write_orders(table.battle, 0)[table.a.index]
    assert (abs(order.turn) in (5, 6, 7), order_fault(table.battle, table.a, order)) == (True, "")


def test_move_8_not_when_moving_off_braking_or_limited():
    assert not obeys("S3+1", velocity=0)
    assert not obeys("S3-1", velocity=1)
    assert not obeys("S3", {"halted_pivot": "limited"}, velocity=0)
    assert obeys("S2", {"halted_pivot": "limited"}, velocity=0)


@pytest.mark.parametrize(
    ("text", "turn", "change"),
    [
        ("P2+4", -2, 4),
        ("S1-3", 1, -3),
        ("+2", 0, 2),
        ("P3", -3, 0),
        ("P2, +4", -2, 4),
        (" p 2 + 4 ", -2, 4),
        ("8P2+4: 12", -2, 4),
        ("S1\u22123", 1, -3),
        ("", 0, 0),
    ],
)
def test_move_9_notation(text, turn, change):
    order = Order.parse(text, 8)
    assert (order.turn, order.accelerate, order.roll, order.ftl) == (turn, change, False, False)


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("P1 S1", IllegalError, "one way only"),
        ("7P2+4: 11", IllegalError, "the ship is at 8"),
        ("8P2+4: 13", IllegalError, "ends at velocity 12"),
        ("4", MalformedError, "needs a sign"),
        ("P1 2", MalformedError, "cannot read"),
        ("launch #0", MalformedError, "cannot read"),
        ("hard a-port", MalformedError, "P2\\+4"),
    ],
)
def test_move_9_orders_that_cannot_be_read(text, error, says):
    with pytest.raises(error, match=says):
        Order.parse(text, 8)


PIECES = ["P", "s", "+", "-", ":", ",", " ", "#", "roll", "FTL", "launch", "recover", "0", "1", "12", "60", "\u0663"]


@given(st.lists(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join), min_size=8))
def test_any_text_is_an_order_that_reads_back_or_a_plain_error(texts):
    for text in texts:
        try:
            order = Order.parse(text)
        except InputError:
            continue
        again = Order.parse(str(order))
        fields = ("turn", "accelerate", "roll", "ftl", "launch", "recover")
        assert [getattr(again, name) for name in fields] == [getattr(order, name) for name in fields]


@pytest.mark.parametrize(("order", "rule"), [("P3", "MOVE-3"), ("P2+3", "MOVE-2"), ("S1-3", "MOVE-10")])
def test_move_10_ex_6_an_impossible_order_is_void_as_a_whole(order, rule):
    table = Table(ship(velocity=2))
    assert rule in table.turn(orders={table.a: order}).void
    assert (table.a.course, table.a.velocity, position(table.a)) == (12, 2, (0, 2))


def test_move_11_ex_5_a_roll_is_charged_to_turning():
    assert obeys("roll P1+2")
    assert not obeys("roll P2")
    assert not obeys("roll +4")


def test_move_11_a_roll_swaps_the_broadsides_until_the_next():
    def fires(*orders):
        table = Table(ship("class 3 beam (FP)"), barge(at=(30, 10)))
        for order in orders:
            table.turn(orders={table.a: order})
        try:
            table.shoot("5")
        except IllegalError:
            return False
        return True

    assert [fires(), fires("roll"), fires("roll", ""), fires("roll", "roll")] == [False, True, True, False]


def test_move_11_port_is_still_port_after_a_roll():
    assert moved("roll P1", velocity=4).course == 11


@pytest.mark.parametrize(
    ("velocity", "course", "stays"), [(24, 12, True), (25, 6, False), (36, 3, True), (37, 9, False)]
)
def test_move_12_the_edge_line_is_on_the_table(velocity, course, stays):
    table = Table(ship(velocity=velocity, course=course), table_edge="leave")
    table.turn()
    assert status(table.a) == ("in play" if stays else "retreated")


def test_move_12_only_the_end_of_the_move_counts():
    table = Table(ship(at=23.5, course=1, velocity=8, tech="kravak"), table_edge="leave")
    assert table.turn(orders={table.a: "S3"}).of(Moved)[0].via_y > 24
    assert status(table.a) == "in play"


def test_move_12_a_floating_table_has_no_edge():
    assert status(moved("", velocity=100)) == "in play"


@pytest.mark.parametrize("face", range(1, 7))
def test_move_12_may_return_after_as_many_turns_as_the_die(face):
    table = Table([ship(at=20, velocity=5), ship()], table_edge="may_return")
    table.turn(str(face))
    away = 0
    while not table.a.in_play and away < 9:
        table.turn(come_back=0.5)
        away += not table.a.in_play
    assert away == (face if face >= 4 else 9)
    if face >= 4:
        assert (table.a.course, position(table.a)) == (6, (18, 19))


@pytest.mark.parametrize(("course", "back"), [(12, (18, 24)), (3, (36, 12)), (6, (18, -24)), (9, (-36, 12))])
def test_move_12_it_returns_by_the_edge_that_it_left(course, back):
    table = Table([ship(course=course, velocity=40), ship()], table_edge="may_return")
    table.turn("4")
    for _ in range(6):
        assert not table.turn(come_back=None).of(Placed)
    (placed,) = table.turn(come_back=0.5).of(Placed)
    assert ((placed.x, placed.y), (placed.course - course) % 12) == (back, 6)


def test_move_12_a_ship_with_no_thrust_cannot_return():
    table = Table(ship(velocity=30, damage="no drive"), table_edge="may_return", cripples="escape")
    table.turn()
    assert status(table.a) == "retreated"


def test_move_13_an_advanced_drive_turns_with_all_its_thrust():
    assert obeys("P4", tech="kravak")
    assert not obeys("P5", tech="kravak")
    assert not obeys("P4+1", tech="kravak")
    assert position(moved("S4", tech="kravak", velocity=4)) == (3.464, 0)
