"""Who is in reach of whom, apart from what then happens.

Compiled by mypyc.
"""

from mypy_extensions import mypyc_attr

from prizecrew.fullthrust.state.battle import HOMING_LUCK, Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo
from prizecrew.fullthrust.state.geometry import AFT, TOLERANCE, arc_of, within
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.fire_control import can_fire_on


def _near(ship: Ship, other: Ship | Craft, limit: float) -> bool:
    return within(ship.range_to(other) if isinstance(other, Ship) else other.range_to(ship.x, ship.y), limit)


@mypyc_attr(allow_interpreted_subclasses=True)
class Reach:
    """Measures on the map, to the `limit` that the rule gives. With no map, a subclass takes the players' word."""

    def fighters_reach(self, group: Group, x: float, y: float, limit: float) -> bool:
        """FTR-3, FTR-5, FTR-7, FTR-10: to move, land, screen or attack."""
        return within(group.range_to(x, y), limit)

    def homes_on(self, battle: Battle, salvo: Salvo, limit: float) -> Ship | None:
        """SM-4: the nearest enemy ship, with ties broken at random."""
        nearest = battle.nearest_enemy(salvo.side, salvo.x, salvo.y)
        if nearest is None:
            return None
        least = salvo.range_to(nearest.x, nearest.y)
        if not within(least, limit):
            return None
        tied = [ship for ship in battle.enemies(salvo.side) if salvo.range_to(ship.x, ship.y) <= least + TOLERANCE]
        battle.luck.open(battle.turn, salvo.index, HOMING_LUCK)
        return tied[battle.luck.face(len(tied)) - 1]

    def drone_reaches(self, missile: Salvo, ship: Ship, limit: float) -> bool:
        """MTM-2"""
        distance = missile.range_to(ship.x, ship.y)
        return (
            within(distance, limit) and arc_of(missile.course, ship.x - missile.x, ship.y - missile.y, distance) != AFT
        )

    def in_blast(self, salvo: Salvo, other: Ship | Craft, limit: float) -> bool:
        """PH-5, LATE-7"""
        return within(salvo.range_to(other.x, other.y), limit)

    def beside(self, ship: Ship, other: Ship | Craft, limit: float) -> bool:
        """LATE-7: to a rack that explodes."""
        return _near(ship, other, limit)

    def bears_on(self, ship: Ship, mount: Mount, threat: Craft) -> bool:
        """PHA-3, LATE-5, LATE-8: on the attacker's marker."""
        return mount.covers(ship.arc_to(threat.x, threat.y, threat.range_to(ship.x, ship.y)))

    def covers(self, ship: Ship, friend: Ship, limit: float) -> bool:
        """PD-4, KV-4, LATE-8"""
        return within(ship.range_to(friend), limit)

    def alongside(self, battle: Battle, ship: Ship, target: Ship) -> bool:
        """BOARD-1"""
        return within(ship.range_to(target), battle.rules.boarding_range) and battle.movement.matched(ship, target)

    def endangers(self, jumper: Ship, other: Ship | Craft, limit: float) -> bool:
        """FTL-3, FTL-5"""
        return _near(jumper, other, limit)

    def captor(self, battle: Battle, ship: Ship) -> Ship | None:
        """MOR-1: the enemy that it would strike to."""
        return battle.nearest_enemy(ship.side, ship.x, ship.y)

    def in_measuring_order(self, battle: Battle) -> list[Ship]:
        """MOR-3: every ship in play, the initiative loser's first."""
        return battle.in_play_from(1 - battle.initiative)

    def under_guns(self, battle: Battle, ship: Ship, limit: float) -> bool:
        """MOR-3"""
        enemies = battle.enemies(ship.side)
        return any(within(enemy.range_to(ship), limit) and can_fire_on(battle, enemy, ship) for enemy in enemies)
