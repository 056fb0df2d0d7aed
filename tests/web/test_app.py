"""The pages as one function: with no server, and with requests that come twice."""

import json
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from prizecrew.app.app import App
from prizecrew.app.database import Database, UnavailableError
from prizecrew.app.messages import Request
from prizecrew.app.store import KEYS_KEPT, Store
from prizecrew.fullthrust.game.chances import Chances
from prizecrew.server import lab_runner

TESTS = Path(__file__).parents[1]
FLEETS = {"fleets": ["troll", "roma"]}
ENCOUNTER = {"scenario": {"attacker": "interdiction-vessel", "target": "hypercruiser"}}
PLAYTEST = FLEETS | {"run": "playtest", "within": 0.05}


class Tab:
    """Unless it is `kept`, each request finds the app freshly started, as after a kill."""

    def __init__(self, folder, kept=False):
        self.folder, self.store, self.jobs = folder, Store(folder), {}
        self.lab = SimpleNamespace(add=self.jobs.__setitem__, jobs=dict, status=lambda id: None)
        self.app = App(self.store, self.lab) if kept else None

    def send(self, path, data=None, key=""):
        app = self.app or App(Store(self.folder), self.lab)
        body = data if isinstance(data, bytes) else json.dumps(data).encode()
        return app.handle(Request("GET" if data is None else "POST", path, "", {"idempotency-key": key}, body))

    def ask(self, *request, **named):
        response = self.send(*request, **named)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def twice(self, path, data, key="key"):
        """The second changes nothing, and is answered alike."""
        answer, before = self.ask(path, data, key), self.store.entries()
        assert self.ask(path, data, key) == answer
        assert self.store.entries() == before
        return answer


@pytest.fixture
def tab(tmp_path):
    return Tab(tmp_path)


