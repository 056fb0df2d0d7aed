"""The search for ships: what it drafts, where its designs fight, and what it reports."""

import re
import tomllib
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import prizecrew
from prizecrew.api.arenas import arena
from prizecrew.api.ship_searches import wanted
from prizecrew.formats.wants import carried
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.lab.designing.arena import BOUT, Entry
from prizecrew.lab.designing.drafting import Drafter
from prizecrew.lab.designing.wants import Item, armament
from prizecrew.lab.tally import HUNDREDTHS

SMALL = {"battles": 1000, "within": "15%", "seed": 1, "workers": 1}
HOUSE = Path(__file__).parents[2] / "examples/house-rules.toml"


def wants(points=200, options=None, carry="", without="", thrust=None, navy=None):
    return wanted(prizecrew.rules(options).kinds, points, carry, without, thrust, navy)


def drafts(count=25, **asked):
    """New designs, and a line of descent from them. All must be legal and within the price."""
    drafter = Drafter(sought := wants(**asked), Random(1))
    designs = list(filter(None, (drafter.fresh() for _ in range(count))))
    for _ in range(count):
        designs += filter(None, [drafter.child(designs[-1], designs[0])])
    assert len(designs) > count
    for design in designs:
        checked = prizecrew.check(design, asked.get("options"))
        assert not checked.errors and 0.93 * sought.points - 3 <= checked.fleet_points <= sought.points
    return designs


def kinds_in(designs):
    return {fitting.kind for design in designs for fitting in design.systems}


def share(design, kind):
    masses = armament(design, PUBLISHED)
    return sum(mass for (name, _), mass in masses.items() if name == kind) / masses.total()


@pytest.mark.parametrize("points", [25, 200, 900])
def test_drafts_are_armed_and_carry_only_what_plays(points):
    designs = drafts(points=points)
    assert all(armament(each, PUBLISHED) and each.ftl and each.thrust >= 2 and each.fire_controls for each in designs)
    assert all(PUBLISHED[kind].has_effect and not PUBLISHED[kind].listing.supplement for kind in kinds_in(designs))


def test_house_rules_add_kinds_and_change_prices():
    found = kinds_in(drafts(60, options=HOUSE))
    assert {"ion_lance", "mass_driver"} <= found and "flag_bridge" not in found
    drafts(10, options={"systems": {"hull": {"points_per_mass": 3.5}, "drive": {"percent": 8}}})


def test_what_is_asked_for_is_carried():
    for design in drafts(
        carry="emp, 2 pds, screen, cargo 4", without="fighter bay, class 2 emp, armour, ftl", thrust=5
    ):
        assert share(design, "emp_battery") >= 0.25 and design.count("pds") >= 2 and design.screens
        assert sum(each.size for each in design.systems if each.kind == "cargo") >= 4
        assert not (design.count("fighter_bay") or design.armour or design.ftl) and design.thrust >= 5
        assert ("emp_battery", 2) not in armament(design, PUBLISHED)
    assert all(set(armament(each, PUBLISHED)) == {("beam", 3)} for each in drafts(10, carry="class 3 beam 100%"))
    assert {each.tech for each in drafts(10, carry="k-gun")} == {"kravak"}
    assert all(each.count("pulser") for each in drafts(10, carry="pulser"))


@pytest.mark.parametrize("navy", ["orc", "nsl", "fse", "kv"])
def test_a_style_keeps_to_its_navys_systems_and_figures(navy):
    designs, own = drafts(12, points=280, navy=navy), prizecrew.ships(faction=navy).published
    assert kinds_in(designs) <= kinds_in(own)
    for figure in ("thrust", "screens", "tech"):
        found, usual = ([getattr(each, figure) for each in ships] for ships in (designs, own))
        assert min(usual) <= min(found) and max(found) <= max(usual)
    assert all(0.25 <= each.hull / each.mass <= 0.42 for each in designs)
    assert navy != "orc" or all(each.count("emp_battery") for each in designs)


def test_the_phalons_and_the_ravagers_have_styles():
    phalon, ravager = drafts(20, points=400, navy="ph"), drafts(12, points=70, navy="rav")
    assert {each.tech for each in phalon} == {"phalon"} and not any(each.screens for each in phalon)
    assert {"pulser", "close_pulser", "long_pulser", "plasma_bolt_launcher"} <= kinds_in(phalon)
    assert not {"pds", "beam"} & kinds_in(phalon) and {len(each.shell) for each in phalon} == {2, 3}
    assert len({each.hull_rows for each in ravager}) > 1 and all(each.count("emp_battery") for each in ravager)
    assert "cargo" not in kinds_in(ravager)


@pytest.mark.parametrize("options", [None, {"emp_weapons": "vulnerable"}])
def test_later_rules_are_left_out_unless_asked_for(options):
    designs = drafts(options=options)
    assert not any(each.layers or each.hull_rows != 4 or each.advanced_screens for each in designs)
    assert not any(PUBLISHED[kind].listing.supplement for kind in kinds_in(designs))


