"""The scenario editor, from an empty table to a battle, a briefing and an even match."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import devtools, lab_report, press, saved

import prizecrew
from prizecrew.formats.scenarios import SHIPPED, scenario_from_text, shipped_scenario

SMALL = (360, 640)
POST = """# For club night.
name = "Post"
turns = 8
[[side]]
name = "Raiders"
fleet = "2 gargoyle"
x = -20
course = 3
[[side.objective]]
goal = "destroy"
ships = "Big Ear"
[[side]]
name = "Guard"
fleet = "Big Ear (outpost)"
x = 20
course = 9
[[design]]
name = "Outpost"
mass = 40
hull = 16
thrust = 0
ftl = false
fire_controls = 1
systems = ["class 2 beam (all)"]
"""


class Editor:
    def __init__(self, page, server, **new):
        self.page, self.server = page, server
        page.goto(server.url + page.request.post(f"{server.url}/api/scenarios", data=new).json()["url"])
        self.api = page.url.replace("/scenarios/", "/api/scenarios/")
        saved(page)

    @property
    def scenario(self):
        saved(self.page)
        return scenario_from_text(self.page.request.get(f"{self.api}/file").json()["text"])

    def box(self, label):
        return self.page.get_by_label(label, exact=True)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(label=option)

    def drag(self, selector, east, north):
        """By touch, so many mu."""
        self.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        saved(self.page)
        scale = float(self.page.locator("#map .edge").get_attribute("width")) / self.scenario.table[0]
        box, finger = self.page.locator(selector).first.bounding_box(), devtools(self.page)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            at = {"x": x + share * east * scale, "y": y - share * north * scale}
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
            self.page.evaluate("new Promise(requestAnimationFrame)")
        before = self.page.request.get(self.api).json()["revision"]
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert any(self.page.request.get(self.api).json()["revision"] > before for _ in range(2000))


@pytest.mark.slow
def test_a_scenario_is_laid_out_by_touch_and_then_played(server, new_page, tmp_path):
    def fits(name):
        page.screenshot(path=tmp_path / f"{name}.png")
        assert page.evaluate("document.documentElement.scrollWidth") <= SMALL[0]

    page = new_page(phone=SMALL)
    editor = Editor(page, server)
    fits("new")
    editor.drag("[data-group='1.1'] .ship", 6, 10)
    raiders = editor.scenario.sides[0]
    assert (raiders.x, raiders.y) == ((-18, -18), (10, 10))
    editor.drag(".chosen .handle >> nth=1", -10, -10)
    assert editor.scenario.sides[0].course == 6
    press(page, "Undo")
    assert editor.scenario.sides[0].course == 3
    editor.drag(".chosen .handle >> nth=0", 4, -3)
    raiders = editor.scenario.sides[0]
    assert (raiders.x, raiders.y) == ((-22, -14), (7, 13))

    press(page, "Terrain")
    press(page, "Add planet")
    editor.box("Its name").fill("<b>Candle</b>")
    editor.drag(".chosen .rim", 5, -9)
    press(page, "Scatter asteroids")
    editor.box("x (east)").fill("\N{MINUS SIGN}10 to 10")
    planet, rocks = editor.scenario.terrain
    assert (planet.x, planet.y, rocks.count, rocks.x) == ((5, 5), (-9, -9), 8, (-10, 10))
    expect(page.locator("#map .is-asteroid")).to_have_count(8)
    expect(page.locator("#map")).to_contain_text("<b>Candle</b>")
    fits("terrain")

    press(page, "Patrol")
    press(page, "Add group")
    editor.box("Group's name").fill("Relief")
    page.get_by_role("textbox", name="Ships").fill("huron")
    editor.choose("Starts at", "The north edge")
    editor.box("Arrives in turn").fill("3-5")
    relief = editor.scenario.sides[1].others[0]
    assert (relief.fleet, relief.edge, relief.course, relief.arrives_in_turn) == ("huron", "north", 6, 3)
    fits("group")

    press(page, "Raiders")
    press(page, "Add objective")
    editor.choose("Goal", "Hold")
    editor.drag("#map > g > .handle", -8, 12)
    assert editor.scenario.sides[0].objectives[0].place == (-8, 12)
    editor.choose("Place", "<b>Candle</b>")
    expect(page.locator(".in-words")).to_contain_text("<b>Candle</b>")
    page.locator(".objective").scroll_into_view_if_needed()
    fits("objective")

    press(page, "Briefing")
    expect(page.locator("main")).to_contain_text("Relief")
    fits("briefing")
    with page.expect_download() as printing:
        page.get_by_role("link", name="Print on A4").click()
    assert Path(printing.value.path()).read_bytes().startswith(b"%PDF")
    page.get_by_role("link", name="Play").click()
    expect(page.locator(".others").last).to_contain_text("Relief")
    fits("setup")
    press(page, "Start the battle")
    expect(page.locator("#map .is-planet")).to_have_count(1)


@pytest.mark.slow
def test_a_mistake_is_named_and_kept_until_it_is_mended(server, new_page):
    page = new_page()
    editor = Editor(page, server, text=POST)
    editor.box("Velocity").fill("fast")
    expect(page.locator(".verdict")).to_contain_text("side 1: group 1: velocity")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_disabled()
    page.reload()
    expect(editor.box("Velocity")).to_have_value("fast")
    expect(page.locator("#map .force")).to_have_count(2)
    editor.box("Velocity").fill("")
    page.get_by_role("textbox", name="Ships").fill("2 gargoil")
    expect(page.locator(".ships-read")).to_contain_text("did you mean")
    page.get_by_role("textbox", name="Ships").fill("2 gargoyle")
    page.get_by_label("Add ships").select_option("orc-troll")
    expect(page.locator(".ships-read")).to_contain_text("Troll")

    press(page, "File")
    text = page.get_by_role("dialog").get_by_role("textbox")
    assert text.input_value().startswith("# For club night.")
    text.fill(POST.replace("turns = 8", "turns = 800"))
    press(page, "Use this text")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 200")
    text.fill(POST.replace("turns = 8", "turns = 9"))
    press(page, "Use this text")
    assert editor.scenario.turns == 9
    press(page, "Undo")
    assert "Troll" in editor.scenario.sides[0].fleet


@pytest.mark.slow
def test_every_form_draws_for_each_that_is_shipped_and_changes_nothing(server, new_page, tmp_path):
    page = new_page()
    for name in SHIPPED:
        editor = Editor(page, server, like=name)
        revision = page.request.get(editor.api).json()["revision"]
        expect(page.locator(".verdict")).to_contain_text("Ready")
        page.screenshot(path=tmp_path / f"{name}.png")
        for tab in page.locator(".tabs button").all():
            tab.click()
            for chip in page.locator(".chips [aria-pressed]").all():
                chip.click()
                expect(chip).to_have_attribute("aria-pressed", "true")
        assert page.request.get(editor.api).json()["revision"] == revision


@pytest.mark.slow
def test_the_lab_makes_it_even_and_the_editor_opens_the_result(server, new_page, tmp_path):
    page = new_page(phone=SMALL)
    editor = Editor(page, server)
    page.get_by_role("textbox", name="Ships").fill("gargoyle")
    saved(page)
    press(page, "Make it even")
    editor.choose("Precision", "± 5% of wins")
    editor.box("Seed").fill("1")
    page.screenshot(path=tmp_path / "form.png", full_page=True)
    press(page, "Run")
    expect(lab_report(page).locator("h1")).to_be_visible()
    page.screenshot(path=tmp_path / "result.png")
    press(page, "Open in the editor")
    expect(page.locator(".verdict")).to_contain_text("Ready")
    assert len(prizecrew.fleet(page.get_by_role("textbox", name="Ships").input_value())) > 3


@pytest.mark.slow
@pytest.mark.parametrize("form", ["battle", "lab"])
def test_a_form_outlives_the_scenario_that_it_was_given(server, new_page, form):
    page = new_page()
    page.goto(f"{server.url}/{form}?scenario=yard-gone")
    expect(page.locator(".toast")).to_contain_text("deleted")
    expect(page.locator(".dock .primary")).to_be_enabled()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_copy_is_the_same_scenario_and_so_is_its_backup(client, name):
    url = "/api" + client.post("/api/scenarios", json={"like": name}).json()["url"]
    copy, shipped = scenario_from_text(client.get(f"{url}/file").json()["text"]), shipped_scenario(name)
    assert (copy.sides, copy.terrain, copy.options) == (shipped.sides, shipped.terrain, shipped.options)
    assert client.get(f"/scenarios/{name}/briefing").status_code == 200
    backup = client.get(f"/api/saved/{url.rpartition('/')[2]}/export").json()
    assert backup["draft"] == client.get(url).json()["draft"]
