"""Scenario files of release 0.1.0, files that are written today, and the briefing."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import prizecrew
from prizecrew.formats.scenarios import SHIPPED, scenario_from_record, scenario_from_text, scenario_to_record
from prizecrew.fullthrust.state import events as e

# Each file that 0.1.0 came with or wrote out, with every value that 0.1.0 read in it.
RELEASED = list(map(json.loads, (Path(__file__).parent / "samples/scenarios-1.jsonl").read_text("utf-8").splitlines()))


def holds(new, old):
    """Whether each of the old values is there unchanged."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("released", RELEASED, ids=lambda each: each["name"])
def test_a_released_file_means_what_it_did(released):
    scenario, old = scenario_from_text(released["file"]), released["read_as"]
    new = scenario_to_record(scenario)
    assert holds(new, {key: value for key, value in old.items() if key != "options"})
    assert scenario == scenario_from_record(old)
    assert scenario.options.chosen.keys() - {"systems"} == old["options"]["options"].keys()
    fleets = [None if role.fleet else "kobold" for role in scenario.sides]
    assert prizecrew.battle(*fleets, scenario=scenario, seed=1).state.over


@pytest.mark.parametrize("name", SHIPPED)
def test_each_that_is_shipped_is_written_out_whole_and_has_a_briefing(cli, name):
    assert scenario_from_text(cli("scenarios", name).out) == prizecrew.scenario(name)
    briefing = prizecrew.briefing(name)
    assert briefing.pdf().startswith(b"%PDF")
    assert prizecrew.scenario(name).name in "".join(ElementTree.fromstring(briefing.svg()).itertext())


FILE = """
name = "<b>Toll & Co</b>"
table = [60, 40]
[[terrain]]
kind = "planet"
name = "Ash"
x = 10
y = -5
[[terrain]]
kind = "asteroid"
count = 60
[[side]]
name = "Raiders"
fleet = "2 gargoyle"
x = [-26, -20]
y = 12
course = 4
velocity = 6
[[side.objective]]
goal = "hold"
place = [0, 10]
turns = 2
[[side]]
name = "Guard"
fleet = "huron"
edge = "north"
x = 5
arrives_in_turn = 3
arrival_roll = 4
"""


def test_a_briefing_measures_from_the_corner_and_says_each_thing_in_words():
    told = " ".join(repr(prizecrew.briefing(scenario_from_text(FILE))).split())
    assert "in the zone 4 to 10 east, 32 north, on course 4 at velocity 6" in told
    assert "arrives by the north edge on 4+, rolled each turn from turn 3, at 35 east, 40 north, on course 6" in told
    assert "Ash (planet): 40 east, 15 north; 12 across." in told
    assert "within 6 mu of P1" in told and "P1 30 east, 30 north." in told


def test_a_briefings_terrain_is_that_of_the_battle_with_its_seed():
    scenario = scenario_from_text(FILE)
    laid = [each for each in prizecrew.battle(scenario=scenario, seed=7).events if isinstance(each, e.TerrainLies)]
    printed, other = (prizecrew.briefing(scenario, seed=seed).to_json()["terrain"] for seed in (7, 8))
    assert [(it["x"], it["y"], it["across"]) for it in printed] == [(it.x, it.y, 2 * it.radius) for it in laid[:61]]
    assert printed != other


def test_a_long_briefing_runs_over_pages_and_keeps_a_users_words_as_text():
    pages = [ElementTree.fromstring(page.svg()) for page in prizecrew.briefing(scenario_from_text(FILE)).pages]
    words = ["".join(page.itertext()) for page in pages]
    assert len(pages) == 2 and all("<b>Toll & Co</b>" in each for each in words)
    assert all(f"Asteroid {number}:" in "".join(words) for number in range(1, 61))


def test_the_briefing_command(cli, tmp_path):
    assert "Ships of the player's choice" in cli("briefing", "meeting").out
    assert "Troll" in cli("briefing", "meeting", "troll", "roma", "--json").json["sections"][1]["items"][0][1]
    file = tmp_path / "raid.pdf"
    assert cli("briefing", "convoy", "-o", file, "--paper", "letter").code == 0
    assert file.read_bytes().startswith(b"%PDF")
    assert "--overwrite" in cli("briefing", "convoy", "-o", file).err
    assert "must end in .pdf" in cli("briefing", "convoy", "-o", tmp_path / "raid.doc").err
