"""Docking and towing (DOCK, TOW)."""

from dataclasses import replace

import pytest
from table import BEAM_2, Table, position, ship, status

import prizecrew
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import DESTROYED, HULK, INSIDE, PRIZE, TIE_NAMES, TOWED
from prizecrew.fullthrust.state.terrain import ASTEROID, Feature
from prizecrew.fullthrust.systems.lines import tie

FAR = ship(at=(30, 0))
TUG = "tug FTL 100"
ENDLESS = replace(MEETING, turns=100)


def tie_of(ship):
    return TIE_NAMES[ship.tie]


def with_prize(*systems, velocity=2, **options):
    table = Table(
        [ship(*systems, velocity=velocity), ship(at=(-30, 0))],
        [ship(at=(3, 0), velocity=velocity), FAR],
        fleet_morale=0,
        **options,
    )
    leave_play(table.battle, table.b, PRIZE, "boarded")
    return table


def under_tow(*systems, **changes):
    table = with_prize(*systems, **changes)
    tie(table.battle, table.b, table.a, TOWED)
    return table


@pytest.mark.parametrize(("tower", "thrust"), [("ogre", 2), ("gargoyle", 1), ("goblin", 0)])
def test_mx_12(tower, thrust):
    table = Table(ship(mass=80), ship(mass=160))
    tie(table.battle, table.b, table.a, TOWED)
    assert table.a.thrust == 1
    battle = prizecrew.battle(tower, "roma", seed=1).engagement.start(1, 0, [table.captain] * 2)
    tie(battle, battle.ships[1], battle.ships[0], TOWED)
    assert battle.ships[0].thrust == thrust and not battle.ships[0].crippled


@pytest.mark.parametrize(("systems", "turns"), [((), 2), ((TUG,), 1)])
def test_tow_1_rigging_takes_whole_turns_after_the_match(systems, turns):
    table = with_prize(*systems)
    table.turn(orders={table.a: "tow"})
    for _ in range(turns):
        assert (tie_of(table.b), table.a.thrust) == ("rigging", 4)
        table.turn()
    assert (tie_of(table.b), table.a.thrust) == ("towed", 2)


@pytest.mark.parametrize(("order", "at"), [("tow +1", 3), ("tow S1", 3), ("tow", 3.1)])
def test_dock_1_the_match_is_exact(order, at):
    table = with_prize()
    table.b.x = float(at)
    assert [each.how for each in table.turn(orders={table.a: order}).of(e.Tied)] == ["no tow"]


def test_tow_1_rigging_starts_over():
    table = with_prize()
    table.turn(orders={table.a: "tow"})
    assert [each.how for each in table.turn(orders={table.a: "+1"}).of(e.Tied)] == ["out of step"]
    table = Table(ship(), ship(BEAM_2, at=-3, damage="no drive"), damage_control=False)
    table.turn(orders={table.a: "tow"})
    table.turn("4 1", fire={table.b: table.a})
    table.turn("1 1", fire={table.b: table.a})
    assert tie_of(table.b) == "rigging"
    table.turn()
    assert tie_of(table.b) == "towed"


def test_an_enemy_is_towed_only_while_its_drive_is_out():
    table = Table(ship(), ship(at=3))
    assert table.turn(orders={table.a: "tow"}).of(e.Tied)[0].how == "no tow"
    table = Table(ship(), ship(at=3, damage="no drive"))
    tie(table.battle, table.b, table.a, TOWED)
    table.turn("6", repair={table.b: {"drive": 1}})
    assert (tie_of(table.b), table.a.thrust) == ("loose", 4)


def test_tow_2_the_pair_move_as_one_until_it_lets_go():
    table = under_tow()
    assert "has 2" in table.turn(orders={table.a: "+3"}).void
    table.turn(orders={table.a: "S1+1"})
    assert (table.b.x - table.a.x, table.b.y - table.a.y) == pytest.approx((3, 0))
    assert (table.b.course, table.b.velocity) == (1, 3)
    assert not table.turn(orders={table.a: "let go +4"}).void
    assert (table.a.velocity, table.b.velocity) == (7, 3)


def test_tow_2_a_friend_under_tow_gives_no_orders_and_only_a_tug_takes_two():
    table = Table([ship(), ship(at=2), ship(at=-2)], FAR)
    tie(table.battle, table.ships[1], table.a, TOWED)
    void = table.turn(orders={table.ships[1]: "+1", table.a: "tow"}).void
    assert "TOW-2" in void and "only a tug" in void


def test_vm_13_the_one_that_approaches_takes_the_others_vector():
    table = with_prize(movement="vector_fb2", velocity=10)
    table.turn(orders={table.a: "TS3 MD1 tow"})
    assert (tie_of(table.b), table.a.east, table.a.north, table.a.facing) == ("rigging", 0, 1, 3)


def test_move_1_a_cinematic_ship_faces_its_course_behind_a_vector_tower():
    table = under_tow(movement="vector_fb2")
    table.b.moves_by = 0
    table.turn(orders={table.a: "TS3"})
    assert (table.a.facing, table.b.facing, table.b.course) == (3, 12, 12)


def test_tow_3_only_a_tug_takes_its_tow_through_ftl():
    table = under_tow()
    assert "TOW-3" in table.turn(orders={table.a: "FTL"}).void
    table = under_tow(TUG)
    table.turn(orders={table.a: "FTL"})
    table.turn()
    assert (status(table.a), status(table.b), table.b.drifts) == ("jumped", "prize", False)


