"""How a campaign stands: its fleets and their ships, and on the Rim, what is out there."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from prizecrew.campaign.economy import Count
from prizecrew.fullthrust.designs.condition import UNDAMAGED, Condition
from prizecrew.fullthrust.designs.design import MAX_FLEET, MAX_NAME, Design
from prizecrew.fullthrust.designs.record import from_record, to_record

MAX_SHIPS = 1000
MAX_FLEETS = 100
REMEMBERED = 100

# Saved in the ship format. The context is the kinds of system in force.
Class = Annotated[
    Design,
    PlainValidator(lambda record, info: from_record(record, "", info.context)),
    PlainSerializer(lambda design, info: to_record(design, info.context)),
]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Amount = Annotated[int, Field(ge=0, le=10**15)]
# A prize is taken, then adrift with a prize crew, then laid up in port until she is given a crew of her own.
Standing = Literal["in commission", "taken", "adrift", "laid up"]
Kind = Literal["convoy", "patrol", "picket", "depot", "raid", "hunters", "wave", "last"]


@dataclass(slots=True)
class Vessel:
    id: int
    name: Name
    fleet: Name
    design: Class
    condition: Condition = UNDAMAGED
    standing: Standing = "in commission"
    prize: bool = False
    battles: Count = 0
    sailed: bool = False
    docked: bool = False
    # Weeks until her building or refit is done.
    work: Count = 0
    # Until a prize is home: what her cargo will fetch, whether she is a hulk, and who can spare her a crew.
    cargo: Amount = 0
    hulk: bool = False
    captors: tuple[int, ...] = ()

    @property
    def hull_left(self) -> int:
        return self.design.hull - self.condition.hull_lost

    @property
    def complement(self) -> int:
        """CREW-2: the crew factors that her hull has room for."""
        lost = self.condition.hull_lost
        return sum(star > lost for star in self.design.crew_stars) if lost else self.design.crew

    @property
    def crew(self) -> int:
        return max(0, self.complement - self.condition.crew_lost)

    @property
    def in_port(self) -> bool:
        return self.standing in ("in commission", "laid up")

    @property
    def serves(self) -> bool:
        return self.standing == "in commission" and not self.work

    def man(self, crew: int) -> None:
        self.condition = replace(self.condition, crew_lost=self.complement - crew)


@dataclass(slots=True)
class Base:
    """What a fleet has ashore. `hands` are crew factors, and `plate` is hull boxes from ships broken up."""

    funds: Amount
    hands: Amount
    berths: Count
    plate: Amount = 0


@dataclass(slots=True)
class Contact:
    """`points` are its warships', which are `reported` only roughly. `draw` picks the ships, once it is met."""

    kind: Kind
    place: Name
    navy: Name
    points: Count
    reported: Count
    draw: Amount
    merchants: Count = 0
    state: Literal["open", "met", "beaten"] = "open"


@dataclass(frozen=True)
class Meeting:
    """CAMP-2: our ships have found a contact. Once `joined`, there is no withdrawing."""

    contact: Count
    ships: tuple[int, ...]
    enemy: Annotated[tuple[tuple[Name, Class], ...], Field(min_length=1, max_length=MAX_FLEET)]
    joined: bool = False


@dataclass(slots=True)
class Books:
    week: Count = 1
    battles: Count = 0
    # The last id that a ship was given.
    launched: Count = 0
    bases: Annotated[dict[Name, Base], Field(max_length=MAX_FLEETS)] = field(default_factory=dict)
    ships: Annotated[list[Vessel], Field(max_length=MAX_SHIPS)] = field(default_factory=list)
    colonies: tuple[Name, ...] = ()
    heat: Count = 0
    # Points of Kra'Vak that outlived a wave, and will be at the last battle.
    stragglers: Count = 0
    # The names of the enemy's latest losses, which no later ship bears.
    sunk: Annotated[tuple[Name, ...], Field(max_length=REMEMBERED)] = ()
    contacts: Annotated[list[Contact], Field(max_length=10)] = field(default_factory=list)
    meeting: Meeting | None = None
    outcome: Literal["", "won", "lost"] = ""

    def copy(self) -> "Books":
        return replace(
            self,
            bases={name: replace(base) for name, base in self.bases.items()},
            ships=[replace(ship) for ship in self.ships],
            contacts=[replace(contact) for contact in self.contacts],
        )

    def of(self, fleet: str) -> list[Vessel]:
        return [ship for ship in self.ships if ship.fleet == fleet]


@dataclass(frozen=True)
class Entry:
    """A line of the log. It accounts for all the money, crew and ships that came into the campaign or left it."""

    kind: str
    text: str
    ships: tuple[int, ...] = ()
    funds: int = 0
    crew: int = 0
    joined: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
