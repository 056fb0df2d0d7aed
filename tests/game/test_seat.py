"""What a seat is told of the game's terms, and of its fighters."""

import json

import prizecrew
from prizecrew.views.seat import seat_view


def test_the_briefing_says_how_to_board_and_the_options_in_words():
    game = prizecrew.game("troll", "tibet", options="boarding_range=3, boarding_factors=hull")
    view = seat_view(game, 0)
    assert "To board, end the move within 3 mu" in view["terms"][-1]
    assert "the hull it has left" in view["terms"][-1]
    assert "3" in view["options"]
    assert not set("_=") & set(view["options"])


def test_the_briefing_names_equipment_that_has_no_effect():
    design = {"name": "Ghost", "mass": 60, "hull": 18, "thrust": 4, "systems": ["ECM"]}
    game = prizecrew.game("troll", json.dumps(design))
    assert seat_view(game, 0)["terms"][-1].startswith("No effect in play: Ghost's ECM")


def test_each_question_about_a_group_gives_its_state_and_points_out_its_counter():
    game, asked = prizecrew.game("2 ettin", "2 bonaparte, foch", seed=3), set()
    while not game.over and game.battle.turn < 6:
        question, view = game.question(), seat_view(game, 0)
        meant = [counter["name"] for counter in view["now"]["groups"] if counter["asked"]]
        if group := getattr(question, "group", None):
            asked.add(question.kind)
            assert meant == [group.name]
            assert view["question"]["advice"].startswith(f"{group.count} standard fighter")
            assert f"endurance {group.endurance}." in view["question"]["advice"]
        else:
            assert meant == []
        counters = {counter["key"]: counter for counter in view["now"]["groups"]}
        for option in view["question"].get("options", []) + view["question"].get("threats", []):
            if counter := counters.get(option["counter"]):
                asked.add("about another")
                assert counter["name"] in option["label"]
                assert (option["detail"], option["at"]) == (counter["about"], counter["at"])
        game.answer(game.suggestion())
    assert asked >= {"fly", "dash", "strike", "about another"}
