"""The intervals, against made-up battles whose truth is known."""

from dataclasses import dataclass
from operator import sub

import numpy as np
import pytest
from scipy import optimize, special, stats

from prizecrew.lab.comparison import Paired, contrast, goal_within
from prizecrew.lab.intervals import battles_for, precision, proportion
from prizecrew.lab.pricing.fit import BOUND, Fit, crossing
from prizecrew.lab.pricing.trials import HANDICAP, Trial
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Workers, unheard


@pytest.mark.parametrize(("count", "trials"), [(0, 20), (7, 20), (20, 20), (4321, 10_000)])
def test_a_proportion_has_wilsons_interval(count, trials):
    expected = stats.binomtest(count, trials).proportion_ci(method="wilson")
    assert proportion(count, trials).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize("asked", ["1%", " 2.5 %", "±5%", 0.1])
def test_the_battles_for_a_precision_reach_it_at_any_win_rate(asked):
    within = precision(asked, 0.001, 0.25)
    battles = battles_for(within)
    assert 0.95 * within < max(proportion(wins, battles).margin for wins in range(battles + 1)) <= within * 1.02


@dataclass
class Coins:
    """Pairs in which a change turns a loss into a win with one chance, and a win into a loss with another."""

    gain: float
    loss: float
    random: np.random.Generator

    def __call__(self, start, stop):
        gains, losses, _ = map(int, self.random.multinomial(stop - start, [self.gain, self.loss, 0]))
        differences = Totals(stop - start)
        differences.sums["lead"], differences.squares["lead"] = 2 * sub(gains, losses), 4 * (gains + losses)
        return Paired(differences=differences)


@pytest.mark.parametrize(("gain", "loss", "most"), [(0.2, 0.2, 0.965), (0.3, 0.05, 0.965), (0.02, 0, 1), (0.003, 0, 1)])
def test_stopping_at_a_precision_keeps_the_coverage(gain, loss, most, monkeypatch):
    # One batch a round, so that the coins do not depend on timing.
    monkeypatch.setattr("prizecrew.lab.workers.Task.take", lambda task, *_: _all_of(task))
    coins = Coins(gain, loss, np.random.default_rng(1))
    found = [contrast(coins, goal_within(0.02), Workers(1), unheard).difference for _ in range(2000)]
    assert max(each.margin for each in found) <= 0.02
    assert 0.935 <= np.mean([each.holds(gain - loss) for each in found]) <= most


def _all_of(task):
    start, task.issued = task.issued, task.stop
    return start, task.stop


def made_up(random, worth, silenced, count=400, slope=9.0):
    """Fleets of uneven quality, so that the eight battles of a trial are far from independent."""
    table = dict.fromkeys(Trial._fields, np.zeros(count))
    points, stake = np.full(count, 1000.0), random.uniform(30, 70, count)
    enemy, opponent = points * np.exp(random.normal(0, HANDICAP, count)), random.integers(0, 6, count)
    luck = random.random((8, count))
    odds = slope * np.log(points / enemy) + 0.3 * (opponent - 2) + random.normal(0, 1, count)

    def score(multiple, quirk):
        chance = special.expit(odds + slope * np.log(1 + (multiple - 1) * stake / points) + quirk)
        return (np.where(random.random(luck.shape) < 0.5, luck, random.random(luck.shape)) < chance).mean(axis=0)

    scores = {
        f"{arm}_score": score(at, random.normal(0, 0.4, count))
        for arm, at in (("carrier", worth), ("twin", 1), ("silenced", silenced))
    }
    table |= scores | {"opponent": opponent, "stake": stake, "enemy_points": enemy}
    return Fit(np.column_stack(list((table | {"carrier_points": points, "twin_points": points}).values())))


@pytest.mark.parametrize("worth", [-0.6, 1, 3])
def test_a_prices_interval_covers_the_truth(worth):
    random, everything = np.random.default_rng(2), np.full(400, True)
    found = [made_up(random, worth, -2).worth(everything) for _ in range(400)]
    assert np.mean([each.value for each in found]) == pytest.approx(worth, abs=0.04)
    assert 0.92 <= np.mean([each.holds(worth) for each in found]) <= 0.98


@pytest.mark.parametrize(("worth", "dice"), [(-2, 0), (1, 1)])
def test_the_interval_of_beam_dice_covers_the_truth(worth, dice):
    random, everything = np.random.default_rng(3), np.full(400, True)
    assert 0.92 <= np.mean([made_up(random, worth, -2).beam_dice(everything).holds(dice) for _ in range(400)]) <= 0.98


def test_nothing_is_priced_where_points_win_nothing():
    fit = made_up(np.random.default_rng(4), 1, 1, slope=0)
    found = fit.measure(np.full(400, True))
    assert (found.worth.interval, found.beam_dice) == ((-BOUND, BOUND), None)


@pytest.mark.parametrize(
    "falling", [lambda x: 3 - x, lambda x: np.tanh(-0.7 - x), lambda x: 1 - np.exp(x / 5 - 9), lambda x: (2 - x) ** 3]
)
def test_a_crossing_is_where_scipy_finds_it(falling):
    expected = optimize.bisect(falling, -BOUND, BOUND)
    assert crossing(falling, -BOUND, BOUND) == pytest.approx(expected, abs=1e-7)
    assert (crossing(falling, 60, 70), crossing(falling, -70, -60)) == (60, -60)
