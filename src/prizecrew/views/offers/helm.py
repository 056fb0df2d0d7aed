"""Orders being written: each one's path, and every legal change to the one in hand."""

from collections.abc import Iterator
from typing import Any

from prizecrew.errors import InputError, MalformedError
from prizecrew.fullthrust.decisions.helm import Orders
from prizecrew.fullthrust.movement.orders import legal_moves, order_fault
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.order import EVERY_GROUP, STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.flight import ready_to_launch
from prizecrew.views.offers.boarding import BoardingChances
from prizecrew.views.plot import course_plot, field_of_fire
from prizecrew.views.words import count

ABOUT = {"Shroud": "A level 2 screen for this turn, but it fires nothing, not even in defence."}


def preview(question: Orders, draft: Any, focus: int | None) -> dict[str, Any]:
    if not isinstance(draft, list) or len(draft) != len(question.ships):
        raise MalformedError("give one order for each ship")
    battle, plots, in_hand = question.battle, [], {}
    read = {ship: _read(battle, ship, str(text)) for ship, text in zip(question.ships, draft, strict=True)}
    chances = BoardingChances(battle, question.side, {ship: order for ship, (order, _) in read.items()})
    for ship, (order, fault) in read.items():
        boarding = {"match": chances.match(ship, order), "threat": chances.threat(ship)}
        plot = {"ship": ship.index, "fault": fault and f"{ship.name}: {fault}"}
        plots.append(course_plot(battle, ship, order) | plot | boarding)
        if ship.index == focus:
            matches = {move: chances.match(ship, move) for move in _moves(battle, ship, order)}
            in_hand = {
                "moves": [_move(battle, ship, move, order) | {"match": match} for move, match in matches.items()],
                "boarding": chances.notes(ship, matches),
                "switches": _switches(battle, ship, order),
                "field": field_of_fire(battle, ship, order),
            }
    return {"fault": next((plot["fault"] for plot in plots if plot["fault"]), ""), "plots": plots, **in_hand}


def _read(battle: Battle, ship: Ship, text: str) -> tuple[Order, str]:
    try:
        order = Order.parse(text, ship.velocity)
    except InputError as error:
        return STRAIGHT_ON, str(error)
    fault = order_fault(battle, ship, order)
    return STRAIGHT_ON if fault else order, fault


def _but(order: Order, **changes: Any) -> Order:
    names = ("turn", "accelerate", "roll", "ftl", "launch", "recover", "shroud")
    return Order(**{name: getattr(order, name) for name in names} | changes)


def _moves(battle: Battle, ship: Ship, order: Order) -> Iterator[Order]:
    """A move keeps the rest of the order where it can, and otherwise replaces all but a shroud."""
    for move in legal_moves(battle, ship):
        both = _but(order, turn=move.turn, accelerate=move.accelerate)
        yield move.with_shroud(order.shroud) if order_fault(battle, ship, both) else both


def _move(battle: Battle, ship: Ship, move: Order, order: Order) -> dict[str, Any]:
    return course_plot(battle, ship, move) | {"turn": move.turn, "change": move.accelerate, "chosen": move == order}


def _switches(battle: Battle, ship: Ship, order: Order) -> list[dict[str, Any]]:
    """Each gives the order that it would leave: with the same move if that is legal, and otherwise straight on."""
    groups = [group for group in battle.groups if group.ship == ship.index]
    ready = [group for group in groups if ready_to_launch(battle, group)]
    all_ready = sum(1 << int(group.number) for group in ready)
    launching = int(order.launch) & all_ready
    switches: list[tuple[str, bool, dict[str, Any]]] = [
        ("Roll", order.roll, {"roll": not order.roll, "ftl": False}),
        ("FTL exit", order.ftl, {"ftl": not order.ftl, "roll": False}),
    ]
    if ship.shrouds:
        switches.append(("Shroud", order.shroud, {"shroud": not order.shroud}))
    if ready:
        every = launching == all_ready
        switches.append((f"Launch {count(len(ready), 'group')}", every, {"launch": 0 if every else EVERY_GROUP}))
    if len(ready) > 1:
        bits = {f"#{group.number + 1} {group.fighters.name}": 1 << int(group.number) for group in ready}
        switches += [(name, bool(launching & bit), {"launch": launching ^ bit}) for name, bit in bits.items()]
    if any(group.flying for group in groups):
        switches.append(("Recover fighters", order.recover, {"recover": not order.recover}))
    offered = []
    for label, on, change in switches:
        tries = _but(order, **change), _but(order, turn=0, accelerate=0, **change)
        if legal := [each for each in tries if not order_fault(battle, ship, each)]:
            offered.append({"label": label, "on": on, "order": str(legal[0]), "about": ABOUT.get(label, "")})
    return offered
