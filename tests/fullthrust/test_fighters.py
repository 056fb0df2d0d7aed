"""FTR-1 to FTR-13, and the Kra'Vak's fighters."""

import pytest
from table import BEAM_1, RACK, Table, barge, boxes_lost, position, ship, status

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.events import GroupFired

FACES = range(1, 7)


def bays(*types):
    return [f"fighter bay ({each})" for each in types]


def aloft(ours, theirs=(), options=None, target=None, **carrier):
    """Both sides' groups in flight beside B."""
    table = Table(ship(*bays(*ours), **carrier), barge(*bays(*theirs), **target or {}), **options or {})
    return table, *(table.put_up(group, (0, 10)) for group in table.groups)


def strike(fighters, dice, count=None, target=None, **carrier):
    table, group = aloft([fighters], target=target, **carrier)
    group.count = count or len(dice.partition("|")[0].split())
    table.turn(dice, attack={group: table.b})
    return boxes_lost(table.b)


def dogfight_kills(fighters, dice, against="standard", **state):
    """By one fighter, whose foes all miss. The initiative loser's dice come first."""
    table, ours, theirs = aloft([fighters], [against])
    table.put_up(ours, (0, 10), count=1, **state)
    table.turn(f"1 1 1 1 1 1 | {dice}", attack={theirs: ours})
    return 6 - theirs.count


def test_ftr_1_a_bay_holds_one_group_of_six():
    table = Table(ship(*bays("heavy", "empty", "standard")))
    assert [(group.fighters.name, group.count, group.flying) for group in table.groups] == [
        ("heavy", 6, False),
        ("standard", 6, False),
    ]


@pytest.mark.parametrize(
    ("order", "flying"),
    [("launch", [1, 1, 1]), ("launch #1 #3", [1, 0, 1]), ("launch +1", [0, 0, 0]), ("launch P1", [0, 0, 0])],
)
def test_ftr_2_every_bay_may_launch_if_the_ship_holds_its_course(order, flying):
    table = Table(ship("3 fighter bay", velocity=2))
    table.turn(orders={table.a: order})
    assert [group.flying for group in table.groups] == flying


def land(table, groups, dice, order="recover"):
    return table.turn(dice, orders={table.a: order}, fly=dict.fromkeys(groups, "land"))


def test_ftr_2_half_the_working_bays_rounded_up_may_recover():
    table, *groups = aloft(["standard"] * 3)
    land(table, groups[:2], "6 6")
    land(table, groups[2:], "6", "launch #1 recover")
    assert [group.flying for group in groups] == [True, False, False]
    for landing, carrier in ((3, {}), (2, {"damage": "fighter bay"})):
        table, *groups = aloft(["standard"] * 3, **carrier)
        with pytest.raises(IllegalError, match="FTR-2"):
            land(table, groups[:landing], "6 6 6")


@pytest.mark.parametrize("order", ["", "recover +1"])
def test_ftr_2_no_landing_without_a_steady_carrier_ordered_to_recover(order):
    table, group = aloft(["standard"])
    with pytest.raises(IllegalError, match="FTR-2"):
        land(table, [group], "6", order)


def test_ftr_3_a_group_launches_with_its_full_move_and_attacks():
    table = Table(ship("fighter bay", at=(5, 0), velocity=9), barge(at=(5, 30)))
    (group,) = table.groups
    table.turn("4 4 4 4 4 4", orders={table.a: "launch"}, fly={group: (5, 24)}, attack={group: table.b})
    assert table.b.damage == 6


def test_ftr_3_a_group_must_reach_its_carrier_to_land():
    table, group = aloft(["standard"])
    group.y = 24.01
    with pytest.raises(IllegalError, match="cannot land"):
        land(table, [group], "6")


