"""The points, or the turn of arrival, that make a scenario even."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, get_args

from prizecrew.api import lookup
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.matchups import matchup, seed_for
from prizecrew.api.results import Result, typical_battles
from prizecrew.errors import AmbiguousError, IllegalError, InputError, MalformedError, quoted, unknown, whole
from prizecrew.formats.checks import choice
from prizecrew.formats.files import require_writable, save
from prizecrew.formats.scenarios import scenario_from_record, scenario_to_record, scenario_to_toml
from prizecrew.formats.scenarios.fleets import self_contained
from prizecrew.fullthrust.captains.roster import captain_name
from prizecrew.fullthrust.designs.budget import MAX_BUDGET
from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.lab import evening
from prizecrew.lab.evening import Evening, Ladder, Rung, Search, Vary, with_group
from prizecrew.lab.intervals import battles_for, precision
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import evening as view

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

WITHIN, FINEST, COARSEST = 0.02, 0.002, 0.1
LEAST_BATTLES, MOST_BATTLES = 200, 20_000_000
# Unless told, it searches with this many times the battles of one fresh score.
SEARCHING = 8
# And from this share of a group's points to this many times them, or to twice the enemy's if that is more.
FEWEST, MOST = 0.25, 4


class Even(Evening, Result):
    _view = view

    @property
    def scenario(self) -> Scenario:
        """With the change, and with the ships, options and named captains that it was fought with."""
        fought = self.best.rung.matchup
        terms = self_contained(fought.engagement)
        for side, captain in enumerate(fought.captains):
            if isinstance(captain, str):
                terms = terms.with_side(side, replace(terms.sides[side], captain=captain_name(captain)))
        return terms

    def _replays(self) -> "list[Replay]":
        return typical_battles(self.best.rung.matchup, self.best.totals, side=self.ladder.side)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"scenario_file": scenario_to_toml(self.scenario)}

    def save(self, name: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write the scenario's file, as it is at its nearest to even."""
        require_writable(*(paths := scenario_file(name)), overwrite=overwrite)
        save(paths[0], scenario_to_toml(self.scenario), overwrite=overwrite)
        return paths


def scenario_file(name: str | Path) -> list[Path]:
    if Path(name).suffix.casefold() != ".toml":
        raise MalformedError(f"{quoted(name)}: a scenario's file name must end in .toml")
    return [Path(name)]


def find_group(engaged: Engagement, given: str | int | None) -> tuple[int, int]:
    """Its side and its place there. A side stands for its first group, and "2.3" is the second side's third."""
    groups = {
        (side, number): [f"{side + 1}.{number + 1}", group.group, *([] if number else [role.name, str(side + 1)])]
        for side, role in enumerate(engaged.scenario.sides)
        for number, group in enumerate(role.groups)
    }
    wanted = str(1 if given is None else given).strip()

    def key(name: str) -> str:
        return name if name[:1].isdigit() else plain(name) or name.casefold()

    found = [place for place, names in groups.items() if key(wanted) in map(key, filter(None, names))]
    found = [place for place in found if key(groups[place][1]) == key(wanted)] or found
    if len(found) > 1:
        raise AmbiguousError(
            f"both sides have a group {quoted(wanted)}; give {' or '.join(groups[it][0] for it in found)}"
        )
    if not found:
        raise unknown("group", wanted, (next(filter(None, names[1:3]), names[0]) for names in groups.values()))
    return found[0]


def ladder(written: Matchup, group: str | int | None, vary: str, least: int | None, most: int | None) -> Ladder:
    """What cannot be varied is refused here, before any battle."""
    engaged = written.engagement
    side, number = find_group(engaged, group)
    by: Any = choice("vary", vary, get_args(Vary))
    with at(f"{view.group_name(engaged, side, number)} cannot be evened by its {by}"):
        value, forms = (_by_points if by == "points" else _by_arrival)(engaged, side, number, least, most)
        as_written, rungs, why = Rung(value, written), [], "there is nothing else in that range to try"
        for each, form in forms.items():
            try:
                _ = form.mustered
            except InputError as error:
                why = str(error)
            else:
                rungs.append(as_written if each == value else Rung(each, replace(written, engagement=form)))
        if all(rung is as_written for rung in rungs):
            raise IllegalError(why)
        # What it finds must be fit to write down.
        scenario_from_record(scenario_to_record(self_contained(engaged)))
    return Ladder(side, number, by, tuple(rungs), as_written)


