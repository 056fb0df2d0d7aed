"""Marines and extra damage control parties (LATE-16)."""

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Term

_FIGURE = (("outline", -5, -1.5, 5, -1.5, 9, 2, 9, 10, -9, 10, -9, 2), ("circle", 3.8, -6.5))


def _party(name: str, label: str, letter: str, caption: str, term: str, *aliases: str) -> SystemKind:
    symbol = (*([("black",)] if letter == "M" else []), *_FIGURE, ("letters", letter, 9, 4.8))
    listing = Listing("LATE-16", priced_by="LATE-1", caption=caption, supplement=True)
    return SystemKind(
        name,
        label,
        "crew",
        points=5,
        points_per_mass=0,
        aliases=aliases,
        symbol=symbol,
        ftlibship=Term(term, "systems"),
        listing=listing,
    )


MARINES = _party("marines", "marine party", "M", "marines", "marines", "marine")
DAMAGE_CONTROL = _party(
    "damage_control_party", "damage control party", "DC", "extra DCP", "damageControl", "DCP", "extra DCP"
)
