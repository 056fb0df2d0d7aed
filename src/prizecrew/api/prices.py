"""What a system or a design is worth."""

import os
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Unpack

from prizecrew.api import lookup
from prizecrew.api.battles import captains_for
from prizecrew.api.battles import scenario as find_scenario
from prizecrew.api.effects import require_effect, require_effective
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.matchups import one_of, seed_for
from prizecrew.api.results import REFOUGHT, Result, typical_battles
from prizecrew.errors import InputError, LimitError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import catalogue, design_named, find_faction
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.notation import find_kind
from prizecrew.fullthrust.options import Options
from prizecrew.lab.intervals import precision
from prizecrew.lab.pricing import appraisal
from prizecrew.lab.pricing.appraisal import Appraisal
from prizecrew.lab.pricing.subjects import DESIGN_SHARE, LEAST_CLASSES, DesignSubject, Navies, Subject, SystemSubject
from prizecrew.lab.pricing.trials import CYCLE, Trials
from prizecrew.lab.rounds import Goal
from prizecrew.lab.run import Run
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import price as view

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

# Factions ("orc, nac"), or the ships to draw fleets from.
NaviesLike = lookup.FleetLike | None

FIGHTING_FACTIONS = ("ORC", "NAC", "NSL", "FSE", "ESU", "KV")
WITHIN = 0.05
# Where nothing else is asked for, a price stops here even if it is not yet that precise.
DEFAULT_MOST_BATTLES = 500_000
MOST_BATTLES = 20_000_000


class Price(Appraisal, Result):
    _view = view

    def _replays(self) -> "list[Replay]":
        matchup = self.trials.matchup_of(self.evenest)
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
    terms = find_scenario(given.get("scenario"))
    rules = lookup.rules(given.get("options")).over(terms.options)
    priced = _subject(subject, rules, carriers, None if share is None else _share(share))
    captains, seed = captains_for(given.get("captains"), terms), seed_for(given.get("seed"))
    trials = Trials(priced, _navies(opponents, priced.rules), terms, captains, seed)
    # What cannot be played is refused here, before any worker starts.
    _ = trials.matchup_of(0).engagement.mustered
    goal = _goal(given.get("battles"), given.get("within"), trials.battles_each)
    with workers_for(given) as crew:
        fit, totals = appraisal.gather(trials, goal, crew, given.get("progress") or unheard)
    return Price.of(trials, fit, totals, goal.within, Run.of(crew, trials.seed))


def _goal(battles: int | None, within: float | str | None, each: int) -> Goal:
    one_of(battles, within)
    if battles is not None:
        return Goal.exactly(
            whole("the number of battles", battles, appraisal.LEAST_TRIALS * each, MOST_BATTLES) // each
        )
    most = DEFAULT_MOST_BATTLES if within is None else MOST_BATTLES
    return Goal(
        appraisal.FIRST_ROUND, most // each, precision(WITHIN if within is None else within, 0.005, 2), len(CYCLE)
    )


def _share(given: float | str) -> float:
    try:
        return precision(given, 0.05, 1)
    except InputError:
        raise LimitError(f"the share must be from 5% to 100%, written as 25% or 0.25, not {quoted(given)}") from None


def _subject(given: SystemKind | lookup.ShipLike, rules: Options, carriers: NaviesLike, share: float | None) -> Subject:
    if isinstance(given, SystemKind):
        rules, given = Options(systems=(given,)).over(rules), given.name
    navies = _navies(carriers, rules)
    if isinstance(given, str) and (kind := _kind(given, rules)):
        require_effect(kind)
        return SystemSubject.of(kind, rules, navies, share, LEAST_CLASSES if carriers is None else 1)
    design = lookup.ship(given, rules)
    # The carriers' ships are its yardstick, so their prices must mean something too.
    for each in chain([design], *navies.values()):
        require_effective(each, rules)
    return DesignSubject(rules, navies, share or DESIGN_SHARE, design)


def _kind(name: str, rules: Options) -> SystemKind | None:
    """None if the text is for a ship."""
    with suppress(MalformedError):
        return rules.kinds.get(name) or find_kind(name, rules.kinds)
    # Unlike Path.exists, this takes any text at all without raising.
    if design_named(name) or any(sign in name for sign in "./\\(") or os.path.exists(name):  # noqa: PTH110
        return None
    raise unknown("system or ship", name, [*rules.kinds, *(design.name for design in catalogue())])


def _navies(given: NaviesLike, rules: Options) -> Navies:
    """A list that starts with a faction is of factions, and any other is of ships."""
    names = given.split(",") if isinstance(given, str) else given if isinstance(given, list | tuple) else ()
    if given is not None and not (names and _is_faction(names[0])):
        fleet = lookup.fleet(given, rules)
        return {fleet.title: list(dict.fromkeys(fleet.designs))}
    return {code: Navy(code, rules.kinds).designs for code in map(find_faction, map(str, names or FIGHTING_FACTIONS))}


def _is_faction(name: object) -> bool:
    with suppress(MalformedError):
        return isinstance(name, str) and bool(find_faction(name))
    return False
