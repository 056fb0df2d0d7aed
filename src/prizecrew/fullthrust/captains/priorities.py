"""What a captain wants from its fire.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.launchers import loaded_launchers
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL, SCREEN
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.turn.victory import MAULED, SCRATCHED, damage_share

ANY_DAMAGE: Final = 1e9


def boxes_left(ship: Ship) -> float:
    return float(ship.hull_left + ship.armour)


def threat_of(ship: Ship) -> float:
    """Its fire, with something for launchers."""
    return ship.armament.punch + (2.0 * float(loaded_launchers(ship)) if ship.blueprint.launchers else 0.0)


class Priorities:
    """What harm to each enemy is worth. These are a warship's: kill what hits hardest and dies soonest."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics: Final = tactics

    def kill(self, enemy: Ship) -> float:
        tactics, threat = self.tactics, threat_of(enemy)
        if not enemy.fire_controls:
            threat *= tactics.silenced
        elif not enemy.has_fired:
            threat *= 1.0 + tactics.yet_to_fire
        return threat + 0.2 * tactics.bulk * float(enemy.blueprint.mass)

    def volley(self, battle: Battle, enemy: Ship, damage: float, distance: float) -> float:
        """The worth of this mean damage. It rises as a ship is worn down, which concentrates a fleet's fire."""
        tactics, left = self.tactics, boxes_left(enemy)
        share = min(damage, left + 1.0) / (left + 1.0 + 4.0 * tactics.grit)
        worth = share * (1.0 + tactics.finishing * share)
        if damage >= float(enemy.blueprint.to_next_row(enemy.damage) + enemy.armour):
            worth *= 1.0 + 0.3 * tactics.threshold
        worth *= self.kill(enemy) * 24.0 / (24.0 + tactics.nearness * distance)
        if battle.rules.damage_scoring and enemy.damage == 0:
            worth += self._scored(enemy, SCRATCHED * damage / (damage + 1.0 + float(enemy.armour)))
        return worth

    def _scored(self, enemy: Ship, share: float) -> float:
        return 0.05 * self.tactics.scoring * share * float(enemy.blueprint.points)

    def emp(self, battle: Battle, enemy: Ship, hits: float) -> float:
        """The worth of these mean hits: most on a ship that has much fire, still to come, behind few fire controls."""
        tactics, rules, blueprint = self.tactics, battle.rules, enemy.blueprint
        room = float(rules.emp_cap - enemy.emp_pooled)
        # Some dice miss, and some hits are lost to the cap.
        hits = min(hits * (1.0 - 0.5 * hits / (hits + 2.0 * room + 0.1)), room)
        chance = max(0.01 * hits, min(1.0, (hits + float(rules.emp_fails_on - 1) * hits / (hits + 0.8)) / 6.0))
        repaired = rules.damage_control and not rules.emp_lasts
        lasting = 1.0 if repaired else 0.0 if rules.emp_wears_off else 1.0 + 2.0 * tactics.emp_lasting
        denied = tactics.emp_later * lasting + (0.0 if enemy.has_fired else tactics.emp_now)
        worth = 0.01 + denied * enemy.armament.shortable * enemy.armament.punch
        if blueprint.shorts_out(SCREEN):
            worth += 0.1 * tactics.emp_screen * lasting * float(enemy.screen) * boxes_left(enemy)
        if enemy.thrust and blueprint.shorts_out(DRIVE):
            worth += 0.02 * tactics.emp_drive * lasting * float(blueprint.mass)
        if enemy.fire_controls and blueprint.shorts_out(FIRE_CONTROL):
            # Scores come in lumps, so several fail together more often than their mean would suggest.
            silenced = 1.0
            for _ in range(enemy.fire_controls - 1):
                silenced *= 0.2 + 0.65 * chance
            worth += threat_of(enemy) * (denied * silenced + 0.2 * tactics.emp_partial * lasting)
            if rules.damage_scoring:
                worth += self._scored(enemy, silenced * (0.3 if repaired else 1.0) * (MAULED - damage_share(enemy)))
        return chance * worth

    def most_damage(self, battle: Battle, enemy: Ship) -> float:
        """The mean damage past which it holds fire."""
        return ANY_DAMAGE

    def role_to_pick(self, enemy: Ship) -> i64:
        return FIRE_CONTROL if enemy.fire_controls == 1 or not enemy.screen else SCREEN
