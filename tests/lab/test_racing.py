"""The race that every search shares, on made-up candidates whose worth is known."""

from random import Random

import pytest

from prizecrew.lab.intervals import proportion
from prizecrew.lab.racing import Race, Trial, battles_to_narrow, varied
from prizecrew.lab.workers import Workers, unheard


def toss(candidate, number):
    """A candidate is its chance of winning, and anything that tells it from its equals."""
    return Random(f"{candidate} {number}").random() < candidate[0]


TOSS = Trial(toss, 1)


def wins(_, outcomes):
    return sum(outcomes)


def race(workers=None, progress=unheard, expected=0):
    return Race(workers or Workers(1), progress, expected)


def test_it_finds_the_best_of_many_with_most_battles_spent_on_the_few():
    fought, field = [], [(chance / 100, 0) for chance in range(10, 60)] + [(0.7, 0)]
    counted = Trial(lambda *each: fought.append(each[0]) or toss(*each), 1)
    running = race()
    assert running.narrow(field, counted, wins, keep=1, battles=4000) == [(0.7, 0)]
    assert running.battles == len(fought) == pytest.approx(4000, rel=0.1)
    assert fought.count(field[-1]) > 10 * fought.count(field[0])


@pytest.mark.parametrize(("size", "keep", "battles"), [(29, 29, 250), (28, 2, 400), (28, 2, 40_000), (3, 10, 900)])
def test_a_race_fights_the_battles_foretold_even_if_it_is_given_too_few(size, keep, battles):
    running = race()
    running.narrow([(0.5, at) for at in range(size)], Trial(toss, 360), wins, keep=keep, battles=battles)
    assert running.battles == battles_to_narrow(size, 360, keep, battles)


def test_a_winners_interval_holds_the_truth_though_its_heats_flatter_it():
    held, flattered = 0, 0
    for run in range(100):
        running, seen = race(), {}

        def merit(candidate, outcomes, seen=seen):
            seen[candidate] = sum(outcomes) / len(outcomes)
            return seen[candidate]

        (winner,) = running.narrow([(0.5, run, each) for each in range(20)], TOSS, merit, keep=1, battles=200)
        fresh = running.confirm([winner], TOSS, 50)[winner]
        held += proportion(sum(fresh), len(fresh)).holds(0.5)
        flattered += seen[winner] > 0.5
    assert held >= 88 and flattered >= 90


def test_no_trial_is_fought_twice_and_all_in_a_heat_meet_the_same():
    fought = []
    noted, running = Trial(lambda *each: fought.append(each), 1), race()
    for _ in range(2):
        running.narrow("abc", noted, lambda name, _: ord(name), keep=1, battles=30)
    running.confirm("abc", noted, 10)
    assert len(set(fought)) == len(fought) == 90
    assert len({frozenset(number for name, number in fought if name == each) for each in "abc"}) == 1


def test_a_bye_outlasts_a_bad_first_heat():
    def fight(candidate, number):
        numbers.append(number)
        return candidate if candidate else 100 * (number > numbers[0]) - 1

    for byes, winner in (([], 26), ([0], 0)):
        numbers = []
        assert race().narrow(range(27), Trial(fight, 1), wins, keep=1, battles=81, byes=byes) == [winner]


def test_workers_make_no_difference(sharing):
    field, results = [(chance / 40, 0) for chance in range(20)], []
    portable = Trial(lambda candidate, number: Random(f"{candidate} {number}").random() < candidate[0], 1)
    for count in (1, 2):
        with Workers(count) as workers:
            running = race(workers)
            kept = running.narrow(field, portable, wins, keep=3, battles=300)
            results.append((kept, running.confirm(kept, portable, 40)))
            assert workers.used == count
    assert results[0] == results[1]


def test_a_cancelled_race_still_confirms_its_best_so_far():
    heard = [0]
    running = race(Workers(1, cancel=lambda: heard[-1] >= 1000), lambda done, _: heard.append(done), 3000)
    (best,) = running.narrow([(0.1, each) for each in range(26)] + [(0.9, 0)], TOSS, wins, keep=1, battles=3000)
    assert running.cancelled and best == (0.9, 0) and running.battles < 3000
    assert running.confirm([best], TOSS, 20) == {best: [toss(best, number) for number in range(20)]}


def test_variety():
    def alike(one, other):
        return one[0] == other[0]

    assert varied(["a1", "a2", "a3", "b1", "c1", "d1"], 3, alike) == ["a1", "b1", "c1"]
    assert varied(["a1", "a2", "a3", "b1", "c1"], 3, alike, most=2) == ["a1", "a2", "b1"]
