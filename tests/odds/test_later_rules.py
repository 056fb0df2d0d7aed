"""The odds of other hulls, shells and later weapons, against the worked examples and a second statement in icepool."""

from functools import cache

import icepool
import pytest
from icepool import Die, d6
from mean_damage import MX_25

import prizecrew
from prizecrew.errors import LimitError
from prizecrew.fullthrust.odds import layers

BEAM = [[0, 0, 0, 1, 1, 2], [0, 0, 0, 0, 1, 2], [0, 0, 0, 0, 1, 1]]
RACK = "antimatter missile (FP F FS)"
# One point of damage, for certain.
SURE = {"category": "weapon", "mass": 1, "fires": {"type": "projectile", "to_hit": [1], "damage_dice": 0, "damage": 1}}


def design(*systems, **parts):
    usual = {"name": "Test", "mass": min(10 * parts.get("hull", 90), 900), "hull": 400, "thrust": 2, "fire_controls": 3}
    return usual | {"systems": list(systems)} | parts


def exact(die, size):
    return pytest.approx([float(die.probability(total)) for total in range(size)], abs=1e-12, rel=0)


def chance(die):
    return pytest.approx(float(die.probability(True)), abs=1e-12, rel=0)


@cache
def rerolled():
    return Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=20, again_end=0)


@pytest.mark.parametrize("screens", [0, 1, 2])
@pytest.mark.parametrize("weapon", MX_25)
def test_mx_25_by_exact_odds(weapon, screens):
    ships = design(weapon), design(screens=screens)
    odds = prizecrew.salvo_odds(*ships) if "bolt" in weapon else prizecrew.odds(*ships, range=6)
    assert odds.mean_hull_lost == pytest.approx(MX_25[weapon][screens], abs=1e-12)


# PHA-8, on the boxes left in each listed layer and last the hull.


def inwards(boxes, entry, damage):
    boxes = list(boxes)
    for place in range(min(entry, len(boxes) - 1), len(boxes)):
        boxes[place], damage = max(boxes[place] - damage, 0), max(damage - boxes[place], 0)
    return tuple(boxes)


@cache
def beam_die(boxes, screen=0, wave=0):
    def after(face):
        hit = inwards(boxes, wave, BEAM[screen][face - 1])
        return beam_die(hit, 0, wave + 1) if face == 6 and hit[-1] else hit

    return d6.map(after)


def screened_die(boxes):
    return beam_die(boxes, 1)


