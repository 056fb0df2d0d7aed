"""Whole campaigns, played many times by the bot commodore."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from prizecrew.campaign import commodore, orders, prizes
from prizecrew.campaign.setting import Setting
from prizecrew.campaign.week import Week
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.lab.intervals import Estimate, mean, proportion
from prizecrew.lab.run import Run
from prizecrew.lab.workers import Progress, Task, Workers

MAX_CAMPAIGNS = 1_000_000
# `wealth`, `ships` and `points` are as the last battle begins. Wealth is credits, and what every ship would sell for.
MEASURES = ("won", "wealth", "ships", "points", "prizes", "prize_worth", "losses", "colonies", "battles")


@dataclass(frozen=True)
class Variant:
    label: str
    setting: Setting
    fleet: Fleet
    policy: str


def seed_of(seed: int, number: int) -> int:
    """Of the campaign that `prizecrew campaign new` and `auto` would play in just the same way."""
    return seed * MAX_CAMPAIGNS + number


def play(variant: Variant, seed: int) -> dict[str, int]:
    """One campaign's measures. Nothing is saved or checked, as the commodore gives no order that is refused."""
    week, policy = orders.found(variant.setting, [variant.fleet], seed), commodore.policy_named(variant.policy)
    books, found, valued = week.books, dict.fromkeys(MEASURES, 0), 0
    while not books.outcome:
        order = commodore.next_order(week, policy)
        if order["do"] == "send" and books.week >= week.economy.weeks:
            found |= _on_the_eve(week)
        orders.carry_out(week, order)
        if order["do"] == "end_week":
            orders.open_week(week)
        elif order["do"] == "fight" and not books.outcome:
            taken = [ship for ship in books.ships if ship.id > valued and ship.standing == "taken"]
            found["prizes"] += len(taken)
            found["prize_worth"] += sum(prizes.worth(week, ship) + ship.cargo for ship in taken)
            valued = books.launched
    return found | {"won": books.outcome == "won", "battles": books.battles, "colonies": len(books.colonies)}


def _on_the_eve(week: Week) -> dict[str, int]:
    ships = week.books.ships
    serving = [ship for ship in ships if ship.serves]
    return {
        "wealth": week.books.bases[week.fleet()].funds + sum(prizes.worth(week, ship) for ship in ships),
        "ships": len(serving),
        "points": sum(week.of(ship.design).points for ship in serving),
        "losses": sum(len(entry.left) for entry in week.log if entry.kind == "loss"),
    }


@dataclass(frozen=True)
class Job:
    """Every variant plays the same seeds. Sums are whole numbers, so they do not depend on the batches."""

    variants: Sequence[Variant]
    seed: int

    def __call__(self, start: int, stop: int) -> Counter[tuple[int, str, str]]:
        sums = Counter[tuple[int, str, str]]()
        for number in range(start, stop):
            played = [play(variant, seed_of(self.seed, number)) for variant in self.variants]
            for row, found in enumerate(played):
                for name, value in found.items():
                    lead = value - played[0][name]
                    for part, term in (("sum", value), ("squares", value * value), ("lead squares", lead * lead)):
                        sums[row, name, part] += term
        return sums


@dataclass(frozen=True, repr=False)
class Record:
    """A `row` is a variant's place or its label."""

    variants: Sequence[Variant]
    campaigns: int
    run: Run
    sums: Counter[tuple[int, str, str]] = field(default_factory=Counter)

    def _place(self, row: int | str) -> int:
        return row if isinstance(row, int) else [variant.label for variant in self.variants].index(row)

    def mean(self, measure: str = "won", row: int | str = 0) -> Estimate:
        total, squares = (self.sums[self._place(row), measure, part] for part in ("sum", "squares"))
        return proportion(total, self.campaigns) if measure == "won" else mean(total, squares, self.campaigns)

    def lead(self, measure: str = "won", row: int | str = 1) -> Estimate:
        """Over the first row, campaign by campaign."""
        total = self.sums[self._place(row), measure, "sum"] - self.sums[0, measure, "sum"]
        return mean(total, self.sums[self._place(row), measure, "lead squares"], self.campaigns)


def play_many(
    job: Job, campaigns: int, workers: Workers, progress: Progress
) -> tuple[int, Run, Counter[tuple[int, str, str]]]:
    sums, task, rows = Counter[tuple[int, str, str]](), Task(job, campaigns), len(job.variants)
    for _, batch in workers.run([task]):
        sums.update(batch)
        progress(task.done * rows, campaigns * rows)
    return task.done, Run.of(workers, job.seed), sums
