"""What a captain wants from its fire.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.launchers import ordnance_of
from prizecrew.fullthrust.captains.stakes import briefed, in_flight, stake_in
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL, FTL, MAGAZINE, SCREEN, SHROUD
from prizecrew.fullthrust.state.munition import Munition
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.morale import mass_lost
from prizecrew.fullthrust.turn.victory import MAULED, SCRATCHED, damage_share

ANY_DAMAGE: Final = 1e9
# Beside destroying a ship that is getting away, the worth of shorting out its drives.
STOPPING: Final = 0.3


def boxes_left(ship: Ship) -> float:
    return float(ship.hull_left + ship.armour)


def threat_of(ship: Ship) -> float:
    """Its fire, with something for launchers."""
    return ship.armament.punch + (2.0 * ordnance_of(ship) if ship.blueprint.launchers else 0.0)


class Priorities:
    """What harm to each enemy is worth. These are a warship's: kill what hits hardest and dies soonest."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics: Final = tactics
        # The mass that the enemy can lose before it withdraws, and what bringing that about is worth.
        self.to_break = 1.0
        self.breaking = 0.0
        # The ship whose fire it is, if any.
        self.gunner: i64 = NOBODY

    def take_stock(self, battle: Battle, side: i64, gunner: i64) -> None:
        self.gunner = gunner
        lost, mass = mass_lost(battle.sides[1 - side])
        limit = 0.01 * float(battle.rules.fleet_morale * mass)
        self.to_break, self.breaking = max(limit - float(lost), 1.0), 0.2 * self.tactics.breaking * limit

    def kill(self, enemy: Ship) -> float:
        tactics, threat = self.tactics, threat_of(enemy)
        if not enemy.fire_controls:
            threat *= tactics.silenced
        elif not enemy.has_fired:
            threat *= 1.0 + tactics.yet_to_fire
        mass = float(enemy.blueprint.mass)
        share = min(1.0, mass / self.to_break)
        return (
            threat
            + 0.2 * tactics.bulk * min(mass, self.to_break if self.breaking else mass)
            + self.breaking * share * share
        )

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
        return worth * stake_in(battle, enemy, self.gunner) if briefed(battle) else worth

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
        if briefed(battle) and (enemy.thrust or enemy.ftl) and in_flight(battle, enemy):
            worth += STOPPING * (stake_in(battle, enemy, self.gunner) - 1.0) * self.kill(enemy)
        return chance * worth

    def strike(self, battle: Battle, munition: Munition, strength: i64, enemy: Ship, others: float) -> float:
        """The worth of a salvo, missile or bolt that finds it, along with so many others."""
        through = self._through(munition, strength, enemy, others)
        damage, hits = through * munition.mean_damage(strength, enemy.cover), through * munition.shocks[enemy.cover]
        worth = self.volley(battle, enemy, damage, 0.0) if damage else 0.0
        # It comes in lumps, much of which a small ship wastes.
        worth *= boxes_left(enemy) / (boxes_left(enemy) + 10.0 * self.tactics.salvo_waste + 0.01)
        return worth + self.emp(battle, enemy, hits) if hits else worth

    def _through(self, munition: Munition, strength: i64, enemy: Ship, others: float) -> float:
        """The share of it that gets past point defence. Those that arrive together split that."""
        stopped = 0.3 if munition.salvo else 1.3 * munition.kill_means[0] / float(strength)
        return 1.0 / (1.0 + stopped * enemy.guard / (1.0 + self.tactics.salvo_mass * others))

    def room_for(self, munition: Munition, strength: i64, enemy: Ship, others: float) -> float:
        """From 1, down to 0 once the others are enough to kill."""
        if others == 0.0:
            return 1.0
        harm = self._through(munition, strength, enemy, others) * munition.mean_harm(strength, enemy.cover)
        return max(0.0, min(1.0, (1.0 + self.tactics.salvo_overkill) * boxes_left(enemy) / (harm + 0.01) - others))

    def spares(self, battle: Battle, munition: Munition, enemy: Ship) -> bool:
        return munition.die_means[0] > 0.0 and self.most_damage(battle, enemy) < ANY_DAMAGE

    def knocking_out(self, battle: Battle, enemy: Ship, system: System) -> float:
        """The worth of one system, roughly in the damage that it would go on to do or to save."""
        mount, role = system.mount, system.mount.role
        if system.out:
            return 0.0
        if role == FIRE_CONTROL:
            return 0.2 + threat_of(enemy) / float(enemy.fire_controls * enemy.fire_controls)
        if role in (SCREEN, SHROUD):
            return boxes_left(enemy) * (0.08 if role == SCREEN else 0.02)
        if role == DRIVE and briefed(battle) and in_flight(battle, enemy):
            return boxes_left(enemy)
        if role == DRIVE:
            return 0.02 * float(enemy.blueprint.mass)
        if role == FTL:
            return boxes_left(enemy) if enemy.jumping else 0.1
        if role == MAGAZINE:
            return 1.5 * float(system.standard_salvos + system.extended_salvos)
        return 0.1 + 2.0 * mount.payload + mount.mean(1, 0)

    def most_damage(self, battle: Battle, enemy: Ship) -> float:
        """The mean damage past which it holds fire."""
        return ANY_DAMAGE

    def role_to_pick(self, enemy: Ship) -> i64:
        return FIRE_CONTROL if enemy.fire_controls == 1 or not enemy.screen else SCREEN
