"""What a seat is shown and offered of shrouds, bolts, missiles and the later guns, and how they are told."""

import json
import math

import pytest
from later_fleets import BOWMEN, PHALONS, everything_at, facing, fleet, until

from prizecrew import Captain
from prizecrew.api.games import Game
from prizecrew.fullthrust.state.events import Placed
from prizecrew.views.lab.replay import replay
from prizecrew.views.offers import preview
from prizecrew.views.pages.choices import factions
from prizecrew.views.rulebook import ruling
from prizecrew.views.seat import seat_view, ship_view, turn_view


def asked(game, side=0):
    return seat_view(game, side)["question"]


def named(things, label):
    return next(each for each in things if label in each["label"])


def crossfire(question):
    return everything_at(-7 if question.side else 7, 2)(question)


def end_turn(game, **answers):
    turn = game.battle.turn
    while not game.over and game.battle.turn == turn:
        question = game.questions[0]
        given = answers.get(question.kind.replace(" ", "_"))
        game.answer(given(question) if given else question.ask(Captain()), question.side)
    return game


def test_both_new_navies_are_offered():
    assert {"RAV": 8, "PH": 21}.items() <= {each["code"]: len(each["ships"]) for each in factions()}.items()


def test_a_shroud_is_a_switch_that_every_move_keeps():
    game = facing("dinth, tibet", "tibet")
    assert named(preview(game, 0, ["P1", ""], 0)["switches"], "Shroud")["order"] == "P1 shroud"
    seen = preview(game, 0, ["shroud", ""], 0)
    assert all(move["order"].endswith("shroud") for move in seen["moves"])
    assert seen["field"] == []
    assert [each["label"] for each in preview(game, 0, ["", ""], 1)["switches"]] == ["Roll", "FTL exit"]


def test_a_shroud_is_secret_until_missiles_are_launched():
    def told(order):
        game = facing(fleet("Warden", "Archer"), "dinth", groups=[(0, 0)])
        game.answer([order], 1)
        seen = [seat_view(game, 0), game.export(0)]
        game.answer(["", ""], 0)
        assert game.question().kind == "fly"
        seen += [seat_view(game, 0), ship_view(game.battle, 2), game.export(0), game.suggestion(0, "admiral")]
        return seen, until(game, "launch")

    (hidden, game), (plain, _) = told("shroud"), told("")
    assert hidden == plain
    assert [ship["shrouded"] for ship in seat_view(game, 0)["now"]["ships"]] == [False, False, True]
    assert "shrouded" in ship_view(game.battle, 2)["facts"]
    end_turn(game)
    assert turn_view(game, 1)["ships"][2]["shrouded"]
    assert not seat_view(game, 0)["now"]["ships"][2]["shrouded"]


def test_what_a_missile_is_expected_to_reach_does_not_go_by_the_enemys_orders():
    def told(order):
        game = until(facing(fleet("Hornet"), "tibet"), "launch", orders=lambda question: [order * question.side])
        return asked(game), preview(game, 0, crossfire(game.question()), 0)

    assert told("+4") == told("")


def test_a_bolt_warns_of_friends_where_their_orders_take_them():
    def warning(order):
        game = until(
            facing("keraph, dorrth", "tibet", 30), "launch", orders=lambda it: [""] if it.side else ["", order]
        )
        launcher = asked(game)["launchers"][0]["launcher"]
        return preview(game, 0, [{"launcher": launcher, "x": -4, "y": 3}], 0)["prospects"][launcher]["warning"]

    assert (warning("+4"), warning("+5")) == ("", "Your own Dorrth would be in the blast.")


def test_a_launcher_that_recharges_is_named_and_a_burst_stays_on_the_map():
    game = end_turn(facing("voth", "tibet", 40), launch=lambda question: everything_at(0, 0)(question)[:1])
    assert turn_view(game, 1)["bursts"] == [{"at": [0, 0], "radius": 6, "side": 0}]
    (idle,) = asked(until(game, "launch"))["idle"]
    assert idle.endswith("recharges until turn 3")
    assert idle in ship_view(game.battle, 0)["facts"]


@pytest.mark.parametrize("wanted", [(9, 1), (-3, 30), (-30, -9)])
@pytest.mark.parametrize("design", ["Hornet", "Archer"])
def test_a_missile_flies_the_path_that_was_shown(design, wanted):
    game = until(facing(fleet(design), "tibet", 50), "steer", launch=everything_at(-7, 2))
    draft, question = dict(zip("xy", wanted, strict=True)), asked(game)
    path = preview(game, 0, draft, None)["prospect"]["path"]
    (meant,) = [each for each in seat_view(game, 0)["now"]["salvos"] if each["asked"]]
    game.answer(draft)
    flew = next(event for event in game.story()[::-1] if event.name() == "munition_flew")
    assert (flew.munition, path[0]) == (meant["name"], meant["at"])
    assert path[-1] == pytest.approx([flew.x, flew.y], abs=0.01)
    if design == "Hornet":
        assert len(question["rays"]) == 5
        assert math.dist(*path[:2]) == pytest.approx(math.dist(*path[1:]), abs=0.03)
    else:
        assert question["field"] == [{"middle": 0, "width": pytest.approx(60), "near": 16, "far": 24}]


