"""Full Thrust's exact odds as plain text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from string import ascii_uppercase
from textwrap import wrap
from typing import Any

from prizecrew.fullthrust.designs.notation import fitting_name
from prizecrew.fullthrust.odds.barrage import LOCK_CHANCE
from prizecrew.fullthrust.odds.boarding import BoardingOdds
from prizecrew.fullthrust.odds.outcome import Odds, Spread, mean
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.views.figures import columns, percent
from prizecrew.views.results import ship_state
from prizecrew.views.words import capital, count, series

WIDTH = 100
BAR = 30
MOST_BARS = 16
# A histogram gathers each end into one bar while that stays less likely than this.
TAIL = 0.002

# Fields of `Odds`, in the order that they are told.
FIGURES = {
    "mean_emp_hits": "mean EMP hits",
    "mean_tests": "mean tests",
    "mean_armour_lost": "mean armour lost",
    "mean_hull_lost": "mean hull lost",
    "threshold_check": "threshold check",
    "destroyed": "destroyed",
    "struck": "strikes its colours",
    "no_fire_control": "no fire control",
    "no_screen": "no screen",
    "no_ftl": "no FTL",
    "half_thrust": "half thrust",
    "no_thrust": "no thrust",
    "crippled": "no thrust and no FTL",
}
AFLOAT = "Chances for drives and systems are of ending afloat and in that state."


@dataclass(frozen=True)
class Aim:
    """One attacker's part. `held` says why each weapon that does not fire cannot."""

    ship: Ship
    target: Ship
    range: float
    arc: str
    held: dict[str, str]
    placing: Placing
    dust: bool = False

    @property
    def weapons(self) -> list[System]:
        return [weapon for weapon in self.ship.weapons if weapon.target == self.target.index]

    def to_json(self) -> dict[str, Any]:
        weapons = [weapon.mount.label for weapon in self.weapons]
        sight = {"range": self.range, "arc": self.arc, "dust": self.dust}
        return {"name": self.ship.name, **sight, "weapons": weapons, "held": self.held}

    def _with_mark(self, weapon: System) -> str:
        mark = f" (for the {sort_of(self.target.systems[weapon.pick])})" if weapon.mount.picks else ""
        return sort_of(weapon) + mark

    def __str__(self) -> str:
        fired = _tally(map(self._with_mark, self.weapons))
        where = f"at {self.target.name}, {self.range:g} mu away in arc {self.arc}" + ", through dust" * self.dust
        return f"{self.ship.name} fires {fired} {where}." if fired else f"{self.ship.name} has nothing to fire {where}."


def sort_of(system: System) -> str:
    """Its label without its number."""
    slot = system.mount.slot
    return fitting_name(slot.fitting, {slot.fitting.kind: slot.kind})


def names(ships: Sequence[Ship]) -> str:
    """Something that takes a singular verb."""
    return ships[0].name if len(ships) == 1 else f"The squadron of {series(ship.name for ship in ships)}"


def standing(ship: Ship) -> str:
    sort = "shroud up, as " if ship.shrouded else "advanced " if ship.blueprint.advanced_screens else ""
    screen = f"; {sort}screen level {ship.screen}" if ship.screen else ""
    return f"{ship.name} has {ship_state(ship)}{screen}."


def through_dust(ships: Sequence[Ship]) -> str:
    if not ships:
        return ""
    who = f"{ships[0].name} locks" if len(ships) == 1 else f"each of {series(ship.name for ship in ships)} locks"
    return (
        f"Through the dust, {who} on {LOCK_CHANCE:.0%} of the time, and otherwise fires nothing. Whatever screens "
        "stop then meets one level more, up to 2 (TER-8). The odds allow for both."
    )


def tests_placed(placing: Placing, results: Iterable[Odds]) -> str:
    """The choice that the odds assume, if there can be any tests."""
    if not any(odds.mean_tests for odds in results):
        return ""
    shares = ((tests, mounts[0].slot.kind.label) for tests, mounts in placing.wanted)
    rota = [f"{tests} to the {label}" if tests else f"one to each {label}" for tests, label in shares]
    return (
        f"Once all have fired, the projectors' tests go in rounds: {series(rota) or 'one to each fire control'}. "
        "If none of those works, they go round all else that can be tested."
    )


def launched(salvos: Iterable[Salvo]) -> str:
    return series(count(number, noun) for noun, number in Counter(each.munition.noun for each in salvos).items())


def choice_label(choice: str | Mapping[str, Any]) -> str:
    if isinstance(choice, str):
        return choice.strip()
    return "; ".join(name if value is True else f"{name}={value}" for name, value in choice.items())


def shown(name: str, odds: Odds) -> str:
    value = getattr(odds, name)
    return f"{value:.2f}" if name.startswith("mean") else _chance(value)


