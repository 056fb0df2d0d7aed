"""The lab's searches: for each, its part of the form, and what its result offers to take away."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from prizecrew.api.balances import MOST_CHANGES, WITHIN, changes_to_try, trials_to_balance
from prizecrew.api.evenings import as_given, ladder
from prizecrew.api.pages.stored import Json, Shelf
from prizecrew.api.pages.yard.boxes import Box, Reading, Ref
from prizecrew.api.pages.yard.yard import Yard
from prizecrew.api.ship_searches import wanted
from prizecrew.errors import unknown, whole
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import unquoted
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Scenario

# The battles to search with. None is as many as the command line would fight.
EFFORTS = {"quick": 10_000, "usual": None, "thorough": 500_000}
BALANCE_EFFORTS = {"quick": 30_000, "usual": None, "thorough": 400_000}
Words = Annotated[str | None, Field(max_length=2000)]


def _battles(effort: str, efforts: Mapping[str, int | None]) -> int | None:
    if effort not in efforts:
        raise unknown("effort", effort, efforts)
    return efforts[effort]


class FixesWanted(BaseModel):
    kind: Ref = "emp_battery"
    changes: int = MOST_CHANGES
    vary: Words = None
    keep: Words = None
    only: bool = False
    effort: Ref = "usual"

    def arguments(self, given: Any) -> tuple[str, dict[str, Any]]:
        """The weapon's label, and the arguments besides those `given`. What cannot be tried is refused now."""
        named: dict[str, Any] = {"vary": self.vary or "", "keep": self.keep or "", "only": self.only}
        changes_to_try(trials := trials_to_balance(self.kind, None, None, None, given), **named)
        named |= {"kind": self.kind, "changes": whole("the most changes in a fix", self.changes, 1, MOST_CHANGES)}
        # The usual precision keeps its limit of battles, as on the command line.
        named |= {"within": None} if given["within"] == WITHIN else {}
        return trials.subject.label, named | {"battles": _battles(self.effort, BALANCE_EFFORTS)}


class ShipsWanted(BaseModel):
    """Numbers are as they were typed, so that a slip is refused in the form's own words."""

    points: int | Ref | None = 200
    thrust: int | Ref | None = None
    navy: Ref = ""
    carry: Words = None
    without: Words = None
    against: Box = Box()
    side: int = 1
    effort: Ref = "usual"

    def arguments(self, rules: Options) -> dict[str, Any]:
        """All but the enemy. What no design could be is refused now, beside the form."""
        design: dict[str, Any] = {"points": unquoted(self.points or ""), "thrust": unquoted(self.thrust)}
        design |= {"carry": self.carry or "", "without": self.without or "", "navy": self.navy or None}
        wanted(rules.kinds, **design)
        return design | {"side": whole("the side", self.side, 1, 2), "battles": _battles(self.effort, EFFORTS)}

    def enemy(self, store: Shelf, rules: Options, scenario: Scenario) -> Reading | None:
        with at("the enemy"):
            return None if self.against.empty else self.against.to_play(Yard(store), rules, scenario.designs)


class EvenWanted(BaseModel):
    group: Ref = "1.1"
    vary: Ref = "points"
    least: int | Ref | None = None
    most: int | Ref | None = None

    def arguments(self, given: Any) -> dict[str, Any]:
        """What cannot be varied is refused now, beside the form."""
        named: dict[str, Any] = self.model_dump() | {"least": unquoted(self.least), "most": unquoted(self.most)}
        ladder(as_given(given["first"], given["second"], given), **named)
        return named


class _Ship(BaseModel):
    name: str
    ship: str


class _Fix(BaseModel):
    name: str
    sentence: str
    rules: str


class _Found(BaseModel):
    candidates: list[_Fix] = []
    designs: list[_Ship] = []
    scenario_file: str = ""


def offers(outcome: Json) -> Json:
    """An imported run's result may hold anything."""
    with suppress(ValidationError):
        return _Found.model_validate(outcome.get("result")).model_dump(exclude_defaults=True)
    return {}
