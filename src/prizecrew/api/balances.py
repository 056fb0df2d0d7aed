"""The changes of rule that make a system fair at its list price."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from prizecrew.api import lookup
from prizecrew.api.battles import scenario
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.prices import MOST_BATTLES, NaviesLike, trials_for
from prizecrew.api.results import REFOUGHT, Result, typical_battles
from prizecrew.errors import IllegalError, InputError, MalformedError, whole
from prizecrew.formats.files import lettered, require_writable, save
from prizecrew.formats.house_rules import amended
from prizecrew.formats.rules_text import rules_toml
from prizecrew.formats.study import house_rules
from prizecrew.formats.varying import VaryLike, to_keep, to_vary
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.notation import find_kind
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.lab.balancing.changes import Change, option_values, usual_changes
from prizecrew.lab.balancing.measuring import Finalist, subject_of, under
from prizecrew.lab.balancing.search import Findings, Search
from prizecrew.lab.intervals import precision
from prizecrew.lab.pricing.subjects import is_stock
from prizecrew.lab.pricing.trials import Trials
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import balance as view
from prizecrew.views.lab.rule_changes import sentence

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

FIXES, MOST_FIXES = 4, 6
MOST_CHANGES, MOST_NAMED = 3, 60
BATTLES, LEAST_BATTLES = 180_000, 1000
# Where no precision is asked for, a finalist stops at so many battles even if it is not yet that precise.
WITHIN, USUAL_MOST = 0.1, 40_000


@dataclass(frozen=True)
class Candidate(Finalist):
    # What a player could add to the rule, and the text of a rules file that starts with it.
    sentence: str
    rules: str


@dataclass(frozen=True, repr=False)
class Balance(Findings, Result):
    candidates: Sequence[Candidate]
    _view = view

    def _replays(self) -> "list[Replay]":
        best = self.candidates[0]
        matchup = best.trials.matchup_of(*best.evenest)
        return typical_battles(matchup, matchup(0, REFOUGHT), ", under the best rules found")

    def to_json(self) -> dict[str, Any]:
        found = super().to_json()
        for shown, candidate in zip(found["candidates"], self.candidates, strict=True):
            shown["rules"] = candidate.rules
        return found

    def save(self, name: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write a rules file for each candidate: NAME-a.toml, NAME-b.toml and so on."""
        paths = rules_files(name, len(self.candidates))
        require_writable(*paths, overwrite=overwrite)
        for path, candidate in zip(paths, self.candidates, strict=True):
            save(path, candidate.rules, overwrite=overwrite)
        return paths


def rules_files(name: str | Path, fixes: int) -> list[Path]:
    return lettered(name, "fix", _fixes(fixes))


def _fixes(count: int) -> int:
    return whole("the number of fixes", count, 1, MOST_FIXES)


def balance(
    kind: SystemKind | str,
    *,
    vary: VaryLike = (),
    keep: str | Iterable[str] = (),
    only: bool = False,
    changes: int = MOST_CHANGES,
    fixes: int = FIXES,
    carriers: NaviesLike = None,
    opponents: NaviesLike = None,
    share: float | str | None = None,
    **given: Unpack[LabOptions],
) -> Balance:
    """A few `fixes` of at most so many `changes` that bring a kind of system nearest to its list price, best first.

    It varies the kind's usual numbers, less those to `keep`, and what you name to `vary` ("emp_cap=4,5; band=9,15"),
    or `only` that. `battles` is how many to search with, and `within` the precision of each worth in list prices.
    The other arguments are those of `price`.
    """
    require_known("balance", given)
    trials = trials_to_balance(kind, carriers, opponents, share, given)
    rules, battles, within = trials.subject.rules, given.get("battles"), given.get("within")
    search = Search(
        trials,
        changes_to_try(trials, vary, keep, only),
        lambda chosen: _changed(rules, {change.key: change.value for change in chosen}),
        whole("the most changes in a fix", changes, 1, MOST_CHANGES),
        _fixes(fixes),
        whole("the number of battles", BATTLES if battles is None else battles, LEAST_BATTLES, MOST_BATTLES),
        WITHIN if within is None else precision(within, 0.01, 2),
        USUAL_MOST if within is None else MOST_BATTLES // MOST_FIXES,
    )
    with workers_for(given) as crew:
        found = search.run(crew, given.get("progress") or unheard)
    written = partial(_written, trials, lookup.rules(given.get("options")))
    return Balance(**vars(replace(found, candidates=list(map(written, found.candidates)))))


