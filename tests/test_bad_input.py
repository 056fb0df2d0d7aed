"""Every reader and option refuses bad input plainly, and the commands cope with odd consoles."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import prizecrew
from prizecrew.api import lookup

FILES = {
    "cut.toml": b'name = "Wyvern"\nsystems = ["class 2 be',
    "cut.json": b'{"format": "prizecrew tractor encounter", "ver',
    "empty.json": b" ",
    "huge.toml": b"#" * 3_000_000,
    "deep.toml": b"a = " + b"[" * 50_000,
    "deep.json": b"[" * 50_000,
    "dotted.toml": b"a." * 5_000 + b"a = 1",
    "nan.json": b'{"name": "X", "mass": NaN, "hull": -1, "thrust": Infinity}',
    "hex.toml": b"name = 'X'\nhull = 1\nthrust = 1\nmass = [0x%s]" % (b"f" * 5_000),
    "binary.toml": bytes(range(256)),
    "wrong.toml": b'[project]\nname = "other"',
}
READ = [*FILES, "folder.toml", "missing.toml"]
NUMBERS = ["", "-99", "nan", "inf", "9" * 5_000, "(" * 5_000]
# The @ in each command takes each value in turn.
CASES = {
    "fire @ troll --range 5": READ,
    "odds troll @ --range 5": READ,
    "battle @ troll": READ,
    "ships @": READ,
    "ships --rules @": [name for name in READ if name != "empty.json"],
    "ship check @": READ,
    "sheet @": READ,
    "scenarios @": READ,
    "tractor odds @": READ,
    "tractor run @ --auto": READ,
    **{f"fire ogre huron --range 5 --{option} @": NUMBERS for option in ("range", "arc", "dice", "weapons", "option")},
    **{f"odds roma huron --{option} @": NUMBERS for option in ("range", "salvos")},
    **{f"battle troll troll --{option} @": NUMBERS for option in ("number", "captains")},
    **{f"sheet troll --{option} @": NUMBERS for option in ("paper", "turns")},
    **{f"tractor fire ex-1 --{option} @": NUMBERS for option in ("totals", "beams", "power", "deflector", "recovery")},
    **{f"tractor odds ex-1 --{option} @": NUMBERS for option in ("rounds", "first", "top", "plan")},
    **{
        f"{command} @": [f"{place}.{ending}" for place in ("nowhere/x", "cut.toml/x", "x" * 300)]
        for command, ending in [("sheet troll -o", "svg"), ("ship new -o", "toml"), ("tractor run ex-1 --save", "json")]
    },
    "ship new --overwrite -o @": ["folder.toml", ""],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", CASES)
def test_bad_input_is_refused_plainly(cli, folder, command):
    for name, content in FILES.items():
        Path(name).write_bytes(content)
    Path("folder.toml").mkdir()
    for value in CASES[command]:
        ran = cli(*(value if word == "@" else word for word in shlex.split(command)), "--json")
        assert (ran.code, ran.out, "error" in ran.err.lower()) == (2, "", True), value[:40]
    assert {path.name for path in folder.iterdir()} == {*FILES, "folder.toml"}


def test_a_closed_input_is_an_input_that_has_ended(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert "the input ended" in cli("fire", "ogre", "huron", "--range", 5, "--ask").err
    monkeypatch.setattr("sys.stdin", None)
    assert cli("tractor", "run", "ex-1", "--json").json["round"] == 1


def test_redirected_output_reads_back_whatever_the_code_page():
    command = [sys.executable, "-m", "prizecrew", "ship", "new", "--name", "\xd8deg\xe5rd \u03a9"]
    ran = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert lookup.ship_from_text(ran.stdout.decode()).name == command[-1]


def test_a_pipe_that_closes_early_ends_the_command_quietly():
    command, buffered = [sys.executable, "-m", "prizecrew", "scenarios"], os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=buffered) as process:
        process.stdout.close()
        said = process.stderr.read()
    assert b"Traceback" not in said and b"Exception" not in said


def test_a_list_takes_a_windows_path(cli, folder, monkeypatch):
    (folder / "lists").mkdir()
    monkeypatch.chdir("lists")
    assert cli("ship", "new", "-o", r"..\mine.toml").code == 0
    assert len(lookup.fleet(r"2 ..\mine.toml, troll")) == 3


def test_a_weapon_that_is_not_played_is_named_as_such_when_it_is_given_arcs():
    with pytest.raises(prizecrew.InputError, match=r"the nova cannon can be priced, .* but is not played"):
        prizecrew.ship({"name": "Nova", "mass": 100, "hull": 30, "thrust": 2, "systems": ["nova cannon (F)"]})
