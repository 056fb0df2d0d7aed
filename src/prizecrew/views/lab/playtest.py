"""A playtest's result."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.fullthrust.turn.victory import points_fielded
from prizecrew.lab.balancing.changes import scores_emp
from prizecrew.lab.intervals import Estimate
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.playtest import Record
from prizecrew.lab.redrawn import Budget, Redrawn
from prizecrew.lab.tally import SIDE_SUMS
from prizecrew.lab.totals import Totals
from prizecrew.views.inert import inert_warnings
from prizecrew.views.lab import checks
from prizecrew.views.lab.charts import Bars, Chart, Dot, Dots
from prizecrew.views.lab.summary import NO_BATTLES, ResultTable, Summary, plus_minus, run_line, shown, span
from prizecrew.views.lab.wording import Wording
from prizecrew.views.results import how_to_win, line_up
from prizecrew.views.words import count

SIDES = (0, 1)
SIDE_MEANS = ("kills", "prizes", "points_lost", "victory_points")
EMP_SUMS = SIDE_SUMS[SIDE_SUMS.index("emp_attacks") :]
SUFFERINGS = {
    "fire_controls_shorted": "Fire controls shorted out",
    "drives_shorted": "Drive steps lost",
    "screens_shorted": "Screens shorted out",
    "ftl_shorted": "FTL drives shorted out",
    "others_shorted": "Other systems shorted out",
    "turns_silenced": "Ship-turns with no fire control",
    "dice_denied": "Dice denied in those turns",
    "turns_slowed": "Ship-turns at half thrust",
    "turns_adrift": "Ship-turns with no drive",
    "escapes_stopped": "FTL escapes stopped",
    "prizes_shorted": "Ships taken with EMP damage",
}
WEAPON_SUMS = {
    "salvos": "Salvos launched",
    "salvo_strikes": "Salvos that reached a ship",
    "missiles": "Missiles launched",
    "missile_strikes": "Enemies struck by missiles",
    "bolts": "Plasma bolts launched",
    "bolt_strikes": "Enemies caught by bolts",
    "own_strikes": "Own ships caught in its blasts",
    "tests": "Projector tests placed",
    "fire_controls_tested_out": "Fire controls that failed them",
    "drives_tested_out": "Drive steps that failed them",
    "others_tested_out": "Other systems that failed them",
}
SELDOM = {
    "hulks": "Enemy hulks a battle",
    "jumped": "Jumped out a battle",
    "lost_to_terrain": "Ships lost to terrain a battle",
    "prizes_towed": "Prizes towed home a battle",
    "ships_recovered": "Own ships towed home a battle",
}
ENDINGS = {"withdrew": "a fleet withdrew", "both broke": "both fleets broke"}


def summary(record: Record, wording: Wording) -> Summary:
    matchup, totals = record.matchup, record.totals
    names = matchup.engagement.side_names
    owners = owners_in(matchup, totals)
    tables = [_results(record), *objective_tables(matchup, totals), checks.table(record)] if totals.battles else []
    tables += [*weapon_tables(owners), *emp_tables(owners)] if totals.battles else []
    findings = [*checks.findings(record), length(totals)] if totals.battles else []
    terms = [*terms_of(matchup, wording), run_line(record.run, totals.battles)]
    return Summary(" against ".join(names), verdict(record), tables, terms, findings, warnings_of(matchup))


def verdict(record: Record) -> str:
    if not record.battles:
        return NO_BATTLES
    names, rates = record.matchup.engagement.side_names, record.win_rates
    first = record.favourite or 0
    opening = "Too close to call: " if record.favourite is None else ""
    return (
        f"{opening}{names[first]} wins {rates[first].value:.1%} of {count(record.battles, 'battle')} "
        f"({span(rates[first], '.1%')}) and {names[1 - first]} {rates[1 - first].value:.1%}; "
        f"{record.draw_rate.value:.1%} are drawn."
    )


def length(totals: Totals) -> str:
    endings = sorted(totals.endings.items(), key=lambda ending: (-ending[1], ending[0]))
    ways = ", ".join(f"{ENDINGS.get(name, name)} {times / totals.battles:.1%}" for name, times in endings)
    return f"A battle lasts {plus_minus(totals.mean('turns'), 2)} turns. How it ends: {ways}."


def terms_of(matchup: Matchup, wording: Wording) -> list[str]:
    engagement = matchup.engagement
    swapped = " The fleets swap sides after each battle." if engagement.scenario.swap_sides else ""
    condition = how_to_win(engagement)
    lines = line_up(engagement, matchup.captain_names)[:2]
    for side, budget in enumerate(_budgets(matchup)):
        if budget:
            name = f"{engagement.side_names[side]} ({matchup.captain_names[side]})"
            lines[side] = f"{name}: a new fleet of up to {budget.points:,} points for each battle"
            lines[side] += "".join(f", and {fleet}" for fleet in engagement.groups[side][1:])
    return [*lines, wording.rules(engagement.scenario, engagement.rules), condition + swapped]


def warnings_of(*matchups: Matchup) -> list[str]:
    """What the ships carry that has no effect in play. A budget may buy any ship of its navy."""
    warnings: list[str] = []
    for matchup in matchups:
        rules = matchup.engagement.rules
        for budget, fleets in zip(_budgets(matchup), matchup.engagement.groups, strict=True):
            warnings += _navy_warnings(budget.faction, rules) if budget else []
            warnings += inert_warnings(fleets[1:] if budget else fleets, rules.kinds)
    return list(dict.fromkeys(warnings))


@lru_cache(maxsize=64)
def _navy_warnings(faction: str, rules: Options) -> list[str]:
    return inert_warnings(map(Fleet.of, Navy(faction, rules.kinds).designs), rules.kinds)


def _budgets(matchup: Matchup) -> tuple[Budget | None, Budget | None]:
    return matchup.budgets if isinstance(matchup, Redrawn) else (None, None)


def further_groups(terms: Scenario) -> list[str]:
    """For a run that changes only the sides' first groups."""
    groups = [
        f"{group.ships} for {role.name or f'side {side}'}"
        for side, role in enumerate(terms.sides, 1)
        for group in role.others
    ]
    return [f"The scenario's other groups fight as it has them: {'; '.join(groups)}."] if groups else []


