"""The Campaign page, on a small phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import press, settled
from poor_network import LOSSY, network
from served_games import Game

pytestmark = pytest.mark.slow

SMALL = (360, 640)


def tap(within, words):
    within.get_by_role("button", name=words).first.click()


@pytest.fixture
def looks(tmp_path):
    def look(page, name):
        page.screenshot(path=tmp_path / f"{len(list(tmp_path.glob('*.png'))):02}-{name}.png")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return look


def test_a_prize_is_taken_brought_home_and_commissioned(server, new_page, looks):
    game = Game(server, new_page, "campaign", {"seed": 4, "name": "<i>Us</i>"})
    game.post("join", ships="ogre")
    page = game.open(SMALL)
    looks(page, "week")
    tap(page, "A lone")
    looks(page, "sortie")
    press(page, "Sail")
    expect(page.locator(".sighting")).to_contain_text(re.compile("an escort|a cruiser"))
    looks(page, "in-sight")
    tap(page, "Take them whole")
    expect(page.locator(".news")).to_contain_text("is taken")
    looks(page, "taken")
    press(page, "End week")
    expect(page.locator(".news")).to_contain_text("comes in")
    assert page.get_by_text("comes in").bounding_box()["width"] > 200
    looks(page, "home")
    page.locator(".week .vessel").click()
    expect(page.get_by_role("dialog")).to_contain_text("Her history")
    looks(page, "ship")
    tap(page.get_by_role("dialog"), "Commission her")
    expect(page.locator(".news")).to_contain_text("is commissioned")
    for tab in ("fleet", "yard", "log"):
        press(page, tab)
        looks(page, tab)
    expect(page.locator(".other")).to_contain_text("<i>Us</i> enters")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save it to share").click()
    assert "is commissioned" in Path(saving.value.path()).read_text("utf-8")
    press(page, "Undo")
    expect(page.locator(".other")).not_to_contain_text("is commissioned")


def test_a_battle_by_hand_comes_back_once(server, new_page, looks):
    game = Game(server, new_page, "campaign", {"seed": 4})
    game.post("order", order={"do": "send", "contact": 1})
    page = game.open(SMALL)
    press(page, "On the map")
    page.wait_for_url("**/battle/*")
    api = page.url.replace("/battle/", "/api/battle/")
    expect(page.locator("#map .ship").first).to_be_visible()
    looks(page, "battle")
    while question := (view := page.request.get(f"{api}/view").json())["question"]:
        page.request.post(f"{api}/answer", data={"revision": view["revision"], "answer": question["suggestion"]})
    page.reload()
    expect(page.locator(".verdict")).to_be_visible()
    looks(page, "result")
    page.get_by_role("link", name="Back to the campaign").click()
    expect(page.get_by_role("button", name="Enter the result")).to_be_visible()
    looks(page, "waiting")
    press(page, "Enter the result")
    expect(page.locator(".news")).to_contain_text("against")
    again = {"revision": game.view["revision"], "game": api.rpartition("/")[2]}
    assert "already" in page.request.post(f"{game.api}/report", data=again).json()["error"]


def test_a_club_fights_on_a_real_table(server, new_page, looks):
    page = new_page(phone=SMALL)
    page.goto(f"{server.url}/campaign")
    looks(page, "start")
    page.get_by_text("A club's ledger").click()
    press(page, "Begin")
    for name, ships in (("Ann", "troll, gargoyle"), ("Bo", "roma")):
        press(page, "Add a fleet")
        page.get_by_role("textbox", name="Ships").fill(ships)
        page.get_by_label("The fleet's name").fill(name)
        press(page, "Add")
        expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "New battle")
    looks(page, "muster")
    press(page, "Begin")
    page.wait_for_url("**/companion/*")
    api = page.url.replace("/companion/", "/api/companion/")
    marks = {"action": "correct_ship", "fields": {"ship": "roma", "hull": 9, "status": "prize"}}
    assert page.request.post(f"{api}/do", data={"revision": 1} | marks).ok
    page.goto(page.url.replace("/companion/", "/campaign/behind/"))
    settled(page)
    if page.request.get(api).json()["over"]:
        press(page, "Enter the result")
    else:
        press(page, "Call it off")
        press(page, "Ann")
    expect(page.locator(".news")).to_contain_text("Roma falls to Ann")
    looks(page, "club")
    page.goto(f"{server.url}/lab")
    expect(page.get_by_label("Use a fleet").first).to_contain_text("Ann, campaign")


def test_the_commodore_plays_to_the_end_on_a_lossy_network(server, new_page, looks):
    game = Game(server, new_page, "campaign", {"seed": 4, "economy": "weeks = 4\nlast_battle = 300"})
    page = game.open(False)
    network(page, **LOSSY)
    for week in range(1, 5):
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Week {week}")
        looks(page, f"wide-{week}")
        press(page, "Leave this week to the commodore")
    expect(page.locator(".verdict")).to_have_text("The Rim holds")
    looks(page, "end")
    assert len(game.saved["weeks"]) == 4


@pytest.mark.server_only
def test_a_killed_server_neither_loses_nor_doubles_a_battle_that_was_sent_out(serve, new_page):
    live = serve()
    game = Game(live, new_page, "campaign", {"seed": 4})
    game.post("order", order={"do": "send", "contact": 1})
    asked = {"data": {"revision": game.view["revision"], "where": "map"}, "headers": {"Idempotency-Key": "k" * 16}}
    first = game.client.post(f"{game.api}/battle", **asked).json()
    live.kill()
    live.start()
    assert game.client.post(f"{game.api}/battle", **asked).json()["url"] == first["url"]
    assert [each["url"] for each in game.client.get(f"{game.api}/battles").json()] == [first["url"]]
    assert game.view["rim"]["meeting"]["joined"]
