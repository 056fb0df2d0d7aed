"""The Phalons, other hulls, later guns and missiles on a real table."""

import random

import pytest
from companion_games import finish, out, reopened, rolls, ship
from random_designs import random_fleet

import prizecrew
from prizecrew.api.companion import companion
from prizecrew.errors import InputError
from prizecrew.fullthrust.companion.corrections import ship_marks
from prizecrew.views.pages.companion import game_view, log_view

BOLT, MT = "class 4 plasma bolt launcher (FP F FS)", "MT missile"
HEAVY, TWO_STAGE, ANTIMATTER = (f"{sort} missile (FP F FS)" for sort in ("heavy", "two-stage", "antimatter"))
RACK = "salvo rack (FP F FS)"


def table(ours, theirs, **options):
    """A single ship need not be in a list. No core system rolls, and no fleet runs."""
    fleets = (each if isinstance(each, list) else [each] for each in (ours, theirs))
    return companion(*fleets, options=prizecrew.rules().but(core_systems=False, fleet_morale=0, **options), seed=1)


def launch(game, *targets, **more):
    game.do("strike", salvos=[{"ship": "A", "target": target} for target in targets], **more)


def end_turn(game):
    game.do("end_turn")
    finish(game)


def marks(game, name):
    return ship_marks(game.battle, game.ship(name))


def offered(game):
    return {choice.key: (*choice.options, choice.suggested) for choice in game.pending.choices}


def damage(game):
    assert game.pending is None
    return [each.damage for each in game.battle.ships]


def refused(game, cause, action, **fields):
    before = game.to_json()
    with pytest.raises(InputError, match=cause):
        game.do(action, **fields)
    assert game.to_json() == before


def test_mx_20_a_six_row_hull():
    game, numbers = table(ship("A", mass=40, hull=8, hull_rows=6), ship("B")), []
    for points in (4, 1, 1, 1):
        game.do("damage", ship="A", points=points)
        rolls(game, 1, 1, 1, 1)
        numbers += [event["fails_on"] for event in game.steps[-1].events if event["event"] == "threshold_check"]
    assert numbers == [4, 4, 3, 2]


@pytest.mark.parametrize(
    ("points", "armour", "left"), [(7, "normal", (0, 5, 0)), (5, "half", (1, 6, 0)), (6, "piercing", (3, 7, 4))]
)
def test_mx_14_damage_meets_the_shell(points, armour, left):
    game = companion("keraph", "roma")
    game.do("damage", ship="keraph", points=points, armour=armour)
    game = reopened(game)
    assert (*marks(game, "keraph")["plain_boxes"].values(), game.ship("keraph").damage) == left
    assert game_view(game)["ships"][0]["armour"] == f"{left[0]}+{left[1]}"


def test_the_umpire_corrects_one_layer():
    game = companion("keraph", "roma")
    start = game.position
    step = game.do("correct_ship", ship="keraph", plain_boxes={"layer 1": 3})
    assert step.note == "The umpire corrects Keraph: armour 7 (was 12), layer 1 armour 3 (was 8)."
    refused(game, "changes nothing", "correct_ship", ship="keraph", armour=7)
    refused(game, "layer 2 must be from 0 to 4", "correct_ship", ship="keraph", plain_boxes={"layer 2": 5})
    refused(game, "not both", "correct_ship", ship="keraph", armour=1, plain_boxes={"layer 2": 1})
    refused(game, "unknown layer", "correct_ship", ship="keraph", gone_boxes={"layer 2": 1})
    refused(game, "unknown layer", "correct_ship", ship="roma", plain_boxes={"layer 1": 1})
    game.do("correct_ship", ship="keraph", plain_boxes={"layer 1": 8})
    assert game.position == start


def test_late_13_armour_grows_back_at_the_end_of_the_turn_and_can_be_corrected():
    def boxes():
        return [marks(game, "A")[f"{sort}_boxes"]["layer 1"] for sort in ("plain", "regenerative", "gone")]

    game = table(ship("A", armour=2, regenerative_armour=4), ship("B"))
    game.do("damage", ship="A", points=5)
    game.do("end_turn")
    assert rolls(game, "6 1 1 3") == ["4 dice for A's regenerative armour"]
    game = reopened(game)
    assert boxes() == [1, 1, 2]
    refused(game, "gone from layer 1 must be from 0 to 3", "correct_ship", ship="A", gone_boxes={"layer 1": 4})
    game.do("correct_ship", ship="A", regenerative_boxes={"layer 1": 3})
    assert boxes() == [1, 3, 1]
    assert game.do("end_turn").answers == []


