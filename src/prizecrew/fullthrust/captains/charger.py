"""The captain to beat.

Compiled by mypyc.
"""

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.aiming import aim_everything
from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.captains.drones import lock_on
from prizecrew.fullthrust.captains.forecast import clamp, pivot_towards, turn_towards
from prizecrew.fullthrust.captains.launchers import can_add
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.movement.cinematic import pivots_freely
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.geometry import size
from prizecrew.fullthrust.state.munition import DRONE
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.missiles import can_place


@mypyc_attr(allow_interpreted_subclasses=True)
class Charger(Captain):
    """Steers for the nearest enemy and fires everything at it."""

    def order(self, battle: Battle, ship: Ship) -> Order:
        deck = wings.flight_deck_order(battle, ship)
        enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
        if deck is not None or enemy is None:
            return deck or STRAIGHT_ON
        if not ship.thrust and pivots_freely(battle, ship):
            return Order(pivot_towards(ship, enemy.x, enemy.y))
        turn = turn_towards(ship, enemy.x, enemy.y)
        # Fast enough to close, and slow enough not to sail far past.
        wanted = max(i64(4), min(i64(12), i64(ship.range_to(enemy) / 3.0)))
        return Order(turn, clamp(wanted - ship.velocity, ship.thrust - size(turn)))

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        enemy = battle.nearest_enemy(group.side, group.x, group.y)
        if enemy is None or group.foes or not group.can_attack_ships:
            return wings.main_move(battle, group, orders, PLAYBOOK.tactics)
        x, y = battle.movement.drift(enemy)
        return wings.towards(group, x, y, group.fighters.move)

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
        if enemy is not None:
            aim_everything(battle, ship, enemy)

    def repair(self, battle: Battle, ship: Ship) -> None:
        send_parties(ship, False)
