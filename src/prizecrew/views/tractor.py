"""Tractor beams as plain text, which reads the same in a terminal and pasted into a chat."""

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from prizecrew.tractor.encounter import Encounter
from prizecrew.tractor.notation import beams_text, mark_text
from prizecrew.tractor.options import Options
from prizecrew.tractor.presets import Preset
from prizecrew.tractor.ships import Attacker, Target
from prizecrew.tractor.state import Event, State
from prizecrew.views.figures import columns, percent

if TYPE_CHECKING:
    from prizecrew.tractor.odds import Advice, Duel

GOALS = {
    "deactivate": "deactivated by the end of round {}",
    "snare": "left snared, its Power on, by round {}",
    "hold": "snared or deactivated as round {} ends",
    "stop-jump": "not escaped by the end of round {}",
}
# These follow from the line above them.
INDENTED = {"working", "roll", "shot", "kept", "critical", "benny", "life support"}
# Later positions less likely than this are left out of the text, though not the JSON.
WORTH_SHOWING = 0.005


def event_line(event: Event) -> str:
    indent = "  " if event.kind in INDENTED else ""
    return f"{indent}{event.text} ({event.rule})" if event.rule else f"{indent}{event.text}"


def story(events: Iterable[Event], after_round: int = 0) -> list[str]:
    """Events, with a heading for each round later than `after_round`."""
    lines = []
    for number, some in groupby(events, lambda event: event.round):
        if number > after_round:
            lines += ["", "Round 1: opening fire" if number == 1 else f"Round {number}"]
        lines += map(event_line, some)
    return lines


def options_lines(options: Options) -> list[str]:
    changed = [
        f"{name} = {str(value).lower()} ({Options.model_fields[name].title})"
        for name, value in options.changed().items()
    ]
    return [f"Options: {', '.join(changed)}"] if changed else []


def attacker_line(ship: Attacker) -> str:
    gunner = f"gunner {ship.gunner} at {ship.range} range" if ship.gunner else "no roll to hit"
    return f"{ship.name}: {beams_text(ship.beams)}; {'civilian' if ship.civilian else gunner}"


def target_line(ship: Target) -> str:
    parts = [f"{ship.size}, {ship.power} Power"]
    if ship.deflector:
        parts.append(f"{mark_text(ship.deflector)} deflector")
    if ship.handling:
        parts.append(f"Handling {ship.handling:+}")
    if ship.drive:
        parts.append("H-Space drive")
    return f"{ship.name}: {', '.join(parts)}; {'unresisting' if ship.unresisting else f'pilot {ship.pilot}'}"


def heading(encounter: Encounter) -> list[str]:
    scenario = encounter.scenario
    return [
        f"{scenario.title} (seed {encounter.seed})",
        *map(attacker_line, scenario.attackers),
        *map(target_line, scenario.targets),
        *options_lines(scenario.options),
        *encounter.notices,
    ]


def standing_lines(state: State) -> list[str]:
    lines = []
    for name, standing in state.standings.items():
        parts: list[str] = [standing.status]
        if standing.status != "escaped":
            parts.append(f"{standing.available} of {standing.power} Power")
            parts += [f"held by {hold.attacker}" for hold in standing.holds]
            if standing.towed_by:
                parts.append(f"in tow behind {standing.towed_by}")
            if standing.rerouted:
                parts.append("Ship Services off")
        lines.append(f"{name}: {', '.join(parts)}")
    return lines


def bennies_line(state: State) -> str:
    return "Bennies: " + (", ".join(f"{who} {count}" for who, count in state.bennies.items() if count) or "none")


def log(encounter: Encounter) -> str:
    return "\n".join([*heading(encounter), *story(encounter.events), "", *standing_lines(encounter.state)])


def odds_text(duel: "Duel", top: int | None = None) -> str:
    last, start = duel.first_round + duel.rounds - 1, duel.start
    shown = duel.ranked[:top]
    lines = [attacker_line(duel.attacker), target_line(duel.target), *options_lines(duel.options)]
    if start.drain or start.status != "free" or start.power != duel.target.power:
        lines.append(
            f"Starting {start.status}, with {start.available} of {start.power} Power, in round {duel.first_round}"
        )
    if duel.fired:
        lines.append(f"Already fired this turn, and again in later rounds: {', '.join(map(str, duel.fired))}")
    lines += ["", f"Goal: {GOALS[duel.attacker.goal].format(last)}", ""]
    rows = [["", "Groups", "Damage", "Goal", "Snaring hit"]]
    for place, odds in enumerate(shown, 1):
        rows.append([str(place), odds.plan.groups, str(odds.plan), percent(odds.chance), percent(odds.snaring_hit)])
    lines += columns(rows, "><<>>")
    if len(shown) < len(duel.ranked):
        lines.append(f"and {len(duel.ranked) - len(shown):,} worse plans")
    rows = [["", "Damage", "Round", "Free", "Snared", "Deactivated", "Escaped"]]
    for place, odds in enumerate(shown, 1):
        for number, outcome in enumerate(odds.rounds):
            label = ["", ""] if number else [str(place), str(odds.plan)]
            rows.append([*label, str(duel.first_round + number), *(percent(part) if part else "-" for part in outcome)])
    lines += ["", "As each round ends, firing the same plan every round:", *columns(rows, "><>>>>>")]
    if duel.rounds > 1 and len(duel.ranked) > 1:
        lines += ["", *strategy_lines(duel)]
    first = (
        "Each ship acts first half the time"
        if duel.attacker_first == 0.5
        else f"The attacker acts first {duel.attacker_first:.0%} of the time"
    )
    lines += [
        "",
        "Snaring hit: the first volley snares or deactivates, before any Piloting roll.",
        "Snared: still snared after the Piloting roll; deactivations are not included.",
        f"{first}. Bennies and Jokers are left out.",
    ]
    return "\n".join(lines)


def strategy_lines(duel: "Duel") -> list[str]:
    def position(advice: "Advice") -> str:
        grip = f" at {-advice.mode.penalty}" if advice.mode.status == "snared" else ""
        return f"{advice.mode.status}{grip}{', rerouted' if advice.mode.rerouted else ''}"

    rows = [["Round", "Target", "Its Power", "Fire"]]
    for number, advised in groupby(duel.strategy.advice, lambda advice: advice.round):
        bands = list(advised)
        if len({advice.plan for advice in bands}) == 1:
            rows.append([str(number), "any", "any", bands[0].plan.groups])
            continue
        likeliest = max(advice.reached for advice in bands)
        for advice in bands:
            if advice.reached >= min(WORTH_SHOWING, likeliest):
                power = str(advice.low) if advice.low == advice.high else f"{advice.low} to {advice.high}"
                rows.append([str(number), position(advice), power, advice.plan.groups])
    return [f"Choosing afresh as each round begins gives {percent(duel.strategy.chance)}:", *columns(rows, "><<<")]


def presets_text(presets: Iterable[Preset]) -> str:
    def fields(table: dict[str, object]) -> str:
        shown = {key: ("yes" if value else "no") if isinstance(value, bool) else value for key, value in table.items()}
        return "; ".join(f"{key.replace('_', ' ')} {value}" for key, value in shown.items()) or "nothing"

    lines = []
    for preset in presets:
        lines += [f"{preset.id} ({preset.side})", f"  published: {fields(preset.published)}"]
        lines += [f"  filled in: {fields(preset.filled)}", *([f"  {preset.note}"] if preset.note else [])]
    return "\n".join(lines)
