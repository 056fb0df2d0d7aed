"""What players tell the companion. A ship or a fighter group is given by its name or its index."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Craft
from prizecrew.fullthrust.state.ship import INSIDE, STATUS_NAMES, Ship
from prizecrew.validation import in_words, path_in_words

LAST_TURN = 999
MAX_LISTED = 600
MAX_MET = 20

Who = int | Annotated[str, Field(max_length=200)]
Count = Annotated[int, Field(ge=0, le=10_000)]
Counts = Annotated[dict[str, Count], Field(max_length=MAX_LISTED)]
# As high as the marks that stand for "for good" and "never".
Turns = Annotated[int, Field(ge=0, le=1_000_000)]
T = TypeVar("T")
Several = Annotated[tuple[T, ...], Field(max_length=MAX_LISTED)]
SystemState = Literal["working", "fired", "recharging", "spent", "half", "half by EMP", "out", "out by EMP", "needled"]


class Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ShipAction(Action):
    ship: Who


class Shot(Action):
    """Without `weapons`, all that bear and have no other target. `needle` is the system that needle beams go for.

    `dust` says that the line of fire touches a cloud (TER-8).
    """

    target: Who
    range: float
    arc: str = "F"
    dust: bool = False
    weapons: str | Several[str] | None = None
    needle: str | None = None


class Fire(ShipAction):
    """One ship's whole activation (TURN-3). `thrusting` matters only to the option `aft_fire`."""

    shots: Several[Shot] = ()
    thrusting: bool = False


class Launch(ShipAction):
    """A salvo or missile, and the ship that it attacks, if any. Without `launcher`, the first that is loaded.

    Who is in a plasma bolt's blast is asked, and its `target` is then the one suggested. `dust` says that a cloud
    may come between a bolt and those in its blast.
    """

    target: Who | None = None
    launcher: str | None = None
    extended: bool = False
    dust: bool = False


class Lock(Action):
    """A missile from an earlier turn attacks a ship."""

    missile: Who
    target: Who


class Sortie(Action):
    """A flying group attacks a `ship`, a `foe` group or a `salvo`. `dashed` is a secondary move.

    A salvo goes by its number in the log, and a missile or bolt by its name. `dust` lies between the group and a ship.
    """

    group: Who
    ship: Who | None = None
    foe: Who | None = None
    salvo: Who | None = None
    dashed: bool = False
    dust: bool = False


class Strike(Action):
    """The turn's launches and attacks, of both sides. Missiles in flight that are left out attack nothing."""

    missiles: Several[Lock] = ()
    salvos: Several[Launch] = ()
    fighters: Several[Sortie] = ()


class Shroud(Action):
    ships: Several[Who]


class Fly(Action):
    group: Who
    move: Literal["launch", "land", "break off"]


class Board(Action):
    boarders: Several[Who]
    target: Who


class Jump(ShipAction):
    """`near` are the ships within 6 mu of the jump point (FTL-3)."""

    near: Several[Who] = ()


Met = Annotated[int, Field(ge=0, le=MAX_MET)]


class Path(ShipAction):
    """How many of each sort of terrain are in a ship's way (TER-4, TER-6, TER-7)."""

    asteroids: Met = 0
    planets: Met = 0
    fields: Met = 0
    dust: Met = 0


class Passage(Path):
    """A whole move, at its new `velocity`. `along` are the paths of ships that it tows, or that are docked with it."""

    velocity: Count
    along: Several[Path] = ()


class Lines(ShipAction):
    """`other` is the ship that it has matched, to tow or to dock. To get under way leaves docked ships behind."""

    order: Literal["tow", "dock", "dock inside", "let go", "cast off", "get under way"]
    other: Who | None = None


class Damage(ShipAction):
    """Damage from anything that is not played here, with its threshold check."""

    points: Annotated[Count, Field(ge=1)]
    armour: Literal["normal", "half", "piercing", "bypass"] = "normal"


