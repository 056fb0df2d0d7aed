"""Breeds designs for some generations, racing each one, and measures the last few afresh beside the catalogue's."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from string import ascii_uppercase

from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.lab.designing.arena import BOUT, SERIES, Arena, Entry, points_of
from prizecrew.lab.designing.drafting import Drafter, too_much
from prizecrew.lab.designing.wants import Wants, armament
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.racing import Race, Trial, varied
from prizecrew.lab.run import Run
from prizecrew.lab.totals import Totals
from prizecrew.lab.workers import Progress, Workers

# Work is battles times their size, counted in ships. Big ships are slower, and each battle has to be set up.
USUAL_WORK = 800_000
POINTS_LIKE_A_SHIP = 200
SETTING_UP = 4
LEAST_USUAL_BATTLES = 10_000
# Of the battles, the shares for ranking the catalogue and for choosing among the last parents.
CATALOGUE_SHARE = 0.08
FINAL_SHARE = 0.1
# A generation has about this many battles for each design in it, until it is as large as it may be.
BATTLES_EACH = 32
LEAST_BROOD, MOST_BROOD = 12, 90
MOST_GENERATIONS = 60
# Designs are alike if they have more than this much of their armament in common.
ALIKE = 0.5
# So many parents are kept of each sort, and of one more sort than was asked for.
PARENTS_EACH = 2
ATTEMPTS_EACH = 3


@dataclass(frozen=True)
class Finalist:
    """With its record in battles that had no part in choosing it."""

    entry: Entry
    fleet: Fleet
    # With its fighters.
    points: int
    totals: Totals
    side: int

    @property
    def design(self) -> Design:
        return self.entry.design

    @property
    def score(self) -> Estimate:
        return self.totals.score_of(self.side)


@dataclass(frozen=True, repr=False)
class Findings:
    """Both lists are best first. `catalogue` has the best class of all, and the best that is as was asked."""

    wants: Wants
    arena: Arena
    asked_for: int
    designs: list[Finalist]
    catalogue: list[Finalist]
    tried: int
    battles: int
    run: Run


def _usual_battles(wants: Wants, arena: Arena) -> int:
    """Larger fleets get fewer, so that a search takes about as long. The clock is no guide: a seed must repeat."""
    groups = arena.enemies[0].engagement.groups
    theirs = tuple(ship for fleet in groups[1 - arena.side] + groups[arena.side][1:] for ship in fleet.ships)
    points = arena.copies * wants.points + points_of(arena.consorts + theirs, wants.kinds)
    size = arena.copies + len(arena.consorts + theirs) + points / POINTS_LIKE_A_SHIP
    return max(LEAST_USUAL_BATTLES, int(USUAL_WORK / (size + SETTING_UP)))


class Search:
    def __init__(self, wants: Wants, arena: Arena, designs: int, battles: int | None, seed: int) -> None:
        battles = battles or _usual_battles(wants, arena)
        self.wants, self.arena, self.designs, self.battles, self.seed = wants, arena, designs, battles, seed
        self._random = Random(f"ships {seed}")
        self._drafter = Drafter(wants, self._random)
        self._shares = cache(self._armament_shares)
        self._tried: set[Design] = set()
        breeding = battles * (1 - CATALOGUE_SHARE - FINAL_SHARE)
        # More battles buy both more generations and larger ones. The first, being all new, has twice the size.
        self._generations = min(MOST_GENERATIONS, max(2, round(math.sqrt(breeding / BATTLES_EACH) / 2.5)))
        self._each = int(breeding / (self._generations + 1))
        self._brood = min(MOST_BROOD, max(LEAST_BROOD, self._each // BATTLES_EACH))
        self._stock = self._stock_entries()
        # Where the points only just stretch to what is asked, the barest design may be the only one that is found.
        models = [*filter(None, [self._drafter.barest()]), *(each.design for each in self._stock[: self._brood // 2])]
        adapted = map(self._drafter.adapted, models)
        self._founders = self._new(lambda: next(adapted, None) or self._drafter.fresh(), 2 * self._brood)
        if not self._founders:
            raise too_much(wants)

    def _stock_entries(self) -> list[Entry]:
        """The classes of this tech from half the price to the whole, in the numbers that the same points buy."""
        kinds, points, arena = self.wants.kinds, self.wants.points, self.arena
        usable = (each for each in catalogue() if each.tech == self.wants.tech and not faults(each, kinds))
        prices = {each: cost(each, kinds).fleet_points for each in usable if armament(each, kinds)}
        dearest = max((price for price in prices.values() if price <= points), default=0)
        return [
            Entry(each, min(MAX_FLEET - len(arena.consorts), arena.copies * points // price))
            for each, price in sorted(prices.items(), key=lambda priced: -priced[1])
            if dearest / 2 <= price <= dearest and all(kinds[fitting.kind].plays for fitting in each.systems)
        ]

    def _new(self, draft: Callable[[], Design | None], count: int) -> list[Entry]:
        entries: list[Entry] = []
        for _ in range(ATTEMPTS_EACH * count):
            if len(entries) < count and (design := draft()) and design not in self._tried:
                self._tried.add(design)
                entries.append(Entry(design, self.arena.copies))
        return entries

    def _armament_shares(self, design: Design) -> Counter[tuple[str, int]]:
        """In thousandths. Salvos are one sort of weapon, whatever launches them."""
        masses, shares = armament(design, self.wants.kinds), Counter[tuple[str, int]]()
        for (kind, rating), mass in masses.items():
            shares[(kind, rating) if self.wants.kinds[kind].launches == "none" else ("", 0)] += (
                1000 * mass // masses.total()
            )
        return shares

    def _pick(self, ranked: list[Entry], places: int, sorts: int) -> list[Entry]:
        """No sort of ship may take more than its share of the places."""
        shares = {id(each): self._shares(each.design) for each in ranked}

        def alike(one: Entry, other: Entry) -> bool:
            return (shares[id(one)] & shares[id(other)]).total() > 1000 * ALIKE

        return varied(ranked, places, alike, math.ceil(places / sorts))

    def _child(self, parents: Sequence[Entry]) -> Design | None:
        """The better parents have more."""
        parent = parents[int(len(parents) * self._random.random() ** 1.5)]
        return self._drafter.child(parent.design, self._random.choice(parents).design)

    def run(self, workers: Workers, progress: Progress, confirming: int) -> Findings:
        race = Race(workers, progress, self.battles + (self.designs + 1) * confirming)
        bout = Trial(self.arena.bout, BOUT)

        def best(field: list[Entry], keep: int, sorts: int, battles: float, byes: Sequence[Entry] = ()) -> list[Entry]:
            def pick(ranked: list[Entry], places: int) -> list[Entry]:
                return self._pick(ranked, places, sorts)

            return race.narrow(
                field, bout, lambda _, leads: sum(leads), keep=keep, battles=int(battles), byes=byes, pick=pick
            )

        fitting = [each for each in self._stock if self.wants.met_by(each.design)]
        fields = [self._stock] if fitting == self._stock or not fitting else [self._stock, fitting]
        stock = [each for field in fields for each in best(field, 1, 1, CATALOGUE_SHARE * self.battles / len(fields))]

        sorts = self.designs + 1
        parents = best(self._founders, PARENTS_EACH * sorts, sorts, 2 * self._each)
        for _ in range(self._generations - 1):
            if not race.cancelled:
                brood = self._new(lambda: self._child(parents), self._brood)  # noqa: B023
                parents = best(brood, PARENTS_EACH * sorts, sorts, self._each, parents)
        chosen = best(parents, self.designs, self.designs, FINAL_SHARE * self.battles)

        records = race.confirm([*chosen, *stock], Trial(self.arena.series, SERIES), confirming)
        found, known = (self._ranked({each: records[each] for each in group}) for group in (chosen, stock))
        named = [self._named(each, letter) for each, letter in zip(found, ascii_uppercase, strict=False)]
        run = Run.of(workers, self.seed)
        return Findings(self.wants, self.arena, self.designs, named, known, len(self._tried), race.battles, run)

    def _ranked(self, records: dict[Entry, list[Totals]]) -> list[Finalist]:
        finalists = []
        for entry, trials in records.items():
            totals, points = Totals.summed(trials), cost(entry.design, self.wants.kinds).fleet_points
            finalists.append(Finalist(entry, self.arena.fleet(entry), points, totals, self.arena.side))
        return sorted(finalists, key=lambda each: -each.score.value)

    def _named(self, finalist: Finalist, letter: str) -> Finalist:
        entry = finalist.entry._replace(design=replace(finalist.design, name=f"Design {letter}"))
        return replace(finalist, entry=entry, fleet=self.arena.fleet(entry))
