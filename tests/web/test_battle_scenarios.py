"""Vector movement, terrain, tows and objectives on the battle page, in a real browser."""

import pytest
import scenes
from battle_map import BOXES, drawn, faults, middle, show
from playwright.sync_api import expect
from pointer import settled
from poor_network import on_poor_network
from scenes import at, staged

import prizecrew

pytestmark = pytest.mark.slow

SMALL = 360, 640


def tap(page, *keys):
    for key in keys:
        page.touchscreen.tap(
            *middle(page, f'[data-key="{key}"]' + (" text" if key[:6] in ("course", "facing") else ""))
        )


def send(page):
    """By touch: a mouse click between two taps on one spot would leave them a double tap."""
    page.tap("#commit")
    settled(page)


def test_a_vector_order_is_given_by_touch_on_a_small_phone_without_scrolling(server, new_page):
    page = show(on_poor_network(new_page(phone=SMALL)), server, scenes.vector("vector_fb2", "Reaver (gargoyle)"))
    page.fill("#order", "")
    settled(page)
    tap(page, "course 1", "facing 4", "burn 1")
    expect(page.locator("#order")).to_have_value("TP2, MD1, TS3")
    expect(page.locator(".budgets")).to_have_text("thrust 1 of 4 left")
    assert page.evaluate("answering.scrollTop") == 0
    assert drawn(page).locator("#map .plot.chosen :is(.drift-leg, .burn-leg, .onward)").count() == 3
    send(page)
    page.click('#tabs [data-tab="ships"]')
    page.click('#roster [data-key="ship 0"]')
    expect(page.locator("#sheet .row")).to_contain_text("velocity 7 at 82°facing 4")
    assert "rotate(120)" in drawn(page).locator('#map [data-ship="0"] > g').get_attribute("transform")
    assert page.locator('#map [data-ship="0"] .vector').count() == 1


def test_each_ship_of_a_mixed_fleet_has_its_own_helm_and_a_dot_gives_a_burn(server, new_page):
    others = [at("vobok", -9, 9, 3, 4, movement="vector_fb1"), at("fort", -9, -9, 12, 0)]
    page = show(new_page(), server, staged(at("troll", -9, 0, 3, 4, group=others), at("tibet", 30, 0, 9, 0)))
    expect(page.locator('[data-key="turn"]')).to_be_visible()
    page.click('[aria-label="Next ship"]')
    expect(page.locator("#order")).to_have_attribute("placeholder", "AD4@9")
    settled(page)
    page.press("#map", "c")
    page.fill("#order", "")
    settled(page)
    page.mouse.click(*middle(drawn(page), '#map [data-order="AD3@7"]'))
    expect(page.locator("#order")).to_have_value("AD3@7")
    page.click('[aria-label="Next ship"]')
    expect(page.locator("#asking")).to_contain_text("A station has no helm")
    expect(page.locator("#controls :is(.dial, .roses, #order)")).to_have_count(0)


@pytest.mark.parametrize("movement", ["cinematic", "vector_fb1"])
def test_terrain_is_named_explained_and_warned_of(server, new_page, movement):
    page = show(new_page(), server, scenes.rocks(movement))
    page.fill("#order", "")
    expect(page.locator("#committing .caution")).to_contain_text("Reaver needs 6+ to dodge Anvil: 83% to be destroyed")
    expect(page.locator("#map .chance.crash").first).to_have_text("crash 83%")
    assert page.locator("#map [data-order] .sign.crash").count() > 3
    assert page.locator('#map [data-feature="Wanderer"] .bound').count() == 1
    page.mouse.click(*middle(page, '#map [data-feature="Tarn"] .rim'))
    expect(page.locator(".toast")).to_contain_text("Tarn, 13 mu across. It blocks fire")
    expect(page.locator("#goals")).to_contain_text("The relief arrives by the north edge in one of turns 3 to 6")
    assert page.locator("#map .goal").count() == 2
    for size in ((1440, 900), SMALL):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert faults(drawn(page).evaluate(BOXES)) == []
    page.click("#goals")
    expect(page.locator("dialog .terrain-key")).to_have_count(5)
    assert page.evaluate("document.querySelector('dialog').scrollTop") == 0


