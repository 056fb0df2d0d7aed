"""The fleet that a design fights in, and the enemy that it meets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.lab import tally
from prizecrew.lab.matchup import Matchup, between
from prizecrew.lab.redrawn import Redrawn
from prizecrew.lab.totals import Totals

# Sides whose points are this near are even.
EVEN = 0.05
# The battles in a trial of a heat, all against one enemy; and in one of the verdict, where six navies each get a turn.
BOUT = 8
SERIES = 6 * BOUT


class Entry(NamedTuple):
    design: Design
    copies: int


def points_of(ships: Sequence[FleetShip], kinds: Kinds) -> int:
    return sum(cost(ship.design, kinds).fleet_points for ship in ships)


def escorts(navy: Navy, points: int, slack: float) -> tuple[FleetShip, ...]:
    """As few ships as will come within `slack` of the points, since a swarm of scouts would change the battle."""
    ships = []
    while points > slack and (offers := [each for each, price in navy.points.items() if price <= points + slack]):
        ships.append(FleetShip(max(offers, key=lambda each: (navy.points[each] <= points, navy.points[each]))))
        points -= navy.points[ships[-1].design]
    return tuple(ships)


def with_fleet(matchup: Matchup, side: int, fleet: Fleet) -> Matchup:
    first, second = matchup.engagement.fleets
    return replace(matchup, engagement=between(matchup.engagement, (first, fleet) if side else (fleet, second)))


@dataclass(frozen=True)
class Arena:
    """The `enemies` take turns. In each, `side` is only a stand-in for an entry and its `consorts`."""

    enemies: tuple[Matchup, ...]
    side: int
    copies: int
    consorts: tuple[FleetShip, ...]
    # The points that a side should have, and how many more than that the design's has.
    even_at: int
    surplus: int = 0
    # What the enemy was given to even the points, and the scenario's own ships whose place the design takes.
    reinforcements: tuple[FleetShip, ...] = ()
    replaces: tuple[FleetShip, ...] = ()

    @property
    def redrawn(self) -> bool:
        return isinstance(self.enemies[0], Redrawn)

    def fleet(self, entry: Entry) -> Fleet:
        return Fleet((FleetShip(entry.design),) * entry.copies + self.consorts, entry.design.name)

    def battle(self, entry: Entry, number: int) -> Matchup:
        return with_fleet(self.enemies[number // BOUT % len(self.enemies)].single(number), self.side, self.fleet(entry))

    def bout(self, entry: Entry, trial: int) -> float:
        """Its lead in wins plus its lead in points, which still tells designs apart where all win, or all lose."""
        matchup, ours, theirs = self.battle(entry, BOUT * trial), self.side, 1 - self.side
        rows = matchup.fight(BOUT * trial, BOUT * (trial + 1), tally.Counter())
        sums = dict(zip(tally.MEASURES, map(sum, zip(*rows, strict=True)), strict=True))
        if matchup.engagement.scenario.on_points(matchup.engagement.rules):
            margin = sums[f"victory_points{ours}"] - sums[f"victory_points{theirs}"]
        else:
            margin = sums[f"points_lost{theirs}"] - sums[f"points_lost{ours}"]
        return float(sums[f"wins{ours}"] - sums[f"wins{theirs}"] + margin / (tally.HUNDREDTHS * self.even_at))

    def series(self, entry: Entry, trial: int) -> Totals:
        """These are the very battles of a playtest with the same fleets and seed."""
        step = 1 if self.redrawn else SERIES
        starts = range(SERIES * trial, SERIES * (trial + 1), step)
        return Totals.summed(self.battle(entry, start)(start, start + step) for start in starts)
