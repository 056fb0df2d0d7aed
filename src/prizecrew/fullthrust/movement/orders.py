"""Which orders a ship can obey, under whichever system of movement is played.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.movement.cinematic import Cinematic
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import OrderVoid
from prizecrew.fullthrust.state.movement import Movement
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship

# By the value of the option `movement`.
MOVEMENTS: Final[dict[str, Movement]] = {"cinematic": Cinematic()}


def order_fault(battle: Battle, ship: Ship, order: Order) -> str:
    """Why the order is impossible, or "" if it is not."""
    manoeuvres = order.turn != 0 or order.accelerate != 0
    if not ship.may_attack and (manoeuvres or order.roll or order.ftl):
        return "it is about to jump (FTL-2)" if ship.under_control else "it is out of control (CORE-2)"
    if order.launch or order.recover or order.shroud:
        if not ship.under_control:
            return "it is out of control (CORE-2)"
        if order.shroud and not ship.shrouds:
            return "it has no working vapour shroud (PH-7)"
        if manoeuvres and (order.launch or order.recover):
            return "it cannot change course or velocity while it launches or recovers fighters (FTR-2)"
    if order.ftl:
        if not ship.ftl:
            return "it has no working FTL drive (FTL-2)"
        if manoeuvres or order.roll:
            return "it can use no thrust while its FTL drive warms up (FTL-1)"
        if not battle.sides[ship.side].mission.may_jump_from(ship.x):
            return "it has not yet reached the jump line"
    return battle.movement.fault(battle, ship, order)


def obey(battle: Battle, side: i64, orders: list[Order]) -> None:
    """MOVE-10: an impossible order is void as a whole."""
    if len(orders) != len(battle.ships):
        raise IllegalError("write_orders must give a list with a place for every ship in the battle")
    for ship in battle.friends(side):
        fault = order_fault(battle, ship, orders[ship.index])
        if fault:
            if battle.heard:
                battle.tell(OrderVoid(ship.index, str(orders[ship.index]), fault))
            orders[ship.index] = STRAIGHT_ON


def legal_moves(battle: Battle, ship: Ship) -> list[Order]:
    """Every manoeuvre that the ship can be ordered."""
    return [order for order in battle.movement.manoeuvres(ship) if not order_fault(battle, ship, order)]