def forces_of(matchup: Matchup) -> list[str]:
    sides = zip(fleets_of(matchup), matchup.engagement.groups, strict=True)
    return [", ".join([first, *map(str, fleets[1:])]) for first, fleets in sides]


def fleets_of(matchup: Matchup) -> list[str]:
    """The sides' first groups."""
    return [str(budget or fleet) for budget, fleet in zip(_budgets(matchup), matchup.engagement.fleets, strict=True)]


def charts(record: Record) -> list[Chart]:
    if not record.battles:
        return []
    names, rates, lengths = record.matchup.engagement.side_names, record.win_rates, record.totals.lengths
    outcomes = [Dot(f"{names[side]} wins", rates[side], side) for side in SIDES]
    outcomes.append(Dot("Draws", record.draw_rate, None))
    shares = {str(turns): lengths[turns] / record.battles for turns in range(min(lengths), max(lengths) + 1)}
    return [
        Dots("Who wins", {"": outcomes}, ".1%", mark=0.5, ends=(0, 1)),
        Bars("How many turns a battle lasts", shares),
    ]


def _results(record: Record) -> ResultTable:
    totals, engagement = record.totals, record.matchup.engagement

    def means(name: str, places: int) -> list[str]:
        return [plus_minus(totals.mean(f"{name}{side}"), places) for side in SIDES]

    rows = [
        ["Wins", *(shown(rate, ".1%") for rate in record.win_rates)],
        ["Draws", *[shown(record.draw_rate, ".1%")] * 2],
        ["Kills a battle", *means("kills", 2)],
        ["Prizes a battle", *means("prizes", 3)],
        ["Battles with a prize", *(shown(totals.rate("battles_with_prize", side), ".1%") for side in SIDES)],
        ["Points lost a battle", *means("points_lost", 1)],
    ]
    if engagement.on_points:
        rows.append(["Victory points a battle", *means("victory_points", 1)])
    for name, label in SELDOM.items():
        often = max(totals.per_battle(name, side) for side in SIDES) >= 0.01
        if often or (name == "lost_to_terrain" and engagement.scenario.terrain):
            rows.append([label, *(f"{totals.per_battle(name, side):.2f}" for side in SIDES)])
    return ResultTable("Results", engagement.side_names, rows, wide=True)


def objectives_met(matchup: Matchup, totals: Totals) -> list[tuple[int, str, Estimate]]:
    """Each one's side and words, and how often it was met."""
    return [
        (side.index, f"{side.name}: {aim.words}", totals.met(side.index, place))
        for side in matchup.engagement.mustered.sides
        for place, aim in enumerate(side.mission.aims)
    ]


def objective_tables(matchup: Matchup, totals: Totals) -> list[ResultTable]:
    rows = [[words, shown(rate, ".1%")] for _, words, rate in objectives_met(matchup, totals)]
    note = "A battle ends once its objectives are settled, and any that is still open then counts as not met."
    return [ResultTable("Objectives", ["Battles in which it is met"], rows, note, wide=True)] if rows else []


class Owner(NamedTuple):
    """A fleet that may have fired EMP, as one side of some totals."""

    name: str
    victim: str
    totals: Totals
    side: int
    # Whether its EMP hits are damage forgone.
    forgoes: bool


def owners_in(matchup: Matchup, totals: Totals, tag: str = "") -> list[Owner]:
    names, rules = matchup.engagement.side_names, matchup.engagement.rules
    return [
        Owner(names[side] + tag, names[1 - side] + tag, totals, side, forgoes_damage(matchup.carried(side), rules))
        for side in SIDES
    ]


