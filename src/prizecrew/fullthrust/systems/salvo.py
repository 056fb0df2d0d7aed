"""Salvo missiles, and what launches them (SM-1 to SM-6)."""

from prizecrew.fullthrust.designs.kinds import Launches, SystemKind
from prizecrew.fullthrust.state.munition import Munition, past_screens

STANDARD_SALVO = Munition("salvo", "SM-3", reach=24, strength=6, damage=past_screens)
EXTENDED_SALVO = Munition("salvo", "SM-3", reach=36, strength=6, damage=past_screens)
MUNITIONS = {"magazine": STANDARD_SALVO, "standard": STANDARD_SALVO, "extended": EXTENDED_SALVO}


def _launcher(name: str, label: str, mass: int, launches: Launches, *aliases: str) -> SystemKind:
    """SM-1: each has three arcs, and a rack fires once."""
    mounts, rack = ((0, 3, mass),), launches != "magazine"
    return SystemKind(name, label, "weapon", mounts=mounts, launches=launches, one_shot=rack, aliases=aliases)


LAUNCHERS = (
    _launcher("salvo_missile_launcher", "salvo launcher", 3, "magazine", "sml", "launcher"),
    _launcher("salvo_missile_rack", "salvo rack", 4, "standard", "smr", "rack"),
    _launcher("extended_range_rack", "extended-range rack", 5, "extended", "er rack"),
)
