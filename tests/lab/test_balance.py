"""The search for fair rules: what it tries, how it writes them, and what it finds."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import prizecrew
from prizecrew.api.balances import _changed, changes_to_try, trials_to_balance
from prizecrew.formats.rules_text import rules_toml
from prizecrew.lab.balancing.changes import Change, Fix
from prizecrew.lab.balancing.measuring import HEAT_BATTLES, Heats, merit, under, unevenness
from prizecrew.lab.intervals import Estimate
from prizecrew.views.lab.rule_changes import sentence

EXAMPLES = Path(__file__).parents[2] / "examples"
WEAPONS = EXAMPLES / "weapons.toml"
SMALL = {"battles": 1000, "within": 2, "seed": 1, "workers": 1, "only": True, "fixes": 1}
# Three times a beam's damage at a beam's price. With a damage of 1 it is a beam, and so exactly fair.
TRIPLE = {"emp_cap": 4, "systems": {"lance": {"like": "beam", "fires": {"damage": 3}}}}


def trials(kind, options=None, carriers=None):
    return trials_to_balance(kind, carriers, None, None, {"options": options, "seed": 1})


def tried(kind, options=None, vary=(), keep=(), only=False, carriers=None):
    """Each change, as a fix and in words."""
    priced = trials(kind, options, carriers)
    rules = priced.subject.rules
    fixes = (Fix((each,), _changed(rules, {each.key: each.value})) for each in changes_to_try(priced, vary, keep, only))
    return {fix: sentence(fix, rules) for fix in fixes}


def keys(*arguments, **named):
    return {key.rpartition(".")[2] for fix in tried(*arguments, **named) for key in fix.keys}


def test_emp_has_its_options_and_its_own_numbers_varied_but_not_its_price():
    found = keys("emp")
    assert found >= {"emp_weapons", "emp_cap", "emp_fails_on", "emp_repair", "band", "multiplier", "table", "mounts"}
    assert not found & {"points", "points_per_mass", "aft_fire"}


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("house graser", {"effects", "band", "mounts"}),
        ("particle cannon", {"bands", "dice", "table", "damage", "mass"}),
        ("pulse torpedo", {"to_hit", "damage_dice", "effects", "armour"}),
        ("needle", {"reach", "destroys_on"}),
        ("pds", {"mass"}),
        ("heavy graser", {"effects", "band", "mounts"}),
        ("pulser", {"dice", "band", "mounts"}),
        ("plasma bolt", {"mounts"}),
        ("heavy missile", {"mass"}),
    ],
)
def test_every_change_to_a_weapon_has_its_own_sentence_and_reads_back_from_its_file(kind, expected):
    fixes = tried(kind, WEAPONS)
    assert {key.rpartition(".")[2] for fix in fixes for key in fix.keys} >= expected
    assert len(set(fixes.values())) == len(fixes)
    for fix, words in fixes.items():
        assert "EMP" not in words and not re.search(r"[_\[{]|set to", words)
        read = prizecrew.rules_from_text(rules_toml(fix.rules, [words]))
        assert (read.kinds, read.changes()) == (fix.rules.kinds, fix.rules.changes())


def test_the_emp_options_are_varied_only_for_what_they_govern():
    assert keys("emp_missile") >= {"emp_cap", "emp_fails_on", "mass"}
    assert "effects" in (projector := keys("emp_projector")) and "emp_cap" not in projector


def test_a_rules_file_is_written_as_briefly_as_it_was_typed():
    text = '[options]\nemp_cap = 4\n\n[systems.lance]\nlike = "beam"\n\n[systems.lance.fires]\ndice = [3, 2]\n'
    assert rules_toml(prizecrew.rules_from_text(text)) == text
    house = prizecrew.rules(EXAMPLES / "house-rules.toml")
    assert prizecrew.rules_from_text(rules_toml(house)).kinds == house.kinds


@pytest.mark.parametrize(
    "vary",
    [
        "band=9,15; emp_weapons",
        ["Fires.Band = 9, 15, 12", "EMP weapons = Vulnerable"],
        ["systems.emp.fires.band=9,15", "options.emp_weapons"],
        {"systems": {"emp_battery": {"fires": {"band": [9, 15]}}}, "emp_weapons": "vulnerable"},
    ],
)
def test_what_to_vary_is_read_however_it_is_written(vary):
    assert set(tried("emp", vary=vary, only=True).values()) == {
        "EMP also shorts out weapons.",
        "The EMP battery has range bands of 9 mu.",
        "The EMP battery has range bands of 15 mu.",
    }


def test_named_values_replace_the_usual_ones_and_kept_keys_are_left_alone():
    words = tried("emp", vary="band=7; dice=[2,1],[3,2,1]; points_per_mass=2", keep="mass, emp_weapons").values()
    assert [each for each in words if "bands" in each] == ["The EMP battery has range bands of 7 mu."]
    assert {"The EMP battery rolls 2/1 dice to 12/24 mu.", "The EMP battery costs 2 points per mass."} <= set(words)
    assert not any("its mass" in each or "out weapons" in each for each in words)


def test_the_mass_of_a_weapon_on_the_users_own_ships_is_kept():
    own = replace(prizecrew.ship("gargoyle"), name="Mine")
    assert "mounts" not in keys("emp", carriers=own) and "mounts" in keys("emp", carriers="gargoyle")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (["beam"], "priced against"),
        (["troll"], "troll"),
        (["emp", "--vary", "bnad=9"], "vary: unknown option or key 'bnad'; did you mean 'band'"),
        (["emp", "--vary", "emp_cap=9"], "from 1 to 6"),
        (["emp", "--vary", "band=0"], "band must be from"),
        (["emp", "--vary", "dice=[2,1"], "write lists as in"),
        (["emp", "--vary", "points"], "give the values"),
        (["emp", "--vary", "band=9", "--vary", "fires.band=10"], "given twice"),
        (["emp", "--vary", "band=9", "--keep", "band"], "both kept and varied"),
        (["emp", "--vary", "band=" + ",".join(map(str, range(1, 70)))], "from 0 to 60"),
        (["emp", "--only"], "nothing to vary"),
        (["emp", "--changes", "4"], "from 1 to 3"),
        (["emp", "--fixes", "0"], "from 1 to 6"),
    ],
)
def test_bad_input_is_refused_before_any_battle(cli, asked, message):
    ran = cli("balance", *asked)
    assert (ran.code, ran.out) == (2, "") and message in ran.err


def test_fewer_smaller_and_evener_changes_are_preferred():
    sizes = {words: fix.size for fix, words in tried("emp", vary="band=14,24", only=True).items()}
    small, large = sizes.values()
    assert 1 < small < large < 2 * small
    assert merit(1.03, small) > merit(1, 2 * small) > merit(1.3, small)

    def spread(margin):
        return unevenness({str(at): Estimate(at, at - margin, at + margin) for at in (0.5, 1, 1.5)})

    assert spread(0) == 0.5 and spread(1) == 0 and merit(1, small, spread(0)) < merit(1.03, small)


@pytest.mark.slow
def test_sharing_the_twins_battles_changes_no_result():
    priced = trials("emp")
    for key, value in (("emp_weapons", "vulnerable"), ("systems.emp_battery.fires.band", "18"), ("rerolls", "off")):
        fix = Fix((Change(key, value, 1),), _changed(priced.subject.rules, {key: value}))
        rows, _ = replace(under(priced, fix.rules), battles=HEAT_BATTLES, silenced_battles=0)(0, 6)
        np.testing.assert_array_equal(Heats(priced)(fix, 0)[:12], rows)


@pytest.mark.slow
def test_the_command_mends_a_weapon_that_is_too_strong_on_top_of_the_users_rules(cli, tmp_path):
    (rules := tmp_path / "mine.toml").write_text(rules_toml(prizecrew.rules(TRIPLE)), "utf-8")
    asked = ["balance", "lance", "--rules", rules, "--only", "--vary", "damage=1,2", "--fixes", 2, "--share", "1"]
    files = ["--out", tmp_path / "fair", "--report", tmp_path / "fair.html"]
    found = cli(*asked, "-n", 2000, "--within", 0.3, "--seed", 1, "--workers", 1, *files, "--json").json
    # The other value of the same key is no second fix, and nor are the rules as they stand.
    (best,) = found["candidates"]
    assert best["sentence"] == "The lance does 1 damage for each point scored."
    assert best["interval"][0] <= best["worth"] <= best["interval"][1] and abs(best["worth"] - 1) < 0.3
    assert found["current"]["judgement"] == "underpriced"
    assert (tmp_path / "fair-a.toml").read_text("utf-8") == best["rules"] and best["sentence"] in best["rules"]
    written = prizecrew.rules(tmp_path / "fair-a.toml")
    assert written.changes() == {"emp_cap": 4, "house_systems": ["lance"]}
    assert written.kinds["lance"].fires == written.kinds["beam"].fires
    assert "balance lance --vary damage=1,2" in (tmp_path / "fair.html").read_text("utf-8")
    again = cli(*asked, *files[:2])
    assert (again.code, again.out) == (2, "") and "already exist" in again.err


@pytest.mark.slow
def test_it_says_when_nothing_tried_is_fair():
    result = prizecrew.balance("lance", options=TRIPLE, vary="damage=4", share=1, **SMALL)
    assert not result.to_json()["fair"] and str(result).startswith("Nothing that was tried")
    assert result.current.unfair and [len(each.fix.changes) for each in result.candidates] == [1]


@pytest.mark.slow
def test_what_is_fair_already_is_left_alone():
    rules = {"systems": {"lance": {"like": "beam"}}}
    result = prizecrew.balance("lance", options=rules, vary="damage=2", share=1, **SMALL)
    assert result.candidates[0].sentence == "No change." and not result.current.unfair


@pytest.mark.slow
def test_two_changes_are_joined_where_neither_is_enough():
    rules = {"systems": {"lance": {"like": "beam", "fires": {"multiplier": 2, "damage": 2}}}}
    result = prizecrew.balance(
        "lance", options=rules, vary="multiplier=1; damage=1", share=1, **SMALL | {"battles": 4000}
    )
    assert len(result.candidates[0].fix.changes) == 2


@pytest.mark.slow
def test_a_search_that_is_stopped_gives_the_best_so_far():
    heard = [0]
    stop = {"progress": lambda done, expected: heard.append(done), "cancel": lambda: heard[-1] > 2000}
    result = prizecrew.balance("emp", vary="emp_weapons; band", **SMALL | {"battles": 20_000}, **stop)
    assert result.run.interrupted and result.battles < 15_000 and heard == sorted(heard)
    assert "so far" in result.summary.verdict or "as it stands" in result.summary.verdict
    assert result.candidates[0].overall.trials >= 40 and "Stopped early" in result.html()


@pytest.mark.slow
def test_the_same_on_any_number_of_workers(sharing):
    alone, shared = (prizecrew.balance("emp", vary="emp_weapons", **SMALL | {"workers": n}) for n in (1, 2))
    assert shared.run.workers == 2
    assert alone.to_json()["candidates"] == shared.to_json()["candidates"] and alone.battles == shared.battles
