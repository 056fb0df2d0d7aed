from dataclasses import replace
from random import Random

import pytest

import prizecrew
from prizecrew.api.prices import trials_for
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.pricing.subjects import SystemSubject
from prizecrew.lab.pricing.yardstick import Yardstick

HOUSE = prizecrew.rules(
    {
        "systems": {
            "namesake": {"like": "beam"},
            "dud": {"like": "beam", "fires": "none"},
            "twin_beam": {"like": "beam", "fires": {"multiplier": 2}},
            "monster": {"category": "weapon", "mass": 300, "arcs": 1, "fires": {"type": "projectile"}},
            "lance": {"category": "weapon", "mass": 6, "arcs": 3, "fires": {"type": "beam", "dice": [3, 2, 1]}},
            "gift": {"like": "beam", "points_per_mass": 0},
        }
    }
)


def near(estimate, truth):
    """Within three standard errors, so that one change to the engine in twenty does not fail a test by chance."""
    return abs(estimate.value - truth) <= 1.5 * estimate.margin


def emp_as(mass=1, **fires):
    mounts = [(2, 3, 2), (2, 6, 4), (3, 3, 6)]
    mounts = [{"class": rating, "arcs": arcs, "mass": int(mass * each)} for rating, arcs, each in mounts]
    return {"systems": {"emp_battery": {"mounts": mounts, "fires": fires}}}


def trials_of(subject, **given):
    return trials_for(subject, None, None, None, {"seed": 1, **given})


def mass_of(designs):
    return sum(cost(design, HOUSE.kinds).mass for design in designs)


@pytest.mark.parametrize("kind", ["emp_battery", "k_gun", "pulse_torpedo", "salvo_missile_launcher", "pds", "lance"])
@pytest.mark.parametrize("share", [None, 0.5])
def test_a_twin_has_the_same_mass_of_beams_and_no_more_of_class_1(kind, share):
    navies = {name: Navy(name).designs for name in ("ORC", "NAC", "FSE", "KV")}
    subject = SystemSubject.of(HOUSE.kinds[kind], HOUSE, navies, share, 3)
    lineups = [subject.lineup(seed % len(subject.navies), 1000, Random(seed)) for seed in range(60)]
    for lineup in lineups:
        assert lineup.stake > 0 and 0 < lineup.share <= 1
        for twin, silenced in zip(lineup.twin, lineup.silenced, strict=True):
            assert all(each.kind == "beam" and each.rating > 1 for each in twin.systems if each not in silenced.systems)
        if kind == "emp_battery":
            assert subject.points(lineup.carrier) == subject.points(lineup.twin)
    carried, beams = (
        sum(mass_of(getattr(each, arm)) - mass_of(each.silenced) for each in lineups) for arm in ("carrier", "twin")
    )
    assert beams == pytest.approx(carried, rel=0.05)


@pytest.mark.parametrize(
    ("dice", "classes"), [([1], {2}), ([4, 2], {2}), ([1, 1], {2, 3}), ([3, 2, 1], {3}), ([1] * 8, {4})]
)
def test_the_yardstick_goes_by_range(dice, classes):
    rules = prizecrew.rules({"systems": {"emp_battery": {"fires": {"dice": dice}}}})
    assert Yardstick(rules.kinds["emp_battery"], rules).beam_classes(find_design("gargoyle")) == classes


@pytest.mark.parametrize("number", range(6))
def test_one_weapon_written_two_ways_is_fitted_alike(number):
    light, double, published = (
        trials_of("emp", options=rules).draw(number) for rules in (emp_as(0.5), emp_as(multiplier=2), None)
    )
    for ours, theirs, stock in zip(light[3], double[3], published[3], strict=True):
        assert ours.twin == theirs.twin == stock.twin and ours.stake == theirs.stake
        assert [each.count("emp_battery") for each in ours.carrier] == [
            2 * each.count("emp_battery") for each in theirs.carrier
        ]
    assert [each.name for each in light[1]] == [each.name for each in published[1]]


