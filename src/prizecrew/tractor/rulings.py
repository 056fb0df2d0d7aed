"""What the game master may declare at any moment. Each gives the events that tell of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from prizecrew.errors import IllegalError, MalformedError, whole
from prizecrew.tractor import edits, holds, rules, table_rolls
from prizecrew.tractor.model import Model
from prizecrew.tractor.notation import find
from prizecrew.tractor.options import Options, Word
from prizecrew.tractor.rules import BANDS, Grip
from prizecrew.tractor.ships import MAX_POWER, POSTS, Ship, note_text
from prizecrew.tractor.state import Event, Hold, State, named

Kind = Literal[
    "add", "remove", "set", "edit", "plant", "drain", "source", "wounds", "shaken", "unshaken",
    "release", "tow", "range", "bennies", "note", "roll",
]  # fmt: skip


class Ruling(Model):
    """`ship` and `by` may be left out where only one ship can be meant."""

    ruling: Annotated[Kind, Word]
    ship: str | None = None
    by: str | None = None
    setting: str = ""
    value: bool | int | float | str | dict[str, Any] | None = None
    # On a tow that the first release saved, which took up no cannon.
    any_cannon: bool = False

    def apply(self, state: State, options: Options) -> list[Event]:
        return [*RULINGS[self.ruling](self, state, options), *holds.drop_lapsed(state)]

    def number(self, what: str, low: int, high: int) -> int:
        text = str(self.value).strip().replace("\N{MINUS SIGN}", "-")
        is_number = len(text) < 10 and text[text.startswith(("+", "-")) :].isdecimal()
        return whole(what, int(text) if is_number else self.value, low, high)

    def table(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            raise MalformedError(f"'{self.ruling}' takes a table of a ship's fields")
        return self.value


def _present(ruling: Ruling, state: State, likely: list[str] | None = None) -> Ship:
    """With no ship named, the `likely` ones come first."""
    target = state.target(ruling.ship or (named("ship", None, likely) if likely else None))
    if state.status(target.name) == "escaped":
        raise IllegalError(f"{target.name} has got away")
    return target


def _with_status(state: State, *statuses: str) -> list[str]:
    return [name for name in state.targets if state.status(name) in statuses]


def plant(ruling: Ruling, state: State, options: Options) -> list[Event]:
    name = _present(ruling, state).name
    return edits.set_plant(state, options, name, ruling.number("the new maximum Power", 0, MAX_POWER))


def drain(ruling: Ruling, state: State, options: Options) -> list[Event]:
    name = _present(ruling, state).name
    return edits.add_drain(state, options, name, ruling.number("the Power lost", -MAX_POWER, 10 * MAX_POWER))


def source(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """TB-12, A-19."""
    name = _present(ruling, state, _with_status(state, "deactivated")).name
    power = ruling.number("the source's Power", 1, MAX_POWER)
    if state.running(name):
        raise IllegalError(f"{name} is running; a separate power source restarts a deactivated ship (TB-12)")
    state.change(name, power=power, drain=0, this_round=0, status="snared")
    if not state.standings[name].holds:
        state.set_free(name)
    text = f"{name} restarts on a separate source of {power} Power, and is {state.status(name)}."
    return [Event(state.round, "source", name, text, "TB-12", {"power": power})]


def release(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """A-6, A-8. With no attacker named, all let go."""
    by = {state.attacker(ruling.by).name} if ruling.by else set(state.ships)
    held = [name for name, standing in state.standings.items() if by.intersection(standing.holders)]
    name = _present(ruling, state, held).name if held or ruling.ship else "any ship"
    if name not in held:
        raise IllegalError(f"{min(by) + ' is not' if ruling.by else 'no beam is'} holding {name}")
    going = sorted(by.intersection(state.standings[name].holders))
    text = f"{name} is let go by {' and '.join(going)}: {holds.let_go(state, name, going)}."
    return [Event(state.round, "release", name, text, "A-6")]


def tow(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """TB-1, TB-41, S-6. An enemy's military beam that tows a deactivated ship keeps it from restarting (TB-11)."""
    towable = [name for name, ship in state.targets.items() if ship.unresisting]
    target = _present(ruling, state, [*dict.fromkeys(towable + _with_status(state, "snared", "deactivated"))])
    name, standing = target.name, state.standings[target.name]
    others = [other for other in state.attackers if other != name]
    tug = state.attacker(ruling.by or named("attacker", None, standing.holders or others))
    if tug.name == name:
        raise IllegalError(f"{name} cannot tow itself")
    rules.check_size(tug.beams[0], target)
    if standing.status == "free" and not target.unresisting:
        raise IllegalError(f"{name} is free; only a snared, deactivated or unresisting ship is towed (TB-41)")
    if state.status(tug.name) != "free":
        raise IllegalError(f"{tug.name} is {state.status(tug.name)}, so it can tow nothing (S-4)")
    if state.band(tug.name, name) == "beyond":
        raise IllegalError(f"{name} is beyond long range of {tug.name} (S-12)")
    able = [cannon for cannon in state.ready(tug.name, name) if cannon >= target.hull]
    if not able:
        raise IllegalError(
            f"every beam of {tug.name} that is large enough holds or tows another ship; release one first (S-6)"
        )
    if standing.status == "deactivated" and tug.military and state.hostile(tug.name, name):
        # The largest grips best, which matters only to a ship that has Power to restart on.
        lead = able[0] if standing.power or ruling.any_cannon else able[-1]
        standing = replace(standing, holds=standing.held(Hold(tug.name, lead, Grip(lead - target.hull))))
    cannon = None if ruling.any_cannon else standing.cannon_of(tug.name) or able[-1]
    state.change(name, towed_by=tug.name, tow_cannon=cannon, holds=standing.holds)
    return [Event(state.round, "tow", name, f"{tug.name} takes {name} in tow.", "TB-41")]


