"""Marines and extra damage control parties (LATE-16)."""

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing


def _party(name: str, label: str, letter: str, caption: str, *aliases: str) -> SystemKind:
    symbol = (("regular", 4, 12, 45), ("letters", letter, 9))
    listing = Listing("LATE-16", priced_by="LATE-1", caption=caption, supplement=True)
    return SystemKind(name, label, "crew", points=5, points_per_mass=0, aliases=aliases, symbol=symbol, listing=listing)


MARINES = _party("marines", "marine party", "Mar", "marines", "marine")
DAMAGE_CONTROL = _party("damage_control_party", "damage control party", "DC", "extra DCP", "DCP", "extra DCP")
