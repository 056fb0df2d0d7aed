"""Adding, removing and changing ships in mid-scene (S-7, S-8)."""

from dataclasses import replace
from typing import Any

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, unknown
from prizecrew.tractor import holds, rules
from prizecrew.tractor.model import field_name, tidy_keys
from prizecrew.tractor.notation import beams_text
from prizecrew.tractor.options import Options
from prizecrew.tractor.scenario import check_count, with_side
from prizecrew.tractor.ships import POSTS, Crew, Ship, check_actions
from prizecrew.tractor.state import NO_TOW, UNTOUCHED, Event, State, named

# Play decides these.
FIXED = {"snared", "snared_by", "snare_penalty"}
# With no ship named, one of these settings is for a ship with beams, and most others for one with Power.
OF_BEAMS = {"beams", "civilian", "beam_draw", "gunner", "goal", "plan", "range"}
OF_ANY = {"name", "side", "party", "notes", "agility", "level_headed", "quick"}


def check_ship(ship: Ship, options: Options) -> None:
    check_actions(ship, options)
    for group in ship.plan:
        rules.check_group(group)


def _check_free(state: State, name: str, but: str = "") -> None:
    for other in state.ships:
        if other.casefold() == name.casefold() and other != but:
            if other in state.progress.left:
                raise AmbiguousError(f"{other} left this round; undo that, wait a round, or use another name")
            raise AmbiguousError(f"a ship is already named {quoted(other)}; give this one a name of its own")


def add(state: State, options: Options, ship: Ship) -> list[Event]:
    """S-7: once the cards are dealt, it acts last."""
    check_count(len(state.present) + 1)
    _check_free(state, ship.name)
    check_ship(ship, options)
    ship = state.enter(with_side(ship), options)
    if ship.snared and ship.output:
        state.start_snared(ship.name)
    progress, text = state.progress, f"{ship.name} joins the scene, on the side {ship.side!r}"
    if all(state.hostile(ship.name, other) for other in state.present if other != ship.name):
        text += ", as an enemy of every other ship"
    if progress.begun and not progress.recovered and (state.round > 1 or ship.side == state.opener):
        progress.to_act.append(ship.name)
        text += ", and acts last this round"
    return [Event(state.round, "add", ship.name, f"{text}.", "S-7")]


def remove(state: State, name: str) -> list[Event]:
    if len(state.present) == 1:
        raise IllegalError(f"{name} is the only ship left; end the encounter instead")
    _leave(state, name)
    return [Event(state.round, "remove", name, f"{name} is removed from the scene.", "S-7")]


def _leave(state: State, name: str) -> None:
    state.progress.left.add(name)
    state.cards.pop(name, None)
    if name in state.standings:
        state.change(name, status="escaped", holds=(), **NO_TOW)


def set_one(state: State, options: Options, ship: str | None, setting: str, value: Any) -> list[Event]:
    """A setting of a ship, such as "recovery", or of one of its crew, such as "pilot.wounds"."""
    key, _, detail = map(field_name, setting.partition("."))
    _check_setting(key)
    likely = state.present if key in OF_ANY else state.attackers if key in OF_BEAMS else state.targets
    chosen = state.ship(ship or named("ship", None, likely or state.present))
    return edit(state, options, chosen.name, {setting: value}, f"{key} {detail} is now {value}" if detail else "")


def _check_setting(key: str) -> None:
    if key not in Ship.model_fields:
        raise unknown("setting", key, sorted({*Ship.model_fields, *(f"pilot.{each}" for each in Crew.model_fields)}))


def _whole_fields(ship: Ship, fields: dict[str, Any]) -> dict[str, Any]:
    """With each setting such as "pilot.wounds" made a change to the whole post."""
    changes = {key: value for key, value in fields.items() if "." not in key}
    for setting in (key for key in fields if "." in key):
        post, _, detail = map(field_name, setting.partition("."))
        _check_setting(post)
        crewed = ship.but(**{each: changes[each] for each in POSTS if changes.get(each) not in (None, "none")})
        changes |= _crew_change(crewed, post, detail, fields[setting])
    return changes