@pytest.mark.parametrize("rows", [3, 5, 6])
def test_a_hull_and_its_armour_can_be_asked_for(rows):
    for design in drafts(8, carry=f"{rows}-row hull, 2 Layers of armour, regenerative armor, advanced screen"):
        assert design.hull_rows == rows and design.advanced_screens and design.screens
        assert [layer.plain for layer in design.shell] == [0, 0]


@pytest.mark.parametrize("kind", [each for each in PUBLISHED.values() if each.listing.supplement], ids=lambda k: k.name)
def test_every_later_system_can_be_asked_for(kind):
    item = Item(kind.name)
    assert all(item.amount(design) for design in drafts(6, points=400, carry=kind.name))


def test_escorts_come_from_the_enemys_own_navy():
    for against, navy in (("keraph", "PH"), ("2 ravager cruiser", "RAV")):
        assert {ship.design.faction for ship in field(250, against).consorts} == {navy}


def test_what_the_user_names_wins_over_a_style():
    for design in drafts(8, navy="orc", without="emp", carry="needle", thrust=7):
        assert design.thrust == 7 and design.count("needle_beam") and not design.count("emp_battery")


def test_wishes_are_read_as_people_type_them():
    clean = (Item("emp_battery", share=0.25), Item("pds", least=2), Item("beam", 3, share=0.4))
    for text in (
        "emp, 2 pds, class 3 beam 40%",
        "\ufeff EMP Batteries ;2 x PDS,\n40 % Beam-3,",
        ["emp", "pds 2,beam 3:40%"],
    ):
        assert carried(text, PUBLISHED) == clean
    assert carried("1 emp", PUBLISHED) == (Item("emp_battery"),)


def field(points, against=None, beside=None, copies=None, side=0, redraw=False, navy=None, **given):
    return arena(wants(points, navy=navy), against, beside, copies, side, redraw, 1, given)


def test_with_damage_scoring_a_heat_goes_by_victory_points():
    made, entry = field(162, "tibet", options={"damage_scoring": True}), Entry(prizecrew.ship("gargoyle"), 1)
    sums = made.battle(entry, 0)(0, BOUT).sums
    margin = (sums["victory_points0"] - sums["victory_points1"]) / (HUNDREDTHS * made.even_at)
    assert made.bout(entry, 0) == pytest.approx(sums["wins0"] - sums["wins1"] + margin)


@pytest.mark.parametrize("against", ["tibet", "voroshilev", "2 tibet", "troll, 2 gargoyle", "esu:1000", "kovol"])
@pytest.mark.parametrize("points", [60, 200, 262, 500])
def test_the_points_are_made_even(points, against):
    made, asked = field(points, against), prizecrew.fleet(against)
    theirs = made.enemies[0].engagement.fleets[1]
    ours = made.copies * points + sum(prizecrew.check(ship).fleet_points for ship in made.consorts)
    enemy = prizecrew.check(theirs).fleet_points
    assert ours - enemy == made.surplus and abs(made.surplus) <= max(0.05 * enemy, 44)
    assert theirs.ships == asked.ships + made.reinforcements
    assert not made.reinforcements or (made.copies == 1 and points > prizecrew.check(asked).fleet_points)


def test_a_scenario_keeps_its_convoy_and_the_design_replaces_the_escort():
    made = field(120, side=1, scenario="convoy")
    assert (made.copies, str(Fleet(made.replaces))) == (2, "Huron, Tacoma")
    assert str(Fleet(made.consorts)) == "2 Heavy Freighter, 2 Medium Freighter, 2 Light Freighter"


def test_other_ships_and_a_fixed_number():
    assert field(200, "esu:1000", beside="2 beijing-b").copies == 3
    uneven = prizecrew.ship_search(100, "tibet", copies=1, **SMALL)
    assert len(uneven.designs[0].fleet) == 1 and "not even" in uneven.to_json()["warnings"][0]


def test_navies_take_turns_at_even_points():
    made = field(200, "nac, KV")
    enemies = [made.battle(Entry(prizecrew.ship("milan"), 3), n).engagement.fleets[1] for n in range(16)]
    assert [each.title for each in enemies] == ["NAC"] * 8 + ["KV"] * 8 and len(set(enemies)) > 4
    assert all(570 <= prizecrew.check(each).fleet_points <= 600 for each in enemies)


@pytest.mark.slow
@pytest.mark.parametrize(("against", "more"), [("tibet", {}), ("esu:200", {"redraw": True}), ("tibet", {"side": 2})])
def test_a_score_is_that_of_a_playtest_with_the_same_seed(against, more):
    result = prizecrew.ship_search(162 if against == "tibet" else 200, against, designs=2, **SMALL, **more)
    for found in result.designs + result.catalogue:
        fleets = (against, found.fleet) if "side" in more else (found.fleet, against)
        played = prizecrew.playtest(*fleets, battles=found.totals.battles, seed=1, redraw="redraw" in more)
        assert found.totals == played.totals
        wins = played.wins["side" in more]
        assert found.score.value == pytest.approx((wins + played.draws / 2) / played.battles)


