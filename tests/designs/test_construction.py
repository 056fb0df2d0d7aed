"""The construction tables and worked examples, typed in from the rules rather than taken from the catalogue."""

from dataclasses import replace

import pytest

from prizecrew.errors import MalformedError
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Fitting
from prizecrew.fullthrust.designs.layout import layout
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.notation import parse_fittings
from prizecrew.fullthrust.designs.record import from_record
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED

ARCS = {1: "F", 2: "F FS", 3: "FP F FS", 4: "AP FP F FS", 5: "AP FP F FS AS", 6: "all"}


def design(*systems, **figures):
    bare = {"name": "Test", "mass": 100, "hull": 10, "thrust": 0, "ftl": False}
    return from_record(bare | figures | {"systems": list(systems)}, "test")


def added(*systems, mass=100, **figures):
    """The mass and points that these add to a bare hull."""
    bare, fitted = cost(design(mass=mass)), cost(design(*systems, mass=mass, **figures))
    return fitted.mass - bare.mass, fitted.points - bare.points


@pytest.mark.parametrize(
    ("boxes", "rows"), [(2, (1, 1, 0, 0)), (15, (4, 4, 4, 3)), (26, (7, 7, 6, 6)), (27, (7, 7, 7, 6))]
)
def test_ex12_hull_rows(boxes, rows):
    assert design(hull=boxes).rows == rows


def test_uneven_rows_end_at_7_14_and_20():
    rows = design(hull=26).rows
    assert [sum(rows[:count]) for count in (1, 2, 3)] == [7, 14, 20]


def test_ex14_crew_stars():
    ship = design(mass=90, hull=27)
    assert (ship.crew, ship.crew_stars) == (5, (6, 12, 18, 24, 27))


def test_crew2_the_last_box_can_hold_several_stars():
    assert design(mass=100, hull=6).crew_stars == (2, 4, 6, 6, 6)


@pytest.mark.parametrize(
    ("mass", "warship", "merchant"), [(20, 1, 1), (21, 2, 1), (50, 3, 1), (51, 3, 2), (200, 10, 4)]
)
def test_crew1_merchants_have_one_factor_in_50(mass, warship, merchant):
    assert (design(mass=mass).crew, design(mass=mass, merchant=True).crew) == (warship, merchant)


@pytest.mark.parametrize(
    ("line", "load"), [("magazine 8", (4, 0)), ("magazine 8 (2 extended)", (1, 2)), ("magazine 8 (1 ER)", (2, 1))]
)
def test_ex19_magazine_loads(line, load):
    (magazine,) = parse_fittings(line)
    assert (magazine.standard, magazine.extended) == load
    assert added(line) == (8, 24)


def test_ex24_percentage_masses():
    assert added(mass=64, ftl=True)[0] == 6
    assert added(mass=64, thrust=4)[0] == 13
    assert added(mass=85, ftl=True)[0] == 9
    assert added(mass=85, screens=1)[0] == 4
    assert added(mass=4, ftl=True)[0] == 1
    assert added("tug 100", mass=60, ftl=True) == (26, 52)


def test_build3_halves_round_up_and_each_system_rounds_once():
    assert added(mass=25, ftl=True)[0] == 3
    assert added(mass=30, thrust=3)[0] == 5
    assert added(mass=70, screens=2)[0] == 7


def test_minimum_masses():
    assert added(mass=20, screens=1) == (3, 9)
    assert added(mass=20, screens=2) == (6, 18)
    assert added("cloak", mass=10) == (2, 20)
    assert added("reflex field", mass=50) == (10, 60)
    assert added(mass=6, thrust=1) == (1, 2)


@pytest.mark.parametrize(("mass", "armour", "npv", "simple"), [(54, 63, 181, 156), (140, 166, 472, 528)])
def test_ex26_simple_cpv(mass, armour, npv, simple):
    price = cost(design(*["PDS"] * (npv % 2), mass=mass, hull=1, armour=armour - 1 - npv % 2))
    assert (price.points, price.simple_cpv) == (npv, simple)


