"""Where ships go."""

from prizecrew.errors import IllegalError, MalformedError
from prizecrew.fullthrust.game.questions.base import Coordinate, Question, ShipQuestion
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship


class Orders(Question):
    """One for each of `ships`."""

    kind, example, early = "orders", '["P2+4", "straight on"]', True
    shape = list[str]

    def __init__(self, battle: Battle, side: int) -> None:
        self.ships = battle.friends(side)
        super().__init__(battle, side, 0, f"Orders for turn {battle.turn}")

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
        orders = captain.write_orders(self.battle, self.side)
        wanted = [(ship, orders[ship.index]) for ship in self.ships]
        return [str(STRAIGHT_ON if order_fault(self.battle, ship, order) else order) for ship, order in wanted]

    def carry_out(self, answer: list[str]) -> list[Order]:
        if len(answer) != len(self.ships):
            raise MalformedError(f"give one order each for {', '.join(ship.name for ship in self.ships)}")
        orders = [STRAIGHT_ON] * len(self.battle.ships)
        for ship, text in zip(self.ships, answer, strict=True):
            orders[ship.index] = Order.parse(text, ship.velocity)
        return orders


class ComeBack(ShipQuestion):
    kind, example, early = "come back", "0.5, from -1 to 1 along the edge, or None", True
    shape = Coordinate | None

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"Where does {ship.name} come back?")

    def ask(self, captain: Captain) -> float | None:
        return captain.come_back(self.battle, self.ship)
