"""Our rulings for a whole scene."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from prizecrew.api import tractor
from prizecrew.errors import AmbiguousError, IllegalError, InputError, LimitError, MalformedError

SAMPLES = Path(__file__).with_name("samples")
PLAIN = {"die": "d8", "bennies": 0}
HULL = {"size": "medium", "power": 28, "pilot": PLAIN, "engineer": PLAIN}
NAVY = HULL | {"name": "Navy", "side": "law", "beams": "large"}
THORN = HULL | {"name": "Thorn", "side": "party", "beams": "medium", "essential": 5}
ALLY = HULL | {"name": "Ally", "side": "Party", "beams": "huge"}
# Round 1 leaves the Thorn snared and recovering to 20 Power.
SNARED = ("large at thorn", 15, 2, "next")


def play(*answers, ships=(NAVY, THORN, ALLY), **scenario):
    return go(tractor.encounter({"ship": ships, **scenario}, seed=1), *answers)


def go(game, *answers):
    for answer in answers:
        game.answer(answer)
    return game


def now(game, name):
    ship = game.summary()["ships"][name]
    return ship["state"], ship["power"]


def asked(game):
    return game.pending.ship, game.pending.roll.name if game.pending.roll else game.pending.kind


def choices(game):
    return [choice.id for choice in game.pending.choices]


def test_s_1_a_ship_fires_only_on_other_sides():
    game = play(*SNARED, "2C 3C AS")
    assert choices(game) == ["Huge at Navy", "cease", "hold"]
    with pytest.raises(IllegalError, match="own side"):
        game.answer("huge at thorn")


def test_s_1_either_heading_takes_every_key_and_sides_have_defaults():
    scenario = tractor.scenario({"attacker": HULL | {"beams": "large"}, "target": HULL | {"beams": "small"}})
    assert [ship.side for ship in scenario.ships] == ["attackers", "targets"]
    scenario = tractor.scenario({"ship": [{"beams": "large"}, HULL, HULL | {"beams": "small"}]})
    assert [ship.side for ship in scenario.ships] == ["attackers", "targets", "Ship 3"]


def test_s_2_one_side_opens_fire():
    assert asked(play("cease")) == (None, "next")
    assert asked(play(opens="PARTY")) == ("Thorn", "attack")
    assert asked(play(round=2)) == (None, "cards")


def test_s_3_and_s_4_a_snared_ship_fires_and_then_tries_to_break_out():
    game = play(*SNARED, "2C AS 3C", "medium", 5)
    assert (now(game, "Navy"), choices(game)) == (("free", 23), ["break out", "stay"])


def test_the_players_can_tractor_their_pursuer():
    game = play(*SNARED, "2C AS 3C", "medium", 15, 2)
    assert (now(game, "Navy")[0], now(game, "Thorn")[0]) == ("snared", "snared")


@pytest.mark.parametrize(("damage", "draw", "fires"), [(23, 0, True), (24, 0, False), (23, 1, False)])
def test_s_4_beams_need_the_essential_power(damage, draw, fires):
    game = play("large", damage, ships=(NAVY, THORN | {"recovery": 0, "beam_draw": draw, "unresisting": True}))
    go(game, "next", "2C AS")
    assert (game.pending.ship == "Thorn", "beams are silent" in game.log()) == (fires, not fires)


def test_s_4_a_drained_ship_keeps_its_hold_and_a_snared_one_drops_its_tow():
    game = play(*SNARED, "2C 3C AS")
    game.rule("tow", "thorn")
    go(game, "huge", 28)
    thorn = game.state.standings["Thorn"]
    assert (now(game, "Navy"), thorn.status, thorn.towed_by) == (("snared", 0), "snared", None)


def test_s_5_an_ally_frees_a_snared_ship_by_shutting_down_its_captor():
    game = play(*SNARED, "2C 3C AS")
    assert game.pending.suggested == "Huge at Navy"
    assert go(game, "huge", 29).state.status("Thorn") == "free"
    assert "Navy is deactivated, so its beam leaves Thorn: it is free. (S-5)" in game.log()


def test_s_5_a_deactivated_ship_restarts_at_the_recovery_after_its_captor_falls():
    game = play("large at thorn", 29, "next", "2C 3C AS", "huge", 29)
    assert (now(game, "Thorn"), now(game, "Navy")) == (("free", 7), ("deactivated", 0))


@pytest.mark.parametrize(
    "ruling",
    [
        lambda game: game.remove("navy"),
        lambda game: game.rule("plant", "navy", 0),
        lambda game: game.rule("drain", "navy", 29),
        lambda game: game.edit("navy", side="party"),
        lambda game: game.edit("navy", beams="none"),
        lambda game: game.edit("navy", beams="small"),
        lambda game: game.edit("navy", civilian=True),
    ],
)
def test_s_5_every_way_that_a_hold_lapses(ruling):
    ruling(game := play(*SNARED))
    assert now(game, "Thorn") == ("free", 20)
    game.undo()
    assert now(game, "Thorn") == ("snared", 20)


def test_s_5_a_ship_that_jumps_lets_go():
    game = play(*SNARED, "AS 2C 3C", "cease", ships=(NAVY | {"drive": True}, THORN, ALLY))
    assert game.pending.suggested == "stay"
    assert go(game, "jump").state.status("Thorn") == "free"


BUOYS = [{"name": name, "size": "small", "unresisting": True} for name in "XYZ"]


@pytest.mark.parametrize("civilian", [False, True])
def test_s_6_one_cannon_tows_one_ship(civilian):
    game = play(ships=[{"name": "Tug", "beams": "large, small", "civilian": civilian}, *BUOYS])
    game.rule("tow", "x")
    assert game.ready("Tug", "Z") == (tractor.Size.LARGE,)
    game.rule("tow", "y")
    with pytest.raises(IllegalError, match="holds or tows another ship"):
        game.rule("tow", "z")
    game.rule("release", "x")
    game.rule("tow", "z")


def test_s_6_a_friends_tow_does_not_keep_a_ship_down():
    game = play("large at thorn", 29)
    game.rule("tow", "thorn", by="ally")
    game.rule("release", by="navy")
    assert now(go(game, "next", "AS 2C 3C", "cease"), "Thorn") == ("free", 7)


def test_letting_go_means_the_ship_that_is_held_and_whoever_holds_it():
    game = play(*SNARED)
    assert game.rule("release")[0].text == "Thorn is let go by Navy: it is free."
    with pytest.raises(IllegalError, match="no beam is holding any ship"):
        game.rule("release")


def test_s_7_a_ship_that_joins_is_dealt_in_or_acts_last():
    game = play(*SNARED, ships=(NAVY, THORN))
    game.add(ALLY)
    assert str(game.pending) == "Action cards for Navy, Thorn, Ally"
    go(game, "AS KS QS").add({"name": "Late", "side": "law", "beams": "large"})
    assert asked(go(game, "cease", "cease", "stay", "cease")) == ("Late", "attack")
    with pytest.raises(AmbiguousError, match="already named"):
        game.add(ALLY | {"name": "ally"})


@pytest.mark.parametrize("name", ["navy", "thorn"])
@pytest.mark.parametrize("answers", range(4))
def test_s_7_a_ship_can_be_removed_whatever_is_waiting(name, answers):
    game = play(*SNARED[:answers])
    game.remove(name)
    assert not game.pending.roll
    game.play(2)
    assert name.title() not in game.state.ships


def test_s_7_a_ship_that_joins_no_side_is_said_to_be_everyones_enemy():
    assert "enemy of every other ship" in play().add({"name": "Picket", "beams": "large"})[0].text
    assert "enemy" not in play().add({"name": "Picket", "beams": "large", "side": "LAW"})[0].text


def test_s_7_a_ship_and_its_people_are_changed_in_one_ruling():
    game = play()
    game.edit("thorn", deflector=1, gunner="d6", **{"Pilot.die": "d12", "pilot.wounds": 1, "gunner.modifier": 2})
    ship = game.ship("thorn")
    assert (ship.deflector, ship.pilot.in_full(), ship.gunner.modifier) == (1, "d12 Wild Card, 1 wound", 2)
    for setting in ("pilto.die", "pilot.dye", "power.die", "navigator.die", "pilot."):
        with pytest.raises(MalformedError):
            game.edit("thorn", deflector=2, **{setting: "d4"})


def test_s_7_at_most_twenty_ships():
    with pytest.raises(LimitError, match="at most 20"):
        play(ships=[HULL] * 20).add(ALLY)


def test_s_7_a_ship_gains_beams_or_power_in_mid_scene():
    game = tractor.encounter("ex-1")
    go(game, "huge", 10).edit("thorn", beams="2 huge", gunner="d6")
    game.edit("crab", size="huge", power=90)
    assert "2 Huge at Star Crab" in choices(go(game, "next", "2C AS"))


def test_s_7_a_renamed_ship_keeps_its_place_its_hold_and_its_bennies():
    game = play(*SNARED, "AS 2C 3C", ships=(NAVY | {"pilot": "d8"}, THORN, ALLY))
    game.rule("bennies", "navy's pilot", 7)
    game.edit("navy", name="Vigilant")
    summary = game.summary()
    assert (asked(game), summary["targets"]["Thorn"]["held_by"]) == (("Vigilant", "attack"), ["Vigilant"])
    assert (summary["bennies"]["Vigilant's pilot"], summary["cards"]["Vigilant"]) == (7, "AS")
    with pytest.raises(IllegalError, match="between attacks"):
        go(game, "large at thorn").edit("thorn", name="Briar")


def test_s_8_another_weapon_drains_but_neither_snares_nor_holds():
    game = play()
    game.rule("drain", "thorn", 20)
    assert now(game, "Thorn") == ("free", 8)
    game.rule("drain", "thorn", "-3")
    assert now(game, "Thorn") == ("free", 11)
    game.rule("drain", "thorn", 12)
    assert now(game, "Thorn") == ("deactivated", 0)
    assert now(go(game, "cease"), "Thorn") == ("free", 7)


@pytest.mark.parametrize(
    ("edition", "spirit", "shaken", "acts"),
    [("swex", 3, True, False), ("swex", 4, False, False), ("swex", 8, False, True), ("swade", 4, False, True)],
)
def test_s_9_shaken(edition, spirit, shaken, acts):
    game = play(*SNARED, ships=(NAVY, THORN | {"beams": "none"}), options={"edition": edition})
    game.rule("shaken", "thorn", setting="pilot")
    assert asked(go(game, "2C AS")) == ("Thorn", "Spirit")
    assert (bool(go(game, spirit).state.shaken), game.pending.ship == "Thorn") == (shaken, acts)


def test_s_9_a_benny_ends_it_and_the_free_attempt_is_no_action():
    game = play(ships=(NAVY, THORN | {"beams": "none", "pilot": {"name": "Kira"}}))
    game.rule("shaken", "kira")
    assert asked(go(game, "large", 15)) == ("Thorn", "Piloting")
    assert choices(go(game, 2, "no", "next", "2C AS", 2, "yes"))[0] == "break out"


def test_s_9_a_shaken_gunner_does_not_fire():
    game = play("cease", "next", ships=(NAVY, THORN))
    game.rule("shaken", "navy", setting="gunner")
    assert asked(go(game, "AS 2C", 2)) == ("Thorn", "attack")


def test_s_10_wounds_of_ships_and_people():
    game = play("large at thorn", 15, ships=(NAVY, THORN | {"pilot": PLAIN | {"name": "Kira"}}))
    game.rule("wounds", "thorn", 2)
    game.rule("wounds", "kira", 1)
    assert {each.reason: each.value for each in game.pending.roll.modifiers} == {
        "larger beam": -1,
        "ship's wounds": -2,
        "wounds": -1,
    }


def chase(*answers, band="long", others=()):
    ships = (NAVY | {"range": band, "gunner": PLAIN}, THORN | {"beams": "none", "handling": 1}, *others)
    return play(*answers, ships=ships, round=2, options={"range_rolls": True})


def test_s_11_is_an_option():
    game = play("2C AS", ships=(NAVY, THORN | {"beams": "none"}), round=2)
    assert (asked(game), chase("2C AS").pending.suggested) == (("Navy", "attack"), "open")
    assert "range_rolls = true (S-11)" in chase().log()


@pytest.mark.parametrize(("rolls", "band"), [((5, 4), "long"), ((5, 5), "medium"), ((3,), "medium")])
def test_s_11_opening_takes_a_success_that_beats_the_pursuer(rolls, band):
    game = chase("2C AS", "open", band="medium")
    assert game.pending.roll.modifier == 1
    assert go(game, *rolls).state.band("Navy", "Thorn") == band


def test_s_11_a_ship_may_close_before_it_fires():
    game = chase("AS 2C")
    assert (game.pending.suggested, choices(game)[-1]) == ("close on Thorn", "fire first")
    assert go(game, "close", 6, 2, "large").pending.roll.modifier == -2
    assert choices(chase("AS 2C", "fire first", "cease")) == ["close on Thorn", "stay"]


def test_s_12_a_ship_escapes_once_it_is_beyond_long_range_of_every_enemy():
    assert now(chase("2C AS", "open", 6, 2), "Thorn")[0] == "escaped"
    game = chase("2C AS 3C", "open", 6, 2, 7, others=[{"name": "Picket", "side": "law", "beams": "large"}])
    assert (now(game, "Thorn")[0], game.state.in_reach("Navy")) == ("free", [])
    game.rule("range", "thorn", "beyond", by="picket")
    assert now(game, "Thorn")[0] == "escaped"


def test_range_can_be_set_on_a_target_too():
    game = play("large at thorn", ships=(NAVY | {"gunner": PLAIN, "range": "medium"}, THORN))
    for band, modifier in [("long", -4), ("short", 0)]:
        game.rule("set", "thorn", band, setting="range")
        assert game.pending.roll.modifier == modifier


@pytest.mark.parametrize(
    ("text", "result", "told"),
    [
        ("d8", [3, 5], "d8 and Wild Die: [3, 5] total 5, a success."),
        ("s8", "8 1 2", "[8+1, 2] total 9, a success with a raise."),
        ("d6 extra -2", [5], "d6 at -2 (-2 by the GM): [5] total 3, a failure."),
        ("Kira's Notice, D10+1 vs 6", 14, "Kira's Notice, d10 and Wild Die at +1 (+1 by the GM) against 6: total 14"),
        ("s4w10+9", [1, 1], "d4 and a d10 Wild Die at +9 (+9 by the GM): [1, 1] total 10, a critical failure."),
        ("e12", 12, "d12: total 12, a success with 2 raises."),
    ],
)
def test_any_trait_roll_goes_in_the_log(text, result, told):
    game = play()
    assert told in game.roll(text, {"faces": result} if isinstance(result, list) else result)[0].text
    assert asked(game) == ("Navy", "attack")


@pytest.mark.parametrize("text", ["", "d7", "2d6", "d8 d6", "s8 extra", "d8 3", "notice"])
def test_what_is_not_a_trait_roll(text):
    with pytest.raises(MalformedError):
        play().roll(text)


def test_rolls_and_notes_are_saved_and_undo_meets_the_same_dice():
    game = play()
    game.note("They hail us.", "navy")
    rolled = [game.roll("d12")[0].text for _ in range(5)]
    game.undo()
    assert (game.roll("d12")[0].text, len(set(rolled)) > 1) == (rolled[-1], True)
    opened = tractor.Encounter.imported(json.loads(json.dumps(game.to_json())))
    assert (opened.events, opened.summary()["notes"]) == (game.events, ["Round 1. Note on Navy: They hail us."])


def test_s_13_pressing_enter_does_not_empty_the_purses_on_the_first_shots():
    gunner = {"preset": "interdiction-vessel", "gunner": "d6", "range": "long"}
    game, spent = tractor.encounter({"attacker": gunner, "target": "jagged-thorn", "players": 3}), 0
    while game.pending.kind != "next":
        spent += game.pending.suggested == "yes"
        game.answer(1 if game.pending.roll else None)
    assert spent <= 2


def test_s_13_a_benny_is_suggested_where_it_matters_and_not_where_it_does_not():
    game = go(tractor.encounter("ex-1"), "huge", 15, 2)
    assert (game.pending.suggested, "S-13" in game.pending.to_json()["why"]) == ("yes", True)
    for power, suggested in [(28, "yes"), (200, "no"), (900, "no")]:
        ships = ({"beams": "huge", "gunner": "d8"}, HULL | {"power": power, "drive": True})
        assert play("huge", 2, ships=ships).pending.suggested == suggested


def test_s_13_what_a_benny_is_said_to_be_worth_is_what_the_odds_say():
    game = go(tractor.encounter("ex-1"), "huge", 15, 2)
    said, caught = game.pending.explain(), []
    for answers in (["no"], ["yes", 9]):
        end = go(game, *answers).odds(rounds=1).best.rounds[0]
        caught.append(end.snared + end.deactivated)
        for _ in answers:
            game.undo()
    assert f"by {int(100 * 23 / 48 * (caught[0] - caught[1]))} in 100" in said


def test_a_released_save_keeps_the_tows_that_one_beam_made():
    game = tractor.load(SAMPLES / "towing-v1.json")
    assert ([each["towed_by"] for each in game.summary()["targets"].values()], game.notices) == (["Tug"] * 3, [])
    assert tractor.Encounter.from_json(game.to_json()).log() == game.log()


def random_ship(luck, name):
    crew = {"die": luck.choice(["d4", "d8", "d12"]), "wild_card": luck.random() < 0.7}
    hull = {"size": luck.choice(["small", "medium"]), "power": luck.randint(8, 60), "essential": luck.randint(0, 6)}
    hull |= {"services": luck.randint(0, 4), "drive": luck.random() < 0.3, "pilot": crew}
    beams = {"beams": luck.choice(["medium", "2 medium", "large, small"]), "gunner": luck.choice([crew, None])}
    return {"name": name, "side": luck.choice("abc")} | luck.choice([hull, beams, hull | beams, hull | beams])


def meddle(game, luck, number):
    name, other = (luck.choice(list(game.state.present)) for _ in range(2))
    fields = {"beams": luck.choice(["none", "large"]), "power": luck.randint(0, 50), "side": luck.choice("abc")}
    fields |= {"recovery": luck.choice([0, 50]), "name": f"R{number}", "drain": luck.randint(0, 30), "gunner": "none"}
    luck.choice(
        [
            lambda: game.add(random_ship(luck, f"N{number}") | {"snared": luck.random() < 0.2}),
            lambda: game.remove(name),
            lambda: game.edit(name, **dict(luck.sample(sorted(fields.items()), luck.randint(1, 2)))),
            lambda: game.edit(name, size="small", power=20),
            lambda: game.rule(luck.choice(["plant", "drain", "source"]), name, luck.randint(-5, 40)),
            lambda: game.rule(luck.choice(["tow", "release"]), name, by=other),
            lambda: game.rule(luck.choice(["shaken", "unshaken", "wounds"]), name, 1),
            lambda: game.rule("range", name, luck.choice(["short", "long", "beyond"]), by=luck.choice([other, None])),
            lambda: game.roll("d8"),
        ]
    )()


def power_by_the_log(events, maximum, available):
    """A ship's Power after these events of its own, by sums that share nothing with the referee."""
    for event in events:
        if event.kind in ("drain", "other drain"):
            available = max(0, min(maximum, available - event.facts["damage"]))
        elif event.kind == "recovery":
            available += event.facts["regained"]
        elif event.kind == "plant":
            available = 0 if "deactivated" in event.text else max(0, available + event.facts["power"] - maximum)
            maximum = event.facts["power"]
        elif event.kind == "source":
            maximum = available = event.facts["power"]
        elif event.kind == "deactivated":
            available = 0
    return maximum, available


