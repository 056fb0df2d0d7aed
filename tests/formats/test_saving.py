"""One rule for all output: a file that exists is replaced only when that is asked for."""

import errno
import io
import json
import os
import stat
from pathlib import Path
from unittest.mock import Mock

import pytest

import prizecrew
from prizecrew.api import tractor
from prizecrew.formats.files import ExistsError, save
from prizecrew.lab.workers import Workers

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
FLEETS = ("gargoyle", "tibet")
MINE = b"my own work"
STUDY = 'battles = 2\nfirst = "gargoyle"\nsecond = "tibet"\n[grid]\nemp_cap = [2, 4]'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cap.toml").write_text(STUDY, encoding="utf-8")


def mine(name):
    (path := Path(name)).write_bytes(MINE)
    return path


def listing():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.name != "cap.toml"}


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("sheets.pdf", "sheet goblin"),
        ("a.svg", "sheet goblin -o a.svg"),
        ("a.toml", "ship new -o a.toml"),
        ("a.toml", "ship refit troll -o a.toml"),
        ("a.json", "ship export troll -o a.json"),
        ("a.html", "battle gargoyle tibet --report a.html"),
        ("a.html", "playtest gargoyle tibet -n 2 --report a.html"),
        ("a.html", "compare gargoyle tibet --refit emp:beam -n 2 --report a.html"),
        pytest.param("a.html", "price emp -n 3000 --report a.html", marks=pytest.mark.slow),
        ("a.html", "sweep cap.toml --report a.html"),
        ("cap.results.csv", "sweep cap.toml"),
        ("cap.results.json", "sweep cap.toml --fresh"),
        ("a.svg", "odds goblin volga --chart a.svg"),
        ("a.svg", "tractor odds ex-1 --rounds 1 --chart a.svg"),
        ("a.json", "tractor run ex-1 --auto --seed 1 --save a.json"),
    ],
)
def test_a_command_refuses_before_it_works_and_replaces_when_asked(cli, monkeypatch, name, command):
    path = mine(name)
    with monkeypatch.context() as patch:
        patch.setattr(Workers, "run", lambda *_: pytest.fail("battles were fought"))
        ran = cli(*command.split())
    assert (ran.code, ran.out, listing()) == (2, "", {name: MINE})
    assert f"{name} already exists" in ran.err and "--overwrite" in ran.err
    assert cli(*command.split(), "--overwrite").code == 0
    assert path.read_bytes() != MINE


GAMES = {
    "battle": (lambda: prizecrew.game(*FLEETS, seed=1), lambda game: game.answer(game.suggestion())),
    "companion": (lambda: prizecrew.companion(*FLEETS), lambda game: game.fire("gargoyle", "tibet", range=9)),
    "tractor": (lambda: tractor.encounter("ex-1", seed=1), lambda game: game.answer(None)),
}


@pytest.mark.parametrize(
    ("name", "writer"),
    [
        ("a.svg", lambda: prizecrew.sheet("goblin").save),
        ("a.toml", lambda: lambda path, **asked: prizecrew.save_ships("goblin", path, **asked)),
        ("a.html", lambda: lambda path, **asked: prizecrew.report(prizecrew.battle(*FLEETS), path, **asked)),
        ("a.results.csv", lambda: lambda path, **asked: prizecrew.sweep("cap.toml", out=path, **asked)),
        ("a.svg", lambda: prizecrew.odds_by_range("goblin", "volga").chart),
        ("a.svg", lambda: tractor.odds("star-crab", "jagged-thorn", rounds=1).chart),
        *(("a.json", lambda start=start: start().save) for start, _ in GAMES.values()),
    ],
)
def test_the_library_keeps_the_same_rule(name, writer):
    path, write = mine(name), writer()
    with pytest.raises(prizecrew.InputError, match="overwrite=True"):
        write(path)
    assert listing() == {name: MINE}
    write(path, overwrite=True)
    assert path.read_bytes() != MINE


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_saves_again_to_its_own_file_but_not_over_later_play(kind):
    start, play = GAMES[kind]
    first = start()
    first.save("game.json")
    first.save("game.json")
    second = prizecrew.load("game.json")
    play(second)
    second.save("game.json")
    for stale in (first, start()):
        with pytest.raises(ExistsError):
            stale.save("game.json")
    assert prizecrew.load("game.json").to_json() == second.to_json() != first.to_json()


def test_the_tractor_prompt_replaces_another_file_only_when_asked(cli, monkeypatch):
    kept, replaced = mine("kept.json"), mine("my old.json")
    monkeypatch.setattr("sys.stdin", io.StringIO('save kept.json\nsave "my old.json" --overwrite\n1\nsave\nquit\n'))
    assert cli("tractor", "run", "ex-1").out.count("already exists") == 1
    assert kept.read_bytes() == MINE and tractor.load(replaced).can_undo


