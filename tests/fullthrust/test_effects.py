"""Weapons written as data, with typed dice."""

import json
import re

import pytest
from companion_games import finish, reopened
from house_weapons import WEAPONS, mount
from manual import examples
from table import BEAM_1, BEAM_2, EMP_1, Table, barge, boxes_lost, out, ship, status

import prizecrew
from prizecrew.errors import IllegalError, InputError
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.systems.on_hit import EFFECTS
from prizecrew.views.narration import Cast, as_text, narrate
from prizecrew.views.results import running_score

RULES = prizecrew.rules({"systems": WEAPONS})
PROJECTOR = mount("emp_projector")


def table(weapons, target=None, **options):
    ours = weapons if isinstance(weapons, list) else ship(*weapons.split("; "))
    return Table(ours, target or barge(), options=RULES, **options)


def told(table, turn, *, die_by_die=False):
    return as_text(narrate(turn.events, Cast.of(table.battle), die_by_die=die_by_die))


def test_the_samples_have_every_effect_and_are_saved_whole():
    used = {type(effect) for kind in RULES.systems for effect in kind.fires.effects}
    assert used == set(EFFECTS.values())
    assert options_from_record(json.loads(json.dumps(options_to_record(RULES)))) == RULES


def test_mx_21_heavy_grasers():
    fight = table("2 x class 2 heavy graser (all)", barge(at=24, screens=1, armour=9))
    turn = fight.shoot("4 6 | 4 3")
    assert boxes_lost(fight.b) == (4, 3)
    assert "2 heavy graser hits at 1D6 DP each: 4 3, for 7 DP." in told(fight, turn)


def test_a_grasers_hits_meet_armour_one_by_one_and_rerolls_go_past_it():
    fight = table(mount("house_graser"), barge(armour=9))
    turn = fight.shoot("6 4 | 5 | 1 2 6 5")
    assert boxes_lost(fight.b) == (1 + 1 + 2, 1 + 3)
    assert turn.rolls[-1] == "4 house graser damage dice against B"
    assert "1 2 6 5  read as 1 1 3 3, for 8 DP" in told(fight, turn, die_by_die=True)


@pytest.mark.parametrize(
    ("name", "means"),
    [
        ("class 1 house graser (all)", (8 / 5, 19 / 15, 14 / 15)),
        ("class 1 heavy graser", (7 / 3, 7 / 4, 7 / 6)),
        ("class 1 intense graser", (14 / 5, 133 / 60, 49 / 30)),
        ("class 1 plasma cannon", (2, 4 / 3, 5 / 6)),
        ("gatling battery", (6 * 4 / 5, 6 * 19 / 30, 6 * 7 / 15)),
    ],
)
def test_mx_25_means_by_exact_odds_and_as_captains_see_them(name, means):
    gun = {"name": "Gun", "mass": 900, "hull": 400, "thrust": 0, "fire_controls": 1, "systems": [name]}
    for screens, mean in enumerate(means):
        odds = prizecrew.odds(gun, gun | {"screens": screens}, range=6, options=RULES)
        assert odds.mean_hull_lost == pytest.approx(mean, abs=1e-12)
        assert table(name).a.weapons[0].mount.mean(0, screens) == pytest.approx(mean, abs=1 / 32)


@pytest.mark.parametrize(("at", "screens", "dice", "hull"), [(8, 0, "3 5 6", 6), (16, 1, "3 6", 2), (30, 2, "5", 0)])
def test_its_own_bands_and_table(at, screens, dice, hull):
    fight = table(mount("particle_cannon"), barge(at=at, screens=screens))
    fight.shoot(dice)
    assert fight.b.damage == hull


def test_rerolls_on_more_faces_but_only_for_a_die_that_scores():
    assert table("arc gun", barge(screens=1)).shoot("5 1 | 4 | 6 | 1").emp_hits == [1]
    rules = {"systems": {"beam": {"fires": {"table": [[0, 0, 0, 0, 0, 1], [0] * 6, [0] * 6]}}}}
    assert Table(ship(BEAM_1), barge(screens=1), options=prizecrew.rules(rules)).shoot("6").of(e.Damaged) == []


def test_a_weapon_that_also_damages_shares_the_emp_cap_and_rolls_its_damage_after():
    fight = table(f"{EMP_1}; arc gun", barge(fire_controls=1))
    turn = fight.shoot("6 1 | 4 4 | 3 | 6 1")
    assert (turn.emp_hits, out(fight.b), fight.b.damage) == ([3], ["fire control"], 2)


