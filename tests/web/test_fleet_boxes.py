"""Fleet boxes: what is picked is played, text is read in one way, and the page says how."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import press

from prizecrew.api.tractor import Options as TractorOptions
from prizecrew.app.store import Content, Store
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.options import OPTION_TYPES
from prizecrew.views.pages.tractor_setup import OPTION_WORDS

STORED = json.loads((Path(__file__).with_name("samples") / "stored-1.json").read_bytes())
EMP_PROJECTOR = json.dumps(
    {
        "name": "Ember",
        "class": "Cruiser",
        "mass": 40,
        "hull": {"points": 12, "rows": 4},
        "systems": [{"name": "drive", "thrust": 4}, {"name": "fireControl"}],
        "weapons": [{"name": "emp", "class": 2, "leftArc": "FP", "numArcs": 3}],
    }
)
CLOAKED = 'name = "Wraith"\nmass = 40\nhull = 12\nthrust = 4\nfire_controls = 1\nsystems = ["cloak", "PDS"]'
STARTS = {"battle": "Start the battle", "companion": "Start the game", "lab": "Run"}
AWKWARD_NAMES = ["Troll - Reborn", "Reaver (gargoyle)", "2 Goblin", "Troll, Goblin", "ORC:500", "Troll Heavy Cruiser"]


def make(post, name, text="kobold", fleet=False):
    """Its ref. `post` gives an answer's JSON."""
    if fleet:
        text = f"name = {json.dumps(name)}\nships = {json.dumps(text.split(', '))}"
    made = post("/api/shipyard", {"text": text})
    if not fleet:
        assert "survey" in post(f"/api{made['url']}", {"revision": 1, "figures": {"name": name}, "systems": []})
    return f"yard-{made['id']}"


@pytest.fixture
def post(client):
    return lambda url, data: client.post(url, json=data).json()


@pytest.fixture
def runs(monkeypatch):
    """The arguments of each lab run, which is not fought."""
    calls = []
    monkeypatch.setattr("prizecrew.server.lab_runner.Runner.add", lambda _, id, job: calls.append(job.call[1]))
    return calls


def picks(*refs, text=""):
    return {"text": text, "picks": [{"ref": ref} for ref in refs]}


def played(client, runs, page, box):
    """The first fleet's classes as that page fields them, or else its refusal."""
    made = client.post(f"/api/{page}", json={"fleets": [box, "roma"], "run": "playtest", "within": 0.05}).json()
    if "error" in made:
        return made["error"]
    if page == "lab":
        first = runs[-1]["first"]
        return [design.name for design in first.designs] if isinstance(first, Fleet) else first
    ships = client.app.store.get(made["id"]).body["fleets"][0]["ships"]
    return [ship["design"] for ship in ships for _ in range(ship.get("count", 1))]


@pytest.mark.parametrize("page", STARTS)
@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_picked_design_is_played_and_its_typed_name_is_refused(client, post, runs, page, name):
    ref = make(post, name)
    assert played(client, runs, page, picks(ref, "orc-troll", text="gremlin")) == ["Gremlin", name, "Troll"]
    for text in (name, f"gremlin\n{name}"):
        shown = post("/api/shipyard/reading", {"text": text})["error"]
        assert played(client, runs, page, text) == f"first fleet: {shown}"
    assert f"could be your design {name}, or " in played(client, runs, page, name)


@pytest.mark.parametrize("page", STARTS)
def test_a_fleet_named_like_a_budget(client, post, runs, page):
    ref = make(post, "ORC 1000", "2 goblin", fleet=True)
    assert played(client, runs, page, picks(ref)) == ["Goblin", "Goblin"]
    assert "your fleet ORC 1000, or a budget of 1,000 ORC points" in played(client, runs, page, "orc:1000")
    for budget in (picks("ORC:1000"), {"text": "ORC:1000", "not_yours": True}):
        assert post("/api/shipyard/reading", budget)["name"] == "a budget of 1,000 ORC points"
        fielded = played(client, runs, page, budget)
        assert fielded == "ORC:1000" if page == "lab" else len(fielded) > 2