def test_cpv2_bays_and_fighters():
    price = cost(design("fighter bay", "small craft bay 4", "cargo 25"))
    # 60 of its 100 mass is for combat; then 10 hull boxes and the fighter bay.
    assert (price.cpv, price.simple_cpv, price.fighter_cpv) == (36 + 20 + 9, 100 + 20 + 27 + 18, 48)


@pytest.mark.parametrize(
    ("group", "points", "cpv"),
    [
        *[("standard", 18, 48), ("fast", 24, 54), ("long-range", 24, 66), ("heavy", 30, 60)],
        *[("interceptor", 18, 48), ("attack", 24, 54), ("torpedo", 36, 66), ("empty", 0, 0)],
    ],
)
def test_ftr13_fighters_are_paid_for_apart(group, points, cpv):
    price = cost(design(f"fighter bay ({group})"))
    assert (price.points, price.fighter_points, price.fighter_cpv) == (100 + 20 + 27, points, cpv)


@pytest.mark.parametrize(
    ("figures", "mass", "points"),
    [
        *[({"hull": 11}, 1, 2), ({"armour": 1}, 1, 2), ({"thrust": 3}, 15, 30), ({"ftl": True}, 10, 20)],
        *[({"screens": 1}, 5, 15), ({"screens": 2}, 10, 30), ({"screens": 3}, 15, 45), ({"fire_controls": 1}, 1, 4)],
        ({"thrust": 3, "tech": "Kra'Vak"}, 15, 45),
    ],
)
def test_build5_and_build6_hull_figures(figures, mass, points):
    assert added(**figures) == (mass, points)


BATTERIES = [(1, 6, 1), (2, 3, 2), (2, 6, 3), (3, 1, 4), (3, 2, 5), (3, 6, 9), (4, 1, 8), (4, 3, 12), (5, 1, 16)]
BATTERIES += [(5, 2, 20), (6, 4, 56)]
ROWS = [
    *[(f"class {n} {kind} ({ARCS[arcs]})", m, 3 * m) for n, arcs, m in BATTERIES for kind in ("beam", "EMP")],
    *[("tug 50", 10, 20), ("partial streamlining", 10, 20), ("full streamlining", 20, 40)],
    *[("ADFC", 2, 8), ("PDS", 1, 3), ("needle beam (F)", 2, 6), ("submunition pack (F)", 1, 3)],
    *[(f"pulse torpedo ({ARCS[arcs]})", 3 + arcs, 9 + 3 * arcs) for arcs in (1, 2, 3)],
    *[("salvo launcher (FP F FS)", 3, 9), ("magazine 6", 6, 18), ("salvo rack (FP F FS)", 4, 12)],
    *[("ER rack (FP F FS)", 5, 15), ("MT missile", 2, 6), ("hangar bay", 9, 27), ("small craft bay 5", 8, 24)],
    *[(f"{space} 7", 7, 0) for space in ("cargo", "passengers", "troops", "science")],
    *[("nova cannon", 20, 60), ("wave gun", 12, 36), ("reflex field", 10, 60), ("cloak", 10, 100)],
    *[("ortillery", 3, 9), ("minelayer 3", 5, 12), ("minesweeper", 5, 15)],
    *[("enhanced sensors", 1, 15), ("superior sensors", 2, 30), ("ECM", 2, 20), ("area ECM", 3, 30)],
    *[("class 1 K-gun", 2, 8), ("class 2 K-gun (F)", 3, 12), ("class 2 K-gun (F FS)", 4, 16)],
    *[(f"class {n} K-gun (F)", mass, 4 * mass) for n, mass in ((3, 5), (4, 8), (5, 11), (6, 14))],
    *[("MKP (F)", 1, 4), ("scattergun", 1, 5)],
]


@pytest.mark.parametrize(("line", "mass", "points"), ROWS)
def test_build5_and_build6_systems(line, mass, points):
    assert added(line) == (mass, points)


def test_every_kind_has_a_row_above():
    """A kind from a supplement is priced in its own test."""
    core = {kind.name for kind in PUBLISHED.values() if not kind.listing.supplement}
    assert {parse_fittings(line)[0].kind for line, _, _ in ROWS} - {"mt_missile"} == core - BUILT_IN_NAMES


def beams(count, rating, arcs, kind="beam"):
    return f"{count} x class {rating} {kind} ({ARCS[arcs]})"


