"""Tractor beams as plain text, which reads the same in a terminal and pasted into a chat."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from prizecrew.tractor.encounter import Encounter
from prizecrew.tractor.holds import range_words
from prizecrew.tractor.notation import beams_text, mark_text
from prizecrew.tractor.options import Options
from prizecrew.tractor.presets import Preset
from prizecrew.tractor.scenario import without_usual_side
from prizecrew.tractor.ships import Crew, Ship
from prizecrew.tractor.state import Event, Standing, State
from prizecrew.views.words import count

GOALS = {
    "deactivate": "deactivated by the end of round {}",
    "snare": "left snared, its Power on, by round {}",
    "hold": "snared or deactivated as round {} ends",
    "stop-jump": "not escaped by the end of round {}",
}
# These follow from the line above them.
INDENTED = {"working", "roll", "shot", "kept", "critical", "benny", "life support"}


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


def about(ship: Ship, power: int | None = None, *, ranged: bool = True) -> str:
    """`power` is its present maximum. It is not `ranged` once its ranges have changed."""
    parts = []
    if ship.power is not None:
        power = ship.output if power is None else power
        hull = [f"{ship.size}, {power} Power" + ("" if power == ship.power else f" ({ship.power} undamaged)")]
        hull += [f"{mark_text(ship.deflector)} deflector"] if ship.deflector else []
        hull += [f"Handling {ship.handling:+}"] if ship.handling else []
        hull += [count(ship.wounds, "wound")] if ship.wounds else []
        hull += ["H-Space drive"] if ship.drive else []
        parts += [", ".join(hull), "unresisting" if ship.unresisting else f"pilot {ship.pilot}"]
    if ship.beams:
        gunner = f"gunner {ship.gunner}" + f" at {ship.range} range" * ranged if ship.gunner else "no roll to hit"
        parts += ["beams " * bool(parts) + beams_text(ship.beams), "civilian" if ship.civilian else gunner]
    return "; ".join(parts)


def ship_line(ship: Ship, power: int | None = None, *, ranged: bool = True) -> str:
    side = without_usual_side(ship).side
    return f"{ship.name}{f' ({side})' if side else ''}: {about(ship, power, ranged=ranged)}"


def ship_lines(state: State) -> list[str]:
    powers = {name: standing.power for name, standing in state.standings.items()}
    return [ship_line(ship, powers.get(name), ranged=name not in state.ranges) for name, ship in state.present.items()]


def heading(encounter: Encounter) -> list[str]:
    scenario = encounter.scenario
    return [
        f"{scenario.title} (seed {encounter.seed})",
        *map(ship_line, scenario.ships),
        *options_lines(scenario.options),
        *encounter.notices,
    ]


def marks(state: State, name: str) -> list[str]:
    """Whatever has befallen a ship and its crew, other than its state and Power."""
    ship, standing = state.ships[name], state.standings.get(name, Standing(0))
    if standing.status == "escaped":
        return []
    parts = [f"held by {hold.attacker}" for hold in standing.holds]
    parts += [f"in tow behind {standing.towed_by}"] if standing.towed_by else []
    parts += ["Ship Services off"] if standing.rerouted else []
    parts += [count(ship.wounds, "wound")] if ship.wounds else []
    for who, post in {ship.who(post): post for post in ship.crew}.items():
        member = ship.member(post)
        troubles = ["Shaken"] * (who in state.shaken) + [count(member.wounds, "wound")] * bool(member.wounds)
        parts += [f"{member.name or post} {' with '.join(troubles)}"] if troubles else []
    for enemy in state.enemies(name) if name in state.standings else ():
        if state.ships[enemy].beams and enemy in state.ranges.get(name, ()):
            parts.append(f"{range_words(state.band(name, enemy))} {enemy}")
    return parts


def standing_lines(state: State) -> list[str]:
    lines = []
    for name in state.present:
        standing = state.standings.get(name)
        parts: list[str] = [standing.status] if standing else []
        parts += (
            [f"{standing.available} of {standing.power} Power"] if standing and standing.status != "escaped" else []
        )
        if parts := parts + marks(state, name):
            lines.append(f"{name}: {', '.join(parts)}")
    return lines


def bennies_line(state: State) -> str:
    return "Bennies: " + (", ".join(f"{who} {count}" for who, count in state.bennies.items() if count) or "none")


def notes(encounter: Encounter) -> list[str]:
    """Each ship's own, then those made in play."""
    kept = [f"{name}: {ship.notes}" for name, ship in encounter.state.present.items() if ship.notes]
    return kept + [f"Round {event.round}. {event.text}" for event in encounter.events if event.kind == "note"]


def log(encounter: Encounter) -> str:
    return "\n".join([*heading(encounter), *story(encounter.events), "", *standing_lines(encounter.state)])


def saved_ship(ship: Ship) -> str:
    state = f"{ship.output - ship.drain} Power available; " if ship.drain else ""
    people = {ship.who(post): member for post, member in ship.crew.items()}
    wounded = "".join(f"; {who} has {count(it.wounds, 'wound')}" for who, it in people.items() if it.wounds)
    return ("The party's ship. " if ship.party else "") + f"{state}{about(ship)}{wounded}"


def saved_crew(posts: Mapping[str, Crew]) -> str:
    return "; ".join(f"{post} {member.in_full()}" for post, member in posts.items())


def presets_text(presets: Iterable[Preset]) -> str:
    def fields(table: dict[str, object]) -> str:
        shown = {key: ("yes" if value else "no") if isinstance(value, bool) else value for key, value in table.items()}
        return "; ".join(f"{key.replace('_', ' ')} {value}" for key, value in shown.items()) or "nothing"

    lines = []
    for preset in presets:
        lines += [f"{preset.id} ({preset.side})", f"  published: {fields(preset.published)}"]
        lines += [f"  filled in: {fields(preset.filled)}", *([f"  {preset.note}"] if preset.note else [])]
    return "\n".join(lines)
