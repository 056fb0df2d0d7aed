"""How a beam comes to let go: by choice, or because its ship can hold on no longer (A-6, A-8, S-5)."""

from collections.abc import Collection

from prizecrew.tractor.state import NO_TOW, Event, State


def let_go(state: State, name: str, going: Collection[str]) -> str:
    """These ships' beams leave this one. Says what becomes of it."""
    before = state.standings[name]
    holds = tuple(hold for hold in before.holds if hold.attacker not in going)
    state.change(name, holds=holds, **NO_TOW if before.towed_by in going else {})
    if holds:
        return "another beam still holds it"
    if before.status == "snared":
        state.set_free(name)
    if before.running:
        return "it is free"
    return "it restarts at its next recovery" if before.power else "it drifts"


def drop_lapsed(state: State) -> list[Event]:
    """S-5, S-6: end each hold and tow that its ship can no longer keep up."""
    events = []
    for name, standing in state.standings.items():
        for holder in standing.holders if standing.holds or standing.towed_by else ():
            if cause := _lapse(state, holder, name):
                text = f"{holder} {cause}, so its beam leaves {name}: {let_go(state, name, [holder])}."
                events.append(Event(state.round, "release", name, text, "S-5"))
        if (tug := state.standings[name].towed_by) and state.status(tug) == "snared":
            state.change(name, **NO_TOW)
            events.append(Event(state.round, "tow ends", name, f"{tug} is snared, and stops towing {name}.", "S-4"))
    return events


def _lapse(state: State, holder: str, name: str) -> str:
    if not state.running(holder):
        return "is deactivated" if state.status(holder) == "deactivated" else "is gone"
    if any(hold.attacker == holder for hold in state.standings[name].holds):
        if not state.hostile(holder, name):
            return "is now on the same side"
        if not state.ships[holder].military:
            return "has no military beam left"
    return ""


def deactivate(state: State, name: str) -> list[Event]:
    """TB-10, TB-13. Gives what follows from it."""
    state.change(name, status="deactivated", drain=state.standings[name].power)
    backup = state.ships[name].backup
    text = "Life support runs on its backup." if backup else "It has no backup: life support fails."
    return [Event(state.round, "life support", name, text, "TB-13", {"working": backup}), *drop_lapsed(state)]


def escape(state: State, name: str, text: str, rule: str) -> list[Event]:
    state.change(name, status="escaped", **NO_TOW)
    return [Event(state.round, "escaped", name, text, rule), *drop_lapsed(state)]


def pursuers(state: State, name: str) -> list[str]:
    """The enemies whose beams this ship must get beyond."""
    return [enemy for enemy in state.enemies(name) if state.ships[enemy].military]


def escape_if_clear(state: State, name: str) -> list[Event]:
    """S-12."""
    bands = {state.band(name, enemy) for enemy in pursuers(state, name)}
    if name not in state.standings or state.status(name) != "free" or bands != {"beyond"}:
        return []
    return escape(state, name, f"{name} is beyond long range of every enemy's beams, and has escaped.", "S-12")


def range_words(band: str) -> str:
    return "beyond long range of" if band == "beyond" else f"at {band} range from"
