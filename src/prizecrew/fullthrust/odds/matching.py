"""Which orders could lead to boarding (BOARD-1), judged before either side has moved or fired.

It reads the table alone, and so knows what a ship could be ordered, never what it has been.
"""

from math import dist
from typing import NamedTuple

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.movement.orders import legal_moves
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.movement import Plot
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import ARRIVING, WARMING_UP, Ship
from prizecrew.fullthrust.systems.boarding import can_board
from prizecrew.fullthrust.systems.ftl import can_jump


class Ending(NamedTuple):
    """Where an order leaves a ship, if it does not jump."""

    ship: Ship
    order: Order
    plot: Plot

    @property
    def at(self) -> tuple[float, float]:
        return self.plot.at


def ending(battle: Battle, ship: Ship, order: Order) -> Ending:
    return Ending(ship, order, battle.movement.plot(ship, order))


def jumps(ship: Ship) -> bool:
    """FTL-1, FTL-2: it will be gone before boarding, unless its jump goes wrong."""
    return bool(ship.jumping) and can_jump(ship)


class Matching:
    """One side's view of the coming move."""

    def __init__(self, battle: Battle, side: int) -> None:
        self.battle = battle
        self.enemies = battle.enemies(side)
        self.held = [ending(battle, enemy, STRAIGHT_ON) for enemy in self.enemies if not jumps(enemy)]
        theirs = battle.sides[1 - side].ships
        self.due = [ship for ship in theirs if ship.status == ARRIVING and ship.due_in_turn <= battle.turn]
        self._choices: dict[Ship, list[Ending]] = {}
        self._stand_ins: dict[Ship, Ship] = {}

    def choices(self, ship: Ship) -> list[Ending]:
        """One for each of its legal moves."""
        if ship not in self._choices:
            self._choices[ship] = [ending(self.battle, ship, order) for order in legal_moves(self.battle, ship)]
        return self._choices[ship]

    def targets(self, ours: Ending) -> list[Ending]:
        """The enemies that it could board if they hold their course."""
        return [held for held in self.held if self.boards(ours, held)]

    def caught(self, ours: Ending, enemy: Ship) -> list[Ending]:
        """The enemy's moves after which it could be boarded."""
        return [theirs for theirs in self.choices(enemy) if self.boards(ours, theirs)]

    def threats(self, ours: Ending) -> dict[Ship, list[Ending]]:
        """Each enemy that could board it, with the moves that would let it."""
        reach = self.battle.rules.boarding_range
        threats = {
            enemy: [theirs for theirs in self.choices(enemy) if self.boards(theirs, ours)]
            for enemy in self.enemies
            if within(dist(ours.at, (enemy.x, enemy.y)), int(enemy.velocity + enemy.thrust) + reach)
        }
        for enemy in self.due:
            # FTL-4: dice decide where it arrives, so take the worst place.
            arrival = Ending(enemy, STRAIGHT_ON, self.battle.movement.plot(enemy, STRAIGHT_ON)._replace(at=ours.at))
            threats[enemy] = [arrival] if self.boards(arrival, ours) else []
        return {enemy: moves for enemy, moves in threats.items() if moves}

    def boards(self, boarder: Ending, target: Ending) -> bool:
        """The first test only saves time: `can_board` makes it again."""
        battle = self.battle
        return (
            within(dist(boarder.plot.at, target.plot.at), battle.rules.boarding_range)
            and can_board(battle, self._moved(boarder), self._moved(target))
            and on_table(battle, *boarder.at)
            and on_table(battle, *target.at)
        )

    def _moved(self, end: Ending) -> Ship:
        if end.ship not in self._stand_ins:
            self._stand_ins[end.ship] = end.ship.copy()
        ship = self._stand_ins[end.ship]
        end.plot.put(ship)
        ship.jumping = WARMING_UP if end.order.ftl else end.ship.jumping
        return ship
