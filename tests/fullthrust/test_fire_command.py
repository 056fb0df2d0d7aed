"""`prizecrew fire`, its Python call, and the words for damage and weapons."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_designs import random_design

import prizecrew
from prizecrew.errors import AmbiguousError, IllegalError, InputError, LimitError, MalformedError
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.layout import layout
from prizecrew.fullthrust.designs.marks import choose_systems, parse_damage
from prizecrew.fullthrust.state.events import BeamDie, Fired

FIRE = ("fire", "gargoyle", "roma", "--range", 19)
EX_15 = "4,6,5,4,1,2,1,5,4,2,4"
ROMA = prizecrew.ship("roma")


def fire(dice, **choices):
    return prizecrew.fire("gargoyle", "roma", **{"range": 19} | choices, dice=dice)


def test_ex_15_ex_16_as_json(cli):
    result = cli(*FIRE, "--arc", "F", "--dice", EX_15, "--json").json
    assert [result[key] for key in ("emp_hits", "armour_lost", "hull_lost", "seed")] == [3, 0, 0, None]
    assert result["knocked_out"] == ["ftl", "screen", "fire_control"]


def test_ex_15_ex_16_told_die_by_die(cli):
    ran = cli(*FIRE, "--dice", EX_15)
    assert ",".join(re.findall(r"^ +(\d)  ", ran.out, re.MULTILINE)) == EX_15
    story = ("4  stopped by the screen", "6  2 hits", "5  re-roll", "3 EMP hits", "FTL drive is shorted out")
    story += ("4  stopped by the screen, which still counts", "loses FTL drive, screen and fire control #1")
    assert re.search(".*".join(story), ran.out, re.DOTALL)
    assert ran.out == f"{fire(EX_15)}\n"


@pytest.mark.parametrize("dice", ["4 6 5 4 1 2 1 5 4 2 4", "[4, 6; 5, 4, 1, 2, 1, 5, 4, 2, 4,]", map(int, EX_15[::2])])
def test_dice_as_people_type_them(dice):
    assert fire(dice).events == fire(EX_15).events


def test_it_rolls_and_prints_a_seed_that_gives_the_same_again(cli):
    first = cli(*FIRE).out
    assert cli(*FIRE, "--seed", re.search(r"Seed (\d+)", first)[1]).out == first
    assert len({fire(None, seed=seed).events for seed in range(10)}) > 5


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--dice", ""], "too few dice: 0 given, and the next roll is 2 EMP dice against Roma"),
        (["--dice", "4,6"], "too few dice: 2 given, and the next roll is 1 EMP re-roll die"),
        (["--dice", "4,6,5,4,1"], "the next roll is the EMP roll for Roma's screen"),
        (["--dice", EX_15[:-2]], "the next roll is 2 beam dice against Roma"),
        (["--dice", EX_15 + ",3"], "too many dice: 11 used, and '3' left over; the last roll was 2 beam dice"),
        (["--dice", "4,7"], "die 2 is '7', which a d6 cannot show; that roll was 2 EMP dice"),
        (["--dice", "4,6,0"], "die 3 is '0', which a d6 cannot show; that roll was 1 EMP re-roll"),
        (["--dice", "4,six"], "die 2 is 'six'"),
        (["--dice", "1", "--range", 30], "nothing is rolled"),
        (["--dice", "1", "--seed", 1], "dice or a seed, not both"),
        (["--arc", "FQ"], "unknown arc 'FQ'"),
        (["--range", -1], "range must be from 0"),
        (["--range", "inf"], "range must be from 0"),
        (["--range", "nan"], "range must be a number"),
        (["--weapons", "torpedo"], "Gargoyle has no 'torpedo'"),
        (["--weapons", "beem"], "did you mean 'beam'"),
        (["--weapons", "pds"], "not a direct-fire weapon"),
        (["--weapons", "3 emp"], "has only 2"),
        (["--weapons", "no emp"], "chooses nothing"),
        (["--weapons", "0 emp"], "chooses nothing"),
        (["--weapons", ","], "name at least one weapon"),
        (["--weapons", "beam", "--arc", "A"], "ARC-4"),
        (["--weapons", "2 emp", "--arc", "AS"], "ARC-3"),
        (["--weapons", "beam", "--range", 24.5], "its range is 24 mu"),
        (["--weapons", "beam #1", "--attacker-damage", "beam #1"], "it is knocked out"),
        (["--weapons", "emp", "--attacker-damage", "no fire control"], "no fire control is working"),
        (["--needle", "ftl"], "fires no needle beam"),
        (["--attacker-damage", "bridge"], "out of control"),
        (["--target-damage", "33 hull"], "would destroy it"),
        (["--option", "aft_fire=sometimes"], "(aft_fire) 'sometimes'"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, says):
    ran = cli(*FIRE, *arguments, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert says in ran.err


@pytest.mark.parametrize(("ships", "says"), [(["gargoil", "roma"], "'Gargoyle'"), (["troll", "2 roma"], "one ship")])
def test_it_takes_one_known_ship_a_side(cli, ships, says):
    ran = cli("fire", *ships, "--range", 5)
    assert ran.code == 2 and says in ran.err


def test_it_asks_roll_by_roll_and_asks_again_after_a_slip(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("4\n9\nsix\n6\n\n5\n4\n1\n2\n1\n5\n4\n2 4\n"))
    ran = cli(*FIRE, "--ask", "--json")
    assert ran.json["knocked_out"] == ["ftl", "screen", "fire_control"]
    prompts = ("2 EMP dice against Roma: ", r"\(1 more\)", "cannot show", "not a number", "re-roll", "2 beam dice")
    assert re.search(".*".join(prompts), ran.err, re.DOTALL)


def test_asking_carries_on_from_the_dice_given_and_stops_when_input_ends(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("5\n"))
    ran = cli(*FIRE, "--ask", "--dice", "4,6")
    assert ran.code == 2 and "the next roll is the EMP roll for Roma's main drive" in ran.err


def test_either_ship_can_start_damaged():
    volley = fire("1 1 4", attacker_damage="beam #2", target_damage="5 hull, screen")
    assert (volley.hull_lost, volley.target.hull_left) == (1, 27)
    assert volley.held == {"class 2 beam #2": "it is knocked out"}


def test_rows_lost_earlier_are_not_checked_again():
    assert fire("5 1", weapons="beam", target_damage="9 hull").knocked_out == []


def test_a_volleys_damage_starts_the_next():
    first = fire(EX_15)
    second = fire("4 1 1 6 6 1 1", target_damage=first.damage)
    assert (second.emp_hits, second.knocked_out, second.target.thrust) == (1, ["drive"], ROMA.thrust // 2)


@pytest.mark.parametrize(
    ("choices", "fired"),
    [
        ({}, ["EMP battery #1", "EMP battery #2", "beam #1", "beam #2"]),
        ({"weapons": "1 EMP; Class 2 Beam #2"}, ["EMP battery #1", "beam #2"]),
        ({"weapons": ["beams"]}, ["beam #1", "beam #2"]),
        ({"arc": "aft starboard"}, ["EMP battery #2", "beam #1", "beam #2"]),
        ({"arc": "ap"}, ["EMP battery #1", "beam #1", "beam #2"]),
        ({"arc": "A"}, []),
        ({"arc": "A", "options": "aft_fire=when_not_thrusting"}, ["beam #1", "beam #2"]),
        ({"arc": "A", "options": "aft_fire=when_not_thrusting", "thrusting": True}, []),
        ({"range": 24.01}, []),
    ],
)
def test_which_weapons_fire(choices, fired):
    volley = fire("1 " * len(fired), **choices)
    labels = [label for event in volley.events if isinstance(event, Fired) for label in event.weapons]
    assert [label.removeprefix("class 2 ") for label in labels] == fired


@pytest.mark.parametrize("arc", ["F", "FS", "AS", "AP", "FP"])
def test_no_die_is_lost_at_exactly_12_or_24_in_any_arc(arc):
    for distance, dice in ((12, "1 1 1 1"), (24, "1 1")):
        volley = fire(dice, range=distance, arc=arc, weapons="beam")
        assert sum(isinstance(event, BeamDie) for event in volley.events) == len(dice.split())


def test_armour_is_reported_only_while_there_is_some():
    def told(damage):
        volley = prizecrew.fire("gargoyle", "troll", range=19, weapons="beam", dice="5 5", target_damage=damage)
        return volley.armour_lost, volley.hull_lost, re.search("Troll loses (.*) \\(", str(volley))[1]

    assert told(None) == (2, 0, "2 armour")
    assert told("3 armour") == (1, 1, "1 armour and 1 hull")
    assert told("no armour") == (0, 2, "2 hull")


def test_core_1_the_table_may_roll_for_the_core_at_the_first_row_or_not():
    def volley(core):
        return prizecrew.fire("gremlin", "gremlin", range=19, dice=f"6 1, 6 1 1 1 1, {core}")

    assert volley("").knocked_out == volley("6 6 6").knocked_out == ["drive"]
    with pytest.raises(IllegalError, match="too many dice"):
        volley("6")


def test_a_kill_and_a_kravak_drive_are_reported_plainly():
    assert fire("5 5", weapons="beam", target_damage="32 hull").destroyed
    assert prizecrew.fire("hobgoblin", "ditok", range=19, weapons="emp", dice="5 1 6 6").knocked_out == ["drive"]


def test_needles_go_for_the_system_named():
    ship = {"name": "Stiletto", "mass": 20, "hull": 6, "thrust": 4, "fire_controls": 1, "systems": ["needle beam (F)"]}

    def lost(**choices):
        return prizecrew.fire(ship, "roma", range=12, dice="6", **choices).knocked_out

    assert (lost(), lost(needle="FTL")) == (["fire_control"], ["ftl"])
    with pytest.raises(IllegalError, match="NDL-1"):
        lost(needle="bridge")


def test_options_reach_the_dice_and_are_named(cli):
    ran = cli(*FIRE, "--weapons", "emp", "--dice", "1,6,6,6,6,6,6,6", "--option", "rerolls=off")
    assert "2 EMP hits" in ran.out and "Options: rerolls=off" in ran.out


@pytest.mark.parametrize("options", [None, "ship_fire=simultaneous, emp_grouping=per_turn", "emp_grouping=per_firecon"])
def test_every_design_can_fire_and_be_fired_on(options):
    designs = catalogue()
    for seed, (attacker, target) in enumerate(zip(designs, reversed(designs), strict=True)):
        volley = prizecrew.fire(attacker, target, range=seed % 15, seed=seed, options=options)
        assert volley.target.hull_left == target.hull - volley.hull_lost
        assert target.name in str(volley)


def lost(text):
    damage, sheet = parse_damage(text, ROMA), layout(ROMA)
    return [damage.hull_lost, *(sheet[index].label for index in damage.hit)]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("5 hull, screen, fire control #2", [5, "screen", "fire control #2"]),
        (" Hull 5 ;; SCREENS\nFC#2,", [5, "screen", "fire control #2"]),
        ("hull=2, 3 x hull, firecons: 2", [5, "fire control #1", "fire control #2"]),
        ("fire control #1, fire control", [0, "fire control #1", "fire control #2"]),
        ("all 3 fire controls", [0, "fire control #1", "fire control #2", "fire control #3"]),
        ("drive", [0, "main drive"]),
        ("half drive", [0, "main drive"]),
        ("no drive", [0, "main drive", "main drive"]),
        ("0 screens, 0 hull", [0]),
        ("none", [0]),
        ("", [0]),
    ],
)
def test_damage_as_people_say_it(text, marks):
    assert lost(text) == marks


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("hull", MalformedError, "how many boxes"),
        ("hull #2", MalformedError, "how many boxes"),
        ("2 hull 3", MalformedError, "how many boxes"),
        ("-1 hull", MalformedError, "cannot read"),
        ("2 screen = 1", AmbiguousError, "twice"),
        ("no 2 screens", AmbiguousError, "twice"),
        ("fire control 2", AmbiguousError, "a count or one of several"),
        ("1 armour", IllegalError, "has 0 armour"),
        ("2 screens", IllegalError, "1 left to lose"),
        ("3 drive", IllegalError, "2 left to lose"),
        ("fire control #4", IllegalError, "has no"),
        ("fire control #0", IllegalError, "has no"),
        ("screen," * 2000, LimitError, "number of systems"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_damage_that_cannot_be(text, error, says):
    with pytest.raises(error, match=says):
        parse_damage(text, ROMA)


def test_a_hold_is_lost_only_with_the_hull():
    with pytest.raises(IllegalError, match="THR-6"):
        parse_damage("no cargo", prizecrew.ship("medium freighter"))


@given(st.integers(0, 10_000))
def test_every_label_on_a_sheet_names_its_own_system(seed):
    design = random_design(seed)
    for slot in layout(design):
        assert choose_systems(slot.label, design) == [(0, [slot])]


WORDS = ["no", "all", "half", "2", "0", "x", "class", "hull", "armour", "drive", "beam", "fc", "#", "#1", "=", ",", "("]


@given(st.lists(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join), min_size=8))
def test_any_text_is_possible_damage_or_a_plain_error(texts):
    sheet = layout(ROMA)
    for text in texts:
        try:
            damage = parse_damage(text, ROMA)
        except InputError:
            continue
        assert 0 <= damage.hull_lost < ROMA.hull and damage.armour_lost == 0
        assert all(damage.hit.count(index) <= sheet[index].steps for index in damage.hit)