def test_a_forced_check_waits_for_the_attack_costs_no_row_and_can_be_repaired():
    fight = table(f"{mount('ion_cannon')}; gatling battery", barge(BEAM_1, screens=1))
    turn = fight.shoot("5 1 | 6 5 | 4 4 4 4 4 4")
    assert (out(fight.b), fight.b.damage, fight.b.rows_checked) == (["screen"], 1, 0)
    assert "The ion cannon forces a threshold check on B: systems fail on 6.\n" in told(fight, turn)
    fight.turn("6", repair={fight.b: {"screen": 1}})
    assert out(fight.b) == []


def test_more_hits_force_a_worse_check_which_reaches_the_core():
    fight = table(mount("ion_cannon"), barge(BEAM_1))
    rolls = fight.shoot("6 5 | 1 | 5 | 5 5 5").of(e.SystemRoll)
    assert [(roll.number, roll.failed) for roll in rolls] == [(5, True), *[(6, False)] * 3]


def test_a_check_among_some_kinds():
    turn = table("repulsor", ship(BEAM_1, screens=1)).shoot("5 1 | 1 1 ")
    assert turn.system_rolls("threshold") == ["main drive", "screen"]


@pytest.mark.parametrize(("velocity", "left"), [(5, 2), (1, 0)])
def test_a_tractor_beam_slows_a_ship_through_its_screens(velocity, left):
    fight = table(mount("tractor_beam"), barge(at=5, velocity=velocity, screens=2))
    fight.shoot("4 6 | 1")
    assert (fight.b.velocity, fight.b.damage) == (left, 0)


def test_lost_thrust_binds_the_next_orders_only_and_cripples_nobody():
    fight = table("2 x grapple", ship(ftl=False))
    fight.shoot("4 3")
    assert (fight.b.thrust, "has 2" in fight.shoot("6 6", orders={fight.b: "+3"}).void) == (2, True)
    assert fight.b.thrust == 0
    fight.turn()
    assert not fight.turn(orders={fight.b: "+4"}).void


def test_a_chosen_system_is_tested_for_each_hit_until_it_fails():
    fight = table("sniper", barge(BEAM_1, BEAM_2))
    turn = fight.turn("6 5 | 1 | 3 4", fire={fight.a: [("sniper", fight.b, "class 2 beam")]})
    assert (out(fight.b), turn.who("repair")) == (["class 2 beam"], [])


def test_it_can_name_only_its_kinds():
    gun = {"name": "Gun", "mass": 40, "hull": 9, "thrust": 0, "fire_controls": 1, "systems": ["sniper"]}
    assert "sniper (for the class" in str(prizecrew.odds(gun, "tibet", range=6, options=RULES))
    with pytest.raises(IllegalError, match="cannot go for the screen, only: weapon"):
        prizecrew.fire(gun, "tibet", range=6, needle="screen", options=RULES)


def test_mx_23_projectors_add_up_over_the_turn_and_share_a_fire_control():
    fight = table([ship(PROJECTOR, BEAM_1), ship(PROJECTOR)], ship(fire_controls=2))
    first, second = fight.battle.sides[0].ships
    fire = {
        first: [("emp projector", fight.b), ("beam", fight.b)],
        second: [("emp projector", fight.b)],
    }
    tests = {fight.b: ["drive"] * 4 + ["fire control"] * 3}
    turn = fight.turn("1 | 6 6 | 1 1 | 6 5 | 1 || 4 3 4 | 3 3 3", fire=fire, tests=tests)
    assert ([each.hits for each in turn.of(e.TestsHeld)], out(fight.b)) == ([4, 3], ["main drive"])


@pytest.mark.parametrize(("ship_fire", "dice"), [("sequential", "1 | 5"), ("simultaneous", "5")])
def test_a_row_lost_in_that_fire_adds_one_to_a_projectors_test(ship_fire, dice):
    fight = table(f"{PROJECTOR}; {BEAM_1}", barge(hull=4, fire_controls=1), ship_fire=ship_fire)
    fight.shoot(f"4 | 4 1 | {dice}")
    assert (out(fight.b), fight.b.rows_shot) == (["fire control"], 0)


def test_nothing_more_is_rolled_once_the_target_is_gone():
    fight = table(mount("ion_cannon"), barge(BEAM_1, hull=1))
    fight.shoot("4 1")
    assert status(fight.b) == "destroyed"


def test_captains_are_told_what_a_mean_is_made_of():
    def shares(name):
        gun = table(name).a.weapons[0].mount
        assert gun.mean(0, 0) > 0
        return gun.emp, gun.lethal, gun.emp_share, gun.systems_share, gun.motion_share

    assert shares(BEAM_1) == shares(mount("house_graser")) == (False, 1, 0, 0, 0)
    assert shares(EMP_1) == shares("emp dart") == (True, 0, 1, 0, 0)
    assert shares("arc gun") == (False, 0.5, 0.5, 0, 0)
    assert (shares(PROJECTOR), shares("grapple")) == ((False, 0, 0, 1, 0), (False, 0, 0, 0, 1))


