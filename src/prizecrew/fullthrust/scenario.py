"""A scenario: the table, where each side starts, and what wins."""

from dataclasses import dataclass, field
from typing import Literal

from prizecrew.fullthrust.options import DEFAULTS, Options


@dataclass(frozen=True, kw_only=True)
class Role:
    """One side's part. A pair is a range that the seed picks from; the table's centre is (0, 0)."""

    name: str = ""
    # What plays this side when the user names no fleet or captain.
    fleet: str = ""
    captain: str = "veteran"
    x: tuple[float, float]
    y: tuple[float, float] = (0, 0)
    course: int
    course_spread: int = 0
    velocity: tuple[int, int] = (4, 8)
    formation: Literal["abreast", "astern"] = "abreast"
    # Ships close up where `spacing` would make the line longer than `frontage`.
    spacing: float = 3
    frontage: float = 40
    # FTL-4: the turn in which it drops out of FTL, or 0 to start on the table.
    arrives_in_turn: int = 0
    wild_entry: bool = False
    # The x that a ship must reach before it may order an FTL exit.
    jump_line: float | None = None
    # Victory points for each point of ship: enemies destroyed or taken, and its own that jump out.
    kills: float = 1
    prizes: float = 1
    escapes: float = 0
    counts: Literal["all", "merchants"] = "all"


@dataclass(frozen=True, kw_only=True)
class Scenario:
    name: str
    about: str = ""
    table: tuple[float, float] = (72, 48)
    turns: int = 20
    victory: Literal["field", "points"] = "field"
    # Whether the fleets trade roles in every other battle of a playtest.
    swap_sides: bool = False
    options: Options = DEFAULTS
    sides: tuple[Role, Role]
    # Where its fleets' ship files are. Only a scenario read from a user's own disk has one, and it is never saved.
    folder: str | None = field(default=None, compare=False, repr=False)

    def on_points(self, rules: Options) -> bool:
        """Whether victory points decide it. Scoring damage (SCEN-4) makes that so of any scenario."""
        return self.victory == "points" or rules.damage_scoring

    def starts_on_table(self, role: Role) -> bool:
        return all(abs(at) <= size / 2 for span, size in zip((role.x, role.y), self.table, strict=True) for at in span)


# SCEN-1
MEETING = Scenario(
    name="Meeting engagement",
    about="Two fleets in line abreast close from 54 to 66 mu apart, on a table with no edges.",
    swap_sides=True,
    options=Options(table_edge="floating"),
    sides=(Role(x=(-33, -27), course=3, course_spread=1), Role(x=(27, 33), course=9, course_spread=1)),
)
