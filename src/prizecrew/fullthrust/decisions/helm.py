"""Where ships go."""

from typing import Any

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.decisions.base import Coordinate, Decision, ShipDecision
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship


class Orders(Decision):
    """One for each of `ships`."""

    methods, kind, rule, phase = ("write_orders",), "orders", "MOVE-2", "Orders"
    wording, advice = "Orders for turn {self.battle.turn}", "Pick a dot on the map, or type an order such as P2+4."
    shape = list[str]
    example = '["P2+4", "straight on"]'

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
        return not any(ship.may_attack for ship in self.ships)

    def ask(self, captain: Captain) -> list[str]:
        orders = self.put_to(captain, self.side)
        wanted = [(ship, orders[ship.index]) for ship in self.ships]
        return [str(STRAIGHT_ON if order_fault(self.battle, ship, order) else order) for ship, order in wanted]

    def carry_out(self, answer: list[str]) -> list[Order]:
        if len(answer) != len(self.ships):
            raise MalformedError(f"give one order each for {', '.join(ship.name for ship in self.ships)}")
        orders = [STRAIGHT_ON] * len(self.battle.ships)
        for ship, text in zip(self.ships, answer, strict=True):
            orders[ship.index] = Order.parse(text, ship.velocity)
        return orders


class ComeBack(ShipDecision):
    methods, kind, rule, phase = ("come_back",), "come back", "MOVE-12", "Orders"
    wording, advice = "Where does {self.ship.name} come back?", "It returns by the edge that it left."
    shape = Coordinate | None
    example = "0.5, from -1 to 1 along the edge, or None"

    def ask(self, captain: Captain) -> Any:
        return self.put_to(captain, self.ship)
