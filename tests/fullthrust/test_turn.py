"""TURN and SCEN: who acts when, and who wins."""

import math
from dataclasses import replace

import pytest
from table import BEAM_1, BEAM_2, EMP_1, RACK, TORPEDO, Table, barge, out, ship, status

from prizecrew.api import lookup
from prizecrew.api.battles import engagement
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.turn.victory import points_fielded, points_lost, victory_points


def test_turn_1_the_phases_in_order():
    table = Table(ship(RACK, "fighter bay", damage="ftl"), ship(at=5))
    turn = table.turn("1 | 1", orders={table.a: "launch"}, salvos={table.a: [("rack", 0, 5)]})
    assert list(dict.fromkeys(decision for decision, _ in turn.asked)) == [
        *("orders", "fly", "salvos", "dash", "attack", "defend", "fire", "board", "repair")
    ]
    assert list(dict.fromkeys(event.name() for event in turn.events))[:7] == [
        *("turn_began", "initiative", "group_flew", "salvo_launched", "moved", "salvo_homed", "salvo_struck")
    ]


@pytest.mark.parametrize(("dice", "winner", "loser"), [("4 3", "A", "B"), ("3 4", "B", "A")])
def test_turn_1_the_loser_moves_and_launches_first_and_the_winner_fires_first(dice, winner, loser):
    carriers = [ship(RACK, "fighter bay"), ship(RACK, "fighter bay")]
    table = Table(carriers, carriers)
    turn = table.turn(initiative=dice, orders=dict.fromkeys(table.ships, "launch"))
    for decision in ("fly", "salvos", "dash"):
        assert [name[0] for name in turn.who(decision)] == [loser, winner, loser, winner]
    assert [name[0] for name in turn.who("fire")] == [winner, loser, winner, loser]


def test_turn_1_groups_that_launch_move_before_the_rest():
    table = Table(ship("fighter bay"), ship("fighter bay"))
    table.put_up(table.groups[1])
    assert table.turn(orders={table.a: "launch"}).who("fly") == ["A's group 1", "B's group 1"]


def test_turn_1_ordnance_strikes_before_any_ship_fires():
    table = Table(ship(RACK), ship(BEAM_1, hull=1, course=6))
    turn = table.turn("1 | 1", initiative="1 6", salvos={table.a: [("rack", 0, 10)]}, fire={table.b: table.a})
    assert (status(table.b), turn.who("fire")) == ("destroyed", ["A"])


def test_turn_2_tied_initiative_is_rolled_again():
    assert Table().turn(initiative="3 3 | 6 6 | 1 2").who("fire") == ["B", "A"]


def test_turn_3_shots_at_a_ship_that_dies_part_way_are_wasted():
    table = Table(ship(BEAM_1, "submunition pack (F)"), [barge(hull=1), barge()])
    assert table.shoot("5").who("fire").count("A") == 1
    assert table.system(table.a, "submunition").spent
    assert [each.damage for each in table.ships] == [0, 1, 0]


def test_turn_3_a_ship_is_activated_once():
    class Greedy(Captain):
        def next_to_fire(self, battle, waiting):
            return battle.ships[0]

    table = Table([ship(), ship(), ship()])
    table.battle.sides[0].captain = Greedy()
    with pytest.raises(IllegalError, match="TURN-3"):
        table.turn()


def test_turn_4_a_ship_destroyed_first_loses_its_shots():
    table = Table(ship(BEAM_1, hull=1), ship(BEAM_1, hull=1, course=6))
    table.turn("5", initiative="1 6", fire={table.a: table.b, table.b: table.a})
    assert (status(table.a), status(table.b)) == ("destroyed", "in play")


def test_turn_5_one_check_at_the_end_of_each_attack():
    table = Table([ship(BEAM_1, TORPEDO, fire_controls=2), ship(BEAM_1)], barge(hull=4), core_systems=False)
    turn = table.turn("5 | 6 1 | 5", fire={table.a: table.b, table.ships[1]: table.b})
    assert [(check.first_row, check.last_row) for check in turn.of(events.ThresholdCheck)] == [(1, 2), (3, 3)]


def test_turn_6_all_ordnance_on_one_ship_is_one_attack():
    table = Table(ship(f"2 {RACK}", "fighter bay"), barge(hull=4, screens=1), core_systems=False)
    group = table.put_up(table.groups[0], (0, 10), count=2)
    salvos = [("rack #1", 0, 10), ("rack #2", 0, 10)]
    turn = table.turn("1 1 | 1 1 | 4 5 | 2", salvos={table.a: salvos}, attack={group: table.b})
    assert [check.fails_on for check in turn.of(events.ThresholdCheck)] == [2]


