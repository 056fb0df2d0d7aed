"""EMP's own numbers as options."""

import pytest
from table import BEAM_2, EMP_1, EMP_2, LAUNCHER, RACK, Table, barge, out, ship, status

import prizecrew
from prizecrew.errors import IllegalError
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.events import EmpWoreOff

LADEN = ship(BEAM_2, "PDS", LAUNCHER, "magazine 4", "fighter bay", "ECM", "ADFC", screens=1)
USUAL = {"main drive", "FTL drive", "screen", "fire control", "ECM", "ADFC"}


@pytest.mark.parametrize(
    ("option", "differing"),
    [
        ("emp_drives=immune", {"main drive", "FTL drive"}),
        ("emp_screens=immune", {"screen"}),
        ("emp_fire_controls=immune", {"fire control", "ADFC"}),
        ("emp_equipment=immune", {"ECM"}),
        ("emp_weapons=vulnerable", {"class 2 beam", "PDS", "salvo launcher", "magazine"}),
        ("emp_bays=vulnerable", {"fighter bay"}),
        ("emp_core_systems=vulnerable", {"bridge", "life support", "power core"}),
    ],
)
def test_a_switch_turns_its_category(option, differing):
    rolling = USUAL ^ differing
    turn = Table(ship(EMP_1), LADEN, options=Options.parse([option])).shoot("5 | " + "6 " * len(rolling))
    assert set(turn.system_rolls("emp")) == rolling


def test_a_systems_own_word_outranks_the_switch_and_both_are_saved():
    rules = prizecrew.rules({"emp_weapons": "vulnerable", "systems": {"pds": {"emp": "immune"}, "beam": {"points": 2}}})
    for each in (rules, options_from_record(options_to_record(rules))):
        assert (each.kinds["beam"].emp_vulnerable, each.kinds["pds"].emp_vulnerable) == (True, False)
    assert not Options(systems=(rules.kinds["beam"],)).kinds["beam"].emp_vulnerable


def test_a_spent_weapon_does_not_roll():
    table = Table(ship(EMP_1), barge(RACK), emp_weapons="vulnerable")
    table.system(table.b, "salvo rack").spent = True
    assert table.shoot("5").system_rolls("emp") == []


@pytest.mark.parametrize(
    ("fails_on", "dice", "lost"), [(0, "5 1", 0), (0, "5 5 | 1 2", 1), (3, "5 1 | 3 4", 1), (6, "5 5 | 6 6", 2)]
)
def test_the_roll_needed(fails_on, dice, lost):
    table = Table(ship(EMP_2), barge(fire_controls=2, hull=1), emp_fails_on=fails_on)
    table.shoot(dice)
    assert len(out(table.b)) == lost


def shorted(repair):
    table = Table(ship(EMP_1), barge(fire_controls=1), emp_repair=repair)
    assert table.shoot("5 | 1").who("repair") == []
    assert out(table.b) == ["fire control"]
    return table


def test_repair_from_the_next_turn():
    table = shorted("from_next_turn")
    table.turn("6", repair={table.b: {"fire control": 1}})
    assert out(table.b) == []


def test_no_repair_ever():
    table = shorted("never")
    assert [table.turn().who("repair") for _ in range(3)] == [[]] * 3
    assert out(table.b) == ["fire control"]


def test_it_wears_off_at_the_end_of_the_next_turn():
    table = shorted("wears_off")
    turn = table.turn()
    assert (len(turn.of(EmpWoreOff)), turn.who("repair"), table.b.fire_controls) == (1, [], 1)


def test_each_step_of_a_drive_keeps_its_own_cause_and_age():
    table = Table(ship(EMP_1), barge(thrust=4), emp_repair="wears_off")
    assert [(table.shoot("5 | 1"), table.b.thrust)[1] for _ in range(2)] == [2, 2]
    table.turn()
    assert table.b.thrust == 4
    table = Table(ship(EMP_1), barge(thrust=4, fire_controls=1, damage="drive, fire control"), emp_repair="never")
    table.shoot("5 | 1 | 6", repair={table.b: {"drive": 1}})
    assert table.b.thrust == 2
    with pytest.raises(IllegalError, match="no damage that can be repaired"):
        table.turn("6", repair={table.b: {"drive": 1}})


def test_a_core_timer_runs_though_nothing_can_be_repaired():
    table = Table(ship(EMP_1), barge(), emp_repair="never", emp_core_systems="vulnerable")
    table.shoot("5 | 6 1 6 | 1")
    table.turn()
    assert status(table.b) == "hulk"
