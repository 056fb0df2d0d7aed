"""The intervals, against made-up battles whose truth is known."""

from dataclasses import dataclass
from operator import sub

import numpy as np
import pytest
from scipy import special, stats

from prizecrew.lab.comparison import Paired, contrast, goal_within
from prizecrew.lab.intervals import battles_for, precision, proportion, student
from prizecrew.lab.pricing.appraisal import LEAST_TRIALS
from prizecrew.lab.pricing.fit import BOUND, Fit
from prizecrew.lab.pricing.trials import Row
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


@pytest.mark.parametrize("freedom", [10, 30, 1000])
def test_students_t_is_scipys(freedom):
    assert student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=0.004)


def made_up(random, worth, silenced, count=60, slope=9.0):
    """Fleets of uneven quality, so that the battles of a trial are far from independent."""
    trial, rows = np.arange(2 * count) // 2, 2 * count
    handicap = np.tile([-1, 1], count) * random.uniform(0.06, 0.2, count)[trial]
    points, stake, opponent = 1000 * np.exp(handicap), random.uniform(30, 70, rows), trial % 6
    luck = random.random((6, rows))
    odds = slope * handicap + 0.3 * (opponent - 2) + random.normal(0, 0.8, count)[trial] + random.normal(0, 0.5, rows)

    def score(multiple, battles=6):
        chance = special.expit(odds + slope * np.log(1 + (multiple - 1) * stake / points) + random.normal(0, 0.3, rows))
        dice = np.where(random.random(luck.shape) < 0.5, luck, random.random(luck.shape))
        return (dice[:battles] < chance).mean(axis=0)

    table = dict.fromkeys(Row._fields, np.full(rows, 1000.0))
    table |= {"trial": trial, "opponent": opponent, "stake": stake, "carrier_points": points, "twin_points": points}
    table |= {"carrier_score": score(worth), "twin_score": score(1)}
    table["silenced_score"] = np.where(handicap > 0, score(silenced, 2), np.nan)
    return Fit(np.column_stack(list(table.values())))


@pytest.mark.parametrize(("worth", "trials"), [(-0.6, LEAST_TRIALS), (1, 100), (5, 100)])
def test_a_prices_interval_covers_the_truth(worth, trials):
    random = np.random.default_rng(2)
    found = [made_up(random, worth, -2, trials).worth() for _ in range(400)]
    assert np.median([each.value for each in found]) == pytest.approx(worth, abs=0.08)
    assert 0.93 <= np.mean([each.holds(worth) for each in found]) <= 0.99


@pytest.mark.parametrize(("worth", "dice"), [(-2, 0), (1, 1)])
def test_the_interval_of_beam_dice_covers_the_truth(worth, dice):
    random = np.random.default_rng(3)
    assert 0.92 <= np.mean([made_up(random, worth, -2, 150).beam_dice().holds(dice) for _ in range(300)]) <= 0.99


def test_nothing_is_priced_where_points_win_nothing():
    found = made_up(np.random.default_rng(4), 1, 1, slope=0).measure()
    assert (found.worth.interval, found.beam_dice) == ((-BOUND, BOUND), None)


@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_nothing_is_priced_where_every_battle_ends_alike(score):
    table = made_up(np.random.default_rng(4), 1, 1).table
    table[:, [Row._fields.index(f"{arm}_score") for arm in ("carrier", "twin", "silenced")]] = score
    found = Fit(table).measure()
    assert (found.bounded, found.beam_dice) == (False, None)
