"""The first game."""

import pytest
from playwright.sync_api import expect
from pointer import settled

from prizecrew.api.pages import lesson
from prizecrew.fullthrust.state.ship import PRIZE
from prizecrew.views.lesson import coach


def taught(side, seed):
    """The coach's headings to a player who takes every suggestion, if that ends in a prize by turn 4."""
    game, titles = lesson.begin(side, seed), []
    while not game.over and game.battle.turn <= 4:
        titles.append(coach(game, side)["title"])
        game.answer(game.suggestion())
    return titles if game.battle.ships[1].status == PRIZE else []


def teaches(seed):
    steps = {"Close in", "Short her out", "Match her course", "Board her"}
    return steps <= set(taught(0, seed)) and "Shorted out" in taught(1, seed)


def test_its_dice_show_the_whole_lesson_from_both_seats():
    assert teaches(lesson.SEED), f"the captains have changed; {next(filter(teaches, range(500)))} would do as SEED"


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("seed", range(4))
def test_the_coach_has_words_for_a_player_who_goes_their_own_way(side, seed):
    game = lesson.begin(side, seed)
    while not game.over:
        assert all(coach(game, side).values())
        game.answer(game.suggestion(captain="random"))
    ending = "A prize" if game.battle.ships[1].status == PRIZE else "No prize this time"
    assert coach(game, side)["title"] == [ending, "Your verdict"][side]


def test_only_the_first_game_is_coached_and_it_still_is_after_an_export(client):
    quick, first = (client.post(f"/api/battle/{sort}").json()["id"] for sort in ("quick", "lesson"))
    again = client.post("/api/import", content=client.get(f"/api/saved/{first}/export").content).json()["id"]
    coached = [bool(client.get(f"/api/battle/{id}/view").json()["coach"]) for id in (quick, first, again)]
    assert coached == [False, True, True]


@pytest.mark.slow
def test_a_newcomer_takes_a_ship_and_then_is_taken_on_a_small_phone(server, new_page, tmp_path):
    page = new_page(phone=(360, 640))
    page.goto(server.url)
    page.get_by_role("button", name="First game").click()
    for opening, ending in (("Close in", "A prize"), ("Now you are the prey", "Your verdict")):
        if opening != "Close in":
            page.get_by_role("button", name="Swap sides and play again").click()
        expect(page.locator("#coach")).to_contain_text(opening)
        while page.locator("#commit").count():
            expect(page.locator("#coach")).to_be_in_viewport(ratio=1)
            revision = int(page.get_attribute("main", "data-revision"))
            page.screenshot(path=tmp_path / f"{opening} {revision}.png")
            page.click("#commit")
            expect(page.locator("main")).to_have_attribute("data-revision", str(revision + 1))
            settled(page)
        expect(page.locator("#coach")).to_contain_text(ending)
        page.screenshot(path=tmp_path / f"{opening} end.png")
