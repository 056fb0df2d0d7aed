"""Which orders a ship can obey, under whichever system of movement is played.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import OrderVoid
from prizecrew.fullthrust.state.order import CAST_OFF, LET_GO, STRAIGHT_ON, TOW, Order
from prizecrew.fullthrust.state.ship import INSIDE, RIGGING, TOWED, Ship


def order_fault(battle: Battle, ship: Ship, order: Order) -> str:
    """Why the order is impossible, or "" if it is not."""
    manoeuvres = order.manoeuvres
    if not ship.may_attack and (manoeuvres or order.roll or order.ftl or order.lines):
        if not ship.under_control:
            return "it is out of control (CORE-2)"
        # TOW-2: it may let go in any orders phase.
        if manoeuvres or order.roll or order.ftl or order.lines != LET_GO:
            return "it is about to jump (FTL-2)"
    if order.launch or order.recover or order.shroud:
        if not ship.under_control:
            return "it is out of control (CORE-2)"
        if order.shroud and not ship.shrouds:
            return "it has no working vapour shroud (PH-7)"
        if ship.tie == INSIDE:
            return "it is docked inside (DOCK-2)"
        if manoeuvres and (order.launch or order.recover):
            return "it cannot change course or velocity while it launches or recovers fighters (FTR-2)"
    if not ship.steers:
        return _helpless_fault(ship, order)
    if order.lines and (fault := _lines_fault(battle, ship, order)):
        return fault
    if order.ftl and (fault := _jump_fault(battle, ship, order)):
        return fault
    return battle.movement.fault(battle, as_ordered(ship, order), order)


def as_ordered(ship: Ship, order: Order) -> Ship:
    """TOW-2: one that lets go of its tow has its own thrust at once. This is then a copy."""
    if order.lines != LET_GO or not ship.load:
        return ship
    free = ship.copy()
    free.load = 0
    free.take_stock()
    return free


def _helpless_fault(ship: Ship, order: Order) -> str:
    if not (order.manoeuvres or order.roll or order.ftl or order.lines):
        return ""
    if ship.blueprint.station:
        return "a station writes no movement orders (BASE-2)"
    if ship.tie == TOWED:
        return "it is under tow, and gives no orders (TOW-2)"
    casts_off = order.lines == CAST_OFF and not (order.manoeuvres or order.roll or order.ftl)
    return "" if casts_off else "it is docked, and must first spend a turn to cast off (DOCK-1)"


def _lines_fault(battle: Battle, ship: Ship, order: Order) -> str:
    if order.lines == CAST_OFF:
        return "it is not docked (DOCK-1)"
    if order.lines == LET_GO:
        lines = [each for each in battle.ships if each.tied_to == ship.index and each.tie in (RIGGING, TOWED)]
        return "" if lines else "it has no tow to let go (TOW-2)"
    if order.ftl:
        return "it can neither dock nor rig a tow while its FTL drive warms up (FTL-1)"
    if ship.load and order.lines != TOW:
        return "it must let go of its tow before it docks"
    if ship.load and not ship.blueprint.tug:
        return "only a tug can tow more than one ship (TOW-1)"
    return ""


def _jump_fault(battle: Battle, ship: Ship, order: Order) -> str:
    if not ship.ftl:
        return "it has no working FTL drive (FTL-2)"
    if order.manoeuvres or order.roll:
        return "it can use no thrust while its FTL drive warms up (FTL-1)"
    if not battle.sides[ship.side].mission.may_jump_from(ship.x):
        return "it has not yet reached the jump line"
    if ship.load > ship.blueprint.tug and order.lines != LET_GO:
        takes = f"takes {ship.blueprint.tug} mass, not {ship.load}" if ship.blueprint.tug else "is not a tug's"
        return f"it must let go of its tow, since its FTL drive {takes} (TOW-3)"
    return ""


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
    """The manoeuvres that the ship can be ordered: under cinematic movement, every one."""
    return [order for order in battle.movement.manoeuvres(ship) if not order_fault(battle, ship, order)]
