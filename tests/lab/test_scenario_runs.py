"""The lab on scenarios with groups, objectives and terrain, and making one even."""

from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest

import prizecrew
from prizecrew.api.matchups import matchup
from prizecrew.api.prices import trials_for
from prizecrew.errors import InputError
from prizecrew.formats.scenarios import scenario_from_record, scenario_from_text
from prizecrew.fullthrust.state.terms import MET
from prizecrew.lab.evening import BOUT, SERIES, Ladder, Rung, Search
from prizecrew.lab.intervals import proportion
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Workers, unheard

RELIEF = {"name": "Relief", "fleet": "Reaver (gargoyle)", "edge": "west", "arrives_in_turn": 2}
POST = {"name": "Post", "fleet": "Ear (watchtower)", "x": 20}
QUICK = {"seed": 3, "workers": 1}


def raid(first=None, second=None, **top):
    goals = [{"goal": "destroy", "ships": "Ear"}, {"goal": "protect", "ships": "Reaver", "points": 50}]
    ours = {"name": "Raiders", "fleet": "2 kobold", "x": -10, "course": 3, "group": [RELIEF], "objective": goals}
    theirs = {"name": "Guard", "fleet": "tibet", "x": 14, "course": 9, "group": [POST]}
    terrain = [{"kind": "asteroid", "name": "Rock", "x": 0, "y": 9}]
    sides = [ours | (first or {}), theirs | (second or {})]
    return scenario_from_record({"name": "Raid", "turns": 6, "terrain": terrain, "side": sides} | top)


def test_objectives_are_counted_as_each_battle_settles_them():
    result = prizecrew.playtest(scenario=raid(), battles=24, **QUICK)
    ends = [prizecrew.battle(scenario=raid(), seed=3, number=number).state.sides[0].standing for number in range(24)]
    met = [sum(end[place] == MET for end in ends) / 24 for place in (0, 1)]
    assert [each["met"]["value"] for each in result.to_json()["objectives"]] == met
    assert any(0 < share < 1 for share in met)
    assert "Raiders: destroy or take Ear" in repr(result)
    report = result.html()
    assert 'class="asteroid ' in report and "A ring is a station." in report


def test_a_refit_reaches_every_group_of_the_side_and_keeps_the_names_that_objectives_use():
    named_by_class = raid({"objective": [{"goal": "protect", "ships": "gargoyle"}]})
    before, after = (matchup(None, None, seed=1, scenario=named_by_class, refit=it) for it in (None, "emp:beam"))
    assert all(design.count("emp_battery") for design in before.engagement.groups[0][1].designs)
    assert not any(design.count("emp_battery") for design in after.engagement.forces[0].designs)
    assert after.engagement.mustered.sides[0].mission.aims[0].ships == [2]


def test_a_price_draws_only_what_the_scenario_leaves_free():
    scenario = raid({"fleet": "Flag (troll), 2 gargoyle", "objective": [{"goal": "protect", "ships": "Flag"}]})
    trials = trials_for("emp_battery", None, None, None, {"scenario": scenario, "seed": 1})
    for number in range(4):
        names = trials.matchup_of(number).engagement.ship_names
        assert {"Flag", "Reaver", "Ear"} <= set(names)


@pytest.mark.parametrize(
    ("first", "run", "said"),
    [
        ({"damage": "1 hull"}, lambda **it: prizecrew.price("emp_battery", **it), "they all start damaged"),
        ({"damage": "1 hull"}, lambda **it: prizecrew.ship_search(points=100, **it), "a ship search puts other ships"),
        (
            {"fleet": "Flag (troll)", "objective": [{"goal": "protect", "ships": "Flag"}]},
            lambda **it: prizecrew.price("emp_battery", **it),
            "needs every ship",
        ),
        (
            {"fleet": "orc:300", "group": [RELIEF | {"fleet": "orc:200"}], "objective": []},
            lambda **it: prizecrew.playtest(redraw=True, **it),
            "only a side's first group is redrawn",
        ),
        (
            {"objective": [{"goal": "get_away", "edge": "east"}]},
            lambda **it: prizecrew.playtest(options="table_edge=floating", **it),
            "which a floating table lacks",
        ),
    ],
)
def test_what_a_run_cannot_do_with_a_scenario_is_refused_by_name(first, run, said):
    with pytest.raises(InputError, match=said):
        run(scenario=raid(first), **QUICK)


