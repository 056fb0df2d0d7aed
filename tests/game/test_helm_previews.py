"""What the orders preview offers and foretells under vector movement, in terrain and with tows, against the engine."""

import json
from random import Random

import pytest
import scenes
from random_scenarios import random_scenario
from scenes import at, staged

import prizecrew
from prizecrew.dice.source import SeededDice
from prizecrew.errors import MalformedError
from prizecrew.fullthrust.movement.orders import legal_moves, order_fault
from prizecrew.fullthrust.options import DEFAULTS
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.order import MAIN_DRIVE, Order, Step
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.views import offers, seat
from prizecrew.views.offers.choice import changed

MOVEMENTS = ("cinematic", "vector_fb1", "vector_fb2")


class Obedient(Captain):
    """Gives set orders, never fires, and notes each boarding that it is offered."""

    def __init__(self, orders):
        self.orders, self.offered = orders, {}

    def write_orders(self, battle, side):
        return [Order.parse(self.orders.get(each.index, "")) for each in battle.ships]

    def board(self, battle, ship, targets):
        self.offered[ship.index] = [target.index for target in targets]


def tried(game, orders, seed=0):
    """The table after a turn with these orders, by ship; its events; and whom each ship could board."""
    captain, story = Obedient(orders), Story()
    battle = game.start_of(game.turns[-1]).with_captains(captain, captain, story)
    battle.dice, battle.luck = SeededDice(seed), SeededDice(seed)
    play_turn(battle)
    return battle, story.events, captain.offered


def preview(game, order="", focus=0):
    return offers.preview(game, 0, [order if ship.index == focus else "" for ship in game.question(0).ships], focus)


def controls(seen):
    helm = seen["vector"]
    pushes = [choice for _, choices in helm["pushes"] for choice in choices]
    return {choice["key"]: choice for choice in helm["courses"] + helm["burns"] + helm["facings"] + pushes}


def tapped(game, *keys):
    order = ""
    for key in keys:
        order = controls(preview(game, order))[key]["order"]
    return order


@pytest.mark.parametrize(
    ("movement", "keys", "order"),
    [
        ("vector_fb2", ["burn 4"], "MD4"),
        ("vector_fb2", ["course 9"], "TS6, MD3"),
        ("vector_fb2", ["course 1", "facing 4"], "TP2, MD2, TS3"),
        ("vector_fb2", ["course 1", "facing 4", "course 12"], "TP3, MD2, TS4"),
        ("vector_fb2", ["push Port 1", "push Astern 1", "push Port 1"], "PR1"),
        ("vector_fb1", ["course 9"], "TS6, MD4"),
        ("vector_fb1", ["burn 4", "facing 6"], "MD4, TS3"),
        ("vector_fb1", ["course 1", "facing 4"], "TS1, MD4"),
        ("vector_fb1", ["push Port 2", "push Astern 1"], "PR1"),
        ("vector_fb1", ["course 1", "burn 0"], "TP2"),
    ],
)
def test_the_helm_writes_the_players_notation(movement, keys, order):
    assert tapped(scenes.vector(movement), *keys) == order


def test_vm_6_an_advanced_drive_burns_without_turning():
    game = scenes.vector("vector_fb1", "vobok")
    assert tapped(game, "course 7", "burn 2", "facing 5") == "AD2@7, TS2"
    assert game.question().example == '["AD4@9", "straight on"]'


