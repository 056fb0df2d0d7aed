"""Where to lay salvos: by what a veteran would do in each enemy's place, if the enemy is seen to be dodging.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import Playbook, Tactics
from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.missile_gunnery import Spot
from prizecrew.fullthrust.captains.navigator import Navigator
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.captains.retreat import beaten
from prizecrew.fullthrust.movement.cinematic import end_point, turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length, size
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE


@final
@mypyc_attr(acyclic=True)
class SecondGuess:
    def __init__(self, book: Playbook) -> None:
        # It has no whims, since the enemy's come from luck that is not ours to read.
        self.double: Final = Navigator(book, whims=False)
        self.marks: list[Forecast] | None = None
        self.spots: list[Spot] = []

    def spots_for(self, battle: Battle, side: i64, marks: list[Forecast], warfare: Priorities) -> list[Spot]:
        """They hold for as long as the forecasts do."""
        if marks is not self.marks:
            self.double.begin(battle, 1 - side, warfare, None)
            self.marks, self.spots = marks, [self._spot(battle, mark, warfare.tactics) for mark in marks]
        return self.spots

    def _spot(self, battle: Battle, mark: Forecast, tactics: Tactics) -> Spot:
        enemy = mark.ship
        x = mark.drift_x + tactics.salvo_lead * (mark.x - mark.drift_x)
        y = mark.drift_y + tactics.salvo_lead * (mark.y - mark.drift_y)
        if not (enemy.thrust and enemy.may_attack) or means_to_run(battle, enemy) or beaten(battle, enemy):
            return Spot(enemy, mark.x, mark.y, mark.x, mark.y)
        swerved = size(enemy.turned) >= min(turn_limit(enemy), i64(2))
        if not swerved and enemy.accelerated <= 0:
            return Spot(enemy, x, y, x, y)
        order = self.double.order(battle, enemy)
        wily_x, wily_y = end_point(enemy, order.turn, enemy.velocity + order.accelerate)
        spot = _hedged(enemy, wily_x, wily_y, x, y, tactics.salvo_hedge)
        # One that has only put on speed may mean to dodge or to charge, so some launchers guess each.
        spot.or_else = None if swerved else _hedged(enemy, x, y, wily_x, wily_y, tactics.salvo_doubt)
        return spot


def _hedged(enemy: Ship, x: float, y: float, other_x: float, other_y: float, lean: float) -> Spot:
    """The marker leans towards the less likely place, by up to that share of a salvo's reach."""
    share = min(0.5, lean * HOMING_RANGE / (length(other_x - x, other_y - y) + 0.01))
    return Spot(enemy, x, y, x + share * (other_x - x), y + share * (other_y - y))
