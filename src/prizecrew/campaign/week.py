"""A week in play: the books, and the ways of changing them that leave a line in the log."""

from collections.abc import Iterable, Sequence
from typing import Final

from prizecrew.campaign.books import MAX_SHIPS, Base, Books, Entry, Standing, Vessel
from prizecrew.campaign.economy import shipped
from prizecrew.campaign.setting import Setting
from prizecrew.dice.source import SeededDice
from prizecrew.errors import AmbiguousError, IllegalError, LimitError, quoted, unknown
from prizecrew.fullthrust.designs.design import MAX_NAME, Design, Fleet, FleetShip

# Each ship or contact has dice of its own for each of these in each week.
CONTACT_DICE: Final = 0
ESCAPE_DICE: Final = 1
SYSTEM_DICE: Final = 2
HULL_DICE: Final = 3
RETAKING_DICE: Final = 4

ENDLESS: Final = 1_000_000

# A ship's name or id.
Who = int | str


class Week:
    def __init__(self, books: Books, setting: Setting, seed: int) -> None:
        self.books, self.setting, self.seed = books, setting, seed
        self.economy, self.of = setting.economy, setting.of
        self.log: list[Entry] = []
        # Where the lines of the last order to leave any begin.
        self.latest = 0
        self._dice = SeededDice(f"{seed} campaign")

    @property
    def weeks_left(self) -> int:
        """Before the last battle. A club has none."""
        return self.economy.weeks - self.books.week if self.setting.difficulty else ENDLESS

    def dice(self, index: int, purpose: int) -> SeededDice:
        self._dice.open(self.books.week, index, purpose)
        return self._dice

    def ship(self, who: Who) -> Vessel:
        for ship in self.books.ships:
            if ship.id == who if isinstance(who, int) else ship.name.casefold() == who.strip().casefold():
                return ship
        raise unknown("ship", who, (ship.name for ship in self.books.ships))

    def fleet(self, name: str = "") -> str:
        """It needs no name where there is only one."""
        fleets = self.books.bases
        if found := [each for each in fleets if name.strip().casefold() in ("", each.casefold())]:
            if found[1:]:
                raise AmbiguousError(f"say which fleet: {', '.join(fleets)}")
            return found[0]
        raise unknown("fleet", name, fleets) if fleets else IllegalError("there is no fleet yet; add one")

    def base(self, ship: Vessel) -> Base:
        return self.books.bases[ship.fleet]

    def tag(self, ship: Vessel) -> str:
        """It changes with each battle, so that no two can be written back from the same start."""
        return f"{self.setting.id}/{ship.id}/{ship.battles}"

    def roster(self, ships: Iterable[Vessel], name: str) -> Fleet:
        listed = (FleetShip(each.design, each.name, False, each.condition, self.tag(each)) for each in ships)
        return Fleet(tuple(listed), name)

    def note(
        self, kind: str, text: str, ships: Sequence[Vessel] = (), *, fleet: str = "", funds: int = 0, crew: int = 0
    ) -> None:
        """`funds` are paid to the `fleet`, or else to the first ship's. `crew` have already come or gone."""
        if funds:
            base = self.books.bases[fleet or ships[0].fleet]
            if base.funds + funds < 0:
                raise IllegalError(f"that costs {-funds:,} credits, and there are only {base.funds:,}")
            base.funds += funds
        self.log.append(Entry(kind, text, tuple([ship.id for ship in ships]), funds, crew))

    def launch(self, name: str, design: Design, fleet: str, standing: Standing = "in commission") -> Vessel:
        """A new ship, which `enlist` must put on the books. With no name she gets one of the Rim's."""
        if len(self.books.ships) >= MAX_SHIPS:
            raise LimitError(f"a campaign has at most {MAX_SHIPS:,} ships")
        self.books.launched += 1
        names = [name] if name else turned(shipped("story")["names"]["ORC"], self.books.launched)
        return Vessel(self.books.launched, free_name(names, self.names()), fleet, design, standing=standing)

    def names(self) -> set[str]:
        return {ship.name.casefold() for ship in self.books.ships}

    def enlist(self, ship: Vessel, kind: str, text: str) -> None:
        self.books.ships.append(ship)
        self.log.append(Entry(kind, text, (ship.id,), crew=ship.crew, joined=(ship.id,)))

    def strike_off(self, ships: Sequence[Vessel], kind: str, text: str, funds: int = 0) -> None:
        """With any crew that are still aboard."""
        ids = tuple(ship.id for ship in ships)
        self.books.ships = [each for each in self.books.ships if each.id not in ids]
        self.base(ships[0]).funds += funds
        self.log.append(Entry(kind, text, ids, funds, -sum(ship.crew for ship in ships), left=ids))

    def pay_off(self, ship: Vessel) -> None:
        """Her crew go ashore."""
        self.base(ship).hands += ship.crew
        ship.man(0)

    def require_free(self, name: str, taken: Iterable[str]) -> str:
        if not (name := FleetShip(self.setting.militia, name).name):
            raise IllegalError("a name cannot be empty")
        if name.casefold() in map(str.casefold, taken):
            raise AmbiguousError(f"the name {quoted(name)} is taken")
        return name


def campaign_of(tag: str) -> str | None:
    return tag.partition("/")[0] or None


def turned(names: Sequence[str], by: int) -> list[str]:
    return [*names[by % len(names) :], *names[: by % len(names)]]


def free_name(names: Sequence[str], taken: set[str]) -> str:
    """The first that is not `taken`, which is in lower case; or else the first, numbered."""
    name, number = next((each for each in names if each.casefold() not in taken), names[0]), 1
    while name.casefold() in taken:
        number += 1
        name = f"{names[0][: MAX_NAME - 5]} {number}"
    return name


def sort_of(design: Design) -> str:
    """Such as "light cruiser"."""
    # Of "Patrol or Escort Cruiser", only the second stands alone.
    fullest = max(design.type.split(" or "), key=lambda each: each.count(" "))
    return design.name.lower() if _is_generic(design) else fullest.lower() or "ship"


def class_of(design: Design) -> str:
    """Such as "Tibet-class light cruiser"."""
    return sort_of(design) if _is_generic(design) else f"{design.name}-class {sort_of(design)}"


def _is_generic(design: Design) -> bool:
    return design.name.lower() in design.type.lower()
