"""BOARD and MOR: ships taken, and fleets broken."""

import math

import pytest
from table import BEAM_1, RACK, Table, barge, position, ship, status

from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.captain import ABANDON_SHIP
from prizecrew.fullthrust.state.events import Boarded, OutOfPlay, Repelled, SalvoHomed
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.views.results import result_record


def crewed(factors, *systems, **state):
    return ship(*systems, **{"mass": 20 * factors, "at": 0} | state)


def board(table, dice="", **plan):
    return table.turn(dice, board={table.a: table.b}, **plan)


def may_board(course, velocity, apart=0, target=(4, 6), **options):
    """As they stand after moving."""
    ships = []
    for heading, speed, x in ((course, velocity, apart), (*target, 0)):
        angle = math.radians(30 * heading)
        ships.append(ship(course=heading, velocity=speed, at=(x - speed * math.sin(angle), -speed * math.cos(angle))))
    return "A" in Table(*ships, **options).turn().who("board")


def test_board_1_ex_21_course_and_velocity_within_1():
    matches = {(course, speed) for course in range(1, 13) for speed in range(3, 10) if may_board(course, speed)}
    assert matches == {(course, speed) for course in (3, 4, 5) for speed in (5, 6, 7)}
    assert may_board(12, 6, target=(1, 6))


def test_board_1_within_the_boarding_range():
    assert [may_board(4, 6, apart) for apart in (6, 6.01)] == [True, False]
    assert [may_board(4, 6, apart, boarding_range=3) for apart in (3, 3.01)] == [True, False]


def test_board_1_any_course_will_do_for_a_halted_target():
    assert may_board(10, 1, target=(4, 0))
    assert not may_board(10, 0, target=(4, 1))


def test_board_1_only_a_matched_ship_can_be_chosen():
    table = Table(ship(), [ship(at=7), ship(at=6)])
    with pytest.raises(IllegalError, match="BOARD-1"):
        board(table)


def odds(table, boarders=None):
    """The factors that a fight starts with."""
    table.battle.dice = SeededDice(1)
    table.captain.plan.board = dict.fromkeys(boarders or [table.a], table.b)
    table.story.events.clear()
    play_turn(table.battle)
    (fight,) = [event for event in table.story.events if isinstance(event, Boarded)]
    return fight.attackers, fight.defenders


@pytest.mark.parametrize(
    ("defender", "by_crew", "by_hull"),
    [
        (crewed(3, hull=23), 3, 5),
        (crewed(3, hull=24, damage="9 hull"), 2, 3),
        (ship(at=0, mass=250, hull=29, merchant=True), 2, 2),
        (crewed(1, "troops 11", "cargo 40", hull=8), 3, 2),
        (crewed(1, "troops 16", hull=8, damage="2 hull"), 4, 1),
    ],
)
def test_board_2_factors(defender, by_crew, by_hull):
    attacker = crewed(5, "troops 40", hull=40, damage="9 hull")
    assert odds(Table(attacker, defender)) == (4, by_crew)
    assert odds(Table(attacker, defender, boarding_factors="hull")) == (7, by_hull)


def test_board_3_ex_22_the_lower_total_loses_a_factor():
    table = Table(crewed(4), crewed(2))
    turn = board(table, "2 5 1 3 | 6 6 || 6 6 1 | 3 3")
    assert (turn.rolls[-2], status(table.b)) == ("3 dice for the boarders of B", "prize")


def test_board_3_exactly_double_is_not_enough_and_a_tie_costs_nothing():
    table = Table(crewed(2), crewed(2))
    board(table, "4 4 | 2 2 || 2 2 | 4 || 3 3 | 5")
    assert status(table.b) == "prize"
    table = Table(crewed(2), crewed(2))
    board(table, "2 2 | 4 4 || 1 | 1 1")
    assert status(table.b) == "in play"


def test_board_3_no_defenders_no_roll_and_no_boarders_no_attempt():
    table = Table(crewed(1), ship(at=0, mass=50, merchant=True))
    board(table)
    assert status(table.b) == "prize"
    assert "A" not in Table(crewed(1, hull=3), crewed(1), boarding_factors="hull").turn().who("board")