def pair(rating, kind):
    return [f"class {rating} {kind} (AP FP F)", f"class {rating} {kind} (F FS AS)"]


SAMPLE = [beams(2, 3, 2), beams(1, 2, 6), beams(2, 1, 6), "SML (FP F FS)", "magazine 6", "3 PDS"]
FURIOUS = [beams(1, 3, 1), beams(2, 2, 3), beams(1, 1, 6), "torpedo (F)", "3 PDS", "ADFC"]
# Name, then mass, hull, armour, thrust, screens, fire controls; systems; NPV and CPV.
EX27 = [
    ("", (85, 26, 0, 4, 1, 2), SAMPLE, 290, 277),
    ("Furious", (64, 19, 3, 4, 1, 2), FURIOUS, 219, 196),
    ("Vandenburg", (80, 24, 5, 6, 1, 2), [beams(1, 3, 3), beams(2, 2, 3), beams(1, 1, 6), "2 PDS"], 261, 245),
    ("", (100, 40, 0, 4, 0, 2), [beams(2, 5, 1, "K-gun"), "class 1 K-gun", "4 scatterguns"], 384, 384),
    ("Gremlin", (18, 6, 0, 6, 0, 1), [beams(1, 2, 6), "PDS"], 60, 45),
    ("Goblin", (27, 10, 1, 4, 0, 1), [beams(1, 2, 6), beams(1, 2, 3), "2 PDS"], 90, 70),
    ("Hobgoblin", (27, 10, 1, 4, 0, 1), [beams(1, 2, 6), beams(1, 2, 3, "EMP"), "2 PDS"], 90, 70),
    ("Gargoyle", (44, 15, 2, 4, 0, 2), [beams(2, 2, 6), *pair(2, "EMP"), "2 PDS"], 148, 123),
    ("Fomor", (77, 27, 4, 4, 0, 2), [beams(1, 3, 5), beams(2, 2, 6), *pair(2, "EMP"), "3 PDS"], 256, 238),
    ("Bugbear", (84, 29, 4, 4, 0, 2), [beams(4, 2, 6), *pair(2, "EMP"), "6 PDS", "ADFC"], 282, 269),
    ("Troll", (87, 30, 4, 4, 0, 2), [*pair(3, "beam"), beams(2, 2, 6), *pair(2, "EMP"), "3 PDS"], 290, 279),
    ("Ogre", (130, 46, 4, 4, 0, 3), [beams(2, 3, 5), beams(4, 2, 6), beams(1, 3, 3, "EMP"), "4 PDS"], 434, 473),
    ("Ettin", (130, 46, 4, 4, 0, 2), [beams(2, 2, 6), beams(1, 2, 3, "EMP"), "3 hangar bays", "4 PDS"], 433, 355),
]


@pytest.mark.parametrize(("name", "figures", "systems", "npv", "cpv"), EX27)
def test_ex27_designs(name, figures, systems, npv, cpv):
    keys = ("mass", "hull", "armour", "thrust", "screens", "fire_controls")
    tech = "kravak" if "K-gun" in systems[0] else "human"
    built = design(*systems, **dict(zip(keys, figures, strict=True)), ftl=True, tech=tech)
    for each in [built, *([find_design(name)] if name else [])]:
        price = cost(each)
        assert (price.mass, price.points, price.cpv, faults(each)) == (figures[0], npv, cpv, [])


def test_two_generators_are_two_systems_and_a_level_2_screen():
    ship = design(screens=2)
    assert [slot.kind.name for slot in layout(ship)].count("screen") == 2
    assert "level 2 screen" in [part.label for part in cost(ship).parts]


def test_port_and_starboard_are_not_swapped():
    assert parse_fittings("class 2 beam (F, FP, AP)")[0].arcs == ("AP", "FP", "F")
    assert parse_fittings("class 2 beam (AS FS F)")[0].arcs == ("F", "FS", "AS")


def test_unknown_systems_are_never_skipped():
    with pytest.raises(MalformedError, match="did you mean 'pulse torpedo'"):
        design("pulse torpeedo (F)")
    with pytest.raises(MalformedError, match="unknown system"):
        cost(replace(design(), systems=(Fitting("phaser"),)))
