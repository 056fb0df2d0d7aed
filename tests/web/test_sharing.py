"""Share links."""

import json
import time
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from pointer import press
from starlette.testclient import TestClient

from prizecrew.errors import InputError
from prizecrew.formats import links
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore

HOME = "https://club.example/prize-crew/"
HOUSE = '[systems.house_graser]\nlike = "beam"\nfires.effects = [{ damage = "1d3" }]'
PLAYTEST = {"run": "playtest", "within": 0.05, "seed": 4}
FIRST = (Path(__file__).with_name("samples") / "link-1.txt").read_text(encoding="utf-8").strip()


@pytest.fixture
def friend(tmp_path):
    with TestClient(HttpApp(SharedStore(tmp_path / "friend")), base_url="http://127.0.0.1") as client:
        yield client


def link_to(client, **offer):
    made = client.post("/api/share", json={"home": HOME} | offer)
    assert made.is_success, made.text
    return {"link": made.json()["link"]}


def own_design(client, name="Imp", like="troll"):
    id = client.post("/api/shipyard", json={"text": like}).json()["id"]
    draft = client.get(f"/api/shipyard/design/{id}").json()["draft"]
    edit = {"revision": 1, "figures": draft["figures"] | {"name": name}, "systems": draft["systems"]}
    assert client.post(f"/api/shipyard/design/{id}", json=edit).is_success
    return id


def held(client):
    return client.get("/api/everything/check").json()["exported"]


def packed(text):
    return "#open=" + urlsafe_b64encode(zlib.compress(text)).decode()


@pytest.mark.parametrize("kind", ["design", "fleet", "scenario"])
def test_a_thing_arrives_whole_once_and_only_when_it_is_kept(client, friend, kind):
    id = {
        "design": lambda: own_design(client),
        "fleet": lambda: client.post("/api/shipyard", json={"text": 'troll "<b>Ägir", 2 gargoyle'}).json()["id"],
        "scenario": lambda: client.post("/api/scenarios", json={"like": "cutout"}).json()["id"],
    }[kind]()
    link = link_to(client, saved=id)
    assert link["link"].startswith(f"{HOME}#open=")
    assert [item["kind"].lower() for item in friend.post("/api/share/reading", json=link).json()["items"]] == [kind]
    assert held(friend) == {}
    first, second = (friend.post("/api/share/keep", json=link).json() for _ in "12")
    assert (first, held(friend)) == (second, {kind: 1})
    assert friend.get(f"/api/saved/{first['id']}/export").json() == client.get(f"/api/saved/{id}/export").json()


def test_a_question_brings_its_own_ships_though_the_reader_has_others_of_their_names(client, friend):
    own_design(client, "Imp", "troll"), own_design(client, "Secret", "roma"), own_design(friend, "Imp", "goblin")
    scenario = "yard-" + client.post("/api/scenarios", json={"like": "meeting"}).json()["id"]
    asked = PLAYTEST | {"fleets": ["2 imp", "tibet"], "scenario": scenario, "rules": {"house": HOUSE}}
    link = link_to(client, asked=asked | {"change": {"sort": "fleet", "fleet": "secret"}})
    assert "Secret" not in json.dumps(links.read(link["link"]))
    theirs = friend.post("/api/share/keep", json=link).json()["asked"]
    readings = [
        who.post("/api/shipyard/reading", json=box | {"rules": form["rules"], "scenario": form["scenario"]}).json()
        for who, form, box in ((client, asked, {"text": "2 imp"}), (friend, theirs, theirs["fleets"][0]))
    ]
    assert readings[0]["summary"] == readings[1]["summary"]
    assert (theirs["seed"], theirs["fleets"][1]["text"], theirs["rules"]["house"]) == (4, "tibet", HOUSE)


@pytest.mark.slow
@pytest.mark.parametrize("asked", [{"run": "playtest", "within": 0.05}, {"run": "compare", "within": 0.05}])
def test_a_finished_runs_link_has_the_seed_that_it_was_given(client, friend, asked):
    id = client.post("/api/lab", json=asked | {"fleets": ["gargoyle", "tibet"]}).json()["id"]
    while client.get(f"/api/lab/{id}").json()["progress"]:
        time.sleep(0.1)
    seed = client.get(f"/api/saved/{id}/export").json()["outcome"]["result"]["seed"]
    assert friend.post("/api/share/keep", json=link_to(client, saved=id)).json()["asked"]["seed"] == seed


