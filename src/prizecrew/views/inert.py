"""Saying that ships carry equipment which does nothing here, so that no result is taken to have allowed for it."""

from collections.abc import Iterable

from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import inert
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.views.words import series


def inert_warnings(fleets: Iterable[Fleet], kinds: Kinds) -> list[str]:
    """A sentence for each class that carries any, such as "No effect in play: Shade's cloak and ECM." """
    return _said((design for fleet in fleets for design in fleet.designs), kinds)


def inert_aboard(ships: Iterable[Ship], kinds: Kinds) -> list[str]:
    """The same, for ships in a battle."""
    return _said((ship.blueprint.design for ship in ships), kinds)


def _said(designs: Iterable[Design], kinds: Kinds) -> list[str]:
    carried = ((design.name, inert(design, kinds)) for design in dict.fromkeys(designs))
    return list(dict.fromkeys(f"No effect in play: {name}'s {series(labels)}." for name, labels in carried if labels))