def distance(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """From one ship to the ship `by`, or else to all its enemies. Beyond long range of them all, it escapes (S-12)."""
    name = state.ship(ruling.ship).name
    others = (
        [state.ship(ruling.by).name] if ruling.by else [each for each in state.present if state.hostile(name, each)]
    )
    band = BANDS[find("range", str(ruling.value).lower().replace("beyond long", "beyond"), BANDS)]
    if name in others or not others:
        raise IllegalError(f"name another ship for {name} to be at that range from")
    for other in others:
        if band == "beyond" and state.linked(name, other):
            raise IllegalError(f"a beam joins {name} and {other}; let go before they part (S-12)")
        state.set_band(name, other, band)
    text = f"{name} is now {holds.range_words(band)} {' and '.join(others)}."
    return [Event(state.round, "range", name, text, "TB-52", {"range": band}), *holds.escape_if_clear(state, name)]


def _people(ruling: Ruling, state: State) -> list[tuple[Ship, str]]:
    """The posts meant by `setting` on a ship, by a person's name, or by a ship's name alone, which is all of them."""
    if ruling.setting:
        ship, post = state.ship(ruling.ship), POSTS[find("post", ruling.setting, POSTS)]
        if post not in (*ship.crew, "pilot"):
            raise IllegalError(f"{ship.name} has no {post}")
        return [(ship, post)]
    posts = [(ship, post) for ship in state.present.values() for post in ship.crew]
    names = dict.fromkeys([*state.present, *(name for ship, post in posts if (name := ship.member(post).name))])
    if not any(str(ruling.ship).casefold() == ship.who(post).casefold() for ship, post in posts):
        meant = named("ship or person", ruling.ship, names)
        return [(ship, post) for ship, post in posts if meant in (ship.name, ship.member(post).name)]
    return [(ship, post) for ship, post in posts if str(ruling.ship).casefold() == ship.who(post).casefold()]


def wounds(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """S-10, TB-57: how many a person or a ship now has."""
    people, count = _people(ruling, state), ruling.number("wounds", 0, 5)
    ship, post = people[0]
    if ruling.setting or not _means_ship(ruling, ship, people):
        edits.edit(state, options, ship.name, {f"{post}.wounds": count})
        who, rule, rolls = ship.who(post), "TB-57", "every trait roll"
    else:
        edits.edit(state, options, ship.name, {"wounds": count})
        who, rule, rolls = ship.name, "S-10", "Piloting"
    has = f"{count} wound{'s' * (count > 1)}: -{count} on {rolls}" if count else "no wounds"
    return [Event(state.round, "wounds", ship.name, f"{who} has {has}.", rule, {"wounds": count})]


def _means_ship(ruling: Ruling, ship: Ship, people: list[tuple[Ship, str]]) -> bool:
    return len(people) == len(ship.crew) and str(ruling.ship or "").casefold() in ship.name.casefold()


def shake(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """S-9: a person, or everyone aboard a ship."""
    people = _people(ruling, state)
    names = list(dict.fromkeys(ship.who(post) for ship, post in people))
    others, shaken = [who for who in state.shaken if who not in names], ruling.ruling == "shaken"
    state.shaken = (*others, *(names if shaken else ()))
    state.progress.reeling -= set(names)
    who = names[0] if len(names) == 1 else f"Everyone aboard {people[0][0].name}"
    return [Event(state.round, ruling.ruling, people[0][0].name, f"{who} is {'' if shaken else 'not '}Shaken.", "S-9")]


def bennies(ruling: Ruling, state: State, options: Options) -> list[Event]:
    """Set how many Bennies someone has. `ship` names the person."""
    who = list(state.bennies)[find("person", ruling.ship, state.bennies)]
    count = state.bennies[who] = ruling.number("Bennies", 0, 99)
    return [Event(state.round, "bennies", None, f"Bennies for {who}: {count}.", "TB-54")]


def note(ruling: Ruling, state: State, options: Options) -> list[Event]:
    if not (text := note_text("" if ruling.value is None else str(ruling.value))):
        raise MalformedError("the note is empty")
    name = state.ship(ruling.ship).name if ruling.ship else None
    return [Event(state.round, "note", name, f"Note{f' on {name}' if name else ''}: {text}")]


RULINGS: dict[str, Callable[[Ruling, State, Options], list[Event]]] = {
    "add": lambda ruling, state, options: edits.add(state, options, Ship.read(ruling.table())),
    "remove": lambda ruling, state, options: edits.remove(state, state.ship(ruling.ship).name),
    "set": lambda ruling, state, options: edits.set_one(state, options, ruling.ship, ruling.setting, ruling.value),
    "edit": lambda ruling, state, options: edits.edit(state, options, state.ship(ruling.ship).name, ruling.table()),
    "plant": plant,
    "drain": drain,
    "source": source,
    "wounds": wounds,
    "shaken": shake,
    "unshaken": shake,
    "release": release,
    "tow": tow,
    "range": distance,
    "bennies": bennies,
    "note": note,
    "roll": lambda ruling, state, options: [table_rolls.told(state, ruling.setting, ruling.value)],
}