def test_turn_7_the_larger_side_finishes_alone_in_the_order_that_it_likes():
    table = Table(ship(), [ship(), ship(), ship()])
    assert table.turn(fire={table.ships[3]: []}).who("fire") == ["A", "B3", "B", "B2"]


def test_turn_8_nothing_is_told_of_orders_until_both_sides_have_written():
    table, told = Table(), []
    write = table.captain.write_orders

    class Second(Captain):
        def write_orders(self, battle, side):
            told.extend(event.name() for event in table.story.events)
            return write(battle, side)

    table.battle.sides[1].captain = Second()
    assert table.turn(orders={table.a: "+9"}).void
    assert told == ["turn_began"]


def test_turn_9_simultaneous_fire_lets_the_dead_shoot_back():
    table = Table(ship(BEAM_1, hull=1), ship(BEAM_1, hull=1, course=6), ship_fire="simultaneous")
    table.turn("5 | 5", fire={table.a: table.b, table.b: table.a})
    assert status(table.a) == status(table.b) == "destroyed"


def test_turn_9_screens_stand_and_each_emp_attack_has_its_own_rolls():
    attackers = [ship(EMP_1), ship(EMP_1), ship(BEAM_2), ship(BEAM_1)]
    table = Table(attackers, barge(screens=1, ftl=True, hull=4), ship_fire="simultaneous", core_systems=False)
    turn = table.turn("5 | 2 1 | 5 | 2 2 | 4 5 | 5 | 3", fire=dict.fromkeys(table.ships[:4], table.b))
    assert [check.fails_on for check in turn.of(events.ThresholdCheck)] == [4]
    assert (turn.emp_hits, table.b.damage, out(table.b)) == ([1, 1], 2, ["screen"])


def test_turn_10_the_order_of_dice_in_an_attack():
    attacker = ship(TORPEDO, BEAM_1, "submunition pack (F)", EMP_1, BEAM_1, fire_controls=2)
    table = Table(attacker, ship("PDS", hull=16, screens=1))
    dice = "6 | 1 | 6 6 6 6 | 6 6 | 6 1 | 1 | 6 2 | 1 1 | 1 1 1 1 1 | 6 6 1 | 2 | 3"
    expected = [
        *("1 EMP die", "1 EMP re-roll", "EMP roll for B's main drive", "FTL", "screen", "fire control"),
        *("2 beam dice", "2 beam re-roll", "1 beam re-roll", "torpedo to-hit", "torpedo damage", "2 submunition"),
        *("threshold roll for B's main drive", "FTL", "screen", "fire control", "PDS"),
        *("bridge", "life support", "power core", "out of control", "life support lasts"),
    ]
    for roll, words in zip(table.shoot(dice).rolls[2:], expected, strict=True):
        assert words in roll


def deployments(count, fleet="3 gargoyle", **choices):
    engaged = engagement(fleet, fleet, **choices)
    return [engaged.start(7, number, [Captain(), Captain()]) for number in range(count)]


def test_scen_1_the_meeting_engagement():
    starts, gaps = set(), []
    for battle in deployments(120):
        assert (battle.rules.options.table_edge, battle.terms.turns) == ("floating", 20)
        centres = []
        for side in battle.sides:
            ((course, velocity),) = {(each.course, each.velocity) for each in side.ships}
            east, north = math.sin(math.radians(30 * course)), math.cos(math.radians(30 * course))
            assert len({round(each.x * east + each.y * north, 6) for each in side.ships}) == 1, "line abreast"
            centres.append([sum(getattr(each, axis) for each in side.ships) / 3 for axis in "xy"])
            starts.add((side.index, centres[-1][0] < 0, course, velocity))
        gaps.append(math.dist(*centres))
    assert 54 <= min(gaps) < 56 and 64 < max(gaps) <= 66
    assert {start[:3] for start in starts} == {
        (side, west, course + (0 if west else 6)) for side in (0, 1) for west in (True, False) for course in (2, 3, 4)
    }
    assert {start[3] for start in starts} == {4, 5, 6, 7, 8}


def test_scen_1_a_long_line_starts_on_a_fixed_table():
    for battle in deployments(12, "20 gremlin", options=lookup.rules("table_edge=leave")):
        assert all(abs(each.x) <= 36 and abs(each.y) <= 24 for each in battle.ships)


