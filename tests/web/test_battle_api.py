"""The battle's routes: what each seat is told, and what happens to actions that come late or twice."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import prizecrew
from prizecrew.api.games import Game
from prizecrew.app.database import UnavailableError
from prizecrew.app.shell import Lan
from prizecrew.app.store import Store
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.decisions import Decider
from prizecrew.fullthrust.state.geometry import arc_of
from prizecrew.fullthrust.turn.victory import points_fielded
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore

SAMPLES = Path(__file__).with_name("samples")


class Seat:
    def __init__(self, client, api):
        self.client, self.api = client, api

    @property
    def view(self):
        return self.get("view").json()

    def get(self, path):
        return self.client.get(f"{self.api}/{path}")

    def post(self, action, revision=None, **values):
        return self.client.post(f"{self.api}/{action}", json={"revision": revision or self.view["revision"], **values})

    def play(self, until=None):
        view = self.view
        while view["question"] and view["question"]["kind"] != until:
            view = self.post("answer", view["revision"], answer=view["question"]["suggestion"]).json()
        return view


def start(client, fleets=("troll", "tibet"), **setup):
    response = client.post("/api/battle", json={"fleets": fleets, **setup})
    assert response.status_code == 200, response.text
    return Seat(client, f"/api/battle/{response.json()['id']}")


def with_friend(client, fleets=("troll", "tibet"), guest=None):
    host, guest = start(client, fleets, mode="friend"), guest or client
    return host, Seat(guest, guest.post(host.get("invitation").json()["link"]).json()["url"])


def stored(client, seat):
    return client.app.store.get(seat.api.split("/")[-1])


def everything_told(seat):
    """All that a seat can get from the server, refusals too."""
    view = seat.view
    told = [
        seat.get(path) for path in ("view", "export", "chances", "turns/0", "turns/1", "ships/0", "ships/1?after=1")
    ]
    told.append(seat.post("hint"))
    for draft in (view["question"] and view["question"]["suggestion"], ["P9"], "nonsense"):
        told += [seat.post("preview", answer=draft, focus=focus) for focus in (0, 1)]
    return "\n".join(response.text for response in told)


@pytest.mark.parametrize("sealer", [0, 1])
def test_nothing_that_a_seat_is_told_depends_on_the_other_sides_orders_or_the_seed(client, monkeypatch, sealer):
    monkeypatch.setattr("prizecrew.api.pages.battle.PLAYOUTS", 2)
    monkeypatch.setattr("prizecrew.api.pages.battle.PLAYOUT_SECONDS", 60)
    store, seats = client.app.store, with_friend(client)
    original, told = stored(client, seats[0]), set()
    for orders, seed in [(["P2-1"], 11), (["FTL"], 22)]:
        with sqlite3.connect(store.path) as db:
            body = json.dumps(original.body | {"seed": seed})
            db.execute("UPDATE documents SET body = ?, revision = ?", (body, original.revision))
            db.execute("UPDATE parts SET body = ?", (json.dumps(*original.parts),))
        assert seats[sealer].post("answer", answer=orders).status_code == 200
        told.add(everything_told(seats[1 - sealer]))
    assert len(told) == 1


def test_a_bots_orders_stay_secret_while_missiles_are_placed(client):
    seat = start(client, ("roma", "troll"), seed=123456789123456789)
    seat.play(until="launch")
    kept = [each for each in stored(client, seat).parts[-1]["answers"] if each["to"] == "orders"]
    assert [each["side"] for each in kept] == [0, 1]
    assert [plot["ship"] for plot in seat.view["plots"]] == [0]
    for export in (seat.get("export"), client.get(seat.api.replace("battle", "saved") + "/export")):
        assert {each["side"] for each in export.json()["turns"][-1]["answers"]} == {0}
        assert "seed" not in export.text
    assert "123456789123456789" not in everything_told(seat)


@pytest.fixture
def asked(monkeypatch):
    """What the admiral is asked. A veteran stands in for it."""
    decisions = []

    class Watched(Decider):
        def decide(self, decision):
            decisions.append(decision.kind)
            return decision.ask(Veteran())

    monkeypatch.setitem(CAPTAINS, "admiral", Watched)
    return decisions


@pytest.mark.parametrize("side", [0, 1])
def test_thinking_ahead_spares_every_action_and_changes_no_battle(client, asked, side):
    ahead, plain = (
        start(client, ("roma, ibiza", "ogre, ettin"), captain="admiral", side=side, seed=5) for _ in range(2)
    )
    view, thought = ahead.view, set()
    while view["question"] and view["now"]["turn"] < 6:
        answer = view["question"]["suggestion"]
        plain.post("answer", answer=answer)
        asked.clear()
        assert ahead.post("think", answer=answer).status_code == 204
        assert ahead.view == view
        thought |= set(asked)
        asked.clear()
        view = ahead.post("answer", answer=answer).json()
        assert asked == [] or view["question"] is None
    assert {"orders", "fire"} <= thought
    assert stored(client, ahead).parts == stored(client, plain).parts


def test_orders_thought_ahead_are_not_stored_and_serve_whatever_the_player_writes(client, asked):
    seat = start(client, captain="admiral", seed=1)
    before = stored(client, seat)
    for draft in (["+1"], ["P1"]):
        seat.post("think", answer=draft)
    assert (asked, stored(client, seat)) == (["orders"], before)
    seat.post("answer", answer=["S1"])
    assert asked == ["orders"]
    assert stored(client, seat).parts[0]["answers"][0]["value"] == ["S1"]
    assert [each["side"] for each in stored(client, seat).parts[0]["answers"][:2]] == [0, 1]


def test_a_thought_that_is_overtaken_or_lost_is_not_used(client, asked):
    seat = start(client, captain="admiral", seed=1)
    first = seat.view["revision"]
    seat.post("answer", answer=["+1"])
    assert seat.post("think", first, answer=["+1"]).status_code == 409
    assert seat.post("think", answer=["P9"]).status_code == 400
    seat.post("think", answer=["+1"])
    seat.post("undo")
    asked.clear()
    seat.post("answer", answer=["+1"])
    seat.post("think", answer=["+1"])
    client.app.app.slot.cache_clear()
    assert seat.post("answer", answer=["+1"]).status_code == 200
    assert asked.count("orders") == 3


def test_the_quick_battle_is_even_in_points(client):
    ships = Seat(client, "/api/battle/" + client.post("/api/battle/quick").json()["id"]).get("export").json()
    battle = Game.from_json(ships).battle
    assert points_fielded(battle, battle.sides[0]) == pytest.approx(points_fielded(battle, battle.sides[1]), rel=0.01)


def test_both_players_can_seal_orders_at_the_same_moment(client):
    seats = with_friend(client)
    revision = seats[0].view["revision"]
    with ThreadPoolExecutor(4) as pool:
        codes = list(pool.map(lambda seat: seat.post("answer", revision, answer=["+1"]).status_code, seats * 2))
    assert sorted(codes) == [200, 200, 409, 409]
    assert stored(client, seats[0]).revision == revision + 2


@pytest.mark.parametrize("mode", ["captain", "screen"])
def test_an_action_sent_twice_is_applied_once(client, mode):
    seat = start(client, mode=mode)
    for action in ("answer", "undo"):
        revision = seat.view["revision"]
        assert [seat.post(action, revision, answer=["+1"]).status_code for _ in range(2)] == [200, 409]


def test_undo_in_a_shared_game_needs_both(client):
    host, friend = with_friend(client)
    for seat in (host, friend):
        seat.post("answer", answer=["+1"])
    moved = host.view["now"]
    assert host.post("undo").json()["now"] == moved
    assert host.post("agree", agreed=True).status_code == 400
    assert friend.post("agree", agreed=False).json()["now"] == moved
    assert friend.post("agree", agreed=True).status_code == 409
    host.post("undo")
    assert friend.post("agree", agreed=True).json()["now"]["turn"] == 1
    assert host.view["question"]["kind"] == friend.view["question"]["kind"] == "orders"


def test_a_seats_link_gives_that_seat_and_nothing_else(tmp_path):
    lan = Lan("http://192.168.1.5:8642", "the-key")
    app = HttpApp(SharedStore(tmp_path), lan)
    owner, guest = TestClient(app, base_url=lan.origin), TestClient(app, base_url=lan.origin)
    owner.get(lan.link)
    (host, friend), (other, _) = with_friend(owner, guest=guest), with_friend(owner)
    id, token = friend.api.split("/")[2:]
    assert (friend.view["side"], friend.view["host"]) == (1, False)
    assert lan.key not in guest.get(friend.api).text + everything_told(friend)
    for path in (
        "/",
        "/battle",
        f"/battle/{id}",
        f"{host.api}/view",
        f"{host.api}/invitation",
        f"/api/saved/{id}/export",
    ):
        assert guest.get(path).status_code == 403
    for path in (
        f"/seat/{other.api.split('/')[-1]}/{token}/view",
        f"/seat/{id}/guess/view",
        f"{friend.api}/invitation",
    ):
        assert guest.get(path).status_code == 404
    assert token not in everything_told(host) + host.get("invitation").text


def test_the_host_cannot_use_an_invitation_to_read_a_friends_orders(client):
    host = start(client, mode="friend")
    invitation = host.get("invitation").json()["link"]
    assert client.get(f"{invitation}/view").status_code == 404
    friend = Seat(client, client.post(invitation).json()["url"])
    assert client.get(invitation).url.path == friend.api
    friend.post("answer", answer=["P2-1"])
    assert client.post(invitation).status_code == 404
    usurper = Seat(client, client.post(host.post("invitation").json()["link"]).json()["url"])
    assert usurper.view["plots"] == []
    assert "P2-1" not in usurper.get("export").text
    assert friend.get("view").status_code == 404


def test_a_save_that_fails_is_not_done(client, monkeypatch):
    def full(*_, **__):
        raise UnavailableError("the disk is full")

    seat = start(client)
    before = seat.view
    with monkeypatch.context() as patch:
        patch.setattr(Store, "update", full)
        assert "disk is full" in seat.post("answer", answer=["+1"]).json()["error"]
    assert seat.view == before


def test_every_move_offered_is_legal_and_ends_where_it_was_drawn(client):
    seat = start(client, ("gargoyle", "tibet"), seed=1)
    moves = seat.post("preview", answer=["roll"], focus=0).json()["moves"]
    assert len(moves) == 9 + 2 * 7 + 2 * 5
    for move in moves[::4]:
        assert seat.post("answer", answer=[move["order"]]).status_code == 200
        now = seat.view["now"]
        assert (now["tracks"] or seat.get("turns/1").json()["tracks"])["0"] == move["path"]
        seat.post("undo")
    assert "MOVE-3" in seat.post("preview", answer=["P3"], focus=0).json()["fault"]


def test_the_arcs_drawn_are_the_arcs_that_fire(client):
    seat = start(client, ("troll", "tibet"), seed=1)
    cells = seat.get("ships/0").json()["field"]
    assert {(cell["name"], cell["far"]): cell["dice"] for cell in cells if cell["name"] in ("F", "AP", "A")} == {
        ("F", 12): 14, ("F", 24): 8, ("F", 36): 2, ("AP", 12): 9, ("AP", 24): 5, ("AP", 36): 1,
    }  # fmt: skip
    starboard = next(cell for cell in cells if cell["name"] == "FS")
    assert (starboard["middle"], arc_of(12, 0.866, 0.5, 1)) == (60, 1)


def test_a_targets_odds_are_the_odds_calculators(client):
    seat = start(client, ("gargoyle", "tibet"), seed=1)
    volley = seat.play(until="fire")["question"]["suggestion"]
    (target,) = seat.post("preview", answer=volley).json()["targets"]
    distance, _, _, arc, *_ = target["about"].replace(",", "").split()
    assert stored(client, seat).parts[-1]["start"]["ships"][1].get("damage") is None
    odds = prizecrew.odds("gargoyle", "tibet", range=float(distance), arc=arc).to_json()
    assert target["odds"]["damage"] == pytest.approx(odds["mean_hull_lost"])
    assert dict(target["odds"]["chances"])["EMP hit"] == pytest.approx(1 - odds["emp_hits"][0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fleets", "setup"),
    [
        (("ettin, roma", "bonaparte, suffren"), {"rules": {"options": {"table_edge": "may_return"}}}),
        (
            ("2 troll", "2 tibet"),
            {"rules": {"options": {"strike_colours": "threshold", "emp_grouping": "per_firecon"}}},
        ),
        (("", ""), {"scenario": "convoy"}),
        (("", ""), {"scenario": "incursion", "rules": {"options": {"ship_fire": "simultaneous"}}}),
    ],
)
def test_every_choice_offered_is_legal_and_every_rule_in_the_log_opens(client, fleets, setup):
    seat = start(client, fleets, mode="screen", seed=2, **setup)
    view = seat.view
    while question := view["question"]:
        launchers = [(each["launcher"], load) for each in question.get("launchers", []) for load in each["loads"]]
        offered = [option["value"] for option in question.get("options", [])] + question.get("volleys", [])
        offered += [
            [at | {"launcher": index, "extended": load["extended"]}]
            for index, load in launchers
            for at in load["points"]
        ]
        for answer in [question["suggestion"], *offered]:
            assert seat.post("preview", view["revision"], answer=answer).json()["fault"] == ""
        view = seat.post("answer", view["revision"], answer=question["suggestion"]).json()
    logs = [seat.get(f"turns/{turn + 1}").json()["log"] for turn in range(view["now"]["turn"])]
    rules = {line["rule"] for log in logs for beat in log for line in beat["lines"]} - {""}
    assert len(rules) > 8
    assert [rule for rule in rules if not seat.get(f"rules/{rule}").json().get("blocks")] == []


def test_the_return_match_swaps_sides_from_the_same_start(client):
    seat = start(client, ("ogre", "lenov"), captain="charger", seed=1)
    assert seat.post("rematch").status_code == 400
    revision = seat.play()["revision"]
    (url,) = {seat.post("rematch", revision).json()["rematch"] for _ in range(2)}
    again = Seat(client, f"/api{url}")
    assert (again.view["side"], again.view["captains"]) == (1, ["charger", None])
    assert again.get("turns/0").json() == seat.get("turns/0").json()


def test_an_exported_game_opens_in_the_command_line_and_imports_again(client, cli, tmp_path):
    seat = start(client, seed=1)
    view = seat.play(until="fire")
    (tmp_path / "game.json").write_bytes(seat.get("export").content)
    assert cli("show", tmp_path / "game.json", "--json").json["waiting_for"][0]["kind"] == "fire"
    copy = Seat(client, "/api" + client.post("/api/import", content=seat.get("export").content).json()["url"]).view
    assert (copy["now"], copy["question"]) == (view["now"], view["question"])


def test_the_first_stored_format_opens_and_plays_on(tmp_path):
    sqlite3.connect(tmp_path / "prizecrew.sqlite").executescript((SAMPLES / "store-1.sql").read_text(encoding="utf-8"))
    client = TestClient(HttpApp(SharedStore(tmp_path)), base_url="http://127.0.0.1")
    (entry,) = client.app.store.entries()
    seat = Seat(client, f"/api/battle/{entry.id}")
    assert (seat.view["now"]["turn"], seat.view["question"]["kind"]) == (3, "fire")
    assert seat.get("turns/1").json()["log"]
    assert seat.play()["result"]


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"fleets": ["trol", "tibet"]}, "first fleet: "),
        ({"fleets": ["troll", "pyproject.toml"]}, "second fleet: "),
        ({"fleets": ["150 lenov", "150 lenov"]}, "at most 200 ships"),
        ({"fleets": ["troll", "tibet"], "captain": "nelson"}, "unknown captain"),
        ({"fleets": ["troll", "tibet"], "mode": "friend", "seed": 1}, "cannot be chosen"),
        ({"scenario": "./pyproject.toml"}, "unknown scenario"),
        ({"side": 2}, "side: "),
    ],
)
def test_a_bad_setup_is_refused_with_the_cause(client, setup, message):
    assert message in client.post("/api/battle", json=setup).json()["error"]
    assert client.app.store.entries() == []
