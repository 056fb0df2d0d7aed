"""A fix is measured by the trials of a price: bare ones for the heats, and whole ones for the verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Self

import numpy as np

from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.lab import tally
from prizecrew.lab.balancing.changes import Fix, scores_emp
from prizecrew.lab.intervals import Estimate, Z
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.pricing import matches
from prizecrew.lab.pricing.appraisal import LEAST_IN_ROW
from prizecrew.lab.pricing.fit import BOUND, Fit, Priced, Vector
from prizecrew.lab.pricing.matches import Match, Outcome
from prizecrew.lab.pricing.subjects import SystemSubject
from prizecrew.lab.pricing.trials import Trials
from prizecrew.lab.racing import Trial

# In a ranking, a unit of size and a standard deviation between opponents each count as missing by so much.
SIZE_COST, UNEVEN_COST = 0.05, 0.15
# The trials of a price that make one of a race. In a run of them, a fix's ships are built only once.
HEAT, VERDICT = 18, 42
# The battles of each fleet in a heat, and the direct matches that go with a verdict's trials.
HEAT_BATTLES, PAIRINGS = 10, 7

Block = tuple[Vector, list[float]]


def subject_of(trials: Trials) -> SystemSubject:
    assert isinstance(trials.subject, SystemSubject)
    return trials.subject


def under(trials: Trials, rules: Options) -> Trials:
    old = subject_of(trials)
    return replace(
        trials, subject=SystemSubject.of(rules.kinds[old.kind.name], rules, old.navies, old.share, 1, old.one_fleet)
    )


class _Remembered(Matchup):
    def fight(self, start: int, stop: int, counter: tally.Counter) -> list[list[int]]:
        return _fought(self, start, stop)


@lru_cache(maxsize=4 * VERDICT)
def _fought(matchup: Matchup, start: int, stop: int) -> list[list[int]]:
    return Matchup.fight(matchup, start, stop, tally.Counter())


@dataclass(frozen=True, eq=False)
class _Sharing(Trials):
    """A battle with none of the `touched` kinds, as most of a twin's are, is the same for every fix."""

    touched: tuple[str, ...] = ()
    unchanged: Options = DEFAULTS

    def matchup(self, number: int, ours: list[Design], enemy: Fleet) -> Matchup:
        made = super().matchup(number, ours, enemy)
        ships = (design for fleet in made.engagement.forces for design in fleet.designs)
        if any(fitting.kind in self.touched for design in ships for fitting in design.systems):
            return made
        return _Remembered(replace(made.engagement, options=self.unchanged), made.captains, made.seed)


def _sharing(changed: Trials, fix: Fix, unchanged: Trials) -> Trials:
    subject = subject_of(unchanged)
    if not all(key.startswith(("emp_", f"systems.{subject.kind.name}.")) for key in fix.keys):
        return changed
    touched = (subject.kind.name, *(name for name, kind in subject.rules.kinds.items() if scores_emp(kind)))
    given = {each.name: getattr(changed, each.name) for each in fields(changed)}
    return _Sharing(**given, touched=touched, unchanged=subject.rules)


@lru_cache(maxsize=128)
def _bare(trials: Trials, fix: Fix) -> Trials:
    return _sharing(replace(under(trials, fix.rules), battles=HEAT_BATTLES, silenced_battles=0), fix, trials)


@dataclass(frozen=True)
class Heats:
    trials: Trials

    def __call__(self, fix: Fix, number: int) -> Vector:
        return np.array(_bare(self.trials, fix)(number * HEAT, (number + 1) * HEAT)[0], dtype=float)

    @property
    def trial(self) -> Trial[Fix, Vector]:
        """Only the carriers' battles are counted."""
        return Trial(self, 2 * HEAT * HEAT_BATTLES)


@dataclass(frozen=True)
class Verdicts:
    aimed: Mapping[Fix, Trials]
    unchanged: Trials

    def match(self, fix: Fix) -> Match:
        return Match(replace(self.aimed[fix], series=self.aimed[fix].series + 10), 1)

    def __call__(self, fix: Fix, number: int) -> Block:
        rows, _ = _sharing(self.aimed[fix], fix, self.unchanged)(number * VERDICT, (number + 1) * VERDICT)
        return np.array(rows, dtype=float), self.match(fix)(number * PAIRINGS, (number + 1) * PAIRINGS)

    @property
    def trial(self) -> Trial[Fix, Block]:
        return Trial(self, VERDICT * next(iter(self.aimed.values())).battles_each + PAIRINGS * matches.BATTLES)


def by_opponent(fit: Fit, trials: Trials) -> dict[str, Estimate]:
    """The worth against each navy that has been met often enough to bound it."""
    groups = {name: fit.column["opponent"] == at for at, name in enumerate(trials.opponents)}
    worths = {name: fit.among(rows).worth() for name, rows in groups.items() if rows.sum() >= 2 * LEAST_IN_ROW}
    return {name: worth for name, worth in worths.items() if worth.margin < BOUND / 2}


def unevenness(worths: Mapping[str, Estimate]) -> float:
    """Their standard deviation, less what luck alone would give."""
    if len(worths) < 2:
        return 0
    luck = np.mean([((each.high - each.low) / (2 * Z)) ** 2 for each in worths.values()])
    return math.sqrt(max(0, float(np.var([each.value for each in worths.values()], ddof=1) - luck)))


def merit(worth: float, size: float, uneven: float = 0) -> float:
    return -abs(worth - 1) - SIZE_COST * size - UNEVEN_COST * uneven


@dataclass(frozen=True)
class Finalist(Priced):
    fix: Fix
    opponents: dict[str, Estimate]
    # Against fleets of the same points with beams.
    match: Outcome

    @classmethod
    def of(cls, fix: Fix, verdicts: Verdicts, blocks: list[Block]) -> Self:
        fit, trials = Fit(np.concatenate([rows for rows, _ in blocks])), verdicts.aimed[fix]
        match = Outcome.of(verdicts.match(fix), [score for _, scores in blocks for score in scores])
        return cls(trials, fit.measure(), fit.evenest(), fix, by_opponent(fit, trials), match)

    @property
    def rank(self) -> tuple[bool, bool, bool, float]:
        """What is fair comes first, and of that the rules as they stand."""
        fair, worth = self.judgement == "fair", merit(self.worth, self.fix.size, unevenness(self.opponents))
        return not fair, fair and bool(self.fix.changes), not self.overall.bounded, -worth