@pytest.mark.slow
def test_a_verdict_is_not_checked_on_a_table_without_the_edges_that_its_scenario_uses():
    checks = prizecrew.playtest(scenario=raid(), battles=1000, **QUICK).to_json()["checks"]
    assert "fleet_morale" in str(checks) and "table_edge" not in str(checks)


@pytest.mark.slow
def test_an_uneven_match_is_evened_and_its_file_plays_as_it_was_measured(tmp_path):
    found = prizecrew.even("2 tibet", "4 tibet", within="3%", **QUICK)
    assert found.as_written.score.high < 0.2
    fair = prizecrew.check("4 tibet").fleet_points
    assert found.is_even and found.crossing[0] < fair < found.crossing[1]
    (file,) = found.save(tmp_path / "even.toml")
    again = prizecrew.playtest(scenario=file, battles=found.best.totals.battles, checks=False, **QUICK)
    assert again.totals.score == found.score


@pytest.mark.slow
def test_the_even_command_finds_a_turn_of_arrival(cli, tmp_path):
    asked = ["even", "--scenario", "colony", "--group", "relief", "--vary", "arrival", "--within", "10%", "--most", 9]
    found = cli(*asked, "--seed", 1, "--workers", 1, "--out", tmp_path / "colony.toml", "--json").json
    relief = next(it for it in scenario_from_text(found["scenario_file"]).sides[0].groups if it.group == "Relief")
    assert relief.arrives_in_turn == found["value"] <= 9
    assert (tmp_path / "colony.toml").read_text("utf-8") == found["scenario_file"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"group": "Releif"}, "did you mean 'Relief'"),
        ({"group": "Post"}, "only stations"),
        ({"group": "2.2", "vary": "arrival"}, "BASE-2"),
        ({"vary": "speed"}, "points"),
        ({"least": 500, "most": 100}, "the least points"),
    ],
)
def test_what_cannot_be_evened_is_refused_before_any_battle(asked, said):
    with pytest.raises(InputError, match=said):
        prizecrew.even(scenario=raid(), progress=pytest.fail, **asked)


@dataclass(frozen=True)
class Coins(Ladder):
    """The first side's chance rises with the value, and is a half at 20.5."""

    seed: int = 0

    def wins(self, place, trial, battles):
        value, random = (place or 0), Random(f"{self.seed} {place} {trial}")
        return sum(random.random() < 0.5 + (value - 20.5) / 50 for _ in range(battles))

    def bout(self, place, trial):
        return self.wins(place, trial, BOUT)

    def series(self, place, trial):
        totals, wins = Totals(), self.wins(place, trial, SERIES)
        totals.sums.update({"battles": SERIES, "wins0": wins, "wins1": SERIES - wins})
        return totals

    def score(self, totals):
        return proportion(totals.sums["wins0"], totals.sums["battles"])


def test_both_intervals_hold_the_truth_as_often_as_they_claim():
    rungs = tuple(Rung(value, SimpleNamespace(seed=0)) for value in range(41))
    runs = [
        Search(Coins(0, 0, "points", rungs, rungs[0], seed), 3000, 384).run(Workers(1), unheard) for seed in range(200)
    ]
    assert sum(run.score.holds(0.5 + (run.value - 20.5) / 50) for run in runs) >= 182
    assert sum((run.crossing[0] or 0) < 20.5 < (run.crossing[1] or 40) for run in runs) >= 182
    assert sum(abs(run.value - 20.5) <= 2.5 for run in runs) >= 180


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ambush", "colony", "cutout", "duel", "homeward", "outpost", "salvage"])
def test_the_scenarios_that_teach_are_even(name):
    result = prizecrew.playtest(scenario=name, battles=1500, seed=2, checks=False, workers=1)
    assert 0.4 <= result.totals.score.value <= 0.6


def test_even_refuses_terms_that_its_file_could_not_hold():
    with pytest.raises(prizecrew.InputError, match="starts off the 72 by 48 table"):
        prizecrew.even(scenario="convoy", options="table_edge=leave", within="10%", workers=1)