def result(table):
    battle = table.battle
    return (battle.winner if battle.winner >= 0 else "draw") if battle.over else "goes on"


def test_scen_2_the_side_that_holds_the_field_wins():
    table = Table(ship(BEAM_1), [barge(hull=1), barge()])
    table.shoot("5")
    assert result(table) == 0
    table = Table(ship(velocity=30), table_edge="leave")
    table.turn()
    assert result(table) == 1


@pytest.mark.parametrize(("rest", "winner"), [(9, 0), (18, 0), (19, "draw"), (30, "draw")])
def test_scen_2_at_the_time_limit_the_smaller_share_lost_wins_by_more_than_5_points(rest, winner):
    table = Table(ship(BEAM_1), [barge(hull=1)] * (1 + rest), scenario=replace(MEETING, turns=2))
    table.shoot("5")
    assert result(table) == "goes on"
    table.turn()
    assert result(table) == winner


def test_scen_2_fighters_count_one_by_one_and_all_go_with_their_ship():
    table = Table(ship(BEAM_1), barge("2 fighter bay (heavy)", hull=1))
    side, hull = table.battle.sides[1], table.b.blueprint.points
    table.put_up(table.groups[0], (0, 50), count=4)
    assert (points_fielded(table.battle, side), points_lost(table.battle, side)) == (hull + 60, 10)
    table.shoot("5")
    assert (points_lost(table.battle, side), [group.count for group in table.groups]) == (hull + 60, [4, 0])


def test_scen_2_if_both_withdraw_the_shares_decide():
    ours, theirs = [ship(BEAM_1, hull=1), ship()], [ship(BEAM_1, hull=1, course=6), ship(hull=200)]
    table = Table(ours, theirs, ship_fire="simultaneous")
    table.turn("5 | 5", fire={table.a: table.b, table.b: table.a})
    assert (result(table), table.battle.holds_field) == (1, -1)


@pytest.mark.parametrize(
    ("damage", "cripples", "ends"),
    [
        ("no drive, ftl", "prizes", "prize"),
        ("no drive, ftl", "escape", "in play"),
        ("drive, ftl", "prizes", "in play"),
        ("no drive", "prizes", "in play"),
    ],
)
def test_scen_3_a_ship_that_cannot_withdraw_is_a_prize(damage, cripples, ends):
    table = Table(ship(BEAM_1, damage="no drive, ftl"), [barge(hull=1), ship(damage=damage)], cripples=cripples)
    table.shoot("5")
    assert [status(each) for each in table.ships] == ["in play", "destroyed", ends]


@pytest.mark.parametrize(("cripples", "ends"), [("prizes", "prize"), ("escape", "retreated")])
def test_scen_3_a_ship_that_drifts_off_goes_to_whoever_holds_the_field(cripples, ends):
    drifter = ship(velocity=30, damage="no drive")
    table = Table([ship(), drifter], [ship(), drifter], table_edge="leave", cripples=cripples)
    table.turn()
    assert result(table) == "goes on"
    table.b.velocity = 30
    table.turn()
    assert (result(table), status(table.ships[3]), table.ships[1].lost) == (0, ends, False)


def on_points(first, second):
    roles = replace(MEETING.sides[0], **first), replace(MEETING.sides[1], **second)
    return replace(MEETING, victory="points", sides=roles)


def test_victory_points_weigh_kills_prizes_and_escapes():
    scenario = on_points({"kills": 2, "prizes": 3}, {"escapes": 10})
    theirs = [barge(hull=1), barge(at=5, merchant=True), ship(at=50)]
    table = Table(ship(BEAM_1), theirs, scenario=scenario, fleet_morale=0)
    sunk, taken, fled = table.ships[1:]
    table.shoot("5", board={table.a: taken}, orders={fled: "FTL"})
    table.turn()
    points = [victory_points(table.battle, side) for side in table.battle.sides]
    assert points == [2 * sunk.blueprint.points + 3 * taken.blueprint.points, 10 * fled.blueprint.points]
    assert (result(table), table.battle.holds_field) == (1, 0)


