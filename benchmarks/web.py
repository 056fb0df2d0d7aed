"""How long an action in a battle takes, over HTTP to a real server and saved to disk: python benchmarks/web.py

An action is timed as the page does it: the answer, any turn that it finished, and the preview of the next question.
Meanwhile, as on the page, the chance to win is played out after each turn. Against the admiral, the page has it think
ahead and fetches the hint. One player lets that finish, as a person does, and the other answers at once.
Words after the command pick the rows whose names have them.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from statistics import median, quantiles
from threading import Thread

import prizecrew
from prizecrew.fullthrust.scenario import Terrain

MIXED = "troll, gargoyle, hobgoblin, ettin, fomor, goblin", "roma, suffren, bonaparte, ibiza, tibet, gorshkov"
LARGE = "10 troll, 15 gargoyle, 15 hobgoblin, 2 ettin, 8 fomor", "8 roma, 15 suffren, 2 bonaparte, 15 ibiza, 10 tibet"
FEATURES = (
    Terrain(kind="asteroid", count=6, across=(1, 6)),
    Terrain(kind="asteroid", count=2, across=(2, 4), course=5, velocity=3),
    Terrain(kind="field", count=2, across=(6, 12)),
    Terrain(kind="dust", count=2, across=(12, 18)),
)


class Player:
    def __init__(self, port):
        self.port = port
        # Seconds that the admiral's thinking and its hint took, before each action.
        self.pauses = []
        self.connection = HTTPConnection("127.0.0.1", port)

    def ask(self, path, data=None):
        body = None if data is None else json.dumps(data)
        self.connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        answer = json.loads(response.read() or "null")
        # What is asked in the background may be overtaken by an action.
        assert response.status in (200, 204) or (response.status == 409 and path.endswith("/think")), answer
        return answer

    def meanwhile(self, *request):
        thread = Thread(target=Player(self.port).ask, args=request, daemon=True)
        thread.start()
        return thread

    def think(self, api, view, hasty):
        draft = {"revision": view["revision"], "answer": view["question"]["suggestion"]}
        thinking, began = self.meanwhile(f"{api}/think", draft), time.perf_counter()
        if not hasty:
            thinking.join()
            self.ask(f"{api}/hint", {"revision": view["revision"]})
            self.pauses.append(time.perf_counter() - began)

    def play(self, id, most, hasty=False):
        """Seconds for each action, taking every suggestion."""
        api, seconds, chances = f"/api/battle/{id}", [], Thread()
        view = self.ask(f"{api}/view")
        while view["question"] and len(seconds) < most:
            if view["thinks_ahead"]:
                self.think(api, view, hasty)
            turn, began = view["now"]["turn"], time.perf_counter()
            view = self.ask(f"{api}/answer", {"revision": view["revision"], "answer": view["question"]["suggestion"]})
            if view["now"]["turn"] > turn:
                self.ask(f"{api}/turns/{view['now']['turn'] - 1}")
            if question := view["question"]:
                focus = question.get("ships", [None])[0]
                draft = {"revision": view["revision"], "answer": question["suggestion"], "focus": focus}
                self.ask(f"{api}/preview", draft)
            seconds.append(time.perf_counter() - began)
            if view["now"]["turn"] > turn and not chances.is_alive():
                chances = self.meanwhile(f"{api}/chances")
        if chances.is_alive():
            chances.join()
        return seconds

    def new(self, fleets, seed, captain="veteran"):
        return self.ask("/api/battle", {"fleets": fleets, "seed": seed, "captain": captain})["id"]


def at_turn_30(seed):
    """Twelve ships that have sailed in company for 29 turns before they turn to fight."""
    meeting = prizecrew.scenario("meeting")
    sides = [replace(role, course=12, course_spread=0, velocity=(4, 4)) for role in meeting.sides]
    scenario = replace(meeting, turns=60, sides=tuple(sides))
    game = prizecrew.game(*MIXED, captains="person,person", seed=seed, scenario=scenario)
    while game.battle.turn < 30:
        question = game.question()
        game.answer(["straight on"] * len(question.ships))
    return game.to_json() | {"captains": [None, "veteran"]}


def under(movement, seed, terrain=()):
    meeting = prizecrew.scenario("meeting")
    scenario = replace(meeting, terrain=terrain)
    return prizecrew.game(*MIXED, seed=seed, scenario=scenario, options={"movement": movement}).to_json()


@contextmanager
def served():
    """The port of a server with an empty store."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "prizecrew", "serve", "--no-browser", "--port", "0", "--data", data]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            yield int(server.stdout.readline().strip().rstrip("/").rpartition(":")[2])
        finally:
            server.kill()
            server.wait()


def main():
    with served() as port:
        player = Player(port)

        def three(movement, terrain=()):
            return [
                lambda seed=seed: player.ask("/api/import", under(movement, seed, terrain))["id"] for seed in (1, 2, 3)
            ]

        cases = [
            ("12 ships", 50, [lambda seed=seed: player.new(MIXED, seed) for seed in (1, 2, 3)]),
            ("vector FB1", 50, three("vector_fb1")),
            ("vector FB2", 50, three("vector_fb2")),
            ("12 features", 50, three("cinematic", FEATURES)),
            ("FB1, 12 features", 50, three("vector_fb1", FEATURES)),
            ("100 ships", 200, [lambda: player.new(LARGE, 1)]),
            ("from turn 30", 200, [lambda: player.ask("/api/import", at_turn_30(1))["id"]]),
            ("12 ships, admiral", 50, [lambda: player.new(MIXED, 1, "admiral")]),
            ("the same, hasty", None, [lambda: player.new(MIXED, 1, "admiral")]),
        ]
        cases = [case for case in cases if not sys.argv[1:] or any(word in case[0] for word in sys.argv[1:])]
        print(f"{'':18}{'actions':>8}{'median':>9}{'95%':>9}{'worst':>9}{'target':>9}")
        missed = False
        for name, target, games in cases:
            times = [1000 * each for start in games for each in player.play(start(), 400, "hasty" in name)]
            high = quantiles(times, n=20)[-1]
            missed |= bool(target) and high > target
            figures = "".join(f"{each:6.0f} ms" for each in (median(times), high, max(times), *filter(None, [target])))
            print(f"{name:18}{len(times):8}{figures}")
        if player.pauses:
            print(
                f"The admiral's thinking and its hint were both ready within {max(player.pauses):.2f} s of a question."
            )
    sys.exit(missed)


if __name__ == "__main__":
    main()
