"""The published kinds of system (BUILD-5, BUILD-6). Most weapons are declared in systems/, and listed here."""

from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.listing import Listing
from prizecrew.fullthrust.systems import (
    beam,
    emp,
    heavy_missiles,
    k_gun,
    later_guns,
    mt_missiles,
    needle,
    parties,
    plasma_bolt,
    projectile,
    pulser,
    salvo,
    shroud,
)

# A design gives these as plain numbers rather than in its list of systems.
BUILT_IN = (
    SystemKind("hull", "hull box", "structure", mass=1, points_per_mass=2),
    SystemKind("armour", "armour box", "structure", mass=1, points_per_mass=2, aliases=("armor",)),
    SystemKind("drive", "main drive", "drive", percent=5, points_per_mass=2),
    SystemKind("advanced_drive", "advanced drive", "drive", percent=5, tech="kravak"),
    SystemKind("ftl", "FTL drive", "drive", percent=10, points_per_mass=2),
    SystemKind("screen", "screen", "screen", percent=5, minimum=3, tech="human", aliases=("screen generator",)),
    SystemKind(
        "advanced_screen_generator",
        "advanced screen",
        "screen",
        percent=7.5,
        minimum=3,
        points_per_mass=4,
        tech="human",
        listing=Listing("LATE-11", priced_by="LATE-1", supplement=True),
    ),
    SystemKind("fire_control", "fire control", "fire_control", mass=1, points_per_mass=4, aliases=("firecon", "fc")),
    SystemKind("bridge", "bridge", "core"),
    SystemKind("life_support", "life support", "core"),
    SystemKind("power_core", "power core", "core"),
)
BUILT_IN_NAMES = frozenset(kind.name for kind in BUILT_IN)

WEAPONS = (
    beam.BEAM,
    emp.EMP_BATTERY,
    projectile.PULSE_TORPEDO,
    needle.NEEDLE_BEAM,
    beam.SUBMUNITION_PACK,
    SystemKind("pds", "PDS", "weapon", mass=1, point_defence="pds", aliases=("point defence", "point defense")),
    *salvo.LAUNCHERS,
    k_gun.K_GUN,
    beam.MKP_PACK,
    beam.SCATTERGUN,
    *pulser.PULSERS,
    plasma_bolt.BOLT_LAUNCHER,
    *later_guns.GUNS,
    *heavy_missiles.RACKS,
    *mt_missiles.RACKS,
    SystemKind("ortillery", "ortillery", "weapon", mass=3),
    SystemKind("nova_cannon", "nova cannon", "weapon", mass=20, plays=False),
    SystemKind("wave_gun", "wave gun", "weapon", mass=12, plays=False),
    SystemKind("minelayer", "minelayer", "weapon", mass=2, size_percent=100, points=2, points_per_mass=2, plays=False),
)

OTHERS = (
    SystemKind("adfc", "ADFC", "fire_control", mass=2, points_per_mass=4, tech="human"),
    shroud.SHROUD,
    parties.MARINES,
    parties.DAMAGE_CONTROL,
    SystemKind("magazine", "magazine", "magazine", size_percent=100),
    SystemKind("fighter_bay", "fighter bay", "bay", mass=9, aliases=("hangar", "hangar bay")),
    SystemKind("small_craft_bay", "small craft bay", "bay", size_percent=150, aliases=("tender bay", "boat bay")),
    SystemKind("cargo", "cargo space", "hold", size_percent=100, points_per_mass=0, aliases=("cargo hold",)),
    SystemKind("passengers", "passenger space", "hold", size_percent=100, points_per_mass=0),
    SystemKind("troops", "troop space", "hold", size_percent=100, points_per_mass=0),
    SystemKind("science", "science space", "hold", size_percent=100, points_per_mass=0),
    # EMP-9: a tug's enlarged FTL drive is still one system, so the extra mass never rolls.
    SystemKind("tug", "tug FTL", "structure", size_percent=20, points_per_mass=2),
    SystemKind("partial_streamlining", "partial streamlining", "structure", percent=10, points_per_mass=2),
    SystemKind("full_streamlining", "full streamlining", "structure", percent=20, points_per_mass=2),
    SystemKind("enhanced_sensors", "enhanced sensors", "equipment", mass=1, points_per_mass=15),
    SystemKind("superior_sensors", "superior sensors", "equipment", mass=2, points_per_mass=15),
    SystemKind("ecm", "ECM", "equipment", mass=2, points_per_mass=10),
    SystemKind("area_ecm", "area ECM", "equipment", mass=3, points_per_mass=10),
    SystemKind("cloak", "cloak", "equipment", percent=10, minimum=2, points_per_mass=10),
    SystemKind("minesweeper", "minesweeper", "equipment", mass=5),
    SystemKind("reflex_field", "reflex field", "equipment", percent=10, minimum=10, points_per_mass=6, plays=False),
)

PUBLISHED: Kinds = {kind.name: kind for kind in BUILT_IN + WEAPONS + OTHERS}
# By a kind's `launches`.
MUNITIONS = salvo.MUNITIONS | plasma_bolt.MUNITIONS | heavy_missiles.MUNITIONS | mt_missiles.MUNITIONS
# What makes a system fail, besides a threshold check. Lasting causes come first.
CAUSES = {cause.name: cause for cause in (needle.NEEDLE, emp.EMP)}
