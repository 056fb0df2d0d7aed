"""The published kinds of system (BUILD-5, BUILD-6)."""

from prizecrew.fullthrust.designs.kinds import (
    BeamFire,
    KGunFire,
    Kinds,
    NeedleFire,
    ProjectileFire,
    SystemKind,
)

BATTERY_MOUNTS = (
    (1, 6, 1),
    (2, 3, 2),
    (2, 6, 3),
    *((n, arcs, 2 ** (n - 1) + 2 ** (n - 3) * (arcs - 1)) for n in range(3, 10) for arcs in range(1, 7)),
)
K_GUN_MOUNTS = ((1, 6, 2), (2, 1, 3), (2, 2, 4), *((n, 1, 3 * n - 4) for n in range(3, 10)))

# A design gives these as plain numbers rather than in its list of systems.
BUILT_IN = (
    SystemKind("hull", "hull box", "structure", mass=1, points_per_mass=2),
    SystemKind("armour", "armour box", "structure", mass=1, points_per_mass=2, aliases=("armor",)),
    SystemKind("drive", "main drive", "drive", percent=5, points_per_mass=2),
    SystemKind("advanced_drive", "advanced drive", "drive", percent=5, tech="kravak"),
    SystemKind("ftl", "FTL drive", "drive", percent=10, points_per_mass=2),
    SystemKind("screen", "screen", "screen", percent=5, minimum=3, tech="human", aliases=("screen generator",)),
    SystemKind("fire_control", "fire control", "fire_control", mass=1, points_per_mass=4, aliases=("firecon", "fc")),
    SystemKind("bridge", "bridge", "core"),
    SystemKind("life_support", "life support", "core"),
    SystemKind("power_core", "power core", "core"),
)
BUILT_IN_NAMES = frozenset(kind.name for kind in BUILT_IN)

WEAPONS = (
    SystemKind(
        "beam",
        "beam",
        "weapon",
        mounts=BATTERY_MOUNTS,
        fires=BeamFire(),
        point_defence="beam",
        aliases=("beam battery",),
    ),
    # EMP-1; EMP-18: never point defence.
    SystemKind(
        "emp_battery", "EMP battery", "weapon", mounts=BATTERY_MOUNTS, fires=BeamFire(effect="emp"), aliases=("emp",)
    ),
    SystemKind(
        "pulse_torpedo",
        "pulse torpedo",
        "weapon",
        mounts=((0, 1, 4), (0, 2, 5), (0, 3, 6)),
        fires=ProjectileFire(),
        fire_control="torpedo",
        aliases=("torpedo",),
    ),
    SystemKind(
        "needle_beam",
        "needle beam",
        "weapon",
        mounts=((0, 1, 2),),
        fires=NeedleFire(),
        fire_control="needle",
        aliases=("needle",),
    ),
    SystemKind(
        "submunition_pack",
        "submunition pack",
        "weapon",
        mounts=((0, 1, 1),),
        fires=BeamFire(band=6, dice=(3, 2, 1), screened=False),
        one_shot=True,
        aliases=("submunition",),
    ),
    SystemKind("pds", "PDS", "weapon", mass=1, point_defence="pds", aliases=("point defence", "point defense")),
    SystemKind(
        "salvo_missile_launcher",
        "salvo launcher",
        "weapon",
        mounts=((0, 3, 3),),
        launches="magazine",
        aliases=("sml", "launcher"),
    ),
    SystemKind(
        "salvo_missile_rack",
        "salvo rack",
        "weapon",
        mounts=((0, 3, 4),),
        launches="standard",
        one_shot=True,
        aliases=("smr", "rack"),
    ),
    SystemKind(
        "extended_range_rack",
        "extended-range rack",
        "weapon",
        mounts=((0, 3, 5),),
        launches="extended",
        one_shot=True,
        aliases=("er rack",),
    ),
    SystemKind(
        "k_gun",
        "K-gun",
        "weapon",
        mounts=K_GUN_MOUNTS,
        points_per_mass=4,
        fires=KGunFire(),
        point_defence="k_gun",
        tech="kravak",
    ),
    SystemKind(
        "mkp_pack",
        "MKP pack",
        "weapon",
        mounts=((0, 1, 1),),
        points_per_mass=4,
        fires=BeamFire(dice=(1,), screened=False, rerolls=False, damage=4, armour="piercing"),
        one_shot=True,
        tech="kravak",
        aliases=("mkp",),
    ),
    SystemKind(
        "scattergun",
        "scattergun",
        "weapon",
        mass=1,
        points_per_mass=5,
        fires=BeamFire(band=6, dice=(1,), screened=False, rerolls=False),
        fire_control="none",
        one_shot=True,
        point_defence="scattergun",
        tech="kravak",
    ),
    SystemKind("ortillery", "ortillery", "weapon", mass=3),
    SystemKind("mt_missile", "More Thrust missile", "weapon", mass=2, plays=False),
    SystemKind("nova_cannon", "nova cannon", "weapon", mass=20, plays=False),
    SystemKind("wave_gun", "wave gun", "weapon", mass=12, plays=False),
    SystemKind("minelayer", "minelayer", "weapon", mass=2, size_percent=100, points=2, points_per_mass=2, plays=False),
)

OTHERS = (
    SystemKind("adfc", "ADFC", "fire_control", mass=2, points_per_mass=4, tech="human"),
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
