"""The odds against a second statement of the rules in icepool's exact fractions, and the reference's own figures."""

from functools import cache

import icepool
import numpy as np
import pytest
from house_weapons import WEAPONS, mount
from icepool import Die, Vector, d6

import prizecrew
from prizecrew.dice import rerolling

TABLE = {0: [0, 0, 0, 1, 1, 2], 1: [0, 0, 0, 0, 1, 2], 2: [0, 0, 0, 0, 1, 1]}
# Deeper re-rolls have a chance below 1e-15.
DEPTH = 20


def exact(die, size):
    return pytest.approx([float(die.probability(total)) for total in range(size)], abs=1e-12, rel=0)


@cache
def rerolled(screen=0):
    return Die([*TABLE[screen][:5], TABLE[screen][5] + icepool.Again], again_depth=DEPTH, again_end=0)


@cache
def beam(dice, screen, limit):
    """The first dice's score and the re-rolls'."""
    later = rerolled().map(lambda score: Vector((TABLE[screen][5], min(score, limit))))
    die = Die([*(Vector((score, 0)) for score in TABLE[screen][:5]), later])
    total = die
    for _ in range(dice - 1):
        total = (total + die).map(lambda first, more: Vector((first, min(more, limit))), star=True)
    return total


@pytest.mark.parametrize("screen", [0, 1, 2])
@pytest.mark.parametrize(("dice", "limit"), [(1, 1), (1, 30), (5, 3), (12, 40)])
def test_beam_dice(dice, screen, limit):
    die = Die([*TABLE[screen][:5], TABLE[screen][5] + rerolled()])
    expected = (dice @ die).clip(0, limit)
    assert rerolling.total(dice, TABLE[screen], TABLE[0], limit).tolist() == exact(expected, limit + 1)


def test_first_dice_and_rerolls_are_kept_apart():
    ours, theirs = rerolling.first_and_rerolled(4, TABLE[2], TABLE[0], 9), beam(4, 2, 9)
    for place, chance in np.ndenumerate(ours):
        assert chance == pytest.approx(float(theirs.probability(Vector(place))), abs=1e-12)


def test_no_tail_is_cut_off():
    assert rerolling.endless(TABLE[0], 200)[-1] == pytest.approx(6.0**-100, rel=1e-12, abs=0)


def design(*systems, **parts):
    return {"name": "Test", "mass": 400, "hull": 40, "thrust": 2, "fire_controls": 3, "systems": list(systems)} | parts


@pytest.mark.parametrize(
    ("screens", "mean", "hits", "fails"),
    [
        (0, 4 / 5, [1 / 2, 1 / 3, 1 / 12, 1 / 12], [0.1250, 0.2315, 0.3785, 0.4514]),
        (1, 19 / 30, [2 / 3, 1 / 6, 1 / 12, 1 / 12], [0.0972, 0.1806, 0.3066, 0.3875]),
        (2, 7 / 15, [2 / 3, 1 / 4, 1 / 18, 1 / 36], [0.0741, 0.1439, 0.2637, 0.3521]),
    ],
)
def test_ex_28(screens, mean, hits, fails):
    def odds(weapons):
        return prizecrew.odds(design(weapons), design(screens=screens), range=12)

    assert odds("class 1 beam").mean_hull_lost == pytest.approx(mean, abs=1e-12)
    assert odds("class 1 emp").emp_hits == pytest.approx(hits, abs=1e-12)
    assert [round(odds(f"{dice} x class 1 emp").no_ftl, 4) for dice in (1, 2, 4, 6)] == fails


# The target below: 2 armour, then rows of 2, 2, 2 and 1.
ARMOUR, HULL, ROW_ENDS = 2, 7, (2, 4, 6)


def survivors(count, failing_faces):
    return count @ (d6 > failing_faces).if_else(1, 0)


@cache
def wear(systems, failing_faces):
    drive, screens, controls = systems
    steps = (d6 <= failing_faces).map(lambda fails: max(drive - fails, 0))
    return icepool.tupleize(steps, survivors(screens, failing_faces), survivors(controls, failing_faces))