def test_ph_7_a_shroud_screens_and_silences_its_ship_for_the_turn():
    game = table(ship("A", "vapour shroud", "pulser (all)", BOLT, thrust=2), ship("B", "class 2 beam (all)", RACK))
    refused(game, "no working vapour shroud", "shroud", ships=["A", "B"])
    game.do("shroud", ships=["A"])
    game = reopened(game)
    refused(game, "already up", "shroud", ships=["A"])
    refused(game, "shrouded", "fire", ship="A", shots=[{"target": "B", "range": 1}])
    refused(game, "through its shroud", "strike", salvos=[{"ship": "A"}])
    game.do("strike", salvos=[{"ship": "B", "target": "A"}])
    assert rolls(game, 1, 2)[0] == "the die for how many missiles are on target for A"
    game.fire("B", "A", range=1)
    game.answer([4, 5])
    assert damage(game) == [2 + 1, 0]
    end_turn(game)
    assert (game.ship("A").shrouded, game.ship("A").screen) == (False, 0)
    game.fire("A", "B", range=1)
    finish(game)
    refused(game, "has fired this turn", "shroud", ships=["A"])


def test_the_umpire_raises_and_drops_a_shroud():
    game = companion("keraph", "roma")
    refused(game, "no vapour shroud", "correct_ship", ship="roma", shrouded=True)
    for change in ({"ship": "keraph", "shrouded": False}, {"turn": 5}):
        game.do("correct_ship", ship="keraph", shrouded=True)
        assert game.ship("keraph").screen == 2
        game.do("correct_ship" if "ship" in change else "correct_game", **change)
        assert game.ship("keraph").screen == 0


def test_pha_3_a_gun_that_must_bear_is_offered_with_its_arcs_but_not_suggested():
    game = table(ship("A", RACK), ship("B", "pulser (F FS AS)", "gatling battery (all)"))
    game.do("correct_ship", ship="B", rolled=True)
    launch(game, "B")
    assert [(each.note, each.suggested) for each in game.pending.choices] == [
        ("only into AP FP F", "hold"),
        ("", "salvo 1"),
    ]
    game.answer({game.pending.choices[0].key: "salvo 1"})
    assert rolls(game, [4, 4], 2) == [
        "2 point defence dice against a salvo",
        "the die for how many missiles are on target for B",
    ]
    refused(game, "already fired", "fire", ship="B", shots=[{"target": "A", "range": 1}])


@pytest.mark.parametrize(("mu", "dice"), [(6, 2), (12, 1)])
def test_late_8_an_ads_covers_a_friend_at_the_range_that_the_players_give(mu, dice):
    game = table(ship("A", RACK), [ship("B"), ship("C", "ADS (all)", "ADFC")])
    launch(game, "B")
    assert offered(game) == {"C: ADS": ("hold", "salvo 1", "hold")}
    game.answer("salvo 1")
    assert offered(game) == {"C to B": ("6", "12", "12")}
    game.answer(mu)
    assert reopened(game).pending.count == dice


def test_late_8_a_pds_that_is_lent_settles_the_range():
    game = table(ship("A", RACK), [ship("B"), ship("C", "ADS (all)", "PDS", "ADFC")])
    launch(game, "B")
    game.answer({"C: ADS": "salvo 1", "C: PDS": "salvo 1"})
    assert game.pending.count == 3


def test_late_8_an_ads_splits_its_dice():
    game = table(ship("A", HEAVY, HEAVY), ship("B", "ADS (all)"))
    launch(game, "B", "B")
    first, second = (f"A's heavy missile {number}" for number in (1, 2))
    with pytest.raises(InputError, match="holds its fire"):
        game.answer({"B: ADS": "hold", "B: ADS, second die": second})
    game.answer({"B: ADS": first, "B: ADS, second die": second})
    assert rolls(game, 5, 4, [1, 2, 3])[:2] == [f"1 point defence die against {each}" for each in (first, second)]
    assert damage(game) == [0, 6]


def test_late_8_cover_is_refused_or_settled_before_any_range_is_asked():
    game = table(ship("A", RACK, RACK), [ship("B"), ship("C"), ship("D", "2 x ADS (all)", "ADFC")])
    launch(game, "B", "C")
    with pytest.raises(InputError, match="only one other ship"):
        game.answer({"D: ADS #1": "salvo 1", "D: ADS #2": "salvo 2"})
    game.cancel()
    launch(game, "B", "B")
    game.answer({"D: ADS #1": "salvo 1", "D: ADS #1, second die": "salvo 2"})
    assert str(game.pending) == "1 point defence die against a salvo"