def test_names_with_one_meaning_can_be_typed(client, post):
    make(post, "Reaver")
    make(post, "Night Watch", "2 goblin", fleet=True)
    refit = make(post, "Troll - Refit")
    own_file = client.get(f"/api/shipyard/export/{refit}?to=toml").text
    for text, ships in (
        ("night  watch", "2 Goblin"),
        ("2 reavers, Reaver (gargoyle)", "2 Reaver, Reaver (Gargoyle)"),
        ("Refit (troll), 2 Troll - Refit", "Refit (Troll), 2 Troll - Refit"),
        ("Troll - Refit", "Troll - Refit"),
        (own_file, "Troll - Refit"),
    ):
        assert post("/api/shipyard/reading", {"text": text})["ships"] == ships


def test_a_typed_title_names_the_picked_ships_too(post):
    shown = post("/api/shipyard/reading", picks("orc-troll", text="Night raiders:\n2 goblin"))
    assert (shown["name"], shown["ships"]) == ("Night raiders", "2 Goblin, Troll")


def test_copies_fleets_and_prices_are_of_what_was_picked(client, post, runs):
    ref = make(post, "Troll - Refit")
    fleet = post("/api/shipyard", picks(ref) | {"fleet": True})
    assert client.get(f"/api{fleet['url']}").json()["draft"]["ships"][0]["design"] == ref
    post("/api/lab", {"run": "price", "within": 0.3, "subject": ref})
    assert runs[-1]["subject"].id == ref


@pytest.mark.parametrize("page", STARTS)
def test_a_reading_that_has_changed_since_it_was_shown_is_not_played(client, post, runs, page):
    ref = make(post, "Imp")
    box = picks(ref) | {"seen": post("/api/shipyard/reading", picks(ref))["mark"]}
    assert played(client, runs, page, box) == ["Imp"]
    id = ref.removeprefix("yard-")
    post(f"/api/shipyard/design/{id}", {"revision": 2, "figures": {"thrust": 2}, "systems": []})
    assert "changed since it was shown" in played(client, runs, page, box)
    post(f"/api/saved/{id}/delete", {"revision": 3})
    assert "has since been deleted" in played(client, runs, page, box)


def test_a_design_named_like_no_real_budget_is_not_taken_for_one(client, post, runs):
    make(post, "Mark:100")
    assert played(client, runs, "lab", "Mark:100") == ["Mark:100"]


def test_a_run_is_asked_again_with_its_picks_as_they_now_are(client, post, runs):
    ref = make(post, "Troll - Refit")
    box = picks(ref) | {"seen": post("/api/shipyard/reading", picks(ref))["mark"]}
    id = post("/api/lab", {"run": "playtest", "within": 0.05, "fleets": [box, "roma"]})["id"]
    post(f"/api/shipyard/design/{ref.removeprefix('yard-')}", {"revision": 2, "figures": {"name": "B"}, "systems": []})
    assert post("/api/shipyard/reading", client.get(f"/api/lab/{id}/asked").json()["fleets"][0])["ships"] == "B"


def test_a_scenarios_own_fleet_is_never_one_of_the_users(client, post):
    make(post, "Redcap Kobold", "ogre", fleet=True)
    raiders = client.app.store.get(post("/api/battle", {"scenario": "convoy"})["id"]).body["fleets"][0]
    assert (raiders["name"], [ship["design"] for ship in raiders["ships"]]) == ("Raiders", ["Redcap", "Kobold"])


def test_a_lab_title_is_never_cut(client, post, runs):
    fleets = ["troll, gargoyle, goblin, gremlin, kobold, redcap, ogre, fomor, hobgoblin", "fse:1000"]
    made = post("/api/lab", {"run": "playtest", "within": 0.05, "fleets": fleets})
    assert client.app.store.entry(made["id"]).title == "ORC (9 ships) against 1,000 FSE points"


