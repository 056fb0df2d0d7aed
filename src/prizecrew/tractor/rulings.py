"""What the game master may declare at any moment. Each returns the event that tells of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from prizecrew.errors import IllegalError, MalformedError, unknown, whole
from prizecrew.tractor import rules
from prizecrew.tractor.model import Model, field_name
from prizecrew.tractor.notation import find
from prizecrew.tractor.options import Options, Word
from prizecrew.tractor.rules import Grip
from prizecrew.tractor.ships import MAX_POWER, Attacker, Crew, Target, check_actions
from prizecrew.tractor.state import Event, Hold, State

# Changing these would rewrite how the encounter began. Power has rulings of its own.
FIXED = {"name", "beams", "size", "civilian", "power", "drain", "snared", "snare_penalty", "rerouted"}


class Ruling(Model):
    """`ship` and `by` (an attacker) may be left out where only one ship can be meant."""

    ruling: Annotated[Literal["plant", "source", "release", "tow", "set", "bennies"], Word]
    ship: str | None = None
    by: str | None = None
    setting: str = ""
    value: bool | int | float | str | None = None

    def apply(self, state: State, options: Options) -> Event:
        return RULINGS[self.ruling](self, state, options)

    def number(self, what: str, low: int, high: int) -> int:
        text = str(self.value).strip()
        return whole(what, int(text) if text.isdecimal() and len(text) < 10 else self.value, low, high)


def _present(ruling: Ruling, state: State) -> Target:
    target = state.target(ruling.ship)
    if state.standings[target.name].status == "escaped":
        raise IllegalError(f"{target.name} has jumped away")
    return target


def plant(ruling: Ruling, state: State, options: Options) -> Event:
    """TB-7, A-20: the drain stays, and TB-10 is tested at once."""
    name, power = _present(ruling, state).name, ruling.number("the new maximum Power", 0, MAX_POWER)
    before = state.standings[name]
    failed = not power or rules.least_to_deactivate(power, before.drain, before.this_round, options) <= 0
    text = f"{name}'s Power Plant now gives {power}, not {before.power}"
    if failed or not before.running:
        state.change(name, power=power, drain=power, status="deactivated")
        text += ": the ship is deactivated."
    else:
        text += f": {state.change(name, power=power, drain=min(power, before.drain)).available} Power available."
    return Event(state.round, "plant", name, text, "TB-7", {"power": power})


def source(ruling: Ruling, state: State, options: Options) -> Event:
    """TB-12, A-19."""
    name, power = _present(ruling, state).name, ruling.number("the source's Power", 1, MAX_POWER)
    if state.standings[name].running:
        raise IllegalError(f"{name} is running; a separate power source restarts a deactivated ship (TB-12)")
    state.change(name, power=power, drain=0, this_round=0, status="snared")
    if not state.standings[name].holds:
        state.set_free(name)
    text = f"{name} restarts on a separate source of {power} Power, and is {state.standings[name].status}."
    return Event(state.round, "source", name, text, "TB-12", {"power": power})


def release(ruling: Ruling, state: State, options: Options) -> Event:
    """A-6, A-8. With no attacker named, all let go."""
    name = _present(ruling, state).name
    before = state.standings[name]
    holders = {hold.attacker for hold in before.holds} | ({before.towed_by} if before.towed_by else set())
    going = holders & {state.attacker(ruling.by).name} if ruling.by else holders
    if not going:
        raise IllegalError(
            f"{state.attacker(ruling.by).name + ' is not' if ruling.by else 'no beam is'} holding {name}"
        )
    holds = tuple(hold for hold in before.holds if hold.attacker not in going)
    state.change(name, holds=holds, towed_by=None if before.towed_by in going else before.towed_by)
    if holds:
        then = "another beam still holds it"
    elif before.running:
        if before.status == "snared":
            state.set_free(name)
        then = "it is free"
    else:
        then = "it restarts at its next recovery" if before.power else "it drifts"
    return Event(state.round, "release", name, f"{name} is let go by {' and '.join(sorted(going))}: {then}.", "A-6")


def tow(ruling: Ruling, state: State, options: Options) -> Event:
    """TB-1, TB-41. A military beam that tows a deactivated ship also keeps it from restarting (TB-11)."""
    target, attacker = _present(ruling, state), state.attacker(ruling.by)
    standing = state.standings[target.name]
    rules.check_size(attacker.beams[0], target)
    if standing.status == "free" and not target.unresisting:
        raise IllegalError(f"{target.name} is free; only a snared, deactivated or unresisting ship is towed (TB-41)")
    cannon = max(state.ready(attacker.name, target.name, []), default=None)
    if cannon is None or cannon < target.size:
        raise IllegalError(f"every beam of {attacker.name} that is large enough holds another ship; release one first")
    if standing.status == "deactivated" and not attacker.civilian:
        standing = replace(standing, holds=standing.held(Hold(attacker.name, cannon, Grip(cannon - target.size))))
    state.change(target.name, towed_by=attacker.name, holds=standing.holds)
    return Event(state.round, "tow", target.name, f"{attacker.name} takes {target.name} in tow.", "TB-41")


def change(ruling: Ruling, state: State, options: Options) -> Event:
    """A setting of a ship, such as "recovery", or of one of its crew, such as "pilot.wounds"."""
    ships = state.ships
    setting, _, detail = map(field_name, ruling.setting.partition("."))
    having = [name for name, ship in ships.items() if setting in type(ship).model_fields]
    if setting in FIXED or detail in ("name", "bennies"):
        raise IllegalError(
            f"{ruling.setting} cannot be set in mid-encounter; 'plant' and 'bennies' change Power and Bennies"
        )
    if not having:
        known = {*Attacker.model_fields, *Target.model_fields, *(f"pilot.{name}" for name in Crew.model_fields)}
        raise unknown("setting", setting, sorted(known - FIXED))
    if not ruling.ship and len(having) > 1:
        raise IllegalError(f"say which ship: {' or '.join(having)}")
    ship = ships[list(ships)[find("ship", ruling.ship, ships)] if ruling.ship else having[0]]
    nobody = setting in ("gunner", "navigator") and str(ruling.value).lower() == "none"
    changes: dict[str, Any] = {setting: None if nobody else ruling.value}
    if detail:
        if not isinstance(member := getattr(ship, setting, None), Crew):
            raise MalformedError(f"{ship.name} has no {setting} whose {detail} could be set")
        # Wounds follow a person to each post that they fill.
        posts = [post for post in ship.crew if detail == "wounds" and member.name and ship.who(post) == member.name]
        changes = {post: getattr(ship, post).but(**{detail: ruling.value}) for post in posts or [setting]}
    ship = ship.but(**changes)
    check_actions(ship, options)
    for post, member in ship.crew.items():
        state.bennies.setdefault(ship.who(post), member.starting_bennies)
    if isinstance(ship, Attacker):
        rules.check_can_take_part(ship, state.targets.values())
        state.attackers[ship.name] = ship
    elif isinstance(ship, Target):
        state.targets[ship.name] = ship
    return Event(state.round, "set", ship.name, f"{ship.name}: {f'{setting} {detail}'.strip()} is now {ruling.value}.")


def bennies(ruling: Ruling, state: State, options: Options) -> Event:
    """Set how many Bennies someone has. `ship` names the person."""
    who = list(state.bennies)[find("person", ruling.ship, state.bennies)]
    count = state.bennies[who] = ruling.number("Bennies", 0, 99)
    return Event(state.round, "bennies", None, f"Bennies for {who}: {count}.", "TB-54")


RULINGS: dict[str, Callable[[Ruling, State, Options], Event]] = {
    "plant": plant,
    "source": source,
    "release": release,
    "tow": tow,
    "set": change,
    "bennies": bennies,
}
