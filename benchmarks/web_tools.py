"""How long an action takes on the pages other than the battle's: python benchmarks/web_tools.py

Each is timed over HTTP to a real server, and saved to disk. Every die is a separate action, as when it is tapped in.
"""

import random
import sys
import time
from statistics import median, quantiles
from urllib.parse import urlencode

from web import LARGE, MIXED, Player, served

import prizecrew

BLOCKADE = {
    "attacker": [{"beams": "2 huge, 3 large, 3 medium", "gunner": "d8"}, "interdiction-vessel"],
    "target": [{"size": "medium", "power": power, "drive": False} for power in (90, 150, 200)],
}


class Timed(Player):
    def __init__(self, port):
        super().__init__(port)
        self.seconds = []

    def timed(self, path, data=None):
        began = time.perf_counter()
        answer = self.ask(path, data)
        self.seconds.append(time.perf_counter() - began)
        return answer

    def companion(self, fleets, turns, distance, timed_from=1, most=1500):
        id = self.ask("/api/companion", {"fleets": fleets, "rules": {"options": {"fleet_morale": "off"}}})["id"]
        api, luck = f"/api/companion/{id}", random.Random(1)
        view = self.ask(api)
        while view["turn"] <= turns and not view["over"] and len(self.seconds) < most:
            early = view["turn"] < timed_from
            ask, change = self.ask if early else self.timed, {"revision": view["revision"]}
            if view["pending"]:
                view = ask(f"{api}/{'roll' if early and view['pending']['count'] else 'answer'}", change)
                continue
            change |= {"action": "end_turn"}
            if waiting := [ship for ship in view["ships"] if ship["may_attack"] and not ship["fired"]]:
                ship = luck.choice(waiting)
                enemies = [each["index"] for each in view["ships"] if each["in_play"] and each["side"] != ship["side"]]
                shots = [{"target": luck.choice(enemies), "range": distance}] if enemies else []
                fault = ask(f"{api}/aim", {"ship": ship["index"], "shots": shots})["fault"]
                change |= {"action": "fire", "fields": {"ship": ship["index"], "shots": [] if fault else shots}}
            view = ask(f"{api}/do", change)

    def tractor(self, scenario, games, rounds):
        for _ in range(games):
            api = f"/api/tractor/{self.ask('/api/tractor', {'scenario': scenario})['id']}"
            view = self.ask(api)
            while (question := view["pending"]) and view["round"] <= rounds:
                if question["kind"] == "attack":
                    group = question["choices"][0]["facts"]
                    self.timed(
                        f"{api}/group?{urlencode({'beams': ','.join(group['beams']), 'target': group['target']})}"
                    )
                view = self.timed(f"{api}/answer", {"revision": view["revision"]})

    def shipyard(self, text):
        api = "/api" + self.ask("/api/shipyard", {"text": text})["url"]
        draft = self.ask(api)["draft"]
        for revision in range(1, 61):
            self.timed(api, draft | {"revision": revision})

    def campaign(self, games):
        """A whole week is left to the commodore at once, battles and all."""
        for seed in range(games):
            api = f"/api/campaign/{self.ask('/api/campaign', {'seed': seed})['id']}"
            view = self.ask(api)
            while not view["outcome"]:
                view = self.timed(f"{api}/auto", {"revision": view["revision"]})

    def campaign_orders(self, games):
        for seed in range(games):
            api = f"/api/campaign/{self.ask('/api/campaign', {'seed': seed})['id']}"
            view, twin = self.ask(api), prizecrew.new_campaign(seed=seed)
            while not twin.over:
                twin.answer(order := twin.suggestion())
                view = self.timed(f"{api}/order", {"revision": view["revision"], "order": order})

    def scenario(self, like):
        api = "/api" + self.ask("/api/scenarios", {"like": like})["url"]
        draft = self.ask(api)["draft"]
        for revision in range(1, 61):
            self.timed(api, draft | {"revision": revision})

    def beside_the_lab(self):
        id = self.ask("/api/lab", {"run": "playtest", "fleets": LARGE, "within": 0.0025})["id"]
        while not self.ask(f"/api/lab/{id}")["progress"]["done"]:
            time.sleep(0.2)
        self.companion(MIXED, 5, 14)
        self.ask(f"/api/lab/{id}/cancel", {"revision": 1})


CASES = [
    ("companion, 12 ships", 50, lambda user: user.companion(MIXED, 5, 14)),
    ("companion, 100 ships", 200, lambda user: user.companion(LARGE, 3, 14, most=500)),
    ("companion, from turn 30", 200, lambda user: user.companion(MIXED, 34, 30, timed_from=30)),
    ("companion, after 1,000 actions", 50, lambda user: user.companion(MIXED, 84, 200, timed_from=78)),
    (
        "tractor, example 2",
        50,
        lambda user: user.tractor({"attacker": "interdiction-vessel", "target": "hypercruiser"}, 15, 9),
    ),
    ("tractor, 12 cannons, 3 targets", 200, lambda user: user.tractor(BLOCKADE, 2, 9)),
    ("shipyard, a dreadnought", 50, lambda user: user.shipyard("komarov")),
    ("shipyard, 50 ships", 50, lambda user: user.shipyard(LARGE[0])),
    ("campaign, an order", 50, lambda user: user.campaign_orders(4)),
    ("campaign, a week by the commodore", 200, lambda user: user.campaign(4)),
    ("scenario editor, 13 features", 50, lambda user: user.scenario("ambush")),
    ("companion beside a lab run", 50, Timed.beside_the_lab),
]


def main():
    missed = False
    with served() as port:
        print(f"{'':32}{'actions':>8}{'median':>9}{'95%':>9}{'worst':>9}{'target':>9}")
        for name, target, play in CASES:
            play(user := Timed(port))
            times = [1000 * each for each in user.seconds]
            high = quantiles(times, n=20)[-1]
            missed |= high > target
            figures = "".join(f"{each:6.0f} ms" for each in (median(times), high, max(times), target))
            print(f"{name:32}{len(times):8}{figures}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
