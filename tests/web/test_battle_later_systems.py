"""Shrouds, bolts, missiles and the projector's tests, played by touch on a small phone."""

import pytest
from battle_map import BOXES, drawn, faults, middle, show
from later_fleets import BOWMEN, PHALONS, everything_at, facing, first_target, fleet, until
from playwright.sync_api import expect
from pointer import settled

import prizecrew
from prizecrew.api.games import Game

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(server, new_page):
    """Opens a game with the first side as the person's."""

    def opened(game):
        against_a_bot = Game(game.engagement, (None, "charger"), game.seed, game.turns)
        return show(new_page(phone=(360, 640)), server, against_a_bot)

    return opened


def tap(page, name):
    page.get_by_role("button", name=name).first.tap()
    settled(page)


def test_a_shroud_is_raised_and_a_bolt_is_moved_off_friends(phone):
    page = phone(facing("dinth, keraph", "tibet", 24))
    expect(page.get_by_role("button", name="Shroud", exact=True)).to_be_in_viewport(ratio=1)
    page.fill("#order", "")
    tap(page, "Shroud")
    expect(page.locator("#order")).to_have_value("shroud")
    expect(page.locator("#map .plot .shroud")).to_have_count(1)
    tap(page, "Send orders")
    expect(page.locator("#asking")).to_contain_text("Launch Keraph's plasma bolts")
    expect(page.locator("#map .ship .shroud")).to_have_count(1)

    x, y = middle(drawn(page), '#map [data-ship="1"] .hull')
    page.touchscreen.tap(x + 20, y)
    expect(page.locator(".caution")).to_contain_text("Your own Dinth")
    expect(page.locator("#map .ring.harmful")).to_have_count(1)
    tap(page, "At Tibet")
    expect(page.locator("#controls")).to_contain_text("Expected to catch Tibet.")
    expect(page.locator(".caution")).to_have_count(0)
    tap(page, "Launch 1 plasma bolt")
    expect(page.locator("#story")).to_contain_text("Keraph launches its plasma bolt")
    expect(page.locator("#map .scorch")).to_have_count(1)


def test_missiles_are_launched_together_steered_and_given_a_system_to_go_for(phone):
    page = phone(until(facing(fleet("Hornet"), "light freighter", 32), "launch"))
    tap(page, "Hold")
    tap(page, "The same for all 5")
    expect(page.locator("#commit")).to_have_text("Hold missiles")
    tap(page, "needle missile")
    tap(page, "Towards Light Freighter")
    expect(page.locator("#map path.ray")).to_have_count(5)
    tap(page, "Launch 1 missile")
    expect(page.locator("#map .counter .needle")).to_have_count(1)
    tap(page, "Send orders")

    expect(page.locator("#asking")).to_contain_text("Steer Hornet's needle missile")
    page.touchscreen.tap(*middle(drawn(page), '#map [data-ship="0"] .hull'))
    expect(page.locator("#controls .notice")).to_contain_text("Expected to reach nothing")
    tap(page, "Towards Light Freighter")
    expect(page.locator("#controls .notice")).to_have_text("Expected to reach Light Freighter.")
    page.tap("#commit")
    expect(page.locator("#asking")).to_contain_text("Launch Hornet's missiles")
    tap(page, "Hold")
    tap(page, "The same for all 4")
    tap(page, "Hold missiles")

    tap(page, "Attack Light Freighter")
    page.get_by_label("The needle goes for").select_option(label="FTL drive")
    page.reload()
    expect(page.get_by_label("The needle goes for").locator(":checked")).to_have_text("FTL drive")
    page.tap("#commit")
    expect(page.locator("#story")).to_contain_text("needle missile locks on to Light Freighter")


def test_pulsers_are_counted_onto_a_missile_with_their_cost(phone):
    game = facing(PHALONS, BOWMEN, 17)
    until(game, "defend", launch=lambda it: everything_at(7 if not it.side else -7, 2)(it), lock_on=first_target)
    page = phone(game)
    assert faults(page.evaluate(BOXES)) == []
    for sort in ("bolt", "heavy", "antimatter", "drone", "needle", "emp"):
        assert page.locator(f"#map .counter .{sort}").count(), sort
    for menu in page.locator(".assign select").all():
        menu.select_option("-1")
    expect(page.locator(".caution")).to_have_count(0)
    tap(page, "heavy missile 1: more")
    expect(page.locator(".caution")).to_have_text("1 gun gives up 2 dice at ships this turn.")
    expect(page.locator(".threat").first).to_contain_text("33% that it is stopped")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_every_test_must_be_placed(phone):
    game = facing(fleet("Warden"), PHALONS, 9)
    until(game, "tests", fire=lambda it: it.ask(prizecrew.Captain()) if it.side else game.suggestion(0))
    page = phone(game)
    page.locator("[aria-label$=fewer]:enabled").first.tap()
    expect(page.get_by_role("alert")).to_contain_text("1 still to place")
    expect(page.locator("#commit")).to_be_disabled()
    tap(page, "Tests of FTL drive: more")
    tap(page, "Roll the tests")
    expect(page.locator("#story")).to_contain_text("Testing its FTL drive")


def test_ravagers_are_told_apart_on_the_map(phone):
    page = phone(facing("2 Ravager Raider/Missile", "rav-cruiser, tibet", 24))
    names = set(page.locator("#map .label .name").all_text_contents())
    assert names == {"Raider/Missile 1", "Raider/Missile 2", "Ravager Cruiser", "Tibet"}
