"""The Phalon vapour shroud (PH-7, PHA-7). An order raises it, and `Ship` keeps what follows from that."""

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Term

SHROUD = SystemKind(
    "vapour_shroud",
    "vapour shroud",
    "screen",
    percent=5,
    tech="human",
    aliases=("shroud", "vapor shroud", "vapour shroud gland"),
    symbol=(("star", 12, 11, 9.6), ("dots", 9, 6.6, 1), ("dots", 4, 2.8, 1)),
    ftlibship=Term("shroud", "systems"),
    listing=Listing("PH-7", priced_by="BUILD-6", caption="shroud", supplement=True),
)
