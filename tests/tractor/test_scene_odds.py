"""Odds for a whole scene, answers to the hardest questions, and the fits for a wanted chance."""

from collections import Counter
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from prizecrew.api import tractor
from prizecrew.errors import InputError
from prizecrew.tractor import plans
from prizecrew.tractor.notation import parse_beams
from prizecrew.tractor.options import DEFAULTS

RESCUE = Path(__file__).with_name("samples") / "rescue.toml"
NONE = {"die": "d6", "bennies": 0}
PACK = [
    {"name": "A", "beams": "large + medium", "plan": "large + medium", "gunner": NONE},
    {"name": "B", "beams": "3 medium", "plan": "2 medium / medium", "gunner": NONE, "range": "medium"},
]
RUNNER = {"size": "medium", "power": 36, "essential": 4, "services": 9, "drive": True}
RUNNER |= {"pilot": NONE, "engineer": NONE, "navigator": NONE}
JOINT = {"attacker": PACK, "target": RUNNER, "options": {"joker_bonus": False}}
# So that a busy machine does not cut an exact answer short.
AMPLE = 60


def played(start, games, rounds=3):
    """How often each ship was in each state as each round ended, in whole encounters with every suggestion taken."""
    seen = Counter()
    for seed in range(games):
        game = start(seed)
        first = len(game.stages)
        game.play(rounds)
        for number, state in enumerate(
            ([stage.start for stage in game.stages[first:]] + [game.state] * rounds)[:rounds]
        ):
            seen.update((name, number, standing.status) for name, standing in state.standings.items())
    return seen


def assert_agree(odds, seen, games):
    """Within four standard errors."""
    for name, rounds in odds.ships.items():
        for number, outcome in enumerate(rounds):
            for status, chance in outcome._asdict().items():
                share, n = seen[name, number, status] / games, odds.samples
                pooled = (chance * n + share * games) / (n + games) if n else chance
                error = (pooled * (1 - pooled) * (1 / games + (1 / n if n else 0))) ** 0.5
                assert abs(share - chance) <= 4 * error + (chance > 0) / games, (name, number, status)


@pytest.mark.parametrize("games", [300, pytest.param(3000, marks=pytest.mark.slow)])
def test_joint_odds_are_exact_and_agree_with_played_encounters(games):
    odds, scenario = tractor.scene_odds(JOINT, seconds=AMPLE), tractor.scenario(JOINT)
    assert (odds.samples, min(odds.ships["Target"][1]) > 0.01) == (0, True)
    assert_agree(odds, played(lambda seed: tractor.encounter(scenario, seed=seed), games), games)


def test_joint_odds_from_mid_round_know_the_cards_and_what_has_been_fired():
    def start(seed):
        game = tractor.encounter(JOINT | {"round": 2}, seed=seed)
        for answer in ("2C AS 3C", "2 medium", 4, 14):
            game.answer(answer)
        return game

    odds = start(0).scene_odds(seconds=AMPLE)
    assert odds.samples == 0
    assert_agree(odds, played(start, 300), 300)


def test_one_attacker_has_the_odds_of_its_duel():
    duel = tractor.odds(PACK[1], RUNNER, rounds=4).best.rounds
    joint = tractor.scene_odds({"attacker": PACK[1], "target": RUNNER}, rounds=4, seconds=AMPLE).ships["Target"]
    assert [*map(list, joint)] == [pytest.approx(list(outcome), abs=1e-12) for outcome in duel]


def test_the_sampler_agrees_with_the_exact_odds():
    # Jokers send the question to the sampler, and this option leaves them nothing to do.
    sampled, exact = tractor.scene_odds(JOINT, jokers=True), tractor.scene_odds(JOINT, seconds=AMPLE)
    counts = {
        ("Target", number, status): chance * sampled.samples
        for number, outcome in enumerate(sampled.ships["Target"])
        for status, chance in outcome._asdict().items()
    }
    assert_agree(exact, counts, sampled.samples)


@pytest.mark.parametrize("games", [150, pytest.param(1500, marks=pytest.mark.slow)])
def test_with_bennies_jokers_return_fire_and_range_rolls_they_agree_with_played_encounters(games):
    given = tractor.scenario(RESCUE)
    ships = [ship.but(plan=[ship.beams]) for ship in given.ships]
    scenario = given.but(ships=ships, options={"range_rolls": True})
    odds = tractor.scene_odds(scenario, bennies="advised", jokers=True)
    assert_agree(odds, played(lambda seed: tractor.encounter(scenario, seed=seed), games), games)


def test_always_spending_bennies_is_a_trait_roll_with_more_tries():
    ship = {"size": "small", "power": 9, "snared": True, "snare_penalty": 4, "pilot": "d6", "deflector": 2}
    odds = tractor.scene_odds({"attacker": {"beams": "small"}, "target": ship}, rounds=1, bennies="always", seconds=0.5)
    low, high = odds.to_json()["plans"][0]["rounds"][0]["intervals"]["free"]
    # V-3: a d6 Wild Card at -2 succeeds 11 times in 36.
    assert low - 0.02 < 1 - (25 / 36) ** 3 < high + 0.02


