"""The lab's runs: their queue, their limits and their reports."""

import time
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect
from pointer import lab_report, press

import prizecrew
from prizecrew.app.jobs import MAX_JOBS
from prizecrew.formats.scenarios import shipped_scenario
from prizecrew.server import lab_runner as runner

pytestmark = pytest.mark.slow

PATIENCE = 120
QUICK = {"run": "playtest", "fleets": ["troll", "gremlin"], "within": 0.05, "seed": 1}
LONG = {"run": "playtest", "fleets": ["orc:5000", "nac:5000"], "within": 0.0025}


def start(client, asked):
    return client.post("/api/lab", json=asked).json()["id"]


def wait(client, id, until=lambda run: not run["progress"]):
    deadline = time.monotonic() + PATIENCE
    while not until(run := client.get(f"/api/lab/{id}").json()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return run


def test_a_playtest_is_run_read_and_asked_again(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/lab?first=orc-troll")
    page.get_by_label("Second fleet", exact=True).fill("2 gargoyle")
    page.get_by_label("Seed").fill("7")
    page.get_by_role("button", name="Run", exact=True).dblclick()
    report = lab_report(page)
    verdict = prizecrew.playtest("troll", "2 gargoyle", within=0.02, seed=7, workers=1).summary.verdict
    expect(report.get_by_role("heading", level=1)).to_have_text(verdict, timeout=PATIENCE * 1000)
    assert page.frames[-1].evaluate("origin") == "null"
    page.get_by_role("link", name="Change and run again").click()
    expect(page.get_by_label("Second fleet", exact=True)).to_have_value("2 gargoyle")
    expect(page.get_by_role("link", name="Troll against 2 Gargoyle")).to_have_count(1)


def test_a_comparison_outlasts_a_reload_and_is_cancelled_with_its_result_so_far(server, new_page):
    page = new_page(phone=True)
    page.goto(f"{server.url}/lab?first=orc:6000")
    page.get_by_text("Compare", exact=True).click()
    page.get_by_label("Second fleet", exact=True).fill("nac:6000")
    page.get_by_label("Precision").select_option("0.005")
    press(page, "Run")
    page.wait_for_url("**/lab/*")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("to go", timeout=PATIENCE * 1000)
    press(page, "Cancel")
    expect(page.get_by_text("stopped early", exact=True)).to_be_visible(timeout=PATIENCE * 1000)
    expect(lab_report(page).locator("body")).to_contain_text("refitted as beam")


def run_from_the_form(page):
    """It is cancelled once it has fought, as all that could refuse it comes before that."""
    press(page, "Run")
    page.wait_for_url("**/lab/*")
    url = page.url.replace("/lab/", "/api/lab/")
    while (run := page.request.get(url).json())["progress"] and not run["progress"]["done"]:
        page.wait_for_timeout(100)
    assert "error" not in run
    page.request.post(f"{url}/cancel")
    page.get_by_role("link", name="Change and run again").click(timeout=PATIENCE * 1000)


# One with no fleets, one on points, and one with groups and objectives.
@pytest.mark.parametrize("scenario", ["meeting", "convoy", "cutout"])
def test_every_sort_of_scenario_runs_from_every_form(server, new_page, scenario):
    page, terms = new_page(), shipped_scenario(scenario)
    page.goto(f"{server.url}/battle")
    page.get_by_role("heading", name=terms.name).click()
    press(page, "Start the battle")
    page.wait_for_url("**/battle/*")
    assert page.request.get(page.url.replace("/battle/", "/api/battle/") + "/view").json()["question"]

    page.goto(f"{server.url}/lab")
    page.get_by_role("combobox", name="Scenario").select_option(scenario)
    page.get_by_label("Precision").select_option(index=0)
    run_from_the_form(page)
    page.get_by_text("Compare", exact=True).click()
    for change in ("refit", "fleet", "rules", "captain", "price"):
        expect(page.get_by_role("combobox", name="Scenario")).to_have_value(scenario)
        page.get_by_label("What changes").select_option(change)
        if change == "fleet":
            page.get_by_label("In place of the first fleet", exact=True).fill("2 troll")
        elif change == "rules":
            page.get_by_label("Most EMP hits in an attack").first.fill("4")
        elif change == "captain":
            page.get_by_label("The first fleet's captain").select_option("charger")
        elif change == "price":
            page.get_by_label("Use a fleet").first.select_option("ORC:500")
        run_from_the_form(page)
    page.get_by_text("Price", exact=True).click()
    run_from_the_form(page)


def test_a_stored_design_is_priced(client):
    ref = "yard-" + client.post("/api/shipyard", json={"text": "goblin"}).json()["id"]
    id = start(client, {"run": "price", "subject": ref, "within": 0.3, "seed": 1})
    assert "Goblin variant" in wait(client, id)["verdict"]
    assert client.get(f"/api/lab/{id}/report").headers["content-security-policy"].startswith("sandbox")


def is_lab(process):
    with suppress(psutil.Error):
        return "prizecrew.server.lab_worker" in process.cmdline()


def test_runs_queue_at_low_priority_up_to_a_limit(client):
    ids = [start(client, LONG | {"seed": seed}) for seed in range(MAX_JOBS)]
    assert start(client, LONG | {"seed": 0}) == ids[0]
    assert "holds 5 runs" in client.post("/api/lab", json=QUICK).json()["error"]
    for id in ids[1:]:
        assert "cancelled before it began" in client.post(f"/api/lab/{id}/cancel").json()["error"]
    last = start(client, QUICK)
    wait(client, ids[0], lambda run: run["progress"]["done"])
    assert client.get(f"/api/lab/{last}").json()["progress"]["ahead"] == 1
    leaders = [each for each in psutil.Process().children() if is_lab(each)]
    assert leaders and all(each.nice() >= 15 for each in leaders)
    client.post(f"/api/saved/{ids[0]}/delete", json={"revision": 1})
    assert "wins" in wait(client, last)["verdict"]


def test_a_run_stops_at_the_limit_of_time(client, monkeypatch):
    monkeypatch.setattr(runner, "MAX_SECONDS", 0.1)
    run = wait(client, start(client, LONG))
    assert run.get("stopped") or "error" in run


def test_what_the_lab_refuses_is_told(client):
    for change, message in (({"fleets": ["61 gremlin", "troll"]}, "60 ships"), ({"scenario": "a.toml"}, "scenario")):
        assert message in client.post("/api/lab", json=QUICK | change).json()["error"]
    id = start(client, QUICK | {"run": "compare", "fleets": ["roma", "troll"]})
    assert "has no EMP battery to refit" in wait(client, id)["error"]


@pytest.mark.server_only
def test_a_run_that_the_server_did_not_live_to_finish_says_so(serve, new_page):
    server, page = serve(), new_page()
    made = page.request.post(f"{server.url}/api/lab", data=LONG).json()
    server.kill()
    server.start()
    page.goto(server.url + made["url"])
    expect(page.get_by_role("alert")).to_contain_text("stopped before this had finished")