def test_board_4_half_the_beaten_survivors_get_back_rounded_up():
    table = Table(crewed(4), crewed(2))
    assert board(table, "1 1 1 1 | 2 3 || 1 1 1 | 6 6").of(Repelled)[0].returned == 2
    assert odds(table) == (2, 2)


def test_board_5_both_ships_must_survive_the_fire_phase():
    table = Table([crewed(1, hull=1), barge(at=-50, mass=400)], crewed(1, BEAM_1))
    assert not board(table, "5", fire={table.b: table.a}).of(Boarded)


def test_board_5_not_out_of_control_or_warming_up():
    assert "A" not in Table(crewed(2, damage="bridge"), crewed(1)).turn().who("board")
    table = Table(crewed(2), crewed(1))
    assert "A" not in table.turn(orders={table.a: "FTL"}).who("board")


def test_board_5_ships_pool_their_factors():
    table = Table([crewed(2), crewed(3)], crewed(4))
    assert odds(table, table.ships[:2]) == (5, 4)


@pytest.mark.parametrize(("initiative", "ends"), [("6 1", ["in play", "prize"]), ("1 6", ["prize", "in play"])])
def test_board_5_the_initiative_winner_boards_first(initiative, ends):
    table = Table(crewed(1), crewed(1))
    table.turn("6 | 1", initiative=initiative, board={table.a: table.b, table.b: table.a})
    assert [status(each) for each in table.ships] == ends


def test_board_6_lost_factors_weaken_later_fights_but_not_repairs():
    table = Table(crewed(3), crewed(3, damage="ftl"))
    board(table, "2 2 2 | 1 1 1 || 1 1 1 | 6 6 || 4", repair={table.b: {"ftl": 3}})
    assert table.b.ftl
    assert odds(table) == (2, 2)


def test_board_7_a_prize_drifts_and_takes_no_further_part():
    prize = crewed(1, BEAM_1, velocity=1, hull=9, damage="1 hull, ftl")
    table = Table(crewed(1, BEAM_1, RACK), [prize, barge(at=500, mass=400)])
    assert board(table, "6 | 1").of(OutOfPlay)[0].hull_left == 8
    turn = table.turn(salvos={table.a: [("rack", 0, 2)]})
    assert "B" not in turn.who("fire") + turn.who("repair") + turn.who("board")
    assert (position(table.b), turn.of(SalvoHomed)[0].target) == ((0, 2), None)
    result = result_record(table.battle)
    assert (result["prizes"], result["kills"], result["points_lost"]) == ([1, 0], [0, 0], [0, table.b.blueprint.points])
    with pytest.raises(IllegalError, match="in play"):
        table.shoot("5")


@pytest.mark.parametrize(("ours", "theirs"), [("human", "kravak"), ("kravak", "human")])
def test_board_8_the_kravak_board_and_are_boarded(ours, theirs):
    table = Table(crewed(1, tech=ours), crewed(1, tech=theirs))
    board(table, "6 | 1")
    assert status(table.b) == "prize"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("attackers", "defenders", "chance"),
    [(1, 1, 0.5), (2, 1, 0.9453), (3, 2, 0.9132), (4, 3, 0.8919), (3, 4, 0.1081), (7, 6, 0.8510)],
)
def test_ex_29_the_chance_that_boarders_win(attackers, defenders, chance):
    table, fights, won = Table(crewed(attackers), crewed(defenders)), 6000, 0
    table.captain.plan.board = {table.a: table.b}
    for number in range(fights):
        table.battle.copy_from(table.engagement.mustered)
        table.battle.dice = SeededDice(29, number)
        table.story.events.clear()
        play_turn(table.battle)
        won += status(table.b) == "prize"
    assert won / fights == pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / fights))


def struck(setting, before, damage, dice, accept=True, ours="human", theirs="human"):
    target = barge(hull=12, damage=f"{before} hull", tech=theirs)
    table = Table(ship(f"{damage} {BEAM_1}", tech=ours), target, strike_colours=setting, core_systems=False)
    table.shoot("5 " * damage + dice, accept=accept)
    return status(table.b) == "prize"


