import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prizecrew.api import tractor
from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError, InputError, MalformedError
from prizecrew.tractor import cards

SAMPLES = Path(__file__).with_name("samples")
PLAIN = {"die": "d8", "bennies": 0}
CRAB = {"name": "Crab", "beams": "huge"}
THORN = {"preset": "jagged-thorn", "name": "Thorn", "pilot": PLAIN, "engineer": PLAIN}
# Round 1 leaves the Thorn snared and recovering to 20 Power.
SNARED = ("huge", 15, 2, "next")


def play(*answers, attacker=(), target=(), **scenario):
    game = tractor.encounter({"attacker": CRAB | dict(attacker), "target": THORN | dict(target), **scenario}, seed=1)
    return go(game, *answers)


def go(game, *answers):
    for answer in answers:
        game.answer(answer)
    return game


def thorn(game):
    standing = game.state.standings["Thorn"]
    return standing.status, standing.available


def asked(game):
    return game.pending.roll.name if game.pending.roll else game.pending.kind


def choices(game):
    return [choice.id for choice in game.pending.choices]


def test_ex_1_step_by_step():
    game = play("huge", attacker={"size": "gargantuan"})
    assert str(game.pending.roll) == "8d6"
    assert (thorn(go(game, 23)), asked(game), game.pending.roll.modifier) == (("snared", 5), "Repair", 0)
    assert (asked(go(game, 9)), game.pending.roll.modifier) == ("Piloting", -2)
    assert thorn(go(game, 8)) == ("free", 12)
    assert thorn(go(game, "next", "2C AS", "jump")) == ("escaped", 12)
    assert game.pending is None


@pytest.mark.parametrize(("damage", "status", "power"), [(14, "free", 21), (28, "snared", 7), (29, "deactivated", 0)])
def test_v_2_boundaries(damage, status, power):
    game = play("huge", damage)
    assert (thorn(game), asked(game)) == ((status, power), "next")


def test_v_2_fifteen_snares_but_two_fourteens_do_not():
    assert thorn(play("huge", 15)) == ("snared", 13)
    game = play("huge", 14, "huge", 14, attacker={"beams": "3 huge"})
    assert thorn(game) == ("free", 0)
    assert thorn(go(game, "huge", 8)) == ("deactivated", 0)


def test_a_1_a_3_and_a_13_in_play():
    two = {"beams": "2 huge + large"}
    assert thorn(play("huge", 10, "huge", 10, attacker=two, options={"A-1": "available"})) == ("snared", 8)
    assert thorn(play("huge + large", 19, attacker=two, options={"A-13": False})) == ("free", 9)
    assert thorn(play("huge + large", 19, attacker=two)) == ("snared", 9)
    for ruling, after_one_round, after_two in [("round", "deactivated", "snared"), ("attack", "snared", "snared")]:
        assert thorn(play("huge", 14, "huge", 15, attacker=two, options={"A-3": ruling}))[0] == after_one_round
        assert thorn(play("huge", 14, "next", "AS 2C", "huge", 28, options={"A-3": ruling}))[0] == after_two


def test_tb_11_and_tb_13_a_held_ship_stays_down():
    game = play("huge", 40, "next", "2C AS")
    assert (thorn(game), asked(game), game.pending.suggested) == (("deactivated", 0), "next", "end")
    assert "backup" in game.log()
    assert "life support fails" in play("huge", 40, target={"backup": False}).log()


def test_a_6_a_released_ship_restarts_at_its_next_recovery():
    game = play("huge", 40)
    game.rule("release")
    assert (thorn(game), game.pending.suggested) == (("deactivated", 0), "next")
    assert thorn(go(game, "next", None)) == ("free", 7)


def test_tb_12_a_separate_source():
    game = play("huge", 40)
    game.rule("source", value=10)
    assert thorn(game) == ("snared", 10)
    with pytest.raises(IllegalError, match="TB-12"):
        game.rule("source", value=10)
    assert go(game, "next", "2C AS", "break out").pending.roll.modifier == -2
    assert thorn(go(game, 2, "huge", 11)) == ("deactivated", 0)


