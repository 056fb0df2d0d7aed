"""Heavy, antimatter and More Thrust missiles."""

import pytest
from table import BEAM_1, EMP_2, Table, barge, boxes_lost, out, position, ship, status

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.designs.design import Layer
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.state import events

HEAVY = "heavy missile (FP F FS)"
TWO_STAGE = "two-stage missile (FP F FS)"
ANTIMATTER = "antimatter missile (FP F FS)"
MT = "MT missile"


def at(table, x=0, y=10):
    """A launches all that it has."""
    return {table.a: [(mount.label, x, y) for mount in table.a.blueprint.launchers]}


def test_late_6_a_heavy_missile_homes_and_does_3d6_half_of_it_to_armour():
    table = Table(ship(HEAVY), barge(armour=20, screens=2))
    table.turn("6 4 1", salvos=at(table, 0, 16))
    assert boxes_lost(table.b) == (6, 5)
    assert table.turn().who("salvos") == []


@pytest.mark.parametrize(
    ("missile", "guard", "kills_on"),
    [(HEAVY, "PDS", 5), (HEAVY, BEAM_1, 6), (HEAVY, "scattergun", 1), (MT, "PDS", 6), (MT, "class 1 K-gun", 6)],
)
def test_late_6_mtm_2_what_stops_one(missile, guard, kills_on):
    for face in range(max(kills_on - 1, 1), 7):
        table = Table(ship(missile), barge(guard))
        damage = "" if face >= kills_on else "1 1" if missile == MT else "1 1 1"
        table.turn(f"{face} {damage}", salvos=at(table), lock={0: table.b}, defend={table.b: [(guard, 0)]})
        assert table.b.damage == len(damage.split())


def test_late_6_a_fighter_kills_one_on_a_6():
    table = Table(ship(HEAVY), barge("fighter bay"))
    group = table.put_up(table.groups[0], (0, 9))
    table.turn("5 5 5 5 6 6 | 6", salvos=at(table), attack={group: 0})
    assert (table.b.damage, group.count) == (0, 5)


@pytest.mark.parametrize(
    ("missile", "good", "bad"),
    [(HEAVY, 24, 24.1), ("ER heavy missile (FP F FS)", 36, 36.1), (TWO_STAGE, 16, 15.9), (ANTIMATTER, 18, 18.1)],
)
def test_late_6_late_7_ranges(missile, good, bad):
    table = Table(ship(missile), barge(at=-20))
    with pytest.raises(IllegalError, match="reaches"):
        table.turn(salvos=at(table, 0, bad))
    assert table.turn(salvos=at(table, 0, good)).of(events.MunitionFlew)


@pytest.mark.parametrize(("wanted", "end"), [((0, 20), (0, 20)), ((0, 99), (0, 24)), ((40, -20), (8, 13.856))])
def test_late_6_a_two_stage_missile_goes_on_16_to_24_mu_within_30_degrees(wanted, end):
    table = Table(ship(TWO_STAGE, at=-20), barge(at=(30, 0)))
    table.turn(salvos=at(table, 0, 0))
    assert position(table.turn(steer={0: wanted}).of(events.MunitionFlew)[0]) == end
    assert table.battle.salvos == []


@pytest.mark.parametrize(
    ("guard", "dice", "damage"), [("4", "6 6 6 | 6 6 | 6", [5, 15, 12, 0]), ("5", "6 6 | 6", [0, 10, 6, 0])]
)
def test_late_7_it_bursts_on_all_near_its_target_less_a_die_and_a_mu_for_each_hit(guard, dice, damage):
    theirs = [barge("PDS", "fighter bay", screens=1), barge(at=12), barge(at=13.1)]
    table = Table(ship(ANTIMATTER, at=(0, 7), screens=1), theirs)
    group = table.put_up(table.groups[0], (2, 10))
    table.turn(f"{guard} | {dice}", salvos=at(table, 0, 9), defend={table.b: [("PDS", 0)]})
    assert ([each.damage for each in table.ships], group.count) == (damage, 0)


def test_late_7_one_that_fails_on_its_rack_hurts_its_ship_and_all_within_1_mu():
    theirs = [barge(ANTIMATTER, "PDS", hull=40, damage="9 hull", armour=1), barge(at=11, armour=1), barge(at=11.1)]
    table = Table(ship("class 3 beam (F)"), theirs, core_systems=False)
    table.shoot("4 4 1 | 6 1 || 4 | 5")
    assert [boxes_lost(each) for each in table.ships[1:]] == [(1, 14), (1, 4), (0, 0)]
    assert not table.b.needs_repair


def test_late_7_late_13_armour_that_has_just_grown_back_meets_the_explosion():
    theirs = [barge(ANTIMATTER, hull=40, damage="9 hull"), barge(at=11, layers=(Layer(0, 1),))]
    table = Table([ship(BEAM_1), ship(BEAM_1)], theirs, core_systems=False)
    neighbour = table.ships[3]
    table.turn("4 | 1 | 5", fire=dict.fromkeys(table.ships[:2], neighbour))
    table.shoot("4 | 6 || 1 | 1 || 2")
    assert boxes_lost(neighbour) == (1, 0)


