"""Every switchable ruling of Full Thrust, with the default that the rules reference recommends."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal, Self, get_args

from prizecrew.errors import MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.option_words import WORDS

_SUPPLEMENTS = [kind for kind in PUBLISHED.values() if kind.listing.supplement]
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_RANGES = {"emp_cap": (1, 6), "emp_fails_on": (0, 6), "boarding_range": (0, 36), "fleet_morale": (0, 100)}
# EMP-6: the option that says whether EMP shorts out each category. The source counts magazines as weapons.
EMP_SWITCHES = {
    "drive": "emp_drives",
    "screen": "emp_screens",
    "fire_control": "emp_fire_controls",
    "equipment": "emp_equipment",
    "weapon": "emp_weapons",
    "magazine": "emp_weapons",
    "bay": "emp_bays",
    "core": "emp_core_systems",
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """An option that is named when this is made is kept even where a scenario would set it otherwise."""

    movement: Literal["cinematic", "vector_fb1", "vector_fb2"] = "cinematic"  # VM-4
    vector_radius: Literal["reduced", "full"] = "reduced"  # VM-9
    field_damage: Literal["penetrating", "normal"] = "penetrating"  # TER-6
    halted_pivot: Literal["free", "limited"] = "free"  # MOVE-8
    table_edge: Literal["leave", "may_return", "floating"] = "leave"  # MOVE-12
    aft_fire: Literal["never", "when_not_thrusting", "always"] = "never"  # ARC-4
    ship_fire: Literal["sequential", "simultaneous"] = "sequential"  # TURN-4, TURN-9
    cripples: Literal["prizes", "escape"] = "prizes"  # SCEN-3
    damage_scoring: bool = False  # SCEN-4
    damage_control: bool = True  # CREW-3
    torpedo_own_firecon: bool = True  # FC-3
    rerolls: bool = True  # BEAM-3
    core_systems: bool = True  # CORE-1
    emp_cap: int = 3  # EMP-3
    emp_rerolls_screened: bool = False  # EMP-10
    emp_grouping: Literal["per_ship", "per_firecon", "per_turn"] = "per_ship"  # EMP-12, EMP-13
    emp_fails_on: int = 1  # EMP-4: with one hit, and 1 more for each further hit
    emp_repair: Literal["as_usual", "from_next_turn", "never", "wears_off"] = "as_usual"  # EMP-8
    emp_drives: Literal["vulnerable", "immune"] = "vulnerable"  # EMP-6, and so are the next six
    emp_screens: Literal["vulnerable", "immune"] = "vulnerable"
    emp_fire_controls: Literal["vulnerable", "immune"] = "vulnerable"
    emp_equipment: Literal["vulnerable", "immune"] = "vulnerable"
    emp_weapons: Literal["immune", "vulnerable"] = "immune"
    emp_bays: Literal["immune", "vulnerable"] = "immune"
    emp_core_systems: Literal["immune", "vulnerable"] = "immune"
    fighter_morale: bool = False  # FTR-12
    boarding_factors: Literal["crew", "hull"] = "crew"  # BOARD-2
    boarding_range: int = 6  # BOARD-1
    strike_colours: Literal["off", "threshold", "core"] = "off"  # MOR-1
    helpless_surrender: bool = False  # MOR-3
    fleet_morale: int = 50  # MOR-4: percent of mass lost, or 0 for off
    late_rows: Literal["falling", "four_plus"] = "falling"  # ROW-2
    pulser_pd_arcs: Literal["mount", "all"] = "mount"  # PHA-3
    file_emp: Literal["orc", "projector"] = "orc"  # LATE-9
    # House rules: each adds a kind of system, or replaces the published kind of the same name.
    systems: tuple[SystemKind, ...] = ()

    def __new__(cls, **chosen: Any) -> Self:
        options = super().__new__(cls)
        vars(options)["_chosen"] = tuple(chosen)
        return options

    def __post_init__(self) -> None:
        for name in OPTION_TYPES:
            object.__setattr__(self, name, _checked(name, getattr(self, name)))

    @classmethod
    def parse(cls, settings: Mapping[str, Any] | Iterable[str]) -> "Options":
        """From a table, or from lines such as "aft_fire=always"."""
        pairs = settings.items() if isinstance(settings, Mapping) else map(_split, settings)
        return cls().but(**{_option_name(name): value for name, value in pairs})

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in vars(self)["_chosen"]}

    def but(self, **changes: Any) -> "Options":
        return Options(**self.chosen | changes)

    def over(self, others: "Options") -> "Options":
        """These choices, with `others` filling in where none was made."""
        if not others.systems and self.chosen.keys() >= {"systems", *others.chosen}:
            return self
        systems = {kind.name: kind for kind in others.systems + self.systems}
        return others.but(**self.chosen | {"systems": tuple(systems.values())})

    @cached_property
    def kinds(self) -> Kinds:
        switched = {each for each, name in EMP_SWITCHES.items() if getattr(self, name) != getattr(Options, name)}
        return {
            name: kind if kind.emp_switched == (to := kind.category in switched) else replace(kind, emp_switched=to)
            for name, kind in with_house_rules(self.systems).items()
        }

    def changes(self) -> dict[str, Any]:
        """What differs from the defaults, which every report names."""
        changed = {name: value for name in OPTION_TYPES if (value := getattr(self, name)) != getattr(Options, name)}
        house = [kind.name for kind in self.systems if kind != PUBLISHED.get(kind.name)]
        return changed | ({"house_systems": house} if house else {})

    def in_words(self) -> str:
        """What differs from the defaults, for a page or a sheet; "" if nothing does. `str` gives it as it is typed."""
        changes = self.changes()
        house = [self.kinds[name].label for name in changes.pop("house_systems", ())]
        said = [f"{label(name)}: {value_label(name, value)}." for name, value in changes.items()]
        return " ".join([*said, f"House rules for: {', '.join(house)}."] if house else said)

    def __str__(self) -> str:
        return ", ".join(f"{name}={written(name, value)}" for name, value in self.changes().items()) or "the defaults"


OPTION_TYPES: dict[str, Any] = {field.name: field.type for field in fields(Options) if field.name != "systems"}


def with_house_rules(house: Iterable[SystemKind]) -> Kinds:
    """A kind from a supplement gives up its names, since a house system may have had one of them first."""
    own = {kind.name: kind for kind in house}
    taken = {plain(name) for kind in own.values() for name in kind.names}
    given_up = {kind.name for kind in _SUPPLEMENTS if not taken.isdisjoint(map(plain, kind.names))}
    return {name: kind for name, kind in PUBLISHED.items() if name not in given_up} | own


def written(name: str, value: object) -> str:
    """An option's value as `Options.parse` reads it."""
    if isinstance(value, bool) or (name == "fleet_morale" and not value):
        return "on" if value else "off"
    return "+".join(value) if isinstance(value, list) else str(value)


