"""Steering to get away: run, dodge boarders, and jump when it is safe.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.forecast import turn_towards
from prizecrew.fullthrust.captains.launchers import ordnance_of
from prizecrew.fullthrust.captains.shoals import peril_of
from prizecrew.fullthrust.captains.wings import fighters_of
from prizecrew.fullthrust.movement.cinematic import end_point, turn_limit
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import CAPTAINS_LUCK, Battle
from prizecrew.fullthrust.state.geometry import length, size
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.fullthrust.systems.ftl import DANGER_RANGE, run_up

JUMP: Final = Order(ftl=True)
# The share of itself that a ship will risk on terrain, to hold its course for a jump.
JUMP_RISK: Final = 0.1


def beaten(battle: Battle, ship: Ship) -> bool:
    """Past its second threshold with next to nothing left to fight with."""
    if ship.rows_checked < 2:
        return False
    if fighters_of(battle, ship):
        return False
    fights = ship.armament.punch > 0.0 or ordnance_of(ship) > 0.0
    return not fights or (ship.fire_controls == 0 and ship.on_last_row)


def worth_saving(battle: Battle, ship: Ship) -> bool:
    """Of a ship that is being picked off: one that leaves is no loss (MOR-4), if another holds the field."""
    stays = any(friend is not ship and not friend.jumping for friend in battle.friends(ship.side))
    return stays and ship.ftl and 2 * ship.hull_left <= ship.blueprint.boxes


def ready_to_jump(battle: Battle, ship: Ship, orders: list[Order]) -> bool:
    """`orders` are those that its fleet has written so far."""
    return (
        not order_fault(battle, ship, JUMP) and course_is_clear(battle, ship) and _clear_to_jump(battle, ship, orders)
    )


def course_is_clear(battle: Battle, ship: Ship) -> bool:
    """FTL-1: it cannot steer on the way to a jump."""
    return not ship.thrust or peril_of(battle, ship, STRAIGHT_ON) <= JUMP_RISK


def _straight_on(ship: Ship, run: i64) -> tuple[float, float]:
    return (
        (ship.x + float(run) * ship.east, ship.y + float(run) * ship.north)
        if ship.moves_by
        else end_point(ship, 0, run)
    )


def jump_point(ship: Ship) -> tuple[float, float]:
    """If it has been ordered to jump, or is now."""
    return _straight_on(ship, run_up(ship) + (i64(0) if ship.jumping else ship.velocity))


def running_order(battle: Battle, ship: Ship) -> Order:
    """For a cinematic ship in open space."""
    mission, enemy = battle.sides[ship.side].mission, battle.nearest_enemy(ship.side, ship.x, ship.y)
    turn: i64 = 0
    if not mission.may_jump_from(ship.x):
        turn = turn_towards(ship, ship.x + mission.crossing, ship.y)
    elif enemy is not None:
        turn = turn_towards(ship, 2.0 * ship.x - enemy.x, 2.0 * ship.y - enemy.y)
    if enemy is not None and _boarder_alongside(battle, ship, enemy):
        # A boarder has to guess its course and velocity, so now and then it does something else.
        battle.luck.open(battle.turn, ship.index, CAPTAINS_LUCK)
        whim = battle.luck.d6()
        if whim <= 2:
            return Order(0, -min(ship.thrust, ship.velocity))
        if whim == 3:
            turn = turn_limit(ship) * (1 if battle.luck.d6() > 3 else -1)
    return Order(turn, ship.thrust - size(turn))


def _boarder_alongside(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    outnumbered = attack_factors(battle.rules, enemy) > defence_factors(battle.rules, ship)
    return outnumbered and ship.range_to(enemy) < 12.0 and size(enemy.velocity - ship.velocity) <= enemy.thrust


def _clear_to_jump(battle: Battle, ship: Ship, orders: list[Order]) -> bool:
    """FTL-3: no friend is likely to be near the jump point. An enemy there is a risk that it has to take."""
    x, y = _straight_on(ship, ship.velocity + run_up(ship))
    for friend in battle.friends(ship.side):
        if friend is not ship and not friend.jumping:
            run = friend.velocity + (run_up(friend) if orders[friend.index].ftl else friend.velocity)
            friend_x, friend_y = _straight_on(friend, run)
            if length(friend_x - x, friend_y - y) <= DANGER_RANGE + 1.0:
                return False
    return True
