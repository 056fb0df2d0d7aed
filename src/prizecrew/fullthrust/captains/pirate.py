"""The ORC's doctrine: short it out, come alongside, and take it whole.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.priorities import ANY_DAMAGE, Priorities
from prizecrew.fullthrust.captains.pursuit import good_odds
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE
from prizecrew.fullthrust.state.craft import Craft, Group
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.fullthrust.turn.victory import counts_for


def means_to_take(battle: Battle, enemy: Ship) -> bool:
    """Any merchant, or a warship that it has slowed and come up with, if the fleet has the crews for it."""
    side = 1 - enemy.side
    if not counts_for(battle.sides[side].mission, enemy):
        return False
    first: i64 = 0
    second: i64 = 0
    for ship in battle.friends(side):
        in_reach = ship.thrust >= 2 * enemy.thrust and ship.range_to(enemy) < 15.0
        if in_reach or (enemy.blueprint.merchant and ship.thrust >= enemy.thrust):
            factors = attack_factors(battle.rules, ship)
            first, second = max(first, factors), max(second, min(first, factors))
    return first + second > defence_factors(battle.rules, enemy)


@final
class Plunder(Priorities):
    def emp_hit(self, battle: Battle, enemy: Ship) -> float:
        worth = super().emp_hit(battle, enemy)
        if counts_for(battle.sides[1 - enemy.side].mission, enemy):
            worth += (1.0 if enemy.thrust else 0.0) + (0.0 if not enemy.ftl else 3.0 if enemy.jumping else 0.5)
        return worth

    def most_damage(self, battle: Battle, enemy: Ship) -> float:
        """It spares what it means to take. With no EMP to stop the drive, it risks just enough for a threshold."""
        if not means_to_take(battle, enemy):
            return ANY_DAMAGE
        if not enemy.blueprint.merchant:
            # A warship is spared only once boarders are alongside, since it will not spare them.
            return 0.0 if good_odds(battle, enemy) else ANY_DAMAGE
        has_emp = any(ship.armament.emp > 0.0 for ship in battle.enemies(enemy.side))
        if has_emp or enemy.thrust == 0:
            return 0.0
        return float(enemy.armour) + float(enemy.hull_left) / 4.0

    def role_to_pick(self, enemy: Ship) -> i64:
        return DRIVE


@mypyc_attr(allow_interpreted_subclasses=True)
class Pirate(Veteran):
    """Shorts out drives and fire controls, spares what it means to take, matches course and speed, and boards."""

    def __init__(self) -> None:
        super().__init__()
        self.priorities = Plunder()
        # The boarding factors already sent after each ship this turn.
        self._sent: list[int] = []

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        self._sent = [0] * len(battle.ships)
        return super().write_orders(battle, side)

    def prey(self, battle: Battle, ship: Ship, mark: Forecast, marks: list[Forecast]) -> Forecast | None:
        factors = attack_factors(battle.rules, ship)
        best: Forecast | None = None
        most = 0.0
        for each in marks:
            enemy = each.ship
            if factors and ship.thrust >= max(enemy.thrust, i64(1)) and means_to_take(battle, enemy):
                # Near, slow and rich, and not already being run down by enough others.
                worth = float(enemy.blueprint.points + 200) / (ship.range_to(enemy) + 12.0) / float(enemy.thrust + 3)
                if self._sent[enemy.index] > defence_factors(battle.rules, enemy):
                    worth *= 0.4
                if worth > most:
                    best, most = each, worth
        if best is not None:
            self._sent[best.ship.index] += factors
        return best

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        target = super().fighter_target(battle, group)
        return None if isinstance(target, Ship) and means_to_take(battle, target) else target