def telling(results: Iterable[tuple[Ship, Odds]]) -> list[str]:
    """The figures that are news: they can happen, and were not true of the target already."""
    news = {"mean_hull_lost", "destroyed"}
    for ship, odds in results:
        already = {
            "no_fire_control": not ship.fire_controls,
            "no_screen": not ship.screen,
            "no_ftl": not ship.ftl,
            "no_thrust": not ship.thrust,
            "crippled": not (ship.thrust and ship.ftl),
        }
        news |= {name for name in FIGURES if getattr(odds, name) and not already.get(name)}
    return [name for name in FIGURES if name in news]


def fire_report(aims: Sequence[Aim], in_turn: Sequence[Odds], options: Options) -> str:
    target, odds = aims[0].target, in_turn[-1]
    lines = []
    for aim in aims:
        lines += _wrapped(str(aim))
        reasons: dict[str, list[str]] = {}
        for weapon in aim.ship.weapons:
            if weapon.mount.label in aim.held:
                reasons.setdefault(aim.held[weapon.mount.label], []).append(sort_of(weapon))
        for reason, sorts in reasons.items():
            lines += _wrapped(f"  Not fired: {_tally(sorts)} ({reason}).")
    lines += [*_before(target), *_wrapped(through_dust([aim.ship for aim in aims if aim.dust]))]
    lines += _wrapped(tests_placed(aims[0].placing, [odds]))
    if len(aims) > 1:
        brief = ("mean_emp_hits", "mean_hull_lost", "destroyed", "no_fire_control", "no_screen", "no_thrust")
        figures = [name for name in telling([(target, odds)]) if name in brief]
        steps = zip(aims, in_turn, strict=True)
        rows = [[aim.ship.name, *(shown(name, so_far) for name in figures)] for aim, so_far in steps]
        lines += ["", *columns([["After", *map(FIGURES.__getitem__, figures)], *rows], "<" + ">" * len(figures))]
    if any(aim.weapons for aim in aims):
        lines += _outcome(target, odds)
    return "\n".join([*lines, *_options(options)])


def salvo_report(
    target: Ship,
    threats: Sequence[tuple[Salvo, Sequence[str]]],
    arc: str,
    hits: Spread,
    odds: Odds,
    options: Options,
    dust: bool,
) -> str:
    lines = []
    alike = Counter((salvo.munition.noun, _about(salvo, target), _tally(weapons)) for salvo, weapons in threats)
    for (noun, about, weapons), number in alike.items():
        against = f"{'each ' if number > 1 else ''}against {weapons or 'no point defence'}"
        lines += _wrapped(f"{count(number, noun)}{about} on {target.name}, {against}.")
    bolts = {salvo.munition.flight == STAYS for salvo, _ in threats}
    if not target.shrouded and any(mount.must_bear for mount in target.blueprint.defences):
        lines.append(f"The attack comes from its arc {arc}.")
    if len(bolts) > 1:
        lines.append("No missile lies in the blast of a bolt, which would destroy it.")
    if dust:
        lines.append("The dust is one level of screen more, up to 2, against plasma bolts only (TER-8).")
    title = "Hits and strength" if len(bolts) > 1 else "Strength left" if True in bolts else "Missile hits"
    lines += [*_before(target), "", *_histogram(title, hits), *_outcome(target, odds)]
    return "\n".join([*lines, *_options(options)])


def _about(salvo: Salvo, target: Ship) -> str:
    if salvo.munition.knocks_out_on:
        return f" (for the {sort_of(target.systems[salvo.pick])})"
    return "" if salvo.munition.strength else f" of strength {salvo.count}"


def boarding_report(boarders: str, target: str, odds: BoardingOdds, marines: tuple[int, int], options: Options) -> str:
    who = f"{boarders} boards {target}" if boarders else "Boarding"
    ours, theirs = (f" ({parties} from marines)" if parties else "" for parties in marines)
    lines = [*_wrapped(f"{who} with {count(odds.attackers, 'factor')}{ours} against {odds.defenders}{theirs}."), ""]
    lines += columns([["Captured", _chance(odds.captured)], ["Beaten off", _chance(odds.repelled)]], "<>")
    left = [(factors, chance) for factors, chance in enumerate(odds.boarders_left) if factors and chance >= TAIL]
    if left:
        rows = [[count(factors, "factor"), _chance(chance)] for factors, chance in reversed(left)]
        lines += ["", *columns([["Captured, with left", "chance"], *rows], "<>")]
    return "\n".join([*lines, *_options(options)])


def comparison(labels: Sequence[str], choices: Sequence[tuple[Sequence[Aim], Odds, Options]]) -> str:
    lines = []
    for letter, label, (aims, odds, options) in zip(ascii_uppercase, labels, choices, strict=False):
        lines.append(f"{letter}: {label}")
        about = standing(aims[0].target), tests_placed(aims[0].placing, [odds])
        for line in [*map(str, aims), *about, *_options(options)[1:]]:
            lines += _wrapped(f"   {line.strip()}")
    rows = [
        [capital(FIGURES[name]), *(shown(name, odds) for _, odds, _ in choices)]
        for name in telling((aims[0].target, odds) for aims, odds, _ in choices)
    ]
    table = columns([["", *ascii_uppercase[: len(choices)]], *rows], "<" + ">" * len(choices))
    return "\n".join([*lines, "", *table, "", AFLOAT])


