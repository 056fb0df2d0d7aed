"""A design with house rules, from the shipyard to a game and the lab."""

import pytest
from house_weapons import FILES
from playwright.sync_api import expect
from pointer import asking, press, saved

import prizecrew
from prizecrew.api.pages.yard import house

RULES = FILES[0].read_text("utf-8")
LANTERN = (
    'name = "Lantern"\nmass = 40\nhull = 12\nthrust = 4\nfire_controls = 1\nsystems = ["class 2 house graser (all)"]'
)
PASTE = "House rules: paste a rules file"


@pytest.mark.slow
def test_a_house_weapon_is_fitted_and_fired_on_a_small_phone(serve, new_page):
    server, page = serve(), new_page(phone=(360, 640))
    page.goto(f"{server.url}/shipyard")
    press(page, "New design")
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label(PASTE).fill(RULES.replace("velocity = -1", "velocty = -1"))
    expect(page.get_by_role("status")).to_contain_text("did you mean 'velocity'")
    page.get_by_label(PASTE).fill(RULES)
    saved(page)
    for label in ("House graser", "Tractor beam"):
        page.get_by_label("Add a system").select_option(label=label)
    saved(page)
    page.reload()
    expect(page.locator(".system", has_text="House graser")).to_contain_text("4 mass, 12 points")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Start a fleet")
    page.get_by_role("link", name="Take to the table").click()
    page.get_by_label("Second fleet", exact=True).fill("tibet")
    press(page, "Use its house rules")
    expect(page.locator(".reading").first).to_contain_text("1 ship")
    press(page, "Start the game")
    press(page, "Fire")
    page.get_by_label("Range", exact=True).fill("9")
    expect(page.get_by_role("group", name="Odds")).to_contain_text("1.6velocity lost")
    press(page, "Open fire")
    for question, faces in (
        ("2 house graser dice", (5, 1)),
        ("1 house graser damage die", (4,)),
        ("2 tractor beam dice", (4, 5)),
    ):
        asking(page).to_contain_text(question)
        for face in faces:
            press(page, f"Rolled {face}")
    expect(page.get_by_label("What happened")).to_contain_text("takes 2 off Tibet's velocity")


