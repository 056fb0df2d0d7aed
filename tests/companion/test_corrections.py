"""The umpire's corrections, Play on, and the reasons given for refusing split fire."""

import json
import random
from pathlib import Path

import pytest
from companion_games import finish, random_action, reopened, ship

from prizecrew.api.companion import Companion, companion
from prizecrew.errors import InputError
from prizecrew.fullthrust.companion import corrections
from prizecrew.fullthrust.state.ship import JUMPING_NAMES, STATUS_NAMES
from prizecrew.fullthrust.systems.flight import NEVER

ENDED = Path(__file__).with_name("samples") / "game-1-over.json"
CRIPPLED = {"main drive": "needled", "FTL drive": "needled"}
OPTIONS = [None, "ship_fire=simultaneous, fleet_morale=off", "table_edge=may_return, emp_grouping=per_turn"]


def status(game, name):
    return STATUS_NAMES[game.ship(name).status]


def fighters(game):
    return [group.count for group in game.battle.groups]


def tried(game, action, fields):
    try:
        game.do(action, **fields)
    except InputError:
        return False
    finish(game)
    return True


def played(game):
    return [step for step in game.this_turn() if not step.do.startswith("correct")]


def games_in_progress(seed):
    """One game, after each action of many."""
    game = companion("ettin, troll, gargoyle", "bonaparte, roma, jerez", options=OPTIONS[seed % 3], seed=seed)
    luck = random.Random(seed)
    for _ in range(150):
        if tried(game, *(("correct_game", {"play_on": True}) if game.battle.over else random_action(game, luck))):
            yield game, luck


def random_correction(game, luck):
    """Its action, its subject, some marks, and those marks as they are now."""
    battle, sort = game.battle, luck.choice(["ship"] * 4 + ["group"] * 2 + ["game"])
    if sort == "game":
        subject, now = {}, {"turn": battle.turn, "initiative": battle.initiative}
        now["options"] = {"emp_cap": game.options.emp_cap}
        new = {"turn": luck.randint(1, 9), "initiative": luck.randrange(2), "options": {"emp_cap": luck.randint(1, 6)}}
    elif sort == "group":
        group = luck.choice(battle.groups)
        subject, now = {"group": group.index}, corrections.group_marks(group)
        new = {"fighters": luck.choice([0, 0, 3]), "endurance": 1, "flying": not group.flying, "ready_in_turn": 7}
    else:
        one = luck.choice(battle.ships)
        subject, now = {"ship": one.index}, corrections.ship_marks(battle, one)
        systems = corrections.correctable(battle, one)
        labels = luck.sample([label for label in systems if now["systems"][label] != "working"] + [*systems][:3], 2)
        labels += luck.sample([*systems], 2)
        now["systems"] = {label: now["systems"][label] for label in labels}
        new = {"hull": luck.choice([0, 0, 5]), "armour": 0, "status": luck.choice(corrections.STATUSES)}
        new |= {"fired": not one.has_fired, "rolled": True, "ftl": luck.choice(JUMPING_NAMES)}
        new["systems"] = {label: luck.choice(corrections.states_for(systems[label])) for label in labels}
    keys = luck.sample(sorted(new), luck.choice([1, 1, 2]))
    return f"correct_{sort}", subject | {key: new[key] for key in keys}, subject | {key: now[key] for key in keys}


@pytest.mark.parametrize("seed", range(3))
def test_a_correction_and_then_its_inverse_restore_the_position(seed):
    checked = 0
    for game, luck in games_in_progress(seed):
        made = []
        for _ in range(2):
            action, fields, inverse = random_correction(game, luck)
            before = game.position, played(game)
            if tried(game, action, fields):
                made.append((action, inverse, before))
        for action, inverse, before in reversed(made):
            game.do(action, **inverse)
            assert (game.pending, game.position, played(game)) == (None, *before), (action, inverse)
            checked += 1
    assert checked > 30
    assert reopened(game).position == game.position


def countdowns(battle):
    def left(turn):
        return turn if turn == NEVER else max(0, turn - battle.turn)

    ships = [(left(each.life_support_ends), left(each.due_in_turn), each.turns_out_of_control) for each in battle.ships]
    return ships, [left(group.ready_in_turn) for group in battle.groups]


