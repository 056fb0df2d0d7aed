"""The one client of the three live games: fast taps, a poor network, and a second device."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pointer import asking, double_click, press, settled
from poor_network import LOSSY, network, on_poor_network
from served_games import Game

pytestmark = pytest.mark.slow

# EX-15 and EX-16.
ORC_DICE = [4, 6, 5, 4, 1, 2, 1, 5, 4, 2, 4]
ORC_FIRE = {"ship": 0, "shots": [{"target": 1, "range": 19}]}
NETWORKS = [{}, {"delay": 400}, LOSSY | {"seed": 1}, LOSSY | {"seed": 2}]


@pytest.fixture
def companion(server, new_page):
    def start(*fleets, fire=None):
        game = Game(server, new_page, "companion", {"fleets": fleets or ("gargoyle", "roma")})
        if fire:
            game.post("do", action="fire", fields=fire)
        return game

    return start


@pytest.fixture
def battle(server, new_page):
    return lambda *fleets, **setup: Game(server, new_page, "battle", {"fleets": fleets, "seed": 1, **setup})


@pytest.fixture
def tractor(server, new_page):
    """The Jagged Thorn, with the damage of 8d6 waiting to be rolled."""
    example = new_page().request.get(f"{server.url}/api/tractor/choices").json()["examples"]
    game = Game(server, new_page, "tractor", {"scenario": next(iter(example.values()))})
    game.post("answer")
    return game


def places(page, *names):
    boxes = [page.get_by_role("button", name=name, exact=True).bounding_box() for name in names]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def drum(page, names, gap=0):
    """Tap where the buttons were at the start, as someone does who is looking at the dice.

    By the page's clock the taps are `gap` milliseconds apart, however busy the machine is.
    """
    start = page.evaluate("performance.now()")
    for count, place in enumerate(places(page, *names)):
        page.evaluate("(now) => { performance.now = () => now; }", start + count * gap)
        page.touchscreen.tap(*place)
        page.wait_for_timeout(gap)
    page.evaluate("() => { delete performance.now; }")


def faces(*numbers):
    return [f"Rolled {number}" for number in numbers]


@pytest.mark.parametrize("how", NETWORKS)
def test_dice_tapped_in_a_rush_all_count_in_order(companion, how):
    game = companion(fire=ORC_FIRE)
    page = game.open()
    network(page, **how)
    drum(page, faces(*ORC_DICE), gap=60)
    expect(page.get_by_label("What happened")).to_contain_text("Roma loses FTL drive, screen and fire control #1")
    settled(page)
    assert game.dice() == ORC_DICE
    expect(page.locator(".toast")).to_have_count(0)


def test_the_same_face_twice_running_is_two_dice(companion):
    game = companion(fire=ORC_FIRE)
    page = game.open()
    drum(page, faces(4, 6, 5))
    settled(page)
    double_click(page, "Rolled 2", gap=0.3)
    press(page, "Rolled 6")
    assert game.dice() == [4, 6, 5, 2, 2, 6]


@pytest.mark.parametrize("how", NETWORKS[:3])
def test_keys_typed_ahead_do_the_same_on_any_network(companion, how):
    game = companion()
    page = game.open(phone=False)
    page.keyboard.press("f")
    network(page, **how)
    page.get_by_label("Range", exact=True).fill("19")
    for key in ("Enter", "4", "3", "Backspace", "6", "5", "2", "u", *"41215424"):
        page.keyboard.press(key)
    settled(page)
    assert game.dice() == ORC_DICE


def test_dice_that_wait_are_shown_and_outlast_a_reload(companion):
    game = companion(fire=ORC_FIRE)
    page = game.open()
    network(page, replies_lost=1, only="answer")
    drum(page, faces(*ORC_DICE[:6]))
    expect(page.locator(".slots .die")).to_have_count(6)
    expect(page.locator("#trouble")).to_contain_text("not answering")
    page.on("dialog", lambda warning: warning.accept())
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("not answering")
    network(page)
    settled(page)
    expect(page.locator("#trouble")).to_be_hidden()
    assert game.dice() == ORC_DICE[:6]


@pytest.mark.parametrize("delay", [0, 400])
def test_taps_too_many_change_nothing(companion, delay):
    game = companion(fire=ORC_FIRE)
    page = game.open()
    network(page, delay=delay)
    drum(page, faces(*ORC_DICE, 6, 6), gap=150)
    settled(page)
    assert ([step["do"] for step in game.saved["steps"]], game.dice()) == (["fire"], ORC_DICE)
    if delay:
        expect(page.locator(".toast")).to_contain_text("No roll was waiting. Not entered: 6")


def test_no_run_of_taps_ends_a_turn_with_ships_unfired(companion):
    game = companion()
    page = game.open()
    drum(page, ["End turn"] * 4, gap=500)
    assert game.view["turn"] == 1


def test_a_second_phone_follows_and_keeps_its_form(companion):
    game = companion()
    first, second = game.open(), game.open()
    press(second, "Fire")
    second.get_by_role("group", name="Attacker").get_by_role("button", name="Roma").click()
    second.get_by_label("Range", exact=True).fill("17.5")
    press(first, "Fire")
    press(first, "Open fire")
    expect(second.get_by_text("Another device is at")).to_be_visible()
    expect(second.get_by_role("button", name="Open fire")).to_be_disabled()
    while game.view["pending"]:
        press(first, "Rolled 1")
    expect(second.get_by_text("Another device is at")).to_have_count(0)
    second.reload()
    expect(second.get_by_label("Range", exact=True)).to_have_value("17.5")
    press(second, "Open fire")
    asking(first).to_contain_text("against Gargoyle")
    assert game.saved["steps"][-1]["fields"]["shots"][0]["range"] == 17.5


def test_a_form_sent_just_after_another_devices_action_still_goes(companion):
    game = companion()
    page = game.open()
    network(page, deaf=True)
    press(page, "Fire")
    game.post("do", action="fire", fields={"ship": 1})
    press(page, "Open fire")
    asking(page).to_contain_text("against Roma")


def test_dice_for_a_roll_that_another_device_answered_are_named(companion):
    game = companion(fire=ORC_FIRE)
    page = game.open()
    press(page, "Rolled 3")
    game.post("answer", value=[4, 6])
    expect(page.locator(".toast")).to_have_text("Another device got there first. Not entered: 3.")
    expect(page.locator(".slots .die")).to_have_count(0)


def test_the_rest_of_a_run_of_dice_is_set_aside_with_its_start(companion):
    game = companion(fire=ORC_FIRE)
    page = game.open()
    network(page, deaf=True)
    game.post("answer", value=[4, 6])
    drum(page, faces(4, 6, 5, 4, 1), gap=100)
    expect(page.locator(".toast")).to_contain_text("Not entered: 4, 6, 5, 4, 1.")
    assert game.dice() == [4, 6]


def test_a_split_fire_keeps_its_weapons_as_the_range_changes(companion):
    game = companion("troll", "roma, jerez")
    page = game.open()
    chosen = page.get_by_role("group", name="Weapons").locator("[aria-pressed=true]")
    press(page, "Fire")
    press(page, "Another target")
    page.get_by_role("button", name="Class 2 EMP #2").click()
    page.get_by_label("Range", exact=True).fill("30")
    expect(page.get_by_role("alert")).to_contain_text("No weapon is aimed at Jerez")
    expect(page.locator(".idle")).to_contain_text("#2: its range is 24 mu")
    page.get_by_label("Range", exact=True).fill("20")
    expect(chosen).to_have_text(["Class 2 EMP #21 die"])
    press(page, "Open fire")
    first, second = game.saved["steps"][0]["fields"]["shots"]
    assert (second["range"], second["weapons"]) == (20, ["class 2 EMP battery #2"])
    assert first["weapons"] and second["weapons"][0] not in first["weapons"]


@pytest.mark.server_only
def test_a_game_saved_under_earlier_rules_says_so(serve, new_page, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "prizecrew.sqlite")) as store:
        store.executescript(Path(__file__).with_name("samples").joinpath("store-1.sql").read_text(encoding="utf-8"))
    page = new_page()
    page.goto(serve().url)
    page.click(".saved a")
    expect(page.locator(".toast")).to_contain_text("earlier version of the rules")


def test_a_deleted_game_says_so_for_as_long_as_the_page_is_open(companion):
    game = companion()
    page = game.open()
    game.client.post(f"{game.server.url}/api/saved/{game.id}/delete", data={"revision": 1})
    expect(page.locator("#trouble")).to_contain_text("may have been deleted")


@pytest.mark.parametrize("how", NETWORKS[:3])
def test_the_tractors_dice_in_a_rush(tractor, how):
    page = tractor.open()
    press(page, "Dice")
    network(page, **how)
    drum(page, faces(2, 2, 6, 1, 2, 2, 3, 3, 2), gap=60)
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "5")


@pytest.mark.parametrize("how", NETWORKS[:3])
def test_the_tractors_totals_typed_ahead(tractor, how):
    page = tractor.open(phone=False)
    network(page, **how)
    page.keyboard.type("23\n9\n8\n")
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "12")
    expect(page.locator(".toast")).to_have_count(0)


def test_the_tractors_totals_tapped_in_a_rush(tractor):
    page = tractor.open(phone=False)
    network(page, delay=400)
    for place in places(page, "2", "3", "Enter", "9", "Enter", "8", "Enter"):
        page.mouse.click(*place)
        page.wait_for_timeout(200)
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "12")


def test_the_faces_of_a_d10_can_be_typed(tractor):
    tractor.post("rule", ruling="set", ship="Jagged Thorn", setting="engineer", value="d10")
    tractor.post("answer", value=23)
    page = tractor.open(phone=False)
    press(page, "Dice")
    network(page, delay=100)
    page.keyboard.type("101\n3")
    expect(page.get_by_label("What happened").locator(".roll").last.locator("text")).to_have_text(["10", "1", "3"])


def test_the_tractor_follows_another_device_and_keeps_a_half_typed_total(tractor):
    page = tractor.open()
    press(page, "2")
    tractor.post("rule", ruling="plant", ship="Jagged Thorn", value=27)
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuemax", "27")
    expect(page.get_by_label("Final total")).to_have_text("2")


@pytest.mark.parametrize("how", NETWORKS[:3])
def test_orders_typed_for_three_ships_go_each_to_its_own(battle, how):
    game = battle("troll, gargoyle, goblin", "tibet")
    page = game.open(phone=False)
    network(page, **how)
    page.keyboard.type("oS1\n+2\n-1\n\n")
    settled(page)
    assert game.answers("orders")[0] == ["S1", "+2", "-1"]


def test_the_helm_builds_on_taps_that_the_server_has_yet_to_hear_of(battle):
    game = battle("troll, gargoyle", "tibet")
    page = game.open(phone=False)
    page.fill("#order", "")
    network(page, held=True)
    for name in ("S1", "Roll", "+1", "Next ship", "P1", "Send orders"):
        page.get_by_role("button", name=name, exact=True).click()
    network(page)
    settled(page)
    first, second = game.answers("orders")[0]
    assert (first, second[:2]) == ("roll S1+1", "P1")


def test_the_helms_waiting_taps_keep_their_ship_through_a_reload(battle):
    game = battle("troll, gargoyle", "tibet")
    page = game.open(phone=False)
    page.fill("#order", "-1")
    network(page, held=True, only="preview")
    for name in ("Next ship", "S1", "Send orders"):
        page.get_by_role("button", name=name, exact=True).click()
    page.on("dialog", lambda warning: warning.accept())
    page.reload()
    network(page)
    expect(page.locator("main")).to_have_attribute("data-revision", "2")
    first, second = game.answers("orders")[0]
    assert (first, second[:2]) == ("-1", "S1")


def at_fire(battle, **setup):
    """A question of fire at which the suggested ship has a choice of targets."""
    game = battle("2 troll", "tibet, warsaw", **setup)

    def two_targets(question):
        draft = {"revision": game.view["revision"], "answer": question["suggestion"]}
        targets = game.client.post(f"{game.api}/preview", data=draft).json()["targets"]
        return len(question["volleys"]) > 1 and len(targets) > 1

    game.play_until("fire", two_targets)
    return game


@pytest.mark.server_only
def test_offline_the_panel_shows_the_target_that_fire_will_shoot(battle):
    game = at_fire(battle)
    page = game.open(phone=False)
    other = page.locator('.target[aria-pressed="false"]').first.get_attribute("data-key")
    page.context.set_offline(True)
    page.click(f'[data-key="{other}"]')
    expect(page.locator('.target[aria-pressed="true"]')).to_have_attribute("data-key", other)
    page.click("#commit")
    expect(page.locator("#trouble")).to_be_visible()
    fired = len(game.answers("fire"))
    page.context.set_offline(False)
    settled(page)
    assert {f"target {aim['target']}" for aim in game.answers("fire")[fired]["aims"]} == {other}


def test_aims_set_by_hand_outlast_a_look_at_other_ships(battle):
    page = at_fire(battle).open(phone=False)
    menus = page.locator(".assign select")
    menus.first.select_option(label="Hold fire")
    aims, firing = menus.evaluate_all("(all) => all.map((each) => each.value)"), page.inner_text("#asking h2")
    for ship in page.locator("#roster button").all():
        ship.click()
    page.locator(".waiting button", has_text=re.compile(re.search(r"TROLL \d", firing)[0], re.I)).click()
    settled(page)
    assert menus.evaluate_all("(all) => all.map((each) => each.value)") == aims


def test_a_point_is_typed_across_both_boxes(battle):
    game = battle("suffren", "troll")
    game.play_until("launch")
    page = game.open(phone=False)
    press(page, "My point")
    network(page, delay=60)
    page.get_by_label("x", exact=True).press("Control+a")
    for key in (*"-4.5", "Tab", "5"):
        page.keyboard.press(key, delay=70)
    settled(page)
    assert [page.get_by_label(axis, exact=True).input_value() for axis in "xy"] == ["-4.5", "5"]


@pytest.mark.parametrize("lost", ["/view", "/turns/", "/preview", "/ships/", "decision.js", "battle.css"])
@pytest.mark.server_only
def test_a_page_opens_though_any_one_request_is_lost(battle, lost):
    game = battle("troll", "tibet")
    page = game.new_page()
    page.route(re.compile(lost), lambda route: route.abort(), times=1)
    page.goto(f"{game.server.url}/battle/{game.id}")
    expect(page.locator(".dial").first).to_have_css("display", "grid")
    expect(page.locator("#sheet svg")).to_be_visible()


@pytest.mark.server_only
def test_a_request_that_hangs_is_given_up_and_sent_again(battle):
    game = battle("troll", "tibet")
    page = game.open()
    page.route("**/answer", lambda route: None, times=1)
    page.click("#commit")
    settled(page)
    assert game.view["revision"] == 2


@pytest.mark.server_only
def test_two_friends_and_a_third_device_play_on_a_lossy_network(battle):
    game = battle("troll", "tibet", mode="friend", seed=None)
    link = game.client.get(f"{game.api}/invitation").json()["link"]
    friend = on_poor_network(game.new_page())
    friend.goto(game.server.url + game.client.post(link).json()["url"])
    pages = [game.open(), friend, game.open(phone=False)]
    for seed, page in enumerate(pages, 1):
        network(page, **LOSSY, seed=seed)
    for turn, host in ((1, pages[0]), (2, pages[2])):
        for page in pages:
            expect(page.locator("#asking")).to_contain_text(f"Orders for turn {turn}")
        for page in (host, friend):
            page.fill("#order", "-1")
            page.click("#commit")
    for page in pages:
        expect(page.locator("#turn")).not_to_contain_text(re.compile("Turn [12] "))
    assert game.answers("orders")[:2] == [["-1"], ["-1"]]


@pytest.mark.server_only
def test_a_device_that_was_overtaken_while_it_took_a_view_catches_up(battle):
    game = battle("troll", "tibet")
    page = game.open()
    network(page, held=True, only="preview")
    with page.expect_response(lambda response: "/view" in response.url and response.status == 200):
        game.post("answer", answer=["+1"])
    game.post("answer", answer=game.view["question"]["suggestion"])
    network(page)
    expect(page.locator("main")).to_have_attribute("data-revision", "3")
    page.click("#commit")
    expect(page.locator("main")).to_have_attribute("data-revision", "4")


def test_enter_accepts_only_what_was_showing_and_never_leaves_the_result(battle):
    game = battle("ogre", "lenov", captain="charger")
    page = game.open(phone=False)
    network(page, held=True, only="answer")
    page.keyboard.type("\n\n\n")
    network(page)
    expect(page.locator(".toast")).to_contain_text("Not entered: Enter, Enter")
    assert game.view["revision"] == 2
    while game.view["question"]:
        page.keyboard.press("Enter")
        settled(page)
    page.keyboard.type("\n\n")
    settled(page)
    expect(page.locator(".verdict")).to_be_visible()
    assert not game.view["rematch"]


@pytest.mark.server_only
def test_an_imported_game_can_invite_the_friend(battle):
    game = battle("troll", "tibet", mode="friend", seed=None)
    game.post("answer", answer=["P1+1"])
    copy = game.client.post(f"{game.server.url}/api/import", data=json.dumps(game.saved)).json()
    host, friend = game.new_page(), game.new_page(phone=True)
    host.goto(game.server.url + copy["url"])
    host.get_by_role("button", name="Invite them").click()
    press(host, "ESU")
    friend.goto(host.input_value("#invitation"))
    friend.click("#sit")
    friend.click("#commit")
    expect(host.locator("#story")).to_contain_text("Troll: P1+1")