@pytest.mark.parametrize(("movement", "fleet"), [*((each, "troll") for each in MOVEMENTS[1:]), ("vector_fb1", "vobok")])
def test_every_control_gives_a_legal_order_that_has_it_chosen_and_the_engine_flies_the_plot(movement, fleet):
    game, random, order = scenes.vector(movement, fleet), Random(1), "roll"
    battle, ship = game.battle, game.battle.ships[0]
    for _ in range(25):
        choice = random.choice([each for each in controls(preview(game, order)).values() if each["order"]])
        seen = preview(game, order := choice["order"])
        assert seen["fault"] == ""
        assert controls(seen)[choice["key"]]["chosen"] != (choice["chosen"] and "push" in choice["key"])
        plot, moved = seen["plots"][0], tried(game, {0: order})[0].ships[0]
        assert plot["legs"][-1] == plot["path"][-1] == pytest.approx([moved.x, moved.y], abs=0.006)
        assert plot["onward"] == pytest.approx(battle.movement.drift(moved), abs=0.006)
        assert plot["bearing"] == moved.facing * 30 % 360
        left, written = seen["vector"]["budgets"][0]["left"], Order.parse(order)
        more = (changed(written, steps=(*written.steps, Step(MAIN_DRIVE, run))) for run in range(1, left + 2))
        assert [not order_fault(battle, ship, each) for each in more] == [True] * left + [False]
        assert len(seen["moves"]) <= 1 + 12 * ship.thrust


@pytest.mark.parametrize("theirs", MOVEMENTS)
def test_vm_12_a_move_is_marked_just_when_the_engine_would_offer_boarding(theirs):
    game = staged(at("troll", 0, 0, 3, 6, movement="vector_fb1"), at("tibet", 3, 4, 2, 5, movement=theirs))
    seen = preview(game)
    marked = [bool(move["match"]) for move in seen["moves"]]
    assert marked == [0 in tried(game, {0: move["order"]})[2] for move in seen["moves"]]
    assert 3 < sum(marked) < len(marked) - 3
    assert seen["plots"][0]["threat"]["by"] == "Tibet"


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_each_move_is_marked_with_the_harm_that_the_engine_then_threatens(movement):
    terrain = [
        {"kind": "asteroid", "x": 7, "y": 3, "across": 3},
        {"kind": "asteroid", "x": 12, "y": -6, "across": 4, "course": 12, "velocity": 4},
        {"kind": "field", "x": 4, "y": -4, "across": 6},
        {"kind": "dust", "x": 17, "y": 0, "across": 8},
    ]
    game = staged(at("troll", 0, 0, 3, 10), at("tibet", -30, 20, 3, 0), terrain=terrain, options={"movement": movement})
    sorts = set()
    for move in preview(game)["moves"]:
        events, peril = tried(game, {0: move["order"]})[1], move["peril"]
        needs = [event.needs for event in events if isinstance(event, e.Dodged) and event.needs > 1]
        dice = sum(event.dice for event in events if isinstance(event, e.TerrainStruck))
        if needs:
            assert peril == {"sort": "crash", "chance": pytest.approx(min(1, (needs[0] - 1) / 6))}
        else:
            assert (peril and int(peril["words"].split()[0])) == (dice or None)
        sorts.add(peril and peril["sort"])
    assert sorts == {None, "crash", "dice"}


def test_a_move_that_leaves_no_safe_one_after_it_is_warned_of():
    planet = [{"kind": "planet", "name": "Tarn", "x": 0, "y": 0, "across": 20}]
    game = staged(at("troll", -23, 0, 3, 11), at("tibet", 30, 20, 3, 0), terrain=planet, options={"movement": "vector"})
    assert preview(game)["plots"][0]["warnings"] == [
        "has no safe move next turn: at best it needs 4+ to dodge Tarn: 50% to be destroyed"
    ]
    game.answer([""])
    fates = [tried(game, {0: str(order)})[1] for order in legal_moves(game.battle, game.battle.ships[0])]
    assert min(event.needs for events in fates for event in events if isinstance(event, e.Dodged)) == 4
    assert all(any(isinstance(event, e.Dodged) for event in events) for events in fates)


