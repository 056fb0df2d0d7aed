from collections import Counter
from dataclasses import replace

import icepool
import pytest

from prizecrew.api import tractor
from prizecrew.errors import IllegalError, LimitError
from prizecrew.views.drawing.shapes import Poly

GROUPED, SEPARATE, PAIRS = "2 large + 2 medium", "large / large", "large + medium / large + medium"
VESSEL = "interdiction-vessel"


def cruiser(plan=None, power=40, **asked):
    return tractor.odds(VESSEL, {"preset": "hypercruiser", "power": power}, plan=plan, **asked)


@pytest.mark.parametrize(
    ("attacker", "target", "rows"),
    [
        ("star-crab", "jagged-thorn", [5.41, 26.49, 68.09, 0, 0.01, 0.05, 97.24, 2.71, 0, 0, 97.29, 2.71]),
        (
            {"preset": "star-crab", "gunner": "d8 extra"},
            "jagged-thorn",
            [40.44, 15.10, 44.46, 0, 3.17, 5.48, 63.13, 28.22, 0.99, 1.12, 67.49, 30.40],
        ),
        (
            {"preset": VESSEL, "plan": GROUPED},
            "hypercruiser",
            [82.01, 13.56, 4.43, 0, 45.24, 7.01, 47.75, 0, 8.28, 1.04, 90.69, 0],
        ),
        (
            {"preset": VESSEL, "plan": SEPARATE},
            "hypercruiser",
            [76.10, 3.01, 20.89, 0, 8.47, 0.05, 91.49, 0, 0.09, 0, 99.91, 0],
        ),
        ({"preset": VESSEL, "plan": PAIRS}, "hypercruiser", [55.18, 3.56, 41.26, 0, 0.29, 0, 99.71, 0, 0, 0, 100, 0]),
    ],
)
def test_v_5_several_rounds(attacker, target, rows):
    assert [round(100 * part, 2) for outcome in tractor.odds(attacker, target).best.rounds for part in outcome] == rows


@pytest.mark.parametrize(
    ("power", "row"),
    {
        20: [99.88, 97.84, 99.93, 73.08, 95.26, 99.83],
        28: [96.92, 82.01, 95.55, 29.71, 68.09, 90.80],
        30: [94.87, 75.89, 92.07, 22.47, 58.93, 84.55],
        40: [73.08, 42.85, 62.71, 4.43, 20.89, 41.26],
        50: [43.54, 19.18, 31.68, 0.69, 4.96, 12.23],
        60: [22.47, 7.39, 13.24, 0.09, 0.90, 2.58],
    }.items(),
)
def test_one_volley_table(power, row):
    plans = [cruiser(plan, power, rounds=1).best for plan in (GROUPED, SEPARATE, PAIRS)]
    chances = [odds.snaring_hit for odds in plans] + [odds.rounds[0].deactivated for odds in plans]
    assert [round(100 * chance, 2) for chance in chances] == row


def test_when_a_snare_is_almost_certain():
    hit = {power: cruiser(GROUPED, power, rounds=1).best.snaring_hit for power in (29, 30, 33, 34)}
    assert hit[29] >= 0.95 > hit[30]
    assert hit[33] >= 0.9 > hit[34]


def test_pairs_deactivate_best_and_one_group_snares_best():
    assert len(cruiser().plans) == 7
    assert str(cruiser(rounds=1).best.plan) == str(cruiser().best.plan) == "4d6+3, 4d6+3"
    assert str(cruiser(rounds=1, goal="snare").best.plan) == "4d8+5"
    assert cruiser(rounds=1, goal="hold").best.chance == pytest.approx(0.4482, abs=1e-4)
    assert tractor.odds("star-crab", "jagged-thorn", goal="Stop jump").best.chance == pytest.approx(0.9729, abs=1e-4)