def test_a_price_that_is_no_number_is_refused_only_where_it_is_used(post, runs):
    asked = {"run": "compare", "within": 0.05, "fleets": ["orc:500", "roma"]}
    for times in ("", "half", "nan"):
        error = post("/api/lab", asked | {"change": {"sort": "price", "times": times}})["error"]
        assert error.startswith("the multiple of its list price must be a number")
        assert "url" in post("/api/lab", asked | {"change": {"times": times}})
    post("/api/lab", asked | {"change": {"sort": "price", "times": ".25"}})
    assert runs[-1]["with_price"] == {"emp_battery": 0.25}


def test_options_are_offered_and_refused_in_words(client, post):
    for url in ("/api/shipyard/choices", "/api/tractor/choices"):
        for row in client.get(url).json()["options"]:
            assert not any("_" in words for words in (row["label"], *dict(row["values"]).values()))
    for name, (_, values) in OPTION_WORDS.items():
        assert len({TractorOptions.read({name: value}) for value in values}) == len(values)
        offered = getattr(TractorOptions.model_fields[name].annotation, "__args__", (True, False))
        assert len(values) == len(offered)
    for name in OPTION_TYPES:
        error = post("/api/shipyard/reading", {"text": "troll", "rules": {"options": {name: "999"}}})["error"]
        assert "_" not in error.partition("Choices")[0]


@pytest.fixture
def visit(serve, new_page):
    """A phone and a server of its own, with an empty shipyard."""
    server, page = serve(), new_page(phone=True)
    page.post = lambda url, data: page.request.post(server.url + url, data=data).json()
    page.open = lambda path: page.goto(server.url + path)
    page.server = server
    return page


def box(page, label="First fleet"):
    return page.get_by_role("group", name=f"Box: {label}")


def typed(page, label="First fleet"):
    return page.get_by_role("textbox", name=label, exact=True)


@pytest.mark.slow
def test_picked_and_typed_ships_are_mixed_on_a_phone(visit):
    make(visit.post, "Troll - Refit")
    make(visit.post, "Reaver (gargoyle)")
    visit.open("/companion")
    first = box(visit)
    first.get_by_role("button", name="Clear").tap()
    first.get_by_role("button", name="Undo").tap()
    expect(typed(visit)).to_have_value("Troll, 2 Gargoyle")
    typed(visit).fill("Reaver (gargoyle)")
    expect(first).to_contain_text("could be your design Reaver (gargoyle), or one Gargoyle named Reaver")
    press(visit, "Start the game")
    expect(visit.get_by_role("alert")).to_contain_text("First fleet: 'Reaver (gargoyle)' could be")
    first.get_by_role("button", name="Your design Reaver").tap()
    first.get_by_label("Add a ship").select_option(label="Troll - Refit")
    first.get_by_label("Add a ship").select_option(label="Troll - Refit")
    first.get_by_label("Add a ship").select_option("orc-ogre")
    first.get_by_role("button", name="Remove Ogre").tap()
    typed(visit).fill("goblin")
    expect(first.locator(".reading")).to_contain_text("Goblin, Reaver (gargoyle), 2 Troll - Refit")
    press(visit, "Start the game")
    expect(visit.locator("main")).to_contain_text("Troll - Refit 2")


@pytest.mark.slow
def test_a_fleets_links_bring_that_fleet_and_leave_the_rest_of_the_form(visit):
    ref = make(visit.post, "ORC 1000", "2 goblin", fleet=True)
    for link, page in (("Fight a battle", "battle"), ("Take to the table", "companion"), ("Playtest", "lab")):
        visit.open(f"/{page}")
        expect(box(visit).locator(".reading")).to_contain_text("points")
        expect(box(visit).locator(".reading")).not_to_contain_text("could be")
        typed(visit, "Second fleet").fill("3 ibiza")
        visit.open(f"/shipyard/fleet/{ref.removeprefix('yard-')}")
        visit.get_by_role("link", name=link).click()
        expect(box(visit).locator(".reading")).to_contain_text("(ORC 1000): 2 Goblin")
        expect(typed(visit, "Second fleet")).to_have_value("3 ibiza")
        typed(visit).fill("troll")
        visit.reload()
        expect(box(visit).locator(".reading")).to_contain_text("Troll, 2 Goblin")


