import io
from pathlib import Path

import pytest

THORN = ["--beams", "huge", "--size", "medium", "--power", "28", "--essential", "5", "--services", "2"]
CRUISER = ["--beams", "large,large,medium,medium", "--size", "large", "--deflector", "1", "--power", "40"]
BLOCKADE = Path(__file__).with_name("samples") / "blockade.toml"


@pytest.fixture
def console(cli, monkeypatch):
    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        return cli("tractor", "run", *arguments)

    return run


@pytest.mark.parametrize("rolls", [("--totals", "23,9,8"), ("--dice", "6,1,3,3,2,2,2,2,2, 8,1,4, 8,2,5")])
def test_ex_1(cli, rolls):
    shot = cli("tractor", "fire", *THORN, *rolls, "--json").json
    assert [shot[key] for key in ("damage", "piloting_modifier", "state", "power")] == ["8d6", -2, "free", 12]
    text = cli("tractor", "fire", "ex-1", *rolls).out
    assert all(words in text for words in ("is snared", "rerouted from Medical Bay", "at -2", "with 12 Power"))


def test_ex_2(cli):
    text = cli("tractor", "fire", *CRUISER, "--seed", 1).out
    assert text.index("5d6") < text.index("4d6") < text.index("4d8.") < text.index("4d8+5")
    assert text == cli("tractor", "fire", *CRUISER, "--seed", 1).out
    assert cli("tractor", "fire", *CRUISER, "--json").json["piloting_modifier"] == 0
    alone = cli("tractor", "fire", "ex-2", "--beams", "Large", "--json").json
    assert (alone["damage"], alone["piloting_modifier"]) == ("4d6", 1)


