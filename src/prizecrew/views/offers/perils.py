"""The risks of a move, in words for the panel and in brief for the map."""

from typing import Any

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.odds.moves import Ending, Moves, jumps
from prizecrew.fullthrust.odds.perils import Peril, least_peril_after, perils, wrecked
from prizecrew.fullthrust.state.ship import TOWED, Ship
from prizecrew.fullthrust.state.terms import GET_AWAY
from prizecrew.fullthrust.state.terrain import FIELD
from prizecrew.fullthrust.systems.lines import tied_to
from prizecrew.views.words import count, series


def _words(peril: Peril) -> str:
    name = peril.feature.name
    if peril.needs > max(FACES):
        return f"is too fast to dodge {name}, and is destroyed"
    if peril.needs:
        return f"needs {peril.needs}+ to dodge {name}: {wrecked([peril]):.0%} to be destroyed"
    if peril.feature.sort == FIELD:
        mean = peril.dice * sum(FACES) / len(FACES)
        return f"takes {count(peril.dice, 'die', 'dice')} from {name}: {mean:g} damage on average"
    return f"takes a beam die from {name}"


def _leaves(moves: Moves, end: Ending) -> bool:
    return not (end.ship.follows or jumps(end.ship) or on_table(moves.battle, *end.at))


def peril_mark(moves: Moves, end: Ending, pilot: Ship) -> dict[str, Any] | None:
    """The worst that it or its tow meets: a `crash` with its chance, so many `dice`, or the table's `edge`."""
    met = perils(moves, end, pilot) if moves.terrain else []
    for load in tied_to(moves.battle, end.ship) if pilot.load else ():
        met += perils(moves, moves.carried(load, end), pilot) if load.tie == TOWED else []
    if chance := wrecked(met):
        return {"sort": "crash", "chance": chance}
    if met:
        return {"sort": "dice", "words": count(sum(peril.dice for peril in met), "die", "dice")}
    return {"sort": "edge", "words": "leaves"} if _leaves(moves, end) else None


def peril_warnings(moves: Moves, end: Ending, pilot: Ship) -> list[str]:
    """Each follows the ship's name."""
    ship, battle = end.ship, moves.battle
    met = perils(moves, end, pilot)
    said = list(map(_words, met))
    if _leaves(moves, end):
        return [*said, "leaves the table"]
    if wrecked(met) == 1 or not ship.steers or ship.jumping or end.order.ftl:
        return said
    if (later := least_peril_after(moves, end, pilot)) is None:
        fleeing = any(aim.goal == GET_AWAY for aim in battle.sides[ship.side].mission.aims)
        return said if fleeing else [*said, "will be unable to stay on the table next turn"]
    return [*said, f"has no safe move next turn: at best it {series(map(_words, later))}"] if later else said
