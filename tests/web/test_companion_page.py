"""The companion in a browser the size of a phone, and behind it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import asking, press

import prizecrew

SAMPLE = Path(__file__).parents[1] / "companion" / "samples" / "game-1.json"


def begin(server, new_page, first, second, phone=True):
    page = new_page(phone=phone)
    page.goto(f"{server.url}/companion")
    page.get_by_label("First fleet", exact=True).fill(first)
    page.get_by_label("Second fleet", exact=True).fill(second)
    press(page, "Start the game")
    expect(page.get_by_role("heading", name="Turn 1")).to_be_visible()
    return page


def tap(page, *faces):
    for face in faces:
        press(page, f"Rolled {face}")


def end_turn_early(page):
    press(page, "End turn")
    press(page, "End it anyway")


@pytest.mark.slow
def test_ex_15_and_ex_16(server, new_page):
    page = begin(server, new_page, "gargoyle", "roma")
    press(page, "Fire")
    page.get_by_label("Range", exact=True).fill("19")
    expect(page.get_by_role("group", name="Weapons").locator("[aria-pressed=true]", has_text="1 die")).to_have_count(4)
    expect(page.get_by_role("group", name="Odds")).to_contain_text("1.1EMP hits")
    press(page, "Open fire")
    asking(page).to_have_text("2 EMP dice against Roma")
    tap(page, 4, 6, 5)
    asking(page).to_have_text("The EMP roll for Roma's main drive")
    tap(page, 4, 1, 2, 1, 5, 4)
    asking(page).to_have_text("2 beam dice against Roma")
    tap(page, 2, 4)
    expect(page.get_by_label("What happened")).to_contain_text("Roma loses FTL drive, screen and fire control #1")
    expect(page.locator(".paper > svg")).to_have_attribute("aria-label", "Roma: hull 33 of 33")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 844]
    press(page, "Explain rule EMP-7")
    expect(page.get_by_role("dialog")).to_contain_text("EMP-7")
    press(page, "Close")
    press(page, "Fleets")
    expect(page.locator(".vessel", has_text="Roma")).to_contain_text("no FTLno screen")


@pytest.mark.slow
@pytest.mark.server_only
def test_a_reload_a_double_click_a_stale_tab_and_a_killed_server(serve, new_page):
    server = serve()
    page = begin(server, new_page, "gargoyle", "roma")
    page.get_by_role("button", name="Fire", exact=True).dblclick()
    page.get_by_label("Range", exact=True).fill("19")
    press(page, "Open fire")
    tap(page, 4, 6, 5)
    stale = new_page(phone=True)
    stale.route(re.compile("unless=[1-9]"), lambda route: route.fulfill(status=204))
    stale.goto(page.url)
    asking(stale).to_contain_text("main drive")
    tap(page, 4)
    asking(page).to_contain_text("FTL drive")
    tap(stale, 1)
    expect(stale.locator(".toast")).to_contain_text(re.compile("already changed.*Not entered: 1"))
    asking(stale).to_contain_text("FTL drive")
    server.kill()
    server.start()
    page.reload()
    asking(page).to_contain_text("FTL drive")
    press(page, "Undo")
    asking(page).to_contain_text("main drive")


@pytest.mark.slow
def test_salvos_fighters_boarding_and_the_end_of_a_turn(server, new_page):
    page = begin(server, new_page, "ettin", '"<b>Prey</b>" (suffren)')
    page.locator(".vessel", has_text="Ettin").click()
    press(page, "Launch: Ettin's group 1")
    press(page, "Ordnance")
    page.get_by_label("<b>Prey</b>: launcher").select_option(label="finds Ettin")
    page.get_by_label("Ettin's group 1 (6)").select_option(label="intercepts salvo 1")
    press(page, "Attack")
    asking(page).to_have_text("6 fighter dice against a salvo")
    tap(page, 1, 1, 1, 1, 1, 1)
    press(page, "Go ahead")
    tap(page, 4, 1, 1, 1, 2, 5)
    expect(page.get_by_label("What happened")).to_contain_text("Ettin loses 3 armour and 2 hull")
    press(page, "Board")
    page.get_by_role("group", name="Board").get_by_role("button", name="<b>Prey</b>").click()
    page.get_by_role("group", name="From").get_by_role("button", name="Ettin").click()
    expect(page.locator(".odds")).to_contain_text("7 to 3")
    press(page, "Send boarders")
    tap(page, *[6] * 7, 1, 1, 1)
    end_turn_early(page)
    asking(page).to_have_text("ORC wins. The game is over.")
    assert page.locator("main b").count() == 0


@pytest.mark.slow
def test_two_targets_by_keyboard(server, new_page):
    page = begin(server, new_page, "troll", "roma, jerez", phone=False)
    page.keyboard.press("f")
    press(page, "Another target")
    expect(page.get_by_role("alert")).to_contain_text("No weapon is aimed at Jerez")
    page.get_by_role("button", name="fore starboard").press("Enter")
    page.get_by_role("button", name="Class 2 EMP #2").press("Space")
    expect(page.get_by_role("button", name="Open fire")).to_be_enabled()
    page.get_by_label("Range", exact=True).press("Enter")
    asking(page).to_have_text("2 EMP dice against Roma")
    page.keyboard.type("1" * 12)
    asking(page).to_have_text("2 EMP dice against Jerez")


@pytest.mark.slow
def test_the_umpire_corrects_a_sheet_and_an_option(server, new_page):
    page = begin(server, new_page, "troll", "roma")
    page.locator(".vessel", has_text="Troll").click()
    press(page, "Correct")
    page.get_by_label("Hull left", exact=True).fill("31")
    page.get_by_label("Main drive").select_option("half")
    press(page, "Apply")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 30")
    page.get_by_label("Hull left", exact=True).fill("20")
    press(page, "Apply")
    expect(page.get_by_label("What happened")).to_contain_text("hull 20 (was 30), main drive half (was working)")
    press(page, "Fleets")
    page.locator(".vessel", has_text="Troll").click()
    page.locator('[data-slot="1"]').click()
    press(page, "Out by EMP")
    expect(page.get_by_label("What happened")).to_contain_text("FTL drive out by EMP")
    press(page, "Umpire")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Sixes re-roll").select_option("off")
    press(page, "Apply")
    end_turn_early(page)
    asking(page).to_have_text("Repairs on Troll: where do its 4 parties go?")
    press(page, "Log")
    expect(page.get_by_role("dialog")).to_contain_text("Sixes re-roll: no (was yes)")


@pytest.mark.slow
def test_a_ship_warms_up_and_jumps(server, new_page):
    page = begin(server, new_page, "troll, goblin", "roma")
    page.locator(".vessel", has_text="Goblin").click()
    for button in ("Warm FTL", "End turn", "End it anyway", "Jump: Goblin"):
        press(page, button)
    page.get_by_label("Roma", exact=True).check()
    press(page, "Jump")
    asking(page).to_have_text("The die for Goblin's jump near another ship")


def design(name, *systems):
    return f'name = "{name}"\nmass = 100\nhull = 40\nthrust = 2\nfire_controls = 1\nsystems = {[*systems]}'


@pytest.mark.slow
def test_phalons_against_missiles_on_a_small_phone(server, new_page):
    archer = design("Archer", "2 x MT missile", "class 1 EMP projector")
    page = begin(server, new_page, "keraph, phuun", archer, phone=(360, 640))
    happened, keraph = page.get_by_label("What happened"), page.locator(".vessel", has_text="Keraph")
    expect(keraph).to_contain_text("armour 4+8")
    press(page, "Shrouds")
    page.get_by_label("Phuun", exact=True).check()
    press(page, "Raise")
    press(page, "Ordnance")
    page.get_by_label("Keraph: class 3 plasma bolt launcher").select_option(label="launches")
    for number in (1, 2):
        page.get_by_label(f"Archer: More Thrust missile #{number}").select_option(label="launches, flies on")
    press(page, "Attack")
    asking(page).to_have_text("What is within 6 mu of Keraph's plasma bolt?")
    for button in ("Phuun", "Archer's missile 1", "Go ahead"):
        press(page, button)
    asking(page).to_have_text("How does PH share out its point defence?")
    press(page, "Go ahead")
    tap(page, 6, 5, 2)
    expect(happened).to_contain_text("Phuun loses 2 armour")
    end_turn_early(page)
    expect(keraph).to_contain_text("1 launcher recharging")
    expect(page.locator(".vessel", has_text="Archer")).to_contain_text("1 missile in flight")

    press(page, "Ordnance")
    page.get_by_label("Archer's missile 2").select_option(label="attacks Keraph")
    press(page, "Attack")
    expect(page.locator(".choice", has_text="Pulser #4")).to_contain_text("only into F FS AS")
    for number in (1, 2):
        page.get_by_role("group", name=f"Keraph: pulser #{number}").get_by_role("button", name="hold fire").click()
    press(page, "Go ahead")
    tap(page, 2, 3)
    expect(keraph).to_contain_text("armour 1+6")
    press(page, "Fire")
    page.get_by_role("group", name="Attacker").get_by_role("button", name="Archer").click()
    press(page, "Open fire")
    tap(page, 4)
    press(page, "End fire")
    press(page, "Vapour shroud")
    tap(page, 6)
    expect(happened).to_contain_text("Keraph loses vapour shroud")

    press(page, "Fleets")
    keraph.click()
    press(page, "Correct")
    page.get_by_label("Layer 2: armour left", exact=True).fill("4")
    press(page, "Apply")
    expect(happened).to_contain_text("layer 2 armour 4 (was 1)")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]


@pytest.mark.slow
@pytest.mark.parametrize("quarry", ["salvo 1", "Archer's heavy missile"])
def test_fighters_intercept_a_salvo_or_a_missile_launched_beside_it(server, new_page, quarry):
    archer = design("Archer", "heavy missile (FP F FS)", "salvo rack (FP F FS)")
    page = begin(server, new_page, design("Nest", "fighter bay"), archer)
    page.locator(".vessel", has_text="Nest").click()
    press(page, "Launch: Nest's group 1")
    press(page, "Ordnance")
    for launcher in ("heavy missile", "rack"):
        page.get_by_label(f"Archer: {launcher}").select_option(label="finds Nest")
    page.get_by_label("Nest's group 1 (6)").select_option(label=f"intercepts {quarry}")
    press(page, "Attack")
    asking(page).to_have_text(f"6 fighter dice against {quarry.replace('salvo 1', 'a salvo')}")


def test_the_seed_stays_on_the_server_and_the_export_opens_on_the_command_line(client, cli, tmp_path):
    id = client.post("/api/companion", json={"fleets": ["troll", "roma"]}).json()["id"]
    fire = {"ship": 0, "shots": [{"target": 1, "range": 3}]}
    sent = [client.post(f"/api/companion/{id}/do", json={"revision": 1, "action": "fire", "fields": fire})]
    sent.append(client.post(f"/api/companion/{id}/roll", json={"revision": 2}))
    sent += [client.get(f"/api/companion/{id}{path}") for path in ("", "/log", "/ship/1", "/options", "/sheets")]
    sent += [client.get(f"/companion/{id}"), client.get(f"/api/saved/{id}/export")]
    seed = str(client.app.store.get(id).body["seed"])
    assert [(each.status_code, seed in each.text) for each in sent] == [(200, False)] * len(sent)
    (tmp_path / "game.json").write_bytes(sent[-1].content)
    assert (
        cli("show", tmp_path / "game.json", "--json").json["ships"][1]["hull_left"]
        == sent[1].json()["ships"][1]["hull"]
    )


def test_a_saved_file_comes_in_whole_and_undoes_to_its_start(client):
    id = client.post("/api/import", content=SAMPLE.read_bytes()).json()["id"]
    assert client.get(f"/api/saved/{id}/export").json() | {"seed": 1} == prizecrew.load(SAMPLE).to_json()
    view = client.get(f"/api/companion/{id}").json()
    while view["last"]:
        view = client.post(f"/api/companion/{id}/undo", json={"revision": view["revision"]}).json()
        assert view == client.get(f"/api/companion/{id}").json()
    assert (view["turn"], view["ships"][2]["tags"]) == (1, [])


def test_a_fleet_is_never_read_from_a_file(client, tmp_path):
    (tmp_path / "fleet.txt").write_text("troll", encoding="utf-8")
    response = client.post("/api/companion", json={"fleets": [str(tmp_path / "fleet.txt"), "roma"]})
    assert response.status_code == 400


@pytest.mark.slow
def test_missiles_in_flight_are_not_passed_over_unasked_and_long_choices_can_be_read(server, new_page):
    page = begin(server, new_page, design("Archer", "2 x MT missile"), "keraph, Lady of the Lake (phuun)", (360, 640))
    press(page, "Ordnance")
    page.get_by_label("missile #1").select_option(label="launches, flies on")
    page.get_by_label("missile #2").select_option(label="attacks Lady of the Lake")
    expect(page.locator(".spelt").last).to_have_text("attacks Lady of the Lake")
    press(page, "Attack")
    cover = "Archer's missile 2, covering Lady of the Lake within 6 mu"
    page.locator("summary", has_text="Keraph").click()
    page.get_by_label("Keraph: pulser #1").select_option(label=cover)
    expect(page.locator(".spelt")).to_have_text(cover)
    expect(page.locator(".spelt")).to_be_in_viewport(ratio=1)
    press(page, "Go ahead")
    tap(page, 6)
    end_turn_early(page)
    for _ in ("Archer", "Keraph", "Lady of the Lake"):
        press(page, "Fire")
        press(page, "Hold")
    press(page, "End turn")
    asking(page).to_have_text("End turn 2? 1 missile in flight will attack nothing this turn.")
    for button in ("Not yet", "Ordnance", "Attack", "End turn"):
        press(page, button)
    expect(page.get_by_role("heading", name="Turn 3")).to_be_visible()
