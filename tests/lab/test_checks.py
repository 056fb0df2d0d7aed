"""What a playtest's verdict depends on. Stand-in captains make each answer certain, however the bots fight."""

import re
from dataclasses import replace
from random import Random
from statistics import fmean
from unittest.mock import patch

import pytest

import prizecrew
from prizecrew.fullthrust.captains.roster import CAPTAINS, DOCTRINES
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.lab import checks
from prizecrew.lab.intervals import proportion
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Workers

MEETING = prizecrew.scenario("meeting")
# Halted, face to face and within range.
DUEL = replace(
    MEETING,
    turns=12,
    sides=tuple(
        replace(role, x=(x, x), velocity=(0, 0), course_spread=0)
        for role, x in zip(MEETING.sides, (-2, 2), strict=True)
    ),
)


class Gunner(Captain):
    def aim(self, battle, ship):
        prizecrew.Veteran().aim(battle, ship)


@pytest.fixture(autouse=True)
def short_runs_are_checked(monkeypatch):
    monkeypatch.setattr("prizecrew.lab.playtest.FEWEST_BATTLES", 40)


@pytest.fixture
def doctrines(monkeypatch):
    monkeypatch.setitem(CAPTAINS, "idle", Captain)
    monkeypatch.setitem(CAPTAINS, "gunner", Gunner)
    with patch.dict(checks.WAYS, idle="holding its fire", gunner="firing", clear=True):
        yield


def duel(first="gargoyle", second="tibet", **given):
    return prizecrew.playtest(first, second, **{"scenario": DUEL, "battles": 40, "seed": 1, "workers": 1} | given)


def settings(result):
    return [(each.topic, each.setting) for each in result.checks.found if each.side is None]


def test_every_doctrine_is_a_captain():
    assert DOCTRINES.keys() <= CAPTAINS.keys()


def test_a_doctrine_that_overturns_the_verdict_is_found_and_told(doctrines):
    result = duel("tibet", "tacoma", captains=(Captain, "gunner"), battles=400)
    better, worse, table, _ = result.to_json()["checks"]["found"]
    assert (better["setting"], better["side"], better["matters"], better["overturns"]) == ("gunner", 0, True, True)
    assert (worse["setting"], worse["side"], worse["matters"]) == ("idle", 1, False)
    assert (table["change"]["value"], table["tie"]) == (pytest.approx(0), True)
    for shown in (" ".join(str(result).split()), result.html()):
        assert "The verdict is overturned with ESU firing." in shown
        assert re.search(r"here, but \d+% to \d+% with ESU firing", shown)
        assert "No other doctrine that was tried did clearly better for NAC." in shown
        assert "On a fixed 72 by 48 mu table" in shown


def test_the_main_run_is_the_same_without_them_and_on_any_number_of_workers(sharing):
    alone, shared, unchecked = (duel(**given).to_json() for given in ({}, {"workers": 2}, {"checks": False}))
    assert (alone["checks"]["status"], unchecked["checks"]["status"], shared["workers"]) == ("done", "off", 2)
    assert alone["checks"] == shared["checks"]
    assert {key for key in alone if alone[key] != unchecked[key]} == {"checks", "seconds"}


def test_each_ruling_is_turned_the_other_way_where_that_makes_sense():
    assert settings(duel()) == [("table_edge", "leave"), ("fleet_morale", "off")]
    assert settings(duel(options="table_edge=may_return, fleet_morale=off")) == [("table_edge", "floating")]
    crossing = replace(DUEL, sides=(replace(DUEL.sides[0], jump_line=40), DUEL.sides[1]))
    assert settings(duel(scenario=crossing)) == [("fleet_morale", "off")]


def test_fleets_that_are_redrawn_are_checked_too():
    assert duel("orc:150", redraw=True).checks.status == "done"


def test_a_short_or_stopped_run_says_so(cli):
    assert "too short to check" in " ".join(str(duel(battles=39)).split())
    assert "to check" not in cli("playtest", "gremlin", "lenov", "-n", 2, "--no-checks").out
    heard = []
    stopped = duel(progress=lambda *told: heard.append(told), cancel=lambda: bool(heard) and heard[-1][0] > 40)
    assert (stopped.battles, stopped.checks.status, stopped.run.interrupted) == (40, "stopped", True)
    assert "stopped before it could check" in stopped.html()


def test_progress_counts_the_checks_and_never_goes_back():
    heard = []
    duel(progress=lambda *told: heard.append(told))
    assert heard == sorted(heard) and heard[-1] == (50, 50) and {expected for _, expected in heard} == {50}


class Coin:
    """In place of a matchup's battles: every variant is an even match, and `long` battles take four times as long."""

    def __init__(self, matchup):
        self.matchup = matchup

    def __call__(self, start, stop):
        name = f"{self.matchup.seed} {self.matchup.captains} {self.matchup.engagement.options}"
        totals = Totals(stop - start)
        totals.sums["ship_turns"] = (stop - start) * (40 if "long" in name else 10)
        return [float(Random(f"{name} {number}").random() < 0.5) for number in range(start, stop)], totals


def test_a_race_among_equals_flatters_nobody_and_keeps_to_its_share(monkeypatch):
    monkeypatch.setattr(checks, "Scored", Coin)
    monkeypatch.setattr(checks, "WAYS", dict.fromkeys(["long", *"abcde"], ""))
    matchup, gains = duel(battles=1).matchup, []
    for seed in range(40):
        scores, totals = Coin(replace(matchup, seed=seed))(0, 2000)
        totals.sums["lead"] = 2 * sum(scores) - 2000
        found = checks.Inquiry(totals, scores, Workers(1), lambda share: None).run(replace(matchup, seed=seed))
        assert 0.2 < found.ship_turns / totals.sums["ship_turns"] <= 0.25
        gains += [found.found[0].change.value, -found.found[1].change.value]
    # The winners' own heats would give about 0.1.
    assert abs(fmean(gains)) < 0.02


@pytest.mark.parametrize(("old", "new", "in_step"), [(0.5, 0.5, 0), (0.3, 0.45, 0.5), (0.3, 0.9, 0.9), (0.97, 0.9, 1)])
def test_the_interval_holds_the_true_change(old, new, in_step):
    random, held = Random(1), 0
    for _ in range(400):
        luck = [random.random() for _ in range(600)]
        before = [float(each < old) for each in luck]
        after = [float((each if random.random() < in_step else random.random()) < new) for each in luck[:60]]
        held += checks.change(before[:60], after, proportion(sum(before), 600)).holds(new - old)
    assert held / 400 > 0.92