def _crew_change(ship: Ship, post: str, detail: str, value: Any) -> dict[str, Crew]:
    if not isinstance(member := getattr(ship, post), Crew):
        raise MalformedError(f"{ship.name} has no {post} whose {detail} could be set")
    # Wounds follow a person to each post that they fill.
    posts = [each for each in ship.crew if detail == "wounds" and member.name and ship.who(each) == member.name]
    return {each: ship.member(each).but(**{detail: value}) for each in posts or [post]}


def edit(state: State, options: Options, name: str, fields: dict[str, Any], told: str = "") -> list[Event]:
    """Any of a ship's fields at once. None, or "none" where that can be meant, gives a field its default."""
    old = state.ships[name]
    changes = _whole_fields(old, tidy_keys(fields))
    said = [key for key in changes if key not in ("plant", "drain")]
    if not changes:
        raise MalformedError(f"nothing about {name} is changed")
    if fixed := FIXED & changes.keys():
        raise IllegalError(f"{min(fixed)} cannot be set in mid-encounter; a hit snares a ship, and 'release' frees it")
    for key, value in changes.items():
        field = Ship.model_fields.get(key)
        if field and (value is None or (field.default is None and str(value).strip().lower() == "none")):
            changes[key] = field.default
    if "beams" in changes:
        changes.setdefault("plan", ())
    # The figures of its standing are checked apart, since a drain may now pass its Power.
    standing = Ship.read({"size": "small", "power": 1000} | {key: changes[key] for key in changes.keys() & UNTOUCHED})
    ship = with_side(old.but(**changes | UNTOUCHED))
    if old.power is not None and ship.power is None:
        raise IllegalError(f"{name} cannot be left with no figure for Power; set it to 0, or remove the ship")
    if ship.power is None and changes.keys() & UNTOUCHED:
        raise IllegalError(f"{name} has no Power of its own yet; set its size and power")
    check_ship(ship, options)
    if ship.name != name:
        _rename(state, name, ship.name)
    ship = state.enter(ship, options)
    for post, member in ship.crew.items():
        was = old.member(post)
        for now, before in ((member.bennies, was.bennies), (member.bennies_left, was.bennies_left)):
            if now is not None and now != before:
                state.bennies[ship.who(post)] = now
    if "range" in changes:
        for other in state.present:
            if state.hostile(ship.name, other):
                state.set_band(ship.name, other, ship.range)
    told = told or "; ".join(_now(key, getattr(standing if key in UNTOUCHED else ship, key)) for key in said)
    events = [Event(state.round, "set", ship.name, f"{name}: {told}.")] if told else []
    events += _new_standing(
        state, options, old, ship, {key: getattr(standing, key) for key in changes.keys() & UNTOUCHED}
    )
    return events + (_regrip(state, ship) if ship.beams != old.beams else [])


def _now(key: str, value: Any) -> str:
    if key in ("beams", "plan"):
        value = " / ".join(map(beams_text, [value] if key == "beams" else value))
    elif key == "services":
        value = ", ".join(f"{service.name}: {service.power}" for service in value)
    elif isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, Crew):
        value = value.in_full()
    shown = "none" if value in (None, "") else f"{value:g}" if isinstance(value, float) else value
    return f"{key.replace('_', ' ')} {'are' if key in ('beams', 'services', 'wounds', 'notes') else 'is'} now {shown}"


def _new_standing(state: State, options: Options, old: Ship, ship: Ship, changes: dict[str, Any]) -> list[Event]:
    """A new `power` is that of an undamaged Power Plant."""
    name, events = ship.name, []
    if name not in state.standings or state.status(name) == "escaped":
        return []
    if "rerouted" in changes:
        state.change(name, rerouted=changes["rerouted"])
    if "plant" in changes or old.power not in (None, ship.power):
        plant = changes.get("plant")
        events += set_plant(state, options, name, ship.output if plant is None else plant)
    if "drain" in changes:
        events += add_drain(state, options, name, changes["drain"] - state.standings[name].drain)
    return events


