"""Which orders could lead to boarding (BOARD-1, VM-12), judged before either side has moved or fired.

It reads the table alone, and so knows what a ship could be ordered, never what it has been.
"""

from collections.abc import Iterator
from math import dist

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.odds.moves import Ending, Moves, jumps
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import TOLERANCE
from prizecrew.fullthrust.state.order import STRAIGHT_ON
from prizecrew.fullthrust.state.ship import ARRIVING, WARMING_UP, Ship
from prizecrew.fullthrust.systems.boarding import can_board


def may_jump_in(battle: Battle, ship: Ship) -> bool:
    """In this turn, for all that a player can tell: the turn that the seed has picked is secret."""
    berth = battle.sides[ship.side].mission.berths[battle.terms.posts[ship.index].number]
    first = berth.earliest if berth.latest > berth.earliest else ship.due_in_turn
    return ship.status == ARRIVING and not berth.by_an_edge and first <= battle.turn


class Matching:
    """One side's view of the coming move. `ends` has the enemy holding their course."""

    def __init__(self, moves: Moves, side: int, ends: dict[Ship, Ending]) -> None:
        self.battle = battle = moves.battle
        self.moves = moves
        self.reach = battle.rules.boarding_range + TOLERANCE
        self.enemies = battle.enemies(side)
        self.held = [ends[enemy] for enemy in self.enemies if not jumps(enemy)]
        self.due = [ship for ship in battle.sides[1 - side].ships if may_jump_in(battle, ship)]
        self._stand_ins: dict[Ship, Ship] = {}

    def targets(self, ours: Ending) -> list[Ending]:
        """The enemies that it could board if they hold their course."""
        return [held for held in self._near(ours, self.held) if self.boards(ours, held)]

    def caught(self, ours: Ending, enemy: Ship) -> list[Ending]:
        """The enemy's moves after which it could be boarded."""
        return [theirs for theirs in self._near(ours, self.moves.choices(enemy)) if self.boards(ours, theirs)]

    def threats(self, ours: Ending) -> dict[Ship, list[Ending]]:
        """Each enemy that could board it, with the moves that would let it."""
        threats = {enemy: [*self._boarding(enemy, ours)] for enemy in self.enemies + self.due}
        return {enemy: moves for enemy, moves in threats.items() if moves}

    def is_safe(self, ours: Ending) -> bool:
        return not any(any(self._boarding(enemy, ours)) for enemy in self.enemies + self.due)

    def _boarding(self, enemy: Ship, ours: Ending) -> Iterator[Ending]:
        if not enemy.in_play:
            # FTL-4: dice decide where it arrives, so take the worst place.
            ends = [self.moves.ending(enemy, STRAIGHT_ON)._replace(at=ours.at)]
        else:
            ends = self.moves.choices(enemy) if self.moves.may_near(enemy, ours.at, self.reach) else []
        return (theirs for theirs in self._near(ours, ends) if self.boards(theirs, ours))

    def _near(self, ours: Ending, ends: list[Ending]) -> list[Ending]:
        """This only saves time: `can_board` makes both tests again."""
        at, speed, reach = ours.at, ours.plot.velocity, self.reach
        return [end for end in ends if -1 <= end.plot.velocity - speed <= 1 and dist(at, end.at) <= reach]

    def boards(self, boarder: Ending, target: Ending) -> bool:
        battle = self.battle
        return (
            can_board(battle, self._moved(boarder), self._moved(target))
            and on_table(battle, *boarder.at)
            and on_table(battle, *target.at)
        )

    def _moved(self, end: Ending) -> Ship:
        if end.ship not in self._stand_ins:
            self._stand_ins[end.ship] = end.ship.copy()
        ship = end.put(self._stand_ins[end.ship])
        ship.jumping = WARMING_UP if end.order.ftl else end.ship.jumping
        return ship
