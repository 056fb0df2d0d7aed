"""The Battle page in a real browser, and the faults that it must ride out."""

import json

import pytest
from battle_map import VIEW
from playwright.sync_api import expect
from poor_network import network, on_poor_network

from prizecrew.errors import InputError
from prizecrew.server.listening import lan_address

pytestmark = pytest.mark.slow


def open_battle(page, server, fleets=("troll", "tibet"), **setup):
    url = page.request.post(f"{server.url}/api/battle", data={"fleets": fleets, **setup}).json()["url"]
    page.goto(server.url + url)
    ready(page)
    return page


def ready(page):
    page.wait_for_selector("body:not([aria-busy]) main[data-revision]")


def revision(page):
    return int(page.get_attribute("main", "data-revision"))


def view(page):
    return page.evaluate(VIEW)


def centre(page, selector):
    """In one step, since the map's nodes are replaced whenever it is drawn."""
    found = "(css) => { const box = document.querySelector(css)?.getBoundingClientRect();"
    found += " return box && [box.x + box.width / 2, box.y + box.height / 2]; }"
    page.wait_for_selector(selector, state="attached")
    return page.evaluate(found, selector)


def acting(page, action):
    before = revision(page)
    action()
    page.wait_for_selector(f'body:not([aria-busy]) main:not([data-revision="{before}"])')


def commit(page):
    acting(page, lambda: page.click("#commit"))


def play_until(page, phase=None):
    """Accept each suggestion, by keyboard, and return the phases that were met."""
    met = []
    while page.locator("#phases [aria-current]").count():
        met.append(page.text_content("#phases [aria-current]"))
        if met[-1] == phase:
            break
        acting(page, lambda: page.keyboard.press("Enter"))
    return set(met)


def test_a_quick_start_fires_within_five_actions_and_plays_to_the_end(server, new_page):
    page = new_page(motion=True)
    page.goto(server.url)
    page.click("#quick-start")
    ready(page)
    for _ in range(4):
        fires = page.text_content("#commit") == "Fire"
        if fires:
            expect(page.locator(".target .odds").first).to_contain_text("%")
        commit(page)
        if fires:
            break
    assert fires
    expect(page.locator("#story .fresh .die").first).to_be_attached()
    play_until(page)
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#chance .figure")).to_have_text("100%" if page.inner_text(".verdict") == "VICTORY" else "0%")
    page.locator("#slider").fill("0")
    expect(page.locator("#asking")).to_contain_text("Replay: deployment")
    expect(page.locator('#map .ship[data-status="in play"]')).to_have_count(6)
    page.click("text=Back to the present")
    page.click("text=Swap sides and play again")
    expect(page.locator(".fleet.side-1 h3")).to_have_text("ESU · you")


@pytest.mark.parametrize(
    ("setup", "phases"),
    [
        ({"fleets": ("ettin, roma", "bonaparte, suffren, ibiza")}, {"Fighters", "Missiles", "Defence", "Fire"}),
        ({"fleets": ("", ""), "scenario": "convoy"}, {"Boarding", "Fire"}),
    ],
)
def test_missiles_fighters_and_boarding_play_on_a_phone(server, new_page, setup, phases):
    page = open_battle(new_page(phone=True), server, seed=3, **setup)
    assert play_until(page) >= phases
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 844]
    page.tap("#tabs >> text=Ships")
    expect(page.locator("#sheet svg")).to_be_in_viewport()


