from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from prizecrew.dice.source import SeededDice
from prizecrew.dice.typed import TypedDice, parse_faces
from prizecrew.errors import IllegalError, InputError


def test_the_generator_is_xoshiro128_star_star():
    dice = SeededDice(0)
    dice.s0, dice.s1, dice.s2, dice.s3 = 1, 2, 3, 4
    assert [dice.word() for _ in range(6)] == [11520, 0, 5927040, 70819200, 2031721883, 1637235492]


def test_the_first_dice_of_neighbouring_streams_are_fair_and_independent():
    dice, firsts, pairs = SeededDice(1), [], Counter()
    for turn in range(40):
        for ship in range(50):
            for purpose in range(10):
                dice.open(turn, ship, purpose)
                firsts.append(dice.d6())
                pairs[firsts[-1], dice.d6()] += 1
    for counts in (pairs, Counter(zip(firsts[::2], firsts[1::2], strict=True))):
        assert len(counts) == 36
        assert chisquare(list(counts.values())).pvalue > 0.001


def test_a_stream_does_not_depend_on_what_was_rolled_before_it():
    one, other = SeededDice(5, 3), SeededDice(5, 3)
    other.roll(9, 6, "something else")
    one.open(2, 1, 4)
    other.open(2, 1, 4)
    assert one.roll(20, 6, "") == other.roll(20, 6, "")


def test_seeded_dice_do_not_restart_at_each_roll():
    dice = SeededDice(1)
    assert dice.roll(20, 6, "") != dice.roll(20, 6, "")


def test_typed_dice_name_the_roll_that_they_cannot_serve():
    with pytest.raises(IllegalError, match=r"too few.*2 EMP dice"):
        TypedDice([4]).roll(2, 6, "2 EMP dice")
    with pytest.raises(IllegalError, match=r"die 2 is '7'.*2 EMP dice"):
        TypedDice([4, 7]).roll(2, 6, "2 EMP dice")
    dice = TypedDice([4, 5, 6])
    dice.roll(2, 6, "2 EMP dice")
    with pytest.raises(IllegalError, match=r"too many.*2 EMP dice"):
        dice.finish()


@pytest.mark.parametrize("text", ["4,6,5", "4 6 5", " 4, 6; 5, ", "[4, 6, 5]"])
def test_faces_as_people_type_them(text):
    assert parse_faces(text) == [4, 6, 5]


@given(st.text())
def test_any_text_gives_faces_or_a_plain_error(text):
    try:
        assert all(type(face) is int for face in parse_faces(text))
    except InputError as error:
        assert "die" in str(error)