def test_tb_7_power_plant_damage():
    game = play("huge", 12)
    game.rule("plant", value=20)
    assert thorn(game) == ("free", 15)
    assert thorn(go(game, "next", "AS 2C", "huge", 11)) == ("snared", 4 + 5)
    for power, status in [(5, "free"), (4, "deactivated"), (0, "deactivated")]:
        game = play("huge", 12)
        game.rule("plant", value=power)
        assert thorn(game) == (status, 0)


def test_a_ruling_changes_or_ends_the_roll_that_is_waiting():
    game = play("huge", 15)
    game.rule("set", "thorn", 2, setting="pilot.wounds")
    assert game.pending.roll.modifier == -4
    game.rule("plant", value=14)
    assert (thorn(game), asked(game)) == (("deactivated", 0), "next")
    game.undo()
    game.rule("release", by="crab")
    assert (thorn(game), asked(game)) == (("free", 20), "next")


def test_a_10_rerouting_is_retried_after_failure_and_lasts_after_success():
    game = play("huge", 23, 3, target={"recovery": 0})
    assert (thorn(game), asked(game)) == (("snared", 5), "next")
    assert asked(go(game, "next", "2C AS", "break out")) == "Repair"
    assert asked(go(game, 4, 3, "cease", "next", "3C KS", "break out")) == "Piloting"
    assert "Medical Bay and Repair Shop" in game.log()


def test_tb_45_and_tb_23_break_out_or_jump_but_not_both():
    game = play(*SNARED, "2C AS")
    assert choices(game) == ["break out", "stay", "hold"]
    assert (thorn(go(game, "break out", 4)), game.pending.ship) == (("free", 20), "Crab")


def test_tb_44_a_second_snare_gives_no_roll_and_the_worst_penalty_stands():
    ships = {"attacker": {"beams": "2 huge + medium"}, "target": {"power": 100, "recovery": 100}}
    game = play("medium", 51, 2, "cease", "next", "AS 2C", "2 huge", 51, **ships)
    assert asked(game) == "attack"
    assert go(game, "cease", "break out").pending.roll.modifier == -3
    assert go(game, 1, "next", "KS 3C", "medium", 51, "cease", "break out").pending.roll.modifier == -3


def test_tb_44_each_cannon_fires_once():
    game = play("huge + large", 13, attacker={"beams": "huge + 2 large"})
    assert choices(game) == ["Large at Thorn", "cease"]
    with pytest.raises(IllegalError, match="once"):
        game.answer("huge")


def test_tb_40_a_jump_needs_a_drive_power_and_any_navigator():
    opening = ("huge", 14, "next", "2C AS")
    assert play(*opening, target={"drive": False}).pending.ship == "Crab"
    assert play(*opening, target={"drive_draw": 17}).pending.ship == "Crab"
    assert asked(play(*opening, "jump", target={"drive_draw": 16})) == "Repair"
    game = play(*opening, "jump", target={"navigator": PLAIN})
    assert asked(game) == "Knowledge (Astrogation)"
    assert (thorn(go(game, 3)), game.pending.ship) == (("free", 21), "Crab")


def test_tb_41_towing_and_civilian_beams():
    tug, buoy = (
        {"name": "Tug", "beams": "medium", "civilian": True},
        {"name": "Buoy", "size": "small", "unresisting": True},
    )
    hulk = {"name": "Hulk", "size": "large", "power": 0}
    game = tractor.encounter({"attacker": [tug, CRAB], "target": [THORN, buoy, hulk]})
    assert game.pending.ship == "Crab"
    for name, rule in [("thorn", "TB-41"), ("hulk", "TB-4")]:
        with pytest.raises(IllegalError, match=rule):
            game.rule("tow", name, by="tug")
    game.rule("tow", "buoy", by="tug")
    go(game, "huge at thorn", 15, 2).rule("tow", "thorn", by="crab")
    assert [standing.towed_by for standing in game.state.standings.values()] == ["Crab", "Tug", None]
    assert thorn(go(game, "next", "2C 3C AS 4C 5C", "break out", 4)) == ("free", 20)
    assert game.state.standings["Thorn"].towed_by is None