@pytest.mark.slow
def test_the_lab_offers_house_weapons(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/lab")
    page.get_by_text("What is a weapon or a ship worth?").click()
    page.get_by_text("Rules and options").click()
    page.get_by_label(PASTE).fill(RULES)
    page.get_by_label("What to price").select_option(label="Ion cannon")
    page.get_by_label(PASTE).fill("")
    expect(page.get_by_label("What to price")).to_have_value("beam")
    expect(page.get_by_label(PASTE)).to_be_focused()


@pytest.mark.slow
def test_a_battle_is_played_with_every_example(server, new_page):
    systems = '["class 2 house graser (all)", "class 2 ion cannon (all)", "class 2 tractor beam (all)"]'
    # Too stout to be lost before it has fired.
    ship = f'name = "Lantern"\nmass = 200\nhull = 100\nthrust = 6\nfire_controls = 4\nsystems = {systems}'
    page, setup = new_page(), {"fleets": [ship, "tibet"], "rules": {"house": RULES}}
    page.goto(server.url + page.request.post(f"{server.url}/api/battle", data=setup).json()["url"])
    page.wait_for_selector("body:not([aria-busy]) main[data-revision]")
    odds = ""
    while "slowed" not in odds:
        revision = page.get_attribute("main", "data-revision")
        if page.text_content("#commit") == "Fire":
            odds = page.locator(".target .odds").first.text_content()
        page.click("#commit")
        page.wait_for_selector(f'body:not([aria-busy]) main:not([data-revision="{revision}"])')
    expect(page.locator("#story")).to_contain_text("tractor beam")


def made(client, **box):
    return client.post("/api/shipyard", json=box).json()["url"].rpartition("/")[2]


def test_a_design_keeps_its_rules_in_fleets_exports_and_games(client):
    unknown = LANTERN.replace("house graser", "ion cannon")
    assert "unknown system" in client.post("/api/shipyard", json={"text": unknown}).json()["error"]
    design = made(client, text=LANTERN, house=RULES)
    picks = [{"ref": f"yard-{design}", "count": 2}, {"ref": "orc-troll"}]
    fleet = made(client, picks=picks, fleet=True)
    assert client.get(f"/api/shipyard/class/yard-{design}").json()["systems"] == ["class 2 house graser (all)"]
    assert client.get(f"/api/shipyard/export/yard-{fleet}?to=pdf").content.startswith(b"%PDF")
    assert "class 2 house graser" in client.get(f"/api/shipyard/export/yard-{fleet}?to=toml").text
    assert "Lantern" in client.get("/shipyard").text
    survey = client.get(f"/api/shipyard/fleet/{fleet}").json()["survey"]
    assert (survey["ships"], survey["errors"]) == (3, [])

    def reading(rules):
        box = {"picks": [{"ref": f"yard-{fleet}"}], "rules": {"house": rules}}
        return client.post("/api/shipyard/reading", json=box).json()

    assert (reading("")["house"], reading(RULES)["house"], reading(RULES)["notices"]) == (RULES, "", [])
    assert "other house rules for the house graser" in reading(RULES.replace("1d3", "1d6"))["notices"][0]


def test_a_stored_fleet_keeps_each_designs_own_rules():
    ketch = {"name": "Ketch", "mass": 20, "hull": 6, "thrust": 4}
    designs = [ketch | {"name": "Lamp", "systems": ["class 1 house graser (all)"], "house": RULES}, ketch]
    fleet = house.read_fleet({"name": "Pair", "ships": ["Ketch", "Lamp"], "design": designs}, "")
    assert list(map(house.house_of, fleet.designs)) == ["", RULES]
    assert house.read_fleet(house.fleet_record(fleet), "") == fleet


OWN_GRASER = '[systems.graser]\nlike = "beam"\nfires.damage = 2'
LAMP = LANTERN.replace("house graser", "graser")


def test_a_stored_house_graser_does_not_fight_as_the_published_one(client):
    box = {"picks": [{"ref": "yard-" + made(client, text=LAMP, house=OWN_GRASER)}]}
    reading = client.post("/api/shipyard/reading", json=box | {"rules": {}}).json()
    assert reading == {"error": "Lantern carries a house graser, which these rules do not have", "house": OWN_GRASER}
    setup = {"fleets": [box, "tibet"]}
    assert "house graser" in client.post("/api/battle", json=setup).json()["error"]
    assert "url" in client.post("/api/battle", json=setup | {"rules": {"house": OWN_GRASER}}).json()


@pytest.mark.parametrize("house_rules", [OWN_GRASER, '[systems.lance]\nlike = "beam"\nlabel = "graser"'])
@pytest.mark.parametrize("copies", [1, 2])
def test_an_exported_house_graser_needs_its_rules(house_rules, copies):
    rules = prizecrew.rules_from_text(house_rules)
    ships = prizecrew.fleet([prizecrew.ship_from_text(LAMP, rules)] * copies, rules)
    file = prizecrew.export(ships, "toml", rules)
    assert prizecrew.fleet_from_text(file, rules).designs == ships.designs
    with pytest.raises(prizecrew.InputError, match="'graser' is a house system"):
        prizecrew.fleet_from_text(file)


@pytest.mark.parametrize(("house_rules", "rule"), [(OWN_GRASER, ""), ("[systems.graser]\npoints = 9", "LATE-2")])
def test_a_saved_game_tells_a_house_graser_from_a_changed_one(house_rules, rule, tmp_path):
    rules = prizecrew.rules_from_text(house_rules)
    prizecrew.companion(prizecrew.ship_from_text(LAMP, rules), "tibet", options=rules).save(tmp_path / "game.json")
    assert prizecrew.load(tmp_path / "game.json").options.kinds["graser"].listing.rule == rule


def test_the_companion_leaves_out_odds_that_would_hold_up_the_shot(client):
    rules = """[systems.awl]
    like = "beam"
    fires.multiplier = 2
    fires.effects = [{ damage = "1d3", armour = "piercing" }, { thrust = -1 }, { knock_out = 6 }]"""
    setup = {
        "fleets": [LANTERN.replace("class 2 house graser", "2 x class 2 awl"), "keraph, tibet"],
        "rules": {"house": rules},
    }
    url = "/api" + client.post("/api/companion", json=setup).json()["url"]

    def aimed(target):
        return client.post(f"{url}/aim", json={"ship": 0, "shots": [{"target": target, "range": 5, "arc": "F"}]}).json()

    at_a_shell = aimed(1)
    assert (at_a_shell["fault"], at_a_shell["shots"][0]["odds"]) == ("", [])
    assert aimed(2)["shots"][0]["odds"]
