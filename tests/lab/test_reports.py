import html
import re
import shlex

import pytest

import prizecrew
from prizecrew.views.lab.replay import replay

FLEETS = ("gargoyle, hobgoblin", "tibet, novgorod")
HOSTILE = "</script><img src=x onerror=alert(1)>{{ 7*7 }}"


@pytest.fixture
def commands(tmp_path):
    (study := tmp_path / "study.toml").write_text(
        'battles = 8\nfirst = "gargoyle"\n[grid]\nsecond = ["tibet", "volga"]\nemp_cap = [2, 4]', encoding="utf-8"
    )
    return {
        "battle": ["battle", *FLEETS, "--number", 3],
        "playtest": ["playtest", *FLEETS, "-n", 20, "-O", "emp_cap=4", "-O", "aft_fire=always"],
        "compare": ["compare", "orc:300", "esu:300", "--refit", "emp:beam", "-n", 6, "--redraw"],
        "sweep": ["sweep", study],
    }


@pytest.mark.parametrize("name", ["battle", "playtest", "compare", "sweep"])
def test_the_command_on_the_page_repeats_it(cli, commands, tmp_path, name):
    path = tmp_path / "report.html"
    first = cli(*commands[name], "--report", path, "--json").json
    command = html.unescape(re.search(r"<code>(.*)</code>", path.read_text(encoding="utf-8"))[1])
    again = cli(*shlex.split(command)[1:], "--json").json
    for record in (first, again):
        for key in ("seconds", "workers", "resumed"):
            record.pop(key, None)
    assert first == again


@pytest.mark.parametrize("name", ["battle", "playtest", "compare", "sweep"])
def test_a_page_stands_alone_fits_a_phone_and_steps(cli, commands, tmp_path, new_page, name):
    cli(*commands[name], "--seed", 1, "--report", path := tmp_path / "report.html")
    page, requests = new_page(phone=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    battle = page.locator(".replay").first
    shown = battle.locator(".frame:visible h3")
    assert shown.inner_text() == "Deployment"
    for button in ("Back", "Next", "Next", "Back"):
        battle.get_by_role("button", name=button).click()
    assert shown.inner_text().startswith("Turn 1 of")


def test_names_stay_text(tmp_path, new_page):
    fleet = {"name": HOSTILE, "mass": 20, "hull": 6, "thrust": 4, "fire_controls": 1, "systems": ["class 1 EMP"]}
    prizecrew.report(prizecrew.playtest(fleet, "gremlin", battles=6, seed=1), path := tmp_path / "r.html", HOSTILE)
    page = new_page()
    page.goto(path.as_uri())
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert HOSTILE in page.title() and page.locator("code").inner_text() == HOSTILE


def test_typical_battles_are_a_win_and_a_loss_of_middling_length():
    result = prizecrew.playtest(*FLEETS, battles=60, seed=1)
    for winner in (0, 1):
        battle = prizecrew.battle(*FLEETS, seed=1, number=result.totals.typical(winner))
        assert battle.winner == winner
        assert min(result.totals.lengths) < battle.state.turn < max(result.totals.lengths)


@pytest.mark.parametrize("scenario", ["meeting", "convoy", "incursion", "reaver"])
@pytest.mark.parametrize("seed", range(3))
def test_the_map_ends_as_the_battle_did(scenario, seed):
    fleets = ("ettin, gargoyle", "roma, jerez") if scenario == "meeting" else ()
    battle = prizecrew.battle(*fleets, scenario=scenario, seed=seed)
    frames = replay("", battle.engagement, battle.events, battle.state, 0).frames
    assert len(frames) == battle.state.turn + 1
    last = {piece.name: piece for frame in frames for piece in frame.pieces}
    for ship in battle.result["ships"]:
        if ship["status"] in ("destroyed", "prize", "jumped"):
            assert last[ship["name"]].fate == ship["status"]
        if ship["status"] != "destroyed":
            assert last[ship["name"]].hull == ship["hull_left"]


def test_a_page_names_options_in_words_and_cuts_nothing_off():
    long = "2 gargoyle, hobgoblin, gremlin, goblin, 2 gremlin, hobgoblin, goblin"
    rules = {"options": {"fleet_morale": 25, "emp_cap": 4}, "systems": {"twin_beam": {"like": "beam"}}}
    study = {"first": long, "second": "tibet", "battles": 2, "fleet_morale": 25}
    results = [
        prizecrew.playtest(*FLEETS, battles=4, options=rules),
        prizecrew.compare(*FLEETS, battles=4, options=rules, with_options="aft_fire=when_not_thrusting, emp_cap=2"),
        prizecrew.sweep(study | {"grid": {"emp_grouping": ["per_ship", "per_turn"], "emp_cap": [2, 4]}}),
        prizecrew.sweep({"second": "tibet", "battles": 2, "emp_cap": 4, "grid": {"first": [long, "gremlin"]}}),
    ]
    for result in results:
        text = re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", result.html())
        assert re.findall(r"\w+[_=]\w+|\.\.\.", text) == []
        assert "Most EMP hits in an attack" in text and "emp_cap" in str(result)
    assert long in text
