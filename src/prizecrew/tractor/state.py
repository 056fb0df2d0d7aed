"""How an encounter stands, and what has happened in it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import NonNegativeInt

from prizecrew.errors import IllegalError
from prizecrew.tractor import rules
from prizecrew.tractor.notation import Beams, Size, find
from prizecrew.tractor.rules import Grip
from prizecrew.tractor.ships import Attacker, Power, Scenario, Ship, Sized, Target

Status = Literal["free", "snared", "deactivated", "escaped"]
# Who has yet to act in the present round: one ship, both in a known order, or both with their cards undrawn.
Turn = Literal["attacker", "target", "attacker first", "target first", "cards"]
GM = "the GM"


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

    def held(self, hold: Hold) -> tuple[Hold, ...]:
        """The holds with one more, of which each attacker keeps its strongest."""
        own = [other for other in self.holds if other.attacker == hold.attacker]
        strongest = max([*own, hold], key=lambda each: each.grip.penalty)
        return (*(other for other in self.holds if other not in own), strongest)


@dataclass
class State:
    """A snapshot. Ships are kept by name, as they now are: the GM may have changed them."""

    round: int
    attackers: dict[str, Attacker]
    targets: dict[str, Target]
    standings: dict[str, Standing]
    bennies: dict[str, NonNegativeInt]
    discards: tuple[str, ...] = ()
    cards: dict[str, str] = field(default_factory=dict)
    over: bool = False

    def copy(self) -> "State":
        tables: dict[str, Any] = {name: dict(value) for name, value in vars(self).items() if isinstance(value, dict)}
        return replace(self, **tables)

    @property
    def ships(self) -> dict[str, Ship]:
        return {**self.attackers, **self.targets}

    def attacker(self, given: object = None) -> Attacker:
        return self.attackers[_named("attacker", given, list(self.attackers))]

    def target(self, given: object = None) -> Target:
        return self.targets[_named("target", given, list(self.targets))]

    def change(self, name: str, **changes: Any) -> Standing:
        self.standings[name] = replace(self.standings[name], **changes)
        return self.standings[name]

    def set_free(self, name: str) -> None:
        """TB-22: the drain stays. Only something unresisting stays in tow (TB-41)."""
        towed_by = self.standings[name].towed_by if self.targets[name].unresisting else None
        self.change(name, status="free", holds=(), towed_by=towed_by)

    def ready(self, attacker: str, target: str, fired: list[tuple[Beams, str]]) -> Beams:
        """The cannons, largest first, that may yet fire on a target (TB-44). None that holds another ship (A-21)."""
        cannons: Counter[Size] = Counter(self.attackers[attacker].beams)
        cannons.subtract(size for group, _ in fired for size in group)
        for name, standing in self.standings.items():
            for hold in standing.holds if name != target else ():
                if hold.attacker == attacker and not any(at == name and hold.cannon in group for group, at in fired):
                    cannons[hold.cannon] -= 1
        return tuple(cannons.elements())


def _named(what: str, given: object, names: list[str]) -> str:
    if given:
        return names[find(what, given, names)]
    if len(names) > 1:
        raise IllegalError(f"say which {what}: {' or '.join(names)}")
    return names[0]


def starting_standing(target: Target, attackers: tuple[Attacker, ...]) -> Standing:
    """A ship that starts snared is in the largest beam of the first attacker able to hold it."""
    standing = Standing(target.power, "free", target.drain, rerouted=target.rerouted)
    if not target.power:
        return replace(standing, status="deactivated")
    if not target.snared:
        return standing
    able = (attacker for attacker in attackers if not attacker.civilian and attacker.beams[0] >= target.size)
    holder = next(able, attackers[0])
    rules.check_military(holder)
    grip = rules.build_attack(holder.beams[:1], target).grip
    if target.snare_penalty is not None:
        steps = min(grip.steps, abs(target.snare_penalty))
        grip = Grip(steps, abs(target.snare_penalty) - steps)
    return replace(standing, status="snared", holds=(Hold(holder.name, holder.beams[0], grip),))


def starting_state(scenario: Scenario) -> State:
    crew: dict[str, Any] = {}
    for ship in (*scenario.attackers, *scenario.targets):
        for post, member in ship.crew.items():
            if member.bennies is not None or ship.who(post) not in crew:
                crew[ship.who(post)] = member
    players = sum(member.player for member in crew.values()) if scenario.players is None else scenario.players
    return State(
        scenario.first_round,
        {attacker.name: attacker for attacker in scenario.attackers},
        {target.name: target for target in scenario.targets},
        {target.name: starting_standing(target, scenario.attackers) for target in scenario.targets},
        {name: member.starting_bennies for name, member in crew.items()} | {GM: players},  # TB-54
    )