def test_a_beam_that_holds_one_ship_must_let_go_to_fire_on_another():
    game = tractor.encounter({"attacker": CRAB, "target": [THORN, "orca"]})
    go(game, "huge at thorn", 15, 2, "next", "AS 2C 3C")
    assert choices(game) == ["Huge at Thorn", "cease", "hold"]
    game.rule("release", "thorn")
    assert "Huge at Orca" in choices(game)


def test_a_ship_is_held_until_every_attacker_lets_go():
    game = tractor.encounter({"attacker": [CRAB, CRAB | {"name": "Claw"}], "target": THORN})
    go(game, "huge", 15, 2, "huge", 15).rule("release", by="claw")
    assert thorn(go(game, "next", None)) == ("deactivated", 0)


@pytest.mark.parametrize(("shot", "then"), [(3, None), (4, "8d6"), (7, "8d6"), (8, "8d6+d6"), (16, "8d6+d6")])
def test_tb_52_gunnery(shot, then):
    game = play("huge", attacker={"gunner": PLAIN, "range": "long"})
    assert game.pending.roll.modifier == -4
    assert (go(game, shot).pending.roll and str(game.pending.roll)) == then


def test_tb_30_no_dice_means_no_roll_at_all():
    assert asked(play("huge", attacker={"gunner": PLAIN}, target={"deflector": 8})) == "next"


def test_tb_48_and_tb_49_typed_faces_ace_and_the_wild_die_counts():
    game = play("huge", "6+6+1 1 1 1 1 1 1 1")
    assert thorn(game) == ("snared", 8)
    for wrong in ([8, 3], [9, 1], [3, 3, 3], "x", True, {"faces": 3}, 2.5):
        with pytest.raises(InputError):
            game.answer(wrong)
    assert thorn(go(game, [1, 6, 1])) == ("free", 15)
    assert thorn(play("huge", [6, 6, 1, 1, 1, 1, 1, 1], options={"aces": False})) == ("snared", 10)


def test_tb_51_critical_failure_beats_any_modifier():
    assert thorn(play("huge", 15, [1, 1], target={"handling": 9}))[0] == "snared"
    assert thorn(play("huge", 15, [1, 2], target={"handling": 9}))[0] == "free"
    extra = {"handling": 9, "pilot": "d8 extra"}
    assert thorn(play("huge", 15, "dice 1", target=extra))[0] == "free"
    for confirmation, status in [(1, "snared"), (2, "free")]:
        assert thorn(play("huge", 15, [1], confirmation, target=extra, options={"edition": "swade"}))[0] == status


def test_tb_54_bennies_reroll_and_the_best_is_kept():
    game = play("huge", 5, "yes", 2, attacker={"gunner": "d8"})
    assert (asked(game), game.pending.suggested) == ("benny", "no")
    assert asked(go(game, "yes", 3)) == "damage"
    assert game.state.bennies["Crab's gunner"] == 0


def test_tb_54_whose_bennies():
    kira = {"name": "Kira", "player": True}
    game = play(
        "huge",
        2,
        "yes",
        4,
        "no",
        23,
        attacker={"gunner": "d8 extra"},
        target={"pilot": kira, "engineer": kira},
        players=2,
    )
    assert game.state.bennies == {"Crab's gunner": 0, "Kira": 3, "the GM": 1}
    go(game, 2, "yes", 2, "yes", 4, 1, "yes", 1)
    assert (asked(game), game.state.bennies["the GM"]) == ("next", 1)
    assert play(target={"pilot": kira, "engineer": kira}).state.bennies["the GM"] == 1


def test_tb_58_bennies_by_edition():
    swade, ships = {"edition": "swade"}, {"target": {"pilot": "d8"}}
    assert asked(play("huge", 15, [1, 1], **ships)) == "benny"
    assert asked(play("huge", 15, [1, 1], **ships, options=swade)) == "next"
    assert asked(play("huge", 8, 10, attacker={"gunner": "d8"})) == "next"
    assert asked(play("huge", 8, 10, attacker={"gunner": {"rerolls_damage": True}})) == "benny"
    assert thorn(play("huge", 8, 12, "yes", 10, "no", attacker={"gunner": "d8"}, options=swade)) == ("free", 23)
    assert play("cease", "next", "KS 2C", **ships).pending.ship == "Crab"
    assert asked(play("cease", "next", "KS 2C", "yes", "AS", "no", **ships, options=swade)) == "turn"
    with pytest.raises(IllegalError, match="three actions"):
        play(target={"pilot": {"actions": 4}}, options=swade)


