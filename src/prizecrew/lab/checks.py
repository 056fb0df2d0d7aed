"""What a playtest's verdict depends on: its battles fought again with one thing changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import hypot
from statistics import covariance, variance
from typing import Literal

from prizecrew.fullthrust.captains.roster import DOCTRINES
from prizecrew.fullthrust.scenario import Role, Scenario
from prizecrew.lab.intervals import Estimate, mean
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.totals import WINS, Totals
from prizecrew.lab.workers import Task, Workers

# The checks get this share of the ship-turns of a run's first MOST_BATTLES battles.
SHARE = 0.25
FEWEST_BATTLES, MOST_BATTLES = 1000, 100_000
# Each step takes this share of what is left. A heat drops the worse half of each side's doctrines; the first measure
# learns how long the battles last.
HEATS = (0.17, 0.12, 0.08)
MEASURES = (0.3, 1.0)
FEWEST_IN_A_STEP = 4
# The default captain is one more way to fight, for a side that has been given another.
WAYS = {Role.captain: "choosing its own tactics"} | DOCTRINES

Topic = Literal["doctrine", "table_edge", "fleet_morale"]


@dataclass(frozen=True)
class Scored:
    """A job that gives the first fleet's score in each battle, with the totals."""

    matchup: Matchup

    def __call__(self, start: int, stop: int) -> tuple[list[float], Totals]:
        rows, totals = self.matchup.measure(start, stop)
        return [(1 + row[WINS[0]] - row[WINS[1]]) / 2 for row in rows], totals


@dataclass(frozen=True)
class Check:
    """`setting` is a captain for `side`, or the option's value. `change` is in the first fleet's score."""

    topic: Topic
    setting: str
    side: int | None
    change: Estimate
    battles: int

    @property
    def tie(self) -> bool:
        return self.change.holds(0)

    @property
    def matters(self) -> bool:
        """A doctrine that does its own side harm would not be used."""
        return not self.tie and (self.side is None or (self.change.value > 0) == (self.side == 0))


@dataclass(frozen=True)
class Checks:
    status: Literal["done", "off", "too short", "stopped"]
    found: tuple[Check, ...] = ()
    # All that were fought for them, heats included.
    battles: int = 0
    ship_turns: int = 0
    seconds: float = 0


@dataclass(eq=False)
class _Variant:
    topic: Topic
    setting: str
    side: int | None
    matchup: Matchup
    scores: list[float] = field(default_factory=list)
    totals: Totals = field(default_factory=Totals)


def _doctrines(matchup: Matchup, side: int) -> list[_Variant]:
    first, second = matchup.captains
    return [
        _Variant("doctrine", name, side, replace(matchup, captains=(first, name) if side else (name, second)))
        for name in WAYS
        if name != matchup.captain_names[side]
    ]


def _rulings(matchup: Matchup) -> list[_Variant]:
    engagement, changes = matchup.engagement, dict[Topic, str]()
    floating = engagement.rules.table_edge == "floating"
    if not _edges_matter(engagement.scenario) and (not floating or _fits_its_table(engagement.scenario)):
        changes["table_edge"] = "leave" if floating else "floating"
    if engagement.rules.fleet_morale:
        changes["fleet_morale"] = "off"
    changed = {name: replace(engagement, options=engagement.options.but(**{name: to})) for name, to in changes.items()}
    return [_Variant(name, changes[name], None, replace(matchup, engagement=each)) for name, each in changed.items()]


def _edges_matter(scenario: Scenario) -> bool:
    """Whether ships come or go by them, so that it would be another scenario with them or without them."""
    return any(
        any(objective.goal == "get_away" for objective in role.objectives)
        or any(group.mission == "escape" or (group.edge and group.arrives_in_turn) for group in role.groups)
        for role in scenario.sides
    )


def _fits_its_table(scenario: Scenario) -> bool:
    edge, north = scenario.table[0] / 2, scenario.table[1] / 2
    places = [each.place for role in scenario.sides for each in role.objectives if not isinstance(each.place, str)]
    places += [(x, y) for each in scenario.terrain for x in each.x or (0,) for y in each.y or (0,)]
    return all(abs(x) <= edge and abs(y) <= north for x, y in places) and all(
        all(map(scenario.starts_on_table, role.groups)) and abs(role.jump_line or 0) < edge for role in scenario.sides
    )