@pytest.mark.parametrize(
    ("beams", "count", "sides", "bonus", "penalty"), [("huge", 7, 6, 0, 2), ("3 large + medium", 4, 10, 3, 2)]
)
@pytest.mark.parametrize("power", [17, 44])
def test_a_single_attack_agrees_with_icepool(beams, count, sides, bonus, penalty, power):
    def acing(sides):
        return icepool.d(sides).explode(depth=9)

    def trait(sides):
        return icepool.highest(acing(sides), acing(6))

    plain = count @ acing(sides) + bonus
    damage = (trait(10) - 2).map(lambda shot: plain + acing(6) if shot >= 8 else plain if shot >= 4 else 0)
    stuck = (trait(8) + 1 - penalty).probability("<", 4)
    dead, strong, powerless = (damage.probability(">", limit) for limit in (power, power // 2, power - 1))
    snared = (powerless - dead) + (strong - powerless) * stuck
    attacker = {"beams": beams, "plan": beams, "gunner": "d10", "range": "medium"}
    odds = tractor.odds(attacker, {"size": "medium", "power": power, "deflector": 1}, rounds=1).best
    assert odds.rounds[0] == pytest.approx([1 - dead - snared, snared, dead, 0], abs=1e-12)


# Drain, snares at two penalties, rerouting and jumps all happen often here.
HUNTER = {
    "beams": "2 large + medium + small",
    "plan": "large / large + medium / small",
    "gunner": {"die": "d6", "bennies": 0},
}
RUNNER = {
    "size": "small",
    "power": 36,
    "deflector": 1,
    "essential": 4,
    "services": 9,
    "drive": True,
    "pilot": {"die": "d6", "bennies": 0, "actions": 2, "ace": True, "wounds": 1},
    "engineer": "d6 extra",
    "navigator": "d4 extra",
}
CASES = {
    "defaults": ({}, {}, {}),
    "A-1": ({}, {}, {"A-1": "available"}),
    "A-3 round": ({}, {}, {"A-3": "round"}),
    "A-3 round, A-1": ({}, {}, {"A-3": "round", "A-1": "available"}),
    "A-3 attack": ({}, {}, {"A-3": "attack"}),
    "A-11 2": ({"beams": "large + 3 medium", "plan": "large + 3 medium"}, {"deflector": 3}, {"A-11": 2}),
    "A-11 3": ({"beams": "large + 3 medium", "plan": "large + 3 medium"}, {"deflector": 0}, {"A-11": 3}),
    "A-12 any": ({}, {}, {"A-12": "any"}),
    "A-12 per-lead": ({"beams": "3 large", "plan": "3 large"}, {}, {"A-12": "per-lead"}),
    "A-13": ({}, {}, {"A-13": False}),
    "A-17 always": ({}, {}, {"A-17": "always"}),
    "A-17 no-raise": ({}, {}, {"A-17": "no-raise"}),
    "A-25": ({}, {}, {"A-25": False}),
    "SWADE": ({"gunner": "d4+3 extra"}, {"power": 48}, {"edition": "swade"}),
    "two grips": ({"beams": "huge + 4 medium", "plan": "huge / 4 medium"}, {"power": 50, "recovery": 100}, {}),
    "part-way": ({}, {"drain": 20, "snared": True, "snare_penalty": 3, "recovery": 50}, {}),
}


def case(name, **attacker):
    hunter, runner, options = CASES[name]
    return {
        "attacker": HUNTER | hunter | attacker,
        "target": RUNNER | runner,
        "options": options | {"joker_bonus": False},
    }


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("games", [120, pytest.param(600, marks=pytest.mark.slow)])
def test_odds_agree_with_played_encounters(name, games):
    fields = case(name)
    scenario, seen = tractor.scenario(fields), [Counter(), Counter(), Counter()]
    for seed in range(games):
        game = tractor.encounter(scenario, seed=seed)
        game.play(3)
        ends = [played.start for played in game.stages[1:]] + [game.state] * 3
        for counter, state in zip(seen, ends, strict=False):
            counter[state.standings["Target"].status] += 1
    for counter, outcome in zip(seen, tractor.odds(**fields).best.rounds, strict=True):
        for status, chance in outcome._asdict().items():
            assert abs(counter[status] - games * chance) <= 4 * (games * chance * (1 - chance)) ** 0.5 + (chance > 0)


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith(("A-", "SWADE"))])
def test_each_option_moves_the_odds(name):
    fields = case(name)
    ruled, plain = tractor.odds(**fields).best, tractor.odds(**fields | {"options": {}}).best
    assert ruled.rounds[1] != pytest.approx(plain.rounds[1], abs=1e-4)
    assert [sum(outcome) for outcome in ruled.rounds] == pytest.approx([1, 1, 1], abs=1e-12)


@pytest.mark.parametrize("name", ["defaults", "A-3 round, A-1", "A-3 attack", "part-way"])
@pytest.mark.parametrize("goal", ["deactivate", "snare", "hold", "stop-jump"])
def test_working_backwards_agrees_with_working_forwards(name, goal):
    odds = tractor.odds(**case(name), goal=goal, attacker_first=0.3, rounds=2)
    assert odds.strategy.chance == pytest.approx(odds.best.chance, abs=1e-12)


