"""The battle's map in a real browser: its lettering, its counters, and boarding."""

from functools import cache

import pytest
from battle_map import BOXES, VIEW, drawn, faults, middle, overlapping, show
from playwright.sync_api import expect

import prizecrew
from prizecrew.api.games import Game
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.game.play import Turn

pytestmark = pytest.mark.slow

MIXED = "troll, gargoyle, hobgoblin, ettin, fomor, goblin", "roma, suffren, bonaparte, ibiza, tibet, gorshkov"
FORTY = "4 troll, 6 gargoyle, 6 hobgoblin, 4 fomor", "4 roma, 6 suffren, 6 ibiza, 4 tibet"
# A window, and the height that its map is held to, if any.
SIZES = [(1440, 900, None), (900, 600, None), (375, 553, None), (360, 640, None), (360, 640, 220), (360, 640, 150)]


def played(fleets, kind, turn=1, **setup):
    """The game at its first question of this kind from that turn on."""
    game = prizecrew.game(*fleets, seed=3, **setup)
    while game.question().kind != kind or game.battle.turn < turn:
        game.answer(game.suggestion())
    return game


def arranged(fleets, *places, groups=(), **setup):
    """Ships at (x, y, course, velocity), and the first fighter groups in flight at (x, y, count, endurance)."""
    game = prizecrew.game(*fleets, seed=1, **setup)
    battle = snapshot.from_record(game.turns[0].start, game.engagement)
    for ship, (x, y, course, velocity) in zip(battle.ships, places, strict=True):
        ship.x, ship.y, ship.velocity = float(x), float(y), velocity
        ship.head(course)
    for group, (x, y, count, endurance) in zip(battle.groups, groups, strict=False):
        group.x, group.y, group.count, group.endurance, group.flying = float(x), float(y), count, endurance, True
    return Game(game.engagement, game.captains, 1, [Turn(snapshot.to_record(battle, game.engagement))])


def chase():
    places = (-5, 1, 3, 8), (-6, -7, 2, 6), (-1, 3, 3, 6), (-2, -8, 3, 4)
    return arranged(("troll, gargoyle", "tibet, roma"), *places)


def under_salvos():
    """Halted ships in front of loaded launchers, which no captain can miss."""
    places = [(-8, y, 3, 0) for y in (-4, 0, 4)] + [(8, y, 9, 0) for y in (-6, -3, 0, 3, 6)]
    game = arranged(("2 troll, gargoyle", "2 roma, 3 suffren"), *places)
    while game.question().kind != "defend":
        game.answer(game.suggestion(captain=prizecrew.Captain))
    assert game.battle.salvos
    return game


SCENES = {
    "start": lambda: played(MIXED, "orders"),
    "melee": lambda: played(MIXED, "fire", 3),
    "melee orders": lambda: played(MIXED, "orders", 4),
    "fighters": lambda: played(("2 ettin, troll", "2 bonaparte, suffren"), "strike", 2),
    "missiles": under_salvos,
    "launch": lambda: played(("roma, 2 suffren", "2 troll"), "launch", 2),
    "forty": lambda: played(FORTY, "orders", 3),
    "convoy": lambda: played((None, None), "orders", 3, scenario="convoy"),
    "chase": chase,
}


@cache
def scene(name):
    return SCENES[name]()


def resize(page, width, height, map_height=None):
    page.set_viewport_size({"width": width, "height": height})
    style = {"height": f"{map_height}px" if map_height else "", "alignSelf": "start" if map_height else ""}
    page.evaluate("(style) => Object.assign(document.querySelector('#chart').style, style)", style)
    return drawn(page)


@pytest.mark.parametrize("name", SCENES)
def test_no_words_overlap_at_any_size(server, new_page, name):
    page = show(new_page(), server, scene(name))
    for size in SIZES:
        boxes = resize(page, *size).evaluate(BOXES)
        assert faults(boxes) == [], size
        assert page.locator("#map .ruler").count() == 1, size
        assert page.locator("#map .label").count() >= 2, size
        for key in "++----":
            page.press("#map", key)
            assert faults(drawn(page).evaluate(BOXES)) == [], (size, key)
        page.press("#map", "f")


def test_no_words_overlap_while_shots_land_under_the_caption_bar(server, new_page):
    page = resize(show(new_page(phone=True, motion=True), server, scene("melee")), 360, 640, 150)
    page.evaluate(f"""() => {{
      window.seen = [];
      const look = () => seen.push(({BOXES})());
      new MutationObserver(look).observe(document.querySelector("#map"), {{ childList: true }});
    }}""")
    page.tap("#commit")
    page.wait_for_function("() => document.querySelector('#map .strike text')")
    page.wait_for_function("() => !document.querySelector('#map .strike')")
    frames = page.evaluate("seen")
    assert any(name == "latest" for frame in frames for name, _ in frame)
    assert [found for frame in frames if (found := faults(frame))] == []


def test_the_fleets_are_framed_clear_of_the_buttons(server, new_page):
    game = arranged(("troll", "tibet"), (-30, 12, 12, 0), (30, -12, 12, 0))
    page = resize(show(new_page(phone=True), server, game), 360, 640, 150)
    ship = page.evaluate("document.querySelector('#map .ship.side-1').getBoundingClientRect().toJSON()")
    assert not overlapping(ship, dict(page.evaluate(BOXES))["zoom"])


