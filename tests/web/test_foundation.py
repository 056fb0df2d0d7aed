"""The store, the guards and the command that starts the server."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from ifaddr import IP, Adapter
from starlette.testclient import TestClient

from prizecrew.app.limits import MAX_BODY_BYTES
from prizecrew.app.shell import Lan
from prizecrew.app.store import Content, MissingError, StaleError, Store
from prizecrew.errors import InputError
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore


def note(body, parts=()):
    return Content("A note", "", body, parts)


def test_of_many_changes_against_one_revision_only_one_is_made(tmp_path):
    stores = [SharedStore(tmp_path), SharedStore(tmp_path)]
    id = stores[0].create("note", 1, note(None))

    def change(number):
        try:
            return stores[number % 2].update(id, 1, 1, note(number, [number]))
        except StaleError:
            return None

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(change, range(8)))
    kept = Store(tmp_path).get(id)
    assert results.count(None) == 7
    assert (kept.revision, kept.body, kept.parts) == (2, results.index(2), [results.index(2)])


def test_parts_are_kept_replaced_and_deleted_with_their_document(tmp_path):
    store = Store(tmp_path)
    id = store.create("note", 1, note(0, ["a", "b", "c"]))
    store.update(id, 1, 1, Content("A note", "", 0, ["x"], kept=1))
    assert store.get(id).parts == ["a", "x"]
    with pytest.raises(MissingError):
        store.get(id, "battle")
    store.delete(id)
    assert sqlite3.connect(store.path).execute("SELECT count(*) FROM parts").fetchone() == (0,)


def test_a_later_releases_store_is_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "prizecrew.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="later release"):
        Store(tmp_path)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example"},
        {"host": "127.0.0.1.elsewhere.example"},
        {"host": "192.168.1.5"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.get("/").status_code == 200
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/import", headers=headers, content="{}").status_code == 403


def test_pages_may_run_only_their_own_scripts(client):
    policy = client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "script-src" not in policy


def test_bodies_have_a_limit(client):
    assert client.post("/api/saved/x/delete", content=b" " * (MAX_BODY_BYTES + 1)).status_code == 413
    assert client.post("/api/import", content=iter([b"{}"])).status_code == 411
    options = {str(number): [] for number in range(40_000)}
    assert "30,000 values" in client.post("/api/battle", json={"rules": {"options": options}}).json()["error"]
    assert client.post("/api/battle", json={"fleets": ["troll", "tibet"], "note": '\\",' * 40_000}).is_success


@pytest.mark.parametrize(
    ("file", "message"), [(b"\xff\xfe", "not a game"), (b'{"a":' + b"[" * 100_000, "limit"), (b"[]", "not a game")]
)
def test_a_file_that_is_no_game_is_refused_plainly(client, file, message):
    response = client.post("/api/import", content=file)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_on_a_network_every_device_needs_the_link(tmp_path):
    lan = Lan("http://192.168.1.5:8642", "the-key")
    phone = TestClient(HttpApp(SharedStore(tmp_path), lan), base_url=lan.origin)
    for path in ("/", "/?key=guess", "/?key=é", "/api/saved/x/export", "http://127.0.0.1:8642/"):
        assert phone.get(path).status_code == 403
    assert phone.get(lan.link).url == f"{lan.origin}/"
    assert "Open on your phone" in phone.get("/").text


def test_lan_prints_a_link_with_its_key_and_a_qr_code_that_outlast_a_restart(cli, tmp_path, monkeypatch):
    adapters = [Adapter("", "", [IP(address, 24, "")]) for address in ("127.0.0.1", "172.17.0.1", "192.168.1.5")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("uvicorn.Server.run", lambda self, sockets: sockets[0].close())
    command = ("serve", "--lan", "--no-browser", "--port", 0, "--data", tmp_path)
    printed, key = cli(*command).out, cli(*command, "--json").json["url"].partition("?key=")[2]
    assert len(key) >= 22
    assert re.search(rf"http://192\.168\.1\.5:[0-9]+/\?key={key}\n", printed)
    assert printed.count("█") > 100


@pytest.mark.slow
def test_a_port_in_use_is_named(server, cli, tmp_path):
    ran = cli("serve", "--port", server.port, "--data", tmp_path, "--no-browser")
    assert ran.code == 2
    assert "another program is using it" in ran.err


@pytest.mark.slow
def test_the_home_page_opens(server, new_page):
    page = new_page(phone=True)
    page.goto(server.url)
    assert page.title() == "Prize Crew"
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_repeated_request_is_done_once_and_answered_alike(client):
    def start(key, fleet="troll"):
        return client.post("/api/companion", json={"fleets": [fleet, "roma"]}, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(4) as pool:
        assert len({each.text for each in pool.map(start, ["one"] * 4)}) == 1
    assert len(client.app.store.entries()) == 1
    # A refusal is not remembered.
    assert [start("two", fleet).status_code for fleet in ("no such ship", "troll")] == [400, 200]
    assert len(client.app.store.entries()) == 2
