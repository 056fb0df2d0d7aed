"""How an encounter stands, and what has happened in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, NonNegativeInt

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.tractor import rules
from prizecrew.tractor.notation import Beams, Size, find
from prizecrew.tractor.options import Options
from prizecrew.tractor.rules import BANDS, Band, Grip
from prizecrew.tractor.scenario import ATTACKERS, Scenario, same_side
from prizecrew.tractor.ships import POSTS, Crew, Power, Ship, Sized

Status = Literal["free", "snared", "deactivated", "escaped"]
# Who has yet to act in the present round: one ship, both in a known order, or both with their cards undrawn.
Turn = Literal["attacker", "target", "attacker first", "target first", "cards"]
# A ship's attacks so far this turn: each group, with its target.
Fired = tuple[tuple[Beams, str], ...]
GM = "the GM"
NO_TOW: dict[str, Any] = {"towed_by": None, "tow_cannon": None}
# The fields that start a ship part-way through. In play, its standing has these facts.
UNTOUCHED = {"plant": None, "drain": 0, "rerouted": False, "snared": False, "snared_by": None, "snare_penalty": None}


@dataclass(frozen=True)
class Event:
    """Something that happened, with the sentence that told of it: an old log reads the same in every release."""

    round: int
    kind: str
    ship: str | None
    text: str
    rule: str = ""
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Hold:
    """An attacker's beam on a ship."""

    attacker: str
    cannon: Sized
    grip: Grip


@dataclass(frozen=True)
class Standing:
    """A target's condition. `power` is its present maximum, and `this_round` the damage taken since recovery."""

    power: Power
    status: Status = "free"
    drain: Power = 0
    this_round: int = 0
    rerouted: bool = False
    holds: tuple[Hold, ...] = ()
    towed_by: str | None = None
    # A tow that the first release saved took up no cannon.
    tow_cannon: Sized | None = None

    @property
    def available(self) -> int:
        return self.power - self.drain

    @property
    def running(self) -> bool:
        """Present, and with its Power Plant on."""
        return self.status in ("free", "snared")

    @property
    def grip(self) -> Grip:
        """TB-44, step 6: the worst of the beams that hold it."""
        return max((hold.grip for hold in self.holds), key=lambda grip: grip.penalty, default=Grip())

    @property
    def holders(self) -> list[str]:
        """Every ship that holds or tows it."""
        return list(dict.fromkeys([*(hold.attacker for hold in self.holds), *filter(None, [self.towed_by])]))

    def cannon_of(self, attacker: str) -> Size | None:
        """S-6: the one cannon with which that ship holds or tows this."""
        for hold in self.holds:
            if hold.attacker == attacker:
                return hold.cannon
        return self.tow_cannon if self.towed_by == attacker else None

    def held(self, hold: Hold) -> tuple[Hold, ...]:
        """The holds with one more, of which each attacker keeps its strongest."""
        own = [other for other in self.holds if other.attacker == hold.attacker]
        strongest = max([*own, hold], key=lambda each: each.grip.penalty)
        return (*(other for other in self.holds if other not in own), strongest)


@dataclass
class Progress:
    """How far the round has got. It is never saved, since a round is played again from its start."""

    # The ship whose turn it is, then the others in order.
    to_act: list[str] = field(default_factory=list)
    holding: list[str] = field(default_factory=list)
    fired: dict[str, Fired] = field(default_factory=dict)
    # Each ship's finished parts of its turn: "rally", "guns" and "helm".
    done: set[tuple[str, str]] = field(default_factory=set)
    # People who are no longer Shaken, but lose this turn.
    reeling: set[str] = field(default_factory=set)
    # Ships that were removed. Their figures stay until the round ends, for whatever was waiting on them.
    left: set[str] = field(default_factory=set)
    bennies_spent: dict[str, int] = field(default_factory=dict)
    begun: bool = False
    recovered: bool = False


Copied = TypeVar("Copied", "State", Progress)


def _copied(original: Copied) -> Copied:
    parts: dict[str, Any] = {
        name: it.copy() if type(it) in (dict, list, set) else it for name, it in vars(original).items()
    }
    return type(original)(**parts)


