import json
from random import Random

import pytest

import prizecrew
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.lab.pricing.subjects import SystemSubject

HOUSE = prizecrew.rules(
    {
        "systems": {
            "namesake": {"like": "beam"},
            "dud": {"like": "beam", "fires": "none"},
            "twin_beam": {"like": "beam", "fires": {"multiplier": 2}},
            "monster": {"category": "weapon", "mass": 300, "arcs": 1, "fires": {"type": "projectile"}},
            "gift": {"like": "beam", "points_per_mass": 0},
        }
    }
)


def near(estimate, truth):
    """Within three standard errors, so that one change to the engine in twenty does not fail a test by chance."""
    return abs(estimate.value - truth) <= 1.5 * estimate.margin


@pytest.mark.parametrize("kind", ["emp_battery", "k_gun", "pulse_torpedo", "salvo_missile_launcher", "twin_beam"])
@pytest.mark.parametrize("share", [None, 0.5])
def test_a_twin_has_the_same_mass_of_beams(kind, share):
    navies = {name: Navy(name).designs for name in ("ORC", "NAC", "FSE", "KV")}
    subject = SystemSubject.of(HOUSE.kinds[kind], HOUSE, navies, share, 3)
    for seed in range(5):
        lineup = subject.lineup(1000, subject.share, Random(seed))
        assert lineup.stake > 0 and 0 < lineup.share <= 1
        assert not any(design.count(kind) for design in lineup.twin.designs)
        for ships in zip(lineup.carrier.designs, lineup.twin.designs, lineup.silenced.designs, strict=True):
            assert len({cost(design, subject.rules.kinds).mass for design in ships}) == 1
        if kind == "emp_battery":
            assert subject.points(lineup.carrier) == subject.points(lineup.twin)


@pytest.mark.parametrize("kind", ["scattergun", "fighter_bay", "full_streamlining"])
def test_a_system_that_few_ships_have_room_for_always_finds_a_fleet(kind):
    navies = {name: Navy(name).designs for name in ("ORC", "NSL", "KV")}
    subject = SystemSubject.of(HOUSE.kinds[kind], HOUSE, navies, None, 3)
    assert all(subject.lineup(600, 0.25, Random(seed)).stake > 0 for seed in range(10))


@pytest.mark.slow
def test_a_beam_under_another_name_is_worth_a_beam():
    result = prizecrew.price("namesake", options=HOUSE, battles=3000, seed=1, workers=1)
    assert near(result.overall.worth, 1) and near(result.beam_dice, 1)
    assert result.overall.worth.margin < 0.4
    assert ("fairly priced" in str(result)) == result.overall.worth.holds(1)


@pytest.mark.slow
def test_a_dud_is_worth_no_dice_and_double_dice_are_worth_more():
    dud, double = (
        prizecrew.price(kind, options=HOUSE, battles=6000, seed=1, workers=1) for kind in ("dud", "twin beam")
    )
    assert near(dud.beam_dice, 0) and dud.interval[1] < 0
    assert double.beam_dice.low > 1.3 and double.interval[0] > 1.5


@pytest.mark.slow
def test_the_same_on_any_number_of_workers(sharing):
    one, two = (prizecrew.price("emp", within=0.5, seed=1, workers=count) for count in (1, 2))
    assert (one.overall, one.breakdown, one.totals) == (two.overall, two.breakdown, two.totals)
    assert one.overall.worth.margin <= 0.5


@pytest.mark.slow
def test_a_design_with_its_guns_taken_off_is_overpriced(cli, tmp_path):
    path = tmp_path / "barge.toml"
    path.write_text('name = "Barge"\nmass = 40\nhull = 12\nthrust = 4\nfire_controls = 1\n', encoding="utf-8")
    record = cli("price", path, "-n", 2400, "--seed", 1, "--opponents", "nac, ESU", "--json").json
    assert record["interval"][0] < record["worth"] < record["interval"][1] < 0.8
    assert (record["beam_dice"], record["opponents"]) == (None, ["NAC", "ESU"])


@pytest.mark.slow
def test_the_breakdown_and_the_report(cli, tmp_path):
    record = cli("price", "emp_battery", "-n", 25_000, "--seed", 1, "--json", "--report", tmp_path / "p.html").json
    assert {key: len(rows) for key, rows in record["breakdown"].items()} == {
        **{"opponent": 6, "screens": 3, "enemy_size": 3, "own_size": 3, "share": 4}
    }
    assert record["points"]["value"] == pytest.approx(record["points"]["list"] * record["worth"])
    assert "_silent" not in json.dumps(record)
    page = (tmp_path / "p.html").read_text(encoding="utf-8")
    assert record["verdict"] in page and "Dice denied" in page and "A typical loss" in page


@pytest.mark.parametrize(
    ("subject", "more", "message"),
    [
        ("emp_batery", {}, "did you mean 'emp_battery'"),
        ("gargoil", {}, "did you mean 'Gargoyle'"),
        ("nova cannon", {}, "does not play"),
        ("screen", {}, "edit its file"),
        ("monster", {}, "too heavy"),
        ("gift", {}, "costs nothing"),
        ("emp", {"carriers": "kv"}, "no beam of class 2"),
        ("emp", {"opponents": "nac, eus"}, "did you mean 'ESU'"),
        ("emp", {"share": "0"}, "from 5% to 100%"),
        ("emp", {"battles": 10}, "from 3,000"),
        ("emp", {"cancel": lambda: True}, "a price needs 3,000"),
    ],
)
def test_bad_input(subject, more, message):
    with pytest.raises(prizecrew.InputError, match=message):
        prizecrew.price(subject, options=HOUSE, **more)
