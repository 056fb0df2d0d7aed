"""What a scenario needs of a group's ships, for the runs that put other ships in their place."""

from collections.abc import Iterator
from string import digits

from prizecrew.errors import IllegalError, quoted
from prizecrew.fullthrust.designs.design import Fleet, FleetShip
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.scenario import OF_ITS_OWN, OF_THE_ENEMY, Scenario

_OF_THE_ENEMY = (*OF_THE_ENEMY, "attack")
_OF_ITS_OWN = (*OF_ITS_OWN, "escort")


def _mentions(terms: Scenario, side: int) -> Iterator[object]:
    for speaker, role in enumerate(terms.sides):
        elsewhere = _OF_THE_ENEMY if speaker == side else _OF_ITS_OWN
        for objective in role.objectives:
            yield from (objective.place, "" if objective.goal in elsewhere else objective.ships)
        for group in role.groups:
            yield from (group.towed_by, "" if group.mission in elsewhere and group.mission != "hold" else group.target)
            yield from (name for name, _ in group.damage if speaker == side)


def _key(name: str) -> str:
    """Namesakes are numbered, so "Kobold 2" needs every Kobold."""
    return plain(name).rstrip(digits) or name.casefold()


def names_used(terms: Scenario, side: int) -> set[str]:
    """The ships and classes of a side that objectives, missions, tows and damage may speak of."""
    groups = {group.group.casefold() for group in terms.sides[side].groups}
    return {_key(it) for it in _mentions(terms, side) if it and isinstance(it, str) and it.casefold() not in groups}


def is_named(ship: FleetShip, names: set[str]) -> bool:
    return not names.isdisjoint((_key(ship.name), _key(ship.design.name)))


def is_needed(ship: FleetShip, terms: Scenario, side: int) -> bool:
    """A station, a ship that the scenario names, or a merchant that is fought over. None is a side's to choose."""
    design, scoring = ship.design, any(role.counts == "merchants" for role in terms.sides)
    return design.station or (scoring and design.merchant) or is_named(ship, names_used(terms, side))


def require_unnamed(terms: Scenario, side: int, fleet: Fleet, other: str) -> None:
    """That the scenario names no ship of a fleet whose place some `other` is to take."""
    names = names_used(terms, side)
    if named := next((ship for ship in fleet.ships if is_named(ship, names)), None):
        raise IllegalError(f"{terms.name} names the {named.design.name}, which {other} may not have")


def require_any_ships(terms: Scenario, side: int, run: str) -> None:
    """That a side's first group can take whatever ships are drawn for it."""
    role = terms.sides[side]
    counts = (
        objective.count
        for speaker, each in enumerate(terms.sides)
        for objective in each.objectives
        if objective.ships.casefold() in ("", role.group.casefold())
        and (objective.goal in _OF_THE_ENEMY) == (speaker != side)
    )
    reasons = {
        "they all start damaged": "" in dict(role.damage),
        "they start under tow": role.towed_by,
        "an objective asks for a number of them": max(counts, default=0) > 1,
    }
    if reason := next(filter(reasons.get, reasons), None):
        who = f"the group {quoted(role.group)}" if role.group else f"side {side + 1}'s first group"
        raise IllegalError(f"{run} puts other ships in {who} of {terms.name}, but {reason}; use another scenario")