def test_a_needle_warhead_is_offered_each_system_and_the_chance_to_get_past():
    game = until(facing(fleet("Hornet"), "tibet"), "lock on", launch=everything_at(4, 0))
    plain = asked(game)["options"][0]
    dice = len(game.battle.ships[1].blueprint.defences)
    assert (plain["picks"], dict(plain["odds"]["chances"])["to get past"]) == ([], pytest.approx((5 / 6) ** dice))
    while "needle" not in game.question().what:
        game.answer(None)
    picks = asked(game)["options"][0]["picks"]
    assert "main drive" in dict(picks).values()
    assert "bridge" not in dict(picks).values()
    assert [game.fault({"ship": 1, "pick": pick}) for pick, _ in picks] == [""] * len(picks)


def test_an_ads_has_two_dice_at_one_bolt_or_one_at_each_and_no_third():
    game = until(facing(fleet("Warden"), "2 dinth"), "defend", launch=everything_at(-7, 0, side=1))
    ads = named(asked(game)["weapons"], "ADS")
    first, second = ({"ship": 0, "weapon": ads["weapon"], "threat": threat} for threat in ads["splits"])

    def stopped(*guards):
        return [chance for _, chance in preview(game, 0, guards, 0)["stopped"].values()]

    assert stopped(first) == stopped(first, first) == pytest.approx([11 / 36, 0])
    assert stopped(first, second) == pytest.approx([1 / 6, 1 / 6])
    assert "more targets than it has dice" in game.fault([first, second, first])


def test_a_pulser_says_what_it_gives_up_and_is_then_not_offered_for_fire():
    game = until(facing("voth", fleet("Archer")), "defend", launch=lambda it: everything_at(-4, 0, side=1)(it)[:1])
    pulser = asked(game)["weapons"][0]
    assert pulser["cost"] == 2
    game.answer([{"ship": 0, "weapon": pulser["weapon"], "threat": 0}])
    seen = preview(until(game, "fire"), 0, {"ship": 0, "aims": []}, 0)
    assert seen["defended"] == 1
    assert pulser["weapon"] not in [each["weapon"] for each in seen["weapons"]]


def test_every_ship_in_a_blast_is_named_and_its_own_bolt_can_be_shot_at():
    game = until(
        facing("keraph, dinth", "tibet", 6), "defend", launch=lambda it: everything_at(0, 1)(it) * (not it.subject)
    )
    (bolt,) = asked(game)["threats"]
    assert bolt["attacks"] == [0, 1]
    assert bolt["detail"] == "strength 3, blast 6 mu, also catching Tibet"


def test_fighters_in_a_blast_are_warned_and_shown_the_way_out():
    game = until(facing(fleet("Warden"), "dinth", 30, groups=[(0, 1)]), "dash", launch=everything_at(0, 0))
    assert "the group is lost unless" in preview(game, 0, None, None)["warning"]
    assert preview(game, 0, named(asked(game)["options"], "Out of the blast")["value"], None)["warning"] == ""
    game.answer(None)
    attack = named(asked(game)["options"], "Attack Dinth's plasma bolt")
    assert attack["chance"] == ["to stop it", pytest.approx(1 - (5 / 6) ** 6)]


def test_odds_that_would_keep_the_page_waiting_are_left_out():
    game = until(facing(fleet("Warden"), "voth", 10), "fire")
    (target,) = preview(game, 0, {"ship": 0, "aims": []}, 0)["targets"]
    assert target["odds"] is None
    aims = [
        aim for aim in target["everything"] if "projector" in game.battle.ships[0].systems[aim["weapon"]].mount.kind
    ]
    (target,) = preview(game, 0, {"ship": 0, "aims": aims}, 0)["targets"]
    assert dict(target["odds"]["chances"])["tests due"] == pytest.approx(1 - 0.5**4)


def test_a_panel_tells_of_layers_rows_screens_and_parties_only_where_there_are_any():
    battle = facing(fleet("Warden"), "roma").battle
    assert ship_view(battle, 0)["facts"] == [
        "advanced screen 1",
        "hull row 1 of 5: checks on 6",
        "armour 8/8 (5, 3 from the outside)",
        "1 marine party",
        "7 repair parties",
    ]
    assert ship_view(battle, 1)["facts"] == []