def test_choosing_afresh_beats_any_one_plan():
    odds = cruiser(goal="snare")
    assert odds.strategy.chance > odds.best.chance + 1e-4


def test_the_best_plan_changes_as_the_drain_builds_up():
    for goal, power in [("snare", 40), ("hold", 70)]:
        last = [
            each
            for each in cruiser(goal=goal, rounds=2, power=power).strategy.advice
            if each.round == 2 and each.mode.status == "free"
        ]
        assert len({advice.plan for advice in last}) > 1
        for advice in last:
            ship = {"preset": "hypercruiser", "power": power, "drain": power - advice.low}
            there = {
                each.plan: each.chance for each in tractor.odds(VESSEL, ship, goal=goal, rounds=1, first_round=2).plans
            }
            assert there[advice.plan] == pytest.approx(max(there.values()), abs=1e-9)


def test_to_snare_a_weak_ship_cannons_are_held_back():
    best = tractor.odds({"beams": "2 huge, 3 large"}, "jagged-thorn", goal="snare").best
    assert len(best.plan.attacks) == 1
    assert best.chance > 0.2


def test_tb_39_acting_first_matters():
    def escaped(first):
        ship = {"preset": "jagged-thorn", "drain": 16}
        return tractor.odds("star-crab", ship, rounds=1, attacker_first=first).best.rounds[0].escaped

    assert (escaped(0), round(escaped(1), 3), round(escaped(0.5), 3)) == (1, 0, 0.5)


@pytest.mark.parametrize("ruling", ["drain", "round"])
def test_odds_in_mid_volley_add_up_to_the_odds_before_it(ruling):
    fields = {"attacker": {"beams": "2 small"}, "target": {"size": "small", "power": 26, "drain": 17}, "round": 1}
    game = tractor.encounter(fields | {"options": {"aces": False, "A-3": ruling}})
    before, after = game.odds(plan="small / small").best.rounds[2].deactivated, 0
    game.answer("small")
    for total in range(2, 13):
        game.answer(total)
        if game.pending.kind == "attack":
            after += (6 - abs(total - 7)) / 36 * game.odds().best.rounds[2].deactivated
        else:
            after += (6 - abs(total - 7)) / 36
        game.undo()
    assert after == pytest.approx(before, abs=1e-12)


def test_odds_know_the_cards():
    def escaped(cards):
        game = tractor.encounter({"attacker": "star-crab", "target": {"preset": "jagged-thorn", "drain": 16}})
        game.answer(cards)
        return round(game.odds(rounds=1).best.rounds[0].escaped, 3)

    assert (escaped("AS 2C"), escaped("2C AS")) == (0, 1)


def test_the_chart_draws_the_same_odds(tmp_path):
    odds = tractor.odds(VESSEL, {"preset": "hypercruiser", "name": "$_{ <b>$"}, rounds=1)
    drawn = odds.chart(tmp_path / "odds.svg").shapes[-1].shapes
    lines = [shape.points for shape in drawn if isinstance(shape, Poly)]
    (_, nought), best, (ship, _) = lines[0][0], next(line for line in lines if len(line) > 2), lines[-1][0]
    certain = min(y for line in lines for _, y in line)
    assert (nought - dict(best)[ship]) / (nought - certain) == pytest.approx(0.4126, abs=1e-4)
    assert "$_{ &lt;b&gt;$" in (tmp_path / "odds.svg").read_text()


def test_refusals():
    with pytest.raises(LimitError, match="rounds"):
        replace(cruiser().duel, rounds=31)
    with pytest.raises(IllegalError, match="no H-Space drive"):
        cruiser(goal="stop-jump")
    with pytest.raises(IllegalError, match="TB-4"):
        tractor.odds({"beams": "medium"}, "hypercruiser")


def test_tb_30_beams_that_cannot_pass_the_deflector():
    best = tractor.odds({"beams": "2 small"}, {"size": "small", "power": 9, "deflector": 2}).best
    assert (best.plan.attacks, best.rounds[-1].free) == ((), 1)


def test_tb_44_a_weaker_snare_does_not_ease_a_stronger():
    ship = {"size": "small", "power": 12, "pilot": "d8 extra", "snared": True, "snare_penalty": 3}
    odds = tractor.odds({"beams": "small"}, ship, rounds=1, attacker_first=1, options={"aces": False})
    # Any hit but a 12 leaves the Power to try, and the d8 then needs a 7.
    assert odds.best.rounds[0].free == pytest.approx(35 / 36 * 2 / 8)
