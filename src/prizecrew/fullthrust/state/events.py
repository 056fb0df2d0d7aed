"""What happened, as plain facts. Ships, fighter groups, salvos and systems are given by their index."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, dataclass_transform

EVENTS: dict[str, type["Event"]] = {}
_NAMES: dict[type["Event"], str] = {}


@dataclass_transform(frozen_default=True)
class Event:
    # Fields that are stored only where they differ from their defaults.
    optional: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        _NAMES[cls] = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        EVENTS[_NAMES[cls]] = cls

    def __init__(self, *values: Any, **named: Any) -> None:
        """Runs once for each sort of event, after which it has an `__init__` of its own."""
        self.shape().__init__(self, *values, **named)

    @classmethod
    @cache
    def shape(cls) -> Any:
        """The class as a dataclass. Making them all at once would slow the start of every command."""
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or else `dataclass` works one out, slowly.
        return dataclass(eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"

    @classmethod
    def name(cls) -> str:
        return _NAMES[cls]

    def to_record(self) -> dict[str, Any]:
        record = {"event": self.name(), **vars(self)}
        for key in self.optional:
            if record[key] == getattr(type(self), key):
                del record[key]
        return record

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Event":
        values = {key: tuple(value) if isinstance(value, list) else value for key, value in record.items()}
        del values["event"]
        return EVENTS[record["event"]](**values)


# The turn


class Placed(Event):
    """`how` is "deployed", "returned", "arrived" by FTL, or "entered" by an edge."""

    ship: int
    how: str
    x: float
    y: float
    course: int
    velocity: int


class TurnBegan(Event):
    turn: int


class Initiative(Event):
    faces: tuple[int, ...]
    winner: int


class OrderVoid(Event):
    ship: int
    order: str
    reason: str


class Moved(Event):
    """A cinematic ship pivots at the start of its move and again at (via_x, via_y).

    A vector ship has its own `facing`, and a `direction` in degrees to which `course` is only the nearest. In place of
    an order there may be "drifts", "spins", "under tow", "docked" or "sheers off".
    """

    optional = ("facing", "direction")

    ship: int
    order: str
    course: int
    velocity: int
    via_x: float
    via_y: float
    x: float
    y: float
    facing: int | None = None
    direction: float | None = None


class ArrivalRoll(Event):
    side: int
    group: str
    face: int
    needs: int


class ObjectiveStands(Event):
    """`state` is "met", "failed", or "held" for so many `turns` in a row."""

    side: int
    objective: int
    words: str
    state: str
    turns: int
    points: float


# Terrain, docking and towing


class TerrainLies(Event):
    """Where a feature is put, or has drifted to."""

    feature: int
    sort: str
    label: str
    x: float
    y: float
    radius: float
    drifted: bool


class Dodged(Event):
    """With no `face`, it needed no roll or had no chance."""

    ship: int
    feature: str
    needs: int
    face: int
    dodged: bool


class TerrainStruck(Event):
    """The dice that follow are those of a "field" or of "dust"."""

    ship: int
    feature: str
    sort: str
    dice: int


class LockedOn(Event):
    ship: int
    target: int
    face: int
    locked: bool


class Tied(Event):
    """`how` is one of `ship.TIE_NAMES`, "rigging again", or why the two have parted. `thrust` is the `other` ship's.

    An order to tow or dock that found no `other` has "no tow" or "no dock".
    """

    ship: int
    other: int | None
    how: str
    thrust: int


class Rolled(Event):
    """A lone die and what came of it, for rules that need no more than that."""

    ship: int
    rule: str
    what: str
    face: int
    outcome: str


CORE_EXPLODED = "its power core exploded"


class OutOfPlay(Event):
    """`status` is one of `ship.STATUS_NAMES`. It may have been taken away `by` another ship (TOW-4)."""

    optional = ("by",)

    ship: int
    status: str
    cause: str
    hull_left: int
    by: int | None = None


class Withdrew(Event):
    side: int
    mass_lost: int
    mass: int


class Ended(Event):
    winner: int | None
    holds_field: int | None
    reason: str
    # Only where they decide it.
    victory_points: tuple[float, float] | None = None
    rule: str = "SCEN-2"


# Fire and damage


class Attacked(Event):
    """`screen` may be a station's (DOCK-2), and counts the level that `dust` adds."""

    optional = ("dust",)

    ship: int
    target: int
    range: float
    arc: str
    screen: int
    dust: bool = False


class Fired(Event):
    """The dice that follow belong to these weapons. Each point on the beam table is worth `damage`.

    A `house` weapon has a table or effects of its own, and with effects its `damage` is 0.
    """

    optional = ("damage", "house")

    ship: int
    kind: str
    weapons: tuple[str, ...]
    dice: int
    emp: bool
    damage: int = 1
    house: bool = False


class BeamDie(Event):
    """`wave` is 0 for a first die. `stopped` is the score that a screen took away."""

    face: int
    score: int
    stopped: int
    wave: int
    again: bool