def test_ftr_3_groups_land_in_bays_of_their_own_on_a_carrier_in_play():
    table, *groups = aloft(["standard"] * 4)
    land(table, groups[2:], "6 6")
    assert groups[2].bay != groups[3].bay
    table = Table([ship("fighter bay", velocity=30), ship()], table_edge="leave")
    group = table.put_up(table.groups[0], (0, 20))
    table.turn()
    with pytest.raises(IllegalError, match="cannot land"):
        land(table, [group], "6")


@pytest.mark.parametrize(("face", "waits"), [(1, 5), (2, 1), (5, 1), (6, 0)])
def test_ftr_4_rearming(face, waits):
    table, group = aloft(["torpedo"])
    group.count, group.endurance, group.torpedoes = 4, 0, False
    land(table, [group], str(face))
    assert [table.turn(orders={table.a: "launch"}) and group.flying for _ in range(5)].count(False) == waits
    assert (group.count, group.endurance, group.torpedoes) == (4, 6, True)


@pytest.mark.parametrize(("fighters", "move"), [("standard", 24), ("fast", 36)])
def test_ftr_5_a_free_main_move_and_a_secondary_for_one_endurance(fighters, move):
    table, group = aloft([fighters])
    table.turn(fly={group: (move, 10)})
    assert (position(group), group.endurance) == ((move, 10), 6)
    table.turn(dash={group: (move, 22)})
    assert (position(group), group.endurance) == ((move, 22), 5)
    for plan in ({"fly": {group: (-0.01, 22)}}, {"dash": {group: (move, 34.01)}}):
        with pytest.raises(IllegalError, match="FTR-5"):
            table.turn(**plan)


def test_ftr_5_no_secondary_move_out_of_a_dogfight():
    table, ours, theirs = aloft(["standard"], ["standard"])
    table.turn("1 " * 12, attack={ours: theirs})
    assert table.turn("1 " * 12).who("dash") == []


@pytest.mark.parametrize(("fighters", "turns"), [("standard", 6), ("long-range", 9)])
def test_ftr_6_each_turn_of_fighting_costs_one_endurance(fighters, turns):
    table, group = aloft([fighters])
    for _ in range(turns):
        table.turn()
        table.turn("1 1 1 1 1 4", attack={group: table.b})
    spent = table.turn(fly={group: (0, 12)}, dash={group: (0, 14)}, attack={group: table.b})
    assert (table.b.damage, position(group), spent.of(GroupFired)) == (turns, (0, 12), [])


def test_ftr_6_an_exhausted_group_kills_one_on_a_6():
    assert [dogfight_kills("standard", str(face), endurance=0) for face in FACES] == [0, 0, 0, 0, 0, 1]


def test_ftr_7_a_beam_die_each_against_screens_with_rerolls():
    assert strike("standard", "3 4 5 6 | 4", target={"screens": 1, "armour": 9}) == (3, 1)


def test_ftr_7_within_6_and_only_those_that_survive_point_defence():
    table = Table(ship("fighter bay"), barge("PDS"))
    group = table.put_up(table.groups[0], (6, 10))
    table.turn("6 1 | 4 4 4 4", attack={group: table.b}, defend={table.b: [("PDS", group)]})
    assert table.b.damage == group.count == 4
    with pytest.raises(IllegalError, match="FTR-7"):
        table.turn(fly={group: (6.01, 10)}, attack={group: table.b})


def test_ftr_8_ex_20_a_dogfight_is_simultaneous():
    table, ours, theirs = aloft(["standard"], ["standard"])
    ours.count, theirs.count = 5, 4
    table.turn("2 2 6 4 1 | 3 | 3 1 5 5", initiative="1 6", attack={ours: theirs})
    assert (ours.count, theirs.count, ours.endurance, theirs.endurance) == (3, 1, 5, 5)


@pytest.mark.parametrize("initiative", ["6 1", "1 6"])
def test_ftr_8_a_group_that_is_caught_does_nothing_else(initiative):
    table, ours, theirs = aloft(["standard"], ["standard"])
    turn = table.turn("1 " * 12, initiative=initiative, attack={ours: table.b, theirs: ours})
    assert [event.at for event in turn.of(GroupFired)] == ["group", "group"]


