"""An engagement with its captains and a seed: everything that decides how battle n goes."""

from dataclasses import dataclass
from functools import partial

from prizecrew.fullthrust.captains.roster import CaptainLike, captain_name, in_command
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.lab import fingerprint, tally
from prizecrew.lab.totals import SAMPLE, Totals

COMPILED = not tally.__file__.endswith(".py")
# Taken as the engine loads, since its files may change while it runs.
FINGERPRINT = fingerprint.of_engine()


def between(engagement: Engagement, fleets: tuple[Fleet, Fleet]) -> Engagement:
    """On the same terms. It keeps the rules in force, which take longer to work out again than a battle does."""
    return Engagement(fleets, engagement.scenario, engagement.rules)


@dataclass(frozen=True)
class Matchup:
    engagement: Engagement
    captains: tuple[CaptainLike, CaptainLike]
    seed: int

    @property
    def captain_names(self) -> tuple[str, str]:
        return captain_name(self.captains[0]), captain_name(self.captains[1])

    def carried(self, side: int) -> set[str]:
        """The kinds of system that a side may have."""
        return {fitting.kind for design in self.engagement.forces[side].designs for fitting in design.systems}

    def single(self, number: int) -> "Matchup":
        """The matchup of one battle. It is this one, unless fleets are drawn afresh for each."""
        return self

    def fight(self, start: int, stop: int, counter: tally.Counter) -> list[list[int]]:
        first, second = (
            partial(in_command, *each) for each in zip(self.captains, self.engagement.scenario.sides, strict=True)
        )
        return tally.fight_many(self.engagement.mustered, self.seed, start, stop, first, second, counter)

    def measure(self, start: int, stop: int) -> tuple[list[list[int]], Totals]:
        """Each battle's measures, and their totals."""
        rows = self.fight(start, stop, counter := tally.Counter())
        totals = Totals.of(rows, counter)
        totals.sample = rows[: max(0, SAMPLE - start)]
        return rows, totals

    def __call__(self, start: int, stop: int) -> Totals:
        return self.measure(start, stop)[1]
