"""What a system or a design is worth."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Unpack

from prizecrew.api import lookup
from prizecrew.api.battles import captains_for, side_fleet, with_ships
from prizecrew.api.battles import scenario as find_scenario
from prizecrew.api.effects import require_effect, require_effective
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.matchups import budgets, one_of, seed_for
from prizecrew.api.results import REFOUGHT, Result, typical_battles
from prizecrew.errors import IllegalError, InputError, LimitError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import catalogue, design_named, factions_in
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import find_kind
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.lab.intervals import precision
from prizecrew.lab.needed import is_named, is_needed, names_used, require_any_ships, require_unnamed
from prizecrew.lab.pricing.appraisal import LEAST_BATTLES, Appraisal
from prizecrew.lab.pricing.subjects import (
    DESIGN_SHARE,
    LEAST_CLASSES,
    DesignSubject,
    Navies,
    Subject,
    SystemSubject,
    as_published,
    is_stock,
)
from prizecrew.lab.pricing.trials import Part, Trials
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import price as view

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

# Factions ("orc, nac"), or the ships to draw fleets from.
NaviesLike = lookup.FleetLike | None

FIGHTING_FACTIONS = ("ORC", "NAC", "NSL", "FSE", "ESU", "KV")
# Unless they are named, these fight only to carry what none of those does.
OTHER_OWNERS = ("RAV", "PH")
WITHIN = 0.05
# Where nothing else is asked for, a price stops here even if it is not yet that precise.
DEFAULT_MOST_BATTLES = 500_000
MOST_BATTLES = 20_000_000
LEAST_FOR_A_DESIGN = 2_400


class Price(Appraisal, Result):
    _view = view

    def _replays(self) -> "list[Replay]":
        matchup = self.trials.matchup_of(*self.evenest)
        return typical_battles(matchup, matchup(0, REFOUGHT), ", in one close trial")


def price(
    subject: SystemKind | lookup.ShipLike,
    *,
    carriers: NaviesLike = None,
    opponents: NaviesLike = None,
    share: float | str | None = None,
    **given: Unpack[LabOptions],
) -> Price:
    """The worth of a kind of system or of a design, as a multiple of its list price, to `within` 0.05 unless given.

    `carriers` and `opponents` are factions or ships to draw fleets from. `share` is how much of a fleet's guns, or for
    a design of its points, is given to the subject. The other arguments are those of `playtest`.
    """
    require_known("price", given)
    trials = trials_for(subject, carriers, opponents, share, given)
    one_of(battles := given.get("battles"), within := given.get("within"))
    if battles is None:
        battles = DEFAULT_MOST_BATTLES if within is None else MOST_BATTLES
        within = precision(WITHIN if within is None else within, 0.005, 2)
    least = LEAST_BATTLES if isinstance(trials.subject, SystemSubject) else LEAST_FOR_A_DESIGN
    whole("the number of battles", battles, least, MOST_BATTLES)
    with workers_for(given) as crew:
        return Price.of(trials, battles, float(within or 0), crew, given.get("progress") or unheard)


def trials_for(
    subject: SystemKind | lookup.ShipLike,
    carriers: NaviesLike,
    opponents: NaviesLike,
    share: float | str | None,
    given: LabOptions,
) -> Trials:
    """The trials of a price, not yet aimed. Of `given` it reads the scenario, options, captains and seed."""
    terms = find_scenario(given.get("scenario"))
    rules = lookup.rules(given.get("options")).over(terms.options)
    if isinstance(subject, SystemKind):
        rules, subject = Options(systems=(subject,)).over(rules), subject.name
    terms = with_ships(terms, rules)
    found = (isinstance(subject, str) and _kind(subject, rules)) or lookup.ship(subject, rules)
    kinds = as_published(found, rules) if isinstance(found, SystemKind) else rules.kinds
    fleets = [side_fleet(None, terms, side, rules) if role.fleet else None for side, role in enumerate(terms.sides)]
    if [fleet is not None and _has(fleet, found) for fleet in fleets] == [False, True]:
        terms, fleets = replace(terms, sides=(terms.sides[1], terms.sides[0])), fleets[::-1]
    chosen = [None if each is None else _navies(each, rules, kinds) for each in (carriers, opponents)]
    if isinstance(found, SystemKind) and not (chosen[0] or fleets[0] or _owners(found, FIGHTING_FACTIONS, kinds)):
        chosen[0] = _owners(found, OTHER_OWNERS, kinds)
    (ours, own_part), (theirs, their_part) = (
        _side(terms, side, fleets[side], navies, rules, kinds) for side, navies in enumerate(chosen)
    )
    share = None if share is None else _share(share)
    one_fleet = fleets[0] is not None and carriers is None and not budgets(None, None, terms)[0]
    if isinstance(found, SystemKind):
        require_effect(found)
        least = 1 if carriers is not None or fleets[0] else LEAST_CLASSES
        priced: Subject = SystemSubject.of(found, rules, ours, share, least, one_fleet)
    else:
        # The carriers' ships are its yardstick, so their prices must mean something too.
        for each in chain([found], *ours.values()):
            require_effective(each, rules)
        priced = DesignSubject(rules, ours, share or DESIGN_SHARE, found, one_fleet=one_fleet)
    captains, seed = captains_for(given.get("captains"), terms), seed_for(given.get("seed"))
    trials = Trials(priced, theirs, terms, captains, seed, (own_part, their_part))
    # What cannot be played is refused here, before any worker starts.
    _ = trials.matchup_of(0).engagement.mustered
    return trials


def _owners(kind: SystemKind, factions: tuple[str, ...], kinds: Kinds) -> Navies:
    navies = {code: Navy(code, kinds).designs for code in factions}
    carrying = {code: sum(bool(each.count(kind.name)) for each in designs) for code, designs in navies.items()}
    return {code: designs for code, designs in navies.items() if carrying[code] >= LEAST_CLASSES}


def _has(fleet: Fleet, subject: SystemKind | Design) -> bool:
    return any(
        each.count(subject.name) if isinstance(subject, SystemKind) else each == subject for each in fleet.designs
    )


def _side(
    terms: Scenario, side: int, fleet: Fleet | None, chosen: Navies | None, rules: Options, kinds: Kinds
) -> tuple[Navies, Part]:
    """What a side is drawn from, and what the scenario fixes of it."""
    budget = budgets(None, None, terms)[side]
    if fleet is None or budget or chosen or not side:
        require_any_ships(terms, side, "pricing or balancing")
    if fleet is None:
        return chosen or _navies(FIGHTING_FACTIONS, rules, kinds), Part()
    if budget:
        require_unnamed(terms, side, fleet, "a drawn fleet")
        return chosen or _navies(budget.faction, rules, kinds), Part(points=budget.points)
    if side and not chosen:
        return {fleet.title: fleet.designs}, _part(fleet.ships, 0)
    names = names_used(terms, side)
    kept = [ship for ship in fleet.ships if is_needed(ship, terms, side)]
    drawn = [ship.design for ship in fleet.ships if ship not in kept]
    if not drawn and not all(ship.design.merchant and not is_named(ship, names) for ship in kept):
        raise IllegalError(
            f"{terms.name} needs every ship of {fleet.title}'s first group as it is, so there are none to draw "
            "others for; use another scenario, or put a group that it does not name first"
        )
    if not drawn and side:
        raise IllegalError(f"in {terms.name} the opponent is all merchants, so there are no warships to draw")
    drawn, kept = (drawn, kept) if drawn else (fleet.designs, [])
    points = sum(cost(each, kinds if is_stock(each) else rules.kinds).fleet_points for each in drawn)
    return chosen or {fleet.title: drawn}, _part(kept, points)


def _part(ships: Sequence[FleetShip], points: int) -> Part:
    return Part(tuple(ship.design for ship in ships), points, tuple(ship.name for ship in ships))


def _share(given: float | str) -> float:
    try:
        return precision(given, 0.05, 1)
    except InputError:
        raise LimitError(f"the share must be from 5% to 100%, written as 25% or 0.25, not {quoted(given)}") from None


def _kind(name: str, rules: Options) -> SystemKind | None:
    """None if the text is for a ship."""
    with suppress(MalformedError):
        return rules.kinds.get(name) or find_kind(name, rules.kinds)
    # Unlike Path.exists, this takes any text at all without raising.
    if design_named(name) or any(sign in name for sign in "./\\(") or os.path.exists(name):  # noqa: PTH110
        return None
    raise unknown("system or ship", name, [*rules.kinds, *(design.name for design in catalogue())])


def _navies(given: lookup.FleetLike, rules: Options, kinds: Kinds) -> Navies:
    if codes := factions_in(given):
        return {code: Navy(code, kinds).designs for code in codes}
    fleet = lookup.fleet_to_fight(given, rules)
    return {fleet.title: list(dict.fromkeys(fleet.designs))}