Forms = tuple[int, dict[int, Engagement]]


def _range(what: str, least: int | None, most: int | None, usual: tuple[int, int], limits: tuple[int, int]) -> range:
    high = None if most is None else whole(f"the most {what}", most, *limits)
    low = (
        min(usual[0], high or usual[0])
        if least is None
        else whole(f"the least {what}", least, limits[0], high or limits[1])
    )
    return range(low, 1 + (max(low, usual[1]) if high is None else high))


def _by_points(engaged: Engagement, side: int, number: int, least: int | None, most: int | None) -> Forms:
    points = fleet_points(engaged.groups[side][number], engaged.rules.kinds)
    enemy = fleet_points(engaged.forces[1 - side], engaged.rules.kinds)
    tried = _range("points", least, most, (int(FEWEST * points), max(MOST * points, 2 * enemy)), (0, MAX_BUDGET))
    fleets = evening.fleets_between(engaged, side, number, tried.start, tried.stop - 1)
    values = evening.thinned(list(fleets), points, evening.MOST_RUNGS)
    return points, {value: with_group(engaged, side, number, fleets[value]) for value in values}


def _by_arrival(engaged: Engagement, side: int, number: int, least: int | None, most: int | None) -> Forms:
    terms, fleet = engaged.scenario, engaged.groups[side][number]
    group = terms.sides[side].groups[number]
    reasons = {
        "the fleets swap sides, so each would arrive late as often": terms.swap_sides,
        "it starts under tow": group.towed_by,
        "a station is there from the start (BASE-2)": all(each.station for each in fleet.designs),
    }
    if reason := next(filter(reasons.get, reasons), None):
        raise IllegalError(reason)
    # One that rolls to arrive is never on the table at the start.
    limits = int(group.arrival_roll > 1), terms.turns
    turns = evening.thinned(
        _range("turn", least, most, limits, limits), group.arrives_in_turn, evening.MOST_TURNS_TRIED
    )
    return group.arrives_in_turn, {turn: with_group(engaged, side, number, fleet, turn) for turn in turns}


def even(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    group: str | int | None = None,
    vary: str = "points",
    least: int | None = None,
    most: int | None = None,
    **given: Unpack[LabOptions],
) -> Even:
    """Find the "points" of a `group`, or its turn of "arrival", at which the `scenario` is nearest to 50-50.

    A `group` is its name, a side's name or number for that side's first, or such as "2.3". `least` and `most` bound
    what is tried. `battles` is how many to search with, and `within` the precision of the fresh scores, 2% unless
    given. The other arguments are those of `playtest`.
    """
    require_known("even", given)
    within, battles = given.get("within"), given.get("battles")
    confirming = battles_for(precision(WITHIN if within is None else within, FINEST, COARSEST))
    battles = SEARCHING * confirming if battles is None else battles
    whole("the number of battles", battles, LEAST_BATTLES, MOST_BATTLES)
    search = Search(ladder(as_given(first, second, given), group, vary, least, most), battles, confirming)
    with workers_for(given) as crew:
        return Even(**vars(search.run(crew, given.get("progress") or unheard)))


def as_given(first: lookup.FleetLike | None, second: lookup.FleetLike | None, given: LabOptions) -> Matchup:
    captains, scenario, options = given.get("captains"), given.get("scenario"), given.get("options")
    return matchup(
        first, second, seed=seed_for(given.get("seed")), captains=captains, scenario=scenario, options=options
    )
