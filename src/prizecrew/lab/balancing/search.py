"""Try each change alone, close in on the sets of them that are likeliest to be fair, and price the best afresh."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from prizecrew.errors import InputError
from prizecrew.fullthrust.options import Options
from prizecrew.lab.balancing.changes import Change, Changes, Fix
from prizecrew.lab.balancing.forecast import Forecast, Guess, Reading, empty_worth
from prizecrew.lab.balancing.measuring import (
    HEAT_BATTLES,
    Finalist,
    Heats,
    Verdicts,
    by_opponent,
    merit,
    under,
    unevenness,
)
from prizecrew.lab.intervals import Z
from prizecrew.lab.pricing import scouting
from prizecrew.lab.pricing.fit import FAIR, Fit, Vector
from prizecrew.lab.pricing.trials import Row, Trials
from prizecrew.lab.racing import Race, battles_to_narrow, varied
from prizecrew.lab.run import Run
from prizecrew.lab.workers import Progress, Workers

# The share of the battles that tries each change alone, and then each heat's share and its number of places. The last
# of several is a semi-final, which takes no newcomers.
SURVEY = 0.1
HEATS = ((0.09, 24), (0.1, 18), (0.12, 14), (0.15, 11), (0.17, 9), (0.27, 7))
# Where fewer than half of the finalists are fair, those that were near show what is. So there is one more heat, of this
# share and so many places, and its best go to a final of their own, in this series of trials.
SECOND_CHANCE, SECOND_SERIES = (0.15, 7), 30
# For a place in a heat, a unit of size costs this much in the log of the chance of being fair.
THRIFT = 0.4
# A finalist's likely miss counts so many times, since a simple fix that misses is no fix.
CAUTION = 2
# Handicaps are there to show what a point buys, which matters less near fair. So they shrink to this, for a fix that is
# forecast to be no further off than NEAR.
NARROW, NEAR = 0.75, 0.5
# These parts of a fix's error are its own, and the whole heat's.
OWN_ERROR = SHARED_ERROR = 0.7
# The rules as they stand are priced with this share of the battles besides.
AS_IT_STANDS = 0.05
# About the battles that put a worth within 1, until the heats show better.
USUAL_COST = 350
# About the fewest that price a fix: finding break-even, and one trial.
LEAST_VERDICT = 2000
# The direct matches and the beam dice take some of a finalist's battles.
SURPLUS = 1.1


@dataclass(frozen=True, repr=False)
class Findings:
    # Best first. The rules as they stand are among them only if they may be fair.
    candidates: Sequence[Finalist]
    current: Finalist
    changes: Sequence[Change]
    most_changes: int
    # How many sets of changes were fought.
    tried: int
    battles: int
    run: Run


@dataclass(frozen=True)
class Search:
    """`amend` makes the rules with some changes, or refuses. A finalist gets at most `most` battles to be `within`."""

    trials: Trials
    changes: Sequence[Change]
    amend: Callable[[Changes], Options]
    most_changes: int
    fixes: int
    battles: int
    within: float
    most: int

    def run(self, workers: Workers, progress: Progress) -> Findings:
        return _Work(self, workers, progress).findings()

    @property
    def heats(self) -> list[tuple[int, int]]:
        """The places and battles of the survey and of each heat. A search too short for all has only the last few."""
        each = Heats(self.trials).trial.battles
        sets = sum(math.comb(len(self.changes), count) for count in range(self.most_changes + 1))
        sizes = [(share, min(sets, places)) for share, places in ((SURVEY, 1 + len(self.changes)), *HEATS)]
        heats = [(places, battles_to_narrow(places, each, places, share * self.battles)) for share, places in sizes]
        while len(heats) > 2 and sum(battles for _, battles in heats[1:]) > max(1.2 * self.battles, 20 * each):
            del heats[1]
        return heats

    @property
    def expected(self) -> int:
        """About how many battles it fights in all."""
        verdicts = [AS_IT_STANDS * self.battles, *[min(self.most, USUAL_COST / self.within**2)] * self.fixes]
        return sum(battles for _, battles in self.heats) + int(sum(max(LEAST_VERDICT, each) for each in verdicts))


def promises(
    forecast: Forecast, changes: Sequence[Change], fought: Iterable[Changes], most: int
) -> dict[Changes, float]:
    """Of every set that is one change more than some part of a set that was fought."""
    parts = {part for chosen in fought for count in range(most) for part in combinations(chosen, count)}
    sets = {tuple(sorted((*part, new))) for part in parts for new in changes if all(new.key != e.key for e in part)}
    guesses = forecast([(), *sorted(sets)])
    return {chosen: forecast.promise(guess, FAIR / 2) - THRIFT * _size(chosen) for chosen, guess in guesses.items()}


def best_of(
    merits: Mapping[Changes, float], places: int, alike: int, legal: Callable[[Changes], object]
) -> list[Changes]:
    """Each change must earn its place in a set. At most so many sets are `alike` in their keys, and no change is in
    more than a third of them, or two, so that one wrong forecast cannot spoil them all.
    """
    taken, uses = list[Changes](), Counter[object]()
    for chosen in sorted(merits, key=lambda chosen: -merits[chosen]):
        keys = tuple(change.key for change in chosen)
        parts = (part for count in range(1, len(chosen)) for part in combinations(chosen, count))
        if (
            len(taken) < places
            and uses[keys] < alike
            and all(uses[change] < max(2, places // 3) for change in chosen)
            and all(merits.get(part, -math.inf) < merits[chosen] for part in parts)
            and legal(chosen)
        ):
            taken.append(chosen)
            uses.update((keys, *chosen))
    return taken


def _size(chosen: Changes) -> float:
    return sum(change.size for change in chosen)


def _parted(rows: Vector, unchanged: Vector) -> float:
    """From 0, for a change that left every battle as it was and so had no luck of its own, to 1."""
    column = Row._fields.index("carrier_margin")
    return math.sqrt(np.mean(rows[:, column] != unchanged[:, column]))


class _Work:
    def __init__(self, search: Search, workers: Workers, progress: Progress) -> None:
        self.search, self.workers, self.expected = search, workers, search.expected
        self.race = Race(workers, lambda done, expected: progress(done, max(expected, self.expected)), self.expected)
        self.fixes: dict[Changes, Fix] = {(): Fix((), search.trials.subject.rules)}
        # Each set's rows from the heats that it was in, and the worths that they gave.
        self.rows: dict[Changes, list[Vector]] = {}
        self.readings: list[Reading] = []

    def findings(self) -> Findings:
        search = self.search
        (current,) = self._confirm({(): None}, int(AS_IT_STANDS * search.battles))
        aim = current.trials.aim
        # After the survey the carriers should be about as strong as their twins.
        level = replace(current.trials, aim=replace(aim, gap=0, spread=round(NARROW * aim.spread, 2)))
        singles = [chosen for chosen in ((), *((change,) for change in search.changes)) if self._legal(chosen)]
        (_, battles), *heats = search.heats
        self._heat(0, current.trials, singles, battles, current)
        semi_final: list[Changes] = []
        for number, (places, battles) in enumerate(heats, 1):
            if self.race.cancelled:
                break
            if 1 < number == len(heats):
                semi_final = self._leaders(self.rows, places, current)
            self._heat(number, level, semi_final or self._hopefuls(places, current), battles, current)
        finalists = self._final(self._leaders(semi_final or self.rows, search.fixes, current), level, current)
        if semi_final and current.judgement != "fair" and not self.race.cancelled:
            finalists += self._second_chance(finalists, replace(level, series=SECOND_SERIES), current)
        current = next((each for each in finalists if not each.fix.changes), current)
        if current.judgement == "fair" and all(each.fix.changes for each in finalists):
            finalists.append(current)
        finalists = [each for each in finalists if each.fix.changes or not each.unfair] or finalists
        finalists.sort(key=lambda each: each.rank)
        ranked = varied(finalists, search.fixes, lambda one, other: one.fix.keys == other.fix.keys)
        tried, run = len(self.rows.keys() - {()}), Run.of(self.workers, search.trials.seed)
        return Findings(ranked, current, search.changes, search.most_changes, tried, self.race.battles, run)

    def _final(self, best: list[Changes], level: Trials, current: Finalist) -> list[Finalist]:
        guesses, self.expected = self._forecast(current)(best) if self.rows else {}, 0
        near = {chosen for chosen, guess in guesses.items() if abs(guess.worth - 1) < NEAR}
        return self._confirm({chosen: level if chosen in near else None for chosen in best}, self._enough(best))

    def _second_chance(self, finalists: list[Finalist], level: Trials, current: Finalist) -> list[Finalist]:
        (share, places), wanted = SECOND_CHANCE, math.ceil(self.search.fixes / 2)
        fair = sum(each.judgement == "fair" for each in finalists)
        if fair >= wanted or not any(each.nearly_fair for each in finalists):
            return []
        priced, battles = [each.fix.changes for each in finalists], int(share * self.search.battles)
        if not (field := self._hopefuls(places, current, priced)):
            return []
        self.expected = self.race.battles + battles + wanted * self._enough(priced)
        self._heat(len(HEATS) + 1, level, field, battles, current)
        if self.race.cancelled:
            return []
        guesses = self._forecast(current)(self._leaders(field, wanted, current))
        best = [chosen for chosen, guess in guesses.items() if abs(guess.worth - 1) < 2 * FAIR]
        return self._final(best, level, current) if best else []

    def _forecast(self, current: Finalist) -> Forecast:
        return Forecast(self.search.changes, self.readings, empty_worth(current.overall))

    def _hopefuls(self, places: int, current: Finalist, barred: Sequence[Changes] = ()) -> list[Changes]:
        merits = promises(self._forecast(current), self.search.changes, self.rows, self.search.most_changes)
        return best_of(merits, places, 2, lambda chosen: chosen not in barred and self._legal(chosen))

    def _leaders(self, fought: Iterable[Changes], places: int, current: Finalist) -> list[Changes]:
        """The best unlike sets; or before any has been fought, the first that are legal."""
        guesses = self._forecast(current)(list(fought)) if self.rows else {}
        merits = {chosen: self._merit(chosen, guess) for chosen, guess in guesses.items()}
        return best_of(merits or dict.fromkeys(self.fixes, 0), places, 1, lambda chosen: chosen or not current.unfair)

    def _legal(self, chosen: Changes) -> bool:
        if chosen not in self.fixes:
            try:
                under(self.search.trials, rules := self.search.amend(chosen))
            except InputError:
                return False
            self.fixes[chosen] = Fix(chosen, rules)
        return True

    def _heat(self, number: int, trials: Trials, field: list[Changes], battles: int, current: Finalist) -> None:
        outcomes = self.race.heat([self.fixes[chosen] for chosen in field], Heats(trials).trial, battles)
        if not (tables := {fix.changes: np.concatenate(blocks) for fix, blocks in outcomes.items() if blocks}):
            return
        worths = {chosen: Fit(rows).worth() for chosen, rows in tables.items()}
        # A short heat's intervals are wider than its battles explain, since it hardly shows what a point buys. That
        # hardly matters near fair.
        fought = len(tables[field[0]]) / 2 * HEAT_BATTLES / (current.overall.trials * current.trials.battles)
        usual = current.overall.worth.margin / math.sqrt(fought)
        median = float(np.median([each.margin for each in worths.values()]))
        scale = min(1, usual / median) / Z if median else 0
        for chosen, rows in tables.items():
            self.rows.setdefault(chosen, []).append(rows)
            own = OWN_ERROR * scale * worths[chosen].margin * (1 if number else _parted(rows, tables[()]))
            self.readings.append(Reading(chosen, number, worths[chosen].value, own, SHARED_ERROR * scale * median))

    def _merit(self, chosen: Changes, guess: Guess) -> float:
        # What is known only roughly is likely to be further from fair than it looks.
        miss, fit = math.hypot(guess.worth - 1, guess.doubt), Fit(np.concatenate(self.rows[chosen]))
        return merit(1 + CAUTION * miss, _size(chosen), unevenness(by_opponent(fit, self.search.trials)))

    def _enough(self, finalists: list[Changes]) -> int:
        """The battles that should put each within the precision, going by its heats."""
        tables = [np.concatenate(self.rows[chosen]) for chosen in finalists if chosen in self.rows]
        costs = [len(rows) * 2 * HEAT_BATTLES * Fit(rows).worth().margin ** 2 for rows in tables] or [USUAL_COST]
        return max(1, int(min(self.search.most, SURPLUS * float(np.median(costs)) / self.search.within**2)))

    def _confirm(self, aims: Mapping[Changes, Trials | None], battles: int) -> list[Finalist]:
        """Break-even is scouted for those that have no trials aimed at it."""
        aimed = {}
        for chosen, known in aims.items():
            trials = under(known or self.search.trials, self.fixes[chosen].rules)
            aimed[self.fixes[chosen]] = trials if known else scouting.aimed(trials, self.workers, count=self.race.count)
        verdicts = Verdicts(aimed, self.search.trials)
        outcomes = self.race.confirm(aimed, verdicts.trial, battles)
        finalists = [Finalist.of(fix, verdicts, blocks) for fix, blocks in outcomes.items()]
        # Each final has its own luck, as a heat has.
        number = -1 - len(self.readings)
        for each in finalists:
            error = each.overall.worth.margin / Z
            self.readings.append(Reading(each.fix.changes, number, each.worth, OWN_ERROR * error, SHARED_ERROR * error))
        return finalists
