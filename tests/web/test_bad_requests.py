"""Every route, given what it cannot use: a plain refusal, and what was saved is left as it was."""

import json
import re
import traceback
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.request import urlopen

import pytest
from starlette.testclient import TestClient

from prizecrew.app.limits import MAX_BODY_BYTES
from prizecrew.app.shell import Lan
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore

TESTS = Path(__file__).parents[1]
SAVED = ["game/samples/battle-1.json", "companion/samples/game-1.json", "tractor/samples/saved-v1.json"]
SAVED.append("campaign/samples/rim-1.json")
NOT_JSON = [b"", b"\xff\xfe\x00", b"[" * 100_000, b'{"a":' * 5000 + b"1" + b"}" * 5000, b"9" * 5000, b"<svg/>"]
WRONG = [None, True, -1, 10**30, 1e308, float("nan"), "", "\ud800\x00", "x" * 20_000, [], [[]], {}, {"x": None}]
WRONG.append(json.loads("[" * 300 + "]" * 300))
IN_ADDRESS = ["-1", "9" * 30, "nan", "%00", "%ff", "x" * 5000]
QUERY = {"to": "toml", "paper": "A4", "beams": "large", "target": "Mule", "goal": "snare", "rounds": "1"}
QUERY |= {"after": "0", "unless": "0", "save": "1", "first": "troll"}
PARTS = {"number": "0", "index": "0", "rule": "EMP-3", "cited": "EMP-3", "ref": "troll", "ship": "1"}

RULES = {"options": {"emp_cap": 2}, "house": ""}
FIRE = {"ship": 0, "shots": [{"target": 1, "range": 9, "arc": "F", "weapons": None}]}
MARKS = {"ship": 0, "hull": 5, "status": "in play", "systems": {"main drive": "half"}}
NOW = {"revision": 1}
SIDE = {"group": [{"fleet": "troll", "x": [0, 4], "course": 3}], "objective": [{"goal": "reach", "place": [1, 2]}]}
DRAFT = {"name": "A", "table": [72, 48], "turns": 5, "side": [SIDE, SIDE], "terrain": [{"kind": "dust", "across": 9}]}
# Each good body is spoilt in every place, in every way.
BODIES = [
    ("/api/battle", {"fleets": ["troll", "tibet"], "rules": RULES, "scenario": "meeting", "captain": "pirate"}),
    ("/api/battle", {"fleets": ["troll", "tibet"], "mode": "screen", "side": 1, "seed": 1}),
    ("/api/battle/{id}/answer", NOW | {"answer": ["P1"]}),
    ("/api/battle/{id}/preview", NOW | {"answer": ["P1"], "focus": 0}),
    ("/api/companion", {"fleets": ["troll", "roma"], "rules": RULES}),
    ("/api/companion/{id}/aim", FIRE),
    ("/api/companion/{id}/boarding", {"boarders": [0], "target": 1}),
    ("/api/companion/{id}/do", NOW | {"action": "fire", "fields": FIRE}),
    ("/api/companion/{id}/do", NOW | {"action": "correct_ship", "fields": MARKS}),
    ("/api/companion/{id}/do", NOW | {"action": "correct_game", "fields": {"turn": 2, "options": {"emp_cap": 2}}}),
    ("/api/companion/{id}/do", NOW | {"action": "damage", "fields": {"ship": 0, "points": 2, "armour": "half"}}),
    ("/api/companion/{id}/do", NOW | {"action": "strike", "fields": {"salvos": [{"ship": 1, "target": 0}]}}),
    (
        "/api/campaign",
        {"name": "Us", "fleet": "troll, goblin", "difficulty": "easy", "economy": "weeks = 3", "seed": 1},
    ),
    ("/api/campaign/{id}/order", NOW | {"order": {"do": "send", "contact": 1, "ships": [1]}}),
    (
        "/api/campaign/{id}/order",
        NOW | {"order": {"do": "correct", "ship": 1, "hull": 3, "systems": {"FTL drive": "out"}}},
    ),
    ("/api/campaign/{id}/order", NOW | {"order": {"do": "adjust", "funds": 5, "berths": 1, "why": "a gift"}}),
    ("/api/campaign/{id}/join", NOW | {"ships": "gargoyle", "fleet": "Us"}),
    ("/api/scenarios", {"like": "duel"}),
    ("/api/scenarios/{id}", NOW | DRAFT),
    ("/api/scenarios/ships", {"draft": DRAFT, "fleet": "troll", "ref": "orc:500"}),
    ("/api/tractor", {"text": (TESTS / "tractor/samples/blockade.toml").read_text(encoding="utf-8")}),
    ("/api/tractor/{id}/answer", NOW | {"value": None}),
    ("/api/tractor/{id}/rule", NOW | {"ruling": "plant", "ship": "Mule", "value": 20, "by": None, "setting": ""}),
    ("/api/shipyard", {"text": "troll", "fleet": True}),
    ("/api/shipyard/reading", {"text": "troll", "rules": RULES}),
    ("/api/shipyard/reading", {"picks": [{"ref": "orc:500", "count": 2}], "not_yours": True, "scenario": "convoy"}),
    ("/api/shipyard/fleet/{id}/design", NOW | {"design": "orc-troll"}),
    ("/api/lab/subject", {"subject": "orc-troll", "scenario": "reaver"}),
    (
        "/api/shipyard/design/{id}",
        NOW
        | {
            "figures": {"name": "A", "mass": 20, "hull": 4},
            "systems": [{"kind": "beam", "count": 1, "rating": 2, "arcs": ["F"]}],
        },
    ),
    ("/api/shipyard/fleet/{id}", NOW | {"name": "B", "ships": [{"design": "troll", "count": 1, "name": ""}]}),
    (
        "/api/lab",
        {"run": "compare", "within": 0.05, "fleets": ["orc:500", "tibet"], "change": {"sort": "price", "times": 0.5}},
    ),
]


