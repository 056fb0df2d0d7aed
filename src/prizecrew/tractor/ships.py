"""Who takes part: ships and their crews."""

import re
from collections import Counter
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from unicodedata import category

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, followed, quoted
from prizecrew.tractor import presets
from prizecrew.tractor.hangar import Fields, Hangar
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
from prizecrew.tractor.options import Options, Word

MAX_POWER = 1000
MAX_NAME = 60
MAX_NOTE = 500
POSTS = ("pilot", "engineer", "navigator", "gunner")


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME or any(category(letter) in ("Cc", "Cs") for letter in name):
        raise MalformedError(f"a name takes 1 to {MAX_NAME} printable characters, not {quoted(text)}")
    return name


def note_text(text: str) -> str:
    note = " ".join(text.split())
    if len(note) > MAX_NOTE or any(category(letter) in ("Cc", "Cs") for letter in note):
        raise MalformedError(f"a note takes up to {MAX_NOTE} printable characters, not {quoted(text)}")
    return note


def _any_beams(given: object) -> Beams:
    return () if str(given).strip().lower() in ("", "none", "()", "[]") else parse_beams(given)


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
Wounds = Annotated[Count, Field(le=5)]
Note = Annotated[str, AfterValidator(note_text)]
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
    bennies_left: Count | None = None
    spirit: Die = Trait(6)
    modifier: Bonus = 0
    wounds: Wounds = 0
    actions: Annotated[Count, Field(ge=1, le=10)] = 1
    ace: bool = False
    rerolls_damage: bool = False

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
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
        if (given := self.bennies if self.bennies_left is None else self.bennies_left) is not None:
            return given
        return 3 if self.player else 2 if self.wild_card else 0

    def __str__(self) -> str:
        return f"{self.die} {'Wild Card' if self.wild_card else 'Extra'}"

    def in_full(self) -> str:
        marks = {
            "player": self.player,
            "Ace": self.ace,
            f"{self.modifier:+}": self.modifier,
            f"{self.wounds} wound{'s' * (self.wounds > 1)}": self.wounds,
            f"{self.actions} actions": self.actions > 1,
            "rerolls damage": self.rerolls_damage,
        }
        return ", ".join([*filter(None, [self.name]), str(self), *(mark for mark, has in marks.items() if has)])


class Service(Model):
    """A Ship Service. One of unknown draw counts as 1 (A-10)."""

    name: Name
    power: Power = 1

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
        if not isinstance(given, str):
            return given
        return dict(zip(("name", "power"), re.split("[:=]", given, maxsplit=1), strict=False))


