"""The design and fleet editors on a poor network, beside a second device, and with what cannot be saved."""

import pytest
from playwright.sync_api import expect
from pointer import press, saved

pytestmark = pytest.mark.slow

SAVES = "**/api/shipyard/design/*"
BROKEN_FLEET = """name = "Castaways"
ships = ["2 Hulk", "troll"]
[[design]]
name = "Hulk"
mass = 20
hull = 1
thrust = 2
systems = ["class 9 EMP battery (F)"]
"""


def figure(page, label):
    return page.get_by_label(label, exact=True)


def stored(page):
    return page.request.get(page.url.replace("/shipyard/", "/api/shipyard/")).json()["draft"]


def opened(page, url):
    page.on("dialog", lambda question: question.accept())
    page.goto(url)
    saved(page)
    return page


@pytest.fixture
def edit(serve, new_page):
    server = serve()

    def open_editor(text="goblin"):
        page = new_page(phone=True)
        made = page.request.post(f"{server.url}/api/shipyard", data={"text": text}).json()
        return opened(page, server.url + made["url"])

    return open_editor


@pytest.mark.parametrize(
    ("label", "value", "words"),
    [
        ("Hull boxes", "", "“Hull boxes” needs a whole number"),
        ("Count of system 1: beam", "1.5", "“Count of system 1: beam” needs a whole number"),
        ("Armour", "-1", "“Armour” must be at least 0"),
        ("Fire controls", "101", "fire controls must be from 0 to 100"),
        ("Class name", "Troll", "is taken by a catalogue class"),
    ],
)
def test_a_refused_edit_shows_no_old_figures_and_outlasts_a_reload(edit, label, value, words):
    page = edit()
    figure(page, label).fill(value)
    for _ in range(2):
        expect(page.locator(".totals")).to_contain_text(words)
        expect(page.locator("main")).not_to_contain_text("points")
        expect(page.locator("main")).not_to_contain_text("Legal")
        expect(page.get_by_role("button", name="Export")).to_be_disabled()
        expect(figure(page, label)).to_have_value(value)
        page.reload()
    press(page, "Undo")
    saved(page)
    expect(page.locator("aside")).to_contain_text("Legal, and ready to play")


@pytest.mark.parametrize("fault", ["held", "request lost", "answer lost", "arrives late"])
@pytest.mark.server_only
def test_no_edit_is_lost_to_the_network(edit, fault):
    page, held = edit(), []
    page.route(SAVES, lambda route: held.append(route), times=1)
    figure(page, "Thrust").fill("2")
    expect(page.locator(".totals")).to_have_text("Saving…")
    figure(page, "Armour").fill("3")
    page.get_by_label("Add a system").select_option("pds")
    (first,) = held
    if fault == "answer lost":
        first.fetch()
    first.continue_() if fault == "held" else first.abort()
    saved(page)
    if fault == "arrives late":
        page.request.fetch(first.request)
    draft = stored(page)
    assert (draft["figures"]["thrust"], draft["figures"]["armour"], draft["systems"][-1]["kind"]) == (2, 3, "pds")
    expect(page.locator("dialog, .toast")).to_have_count(0)


@pytest.mark.server_only
def test_edits_made_before_a_reload_are_saved_after_it(edit):
    page, held = edit(), []
    page.route(SAVES, lambda route: held.append(route), times=1)
    figure(page, "Thrust").fill("2")
    expect(page.locator(".totals")).to_have_text("Saving…")
    figure(page, "Thrust").fill("3")
    held[0].fetch()
    page.reload()
    saved(page)
    assert stored(page)["figures"]["thrust"] == 3


def test_two_devices_edits_are_joined_and_a_clash_is_put_to_the_user(edit, new_page):
    page = edit()
    other = opened(new_page(), page.url)
    figure(page, "Thrust").fill("2")
    saved(page)
    figure(other, "Armour").fill("3")
    expect(figure(other, "Thrust")).to_have_value("2")
    saved(other)
    for choice, mine, theirs, kept in (("Keep mine", 4, 5, 4), ("Take theirs", 6, 7, 7)):
        figure(other, "Hull boxes").fill(str(theirs))
        saved(other)
        figure(page, "Hull boxes").fill(str(mine))
        expect(page.get_by_role("dialog")).to_contain_text(f"Hull: {mine} here, and {theirs} there")
        press(page, choice)
        saved(page)
        other.evaluate("dispatchEvent(new Event('focus'))")
        for each in (page, other):
            expect(figure(each, "Hull boxes")).to_have_value(str(kept))
    assert [stored(page)["figures"][key] for key in ("thrust", "armour", "hull")] == [2, 3, 7]


def test_a_design_inside_an_imported_fleet_is_opened_and_mended(edit):
    page = edit(BROKEN_FLEET)
    expect(page.locator("aside")).to_contain_text("Not legal: Hulk")
    expect(page.get_by_role("button", name="Edit the design")).to_have_count(1)
    page.get_by_role("button", name="Edit the design in line 1").click()
    figure(page, "Hull boxes").fill("8")
    mount = page.get_by_role("combobox", name="Class")
    expect(mount).to_have_value("9")
    mount.select_option("1")
    expect(page.locator("aside")).to_contain_text("Legal, and ready to play")
    page.get_by_role("link", name="Castaways").click()
    expect(figure(page, "Fleet name")).to_have_value("Castaways")
    expect(page.locator("aside")).to_contain_text("Legal, and ready to play")
    points = page.locator(".totals .figure").first.inner_text()
    page.locator("main").get_by_role("link", name="Shipyard").click()
    expect(page.get_by_role("link", name="Castaways").locator(".muted")).to_have_text(f"3 ships, {points} points")


def test_an_exports_notices_and_refusals_are_shown_in_place(edit):
    page = edit("gargoyle")
    press(page, "Export")
    theirs = page.get_by_role("region", name="For ftShipBuilder")
    expect(theirs).to_contain_text("EMP")
    with page.expect_download() as download:
        theirs.get_by_role("button", name="ftLibShip JSON").click()
    assert download.value.suggested_filename == "Gargoyle-variant.json"
    press(page, "Close")
    figure(page, "Armour").fill("30")
    press(page, "Export")
    expect(theirs.get_by_role("alert")).to_contain_text("not a legal design")
    expect(theirs.get_by_role("button", name="ftLibShip JSON")).to_be_disabled()
    expect(page.get_by_role("button", name="Prize Crew file")).to_be_enabled()
    press(page, "Close")
    press(page, "Print")
    press(page, "A4")
    expect(page.get_by_role("region", name="Sheets").get_by_role("alert")).to_contain_text("not a legal design")
