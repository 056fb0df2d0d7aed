"""A scenario as plain numbers, for the engine and its captains to read. Ships and features are given by their index.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Objective, Role, Scenario, Span, Squadron, Terrain
from prizecrew.fullthrust.state.geometry import EAST, NORTH
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terrain import SORTS, Feature

DESTROY: Final = 0
CAPTURE: Final = 1
PROTECT: Final = 2
GET_AWAY: Final = 3
REACH: Final = 4
HOLD: Final = 5
SURVIVE: Final = 6
GOALS: Final = ("destroy", "capture", "protect", "get_away", "reach", "hold", "survive")
# In `Side.standing`. While an objective is open, that has the turns for which its place has been held.
MET: Final = -1
FAILED: Final = -2

NO_DUTY: Final = 0
ATTACKS: Final = 1
ESCORTS: Final = 2
HOLDS: Final = 3
ESCAPES: Final = 4
DUTIES: Final = ("", "attack", "escort", "hold", "escape")


def _floats(span: Span) -> tuple[float, float]:
    return float(span[0]), float(span[1])


@final
class Spot:
    """A place: a point, or wherever a feature or a ship is. From a feature, `within` is from its rim."""

    def __init__(self, x: float, y: float, within: float, feature: i64 = NOBODY, ship: i64 = NOBODY) -> None:
        self.x: Final = x
        self.y: Final = y
        self.within: Final = within
        self.feature: Final = feature
        self.ship: Final = ship


NOWHERE: Final = Spot(0.0, 0.0, 0.0)


@final
class Aim:
    """An objective. `count` of `ships` must meet it; the enemy's count towards a place or a way out when under tow."""

    def __init__(self, objective: Objective, ships: list[int], count: i64, spot: Spot, words: str) -> None:
        self.goal: Final[i64] = GOALS.index(objective.goal)
        self.ships: Final = ships
        self.count: Final = count
        self.spot: Final = spot
        self.turns: Final[i64] = objective.turns
        self.edge: Final[str] = objective.edge
        self.points: Final = float(objective.points)
        self.decisive: Final[bool] = not objective.points
        # Such as "destroy Kestrel Station".
        self.words: Final = words


@final
class Post:
    """What holds for each ship of a group, whose `number` counts within its side. It attacks or escorts `targets`."""

    def __init__(self, number: i64, group: Squadron, targets: list[int], spot: Spot) -> None:
        self.number: Final = number
        self.name: Final[str] = group.group
        self.duty: Final[i64] = DUTIES.index(group.mission)
        self.targets: Final = targets
        self.spot: Final = spot
        self.spin: Final[i64] = group.spin
        self.repairs: Final[bool] = group.repairs


@final
class Berth:
    """Where and when a group starts."""

    def __init__(self, number: i64, group: Squadron, table: Span) -> None:
        x, y = group.zone(table)
        self.number: Final = number
        self.name: Final[str] = group.group
        self.x: Final = _floats(x)
        self.y: Final = _floats(y)
        self.course: Final[i64] = group.course
        self.course_spread: Final[i64] = group.course_spread
        self.slowest: Final[i64] = group.velocity[0]
        self.fastest: Final[i64] = group.velocity[1]
        self.drifts: Final[bool] = group.drifts
        # The points from its course to the way that its line runs.
        self.line: Final[i64] = 3 if group.formation == "abreast" else 6
        self.spacing: Final = float(group.spacing)
        self.frontage: Final = float(group.frontage)
        self.earliest: Final[i64] = group.arrives_in_turn
        self.latest: Final[i64] = group.at_latest
        self.arrival_roll: Final[i64] = group.arrival_roll
        self.by_an_edge: Final[bool] = group.edge != ""
        self.wild_entry: Final[bool] = group.wild_entry


@final
class Strewn:
    """A feature, before the seed has given it a place and a size."""

    def __init__(self, terrain: Terrain, name: str, table: Span) -> None:
        east, north = terrain.velocity * EAST[terrain.course], terrain.velocity * NORTH[terrain.course]
        self.feature: Final = Feature(SORTS.index(terrain.kind), name, 0.0, 0.0, 0.0, east, north)
        self.x: Final = _floats(terrain.x or (-table[0] / 2, table[0] / 2))
        self.y: Final = _floats(terrain.y or (-table[1] / 2, table[1] / 2))
        self.across: Final = _floats(terrain.across)


@final
class Mission:
    """One side's part in the scenario: where it starts, what it scores for, and where it may jump."""

    def __init__(self, role: Role, table: Span, aims: list[Aim]) -> None:
        self.role = role
        self.berths: Final = [Berth(number, group, table) for number, group in enumerate(role.groups)]
        self.aims: Final = aims
        self.must_cross: bool = role.jump_line is not None
        self.jump_line: float = float(role.jump_line or 0)
        # The sign of the way that it has to travel along x.
        self.crossing: float = 1.0 if (role.jump_line or 0) >= role.zone(table)[0][0] else -1.0
        self.kills: float = float(role.kills)
        self.prizes: float = float(role.prizes)
        self.escapes: float = float(role.escapes)
        self.merchants_only: bool = role.counts == "merchants"

    def may_jump_from(self, x: float) -> bool:
        return not self.must_cross or (x - self.jump_line) * self.crossing >= 0.0


@final
class Terms:
    """`posts` has one for each ship."""

    def __init__(
        self, scenario: Scenario, rules: Options, missions: list[Mission], posts: list[Post], terrain: list[Strewn]
    ) -> None:
        self.scenario = scenario
        self.half_width: float = scenario.table[0] / 2
        self.half_depth: float = scenario.table[1] / 2
        self.turns: i64 = scenario.turns
        self.on_points: bool = scenario.on_points(rules)
        self.swap_sides: bool = scenario.swap_sides
        self.missions: Final = missions
        self.posts: Final = posts
        self.terrain: Final = terrain
        # SCEN-4: for each ship that began damaged, by its index, the hull boxes lost and whether it was mauled.
        self.scars: dict[int, tuple[int, bool]] = {}
        self.has_aims: Final[bool] = any(len(mission.aims) > 0 for mission in missions)
        # Whether captains have more to think of than two fleets that meet.
        self.has_errands: Final[bool] = self.has_aims or any(
            len(role.others) > 0 or role.mission != "" or (role.edge != "" and role.arrives_in_turn > 0)
            for role in scenario.sides
        )
        self.latecomers: Final[bool] = any(berth.earliest > 0 for mission in missions for berth in mission.berths)
