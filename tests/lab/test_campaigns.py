"""Whole campaigns in the lab."""

import pytest

import prizecrew
from prizecrew.lab.campaigns import seed_of

SHORT = {"weeks": 4, "last_battle": 800}


def test_the_lab_plays_the_very_campaign_that_a_player_would():
    result = prizecrew.playtest_campaign(campaigns=1, economy=SHORT, seed=7, workers=1)
    game = prizecrew.new_campaign(seed=seed_of(7, 0), economy=SHORT)
    game.auto()
    found = [result.mean(name).value for name in ("won", "battles", "colonies")]
    assert found == [game.books.outcome == "won", game.books.battles, len(game.books.colonies)]


@pytest.mark.slow
def test_the_result_is_the_same_on_any_number_of_workers():
    one, two = (prizecrew.playtest_campaign(campaigns=300, seed=1, workers=workers) for workers in (1, 2))
    assert (one.sums, two.run.workers) == (two.sums, 2)
    assert 0.4 < one.mean().value < 0.6


@pytest.mark.slow
def test_no_one_kind_of_prey_will_do():
    result = prizecrew.playtest_campaign(campaigns=100, policy="sensible,turtle,pirate,guardian", seed=1)
    assert all(result.lead("won", row).high < 0 for row in (1, 2, 3))


def test_the_command_compares_economies_and_writes_a_report(cli, tmp_path):
    (economy := tmp_path / "short.toml").write_text("weeks = 2", encoding="utf-8")
    options = ["-n", 3, "--economy", economy, "--against", "grant=100", "--report", tmp_path / "a.html", "--seed", 1]
    usual, rich = cli("campaign", "playtest", *options, "--json").json["rows"]
    assert rich["wealth"]["value"] > usual["wealth"]["value"]
    assert "grant=100" in (tmp_path / "a.html").read_text(encoding="utf-8")