class Ship(Model):
    """Beams make it an attacker, and a size with Power a target. It may be both.

    `preset = "orca"` or `saved = "Wayfarer"` fills in every field that is not given, and `crew` fills the posts.
    `plant`, `drain`, `rerouted` and the snare's fields start it part-way through.
    """

    name: Name = "Ship"
    side: Name | None = None
    party: bool = False
    notes: Note = ""
    agility: Die = Trait(6)
    level_headed: bool = False
    quick: bool = False
    range: Annotated[Literal["short", "medium", "long"], Word] = "short"
    beams: Annotated[Beams, PlainValidator(_any_beams), PlainSerializer(beams_text)] = ()
    civilian: bool = False
    beam_draw: Power = 0
    gunner: Crew | None = None
    goal: Annotated[Goal, Word] = "deactivate"
    plan: Annotated[tuple[Group, ...], BeforeValidator(parse_plan)] = ()
    size: Sized | None = None
    power: Power | None = None
    deflector: Annotated[int, PlainValidator(parse_mark)] = 0
    handling: Bonus = 0
    wounds: Wounds = 0
    essential: Power = 1
    services: Annotated[tuple[Service, ...], Field(max_length=50), BeforeValidator(_services)] = ()
    drive: bool = False
    drive_draw: Power = 1
    recovery: Rate = 25
    backup: bool = True
    unresisting: bool = False
    flees: bool | None = None
    pilot: Crew = Crew()
    engineer: Crew = Crew()
    navigator: Crew | None = None
    plant: Power | None = None
    drain: Power = 0
    rerouted: bool = False
    snared: bool = False
    snared_by: Name | None = None
    snare_penalty: Bonus | None = None

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
        if isinstance(given, str | Ship):
            given = {"preset": given} if isinstance(given, str) else given.fields
        if not isinstance(given, dict):
            return given
        given = _filled_in(given, cls.__name__.lower(), hangar) | with_crew(given, hangar)
        implied = {"power": 0} if given.get("unresisting") is True else {}
        return implied | given | ({"snared": True} if given.get("snared_by") else {})

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.power is None and not self.beams:
            raise MalformedError("give it beams, or a size and power, or all three")
        if self.power is not None and self.size is None:
            raise MalformedError("a ship with Power needs a size too (TB-4)")
        if self.power is None and (self.drain or self.snared or self.rerouted or self.plant is not None):
            raise MalformedError("only a ship with a size and power can be drained, damaged or snared")
        if lacking := Counter(size for group in self.plan for size in group) - Counter(self.beams):
            raise IllegalError(f"the plan needs {beams_text(lacking.elements())} more; each cannon fires once (TB-44)")
        if self.drain > self.output:
            raise IllegalError(f"a drain of {self.drain} has already deactivated a ship of {self.output} Power (TB-10)")
        if self.snare_penalty is not None and not self.snared:
            raise AmbiguousError("a snare's penalty is given, but the ship does not start snared; give 'snared' too")
        return self

    @property
    def hull(self) -> Size:
        """Its size as a target. An attacker's own size plays no part (TB-5)."""
        if self.size is None or self.power is None:
            raise IllegalError(f"no beam can target {self.name} until it is given a size and power")
        return self.size

    @property
    def output(self) -> int:
        """Its maximum Power after any Power Plant damage that it begins with (TB-7)."""
        return (self.power or 0) if self.plant is None else self.plant

    @property
    def military(self) -> bool:
        """TB-2."""
        return bool(self.beams) and not self.civilian

    @cached_property
    def services_draw(self) -> int:
        return sum(service.power for service in self.services)

    @cached_property
    def crew(self) -> dict[str, Crew]:
        """Everyone who has something to roll for, by post. The first holds the ship's action card."""
        helm = ["pilot", "engineer", *(["navigator"] if self.navigator else [])] if self.power is not None else []
        guns = ["gunner"] if self.beams else []
        return {post: self.member(post) for post in (*helm, *guns, *(["pilot"] if self.pilot != Crew() else []))}

    def member(self, post: str) -> Crew:
        return getattr(self, post) or UNNAMED

    def who(self, post: str) -> str:
        return self.member(post).name or f"{self.name}'s {post}"

    def on_side(self, side: str | None) -> "Ship":
        """As a plain Ship, whatever it was read as. The side's name must have been checked."""
        fields: Fields = self.fields | {"side": side}
        return Ship.model_construct(**fields)

    def written(self) -> Fields:
        """As plain data, with only what differs from the defaults."""
        fields = self.on_side(self.side).model_dump(mode="json", exclude_defaults=True)
        return {"name": self.name} | fields


class Attacker(Ship):
    """A ship that must have beams."""

    name: Name = "Attacker"
    beams: Group


class Target(Ship):
    """A ship or object that must have a size and Power."""

    name: Name = "Target"
    size: Sized
    power: Power


UNNAMED = Crew(die=Trait(6), wild_card=False)


def _filled_in(given: Fields, role: str, hangar: Hangar) -> Fields:
    """The fields of the saved or published ship that is named. Its key is taken out of `given`."""
    if {"saved", "preset"} <= given.keys():
        raise MalformedError("both 'saved' and 'preset' are given; use one")
    if "saved" in given:
        return hangar.ship(given.pop("saved"))
    if "preset" not in given:
        by_name = "name" in given and not {"beams", "size", "power"} & given.keys() and hangar.has_ship(given["name"])
        return hangar.ship(given.pop("name")) if by_name else {}
    if not presets.is_published(name := given.pop("preset")) and hangar.has_ship(name):
        return hangar.ship(name)
    try:
        return presets.ship(name, role).fields
    except MalformedError as error:
        raise (followed(error, f"Yours: {', '.join(list(hangar.ships)[:12])}") if hangar.ships else error) from None


def with_crew(given: Fields, hangar: Hangar) -> Fields:
    """With the saved crew or people that it names written out."""
    posts = hangar.crew(given["crew"]) if "crew" in given else {}
    people = {post: _saved_person(given[post], hangar) or given[post] for post in POSTS if post in given}
    return posts | {key: value for key, value in given.items() if key != "crew"} | people


def _saved_person(given: object, hangar: Hangar) -> Fields | None:
    """Whatever could be a die is one."""
    return hangar.person(given) if isinstance(given, str) and not re.search(r"(?i)\bd?\d|untrained", given) else None


def check_actions(ship: Ship, options: Options) -> None:
    for post, member in ship.crew.items():
        if options.swade and member.actions > 3:
            raise IllegalError(f"{ship.who(post)} cannot take more than three actions a turn in SWADE (TB-58)")
