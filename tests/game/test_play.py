"""People as captains: answers, undo, secrets and the saved file."""

import json
from pathlib import Path

import pytest
from brawler import Brawler
from later_fleets import BOWMEN, PHALONS
from on_disk import through_json

import prizecrew
from prizecrew.api.games import Game
from prizecrew.errors import IllegalError, InputError, MalformedError
from prizecrew.fullthrust.decisions import Decision
from prizecrew.fullthrust.game.answering import SECRET_FROM, RememberedDice
from prizecrew.fullthrust.game.chances import play_out
from prizecrew.fullthrust.state.events import Placed
from prizecrew.views.seat import seat_view

SAMPLE = Path(__file__).with_name("samples") / "battle-1.json"
CARRIERS = ("ettin, gargoyle, roma", "bonaparte, suffren")


def play(game, until=lambda game: False):
    while not game.over and not until(game):
        game.answer(game.suggestion())
    return game


def asking(kind):
    return lambda game: game.question().kind == kind


def reopened(record):
    return Game.from_json(through_json(record))


@pytest.mark.parametrize(
    "setting",
    [
        {"first": CARRIERS[0], "second": CARRIERS[1], "captains": "veteran,pirate"},
        {"scenario": "convoy", "captains": "pirate,veteran"},
        {"scenario": "incursion", "captains": "veteran,charger", "options": "ship_fire=simultaneous"},
    ],
)
def test_bots_that_answer_questions_fight_the_engines_own_battle(setting):
    fought = [event for event in prizecrew.battle(seed=5, **setting).events if getattr(event, "how", "") != "deployed"]
    assert prizecrew.game(seed=5, **setting).story() == fought
    assert not isinstance(fought[0], Placed)


@pytest.mark.slow
def test_every_kind_of_question_is_asked_offered_and_saved():
    def kinds(of):
        return {of.kind} if hasattr(of, "kind") else set().union(*map(kinds, of.__subclasses__()))

    wanted, options = kinds(Decision), "table_edge=may_return, strike_colours=threshold, fleet_morale=off"
    for seed in range(60):
        fleets = (BOWMEN, PHALONS) if wanted <= {"steer", "lock on", "tests"} else CARRIERS
        game = prizecrew.game(*fleets, captains="person,person", seed=seed, options=options)
        captain = ("random", "pirate")[seed % 2] if seed else Brawler
        while not game.over:
            if game.question().kind in wanted:
                wanted.remove(game.question().kind)
                assert reopened(game.to_json()).text() == game.text()
                offered = seat_view(game, game.question().side)["question"]
                assert not any(game.fault(option["value"]) for option in offered.get("options", []))
            game.answer(game.suggestion(captain=captain))
        if not wanted:
            return
    pytest.fail(f"never asked: {wanted}")


@pytest.mark.parametrize("first", [0, 1])
def test_both_sides_orders_wait_at_once_in_either_order(first):
    game = prizecrew.game("troll", "roma", captains="person,person", seed=1)
    assert [question.side for question in game.questions] == [0, 1]
    game.answer(["p1, +2"], first)
    assert [question.side for question in game.questions] == [1 - first]
    with pytest.raises(IllegalError, match="other side"):
        game.answer(["S1"], first)
    game.answer(["-1"], 1 - first)
    assert {each.ship: each.order for each in game.story() if hasattr(each, "via_x")} == {
        first: "P1+2",
        1 - first: "-1",
    }


def test_an_illegal_answer_is_refused_and_not_kept():
    game = prizecrew.game("troll", "roma", seed=1)
    for orders, reason in [
        (["P3"], "MOVE-3"),
        (["hard aport"], "cannot read"),
        ([], "one order each"),
        (7, "write it"),
    ]:
        with pytest.raises(InputError, match=reason):
            game.answer(orders)
    before = play(game, asking("fire")).to_json()
    volley = game.suggestion()
    own_goal = volley | {"aims": [volley["aims"][0] | {"target": 0}]}
    assert "enemy ship" in game.fault(own_goal)
    with pytest.raises(IllegalError, match="enemy ship"):
        game.answer(own_goal)
    assert game.fault(volley) == ""
    assert game.to_json() == before


def test_undo_goes_back_through_every_answer_and_meets_the_same_dice():
    game, seen = prizecrew.game("troll, gargoyle", "suffren, roma", seed=2), []
    while not game.over:
        seen.append(game.text())
        game.answer(game.suggestion())
    ending = game.text()
    while seen:
        game.undo()
        assert game.text() == seen.pop()
    assert not game.can_undo()
    assert play(game).text() == ending


def test_a_bot_never_thinks_again_about_what_it_has_decided(monkeypatch):
    game = play(prizecrew.game("troll", "roma", seed=1), asking("fire"))
    monkeypatch.setattr("prizecrew.fullthrust.game.play.appoint", lambda name: object())
    assert reopened(game.to_json()).text() == game.text()


