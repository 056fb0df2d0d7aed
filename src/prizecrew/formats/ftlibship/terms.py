"""What ftLibShip calls the things that we play. Reading and writing share these tables."""

from prizecrew.fullthrust.designs.design import PULSER_KINDS, Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.listing import Term
from prizecrew.fullthrust.designs.systems import PUBLISHED, WEAPONS

_WEAPONS = {kind.name for kind in WEAPONS}
_OTHERS = {
    "pds": Term("pds"),
    "salvo_missile_launcher": Term("salvoLauncher", "ordnance"),
    "salvo_missile_rack": Term("salvo", "ordnance"),
    "extended_range_rack": Term("salvo", "ordnance", (("modifier", "er"),)),
    "adfc": Term("adfc", "systems"),
    "fighter_bay": Term("hangar", "systems"),
    "enhanced_sensors": Term("sensors", "systems"),
    "superior_sensors": Term("sensors", "systems", (("advanced", True),)),
    "ecm": Term("ecm", "systems"),
    "area_ecm": Term("ecm", "systems", (("area", True),)),
    "cloak": Term("cloakField", "systems"),
    "minesweeper": Term("mineSweeper", "systems"),
    "ortillery": Term("ortillery", "systems"),
}

# The settings that make an entry another system than the plain one of its name, each as it is when left out.
VARIANTS = {"advanced": False, "area": False, "modifier": "none", "isRack": False, "critRules": False}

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


def exchanged(kinds: Kinds) -> Kinds:
    """The format holds no house rules, so these are the published kinds and any new weapon that names its term.

    A house system that has taken a published one's name is neither.
    """
    published = {
        name: kind
        for name, kind in PUBLISHED.items()
        if not kind.listing.supplement or (name in kinds and kinds[name].listing == kind.listing)
    }
    return {name: kind for name, kind in kinds.items() if kind.ftlibship} | published


def terms_of(kinds: Kinds) -> dict[str, Term]:
    """By kind. Direct-fire weapons declare their own."""
    return _OTHERS | {name: kind.ftlibship for name, kind in kinds.items() if kind.ftlibship}


def looks_phalon(design: Design) -> bool:
    """The format names no race. PH-1: they have no screens, and no weapons but their own."""
    weapons = {each.kind for each in design.systems if each.kind not in PUBLISHED or each.kind in _WEAPONS}
    return bool(weapons) and weapons <= {*PULSER_KINDS.values(), "plasma_bolt_launcher"} and not design.screens
