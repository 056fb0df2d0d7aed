"""What one change does to a fleet's results."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from prizecrew.api import lookup, matchups
from prizecrew.api.battles import CaptainsLike, ScenarioLike
from prizecrew.api.effects import require_measurable
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.matchups import PricesLike, RefitLike, matchup
from prizecrew.api.results import Result, typical_battles
from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.captains.roster import CAPTAINS, CaptainLike, captain_name
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.options import OPTION_TYPES, Options, written
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.lab.comparison import Contrast, Pair, contrast, goal_within
from prizecrew.lab.intervals import precision
from prizecrew.lab.redrawn import Budget
from prizecrew.lab.rounds import Goal
from prizecrew.lab.run import Run
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import comparison as view
from prizecrew.views.lab.playtest import fleets_of
from prizecrew.views.lab.wording import IN_WORDS, TYPED, Wording
from prizecrew.views.words import series

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

WITHIN = 0.01


class Comparison(Contrast, Result):
    _view = view

    def _replays(self) -> "list[Replay]":
        return [
            *typical_battles(self.matchups.before, self.totals.before, ", before the change"),
            *typical_battles(self.matchups.after, self.totals.after, ", after the change"),
        ]


def compare(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    refit: RefitLike | None = None,
    with_fleet: lookup.FleetLike | None = None,
    with_options: lookup.OptionsLike = None,
    with_price: PricesLike | None = None,
    with_captains: CaptainsLike = None,
    with_scenario: ScenarioLike = None,
    redraw: bool = False,
    **given: Unpack[LabOptions],
) -> Comparison:
    """Fight each battle twice, as given and with a change, until the difference is known to `within` (1% unless given).

    `refit` ("emp:beam") and a lone name in `with_captains` change the first side, and `with_fleet` its first group.
    `with_price` ("emp=0.5") is a multiple of the list price. `battles` is a fixed number of pairs. The other arguments
    are those of `playtest`.
    """
    require_known("compare", given)
    battles, within = given.get("battles"), given.get("within")
    matchups.one_of(battles, within)
    if battles is None:
        goal = goal_within(precision(WITHIN if within is None else within, matchups.FINEST, matchups.COARSEST))
    else:
        goal = Goal.exactly(matchups.how_many(battles, None, 0))
    if all(each is None for each in (refit, with_fleet, with_options, with_price, with_captains, with_scenario)):
        raise MalformedError("name a change to compare, such as --refit emp:beam or --with-option emp_cap=4")

    seed, chosen = matchups.seed_for(given.get("seed")), lookup.rules(given.get("options"))
    captains, scenario = given.get("captains"), given.get("scenario")
    new_fleet, new_scenario = first if with_fleet is None else with_fleet, with_scenario or scenario
    new_rules = lookup.rules(with_options).over(chosen)
    if with_price is not None:
        new_rules = matchups.repriced(new_rules, with_price)
    # Otherwise the difference would be that between two lists of ships, which is mostly chance.
    bought = matchups.budgets(first, second, scenario), matchups.budgets(new_fleet, second, new_scenario)
    varied = redraw or any(_buys_otherwise(old, chosen, new, new_rules) for old, new in zip(*bought, strict=True))

    before = matchup(first, second, seed=seed, captains=captains, scenario=scenario, options=chosen, redraw=varied)
    if with_captains is None:
        with_captains = captains
    elif callable(with_captains) or (isinstance(with_captains, str) and "," not in with_captains):
        with_captains = (with_captains, before.captains[1])
    same: dict[str, Any] = {"captains": with_captains, "scenario": new_scenario, "options": new_rules, "redraw": varied}
    after = matchup(new_fleet, second, seed=seed, refit=refit, **same)
    require_measurable(refit, with_price, after.engagement.rules)
    if refit is not None:
        matchups.require_refittable(refit, [matchup(new_fleet, second, seed=seed, **same)])
    if redraw or with_price is not None:
        matchups.require_redrawn(before, after)

    pair = Pair(before, after)
    change, in_words = (_change(pair, refit, with_fleet is not None, with_price, each) for each in (TYPED, IN_WORDS))
    if not change:
        raise IllegalError("that changes nothing: the fleets, captains, scenario and rules are already so")
    with workers_for(given) as crew:
        totals = contrast(pair, goal, crew, given.get("progress") or unheard)
    return Comparison(change, in_words, pair, totals, Run.of(crew, seed))


def _buys_otherwise(old: Budget | None, old_rules: Options, new: Budget | None, new_rules: Options) -> bool:
    if not (old and new):
        return False
    return old != new or Navy(old.faction, old_rules.kinds).points != Navy(new.faction, new_rules.kinds).points


def _as_written(terms: Scenario) -> Scenario:
    """Without the ships that were read for its groups, which a refit or a rule may change."""
    first, second = (replace(role, others=tuple(replace(it, ships=None) for it in role.others)) for role in terms.sides)
    return replace(terms, sides=(first, second))


def _who(captain: CaptainLike) -> object:
    return CAPTAINS[captain_name(captain)] if isinstance(captain, str) else captain


def _change(pair: Pair, refit: RefitLike | None, new_fleet: bool, prices: PricesLike | None, wording: Wording) -> str:
    old, new = pair.before.engagement, pair.after.engagement
    kinds, parts = new.rules.kinds, []
    if new_fleet and (fleets_of(pair.after)[0], new.fleets[0]) != (fleets_of(pair.before)[0], old.fleets[0]):
        parts.append(f"{fleets_of(pair.after)[0]} in place of {fleets_of(pair.before)[0]}")
    if refit is not None:
        out, into = matchups.swapped_kinds(refit, new.rules)
        parts += [f"each {kinds[out].label} refitted as {kinds[into].label}"] if out != into else []
    priced = {} if prices is None else matchups.multiples(prices, new.rules)
    parts += [f"{kinds[name].label} at {times:g} times its price" for name, times in priced.items()]
    ruled = [kind.label for name, kind in kinds.items() if kind != old.rules.kinds.get(name) and name not in priced]
    parts += [f"the house rules for {series(ruled)}"] if ruled else []
    parts += [f"the scenario {new.scenario.name}"] if _as_written(new.scenario) != _as_written(old.scenario) else []
    parts += [
        wording.setting(name, written(name, getattr(new.rules, name)))
        for name in OPTION_TYPES
        if getattr(new.rules, name) != getattr(old.rules, name)
    ]
    parts += [
        f"{pair.after.captain_names[side]} commanding {new.side_names[side]}"
        for side in (0, 1)
        if _who(pair.after.captains[side]) != _who(pair.before.captains[side])
    ]
    return series(parts)
