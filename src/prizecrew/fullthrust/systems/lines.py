"""Docking and towing (DOCK-1, TOW-1, TOW-2, VM-13). `state/losses.py` has what becomes of a ship's lines when it goes.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import Tied
from prizecrew.fullthrust.state.losses import untie
from prizecrew.fullthrust.state.order import CAST_OFF, DOCK_INSIDE, LET_GO, TOW, Order
from prizecrew.fullthrust.state.ship import (
    DOCKED,
    DOCKING,
    ENTERING,
    INSIDE,
    LOOSE,
    RIGGING,
    TIE_NAMES,
    TOWED,
    Ship,
)
from prizecrew.fullthrust.state.system import NOBODY


def turns_to_rig(tower: Ship) -> i64:
    """TOW-1"""
    return 1 if tower.blueprint.tug else 2


def tied_to(battle: Battle, ship: Ship) -> list[Ship]:
    return [other for other in battle.ships if other.tie != LOOSE and other.tied_to == ship.index]


def may_tow(battle: Battle, tower: Ship, load: Ship) -> bool:
    """TOW-4, BASE-2: a friend, a prize, a hulk, or an enemy whose drive is out; wherever they are."""
    if load is tower or load.tie != LOOSE or load.blueprint.station or load.jumping or tower.tie != LOOSE:
        return False
    willing = load.drifts or (load.in_play and (load.side == tower.side or load.drive == 0))
    return willing and not any(each.tie != INSIDE for each in tied_to(battle, load))


def room_inside(battle: Battle, host: Ship) -> i64:
    """TOW-3: the mass that its working bays have yet to take in."""
    room: i64 = 0
    for system in host.systems:
        room += system.mount.size if system.mount.kind == "small_craft_bay" and not system.out else i64(0)
    for guest in tied_to(battle, host):
        room -= guest.blueprint.mass if guest.tie in (ENTERING, INSIDE) else i64(0)
    return room


def may_dock(battle: Battle, ship: Ship, host: Ship, inside: bool) -> bool:
    """DOCK-1: with a friend or a prize, wherever they are."""
    if host is ship or host.tie != LOOSE or ship.tie != LOOSE or host.jumping or len(tied_to(battle, ship)) > 0:
        return False
    if inside:
        return host.in_play and host.side == ship.side and room_inside(battle, host) >= ship.blueprint.mass
    return host.side == ship.side if host.in_play else host.drifts and host.side != ship.side


def partners(battle: Battle, ship: Ship, lines: i64) -> list[Ship]:
    """The ships that it could tow or dock with, if it matched them."""
    if lines == TOW:
        return [other for other in battle.ships if may_tow(battle, ship, other)]
    return [other for other in battle.ships if may_dock(battle, ship, other, lines == DOCK_INSIDE)]


def partner(battle: Battle, ship: Ship, lines: i64) -> Ship | None:
    """The nearest that it has matched. For a tow, one that cannot move itself comes before any that can."""
    best: Ship | None = None
    least = 1e300
    for other in partners(battle, ship, lines):
        distance = ship.range_to(other) + (1e6 if lines == TOW and other.in_play and other.drive else 0.0)
        if distance < least and battle.reach.in_step(battle, ship, other):
            best, least = other, distance
    return best


def tie(battle: Battle, ship: Ship, other: Ship, how: i64) -> None:
    battle.tied = True
    ship.tie = how
    ship.tied_to = other.index
    ship.tied_in_turn = battle.turn
    if how == TOWED:
        other.load += ship.blueprint.mass
        other.take_stock()
    if battle.heard:
        battle.tell(Tied(ship.index, other.index, TIE_NAMES[how], other.thrust))


def slip_lines(battle: Battle, ship: Ship, order: Order) -> None:
    """Before anything moves. A ship that uses its drive leaves behind those that are docked outside it."""
    if order.lines == CAST_OFF:
        ship.casting_off = True
    for other in tied_to(battle, ship):
        if other.tie in (RIGGING, TOWED) and order.lines == LET_GO:
            untie(battle, other, "let go")
        elif other.tie == RIGGING and order.ftl:
            untie(battle, other, "let go")  # TOW-3
        elif other.tie == DOCKED and (order.manoeuvres or order.ftl):
            untie(battle, other, "left behind")


def make_fast(battle: Battle, ship: Ship, lines: i64) -> None:
    """When all have moved, for an order to tow or to dock. A tug rigs one tow at a time."""
    if lines == TOW and any(other.tie == RIGGING for other in tied_to(battle, ship)):
        return
    other = partner(battle, ship, lines)
    if other is None:
        if battle.heard:
            battle.tell(Tied(ship.index, None, "no tow" if lines == TOW else "no dock", ship.thrust))
        return
    if ship.moves_by:
        ship.take_way_of(other)  # VM-13
    if lines == TOW:
        tie(battle, other, ship, RIGGING)
    else:
        tie(battle, ship, other, ENTERING if lines == DOCK_INSIDE else DOCKING)


def check_rigging(battle: Battle) -> None:
    """TOW-1: when all have moved."""
    for ship in battle.ships:
        if ship.tie == RIGGING:
            tower = battle.ships[ship.tied_to]
            if not battle.reach.in_step(battle, tower, ship):
                untie(battle, ship, "out of step")
            elif tower.moves_by:
                tower.take_way_of(ship)


def rigging_cut(battle: Battle, load: Ship) -> None:
    """TOW-1: it has shot a hull box off its tower."""
    load.tied_in_turn = battle.turn
    if battle.heard:
        battle.tell(Tied(load.index, load.tied_to, "rigging again", 0))


def secure_lines(battle: Battle) -> None:
    """As the turn ends. An enemy that has mended its drive breaks free."""
    for ship in battle.ships:
        if ship.tie == LOOSE or ship.tied_to == NOBODY:
            continue
        other = battle.ships[ship.tied_to]
        if ship.casting_off:
            untie(battle, ship, "cast off")
        elif ship.tie in (DOCKING, ENTERING):
            tie(battle, ship, other, DOCKED if ship.tie == DOCKING else INSIDE)
        elif (ship.tie in (RIGGING, TOWED) and ship.in_play and ship.side != other.side and ship.drive) or (
            ship.tie == RIGGING and ship.jumping
        ):
            untie(battle, ship, "broke free")
        elif ship.tie == RIGGING and battle.turn - ship.tied_in_turn >= turns_to_rig(other):
            tie(battle, ship, other, TOWED)