def test_delegating_answers_one_kind_of_question_for_one_turn():
    game = play(prizecrew.game("3 troll", "3 roma", captains="person,charger", seed=1), asking("fire"))
    turn = game.battle.turn
    game.delegate()
    assert (game.battle.turn, game.question().kind) != (turn, "fire")
    assert game.battle.turn <= turn + 1


def test_a_players_copy_holds_no_seed_and_no_secret_orders_yet_keeps_the_dice_so_far():
    game = prizecrew.game("troll", "roma", captains="person,person", seed=987654321987)
    game.answer(["P2-1"], 0)
    assert "P2-1" in json.dumps(game.export(0))
    assert "P2-1" not in json.dumps(game.export(1))
    play(game, lambda game: game.question().kind == "fire" and any(hasattr(each, "wave") for each in game.events))
    copy = game.export(0)
    assert "987654321987" not in json.dumps(copy)
    assert reopened(copy).text() == game.text()


def test_a_stored_answer_that_is_no_longer_legal_is_asked_again():
    record = play(prizecrew.game("troll", "roma", seed=1), asking("fire")).to_json()
    record["turns"][-1]["answers"][0]["value"] = ["P6+6"]
    game = reopened(record)
    assert (game.question().kind, game.battle.turn) == ("orders", len(record["turns"]))


def test_playing_out_favours_the_stronger_fleet():
    game = prizecrew.game("2 ogre", "gremlin", seed=1)
    chances = play_out(game.engagement, game.turns[0].start, 10, 60)
    assert (chances.battles, chances.wins[1]) == (10, 0)
    assert chances.wins[0] >= 7


def test_the_first_format_opens_whole_and_plays_on(cli):
    saved, game = json.loads(SAMPLE.read_text(encoding="utf-8")), prizecrew.load(SAMPLE)
    assert json.loads(json.dumps(game.to_json()))["turns"][:-1] == saved["turns"][:-1]
    assert len(game.turns[-1].answers) == len(saved["turns"][-1]["answers"])
    assert cli("show", SAMPLE, "--json").json["waiting_for"] == [{"side": 0, "kind": "fire", "what": "Open fire"}]
    assert "Turn 3" in cli("show", SAMPLE).out
    assert play(game).over


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda saved: saved.update(version=3), "format version"),
        (lambda saved: saved.update(turns=[]), "turns"),
        (lambda saved: saved.update(captains=[None, "nelson"]), "unknown captain"),
        (lambda saved: saved["turns"].pop(0), "out of order"),
        (
            lambda saved: saved["turns"][0]["events"].append({"event": "moved"}),
            r"turn 1: event \d+: ship: must be given",
        ),
        (lambda saved: saved["turns"][0]["events"].append({"event": "control_regained", "ship": 99}), "do not match"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(spoil, reason):
    saved = json.loads(SAMPLE.read_text(encoding="utf-8"))
    spoil(saved)
    with pytest.raises(InputError, match=reason):
        Game.from_json(saved)


def test_show_opens_tractor_saves_and_refuses_other_files(cli, tmp_path):
    assert "Round 1" in cli("show", Path(__file__).parents[1] / "tractor/samples/saved-v1.json").out
    (tmp_path / "other.json").write_text('{"format": []}')
    with pytest.raises(MalformedError, match="not a game"):
        prizecrew.load(tmp_path / "other.json")


def test_a_secret_seeds_streams_share_no_part_of_their_key():
    """Otherwise the first faces seen would give away the first face of every stream to come."""
    keys = set()
    for seed in (1, SECRET_FROM):
        dice = RememberedDice(seed, {})
        for turn in (1, 2):
            dice.open(turn, 0, 0)
            keys.add((seed, dice.seeded.k1))
    assert sorted(seed for seed, _ in keys) == [1, SECRET_FROM, SECRET_FROM]


@pytest.mark.parametrize("other_side_has_written", [False, True])
@pytest.mark.parametrize("side", [0, 1])
def test_a_stored_order_that_move_8_now_forbids_is_asked_for_again(side, other_side_has_written):
    game = prizecrew.game("troll", "troll", captains="person,person", seed=1)
    while any(ship.velocity for ship in game.battle.ships):
        for each in game.battle.ships:
            game.answer([f"-{min(each.velocity, each.thrust)}"], each.side)
    record = game.to_json()
    orders = {side: "roll S3"} | ({1 - side: "+1"} if other_side_has_written else {})
    record["turns"][-1]["answers"] = [
        {"to": "orders", "side": at, "subject": 0, "value": [orders[at]]} for at in orders
    ]
    opened = reopened(record)
    assert (opened.battle.turn, opened.question(side).kind) == (game.battle.turn, "orders")
    assert "S3" not in opened.notices[0]
    assert play(opened).over
