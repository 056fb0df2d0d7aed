"""Where a missile that outlasts its first turn can fly (MTM-1, SYS-4, LATE-6).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.geometry import COS_30, EAST, NORTH, length, wrap
from prizecrew.fullthrust.state.munition import DRONE

# Straight on comes first, so that it wins a tie.
DRONE_TURNS: Final = [0, -1, 1, -2, 2]


def drone_end(missile: Salvo, turn: i64, distance: float) -> tuple[float, float]:
    """SYS-4: half on its old course and half on the new."""
    old, new = missile.course, wrap(missile.course + turn)
    return missile.x + distance * (EAST[old] + EAST[new]) / 2.0, missile.y + distance * (NORTH[old] + NORTH[new]) / 2.0


def steer(missile: Salvo, x: float, y: float) -> None:
    """Move it as near to the point as its rule allows."""
    if missile.munition.flight == DRONE:
        _steer_drone(missile, x - missile.x, y - missile.y)
    else:
        _second_stage(missile, x - missile.x, y - missile.y)


def _steer_drone(missile: Salvo, dx: float, dy: float) -> None:
    best_turn: i64 = 0
    best_distance, least = 0.0, 1e300
    for turn in DRONE_TURNS:
        x, y = drone_end(missile, turn, 1.0)
        east, north = x - missile.x, y - missile.y
        distance = max(0.0, min(missile.munition.reach, (dx * east + dy * north) / (east * east + north * north)))
        miss = length(dx - distance * east, dy - distance * north)
        if miss < least - 1e-9:
            best_turn, best_distance, least = turn, distance, miss
    missile.x, missile.y = drone_end(missile, best_turn, best_distance)
    point(missile, wrap(missile.course + best_turn))


def point(missile: Salvo, course: i64) -> None:
    missile.course = course
    missile.east, missile.north = EAST[course], NORTH[course]


def _second_stage(missile: Salvo, dx: float, dy: float) -> None:
    """LATE-6: within 30 degrees of its heading."""
    distance = length(dx, dy)
    ahead, starboard = dx * missile.east + dy * missile.north, dx * missile.north - dy * missile.east
    if distance < 1e-9:
        cosine, sine = 1.0, 0.0
    elif ahead >= distance * COS_30:
        cosine, sine = ahead / distance, starboard / distance
    else:
        cosine, sine = COS_30, 0.5 if starboard >= 0.0 else -0.5
    flown = max(missile.munition.least_reach, min(missile.munition.reach, ahead * cosine + starboard * sine))
    east, north = missile.east * cosine + missile.north * sine, missile.north * cosine - missile.east * sine
    missile.x += flown * east
    missile.y += flown * north
    missile.east, missile.north = east, north
