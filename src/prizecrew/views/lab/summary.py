"""A result in words and tables, laid out once for both the terminal and the report page."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from prizecrew.lab.intervals import Estimate
from prizecrew.lab.run import Run
from prizecrew.views.words import count

WIDTH = 100
SCORE = "A score is wins plus half the draws, as a share of the battles."
NO_BATTLES = "No battle was finished."
SLOW_BUILD = (
    "This is the slow build of Prize Crew, in which battles take dozens of times as long. For the fast one, "
    "install a C compiler and then install Prize Crew again, as its README says."
)


@dataclass(frozen=True)
class ResultTable:
    """The first cell of each row is its label."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    # Whether a page gives it a row of its own, and whether a page leaves it out because a chart has its figures.
    wide: bool = False
    charted: bool = False

    def text(self) -> str:
        lines = [[self.title, *self.columns], *([f"  {row[0]}", *row[1:]] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ("   ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([*table, *textwrap.wrap(self.note, WIDTH, initial_indent="  ", subsequent_indent="  ")])


@dataclass(frozen=True)
class Summary:
    title: str
    verdict: str
    tables: list[ResultTable]
    # Who fought, under what rules, and from what seed.
    terms: list[str]
    # Further sentences, which follow the verdict.
    findings: list[str] = field(default_factory=list)
    # What the ships carry that the battles took no account of.
    warnings: list[str] = field(default_factory=list)

    def text(self) -> str:
        def filled(paragraphs: list[str]) -> str:
            return "\n".join(textwrap.fill(each, WIDTH, break_on_hyphens=False) for each in paragraphs)

        tables = (table.text() for table in self.tables if table.rows)
        return "\n\n".join([filled([self.verdict, *self.warnings, *self.findings]), *tables, filled(self.terms)])


def shown(estimate: Estimate, form: str) -> str:
    """Such as "41.2% (40.3% to 42.2%)"."""
    return f"{estimate.value:{form}} ({span(estimate, form)})"


def span(estimate: Estimate, form: str) -> str:
    return f"{estimate.low:{form}} to {estimate.high:{form}}"


def plus_minus(estimate: Estimate, places: int, sign: str = "") -> str:
    return f"{estimate.value:{sign}z,.{places}f} ± {estimate.margin:,.{places}f}"


def run_line(run: Run, battles: int, noun: str = "battle") -> str:
    stopped = "Stopped early, after " if run.interrupted else ""
    return (
        f"{stopped}{count(battles, noun)} between bots from seed {run.seed}, in {run.seconds:.1f} s on "
        f"{count(run.workers, 'worker')}. Ranges and ± are 95% intervals."
    )