def test_a_heavier_weapon_stays_on_the_classes_that_have_room_for_it():
    subject = trials_of("emp", options=emp_as(2)).subject
    assert list(subject.navies) == ["ORC"]
    for design in map(subject.fitted, subject.navies["ORC"]):
        assert design.count("emp_battery") == 1 and cost(design, subject.rules.kinds).mass <= design.mass


def test_trials_do_not_depend_on_their_batches():
    trials = replace(trials_of("emp"), battles=2)
    assert repr(trials(0, 3)[0][2:]) == repr(trials(1, 3)[0])


@pytest.mark.parametrize("kind", ["scattergun", "fighter_bay", "full_streamlining"])
def test_a_system_that_few_ships_have_room_for_always_finds_a_fleet(kind):
    navies = {name: Navy(name).designs for name in ("ORC", "NSL", "KV")}
    subject = replace(SystemSubject.of(HOUSE.kinds[kind], HOUSE, navies, None, 3), share=0.25)
    assert all(subject.lineup(0, 600, Random(seed)).stake > 0 for seed in range(10))


LATER = [kind for kind in PUBLISHED.values() if kind.listing.supplement and kind.category != "crew"]


@pytest.mark.parametrize("kind", [kind.name for kind in LATER if kind.name not in BUILT_IN_NAMES])
def test_every_later_system_is_fitted_legally_and_fights(kind):
    trials = replace(trials_of(kind), battles=1, silenced_battles=0)
    phalon = kind in ("pulser", "plasma_bolt_launcher", "vapour_shroud")
    assert list(trials.subject.navies) == (["PH"] if phalon else ["ORC", "NAC", "NSL", "FSE", "ESU"])
    for lineup in (lineup for number in range(6) for lineup in trials.draw(number)[3]):
        assert any(each.count(kind) for each in lineup.carrier) and not any(each.count(kind) for each in lineup.twin)
        assert not any(map(faults, lineup.carrier))
    assert all(row.stake > 0 for row in trials(0, 1)[0])


@pytest.mark.parametrize(
    ("kind", "navy"), [("emp_battery", "rav"), ("emp_projector", "rav"), ("close_pulser", "ph"), ("mt_missile", "ph")]
)
def test_the_ravagers_and_phalons_can_be_the_carriers(kind, navy):
    for number in range(4):
        for lineup in trials_for(kind, navy, None, None, {"seed": 1}).draw(number)[3]:
            assert {each.faction for each in lineup.carrier} == {navy.upper()} and lineup.stake > 0
            assert not any(map(faults, lineup.carrier))
    assert list(trials_of("emp").subject.navies) == ["ORC"]


def test_a_scenario_gives_the_subject_the_side_that_has_it():
    for kind, side in (("emp", "ORC"), ("k_gun", "Kra'Vak")):
        trials = trials_of(kind, scenario="incursion")
        assert (trials.scenario.sides[0].name, list(trials.subject.navies)) == (side, [side])


def test_a_scenarios_fleet_is_scaled_with_its_mix_of_ships():
    subject = trials_of("emp", scenario="incursion").subject
    own = list(subject.navies["ORC"])
    assert len(own) == 6 and subject.lineup(0, subject.points(own), Random(1)).carrier == own
    ships = [each for seed in range(200) for each in subject.lineup(0, 1.5 * subject.points(own), Random(seed)).carrier]
    assert all(ships.count(each) / 200 == pytest.approx(1.5 * own.count(each), abs=0.15) for each in own)


def test_a_convoy_keeps_its_merchants_whoever_escorts_it():
    for opponents in (None, "esu"):
        enemy = trials_for("emp", None, opponents, None, {"scenario": "convoy"}).draw(0)[1]
        assert sum(each.merchant for each in enemy) == 6
        assert {each.faction for each in enemy if not each.merchant} == {"ESU" if opponents else "NAC"}


