"""Seeded random designs that are always legal, for property tests. Between them they carry every kind that plays."""

from dataclasses import replace
from random import Random

from prizecrew.fullthrust.designs.arcs import ARCS, run_of
from prizecrew.fullthrust.designs.construction import cost, percent_of
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet, Layer
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.legality import KRAVAK_FIGHTERS, faults
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED

MASSES = (6, 12, 20, 30, 44, 60, 85, 110, 150, 240)
TRIES = 24


def random_design(seed, kinds=PUBLISHED, *, tech=None, mass=None, without=(), later=None):
    """`without` names kinds to leave out, such as "fighter_bay". `later` allows what is beyond the core rules."""
    random = Random(f"design {seed}")
    tech = tech or random.choice(["human", "human", "human", "kravak", "phalon"])
    design = _bare_hull(random, f"Random {seed}", tech, mass or random.choice(MASSES) + random.randrange(6), kinds)
    left_out = {*BUILT_IN_NAMES, "magazine", *without}
    offered = [kind for kind in kinds.values() if kind.plays and kind.fits(tech)]
    later = random.random() < 0.6 if later is None else later
    offered = [kind for kind in offered if kind.name not in left_out and (later or not kind.listing.supplement)]
    if later:
        design = _later_hull(random, design, kinds)
    weights = [_weight(kind) for kind in offered]
    for kind in random.choices(offered, weights, k=TRIES):
        larger = replace(design, systems=design.systems + _fittings(random, kind, design))
        if not faults(larger, kinds):
            design = larger
    # Most designs fill their mass, as the published ones do.
    filled = replace(design, hull=design.hull + design.mass - cost(design, kinds).mass)
    return filled if random.random() < 0.8 and not faults(filled, kinds) else design


def random_fleet(seed, ships=3, kinds=PUBLISHED, **choices):
    return Fleet.of(*(random_design(f"{seed}-{number}", kinds, **choices) for number in range(ships)))


def _weight(kind):
    if kind.fires or kind.point_defence != "none" or kind.launches != "none" or kind.name == "fighter_bay":
        return 6
    return 4 if kind.category in ("screen", "crew") else 2 if kind.checks else 1


def _bare_hull(random, name, tech, mass, kinds):
    for _ in range(1000):
        design = Design(
            name=name,
            tech=tech,
            mass=mass,
            hull=percent_of(mass, random.randint(10, 40)),
            armour=random.choice([0, 0, 1, mass // 12]),
            thrust=random.choice([0, 1, 2, 2, 3, 4, 4, 4, 5, 6, 6, 8]),
            ftl=random.random() < 0.85,
            screens=random.choice([0, 0, 0, 1, 1, 2, 3]) if tech == "human" else 0,
            fire_controls=random.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4]),
            merchant=random.random() < 0.1,
        )
        if not faults(design, kinds):
            return design
    raise ValueError(f"no legal ship has mass {mass}")


def _later_hull(random, design, kinds):
    layers = [Layer(random.randint(1, 3), random.choice([0, 0, 2])) for _ in range(random.choice([0, 1, 2, 3, 5]))]
    for changes in (
        {"hull_rows": random.randint(3, 6)},
        {"armour": 0, "layers": tuple(layers)},
        {"advanced_screens": design.screens > 0 and random.random() < 0.5},
    ):
        if not faults(changed := replace(design, **changes), kinds):
            design = changed
    return design


def _fittings(random, kind, design):
    """One system of a kind, with a magazine if it needs one."""
    if kind.name == "fighter_bay":
        types = KRAVAK_FIGHTERS if design.tech == "kravak" else (*FIGHTER_TYPES, "")
        return (Fitting(kind.name, fighters=random.choice(types)),)
    if not kind.mounts:
        return (Fitting(kind.name, size=random.randint(1, 10) if kind.size_percent else 0),)
    light = [mount for mount in kind.mounts if mount[2] <= design.mass / 4] or kind.mounts
    rating, arcs, _ = random.choices(light, [1 / mass for _, _, mass in light])[0]
    fitting = Fitting(kind.name, rating, run_of(random.choice([*ARCS, ARCS[-(arcs // 2)], ARCS[-(arcs // 2)]]), arcs))
    if kind.launches != "magazine":
        return (fitting,)
    magazines = design.count("magazine")
    if magazines and random.random() < 0.5:
        return (replace(fitting, magazine=random.randint(1, magazines)),)
    standard, extended = random.choice([(1, 0), (2, 0), (3, 0), (0, 2), (1, 1), (1, 2), (2, 1)])
    magazine = Fitting("magazine", size=2 * standard + 3 * extended, extended=extended)
    return replace(fitting, magazine=magazines + 1), magazine
