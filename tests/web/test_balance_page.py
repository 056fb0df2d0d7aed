"""The search for fair rules, from the lab's form to a rules file and back into the lab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import lab_report, press

import prizecrew

pytestmark = pytest.mark.slow

LANCE = '[systems.lance]\nlike = "beam"\nfires.damage = 3'
PASTE = "House rules: paste a rules file"


def test_a_house_weapon_is_balanced_on_a_small_phone(server, new_page, tmp_path):
    def fits(name):
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        assert all(frame.evaluate("document.documentElement.scrollWidth") <= 360 for frame in page.frames)

    page = new_page(phone=(360, 640))
    page.goto(f"{server.url}/lab")
    page.get_by_text("Balance", exact=True).click()
    page.locator("summary").filter(has_text="Rules").first.click()
    page.get_by_label(PASTE).fill(LANCE)
    page.get_by_label("What to balance").select_option(label="Lance")
    page.get_by_label("Effort").select_option("quick")
    page.get_by_label("Changes in a fix").select_option("1")
    page.get_by_label("Try only what I have named").check()
    page.get_by_label("Also try").fill("damge=1")
    press(page, "Run")
    expect(page.get_by_role("alert").filter(has_text="did you mean")).to_be_visible()
    page.get_by_label("Also try").fill("damage=1")
    fits("form")
    press(page, "Run")
    expect(page.get_by_role("status").filter(has_text="of about")).to_contain_text(
        re.compile(r"^([2-9]|\d\d),\d+ of"), timeout=120_000
    )
    press(page, "Cancel")
    expect(lab_report(page).locator("h1")).to_contain_text("The lance does 1 damage")
    fits("result")

    press(page, "Fix A")
    fits("fix")
    with page.expect_download() as saving:
        press(page, "Save the file")
    text = Path(saving.value.path()).read_text("utf-8")
    assert saving.value.suggested_filename == "fix-a.toml"
    assert prizecrew.rules_from_text(text).kinds["lance"].fires.damage == 1
    press(page, "Fix A")
    press(page, "Use in the lab")
    expect(page.get_by_label(PASTE).first).to_have_value(text)
    expect(page.get_by_label("What to price")).to_have_value("lance")


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"kind": "beam"}, "priced against"),
        ({"kind": "../rules.toml"}, "unknown"),
        ({"only": True}, "nothing to vary"),
        ({"keep": "speed"}, "unknown option or key"),
        ({"changes": 9}, "from 1 to 3"),
        ({"effort": "endless"}, "unknown effort"),
    ],
)
def test_the_form_is_refused_at_once(client, wanted, message):
    assert message in client.post("/api/lab", json={"run": "balance", "within": 0.2, "balance": wanted}).json()["error"]
