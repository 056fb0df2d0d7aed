"""A ship design and a fleet: immutable values, with no damage and no position."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar, get_args
from unicodedata import normalize

from prizecrew.errors import IllegalError, LimitError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.condition import UNDAMAGED, Condition

T = TypeVar("T")
Tech = Literal["human", "kravak", "phalon"]

MAX_MASS = 10_000
MAX_SYSTEMS = 500
MAX_BAYS = 60
MAX_FLEET = 500
MAX_NAME = 80
MAX_LAYERS = 5  # LATE-12
TOO_MANY = f"a fleet has at most {MAX_FLEET} ships"

STANDARD_SALVO_MASS = 2
EXTENDED_SALVO_MASS = 3
# PH-3: each setting of a pulser is a kind.
PULSER_KINDS = {"L": "long_pulser", "M": "pulser", "C": "close_pulser"}

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# A ship's name that a list cannot mistake for anything else, and so needs no quotes.
_LIST_WORDS = "and|plus|x|points?|pts?|npv|cpv|mass|tmf|each|ea|apiece|total|ships?|hulls|off"
_PLAIN_NAME = rf"(?i)(?!.*\bclass\b)(?!(?:{'|'.join(NUMBER_WORDS)}|{_LIST_WORDS})\b)[^\W\d_]+(?:[ '-][^\W\d_]+)*"


@dataclass(frozen=True)
class Fitting:
    """One system on a design.

    `size` is the mass of a magazine or hold, the mass that a small craft bay carries or a tug tows, or a count of
    mines. `extended` counts a magazine's extended-range salvos, and `magazine` says which one feeds a launcher.
    `fighters` is the type in a fighter bay, or "" if it is empty.
    """

    kind: str
    rating: int = 0
    arcs: tuple[str, ...] = ()
    size: int = 0
    extended: int = 0
    magazine: int = 1
    fighters: str = ""

    @property
    def standard(self) -> int:
        """SM-2: standard salvos fill what the extended-range ones leave of a magazine."""
        return max(0, self.size - EXTENDED_SALVO_MASS * self.extended) // STANDARD_SALVO_MASS


class Layer(NamedTuple):
    """Of armour: its plain boxes, and its regenerative ones (LATE-13)."""

    plain: int
    regenerative: int = 0

    @property
    def boxes(self) -> int:
        return self.plain + self.regenerative


def runs(things: Iterable[T]) -> list[tuple[T, int]]:
    """Each run of like things, and its length."""
    return [(thing, len(list(run))) for thing, run in groupby(things)]


def visible(text: str) -> bool:
    """The two joiners are part of how some scripts and emoji are spelt."""
    return text.replace("\u200c", "").replace("\u200d", "").isprintable()


def as_name(text: str) -> str:
    """Free text, such as a title or a name from another program, made fit to be a name."""
    return " ".join("".join(filter(visible, word)) for word in text[: 4 * MAX_NAME].split())[:MAX_NAME].strip()


def _settle_name(holder: object, key: str, what: str) -> None:
    """Names that look alike are made equal: one way to write an accent, and single plain spaces."""
    if (name := getattr(holder, key)) == "":
        return
    if isinstance(name, str) and len(name) > MAX_NAME:
        raise LimitError(f"{what} is longer than {MAX_NAME} characters")
    if not isinstance(name, str) or not visible(name := name.replace("\xa0", " ")):
        raise MalformedError(f"{what} must be one line of text, not {quoted(name)}")
    object.__setattr__(holder, key, " ".join(normalize("NFC", name).split()))


@dataclass(frozen=True, kw_only=True)
class Design:
    """`armour` is all its boxes. Unless they are one plain layer, `layers` has them, innermost first (PH-2)."""

    name: str
    mass: int
    hull: int
    hull_rows: int = 4
    thrust: int
    armour: int = 0
    layers: tuple[Layer, ...] = ()
    ftl: bool = True
    screens: int = 0
    advanced_screens: bool = False
    fire_controls: int = 0
    systems: tuple[Fitting, ...] = ()
    tech: Tech = "human"
    merchant: bool = False
    type: str = ""
    faction: str = ""
    id: str = ""
    source: str = ""

    def __post_init__(self) -> None:
        for what in ("name", "type", "faction", "id", "source"):
            _settle_name(self, what, what)
        if not self.name:
            raise MalformedError("a design needs a name")
        whole("mass", self.mass, 1, MAX_MASS)
        whole("hull", self.hull, 1, MAX_MASS)
        whole("hull_rows", self.hull_rows, 3, 6)
        if self.layers:
            self._settle_layers()
        whole("armour", self.armour, 0, MAX_MASS)
        whole("thrust", self.thrust, 0, 20)
        whole("screens", self.screens, 0, 20)
        whole("fire_controls", self.fire_controls, 0, 100)
        whole("the number of systems", len(self.systems), 0, MAX_SYSTEMS)
        whole("the number of fighter bays", self.count("fighter_bay"), 0, MAX_BAYS)
        if self.tech not in get_args(Tech):
            raise unknown("tech", self.tech, get_args(Tech))

    def _settle_layers(self) -> None:
        """Like armour is written one way, so that like designs are equal."""
        whole("the number of layers of armour", len(self.layers), 0, MAX_LAYERS)
        layers = [Layer(*(whole("a layer of armour", boxes, 0, MAX_MASS) for boxes in each)) for each in self.layers]
        while layers and not layers[-1].boxes:
            layers.pop()
        if not all(layer.boxes for layer in layers):
            raise IllegalError("a layer of armour lies on the one inside it, so only the outer ones may be empty")
        if self.armour not in (0, boxes := sum(layer.boxes for layer in layers)):
            raise IllegalError(f"its layers have {boxes} boxes of armour, not {quoted(self.armour)}")
        object.__setattr__(self, "armour", boxes)
        object.__setattr__(self, "layers", () if layers == [Layer(boxes)] else tuple(layers))

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.mass, self.hull, self.thrust, self.armour, self.screens, self.systems))

    def __hash__(self) -> int:
        """Kept, since the lab looks a design up in every battle."""
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        """Each process hashes text in its own way."""
        return {key: value for key, value in vars(self).items() if key != "_hash"}

    def count(self, kind: str) -> int:
        return sum(fitting.kind == kind for fitting in self.systems)

    @property
    def station(self) -> bool:
        """BASE-1"""
        return self.thrust == 0 and not self.ftl

    @property
    def drive(self) -> str:
        """KV-1"""
        return "advanced_drive" if self.tech == "kravak" else "drive"

    @property
    def screen(self) -> str:
        """LATE-11"""
        return "advanced_screen_generator" if self.advanced_screens else "screen"

    @property
    def shell(self) -> tuple[Layer, ...]:
        """Every layer of its armour, innermost first, even if there is only one."""
        return self.layers or ((Layer(self.armour),) if self.armour else ())

    @property
    def pulsers(self) -> list[str]:
        """PH-3: the setting of each."""
        return [letter for each in self.systems for letter, kind in PULSER_KINDS.items() if each.kind == kind]

    @property
    def rows(self) -> tuple[int, ...]:
        """HULL-1, ROW-1: boxes in each row, top first."""
        return shares(self.hull, self.hull_rows)

    @property
    def crew(self) -> int:
        """CREW-1"""
        return -(-self.mass // (50 if self.merchant else 20))

    @property
    def crew_stars(self) -> tuple[int, ...]:
        """CREW-2: the hull box, counted from 1, of each crew factor."""
        step = -(-self.hull // self.crew)
        return (*(min(step * n, self.hull) for n in range(1, self.crew)), self.hull)

    @property
    def points(self) -> int:
        """At published prices, without fighters. `cost` gives the rest, and takes house rules."""
        from prizecrew.fullthrust.designs.construction import cost

        return cost(self).points


def shares(total: int, parts: int) -> tuple[int, ...]:
    """HULL-1: the larger ones first."""
    return tuple(total // parts + (part < total % parts) for part in range(parts))


def quarters(total: int) -> tuple[int, ...]:
    """THR-6, and ROW-3: there are four holds, however many rows."""
    return shares(total, 4)


def _outline(design: Design) -> object:
    """Beams and EMP batteries take the same marks."""
    systems = [replace(each, kind="beam") if each.kind == "emp_battery" else each for each in design.systems]
    return design.hull, design.shell, design.thrust, design.ftl, design.screens, design.fire_controls, systems


@dataclass(frozen=True)
class FleetShip:
    design: Design
    name: str = ""
    # Whether a list gave it other fighters than its class has, so that even standard ones are worth a mention.
    reloaded: bool = field(default=False, compare=False, repr=False)
    # The damage that it begins a battle with, and which ship of which campaign it is.
    condition: Condition = field(default=UNDAMAGED, repr=False)
    tag: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        _settle_name(self, "name", "a ship's name")
        _settle_name(self, "tag", "a ship's tag")

    def rebuilt(self, design: Design) -> "FleetShip":
        """Marks stay where the sheet is laid out as it was. Otherwise only the boxes lost do."""
        marks = self.condition
        if marks is not UNDAMAGED and _outline(design) != _outline(self.design):
            marks = Condition(min(marks.hull_lost, design.hull - 1), min(marks.armour_lost, design.armour))
        return replace(self, design=design, condition=marks)

    def __str__(self) -> str:
        if not self.name:
            return self.design.name + self._settings + self._load
        from prizecrew.fullthrust.designs.catalogue import GIVING_WAY, design_named
        from prizecrew.fullthrust.designs.lists.words import claims

        bare = re.fullmatch(_PLAIN_NAME, self.name) and claims(self.name, self.design) is None
        # "Troll (Voth)" is a Troll.
        bare = bare and not (self.design.faction in GIVING_WAY and design_named(self.name))
        name = self.name if bare else '"' + self.name.replace('"', '""') + '"'
        return f"{name} ({self.design.name}){self._settings}{self._load}"

    @property
    def _settings(self) -> str:
        letters = self.design.pulsers
        if self.design.tech != "phalon" or set(letters) <= {"M"}:
            return ""
        return f" (pulsers {' '.join(letters if len(set(letters)) > 1 else letters[0])})"

    @property
    def _load(self) -> str:
        bays = runs(fitting.fighters for fitting in self.design.systems if fitting.kind == "fighter_bay")
        if len(bays) > 1:
            groups = ", ".join(f"{count} {fighters or 'empty'}" for fighters, count in bays)
            return f" ({groups} fighters)" if bays[-1][0] else f" (fighters: {groups})"
        return f" ({bays[0][0] or 'no'} fighters)" if bays and (self.reloaded or bays[0][0] != "standard") else ""


@dataclass(frozen=True)
class Fleet:
    ships: tuple[FleetShip, ...]
    name: str = ""

    def __post_init__(self) -> None:
        _settle_name(self, "name", "a fleet's name")
        whole("the number of ships in a fleet", len(self.ships), 1, MAX_FLEET)

    @classmethod
    def of(cls, *designs: Design, name: str = "") -> "Fleet":
        return cls(tuple(FleetShip(design) for design in designs), name)

    @property
    def designs(self) -> list[Design]:
        return [ship.design for ship in self.ships]

    @property
    def title(self) -> str:
        """Its name, or else its faction's, or else its first ship's."""
        factions = {design.faction for design in self.designs}
        if self.name or (len(factions) == 1 and "" not in factions):
            return self.name or factions.pop()
        return f"{(self.ships[0].name or self.ships[0].design.name)[: MAX_NAME - 8]}'s fleet"

    def with_designs(self, change: Callable[[Design], Design]) -> "Fleet":
        """`change` is asked once for each design."""
        changed = {design: change(design) for design in dict.fromkeys(self.designs)}
        return replace(self, ships=tuple(ship.rebuilt(changed[ship.design]) for ship in self.ships))

    def __len__(self) -> int:
        return len(self.ships)

    def __str__(self) -> str:
        """A list that reads back as the same ships in the same order, if their designs are in the catalogue."""
        return ", ".join(text if count == 1 else f"{count} {text}" for text, count in runs(map(str, self.ships)))


def add_ships(ships: list[FleetShip], more: list[FleetShip]) -> None:
    ships += more
    if len(ships) > MAX_FLEET:
        raise LimitError(TOO_MANY)


def ship_names(ships: tuple[FleetShip, ...]) -> list[str]:
    """Namesakes are numbered, so that each name belongs to one model."""
    names = [ship.name or ship.design.name for ship in ships]
    alike, numbers = Counter(names), Counter[str]()
    for index, name in enumerate(names):
        while alike[name] > 1 and (names[index] == name or names[index] in alike):
            numbers[name] += 1
            names[index] = f"{name} {numbers[name]}"
    return names
