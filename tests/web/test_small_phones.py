"""The three live games on the smallest phones. Set PRIZECREW_PICTURES to a folder to look at each screen."""

import os

import pytest
from playwright.sync_api import expect
from pointer import press, settled
from served_games import Game

SIZES = [(360, 640), (375, 553), (640, 360)]
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("size", SIZES, ids=str)]

FLEETS = (
    '"The Unreasonable Expectation of Plunder" (troll), 3 gargoyle, ettin, 2 hobgoblin, fomor',
    "roma, 2 suffren, bonaparte, 3 ibiza, jerez",
)
# A control or a panel that sticks out sideways, other than along a row that is meant to scroll.
STICKING_OUT = """() => [...document.querySelectorAll("main :is(button, input, select, section, .panel), dialog")]
  .filter((node) => !node.closest(".ships .chips") && node.getBoundingClientRect().right > innerWidth + 0.5)
  .map((node) => node.outerHTML.slice(0, 80))"""


def fits(page, size, name):
    settled(page)
    if folder := os.environ.get("PRIZECREW_PICTURES"):
        page.screenshot(path=f"{folder}/{size[0]}-{name}.png")
    whole = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
    assert (name, tuple(whole), page.evaluate(STICKING_OUT)) == (name, size, [])


def test_the_companion(server, new_page, size):
    page = Game(server, new_page, "companion", {"fleets": FLEETS}).open(size)
    fits(page, size, "companion-fleets")
    page.locator(".vessel", has_text="Ettin").click()
    fits(page, size, "companion-ship")
    press(page, "Correct")
    fits(page, size, "companion-correct")
    for button in ("Cancel", "Launch: Ettin's group 1", "Ordnance"):
        press(page, button)
    fits(page, size, "companion-strike")
    for button in ("Back", "Board"):
        press(page, button)
    page.get_by_role("group", name="Board").get_by_role("button", name="Jerez").click()
    page.get_by_role("group", name="From").get_by_role("button", name="Ettin").click()
    fits(page, size, "companion-board")
    for button in ("Back", "End turn"):
        press(page, button)
    fits(page, size, "companion-ending")
    for button in ("Not yet", "Fire"):
        press(page, button)
    fits(page, size, "companion-fire")
    expect(page.get_by_label("Range", exact=True)).to_be_in_viewport(ratio=1)
    press(page, "Open fire")
    press(page, "Rolled 6")
    fits(page, size, "companion-dice")
    for face in (1, 6):
        expect(page.get_by_role("button", name=f"Rolled {face}")).to_be_in_viewport(ratio=1)
    press(page, "Take back a die")
    press(page, "Roll all")
    fits(page, size, "companion-told")


def test_the_companions_ship_lists_hold_still_and_show_the_chosen_ship(server, new_page, size):
    page = Game(server, new_page, "companion", {"fleets": FLEETS}).open(size)
    press(page, "Fire")
    for group, name in (("Attacker", "Fomor"), ("Target", "Jerez")):
        chip = page.get_by_role("group", name=group).get_by_role("button", name=name)
        chip.scroll_into_view_if_needed()
        before = chip.bounding_box()
        chip.click()
        page.get_by_label("Range", exact=True).fill("40")
        settled(page)
        assert chip.bounding_box() == pytest.approx(before, abs=3)
    page.reload()
    for chosen in (page.locator(".ships [aria-pressed=true]", has_text=name) for name in ("Fomor", "Jerez")):
        expect(chosen).to_be_in_viewport(ratio=0.95)


def test_the_tractors_power_bar_is_always_in_sight(server, new_page, size):
    scenario = {
        "attacker": [{"beams": "2 huge, 3 large, 3 medium", "gunner": "d8"}],
        "target": [{"name": name, "size": "medium", "power": 150} for name in ("Mule", "Long Haul", "Patience")],
    }
    game = Game(server, new_page, "tractor", {"scenario": scenario})
    page, seen = game.open(size), set()
    for _ in range(12):
        question = game.view["pending"]
        expect(page.locator("main")).to_have_attribute("data-revision", str(game.view["revision"]))
        for way in ("Total", "Dice") if question["kind"] == "roll" else ("",):
            if (name := f"tractor-{question['kind']}{way}") not in seen:
                seen.add(name)
                if way:
                    press(page, way)
                fits(page, size, name)
                expect(page.locator(".focus [role=meter]")).to_be_in_viewport(ratio=1)
                expect(page.locator(".pad .primary")).to_be_in_viewport(ratio=0.95)
        game.post("answer")
    assert seen >= {"tractor-attack", "tractor-rollTotal"}


def test_the_battles_choices_have_room(server, new_page, size):
    game = Game(server, new_page, "battle", {"fleets": ("ettin, roma", "bonaparte, suffren, ibiza"), "seed": 3})
    page, seen = game.open(size), set()
    while question := (view := game.view)["question"]:
        if question["form"] not in seen:
            seen.add(question["form"])
            expect(page.locator("main")).to_have_attribute("data-revision", str(view["revision"]))
            fits(page, size, f"battle-{question['form']}")
            assert page.locator("#answering").bounding_box()["height"] > 0.42 * size[1]
            expect(page.locator("#commit")).to_be_in_viewport(ratio=1)
        game.post("answer", answer=question["suggestion"])
    assert seen >= {"orders", "fire", "launch", "flight", "defend"}
    expect(page.locator(".verdict")).to_be_in_viewport()
    fits(page, size, "battle-result")
    for tab in ("Ships", "Log", "Replay"):
        press(page, tab)
        fits(page, size, f"battle-{tab}")
