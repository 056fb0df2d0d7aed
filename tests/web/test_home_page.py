"""The home page and the lists of saved games, in a browser on a small phone."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import whole_tab

from prizecrew.app.store import FILE_NAME, Content, Store

pytestmark = pytest.mark.slow

EVERYTHING = Path(__file__).with_name("samples") / "everything-1.jsonl"
LONG_NAME = "<b>" + "W" * 77


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def fits(page):
    page.wait_for_load_state()
    return page.evaluate("""() => document.documentElement.scrollWidth <= screen.width
        && [...document.querySelectorAll("main strong, dialog")].every((it) => it.scrollWidth <= it.clientWidth + 1)""")


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def page(server, new_page):
    page = new_page(phone=(360, 640))
    page.goto(server.url)
    page.set_input_files("#import", EVERYTHING)
    expect(page.locator("dialog")).to_contain_text("Imported 1 design, 1 fleet, 1 battle")
    press(page, "Close")
    expect(page.locator(".saved li")).to_have_count(6)
    page.wait_for_load_state()
    return page


def test_a_game_is_renamed_and_its_name_is_shown_whole(server, page):
    press(page, "Rename Companion 1")
    page.get_by_role("textbox", name="Name").fill("a\x07")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("A name cannot hold control characters")
    page.get_by_role("textbox", name="Name").fill(LONG_NAME)
    assert fits(page)
    page.keyboard.press("Enter")
    expect(page.locator(".saved")).to_contain_text(LONG_NAME)
    assert fits(page)
    page.goto(f"{server.url}/companion")
    expect(page.locator("a.card").first).to_contain_text("Begun")
    assert fits(page)
    page.get_by_role("link", name=LONG_NAME).click()
    expect(whole_tab(page)).to_have_title(f"{LONG_NAME} · Prize Crew")
    page.evaluate(
        """async (id) => {
        const { rename } = await import(new URL("naming.js", document.querySelector("script[src$='loading.js']").src));
        rename(id).then((title) => (window.renamed = title));
    }""",
        page.url.rpartition("/")[2],
    )
    page.get_by_role("textbox", name="Name").fill("Friday")
    page.keyboard.press("Enter")
    expect(whole_tab(page)).to_have_title("Friday · Prize Crew")
    assert page.evaluate("window.renamed") == "Friday"


@pytest.mark.server_only
def test_everything_is_exported_and_the_page_names_what_is_damaged(server, page, tmp_path):
    with closing(Store(server.data)) as store:
        store.create("companion", 1, Content("Spoilt", "", {}))
    with page.expect_download() as download:
        page.get_by_role("link", name="Export everything").click()
    expect(page.locator("dialog")).to_contain_text("Damaged, and will not import: companion 2, 'Spoilt'.")
    press(page, "Close")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    (file,) = tmp_path.glob("prizecrew-*.jsonl")
    assert json.loads(file.read_bytes().splitlines()[0])["items"] == 7
    page.set_input_files("#import", file)
    expect(page.locator("dialog")).to_contain_text("6 items were already here")
    expect(page.locator("dialog")).to_contain_text("Not imported: 'Spoilt'")


@pytest.mark.server_only
def test_a_rebuilt_store_is_announced_until_that_is_dismissed(server, page):
    with (server.data / FILE_NAME).open("r+b") as file:
        file.write(b"?" * 100)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("6 items recovered")
    assert fits(page)
    press(page, "Dismiss")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.server_only
def test_the_warning_that_nothing_can_be_saved_goes_by_itself(server, page):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert page.request.post(f"{server.url}/api/battle/quick").status == 503
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("another program is using")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_deleting_a_design_names_the_fleets_that_keep_it(page):
    press(page, "Delete Design")
    expect(page.locator("dialog")).to_contain_text("This fleet keeps it as it is now: ORC fleet.")
    page.click("dialog .danger")
    expect(page.locator(".saved li")).to_have_count(5)


@pytest.mark.parametrize(
    ("path", "late", "button", "then"),
    [
        ("/shipyard", "**/api/shipyard/choices", "Import", "Paste it here"),
        ("/", "**/static/home.js", "Quick battle", "Briefing"),
    ],
)
@pytest.mark.server_only
def test_a_tap_made_before_the_scripts_have_run_is_not_lost(server, new_page, path, late, button, then):
    page, held = new_page(phone=(360, 640)), []
    page.route(late, lambda route: held.append(route), times=1)
    with page.expect_request(late):
        page.goto(server.url + path, wait_until="commit")
    press(page, button)
    expect(page.get_by_role("button", name=button)).to_contain_class("outdated")
    held[0].continue_()
    expect(page.get_by_text(then).first).to_be_visible()


@pytest.mark.server_only
def test_a_file_chosen_before_the_scripts_have_run_is_imported(serve, new_page):
    page, held = new_page(phone=(360, 640)), []
    page.route("**/static/home.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/static/home.js"):
        page.goto(serve().url, wait_until="commit")
    page.set_input_files("#import", EVERYTHING)
    held[0].continue_()
    expect(page.get_by_role("dialog", name="Import")).to_be_visible()