class CorrectShip(ShipAction):
    """Boxes are those left, except the regenerative ones that are `gone` for good.

    Layers go by names such as "layer 1", the innermost. Systems, magazines and launchers go by their labels.
    `lines` are those of the ship that is towed or docked, and its `turns_of_rigging` are those after this one.
    """

    hull: Count | None = None
    armour: Count | None = None
    status: str | None = None
    rolled: bool | None = None
    fired: bool | None = None
    shrouded: bool | None = None
    ftl: Literal["idle", "warming up", "due to jump"] | None = None
    boarders_lost: Count | None = None
    turns_out_of_control: Annotated[Turns, Field(ge=1)] | None = None
    turns_of_life_support: Count | None = None
    lines: Literal["loose", "rigging", "docking", "entering", "towed", "docked", "inside"] | None = None
    made_fast_to: Who | None = None
    turns_of_rigging: Count | None = None
    casting_off: bool | None = None
    systems: dict[str, SystemState] = Field(default={}, max_length=MAX_LISTED)
    standard_salvos: Counts = Field(default={})
    extended_salvos: Counts = Field(default={})
    turns_in_flight: Counts = Field(default={})
    plain_boxes: Counts = Field(default={})
    regenerative_boxes: Counts = Field(default={})
    gone_boxes: Counts = Field(default={})


class CorrectGroup(Action):
    group: Who
    fighters: Count | None = None
    endurance: Count | None = None
    flying: bool | None = None
    torpedoes: bool | None = None
    ready_in_turn: Turns | None = None


class CorrectGame(Action):
    """`initiative` is a side, 0 or 1. `play_on` reopens a game that has ended."""

    turn: Annotated[int, Field(ge=1, le=LAST_TURN)] | None = None
    initiative: Annotated[int, Field(ge=0, le=1)] | None = None
    options: dict[str, bool | int | str] = Field(default={}, max_length=MAX_LISTED)
    play_on: bool = False


Correction = CorrectShip | CorrectGroup | CorrectGame

ACTIONS: dict[str, type[Action]] = {
    "initiative": Action,
    "fly": Fly,
    "shroud": Shroud,
    "warm_up": ShipAction,
    "terrain": Passage,
    "lines": Lines,
    "jump": Jump,
    "leave": ShipAction,
    "strike": Strike,
    "fire": Fire,
    "end_fire": Action,
    "board": Board,
    "end_turn": Action,
    "damage": Damage,
    "correct_ship": CorrectShip,
    "correct_group": CorrectGroup,
    "correct_game": CorrectGame,
}


def read_action(name: str, fields: Mapping[str, Any]) -> Action:
    if name not in ACTIONS:
        raise unknown("action", name, ACTIONS)
    try:
        return ACTIONS[name].model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise in_words(fault, path_in_words(fault["loc"]).replace("_", " ")) from None


class Named(Protocol):
    name: str


N = TypeVar("N", bound=Named)


def find(what: str, given: int | str, among: Sequence[N]) -> N:
    """By index, or by name, or by a part of a name that no other shares."""
    if not among:
        raise MalformedError(f"there is no {what} in this game")
    if isinstance(given, int):
        return among[whole(f"the index of a {what}", given, 0, len(among) - 1)]
    key = plain(given)
    found = (
        [each for each in among if each.name == given]
        or [each for each in among if plain(each.name) == key]
        or [each for each in among if key and key in plain(each.name)]
    )
    if len(found) > 1:
        raise AmbiguousError(f"{quoted(given)} could be {found[0].name} or {found[1].name}")
    if not found:
        raise unknown(what, given, (each.name for each in among))
    return found[0]


def in_play(battle: Battle, who: Who) -> Ship:
    if not (ship := find("ship", who, battle.ships)).in_play:
        raise IllegalError(f"{ship.name} is out of play: {STATUS_NAMES[ship.status]}")
    return ship


def in_the_open(battle: Battle, who: Who) -> Ship:
    if (ship := in_play(battle, who)).tie == INSIDE:
        raise IllegalError(f"{ship.name} is docked inside {battle.ships[ship.tied_to].name} (DOCK-2)")
    return ship


def enemy_of(battle: Battle, ship: Ship | Craft, who: Who) -> Ship:
    if (target := in_the_open(battle, who)).side == ship.side:
        raise IllegalError(f"{target.name} is on the same side as {ship.name}")
    return target
