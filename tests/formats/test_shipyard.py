"""Ships and fleets in files, through the lookup and the `ship` command."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from on_disk import write

from prizecrew.api import lookup
from prizecrew.errors import IllegalError, InputError
from prizecrew.formats.house_rules import options_from_record
from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record

EXAMPLES = Path(__file__).parents[2] / "examples"
SAMPLES = Path(__file__).parent / "samples"
BROKEN = 'name = "Hulk"\nmass = 20\nhull = 1\nthrust = 8\nsystems = ["class 2 beam (F)", "class 4 beam (all)"]'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_check_prices_part_by_part(cli):
    report = cli("ship", "check", EXAMPLES / "wyvern.toml", "--json").json
    assert [report[key] for key in ("mass", "points", "cpv", "errors", "warnings")] == [60, 199, 175, [], []]
    assert sum(part["points"] for part in report["designs"][0]["parts"]) == 199
    rows = [line.split() for line in cli("ship", "check", "ettin").out.splitlines()]
    assert ["4", "x", "PDS", "4", "12", "12"] in rows
    assert ["total", "130", "433", "355"] in rows
    assert ["with", "fighters", "487", "499"] in rows


def test_check_reports_on_what_play_refuses(cli):
    ran = cli("ship", "check", write("hulk.toml", BROKEN), "--json")
    assert ran.code == 1
    assert [error.rsplit("(")[-1] for error in json.loads(ran.out)["errors"]] == ["BUILD-1)", "BUILD-4)", "BUILD-5)"]
    for given in ("hulk.toml", "troll, 2 hulk.toml", lookup.ship("hulk.toml", check=False)):
        with pytest.raises(IllegalError, match=r"Hulk is not a legal design: .*BUILD-1.*BUILD-4.*BUILD-5"):
            lookup.fleet(given)


def test_check_totals_a_fleet(cli):
    report = cli("ship", "check", EXAMPLES / "raiders.toml", "--json").json
    assert (report["name"], report["points"], report["fighter_points"]) == ("Rim Raiders", 148 + 199 + 180 + 433, 108)


def test_a_slip_is_an_error_with_the_file_and_a_suggestion(cli):
    ran = cli("ship", "check", write("a.toml", BROKEN.replace("4 beam", "4 baem")))
    assert (ran.code, ran.out) == (2, "")
    assert ran.err.startswith("error: a.toml: unknown system 'baem'; did you mean 'beam'? A system of your own")


def test_new_starts_a_file_and_never_overwrites_unasked(cli):
    assert cli("ship", "new", "troll", "--name", "Ice Troll", "-o", "mine.toml").code == 0
    mine = lookup.ship("mine.toml")
    assert (mine.name, mine.source, mine.systems) == ("Ice Troll", "", lookup.ship("troll").systems)
    ran = cli("ship", "new", "goblin", "-o", "mine.toml")
    assert (ran.code, lookup.ship("mine.toml")) == (2, mine)
    assert cli("ship", "new", "goblin", "-o", "mine.toml", "--overwrite", "--json").json["file"] == "mine.toml"
    assert lookup.ship("mine.toml").mass == 27


def test_refit_there_and_back(cli):
    assert cli("ship", "refit", "Reaver (gargoyle), goblin", "-o", "beams.toml").code == 0
    fleet = lookup.fleet("beams.toml")
    assert (str(fleet), fleet.designs[0].count("beam")) == ("Reaver (Gargoyle refit), Goblin", 4)
    back = cli("ship", "refit", "goblin", "--from", "beam", "--to", "emp", "--json").json
    assert back["systems"][:2] == ["class 2 EMP battery (all)", "class 2 EMP battery (FP F FS)"]
    assert "no EMP battery" in cli("ship", "refit", "goblin").err
    assert "BUILD-6" in cli("ship", "refit", "troll", "--to", "k-gun").err


def test_export_converts_both_ways(cli):
    link = cli("ship", "export", "roma", "--to", "link").out
    assert cli("ship", "export", link, "-o", "roma.toml").code == 0
    assert lookup.ship("roma.toml").points == lookup.ship("roma").points
    assert cli("ship", "export", "roma", "--to", "link", "-o", "roma.json").code == 2


def test_a_budget_is_a_fleet():
    assert 990 <= fleet_points(lookup.fleet("orc:1000")) <= 1000
    assert lookup.fleet("ORC: 1,000 points") == lookup.fleet("orc:1000") != lookup.fleet("orc:1000:1")


def test_lists_may_name_ship_files():
    wyvern = (EXAMPLES / "wyvern.toml").read_text(encoding="utf-8")
    Path("yard").mkdir()
    write("yard/my_wyvern-2.toml", wyvern)
    write("my wyvern.toml", wyvern)
    assert str(lookup.fleet("2 yard/my_wyvern-2.toml, Fang (my wyvern.toml)")) == "2 Wyvern, Fang (Wyvern)"
    assert str(lookup.fleet("2x my wyvern.toml")) == "2 Wyvern"
    assert str(lookup.fleet("Fang: yard/my_wyvern-2.toml")) == "Fang (Wyvern)"
    assert str(lookup.fleet(write("yard/list.txt", "troll\nmy_wyvern-2.toml x2"))) == "Troll, 2 Wyvern"
    assert str(lookup.fleet(["2 troll", Path("my wyvern.toml"), lookup.ship("roma")])) == "2 Troll, Wyvern, Roma"


def test_a_class_name_outranks_a_file_of_that_name():
    write("troll", "goblin")
    assert (lookup.ship("troll").name, lookup.ship("./troll").name) == ("Troll", "Goblin")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("missing.toml", "missing.toml: cannot be read"),
        ("troll, missing.toml", "missing.toml: cannot be read"),
        ("fleet.xlsx", "save the spreadsheet as CSV"),
        ("loop.toml", "unknown ship 'loop.toml'"),
        ("2 troll", "one ship is needed"),
        (".", "cannot be read"),
        ("a\0.toml", "unknown ship"),
        (7, "not a ship"),
    ],
)
def test_what_is_no_ship(given, message):
    write("loop.toml", 'ships = ["loop.toml"]')
    with pytest.raises(InputError, match=message):
        lookup.ship(given)


def test_text_lookups_never_open_a_file():
    write("mine.toml", (EXAMPLES / "wyvern.toml").read_text(encoding="utf-8"))
    for text in ("mine.toml", "troll, mine.toml", 'ships = ["mine.toml"]', "Class,Count\nmine.toml,1"):
        assert len(lookup.fleet(text)) >= 1
        with pytest.raises(InputError, match="unknown ship"):
            lookup.fleet_from_text(text)


def test_names_and_lists_resolve_without_heavy_imports():
    code = (
        "import sys; from prizecrew.api import lookup; lookup.fleet('Reaver (gargoyle), 2 roma'); lookup.ship('troll');"
        "lookup.fleet('orc:900'); print([name for name in ('pydantic', 'numpy', 'rich') if name in sys.modules])"
    )
    source = Path(lookup.__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=source) == "[]\n"


def test_stored_files_of_format_1_still_open():
    options = options_from_record(json.loads((SAMPLES / "options-1.json").read_text(encoding="utf-8")))
    assert (options.emp_cap, options.kinds["ion_lance"].fires.band) == (4, 9)
    fleet = fleet_from_record(tomllib.loads((SAMPLES / "fleet-1.toml").read_text(encoding="utf-8")))
    assert (str(fleet), fleet_points(fleet)) == (
        "Reaver (Gargoyle), Long Knife (Wyvern), 2 Hobgoblin, Ettin (torpedo fighters)",
        1068,
    )
    assert lookup.ship(SAMPLES / "ship-1.toml").points == 377