def test_the_command_gives_unlike_designs_best_first_and_writes_them(cli, tmp_path):
    asked = ["ship", "search", "--points", 162, "--against", "tibet", "-n", 1000, "--within", "15%", "--seed", 1]
    files = ["--out", tmp_path / "found", "--report", tmp_path / "found.html"]
    found = cli(*asked, *files, "--json").json
    scores = [each["score"] for each in found["designs"]]
    assert len(scores) == 3 and scores == sorted(scores, reverse=True) and found["catalogue"]
    assert "alone" in found["fielding"] and "Tibet (162 points)" in found["fielding"]
    for letter, each in zip("abc", found["designs"], strict=True):
        assert (tmp_path / f"found-{letter}.toml").read_text(encoding="utf-8") == each["ship"]
        assert each["interval"][0] <= each["score"] <= each["interval"][1]
        assert prizecrew.check(tomllib.loads(each["ship"])).fleet_points == each["points"] <= 162
    ships = [armament(prizecrew.ship_from_text(each["ship"]), PUBLISHED) for each in found["designs"]]
    for one, other in combinations(ships, 2):
        assert sum(min(one[key] / one.total(), other[key] / other.total()) for key in one) <= 0.51
    assert "ship search --points 162 --against tibet" in (tmp_path / "found.html").read_text(encoding="utf-8")
    again = cli(*asked, *files[:2])
    assert (again.code, again.out) == (2, "") and "already exist" in again.err


def test_the_command_is_listed(cli):
    assert re.search(r"search +Search legal designs", cli("ship", "--help").out)


@pytest.mark.slow
def test_it_finds_the_one_weapon_that_is_a_bargain():
    rules = {"systems": {"bargain": {"like": "beam", "fires": {"multiplier": 2}, "points_per_mass": 1}}}
    result = prizecrew.ship_search(
        162,
        "tibet, lenov",
        options=rules,
        without="salvo launcher, rack, er rack, fighter bay",
        **SMALL | {"battles": 4000, "within": "5%"},
    )
    assert result.designs[0].design.count("bargain")
    assert result.designs[0].score.low > result.catalogue[0].score.high


@pytest.mark.slow
def test_the_same_on_any_number_of_workers(sharing):
    alone, shared = (prizecrew.ship_search(100, "nsl, fse", copies=1, **SMALL | {"workers": n}) for n in (1, 2))
    assert shared.run.workers == 2
    assert (alone.designs, alone.catalogue, alone.battles) == (shared.designs, shared.catalogue, shared.battles)


@pytest.mark.parametrize("after", [0, 600])
def test_cancelling_gives_the_best_so_far_with_fresh_scores(after):
    heard = [0]
    watch = {"progress": lambda done, _: heard.append(done), "cancel": lambda: heard[-1] >= after}
    result = prizecrew.ship_search(162, "tibet", **SMALL | {"battles": 3000}, **watch)
    best = result.designs[0]
    assert result.run.interrupted and "so far" in result.summary.verdict and result.battles < 3000
    assert best.totals == prizecrew.playtest(best.fleet, "tibet", battles=best.totals.battles, seed=1).totals


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--points", 0], "from 1 to 3,000"),
        (["--points", 5], "buy no armed, legal ship"),
        (["--points", 100, "--carry", "3 fighter bays"], "buy no armed, legal ship"),
        (["--thrust", 20], "buy no armed, legal ship"),
        (["--carry", "500 pds", "--carry", "500 beam"], "number of systems"),
        (["--carry", "emp batery"], "did you mean"),
        (["--carry", "emp", "--without", "emp"], "both carry"),
        (["--carry", "emp 80%, beam 30%"], "more than 100%"),
        (["--carry", "pds 20%"], "only a weapon has a share"),
        (["--carry", "class 12 beam"], "no class 12 beam"),
        (["--carry", "nova cannon"], "does not play"),
        (["--carry", "k-gun", "--navy", "nac"], "only Kra'Vak ships"),
        (["--carry", "pds", "--navy", "ph"], "no Phalon ship can carry the PDS (PH-1"),
        (["--carry", "7 hull rows"], "hull rows must be from 3 to 6"),
        (["--carry", "3 rows, 5 rows"], "given twice"),
        (["--carry", "2 layers", "--without", "armour"], "go without armour"),
        (["--without", "regenerative armour"], "what it must have instead"),
        (["--without", "2 pds"], "no number"),
        (["--without", "fire control"], "cannot fight"),
        (["--navy", "orx"], "did you mean 'ORC'"),
        (["--against", "nac, tibet"], "unknown faction"),
        (["--against", "tibet", "--redraw"], "only from a budget"),
        (["--points", 20, "--against", "esu:20000"], "ships that match this enemy"),
        (["--designs", 9], "from 1 to 8"),
        (["--side", 3], "from 1 to 2"),
    ],
)
def test_refusals(cli, arguments, message):
    ran = cli("ship", "search", "--points", 200, *arguments)
    assert (ran.code, ran.out) == (2, "") and message in ran.err