def test_the_form_starts_the_battle_that_was_chosen(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/battle")
    page.click("text=Kra'Vak incursion")
    page.locator("#fleets textarea").first.fill("2 ogre")
    page.select_option("[name=captain]", label="Easy")
    page.click("text=Start the battle")
    expect(page.locator(".fleet.side-1 h3")).to_have_text("Kra'Vak · charger")
    expect(page.locator(".fleet.side-0 button")).to_have_text(["Ogre 1", "Ogre 2"])


@pytest.mark.server_only
def test_the_admiral_thinks_while_the_player_does_and_play_goes_on_if_it_cannot(server, new_page):
    page, hints = new_page(), []
    page.on("request", lambda request: request.url.endswith("/hint") and hints.append(request))
    with page.expect_response("**/think") as thought:
        open_battle(page, server, captain="admiral", seed=1)
    assert thought.value.status == 204
    with page.expect_request(lambda request: request.url.endswith("/think") and "P1" in request.post_data):
        page.fill("#order", "P1")
    page.click("text=Admiral's hint")
    expect(page.locator(".toast")).to_contain_text("admiral")
    with page.expect_response("**/hint"):
        commit(page)
    page.click("text=Admiral's hint")
    ready(page)
    assert len(hints) == 2
    page.route("**/think", lambda route: route.abort())
    acting(page, lambda: page.click("#undo"))
    commit(page)
    expect(page.locator("#turn")).to_contain_text("Turn 2")


def test_orders_by_pointer_or_typed_and_only_legal_ones(server, new_page):
    page = open_battle(new_page(), server, seed=1)
    page.mouse.click(*centre(page, '#map [data-order="S2+2"]'))
    expect(page.locator("#order")).to_have_value("S2+2")
    page.fill("#order", "P2+4")
    expect(page.get_by_role("alert")).to_contain_text("it needs thrust 6 and has 4")
    expect(page.locator("#commit")).to_be_disabled()
    page.fill("#order", "p1, +3")
    expect(page.locator("#map .plot.chosen")).to_have_text("P1+3")
    page.reload()
    expect(page.locator("#map .plot.chosen")).to_have_text("P1+3")
    commit(page)
    expect(page.locator("#story")).to_contain_text("Troll: P1+3")
    acting(page, lambda: page.keyboard.press("u"))
    expect(page.locator("#order")).to_have_value("p1, +3")
    page.keyboard.press("h")
    expect(page.locator(".toast")).to_contain_text("admiral")
    page.click("#asking .rule")
    expect(page.locator("dialog .words")).to_contain_text("MOVE-2")
    page.click("text=Quick reference")
    expect(page.locator("dialog details")).to_contain_text("half the thrust")


def test_a_fleets_orders_can_be_written_by_keyboard_alone(server, new_page):
    page = open_battle(new_page(), server, ("troll, gargoyle", "tibet"), seed=1)
    page.keyboard.press("o")
    for order, next_stop in [("P1+1", '[aria-label="Order for Gargoyle"]'), ("S2-1", "#commit")]:
        page.keyboard.type(order)
        page.keyboard.press("Enter")
        expect(page.locator(next_stop)).to_be_focused()
    acting(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#story")).to_contain_text("Troll: P1+1")
    expect(page.locator("#story")).to_contain_text("Gargoyle: S2-1")
    before = centre(page, "#map .ship")
    page.focus("#map")
    page.keyboard.press("ArrowLeft")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert centre(page, "#map .ship")[0] == pytest.approx(before[0] + 60, abs=8)


def test_a_salvo_is_placed_by_pointer(server, new_page):
    page = open_battle(new_page(), server, ("suffren", "troll"), seed=1)
    play_until(page, "Missiles")
    page.click("text=My point")
    expect(page.locator("#commit")).to_have_text("Launch 1 salvo")
    page.click("[aria-label='Zoom out']", click_count=3)
    page.click("#map", position={"x": 690, "y": 20})
    expect(page.get_by_role("alert")).to_contain_text("reaches 24 mu")
    page.click("#controls >> text=Hold")
    page.click("text=My point")
    commit(page)
    expect(page.locator("#story")).to_contain_text("Suffren launches salvo 1")


def test_a_defence_is_held_back_and_given_its_threat_again(server, new_page):
    page = open_battle(new_page(phone=(360, 640)), server, ("ettin, roma", "bonaparte, suffren, ibiza"), seed=3)
    assert "Defence" in play_until(page, "Defence")
    expect(page.locator("#asking")).to_contain_text("share out its point defence?")
    menus = page.locator(".assign select")
    for menu in menus.all():
        menu.select_option(label="Hold fire")
    expect(page.locator("#commit")).to_have_text("Hold fire")
    menus.first.select_option(index=1)
    expect(page.locator("#controls .tag", has_text="on it")).to_have_text(["1 on it"])
    expect(page.locator("#commit")).to_have_text("Fire defences")


def test_fighters_show_the_odds_of_an_attack_on_a_ship(server, new_page):
    page = open_battle(new_page(), server, ("ettin", "suffren"), seed=1)
    while "A target for" not in page.text_content("#asking"):
        commit(page)
    expect(page.locator(".target", has_text="Attack Suffren")).to_contain_text("% hull hit")


@pytest.mark.server_only
def test_two_browsers_keep_their_orders_secret(server, new_page):
    host, friend, heard = open_battle(new_page(), server, mode="friend"), new_page(phone=True), []
    friend.goto(host.input_value("#invitation"))
    friend.click("#sit")
    expect(host.locator("dialog")).to_have_count(0)
    ready(friend)
    expect(friend.locator("nav")).to_have_count(0)
    friend.on("response", lambda response: heard.append(response))
    host.fill("#order", "roll P1-2")
    commit(host)
    expect(host.locator("#asking")).to_contain_text("Your orders are sealed")
    friend.fill("#order", "S1+1")
    expect(friend.locator("main")).to_have_attribute("data-revision", str(revision(host)))
    expect(friend.locator("#order")).to_have_value("S1+1")
    told = [response.text() for response in heard if response.status == 200]
    assert told
    assert "roll P1-2" not in "".join(told) + friend.content()
    commit(friend)
    for page in (host, friend):
        expect(page.locator("#story")).to_contain_text("Troll: roll P1-2")
        expect(page.locator("#story")).to_contain_text("Tibet: S1+1")
    friend.click("#undo")
    host.click("text=Allow the undo")
    for page in (host, friend):
        expect(page.locator("#asking")).to_contain_text("Orders for turn 1")


def test_at_one_screen_orders_wait_behind_a_curtain(server, new_page):
    page = open_battle(new_page(), server, mode="screen")
    page.click("text=We are ready")
    page.fill("#order", "roll P1-2")
    commit(page)
    expect(page.locator("#asking")).to_contain_text("Over to ESU")
    page.click("text=We are ready")
    expect(page.locator(".helm")).to_contain_text("Tibet")
    assert "roll P1-2" not in page.content()
    expect(page.locator("#map .plot.side-0:not(.drift)")).to_have_count(0)


def test_a_double_click_and_a_stale_tab_apply_nothing_twice(server, new_page):
    page, stale = open_battle(new_page(), server, seed=1), on_poor_network(new_page())
    stale.goto(page.url)
    ready(stale)
    network(stale, deaf=True)
    acting(page, lambda: page.dblclick("#commit", delay=150))
    assert view(page)["revision"] == 2
    stale.click("#commit")
    expect(stale.locator(".toast")).to_contain_text("nothing was done")
    network(stale)
    expect(stale.locator("main")).to_have_attribute("data-revision", "2")
    assert view(page)["revision"] == 2


@pytest.mark.server_only
def test_kill_9_loses_nothing_that_was_acknowledged(serve, new_page):
    server = serve()
    page = open_battle(new_page(), server, ("2 troll", "2 tibet"), seed=1)
    play_until(page, "Fire")
    commit(page)
    before = view(page)
    server.kill()
    page.click("#commit")
    expect(page.locator("#trouble")).to_contain_text("not answering")
    server.start()
    expect(page.locator("main")).to_have_attribute("data-revision", str(before["revision"] + 1))
    expect(page.locator("#trouble")).to_be_hidden()
    acting(page, lambda: page.keyboard.press("u"))
    assert view(page)["now"] == before["now"]


@pytest.mark.server_only
def test_an_answer_whose_reply_is_lost_is_not_applied_again(server, new_page):
    page = open_battle(new_page(), server, seed=1)
    page.route("**/view?unless=1", lambda route: route.fulfill(status=204))
    page.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    commit(page)
    expect(page.locator(".toast")).to_have_count(0)
    assert view(page)["revision"] == 2


@pytest.mark.server_only
def test_names_stay_text_and_nothing_is_fetched_from_elsewhere(server, new_page):
    page, name, fetched = new_page(), "<img src=x onerror=alert(1)>&amp;", []
    page.on("request", lambda request: fetched.append(request.url))
    fleet = json.dumps({"name": name, "ships": [{"design": "troll", "name": name}]})
    open_battle(page, server, (fleet, "tibet"), seed=1)
    play_until(page, "Fire")
    for place in ("#roster", "#story", "#asking", "#sheet"):
        page.click(".fleet.side-0 button")
        expect(page.locator(place)).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0
    page.goto(server.url)
    expect(page.locator(".saved").first).to_contain_text(name)
    assert [url for url in fetched if not url.startswith(server.url) or url.endswith("/x")] == []


def test_a_game_is_exported_deleted_and_imported_from_the_home_page(serve, new_page, tmp_path):
    server = serve()
    page = open_battle(new_page(), server, seed=1)
    play_until(page, "Fire")
    before = view(page)["now"]
    page.goto(server.url)
    with page.expect_download() as download:
        page.click(".saved >> text=Export")
    download.value.save_as(tmp_path / "game.json")
    page.click(".saved >> text=Delete")
    page.click("dialog .danger")
    expect(page.locator(".saved")).to_contain_text("Nothing yet")
    page.set_input_files("#import", tmp_path / "game.json")
    ready(page)
    assert view(page)["now"] == before


@pytest.mark.server_only
def test_under_lan_the_host_needs_the_link_and_the_friend_only_a_seat(serve, new_page):
    try:
        lan_address()
    except InputError:
        pytest.skip("this machine is on no network")
    server, host, friend = serve("--lan"), new_page(), new_page(phone=True)

    def on_loopback(link):
        return server.url + link.partition(f":{server.port}")[2]

    assert host.goto(server.url).status == 403
    host.goto(on_loopback(server.link))
    open_battle(host, server, mode="friend")
    expect(host.get_by_alt_text("QR code of the invitation")).to_be_visible()
    friend.goto(on_loopback(host.input_value("#invitation")))
    friend.click("#sit")
    ready(friend)
    commit(friend)
    assert friend.goto(host.url).status == 403
