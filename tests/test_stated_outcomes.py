"""A weapon that states its outcomes, in Python or in a module of ours, needs nothing else written for it."""

import json
import pickle
from dataclasses import fields, replace
from itertools import product

import pytest
from icepool import d6

import prizecrew
from prizecrew import Hit, InputError, Options, Roll, SystemKind, Term, Weapon
from prizecrew.api.fire import face_off
from prizecrew.formats.house_kinds import MECHANISMS
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.designs.design import Fitting
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.state.armour import NORMAL
from prizecrew.fullthrust.systems.beam_dice import BeamDice
from prizecrew.views.sheets.symbols import symbol


class Mortar(Weapon):
    def ranges(self, rating):
        return [5, 9 * rating]

    def outcome(self, rating, band, screen):
        return [Roll({2 + band + screen: Hit(rating, "half"), 6: Roll({4: Hit(1, "piercing", dice=1)})})] * 2


def rules_with(weapon, mounts=((1, 6, 1), (3, 6, 2)), **more):
    return Options(systems=(SystemKind("mortar", "mortar", "weapon", mounts=mounts, fires=weapon, **more),))


def weapon_with(outcome, ranges=(9,)):
    return type("Odd", (Weapon,), {"ranges": lambda *_: ranges, "outcome": lambda *_: outcome})


RULES = rules_with(Mortar)
KETCH = {"name": "Ketch", "mass": 20, "hull": 8, "thrust": 4, "fire_controls": 1, "systems": ["class 3 mortar"]}
HULK = {"name": "Hulk", "mass": 150, "hull": 80, "thrust": 0, "ftl": False, "fire_controls": 0}


def one_shell(needs, armour):
    """Armour left and hull lost, said afresh."""

    def struck(damage, offered):
        return armour - min(armour, offered), damage - min(armour, offered)

    burst = d6.map(lambda face: d6.map(lambda more: struck(1 + more, 1)) if face >= 4 else struck(0, 0))
    return d6.map(lambda face: burst if face == 6 else struck(3, 2) if face >= needs else struck(0, 0))


@pytest.mark.parametrize(("distance", "screens", "armour"), list(product([5, 5.1, 27], [0, 2], [0, 3])))
def test_its_odds_are_exact(distance, screens, armour):
    needs = 2 + (distance > 5) + screens
    both = one_shell(needs, armour).map(
        lambda left, lost: one_shell(needs, left).map(lambda _, more: lost + more, star=True), star=True
    )
    odds = prizecrew.odds(KETCH, HULK | {"screens": screens, "armour": armour}, range=distance, options=RULES)
    assert odds.hull_lost == pytest.approx([float(both.probability(lost)) for lost in range(81)], abs=1e-12)


def test_it_fires_and_is_told():
    volley = prizecrew.fire(KETCH, HULK | {"armour": 3}, range=6, dice="3  6 4 5", options=RULES)
    assert (volley.armour_lost, volley.hull_lost) == (3, 6)
    assert "Class 3 mortar: 2 dice." in str(volley) and "mortar, rolls 3: a hit." in str(volley)
    assert "mortar, rolls 2: a miss." in str(prizecrew.fire(KETCH, HULK, range=6, dice="2 2", options=RULES))


def test_captains_know_its_worth_and_its_bands_are_the_ones_stated():
    mount = face_off([(KETCH, None)], (HULK, None), RULES).ships[0].weapons[0].mount
    assert mount.mean(1, 0) == pytest.approx(2 * (3 / 6 * 3 + 1 / 12 * 4.5), abs=1 / 32)
    assert mount.mean(5, 0) == 0
    assert prizecrew.odds_by_range(KETCH, HULK, options=RULES).bands == (5, 27)


def test_the_quick_reference_spells_it_out():
    rules = rules_with(weapon_with(Roll({4: Hit(2), 6: Hit(dice=1, armour="bypass")})), ((0, 6, 1),))
    assert "to 9 mu, roll [on 4+, 2 damage, but on 6, 1D6" in prizecrew.quick_reference(options=rules).svg()


def test_a_saved_game_holds_no_code_and_plays_on_the_same(tmp_path):
    def play(game, answers):
        for _ in range(answers):
            if not game.over:
                game.answer(game.suggestion())

    game = prizecrew.game([KETCH] * 2, [KETCH] * 2, captains="person,veteran", seed=3, options=RULES)
    play(game, 2)
    game.save(tmp_path / "game.json")
    assert "Mortar" not in (tmp_path / "game.json").read_text(encoding="utf-8")
    opened = prizecrew.load(tmp_path / "game.json")
    play(game, 60)
    play(opened, 60)
    assert str(opened) == str(game) and "mortar, rolls" in str(game)
    assert options_to_record(opened.engagement.rules) == options_to_record(game.engagement.rules)
    assert pickle.loads(pickle.dumps(opened.engagement.rules)) == opened.engagement.rules


def test_its_own_symbol_is_drawn_and_saved():
    rules = rules_with(Mortar, symbol=[["disc"], ["letters", "Mq", 10]])
    reopened = options_from_record(json.loads(json.dumps(options_to_record(rules))))
    drawn = [">Mq<" in prizecrew.sheet(KETCH, options=each).svg() for each in (RULES, rules, reopened, RULES)]
    assert drawn == [False, True, True, False]