@pytest.mark.slow
def test_a_convoy_raid_has_a_price():
    result = prizecrew.price("dud", options=HOUSE, scenario="convoy", battles=3000, seed=1, workers=1)
    assert result.overall.bounded and not result.at_list.face_to_face
    assert "scenario's own opponent" in " ".join(str(result).split())


@pytest.mark.slow
def test_a_beam_under_another_name_is_worth_a_beam():
    result = prizecrew.price("namesake", options=HOUSE, battles=3000, seed=1, workers=1)
    assert near(result.overall.worth, 1) and near(result.beam_dice, 1)
    assert result.overall.worth.margin < 0.5 and 2900 < result.battles <= 3000 and near(result.at_list.score, 0.5)
    fair = replace(result, overall=replace(result.overall, worth=Estimate(1, 0.9, 1.1)))
    for score, margin, confirmed in ((0.48, 0.015, True), (0.42, 0.1, None), (0.35, 0.05, False)):
        matched = replace(fair, at_list=replace(fair.at_list, score=Estimate(score, score - margin, score + margin)))
        assert matched.confirmed is confirmed
        assert ("a direct match disagrees" in matched.summary.verdict) == (confirmed is False)
    for high, said in ((0.5, "may"), (-0.1, "would")):
        poor = replace(result, overall=replace(result.overall, worth=Estimate(-0.2, -0.9, high)))
        assert f"It {said} be a poor buy" in " ".join(poor.summary.findings)
    # The ORC's carriers fire EMP too, which is beside the point.
    assert result.totals.sums["emp_attacks0"] and "EMP" not in str(result)


@pytest.mark.slow
def test_a_dud_is_worth_no_dice_and_double_dice_are_worth_more():
    dud, double = (
        prizecrew.price(kind, options=HOUSE, battles=6000, seed=1, workers=1) for kind in ("dud", "twin beam")
    )
    assert near(dud.beam_dice, 0) and dud.interval[1] < 0
    assert (dud.judgement, dud.confirmed, double.judgement, double.confirmed) == (
        "overpriced",
        True,
        "underpriced",
        True,
    )
    assert near(dud.at_worth.score, 0.5) and near(double.at_worth.score, 0.5)
    assert "to make up for it" in dud.summary.verdict and "times" not in " ".join(
        [dud.summary.verdict, *dud.summary.findings]
    )
    assert double.beam_dice.low > 1.3 and double.interval[0] > 1.5


@pytest.mark.slow
def test_the_same_on_any_number_of_workers(sharing):
    one, two = (prizecrew.price("emp", within=0.5, seed=1, workers=count) for count in (1, 2))
    for part in ("overall", "breakdown", "totals", "at_list", "at_worth"):
        assert getattr(one, part) == getattr(two, part)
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
    record = cli("price", "emp_battery", "-n", 20_000, "--seed", 1, "--json", "--report", tmp_path / "p.html").json
    assert {key: len(rows) for key, rows in record["breakdown"].items()} == {
        **{"opponent": 6, "screens": 3, "enemy_size": 3, "own_size": 3, "share": 4}
    }
    assert record["points"]["value"] == pytest.approx(record["points"]["list"] * record["worth"])
    assert record["matches"]["at_worth"]["price"] == record["worth"] and 19_700 < record["battles"] <= 20_000
    page = (tmp_path / "p.html").read_text(encoding="utf-8")
    assert record["verdict"] in page and "Dice denied" in page and "A typical loss" in page


@pytest.mark.parametrize(
    ("subject", "more", "message"),
    [
        ("emp_batery", {}, "did you mean 'emp_battery'"),
        ("gargoil", {}, "did you mean 'Gargoyle'"),
        ("nova cannon", {}, "does not play"),
        ("screen", {}, "one of a design's own figures"),
        ("advanced screen", {}, "the advanced screen is one of a design's own figures"),
        ("marines", {}, "the marine party has no mass"),
        ("dcp", {}, "the damage control party has no mass"),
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