def test_a_link_of_the_first_version_opens(friend):
    reading = friend.post("/api/share/reading", json={"link": FIRST}).json()
    assert (reading["question"], reading["rules"]["options"]) == ("playtest", {"emp_cap": 4})
    assert [item["summary"] for item in reading["items"]] == ["3 ships, 470 points"]


@pytest.mark.parametrize(
    "mangle",
    [
        lambda link: f"<{link}>",
        lambda link: f"Try this: {link}.",
        lambda link: "\r\n  ".join(link[at : at + 72] for at in range(0, len(link), 72)),
        lambda link: link.replace("#open=", "%23open%3D"),
        lambda link: f"{link} and tell me",
    ],
)
def test_a_link_as_it_is_really_pasted_reads_the_same(mangle):
    assert links.read(mangle(FIRST)) == links.read(FIRST)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (HOME, "not one that Prize Crew shared"),
        (FIRST[:-9], "cut short"),
        (packed(b'{"format":"prizecrew link","version":2}'), "later release"),
        (packed(b'{"format":"prizecrew link","version":1}'), "neither"),
        (packed(b'{"format":"prizecrew link","version":1,"items":[{"kind":"lab","file":{}}]}'), "neither"),
        (packed(b'{"format":"prizecrew link","version":1,"items":[{"kind":"design","file":{"format":1}}]}'), "design"),
        (packed(b'{"format":"prizecrew link","version":1,"rules":{"house":"[x"}}'), "rules"),
        (packed(b"{" + b" " * 50_000_000), "limit of 2 MB"),
        (packed(b'{"a":' * 5000), "that link"),
        ("#open=" + "A" * 300_000, "limit of 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_strangers_link_is_refused_by_its_cause_and_nothing_is_kept(friend, link, words):
    assert words in friend.post("/api/share/reading", json={"link": link}).json()["error"]
    assert (friend.post("/api/share/keep", json={"link": link}).status_code, held(friend)) == (400, {})


@given(st.integers(0, len(FIRST) - 1), st.text(max_size=3))
def test_a_link_with_a_slip_in_it_reads_the_same_or_is_refused(place, slip):
    try:
        found = links.read(FIRST[:place] + slip + FIRST[place + 1 :])
    except InputError:
        return
    assert found == links.read(FIRST)


def shown_link(page, button):
    press(page, button)
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "Close")
    return link


@pytest.mark.slow
def test_a_ship_rules_and_a_question_go_from_one_phone_to_another(server, serve, new_page):
    mine = new_page(phone=True)
    mine.goto(server.url + mine.request.post(f"{server.url}/api/shipyard", data={"text": "fomor"}).json()["url"])
    ship = shown_link(mine, "Share")
    mine.goto(f"{server.url}/lab?first=orc-troll")
    mine.get_by_label("Seed").fill("77")
    mine.get_by_text("Rules and options").click()
    mine.get_by_label("House rules: paste a rules file").fill(HOUSE)
    rules, question = shown_link(mine, "Share these rules"), shown_link(mine, "Share this question")

    theirs, page = serve(), new_page(phone=(360, 640))
    page.goto(theirs.url.removesuffix("#") + ship[ship.index("#") :])
    expect(page.get_by_role("dialog")).to_contain_text("Fomor")
    page.get_by_role("button", name="Keep it").click()
    page.wait_for_url("**/shipyard/design/*")
    for link, button in ((rules, "Use in a battle"), (question, "Open in the lab")):
        page.goto(f"{theirs.url}/")
        press(page, "Open a link")
        page.get_by_role("textbox").fill(link)
        press(page, "Open")
        expect(page.get_by_role("dialog")).to_contain_text("house_graser")
        page.get_by_role("button", name=button).click()
        expect(page.get_by_label("House rules: paste a rules file")).to_have_value(HOUSE)
    expect(page.get_by_label("Seed")).to_have_value("77")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("heading", name="Troll against")).to_be_visible()