@pytest.mark.parametrize(
    "strokes",
    [
        "disc",
        ["disc"],
        [["star"]],
        [["disc"]] * 13,
        [["dots", 10**9, 1, 1]],
        [["bar", float("nan"), 1]],
        [["polygon", 0, 0, 1, 1, 2]],
        [["letters", "<g>", 9]],
    ],
)
def test_a_symbol_that_cannot_be_drawn_is_refused_in_python_and_in_a_file(strokes):
    with pytest.raises(InputError, match=r"^symbol"):
        rules_with(Mortar, symbol=strokes)
    with pytest.raises(InputError, match=r"^system 'gun': symbol"):
        options_from_record({"systems": {"gun": {"like": "beam", "symbol": strokes}}})


def test_with_a_term_it_goes_to_ftlibship_and_comes_back():
    rules, notices = rules_with(Mortar, ftlibship=Term("lobber")), []
    text = prizecrew.export(KETCH, "ftlibship", rules, notify=notices.append)
    written = json.loads(text)
    assert written["weapons"][0].items() >= {"name": "lobber", "class": 3, "numArcs": 6}.items()
    assert written["points"] == prizecrew.check(KETCH, rules).points
    assert prizecrew.ship_from_text(text, rules, notify=notices.append) == prizecrew.ship(KETCH, rules)
    assert notices == []
    with pytest.raises(InputError, match="not played here: Ketch has lobber"):
        prizecrew.ship_from_text(text, RULES)
    with pytest.raises(InputError, match="cannot hold this: Ketch has class 3 mortar"):
        prizecrew.export(KETCH, "ftlibship", RULES)


@pytest.mark.parametrize(("rerolls", "mean"), [(True, 3 / 6 + 4 / 30), (False, 3 / 6)])
def test_beam_dice_that_follow_a_roll_have_exact_odds(rerolls, mean):
    rules = rules_with(weapon_with(Roll({4: BeamDice(3, 1, True, 2, NORMAL, False)}))).but(rerolls=rerolls)
    assert prizecrew.odds(KETCH, HULK, range=6, options=rules).mean_hull_lost == pytest.approx(3 * 2 * mean / 2)
    assert "on 4+, 3 beam dice at 2 a" in prizecrew.quick_reference(options=rules).svg()
    assert "Beam dice: " in str(prizecrew.battle([KETCH] * 2, [KETCH] * 2, seed=1, options=rules))


def test_one_that_names_a_system_asks_for_its_die_by_its_own_name():
    sniper = type("Sniper", (weapon_with(Roll({4: Hit(1)})),), {"picks_system": True})
    with pytest.raises(InputError, match="the mortar die against Tibet"):
        prizecrew.fire(KETCH, "tibet", range=6, dice=[], options=rules_with(sniper, fire_control="needle"))


def nested(depth):
    return Roll({4: nested(depth - 1)}) if depth else Hit(1)


@pytest.mark.parametrize(
    ("weapon", "message"),
    [
        (weapon_with(Hit(21)), "damage must be from 0 to 20"),
        (weapon_with(nested(25)), "nested 24 deep"),
        (weapon_with([Hit(1)] * 200), "at most 200"),
        (weapon_with(Hit(1), [241]), "the limit is 240"),
        (weapon_with(Hit(1), [9, 6]), "must rise"),
        (weapon_with(3), "an outcome is a Roll, a Hit or a list"),
    ],
)
def test_what_would_not_open_is_not_saved(weapon, message):
    with pytest.raises(InputError, match=f"cannot be saved: .*{message}"):
        options_to_record(rules_with(weapon))


@pytest.mark.parametrize(
    "rows",
    [
        [],
        "os.system",
        [[0, 9]],
        [[2, 9, *[["all"]] * 3]],
        [[0, float("nan"), *[["all"]] * 3]],
        *([[0, 9, *[outcome] * 3]] for outcome in (["eval", "1"], ["hit", "1", "half", 0], ["hit", 1, "soft", 0], 7)),
        *([[0, 9, *[["roll", *table]] * 3]] for table in ([[7, ["all"]]], [[[], ["all"]]], [[4, ["all"]]] * 2, [4])),
    ],
)
def test_a_damaged_table_is_refused_plainly(rows):
    gun = {"category": "weapon", "mass": 1, "fires": {"type": "table", "rows": rows}}
    with pytest.raises(InputError, match=r"^system 'gun': "):
        options_from_record({"systems": {"gun": gun}})


@pytest.mark.parametrize("kind", [kind for kind in PUBLISHED.values() if kind.fires], ids=lambda kind: kind.name)
def test_every_published_weapon_is_declared_whole(kind):
    assert kind.listing.rule and kind.ftlibship and kind.fires.words(rerolls=True)
    plain = Fitting(kind.name, min(kind.classes, default=0), ("F",) if kind.mounts else ())
    assert symbol(kind, plain) != symbol(replace(kind, symbol=()), plain)


@pytest.mark.parametrize("mechanism", MECHANISMS.values())
def test_every_parameter_declares_what_a_rules_file_may_give(mechanism):
    for field in fields(mechanism):
        fires = {"type": mechanism.type, field.name: 10**6}
        with pytest.raises(InputError, match=f"fires: .*{field.name}"):
            options_from_record({"systems": {"gun": {"like": "beam", "fires": fires}}})


def test_a_method_that_nothing_would_call_is_refused():
    with pytest.raises(TypeError, match=r"Triple.dice\(\) is not used"):
        type("Triple", (prizecrew.Weapon,), {"dice": lambda self, rating, distance: 3})
