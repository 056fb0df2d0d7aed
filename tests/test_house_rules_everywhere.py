"""A house rule, from a file or from a Python class, reaches every part of the product."""

import json
import runpy
from pathlib import Path

import pytest

import prizecrew
from prizecrew.api.fire import face_off
from prizecrew.fullthrust.referee import place
from prizecrew.lab import workers

EXAMPLES = Path(__file__).parents[1] / "examples"

RULES = """
emp_cap = 6

[systems.sure_gun]
category = "weapon"
mass = 2
points = 11
fires = { type = "projectile", band = 240, to_hit = [1], damage_dice = 0, damage = 2, armour = "bypass" }

[systems.storm]
category = "weapon"
mass = 1
points = 7
fires = { type = "beam", effect = "emp", band = 240, dice = [24], damage = 6, screened = false }

[systems.flag_bridge]
category = "equipment"
mass = 2
points = 10
"""
SHIP = 'name = "{}"\nmass = 40\nhull = 20\narmour = 2\nthrust = 2\nfire_controls = 1\nsystems = {}\n'


@pytest.fixture
def house(cli, tmp_path):
    """Run a command under the rules file. All but once in 2**24, the storm shorts out every vulnerable system."""
    (tmp_path / "rules.toml").write_text(RULES, encoding="utf-8")
    ships = {"raider": ["sure gun", "storm"], "flagship": ["flag bridge"], "bare": []}
    for name, systems in ships.items():
        (tmp_path / f"{name}.toml").write_text(SHIP.format(name, json.dumps(systems)), encoding="utf-8")

    def run(*words):
        words = [tmp_path / f"{word}.toml" if word in ships else word for word in words]
        return cli(*words, "--rules", tmp_path / "rules.toml", "--json").json

    return run


def test_a_rules_file_applies_to_fire_and_odds(house):
    fired = house("fire", "raider", "flagship", "--range", 100, "--seed", 1)
    assert (fired["emp_hits"], fired["armour_lost"], fired["hull_lost"]) == (6, 0, 2)
    assert fired["knocked_out"] == ["drive", "ftl", "fire_control", "flag_bridge"]
    odds = house("odds", "raider", "flagship", "--range", 100)
    assert (odds["emp_hits"][6], odds["mean_armour_lost"], odds["hull_lost"][2]) == pytest.approx((1, 0, 1))
    assert odds["systems"]["flag_bridge"]["none_left"] == pytest.approx(1)
    assert odds["options"] == fired["options"] == {"emp_cap": 6, "house_systems": ["sure_gun", "storm", "flag_bridge"]}


def test_a_rules_file_applies_to_battles_and_playtests(house):
    events = house("battle", "raider", "flagship", "--seed", 1)["events"]
    assert {(event["armour"], event["hull"]) for event in events if "hull" in event and "armour" in event} == {(0, 2)}
    assert any(event.get("kind") == "flag_bridge" and event.get("cause") == "emp" for event in events)
    one = house("playtest", "raider", "flagship", "--seed", 1, "--battles", 1)
    assert one["damage"] == [sum(event["hull"] for event in events if "hull" in event and "armour" in event), 0]
    assert one["options"]["emp_cap"] == 6


def test_a_rules_file_applies_to_prices(house):
    bare, raider, flagship = (house("ship", "check", ship)["points"] for ship in ("bare", "raider", "flagship"))
    assert (raider - bare, flagship - bare) == (11 + 7, 10)


@pytest.mark.slow
def test_a_rules_file_applies_to_measured_worth(house):
    """A gun that never misses, from across the table, is a bargain."""
    price = house("price", "sure_gun", "--battles", 3000, "--seed", 1, "--workers", 1)
    assert (price["points"]["list"], price["options"]["emp_cap"]) == (11, 6)
    assert price["interval"][0] > 2


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


def test_the_example_weapon_takes_typed_dice():
    weapon = example("arc_caster")
    ship = weapon["STORMCROW"]
    volley = prizecrew.fire(ship, "furious", range=18, dice="3 4 4  2  6 3  1", options=weapon["RULES"])
    assert (volley.hull_lost, volley.armour_lost) == (3, 0)
    assert prizecrew.fire(ship, "furious", range=18.1, dice=[], options=weapon["RULES"]).hull_lost == 0
    odds = prizecrew.odds(
        ship, ship | {"mass": 60, "screens": 2}, range=6, weapons="1 arc caster", options=weapon["RULES"]
    )
    assert odds.mean_hull_lost == pytest.approx(1 / 2 + 1 / 6 + 1 / 36)


def test_the_example_captain_goes_for_the_dearest_ship():
    battle = face_off([("gremlin", None), ("ogre", None)], ("gargoyle", None), prizecrew.Options())
    gremlin, ogre, ship = battle.ships
    place(ship, gremlin, 3, "F")
    place(ship, ogre, 20, "F")
    example("headhunter")["Headhunter"]().aim(battle, ship)
    assert {weapon.target for weapon in ship.weapons} == {ogre.index}


@pytest.mark.slow
def test_python_classes_fight_the_same_battles_on_two_workers(monkeypatch):
    weapon, captain = example("arc_caster"), example("headhunter")["Headhunter"]
    # Work this small would otherwise be kept in one process.
    monkeypatch.setattr(workers, "WORTH_SHARING_SECONDS", 0)
    monkeypatch.setattr(workers, "LOCAL_BATCH_SECONDS", 0)

    def results(count, captains=(captain, "veteran")):
        fleets = [weapon["STORMCROW"]] * 2, "huron, 2 tacoma"
        test = prizecrew.playtest(
            *fleets, captains=captains, options=weapon["RULES"], battles=200, seed=1, workers=count
        ).to_json()
        assert test["workers"] == count
        return [test[name] for name in ("wins", "damage", "ship_turns")]

    alone = results(1)
    assert alone[1][0] > 0
    assert results(2) == alone != results(1, "veteran")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["arc_caster", "headhunter"])
def test_the_examples_run_as_scripts(name, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert "5,000 battles" in capsys.readouterr().out