@dataclass
class State:
    """A snapshot. Ships are kept by name, as they now are: the GM may have changed them.

    Those with Power have `standings`. `ranges` has each pair whose range has changed, under both names.
    """

    round: int
    ships: dict[str, Ship]
    standings: dict[str, Standing]
    bennies: dict[str, NonNegativeInt]
    opener: str = ATTACKERS
    ranges: dict[str, dict[str, Band]] = field(default_factory=dict)
    shaken: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    cards: dict[str, str] = field(default_factory=dict)
    over: bool = False
    progress: Annotated[Progress, Field(exclude=True)] = field(default_factory=Progress)

    def copy(self) -> "State":
        copy = _copied(self)
        copy.progress = _copied(self.progress)
        return copy

    @property
    def present(self) -> dict[str, Ship]:
        return {name: ship for name, ship in self.ships.items() if name not in self.progress.left}

    @property
    def attackers(self) -> dict[str, Ship]:
        return {name: ship for name, ship in self.present.items() if ship.beams}

    @property
    def targets(self) -> dict[str, Ship]:
        return {name: ship for name, ship in self.present.items() if name in self.standings}

    def ship(self, given: object = None) -> Ship:
        return self.ships[named("ship", given, self.present)]

    def attacker(self, given: object = None) -> Ship:
        return self._among("attacker", given, self.attackers, "has no beams")

    def target(self, given: object = None) -> Ship:
        return self._among("target", given, self.targets, "has no Power of its own yet; set its size and power")

    def _among(self, what: str, given: object, some: dict[str, Ship], lack: str) -> Ship:
        try:
            return some[named(what, given, some)]
        except MalformedError:
            raise IllegalError(f"{self.ship(given).name} {lack}") from None

    def status(self, name: str) -> Status:
        """A ship with no Power of its own is always free. One that was removed is as gone as one that escaped."""
        if name in self.progress.left:
            return "escaped"
        return self.standings[name].status if name in self.standings else "free"

    def running(self, name: str) -> bool:
        return self.status(name) in ("free", "snared")

    def hostile(self, one: str, other: str) -> bool:
        """S-1."""
        return self.ships[one].side != self.ships[other].side

    def enemies(self, name: str) -> list[str]:
        """Those that are running."""
        side = self.ships[name].side
        return [other for other, ship in self.ships.items() if ship.side != side and self.running(other)]

    def band(self, one: str, other: str) -> Band:
        """Until it changes, the further of the two ships' own ranges."""
        if one in self.ranges and (changed := self.ranges[one].get(other)):
            return changed
        mine, theirs = self.ships[one].range, self.ships[other].range
        return mine if mine == theirs else max(mine, theirs, key=BANDS.index)

    def set_band(self, one: str, other: str, band: Band) -> None:
        for first, second in ((one, other), (other, one)):
            self.ranges[first] = self.ranges.get(first, {}) | {second: band}

    def able(self, name: str, post: str) -> bool:
        """S-9: whoever is Shaken takes no action."""
        who = self.ships[name].who(post) if self.shaken or self.progress.reeling else None
        return who not in self.shaken and who not in self.progress.reeling

    def has_power_to_fire(self, name: str) -> bool:
        """S-4."""
        return name not in self.standings or self.standings[name].available >= rules.power_to_fire(self.ships[name])

    def in_reach(self, name: str) -> list[str]:
        """The enemies that this ship's beams could drain, Power and crew permitting."""
        if not (self.ships[name].military and self.running(name)):
            return []
        return [aim for aim in self.enemies(name) if aim in self.standings and self.band(name, aim) != "beyond"]

    def change(self, name: str, **changes: Any) -> Standing:
        self.standings[name] = Standing(**vars(self.standings[name]) | changes)
        return self.standings[name]

    def set_free(self, name: str) -> None:
        """TB-22: the drain stays. Only something unresisting stays in tow (TB-41)."""
        self.change(name, status="free", holds=(), **{} if self.ships[name].unresisting else NO_TOW)

    def fired(self, name: str) -> Fired:
        return self.progress.fired.get(name, ())

    def ready(self, attacker: str, target: str, fired: Fired = ()) -> Beams:
        """The cannons, largest first, that may yet fire on a target (TB-44). None that has another ship (S-6)."""
        cannons = list(self.ships[attacker].beams)
        busy = [size for group, _ in fired for size in group]
        for name, standing in self.standings.items():
            cannon = standing.cannon_of(attacker) if name != target else None
            if cannon and not any(at == name and cannon in group for group, at in fired):
                busy.append(cannon)
        for size in busy:
            if size in cannons:
                cannons.remove(size)
        return tuple(cannons)

    def linked(self, one: str, other: str) -> bool:
        """Whether either holds or tows the other."""
        pairs = ((one, other), (other, one))
        return any(name in self.standings and by in self.standings[name].holders for name, by in pairs)

    def enter(self, ship: Ship, options: Options) -> Ship:
        """Put a new or changed ship in the scene, with its side spelt as the others spell it and its crew's Bennies."""
        sides = (other.side for other in self.ships.values() if same_side(other.side, ship.side))
        self.ships[ship.name] = ship = ship.on_side(next(sides, ship.side))
        if same_side(self.opener, ship.side):
            self.opener = str(ship.side)
        for post in (*ship.crew, *(["pilot"] if options.range_rolls else [])):
            self.bennies.setdefault(ship.who(post), ship.member(post).starting_bennies)
        if ship.power is not None and ship.name not in self.standings:
            status: Status = "free" if ship.output else "deactivated"
            self.standings[ship.name] = Standing(ship.output, status, ship.drain, rerouted=ship.rerouted)
        return ship

    def start_snared(self, name: str) -> None:
        """In the largest beam of the ship that it names, or else of the first enemy able to hold it."""
        target = self.ships[name]
        enemies = [self.ships[enemy] for enemy in self.enemies(name) if self.ships[enemy].beams]
        able = [ship for ship in enemies if ship.military and ship.beams[0] >= target.hull]
        if not enemies:
            raise IllegalError(f"{name} starts snared, but no enemy has a beam to hold it")
        holder = self.attacker(target.snared_by) if target.snared_by else (able or enemies)[0]
        if holder not in enemies:
            raise IllegalError(f"{holder.name} cannot hold {name}: only an enemy that is running can (S-1, S-5)")
        rules.check_military(holder)
        grip = rules.build_attack(holder.beams[:1], target).grip
        if target.snare_penalty is not None:
            steps = min(grip.steps, abs(target.snare_penalty))
            grip = Grip(steps, abs(target.snare_penalty) - steps)
        self.change(name, status="snared", holds=(Hold(holder.name, holder.beams[0], grip),))

    def as_it_stands(self, name: str) -> Ship:
        """The ship with its present Power and Bennies written into its fields, and in nobody's beam."""
        ship, now = self.ships[name], self.standings.get(name)
        fields: dict[str, Any] = dict(UNTOUCHED)
        if now:
            fields |= {"plant": None if now.power == ship.power else now.power, "drain": now.drain}
            fields |= {"rerouted": now.rerouted}
        for post, member in ship.crew.items():
            left, fresh = self.bennies[ship.who(post)], member.but(bennies_left=None)
            if getattr(ship, post):
                fields[post] = fresh if left == fresh.starting_bennies else member.but(bennies_left=left)
        return ship.but(**fields)

    def close_round(self) -> None:
        """Forget the round's progress, and the ships that were removed in it."""
        left, self.progress = self.progress.left, Progress()
        for name in left:
            del self.ships[name]
            self.standings.pop(name, None)
        if left:
            aboard = {GM, *(ship.who(post) for ship in self.ships.values() for post in POSTS)}
            self.bennies = {who: count for who, count in self.bennies.items() if who in aboard}
            self.shaken = tuple(who for who in self.shaken if who in aboard)
            self.ranges = {
                one: {other: band for other, band in bands.items() if other not in left}
                for one, bands in self.ranges.items()
                if one not in left
            }


def named(what: str, given: object, names: Iterable[str]) -> str:
    """With none given, the only one."""
    names = list(names)
    if given:
        return names[find(what, given, names)]
    if len(names) != 1:
        raise IllegalError(f"say which {what}: {' or '.join(names)}" if names else f"the scene has no {what}")
    return names[0]


def starting_state(scenario: Scenario) -> State:
    state = State(scenario.first_round, {}, {}, {}, scenario.opener)
    crew: dict[str, Crew] = {}
    for ship in scenario.ships:
        state.enter(ship, scenario.options)
        for post, member in ship.crew.items():
            if (member.bennies, member.bennies_left) != (None, None) or ship.who(post) not in crew:
                crew[ship.who(post)] = member
    for ship in scenario.ships:
        if ship.snared and ship.output:
            state.start_snared(ship.name)
    players = sum(member.player for member in crew.values()) if scenario.players is None else scenario.players
    state.bennies |= {who: member.starting_bennies for who, member in crew.items()} | {GM: players}  # TB-54
    return state