@pytest.mark.parametrize("name", WEAPONS)
def test_the_default_captain_closes_and_fires_it(name):
    gun = {"name": "Gun", "mass": 60, "hull": 20, "thrust": 4, "fire_controls": 1, "systems": [f"2 x {mount(name)}"]}
    battles = (prizecrew.battle([gun], "tibet", seed=seed, options=RULES) for seed in range(6))
    assert any(isinstance(event, e.Fired) and event.kind == name for each in battles for event in each.events)


def test_the_quick_reference_spells_them_out():
    rules = prizecrew.rules({"systems": {name: WEAPONS[name] for name in list(WEAPONS)[:4]}})
    words = " ".join(re.findall(r">([^<>]+)</t", prizecrew.quick_reference(options=rules).svg()))
    for phrase in ("1D3 damage (armour takes half", "6/6/5+ for 1/2/3+ hits", "0/0/1/1/2/3", "-1 to the target"):
        assert phrase in words


@pytest.mark.parametrize(
    ("fires", "same"),
    [
        ("effects = { damage = 'D3', Armor = 'Half' }", "effects = [{ damage = '1 d 3', armour = 'half' }]"),
        ("effects = [{ Knock-Out = 5, among = 'Firecons' }]", "effects = [{ knock_out = [5], among = ['fc'] }]"),
        ("table = [0, 0, 0, 1, 1, 1]", "table = [[0, 0, 0, 1, 1, 1]]"),
    ],
)
def test_it_is_read_as_people_type_it(fires, same):
    first, second = (prizecrew.rules_from_text(f"[systems.gun]\nlike = 'emp'\nfires.{each}") for each in (fires, same))
    assert first == second


def test_the_manuals_rules_files_are_read():
    files = [prizecrew.rules_from_text(text) for text in examples("house-rules.md", "toml")]
    taught = {kind.name: kind.fires for rules in files for kind in rules.systems}
    for name in ("ion_cannon", "grapple"):
        assert taught[name] == RULES.kinds[name].fires


def test_the_companion_keeps_what_waits_through_a_save():
    ships = [{"name": "Gun", "mass": 40, "hull": 9, "thrust": 4, "fire_controls": 1, "systems": [PROJECTOR, "grapple"]}]
    game = prizecrew.companion(ships, "tibet", options=RULES)
    game.do("fire", ship="Gun", shots=[{"target": "Tibet", "range": 6}])
    game.answer([5, 4])
    game.answer([4])
    game = reopened(game)
    tibet = game.battle.ships[1]
    assert (tibet.tests, tibet.drag, tibet.screen) == (2, 2, 1)
    game.do("end_turn")
    game.answer({"test 1": "screen", "test 2": "screen"})
    game.answer([4])
    game.answer([5])
    assert out(game.ship("Tibet")) == ["screen"]
    finish(game)
    assert reopened(game).battle.ships[1].thrust == tibet.blueprint.thrust - 2
    game.do("end_turn")
    finish(game)
    assert game.battle.ships[1].thrust == tibet.blueprint.thrust


def test_a_ship_held_to_no_thrust_has_not_lost_it_in_the_score():
    gun = {"name": "Gun", "mass": 40, "hull": 9, "thrust": 4, "fire_controls": 1, "systems": ["2 x grapple"]}
    game = prizecrew.companion([gun], "tibet", options=RULES.but(damage_scoring=True))
    game.do("fire", ship="Gun", shots=[{"target": "Tibet", "range": 6}])
    game.answer([6])
    game.answer([6])
    game.do("end_turn")
    finish(game)
    assert (running_score(game.battle), game.battle.ships[1].thrust) == ([0, 0], 0)


def test_arcs_for_a_weapon_that_has_none_are_refused_with_the_cause():
    with pytest.raises(InputError, match="the grapple bears all round"):
        prizecrew.check({"name": "Gun", "mass": 40, "hull": 9, "thrust": 4, "systems": ["grapple (F)"]}, RULES)


def test_what_an_effect_is_kept_to_is_told_by_its_labels():
    effects = {"threshold": 5, "among": "weapons, ftl, firecon"}
    gun = prizecrew.rules({"systems": {"gun": {"like": "beam", "fires": {"effects": effects}}}}).kinds["gun"]
    assert "check (weapons, FTL drive, fire control)" in gun.fires.words(True)[-1]


