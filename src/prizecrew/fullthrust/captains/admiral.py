"""A captain that tries its choices out before it makes them.

It plays the real engine forward on a copy of the position, with dice of its own and a guess at the enemy's doctrine.
So it sees neither the other side's orders nor the dice to come.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.aiming import aim_everything
from prizecrew.fullthrust.captains.burns import burn_order, burn_under_guns, ends_at, ends_facing, hard_burns
from prizecrew.fullthrust.captains.doctrine import Playbook
from prizecrew.fullthrust.captains.forecast import nearest_whole
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.captains.stakes import briefed
from prizecrew.fullthrust.captains.tasks import Task, Tasks
from prizecrew.fullthrust.captains.trials import Choice, Trials
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.movement.cinematic import turn_limit
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import course_towards, length, size, wrap
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.fire_control import can_fire_on

# Its thinking is counted in ship-turns played, never in seconds, so that a seed always gives the same battle.
EFFORT: Final = 30_000
TURNS_AHEAD: Final = 3
ORDER_TRIALS: Final = 24
FIRE_TRIALS: Final = 48
# How many ships, or targets, it tries beside a veteran's choice.
FIRE_CHOICES: Final = 3
# The ways to fight that it tries for the fleet. With "" a veteran chooses for itself.
PLANS: Final = ("", "close", "run_down", "stand_fast", "stand_off", "get_astern", "keep_speed", "bombard")


@final
class Admiral(Veteran):
    """Looks ahead by playing the real engine forward: for its orders, its targets and its order of fire."""

    def __init__(self, effort: i64 = EFFORT, book: Playbook = PLAYBOOK) -> None:
        super().__init__("", book)
        self.effort: Final = effort
        self.book: Final = book
        self.tasks: list[Task | None] = []

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        """The best of several doctrines for the fleet, then a better order for each ship in turn."""
        trials = Trials(battle, side, self.book, TURNS_AHEAD)
        self.tasks = Tasks(battle, side, self.book).of if briefed(battle) else []
        plans = [Choice(plan, Veteran(plan, self.book).write_orders(battle, side)) for plan in PLANS]
        best = trials.race(plans, 2 * ORDER_TRIALS)
        for ship in sorted(battle.friends(side), key=lambda ship: -ship.blueprint.points):
            if ship.may_attack and not self._has_an_errand(ship) and trials.spent < self.effort:
                others = _other_orders(battle, ship, best.orders[ship.index])
                best = trials.race([best, *[best.with_order(ship, order) for order in others]], ORDER_TRIALS)
        return best.orders

    def _has_an_errand(self, ship: Ship) -> bool:
        """Where it has to be is often further off than the trials look, so it keeps the order that takes it there."""
        task = self.tasks[ship.index] if self.tasks else None
        return task is not None and (task.order is not None or (task.errand is not None and task.errand.binding))

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        armed = [ship for ship in waiting if _targets(battle, ship)]
        if len(armed) < 2 or not self._has_time(battle):
            return super().next_to_fire(battle, armed or waiting)
        choices: list[Choice] = []
        while armed and len(choices) <= FIRE_CHOICES:
            ship = super().next_to_fire(battle, armed)
            armed.remove(ship)
            choices.append(Choice(ship=ship.index))
        return battle.ships[Trials(battle, waiting[0].side, self.book, 1).race(choices, FIRE_TRIALS).ship]

    def aim(self, battle: Battle, ship: Ship) -> None:
        targets = sorted(_targets(battle, ship), key=lambda enemy: ship.range_to(enemy))[: FIRE_CHOICES + 1]
        if len(targets) > 1 and self._has_time(battle):
            choices = [Choice(ship=ship.index), *[Choice(ship=ship.index, target=enemy.index) for enemy in targets]]
            best = Trials(battle, ship.side, self.book, 1).race(choices, FIRE_TRIALS)
            if best is not choices[0]:
                aim_everything(battle, ship, battle.ships[best.target])
        super().aim(battle, ship)

    def _has_time(self, battle: Battle) -> bool:
        """Every ship's fire is tried on the whole battle, which takes too long in a very large one."""
        ships = i64(len(battle.friends(0)) + len(battle.friends(1)))
        return ships * ships * FIRE_TRIALS <= self.effort


def _targets(battle: Battle, ship: Ship) -> list[Ship]:
    return [enemy for enemy in battle.enemies(ship.side) if can_fire_on(battle, ship, enemy)]


def _other_orders(battle: Battle, ship: Ship, order: Order) -> list[Order]:
    others = [order.with_shroud(not order.shroud)] if ship.shrouds else []
    for move in _other_burns(battle, ship, order) if ship.moves_by else _other_turns(ship, order):
        other = move.with_shroud(order.shroud).with_lines(order.lines)
        if other not in others:
            others.append(other)
    return [other for other in others if other != order and not order_fault(battle, ship, other)]


def _other_turns(ship: Ship, order: Order) -> list[Order]:
    limit, others = turn_limit(ship), []
    for turn in sorted({int(-limit), int(order.turn - 1), int(order.turn), 0, int(order.turn + 1), int(limit)}):
        spare = max(ship.thrust - size(turn), i64(0))
        for change in sorted({int(max(-spare, -ship.velocity)), 0, int(spare)}):
            if turn != order.turn or change != order.accelerate:
                others.append(Order(turn, change))
    return others


def _other_burns(battle: Battle, ship: Ship, order: Order) -> list[Order]:
    """A hard burn each way; no burn; those that leave a point to turn with; and the same burn, facing a point off."""
    (x, y), (drift_x, drift_y) = ends_at(ship, order), battle.movement.drift(ship)
    course, run = course_towards(x - drift_x, y - drift_y), nearest_whole(length(x - drift_x, y - drift_y))
    enemy, facing = battle.nearest_enemy(ship.side, drift_x, drift_y), ends_facing(ship, order)
    guns = facing
    if enemy is not None:
        to_x, to_y = battle.movement.drift(enemy)
        guns = course_towards(to_x - drift_x, to_y - drift_y)
    spare = burn_under_guns(ship)
    return [
        *hard_burns(ship, guns, 2),
        burn_order(ship, course, 0, guns),
        burn_order(ship, ship.facing, ship.thrust - 1, guns),
        *[burn_order(ship, wrap(guns + points), spare, guns) for points in (0, 6)],
        *[burn_order(ship, course, run, wrap(facing + points)) for points in (-1, 1)],
    ]
