"""Making a scenario even: a ladder of forms of one group, raced for the score that is nearest a half."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, takewhile
from typing import Literal

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import FACTIONS
from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.scenario import Squadron
from prizecrew.lab import tally
from prizecrew.lab.intervals import Estimate, proportion
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.needed import is_needed
from prizecrew.lab.racing import Race, Trial, battles_to_narrow
from prizecrew.lab.run import Run
from prizecrew.lab.totals import WINS, Totals
from prizecrew.lab.workers import Progress, Workers

Vary = Literal["points", "arrival"]

MOST_SHIPS, MOST_RUNGS, MOST_TURNS_TRIED = 60, 72, 30
# The battles in a trial of a heat, and in one of the verdict.
BOUT, SERIES = 8, 48
# A score this near to a half is as even as a club could tell.
NEAR = 0.05
# Leaving the scenario as it is counts for this much of a score.
LEAVE_ALONE = 0.005


@dataclass(frozen=True)
class Rung:
    """`value` is the group's points, or the turn that it arrives in, with 0 for on the table."""

    value: int
    matchup: Matchup


@dataclass(frozen=True)
class Ladder:
    """The forms of one group, in the order of their values. Scores are its side's."""

    side: int
    group: int
    vary: Vary
    rungs: tuple[Rung, ...]
    as_written: Rung

    def fleet(self, rung: Rung) -> Fleet:
        return rung.matchup.engagement.groups[self.side][self.group]

    def squadron(self, rung: Rung) -> Squadron:
        return rung.matchup.engagement.scenario.sides[self.side].groups[self.group]

    def bout(self, place: int, trial: int) -> float:
        rows = self.rungs[place].matchup.fight(BOUT * trial, BOUT * (trial + 1), tally.Counter())
        return sum(1 + row[WINS[self.side]] - row[WINS[1 - self.side]] for row in rows) / 2

    def series(self, place: int | None, trial: int) -> Totals:
        """These are the very battles of a playtest with the same seed. None is the scenario as written."""
        return (self.as_written if place is None else self.rungs[place]).matchup(SERIES * trial, SERIES * (trial + 1))


def with_group(engagement: Engagement, side: int, number: int, fleet: Fleet, turn: int | None = None) -> Engagement:
    """With these ships, and arriving in that `turn` or over as many turns from it as before."""
    terms, role = engagement.scenario, engagement.scenario.sides[side]
    group = role.groups[number]
    first, latest = group.arrives_in_turn, group.at_latest
    if turn is not None:
        first, latest = turn, min(terms.turns, turn + latest - first) if turn and latest else 0
    latest = latest if latest > first else 0
    if number:
        changed = replace(group, ships=fleet, arrives_in_turn=first, at_latest=latest)
        role = replace(role, others=(*role.others[: number - 1], changed, *role.others[number:]))
        return Engagement(engagement.fleets, terms.with_side(side, role), engagement.rules)
    fleets = (engagement.fleets[0], fleet) if side else (fleet, engagement.fleets[1])
    role = replace(role, arrives_in_turn=first, at_latest=latest)
    return Engagement(fleets, terms.with_side(side, role), engagement.rules)


def fleets_between(engagement: Engagement, side: int, number: int, least: int, most: int) -> dict[int, Fleet]:
    """By their points. Ships are dropped from the end of its list, or it is gone through again; and the gaps between
    such fleets are filled with one smaller ship of the same navy.
    """
    kinds, written = engagement.rules.kinds, engagement.groups[side][number]
    free = [at for at, ship in enumerate(written.ships) if not is_needed(ship, engagement.scenario, side)]
    if not free:
        raise IllegalError("it has only stations, merchants that score, or ships that the scenario names")
    smaller = _smaller_ships(engagement, side, [written.ships[at].design for at in free])

    def cores() -> Iterator[tuple[tuple[FleetShip, ...], Design]]:
        """Each with the class that comes next."""
        for kept, following in enumerate(free):
            ships = tuple(ship for at, ship in enumerate(written.ships) if at not in free[kept:])
            yield ships, written.ships[following].design
        ships = written.ships
        for at in cycle(free):
            yield ships, written.ships[at].design
            ships += (FleetShip(written.ships[at].design),)

    found: dict[int, Fleet] = {}
    for ships, following in cores():
        points, step = (fleet_points(Fleet(ships), kinds) if ships else 0), fleet_points(Fleet.of(following), kinds)
        if points > most or len(ships) >= max(MOST_SHIPS, len(written) + 1):
            break
        forms = {points + price: (*ships, FleetShip(each)) for each, price in smaller.items() if price < step}
        forms[points] = ships
        # The name stays, though a side with none is called after its navy or its first ship.
        name = engagement.forces[side].title if not number else ""
        found |= {total: Fleet(form, name) for total, form in forms.items() if form and least <= total <= most}
    return dict(sorted(found.items()))


