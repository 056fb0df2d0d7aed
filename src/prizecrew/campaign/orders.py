"""Everything that can be done in a week. An order is a table: `do` names one of these, and the rest are its fields."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from prizecrew.campaign import prizes, rim, umpire, yard
from prizecrew.campaign.books import Books
from prizecrew.campaign.economy import shipped
from prizecrew.campaign.setting import Setting
from prizecrew.campaign.week import Week
from prizecrew.errors import IllegalError, InputError
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.words import count

Order = dict[str, Any]


def found(setting: Setting, fleets: Sequence[Fleet], seed: int) -> Week:
    """The first week of a new campaign."""
    week = Week(Books(), setting, seed)
    if setting.difficulty:
        week.note("story", shipped("story")["opening"].format(weeks=setting.economy.weeks))
    for fleet in fleets:
        built = fleet.with_designs(setting.rim_built) if setting.difficulty else fleet
        umpire.join(week, fleet.name, [umpire.Recruit(it.design, it.name, it.condition) for it in built.ships])
    if setting.difficulty:
        rim.begin(week)
    return week


def end_week(week: Week) -> None:
    """Make the week's repairs, and bring the prizes home."""
    books, economy, on_the_rim = week.books, week.economy, week.setting.difficulty
    week.note("week", f"Week {books.week} ends.")
    prizes.settle(week)
    rim.close(week)
    blockaded = rim.blockaded(week)
    for fleet, base in books.bases.items():
        grant = economy.grant * (len(books.colonies) if on_the_rim else economy.colonies) * (not blockaded)
        base.hands += economy.volunteers
        told = f"{fleet} draws {count(grant, 'credit')}, and {economy.volunteers} crew."
        week.note("money", told, fleet=fleet, funds=grant, crew=economy.volunteers)
    yard.weeks_work(week, blockaded=blockaded)
    prizes.bring_home(week)
    yard.make_up_crews(week)
    for ship in books.ships:
        ship.sailed = False
    books.week += 1


def open_week(week: Week) -> None:
    """Call it once a week has ended."""
    if week.setting.difficulty:
        rim.open_week(week)


def fight(week: Week, aim: rim.Aim = "prizes") -> None:
    """Leave the battle to the captains, whose aim is prizes, to destroy, or to escape."""
    rim.report(week, rim.fought(week, aim))


def withdraw(week: Week, die: rim.Face | None = None) -> None:
    """Refuse battle."""
    rim.withdraw(week, die or rim.escape_die(week))


_IN_SIGHT: list[Callable[..., None]] = [fight, withdraw, rim.engage, rim.report]
_OTHERS: list[Callable[..., None]] = [
    *(rim.send, prizes.man, prizes.commission, prizes.sell, prizes.break_up),
    *(yard.dock, yard.undock, yard.refit, yard.build, yard.add_berth),
    *(umpire.rename, umpire.join, umpire.correct, umpire.adjust, end_week),
]
ORDERS = {each.__name__: each for each in (*_IN_SIGHT, *_OTHERS)}


def carry_out(week: Week, order: Order) -> None:
    """If it is refused, the week may be half changed."""
    fields = dict(order)
    action = ORDERS[fields.pop("do")]
    if week.books.meeting and action not in _IN_SIGHT:
        raise IllegalError(
            "the enemy is in sight: first fight" + ("" if week.books.meeting.joined else ", or withdraw")
        )
    logged = len(week.log)
    action(week, **fields)
    week.latest = logged if len(week.log) > logged else week.latest


def refusal(week: Week, fleet: str, order: Order) -> str:
    """Why an order that touches only this fleet would be refused, or "" if it would not."""
    books = replace(week.books, bases={fleet: week.books.bases[fleet]}, ships=week.books.of(fleet))
    try:
        carry_out(Week(books.copy(), week.setting, week.seed), order)
    except InputError as error:
        return str(error)
    return ""


def as_fallen(week: Week, order: Order) -> Order:
    """With its dice rolled and its battle fought, so that it does the same whenever it is played again."""
    if order["do"] == "fight":
        return {"do": "report", "result": rim.fought(week, order.get("aim", "prizes"))}
    return order | {"die": order.get("die") or rim.escape_die(week)} if order["do"] == "withdraw" else order