def range_figures(target: Ship, arcs: Mapping[str, Sequence[Odds]]) -> list[str]:
    """The few figures worth a map of their own: those that are somewhere more than negligible."""
    everywhere = [odds for by_band in arcs.values() for odds in by_band]
    news = telling((target, odds) for odds in everywhere)
    wanted = ["mean_hull_lost", "mean_emp_hits", "mean_tests", "no_fire_control", "destroyed"]
    if len(target.plating.plates) > 1:
        # A shell takes most of what is thrown at it.
        wanted.insert(0, "mean_armour_lost")
    notable = [name for name in wanted if name in news and max(getattr(odds, name) for odds in everywhere) >= 0.005]
    return notable or ["mean_hull_lost"]


def range_report(
    ships: Sequence[Ship],
    target: Ship,
    bands: Sequence[float],
    arcs: Mapping[str, Sequence[Odds]],
    options: Options,
    placing: Placing,
    dusty: Sequence[Ship],
) -> str:
    lines = [*_wrapped(f"{names(ships)} fires at {target.name}."), *_before(target), *_wrapped(through_dust(dusty))]
    lines += _wrapped(tests_placed(placing, chain(*arcs.values())))
    for name in range_figures(target, arcs):
        rows = [
            [f"{near:g} to {far:g} mu", *(shown(name, odds[band]) for odds in arcs.values())]
            for band, (near, far) in enumerate(pairwise([0, *bands]))
        ]
        lines += ["", *columns([[f"{capital(FIGURES[name]):<16}", *(f"{arc:>7}" for arc in arcs)], *rows], "<>>>>>>")]
    return "\n".join([*lines, *_options(options)])


def _outcome(target: Ship, odds: Odds) -> list[str]:
    lines = []
    spreads = {"EMP hits": odds.emp_hits, "Tests": odds.tests, "Hull lost": odds.hull_lost}
    for title, spread in spreads.items():
        if mean(spread):
            lines += ["", *_histogram(title, spread)]
    for name, spread in odds.motion.items():
        # A ship that is destroyed is slowed by nothing.
        lines += ["", *_histogram(capital(name.replace("_", " ")), (spread[0] + odds.destroyed, *spread[1:]))]
    ends = target.blueprint.row_ends[:-1]
    rows = [
        [f"Completes row {row} ({count(end - target.damage, 'box', 'boxes')})", _chance(chance)]
        for row, (end, chance) in enumerate(zip(ends, odds.thresholds, strict=True), 1)
        if chance and end < target.blueprint.boxes
    ]
    figures = [
        name for name in telling([(target, odds)]) if name not in ("mean_emp_hits", "mean_tests", "mean_hull_lost")
    ]
    told = [[capital(FIGURES[name]), shown(name, odds)] for name in figures]
    armour = figures.count("mean_armour_lost")
    lines += ["", *columns([*told[:armour], *rows, *told[armour:]], "<>")]
    systems = [
        [capital(each.label), str(each.working), _chance(each.any_lost), _chance(each.none_left)]
        for kind, each in odds.systems.items()
        if each.any_lost and kind != "drive"
    ]
    if systems:
        lines += ["", *columns([["Systems", "working", "loses any", "loses all"], *systems], "<>>>")]
    return [*lines, "", AFLOAT]


def _histogram(title: str, spread: Spread) -> list[str]:
    at_least = [sum(spread[amount:]) for amount in range(len(spread))]
    last = max(amount for amount, chance in enumerate(at_least) if chance >= TAIL)
    first = min(amount for amount in range(last + 1) if sum(spread[: amount + 1]) >= TAIL or amount == last)
    step = (last - first) // MOST_BARS + 1
    starts = [0, *range(first + step, last + 1, step)]
    bars = [(low, high - 1, sum(spread[low:high])) for low, high in pairwise([*starts, len(spread)])]
    tallest = max(chance for _, _, chance in bars)
    rows = [[title, "chance", "at least", f"mean {mean(spread):.2f}"]]
    for low, high, chance in bars:
        amounts = f"{low}-{high}" if high < len(spread) - 1 else f"{low}+"
        label = amounts if any(spread[low + 1 : high + 1]) else str(low)
        bar = "#" * round(BAR * chance / tallest)
        rows.append([label, _chance(chance), _chance(at_least[low]) if low else "", bar])
    return columns(rows, ">>><")


def _chance(chance: float) -> str:
    return percent(chance) if chance else "-"


def _tally(sorts: Iterable[str]) -> str:
    return series(f"{number} x {sort}" for sort, number in Counter(sorts).items())


def _before(target: Ship) -> list[str]:
    return _wrapped(standing(target))


def warned(report: str, warnings: Sequence[str]) -> str:
    return "\n".join([report, "", *(line for each in warnings for line in _wrapped(each))]) if warnings else report


def _options(options: Options) -> list[str]:
    return ["", f"Options: {options}."] if options.changes() else []


def _wrapped(line: str) -> list[str]:
    return wrap(line, WIDTH, subsequent_indent=" " * (len(line) - len(line.lstrip()) + 2))
