"""The shipyard, and its designs and fleets on the other pages."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect
from pointer import press, saved

from prizecrew.api import lookup
from prizecrew.api.shipyard import new_ship
from prizecrew.app.store import Content
from prizecrew.fullthrust.designs.catalogue import catalogue

STORED = json.loads((Path(__file__).with_name("samples") / "stored-1.json").read_bytes())


@pytest.mark.slow
def test_a_class_is_copied_refitted_exported_and_taken_to_the_table(serve, new_page, tmp_path):
    server, page = serve(), new_page()
    page.goto(f"{server.url}/shipyard")
    page.get_by_label("Search the catalogue").fill("light cruiser emp")
    press(page, "Gargoyle")
    expect(page.locator(".preview .paper")).to_contain_text("Gargoyle")
    page.get_by_role("button", name="Edit a copy").dblclick()
    totals, survey = expect(page.locator(".totals")), expect(page.locator("aside"))
    totals.to_contain_text("44 / 44mass: 0 free148points")
    page.get_by_label("Class name").fill("<u>Imp</u>")
    page.get_by_label("Add a system").select_option(label="Needle beam")
    survey.to_contain_text("Not legal: its parts need 46 mass")
    page.get_by_label("Armour", exact=True).fill("0")
    page.get_by_role("group", name="Arcs of system 5").get_by_role("button", name="fore port").press("Enter")
    totals.to_contain_text("44 / 44mass: 0 free150points")
    page.get_by_label("Hull boxes", exact=True).fill("")
    expect(page.get_by_role("status")).to_contain_text("Not saved: “Hull boxes” needs a whole number")
    press(page, "Undo")
    saved(page)
    page.reload()
    expect(page.locator(".paper > svg")).to_have_attribute("aria-label", "<u>Imp</u>: hull 15 of 15")
    press(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Prize Crew file").click()
    download.value.save_as(tmp_path / "imp.toml")
    assert lookup.ship(tmp_path / "imp.toml").systems[-1].arcs == ("FP",)
    press(page, "Close")
    press(page, "Start a fleet")
    page.get_by_label("Fleet name").fill("Night Watch")
    page.get_by_label("Add a ship").select_option("orc-troll")
    page.get_by_label("Count in line 1", exact=True).fill("2")
    totals.to_contain_text("590points3ships")
    page.get_by_role("link", name="Take to the table").click()
    press(page, "Start the game")
    expect(page.locator(".fleet").first).to_contain_text("Night Watch590 points<u>Imp</u> 1")
    page.goto(f"{server.url}/shipyard")
    expect(page.get_by_label("Your designs and fleets").get_by_role("link")).to_have_count(2)


@pytest.mark.slow
@pytest.mark.server_only
def test_a_tap_on_a_phone_fetches_the_class_once(server, new_page):
    page, asked = new_page(phone=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.url}/shipyard")
    press(page, "Gargoyle")
    expect(page.get_by_role("dialog", name="Gargoyle").locator(".paper")).to_contain_text("Gargoyle")
    press(page, "Close")
    expect(page.locator(".preview .paper")).to_contain_text("Gargoyle")
    assert sum(url.endswith("/class/orc-gargoyle") for url in asked) == 1


@pytest.mark.slow
def test_a_file_is_imported_on_a_phone(server, new_page):
    page = new_page(phone=True)
    page.goto(f"{server.url}/shipyard")
    press(page, "Import")
    page.get_by_label("Open a file").set_input_files(Path(__file__).parents[2] / "examples" / "wyvern.toml")
    expect(page.get_by_label("Paste it here", exact=True)).not_to_be_empty()
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    saved(page)
    page.get_by_label("Thrust: less").click()
    expect(page.locator(".totals")).to_contain_text("3 free")


@pytest.mark.slow
def test_a_phalon_is_refitted_and_a_later_ship_built_on_a_small_phone(serve, new_page, tmp_path):
    server, page = serve(), new_page(phone=(360, 640))
    totals, sheet = expect(page.locator(".totals")), expect(page.locator("aside .paper"))

    def fits(name, at=None):
        if at:
            at.evaluate("(it) => it.scrollIntoView()")
        page.screenshot(path=Path(os.environ.get("PICTURES", tmp_path)) / f"yard-{name}.png")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def box(label):
        return page.get_by_label(label, exact=True)

    def exported():
        saved(page)
        return lookup.ship_from_text(
            page.request.get(f"{server.url}/api/shipyard/export/yard-{page.url.split('/')[-1]}?to=toml").text()
        )

    page.goto(f"{server.url}/shipyard")
    press(page, "RAV")
    expect(page.locator(".classes tbody tr")).to_have_count(8)
    fits("ravagers", page.get_by_label("Search the catalogue"))
    assert page.locator("#catalogue .panel").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    page.get_by_label("Search the catalogue").fill("phalon battlecruiser")
    press(page, "Keraph")
    fits("keraph")
    page.get_by_role("dialog").get_by_role("button", name="Edit a copy").click()
    totals.to_contain_text("104 / 104mass: 0 free398points")
    expect(page.locator("[data-part='armour 2']")).to_have_text("4 mass, 16 points")
    expect(box("Add a system").locator("optgroup").first).to_have_attribute("label", "Phalon systems")
    expect(box("Add a system")).not_to_contain_text("PDS")
    fits("layers", page.locator(".hull-more"))
    page.get_by_role("button", name="Split").first.click()
    page.get_by_label("Setting").first.select_option(label="L: 1 die to 36 mu")
    page.get_by_label("Setting").nth(2).select_option("close_pulser")
    sheet.to_contain_text("pulser C")
    fits("pulsers", page.get_by_role("heading", name="Systems"))
    box("Armour, layer 1").fill("0")
    expect(page.get_by_role("status")).to_contain_text("only the outer ones may be empty")
    box("Regenerative, layer 1").fill("7")
    press(page, "Add a layer")
    totals.to_contain_text("104 / 104mass: 0 free416points")
    saved(page)
    page.reload()
    expect(box("Regenerative, layer 1")).to_have_value("7")
    keraph = exported()
    assert (keraph.tech, keraph.layers) == ("phalon", ((0, 7), (4, 0), (1, 0)))
    assert [keraph.count(kind) for kind in ("long_pulser", "pulser", "close_pulser")] == [1, 3, 1]
    fits("sheet", page.locator("aside .paper"))
    press(page, "Print")
    fits("print")
    with page.expect_download() as download:
        press(page, "A4 with rules")
    _, *reference = pypdfium2.PdfDocument(download.value.path())
    assert "Long pulser" in "".join(each.get_textpage().get_text_range() for each in reference)

    page.goto(f"{server.url}/shipyard")
    press(page, "New design")
    saved(page)
    expect(page.get_by_label("Hull rows")).to_be_hidden()
    fits("plain", page.get_by_role("heading", name="Hull", exact=True))
    page.get_by_text("Rows, layers and advanced screens").click()
    page.get_by_label("Hull rows").select_option("5")
    page.get_by_label("Advanced screens").check()
    box("Screen generators").fill("1")
    box("Regenerative armour").fill("2")
    expect(page.locator("[data-part=hull]")).to_have_text("12 mass, 18 points")
    expect(page.locator("[data-part=screen]")).to_have_text("3 mass, 12 points")
    fits("later", page.locator("[data-part=hull]"))
    for system in ("Graser", "Antimatter missile", "Marine party", "Vapour shroud"):
        box("Add a system").select_option(label=system)
    expect(page.locator("aside")).to_contain_text("advanced screens cannot be mixed with a vapour shroud")
    fits("systems", page.get_by_role("heading", name="Systems"))
    press(page, "Undo")
    later = exported()
    assert (later.hull_rows, later.advanced_screens, later.layers, len(later.systems)) == (5, True, ((0, 2),), 3)


class Editor:
    def __init__(self, client, **new):
        made = client.post("/api/shipyard", json=new).json()
        self.client, self.id, self.url = client, made["id"], f"/api{made['url']}"

    @property
    def shown(self):
        return self.client.get(self.url).json()

    def edit(self, **changes):
        shown = self.shown
        return self.client.post(self.url, json=shown["draft"] | changes | {"revision": shown["revision"]})


def reading(client, text):
    return client.post("/api/shipyard/reading", json={"text": text}).json()


def test_every_class_comes_through_the_editor_unchanged(client):
    for design in catalogue()[::3]:
        editor = Editor(client, text=design.id)
        survey = editor.edit().json()["survey"]
        assert sum(part["points"] for part in [*survey["hull"].values(), *survey["rows"]]) == design.points
        exported = client.get(f"/api/shipyard/export/yard-{editor.id}?to=toml").text
        assert replace(lookup.ship_from_text(exported), id="") == new_ship(design)


def test_every_kind_starts_as_a_mount_that_has_a_price(client):
    editor = Editor(client)
    survey = editor.edit(systems=[kind["start"] for kind in editor.shown["kinds"]]).json()["survey"]
    assert None not in survey["rows"]


def test_each_row_of_broadsides_has_its_share_of_the_mass(client):
    rows = [{"kind": "gatling", "arcs": ["AP", "FP"], "count": count} for count in (2, 1, 1)]
    assert [row["mass"] for row in Editor(client).edit(systems=rows).json()["survey"]["rows"]] == [5, 3, 2]


def test_a_name_that_a_house_rule_has_taken_is_offered_once(client):
    survey = Editor(client).edit(house='[systems.lance]\nlike = "beam"\nlabel = "graser"').json()["survey"]
    assert (survey["displaced"], [kind["shelf"] for kind in survey["kinds"]]) == (["graser"], ["Weapons"])


def test_what_had_a_name_before_the_catalogue_did_keeps_it(client):
    store, own = client.app.store, STORED["design"] | {"name": "Keraph"}
    design = store.create("design", 1, Content("Keraph", "", own))
    ships = {"name": "Voth", "ships": [{"design": "Keraph", "count": 2}], "design": [own | {"id": f"yard-{design}"}]}
    fleet = store.create("fleet", 1, Content("Voth", "", ships | {"format": 1}))
    points = {"Keraph": 148, "2 keraphs": 296, "Reaver (Keraph), troll": 438, "voth": 296, "ph-keraph": 398}
    for text, total in points.items():
        assert reading(client, text)["summary"].endswith(f" {total} points"), text

    def edit(url, change):
        shown = client.get(url).json()
        return client.post(url, json=change(shown["draft"]) | {"revision": shown["revision"]}).json()["survey"]

    assert edit(f"/api/shipyard/design/{design}", lambda draft: draft | {"figures": {"ftl": False}})["points"] == 140
    both = edit(f"/api/shipyard/fleet/{fleet}", lambda it: it | {"ships": [*it["ships"], {"design": "ph-keraph"}]})
    assert both["points"] == client.get(f"/api/shipyard/fleet/{fleet}").json()["survey"]["points"] == 2 * 140 + 398
    assert Editor(client).edit(figures={"name": "Saath"}).status_code == 400

    backup = client.get("/api/everything").content
    for id in (fleet, design):
        assert client.post(f"/api/saved/{id}/delete", json={"revision": 2}).status_code == 200
    assert reading(client, "Keraph")["summary"] == "1 ship, 398 points"
    client.post("/api/import", content=backup)
    assert [reading(client, name)["summary"] for name in ("Keraph", "Voth")] == [
        "1 ship, 140 points",
        "3 ships, 678 points",
    ]


def test_a_fleet_follows_its_designs_and_outlives_them_as_last_shown(client):
    design = Editor(client, text="goblin")
    fleet = Editor(client, text="2 goblin variants, troll")
    assert reading(client, "orc fleet")["summary"] == "3 ships, 470 points"
    design.edit(figures={"armour": 9})
    assert "Goblin variant: its parts need" in reading(client, "orc fleet")["errors"][0]
    for page in ("/", "/shipyard"):
        assert "3 ships, 502 points, not legal" in client.get(page).text
    design.edit(figures={"armour": 0, "name": "Pixie"})
    exported = client.get(f"/api/saved/{fleet.id}/export").text
    assert str(lookup.fleet_from_text(exported)) == reading(client, "orc fleet")["ships"] == "2 Pixie, Troll"
    open_draft = fleet.shown["draft"]
    assert client.get(f"/api/saved/{design.id}/dependants").json() == {"dependants": ["ORC fleet"]}
    client.post(f"/api/saved/{design.id}/delete", json={"revision": 3})
    assert fleet.shown["survey"]["points"] == fleet.edit(**open_draft).json()["survey"]["points"] == 466
    assert client.get(f"/api/shipyard/export/yard-{fleet.id}?to=pdf&paper=Letter").content.startswith(b"%PDF")


def test_no_name_hides_another(client):
    first, second = Editor(client, text="troll"), Editor(client, text="troll")
    assert second.shown["draft"]["figures"]["name"] == "Troll variant 2"
    for name in ("TROLL", "troll-variant 2", "?"):
        assert first.edit(figures={"name": name}).status_code == 400
    assert reading(client, "Troll variant 2, 2 troll variant")["ships"] == "Troll variant 2, 2 Troll variant"


@pytest.mark.parametrize(
    "row",
    [{"kind": "laser"}, {"kind": "beam", "rating": 2, "arcs": ["up"]}, {"kind": "pds", "count": 0}, {"kind": "hull"}],
)
def test_a_system_that_cannot_be_stored_is_refused(client, row):
    editor = Editor(client)
    assert editor.edit(systems=[row]).status_code == 400
    assert editor.shown["revision"] == 1


def test_the_first_stored_formats_open(client):
    store = client.app.store
    ids = {kind: store.create(kind, 1, Content(body.get("name", ""), "", body)) for kind, body in STORED.items()}
    assert client.get(f"/api/shipyard/design/{ids['design']}").json()["survey"]["points"] == 148
    assert reading(client, "ORC fleet")["ships"] == "2 Gargoyle variant, Reaver (Troll)"
    assert client.get(f"/api/lab/{ids['lab']}").json()["verdict"].startswith("ORC wins")