def attack(state, emp_dice, beam_dice, torpedo, needle):
    """TURN-10, a step at a time, with the needle on the drive. The state is armour, hull lost and systems."""
    armour, before, (drive, screens, controls) = state
    if before == HULL:
        return state
    level = min(screens, 2)

    def hit(state, damage, offered):
        armour, hull, steps = state
        stopped = min(armour, offered)
        return armour - stopped, min(HULL, hull + damage - stopped), steps

    def needled(state, face):
        armour, hull, steps = hit(state, face >= 5, 0)
        return armour, hull, max(steps - (face == 6), 0)

    now = beam(beam_dice, level, HULL).map(lambda dice: hit((armour, before, drive), sum(dice), dice[0]), star=False)
    if torpedo:
        damage = (d6 >= 3).if_else(d6, 0)
        now = icepool.map(lambda state, damage: hit(state, damage, (damage + 1) // 2), now, damage, star=False)
    if needle:
        now = icepool.map(needled, now, d6, star=False)
    hits = beam(emp_dice, level, 3).map(lambda dice: min(sum(dice), 3), star=False)

    def end(armour, hull, steps):
        if hull == HULL:
            return 0, HULL, (0, 0, 0)
        last = sum(hull >= end for end in ROW_ENDS)
        rows = last - sum(before >= end for end in ROW_ENDS)
        return checked((steps, screens, controls), last + rows - 1 if rows else 0).map(
            lambda systems: (armour, hull, systems), star=False
        )

    @cache
    def checked(systems, failing_faces):
        shorted = hits.map(lambda hits: wear(systems, hits))
        return shorted.map(lambda systems: wear(systems, failing_faces), star=False)

    return now.map(end, star=True)


@pytest.mark.parametrize("attackers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_emp_beams_torpedo_and_needle_together(attackers):
    ships = [
        design("class 2 emp (all)", "class 2 beam (all)", "pulse torpedo (F)", "needle beam (F)"),
        design("class 1 emp", "class 2 beam (all)"),
    ]
    target = design(mass=40, hull=HULL, armour=ARMOUR, screens=2, fire_controls=2)
    odds = prizecrew.odds(ships[:attackers], target, range=12, needle="drive")
    fate = attack((ARMOUR, 0, (2, 2, 2)), 2, 2, True, True)
    if attackers == 2:
        fate = fate.map(lambda state: attack(state, 1, 2, False, False), star=False)
    assert odds.hull_lost == exact(fate.marginals[1], HULL + 1)
    assert odds.armour_lost == exact(ARMOUR - fate.marginals[0], ARMOUR + 1)
    for place, kind in enumerate(["drive", "screen", "fire_control"]):
        left = fate.map(lambda _, hull, systems, place=place: systems[place] if hull < HULL else -1, star=True)
        assert odds.systems[kind].afloat_with == exact(left, 3)
    assert (odds.no_thrust, odds.half_thrust) == odds.systems["drive"].afloat_with[:2]


def test_a_salvo_against_pds_and_a_small_beam():
    kills = 2 @ rerolled() + rerolled(2)
    hits = (d6 - kills).clip(0, 6)
    hull = (hits @ d6).map(lambda damage: min(damage - min((damage + 1) // 2, 4), 20))
    target = design("2 x PDS", "class 1 beam", "class 2 beam (all)", mass=100, hull=20, armour=4)
    odds = prizecrew.salvo_odds("roma", target, salvos=1)
    assert odds.missile_hits == exact(hits, 7)
    assert odds.hull_lost == exact(hull, 21)


@cache
def boarders_win(attackers, defenders):
    def result(attack, defence):
        if attack == defence:
            return icepool.Reroll
        if attack > 2 * defence or defence > 2 * attack:
            return attack > defence
        return boarders_win(attackers - (attack < defence), defenders - (attack > defence))

    return icepool.map(result, attackers @ d6, defenders @ d6) if attackers and defenders else Die([attackers > 0])


@pytest.mark.parametrize(
    ("attackers", "defenders", "chance"),
    [(1, 1, 0.5), (2, 1, 0.9453), (3, 2, 0.9132), (4, 3, 0.8919), (3, 4, 0.1081), (7, 6, 0.8510), (1, 0, 1)],
)
def test_ex_29(attackers, defenders, chance):
    odds = prizecrew.boarding_odds(attackers, defenders)
    assert round(odds.captured, 4) == chance
    assert [odds.repelled, odds.captured] == exact(boarders_win(attackers, defenders), 2)


def house_odds(weapon, **target):
    return prizecrew.odds(design(weapon), design(**target), range=6, options={"systems": WEAPONS})


def test_a_grasers_hits_each_meet_armour():
    d3 = d6.map(lambda face: (face + 1) // 2)

    def lost(first, later):
        hits = first @ d3.map(lambda damage: Vector(((damage + 1) // 2, damage))) if first else Die([Vector((0, 0))])
        return icepool.map(lambda hit, more: min(hit[1] - min(hit[0], 3) + more, 40), hits, later @ d3, star=False)

    expected = beam(2, 1, 40).map(lost, star=True)
    assert house_odds(mount("house_graser"), screens=1, armour=3).hull_lost == exact(expected, 41)


def test_rerolls_on_two_faces_with_damage_that_may_be_nothing():
    hits = Die([0, 0, 0, 0, 1 + icepool.Again, 2 + icepool.Again], again_depth=34, again_end=0)
    odds = house_odds("arc gun", screens=1, hull=400, mass=900)
    assert odds.emp_hits == exact((2 @ hits).clip(0, 3), 4)
    assert odds.hull_lost[:12] == exact((2 @ hits).clip(0, 70) @ Die([0, 1, 2]), 12)


def test_a_tractor_beam_and_a_forced_check():
    hits = 2 @ rerolled()
    assert house_odds(mount("tractor_beam"), screens=2).motion["velocity_lost"] == exact(hits.clip(0, 30), 31)
    fails = hits.map(lambda score: d6 >= (5 if score > 2 else 6) if score else False)
    assert house_odds(mount("ion_cannon"), hull=400, mass=900).no_ftl == pytest.approx(float(fails.mean()), abs=1e-12)


def test_a_projectors_tests():
    fails = (2 @ rerolled()).map(lambda hits: hits @ (d6 >= max(7 - hits, 4)) > 0)
    assert house_odds(mount("emp_projector"), fire_controls=1).no_fire_control == pytest.approx(float(fails.mean()))
