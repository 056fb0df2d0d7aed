"""The ships and options that an encounter begins with."""

from collections import Counter
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from prizecrew.errors import AmbiguousError, InputError, LimitError, MalformedError, quoted, unknown
from prizecrew.tractor.hangar import Hangar
from prizecrew.tractor.model import Model, field_name
from prizecrew.tractor.options import DEFAULTS, Options
from prizecrew.tractor.ships import Attacker, Count, Name, Ship, Target, check_actions

# Twenty ships can all be Level Headed and still be dealt from one deck.
MAX_SHIPS = 20
MAX_ROUND = 500
ATTACKERS, TARGETS = "attackers", "targets"
HEADINGS: dict[str, type[Ship]] = {"attacker": Attacker, "target": Target, "ship": Ship}


class Scenario(Model):
    """An encounter before any die is rolled. Each of its ships has a side.

    `players` sets the GM's Bennies; by default, the players aboard. `opens` is the side that has the opening fire.
    """

    title: Name = "Tractor beams"
    ships: tuple[Ship, ...]
    options: Options = DEFAULTS
    players: Count | None = None
    round: Annotated[int, Field(ge=1, le=MAX_ROUND)] | None = None
    opens: Name | None = None

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
        if not isinstance(given, dict):
            return given
        listed = {heading: _taken(given, heading) for heading in HEADINGS}
        check_count(sum(map(len, listed.values())))
        ships = [
            _read(ship, heading, number, len(ships) > 1, hangar)
            for heading, ships in listed.items()
            for number, ship in enumerate(ships, 1)
        ]
        if unread := given.keys() - cls.model_fields.keys():
            raise unknown("setting", min(unread), [*HEADINGS, *cls.model_fields])
        if not ships:
            raise MalformedError("it has no ships; give each under [[ship]], [[attacker]] or [[target]]")
        return given | {"ships": ships}

    @model_validator(mode="after")
    def _ships_fit(self) -> Self:
        name, count = Counter(ship.name.casefold() for ship in self.ships).most_common(1)[0]
        if count > 1:
            raise AmbiguousError(f"{count} ships are named {quoted(name)}; give each a name of its own")
        if self.opens and not any(same_side(self.opens, ship.side) for ship in self.ships):
            raise unknown("side to open fire", self.opens, (str(ship.side) for ship in self.ships))
        for ship in self.ships:
            check_actions(ship, self.options)
        return self

    @property
    def attackers(self) -> tuple[Ship, ...]:
        return tuple(ship for ship in self.ships if ship.beams)

    @property
    def targets(self) -> tuple[Ship, ...]:
        return tuple(ship for ship in self.ships if ship.power is not None)

    @property
    def opener(self) -> str:
        """S-2: unless it is named, the side of the first ship with military beams."""
        first = [*(ship for ship in self.ships if ship.military), *self.attackers]
        return self.opens or (str(first[0].side) if first else ATTACKERS)

    @property
    def first_round(self) -> int:
        """A fight that is under way is past its opening fire (TB-43). A party's ship brings its drain along (S-14)."""
        return self.round or (2 if any(ship.snared or (ship.drain and not ship.party) for ship in self.ships) else 1)


def same_side(one: str | None, other: str | None) -> bool:
    return str(one).casefold() == str(other).casefold()


def with_side(ship: Ship, heading: str = "ship") -> Ship:
    """S-1: with none given, a ship that has both beams and Power is a side by itself."""
    by_role = TARGETS if not ship.beams else ATTACKERS if ship.power is None else ship.name
    side = ship.side or {"attacker": ATTACKERS, "target": TARGETS}.get(heading, by_role)
    return ship.on_side(side)


def without_usual_side(ship: Ship) -> Ship:
    """With no side, unless it has one that somebody chose."""
    return ship.but(side=None) if ship.side in (ATTACKERS, TARGETS, ship.name) else ship


def check_count(ships: int) -> None:
    if ships > MAX_SHIPS:
        raise LimitError(f"a scene can have at most {MAX_SHIPS} ships, not {ships:,}")


def _taken(given: dict[str, Any], heading: str) -> list[Any]:
    if heading in given and f"{heading}s" in given:
        raise MalformedError(f"both '{heading}' and '{heading}s' are given; use one")
    ships = given.pop(heading, None) or given.pop(f"{heading}s", None) or []
    return list(ships) if isinstance(ships, list | tuple) else [ships]


def _read(given: Any, heading: str, number: int, several: bool, hangar: Hangar) -> Ship:
    if several and isinstance(given, dict) and not {"name", "preset", "saved"} & set(map(field_name, given)):
        given = {"name": f"{heading.title()} {number}"} | given
    try:
        return with_side(HEADINGS[heading].read(given, hangar=hangar), heading)
    except InputError as error:
        about_a_field = str(error).partition(":")[0].partition(" ")[0] in Ship.model_fields
        raise type(error)(f"{heading} {number}{' ' if about_a_field else ': '}{error}") from None