@pytest.mark.parametrize(("edition", "bennies"), [("swex", 3), ("swade", 4)])
def test_tb_58_a_players_joker(edition, bennies):
    game = play("cease", "next", "KS joker", target={"engineer": "d8 player"}, options={"edition": edition}, players=0)
    assert game.state.bennies["Thorn's engineer"] == bennies


@pytest.mark.parametrize("pair", ["AC KS", "10c 9s", "5S 5H", "5 of hearts, 5♦", "5D 5C", "joker AS"])
def test_tb_55_card_order(pair):
    first, second = cards.parse_cards(pair)
    assert play(*SNARED, [first, second]).pending.ship == "Crab"
    assert play(*SNARED, [second, first]).pending.ship == "Thorn"


def test_bad_cards():
    for wrong in ("KS", "KS KS", "KS 1S", "joker joker joker", [[""], ["KS"]], 5):
        with pytest.raises(InputError):
            play(*SNARED, wrong)


def test_tb_55_holding_and_interrupting():
    held = (*SNARED, "2C AS", "hold")
    assert play(*held, "yes", 5, 4).pending.ship == "Thorn"
    game = play(*held, "yes", 4, 4)
    assert game.pending.ship == "Crab"
    assert choices(go(game, "cease")) == choices(play(*held, "no", "cease")) == ["break out", "stay"]


def test_tb_56_jokers():
    game = play(*SNARED, "AS joker", "hold", "yes", "break out")
    assert game.pending.roll.modifier == 0
    assert go(game, 2, "cease").state.discards == ()
    assert play(*SNARED, "AS 2C", "cease", "stay").state.discards == ("AS", "2C")
    game = play("cease", "next", "joker AS", "huge", attacker={"gunner": PLAIN})
    assert (game.pending.roll.modifier, str(go(game, 4).pending.roll)) == (2, "8d6+2")


def test_tb_57_level_headed_and_quick():
    ships = [tractor.Attacker.read(CRAB | edges) for edges in ({}, {"level_headed": True}, {"quick": True})]
    plain, level, quick = ([cards.deal(ship, SeededDice(seed), ["AS"], []) for seed in range(200)] for ship in ships)
    assert ({len(hand) for hand in plain}, {len(set(hand)) for hand in level}) == ({1}, {2})
    assert min((hand[-1] for hand in quick), key=cards.DECK.index)[0] == "6"
    assert ["AS"] not in plain
    assert play(*SNARED, [["2C", "AS"], ["KS"]]).pending.ship == "Crab"


def test_the_question_spells_out_its_modifiers():
    question = play("huge", 15, target={"deflector": 1}).pending.to_json()
    assert question["roll"]["sides"] == [8, 6]
    assert question["roll"]["modifiers"] == [
        {"reason": "deflector", "value": 1, "rule": "TB-28"},
        {"reason": "larger beam", "value": -2, "rule": "TB-15"},
    ]


def test_the_suggestion_follows_the_goal():
    def suggested(goal):
        attacker = {"preset": "interdiction-vessel", "goal": goal}
        return tractor.encounter({"attacker": attacker, "target": "hypercruiser"}).pending.suggested

    assert suggested("deactivate") == "Large + Medium at HyperCruiser"
    assert suggested("snare").startswith("2 Large")


def test_undo_meets_the_same_dice_and_reaches_the_start():
    game = tractor.encounter(SAMPLES / "blockade.toml", seed=5)
    opening = game.log()
    game.play(4)
    story = game.log()
    while game.can_undo():
        game.undo()
    assert game.log() == opening
    game.play(4)
    assert game.log() == story


RULINGS = [("release", None), ("tow", None), ("plant", 9), ("plant", 0), ("source", 12)]