@pytest.mark.slow
@pytest.mark.parametrize("page", STARTS)
@pytest.mark.server_only
def test_nothing_starts_until_its_reading_and_notices_are_shown(visit, page):
    visit.open(f"/{page}")
    start = visit.get_by_role("button", name=STARTS[page], exact=True)
    expect(start).to_be_enabled()
    held = []
    visit.route("**/reading", lambda route: held.append(route))
    typed(visit).fill(EMP_PROJECTOR)
    expect(start).to_be_disabled()
    expect(box(visit).locator(".reading p").first).to_be_hidden()
    held[0].abort()
    visit.unroute("**/reading")
    expect(box(visit).locator(".assumed").first).to_contain_text("EMP")
    expect(start).to_be_enabled()
    visit.get_by_role("button", name="on how it was read").tap()
    expect(box(visit).locator(".assumed").first).to_be_in_viewport(ratio=1)
    typed(visit).fill(CLOAKED)
    expect(box(visit).locator(".reading")).to_contain_text("a battle with it is refused")


@pytest.mark.slow
def test_the_battle_form_keeps_what_was_filled_in(visit):
    visit.open("/battle")
    visit.locator("#fleets textarea").first.fill("2 trol")
    visit.get_by_role("combobox", name="Opponent").select_option("charger")
    visit.get_by_text("Rules and options").click()
    visit.get_by_label("Fire into the aft arc").select_option(label="when not thrusting")
    visit.get_by_text("Convoy raid").click()

    def as_filled_in(first):
        expect(typed(visit, "Raiders")).to_have_value(first)
        expect(box(visit, "Convoy").locator(".reading")).to_contain_text("Heavy Freighter")
        expect(visit.get_by_role("combobox", name="Opponent")).to_have_value("charger")
        expect(visit.locator("summary")).to_have_text("Rules and options · Fire into the aft arc: when not thrusting")

    press(visit, "Start the battle")
    expect(visit.get_by_role("alert")).to_contain_text("did you mean 'Troll'")
    as_filled_in("2 trol")
    visit.reload()
    as_filled_in("2 trol")
    typed(visit, "Raiders").fill("2 troll")
    press(visit, "Start the battle")
    visit.wait_for_url("**/battle/*")
    visit.go_back()
    as_filled_in("2 troll")
    box(visit, "Raiders").get_by_label("Use a fleet").select_option(label="The one suggested")
    as_filled_in("redcap, kobold")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "button", "label", "value", "refusal"),
    [
        ("/companion", "Start the game", "Second fleet", "2 rooma", "did you mean 'Roma'"),
        ("/lab", "Run", "Seed", "lucky", "Seed: must be a whole number, not 'lucky'"),
        ("/tractor", "Begin", "Power", "lots", "Ship 1 power: must be a whole number, not 'lots'"),
        ("/shipyard#new-fleet", "Create", "Its first ships", "2 trol", "did you mean 'Troll'"),
        ("/shipyard#import", "Import", "Paste it here", "2 trol", "did you mean 'Troll'"),
    ],
)
def test_a_slip_outlasts_its_refusal_a_reload_and_back(visit, path, button, label, value, refusal):
    path, _, opener = path.partition("#")
    visit.open(path)
    if opener:
        visit.click(f"#{opener}")
    field = visit.get_by_label(label, exact=True).first
    field.fill(value)
    visit.locator("form").get_by_role("button", name=button, exact=True).click()
    expect(visit.locator("form").get_by_role("alert")).to_contain_text(refusal)
    expect(field).to_have_value(value)
    visit.reload()
    expect(field).to_have_value(value)
    visit.open("/")
    visit.go_back()
    expect(field).to_have_value(value)


