"""The store's file: whole when it is copied, and of use when it is damaged or cannot be written."""

import json
import random
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from starlette.testclient import TestClient

from prizecrew.app import database
from prizecrew.app.database import DamagedError, UnavailableError
from prizecrew.app.salvage import PAGE
from prizecrew.app.schema import DAMAGED
from prizecrew.app.store import FILE_NAME, Content, StaleError, Store
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore

TESTS = Path(__file__).parents[1]
STORED = json.loads((TESTS / "web/samples/stored-1.json").read_bytes())
FILES = {
    "battle": (TESTS / "game/samples/battle-1.json").read_bytes(),
    "companion": (TESTS / "companion/samples/game-1.json").read_bytes(),
    "tractor": (TESTS / "tractor/samples/saved-v1.json").read_bytes(),
    "design": json.dumps(STORED["design"]),
    "fleet": json.dumps(STORED["fleet"]),
    "lab": json.dumps({"asked": {"run": "price", "within": 0.3}, "outcome": {"verdict": "Fair."}}),
}
VIEWS = {"battle": "battle/{}/view", "design": "shipyard/design/{}", "fleet": "shipyard/fleet/{}"}
AS_PAGE = {"accept": "text/html"}


def serving(folder):
    return TestClient(HttpApp(SharedStore(folder)), base_url="http://127.0.0.1")


def contents(store):
    """Of each that opens."""
    whole = (store.get(entry.id) for entry in store.entries() if entry.summary != DAMAGED)
    return {each.id: (each.body, each.parts) for each in whole}


def filled(folder):
    """Short and long documents, some since deleted or cut short."""
    luck = random.Random(1)
    with closing(Store(folder)) as store:
        for number in range(30):
            body, *parts = (luck.randbytes(luck.choice([40, 400, 5000])).hex() for _ in range(6))
            id = store.create("note", 1, Content(f"Note {number}", "", body, parts))
            if number % 5 == 0:
                store.update(id, 1, 1, Content("Undone", "", body, kept=2))
        for entry in store.entries()[3:9]:
            store.delete(entry.id)
        store.rename(store.entries()[0].id, "Friday")
        return contents(store)


def released_store(folder, scratch):
    """As the first release left it when it was killed: its battle is in the write-ahead log alone."""
    with closing(sqlite3.connect(scratch / FILE_NAME)) as db:
        db.executescript("PRAGMA journal_mode = WAL;" + (TESTS / "web/samples/store-1.sql").read_text(encoding="utf-8"))
        folder.mkdir()
        for name in (FILE_NAME, f"{FILE_NAME}-wal"):
            shutil.copy(scratch / name, folder)
    assert (folder / FILE_NAME).stat().st_size == PAGE


def copy_of(folder, scratch):
    (scratch / "copy").mkdir(exist_ok=True)
    return Store(Path(shutil.copy(folder / FILE_NAME, scratch / "copy")).parent)


