"""Terrain, tows and vector movement in the companion, on a small phone. PRIZECREW_PICTURES keeps each screen."""

import os

import pytest
from playwright.sync_api import expect
from pointer import asking, press, settled
from served_games import Game

pytestmark = pytest.mark.slow
SIZE = (360, 640)


def begin(server, new_page, first, second, **options):
    return Game(server, new_page, "companion", {"fleets": [first, second], "rules": {"options": options}}).open(SIZE)


def fits(page, name):
    settled(page)
    if folder := os.environ.get("PRIZECREW_PICTURES"):
        page.screenshot(path=f"{folder}/companion-{name}.png")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [*SIZE]


def visit(page, name):
    if page.locator("main").get_attribute("data-screen") == "told":
        press(page, "Fleets")
    page.locator(".vessel", has=page.get_by_text(name, exact=True)).click()


def end_turn(page):
    press(page, "End turn")
    press(page, "End it anyway")


@pytest.mark.server_only
def test_a_move_through_terrain_and_fire_through_dust(server, new_page):
    page = begin(server, new_page, "troll, ettin", "roma, jerez", movement="vector_fb1")
    visit(page, "Troll")
    expect(page.locator(".pad")).to_contain_text("main drive 4, thrusters 2")
    fits(page, "vector-ship")
    press(page, "Terrain")
    expect(page.get_by_role("dialog")).to_contain_text("always dodges up to velocity 5")
    page.get_by_label("Velocity this turn", exact=True).fill("9")
    press(page, "Move")
    expect(page.get_by_role("dialog")).to_contain_text("Name at least one")
    for sort in ("Asteroids", "Fields"):
        press(page, f"{sort}: more")
    fits(page, "terrain")
    expect(page.get_by_role("button", name="Move")).to_be_in_viewport(ratio=1)
    press(page, "Move")
    asking(page).to_have_text("The die for Troll to dodge the asteroid")
    for face in (5, 3):
        press(page, f"Rolled {face}")
    expect(page.get_by_label("What happened")).to_contain_text("Troll loses 3 hull")
    fits(page, "struck")
    press(page, "Explain rule TER-6")
    expect(page.get_by_role("dialog")).to_contain_text("past screens and armour")
    press(page, "Close")

    visit(page, "Ettin")
    press(page, "Launch: Ettin's group 1")
    press(page, "Ordnance")
    page.get_by_label("Ettin's group 1 (6)").select_option(label="attacks Roma")
    page.get_by_label("Ettin's group 1: dust").check()
    fits(page, "strike")
    with page.expect_request("**/do") as sent:
        press(page, "Attack")
    assert sent.value.post_data_json["fields"]["fighters"][0]["dust"]
    press(page, "Cancel")

    press(page, "Fire")
    odds = page.get_by_role("group", name="Odds")
    expect(odds).to_contain_text(".")
    clear = float(odds.locator(".figure").first.inner_text())
    press(page, "Dust")
    expect(odds).not_to_contain_text("…")
    assert 0 < float(odds.locator(".figure").first.inner_text()) < clear / 2
    fits(page, "dust")
    press(page, "Open fire")
    asking(page).to_contain_text("to lock on to Roma through the dust")
    press(page, "Rolled 2")
    expect(page.get_by_label("What happened")).to_contain_text("no lock, and no fire")


def test_a_prize_is_rigged_and_towed_off(server, new_page):
    page = begin(server, new_page, "ogre, goblin", "roma, 2 jerez")
    visit(page, "Roma")
    press(page, "Correct")
    page.get_by_label("Status").select_option("prize")
    press(page, "Apply")
    visit(page, "Ogre")
    press(page, "Tow or dock")
    expect(page.get_by_label("Its order").locator("option:checked")).to_have_text("Tow Roma")
    fits(page, "tow")
    press(page, "It has matched")
    end_turn(page)
    for _ in range(2):
        end_turn(page)
        asking(page).to_have_text("Has Ogre kept in step with Roma, to rig its tow?")
        fits(page, "rigging")
        press(page, "Still in step")
    press(page, "Fleets")
    expect(page.locator(".vessel").first).to_contain_text("thrust 2towing Roma")
    fits(page, "fleets")
    visit(page, "Ogre")
    expect(page.locator(".paper")).to_contain_text("its thrust of 4 makes 2")
    fits(page, "towing")
    press(page, "Let go")
    visit(page, "Roma")
    press(page, "Correct")
    page.get_by_label("Lines").select_option("towed")
    page.get_by_label("Made fast to").select_option("Ogre")
    fits(page, "correct")
    press(page, "Apply")
    visit(page, "Ogre")
    press(page, "Leave")
    expect(page.get_by_label("What happened")).to_contain_text("Roma is towed away by Ogre")
