"""What lies on the table besides ships, and the lines that touch it (TER-1, TER-3, TER-8, TER-11).

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.geometry import TOLERANCE, length

ASTEROID: Final = 0
PLANET: Final = 1
FIELD: Final = 2
DUST: Final = 3
SORTS: Final = ("asteroid", "planet", "field", "dust")
# How far outside a solid body a thing is put, since touching its edge counts as being in it.
CLEARANCE: Final = 0.01


@final
@mypyc_attr(acyclic=True)
class Feature:
    """A circle, which drifts by `east` and `north` in each turn. It is replaced rather than changed."""

    def __init__(self, sort: i64, name: str, x: float, y: float, radius: float, east: float, north: float) -> None:
        self.sort: Final = sort
        self.name: Final = name
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius
        self.east: Final = east
        self.north: Final = north
        self.solid: Final[bool] = sort <= PLANET
        self.moves: Final[bool] = east != 0.0 or north != 0.0
        self.limit: Final = (radius + TOLERANCE) * (radius + TOLERANCE)

    def at(self, x: float, y: float, radius: float) -> "Feature":
        return Feature(self.sort, self.name, x, y, radius, self.east, self.north)

    def drifted(self) -> "Feature":
        return self.at(self.x + self.east, self.y + self.north, self.radius) if self.moves else self

    def holds(self, x: float, y: float) -> bool:
        return (x - self.x) * (x - self.x) + (y - self.y) * (y - self.y) <= self.limit

    def touches(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether any of the line between two points is in it."""
        dx, dy, away_x, away_y = to_x - x, to_y - y, self.x - x, self.y - y
        across, squared = away_x * dy - away_y * dx, dx * dx + dy * dy
        # Most lines pass wide, so that is asked first.
        if across * across > self.limit * squared:
            return False
        along = away_x * dx + away_y * dy
        if along <= 0.0:
            return self.holds(x, y)
        return along < squared or self.holds(to_x, to_y)

    def ran_over(self, x: float, y: float) -> bool:
        """TER-4, TER-6: whether the move that it has just made passed over a point."""
        return self.moves and self.touches(x, y, x + self.east, y + self.north)

    def nearest_outside(self, x: float, y: float) -> tuple[float, float]:
        """For a point that is in it."""
        distance, rim = length(x - self.x, y - self.y), self.radius + CLEARANCE
        if distance <= TOLERANCE:
            return self.x, self.y + rim
        return self.x + (x - self.x) * rim / distance, self.y + (y - self.y) * rim / distance


OPEN_SPACE: Final[list[Feature]] = []


def blocker(terrain: list[Feature], x: float, y: float, to_x: float, to_y: float) -> Feature | None:
    """TER-3: a solid body on the line between two points."""
    for feature in terrain:
        if feature.solid and feature.touches(x, y, to_x, to_y):
            return feature
    return None


def through_dust(terrain: list[Feature], x: float, y: float, to_x: float, to_y: float) -> bool:
    """TER-8"""
    for feature in terrain:  # noqa: SIM110
        if feature.sort == DUST and feature.touches(x, y, to_x, to_y):
            return True
    return False


def body_at(terrain: list[Feature], x: float, y: float) -> Feature | None:
    for feature in terrain:
        if feature.solid and feature.holds(x, y):
            return feature
    return None


def outside(terrain: list[Feature], x: float, y: float) -> tuple[float, float]:
    """TER-5: the nearest point outside the body that a point is in. From bodies that overlap, it goes on outwards."""
    body = body_at(terrain, x, y)
    if body is None:
        return x, y
    x, y = body.nearest_outside(x, y)
    east, north = (x - body.x) / (body.radius + CLEARANCE), (y - body.y) / (body.radius + CLEARANCE)
    while body_at(terrain, x, y) is not None:
        x, y = x + 0.1 * east, y + 0.1 * north
    return x, y