def check_holds(state):
    for name, standing in state.standings.items():
        assert 0 <= standing.available <= standing.power
        assert standing.status == "deactivated" or bool(standing.holds) == (standing.status == "snared")
        assert all(state.running(holder) for holder in standing.holders)
        assert all(state.hostile(name, hold.attacker) for hold in standing.holds)
    assert min(state.bennies.values()) >= 0


@pytest.mark.parametrize("seed", range(40))
def test_power_adds_up_after_every_step_of_a_random_scene_with_edits_and_undo(seed):
    luck = random.Random(seed)
    options = {
        "range_rolls": seed % 2,
        "edition": luck.choice(["swex", "swade"]),
        "A-3": luck.choice(["drain", "round"]),
    }
    ships = [random_ship(luck, name) | HULL for name in "AB"] + [random_ship(luck, name) for name in "CD"]
    game, earlier = tractor.encounter({"ship": ships, "options": options}, seed=seed), []
    for number in range(70):
        before, events, saved = game.state.copy(), game.events, (game.log(), str(game.pending))
        if earlier and (not game.pending or luck.random() < 0.12):
            game.undo()
            assert (game.log(), str(game.pending)) == earlier.pop()
            continue
        if luck.random() < 0.3:
            try:
                meddle(game, luck, number)
            except InputError:
                assert (game.log(), str(game.pending)) == saved
                continue
        else:
            game.answer("next" if game.pending.kind == "next" else luck.choice([*choices(game), None]))
        earlier.append(saved)
        assert game.events[: len(events)] == events
        for name in before.targets.keys() & game.state.targets.keys():
            was, after = before.standings[name], game.state.standings[name]
            own = [event for event in game.events[len(events) :] if event.ship == name]
            assert (after.power, after.available) == power_by_the_log(own, was.power, was.available)
        check_holds(game.state)
        if number % 10 == 9:
            with suppress(IllegalError):
                for rounds in game.scene_odds(rounds=2, bennies="advised", seconds=0.01).ships.values():
                    assert sum(rounds[-1]) == pytest.approx(1)
    resumed = tractor.Encounter.from_json(json.loads(json.dumps(game.to_json())))
    assert (resumed.log(), resumed.state, str(resumed.pending)) == (game.log(), game.state, str(game.pending))
