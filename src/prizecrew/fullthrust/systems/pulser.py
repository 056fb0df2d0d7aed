"""The Phalon pulser (PH-3, PH-4, PHA-1 to PHA-3). Its setting lasts the battle, so each setting is a kind."""

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Settings, Term
from prizecrew.fullthrust.systems.beam import BeamFire


def _pulser(label: str, letter: str, dice: int, reach: int, ftlibship: str, *aliases: str) -> SystemKind:
    # PHA-1: one that has not been set is M.
    unset: tuple[Settings, ...] = ((), (("range", "undefined"),)) if letter == "M" else ()
    return SystemKind(
        label.replace(" ", "_"),
        label,
        "weapon",
        mounts=((0, 1, 2), (0, 3, 3), (0, 6, 4)),
        points_per_mass=5,
        # PH-3: there is no fall-off with range. PHA-2: they are beam dice, with screens and re-rolls.
        fires=BeamFire(band=reach, dice=(dice,)),
        point_defence="pulser",
        tech="human",
        aliases=(f"pulser {letter}", *aliases),
        symbol=(("regular", 5, 12, 0), ("letters", letter, 13)),
        ftlibship=Term("pulser", settings=(("range", ftlibship),), also=unset, counts=((1, 3, 3, 6, 6, 6),)),
        listing=Listing("PH-3", priced_by="BUILD-6", caption=f"pulser {letter}", supplement=True),
    )


PULSERS = (
    _pulser("long pulser", "L", 1, 36, "long"),
    _pulser("pulser", "M", 2, 24, "medium", "medium pulser"),
    _pulser("close pulser", "C", 6, 12, "short"),
)
