"""The tractor console in a browser the size of a phone, and behind it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import double_click, press

SAMPLES = Path(__file__).parents[1] / "tractor" / "samples"


def example(server, new_page, number):
    page = new_page(phone=True)
    page.goto(f"{server.url}/tractor")
    page.get_by_role("button", name=f"Worked example {number}").click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    return page


def total(page, number):
    for digit in str(number):
        press(page, digit)
    press(page, f"Enter {number}")


def power(page):
    return expect(page.get_by_role("meter"))


@pytest.mark.slow
def test_the_jagged_thorn(server, new_page):
    page = example(server, new_page, 1)
    thorn = expect(page.get_by_role("article", name="Jagged Thorn"))
    thorn.to_contain_text("Snare: one hit of 15+Shutdown: 29+")
    expect(page.get_by_role("group", name="This group")).to_contain_text("8d6")
    expect(page.locator(".key")).to_contain_text("free 5%snared 26%deactivated 68%")
    press(page, "Fire")
    total(page, 23)
    power(page).to_have_attribute("aria-valuenow", "5")
    thorn.to_contain_text("snared")
    expect(page.locator(".ask")).to_contain_text("Repair")
    total(page, 9)
    expect(page.get_by_label("Modifiers")).to_have_text("\N{MINUS SIGN}2 larger beam48% to succeed")
    total(page, 8)
    power(page).to_have_attribute("aria-valuenow", "12")
    thorn.to_contain_text("free")
    press(page, "Play round 2")
    page.get_by_label("The cards drawn").fill("3C KS")
    press(page, "Use these")
    press(page, "Make an emergency H-Space jump")
    thorn.to_contain_text("escaped")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 844]


@pytest.mark.slow
def test_the_interdiction_vessel(server, new_page):
    page = example(server, new_page, 2)
    cannons = page.get_by_role("group", name="Cannons").get_by_role("button")
    group = expect(page.get_by_role("group", name="This group"))
    group.to_contain_text("4d6+3")
    cannons.nth(0).click()
    expect(page.get_by_role("alert")).to_contain_text("A Medium beam cannot target HyperCruiser")
    expect(page.get_by_role("button", name="Fire", exact=True)).to_be_disabled()
    for place in (0, 1, 3):
        cannons.nth(place).click()
    group.to_have_text("4d8+5mean 25.6+0to Piloting73%snares or shuts down")
    press(page, "Plans")
    page.get_by_label("Rounds").select_option("1")
    expect(page.locator(".plans button").first).to_contain_text("41.26%")
    press(page, "Close")
    press(page, "Fire")
    press(page, "Dice")
    for face in (8, 2, 3, 4, 1, 1, 2):
        press(page, f"Rolled {face}")
    power(page).to_have_attribute("aria-valuenow", "17")
    press(page, "Spend a Benny")
    expect(page.get_by_label("Bennies of HyperCruiser's pilot: 1")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_label("Bennies of HyperCruiser's pilot: 2")).to_be_visible()


@pytest.mark.slow
def test_a_reload_a_double_click_and_a_stale_tab(server, new_page):
    page, stale = example(server, new_page, 2), new_page(phone=True)
    stale.route(re.compile("unless=[1-9]"), lambda route: route.fulfill(status=204))
    stale.goto(page.url)
    expect(stale.get_by_role("group", name="This group")).to_be_visible()
    double_click(page, "Fire", gap=0.45)
    press(stale, "Cease")
    expect(stale.locator(".toast")).to_contain_text("already changed")
    page.reload()
    for each in (page, stale):
        expect(each.locator(".ask")).to_have_text("Interdiction Vessel rolls damage, 4d6+3")


@pytest.mark.slow
def test_ships_of_ones_own_and_a_ruling_by_keyboard(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/tractor")
    target = page.get_by_role("group", name="Target 1")
    target.get_by_label("Name").fill("<i>Mule</i>")
    target.get_by_label("Power", exact=True).fill("lots")
    press(page, "Begin")
    expect(page.locator(".refusal")).to_contain_text("power")
    target.get_by_label("Power", exact=True).fill("60")
    page.get_by_text("Rulings").click()
    page.get_by_label("Damage dice ace").select_option("off")
    press(page, "Begin")
    expect(page.get_by_role("group", name="This group")).to_contain_text("5d6mean 17.5")
    page.keyboard.press("Enter")
    expect(page.locator(".ask")).to_contain_text("rolls damage")
    page.keyboard.type("25\n")
    power(page).to_have_attribute("aria-valuenow", "35")
    page.keyboard.press("m")
    page.get_by_label("New maximum Power").fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_label("What happened")).to_contain_text("<i>Mule</i>'s Power Plant now gives 20, not 60")


def test_the_seed_stays_on_the_server_and_the_export_opens_on_the_command_line(client, cli, tmp_path, monkeypatch):
    # With some dice the encounter ends before its last answer.
    monkeypatch.setattr("prizecrew.tractor.encounter.fresh_seed", lambda: 918273646)
    text = (SAMPLES / "blockade.toml").read_text(encoding="utf-8")
    id = client.post("/api/tractor", json={"text": text}).json()["id"]
    sent = [client.post(f"/api/tractor/{id}/auto", json={"revision": 1})]
    sent += [client.post(f"/api/tractor/{id}/answer", json={"revision": revision}) for revision in range(2, 7)]
    sent += [client.get(f"/api/tractor/{id}/log"), client.get(f"/api/saved/{id}/export")]
    seed = str(client.app.store.get(id).body["seed"])
    assert [(each.status_code, seed in each.text) for each in sent] == [(200, False)] * len(sent)
    (tmp_path / "game.json").write_bytes(sent[-1].content)
    assert len(cli("show", tmp_path / "game.json", "--json").json["events"]) == len(sent[-2].json())
    copy = client.post("/api/import", content=sent[-1].content).json()["id"]
    assert client.get(f"/api/tractor/{copy}/log").json() == sent[-2].json()


def test_the_first_format_comes_in(client):
    id = client.post("/api/import", content=(SAMPLES / "saved-v1.json").read_bytes()).json()["id"]
    assert client.get(f"/api/tractor/{id}").json()["can_undo"]