@pytest.mark.parametrize("seed", range(3))
def test_a_change_of_turn_leaves_nothing_of_another_turn_behind(seed):
    checked = 0
    for game, luck in games_in_progress(seed):
        before = countdowns(game.battle)
        if not tried(game, "correct_game", {"turn": max(1, game.battle.turn + luck.choice([-3, -1, -1, 1]))}):
            continue
        battle = game.battle
        assert (game.this_turn(), countdowns(battle)) == ([], before)
        assert not any(each.has_fired or each.failures_waiting or each.emp_pooled for each in battle.friends(0))
        assert {system.fired_in_turn for each in battle.ships for system in each.systems} == {-1}
        assert not any(group.landed_in_turn or group.fought for group in battle.groups)
        checked += 1
        game.cancel()
    assert checked > 10


def test_a_ship_fires_again_in_a_turn_that_is_set_back():
    game = companion("gargoyle", "roma", seed=1)
    for _ in range(2):
        assert tried(game, "fire", {"ship": 0, "shots": [{"target": 1, "range": 20}]})
        assert tried(game, "end_turn", {})
        game.do("correct_game", turn=1)
    assert sum(event["event"] == "fired" for step in game.steps for event in step.events) == 4


def test_a_carrier_that_is_brought_back_has_the_fighters_that_were_lost_with_it():
    game = companion("ettin, 2 ogre", "roma", seed=1)
    game.do("correct_group", group=0, fighters=4)
    game.do("correct_group", group=1, fighters=0)
    game.do("correct_ship", ship="ettin", hull=0)
    game.do("end_turn")
    assert fighters(game) == [0, 0, 0]
    step = game.do("correct_ship", ship="ettin", hull=20)
    assert fighters(game) == [4, 0, 6]
    assert "fighters aboard 10 (was 0)" in step.note
    game.do("correct_group", group=2, fighters=0)
    game.do("damage", ship="ettin", points=99)
    game.do("correct_ship", ship="ettin", hull=1)
    assert fighters(game) == [4, 0, 0]


def test_a_group_that_will_never_fly_again_can_be_set_back_to_that():
    game = companion("ettin", "roma")
    game.do("correct_group", group=0, ready_in_turn=NEVER)
    game.do("correct_game", turn=5)
    assert game.battle.groups[0].ready_in_turn == NEVER


def test_a_note_gives_options_and_sides_in_words():
    step = companion("troll", "roma").do("correct_game", initiative=1, options={"aft_fire": "when_not_thrusting"})
    assert step.note == (
        "The umpire corrects the game: initiative FSE (was ORC), Fire into the aft arc: when not thrusting (was never)."
    )


def ended():
    game = companion("troll", "ettin, roma, gremlin", options="fleet_morale=40")
    game.do("correct_ship", ship="ettin", systems=CRIPPLED)
    game.do("correct_ship", ship="roma", hull=0)
    game.do("end_turn")
    return game


@pytest.mark.parametrize("stored", [False, True])
def test_play_on_gives_back_the_prizes_and_does_not_end_again(stored):
    game = Companion.from_json(json.loads(ENDED.read_text(encoding="utf-8"))) if stored else ended()
    assert (game.battle.over, status(game, "ettin"), fighters(game)) == (True, "prize", [0, 0, 0])
    game.do("correct_game", play_on=True)
    assert (status(game, "ettin"), fighters(game), game.summary()["prizes"]) == ("in play", [6, 6, 6], [0, 0])
    for turn in (3, 4):
        game = reopened(game)
        game.do("end_turn")
        assert (game.battle.over, game.battle.turn) == (False, turn)
    game.do("correct_ship", ship="troll", hull=0)
    game.do("end_turn")
    assert game.summary()["winner"] == 1


def test_play_on_leaves_a_prize_that_was_won_and_a_ship_that_was_adrift():
    game = companion("troll", "roma, jerez, ibiza")
    game.do("correct_ship", ship="roma", status="prize")
    game.do("correct_ship", ship="jerez", systems=CRIPPLED)
    game.do("leave", ship="jerez")
    game.do("end_turn")
    assert game.summary()["prizes"] == [2, 0]
    game.do("correct_game", play_on=True)
    assert [status(game, name) for name in ("roma", "jerez")] == ["prize", "adrift"]


def test_mor_4_applies_again_once_the_loss_that_broke_a_fleet_is_corrected():
    game = ended()
    game.do("correct_game", play_on=True)
    game.do("correct_ship", ship="roma", hull=5)
    game.do("end_turn")
    game.do("damage", ship="roma", points=9)
    game.do("end_turn")
    assert game.battle.over


