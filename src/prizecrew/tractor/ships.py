"""Who takes part: crews, attackers, targets, and the scenario that brings them together."""

import re
from collections import Counter
from typing import Annotated, Any, Literal, Self
from unicodedata import category

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted
from prizecrew.tractor import presets
from prizecrew.tractor.model import Model
from prizecrew.tractor.notation import (
    Beams,
    Size,
    Trait,
    beams_text,
    parse_beams,
    parse_mark,
    parse_plan,
    parse_size,
    parse_trait,
)
from prizecrew.tractor.options import DEFAULTS, Options, Word

MAX_POWER = 1000
# On each side. Twenty ships can all be Level Headed and still be dealt from one deck.
MAX_SHIPS = 10
MAX_ROUND = 500


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= 60 or any(category(letter) in ("Cc", "Cs") for letter in name):
        raise MalformedError(f"a name takes 1 to 60 printable characters, not {quoted(text)}")
    return name


def _number(given: object) -> object:
    if isinstance(given, bool):
        raise MalformedError("should be a number, not true or false")
    return given


def _rate(percent: float) -> float:
    if 0 < percent < 1:
        raise AmbiguousError(f"this is a percentage: for {percent * 100:g}% write {percent * 100:g}")
    return percent


def _services(given: object) -> object:
    """A total draw, names as in "Medical Bay, Repair Shop: 2", or a table of names and draws."""
    if str(given).strip().lower() in ("0", "none", "no", "false"):
        return []
    if isinstance(given, int | float | str) and re.fullmatch(r"[-+.0-9 ]+|nan|inf", str(given)):
        return [{"name": "Ship Services", "power": given}]
    if isinstance(given, dict):
        return [{"name": name, "power": power} for name, power in given.items()]
    return [part for part in re.split("[,;]", given) if part.strip()] if isinstance(given, str) else given


Name = Annotated[str, AfterValidator(_name)]
Power = Annotated[int, Field(ge=0, le=MAX_POWER), BeforeValidator(_number)]
Count = Annotated[int, Field(ge=0, le=99), BeforeValidator(_number)]
Bonus = Annotated[int, Field(ge=-20, le=20), BeforeValidator(_number)]
Rate = Annotated[
    float, Field(ge=0, le=100), BeforeValidator(lambda given: str(given).strip().rstrip("% ")), AfterValidator(_rate)
]
Die = Annotated[Trait, PlainValidator(parse_trait), PlainSerializer(str)]
Sized = Annotated[Size, PlainValidator(parse_size), PlainSerializer(str)]
Group = Annotated[Beams, PlainValidator(parse_beams), PlainSerializer(beams_text)]
Goal = Literal["deactivate", "snare", "hold", "stop-jump"]
CREW_WORDS = {
    r"wild ?card|wc": {"wild_card": True},
    "extra": {"wild_card": False},
    "player|pc": {"player": True},
    "ace": {"ace": True},
}


class Crew(Model):
    """Someone who rolls, written in short as "d8", "d6 extra" or "d12+1 player ace".

    Posts filled under the same name are one person, with one pile of Bennies.
    """

    die: Die = Trait(8)
    name: Name | None = None
    wild_card: bool = True
    player: bool = False
    bennies: Count | None = None
    modifier: Bonus = 0
    wounds: Annotated[Count, Field(le=5)] = 0
    actions: Annotated[Count, Field(ge=1, le=10)] = 1
    ace: bool = False
    rerolls_damage: bool = False

    @classmethod
    def _expand(cls, given: Any) -> Any:
        if not isinstance(given, str | int | Trait):
            return given
        text, fields = re.sub("[,()]", " ", str(given).lower()), {}
        for word, meaning in CREW_WORDS.items():
            text, found = re.subn(rf"\b({word})\b", "", text)
            fields.update(meaning if found else {})
        return {"die": text.strip(), **fields}

    @property
    def starting_bennies(self) -> int:
        """TB-54."""
        if self.bennies is not None:
            return self.bennies
        return 3 if self.player else 2 if self.wild_card else 0

    def __str__(self) -> str:
        return f"{self.die} {'Wild Card' if self.wild_card else 'Extra'}"


