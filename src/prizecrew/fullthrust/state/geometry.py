"""Courses, ranges and arcs (GEN-3, GEN-4, ARC-1, ARC-2).

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64

TOLERANCE: Final = 1e-6
# GEN-3's millionth of a degree, in radians.
ANGLE_TOLERANCE: Final = 1.7453292519943296e-08
COS_30: Final = 0.8660254037844386
TAN_15: Final = 0.2679491924311227

# The unit vector of each course. Course 12 is also at index 0.
EAST: Final = [0.0, 0.5, COS_30, 1.0, COS_30, 0.5, 0.0, -0.5, -COS_30, -1.0, -COS_30, -0.5, 0.0]
NORTH: Final = [1.0, COS_30, 0.5, 0.0, -0.5, -COS_30, -1.0, -COS_30, -0.5, 0.0, 0.5, COS_30, 1.0]


@final
class Heading:
    """The same vectors as plain floats in an object, which the hottest loops read faster than a list."""

    def __init__(self, course: i64) -> None:
        self.east: Final = EAST[course]
        self.north: Final = NORTH[course]


HEADINGS: Final = [Heading(course) for course in range(13)]

FORE: Final = 0
FORE_STARBOARD: Final = 1
AFT_STARBOARD: Final = 2
AFT: Final = 3
AFT_PORT: Final = 4
FORE_PORT: Final = 5


def size(number: i64) -> i64:
    return -number if number < 0 else number


def positive(number: float) -> float:
    """Exactly `max(0.0, number)`, without a branch for the processor to guess wrong."""
    return 0.5 * (number + abs(number))


def wrap(course: i64) -> i64:
    """MOVE-4: a course from 1 to 12."""
    # The spare circles keep the remainder off its slow path for negative numbers.
    return (course + 119) % 12 + 1


def turn_between(course: i64, wanted: i64) -> i64:
    """The shorter turn from one course to another, positive to starboard."""
    return wrap(wanted - course + 6) - 6


def course_towards(dx: float, dy: float) -> i64:
    """The course nearest to a direction."""
    across, up = abs(dx), abs(dy)
    points = i64(across > up * TAN_15) + i64(across > up) + i64(across * TAN_15 > up)
    if dy < 0.0:
        points = 6 - points
    return wrap(points if dx >= 0.0 else -points)


def degrees_of(east: float, north: float) -> float:
    """VM-1: a direction as players write it, clockwise from course 12. No rule reads it."""
    return round(math.degrees(math.atan2(east, north)), 2) % 360.0


def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def within(distance: float, limit: float) -> bool:
    """GEN-4: a limit includes its upper end."""
    return distance <= limit + TOLERANCE


def band_of(distance: float, width: float) -> i64:
    """GEN-4: the range band, counted from 0."""
    return i64((distance - TOLERANCE) / width)


def arc_of(course: i64, dx: float, dy: float, distance: float) -> i64:
    """ARC-1, and ARC-2: a line belongs to the arc nearer the bow, and range 0 is in the fore arc."""
    bow = HEADINGS[course]
    return arc_from_bow(bow.east, bow.north, dx, dy, distance)


def arc_from_bow(east: float, north: float, dx: float, dy: float, distance: float) -> i64:
    ahead = dx * east + dy * north + distance * ANGLE_TOLERANCE
    if ahead >= distance * COS_30 or distance <= TOLERANCE:
        return FORE
    starboard = dx * north > dy * east
    if ahead >= 0.0:
        return FORE_STARBOARD if starboard else FORE_PORT
    if ahead >= -distance * COS_30:
        return AFT_STARBOARD if starboard else AFT_PORT
    return AFT


def mount_arc(arc: i64, rolled: bool) -> i64:
    """MOVE-11: a rolled ship has its port weapons to starboard."""
    return 6 - arc if rolled and arc != FORE else arc