def test_the_edge_of_the_table_is_warned_of_a_turn_ahead():
    game = staged(at("troll", 16, 0, 3, 14), at("tibet", -30, 20, 3, 0), options={"movement": "vector"})
    assert preview(game)["plots"][0]["warnings"] == ["will be unable to stay on the table next turn"]
    game.answer([""])
    assert preview(game)["plots"][0]["warnings"] == ["leaves the table"]


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_a_tow_is_offered_rigged_hauled_and_let_go(movement):
    game = scenes.salvage(movement)
    seen = preview(game)
    (offer,) = seen["lines"]["best"]
    assert (offer["words"], offer["then"]) == ("Tow Lame", "ready at the end of turn 3; the pair will have thrust 3")
    marked = [move["order"].removesuffix(" tow") for move in seen["moves"] if move["ties"]]
    assert marked
    assert all(tried(game, {0: f"{order} tow"})[0].ships[1].tied_to == 0 for order in marked)
    assert preview(game, "tow")["plots"][0]["warnings"] == ["matches nothing to tow"]

    def on(order):
        game.answer([order, "", ""])
        while game.question().kind != "orders":
            game.answer(game.suggestion())
        return seat.seat_view(game, 0)["now"]["ships"]

    assert on(offer["order"])[0]["ties"] == ["rigging a tow to Lame: ready at the end of turn 3"]
    faster = "+2" if movement == "cinematic" else "PP1, MD2"
    assert "falls out of step with Lame" in preview(game, faster)["plots"][0]["warnings"][0]
    assert preview(game)["plots"][0]["warnings"] == []
    on("")
    assert [ship["ties"] for ship in on("")[:2]] == [["towing Lame: thrust 3 of 4"], ["under tow by Marauder"]]
    for order in (faster, f"{faster} let go"):
        towed = tried(game, {0: order})[0].ships[1]
        assert preview(game, order)["plots"][1]["path"][-1] == pytest.approx([towed.x, towed.y], abs=0.006)
    assert "Let go" in [switch["label"] for switch in preview(game)["switches"]]
    assert preview(game, focus=1)["moves"] == []
    with pytest.raises(MalformedError, match="one order each for Marauder, Imp, or for all 4 ships in play"):
        game.answer([""])
    game.answer([faster, ""])


def test_docking_inside_and_casting_off_are_offered_and_the_line_of_battle_is_not():
    game = scenes.salvage()
    best = preview(game, focus=3)["lines"]["best"]
    assert [(each["order"], each["words"]) for each in best] == [
        ("-1 dock", "Dock with Haven"),
        ("-1 dock inside", "Dock inside Haven"),
    ]
    game.answer(["", "", best[1]["order"]])
    assert [switch["order"] for switch in preview(game, focus=3)["switches"]] == ["cast off"]
    assert not seat.seat_view(game, 0)["now"]["ships"][3]["on_table"]
    assert preview(prizecrew.game("2 troll", "tibet", seed=1))["lines"] is None


def test_a_ship_that_crashes_is_shown_with_no_hull_and_the_result_says_what_decided():
    rock = [{"kind": "asteroid", "x": 5, "y": 0, "across": 2}]
    ours = at("goblin", 0, 0, 3, 20, group=[at("goblin", -30, -20, 3, 0)])
    game = staged(ours, at("fort", 30, 20, 3, 0), terrain=rock, turns=1, options={"fleet_morale": "off"})
    game.answer(["", ""])
    view = seat.seat_view(game, 0)
    assert (view["now"]["ships"][0]["hull"], game.battle.ships[0].hull_left) == ([0, 10], 10)
    assert "DESTROYED" in json.dumps(seat.ship_view(game.battle, 0))
    assert view["result"]["by_losses"].startswith("The fleets lost 50% and 0% of their points.")


def test_a_ship_that_is_still_on_the_table_has_got_away_only_since_nothing_can_stop_it():
    rock = [{"kind": "asteroid", "x": 5, "y": 0, "across": 2}]
    ours = at("troll", -30, -20, 3, 0, objective=[{"goal": "get_away", "edge": "east"}])
    game = staged(ours, at("goblin", 0, 0, 3, 20), "person,person", terrain=rock)
    for side in (0, 1):
        game.answer([""], side)
    result = seat.seat_view(game, 0)
    (objective,) = result["now"]["objectives"]
    assert (objective["state"], objective["progress"]) == ("met", "nothing is left to stop it")
    assert result["result"]["by_losses"] == ""


