"""Where ships go."""

import json
from typing import Any

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.decisions.base import Coordinate, Decision, ShipDecision
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import DOCKED, TOWED, Ship


def example_for(ship: Ship) -> str:
    """An order in its own notation, if it has a helm."""
    if not ship.steers:
        return ""
    return "P2+4" if not ship.moves_by else "AD4@9" if ship.blueprint.kravak else "TP3, MD4"


def advice_for(ship: Ship) -> str:
    if ship.blueprint.station:
        return "A station has no helm."
    if not ship.steers:
        return f"It is {'under tow' if ship.tie == TOWED else 'docked'}, and needs no order."
    if ship.moves_by:
        return "It keeps its drift, however it faces. Burns add to that."
    return f"Pick a dot on the map, or type an order such as {example_for(ship)}."


class Orders(Decision):
    """One for each of `ships`. Those with no helm may all be left out: stations, and ships docked or under tow."""

    methods, kind, rule, phase = ("write_orders",), "orders", "MOVE-2", "Orders"
    wording = "Orders for turn {self.battle.turn}"
    shape = list[str]

    def __init__(self, battle: Battle, side: int, subject: int = 0) -> None:
        super().__init__(battle, side, subject)
        self.steered = [ship for ship in self.ships if ship.steers]
        for first in (self.steered or self.ships)[:1]:
            self.advice, self.rule = advice_for(first), "VEC-2" if first.moves_by else self.rule
        self.example = json.dumps([example_for(self.steered[0]) if self.steered else "launch", "straight on"])

    @property
    def ships(self) -> list[Ship]:
        return self.battle.friends(self.side)

    def read(self, given: object) -> list[str]:
        """An impossible order is refused, to be written again, rather than void (MOVE-10)."""
        orders = self.carry_out(super().read(given))
        for ship in self.ships:
            if fault := order_fault(self.battle, ship, orders[ship.index]):
                raise IllegalError(f"{ship.name} cannot obey {orders[ship.index]}: {fault}")
        return [str(orders[ship.index]) for ship in self.ships]

    def no_choice(self) -> bool:
        carriers = {group.ship for group in self.battle.groups if group.count}
        able = (ship for ship in self.ships if ship.may_attack)
        return not any(ship.steers or ship.tie >= DOCKED or ship.shrouds or ship.index in carriers for ship in able)

    def ask(self, captain: Captain) -> list[str]:
        orders = self.put_to(captain, self.side)
        wanted = [(ship, orders[ship.index]) for ship in self.ships]
        return [str(STRAIGHT_ON if order_fault(self.battle, ship, order) else order) for ship, order in wanted]

    def carry_out(self, answer: list[str]) -> list[Order]:
        ships = self.ships if len(answer) == len(self.ships) else self.steered
        if len(answer) != len(ships):
            names = ", ".join(ship.name for ship in self.steered or self.ships)
            rest = "" if len(ships) in (0, len(self.ships)) else f", or for all {len(self.ships)} ships in play"
            raise MalformedError(f"give one order each for {names}{rest}")
        orders = [STRAIGHT_ON] * len(self.battle.ships)
        for ship, text in zip(ships, answer, strict=True):
            orders[ship.index] = Order.parse(text, ship.velocity)
        return orders


class ComeBack(ShipDecision):
    methods, kind, rule, phase = ("come_back",), "come back", "MOVE-12", "Orders"
    wording, advice = "Where does {self.ship.name} come back?", "It returns by the edge that it left."
    shape = Coordinate | None
    example = "0.5, from -1 to 1 along the edge, or None"

    def ask(self, captain: Captain) -> Any:
        return self.put_to(captain, self.ship)
