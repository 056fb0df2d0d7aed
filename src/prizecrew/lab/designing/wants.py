"""What a design must be: its price, what it carries, and a navy's style."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.construction import fitting_mass, percent_of
from prizecrew.fullthrust.designs.design import Design, Fitting, Tech
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.legality import LEAST_HULL_PERCENT
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.systems.pulser import PULSERS

# The kinds that a design gives as a figure, by the name of that figure.
ADVANCED_SCREEN = "advanced_screen_generator"
FIGURES = {"hull": "hull", "armour": "armour", "screen": "screens", "fire_control": "fire_controls", "ftl": "ftl"}
FIGURES[ADVANCED_SCREEN] = "screens"
# No warship of the catalogue is slower.
LEAST_THRUST = 2
MOST_THRUST = 20
# A style's figures span this many of the navy's classes, the nearest in price, and this much more of the mass.
STYLE_CLASSES = 5
STYLE_SLACK = 0.02
# A weapon with this share of a navy's armament is part of its style, at no less than half the share that it has.
HALLMARK = 0.15

# A pulser is set before each battle, so a style that has one has them all (PHA-1).
SETTINGS = tuple(kind.name for kind in PULSERS)
_PEOPLES = {"human": "human", "kravak": "Kra'Vak", "phalon": "Phalon"}

Span = tuple[float, float]


def figure_of(design: Design, name: str) -> int:
    return len(design.shell) if name == "layers" else int(getattr(design, name))


def attacks(kind: SystemKind) -> bool:
    return kind.fires is not None or kind.launches != "none" or kind.name == "fighter_bay"


def armament(design: Design, kinds: Kinds) -> Counter[tuple[str, int]]:
    """The mass of what can attack ships, by kind and class. Magazines count with the first launcher."""
    masses = Counter[tuple[str, int]]()
    fed = next((each for each in design.systems if kinds[each.kind].launches == "magazine"), None)
    for fitting, count in Counter(design.systems).items():
        owner = fed if fed and fitting.kind == "magazine" else fitting
        if attacks(kinds[owner.kind]):
            masses[owner.kind, owner.rating] += count * max(1, fitting_mass(fitting, design.mass, kinds))
    return masses


@dataclass(frozen=True)
class Item:
    """A kind, or one class of it. To carry it is to have the `least` number or size, and a `share` of the armament."""

    kind: str
    rating: int = 0
    least: int = 1
    share: float = 0
    # Other kinds that count as this one.
    also: tuple[str, ...] = ()

    def covers(self, kind: str, rating: int) -> bool:
        return (kind == self.kind or kind in self.also) and self.rating in (0, rating)

    def amount(self, design: Design) -> int:
        if self.kind == ADVANCED_SCREEN and not design.advanced_screens:
            return 0
        if self.kind in FIGURES:
            return int(getattr(design, FIGURES[self.kind]))
        return sum(each.size or 1 for each in design.systems if self.covers(each.kind, each.rating))

    def has_share(self, masses: Counter[tuple[str, int]]) -> bool:
        return sum(mass for key, mass in masses.items() if self.covers(*key)) >= self.share * masses.total() - 1e-9


@dataclass(frozen=True)
class Build:
    """The hull and armour that were asked for. A number that was not is 0."""

    hull_rows: int = 0
    layers: int = 0
    regenerative: bool = False

    def met_by(self, design: Design) -> bool:
        figures = all(getattr(self, name) in (0, figure_of(design, name)) for name in ("hull_rows", "layers"))
        return figures and (not self.regenerative or any(layer.regenerative for layer in design.shell))


@dataclass(frozen=True)
class Style:
    """`hull` and `armour` are shares of the mass. With no `systems` listed, any may be fitted."""

    navy: str = ""
    thrust: tuple[int, int] = (LEAST_THRUST, MOST_THRUST)
    screens: tuple[int, int] = (0, 2)
    hull: Span = (0, 1)
    armour: Span = (0, 1)
    systems: frozenset[tuple[str, int]] = frozenset()
    hallmarks: tuple[Item, ...] = ()
    hull_rows: tuple[int, int] = (Design.hull_rows, Design.hull_rows)
    layers: tuple[int, int] = (1, 1)

    @classmethod
    def of(cls, faction: str, points: int, kinds: Kinds) -> "Style":
        navy = Navy(faction, kinds)
        near = sorted(navy.designs, key=lambda each: abs(math.log(navy.points[each] / points)))[:STYLE_CLASSES]

        def span(figure: str) -> tuple[int, int]:
            return min(figure_of(each, figure) for each in near), max(figure_of(each, figure) for each in near)

        def shares(figure: str) -> Span:
            found = [getattr(each, figure) / each.mass for each in near]
            return max(0, min(found) - STYLE_SLACK), max(found) and max(found) + STYLE_SLACK

        masses = Counter[str]()
        for design in near:
            for (kind, _), mass in armament(design, kinds).items():
                masses[kind] += mass
        spread = {kind: mass / masses.total() for kind, mass in masses.items()}
        hallmarks = tuple(
            Item(kind, share=round(share / 2, 2), also=SETTINGS if kind in SETTINGS else ())
            for kind, share in spread.items()
            if share >= HALLMARK
        )
        systems = frozenset(
            (kind, each.rating)
            for design in navy.designs
            for each in design.systems
            for kind in (SETTINGS if each.kind in SETTINGS else [each.kind])
        )
        figures = span("thrust"), span("screens"), shares("hull"), shares("armour")
        return cls(faction, *figures, systems, hallmarks, span("hull_rows"), span("layers"))


@dataclass(frozen=True)
class Wants:
    """What the user names wins over the style."""

    points: int
    kinds: Kinds
    carry: tuple[Item, ...] = ()
    without: tuple[Item, ...] = ()
    least_thrust: int | None = None
    style: Style = Style()
    build: Build = Build()

    def __post_init__(self) -> None:
        if sum(item.share for item in self.carry) > 1 + 1e-9:
            raise IllegalError(
                "the shares of what it must carry come to more than 100%; give each one, as in 'emp 20%'"
            )
        for item in self.carry:
            kind = self.kinds[item.kind]
            if self._banned(item.kind, item.rating):
                raise IllegalError(f"a design cannot both carry the {kind.label} and go without it")
            if not kind.fits(self.tech):
                whose = "only Kra'Vak ships" if kind.tech == "kravak" else f"no {self.people} ship"
                rule = "PH-1" if self.tech == "phalon" else "KV-1"
                raise IllegalError(f"{whose} can carry the {kind.label} ({rule}, BUILD-6)")
        if (self.build.layers or self.build.regenerative) and self._banned("armour", 0):
            raise IllegalError("a design cannot both have that armour and go without armour")

    @property
    def people(self) -> str:
        return _PEOPLES[self.tech]

    @property
    def advanced_screens(self) -> bool:
        return any(item.kind == ADVANCED_SCREEN for item in self.carry)

    @cached_property
    def tech(self) -> Tech:
        if self.style.navy:
            return Navy(self.style.navy, self.kinds).designs[0].tech
        return "kravak" if any(self.kinds[item.kind].tech == "kravak" for item in self.carry) else "human"

    @cached_property
    def needs(self) -> tuple[Item, ...]:
        """What it must carry, with the style's weapons in what room is left."""
        named, room = {item.kind for item in self.carry}, 1 - sum(item.share for item in self.carry)
        unnamed = (each for each in self.style.hallmarks if named.isdisjoint((each.kind, *each.also)))
        hallmarks = (each for each in unnamed if not self._banned(each.kind, 0))
        return *self.carry, *(replace(each, share=each.share * room) for each in hallmarks if room > 1e-9)

    def _banned(self, kind: str, rating: int) -> bool:
        unfed = self.kinds[kind].launches == "magazine" and self._banned("magazine", 0)
        return unfed or any(item.covers(kind, rating) for item in self.without)

    def allows(self, fitting: Fitting) -> bool:
        """A supplement's systems are fitted only if they are asked for, or are of the style, or are house-ruled."""
        kind, key = self.kinds[fitting.kind], (fitting.kind, fitting.rating)
        if kind.name in BUILT_IN_NAMES or not kind.fits(self.tech) or self._banned(*key):
            return False
        if any(item.covers(*key) for item in self.carry):
            return True
        foreign = kind.listing.supplement and replace(kind, emp_switched=False) == PUBLISHED.get(kind.name)
        return kind.has_effect and (key in self.style.systems if self.style.navy else not foreign)

    def limits(self, mass: int) -> dict[str, tuple[int, int]]:
        """The least and the most of each figure, for a ship of this mass."""
        style, build = self.style, self.build
        hull, armour = ((math.floor(low * mass), math.ceil(high * mass)) for low, high in (style.hull, style.armour))
        limits = {
            "thrust": (style.thrust[0] if self.least_thrust is None else self.least_thrust, style.thrust[1]),
            "hull": (max(hull[0], percent_of(mass, LEAST_HULL_PERCENT)), hull[1]),
            "hull_rows": (build.hull_rows,) * 2 if build.hull_rows else style.hull_rows,
            "armour": (max(armour[0], build.layers, int(build.regenerative)), armour[1]),
            "layers": (build.layers,) * 2 if build.layers else (max(1, style.layers[0]), style.layers[1]),
            "screens": style.screens if self.kinds["screen"].fits(self.tech) else (0, 0),
            "fire_controls": (1, 100),
            "ftl": (1, 1),
        }
        for item in self.carry:
            if figure := FIGURES.get(item.kind):
                limits[figure] = max(limits[figure][0], item.least), limits[figure][1]
        limits |= {FIGURES[kind]: (0, 0) for kind in FIGURES.keys() - {ADVANCED_SCREEN} if self._banned(kind, 0)}
        return {figure: (low, max(low, high)) for figure, (low, high) in limits.items()}

    def lacking(self, design: Design, needs: Sequence[Item]) -> list[Item]:
        masses = armament(design, self.kinds)
        return [item for item in needs if item.amount(design) < item.least or not item.has_share(masses)]

    def met_by(self, design: Design) -> bool:
        """For a ship of the catalogue, which has its navy's style as it is."""
        if design.thrust < (self.least_thrust or 0) or self.style.navy not in ("", design.faction):
            return False
        unwanted = any(item.amount(design) for item in self.without)
        return self.build.met_by(design) and not (unwanted or self.lacking(design, self.carry))
