"""The Phalon vapour shroud (PH-7, PHA-7). An order raises it, and `Ship` keeps what follows from that."""

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing

SHROUD = SystemKind(
    "vapour_shroud",
    "vapour shroud",
    "screen",
    percent=5,
    tech="human",
    aliases=("shroud", "vapor shroud", "vapour shroud gland"),
    symbol=(("disc",), ("dots", 9, 7, 1.5), ("dots", 3, 2.6, 1.3)),
    listing=Listing("PH-7", priced_by="BUILD-6", caption="shroud", supplement=True),
)
