"""The search for ships, from the lab's form to the shipyard."""

import re

import pytest
from playwright.sync_api import expect
from pointer import lab_report, press

from prizecrew.api.pages.lab_searches import offers

pytestmark = pytest.mark.slow


def test_a_search_on_a_small_phone_ends_in_the_shipyard(server, new_page, tmp_path):
    def fits(name):
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        assert all(frame.evaluate("document.documentElement.scrollWidth") <= 360 for frame in page.frames)

    page = new_page(phone=(360, 640))
    page.goto(f"{server.url}/lab")
    page.get_by_text("Ship search", exact=True).click()
    page.get_by_label("Points", exact=True).fill("162")
    page.get_by_label("Effort").select_option("quick")
    page.get_by_label("Precision").select_option("0.05")
    page.get_by_label("The enemy", exact=True).fill("tibet")
    page.get_by_label("Must carry").fill("emp batery")
    press(page, "Run")
    expect(page.get_by_role("alert").filter(has_text="did you mean")).to_be_visible()
    page.get_by_label("Must carry").fill("emp 50%")
    fits("form")
    press(page, "Run")
    report = lab_report(page).locator("body")
    expect(report).to_contain_text("Each design fights alone")
    expect(report).to_contain_text("EMP battery as at least 50%")
    fits("result")

    press(page, "Design B")
    page.wait_for_url("**/shipyard/design/*")
    design = page.request.get(page.url.replace("/shipyard/", "/api/shipyard/")).json()
    assert "Design B" in str(design["draft"]) and "emp_battery" in str(design["draft"])
    page.go_back()
    page.get_by_role("link", name="Change and run again").click()
    expect(page.get_by_label("Must carry")).to_have_value("emp 50%")
    expect(page.get_by_label("The enemy", exact=True)).to_have_value("tibet")
    page.get_by_role("combobox", name="Scenario").select_option("convoy")
    expect(page.get_by_label("Its side")).to_contain_text("Convoy")


def test_a_design_with_a_house_weapon_opens_in_the_shipyard_with_its_rules(server, new_page):
    page, rules = new_page(phone=(360, 640)), '[systems.lance]\nlike = "beam"\nfires.band = 15'
    wanted = {"points": 162, "against": "tibet", "carry": "lance", "effort": "quick"}
    asked = {"run": "ship_search", "within": 0.05, "rules": {"house": rules}, "ship_search": wanted}
    page.goto(server.url + page.request.post(f"{server.url}/api/lab", data=asked).json()["url"])
    lab_report(page)
    press(page, "Design A")
    page.wait_for_url("**/shipyard/design/*")
    expect(page.get_by_label("House rules: paste a rules file")).to_have_value(rules)
    expect(page.locator(".system").filter(has_text="Lance").first).to_contain_text(re.compile(r"\d+ mass, \d+ points"))


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"points": "lots"}, "points must be a whole number"),
        ({"points": None}, "points must be a whole number"),
        ({"points": "8"}, "buy no armed"),
        ({"points": 20, "against": "esu:3000"}, "at most 60"),
        ({"against": "nonesuch"}, "the enemy"),
        ({"effort": "endless"}, "unknown effort"),
    ],
)
def test_the_form_is_refused_at_once(client, wanted, message):
    asked = {"run": "ship_search", "within": 0.05, "ship_search": wanted}
    assert message in client.post("/api/lab", json=asked).json()["error"]


def test_only_a_sound_result_offers_ships():
    ship = {"name": "Design A", "ship": "mass = 1"}
    assert offers({"result": {"designs": [ship | {"score": 1}]}}) == {"designs": [ship]}
    assert [offers({"result": each}) for each in (None, {}, {"designs": [7]})] == [{}] * 3