@given(st.integers(0, 10**6), st.sampled_from(["swex", "swade"]))
def test_random_play_keeps_the_invariants_and_survives_saving(seed, edition):
    scenario = tractor.scenario(SAMPLES / "blockade.toml")
    game, dice = tractor.encounter(scenario.but(options={"edition": edition}), seed=seed), SeededDice(seed)

    def pick(things):
        return list(things)[dice.face(len(things)) - 1]

    for _ in range(50):
        if not game.pending:
            break
        before = game.events
        if dice.face(6) == 1:
            ruling, value = pick(RULINGS)
            try:
                game.rule(ruling, pick(game.state.targets), value, by=pick(game.state.attackers))
            except IllegalError:
                assert game.events == before
        else:
            game.answer("next" if game.pending.kind == "next" else pick(choices(game) or [None]))
        assert game.events[: len(before)] == before
        for standing in game.state.standings.values():
            assert 0 <= standing.available <= standing.power
            assert standing.status == "deactivated" or bool(standing.holds) == (standing.status == "snared")
        assert min(game.state.bennies.values()) >= 0
    resumed = tractor.Encounter.from_json(json.loads(json.dumps(game.to_json())))
    assert (resumed.log(), resumed.state, str(resumed.pending)) == (game.log(), game.state, str(game.pending))


def test_a_version_1_save_opens_whole():
    game = tractor.load(SAMPLES / "saved-v1.json")
    assert (thorn(game), asked(game), game.state.round) == (("snared", 20), "Piloting", 2)
    assert game.pending.roll.modifier == -3
    assert thorn(go(game, 4)) == ("free", 20)


def test_old_rounds_are_told_not_replayed_and_a_stale_answer_is_asked_again():
    saved = play(*SNARED, "2C AS", "break out").to_json()
    saved["rounds"][0]["events"][0]["text"] = "As it was told."
    saved["rounds"][1]["answers"][1]["value"] = "teleport"
    game = tractor.Encounter.from_json(saved)
    assert "As it was told." in game.log()
    assert asked(game) == "turn"


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved.update(version=3),
        lambda saved: saved.update(rounds=[]),
        lambda saved: saved.pop("scenario"),
        lambda saved: saved["rounds"][1]["start"].update(standings={}),
        lambda saved: saved["rounds"][1]["start"]["standings"]["Thorn"].update(drain=29),
    ],
)
def test_a_damaged_save_is_refused(damage):
    saved = play(*SNARED).to_json()
    damage(saved)
    with pytest.raises(MalformedError):
        tractor.Encounter.from_json(saved)


def test_tb_44_the_worst_of_several_attackers_beams_stands():
    game = tractor.encounter({"attacker": [CRAB, {"name": "Claw", "beams": "large"}], "target": THORN | {"power": 60}})
    go(game, "huge", 31, 2, "cease", "next", "2C KS 3C", "large", 31, "break out")
    assert game.pending.roll.modifier == -2
    game.rule("release", by="crab")
    assert game.pending.roll.modifier == -1


def test_tb_26_recovery_stops_at_max():
    assert thorn(play("huge", 8, target={"recovery": 50})) == ("free", 28)


def test_tb_56_a_joker_helps_the_whole_crew():
    game = play("huge", 28, "next", "AS joker", "break out", target={"services": 5})
    assert (asked(game), game.pending.roll.modifier) == ("Repair", 2)


@pytest.mark.parametrize(("civilian", "status"), [(False, "deactivated"), (True, "free")])
def test_tb_11_only_a_military_tow_keeps_a_ship_down(civilian, status):
    game = tractor.encounter(
        {"attacker": [CRAB, {"name": "Tug", "beams": "large", "civilian": civilian}], "target": THORN}
    )
    go(game, "huge", 40).rule("tow", by="tug")
    game.rule("release", by="crab")
    assert thorn(go(game, "next", "2C 3C 4C"))[0] == status


