"""An attack's odds, cut down to what fits beside its target."""

from typing import Any

from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.state.ship import Ship

WORTH_SHOWING = 0.005
MOTION = {"velocity_lost": "slowed", "velocity_gained": "sped up", "thrust_lost": "thrust cut"}


def chance_of(number: int) -> float:
    """That a die rolls it or more."""
    return sum(face >= number for face in FACES) / len(FACES)


def at_a_glance(odds: Odds, target: Ship) -> dict[str, Any]:
    chances = {
        "hull hit": 1 - odds.hull_lost[0],
        "threshold": odds.threshold_check,
        "destroyed": odds.destroyed,
        "surrenders": odds.struck,
        "EMP hit": 1 - odds.emp_hits[0],
        "tests due": 1 - odds.tests[0],
        "no fire control": odds.no_fire_control if target.fire_controls else 0,
        "no drive": odds.no_thrust if target.thrust else 0,
        **{MOTION[name]: sum(spread[1:]) for name, spread in odds.motion.items()},
    }
    return {
        "damage": odds.mean_hull_lost,
        "armour": odds.mean_armour_lost,
        "chances": [[name, chance] for name, chance in chances.items() if chance >= WORTH_SHOWING],
    }