@contextmanager
def files_limited_to(size):
    """As on a full disk, a write fails. Only this process is affected."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_copy_of_the_one_file_is_whole_after_every_change(tmp_path):
    store = Store(tmp_path / "data")
    id = store.create("note", 1, Content("A", "", 0))
    for revision in range(1, 4):
        store.update(id, revision, 1, Content("A", "", revision, ["x" * 9000] * revision))
        assert contents(copy_of(tmp_path / "data", tmp_path)) == contents(store)
    assert [file.name for file in store.path.parent.iterdir()] == [FILE_NAME]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("how", ["SIGHUP", "SIGKILL"])
def test_a_copy_is_whole_after_the_terminal_is_closed_or_the_server_killed(serve, tmp_path, how):
    server = serve()
    id = json.load(urlopen(Request(f"{server.url}/api/battle/quick", b"")))["id"]
    server.process.send_signal(getattr(signal, how))
    server.process.wait(30)
    assert list(contents(copy_of(server.data, tmp_path))) == [id]


@pytest.mark.parametrize("main_file", [None, b"", b"garbage " * 512])
def test_a_released_store_opens_whole_with_its_games_still_in_the_log(tmp_path, main_file):
    released_store(tmp_path / "data", tmp_path)
    if main_file is not None:
        (tmp_path / "data" / FILE_NAME).write_bytes(main_file)
    client = serving(tmp_path / "data")
    assert "Battle 1<" in client.get("/").text
    assert client.get("/api/battle/9d4286bc484b/view").json()["now"]["turn"] == 3
    assert len(copy_of(tmp_path / "data", tmp_path).get("9d4286bc484b").parts) == 2


@pytest.mark.parametrize("spoilt", [16, 100, PAGE])
def test_with_a_garbage_header_everything_is_recovered_and_the_file_is_kept(tmp_path, spoilt):
    before, path = filled(tmp_path), tmp_path / FILE_NAME
    path.write_bytes(damaged := random.Random(1).randbytes(spoilt) + path.read_bytes()[spoilt:])
    store = Store(tmp_path)
    (kept,) = tmp_path.glob("*damaged*")
    assert (contents(store), store.entries()[0].title, kept.read_bytes()) == (before, "Friday", damaged)
    assert "24 items recovered. " in store.damage_note()
    assert f"The damaged file is kept as {kept}" in store.damage_note()
    assert store.path.stat().st_mode == kept.stat().st_mode
    store.dismiss_damage_note()
    assert Store(tmp_path).damage_note() == ""


def test_a_damaged_name_of_a_column_is_mended(tmp_path):
    before, path = filled(tmp_path), tmp_path / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b"summary TEXT", b"summery TEXT"))
    assert contents(Store(tmp_path)) == before


def surviving(folder, before):
    """How many open. None may differ from what was saved, and the store must take changes."""
    with closing(Store(folder)) as store:
        count = 0
        for entry in store.entries():
            try:
                document = store.get(entry.id)
            except DamagedError:
                store.delete(entry.id, entry.revision)
            else:
                assert (document.body, document.parts) == before[entry.id]
                count += 1
        store.create("note", 1, Content("New", "", 1))
    return count


def test_any_one_damaged_page_costs_only_what_was_on_it(tmp_path):
    before, good, luck = filled(tmp_path), (tmp_path / FILE_NAME).read_bytes(), random.Random(1)
    for start in [*range(PAGE, 9 * PAGE, PAGE), *luck.sample(range(9 * PAGE, len(good), PAGE), 25)]:
        (folder := tmp_path / str(start)).mkdir()
        (folder / FILE_NAME).write_bytes(
            good[:start] + luck.choice([bytes, luck.randbytes])(PAGE) + good[start + PAGE :]
        )
        assert surviving(folder, before) >= len(before) - 8, start


@pytest.mark.parametrize(("share", "least"), [(0.99, 20), (0.7, 10), (0.3, 3), (0.001, 0)])
def test_a_truncated_file_gives_what_it_still_holds(tmp_path, share, least):
    before, path = filled(tmp_path), tmp_path / FILE_NAME
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    assert surviving(tmp_path, before) >= least


def test_damage_while_it_runs_is_mended_too(client):
    id = client.post("/api/import", content=FILES["battle"]).json()["id"]
    with client.app.store.path.open("r+b") as file:
        file.write(b"?" * 100)
    assert client.get(f"/api/battle/{id}/view").status_code == 200
    assert "was damaged, and has been rebuilt" in client.get("/").text


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("body", ["{oops", b"\xff", "[]", "{}", "null"])
def test_a_damaged_row_is_named_spoils_nothing_else_and_can_be_deleted(client, caplog, kind, body):
    ids = {each: client.post("/api/import", content=file).json()["id"] for each, file in FILES.items()}
    id = ids[kind]
    with closing(sqlite3.connect(client.app.store.path)) as db, db:
        db.execute("UPDATE documents SET body = ?, changed = 'x' WHERE id = ?", (body, id))
    for path in ("/api/" + VIEWS.get(kind, kind + "/{}").format(id), f"/api/saved/{id}/export"):
        response = client.get(path)
        assert response.status_code == 500
        assert "is damaged and cannot be opened" in response.json()["error"]
    assert "Damage report" in client.get(f"/api/saved/{id}/export", headers=AS_PAGE).text
    for page in ("/", "/companion", "/tractor", "/lab", "/shipyard"):
        assert client.get(page).status_code == 200, page
    assert len(client.get("/api/everything/check").json()["damaged"]) == 1
    report = client.post("/api/import", content=client.get("/api/everything").content).json()
    assert (report["already_here"], len(report["failed"])) == (5, 1)
    assert client.get(f"/api/saved/{id}/dependants").json() == {"dependants": []}
    assert client.post(f"/api/saved/{id}/delete", json={"revision": 1}).status_code == 200
    assert not caplog.text


@pytest.mark.parametrize("state", ["sound", "released", "damaged", "new"])
def test_with_a_full_disk_it_starts_shows_and_exports_and_then_recovers(tmp_path, state):
    folder = tmp_path / "data"
    if state == "released":
        released_store(folder, tmp_path)
    elif state != "new":
        serving(folder).post("/api/import", content=FILES["battle"])
    if state == "damaged":
        (folder / FILE_NAME).write_bytes(b"?" * 100 + (folder / FILE_NAME).read_bytes()[100:])
    games = 0 if state == "new" else 1
    with files_limited_to(1000):
        client = serving(folder)
        assert client.app.store.secret("lan key")
        refusal = client.post("/api/battle/quick")
        assert (refusal.status_code, "the disk is full" in refusal.json()["error"]) == (503, True)
        assert "Nothing can be saved just now" in client.get("/").text
        assert client.get("/api/everything").text.count("prizecrew battle") == games
    assert "Nothing can be saved" not in client.get("/").text
    assert client.post("/api/battle/quick").status_code == 200
    assert len(contents(copy_of(folder, tmp_path))) == games + 1


def read_only(path, *others, connect=sqlite3.connect, **named):
    """File permissions would not stop an administrator."""
    return connect(path if path == ":memory:" else f"{path.as_uri()}?mode=ro", *others, uri=True, **named)


@pytest.mark.parametrize("trouble", ["read-only", "full"])
def test_a_released_store_that_cannot_be_written_opens_and_takes_the_repeat_later(tmp_path, monkeypatch, trouble):
    released_store(tmp_path / "data", tmp_path)
    api = "/api/battle/9d4286bc484b"
    with monkeypatch.context() as patch, files_limited_to(PAGE) if trouble == "full" else nullcontext():
        if trouble == "read-only":
            patch.setattr(sqlite3, "connect", read_only)
        client = serving(tmp_path / "data")
        before = client.get(f"{api}/view").json()
        action = {"json": {"revision": before["revision"]}, "headers": {"Idempotency-Key": "once"}}
        assert client.post(f"{api}/delegate", **action).status_code == 503
        assert client.get(f"{api}/view").json() == before
    assert [client.post(f"{api}/delegate", **action).json()["revision"] for _ in "12"] == [before["revision"] + 1] * 2


def test_a_read_only_store_is_read_until_it_can_be_written(tmp_path, monkeypatch):
    before = filled(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", read_only)
        store = Store(tmp_path)
        assert "read-only" in store.trouble(test=True)
        assert contents(store) == before
    assert store.trouble() == ""


def test_a_locked_file_is_trouble_that_passes(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_TO_WAIT", 0.01)
    before = filled(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store = Store(tmp_path)
        assert contents(store) == before
        with pytest.raises(UnavailableError, match="another program"):
            store.create("note", 1, Content("New", "", 1))
    assert store.trouble() == ""


def test_a_deletion_and_its_changes_are_made_together_or_not_at_all(tmp_path):
    store = Store(tmp_path)
    gone, *others = (store.get(store.create("note", 1, Content("A", "", "old"))) for _ in range(3))
    store.update(others[1].id, 1, 1, Content("A", "", "newer"))
    before = contents(store)
    with pytest.raises(StaleError):
        store.delete(gone.id, 1, [(other, 1, Content("A", "", "kept")) for other in others])
    assert contents(store) == before


def test_an_unexpected_failure_is_told_plainly_and_logged(client, monkeypatch, caplog):
    monkeypatch.setattr(Store, "entries", lambda *_: 1 / 0)
    answer, page = client.get("/"), client.get("/", headers=AS_PAGE)
    assert (answer.status_code, page.status_code) == (500, 500)
    assert "went wrong inside Prize Crew" in answer.json()["error"]
    assert "went wrong inside Prize Crew" in page.text
    assert "content-security-policy" in page.headers
    assert "ZeroDivisionError" in caplog.text