def label(name: str) -> str:
    """An option in players' words."""
    return WORDS[name][0]


def value_label(name: str, value: object) -> str:
    """A value, as it is held or as it is written, in players' words."""
    text = written(name, value)
    return WORDS[name][1].get(text, text)


def _split(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise MalformedError(f"write an option as name=value, such as aft_fire=always, not {quoted(setting)}")
    return name, value


def _option_name(name: str) -> str:
    for known in OPTION_TYPES:
        if plain(known) == plain(name).replace("colors", "colours"):
            return known
    raise unknown("option", name, OPTION_TYPES)


def _checked(name: str, value: object) -> object:
    # The words are for someone who filled in a form, and the key for someone who typed it.
    what, text = f"{label(name)!r} ({name})", str(value).strip().casefold()
    if OPTION_TYPES[name] is bool:
        if text not in _SWITCH:
            raise unknown(f"value of {what}", value, ("on", "off"))
        return _SWITCH[text]
    if OPTION_TYPES[name] is int:
        if name == "fleet_morale":
            if text in _SWITCH:
                return Options.fleet_morale if _SWITCH[text] else 0
            text = text.removesuffix("%").strip()
        return whole(what, int(text) if text.isdecimal() and len(text) < 10 else value, *_RANGES[name])
    if name == "movement" and text == "vector":
        return "vector_fb2"  # VEC-5
    choices = get_args(OPTION_TYPES[name])
    for choice in choices:
        if plain(choice) == ("off" if value is False else plain(text)):
            return choice
    raise unknown(f"value of {what}", value, choices)


DEFAULTS = Options()
