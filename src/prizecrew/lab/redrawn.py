"""A matchup in which a budget buys a new fleet for each battle, so that the result is a navy's and not one list's."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.refit import refit
from prizecrew.fullthrust.engagement import MAX_BATTLES
from prizecrew.fullthrust.options import Options
from prizecrew.lab import tally
from prizecrew.lab.matchup import Matchup, between


@dataclass(frozen=True)
class Budget:
    faction: str
    points: int
    # The kinds that are swapped, old for new, once the fleet is bought.
    refit: tuple[str, str] | None = None

    def __str__(self) -> str:
        return f"{self.faction.lower()}:{self.points}"


@lru_cache(maxsize=1024)
def _refitted(design: Design, swap: tuple[str, str] | None, rules: Options) -> Design:
    return refit(design, *swap, rules.kinds) if swap else design


@dataclass(frozen=True)
class Redrawn(Matchup):
    """A side with no budget keeps the engagement's fleet."""

    budgets: tuple[Budget | None, Budget | None]

    @cached_property
    def _navies(self) -> dict[str, Navy]:
        return {budget.faction: Navy(budget.faction, self.engagement.rules.kinds) for budget in self.budgets if budget}

    def _fleet(self, side: int, number: int) -> Fleet:
        fleet, budget = self.engagement.fleets[side], self.budgets[side]
        if budget is None:
            return fleet
        bought = self._navies[budget.faction].fleet(budget.points, 2 * (self.seed * MAX_BATTLES + number) + side)
        return Fleet.of(
            *(_refitted(each, budget.refit, self.engagement.rules) for each in bought.designs), name=fleet.name
        )

    def carried(self, side: int) -> set[str]:
        if (budget := self.budgets[side]) is None:
            return super().carried(side)
        designs = [
            _refitted(each, budget.refit, self.engagement.rules) for each in self._navies[budget.faction].designs
        ]
        designs += [design for fleet in self.engagement.groups[side][1:] for design in fleet.designs]
        return {fitting.kind for design in designs for fitting in design.systems}

    def single(self, number: int) -> Matchup:
        fleets = self._fleet(0, number), self._fleet(1, number)
        return Matchup(between(self.engagement, fleets), self.captains, self.seed)

    def fight(self, start: int, stop: int, counter: tally.Counter) -> list[list[int]]:
        return [self.single(number).fight(number, number + 1, counter)[0] for number in range(start, stop)]
