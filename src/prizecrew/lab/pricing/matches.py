"""The check on a price: fleets that pay it meet fleets of the same points without the subject. No curve is fitted."""

import math
from dataclasses import dataclass, replace

from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.lab import tally
from prizecrew.lab.intervals import Estimate, mean
from prizecrew.lab.pricing.trials import Part, Trials, score

BATTLES = 8
# A rival is never drawn with less than this share of the fleet's list price, nor the reverse.
WIDEST = 0.25


@dataclass(frozen=True, eq=False)
class Match:
    """At `price` times the list price. Each pairing gives the fleet's score, which is a half if the price is fair."""

    trials: Trials
    price: float

    @property
    def face_to_face(self) -> bool:
        """Where a scenario has fleets or objectives of its own, fleet and rival each play its part instead."""
        roles = self.trials.scenario.sides
        own = any(role.others or role.objectives or not role.goes_with_any_fleet for role in roles)
        return self.trials.parts == (Part(), Part()) and not own

    def __call__(self, start: int, stop: int) -> list[float]:
        return [self._pairing(number) for number in range(start, stop)]

    def _pairing(self, number: int) -> float:
        trials, subject, counter = self.trials, self.trials.subject, tally.Counter()
        navy, opponent, enemy, budget = trials.setting(number)
        if not self.face_to_face:
            budget *= math.exp(trials.aim.even(navy, opponent))
        lineup = subject.lineup(navy, budget, trials.random(number, "fleet"))
        ratio = (subject.points(lineup.carrier) + (self.price - 1) * lineup.stake) / subject.points(lineup.twin)
        budget *= min(max(ratio, WIDEST), 1 / WIDEST)
        rival = lineup.twin if ratio == 1 else subject.lineup(lineup.navy, budget, trials.random(number, "fleet")).twin
        if self.face_to_face:
            alike = replace(
                trials, scenario=replace(trials.scenario, swap_sides=True), captains=(trials.captains[0],) * 2
            )
            return score(alike.matchup(number, lineup.carrier, Fleet.of(*rival)).fight(0, BATTLES, counter))
        ours, theirs = (
            score(trials.matchup(number, fleet, Fleet.of(*enemy)).fight(0, BATTLES // 2, counter))
            for fleet in (lineup.carrier, rival)
        )
        return (1 + ours - theirs) / 2


@dataclass(frozen=True)
class Outcome:
    price: float
    face_to_face: bool
    battles: int
    score: Estimate

    @classmethod
    def of(cls, match: Match, scores: list[float]) -> "Outcome":
        found = mean(sum(scores), sum(each * each for each in scores), len(scores), 0.25)
        return cls(match.price, match.face_to_face, BATTLES * len(scores), found)

    @property
    def lead(self) -> Estimate:
        """The fleet's score less its rival's."""
        return Estimate(*(2 * each - 1 for each in self.score))
