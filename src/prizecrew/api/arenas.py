"""From what a user gives for a ship search to the fleets that its designs fight in and against."""

from collections import Counter
from dataclasses import replace

from prizecrew.api import lookup
from prizecrew.api.battles import scenario as find_scenario
from prizecrew.api.battles import side_fleet
from prizecrew.api.lab_options import LabOptions
from prizecrew.api.matchups import matchup
from prizecrew.api.prices import OTHER_OWNERS
from prizecrew.errors import IllegalError, whole
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import factions_in
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet, FleetShip
from prizecrew.fullthrust.scenario import Role
from prizecrew.lab.designing.arena import EVEN, Arena, escorts, points_of, with_fleet
from prizecrew.lab.designing.wants import Wants
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.needed import is_needed, require_any_ships
from prizecrew.lab.redrawn import Redrawn

NAVIES = ("NAC", "NSL", "FSE", "ESU", "ORC", "KV")
# Against whole navies, a side has about this many points, in this many ships of the design.
SQUADRON_POINTS = 600
SQUADRON_SHIPS = (2, 12)
_STAND_IN = Fleet.of(Design(name="Stand-in", mass=20, hull=2, thrust=0))


def arena(
    wants: Wants,
    against: lookup.FleetLike | None,
    beside: lookup.FleetLike | None,
    copies: int | None,
    side: int,
    redraw: bool,
    seed: int,
    given: LabOptions,
) -> Arena:
    """As many of the design as the enemy's points buy, then escorts for the side that is short. `copies` stops both."""
    terms, chosen = find_scenario(given.get("scenario")), lookup.rules(given.get("options"))
    role, kinds, price = terms.sides[side], wants.kinds, wants.points

    def meeting(ours: Fleet | None, theirs: lookup.FleetLike | None, redraw: bool = False) -> Matchup:
        first, second = (theirs, ours) if side else (ours, theirs)
        captains = given.get("captains")
        return matchup(first, second, seed=seed, captains=captains, scenario=terms, options=chosen, redraw=redraw)

    def strength(ships: tuple[FleetShip, ...]) -> int:
        return points_of([ship for ship in ships if not _is_objective(ship, role) and ship not in kept], kinds)

    require_any_ships(terms, side, "a ship search")
    usual = side_fleet(None, terms, side, chosen.over(terms.options)).ships if role.fleet else ()
    kept = tuple(ship for ship in usual if is_needed(ship, terms, side))
    stand_in = Fleet(_STAND_IN.ships + kept)
    consorts = kept + (() if beside is None else lookup.fleet_to_fight(beside, chosen.over(terms.options)).ships)
    if copies is not None:
        whole("the number of copies", copies, 1, MAX_FLEET - len(consorts))

    if navies := _navies(against, terms.sides[1 - side]):
        copies = copies or min(max(round(SQUADRON_POINTS / price), SQUADRON_SHIPS[0]), SQUADRON_SHIPS[1])
        points = copies * price + strength(consorts)
        enemies = tuple(meeting(stand_in, f"{navy}:{points}", redraw=True) for navy in navies)
        return Arena(enemies, side, copies, consorts, points)

    enemy = meeting(stand_in, against, redraw)
    theirs = enemy.engagement.fleets[1 - side]
    budget = enemy.budgets[1 - side] if isinstance(enemy, Redrawn) else None
    if redraw and not budget:
        raise IllegalError("an enemy can be redrawn only from a budget, such as esu:1000")
    # A scenario's own fleets need not be even, so the design takes the place of the ships that it was written for.
    replaces = tuple(ship for ship in usual if ship not in kept) if against is None else ()
    points = strength(replaces) or (budget.points if budget else strength(theirs.ships))
    points = points or points_of(theirs.ships, kinds) or 1
    slack, evening, more = EVEN * points, copies is None, tuple[FleetShip, ...]()
    copies = copies or max(1, int(points + slack - strength(consorts)) // price)
    whole(f"the number of {price:,}-point ships that match this enemy", copies, 1, MAX_FLEET - len(consorts))
    short = points - copies * price - strength(consorts)
    if evening and short > slack:
        consorts += escorts(Navy(wants.style.navy or _navy_of(usual or theirs.ships), kinds), short, slack)
    elif evening and -short > slack and not replaces:
        if budget:
            points -= short
            enemy = meeting(stand_in, str(replace(budget, points=points)), redraw)
        else:
            more = escorts(Navy(_navy_of(theirs.ships), kinds), -short, slack)
            points += points_of(more, kinds)
            enemy = with_fleet(enemy, 1 - side, replace(theirs, ships=theirs.ships + more))
    surplus = copies * price + strength(consorts) - points
    return Arena((enemy,), side, copies, consorts, points, surplus, more, replaces)


def _is_objective(ship: FleetShip, role: Role) -> bool:
    """A convoy's merchants are what is fought over, and not part of its strength."""
    return role.counts == "merchants" and ship.design.merchant


def _navies(against: lookup.FleetLike | None, role: Role) -> list[str]:
    if against is None:
        return [] if role.fleet else list(NAVIES)
    return factions_in(against)


def _navy_of(ships: tuple[FleetShip, ...]) -> str:
    masses = Counter(dict.fromkeys(NAVIES + OTHER_OWNERS, 0))
    for design in (ship.design for ship in ships if ship.design.faction in masses):
        masses[design.faction] += design.mass
    return masses.most_common(1)[0][0]