def test_late_7_the_explosion_brings_its_own_check_and_can_kill_the_ship_that_is_firing():
    ours = ship(BEAM_1, BEAM_1, at=9.5, hull=2, fire_controls=2)
    table = Table(ours, [barge(ANTIMATTER, "PDS", hull=4), barge(at=15)], core_systems=False)
    turn = table.turn("4 | 6 1 || 1 | 5 || 6", fire={table.a: [("beam #1", table.b), ("beam #2", table.ships[2])]})
    assert [check.fails_on for check in turn.of(events.ThresholdCheck)] == [6, 5]
    assert (status(table.a), table.ships[2].damage) == ("destroyed", 0)


def test_vuln_3_a_battery_never_sets_one_off_but_an_emp_warhead_can():
    table = Table(ship(EMP_2, "More Thrust EMP missile"), barge(ANTIMATTER), core_systems=False)
    assert table.shoot("6 6 | 1 1").system_rolls("emp") == []
    table.turn("6 | 4 | 3", salvos=at(table), lock={0: table.b})
    assert table.b.damage == 3


@pytest.mark.parametrize(
    ("wanted", "end", "course"),
    [((0, 5), (0, 5), 12), ((0, 99), (0, 18), 12), ((99, 9), (7.794, 13.5), 2), ((-1, 3.732), (-1, 3.732), 11)],
)
def test_mtm_1_sys_4_it_flies_up_to_18_mu_and_turns_up_to_2_at_the_midpoint(wanted, end, course):
    table = Table(ship(MT, fire_controls=0), barge(at=-20))
    table.turn(salvos=at(table, *wanted))
    assert (position(missile := table.battle.salvos[0]), missile.course) == (end, course)


def test_mtm_1_it_lasts_three_turns_and_outlives_a_snapshot():
    table = Table(ship(MT, MT, at=-20), barge(at=(30, 0)))
    table.turn(salvos={table.a: [("MT missile #2", 12, 0)]})
    record = snapshot.to_record(table.battle, table.engagement)
    again = snapshot.from_record(record, table.engagement).salvos[0]
    assert (again.name, position(again), again.course) == ("A's missile 2", position(table.battle.salvos[0]), 2)
    assert [table.turn().of(events.MunitionHomed)[0].flies_on for _ in range(2)] == [True, False]
    assert table.battle.salvos == []
    with pytest.raises(MalformedError, match="no such missile in flight"):
        snapshot.from_record(record | {"missiles": record["missiles"] * 2}, table.engagement)


def test_mtm_2_its_owner_chooses_among_enemies_within_6_mu_and_not_astern():
    table = Table(ship(MT), [barge(at=16), barge(at=8), barge(at=(3, 10)), barge(at=16.1)])
    assert table.turn(salvos=at(table)).who("lock") == [["B", "B3"]]
    with pytest.raises(IllegalError, match="MTM-2"):
        table.turn(lock={0: table.ships[2]})


def test_mtm_3_a_standard_warhead_does_2d6_past_screens():
    table = Table(ship(MT), barge(screens=2, armour=9))
    table.turn("6 3", salvos=at(table), lock={0: table.b})
    assert boxes_lost(table.b) == (5, 4)


@pytest.mark.parametrize(("face", "thrust"), [(3, 4), (4, 2)])
def test_sys_6_a_needle_warhead_does_a_d6_and_on_4_knocks_out_a_step_for_good(face, thrust):
    table = Table(ship("needle missile"), ship(armour=9))
    table.turn(f"5 | {face}", salvos=at(table), lock={0: (table.b, "drive")})
    assert (boxes_lost(table.b), table.b.thrust, table.b.needs_repair) == ((3, 2), thrust, False)


def test_sys_6_it_cannot_name_the_core():
    table = Table(ship("needle missile"))
    with pytest.raises(IllegalError, match="SYS-6"):
        table.turn(salvos=at(table), lock={0: (table.b, "bridge")})


@pytest.mark.parametrize(
    ("face", "order", "number"), [(2, "", 0), (3, "", 5), (5, "", 4), (4, "shroud", 0), (6, "shroud", 5)]
)
def test_sys_5_an_emp_warhead_checks_weapons_too_but_no_crew_and_no_nerve(face, order, number):
    table = Table(ship("EMP warhead missile"), barge("PDS", "shroud", "marines"), strike_colours="threshold")
    checks = "5 1 | 1 1 1" if number else ""
    turn = table.turn(f"{face} | {checks}", salvos=at(table), lock={0: table.b}, orders={table.b: order})
    assert [roll.number for roll in turn.of(events.SystemRoll)] == ([number] * 2 + [number + 1] * 3 if number else [])
    assert (out(table.b), table.b.rows_checked) == (["PDS"] if number else [], 0)


@pytest.mark.parametrize(("dice", "hits"), [("2 1", 0), ("3 4", 2), ("6 6", 3)])
def test_sys_7_emp_missiles_share_one_cap_and_one_round_of_rolls(dice, hits):
    table = Table(ship("2 x ORC EMP missile"), barge("PDS", screens=1))
    turn = table.turn(f"{dice} | {hits or ''}", salvos=at(table), lock={0: table.b, 1: table.b})
    assert (sum(turn.emp_hits), out(table.b), table.b.damage) == (hits, ["screen"] if hits else [], 0)