def spoilt(data):
    """Each wrong value in place of the whole, and of each part in turn."""
    yield from WRONG
    if isinstance(data, dict):
        yield from (data | {key: part} for key in data for part in spoilt(data[key]))
    elif isinstance(data, list) and data:
        yield from ([part, *data[1:]] for part in spoilt(data[0]))


def files(good):
    whole = json.dumps(good).encode()
    return [*NOT_JSON, whole[: len(whole) // 2], *(json.dumps(each).encode() for each in spoilt(good))]


def where(error):
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "prizecrew" in frame.filename]
    return f"{error!r:.200} in {[f'{Path(frame.filename).name}:{frame.lineno}' for frame in frames[-4:]]}"


class Visitor:
    def __init__(self, app):
        self.client, self.store = TestClient(app, "http://127.0.0.1"), app.store
        self.faults, self.ids = [], {}

    def address(self, path):
        """With the id of a document of its sort that nothing has changed yet."""
        sorts = ("campaign", "scenarios", "companion", "tractor", "fleet", "design", "lab")
        sort = next((sort for sort in sorts if sort in path), "battle")
        if "{id}" in path and (sort not in self.ids or self.revisions().get(self.ids[sort]) != 1):
            where = "/api/shipyard" if sort in ("design", "fleet") else f"/api/{sort}"
            body = next(body for each, body in BODIES if each == where) | (
                {"fleet": sort == "fleet"} if where == "/api/shipyard" else {}
            )
            self.ids[sort] = self.client.post(where, json=body).json()["url"].split("/")[-1]
        return path.replace("{id}", self.ids.get(sort, ""))

    def revisions(self):
        return {entry.id: entry.revision for entry in self.store.entries()}

    def send(self, method, url, body=None):
        """What is accepted must open afterwards."""
        before = self.revisions()
        try:
            response = self.client.request(method, url, content=body, headers={"content-type": "application/json"})
            if response.is_error:
                assert response.status_code < 500 and 0 < len(response.json()["error"]) < 1000, response.text[:200]
                assert self.revisions() == before
            for entry in self.store.entries():
                if before.get(entry.id) != entry.revision:
                    pages = {"design": "shipyard/design", "fleet": "shipyard/fleet", "scenario": "scenarios"}
                    page = pages.get(entry.kind, entry.kind)
                    api = f"/api/{page}/{entry.id}"
                    for path in ("/", api + "/view" * (page == "battle"), f"/api/saved/{entry.id}/export"):
                        assert self.client.get(path).is_success, path
                    if url == "/api/import":
                        assert self.client.get(api + ("/turns/0" if page == "battle" else "/log")).is_success
                        self.client.get(f"{api}/turns/1")
                        assert self.client.post(f"{api}/undo", json=NOW).status_code < 500
                    if entry.id not in self.ids.values() and response.is_success:
                        self.store.delete(entry.id)
        except Exception as error:
            self.faults.append(f"{method} {url[:60]} {body and body[:60]}: {where(error)}")
            return None
        return response


@pytest.fixture
def visitor(client, monkeypatch):
    monkeypatch.setattr("prizecrew.server.lab_runner.Runner.add", lambda *_, **__: None)
    monkeypatch.setattr("prizecrew.tractor.encounter.fresh_seed", lambda: 1)
    visitor = Visitor(client.app)
    yield visitor
    assert not visitor.faults, "\n".join(sorted(set(visitor.faults)))


@pytest.mark.slow
@pytest.mark.parametrize(("path", "good"), BODIES, ids=[path for path, _ in BODIES])
def test_a_body_spoilt_in_any_place(visitor, path, good):
    assert visitor.send("POST", visitor.address(path), json.dumps(good).encode()).is_success
    for body in files(good):
        visitor.send("POST", visitor.address(path), body)


@pytest.mark.slow
def test_every_route_with_a_bad_address_or_body(visitor):
    for route in visitor.client.app.routes:
        path, method = route.path, route.method.lower()
        good = re.sub(r"\{(?!id)(\w+)\}", lambda part: PARTS.get(part[1], "undo"), path)
        for body in [*files(NOW), b" " * (MAX_BODY_BYTES + 1)] if method == "post" else ():
            if path != "/api/battle/quick":
                visitor.send(method, visitor.address(good), body)
        for bad in IN_ADDRESS:
            visitor.send(method, re.sub(r"\{\w+\}", bad, path))
            visitor.send(method, re.sub(r"\{\w+\}", bad, visitor.address(path)))
            for name in (each.name for each in route.parameters if each.name in QUERY):
                query = "&".join(f"{key}={value}" for key, value in (QUERY | {name: bad}).items())
                visitor.send(method, f"{visitor.address(good)}?{query}")


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAVED)
def test_a_damaged_file_in_the_browser_and_on_the_command_line(visitor, cli, tmp_path, sample):
    wrong_sort = (TESTS / "formats/samples/ship-1.toml").read_bytes()
    damaged = files(json.loads((TESTS / sample).read_bytes()))
    # All of them take a minute. This stride still spoils each place, and meets every wrong value.
    for file in [wrong_sort, *NOT_JSON, *damaged[len(NOT_JSON) :: len(WRONG) - 1]]:
        visitor.send("POST", "/api/import", file)
        (tmp_path / "game.json").write_bytes(file)
        try:
            assert cli("show", tmp_path / "game.json").code in (0, 2)
        except Exception as error:
            visitor.faults.append(f"show: {where(error)}")


@pytest.mark.parametrize("sample", SAVED[:3])
def test_a_saved_game_in_the_shipyard_is_named_for_what_it_is(client, sample):
    response = client.post("/api/shipyard", json={"text": (TESTS / sample).read_text(encoding="utf-8")})
    assert "a saved game, not a ship" in response.json()["error"]


def test_a_host_with_an_impossible_port(tmp_path):
    client = TestClient(HttpApp(SharedStore(tmp_path), Lan("http://127.0.0.1:8642", "the-key")))
    assert client.get("/", headers={"host": "127.0.0.1:99999"}).status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/api/import", "/api/battle"])
def test_an_upload_that_breaks_off_leaves_no_traceback(serve, capfd, path):
    server = serve()
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", path, b"{", {"content-length": "100", "content-type": "application/json"})
    assert "Nothing yet" in urlopen(server.url).read().decode()
    assert "Traceback" not in capfd.readouterr().err