def test_tow_3_a_friend_under_tow_is_no_danger_to_the_jump():
    table = Table([ship(TUG), ship(at=2, ftl=False)], FAR)
    tie(table.battle, table.ships[1], table.a, TOWED)
    table.turn(orders={table.a: "FTL"})
    table.turn()
    assert status(table.a) == status(table.ships[1]) == "jumped"


@pytest.mark.parametrize(
    ("side", "was", "becomes"),
    [(1, PRIZE, "prize"), (1, HULK, "prize"), (0, PRIZE, "retreated"), (0, HULK, "retreated")],
)
def test_tow_4_what_is_towed_off_belongs_to_the_tower(side, was, becomes):
    fleets = [[ship(at=23, velocity=2), ship(at=-20)], [FAR]]
    fleets[side].append(ship(at=21, velocity=2))
    table = Table(*fleets, table_edge="may_return", fleet_morale=0)
    load = table.battle.sides[side].ships[-1]
    leave_play(table.battle, load, was, "")
    tie(table.battle, load, table.a, TOWED)
    table.turn()
    assert (status(table.a), status(load), load.taken_away) == ("retreated", becomes, True)


def test_a_tow_ends_with_its_tower():
    table = under_tow()
    leave_play(table.battle, table.a, DESTROYED, "")
    table.turn()
    assert (tie_of(table.b), position(table.b)) == ("loose", (3, 2))


def test_scen_3_a_cripple_under_a_friends_tow_gets_away():
    cripple = {"damage": "no drive, ftl"}
    table = Table([ship(), ship(at=2, **cripple), ship(at=-9, **cripple)], FAR)
    tie(table.battle, table.ships[1], table.a, TOWED)
    table.battle.sides[0].withdrawn = True
    table.turn()
    assert list(map(status, table.ships[1:3])) == ["in play", "prize"]


def harbour(*bays):
    port = ship(*bays, thrust=0, ftl=False, screens=2, at=(2, 0))
    return Table([ship(BEAM_2, course=5), port], ship(BEAM_2, course=6), scenario=ENDLESS, aft_fire="always")


def test_dock_1_dock_2():
    table = harbour()
    table.turn("4 4 | 4 4", orders={table.a: "dock"}, fire={table.a: table.b, table.b: table.a})
    assert (tie_of(table.a), table.a.damage, table.b.damage) == ("docked", 2, 2)
    assert "cast off" in table.turn("4 4", orders={table.a: "+1"}, fire={table.a: table.b, table.b: table.a}).void
    table.turn("4 4", orders={table.a: "cast off"}, fire={table.a: table.b, table.b: table.a})
    assert (tie_of(table.a), table.a.damage, table.b.damage) == ("loose", 2, 2)


def test_dock_2_inside_it_cannot_be_shot_at_and_shares_the_stations_fate():
    table = harbour("small craft bay 39")
    assert table.turn(orders={table.a: "dock inside"}).of(e.Tied)[0].how == "no dock"
    table = harbour("small craft bay 40")
    table.turn(orders={table.a: "dock inside"})
    with pytest.raises(IllegalError, match="docked inside"):
        table.turn(fire={table.b: table.a})
    leave_play(table.battle, table.ships[1], DESTROYED, "")
    assert status(table.a) == "destroyed"


def test_dock_2_a_guest_sheers_off_with_its_host():
    table = Table([ship(TUG), ship(at=2, ftl=False)], FAR)
    host, guest = table.ships[:2]
    tie(table.battle, guest, host, INSIDE)
    table.battle.terrain = [Feature(ASTEROID, "Rock", host.x + 4, host.y, 2, -3, 0)]
    table.turn()
    assert host.x != 0 and (guest.x, guest.y) == (host.x, host.y)


def test_a_host_that_uses_its_drive_leaves_a_docked_ship_behind():
    table = Table([ship(velocity=2), ship(at=(2, 0), velocity=2)], FAR)
    table.turn(orders={table.a: "dock"})
    table.turn()
    assert (tie_of(table.a), position(table.a)) == ("docked", (0, 4))
    table.turn(orders={table.ships[1]: "+2"})
    assert (tie_of(table.a), position(table.a)) == ("loose", (0, 6))


def test_tow_2_a_tug_that_is_due_to_jump_may_still_let_go():
    table = under_tow(TUG)
    table.turn(orders={table.a: "FTL"})
    assert not table.turn(orders={table.a: "let go"}).void
    assert (status(table.a), table.b.drifts) == ("jumped", True)


def test_ter_5_a_tower_dodges_at_the_pairs_thrust_even_if_its_tow_has_just_crashed():
    table = Table([ship(velocity=6), ship(at=-2, velocity=6)], FAR, fleet_morale=0)
    tie(table.battle, table.ships[1], table.a, TOWED)
    table.battle.terrain = [Feature(ASTEROID, "Rock", 0.0, 2.0, 1.0, 0.0, 0.0)]
    assert [(each.needs, each.dodged) for each in table.turn("3 3").of(e.Dodged)] == [(4, False)] * 2


def test_scen_3_a_ship_under_an_enemys_tow_cannot_get_away_by_its_ftl():
    table = Table(ship(), [ship(at=3, damage="no drive"), ship(at=30, damage="no drive")], damage_control=False)
    tie(table.battle, table.b, table.a, TOWED)
    table.battle.sides[1].withdrawn = True
    table.turn()
    assert list(map(status, table.ships[1:])) == ["prize", "in play"]


def test_move_12_a_ship_that_is_docked_outside_goes_over_the_edge_with_its_host():
    table = Table([ship(at=(2, 21), velocity=2), ship(at=21, velocity=2), ship()], FAR, table_edge="leave")
    table.turn(orders={table.a: "dock"})
    table.turn()
    assert status(table.a) == status(table.ships[1]) == "retreated"