def forgoes_damage(carried: Iterable[str], rules: Options) -> bool:
    """Whether each EMP hit of these kinds stands for a point of beam damage, and nothing else was done with it."""
    fires = (rules.kinds[name].fires for name in carried if scores_emp(rules.kinds[name]))
    return all(isinstance(fire, BeamFire) and fire.damage == 1 and not fire.effects for fire in fires)


def weapon_tables(fleets: list[Owner]) -> list[ResultTable]:
    """Only the fleets and the rows that have anything to show."""
    means = [{name: each.totals.per_battle(name, each.side) for name in WEAPON_SUMS} for each in fleets]
    users = [(each.name, own) for each, own in zip(fleets, means, strict=True) if any(own.values())]
    used = [name for name in WEAPON_SUMS if any(own[name] for _, own in users)]
    rows = [[WEAPON_SUMS[name], *(f"{own[name]:,.2f}" for _, own in users)] for name in used]
    return [ResultTable("Ordnance and projectors, in each battle", [name for name, _ in users], rows)] if rows else []


def used_emp(totals: Totals, side: int) -> bool:
    return any(totals.pair(name)[side] for name in EMP_SUMS)


def emp_tables(fleets: list[Owner]) -> list[ResultTable]:
    """Both sides of the table, with a column for each fleet that fired EMP."""
    if not (owners := [each for each in fleets if used_emp(each.totals, each.side)]):
        return []

    def row(label: str, name: str, less: str = "") -> list[str]:
        figures = (each.totals.per_battle(name, each.side) - each.totals.per_battle(less, each.side) for each in owners)
        return [label, *(f"{figure:,.2f}" for figure in figures)]

    forgone = all(each.forgoes for each in owners)
    seen = [
        row("EMP attacks", "emp_attacks"),
        row("EMP dice rolled", "emp_dice"),
        row("Damage forgone" if forgone else "EMP hits scored", "emp_scored"),
        row("Hits lost to the cap", "emp_scored", less="emp_hits"),
        row("Damage done by other weapons" if forgone else "Damage done by all weapons", "damage"),
    ]
    note = "Damage forgone is what the same hits would have done as beam damage." if forgone else ""
    suffered = [row(label, name) for name, label in SUFFERINGS.items()]
    owner = ResultTable("EMP's owner, in each battle", [each.name for each in owners], seen, note)
    victim = ResultTable("EMP's victim, in each battle", [each.victim for each in owners], suffered)
    # A missile's hits are no attack.
    return [owner, victim] if any(each.totals.pair("emp_attacks")[each.side] for each in owners) else [victim]


def matchup_json(matchup: Matchup) -> dict[str, Any]:
    engagement = matchup.engagement
    return {
        "sides": engagement.side_names,
        "fleets": forces_of(matchup),
        "redrawn": [budget is not None for budget in _budgets(matchup)],
        "points": [
            points_fielded(engagement.mustered, side)
            + (budget.points - fleet_points(engagement.fleets[side.index], engagement.rules.kinds) if budget else 0)
            for budget, side in zip(_budgets(matchup), engagement.mustered.sides, strict=True)
        ],
        "captains": matchup.captain_names,
        "scenario": engagement.scenario.name,
        "victory_condition": how_to_win(engagement),
        "options": engagement.rules.changes(),
        "warnings": warnings_of(matchup),
    }


def means_json(totals: Totals, names: Iterable[str]) -> dict[str, Any]:
    means = {name: [totals.mean(f"{name}{side}").to_json() for side in SIDES] for name in names}
    return {**means, "turns": totals.mean("turns").to_json()}


def totals_json(totals: Totals) -> dict[str, Any]:
    """Counts are totals over all the battles. Pairs are first fleet first."""
    counts = ("wins", "prizes", "kills", "battles_with_prize", "damage", *SELDOM)
    return {
        "battles": totals.battles,
        "draws": totals.draws,
        **{name: totals.pair(name) for name in counts},
        "ship_turns": totals.sums["ship_turns"],
        "win_rates": [totals.rate("wins", side).to_json() for side in SIDES],
        "draw_rate": totals.draw_rate.to_json(),
        "score": totals.score.to_json(),
        "per_battle": means_json(totals, SIDE_MEANS),
        "lengths": {str(turns): times for turns, times in sorted(totals.lengths.items())},
        "endings": dict(sorted(totals.endings.items())),
        "weapons": {name: totals.pair(name) for name in WEAPON_SUMS},
        "emp": {name: totals.pair(name) for name in EMP_SUMS},
    }


def figures_json(matchup: Matchup, totals: Totals) -> dict[str, Any]:
    met = [{"side": side, "words": words, "met": it.to_json()} for side, words, it in objectives_met(matchup, totals)]
    return totals_json(totals) | matchup_json(matchup) | {"objectives": met}


def to_json(record: Record) -> dict[str, Any]:
    figures = figures_json(record.matchup, record.totals)
    return {"verdict": verdict(record), **figures, "checks": checks.to_json(record), **record.run.to_json()}
