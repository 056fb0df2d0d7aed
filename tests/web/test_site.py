"""What only the site has to do: work offline, keep games on the device, and update."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from battle_map import VIEW
from playwright.sync_api import expect
from pointer import press, settled
from site_host import ROOT, Device, PlainHost

import prizecrew

pytestmark = pytest.mark.slow

FLEETS = ["troll, ettin, gargoyle", "roma, bonaparte, suffren"]
SEND = (
    """([url, data]) => shell.send(url, { method: "POST", body: JSON.stringify(data) }).then(({ status }) => status)"""
)


def home(device):
    tab = device.tab()
    tab.goto(device.home)
    return tab


def kept_offline(tab):
    expect(tab.locator("#kept")).to_contain_text("now works with no network")
    return tab


def battle(tab, **setup):
    made = tab.request.post("/api/battle", {"fleets": FLEETS, "seed": 1} | setup).json()
    tab.goto(tab.device.url + made["url"])
    tab.wait_for_selector("#commit")
    return f"/api{made['url']}"


def revision(tab):
    return int(tab.get_attribute("main[data-revision]", "data-revision"))


def commit(tab):
    before = revision(tab)
    tab.click("#commit")
    expect(tab.locator("main")).to_have_attribute("data-revision", str(before + 1))
    settled(tab)


def finished_run(tab, **asked):
    """Its result."""
    made = tab.request.post("/api/lab", asked).json()
    while (run := tab.request.get(f"/api{made['url']}").json())["progress"]:
        tab.wait_for_timeout(100)
    assert "error" not in run, run
    return tab.request.get(f"/api/saved/{made['id']}/export").json()["outcome"]["result"]


@pytest.fixture
def own_host(site_folder):
    host = PlainHost(site_folder)
    yield host
    host.close()


def test_after_one_visit_everything_works_with_no_network_and_no_other_host_was_asked(new_device, own_host):
    device, asked = new_device(own_host), []
    device.context.on("request", lambda request: asked.append(request.url))
    tab = kept_offline(home(device))
    own_host.down = True
    # This worker began before the service worker did, and has yet to load NumPy.
    battle(tab)
    commit(tab)
    tab.reload()
    assert revision(tab) == 2
    commit(tab)
    for page in ("companion", "campaign", "tractor", "shipyard", "scenarios", "scenarios/reaver/briefing", "lab"):
        tab.goto(f"{device.url}/{page}")
        expect(tab.locator("h1")).not_to_have_text(["Damage report"])
    fleet = tab.request.post("/api/shipyard", {"text": 'troll "Гроза", gargoyle'}).json()["id"]
    assert b"DejaVuSans" in tab.request.get(f"/api/shipyard/export/yard-{fleet}?to=pdf").body()
    assert finished_run(tab, run="playtest", fleets=FLEETS, within=0.05)["battles"] > 100
    assert [url for url in asked if not url.startswith((own_host.home, "blob:", "data:"))] == []


def test_the_home_page_is_there_before_the_engine_and_a_tap_waits_for_it(new_device):
    device, held = new_device(), []
    device.context.route("**/*.wasm", lambda route: held.append(route), times=1)
    tab = device.tab()
    tab.top.goto(device.home)
    tab.top.frame_locator("iframe").get_by_role("button", name="Quick battle").click()
    expect(tab.top.get_by_role("status")).to_contain_text("Starting the engine")
    while not held:
        tab.top.wait_for_timeout(20)
    held[0].continue_()
    expect(tab.top.frame_locator("iframe").locator("#commit")).to_be_visible()
    expect(tab.top.get_by_role("status")).to_have_count(0)


def test_a_first_visit_that_loses_the_network_says_so_and_recovers(new_device):
    device = new_device()
    device.context.route("**/*.wasm", lambda route: route.abort(), times=1)
    tab = device.tab()
    tab.top.goto(device.home)
    expect(tab.top.get_by_role("alert")).to_contain_text("trying again")
    kept_offline(tab)
    expect(tab.top.get_by_role("alert")).to_have_count(0)


def test_a_tab_killed_in_mid_action_loses_nothing_that_it_showed_and_doubles_nothing(new_device):
    device = new_device()
    api = battle(tab := home(device))
    for milliseconds in (0, 15, 40, 300):
        shown, url = revision(tab), tab.url
        tab.evaluate("document.querySelector('#commit').click()")
        tab.wait_for_timeout(milliseconds)
        last = revision(tab)
        tab.close()
        (tab := device.tab()).goto(url)
        assert revision(tab) in {last, shown + 1}
    answers = [each for turn in tab.request.get(f"{api}/export").json()["turns"] for each in turn["answers"]]
    assert sum(each["side"] == 0 for each in answers) == revision(tab) - 1 > 0


def test_two_tabs_that_write_at_once_lose_nothing(new_device):
    device = new_device()
    tabs = home(device), home(device)
    api = battle(tabs[0])
    many = """(name) => { window.made = Promise.all(Array.from({ length: 12 }, (_, n) =>
      shell.send("/api/shipyard", { method: "POST", body: JSON.stringify({ text: `troll "${name}${n}", goblin` }) })));
    }"""
    for tab, name in zip(tabs, "AB", strict=True):
        tab.request.get("/shipyard")
        tab.top.evaluate(many, name)
    for tab in tabs:
        assert tab.top.evaluate("made.then((all) => all.every(({ ok }) => ok))")
    answer = {"revision": 1, "answer": tabs[0].evaluate(VIEW)["question"]["suggestion"]}
    for tab in tabs:
        tab.top.evaluate(f"(given) => {{ window.sent = ({SEND})(given); }}", [f"{api}/answer", answer])
    assert sorted(tab.top.evaluate("sent") for tab in tabs) == [200, 409]
    tabs[1].reload()
    assert tabs[1].request.get("/api/everything/check").json()["exported"] == {"fleet": 24, "battle": 1}


def test_a_full_device_says_so_at_once_offers_the_export_and_carries_on_once_there_is_room(new_device):
    device = new_device()
    (tab := device.tab()).top.goto(f"{device.home}NOTICE.txt")
    tools, origin = device.context.new_cdp_session(tab.top), tab.top.evaluate("origin")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 400_000})
    tab.top.goto(device.home)
    expect(tab.top.frame_locator("iframe").locator("#kept")).to_contain_text("cannot keep Prize Crew")
    battle(tab)
    commit(tab)
    assert not all(tab.request.post("/api/battle/quick").ok for _ in range(500))
    expect(tab.top.get_by_role("alert")).to_contain_text("no room to save")
    tab.click("#commit")
    expect(tab.locator("#trouble")).to_contain_text("could not be saved, so it was not done")
    assert revision(tab) == tab.evaluate(VIEW)["revision"] == 2
    with tab.expect_download() as download:
        tab.top.get_by_role("button", name="Export everything").click()
    assert json.loads(download.value.path().read_text(encoding="utf-8").splitlines()[1])["kind"] == "battle"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(tab.locator("main")).to_have_attribute("data-revision", "3")
    expect(tab.top.get_by_role("alert")).to_have_count(0)


@pytest.fixture
def profile(playwright, chromium, plain_host, tmp_path):
    """A browser that is not private, with any of its settings."""
    contexts = []

    def start(**settings):
        (tmp_path / "Default").mkdir()
        chosen = {"profile": {"default_content_setting_values": settings}}
        (tmp_path / "Default" / "Preferences").write_text(json.dumps(chosen), encoding="utf-8")
        contexts.append(playwright.chromium.launch_persistent_context(tmp_path, executable_path=chromium))
        return Device(contexts[-1], plain_host.home)

    yield start
    for context in contexts:
        context.close()


def test_a_browser_that_refuses_all_storage_says_so_and_still_plays_and_exports(profile):
    tab = home(profile(cookies=2))
    expect(tab.top.get_by_role("alert")).to_contain_text("will not store games")
    expect(tab.locator("#kept")).to_contain_text("cannot keep Prize Crew")
    battle(tab)
    commit(tab)
    assert finished_run(tab, run="playtest", fleets=FLEETS, within=0.05)["workers"] == 1
    with tab.expect_download() as download:
        tab.top.get_by_role("button", name="Export everything").click()
    assert len(download.value.path().read_bytes().splitlines()) == 3


def test_it_can_be_installed_and_asks_for_lasting_storage(profile):
    device = profile()
    device.context.add_init_script("navigator.storage.persist = async () => (top.asked = true)")
    tab = kept_offline(home(device))
    assert device.context.new_cdp_session(tab.top).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    tab.click("#quick-start")
    tab.wait_for_url("**/battle/*")
    assert tab.top.evaluate("asked")


@pytest.fixture
def next_build(tmp_path):
    source = tmp_path / "source"
    for name in ("src", "sitebuild", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", "images"))
    for name in ("build_site.py", "setup.py", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    # Both the Python and the static files differ.
    for file, mark in (("templates/base.html", '<i id="later"></i>'), ("static/app.js", "window.later = true;")):
        with (source / "src/prizecrew/app" / file).open("a", encoding="utf-8") as changed:
            changed.write(mark)
    tools = os.environ.get("PRIZECREW_SITE_TOOLS", ROOT / ".site-tools")
    subprocess.run([sys.executable, source / "build_site.py", "-o", tmp_path / "next", "--tools", tools], check=True)
    return tmp_path / "next"


def test_an_update_waits_for_the_game_mixes_no_versions_and_keeps_what_is_stored(new_device, own_host, next_build):
    def is_later(tab):
        return tab.locator("#later").count(), tab.evaluate("Boolean(window.later)")

    device = new_device(own_host)
    tab = kept_offline(home(device))
    battle(tab)
    commit(tab)
    game, own_host.folder = tab.url, next_build
    own_host.asked.clear()
    other = home(device)
    offer = other.top.get_by_role("button", name="Update")
    expect(offer).to_be_visible()
    assert not any(".wasm" in path or "numpy" in path for path in own_host.asked)
    commit(tab)
    tab.reload()
    assert (revision(tab), is_later(tab)) == (3, (0, False))
    expect(tab.top.get_by_role("button", name="Update")).to_have_count(0)
    offer.click()
    expect(other.top.get_by_text("other tabs first")).to_be_visible()
    tab.close()
    with other.top.expect_event("load"):
        offer.click()
    other.shown()
    own_host.down = True
    other.goto(game)
    assert (revision(other), is_later(other)) == (3, (1, True))
    commit(other)
    assert other.top.evaluate("caches.keys().then((names) => names.length)") == 1


def test_the_first_layout_of_a_devices_store_opens_whole(new_device, plain_host, tmp_path):
    with closing(sqlite3.connect(tmp_path / "store")) as db:
        db.executescript((Path(__file__).with_name("samples") / "store-1.sql").read_text(encoding="utf-8"))
        (documents,) = db.execute("SELECT count(*) FROM documents").fetchone()
    tab = new_device().tab()
    tab.top.goto(f"{plain_host.home}NOTICE.txt")
    layout = """([name, file]) => new Promise((resolve) => {
      const [bytes, opening] = [Uint8Array.fromBase64(file), indexedDB.open(name, 1)];
      opening.onsuccess = () => resolve();
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("file");
        const blocks = Array(Math.ceil(bytes.length / 32768)).fill(1.5);
        blocks.forEach((_, block) => store.put(bytes.slice(block * 32768, (block + 1) * 32768), block));
        store.put({ stamp: 1.5, size: bytes.length, blocks }, "index");
      };
    })"""
    tab.top.evaluate(layout, [f"prizecrew {plain_host.path}", b64encode((tmp_path / "store").read_bytes()).decode()])
    tab.top.goto(plain_host.home)
    tab.shown()
    found = tab.request.get("/api/everything/check").json()
    assert (sum(found["exported"].values()), found["damaged"]) == (documents, [])


def test_everything_moves_from_the_server_to_the_site_and_back(new_device, client, tmp_path):
    client.post("/api/import", content=(Path(__file__).with_name("samples") / "everything-1.jsonl").read_bytes())
    held = client.get("/api/everything/check").json()["exported"]
    (tmp_path / "all.jsonl").write_bytes(client.get("/api/everything").content)
    tab = home(new_device())
    tab.set_input_files("#import", tmp_path / "all.jsonl")
    expect(tab.get_by_role("dialog")).to_contain_text("Imported")
    assert tab.request.get("/api/everything/check").json()["exported"] == held
    battle(tab)
    tab.goto(tab.device.home)
    with tab.expect_download() as download:
        tab.click("#export-everything")
    back = client.post("/api/import", content=download.value.path().read_bytes()).json()
    assert (back["added"], back["already_here"], back["failed"]) == ({"battle": 1}, sum(held.values()), [])


@pytest.mark.parametrize(
    "setup",
    [
        {"captain": "admiral", "fleets": ["troll, gargoyle", "tibet, volga"]},
        {"rules": {"options": {"movement": "vector_fb2"}}},
        {"fleets": ["ph:600", "kv:600"]},
        {"scenario": "cutout", "fleets": ["", ""]},
    ],
)
def test_a_seed_gives_the_same_battle_and_odds_as_natively(shared_device, client, setup):
    def played(post, get):
        api = "/api" + post("/api/battle", {"fleets": FLEETS, "seed": 5} | setup).json()["url"]
        views = [get(f"{api}/view").json()]
        while (question := views[-1]["question"]) and views[-1]["now"]["turn"] < 7:
            draft = {"revision": views[-1]["revision"], "answer": question["suggestion"]}
            views += [post(f"{api}/preview", draft).json(), post(f"{api}/answer", draft).json()]
        return [turn["events"] for turn in get(f"{api}/export").json()["turns"]], rounded(views[1::2])

    tab = shared_device.tab()
    natively = played(lambda url, data: client.post(url, json=data), client.get)
    assert played(tab.request.post, tab.request.get) == natively


def rounded(data):
    """Sums of many chances may differ in their last bits."""
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 9))


def test_the_lab_gives_the_native_figures_on_several_workers(new_device):
    device = new_device()
    device.context.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 })")
    tab, fleets = home(device), ["2 troll, 2 fomor, 4 gargoyle", "2 voroshilev, 2 beijing-b, 4 tibet"]
    there = finished_run(tab, run="playtest", fleets=fleets, within=0.01, seed=3, checks=False)
    here = prizecrew.playtest(*fleets, within=0.01, seed=3, checks=False, workers=1).to_json()
    assert (there["workers"], there["compiled"]) == (3, True)
    assert [there[key] for key in ("battles", "wins", "prizes", "ship_turns")] == [
        json.loads(json.dumps(here[key])) for key in ("battles", "wins", "prizes", "ship_turns")
    ]
    price = finished_run(tab, run="price", subject="emp_battery", within=0.3, seed=3)
    assert price["worth"] == pytest.approx(prizecrew.price("emp_battery", within=0.3, seed=3).to_json()["worth"])


def test_live_play_with_a_friend_says_what_it_needs(shared_device):
    tab = shared_device.tab()
    tab.goto(f"{shared_device.url}/battle")
    tab.get_by_text("A friend", exact=True).click()
    expect(tab.locator("[data-mode=friend]")).to_contain_text("prizecrew serve --lan")
    press(tab, "Start the battle")
    expect(tab.get_by_role("alert")).to_contain_text("prizecrew serve --lan")
    tab.get_by_text("One screen", exact=True).click()
    tab.get_by_role("button", name="Start the battle").click()
    tab.wait_for_url("**/battle/*")
    press(tab, "Not at this screen? Invite them")
    expect(tab.locator(".toast")).to_contain_text("prizecrew serve --lan")


def test_links_work_with_back_and_in_a_new_tab_and_requests_have_the_servers_limits(shared_device):
    tab = home(shared_device)
    link = tab.locator("a.card", has_text="Shipyard")
    link.focus()
    assert link.get_attribute("href") == f"{shared_device.url}/shipyard"
    link.click()
    expect(tab.top).to_have_title("Shipyard · Prize Crew")
    tab.go_back()
    expect(tab.locator("#quick-start")).to_be_visible()
    assert tab.request.post("/api/shipyard", b" " * 4_000_001).status == 413
    assert "30,000 values" in tab.request.post("/api/shipyard", [0] * 40_000).text()


def test_firefox_plays_keeps_and_works_offline(own_host, tmp_path):
    from marionette_driver import Wait
    from marionette_driver.marionette import Marionette

    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    assert firefox, "this test needs Firefox on PATH; check.py installs it"
    browser = Marionette(bin=firefox, app="fxdesktop", headless=True, port=0, gecko_log=str(tmp_path / "firefox.log"))
    find = """const [css, words, click] = arguments;
      const found = [...frames[0].document.querySelectorAll(css)].find((node) => node.textContent.includes(words));
      if (click) found?.click();
      return Boolean(found);"""

    def see(css, words="", click=False):
        Wait(browser, timeout=180).until(lambda _: browser.execute_script(find, [css, words, click]), message=css)

    try:
        browser.start_session()
        browser.navigate(own_host.home)
        see("#kept", "now works with no network")
        own_host.down = True
        see("#first-game", click=True)
        see("#commit", click=True)
        see("#coach", "Short her out")
        # Marionette's own refresh is a forced one, which goes round the service worker.
        browser.navigate("about:blank")
        browser.go_back()
        see("#coach", "Short her out")
        see("nav a", "Lab", click=True)
        see("button.primary:enabled", "Run", click=True)
        see("iframe[srcdoc]")
    finally:
        browser.quit(in_app=False)
        browser.cleanup()