def test_a_fifth_cannon_adds_nothing(cli):
    assert "adds nothing: Medium wasted" in cli("tractor", "fire", "ex-2", "--beams", "2 large, 3 medium").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["fire", "ex-2", "--beams", "medium"], "TB-4"),
        (["fire", "ex-2", "--beams", "huge,medium"], "TB-32"),
        (["fire", *THORN, "--totals", "23,9"], "too few totals: next, Target's pilot"),
        (["fire", *THORN, "--totals", "15,9,8"], "too many totals"),
        (["fire", *THORN, "--totals", "7"], "the least is 8"),
        (["fire", *THORN, "--dice", "1,2,7"], "die 3 is '7'"),
        (["fire", "--beams", "huge"], "needs --size and --power"),
        (["fire", "ex-1", "--option", "aces"], "NAME=VALUE"),
        (["odds", "ex-1", "--goal", "win"], "'snare'"),
        (["odds", "ex-1", "--power", "99999"], "at most 1,000"),
        (["odds", "ex-1", "--chart", "odds.bmp"], "png"),
        (["fire", BLOCKADE], "this takes one"),
        (["odds", BLOCKADE, "--target", "nobody"], "Choices: Jagged Thorn, Mule"),
        (["odds", "saved.json"], "resume a saved encounter"),
        (["odds", "ex-1", "--snare-penalty", "3"], "does not start snared"),
        (["run", "ex-2", "--beams", "medium"], "TB-4"),
        (["run", "missing.toml"], "cannot be read"),
    ],
)
def test_refusals(cli, arguments, words):
    ran = cli("tractor", *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err


def test_odds(cli):
    best = cli("tractor", "odds", *CRUISER, "--pilot", "d8", "--rounds", 2, "--json").json["plans"][0]
    assert (best["attacks"], len(best["rounds"])) == (["4d6+3", "4d6+3"], 2)
    assert [round(best["rounds"][0][key], 4) for key in ("free", "snared", "deactivated", "escaped")] == [
        0.5518,
        0.0356,
        0.4126,
        0,
    ]
    assert "deactivate_on = round (A-3)" in cli("tractor", "odds", "ex-2", "--option", "a3=Round").out


def test_one_pair_is_chosen_from_a_file_of_several_ships(cli, tmp_path):
    file = tmp_path / "chase.toml"
    file.write_text(
        'attacker = [{name = "Vigilant", beams = "large"}, {name = "Harrier", beams = "medium"}]\ntarget = "orca"',
        encoding="utf-8",
    )
    assert "choose Vigilant or Harrier with --attacker" in cli("tractor", "fire", file).err
    chosen = cli("tractor", "odds", file, "--attacker", "harr", "--gunner", "d6", "--json").json
    assert chosen == cli("tractor", "odds", "--beams", "medium", "--gunner", "d6", "--target", "orca", "--json").json


def test_a_game_at_the_prompt_is_saved_resumed_and_undone(cli, console, tmp_path):
    saved = tmp_path / "thorn.json"
    ran = console(["odds", "1", "banana", "30", "undo", "23", "9"], "ex-1", "--save", saved)
    assert "68.09%" in ran.out
    assert "error: die 1 is 'banana'" in ran.out
    game = console(["8", "set recovery = 50", "bennies pilot 5", "next", "2c as", "jump"], saved, "--json").json
    assert (game["over"], game["targets"]["Jagged Thorn"]["state"]) == (True, "escaped")
    assert "jumps into H-Space" in cli("tractor", "run", saved, "--log").out
    kept = saved.read_text()
    assert "already exists" in console([], "ex-2", "--save", saved).err
    assert saved.read_text() == kept


def test_undo_steps_over_dice_that_roll_unasked(console):
    game = console(["1", "undo"], "ex-1", "--roll", "--seed", 1, "--json").json
    assert (game["events"], game["pending"]["kind"]) == ([], "attack")


def test_auto_gives_what_pressing_enter_gives(cli, console):
    auto = cli("tractor", "run", BLOCKADE, "--auto", "--seed", 2, "--json").json
    assert auto["over"]
    assert console([""] * 200, BLOCKADE, "--seed", 2, "--json").json == auto


def test_a_file_as_people_type_it(cli, tmp_path):
    file = tmp_path / "typed.toml"
    file.write_bytes(
        '\ufeff[Attacker]\r\nBeams = ["2 LARGE", " medium x2"]\r\n\r\n[Target]\r\nSize = "large "\r\n'
        'Power =\xa0"40"\r\nDeflector = "mk I"\r\n"Drive draw" = 1\r\n'.encode()
    )
    assert cli("tractor", "odds", file, "--json").json == cli("tractor", "odds", *CRUISER, "--json").json


def test_presets_say_what_was_filled_in(cli):
    assert "filled in: power 40" in cli("tractor", "presets").out
    assert len(cli("tractor", "presets", "--json").json["ships"]) == 9


def test_piped_input_is_echoed_as_text(console):
    said = console(["\x1b[2J", "quit"], "ex-1").out
    assert ("\x1b" in said, "> \\x1b[2J" in said) == (False, True)


def test_odds_for_several_attackers_on_one_target(cli):
    odds = cli("tractor", "odds", BLOCKADE, "--target", "thorn", "--rounds", 2, "--json").json
    assert [each["attacker"] for each in odds["fire"]] == ["Interdiction Vessel", "Picket"]
    assert odds["plans"][0]["rounds"] == odds["ships"]["Jagged Thorn"]
    assert cli("tractor", "odds", "ex-1", "--bennies", "always", "--seconds", 0.1, "--json").json["samples"] > 0
    assert "--chart and --first" in cli("tractor", "odds", BLOCKADE, "--first", 1).err


def test_a_scene_is_changed_at_the_prompt(console):
    lines = [
        "add Picket: beams = 2 medium, small; side = attackers gunner = d6 extra",
        "add orca side=targets",
        "set crab size = huge power = 90",
        "set thorn range = long",
        "range orca medium from picket",
        "drain orca 4",
        "shaken thorn's pilot",
        "wounds orca 1",
        "note Ship two = a decoy",
        "roll d6 extra -2 = 3",
        "odds with bennies and jokers 1 round",
        "remove thorn",
        "notes",
    ]
    ran = console(lines, "ex-1", "--json")
    ships = ran.json["ships"]
    assert "error" not in ran.err
    assert (ships["Picket"]["beams"], ships["Star Crab"]["power"]) == ("2 Medium + Small", 90)
    assert (ships["Orca"]["power"], ships["Orca"]["wounds"], ships["Orca"]["ranges"]["Picket"]) == (26, 1, "medium")
    assert all(words in ran.err for words in ("Ship two = a decoy", "total 3, a failure", "pilot is Shaken", "Sampled"))
