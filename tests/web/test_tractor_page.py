"""The tractor console in a browser the size of a phone, and behind it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import double_click, press, settled
from poor_network import network, on_poor_network
from served_games import Game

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
    expect(page.locator(".answer button").first).to_contain_text("41.26%")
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
    page, stale = example(server, new_page, 2), on_poor_network(new_page(phone=True))
    stale.goto(page.url)
    network(stale, deaf=True)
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
    target = page.get_by_role("group", name="Ship 2")
    target.get_by_label("Name").first.fill("<i>Mule</i>")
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
    press(page, "Power Plant damage")
    page.get_by_label("New maximum Power", exact=True).fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_label("What happened")).to_contain_text("<i>Mule</i>'s Power Plant now gives 20, not 60")
    expect(page.get_by_role("article", name="<i>Mule</i>")).to_contain_text("20 Power (60 undamaged)")


def every_power_is_in_sight(page):
    expect(page.get_by_role("meter")).to_have_count(3)
    for part in (*page.get_by_role("meter").all(), *page.locator(".ship .power").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    # The thumb reaches the lower half.
    big = page.locator(".pad .primary")
    expect(big).to_be_in_viewport(ratio=0.95)
    assert big.bounding_box()["y"] > 320
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]


@pytest.mark.slow
def test_a_three_ship_scene_is_run_by_taps_on_a_small_phone_with_every_power_in_sight(server, new_page):
    game = Game(server, new_page, "tractor", {"text": (SAMPLES / "rescue.toml").read_text(encoding="utf-8")})
    page = game.open((360, 640))
    steps = ["Fire", 2, "Spend a Benny", 9, 22, 5, 1, "Let it stand", "Cease", "Play round 2"]
    for step in steps:
        every_power_is_in_sight(page)
        total(page, step) if isinstance(step, int) else press(page, step)
    rule(page, "Let go")
    expect(page.get_by_role("dialog").get_by_role("combobox")).to_have_text(["Wayfarer", "Vigilant"])
    press(page, "Cancel")
    for ruling in ("Shaken", "Range", "Trait roll"):
        rule(page, ruling)
        page.get_by_role("dialog").locator(".primary").click()
        settled(page)
        every_power_is_in_sight(page)
    expect(page.get_by_role("article", name="Wayfarer")).to_contain_text("Kira Shaken")
    game.post("answer", value="2C 3C AS")
    expect(page.locator(".ask")).to_have_text("What does Old Friend fire?")
    press(page, "Odds")
    page.get_by_label("Bennies spent").select_option("advised")
    expect(page.get_by_role("dialog")).to_contain_text("(S-13)")
    press(page, "Close")
    every_power_is_in_sight(page)
    game.post("answer", value="2 large")
    expect(page.locator(".ask")).to_contain_text("Gunnery")
    total(page, 8)
    total(page, 41)
    expect(page.get_by_role("article", name="Wayfarer")).to_contain_text("free")
    every_power_is_in_sight(page)


def rule(page, ruling):
    press(page, "Game master")
    press(page, ruling)


@pytest.mark.slow
def test_ships_are_added_edited_and_removed_on_a_poor_network(server, new_page):
    page = Game(server, new_page, "tractor", {"scenario": {"attacker": "star-crab", "target": "orca"}}).open((360, 640))
    network(page, delay=150)
    rule(page, "Add a ship")
    page.get_by_label("Pick a ship").select_option("goblin")
    page.get_by_label("Beams", exact=True).fill("smal 2")
    press(page, "Add")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot read the beams")
    page.reload()
    rule(page, "Add a ship")
    expect(page.get_by_label("Beams", exact=True)).to_have_value("smal 2")
    page.get_by_label("Beams", exact=True).fill("small")
    press(page, "Add")
    press(page, "Goblin")
    press(page, "Edit")
    page.get_by_label("Power", exact=True).fill("15")
    page.get_by_label("Beams", exact=True).fill("")
    press(page, "Change")
    expect(page.get_by_label("Power of Goblin")).to_have_attribute("aria-valuenow", "15")
    expect(page.get_by_label("What happened")).to_contain_text("beams are now none")
    for button in ("Orca", "Remove", "Remove"):
        press(page, button)
    expect(page.get_by_role("meter")).to_have_count(1)


@pytest.mark.slow
def test_the_partys_ship_is_saved_once_and_keeps_its_state_and_back_keeps_the_form(serve, new_page):
    page = new_page((360, 640))
    page.goto(f"{serve().url}/tractor")
    ship = page.get_by_role("group", name="Ship 2")
    ship.get_by_label("Name").first.fill("Wayfarer")
    ship.get_by_label("The party's ship").check()
    ship.get_by_role("button", name="Save this ship").click()
    yours = page.get_by_role("region", name="Your ships and crews")
    expect(yours).to_contain_text("Wayfarer")
    press(page, "Find cannons")
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^2 Medium 3d6")).click()
    press(page, "Remove ship 1")
    press(page, "Begin")
    rule(page, "Power Plant damage")
    page.get_by_label("New maximum Power", exact=True).fill("20")
    for button in ("Rule", "Cease", "End the encounter"):
        press(page, button)
    expect(page.locator(".pad")).to_contain_text("for the next: Wayfarer")
    page.go_back()
    expect(page.get_by_role("group", name="Ship 2").get_by_label("Beams", exact=True)).to_have_value("2 Medium")
    expect(page.get_by_role("group", name="Ship 1").get_by_label("Damaged plant gives")).to_have_value("20")
    yours.get_by_role("link").click()
    expect(page.locator(".lead")).to_contain_text("20 Power (28 undamaged)")
    press(page, "Mend everything")
    expect(page.locator(".lead")).to_contain_text("Medium, 28 Power,")
    with page.expect_download() as download:
        page.get_by_role("link", name="Print its card").click()
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")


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
