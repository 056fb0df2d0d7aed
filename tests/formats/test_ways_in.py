"""Each way in says how it read a fleet, finds the files beside it, and refuses in plain words."""

import json
import warnings

import pytest
from on_disk import write

import prizecrew
from prizecrew.api import lookup, shipyard
from prizecrew.api.battles import engagement
from prizecrew.errors import InputError, unknown
from prizecrew.formats.games import engagement_from_record, engagement_to_record
from prizecrew.formats.notices import ConversionNotice
from prizecrew.formats.parsing import parse_json, parse_toml
from prizecrew.formats.scenarios import read_scenario, scenario_from_record

SHIP = 'name = "Plain"\nmass = 20\nhull = 6\nthrust = 4\nfire_controls = 1\nsystems = ["class 2 beam (all)"]\n'
SCENARIO = '[[side]]\nfleet = "2 mine.toml"\nx = -10\ncourse = 3\n[[side]]\nfleet = "foe.txt"\nx = 10\ncourse = 9\n'
STUDY = (
    'battles = 2\nsecond = "goblin  # the foe"\n[grid]\nfirst = ["mine.toml", "troll, 2 mine.toml"]\nemp_cap = [2, 3]'
)
SIX = "troll, ogre, goblin, roma, huron, tibet"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Files in a folder that is not the working one."""
    monkeypatch.chdir(tmp_path)
    (beside := tmp_path / "beside").mkdir()
    for name, text in {"mine.toml": SHIP, "foe.txt": "goblin", "scenario.toml": SCENARIO, "study.toml": STUDY}.items():
        (beside / name).write_text(text, encoding="utf-8")
    return beside


@pytest.mark.parametrize(
    "command",
    [
        ["ship", "check", "{}"],
        ["ships", "{}"],
        ["battle", "{}", "goblin"],
        ["playtest", "goblin", "{}", "--battles", "2", "--workers", "1"],
        ["fire", "{}", "goblin", "--range", "9", "--arc", "F"],
        ["odds", "goblin", "{}", "--range", "9", "--arc", "F"],
        ["sheet", "{}", "-o", "out.svg"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_says_once_how_it_read_a_list(cli, command):
    ran = cli(*(word.format(write("a.txt", "Ettin (3 heavy)  # new")) for word in command), "--json")
    assert ran.json
    assert ran.err.count("note: read a.txt as 1 ship: Ettin (heavy fighters)\n") == 1
    assert ran.err.count("passed over as a comment: '# new'") == 1
    assert "oblin" not in ran.err


def test_the_library_warns_of_what_it_passed_over():
    with pytest.warns(ConversionNotice, match=r"as 2 ships: 2 Troll\n'290 CPV' does not match"):
        prizecrew.fleet("2 troll 290 CPV")
    with warnings.catch_warnings(action="error"):
        assert len(prizecrew.fleet("2 troll 580 pts")) == 2


def test_a_study_finds_its_files_and_reads_each_fleet_out_once(cli):
    ran = cli("sweep", "beside/study.toml", "--workers", 1, "--json")
    assert len(ran.json["cells"]) == 4
    for said in ("as 1 ship: Plain", "as 3 ships: Troll, 2 Plain", "comment: '# the foe'"):
        assert ran.err.count(said) == 1


def test_a_scenario_finds_its_files_and_its_game_stands_alone(cli, folder):
    assert "read '2 mine.toml' as 2 ships: 2 Plain" in cli("battle", "--scenario", "beside/scenario.toml").err
    engaged = engagement(scenario=folder / "scenario.toml")
    saved = json.dumps(engagement_to_record(engaged))
    (folder / "mine.toml").unlink()
    opened = engagement_from_record(json.loads(saved))
    assert (opened.fleets, opened.scenario.folder, "beside" in saved) == (engaged.fleets, None, False)


def test_a_scenario_that_came_as_text_opens_no_file(folder, monkeypatch):
    monkeypatch.chdir(folder)
    record = parse_toml(SCENARIO, "pasted")
    with pytest.raises(InputError, match=r"unknown ship 'mine\.toml'"):
        engagement(scenario=scenario_from_record(record))
    with pytest.raises(InputError, match="unknown key 'folder'"):
        scenario_from_record(record | {"folder": "."})


@pytest.mark.filterwarnings("ignore::prizecrew.formats.notices.ConversionNotice")
def test_each_share_link_is_a_ship():
    links = shipyard.export(SIX, "link").split()
    addresses = [f"https://example.org/builder{link}" for link in links]
    wrapped = [f"{link[:70]}\n{link[70:]}" for link in links]
    codes = [link.removeprefix("?ship=") for link in links]
    for text in (*map("\n".join, (links, addresses, wrapped, codes)), " ".join(links), "\r\n\r\n".join(addresses)):
        assert str(lookup.fleet_from_text(text)) == SIX.title()
    for extra in ("\n2 goblin", " goblin", "&x=1\n2 goblin", links[1]):
        with pytest.raises(InputError, match="something else follows"):
            lookup.fleet_from_text(links[0] + extra)
    with pytest.raises(InputError, match=r"link 2: .* cut short"):
        lookup.fleet_from_text("\n".join([links[0], links[1][:-40], links[2]]))


@pytest.mark.filterwarnings("ignore::prizecrew.formats.notices.ConversionNotice")
def test_one_fleet_is_picked_from_a_list_of_fleets():
    away = json.loads(shipyard.export("2 roma", "ftlibship")) | {"name": "Away Guard"}
    text = json.dumps([{"name": "Home Guard", "ships": ["troll"]}, away], indent=1)
    for given in (write("all.json", text), "all.json#3", "all.json#Nobody"):
        with pytest.raises(InputError, match=r"2 fleets: 1 'Home Guard', 2 'Away Guard'.* all\.json#1"):
            lookup.fleet(given)
    assert (str(lookup.fleet("all.json#1")), str(lookup.fleet("all.json#away guard"))) == ("Troll", "2 Roma")
    with pytest.raises(InputError, match="add a last line such as #1"):
        lookup.fleet_from_text(text)
    assert lookup.fleet_from_text(text + "\n#2\n").name == "Away Guard"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"classKey": "picket", "mass": 12, "thrust": 6, "batteries": []}', "no format that .* ftLibShip's JSON"),
        ('[{"hullSize": 3, "guns": 2}]', "no format that"),
        ('<?xml version="1.0"?>\n<Ship/>', "XML"),
        (SHIP.replace("2 beam", "1 phaser"), "unknown system 'phaser'. A system .* house rules"),
        (SCENARIO, "a scenario; give it with --scenario"),
        (STUDY.replace("battles", "name"), "a study"),
    ],
    ids=lambda value: value[:20],
)
def test_another_kind_of_file_is_refused_as_what_it_is(text, message):
    with pytest.raises(InputError, match=message) as refusal:
        lookup.fleet(write("a.toml" if " = " in text else "a.txt", text))
    assert "did you mean" not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "near"),
    [("gargoil", "Gargoyle"), ("maria", "Maria Von Burgund"), ("psd", "PDS"), ("graser", None), ("Class Name", None)],
)
def test_only_what_is_near_is_suggested(given, near):
    message = str(unknown("thing", given, ["Gargoyle", "Maria Von Burgund", "PDS", "ortillery", "Athena"]))
    assert f"did you mean {near!r}?" in message if near else "did you mean" not in message


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_toml, "a = 1\nname = Troll", "line 2, at 'name = Troll': a value must be a number"),
        (parse_toml, 'name = "Troll\na = 1', "line 1, .* a quotation mark is not closed"),
        (parse_toml, "name = 'Troll", "line 1: a quotation mark is not closed"),
        (parse_toml, "name = \u201cTroll\u201d", "curly quotation marks"),
        (parse_toml, "a = 1\na = 2\n", "line 2, .* given twice"),
        (parse_toml, 'a = ["b"\n"c"]', "line 2, .* a comma between its items"),
        (parse_toml, "a = 2 goblin", "put text in quotes"),
        (parse_toml, "fire controls = 2", "no space in the key"),
        (parse_toml, 'a = "C:\\ships"', "backslash"),
        (parse_toml, "[[side]\n", "closing bracket"),
        (parse_toml, "a = " + "9" * 5000, "too large"),
        (parse_json, '{"a": 1\n "b": 2}', "line 2, .* a comma"),
        (parse_json, '{"a": 1,\n}', "last item"),
        (parse_json, '{"a": [1,\n2', "line 2: it stops too soon"),
        (parse_json, '{"a": b}', "no double quotes"),
        (parse_json, "{} {}", "something follows"),
        (parse_json, " ", "it is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_parser_s_complaint_is_put_plainly(parse, text, message):
    with pytest.raises(InputError, match=f"^here: not valid (TOML|JSON): .*{message}") as refusal:
        parse(text, "here")
    assert not any(word in str(refusal.value) for word in ("column", "Expect", "Invalid", "char "))


@pytest.mark.parametrize("code", ["\x1b[31m", "\x9b31m", "\x07", "\rX"])
def test_no_control_character_reaches_the_terminal(cli, code):
    escaped = json.dumps(code)[1:-1]
    runs = [
        ["sweep", write("s.toml", f'second = "goblin"\n[grid]\nfirst = ["# {escaped}\\ntroll", "ogre"]')],
        ["scenarios", write("c.toml", SCENARIO.replace("foe.txt", escaped))],
        ["ship", "check", write("a.json", f'{{"ships": ["troll"], "{escaped}": 1}}')],
        ["ship", "check", write("a.txt", f"# a{code}\ntroll  # b{code}")],
        ["ship", "check", write("a.csv", f"Class,N{code}otes\ntroll,a")],
        ["ship", "check", write("b.txt", f"troll\nx{code}.toml")],
        ["ship", "check", f"x{code}.toml"],
        ["ship", "new", "-o", f"x{code}.toml"],
        ["ship", f"--{code}"],
    ]
    for arguments in runs:
        ran = cli(*arguments)
        assert ran.out or ran.err
        assert (ran.out + ran.err).replace("\n", "").isprintable(), arguments


def test_a_scenario_file_equals_its_record(folder):
    assert prizecrew.scenario(folder / "scenario.toml") == read_scenario(folder / "scenario.toml")
