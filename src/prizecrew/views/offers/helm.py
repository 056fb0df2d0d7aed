"""Orders being written: each one's path and risks, and every legal change to the one in hand."""

from collections.abc import Iterator
from typing import Any

from prizecrew.errors import InputError, MalformedError
from prizecrew.fullthrust.decisions.helm import Orders, advice_for, example_for
from prizecrew.fullthrust.movement.orders import as_ordered, legal_moves, order_fault
from prizecrew.fullthrust.odds.moves import Ending, Moves
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.order import CAST_OFF, EVERY_GROUP, LET_GO, NO_LINES, NO_STEPS, STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.flight import ready_to_launch
from prizecrew.views.offers.boarding import BoardingChances
from prizecrew.views.offers.choice import changed
from prizecrew.views.offers.lines import Lines
from prizecrew.views.offers.perils import peril_mark, peril_warnings
from prizecrew.views.offers.vector import VectorHelm
from prizecrew.views.plot import course_plot, field_of_fire
from prizecrew.views.words import count

ABOUT = {
    "Shroud": "A level 2 screen for this turn, but it fires nothing, not even in defence.",
    "Cast off": "That takes this turn. It is free to move in the next.",
}


def helms(question: Orders) -> dict[str, Any]:
    """`helms` has one for each of `ships`. One with no `example` has nothing to steer."""
    ships = question.ships
    return {
        "form": "orders",
        "ships": [ship.index for ship in ships],
        "helms": [{"advice": advice_for(ship), "example": example_for(ship)} for ship in ships],
    }


def preview(question: Orders, draft: Any, focus: int | None) -> dict[str, Any]:
    if not isinstance(draft, list) or len(draft) != len(question.ships):
        raise MalformedError("give one order for each ship")
    battle = question.battle
    read = {ship: _read(battle, ship, str(text)) for ship, text in zip(question.ships, draft, strict=True)}
    plotting = _Plotting(battle, question.side, {ship: order for ship, (order, _) in read.items()})
    plots = [plotting.plot(ship) | {"fault": fault and f"{ship.name}: {fault}"} for ship, (_, fault) in read.items()]
    in_hand = next((plotting.in_hand(ship) for ship in read if ship.index == focus), {})
    return {"fault": next((plot["fault"] for plot in plots if plot["fault"]), ""), "plots": plots, **in_hand}


def _read(battle: Battle, ship: Ship, text: str) -> tuple[Order, str]:
    try:
        order = Order.parse(text, ship.velocity)
    except InputError as error:
        return STRAIGHT_ON, str(error)
    fault = order_fault(battle, ship, order)
    return STRAIGHT_ON if fault else order, fault


class _Plotting:
    def __init__(self, battle: Battle, side: int, orders: dict[Ship, Order]) -> None:
        self.battle = battle
        self.moves = Moves(battle)
        self.ends = self.moves.under(orders)
        self.slipped = self.moves.slipped(orders)
        self.boarding = BoardingChances(self.moves, side, self.ends)
        self.lines = Lines(self.moves, self.ends)

    def _pilot(self, ship: Ship) -> Ship:
        ship = self.slipped.ships[ship.index]
        return self.slipped.ships[ship.tied_to] if ship.follows else ship

    def _marked(self, end: Ending) -> dict[str, Any]:
        peril = peril_mark(self.moves, end, self._pilot(end.ship))
        return course_plot(end) | {"match": self.boarding.match(end), "peril": peril}

    def plot(self, ship: Ship) -> dict[str, Any]:
        end = self.ends[ship]
        warnings = peril_warnings(self.moves, end, self._pilot(ship)) + self.lines.warnings(ship, self.slipped)
        return self._marked(end) | {"ship": ship.index, "threat": self.boarding.threat(ship), "warnings": warnings}

    def in_hand(self, ship: Ship) -> dict[str, Any]:
        """Each of `moves` has a `key`, which outlasts changes to the rest of the order."""
        battle, order = self.battle, self.ends[ship].order
        helm = VectorHelm(battle, ship, order) if ship.moves_by and ship.steers else None
        orders = helm.burns() if helm else _cinematic_moves(battle, ship, order)
        ends = {key: self.moves.ending(ship, move) for key, move in orders}
        notes, tying = self.lines.notes(ship)
        tied = {end.at for end in tying}
        if helm:
            # A push may be just what it takes.
            offered = {end.at for end in ends.values()}
            ends |= {str(end.order): end for end in tying + self.boarding.beyond(ship, ends) if end.at not in offered}
        moves: dict[Ending, dict[str, Any]] = {
            end: self._marked(end)
            | {"key": key, "turn": end.order.turn, "change": end.order.accelerate}
            | {"chosen": end.order == order, "ties": end.at in tied}
            for key, end in ends.items()
        }
        return {
            "moves": [*moves.values()],
            "vector": helm and helm.controls(),
            "boarding": self.boarding.notes(ship, {end: move["match"] for end, move in moves.items()}),
            "lines": notes,
            "switches": _switches(battle, ship, order, helm),
            "field": field_of_fire(battle, ship, order),
        }


def _cinematic_moves(battle: Battle, ship: Ship, order: Order) -> Iterator[tuple[str, Order]]:
    """A move keeps the rest of the order where it can, and otherwise only what takes no thrust."""
    for move in legal_moves(battle, as_ordered(ship, order)) if ship.steers else ():
        both = changed(order, turn=move.turn, accelerate=move.accelerate)
        yield (
            str(move),
            move.with_shroud(order.shroud).with_lines(order.lines) if order_fault(battle, ship, both) else both,
        )


def _switches(battle: Battle, ship: Ship, order: Order, helm: VectorHelm | None) -> list[dict[str, Any]]:
    """Each gives the order that it would leave: with the same move if that is legal, or else with less or none."""
    groups = [group for group in battle.groups if group.ship == ship.index]
    ready = [group for group in groups if ready_to_launch(battle, group)]
    all_ready = sum(1 << int(group.number) for group in ready)
    launching = int(order.launch) & all_ready
    switches: list[tuple[str, bool, dict[str, Any]]] = [
        ("Roll", order.roll, {"roll": not order.roll, "ftl": False}),
        ("FTL exit", order.ftl, {"ftl": not order.ftl, "roll": False}),
    ]
    for label, lines in (("Let go", LET_GO), ("Cast off", CAST_OFF)):
        switches.append((label, order.lines == lines, {"lines": NO_LINES if order.lines == lines else lines}))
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
        whole = changed(order, **change)
        tries = whole, helm and helm.eased(whole), changed(whole, turn=0, accelerate=0, steps=NO_STEPS)
        if legal := [each for each in tries if each and not order_fault(battle, ship, each)]:
            offered.append({"label": label, "on": on, "order": str(legal[0]), "about": ABOUT.get(label, "")})
    return offered