def test_fire_at_a_bolt_is_told_by_its_own_rule_with_each_sort_of_gun():
    game = until(facing(fleet("Archer"), "keraph", 20), "defend", launch=everything_at(-8, 0, side=1))
    game.answer([{"ship": 0, "weapon": each["weapon"], "threat": 0} for each in asked(game)["weapons"]])
    text = game.text(die_by_die=True)
    assert "Keraph launches its plasma bolt (strength 3) to (-8, 0).  [PH-5]" in text
    assert "Archer fires 1 x gatling battery and 2 x PDS at Keraph's plasma bolt:  [PHA-5]" in text


def test_missiles_that_go_together_are_told_in_one_line_and_lost_ones_leave_the_map():
    game = until(facing(fleet("Archer", "Warden"), "tibet", 50, groups=[(12, 0)]), "launch")
    game.answer(everything_at(-8, 0)(game.question()))
    assert "Archer launches its heavy missile 1, heavy missile 2 and two-stage missile to (-8, 0)." in game.text()
    assert len(seat_view(game, 0)["now"]["salvos"]) == 5
    game.answer({"x": 22, "y": 0})
    assert [each["sort"] for each in seat_view(game, 0)["now"]["salvos"]] == ["staged"]


def test_tests_are_placed_with_their_chances_and_told_apart_from_the_last_ships_fire():
    game = facing(fleet("Warden"), PHALONS, 9)
    until(game, "tests", fire=lambda it: game.suggestion(0) if not it.side else it.ask(Captain()))
    question, name = asked(game), game.question().ship.name
    fails = (7 - game.question().fails_on) / 6
    assert question["chances"][:3] == pytest.approx([0, fails, fails * (2 - fails)][: question["tests"] + 1])
    game.answer([question["systems"][0]["system"]] * question["tests"])
    assert f"\n  This turn's hits on {name} test its systems.\n    Testing its main drive" in game.text()


def test_a_reports_replay_draws_missiles_blasts_and_shrouds():
    game = facing(fleet("Archer"), "keraph, dinth", 17)
    placed = [Placed(it.index, "deployed", it.x, it.y, 3, 0) for it in game.battle.ships]
    end_turn(game, launch=crossfire, orders=lambda question: ["", "shroud"] if question.side else [""])
    drawn = replay("", game.engagement, placed + game.story(), game.battle, 0)
    blasts = sorted(mark.radius / drawn.frames[1].scale for mark in drawn.frames[1].marks if mark.kind == "blast")
    assert blasts == pytest.approx([0.5, 1], abs=0.01)
    assert "missile" in {mark.kind for mark in drawn.frames[1].marks}
    assert [piece.name for piece in drawn.frames[1].pieces if piece.shrouded] == ["Dinth"]


def offered(question):
    answers = [question["suggestion"], *(option["value"] for option in question.get("options", []))]
    for each in question.get("launchers", []):
        answers += [[at | {"launcher": each["launcher"]}] for at in each["loads"][0]["points"]]
    for each in question.get("weapons", []):
        guards = [{"ship": each["ship"], "weapon": each["weapon"], "threat": threat} for threat in each["threats"]]
        answers += [guards[-1:], [guard for guard in guards if guard["threat"] in each["splits"]][:2]]
    return answers


@pytest.mark.slow
def test_every_choice_is_legal_and_every_decision_can_be_saved_and_undone():
    kinds, rules = set(), set()
    for apart, captain in (20, "veteran"), (44, "veteran"), (12, "random"):
        game = facing(BOWMEN, PHALONS, apart, groups=[(0, 0)])
        while not game.over and game.battle.turn < 5:
            side = game.questions[0].side
            view = json.loads(json.dumps(seat_view(game, side), allow_nan=False))
            question = view["question"]
            for answer in offered(question):
                assert json.loads(json.dumps(preview(game, side, answer, None)))["fault"] == ""
            answer = game.suggestion(side, captain)
            if question["kind"] not in kinds:
                assert seat_view(Game.from_json(game.to_json(), "saved"), side) == seat_view(game, side)
                game.answer(answer, side)
                game.undo(side)
                assert json.loads(json.dumps(seat_view(game, side))) == view
            kinds.add(question["kind"])
            rules.add(question["rule"])
            game.answer(answer, side)
        logs = [turn_view(game, turn)["log"] for turn in range(1, len(game.turns))]
        lines = [line for log in logs for beat in log for line in beat["lines"]]
        rules |= {each.get("rule", "") for line in lines for each in (line, *line["dice"])}
    assert kinds >= {"launch", "steer", "lock on", "defend", "tests", "strike"}
    assert rules >= {"PH-5", "PHA-5", "PHA-8", "MTM-1", "MTM-2", "LATE-6", "LATE-7", "LATE-10", "LATE-13"}
    assert all(ruling(rule, game.engagement.rules)["blocks"] for rule in rules - {""})