def trials_to_balance(
    kind: SystemKind | str, carriers: NaviesLike, opponents: NaviesLike, share: float | str | None, given: LabOptions
) -> Trials:
    if isinstance(kind, str):
        kinds = lookup.rules(given.get("options")).over(scenario(given.get("scenario")).options).kinds
        kind = (kinds.get(kind) or find_kind(kind, kinds)).name
    trials = trials_for(kind, carriers, opponents, share, given)
    if subject_of(trials).kind.name == "beam":
        raise IllegalError("beams are what other systems are priced against, so they are fair under any rules")
    # What no file can hold is refused before the battles.
    rules_toml(trials.subject.rules)
    return trials


def _changed(rules: Options, settings: Mapping[str, str]) -> Options:
    options = {key: value for key, value in settings.items() if key in OPTION_TYPES}
    return amended(rules.but(**options), house_rules(settings))


def changes_to_try(trials: Trials, vary: VaryLike, keep: str | Iterable[str], only: bool) -> list[Change]:
    """Each is legal, and makes rules unlike any other's. A value that the user named is refused if it is not legal."""
    subject = subject_of(trials)
    kind, rules = subject.kind, subject.rules
    with at("vary"):
        named = to_vary(vary, kind, rules.kinds)
        whole("the number of values", sum(map(len, named.values())), 0, MOST_NAMED)
    with at("keep"):
        kept = set(to_keep(keep, kind, rules.kinds))
        if both := sorted(kept & named.keys()):
            raise MalformedError(f"{both[0]} cannot be both kept and varied")
    # The users' own ships are not rebuilt round a lighter or heavier mount.
    if any(design.count(kind.name) and not is_stock(design) for navy in subject.navies.values() for design in navy):
        kept.add(f"systems.{kind.name}.mass")
    usual = [(key, value) for key, value in usual_changes(kind, rules) if kept.isdisjoint(_synonyms(key))]
    asked = [(key, value) for key, values in named.items() for value in values]
    unasked = [] if only else [(key, value) for key, value in usual if named.keys().isdisjoint(_synonyms(key))]
    for bare in (key for key, values in named.items() if not values):
        values = [(bare, value) for value in option_values(bare, rules)] if bare in OPTION_TYPES else []
        if not (values := values or [(key, value) for key, value in usual if bare in _synonyms(key)]):
            raise MalformedError(f"vary: give the values to try for {bare}, as in {bare.rpartition('.')[2]}=1,2")
        unasked += values
    found: dict[Options, Change] = {}
    for key, value in asked + unasked:
        try:
            with at("vary"):
                under(trials, after := _changed(rules, {key: value}))
        except InputError:
            if (key, value) in asked:
                raise
        else:
            if after.changes() != rules.changes() or after.kinds != rules.kinds:
                found.setdefault(after, Change.of(key, value, rules, after))
    if not found:
        raise IllegalError(f"there is nothing to vary for the {kind.label}; name a change, such as mass=2,3")
    return list(found.values())


def _synonyms(key: str) -> set[str]:
    """A user who names one way of giving a mass, a range or dice means the others too."""
    path, _, last = key.rpartition(".")
    groups = ("mass", "mounts", "percent"), ("band", "bands", "reach"), ("dice", "multiplier")
    return {key, *(f"{path}.{name}" for group in groups if last in group for name in group)}


def _written(trials: Trials, own: Options, finalist: Finalist) -> Candidate:
    """On top of the user's `own` rules. Those of the scenario stay in the scenario."""
    fix, rules = finalist.fix, trials.subject.rules
    systems = tuple(
        kind for kind in fix.rules.systems if kind in own.systems or kind not in trials.scenario.options.systems
    )
    options = own.but(
        **{key: getattr(fix.rules, key) for key in sorted(fix.keys & OPTION_TYPES.keys())}, systems=systems
    )
    words = sentence(fix, rules)
    return Candidate(
        **vars(finalist), sentence=words, rules=rules_toml(options, [f"House rule: {words}"][: len(fix.changes)])
    )
