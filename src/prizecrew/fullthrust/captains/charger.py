"""The captain to beat.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.aiming import aim_everything
from prizecrew.fullthrust.captains.burns import burn_order, ends_at, hard_burns
from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.captains.drones import lock_on
from prizecrew.fullthrust.captains.forecast import clamp, nearest_whole, pivot_towards, turn_towards
from prizecrew.fullthrust.captains.ground import way_round
from prizecrew.fullthrust.captains.hazards import carried_past_the_edge
from prizecrew.fullthrust.captains.launchers import can_add
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.captains.shoals import peril_of
from prizecrew.fullthrust.movement.cinematic import pivots_freely
from prizecrew.fullthrust.movement.orders import legal_moves
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.geometry import HEADINGS, course_towards, length, size
from prizecrew.fullthrust.state.munition import DRONE
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.missiles import can_place
from prizecrew.fullthrust.systems.shelter import in_sight

# The share of its ship that it risks without a second thought, and the mu that it would go out of its way to save all.
RECKLESS: Final = 0.1
WIDE_BERTH: Final = 100.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Charger(Captain):
    """Steers for the nearest enemy and fires everything at it."""

    def order(self, battle: Battle, ship: Ship) -> Order:
        deck = wings.flight_deck_order(battle, ship)
        enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
        if deck is not None or enemy is None or not ship.steers:
            return deck or STRAIGHT_ON
        if not ship.thrust and pivots_freely(battle, ship):
            return Order(pivot_towards(ship, enemy.x, enemy.y))
        x, y = way_round(battle.terrain, ship.x, ship.y, enemy.x, enemy.y, 1.0)
        # Fast enough to close, and slow enough not to sail far past.
        wanted = max(i64(4), min(i64(12), i64(ship.range_to(enemy) / 3.0)))
        if ship.moves_by:
            return _with_care(battle, ship, _burn_for(battle, ship, enemy, x, y, float(wanted)))
        turn = turn_towards(ship, x, y)
        order = Order(turn, clamp(wanted - ship.velocity, ship.thrust - size(turn)))
        return _with_care(battle, ship, order) if battle.terrain else order

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        enemy = battle.nearest_enemy(group.side, group.x, group.y)
        if enemy is None or group.foes or not group.can_attack_ships:
            return wings.main_move(battle, group, orders, PLAYBOOK.tactics)
        x, y = battle.movement.drift(enemy)
        return wings.clear_of_bodies(
            battle, group, wings.towards(group, x, y, group.fighters.move), group.fighters.move
        )

    def launch_salvos(self, battle: Battle, ship: Ship, orders: list[Order]) -> list[Salvo]:
        salvos: list[Salvo] = []
        enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
        if enemy is None:
            return salvos
        x, y = battle.movement.drift(enemy)
        for mount in ship.blueprint.launchers:
            launcher, munition = ship.systems[mount.index], mount.munition
            if munition.flight == DRONE and ship.range_to(enemy) > 2.0 * munition.reach:
                continue
            for extended in (False, True):
                placed = can_place(battle, ship, launcher, x, y, extended, orders[ship.index])
                if placed and can_add(battle, ship, launcher, extended, salvos):
                    salvos.append(Salvo(mount.index, x, y, extended))
                    break
        return salvos

    def steer(self, battle: Battle, missile: Salvo, orders: list[Order]) -> tuple[float, float]:
        enemy = battle.nearest_enemy(missile.side, missile.x, missile.y)
        return (missile.x, missile.y) if enemy is None else battle.movement.drift(enemy)

    def missile_target(self, battle: Battle, missile: Salvo, targets: list[Ship]) -> Ship | None:
        return lock_on(battle, missile, targets, Priorities(PLAYBOOK.tactics))

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        return wings.pick_target(battle, group, PLAYBOOK.tactics)

    def defend(self, battle: Battle, side: i64) -> None:
        share_out_defence(battle, side)

    def aim(self, battle: Battle, ship: Ship) -> None:
        enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
        if enemy is not None and not in_sight(battle, ship.x, ship.y, enemy):
            seen = [each for each in battle.enemies(ship.side) if in_sight(battle, ship.x, ship.y, each)]
            enemy = min(seen, key=ship.range_to) if seen else None
        if enemy is not None:
            aim_everything(battle, ship, enemy)

    def repair(self, battle: Battle, ship: Ship) -> None:
        send_parties(ship, False)


def _burn_for(battle: Battle, ship: Ship, enemy: Ship, x: float, y: float, speed: float) -> Order:
    """To close on a point at this speed. Within gunshot it keeps its bow on the enemy, and burns only if that helps."""
    (from_x, from_y), (to_x, to_y) = battle.movement.drift(ship), battle.movement.drift(enemy)
    share = speed / (length(x - ship.x, y - ship.y) + 1e-9)
    dx = share * (x - ship.x) + (to_x - enemy.x) - (from_x - ship.x)
    dy = share * (y - ship.y) + (to_y - enemy.y) - (from_y - ship.y)
    guns, course = course_towards(to_x - from_x, to_y - from_y), course_towards(dx, dy)
    run = ship.thrust
    if length(to_x - from_x, to_y - from_y) < min(ship.armament.reach, 24.0):
        course, run = (course, run - 1) if ship.blueprint.kravak else (guns, run)
    wanted = nearest_whole(max(0.0, dx * HEADINGS[course].east + dy * HEADINGS[course].north))
    return burn_order(ship, course, min(run, wanted), guns)


def _with_care(battle: Battle, ship: Ship, order: Order) -> Order:
    """It notices a rock or an edge that it is about to hit, and then does the nearest thing that is safer."""
    if _risk(battle, ship, order) <= RECKLESS:
        return order
    (x, y), best, least = ends_at(ship, order), order, WIDE_BERTH * _risk(battle, ship, order)
    for other in hard_burns(ship, ship.facing, 1) if ship.moves_by else legal_moves(battle, ship):
        other_x, other_y = ends_at(ship, other)
        if (cost := WIDE_BERTH * _risk(battle, ship, other) + length(other_x - x, other_y - y)) < least:
            best, least = other, cost
    return best


def _risk(battle: Battle, ship: Ship, order: Order) -> float:
    x, y = ends_at(ship, order)
    over = carried_past_the_edge(battle, ship, x, y, x - ship.x, y - ship.y, 1.0) if ship.moves_by else 0.0
    return peril_of(battle, ship, order) + 0.1 * over