def test_settings_changed_in_play():
    kira = {"name": "Kira"}
    game = play(attacker={"beams": "huge + medium", "gunner": "d8"}, target={"pilot": kira, "engineer": kira})
    for setting, value in [("plan", "huge + medium"), ("power", -3), ("pilot.wounds", 9), ("navigator.wounds", 1)]:
        with pytest.raises(InputError):
            game.rule("set", value=value, setting=setting)
    game.rule("set", value=2, setting="pilot.wounds")
    game.rule("set", value="medium", setting="range")
    assert go(game, "huge").pending.roll.modifier == -2
    game.rule("set", value="None", setting="gunner")
    assert (asked(go(game, 23)), game.pending.roll.modifier) == ("Repair", -2)


def test_automatic_play_can_leave_the_prize_to_be_towed():
    game = play("huge", 23)
    game.play(may_end=False)
    assert (asked(game), game.pending.suggested) == ("next", "end")


BUSY = PLAIN | {"actions": 2}


def test_tb_57_extra_actions_touch_repair_on_the_ships_turn_only():
    game = play("huge", 23, target={"engineer": BUSY, "recovery": 0})
    assert (asked(game), game.pending.roll.modifier) == ("Repair", 0)
    go(game, 2, "next", "2C AS", "break out")
    assert (asked(game), game.pending.roll.modifier) == ("Repair", -2)


def test_tb_56_a_joker_helps_the_navigator():
    game = play("huge", 8, "next", "2C joker", "jump", target={"navigator": PLAIN})
    assert game.pending.roll.modifier == 2


@pytest.mark.parametrize(("total", "confirmed"), [(1, True), (2, False)])
def test_tb_58_only_an_extras_one_is_confirmed(total, confirmed):
    game = play("huge", total, attacker={"gunner": "d8 extra"}, options={"edition": "swade"})
    assert asked(game) == ("to confirm a critical failure" if confirmed else "next")


def test_tb_55_agility_takes_no_bonus_of_the_post_and_a_tie_needs_no_benny():
    pilot = {"die": "d8", "modifier": 3}
    game = play("huge", 8, "next", "AS 2C", "hold", "yes", 5, target={"pilot": pilot})
    assert (asked(game), game.pending.roll.modifier) == ("Agility", 0)
    assert asked(go(game, 5)) == "turn"


def test_tb_40_play_is_advised_to_end_once_a_free_ship_can_never_jump():
    idle = {"civilian": True}
    assert play(attacker=idle, target={"power": 6}).pending.suggested == "next"
    assert play(attacker=idle, target={"power": 5}).pending.suggested == "end"


def test_odds_before_the_cards_are_dealt_are_those_of_the_round_to_come():
    game = play("huge", 8)
    before = game.odds().best.rounds
    assert go(game, "next").odds().best.rounds == before


def test_a_3_a_fresh_ship_has_taken_nothing_this_round():
    assert thorn(play("huge", 28, options={"A-3": "round"}))[0] == "snared"


def test_tb_41_the_largest_free_beam_tows():
    game = play("huge", 29, attacker={"beams": "huge, small"})
    game.rule("tow")
    assert game.state.standings["Thorn"].towed_by == "Crab"


def test_rulings_that_would_rewrite_the_start_or_overflow_are_refused():
    with pytest.raises(IllegalError, match="mid-encounter"):
        play().rule("set", "Thorn", True, setting="snared")
    with pytest.raises(InputError):
        play().rule("plant", "Thorn", "9" * 5000)


@pytest.mark.parametrize(("goal", "group"), [("deactivate", "Huge"), ("snare", "4 Huge")])
def test_with_no_time_for_the_odds_the_suggestion_goes_by_mean_damage(monkeypatch, goal, group):
    monkeypatch.setattr("prizecrew.tractor.tactics.QUICK_SECONDS", 0)
    assert play(attacker={"beams": "4 huge", "goal": goal}).pending.suggested == f"{group} at Thorn"


def test_playing_unasked_stops_after_the_rounds_that_were_asked_for():
    game = tractor.encounter({"attacker": {"beams": "small"}, "target": {"size": "small", "power": 900}}, seed=1)
    for rounds, last in [(3, 3), (1, 4), (2, 6)]:
        game.play(rounds)
        assert (game.state.round, game.pending.kind) == (last, "next")
