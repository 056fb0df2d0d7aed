"""From what a user gives for a battle to a matchup that the lab can fight."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain

from prizecrew.api import lookup
from prizecrew.api.battles import CaptainsLike, ScenarioLike, captains_for, engagement
from prizecrew.api.battles import scenario as find_scenario
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, whole
from prizecrew.formats.checks import number
from prizecrew.formats.ships import parse_budget
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import find_faction
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.notation import find_kind
from prizecrew.fullthrust.designs.refit import refit as refit_design
from prizecrew.fullthrust.engagement import MAX_BATTLES, Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.lab.intervals import battles_for, precision
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.needed import names_used, require_any_ships, require_unnamed
from prizecrew.lab.redrawn import Budget, Redrawn

# "emp:beam", or the two names.
RefitLike = str | tuple[str, str]
# "emp=0.5", or a table of the same: multiples of the list price.
PricesLike = str | Mapping[str, float]

FINEST, COARSEST = 0.0001, 0.25
PRICE_RANGE = (-10, 100)


def matchup(
    first: lookup.FleetLike | None,
    second: lookup.FleetLike | None,
    *,
    seed: int,
    captains: CaptainsLike = None,
    scenario: ScenarioLike = None,
    options: lookup.OptionsLike = None,
    refit: RefitLike | None = None,
    redraw: bool = False,
) -> Matchup:
    """`refit` is of all the first side. With `redraw`, a budget buys a new fleet for each battle."""
    engaged = engagement(first, second, scenario=scenario, options=options)
    swap = None if refit is None else swapped_kinds(refit, engaged.rules)
    if swap:
        engaged = _refitted(engaged, swap)
    # A ship that cannot be played is refused here, before any worker starts.
    _ = engaged.mustered
    bots = captains_for(captains, engaged.scenario)
    ours, theirs = budgets(first, second, engaged.scenario)
    if redraw and (ours or theirs):
        _require_redrawable(engaged, (ours, theirs))
        return Redrawn(engaged, bots, seed, (ours and replace(ours, refit=swap), theirs))
    return Matchup(engaged, bots, seed)


def _refitted(engaged: Engagement, swap: tuple[str, str]) -> Engagement:
    """Where the scenario names ships, their classes keep their names, so that it still finds them."""
    rules, role = engaged.rules, engaged.scenario.sides[0]
    keep_names = names_used(engaged.scenario, 0)

    def changed(design: Design) -> Design:
        new = refit_design(design, *swap, rules.kinds)
        return replace(new, name=design.name) if keep_names else new

    first, *further = (lookup.fleet(fleet.with_designs(changed), rules) for fleet in engaged.groups[0])
    others = tuple(replace(group, ships=ships) for group, ships in zip(role.others, further, strict=True))
    terms = engaged.scenario.with_side(0, replace(role, others=others))
    return replace(engaged, fleets=(first, engaged.fleets[1]), scenario=terms)


def _require_redrawable(engaged: Engagement, budgets: tuple[Budget | None, Budget | None]) -> None:
    terms = engaged.scenario
    for side, role in enumerate(terms.sides):
        if budgets[side]:
            require_any_ships(terms, side, "redrawing")
            require_unnamed(terms, side, engaged.fleets[side], "a redrawn fleet")
        for group in role.others:
            if (budget := parse_budget(group.fleet)) and budget[2] is None:
                raise IllegalError(
                    f"only a side's first group is redrawn; in {terms.name}, give {quoted(group.fleet)} as a list, "
                    f"or with a seed, as {group.fleet}:0"
                )


def budgets(
    first: lookup.FleetLike | None, second: lookup.FleetLike | None, scenario: ScenarioLike
) -> tuple[Budget | None, Budget | None]:
    """A budget with a seed of its own, such as orc:1000:7, names one fleet and is not counted."""

    def budget(given: lookup.FleetLike | None, side: int) -> Budget | None:
        text = find_scenario(scenario).sides[side].fleet if given is None else given
        text = text.text if isinstance(text, lookup.Beside) else text
        found = parse_budget(text) if isinstance(text, str) else None
        return Budget(find_faction(found[0]), found[1]) if found and found[2] is None else None

    return budget(first, 0), budget(second, 1)


def require_redrawn(*matchups: Matchup) -> None:
    if not any(isinstance(each, Redrawn) for each in matchups):
        raise IllegalError("fleets can be redrawn, or bought at a new price, only from a budget such as orc:1000")


def swapped_kinds(refit: RefitLike, rules: Options) -> tuple[str, str]:
    names = re.split(r"[:=,]|-?>| to ", refit) if isinstance(refit, str) else refit
    if len(names) != 2:
        raise MalformedError(f"write a refit as old:new, such as emp:beam, not {quoted(refit)}")
    old, new = ((rules.kinds.get(name) or find_kind(name, rules.kinds)).name for name in names)
    return old, new


def require_refittable(refit: RefitLike, unrefitted: Iterable[Matchup]) -> None:
    """A refit that changes nothing is a slip, and would pass for a tie."""
    for each in unrefitted:
        rules, budget = each.engagement.rules, each.budgets[0] if isinstance(each, Redrawn) else None
        old, _ = swapped_kinds(refit, rules)
        first, *further = (fleet.designs for fleet in each.engagement.groups[0])
        designs = chain(Navy(budget.faction, rules.kinds).designs if budget else first, *further)
        if any(design.count(old) for design in designs):
            return
    raise IllegalError(f"the first fleet has no {rules.kinds[old].label} to refit; put the fleet that has it first")


def multiples(prices: PricesLike, rules: Options) -> dict[str, float]:
    """By the name of each kind."""
    try:
        pairs = prices.items() if isinstance(prices, Mapping) else (each.split("=") for each in prices.split(","))
        read = {name: float(str(times).strip().removesuffix("x")) for name, times in pairs}
    except ValueError:
        raise MalformedError(
            f"write a price as a multiple of the list price, such as emp=0.5, not {quoted(prices)}"
        ) from None
    return {find_kind(name, rules.kinds).name: number("a price", times, *PRICE_RANGE) for name, times in read.items()}


def repriced(rules: Options, prices: PricesLike) -> Options:
    changed = (
        replace(kind, points=kind.points * times, points_per_mass=kind.points_per_mass * times)
        for kind, times in ((rules.kinds[name], times) for name, times in multiples(prices, rules).items())
    )
    return Options(systems=tuple(changed)).over(rules)


def seed_for(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed


def one_of(battles: int | None, within: float | str | None) -> None:
    if battles is not None and within is not None:
        raise AmbiguousError("ask for a number of battles or for a precision, not both")


def how_many(battles: int | None, within: float | str | None, default: int) -> int:
    """Battles: as many as were asked for, or enough to know any win rate to `within`."""
    one_of(battles, within)
    if within is not None:
        return battles_for(precision(within, FINEST, COARSEST))
    return whole("the number of battles", default if battles is None else battles, 1, MAX_BATTLES)