def torpedo(boxes):
    return (d6 >= 2).if_else(d6, 0).map(lambda damage: inwards(inwards(boxes, 0, (damage + 1) // 2), 1, damage // 2))


def k_gun(boxes):
    def pierced(damage):
        after = []
        for left in boxes[:-1]:
            after.append(left - min(left, damage, 1))
            damage -= left - after[-1]
        return *after, max(boxes[-1] - damage, 0)

    return (d6 >= 2).if_else((d6 <= 2).if_else(4, 2), 0).map(pierced)


def attacks(boxes, *each):
    state = Die([boxes])
    for weapons in each:
        state = state.map(lambda boxes: (*filter(None, boxes[:-1]), boxes[-1]), star=False)
        for weapon in weapons:
            state = state.map(weapon, star=False)
    return state


def assert_boxes(odds, boxes, fate):
    armour, hull = sum(boxes[:-1]), boxes[-1]
    assert odds.hull_lost == exact(fate.map(lambda left: hull - left[-1], star=False), hull + 1)
    lost = fate.map(lambda left: armour - sum(left[:-1]) * bool(left[-1]), star=False)
    assert odds.armour_lost == exact(lost, armour + 1)


def test_mx_13_waves_of_re_rolls_on_two_layers():
    odds = prizecrew.odds(design("class 3 beam (F)"), design(hull=8, armour=[3, 4], screens=1), range=6)
    fate = attacks((4, 3, 8), [screened_die] * 3)
    assert fate.probability((1, 1, 5)) > 0
    assert_boxes(odds, (4, 3, 8), fate)


@pytest.mark.parametrize(
    ("mount", "weapons"),
    [("7 x class 1 beam", [beam_die] * 7), ("2 x pulse torpedo (F)", [torpedo] * 2), ("class 2 K-gun (F)", [k_gun])],
)
def test_mx_14_a_keraphs_shell(mount, weapons):
    odds = prizecrew.odds(design(mount, tech="kravak" if "K-gun" in mount else "human"), "keraph", range=6)
    assert_boxes(odds, (4, 8, 20), attacks((4, 8, 20), weapons))


@pytest.mark.parametrize("ship_fire", ["sequential", "simultaneous"])
def test_pha_8_each_attacker_lists_the_layers_afresh(ship_fire):
    ships = [design("class 2 beam (all)", "pulse torpedo (F)"), design("2 x class 2 K-gun (F)", tech="kravak")] * 2
    odds = prizecrew.odds(ships, design(hull=9, armour=[3, 1, 2]), range=6, options={"ship_fire": ship_fire})
    assert_boxes(odds, (2, 1, 3, 9), attacks((2, 1, 3, 9), *[[beam_die, beam_die, torpedo], [k_gun] * 2] * 2))


@pytest.mark.parametrize(
    "attacker",
    [
        "valley forge",
        "yu'kas",
        "rav-cruiser",
        design("class 3 beam (F)", "2 x submunition pack (F)", "2 x pulse torpedo (F)", "2 x needle beam (F)"),
        design("class 3 plasma cannon (F)", "class 1 heavy graser (F)"),
        design("class 2 plasma cannon (all)", "class 2 graser (all)", "gatling (F)"),
    ],
)
@pytest.mark.parametrize("more", [{}, {"shroud": True, "target_damage": "1+5+2 armour, 20 hull"}], ids=str)
def test_the_quick_ways_for_one_attack_agree_with_the_engines_armour(attacker, more):
    alone = prizecrew.odds(attacker, "saath", range=6, **more)
    first = prizecrew.odds([attacker, "goblin"], "saath", range=[6, 99], **more).in_turn[0]
    assert alone.hull_lost + alone.armour_lost == pytest.approx(first.hull_lost + first.armour_lost, rel=1e-10, abs=0)
    assert alone.figures() == pytest.approx(first.figures(), abs=1e-12)


def test_one_layer_of_regenerative_armour_is_ordinary_armour_while_the_firing_lasts():
    plain, living = design(hull=9, armour=5), design(hull=9, armour=2, regenerative_armour=3)
    assert prizecrew.odds("ogre", living, range=6).figures() == prizecrew.odds("ogre", plain, range=6).figures()


def test_too_much_fire_on_many_layers_is_refused(monkeypatch):
    monkeypatch.setattr(layers, "MAX_WORK", 10**6)
    with pytest.raises(LimitError, match="Saath's 3 layers of armour in too many states"):
        prizecrew.odds("9 ogre", "saath", range=6)


def test_piercing_among_other_hits_of_re_rolled_dice_is_refused():
    fires = {"dice": 2, "effects": [{"damage": 1}, {"damage": 2, "armour": "piercing"}]}
    rules = {"systems": {"awl": {"category": "weapon", "mass": 1, "fires": fires}}}
    with pytest.raises(LimitError, match="several damage effects"):
        prizecrew.odds(design("awl"), "keraph", range=6, options=rules)


@pytest.mark.parametrize(("screens", "shroud", "highest"), [(0, False, 6), (1, False, 5), (0, True, 4)])
def test_mx_15_a_bolt_of_strength_4_against_three_pds(screens, shroud, highest):
    target = design("shroud", "class 1 beam", screens=screens)
    odds = prizecrew.salvo_odds(design("class 4 plasma bolt (FP F FS)"), target, escort_pds=3, shroud=shroud)
    strength = 4 - 3 @ (d6 == 6).if_else(1, 0)
    assert odds.defence == (("escort PDS",) * 3,)
    assert odds.missile_hits == exact(strength, 5)
    assert odds.hull_lost == exact(strength @ d6.map(lambda face: face * (face <= highest)), 401)


@pytest.mark.parametrize("shroud", [False, True])
def test_mx_18_emp_on_a_keraph_rolls_for_seven_systems(shroud):
    odds = prizecrew.odds(design("class 1 emp"), "keraph", range=6, shroud=shroud)
    rolled = {kind: each.working for kind, each in odds.systems.items() if each.any_lost}
    assert rolled == {"drive": 2, "ftl": 1, "fire_control": 3, "adfc": 1, "vapour_shroud": 1}
    assert round(odds.systems["vapour_shroud"].none_left, 4) == (0.0741 if shroud else 0.125)  # EX-28


def test_pha_7_a_shroud_that_is_knocked_out_is_gone_for_the_next_attacker():
    ships = design("needle beam (F)"), design("class 1 beam")
    odds = prizecrew.odds(ships, design("shroud"), range=6, needle="shroud", shroud=True)
    assert odds.no_screen == pytest.approx(1 / 6)
    assert odds.mean_hull_lost == pytest.approx(2 / 6 + 5 / 6 * 7 / 15 + 1 / 6 * 4 / 5)


@pytest.mark.parametrize(("late_rows", "numbers"), [("falling", [4, 4, 3, 2]), ("four_plus", [4, 4, 4, 4])])
def test_mx_20_a_ravager_raiders_checks(late_rows, numbers):
    ships = [design(f"{count} x slug") for count in (4, 1, 1, 1)]
    odds = prizecrew.odds(ships, "rav-raider", range=6, options={"systems": {"slug": SURE}, "late_rows": late_rows})
    holds = 1
    for step, number in zip(odds.in_turn, numbers, strict=True):
        holds *= (number - 1) / 6
        assert step.no_ftl == pytest.approx(1 - holds)
    assert (odds.thresholds, odds.destroyed) == ((1, 1, 1, 1, 1), 0)


def test_mx_21_heavy_grasers():
    odds = prizecrew.odds(design("2 x class 2 heavy graser (F)"), design(screens=1, armour=99), range=24)
    hits = 2 @ Die(BEAM[1])
    assert odds.armour_lost == exact(hits @ ((d6 + 1) // 2), 100)
    assert odds.hull_lost == exact(hits @ (d6 // 2), 401)


def test_late_11_advanced_screens():
    def hull(weapon, **parts):
        return prizecrew.odds(design(weapon, **parts), design(screens=2, advanced_screens=True), range=6).hull_lost

    assert hull("pulse torpedo (F)") == exact((d6 >= 2).if_else((d6 - 2).clip(0), 0), 401)
    assert hull("class 3 K-gun (F)", tech="kravak") == exact((d6 >= 2).if_else((d6 == 1).if_else(6, 3), 0), 401)
    assert hull("submunition pack (F)") == hull("class 3 beam (F)")


def fails(tests, hits, rows=0):
    return tests @ (d6 + rows >= max(7 - hits, 4)).if_else(1, 0)


def test_mx_23_projectors_hits_add_up_and_are_placed_as_asked():
    ships, hits = [design("class 2 EMP projector (all)")] * 2, (4 @ rerolled()).clip(0, 50)
    odds = prizecrew.odds(ships, design(screens=2), range=6, tests="2 drive, FTL")
    assert odds.tests[:20] == exact(hits, 20)
    assert odds.no_ftl == chance(hits.map(lambda n: fails(n // 3, n) > 0))
    assert odds.no_thrust == chance(hits.map(lambda n: fails(n - n // 3, n) > 1))
    assert odds.no_fire_control == odds.no_screen == odds.mean_hull_lost == 0


def test_late_10_tests_go_by_the_rows_lost_and_move_on_from_what_has_failed():
    """The second ship takes a row, whose check may leave no fire control to test."""
    target = design(hull=4, thrust=0, fire_controls=1)
    ships = design("class 1 EMP projector"), design("slug")
    odds = prizecrew.odds(ships, target, range=6, options={"systems": {"slug": SURE}})
    tested = rerolled().map(lambda n: fails(n, n, 1) > 0)
    assert odds.no_fire_control == chance((d6 == 6) | tested)
    assert odds.no_ftl == chance((d6 == 6) | ((d6 == 6) & tested))


@cache
def after_blasts(hull, racks, waiting):
    """LATE-7 on rows of 3: the boxes lost in the end."""
    if not waiting:
        return Die([hull])

    def blast(after):
        rows = after // 3 - hull // 3
        if after >= 12 or not rows:
            return 12 if after >= 12 else after_blasts(after, racks, waiting - 1)
        lost = racks @ (d6 >= 8 - after // 3 - rows).if_else(1, 0)
        return lost.map(lambda more: after_blasts(after, racks - more, waiting - 1 + more))

    return (hull + d6).map(blast)


def test_late_7_racks_explode_and_set_each_other_off():
    target = design(f"3 x {RACK}", hull=12, armour=1)
    odds = prizecrew.odds(design("6 x slug"), target, range=6, options={"systems": {"slug": SURE}})
    fate = (3 @ (d6 == 6).if_else(1, 0)).map(lambda lost: after_blasts(5, 3 - lost, lost))
    assert odds.hull_lost == exact(fate, 13)


def test_vuln_3_a_battery_sets_off_no_rack_but_a_warhead_can():
    assert prizecrew.odds("troll", design(RACK), range=6, weapons="emp").mean_hull_lost == 0
    odds = prizecrew.salvo_odds(design("MT EMP missile"), design(RACK))
    assert odds.mean_hull_lost == pytest.approx((2 / 6 * 2 / 6 + 2 / 6 * 3 / 6) * 3.5)


def test_a_blast_that_could_reach_a_later_attacker_is_refused():
    assert prizecrew.odds("ogre", design(RACK), range=1).mean_hull_lost > 0
    with pytest.raises(LimitError, match="could explode on Goblin"):
        prizecrew.odds("ogre, goblin", design(RACK), range=[6, 1])


def test_late_6_late_7_mtm_3_damage_past_point_defence():
    def hull(missile, **parts):
        return prizecrew.salvo_odds(design(missile), design("ADS (all)", "class 1 beam", **parts)).hull_lost

    kills = 2 @ (d6 >= 5).if_else(1, 0) + (d6 == 6).if_else(1, 0)
    assert hull("heavy missile (FP F FS)", armour=99) == exact((kills == 0).if_else(3 @ d6 // 2, 0), 401)
    assert hull(RACK, screens=2) == exact((3 - kills) @ (d6 - 2).clip(0), 401)
    through = 3 @ (d6 == 6).if_else(1, 0) == 0
    assert hull("MT missile", screens=1, advanced_screens=True) == exact(through.if_else(2 @ (d6 - 1), 0), 401)


def test_sys_5_to_sys_7_warheads():
    def strike(missile, **more):
        return prizecrew.salvo_odds(design(f"2 x {missile}"), design(screens=1), **more)

    assert strike("needle missile", needle="drive").no_thrust == pytest.approx(1 / 4)
    assert strike("MT EMP missile").no_ftl == pytest.approx(1 - (1 - 2 / 6 * 2 / 6 - 1 / 6 * 3 / 6) ** 2)
    hits = (2 @ ((d6 - 1) // 2)).clip(0, 3)
    assert strike("EMP missile").emp_hits == exact(hits, 4)
    assert strike("EMP missile").no_ftl == chance(d6 <= hits)


def test_late_16_marines_board_until_they_are_lost():
    troopship = design("3 x marines", "troop space 1", mass=40, hull=12)
    odds = prizecrew.boarding_odds(troopship, troopship, target_damage="2 marines")
    assert odds.boarders_left == prizecrew.boarding_odds(2 + 3, 2 + 1).boarders_left
    assert "5 factors (3 from marines) against 3 (1 from marines)" in repr(odds)


def test_turn_9_a_wreck_that_is_still_on_the_table_has_no_odds_and_can_be_fired_at(client):
    game = prizecrew.companion("ogre, troll", "lenov", options="ship_fire=simultaneous")
    game.fire("ogre", "lenov", range=3, weapons="1 class 2 beam")
    game.answer([5, 5])
    assert (game.ship("lenov").hull_left, game.ship("lenov").in_play) == (0, True)
    with pytest.raises(prizecrew.InputError, match="Lenov has no hull left"):
        prizecrew.attack_odds(game.battle, game.ship("troll"), game.ship("lenov"))

    url = "/api" + client.post("/api/import", json=game.to_json()).json()["url"]
    aimed = client.post(f"{url}/aim", json={"ship": 1, "shots": [{"target": 2, "range": 5}]}).json()
    assert (aimed["fault"], aimed["shots"][0]["odds"]) == ("", [])