def change(before: Sequence[float], after: Sequence[float], whole: Estimate) -> Estimate:
    """From pairs of scores, where `before` is part of a longer run whose score is `whole`.

    This is the regression estimator of double sampling. A pair's luck is taken out as far as its two battles share it,
    so it is never much noisier than the plain difference of the pairs, and is better when they go separate ways.
    """
    spread = variance(before)
    shared = min(1.0, max(0.0, covariance(before, after) / spread)) if spread else 1.0
    rest = [new - shared * old for old, new in zip(before, after, strict=True)]
    own = mean(sum(rest), sum(each * each for each in rest), len(rest))
    value, margin = own.value - (1 - shared) * whole.value, hypot(own.margin, (1 - shared) * whole.margin)
    value = min(1 - whole.value, max(-whole.value, value))
    return Estimate(value, value - margin, value + margin)


class Inquiry:
    """Its work is counted in ship-turns, never in seconds, so that a seed always gives the same checks.

    `scores` are of the run's first battles. `progress` hears what share of the work is done.
    """

    def __init__(
        self, totals: Totals, scores: list[float], workers: Workers, progress: Callable[[float], object]
    ) -> None:
        self.totals, self.scores, self.workers, self.progress = totals, scores, workers, progress
        self.allowed = SHARE * len(scores) * self._length(totals)
        self.spent = Totals()
        self.next_battle = 0

    def run(self, matchup: Matchup) -> Checks:
        began, fields = self.workers.seconds, [_doctrines(matchup, side) for side in (0, 1)]
        for share in HEATS:
            self._fight([each for rivals in fields if len(rivals) > 1 for each in rivals], share)
            fields = [self._ranked(rivals)[: (len(rivals) + 1) // 2] for rivals in fields]
        # The winners start afresh, since the luck that won a heat would flatter them.
        variants = [replace(rivals[0], scores=[]) for rivals in fields] + _rulings(matchup)
        first = self.next_battle
        for share in MEASURES:
            self._fight(variants, share)
        if self.workers.cancelled:
            return Checks("stopped")
        before, whole = self.scores[first : self.next_battle], self.totals.score
        found = (Check(v.topic, v.setting, v.side, change(before, v.scores, whole), len(before)) for v in variants)
        spent = self.spent
        return Checks("done", tuple(found), spent.battles, spent.sums["ship_turns"], self.workers.seconds - began)

    def _ranked(self, rivals: list[_Variant]) -> list[_Variant]:
        """Best first. Losses part those that score alike, as all may in a lopsided match."""

        def merit(each: _Variant) -> tuple[float, int]:
            first_lost, second_lost = each.totals.pair("points_lost")
            return sum(each.scores), second_lost - first_lost

        return sorted(rivals, key=merit, reverse=rivals[0].side == 0)

    def _length(self, totals: Totals) -> float:
        """Ship-turns in a battle; the run's own until these have any."""
        known = totals if totals.battles else self.totals
        return max(1.0, known.sums["ship_turns"] / known.battles)

    def _fight(self, variants: list[_Variant], share: float) -> None:
        """The same battles for each: an even number, so that each fleet has each side as often."""
        if not variants:
            return
        start, left = self.next_battle, self.allowed - self.spent.sums["ship_turns"]
        affordable = share * left / sum(self._length(each.totals) for each in variants)
        self.next_battle += 2 * int(max(FEWEST_IN_A_STEP, min(affordable, (len(self.scores) - start) / 2)) / 2)
        tasks = {Task(Scored(each.matchup), self.next_battle, start, start): each for each in variants}
        for task, (scores, totals) in self.workers.run(list(tasks)):
            tasks[task].scores += scores
            tasks[task].totals.add(totals)
            self.spent.add(totals)
            self.progress(min(1.0, self.spent.sums["ship_turns"] / self.allowed))
