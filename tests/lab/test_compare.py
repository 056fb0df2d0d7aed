import pytest

import prizecrew

FLEETS = ("gargoyle, hobgoblin", "tibet, novgorod")


def test_each_arm_is_the_playtest_of_the_same_seed():
    result = prizecrew.compare(*FLEETS, refit="emp:beam", battles=40, seed=5)
    before = prizecrew.playtest(*FLEETS, battles=40, seed=5).totals
    after = prizecrew.playtest(prizecrew.refit(FLEETS[0]), FLEETS[1], battles=40, seed=5).totals
    assert (result.totals.before, result.totals.after) == (before, after)
    assert result.difference.value == pytest.approx(after.score.value - before.score.value)


def test_a_change_that_touches_no_battle_is_a_tie_but_not_an_exact_one():
    result = prizecrew.compare("tibet", "volga", with_options="emp_cap=5", battles=40, seed=1)
    assert result.tie and result.difference.value == 0 < result.difference.margin
    assert str(result).startswith("A tie: with emp_cap=5")


@pytest.mark.slow
def test_it_stops_at_the_same_battle_on_any_number_of_workers(sharing):
    one, two = (prizecrew.compare(*FLEETS, refit="emp:beam", within="3%", seed=1, workers=n) for n in (1, 2))
    assert one.totals == two.totals
    assert 0.025 < one.difference.margin <= 0.03
    assert not one.tie


@pytest.mark.slow
def test_pairing_narrows_the_interval():
    result = prizecrew.compare(*FLEETS, with_options="emp_cap=4", battles=2000, seed=1, workers=1)
    assert result.difference.margin < result.totals.before.score.margin


@pytest.mark.parametrize("change", [{"with_price": "emp=-3"}, {"with_fleet": "orc:500"}])
def test_fleets_are_redrawn_when_a_budget_buys_something_else(change):
    record = prizecrew.compare("orc:400", "esu:400:1", battles=4, seed=1, **change).to_json()
    assert record["before"]["redrawn"] == record["after"]["redrawn"] == [True, False]


def test_a_lower_price_buys_more():
    pair = prizecrew.compare("orc:900", "esu:900", with_price={"emp": -3}, battles=1, seed=1).matchups
    before, after = (
        sum(design.mass for n in range(20) for design in arm.single(n).engagement.fleets[0].designs)
        for arm in (pair.before, pair.after)
    )
    assert after > 1.1 * before


@pytest.mark.parametrize(
    ("arguments", "change"),
    [
        (["--refit", "EMP to beams"], "each EMP battery refitted as beam"),
        (["--with-captains", "charger"], "charger commanding ORC"),
        (["--with-captains", "veteran,random"], "random commanding ESU"),
        (["--with-option", "cripples=escape"], "cripples=escape"),
        (["--with-fleet", "fomor"], "Fomor in place of Gargoyle, Hobgoblin"),
        (["--with-scenario", "reaver"], "the scenario"),
    ],
)
def test_the_command_names_the_change(cli, arguments, change):
    record = cli("compare", *FLEETS, *arguments, "-n", 4, "--json").json
    assert record["change"].startswith(change)
    assert record["interval"][0] < record["difference"] < record["interval"][1]
    assert (record["pairs"], record["battles"]) == (4, 8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a change"),
        (["--with-option", "emp_cap=3"], "changes nothing"),
        (["--with-captains", "Veteran"], "changes nothing"),
        (["--with-fleet", "Gargoyle, 1 hobgoblin"], "changes nothing"),
        (["--refit", "emp"], "old:new"),
        (["--refit", "torpedo:beam"], "has no pulse torpedo"),
        (["--with-price", "emp=0.5"], "only from a budget"),
        (["--with-price", "emp"], "such as emp=0.5"),
        (["--with-price", "emp=nan"], "a price must be from"),
    ],
)
def test_bad_input(cli, arguments, message):
    ran = cli("compare", *FLEETS, "-n", 2, *arguments)
    assert ran.code == 2
    assert message in ran.err