@pytest.mark.slow
def test_an_import_says_how_it_was_read_before_anything_is_made(visit):
    visit.open("/shipyard")
    press(visit, "Import")
    visit.get_by_label("Paste it here", exact=True).fill(EMP_PROJECTOR)
    expect(visit.get_by_role("dialog").locator(".assumed").first).to_contain_text("EMP")
    visit.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(visit.get_by_role("status")).to_have_text("Saved")
    visit.go_back()
    press(visit, "Import")
    expect(visit.get_by_label("Paste it here", exact=True)).to_be_empty()


@pytest.mark.slow
@pytest.mark.server_only
def test_a_run_stored_by_the_first_release_reopens_its_form(visit):
    ref = make(visit.post, "Troll - Refit")
    store, old = Store(visit.server.data), STORED["lab"]
    playtest = store.create("lab", 1, Content("A playtest", "", old))
    priced = old | {"asked": old["asked"] | {"run": "price", "within": 0.3, "subject": "Troll - Refit"}}
    price = store.create("lab", 1, Content("A price", "", priced))
    store.close()
    visit.open(f"/lab?from={playtest}")
    expect(typed(visit, "Second fleet")).to_have_value("ibiza")
    expect(visit.get_by_label("Seed")).to_have_value("1")
    visit.open(f"/lab?from={price}")
    expect(visit.get_by_label("What to price")).to_have_value(ref)


@pytest.mark.slow
def test_the_lab_says_at_once_that_a_cloaked_ship_cannot_be_priced(visit):
    visit.post("/api/shipyard", {"text": CLOAKED})
    visit.open("/lab")
    visit.get_by_text("Price", exact=True).click()
    expect(visit.get_by_label("What to price").locator("optgroup").first).not_to_contain_text("Cloak")
    visit.get_by_label("What to price").select_option(label="Wraith")
    expect(visit.locator("section .notice.bad")).to_contain_text("no effect")
    press(visit, "Run")
    expect(visit.get_by_role("alert")).to_contain_text("no effect")


def test_other_programs_files_can_be_pasted(client):
    def reading(text, **more):
        return client.post("/api/shipyard/reading", json={"text": text, **more}).json()

    block = "Class Name: Auk\nDisplacement: 2000 Tonnes\nHull Integrity: 6\nThrust: 4\nArmament: 1 Class 2 battery"
    assert "gives no arcs" in reading(block)["notices"][-1]
    design = {"schema_version": 2, "name": "Auk", "tmf": 20, "hull_boxes": 6}
    assert reading(json.dumps(design))["ships"] == "Auk"
    ship = {"name": "Auk", "mass": 20, "hull": {"points": 6}}
    ship["weapons"] = [{"name": "emp", "class": 1, "leftArc": "F", "numArcs": 6}]
    game = json.dumps({"commands": [{"name": "placeShip", "owner": owner, "object": ship} for owner in "AB"]})
    assert "add a last line such as #1" in reading(game)["error"]
    notices = reading(game + "\n#B", house='file_emp = "projector"')["notices"]
    assert "read as Continuum's EMP projector" in "".join(notices)


def test_a_saved_fleet_within_a_list_is_named_as_one(client):
    client.post("/api/shipyard", json={"text": "# Raiders\n2 troll"})
    assert (
        "To add your fleet Raiders" in client.post("/api/companion", json={"fleets": ["Raiders, troll", "roma"]}).text
    )


@pytest.mark.slow
def test_one_of_several_fleets_is_picked_with_a_tap(server, new_page):
    page = new_page(phone=(360, 640))
    page.goto(f"{server.url}/companion")
    fleets = [{"name": "Home Guard", "ships": ["troll"]}, {"name": "Away Guard", "ships": ["2 goblin"]}]
    page.get_by_label("First fleet", exact=True).fill(json.dumps(fleets))
    press(page, "Away Guard")
    expect(page.locator(".reading").first).to_contain_text("(Away Guard): 2 Goblin")
