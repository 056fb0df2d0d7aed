"""A campaign as a list of weeks. Each order plays the week again from its snapshot; no battle is fought twice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from inspect import Parameter, signature
from typing import Any, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from prizecrew.campaign import commodore, orders, results
from prizecrew.campaign.books import Books, Entry
from prizecrew.campaign.setting import Setting
from prizecrew.campaign.week import Week
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import LimitError, MalformedError, quoted, unknown
from prizecrew.fullthrust.designs.condition_record import require_fit
from prizecrew.fullthrust.designs.place import at
from prizecrew.play.history import History, Played, Stage
from prizecrew.play.questions import Answers, Question
from prizecrew.validation import adapter, checked

MAX_WEEKS = 1000
MAX_ORDERS = 500


@dataclass(frozen=True)
class Page(Stage):
    """A week of the books. `opening` is what was logged as it began."""

    start: dict[str, Any]
    opening: list[dict[str, Any]]


def order_named(name: object) -> str:
    if (do := str(name).strip().casefold().replace("-", "_").replace(" ", "_")) not in orders.ORDERS:
        raise unknown("order", name, orders.ORDERS)
    return do


@cache
def _shape(do: str) -> Any:
    """An order's fields are its function's parameters."""
    _, *parameters = signature(orders.ORDERS[do]).parameters.values()
    fields = {
        it.name: it.annotation if it.default is Parameter.empty else NotRequired[it.annotation] for it in parameters
    }
    return with_config(ConfigDict(extra="forbid"))(TypedDict(do, {"do": str} | fields))  # type: ignore[operator]


class Orders(Question):
    kind = "order"

    def __init__(self, week: Week) -> None:
        self.week, self.kinds = week, week.setting.options.kinds
        self.what = f"orders for week {week.books.week}"

    def parsed(self, given: Any) -> orders.Order:
        if not isinstance(given, dict) or "do" not in given:
            raise MalformedError(f'an order is a table such as {{"do": "end_week"}}, not {quoted(given)}')
        do = order_named(given["do"])
        order: orders.Order = checked(_shape(do), given | {"do": do}, do, context=self.kinds)
        if do == "report":
            results.verify(self.week, order["result"])
        return order

    def written(self, order: orders.Order) -> Any:
        return adapter(_shape(order["do"])).dump_python(order, mode="json", exclude_defaults=True, context=self.kinds)

    def read(self, given: Any) -> Any:
        return self.written(orders.as_fallen(self.week, self.parsed(given)))


def page_of(week: Week, opening: Sequence[Entry]) -> Page:
    kinds = week.setting.options.kinds
    return Page(
        adapter(Books).dump_python(week.books, mode="json", exclude_defaults=True, context=kinds), _lines(opening)
    )


def _lines(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    lines: list[dict[str, Any]] = adapter(list[Entry]).dump_python(list(entries), mode="json", exclude_defaults=True)
    return lines


class Campaign(History[Page, Orders, Week]):
    """It waits for the next order, until the Rim is won or lost."""

    NOTHING_WAITS = "the campaign is over"

    def __init__(self, setting: Setting, pages: Sequence[Page], seed: int | None = None) -> None:
        super().__init__(pages)
        self.setting = setting
        self.seed = fresh_seed() if seed is None else seed
        self._restored: tuple[object, Books] | None = None
        self._resume(len(pages) - 1, pages[-1])

    @property
    def now(self) -> Week:
        """Look, but do not change it."""
        return self._now

    @property
    def books(self) -> Books:
        return self._now.books

    @property
    def over(self) -> bool:
        return not self.questions

    def answer(self, order: Any) -> None:
        full = len(self.stages[-1].answers) >= MAX_ORDERS and not self.books.meeting
        # Whatever brings the week to its end is still allowed.
        if full and self.question().parsed(order)["do"] not in ("send", "end_week"):
            raise LimitError(f"a week holds at most {MAX_ORDERS} orders; end it")
        self._answer(order)

    def suggestion(self, policy: str = "sensible") -> orders.Order:
        """What the bot commodore would do next."""
        return commodore.next_order(self.question().week, commodore.policy_named(policy))

    def log(self, first: int = 1) -> list[list[Entry]]:
        """By week, from this one on."""
        return [checked(list[Entry], page.opening + page.events) for page in self.stages[first - 1 :]]

    def start_of(self, page: Page) -> Books:
        """The latest is kept, so do not change it."""
        if self._restored is None or self._restored[0] is not page.start:
            kinds = self.setting.options.kinds
            books: Books = checked(Books, page.start, context=kinds)
            for ship in books.ships:
                with at(ship.name):
                    require_fit(ship.condition, ship.design, kinds)
                    if ship.fleet not in books.bases:
                        raise unknown("fleet", ship.fleet, books.bases)
            self._restored = page.start, books
        return self._restored[1]

    def _play(self, number: int, stage: Page, answers: Answers) -> Played[Page, Week]:
        week = Week(self.start_of(stage).copy(), self.setting, self.seed)
        question, began = Orders(week), week.books.week
        with answers.until_waiting():
            while not week.books.outcome and week.books.week == began:
                orders.carry_out(week, question.parsed(answers.take(question)))
        following = None
        if week.books.week != began:
            if began >= MAX_WEEKS:
                raise LimitError(f"a campaign lasts at most {MAX_WEEKS:,} weeks")
            logged = len(week.log)
            orders.open_week(week)
            following, week.log = page_of(week, week.log[logged:]), week.log[:logged]
        return Played(replace(stage, events=_lines(week.log)), week, following)
