"""A scenario: the table and what lies on it, each side's groups and where they start, and what wins.

A pair of numbers is a range that the seed picks from. The table's centre is (0, 0).
"""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.options import DEFAULTS, Options

Span = tuple[float, float]
Edge = Literal["", "north", "east", "south", "west"]
Goal = Literal["destroy", "capture", "protect", "get_away", "reach", "hold", "survive"]
Duty = Literal["", "attack", "escort", "hold", "escape"]
Sort = Literal["asteroid", "planet", "field", "dust"]
# A point, or the name of a feature or a ship.
Place = tuple[float, float] | str

# Whose ships a goal is about. Any other may be about either side's.
OF_THE_ENEMY = ("destroy", "capture")
OF_ITS_OWN = ("protect", "survive", "hold")
# Without a count, these are met by one ship, and the others by all.
ONE_WILL_DO = ("reach", "hold", "survive")

# The course that heads straight in from each edge.
INWARDS: dict[str, int] = {"north": 6, "east": 9, "south": 12, "west": 3}


@dataclass(frozen=True, kw_only=True)
class Squadron:
    """A group of ships that start together. Files and pages call it a group, which in the engine means fighters."""

    # What objectives and missions call it.
    group: str = ""
    fleet: str = ""
    # `fleet`, once it has been read. A side's first group has none, since its ships are the engagement's fleet.
    ships: Fleet | None = field(default=None, repr=False)
    # The bot that commands it, if not its side's.
    officer: str = ""
    # With none, it pursues its side's objectives. It attacks or escorts `target`, or holds that place or its own.
    mission: Duty = ""
    target: Place = ""
    x: Span = (0, 0)
    y: Span = (0, 0)
    # It starts on this edge, in place of an x or a y. If it comes later, it does so from there and not by FTL.
    edge: Edge = ""
    course: int = 12
    course_spread: int = 0
    velocity: tuple[int, int] = (4, 8)
    formation: Literal["abreast", "astern"] = "abreast"
    # Ships close up where `spacing` would make the line longer than `frontage`.
    spacing: float = 3
    frontage: float = 40
    # FTL-4: the turn in which it arrives, or 0 to start on the table. The seed may put that off, up to `at_latest`.
    arrives_in_turn: int = 0
    at_latest: int = 0
    # From then on, it needs this on a D6 in each turn.
    arrival_roll: int = 1
    wild_entry: bool = False
    # Starting damage, as the name of a ship or class ("" for every ship) and words such as "5 hull, drive".
    damage: tuple[tuple[str, str], ...] = ()
    # Without, its ships have no damage control, like a prize with a few hands aboard.
    repairs: bool = True
    # TOW-2: the ship that has its ships under tow as the battle begins. It is placed astern of that ship.
    towed_by: str = ""
    # VM-8: as the option of that name, if it differs.
    movement: Literal["", "cinematic", "vector_fb1", "vector_fb2"] = ""
    # BASE-2, BASE-3: whether its stations take its velocity, and the points to starboard that they spin each turn.
    drifts: bool = False
    spin: int = 0

    def zone(self, table: Span) -> tuple[Span, Span]:
        """Its x and y."""
        east, north = table[0] / 2, table[1] / 2
        x = {"east": (east, east), "west": (-east, -east)}.get(self.edge, self.x)
        return x, {"north": (north, north), "south": (-north, -north)}.get(self.edge, self.y)

    @property
    def goes_with_any_fleet(self) -> bool:
        """Whether it says no more than where and when to start, so that the fleets can trade places."""
        own = self.officer, self.mission, self.damage, self.towed_by, self.movement, self.spin, not self.repairs
        return not any(own)


@dataclass(frozen=True, kw_only=True)
class Objective:
    """With `points`, meeting it scores them. Without, it is decisive: a side wins by meeting all of those."""

    goal: Goal
    # A group, a ship or a class; or with none, the whole side.
    ships: str = ""
    # How many of them. With 0 it is one for reach, hold and survive, and otherwise all.
    count: int = 0
    place: Place = ""
    # From the place, or from the rim of a feature.
    within: float = 6
    # To hold for, or the turn to survive until.
    turns: int = 1
    # To get away by. With none, any edge or an FTL jump will do.
    edge: Edge = ""
    points: float = 0


@dataclass(frozen=True, kw_only=True)
class Role(Squadron):
    """One side's part. It is its own first group, whose `fleet` plays when the user names none."""

    name: str = ""
    captain: str = "veteran"
    others: tuple[Squadron, ...] = ()
    # The x that a ship must reach before it may order an FTL exit.
    jump_line: float | None = None
    # Victory points for each point of ship: enemies destroyed or taken, and its own that jump out.
    kills: float = 1
    prizes: float = 1
    escapes: float = 0
    counts: Literal["all", "merchants"] = "all"
    objectives: tuple[Objective, ...] = ()

    @property
    def groups(self) -> tuple[Squadron, ...]:
        return (self, *self.others)


@dataclass(frozen=True, kw_only=True)
class Terrain:
    """TER-1: `count` circles. With no `x` or `y`, they are scattered over that whole length of the table."""

    kind: Sort
    name: str = ""
    count: int = 1
    x: Span | None = None
    y: Span | None = None
    across: Span
    # TER-2
    course: int = 12
    velocity: float = 0

    @property
    def names(self) -> list[str]:
        name = self.name or {"field": "Asteroid field", "dust": "Dust cloud"}.get(self.kind, self.kind.capitalize())
        return [name] * self.count


@dataclass(frozen=True, kw_only=True)
class Scenario:
    name: str
    about: str = ""
    table: Span = (72, 48)
    turns: int = 20
    victory: Literal["field", "points"] = "field"
    # Whether the fleets trade roles in every other battle of a playtest.
    swap_sides: bool = False
    options: Options = DEFAULTS
    sides: tuple[Role, Role]
    terrain: tuple[Terrain, ...] = ()
    # Designs of its own, which its groups' lists may name.
    designs: tuple[Design, ...] = ()
    # Where its fleets' ship files are. Only a scenario read from a user's own disk has one, and it is never saved.
    folder: str | None = field(default=None, compare=False, repr=False)

    def on_points(self, rules: Options) -> bool:
        """Whether victory points decide it. Scoring damage (SCEN-4) or an objective makes that so of any scenario."""
        scored = any(objective.points for role in self.sides for objective in role.objectives)
        return self.victory == "points" or rules.damage_scoring or scored

    def starts_on_table(self, group: Squadron) -> bool:
        return all(
            abs(at) <= size / 2 for span, size in zip(group.zone(self.table), self.table, strict=True) for at in span
        )

    def with_side(self, side: int, role: Role) -> Self:
        return replace(self, sides=(self.sides[0], role) if side else (role, self.sides[1]))


# SCEN-1
MEETING = Scenario(
    name="Meeting engagement",
    about="Two fleets in line abreast close from 54 to 66 mu apart, on a table with no edges.",
    swap_sides=True,
    options=Options(table_edge="floating"),
    sides=(Role(x=(-33, -27), course=3, course_spread=1), Role(x=(27, 33), course=9, course_spread=1)),
)
