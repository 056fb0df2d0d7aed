"""Who is in reach of whom, apart from what then happens.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from prizecrew.fullthrust.state.battle import HOMING_LUCK, Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo
from prizecrew.fullthrust.state.geometry import AFT, TOLERANCE, arc_of, within
from prizecrew.fullthrust.state.movement import DOCKING_RANGE
from prizecrew.fullthrust.state.ship import INSIDE, Ship
from prizecrew.fullthrust.state.terrain import through_dust
from prizecrew.fullthrust.systems.fire_control import can_fire_on
from prizecrew.fullthrust.systems.shelter import in_sight

HOMING_RANGE: Final = 6.0  # SM-4, MTM-2
VECTOR_HOMING_RANGE: Final = 3.0


def homing_range(battle: Battle, target: Ship) -> float:
    """VM-9"""
    return VECTOR_HOMING_RANGE if target.moves_by and battle.rules.reduced_radius else HOMING_RANGE


def _near(ship: Ship, other: Ship | Craft, limit: float) -> bool:
    return within(ship.range_to(other) if isinstance(other, Ship) else other.range_to(ship.x, ship.y), limit)


@mypyc_attr(allow_interpreted_subclasses=True)
class Reach:
    """Measures on the map, to the `limit` that the rule gives. With no map, a subclass takes the players' word."""

    def fighters_reach(self, group: Group, x: float, y: float, limit: float) -> bool:
        """FTR-3, FTR-5, FTR-7, FTR-10: to move, land, screen or attack."""
        return within(group.range_to(x, y), limit)

    def homes_on(self, battle: Battle, salvo: Salvo) -> Ship | None:
        """SM-4, VM-9, TER-3: the nearest enemy ship that it can reach, with ties broken at random."""
        tied: list[Ship] = []
        least = 1e300
        for ship in battle.enemies(salvo.side):
            distance = salvo.range_to(ship.x, ship.y)
            if within(distance, homing_range(battle, ship)) and in_sight(battle, salvo.x, salvo.y, ship):
                tied.append(ship)
                least = min(least, distance)
        if not tied:
            return None
        tied = [ship for ship in tied if salvo.range_to(ship.x, ship.y) <= least + TOLERANCE]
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
        near = within(ship.range_to(target), battle.rules.boarding_range)
        return near and battle.movement.matched(ship, target) and ship.tie != INSIDE and target.tie != INSIDE

    def in_step(self, battle: Battle, ship: Ship, other: Ship) -> bool:
        """DOCK-1, TOW-1, VM-13"""
        return within(ship.range_to(other), DOCKING_RANGE) and battle.movement.in_step(ship, other)

    def in_dust(self, battle: Battle, attacker: Ship | Craft, target: Ship) -> bool:
        """TER-8: whether the line between them touches a cloud."""
        return len(battle.terrain) > 0 and through_dust(battle.terrain, attacker.x, attacker.y, target.x, target.y)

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
