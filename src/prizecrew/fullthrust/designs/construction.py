"""What a design weighs and costs (BUILD, CPV)."""

import math
from dataclasses import dataclass

from prizecrew.errors import IllegalError, unknown
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import write_fitting
from prizecrew.fullthrust.designs.systems import PUBLISHED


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


def percent_of(mass: int, percent: int) -> int:
    """BUILD-3: to the nearest whole number, halves up, and never below 1."""
    return max(1, (2 * mass * percent + 100) // 200)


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


def _part(kind: SystemKind, label: str, mass: int, count: int = 1) -> Part:
    points = math.floor(kind.points * count + kind.points_per_mass * mass + 0.5)
    # CPV-2
    cpv = {"fighter_bay": mass, "small_craft_bay": 0}.get(kind.name, points)
    return Part(kind.name, label, mass, points, cpv)


def _built_in(design: Design, kinds: Kinds) -> list[Part]:
    level = min(design.screens, 2)
    numbers = (
        ("hull", design.hull, f"{design.hull} hull"),
        ("armour", design.armour, f"{design.armour} armour"),
        (design.drive, design.thrust, f"{kinds[design.drive].label}, thrust {design.thrust}"),
        ("ftl", int(design.ftl), kinds["ftl"].label),
        ("screen", level, f"level {level} screen"),
    )
    parts = [_part(kinds[name], label, _mass(kinds[name], design.mass, n), n) for name, n, label in numbers if n]
    screen, control = kinds["screen"], kinds["fire_control"]
    spare_mass = screen.mass + (percent_of(design.mass, screen.percent) if screen.percent else 0)
    parts += [_part(screen, "spare screen generator", spare_mass)] * (design.screens - level)
    return parts + [_part(control, control.label, _mass(control, design.mass))] * design.fire_controls


def _cpv_hull(mass: int) -> int:
    """CPV-1"""
    return max(1, (mass * mass + 50) // 100)


def cost(design: Design, kinds: Kinds = PUBLISHED) -> Cost:
    """BUILD-2, CPV-1 to CPV-3. Raises `IllegalError` for a mount that the rules give no mass for."""
    parts = _built_in(design, kinds)
    for fitting in design.systems:
        mass = fitting_mass(fitting, design.mass, kinds)
        parts.append(_part(kinds[fitting.kind], write_fitting(fitting, kinds), mass))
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