def test_every_page_plays_with_no_server_library_thread_or_socket(tmp_path):
    script = """
        import json, pathlib, sys
        for name in ("fastapi", "starlette", "uvicorn", "anyio", "loky", "psutil", "prizecrew.server"):
            sys.modules[name] = None

        def forbid(event, what):
            assert not event.startswith(("socket.", "subprocess.", "_thread.start", "os.fork", "os.posix_spawn")), event

        sys.addaudithook(forbid)
        from prizecrew.app.app import App
        from prizecrew.app.messages import Request
        from prizecrew.app.pages import PAGES
        from prizecrew.app.store import Store

        app = App(Store(pathlib.Path(sys.argv[1])))

        def ask(path, **data):
            response = app.handle(Request("POST" if data else "GET", path, body=json.dumps(data).encode()))
            assert response.status == 200, (path, response.body)
            return json.loads(response.body) if path.startswith("/api") else response.body

        api = "/api" + ask("/api/battle", fleets=["troll", "tibet"], seed=1)["url"]
        view = ask(f"{api}/view")
        while view["question"]:
            view = ask(f"{api}/answer", revision=view["revision"], answer=view["question"]["suggestion"])
        assert view["result"]

        api = "/api" + ask("/api/companion", fleets=["troll", "roma"])["url"]
        view = ask(f"{api}/do", revision=1, action="fire", fields={"ship": 0, "shots": [{"target": 1, "range": 9}]})
        while view["pending"]:
            view = ask(f"{api}/{'roll' if view['pending']['count'] else 'answer'}", revision=view["revision"])
        assert view["ships"][0]["fired"] and ask(f"{api}/log")

        ships = {"attacker": "interdiction-vessel", "target": "hypercruiser"}
        api = "/api" + ask("/api/tractor", scenario=ships)["url"]
        assert ask(f"{api}/auto", revision=1)["events"]

        api = "/api" + ask("/api/shipyard", text="troll")["url"]
        draft = ask(api)["draft"]
        ask(api, revision=1, figures=draft["figures"] | {"name": "Imp"}, systems=draft["systems"])
        assert b"Imp" in ask("/") and ask("/static/app.js")
        assert all(b"<main" in ask(f"/{page.name}") for page in PAGES)
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script), tmp_path], check=True)


def test_a_repeated_action_is_done_once_even_after_a_restart(tab):
    battle = "/api" + tab.twice("/api/battle", FLEETS)["url"]
    assert tab.twice(f"{battle}/answer", {"revision": 1, "answer": ["P1"]})["revision"] == 2
    encounter = "/api" + tab.twice("/api/tractor", ENCOUNTER)["url"]
    assert tab.twice(f"{encounter}/auto", {"revision": 1})["revision"] == 2
    game = "/api" + tab.twice("/api/companion", FLEETS)["url"]
    action = {"revision": 1, "action": "damage", "fields": {"ship": 1, "points": 1}}
    tab.twice(f"{game}/do", action)
    later = tab.ask(f"{game}/undo", {"revision": 2})
    assert tab.ask(f"{game}/do", action, "key") == later
    assert tab.send(f"{game}/do", action, "another key").status == 409
    assert len(tab.store.entries()) == 3


def test_so_is_whatever_else_makes_or_changes_something(tab):
    design = tab.twice("/api/shipyard", {"text": "troll"})
    tab.twice(f"/api{design['url']}", tab.ask(f"/api{design['url']}")["draft"] | {"revision": 1})
    fleet = "/api" + tab.twice("/api/shipyard", {"text": "2 roma"}, "fleet")["url"]
    assert tab.twice(fleet, tab.ask(fleet)["draft"] | {"revision": 1, "name": "Mine"})["revision"] == 2
    assert "design" in tab.twice(f"{fleet}/design", {"revision": 2, "design": "roma"})["url"]
    assert [tab.twice("/api/lab", PLAYTEST)["id"]] == list(tab.jobs)
    id = tab.twice("/api/import", (TESTS / "game/samples/battle-1.json").read_bytes())["id"]
    tab.twice(f"/api/saved/{id}/name", {"name": "Friday"})
    assert json.loads(tab.send(f"/api/battle/{id}/export").body)["name"] == "Friday"
    tab.twice(f"/api/saved/{id}/delete", {"revision": 1})
    assert tab.twice("/api/import", (TESTS / "web/samples/everything-1.jsonl").read_bytes(), "all")["added"]


def test_a_repeat_tells_a_seats_token_only_while_the_seat_is_still_its_own(tab):
    api = "/api" + tab.ask("/api/battle", FLEETS | {"mode": "friend"})["url"]
    first = tab.ask(f"{api}/invitation")["link"].removeprefix("http://")
    assert tab.ask(tab.twice(first, {})["url"] + "/view")["side"] == 1
    assert tab.send(first, {}, "someone else").status == 404
    tab.ask(tab.twice(f"{api}/invitation", {"revision": 2})["link"].removeprefix("http://"), {}, "second")
    assert tab.send(first, {}, "key").status == 404


def test_only_the_last_few_keys_are_kept_and_each_action_is_one_commit(tmp_path):
    tab, statements = Tab(tmp_path, kept=True), []
    api = "/api" + tab.ask("/api/companion", FLEETS)["url"]
    tab.store._database.read(lambda db: db.set_trace_callback(statements.append))
    actions = [(f"{api}/do", {"revision": n, "action": "end_turn"}, str(n)) for n in range(1, KEYS_KEPT + 2)]
    for action in actions:
        tab.ask(*action)
    assert statements.count("BEGIN IMMEDIATE") == len(actions)
    assert [tab.send(*action).status for action in actions[:2]] == [409, 200]


def test_a_lab_run_waits_out_a_store_that_cannot_be_used(tmp_path, monkeypatch):
    tab = Tab(tmp_path, kept=True)
    job = tab.jobs[id := tab.ask("/api/lab", PLAYTEST)["id"]]

    def locked(*_, **__):
        raise UnavailableError("another program is using it")

    def pause(seconds):
        assert job.wanted()
        monkeypatch.setattr(Database, "_run", usual)

    usual = Database._run
    monkeypatch.setattr(Database, "_run", locked)
    monkeypatch.setattr(lab_runner, "time", SimpleNamespace(sleep=pause))
    lab_runner._finish(job, {"verdict": "Fair.", "report": "<p>Fair."})
    assert tab.ask(f"/api/lab/{id}")["verdict"] == "Fair."


def test_a_slow_request_holds_up_no_game(client, monkeypatch):
    begun, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(
        "prizecrew.api.pages.battle.play_out", lambda *_: begun.set() or (may_end.wait(60) and Chances())
    )
    slow, other = ("/api" + client.post("/api/battle", json=FLEETS).json()["url"] for _ in "12")
    with ThreadPoolExecutor(1) as pool:
        chances = pool.submit(client.get, f"{slow}/chances")
        assert begun.wait(60)
        answered = [client.post(f"{api}/delegate", json={"revision": 1}).is_success for api in (other, slow)]
        assert (answered, chances.done()) == ([True, True], False)
        may_end.set()


def test_static_files_are_revalidated_and_nothing_else_is_served(tab):
    tag = tab.send("/static/app.js").headers["ETag"]
    assert App(tab.store).handle(Request("GET", "/static/app.js", headers={"if-none-match": tag})).status == 304
    assert [tab.send(path).status for path in ("/static/../store.py", "/static/", "/battle/")] == [404, 404, 307]
    assert tab.send("/battle", {}).status == 405
