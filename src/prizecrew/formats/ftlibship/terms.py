"""What ftLibShip calls the things that we play. Reading and writing share these tables."""

from typing import Any, NamedTuple


class Term(NamedTuple):
    """An entry of the list `section` with this `name` and these `settings`."""

    section: str
    name: str
    settings: tuple[tuple[str, Any], ...] = ()


TERMS = {
    "beam": Term("weapons", "beam"),
    "emp_battery": Term("weapons", "emp"),
    "pulse_torpedo": Term("weapons", "torpedoPulse"),
    "needle_beam": Term("weapons", "needle"),
    "submunition_pack": Term("weapons", "submunition"),
    "pds": Term("weapons", "pds"),
    "k_gun": Term("weapons", "kgun"),
    "mkp_pack": Term("weapons", "mkp"),
    "scattergun": Term("weapons", "scatterGun"),
    "salvo_missile_launcher": Term("ordnance", "salvoLauncher"),
    "salvo_missile_rack": Term("ordnance", "salvo"),
    "extended_range_rack": Term("ordnance", "salvo", (("modifier", "er"),)),
    "adfc": Term("systems", "adfc"),
    "fighter_bay": Term("systems", "hangar"),
    "enhanced_sensors": Term("systems", "sensors"),
    "superior_sensors": Term("systems", "sensors", (("advanced", True),)),
    "ecm": Term("systems", "ecm"),
    "area_ecm": Term("systems", "ecm", (("area", True),)),
    "cloak": Term("systems", "cloakField"),
    "minesweeper": Term("systems", "mineSweeper"),
    "ortillery": Term("systems", "ortillery"),
}

# The settings that make an entry another system than the plain one of its name.
VARIANTS = ("advanced", "area", "modifier", "isRack", "critRules")

# Our kind of space: the type of bay, and how much of its load one mass carries.
HOLDS = {"cargo": ("cargo", 1), "passengers": ("passenger", 4), "troops": ("troop", 3)}

# Our type of group: ftLibShip's type and mods.
FIGHTERS: dict[str, tuple[str, list[str]]] = {
    "standard": ("standard", []),
    "fast": ("standard", ["fast"]),
    "long-range": ("standard", ["longRange"]),
    "heavy": ("standard", ["heavy"]),
    "interceptor": ("interceptor", []),
    "attack": ("attack", []),
    "torpedo": ("torpedo", []),
}

# The schema allows keys of other programs; under this one we keep what its format has no place for.
OUR_KEY = "prizecrew"