class Service(Model):
    """A Ship Service. One of unknown draw counts as 1 (A-10)."""

    name: Name
    power: Power = 1

    @classmethod
    def _expand(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        return dict(zip(("name", "power"), re.split("[:=]", given, maxsplit=1), strict=False))


class Ship(Model):
    """What either side has. `preset = "orca"` fills in every field that is not given."""

    name: Name
    agility: Die = Trait(6)
    level_headed: bool = False
    quick: bool = False

    @classmethod
    def _expand(cls, given: Any) -> Any:
        if isinstance(given, str):
            given = {"preset": given}
        if isinstance(given, dict) and "preset" in given:
            given = presets.ship(given.pop("preset"), cls.__name__.lower()).fields | given
        return given

    @property
    def crew(self) -> dict[str, Crew]:
        """Everyone aboard, by post. The first holds the ship's action card."""
        raise NotImplementedError

    def who(self, post: str) -> str:
        return self.crew[post].name or f"{self.name}'s {post}"


class Attacker(Ship):
    """A ship with beams. Its own `size` may be noted, but plays no part (TB-5)."""

    name: Name = "Attacker"
    beams: Group
    size: Sized | None = None
    civilian: bool = False
    gunner: Crew | None = None
    range: Annotated[Literal["short", "medium", "long"], Word] = "short"
    goal: Annotated[Goal, Word] = "deactivate"
    plan: Annotated[tuple[Group, ...], BeforeValidator(parse_plan)] = ()

    @property
    def crew(self) -> dict[str, Crew]:
        return {"gunner": self.gunner or UNNAMED}

    @model_validator(mode="after")
    def _plan_fits(self) -> Self:
        if lacking := Counter(size for group in self.plan for size in group) - Counter(self.beams):
            raise IllegalError(f"the plan needs {beams_text(lacking.elements())} more; each cannon fires once (TB-44)")
        return self


UNNAMED = Crew(die=Trait(6), wild_card=False)


class Target(Ship):
    """A ship or object to be caught. `drain`, `rerouted`, `snared` and `snare_penalty` start it part-way through."""

    name: Name = "Target"
    size: Sized
    power: Power
    deflector: Annotated[int, PlainValidator(parse_mark)] = 0
    handling: Bonus = 0
    essential: Power = 1
    services: Annotated[tuple[Service, ...], Field(max_length=50), BeforeValidator(_services)] = ()
    drive: bool = False
    drive_draw: Power = 1
    recovery: Rate = 25
    backup: bool = True
    unresisting: bool = False
    pilot: Crew = Crew()
    engineer: Crew = Crew()
    navigator: Crew | None = None
    drain: Power = 0
    rerouted: bool = False
    snared: bool = False
    snare_penalty: Bonus | None = None

    @classmethod
    def _expand(cls, given: Any) -> Any:
        given = super()._expand(given)
        return {"power": 0} | given if isinstance(given, dict) and given.get("unresisting") is True else given

    @property
    def crew(self) -> dict[str, Crew]:
        posts = {"pilot": self.pilot, "engineer": self.engineer, "navigator": self.navigator}
        return {post: member for post, member in posts.items() if member}

    @property
    def services_draw(self) -> int:
        return sum(service.power for service in self.services)

    @model_validator(mode="after")
    def _start_fits(self) -> Self:
        if self.drain > self.power:
            raise IllegalError(f"a drain of {self.drain} has already deactivated a ship of {self.power} Power (TB-10)")
        if self.snare_penalty is not None and not self.snared:
            raise AmbiguousError("a snare's penalty is given, but the ship does not start snared; give 'snared' too")
        return self


class Scenario(Model):
    """An encounter before any die is rolled. `players` sets the GM's Bennies; by default, the players aboard."""

    title: Name = "Tractor beams"
    attackers: Annotated[tuple[Attacker, ...], Field(min_length=1, max_length=MAX_SHIPS)]
    targets: Annotated[tuple[Target, ...], Field(min_length=1, max_length=MAX_SHIPS)]
    options: Options = DEFAULTS
    players: Count | None = None
    round: Annotated[int, Field(ge=1, le=MAX_ROUND)] | None = None

    @classmethod
    def _expand(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for side in ("attacker", "target"):
            if side in given and f"{side}s" in given:
                raise MalformedError(f"both '{side}' and '{side}s' are given; use one")
            if (ships := given.pop(side, given.get(f"{side}s"))) is not None:
                ships = list(ships) if isinstance(ships, list | tuple) else [ships]
                given[f"{side}s"] = [
                    {"name": f"{side.title()} {number}"} | ship if len(ships) > 1 and _nameless(ship) else ship
                    for number, ship in enumerate(ships, 1)
                ]
        return given

    @property
    def first_round(self) -> int:
        """A fight that is already under way is past its opening fire (TB-43)."""
        return self.round or (2 if any(target.drain or target.snared for target in self.targets) else 1)

    @model_validator(mode="after")
    def _ships_fit(self) -> Self:
        ships = (*self.attackers, *self.targets)
        name, count = Counter(ship.name.casefold() for ship in ships).most_common(1)[0]
        if count > 1:
            raise AmbiguousError(f"{count} ships are named {quoted(name)}; give each a name of its own")
        for ship in ships:
            check_actions(ship, self.options)
        return self


def _nameless(ship: object) -> bool:
    return isinstance(ship, dict) and not {"name", "preset"} & {str(key).strip().lower() for key in ship}


def check_actions(ship: Ship, options: Options) -> None:
    for post, member in ship.crew.items():
        if options.swade and member.actions > 3:
            raise IllegalError(f"{ship.who(post)} cannot take more than three actions a turn in SWADE (TB-58)")