ONLY_EMP = {"target": "roma", "range": 10, "weapons": "emp"}
TWO_GUNS = ship("Troll", "class 3 beam (F)", "class 1 beam", "pulse torpedo (AP)")


@pytest.mark.parametrize(
    ("attacker", "shots", "reason"),
    [
        ("troll", [{}, {"arc": "AS"}], "at Jerez: every weapon that bears is aimed at Roma"),
        ("troll", [{}, {"weapons": ["class 2 beam #1"], "range": 25}], "#1 cannot fire at Jerez: its range is 24 mu"),
        ("troll", [{}, {"weapons": []}], "no weapon is chosen to fire at Jerez"),
        ("troll", [{}, {"range": 40}], "at Jerez: for class 2 EMP battery #1, .*its range is 24 mu; for class 3"),
        ("troll", [ONLY_EMP, {"weapons": "emp"}], "at Jerez: it is aimed at Roma, and cannot fire at two targets"),
        ("troll", [ONLY_EMP, {"weapons": "class 3 beam"}, {}], "at Suffren: each target takes a fire control"),
        ("troll", [ONLY_EMP, {"weapons": "1 beam"}, {"weapons": "1 beam"}], "at Suffren: each target takes a fire"),
        ("troll", [ONLY_EMP, {"weapons": "1 beam"}, {"weapons": "emp"}], "at Suffren: it is aimed at Roma"),
        (TWO_GUNS, [{"weapons": "class 3 beam"}, {"weapons": "class 1 beam, torpedo", "arc": "AP"}], "of its own"),
        (ship("Troll", "PDS"), [{}], "it has no weapon that fires at ships"),
    ],
)
def test_split_fire_is_refused_for_the_true_reason(attacker, shots, reason):
    game = companion(attacker, "roma, jerez, suffren")
    shots = [{"target": target, "range": 10} | shot for target, shot in enumerate(shots, 1)]
    with pytest.raises(InputError, match=reason):
        game.do("fire", ship=0, shots=shots)


def test_a_count_of_weapons_takes_those_that_are_free():
    game = companion("gargoyle", "roma, jerez", seed=1)
    assert tried(game, "fire", {"ship": 0, "shots": [{"target": at, "range": 9, "weapons": "1 beam"} for at in (1, 2)]})
    fired = [event["weapons"] for event in game.steps[0].events if event["event"] == "fired"]
    assert fired == [("class 2 beam #1",), ("class 2 beam #2",)]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"boarders_lost": -1}, "boarders lost: must be at least 0, not '-1'"),
        ({"hull": 2.5}, "hull: must be a whole number, not '2.5'"),
        ({"ship": None}, "ship: must be a whole number, not empty"),
    ],
)
def test_a_bad_field_is_named_in_plain_words(fields, message):
    with pytest.raises(InputError, match=f"^{message}$"):
        companion("troll", "roma").do("correct_ship", **{"ship": 0} | fields)


def test_boarding_is_refused_before_the_dice_of_waiting_fire_and_never_after():
    game = companion("ogre", "gremlin, roma", options="ship_fire=simultaneous")
    game.fire("ogre", "gremlin", range=3, weapons="class 3 beam")
    game.answer([5] * 6)
    with pytest.raises(InputError, match="same side"):
        game.do("board", boarders=["roma"], target="gremlin")
    assert "nobody to board Gremlin" in game.do("board", boarders=["ogre"], target="gremlin").note
    assert status(game, "gremlin") == "destroyed"


def test_a_game_stored_in_the_dice_of_an_action_that_is_refused_opens_without_it():
    record = companion("troll", "roma").to_json()
    record["steps"] = [{"do": "board", "fields": {"boarders": [0], "target": 0}, "turn": 1}]
    game = Companion.from_json(record)
    assert (game.steps, game.pending) == ([], None)


def test_undo_passes_a_finished_action_that_the_rules_now_refuse():
    game = companion("troll", "roma", seed=1)
    game.fire(0, 1, range=6)
    finish(game)
    record = game.to_json()
    record["steps"][0]["fields"]["shots"][0]["target"] = 0
    game = Companion.from_json(record)
    game.undo()
    assert (game.steps, game.pending, game.position) == ([], None, companion("troll", "roma").position)
    assert "goes on without it: Troll is on the same side" in str(game)
