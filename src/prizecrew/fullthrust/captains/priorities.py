"""What a captain wants from its fire.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FIRE_CONTROL, SCREEN
from prizecrew.fullthrust.state.ship import Ship

ANY_DAMAGE: Final = 1e9


class Priorities:
    """What harm to each enemy is worth. These are a warship's: kill what hits hardest and dies soonest."""

    def __init__(self) -> None:
        self.bulk = 0.06
        self.yet_to_fire = 1.3
        self.emp_screen = 2.0
        self.emp_drive = 1.0
        self.emp_yet_to_fire = 2.0
        # The least chance of finding a target that is worth a salvo.
        self.salvo_odds = 0.55

    def damage(self, battle: Battle, enemy: Ship) -> float:
        """The worth of one damage point. It rises as a ship is worn down, which concentrates a fleet's fire."""
        threat = (
            enemy.armament.punch
            * (1.0 if enemy.has_fired else self.yet_to_fire)
            * (1.0 if enemy.fire_controls else 0.5)
        )
        return (threat + self.bulk * float(enemy.blueprint.points)) / float(enemy.hull_left + enemy.armour + 2)

    def emp_hit(self, battle: Battle, enemy: Ship) -> float:
        """The worth of one EMP hit: most on a ship that has yet to fire and has few fire controls to lose."""
        worth = (
            self.emp_screen * float(enemy.screen)
            + (self.emp_drive if enemy.thrust else 0.0)
            + (0.2 if enemy.ftl else 0.0)
        )
        if enemy.fire_controls:
            controls = float(enemy.fire_controls)
            worth += enemy.armament.punch * (1.0 if enemy.has_fired else self.emp_yet_to_fire) / (controls * controls)
        return worth / 6.0

    def most_damage(self, battle: Battle, enemy: Ship) -> float:
        """The mean damage past which it holds fire."""
        return ANY_DAMAGE

    def role_to_pick(self, enemy: Ship) -> i64:
        return FIRE_CONTROL if enemy.fire_controls == 1 or not enemy.screen else SCREEN