def fighters_up(*groups):
    game = arranged(("ettin", "tibet"), (-10, 0, 3, 0), (25, 0, 9, 0), groups=groups)
    game.answer([""])
    return game


def test_counters_say_their_group_strength_and_endurance_and_which_is_asked_about(server, new_page):
    game = fighters_up((0, 8, 6, 5), (8, -8, 4, 2), (16, 8, 1, 0))
    page = resize(show(new_page(phone=True), server, game), 360, 640, 220)
    expect(page.locator("#asking")).to_contain_text("Ettin's group 1")
    expect(page.locator("#asking")).to_contain_text("6 standard fighters, endurance 5")
    expect(page.locator("#map .asked text")).to_have_text(["Ettin's group 1", "6 standard fighters, endurance 5"])
    expect(page.locator('#map [data-counter="group 1"] text')).to_have_text(["#2", "\N{MULTIPLICATION SIGN}4 e2"])

    flight = page.text_content("#commit")
    page.touchscreen.tap(*middle(page, '#map [data-counter="group 2"] .tag'))
    expect(page.locator("#map .reading text")).to_have_text(["Ettin's group 3", "1 standard fighter, endurance 0"])
    expect(page.locator("#map .asked")).to_contain_text("Ettin's group 1")
    assert faults(page.evaluate(BOXES)) == []
    assert page.text_content("#commit") == flight
    page.touchscreen.tap(*middle(page, '#map [data-counter="group 2"] .tag'))
    expect(page.locator("#commit")).to_have_text("Fly there")
    page.tap("#commit")
    expect(page.locator("#map .asked")).to_contain_text("Ettin's group 2")
    view = page.evaluate(VIEW)
    assert view["now"]["groups"][0]["at"] == [16, 8]


def test_every_counter_in_a_crowd_can_be_read_by_touch(server, new_page):
    game = arranged(
        ("4 ettin", "tibet"), *[(-20, y, 3, 0) for y in range(4)], (25, 0, 9, 0), groups=[(0, 0, 6, 6)] * 12
    )
    page, read = resize(show(new_page(phone=True), server, game), 360, 640, 150), set()
    page.evaluate("document.querySelector('#chart').style.width = '200px'")
    assert drawn(page).locator("#map [data-counter]:not(:has(.tag))").count() > 1
    for group in game.battle.groups:
        page.touchscreen.tap(*middle(page, "#map .ruler"))
        counter = f'#map [data-counter="group {group.index}"]'
        at = middle(drawn(page), f"{counter} .tag" if page.locator(f"{counter} .tag").count() else counter)
        for _ in game.battle.groups:
            page.touchscreen.tap(*at)
            read.add(drawn(page).text_content("#map .reading text"))
            if group.name in read:
                break
    assert read == {group.name for group in game.battle.groups}


def test_a_marked_move_is_one_tap_and_leads_to_boarding(server, new_page):
    position = ("troll", "light freighter"), (-5, 1, 3, 8), (-1, 3, 3, 6)
    page = resize(show(new_page(phone=True), server, arranged(*position)), 360, 640)
    assert page.locator("#map [data-order] .sign.match").count() > 1
    page.tap(".boarding summary")
    expect(page.locator(".boarding details")).to_contain_text("within 6 mu")
    button = page.locator(".boarding button.match").first
    expect(button).to_contain_text("to board Light Freighter")
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#map .grapple")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    game = arranged(*position, captains="person,person")
    game.answer([page.input_value("#order")], side=0)
    game.answer(["straight on"], side=1)
    while game.question().kind == "fire":
        game.answer(game.suggestion() | {"aims": []})
    assert game.question().kind == "board"


def test_a_warning_is_shown_and_one_tap_evades_it(server, new_page):
    page = show(new_page(), server, arranged(("gargoyle", "roma"), (-6, -4, 3, 7), (-2, -8, 3, 4)))
    page.fill("#order", "-1")
    expect(page.locator(".boarding > .threat")).to_contain_text("Roma could board Gargoyle")
    expect(page.locator("#map .chance.threat")).to_have_text("lose >99%")
    expect(page.locator("#map .menace")).to_have_count(1)
    page.click("text=Evade")
    expect(page.locator(".boarding > .threat, #map .sign.threat, #map .menace")).to_have_count(0)


def test_boarding_is_not_spoken_of_while_the_enemy_is_far_away(server, new_page):
    page = show(new_page(), server, scene("start"))
    expect(page.locator(".boarding, #map .sign")).to_have_count(0)


def test_a_move_under_the_pointer_shows_its_order_and_moves_no_name(server, new_page):
    page = show(new_page(), server, scene("chase"))
    before = dict(page.evaluate(BOXES))
    page.mouse.move(*middle(page, '#map [data-order="S1-1"]'))
    expect(page.locator("#map .plot.hover")).to_have_text("S1-1")
    boxes = page.evaluate(BOXES)
    assert faults(boxes) == []
    assert all(box == before[name] for name, box in boxes if name in ("Troll", "Tibet", "Roma", "Gargoyle"))