def test_a_ship_is_towed_home_and_the_result_says_so(server, new_page):
    lame = at("Lame (goblin)", 13, 2, 3, 4, damage="no drive", repairs=False)
    aims = [{"goal": "get_away", "ships": "Lame", "edge": "east"}]
    game = staged(at("troll", 12, 0, 3, 6, group=[lame], objective=aims), at("fort", -34, 22, 6, 0))
    page = show(new_page(phone=SMALL), server, game)
    page.tap('[data-key="lines Tow Lame"]')
    expect(page.locator("#order")).to_have_value("-2 tow")
    send(page)
    expect(page.locator(".ties-now")).to_have_text("Rigging a tow to Lame: ready at the end of turn 3.")
    for _ in range(2):
        page.tap('[data-key="lines Keep in step with Lame"]')
        send(page)
    expect(page.locator(".ties-now")).to_have_text("Towing Lame: thrust 3 of 4.")
    expect(page.locator('#controls [data-key="ship 1"]')).to_contain_text("under tow by Trollno order")
    assert drawn(page).locator("#map .hawser.is-towed").count() == 1
    for _ in range(2):
        page.fill("#order", "+3")
        send(page)
    expect(page.locator(".verdict")).to_have_text("Victory")
    expect(page.locator("#controls .goals")).to_have_text("✓Get Lame off the east edge · met")


def test_a_small_map_gives_the_enemys_objective_as_theirs_and_before_any_arrival(server, new_page):
    page = show(new_page(phone=SMALL), server, prizecrew.game(scenario="colony", seed=1))
    expect(page.locator("#goals li").first).to_have_text("★Enemy: hold Candle · 0 of 3 turns so far")


def test_a_prize_that_an_objective_names_is_kept_in_view_with_its_name(server, new_page):
    aims = [{"goal": "get_away", "ships": "Lame"}]
    lame = at("Lame (goblin)", -30, 0, 3, 0, damage="no drive", repairs=False)
    game = staged(at("troll", -32, 0, 3, 0, objective=aims), at("fort", 34, 22, 6, 0, group=[lame]))
    while game.battle.ships[2].in_play:
        game.answer(game.suggestion(captain="pirate"))
    for _ in range(4):
        game.answer(["+4"])
        while game.question().kind != "orders":
            game.answer(game.suggestion(captain=prizecrew.Captain))
    page = show(new_page(phone=SMALL), server, game)
    expect(page.locator("#goals")).to_contain_text("prize")
    expect(page.locator('#map .label[data-status="prize"]')).to_contain_text("★ Lame")


def test_a_vector_ship_swings_round_as_it_glides(server, new_page):
    page = show(new_page(motion=True), server, scenes.rocks("vector_fb2"))
    page.fill("#order", "TS6, MD3")
    settled(page)
    page.evaluate("""() => {
      window.seen = [];
      const turned = () => document.querySelector('#map [data-ship="0"] > g').getAttribute("transform");
      const look = () => seen.push(Number(turned().match(/rotate\\((.*?)\\)/)[1]));
      new MutationObserver(look).observe(document.querySelector("#map"), { childList: true });
    }""")
    page.click("#commit")
    page.wait_for_function("() => seen.at(-1) === 270 && document.querySelector('#map .wake')")
    assert any(angle % 30 for angle in page.evaluate("seen"))


def test_setup_offers_the_movement_beside_the_fleets(server, new_page):
    page = new_page(phone=SMALL)
    page.goto(f"{server.url}/battle")
    page.get_by_text("Vector FB1").click()
    expect(page.locator("#rules summary")).to_contain_text("Movement: vector, Fleet Book 1")
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator(".budgets")).to_contain_text("thrusters")
