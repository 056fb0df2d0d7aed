"""What a run of battles adds up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import mul

from prizecrew.lab import tally
from prizecrew.lab.intervals import Estimate, mean, proportion
from prizecrew.lab.tally import HUNDREDTHS, MEASURES, SIDE_SUMS

# This many of the first battles are kept one by one, to pick typical ones from.
SAMPLE = 300
WINS = (MEASURES.index("wins0"), MEASURES.index("wins1"))


@dataclass
class Totals:
    """Whole numbers only, so they are the same however the battles were batched. Keys end in a side's number."""

    battles: int = 0
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    sample: list[list[int]] = field(default_factory=list)

    @classmethod
    def of(cls, rows: list[list[int]], counter: tally.Counter | None = None) -> "Totals":
        """`rows` are the MEASURES of each battle."""
        totals = cls(len(rows))
        for name, column in zip(MEASURES, zip(*rows, strict=True), strict=False):
            totals.sums[name], totals.squares[name] = sum(column), sum(map(mul, column, column))
        # The first fleet's lead is 1 for a win, 0 for a draw and -1 for a loss.
        leads = [row[WINS[0]] - row[WINS[1]] for row in rows]
        totals.sums["lead"], totals.squares["lead"] = sum(leads), sum(map(mul, leads, leads))
        if counter:
            totals.lengths.update(row[0] for row in rows)
            totals.endings.update(counter.endings)
            totals.sums["ship_turns"] = counter.ship_turns
            for side, sums in enumerate(counter.sides):
                totals.sums.update({f"{name}{side}": getattr(sums, name) for name in SIDE_SUMS})
                totals.sums.update({f"objective {place} of {side}": times for place, times in sums.met.items()})
        return totals

    @classmethod
    def summed(cls, parts: Iterable["Totals"]) -> "Totals":
        totals = cls()
        for part in parts:
            totals.add(part)
        return totals

    def add(self, later: "Totals") -> None:
        self.battles += later.battles
        self.sums.update(later.sums)
        self.squares.update(later.squares)
        self.endings.update(later.endings)
        self.lengths.update(later.lengths)
        self.sample += later.sample

    def pair(self, name: str) -> tuple[int, int]:
        return self.sums[f"{name}0"], self.sums[f"{name}1"]

    @property
    def draws(self) -> int:
        return self.battles - sum(self.pair("wins"))

    @property
    def draw_rate(self) -> Estimate:
        return proportion(self.draws, self.battles)

    def rate(self, name: str, side: int) -> Estimate:
        """Of something that happens at most once in a battle."""
        return proportion(self.pair(name)[side], self.battles)

    def met(self, side: int, objective: int) -> Estimate:
        return proportion(self.sums[f"objective {objective} of {side}"], self.battles)

    def mean(self, key: str, step: float = 1) -> Estimate:
        """Of one of the MEASURES, or of the first fleet's "lead"."""
        scale = HUNDREDTHS if "points" in key else 1
        return mean(self.sums[key] / scale, self.squares[key] / scale**2, self.battles, step)

    def per_battle(self, name: str, side: int) -> float:
        return self.pair(name)[side] / max(1, self.battles)

    @property
    def score(self) -> Estimate:
        """The first fleet's wins plus half the draws, as a share of the battles."""
        return proportion((self.battles + self.sums["lead"]) / 2, self.battles)

    def score_of(self, side: int) -> Estimate:
        value, low, high = self.score
        return Estimate(1 - value, 1 - high, 1 - low) if side else self.score

    def typical(self, winner: int) -> int | None:
        """The number of the sampled win that lies nearest the middle of them all in length and in losses."""
        won = {number: row for number, row in enumerate(self.sample) if row[WINS[winner]]}
        columns = [MEASURES.index(name) for name in ("turns", "points_lost0", "points_lost1")]

        def oddness(number: int) -> int:
            """How lopsidedly the other wins lie to either side of it."""
            signs = (
                [(row[at] > won[number][at]) - (row[at] < won[number][at]) for row in won.values()] for at in columns
            )
            return sum(sum(column) ** 2 for column in signs)

        return min(won, key=oddness, default=None)