def test_a_sweep_rewrites_its_own_results_until_one_is_edited(cli):
    for more in (["-n", 2], ["-n", 3], ["--fresh"], ["--seed", 5]):
        assert cli("sweep", "cap.toml", *more).code == 0
    with Path("cap.results.csv").open("ab") as file:
        file.write(b"my notes")
    mine("a.html")
    before = listing()
    for more in ([], ["--fresh"]):
        assert "cap.results.csv already exists" in cli("sweep", "cap.toml", *more).err
    assert "cap.results.csv and a.html already exist" in cli("sweep", "cap.toml", "--report", "a.html").err
    assert listing() == before
    Path("cap.results.csv").rename("notes.csv")
    assert cli("sweep", "cap.toml", "--json").json["resumed"] == 4


def test_a_csv_edited_while_the_sweep_runs_is_kept_and_so_are_the_battles():
    prizecrew.sweep("cap.toml")
    with pytest.raises(ExistsError):
        prizecrew.sweep("cap.toml", battles=4, progress=lambda *_: mine("cap.results.csv"))
    assert listing()["cap.results.csv"] == MINE
    assert prizecrew.sweep("cap.toml", battles=4, overwrite=True).resumed == 8


def test_a_sweep_that_failed_between_its_two_files_still_knows_both(monkeypatch):
    prizecrew.sweep("cap.toml")
    replace = Path.replace

    def full_disk(draft, target):
        if target.name == "cap.results.json":
            raise OSError(errno.ENOSPC, "No space left")
        replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(prizecrew.InputError, match="No space left"):
        patch.setattr(Path, "replace", full_disk)
        prizecrew.sweep("cap.toml", battles=3)
    assert prizecrew.sweep("cap.toml", battles=4).resumed == 6


def test_a_sweep_spares_another_studys_results_and_a_file_that_only_has_its_name():
    prizecrew.sweep("cap.toml")
    Path("other.toml").write_text(STUDY, encoding="utf-8")
    with pytest.raises(ExistsError):
        prizecrew.sweep("other.toml", out="cap")
    Path("other.resume.json").write_text('{"work": []}', encoding="utf-8")
    with pytest.raises(prizecrew.InputError, match=r"other\.resume\.json"):
        prizecrew.sweep("other.toml", fresh=True)
    assert json.loads(listing()["other.resume.json"]) == {"work": []}


def test_a_file_that_appears_during_the_save_is_kept(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: mine("a.txt"))
    with pytest.raises(ExistsError):
        save("a.txt", "new")
    assert listing() == {"a.txt": MINE}


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("name", ["old.txt", "new.txt"])
@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_save_that_fails_changes_nothing(monkeypatch, step, name, trouble):
    mine("old.txt")
    monkeypatch.setattr(os, step, Mock(side_effect=trouble))
    with pytest.raises((KeyboardInterrupt, prizecrew.InputError)):
        save(name, "new", overwrite=name == "old.txt")
    assert listing() == {"old.txt": MINE}


def test_a_file_that_is_open_for_a_moment_is_waited_for(monkeypatch):
    replace, refusals = os.replace, [PermissionError(errno.EACCES, "Access is denied")] * 2

    def busy(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", busy)
    save(mine("a.txt"), "new", overwrite=True)
    assert listing() == {"a.txt": b"new"}


def test_a_read_only_file_is_never_replaced():
    (path := mine("a.txt")).chmod(0o444)
    with pytest.raises(prizecrew.InputError, match="it is read-only"):
        save(path, "new", overwrite=True)
    assert listing() == {"a.txt": MINE}


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_permissions_are_kept_and_the_draft_is_never_more_open(monkeypatch, mode):
    (path := mine("a.txt")).chmod(mode)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    os.utime(path, (0, 0))
    before, drafts, chown = path.stat(), [], os.chown

    def watch(draft, *owner):
        drafts.append(stat.S_IMODE(draft.stat().st_mode))
        chown(draft, *owner)

    monkeypatch.setattr(os, "chown", watch)
    save(path, "new", overwrite=True)
    after = path.stat()
    assert drafts == [0o600] and after.st_mtime > 0
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)


@posix
def test_a_new_file_has_the_usual_permissions():
    save("a.txt", "new")
    assert Path("a.txt").stat().st_mode == mine("b.txt").stat().st_mode


@posix
def test_a_link_is_a_file_in_the_way_and_is_followed_when_asked():
    (link := Path("link.txt")).symlink_to("a.txt")
    with pytest.raises(ExistsError):
        save(link, "new")
    save(link, "new", overwrite=True)
    assert link.is_symlink() and Path("a.txt").read_bytes() == b"new"
