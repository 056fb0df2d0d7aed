"""Fighting for prizes: which ships to spare, and who goes after which.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.grapnels import good_odds
from prizecrew.fullthrust.captains.priorities import ANY_DAMAGE, Priorities, boxes_left, threat_of
from prizecrew.fullthrust.captains.stakes import needed_whole, needs_any_whole
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FTL
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.fullthrust.turn.victory import counts_for

# More ships than this seldom come alongside in the same turn.
BOARDERS: Final = 3


def prizes_outscore_kills(battle: Battle, side: i64) -> bool:
    mission = battle.sides[side].mission
    return battle.terms.on_points and mission.prizes > mission.kills


def dares_match(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """BOARD-5: a ship that comes alongside may be boarded first."""
    return attack_factors(battle.rules, enemy) < defence_factors(battle.rules, ship)


@final
class Plunder(Priorities):
    def wants_whole(self, battle: Battle, enemy: Ship) -> bool:
        """Whether the fleet can stop and board it, for less harm than the prize is worth."""
        side, tactics, rules = 1 - enemy.side, self.tactics, battle.rules
        mission = battle.sides[side].mission
        if needs_any_whole(battle, side):
            return needed_whole(battle, enemy)
        if not counts_for(mission, enemy):
            return False
        emp = fire = boxes = points = 0.0
        crews: i64 = 0
        strongest: i64 = 0
        thrust: i64 = 0
        for ship in battle.friends(side):
            emp += ship.armament.emp if ship.fire_controls else 0.0
            fire += threat_of(ship)
            boxes += boxes_left(ship)
            points += float(ship.blueprint.points)
            if ship.thrust:
                factors = attack_factors(rules, ship)
                crews, strongest, thrust = crews + factors, max(strongest, factors), max(thrust, ship.thrust)
        if min(crews, BOARDERS * strongest) <= defence_factors(rules, enemy):
            return False
        if mission.kills == 0.0 and battle.terms.on_points and threat_of(enemy) < 1.0:
            return True
        if emp == 0.0 and 2 * enemy.thrust > thrust:
            return False
        their_fire = their_boxes = 0.0
        for other in battle.enemies(side):
            their_fire += threat_of(other) * (1.0 if other.fire_controls else 0.4)
            their_boxes += boxes_left(other)
        silent = enemy.fire_controls == 0 or threat_of(enemy) < 1.0
        odds = 4.0 * tactics.upper_hand * (tactics.opportunism if silent else 1.0)
        if fire * boxes < odds * their_fire * their_boxes:
            return False
        # It fires for as many turns as it takes to stop and to reach, when EMP does not keep it quiet.
        turns = 2.0 + 0.75 * float(enemy.thrust)
        quiet = emp / float(len(battle.enemies(side)) * (2 * enemy.fire_controls + 1))
        harm = turns * threat_of(enemy) * (0.4 if silent else 1.0) / (1.0 + quiet) * points / boxes
        premium = mission.prizes - mission.kills if prizes_outscore_kills(battle, side) else 1.0
        return harm < tactics.daring * premium * float(enemy.blueprint.points)

    def emp(self, battle: Battle, enemy: Ship, hits: float) -> float:
        worth = super().emp(battle, enemy, hits)
        if not counts_for(battle.sides[1 - enemy.side].mission, enemy):
            return worth
        if needs_any_whole(battle, 1 - enemy.side) and not needed_whole(battle, enemy):
            return worth
        tactics = self.tactics
        prize = tactics.emp_prize if enemy.thrust else 0.0
        if enemy.ftl:
            prize += tactics.emp_escape * (4.0 if enemy.jumping else 1.0 if means_to_run(battle, enemy) else 0.3)
        return worth + min(hits, float(battle.rules.emp_cap)) * prize * 0.002 * float(enemy.blueprint.points)

    def knocking_out(self, battle: Battle, enemy: Ship, system: System) -> float:
        worth = super().knocking_out(battle, enemy, system)
        runs_by = system.mount.role == DRIVE or (system.mount.role == FTL and means_to_run(battle, enemy))
        return worth + 1.0 + threat_of(enemy) if runs_by and worth and self.wants_whole(battle, enemy) else worth

    def most_damage(self, battle: Battle, enemy: Ship) -> float:
        """It spares what it means to take, but for enough to break a drive without EMP, or to thin a strong crew."""
        if good_odds(battle, enemy):
            return 0.0
        if not self.wants_whole(battle, enemy):
            return ANY_DAMAGE
        stopped, safe = enemy.thrust == 0, False
        crews: i64 = 0
        for ship in battle.enemies(enemy.side):
            stopped = stopped or ship.armament.emp > 0.0
            crews += attack_factors(battle.rules, ship)
            safe = safe or dares_match(battle, ship, enemy) or crews >= 2 * attack_factors(battle.rules, enemy)
        return 0.0 if stopped and safe else float(enemy.armour) + float(enemy.hull_left) / 4.0

    def role_to_pick(self, enemy: Ship) -> i64:
        return DRIVE


def pick_prey(battle: Battle, ship: Ship, wanted: list[Forecast], sent: list[int]) -> Forecast:
    """Near, slow and rich, and not already being run down by enough others. `sent` are their factors, by target."""
    best, most = wanted[0], 0.0
    for mark in wanted:
        enemy = mark.ship
        worth = float(enemy.blueprint.points + 200) / (ship.range_to(enemy) + 12.0) / float(enemy.thrust + 3)
        if sent[enemy.index] > defence_factors(battle.rules, enemy):
            worth *= 0.4
        if not dares_match(battle, ship, enemy):
            worth *= 0.3
        if worth > most:
            best, most = mark, worth
    sent[best.ship.index] += attack_factors(battle.rules, ship)
    return best