@pytest.mark.parametrize(("chosen", "left"), [(None, [4, 4]), (2, [6, 2])])
def test_ftr_9_one_roll_against_several_foes(chosen, left):
    table, ours, *theirs = aloft(["standard"], ["standard"] * 2)
    dogfight = {ours: table.groups[chosen]} if chosen else {}
    table.turn("1 " * 6 + "| 4 4 4 4 1 1 |" + " 1" * 6, attack=dict.fromkeys(theirs, ours), dogfight=dogfight)
    assert [group.count for group in theirs] == left


@pytest.mark.parametrize(("fighters", "dice", "left"), [("standard", "4 4 1 1 1 1", 4), ("fast", "", 6)])
def test_ftr_9_breaking_off_draws_a_free_round_unless_faster(fighters, dice, left):
    table, ours, theirs = aloft([fighters], ["standard"])
    table.turn("1 " * 12, attack={ours: theirs})
    table.turn(dice, fly={ours: (20, 10)})
    assert (ours.count, theirs.count, ours.foes, theirs.foes) == (left, 6, [], [])


def test_ftr_10_a_screen_keeps_up_at_any_speed():
    table, group = aloft(["standard"], at=7, velocity=60)
    table.turn(fly={group: table.a})
    assert position(group) == position(table.a) == (0, 67)
    table, group = aloft(["standard"], at=6.99)
    with pytest.raises(IllegalError, match="FTR-10"):
        table.turn(fly={group: table.a})


def test_ftr_10_a_screen_ends_with_its_own_ship():
    table = Table(ship(BEAM_1), [barge("2 fighter bay", hull=1), barge(mass=400)])
    first, second = (table.put_up(group, (0, 10)) for group in table.groups)
    table.shoot("5", fly={first: table.b, second: table.ships[2]})
    assert (first.screening, second.screening) == (-1, table.ships[2].index)


def test_ftr_8_ftr_11_not_at_friends_or_at_a_salvo_that_found_nothing():
    table, first, second = aloft(["standard"] * 2)
    with pytest.raises(IllegalError, match="cannot attack"):
        table.turn(attack={first: second})
    table = Table(ship("fighter bay"), ship(RACK))
    group = table.put_up(table.groups[0], (0, 20))
    with pytest.raises(IllegalError, match="cannot attack"):
        table.turn(salvos={table.b: [("rack", 0, 20)]}, attack={group: 0})


def test_ftr_10_only_a_friend_can_be_screened():
    table, group = aloft(["standard"])
    with pytest.raises(IllegalError, match="FTR-10"):
        table.turn(fly={group: table.b})


def test_ftr_10_a_screen_keeps_up_with_a_ship_whose_jump_fails():
    table = Table([ship("fighter bay", velocity=40), ship(at=60)], ship(at=500))
    group = table.put_up(table.groups[0])
    table.turn(orders={table.a: "FTL"}, fly={group: table.a})
    table.turn("1", fly={group: table.a})
    assert (status(table.a), position(group)) == ("in play", (0, 80))


def test_ftr_10_each_screen_must_be_engaged_before_the_ship_is_attacked():
    table, first, second, screen = aloft(["standard"] * 2, ["standard"])
    for group in table.groups:
        group.count = 1
    table.turn("1 | 1 | 5", fly={screen: table.b}, attack={first: table.b, second: table.b})
    assert (first.foes, second.foes, table.b.damage) == ([screen.index], [], 1)


def chase(fighters, dice, count):
    table = Table(ship(*bays(fighters)), ship(RACK, course=6))
    group = table.put_up(table.groups[0], (0, 6), count=count)
    table.turn(dice, salvos={table.b: [("rack", 0, 0)]}, attack={group: 0})
    return group, table.a.damage