def test_mx_15_a_bolt_catches_those_whom_the_players_name():
    ours = [ship("A", BOLT), ship("Friend", "vapour shroud")]
    game = table(ours, [ship("B", "3 x PDS", hull=60), ship("C", screens=1), ship("D", "PDS")])
    game.do("shroud", ships=["Friend"])
    launch(game, "B")
    assert str(game.pending) == "What is within 6 mu of A's plasma bolt?"
    assert [choice.key for choice in game.pending.choices if choice.suggested == "6"] == ["B"]
    game.answer({"Friend": 6, "C": 6})
    assert list(offered(game)) == ["B: PDS #1", "B: PDS #2", "B: PDS #3"]
    rolls(game, None, "6 3 5", *["6 5 2"] * 3)
    assert damage(game) == [0, 2, 13, 7, 0]


def test_ph_6_an_escort_says_which_ship_in_the_blast_it_covers():
    game = table(ship("A", BOLT), [ship("B"), ship("C"), ship("D", "2 x PDS", "ADFC")])
    launch(game, None)
    game.answer({"B": 6, "C": 6})
    covers = [f"A's plasma bolt for {name}" for name in "BC"]
    assert offered(game)["D: PDS #1"] == ("hold", *covers, "hold")
    game.answer({"D: PDS #1": covers[1]})
    assert "D fires 1 x PDS at A's plasma bolt, covering C" in game.text()


def test_pha_5_fighters_attack_a_bolt_and_it_burns_fighters_and_missiles():
    game = table(ship("A", BOLT), ship("B", "2 x fighter bay", RACK, MT))
    for group in (0, 1):
        game.do("fly", group=group, move="launch")
    salvos = [{"ship": "A"}, {"ship": "B", "target": "A"}, {"ship": "B"}]
    game.do("strike", salvos=salvos, fighters=[{"group": 0, "salvo": "plasma bolt"}])
    rolls(game, {"B's group 2": 6, "salvo 1": 6, "B's missile": 6}, "6 6 5 5 4 4")
    assert "bursts at strength 2, catching no ship" in game.text()
    assert ([group.count for group in game.battle.groups], game.battle.salvos, damage(game)) == ([6, 0], [], [0, 0])


def test_an_attack_that_cannot_be_made_is_refused_before_a_blast_is_asked_about():
    game = table(ship("A", BOLT, RACK), ship("B", "fighter bay"))
    game.do("fly", group=0, move="launch")
    refused(game, "cannot attack a salvo", "strike", salvos=[{"ship": "A"}] * 2, fighters=[{"group": 0, "salvo": 1}])


def test_a_group_names_a_salvo_by_its_number_in_the_log():
    game = table(ship("A", HEAVY, RACK), ship("B", "fighter bay"))
    game.do("fly", group=0, move="launch")
    salvos = [{"ship": "A"}, {"ship": "A", "target": "B"}]
    refused(game, "unknown salvo", "strike", salvos=salvos, fighters=[{"group": 0, "salvo": 2}])
    game.do("strike", salvos=salvos, fighters=[{"group": 0, "salvo": 1}])
    finish(game)
    assert "A launches salvo 1." in game.text() and "attacks salvo 1:" in game.text()


@pytest.mark.parametrize("turn", [None, 1, 9])
def test_pha_4_a_launcher_recharges_for_a_turn_whatever_the_turn_is_called(turn):
    def state():
        return marks(game, "A")["systems"]["class 4 plasma bolt launcher"]

    game = table(ship("A", BOLT), ship("B"))
    launch(game, None)
    finish(game)
    assert state() == "fired"
    end_turn(game)
    if turn:
        game.do("correct_game", turn=turn)
    game = reopened(game)
    assert state() == "recharging"
    refused(game, "is recharging", "strike", salvos=[{"ship": "A"}])
    end_turn(game)
    assert state() == "working"
    game.do("correct_ship", ship="A", systems={"class 4 plasma bolt launcher": "recharging"})
    assert game_view(game)["ships"][0]["salvos"] == []


