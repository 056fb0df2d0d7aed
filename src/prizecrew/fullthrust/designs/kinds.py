"""What a kind of system declares: its category, mass, points and how it fires."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from prizecrew.fullthrust.designs.listing import Listing, Strokes, Term, checked_strokes

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.weapon import Weapon

Category = Literal[
    "drive", "screen", "fire_control", "equipment", "weapon", "magazine", "bay", "hold", "structure", "core", "crew"
]
ArmourMode = Literal["normal", "half", "piercing", "bypass"]
# Salvos from a magazine or a rack, or else another of `MUNITIONS`.
Launches = Literal[
    "none",
    "magazine",
    "standard",
    "extended",
    "plasma_bolt",
    "heavy_missile",
    "extended_heavy_missile",
    "two_stage_missile",
    "antimatter_missile",
    "mt_missile",
    "mt_needle_missile",
    "mt_emp_missile",
    "emp_missile",
]
# The rows of PD-1. The last three are PDS that must bear on the attacker (PHA-3, LATE-5, LATE-8).
PointDefence = Literal["none", "pds", "beam", "k_gun", "scattergun", "pulser", "pds_in_arcs", "ads"]

# EMP-6 lists what is immune, so that anything new is vulnerable.
EMP_IMMUNE: frozenset[Category] = frozenset({"core", "weapon", "magazine", "bay", "hold", "structure", "crew"})
# THR-3, THR-6
NO_THRESHOLD_CHECK: frozenset[Category] = frozenset({"hold", "structure"})
# What an effect's `among` may name besides a kind.
FAMILIES = ("weapon", "equipment", "bay")
_PLAYED_BY_NAME = frozenset({"hull", "armour", "fighter_bay", "troops"})
_NOT_PHALON = frozenset({"pds", "screen", "advanced_screen_generator"})
_FOR_TRAVEL = frozenset({"small_craft_bay", "tug", "partial_streamlining", "full_streamlining"})


class Limits(NamedTuple):
    """What a rules file may give for a number, or for each of a list of `least` to `most` numbers."""

    low: int
    high: int
    least: int = 0
    most: int = 0


@dataclass(frozen=True)
class Missile:
    """A house rule's numbers for the missile or bolt that a kind launches. A 0 leaves one as it is published."""

    reach: Annotated[float, Limits(0, 240)] = 0
    dice: Annotated[int, Limits(0, 12)] = 0
    radius: Annotated[float, Limits(0, 24)] = 0


@dataclass(frozen=True)
class SystemKind:
    """A kind of system, published or house-ruled.

    Mass is `mass`, plus `percent` of the ship (at least `minimum`), plus `size_percent` of the fitting's size. A
    kind with arcs lists its legal `mounts` instead, as (class, number of arcs, mass), with class 0 if it has no
    classes. Points are `points` plus `points_per_mass` for each mass.

    `fires` is a mechanism with its parameters, or a user's subclass of `Weapon`. A weapon may have a `symbol` for
    its sheet, and the term that `ftlibship` files know it by.
    """

    name: str
    label: str
    category: Category
    mass: Annotated[int, Limits(0, 1000)] = 0
    percent: Annotated[float, Limits(0, 100)] = 0
    minimum: Annotated[int, Limits(1, 1000)] = 1
    size_percent: Annotated[int, Limits(0, 1000)] = 0
    mounts: tuple[tuple[int, int, int], ...] = ()
    # Its two-arc mount is a broadside, sold in pairs, and half a mass lighter than listed (LATE-1).
    paired: bool = field(default=False, kw_only=True)
    points: Annotated[float, Limits(0, 10_000)] = 0
    points_per_mass: Annotated[float, Limits(0, 1000)] = 3
    emp: Literal["by_category", "vulnerable", "immune"] = "by_category"
    fires: "Weapon | type[Weapon] | None" = None
    fire_control: Literal["shared", "torpedo", "needle", "none"] = "shared"
    one_shot: bool = False
    # A kind with classes is point defence at class 1 only (PD-3).
    point_defence: PointDefence = "none"
    launches: Launches = "none"
    missile: Missile = field(default=Missile(), kw_only=True)
    # "human" is for all but the Kra'Vak.
    tech: Literal["any", "human", "kravak"] = "any"
    # False for what can be priced but has no rules here: a battle with it is refused.
    plays: bool = True
    aliases: tuple[str, ...] = ()
    symbol: Annotated[Strokes, checked_strokes] = field(default=(), repr=False)
    ftlibship: Term | None = field(default=None, compare=False, repr=False)
    listing: Listing = field(default=Listing(), compare=False, repr=False)
    # Set by `Options.kinds`, where an option turns EMP-6's verdict on its category the other way.
    emp_switched: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "symbol", checked_strokes("symbol", self.symbol))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.name, self.label, *self.aliases

    @property
    def emp_vulnerable(self) -> bool:
        """EMP-6"""
        if self.emp == "by_category":
            return (self.category in EMP_IMMUNE) == self.emp_switched
        return self.emp == "vulnerable"

    @property
    def checks(self) -> bool:
        """Whether it rolls in a threshold check (THR-3)."""
        return self.category not in NO_THRESHOLD_CHECK

    @property
    def has_effect(self) -> bool:
        """Whether any rule of battle makes use of it. What has none still takes mass, and may be knocked out."""
        if not self.plays:
            return False
        if self.category == "weapon":
            return self.fires is not None or self.point_defence != "none" or self.launches != "none"
        return self.category not in ("equipment", "hold", "bay", "structure") or self.name in _PLAYED_BY_NAME

    @property
    def bars_battle(self) -> bool:
        """Whether no battle is begun with it. A cloak `plays` only as something for fire to knock out."""
        return not self.plays or self.name == "cloak"

    @property
    def peaceful(self) -> bool:
        """Whether it is there for travel or trade, so that nobody expects it to help in a fight."""
        return self.category == "hold" or self.name in _FOR_TRAVEL

    def fits(self, tech: str) -> bool:
        """KV-1, PH-1"""
        if tech == "phalon" and self.name in _NOT_PHALON:
            return False
        return self.tech in ("any", "kravak" if tech == "kravak" else "human")

    @property
    def rule(self) -> str:
        """The table that prices it."""
        return self.listing.priced_by or ("BUILD-6" if self.tech == "kravak" else "BUILD-5")

    def broadside(self, arcs: int) -> bool:
        """LATE-1: whether a mount of so many arcs is one."""
        return self.paired and arcs == 2

    @property
    def free_mounts(self) -> list[tuple[int, int, int]]:
        """Those that may face any way."""
        return [mount for mount in self.mounts if not self.broadside(mount[1])]

    @property
    def classes(self) -> list[int]:
        return sorted({rating for rating, _, _ in self.mounts if rating})


Kinds = Mapping[str, SystemKind]