def _rename(state: State, old: str, new: str) -> None:
    """The ship leaves under one name, and has its place again under the other."""
    _check_free(state, new, but=old)
    ship, progress = state.ships[old], state.progress

    def renamed(name: Any) -> Any:
        return new if name == old else name

    people = {ship.who(post): f"{new}'s {post}" for post in POSTS if not ship.member(post).name}
    for table in (state.ships, state.standings, state.cards, state.ranges, progress.fired, progress.bennies_spent):
        _beside(table, {old: new})
    _beside(state.bennies, people)
    state.shaken = tuple(people.get(who, who) for who in state.shaken)
    progress.reeling = {people.get(who, who) for who in progress.reeling}
    for name, standing in state.standings.items():
        held = tuple(replace(hold, attacker=renamed(hold.attacker)) for hold in standing.holds)
        state.change(name, holds=held, towed_by=renamed(standing.towed_by))
    state.ranges = {one: {renamed(other): band for other, band in it.items()} for one, it in state.ranges.items()}
    progress.fired = {by: tuple((group, renamed(at)) for group, at in it) for by, it in progress.fired.items()}
    progress.done |= {(new, part) for name, part in progress.done if name == old}
    for order in (progress.to_act, progress.holding):
        if old in order:
            order.insert(order.index(old) + 1, new)
    _leave(state, old)


def _beside(table: dict[str, Any], copies: dict[str, str]) -> None:
    """Each of these keys is followed by its copy, so that the order of the rest is kept."""
    entries = [(name, value) for key, value in table.items() for name in dict.fromkeys((key, copies.get(key, key)))]
    table.clear()
    table.update(entries)


def _regrip(state: State, ship: Ship) -> list[Event]:
    """S-5: a hold or a tow ends with the loss of the cannon that made it."""
    cannons, events = list(ship.beams), []
    for name, standing in state.standings.items():
        if (cannon := standing.cannon_of(ship.name)) in cannons:
            cannons.remove(cannon)
        elif cannon or (ship.name in standing.holders and not ship.beams):
            text = f"{ship.name} has lost the beam that was on {name}: {holds.let_go(state, name, [ship.name])}."
            events.append(Event(state.round, "release", name, text, "S-5"))
    return events


def set_plant(state: State, options: Options, name: str, power: int) -> list[Event]:
    """TB-7, A-20: the drain stays, and TB-10 is tested at once."""
    before = state.standings[name]
    failed = not power or rules.least_to_deactivate(power, before.drain, before.this_round, options) <= 0
    text = f"{name}'s Power Plant now gives {power}, not {before.power}"
    if failed or not before.running:
        state.change(name, power=power, drain=power, status="deactivated")
        text += ": the ship is deactivated."
    else:
        text += f": {state.change(name, power=power, drain=min(power, before.drain)).available} Power available."
    return [Event(state.round, "plant", name, text, "TB-7", {"power": power})]


def add_drain(state: State, options: Options, name: str, amount: int) -> list[Event]:
    """S-8: another weapon's drain can deactivate, but it neither snares nor holds. Less than 0 gives Power back."""
    before = state.standings[name]
    if not before.running:
        raise IllegalError(f"{name} is deactivated; it restarts once let go, or on a separate source (TB-11, TB-12)")
    drain = max(0, min(before.power, before.drain + amount))
    this_round = 0 if state.progress.recovered else max(0, before.this_round + amount)
    now = state.change(name, drain=drain, this_round=this_round)
    change = f"loses {amount} Power to something else" if amount >= 0 else f"gets {before.drain - drain} Power back"
    text, facts = f"{name} {change}: {now.available} of its {now.power} Power available.", {"available": now.available}
    events = [Event(state.round, "other drain", name, text, "S-8", facts | {"damage": amount})]
    if amount >= rules.least_to_deactivate(before.power, before.drain, before.this_round, options):
        text = f"The damage passes its {now.power} Power: {name} is deactivated."
        events += [Event(state.round, "deactivated", name, text, "TB-10"), *holds.deactivate(state, name)]
    return events