def test_a_sampled_answer_states_its_policy_and_its_intervals():
    text = str(tractor.scene_odds(RESCUE, bennies="advised", jokers=True, seconds=0.1))
    assert all(
        words in text for words in ("Sampled from", "95% intervals", "(S-13)", "Jokers count", "Old Friend fires")
    )


@pytest.mark.parametrize("options", [{}, {"A-3": "attack"}, {"A-13": False}])
def test_convolving_gives_what_matrices_give(monkeypatch, options):
    def figures():
        odds = tractor.odds({"beams": "2 large, medium", "gunner": "d8"}, RUNNER, options=options, seconds=AMPLE)
        return [odds.strategy.chance, *(part for it in odds.plans for part in (it.snaring_hit, *it.rounds[2]))]

    by_matrices = figures()
    monkeypatch.setattr("prizecrew.tractor.hits.MOST_FOR_MATRICES", 0)
    assert figures() == pytest.approx(by_matrices, abs=1e-12)


@pytest.mark.parametrize("goal", ["deactivate", "snare"])
@pytest.mark.parametrize("start", [{}, {"drain": 9, "snared": True}])
def test_a_duel_that_is_sampled_agrees_with_its_exact_odds(goal, start):
    duel = tractor.odds(PACK[1], RUNNER | start, goal=goal, attacker_first=0.2, options={"A-3": "round"}, seconds=AMPLE)
    sampled = duel.duel.sampled(duel.best.plan, 0.2)
    exact = [duel.best.chance, *duel.best.rounds[2]]
    assert [sampled.chance, *sampled.rounds[2]] == pytest.approx(exact, abs=2 / sampled.samples**0.5)


@pytest.mark.parametrize("options", [{}, {"A-1": "available", "A-3": "round"}])
def test_the_largest_question_is_answered_and_says_what_it_left_out(options):
    beams = "4 colossal, 4 gargantuan, 4 huge, 4 large, 4 medium, 4 small"
    odds = tractor.odds({"beams": beams}, {"size": "small", "power": 1000}, rounds=30, options=options)
    assert (odds.to_json()["every_plan"], "most promising" in odds.text()) == (False, True)
    assert sum(odds.best.rounds[-1]) == pytest.approx(1)


@pytest.mark.parametrize(("goal", "power"), [("deactivate", 150), ("hold", 120), ("snare", 90)])
def test_the_most_promising_plans_hold_one_nearly_as_good_as_the_best(goal, power):
    odds = tractor.odds(
        {"beams": "2 huge, 3 large, 2 medium", "gunner": "d6"},
        RUNNER | {"power": power},
        goal=goal,
        rounds=2,
        seconds=AMPLE,
    )
    chances = {each.plan: each.chance for each in odds.plans}
    assert odds.duel.complete
    assert max(chances[plan] for plan in odds.duel.plans[:12]) > odds.best.chance - 0.02


def test_the_heaviest_plans_are_found_without_listing_the_rest():
    beams, ship = parse_beams("2 huge, 3 large, 3 medium"), tractor.Target.read(RUNNER | {"deflector": 2})
    means = sorted((plan.mean for plan in plans.all_plans(beams, ship)), reverse=True)
    assert [plan.mean for plan in plans.heaviest_plans(beams, ship, DEFAULTS, 5)] == pytest.approx(means[:5])


@pytest.mark.parametrize("wanted", [0.3, 0.8])
def test_the_nearest_fits_are_those_that_trying_every_fit_finds(wanted):
    def chance(beams, ship="jagged-thorn"):
        return tractor.odds({"beams": beams, "gunner": "d6"}, ship, goal="hold", seconds=AMPLE).best.chance

    found = tractor.prepare("jagged-thorn", f"{100 * wanted}%", gunner="d6", cannons=3, seconds=AMPLE)
    fits = (each for count in (1, 2, 3) for each in combinations_with_replacement(list(tractor.Size)[:4], count))
    nearest = min(abs(chance(beams) - wanted) for beams in fits if max(beams) >= tractor.Size.MEDIUM)
    best, upgrades = found.fits[0], {each.change: each.odds.chance for each in found.upgrades}
    assert abs(best.odds.chance - wanted) <= nearest + 0.005
    assert best.odds.chance == pytest.approx(chance(best.beams))
    assert upgrades["Mark I deflector"] == pytest.approx(chance(best.beams, {"preset": "jagged-thorn", "deflector": 1}))
    assert upgrades["d12 pilot"] == pytest.approx(chance(best.beams, {"preset": "jagged-thorn", "pilot": "d12"}))


def test_a_chance_that_no_fit_gives_is_said_to_be_so():
    assert "No fit of up to 1 cannon reaches" in str(tractor.prepare(RUNNER | {"power": 900}, 0.5, cannons=1))
    assert "Even the lightest fit" in str(tractor.prepare("hobgoblin", "1%", cannons=2))
    for wrong in (0, 1, "150%", "likely", "nan"):
        with pytest.raises(InputError, match="wanted chance"):
            tractor.prepare("orca", wrong)
