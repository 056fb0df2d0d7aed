"""The types of fighter group (FTR-13, CPV-2)."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FighterType:
    points: int
    cpv: int
    move: float = 24
    endurance: int = 6
    heavy: bool = False
    attacks_ships: bool = True
    ship_bonus: int = 0
    fighter_bonus: int = 0
    # Attack and torpedo fighters kill only on a 6 in a dogfight, and cannot chase missiles.
    clumsy: bool = False
    torpedoes: bool = False


FIGHTER_TYPES = {
    "standard": FighterType(18, 48),
    "fast": FighterType(24, 54, move=36),
    "long-range": FighterType(24, 66, endurance=9),
    "heavy": FighterType(30, 60, heavy=True),
    "interceptor": FighterType(18, 48, attacks_ships=False, fighter_bonus=1),
    "attack": FighterType(24, 54, ship_bonus=1, clumsy=True),
    "torpedo": FighterType(36, 66, clumsy=True, torpedoes=True),
}