def test_an_emp_effect_is_the_battery():
    rules = prizecrew.rules({"systems": {"emp": {"fires": {"effects": [{"emp": 1}]}}}})
    ours, usual = (prizecrew.battle("2 gargoyle", "tibet", seed=1, options=each).events for each in (rules, None))
    assert ours == usual


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("effects = [{ damage = 1 }]", "effects is part of how it fires: write fires.effects"),
        ("fires.damage = '1d6'", "fires: damage here is a number; dice go in an effect"),
        ("screened = false", "write fires.screened"),
        ("emp_cap = 4", "emp_cap is an option, .* under .options"),
        ("[weapons.lance]", r"unknown heading 'weapons'.* under \[systems.NAME"),
        ("[sytems.lance]", "did you mean 'systems'"),
        ("fires.effect = [{ damage = 1 }]", "write effects, with an s"),
        ("fires.effects = [{ damage = 1d6 }]", 'line 3.* dice such as "1d6" go in quotes'),
        ("fires.dice = [4+, 5+]", "a number can have nothing after it"),
        ("fires = { band = 9 }\nfires.screened = false", "line 4.* cannot be added to on a later line"),
        ("fires = { , ", "a } on the same line"),
        ("fires.effects = [{ knock_out = 'drive' }]", "knock_out is the roll that fails a system, .* among"),
        ("fires.effects = [{ threshold = '5+' }]", "threshold = 5.* for 5 or more"),
        ("fires.effects = [{ knock_out = 6, among = 'drive, engines' }]", "unknown system 'engines'. Name one such"),
        ("fires = 'none'\n[systems.other]\nlike = 'gun'\nfires.to_hit = 4", "type: beam, projectile, needle, k_gun$"),
        ("fires.effects = 'emp'", "fires: effects must be a list"),
        ("fires.effects = ['emp']", "effect 1: it must be a table"),
        ("fires.effects = [{ damage = 1 }, { velocty = -1 }]", "effect 2: unknown effect .* did you mean 'velocity'"),
        ("fires.effects = [{ damage = 1, emp = 1 }]", "damage and emp are separate effects"),
        ("fires.effects = [{ emp = 1, armour = 'half' }]", "effect 1: unknown key 'armour'"),
        ("fires.effects = [{ emp = 1 }, { emp = 2 }]", "has emp twice"),
        ("fires.effects = [{ damage = 'lots' }]", "damage must be a whole number, or dice"),
        ("fires.effects = [{ damage = 1.5 }]", "damage must be a whole number, or dice"),
        ("fires.effects = [{ damage = 0 }]", "damage must be from 1 to 20"),
        ("fires.effects = [{ damage = '1d8' }]", "not a d8"),
        ("fires.effects = [{ damage = '99d6' }]", "number of dice in damage must be from 1 to 12"),
        ("fires.effects = [{ damage = '1d6-6' }]", "what damage adds to its dice must be from -5"),
        ("fires.effects = [{ threshold = 1 }]", "threshold must be from 2 to 6"),
        ("fires.effects = [{ thrust = 2 }]", "thrust must be from -20 to -1"),
        ("fires.effects = [{ velocity = 0 }]", "does nothing"),
        ("fires.effects = [{ knock_out = 6, among = ['scren'] }]", "among: .*did you mean 'screen'"),
        ("fires.effects = [{ knock_out = 6, among = ['bridge'] }]", "CORE-1"),
        ("fires.effects = [{ threshold = 6, among = ['armour'] }]", "never knocked out"),
        ("fires.effects = [{ knock_out = 6, per_row = 1 }]", "needs when"),
        ("fires = { damage = 2, effects = [{ emp = 1 }] }", "damage does not go with effects"),
        ("fires.table = [0, 1]", "row 1 of table needs 6 numbers"),
        ("fires.table = [[0, 0, 0, 1, 1, 2], [0, 0, 0, 1, 1, 2]]", "table needs one row, or three"),
        ("fires.table = [0, 0, 0, 0, 0, 0]", "scores no hit"),
        ("fires.table = [0, 0, 0, 0, 0, 13]", "from 0 to 12"),
        ("fires = { bands = [6, 12], dice = [1] }", "one for each band"),
        ("fires = { bands = [12, 6] }", r"must rise, .* not \[12, 6\]"),
        ("fires = { bands = [6], band = 9 }", "not both"),
        ("fires.reroll_on = 1", "reroll_on must be from 4 to 6"),
        (
            "fires.effects = { knock_out = 6, when = 'end_of_fire' }\n"
            "[systems.other]\nlike = 'gun'\nfires.effects = { knock_out = 5, when = 'end_of_fire' }",
            "gun and other add up their hits",
        ),
    ],
)
def test_a_mistake_is_named_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        prizecrew.rules_from_text(f"[systems.gun]\nlike = 'beam'\n{text}")