class WeaponDie:
    """For an event that a mechanism declares for a die of its own."""

    face: int

    def told(self, die_by_die: bool) -> tuple[str, str, bool]:
        """The words that follow the face, the id of their rule, and whether it hit."""
        raise NotImplementedError


class DamageDice(Event):
    """`stopped` is the damage that screens took off the dice."""

    optional = ("stopped",)

    faces: tuple[int, ...]
    damage: int
    stopped: int = 0


class HitDamage(Event):
    """`faces` are the D6 of each hit in turn, read as dice of so many `sides`. The `rerolled` hits come last."""

    optional = ("stopped", "rule")

    weapon: str
    hits: int
    rerolled: int
    faces: tuple[int, ...]
    sides: int
    plus: int
    damage: int
    stopped: int = 0
    rule: str = "house rule"


class ForcedCheck(Event):
    optional = ("rule",)

    ship: int
    weapon: str
    fails_on: int
    rule: str = "house rule"


class TestsHeld(Event):
    ship: int
    hits: int
    total: int


class Pushed(Event):
    """`change` is to its velocity, which stops at 0."""

    ship: int
    weapon: str
    change: int


class Dragged(Event):
    ship: int
    weapon: str
    thrust: int


class EmpHits(Event):
    """`pooled` hits wait for the end of the fire phase (EMP-13). One hit shorts a system on `fails_on` or less."""

    optional = ("fails_on",)

    target: int
    scored: int
    hits: int
    pooled: bool
    fails_on: int = 1


class SystemRoll(Event):
    """`check` is "emp", failing on `number` or less, or "threshold", failing on `number` or more."""

    ship: int
    system: int
    label: str
    check: str
    face: int
    number: int
    failed: bool


class Damaged(Event):
    """`layers` are the boxes left in each, outermost first, if it has several."""

    optional = ("layers",)

    ship: int
    armour: int
    hull: int
    armour_left: int
    hull_left: int
    crew_lost: int
    layers: tuple[int, ...] = ()


class Regrew(Event):
    """A die for each lost box of regenerative armour in a layer, which is counted from the innermost, or 0 if alone."""

    ship: int
    layer: int
    faces: tuple[int, ...]
    restored: int
    gone: int


class Shrouded(Event):
    ship: int


class ThresholdCheck(Event):
    ship: int
    first_row: int
    last_row: int
    fails_on: int


class SystemLost(Event):
    """`cause` is "threshold", or the name of a mechanism's `Cause`. `thrust` is what the ship has left."""

    ship: int
    system: int
    kind: str
    label: str
    cause: str
    thrust: int


class HoldLost(Event):
    ship: int
    label: str
    mass: int


class RepairRoll(Event):
    ship: int
    system: int
    label: str
    parties: int
    face: int
    repaired: bool


class EmpWoreOff(Event):
    ship: int
    system: int
    label: str


class ControlRegained(Event):
    ship: int


class JumpFailed(Event):
    ship: int
    reason: str


# Missiles and fighters


class SalvoLaunched(Event):
    salvo: int
    ship: int
    x: float
    y: float
    extended: bool


class SalvoHomed(Event):
    salvo: int
    ship: int
    target: int | None


class SalvoStruck(Event):
    salvo: int
    ship: int
    target: int
    on_target: int
    kills: int
    hits: int


class MunitionFlew(Event):
    """Of anything but a salvo. `launcher` is the system that it has just left, if it has."""

    munition: str
    ship: int
    launcher: int | None
    x: float
    y: float
    strength: int
    rule: str


class MunitionHomed(Event):
    """With no target, it `flies_on` or is lost."""

    munition: str
    target: int | None
    flies_on: bool
    rule: str


class MunitionLost(Event):
    munition: str
    cause: str
    rule: str


class Burst(Event):
    """A `munition` that explodes on its rack has no `strength`."""

    munition: str
    strength: int
    caught: tuple[int, ...]
    rule: str


class MunitionStruck(Event):
    munition: str
    ship: int
    target: int
    rule: str


class GroupFlew(Event):
    """`how` is "launched", "moved", "dashed" (a secondary move), "screened" or "landed"."""

    group: int
    how: str
    x: float
    y: float
    ship: int | None


class GroupFired(Event):
    """`at` is "ship", "group", "groups" (with kills spread) or "salvo"; `target` is its index.

    Any other munition is `at` "salvo" too, and is `named`.
    """

    optional = ("named",)

    group: int
    at: str
    target: int
    fighters: int
    parting_shot: bool
    named: str = ""


class DefenceFired(Event):
    """`at` is "group" or "salvo"; `target` is its index. Any other munition is `at` "salvo" too, and is `named`."""

    optional = ("named",)

    ship: int
    weapons: tuple[str, ...]
    at: str
    target: int
    defending: int
    named: str = ""


class Killed(Event):
    at: str
    target: int
    kills: int


class FightersLost(Event):
    group: int
    lost: int
    left: int
    cause: str


# Boarding


class Boarded(Event):
    target: int
    boarders: tuple[int, ...]
    attackers: int
    defenders: int


class BoardingRound(Event):
    attack: tuple[int, ...]
    defence: tuple[int, ...]


class Repelled(Event):
    target: int
    returned: int