@pytest.mark.parametrize(
    ("target", "share"),
    [
        (ship(BEAM_1), 0),
        (barge(), 0),
        (ship(armour=2, damage="2 armour"), 0),
        (ship(screens=1, damage="drive, ftl, screen"), 0),
        (ship(hull=26, damage="1 hull"), 0.25),
        (ship(hull=26, damage="13 hull"), 0.25),
        (ship(hull=26, damage="14 hull"), 0.5),
        (ship(damage="no drive"), 0.5),
        (ship(thrust=1, damage="drive"), 0.5),
        (ship(fire_controls=2, damage="1 fire control"), 0),
        (ship(fire_controls=2, damage="2 fire control"), 0.5),
        (ship(BEAM_1, "PDS", damage="beam"), 0.5),
        (ship(BEAM_1, RACK, damage="beam"), 0),
        (ship("PDS", damage="PDS"), 0),
        (ship(BEAM_1, damage="60 hull, beam, no drive, fire control"), 0.5),
    ],
)
def test_scen_4_a_ship_scores_by_its_damage(target, share):
    table = Table(ship(), target, damage_scoring=True)
    assert [victory_points(table.battle, side) for side in table.battle.sides] == [share * table.b.blueprint.points, 0]


@pytest.mark.parametrize(("systems", "damage", "share"), [([RACK], "", 0), ([RACK, BEAM_1], "beam", 0.5)])
def test_scen_4_a_spent_weapon_is_neither_damage_nor_a_weapon(systems, damage, share):
    table = Table(ship(*systems, damage=damage), ship(at=90), damage_scoring=True)
    table.turn(salvos={table.a: [("rack", 0, 10)]})
    assert victory_points(table.battle, table.battle.sides[1]) == share * table.a.blueprint.points


def test_scen_4_a_lost_ship_scores_in_full_with_its_fighters():
    table = Table(ship(BEAM_1), barge("2 fighter bay (heavy)", hull=1), damage_scoring=True)
    table.put_up(table.groups[0], (0, 50), count=4)
    assert victory_points(table.battle, table.battle.sides[0]) == 10
    table.shoot("5")
    assert victory_points(table.battle, table.battle.sides[0]) == table.b.blueprint.points + 60


@pytest.mark.parametrize(("scoring", "winner", "rule"), [(False, 0, "SCEN-2"), (True, 1, "SCEN-4")])
def test_scen_4_a_fleet_that_withdraws_may_win_by_the_cripples_it_leaves(scoring, winner, rule):
    table = Table(ship(BEAM_1, mass=200, damage="no drive"), [barge(hull=1), ship()], damage_scoring=scoring)
    (ended,) = table.shoot("5").of(events.Ended)
    assert (result(table), ended.holds_field, ended.rule) == (winner, 0, rule)
    assert ended.victory_points == ((table.b.blueprint.points, table.a.blueprint.points / 2) if scoring else None)


def test_scen_4_damage_scores_as_a_scenario_scores_kills():
    scenario = on_points({"kills": 2, "counts": "merchants"}, {"kills": 0})
    hurt = {"damage": "1 hull"}
    table = Table(ship(**hurt), [ship(merchant=True, **hurt), ship(**hurt)], scenario=scenario, damage_scoring=True)
    assert [victory_points(table.battle, side) for side in table.battle.sides] == [table.b.blueprint.points / 2, 0]


def test_ships_in_play_escape_only_when_their_side_holds_the_field():
    scenario = on_points({"kills": 0, "escapes": 1}, {"escapes": 1})
    ours = [ship(BEAM_1), ship(velocity=30)]
    table = Table(ours, [barge(hull=1), ship()], scenario=scenario, table_edge="leave")
    table.shoot("5")
    assert [victory_points(table.battle, side) for side in table.battle.sides] == [table.a.blueprint.points, 0]


def test_a_raid_waits_for_a_merchant_that_may_return():
    scenario = on_points({"counts": "merchants"}, {"counts": "merchants"})
    table = Table(ship(), ship(merchant=True, velocity=30), scenario=scenario, table_edge="may_return")
    table.turn("4")
    assert result(table) == "goes on"


def test_a_raid_scores_only_merchants_and_ends_with_the_last():
    scenario = on_points({"counts": "merchants", "kills": 1}, {"counts": "merchants"})
    table = Table(ship(BEAM_1), [barge(hull=1), barge(hull=1, merchant=True), ship(mass=400)], scenario=scenario)
    table.shoot("5")
    assert (victory_points(table.battle, table.battle.sides[0]), result(table)) == (0, "goes on")
    table.turn("5", fire={table.a: table.ships[2]})
    assert (result(table), table.battle.ending) == (0, "no merchants left")


@pytest.mark.parametrize("kind", ["nova cannon", "wave gun", "reflex field", "minelayer 2"])
def test_a_system_that_is_not_played_is_refused_by_name(kind):
    with pytest.raises(IllegalError, match=f"B carries .* not play: {kind.removesuffix(' 2')}"):
        Table(ship(), ship(kind))
