"""What a design weighs and costs (BUILD, CPV)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from prizecrew.errors import IllegalError, unknown
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import write_fitting
from prizecrew.fullthrust.designs.systems import PUBLISHED

# ROW-1: the price of a hull box by the number of rows, beside that of a standard one.
ROW_PRICES = {3: 1.5, 4: 1, 5: 0.75, 6: 0.5}
# LATE-1: what a regenerative box costs over a plain one, in boxes of the innermost layer.
REGENERATIVE_PRICE = 1


@dataclass(frozen=True)
class Part:
    kind: str
    label: str
    mass: int
    points: int
    cpv: int


@dataclass(frozen=True)
class Cost:
    """`points` and `cpv` leave out fighters, as the books do. `mass` is what the parts use."""

    parts: tuple[Part, ...]
    mass: int
    points: int
    cpv: int
    simple_cpv: int
    fighter_points: int
    fighter_cpv: int

    @property
    def fleet_points(self) -> int:
        """What the ship costs in a fleet, with its fighters."""
        return self.points + self.fighter_points

    @property
    def fleet_cpv(self) -> int:
        return self.cpv + self.fighter_cpv


def percent_of(mass: int, percent: float) -> int:
    """BUILD-3: to the nearest whole number, halves up, and never below 1."""
    return max(1, int(2 * mass * percent + 100) // 200)


def kind_of(fitting: Fitting, kinds: Kinds) -> SystemKind:
    if fitting.kind not in kinds:
        raise unknown("system", fitting.kind, kinds)
    return kinds[fitting.kind]


def fitting_mass(fitting: Fitting, ship_mass: int, kinds: Kinds = PUBLISHED) -> int:
    kind = kind_of(fitting, kinds)
    if not kind.mounts:
        sized = percent_of(fitting.size, kind.size_percent) if kind.size_percent and fitting.size else 0
        return _mass(kind, ship_mass) + sized
    masses = {arcs: mass for rating, arcs, mass in kind.mounts if rating == fitting.rating}
    if len(fitting.arcs) in masses:
        return masses[len(fitting.arcs)]
    if masses:
        arcs = "arc" if list(masses) == [1] else "arcs"
        legal = f"it is built with {' or '.join(map(str, masses))} {arcs}, not {len(fitting.arcs)}"
    else:
        legal = f"its class is {kind.classes[0]} to {kind.classes[-1]}" if kind.classes else "it has no classes"
    raise IllegalError(f"{write_fitting(fitting, kinds)}: {legal} ({kind.rule})")


def _mass(kind: SystemKind, ship_mass: int, units: int = 1) -> int:
    """BUILD-3: a drive, or a level 2 screen, is rounded once as a whole."""
    share = percent_of(ship_mass, kind.percent * units) if kind.percent else 0
    least = kind.minimum * (units if kind.category == "screen" else 1) if kind.percent else 0
    return kind.mass * units + max(share, least)


def _part(kind: SystemKind, label: str, mass: int, count: int = 1, times: float = 1) -> Part:
    points = math.floor(times * (kind.points * count + kind.points_per_mass * mass) + 0.5)
    # CPV-2
    cpv = {"fighter_bay": mass, "small_craft_bay": 0}.get(kind.name, points)
    return Part(kind.name, label, mass, points, cpv)


def _armour(design: Design) -> Iterator[tuple[str, int, str, float]]:
    """BUILD-6: a box costs more for each layer that it lies further out."""
    for number, layer in enumerate(design.shell, 1):
        where = f", layer {number}" if len(design.shell) > 1 else ""
        yield "armour", layer.plain, f"{layer.plain} armour{where}", number
        label = f"{layer.regenerative} regenerative armour{where}"
        yield "armour", layer.regenerative, label, number + REGENERATIVE_PRICE


def _built_in(design: Design, kinds: Kinds) -> list[Part]:
    screen, control = kind_of(Fitting(design.screen), kinds), kinds["fire_control"]
    level = 0 if design.advanced_screens else min(design.screens, 2)
    rows = "" if design.hull_rows == Design.hull_rows else f" in {design.hull_rows} rows"
    numbers = (
        ("hull", design.hull, f"{design.hull} hull{rows}", ROW_PRICES[design.hull_rows]),
        *_armour(design),
        (design.drive, design.thrust, f"{kinds[design.drive].label}, thrust {design.thrust}", 1),
        ("ftl", int(design.ftl), kinds["ftl"].label, 1),
        ("screen", level, f"level {level} screen", 1),
    )
    parts = [
        _part(kinds[name], label, _mass(kinds[name], design.mass, n), n, times)
        for name, n, label, times in numbers
        if n
    ]
    if design.advanced_screens:
        generator = _part(screen, screen.label, _mass(screen, design.mass))  # LATE-1: each is rounded by itself.
    else:
        spare_mass = screen.mass + (percent_of(design.mass, screen.percent) if screen.percent else 0)
        generator = _part(screen, "spare screen generator", spare_mass)
    parts += [generator] * (design.screens - level)
    return parts + [_part(control, control.label, _mass(control, design.mass))] * design.fire_controls


def _fitted(design: Design, kinds: Kinds) -> Iterator[Part]:
    odd_broadside = False
    for fitting in design.systems:
        mass, kind, label = (
            fitting_mass(fitting, design.mass, kinds),
            kinds[fitting.kind],
            write_fitting(fitting, kinds),
        )
        if kind.broadside(len(fitting.arcs)):
            yield replace(_part(kind, label, mass, times=1 - 0.5 / mass), mass=mass - odd_broadside)
            odd_broadside = not odd_broadside
        else:
            yield _part(kind, label, mass)


def _cpv_hull(mass: int) -> int:
    """CPV-1"""
    return max(1, (mass * mass + 50) // 100)


def cost(design: Design, kinds: Kinds = PUBLISHED) -> Cost:
    """BUILD-2, CPV-1 to CPV-3. Raises `IllegalError` for a mount that the rules give no mass for."""
    parts = [*_built_in(design, kinds), *_fitted(design, kinds)]
    fitted = sum(part.points for part in parts)
    non_combat = sum(part.mass for part in parts if kinds[part.kind].category in ("hold", "bay"))
    basic = Part("basic_hull", f"mass {design.mass} hull", 0, design.mass, _cpv_hull(design.mass - non_combat))
    groups = [FIGHTER_TYPES[fitting.fighters] for fitting in design.systems if fitting.fighters]
    return Cost(
        parts=(basic, *parts),
        mass=sum(part.mass for part in parts),
        points=basic.points + fitted,
        cpv=basic.cpv + sum(part.cpv for part in parts),
        simple_cpv=_cpv_hull(design.mass) + fitted,
        fighter_points=sum(group.points for group in groups),
        fighter_cpv=sum(group.cpv for group in groups),
    )


def fleet_points(fleet: Fleet, kinds: Kinds = PUBLISHED) -> int:
    return sum(cost(design, kinds).fleet_points for design in fleet.designs)
