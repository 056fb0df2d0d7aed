"""The Phalon plasma bolt (PH-5, PH-6, PHA-4 to PHA-6)."""

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Term
from prizecrew.fullthrust.state.armour import NORMAL
from prizecrew.fullthrust.state.munition import ON_SIX, STAYS, Munition

CANNOT_TRY = (0,) * 6

PLASMA_BOLT = Munition(
    "plasma bolt",
    "PH-5",
    reach=30,
    flight=STAYS,
    strength=0,
    kills=(ON_SIX, CANNOT_TRY, CANNOT_TRY, (0, 0, 0, 1, 1, 2)),  # PHA-5
    damage=lambda face, screen, advanced: face if face <= 6 - screen else 0,  # PH-6
    armour=NORMAL,
    radius=6,
    reload_turns=2,
)
MUNITIONS = {"plasma_bolt": PLASMA_BOLT}

BOLT_LAUNCHER = SystemKind(
    "plasma_bolt_launcher",
    "plasma bolt launcher",
    "weapon",
    mounts=tuple((n, 3, 5 * n) for n in range(1, 10)),
    launches="plasma_bolt",
    tech="human",
    aliases=("pbl", "plasma bolt", "bolt launcher"),
    symbol=(("star", 10, 12, 8), ("class", 12)),
    ftlibship=Term("pbl", highest_class=6, counts=((1, 2, 3, 3, 3, 3),) * 6),
    listing=Listing("PH-5", priced_by="BUILD-6", caption="plasma bolt", supplement=True),
)