@pytest.mark.parametrize(
    ("guard", "bands", "dice", "lost"),
    [(4, "123", ["6 6 6", "6 6", "6"], [0, 15, 12, 6]), (5, "12", ["6 6", "6"], [0, 10, 6, 0])],
)
def test_late_7_an_antimatter_missile_asks_how_near_each_ship_is(guard, bands, dice, lost):
    theirs = [ship("B", "PDS", screens=1, hull=70, thrust=2), ship("C", hull=70, thrust=2), ship("D")]
    game = table(ship("A", ANTIMATTER), theirs)
    launch(game, "B")
    rolls(game, None, guard)
    assert offered(game) == dict.fromkeys("ACD", ("clear", *bands, "clear"))
    rolls(game, {"C": 2, "D": 3 if "3" in bands else "clear"}, *dice)
    assert damage(game) == lost


def test_late_7_a_rack_that_fails_asks_who_is_beside_it():
    game = table(ship("A", "class 1 beam"), [ship("B", ANTIMATTER), ship("C"), ship("D")])
    game.do("correct_ship", ship="B", hull=31)
    game.fire("A", "B", range=5)
    asked = rolls(game, 4, 1, 1, 1, 1, 6, {"C": 1}, 3, 5)
    assert asked[6] == "What is within 1 mu of B, where a missile explodes?"
    assert damage(game) == [0, 13, 5, 0]


def test_mtm_1_a_missile_flies_for_three_turns():
    game = table(ship("A", MT, MT), ship("B"))
    launch(game, None, None)
    end_turn(game)
    end_turn(game)
    game = reopened(game)
    assert list(marks(game, "A")["turns_in_flight"].values()) == [1, 1]
    lock = {"missile": "missile 2", "target": "B"}
    refused(game, "name it once", "strike", missiles=[lock, lock])
    refused(game, "same side", "strike", missiles=[lock | {"target": "A"}])
    game.do("strike", missiles=[lock])
    game.answer([3, 4])
    assert (damage(game), game.battle.salvos) == ([0, 7], [])
    assert "A's missile 1 attacks nothing, and is lost" in game.text()
    game.cancel()
    assert [each["turns_left"] for each in game_view(game)["missiles"]] == [1, 1]


def test_late_6_a_two_stage_missile_has_a_second_turn_and_fighters_can_chase_it():
    game = table(ship("A", TWO_STAGE), ship("B", "fighter bay"))
    launch(game, None)
    end_turn(game)
    game.do("fly", group=0, move="launch")
    game.do("strike", missiles=[{"missile": 0, "target": "B"}], fighters=[{"group": 0, "salvo": "two-stage"}])
    rolls(game, "5 5 5 5 5 5", "1 2 3")
    assert damage(game) == [0, 6]


def test_the_umpire_takes_a_missile_off_the_table_and_puts_it_back():
    game, label = table(ship("A", MT), ship("B")), "More Thrust missile"
    launch(game, None)
    flying = game.position
    refused(game, "both on its rack and in flight", "correct_ship", ship="A", systems={label: "working"})
    step = game.do("correct_ship", ship="A", turns_in_flight={label: 0})
    assert (game.battle.salvos, step.note) == ([], f"The umpire corrects A: {label} turns in flight 0 (was 2).")
    refused(game, "from 0 to 2", "correct_ship", ship="A", turns_in_flight={label: 3})
    game.do("correct_ship", ship="A", turns_in_flight={label: 2})
    assert reopened(game).position == flying


@pytest.mark.parametrize(
    ("missile", "answers", "lost"),
    [
        ("needle missile", ["screen", 1, 4], ["screen"]),
        ("EMP warhead missile", [4, 1, 5, 4, 6, 1], ["FTL drive", "fire control #1"]),
        ("ORC EMP missile", [5, 2, 3, 3, 3, 1], ["main drive", "fire control #2"]),
    ],
)
def test_mtm_3_sys_7_each_warhead(missile, answers, lost):
    game = table(ship("A", missile, fire_controls=0), ship("B", screens=1, thrust=1))
    launch(game, "B")
    rolls(game, *answers)
    assert (game.pending, out(game, "B")) == (None, lost)


