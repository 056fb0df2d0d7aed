"""Take the manual's pictures from a real server, in Chromium: python docs/images/make.py"""

import re
import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import prizecrew

HERE = Path(__file__).parent
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True, "device_scale_factor": 1.5}


class Tour:
    """Someone at one screen, who keeps a picture of it now and then."""

    def __init__(self, browser, url, screen):
        self.browser, self.shots = browser, []
        self.page = browser.new_context(base_url=url, reduced_motion="reduce", **screen).new_page()

    def settle(self):
        self.page.wait_for_timeout(450)  # A tap that comes sooner counts as half of a double tap.
        self.page.wait_for_selector("body:not([aria-busy])")

    def open(self, path, setup=None):
        self.page.goto(self.page.request.post(path, data=setup).json()["url"] if setup else path)
        self.settle()

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_text(re.compile(rf"^\s*{label}", re.IGNORECASE)).locator("visible=true").first.click()
            self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def shoot(self):
        self.shots.append(b64encode(self.page.screenshot()).decode())

    def save(self, name):
        """The screens side by side."""
        page = self.browser.new_page(viewport={"width": 1920, "height": 1000})
        screens = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in self.shots)
        page.set_content(f'<div style="display: inline-flex; gap: 24px">{screens}</div>')
        page.locator("div").screenshot(path=HERE / f"{name}.jpg", quality=80)


def battle(user):
    fleets = [
        "Reaver (gargoyle), Marauder (troll), Cutpurse (hobgoblin)",
        "Groza (voroshilev), Sokol (tibet), Zvezda (volga)",
    ]
    game = prizecrew.game(*fleets, seed=4)
    while game.battle.turn < 5 or game.question().kind != "fire":
        game.answer(game.suggestion())
    user.open("/api/import", game.to_json())
    user.page.wait_for_timeout(3000)  # For the chance to win.
    user.shoot()


def first_game(user):
    user.open("/")
    user.shoot()
    user.tap("First game")
    user.shoot()
    user.type("Enter")
    user.shoot()


def club_night(user):
    user.open("/api/companion", {"fleets": ["Reaver (gargoyle), troll", "roma, suffren"]})
    user.shoot()
    user.type("f")
    user.shoot()
    user.tap("Open fire")
    user.type("4", "6")
    user.shoot()


def designer(user):
    user.open("/api/shipyard", {"text": (HERE.parents[1] / "examples" / "wyvern.toml").read_text(encoding="utf-8")})
    user.shoot()
    user.open("/lab")
    user.shoot()
    user.tap("Run")
    user.page.get_by_text("Save the report").wait_for()
    user.page.wait_for_timeout(1000)
    user.shoot()


def pirate(user):
    user.open("/api/campaign", {"seed": 4})
    user.shoot()
    user.tap("A lone")
    user.type("Enter")
    user.shoot()
    user.tap("Take them whole")
    user.shoot()


def game_master(user):
    user.open("/tractor")
    user.shoot()
    user.tap("Worked example 2")
    user.shoot()
    user.type("Enter", "2", "3", "Enter")
    user.shoot()


def drawings():
    prizecrew.odds_by_range("ogre", "huron").chart(HERE / "odds.svg", overwrite=True)
    hurt = prizecrew.Condition(hull_lost=7, armour_lost=7, hit=(0, 2), by_emp=(2,))
    ships = prizecrew.sheet(
        "troll, keraph, rav-cruiser", conditions=[prizecrew.Condition(), hurt, prizecrew.Condition()]
    )
    ships.save(HERE / "sheets.svg", overwrite=True)


def main():
    drawings()
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        command = [sys.executable, "-m", "prizecrew", "serve", "--no-browser", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().split()[-1]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                for visit in (battle, first_game, club_night, designer, pirate, game_master):
                    user = Tour(
                        browser, url, {"viewport": {"width": 1440, "height": 900}} if visit is battle else PHONE
                    )
                    visit(user)
                    user.save(visit.__name__.replace("_", "-"))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
