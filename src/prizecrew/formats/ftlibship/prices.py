"""A design as ftLibShip 5 weighs, prices and judges it. It follows Continuum, which differs from the Fleet Books."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from prizecrew.fullthrust.designs.construction import percent_of
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.systems import PUBLISHED

MOST_MASS = 300
# A heavy group costs this much more there, in points and in CPV alike.
_HEAVY_FIGHTERS = 6
_BROADSIDES = {name for name, kind in PUBLISHED.items() if kind.paired}


class Figures(NamedTuple):
    """`mass` is what the parts use. Points and CPV include fighters."""

    mass: float
    points: int
    cpv: int


def fleet_book_figures(design: Design, kinds: Kinds) -> Figures:
    price = known_cost(design, kinds)
    return Figures(price.mass, price.fleet_points, price.fleet_cpv)


def figures(design: Design, kinds: Kinds) -> Figures:
    """Its `validate` refuses a file whose totals are not these."""
    return Figures(*map(sum, zip(fleet_book_figures(design, kinds), *differences(design).values(), strict=True)))


def differences(design: Design) -> dict[str, Figures]:
    """How much more each sort of part comes to there, where it is not the same."""
    parts, found = known_cost(design).parts, {}
    for kind, (mass, points) in _their_parts(design).items():
        if not (ours := [part for part in parts if part.kind == kind]):
            continue
        found[ours[0].label] = Figures(
            mass - sum(part.mass for part in ours),
            points - sum(part.points for part in ours),
            points - sum(part.cpv for part in ours),
        )
    heavy = _HEAVY_FIGHTERS * sum(fitting.fighters == "heavy" for fitting in design.systems)
    found["heavy fighters"] = Figures(0, heavy, heavy)
    # LATE-1: it leaves the half mass of an odd one, which we round up.
    broadsides = sum(len(each.arcs) == 2 and each.kind in _BROADSIDES for each in design.systems)
    found["odd broadside gun"] = Figures(-0.5 * (broadsides % 2), 0, 0)
    return {label: more for label, more in found.items() if any(more)}


def _their_parts(design: Design) -> dict[str, tuple[int, int]]:
    """The mass and points of all of each kind that it may price otherwise. For each of these, CPV is the points."""
    each = {
        "enhanced_sensors": (2, 8),
        "superior_sensors": (4, 16),
        "ecm": (1, 3),
        "area_ecm": (2, 6),
        "cloak": (1, design.mass),
        "partial_streamlining": (percent_of(design.mass, 5), 0),
        "full_streamlining": (percent_of(design.mass, 10), 0),
    }
    parts = {kind: (design.count(kind) * mass, design.count(kind) * points) for kind, (mass, points) in each.items()}
    # It rounds each generator, where BUILD-3 rounds a pair once.
    screens = design.screens * max(3, percent_of(design.mass, 5))
    bays = sum(math.ceil(1.5 * fitting.size) for fitting in design.systems if fitting.kind == "small_craft_bay")
    return parts | {"screen": (screens, 3 * screens), "small_craft_bay": (bays, 3 * bays)}


def objections(design: Design, kinds: Kinds) -> Iterator[str]:
    """Why it will call a design illegal that the Fleet Books allow."""
    if design.mass > MOST_MASS:
        yield f"it allows no mass over {MOST_MASS}"
    if design.hull < (least := math.ceil(design.mass / 10)):
        yield f"it wants at least {least} hull boxes, where the Fleet Books round a tenth of the mass"
    if design.count("plasma_bolt_launcher") > math.ceil(design.mass / 50):
        yield "it allows one plasma bolt launcher for each 50 mass or part"
    if (used := figures(design, kinds).mass) > design.mass:
        yield f"the parts weigh {used:g} there, which is over the ship's mass of {design.mass}"