def test_a_side_with_nothing_to_steer_is_not_asked_for_orders():
    game = staged(at("fort", 0, 0, 12, 0), at("tibet", 20, 0, 9, 2))
    assert game.question().kind == "fire"


def test_gunnery_says_what_hides_a_target_and_what_dust_does():
    terrain = [
        {"kind": "asteroid", "name": "Anvil", "x": 5, "y": 0, "across": 2},
        {"kind": "dust", "x": 5, "y": 5, "across": 4},
    ]
    theirs = at("Sokol (tibet)", 10, 0, 9, 0, group=[at("Zvezda (tibet)", 10, 10, 12, 0)])
    game = staged(at("troll", 0, 0, 3, 0), theirs, "person,person", terrain=terrain)
    game.answer([""], 0)
    game.answer(["", ""], 1)
    while game.question().side:
        game.answer(game.suggestion(captain=Captain))
    seen = offers.preview(game, 0, game.suggestion(), None)
    assert [(each["name"], each["where"]) for each in seen["hidden"]] == [("Sokol", "hidden by Anvil")]
    (target,) = seen["targets"]
    assert target["about"].endswith("through dust: 4+ to lock on, counts as screen 2")
    assert dict(target["odds"]["chances"])["hull hit"] < 0.5
    assert "Sokol hidden by Anvil" in seat.ship_view(game.battle, 0)["facts"]


def test_nothing_shown_depends_on_the_turn_that_the_seed_picked_for_an_arrival():
    late = at("tibet", 0, 2, 3, 0, arrives_in_turn=[1, 3])
    shown = {}
    for seed in range(12):
        game = staged(at("troll", 0, 0, 3, 0), at("roma", 30, 20, 3, 0, group=[late]), seed=seed)
        shown[game.battle.ships[2].due_in_turn] = json.dumps([seat.seat_view(game, 0), preview(game)])
    assert (len(shown), len(set(shown.values()))) == (3, 1)
    assert "arrives by FTL in one of turns 1 to 3" in shown[1]


def test_an_export_and_a_rematch_pick_the_turn_of_an_arrival_again():
    late = at("2 tibet", 0, 20, 3, 0, arrives_in_turn=[2, 15])
    game = staged(at("troll", -30, -20, 3, 0), at("roma", 30, 20, 3, 0, group=[late]), "person,person", seed=3)
    for side in (0, 1, 0, 1):
        game.answer([""], side)
    assert (game.battle.turn, game.battle.ships[2].in_play) == (3, False)
    copies = [type(game).imported(game.export(0)) for _ in range(8)]
    due = {tuple(each.start_of(turn).ships[it].due_in_turn for turn in each.turns for it in (2, 3)) for each in copies}
    assert len(due) > 1
    assert all(len(set(turns)) == 1 and 3 <= turns[0] <= 15 for turns in due)
    assert len({game.rematch().battle.ships[2].due_in_turn for _ in range(8)}) > 1


@pytest.mark.parametrize("seed", range(6))
def test_every_question_of_a_crowded_scenario_is_offered_with_legal_choices(seed):
    random = Random(seed)
    options = DEFAULTS.but(movement=MOVEMENTS[seed % 3])
    fleets = random.choice(["roma, ettin", "suffren, troll"]), "bonaparte, vobok"
    game = prizecrew.game(*fleets, scenario=random_scenario(random, options), options=options, seed=seed)
    while not game.over and game.battle.turn < 4:
        question = json.loads(json.dumps(seat.seat_view(game, 0)))["question"]
        assert game.fault(question["suggestion"]) == ""
        assert [game.fault(each["value"]) for each in question.get("options", ())].count("") == len(
            question.get("options", ())
        )
        for focus in question.get("ships", [None]):
            seen = offers.preview(game, 0, question["suggestion"], focus)
            for choice in seen.get("moves", []) + seen.get("switches", []):
                assert not order_fault(game.battle, game.battle.ships[focus], Order.parse(choice["order"]))
        game.answer(game.suggestion(captain="random"))
    assert json.dumps(seat.turn_view(game, 1))