@pytest.mark.parametrize(("before", "damage", "number"), [(2, 1, 6), (5, 1, 5), (8, 1, 4), (0, 6, 4), (0, 9, 2)])
def test_mor_1_one_more_die_against_the_threshold_number(before, damage, number):
    assert [struck("threshold", before, damage, str(face)) for face in (number - 1, number)] == [False, True]
    assert not struck("off", before, damage, "")


def test_mor_1_the_core_variant_needs_one_more():
    assert not struck("core", 2, 1, "")
    assert [struck("core", 5, 1, face) for face in "56"] == [False, True]


def test_mor_1_a_surrender_can_be_refused():
    assert not struck("threshold", 2, 1, "6", accept=False)


@pytest.mark.parametrize("initiative", ["6 1", "1 6"])
def test_mor_1_nobody_strikes_to_a_wreck(initiative):
    ships = barge(BEAM_1, hull=1, fire_controls=1), barge(BEAM_1, hull=4, fire_controls=1, course=6)
    table = Table(*ships, strike_colours="threshold", ship_fire="simultaneous")
    table.turn("5 | 5 | 1 1", initiative=initiative, fire={table.a: table.b, table.b: table.a})
    assert table.battle.winner == 1


def test_mor_2_humans_and_kravak_do_not_surrender_to_each_other():
    assert not struck("threshold", 2, 1, "", ours="kravak")
    assert not struck("threshold", 2, 1, "", theirs="kravak")
    assert struck("threshold", 2, 1, "6", ours="kravak", theirs="kravak")


HELPLESS = "no drive, ftl, fire control"


@pytest.mark.parametrize(("face", "ends"), [(3, "in play"), (4, "prize")])
def test_mor_3_a_helpless_ship_under_the_guns_strikes_on_4(face, ends):
    table = Table(ship(BEAM_1), ship(at=12, damage=HELPLESS), helpless_surrender=True)
    table.shoot(f"1 | {face}")
    assert status(table.b) == ends


@pytest.mark.parametrize(
    ("enemy", "victim", "option"),
    [
        (ship(BEAM_1), ship(damage=HELPLESS), False),
        (ship(BEAM_1), ship(damage="drive, ftl, fire control"), True),
        (ship(BEAM_1), ship(damage="no drive, fire control"), True),
        (ship(BEAM_1), ship(damage="no drive, ftl"), True),
        (ship("class 3 beam (F)"), ship(at=12.01, damage=HELPLESS), True),
        (ship(BEAM_1, course=6), ship(damage=HELPLESS), True),
        (ship(BEAM_1, damage="fire control"), ship(damage=HELPLESS), True),
        (ship(BEAM_1, damage="bridge"), ship(damage=HELPLESS), True),
        (ship(BEAM_1, damage="beam"), ship(damage=HELPLESS), True),
    ],
)
def test_mor_3_otherwise_there_is_no_roll(enemy, victim, option):
    assert len(Table(enemy, victim, helpless_surrender=option).turn().rolls) == 2


def test_mor_3_damage_control_comes_first():
    table = Table(ship(BEAM_1), ship(damage=HELPLESS), helpless_surrender=True)
    table.turn("6", repair={table.b: {"ftl": 1}})
    assert table.b.in_play


@pytest.mark.parametrize(
    ("rest", "morale", "breaks"), [(40, 50, True), (41, 50, False), (120, "25%", True), (1, "off", False)]
)
def test_mor_4_a_fleet_withdraws_at_half_its_mass(rest, morale, breaks):
    table = Table(ship(BEAM_1), [barge(hull=1, mass=40), ship(mass=rest)], fleet_morale=morale)
    table.shoot("5")
    assert table.battle.sides[1].withdrawn == table.battle.over == breaks


def test_mor_4_prizes_and_abandoned_ships_count_but_not_those_that_left():
    def breaks(first, dice="", boarding=False, **plan):
        table = Table(crewed(1), [first, ship(at=20, mass=20)], table_edge="leave")
        table.turn(dice, board={table.a: table.b} if boarding else {}, **plan)
        assert not table.b.in_play
        return table.battle.over

    assert breaks(crewed(1), "6 | 1", boarding=True)
    assert breaks(ship(damage="power core"), "1", core=ABANDON_SHIP)
    assert not breaks(ship(velocity=30))