def test_ftr_11_fighters_shoot_at_a_salvo_as_class_1_beams_and_risk_the_blast():
    group, damage = chase("standard", "4 5 6 | 4 | 5 6 | 3 | 2", 3)
    assert (group.count, group.endurance, damage) == (2, 5, 2)


@pytest.mark.parametrize("fighters", ["attack", "torpedo"])
def test_ftr_11_not_attack_or_torpedo_fighters(fighters):
    with pytest.raises(IllegalError, match="FTR-11"):
        chase(fighters, "1", 1)


@pytest.mark.parametrize(
    ("count", "dice", "damage", "endurance"), [(6, "4 1 1 1 1 1", 1, 5), (2, "2 | 4 1", 1, 5), (2, "3", 0, 6)]
)
def test_ftr_12_a_depleted_group_must_roll_its_number_or_less(count, dice, damage, endurance):
    table, group = aloft(["standard"], options={"fighter_morale": True})
    group.count = count
    table.turn(dice, attack={group: table.b})
    assert (table.b.damage, group.endurance) == (damage, endurance)


def test_ftr_12_only_groups_that_attack_a_ship_roll():
    table, full, idle = aloft(["standard"] * 2, options={"fighter_morale": True})
    idle.count = 2
    assert not any("morale" in roll for roll in table.turn("1 " * 6, attack={full: table.b}).rolls)


def test_ftr_12_the_roll_comes_after_point_defence():
    table = Table(ship("fighter bay"), barge("PDS"), fighter_morale=True)
    group = table.put_up(table.groups[0], (0, 10))
    assert not table.turn("5 | 6", attack={group: table.b}, defend={table.b: [("PDS", group)]}).of(GroupFired)


@pytest.mark.parametrize(
    ("fighters", "against", "row"),
    [
        ("standard", "standard", [0, 0, 0, 1, 1, 2]),
        ("standard", "heavy", [0, 0, 0, 0, 1, 2]),
        ("interceptor", "standard", [0, 0, 1, 1, 2, 2]),
        ("interceptor", "heavy", [0, 0, 0, 1, 2, 2]),
        ("attack", "standard", [0, 0, 0, 0, 0, 1]),
        ("torpedo", "standard", [0, 0, 0, 0, 0, 1]),
    ],
)
def test_ftr_13_dogfights_by_type(fighters, against, row):
    reroll = " 1" * (row[-1] == 2)
    assert [dogfight_kills(fighters, f"{face}" + reroll * (face == 6), against) for face in FACES] == row


def test_ftr_13_interceptors_hit_missiles_on_4_and_never_ships():
    assert chase("interceptor", "3 4 | 1 | 1", 2)[1] == 0
    with pytest.raises(IllegalError, match="cannot attack"):
        strike("interceptor", "5")


def test_ftr_13_gen_5_attack_fighters_add_1_but_only_a_natural_6_rerolls_and_without_it():
    assert [strike("attack", str(face))[1] for face in range(1, 6)] == [0, 0, 1, 1, 2]
    assert strike("attack", "6 | 3") == (0, 2)


def test_ftr_13_arm_3_torpedo_fighters_strike_once_for_their_faces():
    table, group = aloft(["torpedo"], target={"screens": 2, "armour": 20})
    table.turn("1 3 4 5 5 6", attack={group: table.b})
    assert boxes_lost(table.b) == (10, 10)
    with pytest.raises(IllegalError, match="cannot attack"):
        table.turn(attack={group: table.b})


@pytest.mark.parametrize("fighters", ["Ra'San", "Va'San"])
def test_kv_5_kinetic_guns_ignore_screens_and_never_reroll(fighters):
    assert strike(fighters, "3 4 6", target={"screens": 2}, tech="kravak") == (0, 3)


def test_kv_6_the_kravak_take_no_morale_test():
    table, group = aloft(["standard"], options={"fighter_morale": True}, tech="kravak")
    group.count = 1
    table.turn("5", attack={group: table.b})
    assert table.b.damage == 1
