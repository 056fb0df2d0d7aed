"""Each start form, the shipyard and their dialogs fit the smallest phones, even with the longest names."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import lab_report, press

LONG = "Wyvern" * 13
OVERFLOWING = """(width) => [...document.querySelectorAll("main *, dialog, dialog *")].filter((node) => {
  const { left, right } = node.getBoundingClientRect();
  const edge = node.closest("dialog")?.getBoundingClientRect().right ?? width;
  return node.checkVisibility() && !node.closest("svg *, .unseen") && (left < 0 || right > Math.min(width, edge) + 1);
}).map((node) => node.outerHTML.slice(0, 80))"""


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(360, 640), (375, 553)])
def test_nothing_is_wider_than_the_screen(serve, new_page, tmp_path, width, height):
    """Set PICTURES to a folder to keep a picture of each."""
    server, page = serve(), new_page(phone=True)
    page.set_viewport_size({"width": width, "height": height})

    def fits(name):
        expect(page.locator(".reading.waiting")).to_have_count(0)
        whole_page = not page.locator("dialog").count()
        page.screenshot(path=Path(os.environ.get("PICTURES", tmp_path)) / f"{width}-{name}.png", full_page=whole_page)
        assert page.evaluate(OVERFLOWING, width) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") == width, name

    def visit(path, words):
        page.goto(server.url + path)
        expect(page.get_by_text(words).first).to_be_visible()

    def dialog(name, button, words):
        press(page, button)
        expect(page.get_by_role("dialog").last).to_contain_text(words)
        fits(name)

    design = page.request.post(f"{server.url}/api/shipyard", data={"text": "roma"}).json()
    visit(design["url"], "Legal")
    page.get_by_label("Class name").fill(LONG)
    for kind in ("emp_battery", "fighter_bay", "ecm"):
        page.get_by_label("Add a system").select_option(kind)
    page.get_by_label("Total mass", exact=True).fill("200")
    expect(page.get_by_role("status")).to_have_text("Saved")
    fits("design")
    dialog("export", "Export", "EMP")
    press(page, "Close")
    dialog("print", "Print", "A4")
    press(page, "Close")
    press(page, "Start a fleet")
    page.get_by_label("Fleet name").fill(f"A {LONG}")
    page.get_by_label("Add a ship").select_option("orc-troll")
    expect(page.get_by_role("status")).to_have_text("Saved")
    fits("fleet")
    page.get_by_label("Count in line 1", exact=True).fill("")
    expect(page.locator(".totals")).to_contain_text("Not saved")
    fits("fleet-refused")
    press(page, "Undo")
    expect(page.get_by_role("status")).to_have_text("Saved")

    visit("/shipyard", "Gargoyle")
    fits("shipyard")
    dialog("class", "Gargoyle", "Edit a copy")
    press(page, "Close")
    dialog("new-fleet", "New fleet", "No ships yet")
    press(page, "Cancel")
    press(page, "Import")
    exported = page.request.get(f"{server.url}/api/shipyard/export/yard-{design['id']}?to=ftlibship").text()
    page.get_by_label("Paste it here", exact=True).fill(exported)
    fits("import")
    press(page, "Cancel")

    for path, button in (("battle", "Start the battle"), ("companion", "Start the game"), ("lab", "Run")):
        visit(f"/{path}?first=yard-{design['id']}", LONG)
        fits(path)
        page.get_by_role("textbox", name="Second fleet").fill(f"x{LONG}")
        page.get_by_text("Rules and options").click()
        page.get_by_label("EMP hits add up").select_option("per_firecon")
        press(page, button)
        expect(page.locator("form").get_by_role("alert")).to_be_in_viewport(ratio=1)
        fits(f"{path}-refused")
    page.get_by_text("Rules and options").click()
    page.get_by_text("Compare", exact=True).click()
    for change in ("refit", "fleet", "rules", "price", "captain"):
        page.get_by_label("What changes").select_option(change)
        fits(f"compare-{change}")
    page.get_by_text("Price", exact=True).click()
    fits("price")

    visit("/tractor", "Worked example")
    press(page, "Another ship")
    page.get_by_text("Rulings").click()
    fits("tractor")

    run = {"run": "playtest", "within": 0.05, "fleets": [{"picks": [{"ref": f"yard-{design['id']}"}]}, "ibiza"]}
    visit(page.request.post(f"{server.url}/api/lab", data=run).json()["url"], LONG)
    fits("run")
    expect(lab_report(page).get_by_role("heading", level=1)).to_be_visible()
    fits("report")