def _smaller_ships(engagement: Engagement, side: int, own: Sequence[Design]) -> dict[Design, int]:
    kinds, factions = engagement.rules.kinds, Counter(each.faction for each in own if each.faction in FACTIONS)
    designs = [*own, *(each for faction, _ in factions.most_common(1) for each in Navy(faction, kinds).designs)]
    free = (each for each in designs if not is_needed(FleetShip(each), engagement.scenario, side))
    return {each: fleet_points(Fleet.of(each), kinds) for each in free}


def thinned(values: Sequence[int], keep: int, most: int) -> list[int]:
    """No more than `most` of them, and `keep`; a fleet twice the size has gaps twice as wide."""
    if len(values) <= most:
        return list(values)
    low, high = values[0] + 1, values[-1] + 1
    aims = (low * (high / low) ** (step / (most - 1)) - 1 for step in range(most))
    return sorted({min(values, key=lambda value: abs(value - aim)) for aim in aims} | ({keep} & set(values)))


@dataclass(frozen=True)
class Measured:
    """From fresh battles."""

    rung: Rung
    totals: Totals
    score: Estimate


@dataclass(frozen=True, repr=False)
class Evening:
    """`best` was chosen before any battle of its `score` was fought. `heats` has each value's score and battles."""

    ladder: Ladder
    best: Measured
    as_written: Measured
    neighbours: list[Measured]
    heats: dict[int, tuple[Estimate, int]]
    battles: int
    run: Run

    @property
    def value(self) -> int:
        return self.best.rung.value

    @property
    def score(self) -> Estimate:
        return self.best.score

    @property
    def is_even(self) -> bool:
        return abs(self.score.value - 0.5) <= NEAR

    @property
    def crossing(self) -> tuple[int | None, int | None]:
        """Two values between which the lead changes hands. An end is None if it may lie beyond all that were tried.

        From each end of the ladder it passes only steps that one and the same side clearly won. A mistake then needs
        the first step past even to be misjudged, however many steps there are, and no shape of curve is assumed.
        """
        fresh = (self.best, self.as_written, *self.neighbours)
        scores = {value: score for value, (score, _) in self.heats.items()}
        scores |= {each.rung.value: each.score for each in fresh if each.rung.value in scores}
        leads = [(value, 0 if it.holds(0.5) else 1 if it.value > 0.5 else -1) for value, it in scores.items()]

        def last_clear(steps: list[tuple[int, int]]) -> int | None:
            clear = list(takewhile(lambda step: step[1] and step[1] == steps[0][1], steps))
            return clear[-1][0] if clear else None

        # With one side ahead at both ends, nothing shows that the other ever is.
        if not leads or leads[0][1] == leads[-1][1]:
            return None, None
        return last_clear(leads), last_clear(leads[::-1])


@dataclass
class Search:
    ladder: Ladder
    battles: int
    confirming: int
    _scored: dict[int, list[float]] = field(default_factory=dict)

    def _merit(self, place: int, bouts: list[float]) -> float:
        self._scored[place] = bouts
        unchanged = self.ladder.rungs[place] is self.ladder.as_written
        return LEAVE_ALONE * unchanged - abs(sum(bouts) / (BOUT * len(bouts)) - 0.5)

    def run(self, workers: Workers, progress: Progress) -> Evening:
        ladder, places = self.ladder, range(len(self.ladder.rungs))
        written = next((place for place in places if ladder.rungs[place] is ladder.as_written), None)
        race = Race(workers, progress, battles_to_narrow(len(places), BOUT, 1, self.battles) + 4 * self.confirming)
        # Where all score alike, as in a rout, the least change comes first.
        field = sorted(places, key=lambda place: abs(ladder.rungs[place].value - ladder.as_written.value))
        (best,) = race.narrow(field, Trial(ladder.bout, BOUT), self._merit, keep=1, battles=self.battles)
        beside = [place for place in (best - 1, best + 1) if place in places and place != written]
        outcomes = race.confirm([best, written, *beside], Trial(ladder.series, SERIES), self.confirming)

        def measured(place: int | None) -> Measured:
            rung, totals = ladder.as_written if place is None else ladder.rungs[place], Totals.summed(outcomes[place])
            return Measured(rung, totals, totals.score_of(ladder.side))

        heats = {
            ladder.rungs[place].value: (proportion(sum(bouts), BOUT * len(bouts)), BOUT * len(bouts))
            for place, bouts in sorted(self._scored.items())
        }
        run = Run.of(workers, ladder.as_written.matchup.seed)
        return Evening(ladder, measured(best), measured(written), list(map(measured, beside)), heats, race.battles, run)