def test_mx_23_projector_hits_add_up_and_are_placed_when_all_have_fired():
    gun = "class 2 EMP projector (all)"
    game = table([ship("A", gun), ship("Friend", gun)], ship("B"))
    for name, faces in (("A", ["6 6", "1 1"]), ("Friend", ["6 4", 1])):
        game.fire(name, "B", range=5)
        rolls(game, *faces)
    game = reopened(game)
    assert game_view(game)["ships"][2]["tags"] == ["7 tests waiting"]
    game.do("end_fire")
    assert str(game.pending) == "Which of B's systems do the hits test? A test fails on 4+."
    game.answer({f"test {number}": "FTL drive" if number < 7 else "fire control #2" for number in range(1, 8)})
    rolls(game, 3, 3, 3, 3, 3, 3, 4)
    assert (game.pending, out(game, "B")) == (None, ["fire control #2"])


def test_late_11_advanced_screens_take_from_a_missile():
    game = table(ship("A", HEAVY), ship("B", screens=2, advanced_screens=True))
    launch(game, "B")
    game.answer("6 3 1")
    assert damage(game) == [0, 5]


def test_late_16_marines_board_and_extra_parties_repair():
    game = table([ship("A", "marines", "DCP"), ship("Plain")], ship("B"))
    factors = [each["factors"][0] for each in game_view(game)["ships"]]
    assert factors[0] == factors[1] + 1
    refused(game, "unknown state", "correct_ship", ship="A", systems={"marine party": "needled"})
    game.do("correct_ship", ship="A", systems={"marine party": "out", "FTL drive": "out"})
    assert game_view(game)["ships"][0]["factors"][0] == factors[1]
    game.do("end_turn")
    assert (str(game.pending), [*offered(game)]) == ("Repairs on A: where do its 6 parties go?", ["FTL drive"])


def test_play_on_takes_lost_thrust_from_the_turn_that_it_begins():
    rules = prizecrew.rules({"systems": {"grapple": {"like": "beam", "fires": {"effects": [{"thrust": -1}]}}}})
    game = companion([ship("A", "class 1 grapple")], [ship("B"), ship("C", mass=200)], options=rules)
    game.fire("A", "B", range=5)
    game.answer(4)
    game.do("correct_ship", ship="C", hull=0)
    end_turn(game)
    assert game.over
    game.do("correct_game", play_on=True)
    assert game.ship("B").thrust == 3
    end_turn(game)
    assert game.ship("B").thrust == 4


def any_action(game, luck):
    view = game_view(game)
    one, other = (luck.choice([each for each in view["ships"] if each["side"] == side]) for side in (0, 1))
    one, other = luck.sample([one["index"], other["index"]], 2)

    def target(side):
        return luck.choice([each["index"] for each in view["ships"] if each["side"] != side and each["in_play"]])

    loads = [load for each in view["ships"] for load in each["salvos"] if not load["extended"] and luck.random() < 0.4]
    strike = {
        "missiles": [{"missile": at, "target": target(each["side"])} for at, each in enumerate(view["missiles"][:2])],
        "salvos": [
            {"ship": load["ship"], "launcher": load["launcher"], "target": luck.choice([None, target(load["side"])])}
            for load in loads
        ],
        "fighters": [{"group": each["index"], "salvo": 1} for each in view["groups"] if each["may_attack"]][:1],
    }
    return luck.choice(
        [("fire", {"ship": one, "shots": [{"target": other, "range": luck.uniform(0, 30)}]})] * 3
        + [("strike", strike), ("strike", strike | {"fighters": []}), ("end_turn", {}), ("end_turn", {})]
        + [("shroud", {"ships": [one]}), ("fly", {"group": luck.randrange(2), "move": "launch"})]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_games_of_every_kind_survive_saving_and_undo_to_their_start(seed):
    fleets = (random_fleet(f"{seed}{side}", later=True, mass=120, without=["cloak"]) for side in "ab")
    game, luck = companion(*fleets, options="ship_fire=simultaneous" * (seed % 2) or None, seed=seed), random.Random(1)
    positions = [game.position]
    while len(positions) < 14 and all(side.in_play for side in game.battle.sides) and not game.over:
        action, fields = any_action(game, luck)
        try:
            game.do(action, **fields)
        except InputError:
            continue
        while question := game.pending:
            if question.is_dice:
                game.roll()
                continue
            if luck.random() < 0.2:
                assert game_view(reopened(game)) == game_view(game)
            try:
                game.answer({choice.key: luck.choice([*choice.options]) for choice in question.choices})
            except InputError:
                game.answer()
        positions.append(game.position)
    assert len(positions) > 5
    assert log_view(reopened(game)) == log_view(game)
    game = reopened(game)
    while game.steps:
        assert game.position == positions.pop()
        game.cancel()
    assert [game.position] == positions
