"""A captain that tries its orders out before it writes them.

It plays the real engine forward on a copy of the position, with dice of its own and a guess at the enemy's doctrine.
So it sees neither the other side's orders nor the dice to come.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.helm import Doctrine
from prizecrew.fullthrust.captains.pirate import Pirate, Plunder
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.movement.cinematic import turn_limit
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import CAPTAINS_LUCK, Battle, Side
from prizecrew.fullthrust.state.geometry import size
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.fullthrust.turn.victory import points_fielded, victory_points

# Its thinking is counted in ship-turns played, never in seconds, so that a seed always gives the same battle.
EFFORT: Final = 30_000
TURNS_AHEAD: Final = 3
MOST_TRIALS: Final = 24


class Staff(Pirate):
    """A veteran, or a pirate where prizes score more than kills. For one turn it can be handed its orders."""

    def __init__(self) -> None:
        super().__init__()
        self.raiding = False
        self.given: list[Order] = []
        self.given_for_turn: i64 = NOBODY
        self._warfare = Priorities()
        self._plunder = Plunder()

    def brief(self, battle: Battle, side: i64) -> None:
        mission = battle.sides[side].mission
        self.raiding = battle.terms.on_points and mission.prizes > mission.kills
        self.priorities = self._plunder if self.raiding else self._warfare

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        self.brief(battle, side)
        return self.given.copy() if battle.turn == self.given_for_turn else super().write_orders(battle, side)

    def prey(self, battle: Battle, ship: Ship, mark: Forecast, marks: list[Forecast]) -> Forecast | None:
        return super().prey(battle, ship, mark, marks) if self.raiding else self.cripple_to_board(battle, ship, mark)


def _doctrines() -> list[Doctrine]:
    """The veteran's own doctrine, then headlong, standing off, and slow and wary."""
    usual, headlong, distant, slow = Doctrine(), Doctrine(), Doctrine(), Doctrine()
    headlong.caution, headlong.cruise, headlong.patience = 0.0, 12.0, 9.0
    distant.close, distant.range, distant.caution = distant.stand_off, 3.0 * usual.range, 1.0
    slow.cruise, slow.haste, slow.speed = 1.0, 0.05, 3.0 * usual.speed
    return [usual, headlong, distant, slow]


def _strength(battle: Battle, side: Side) -> float:
    """The share of a fleet that is still good for a fight. A ship that got away is worth half."""
    strength = 0.0
    for ship in side.ships:
        if not ship.lost:
            whole = 0.3 + 0.7 * float(ship.hull_left + ship.armour) / float(
                ship.blueprint.boxes + ship.blueprint.armour
            )
            strength += float(ship.blueprint.points) * whole * (1.0 if ship.in_play else 0.5)
    for group in battle.groups:
        if group.side == side.index:
            strength += float(group.fighters.points * group.count) / 3.0
    return strength / points_fielded(battle, side)


def _standing(battle: Battle, side: i64) -> float:
    ours, theirs = battle.sides[side], battle.sides[1 - side]
    lead = _strength(battle, ours) - _strength(battle, theirs)
    if battle.terms.on_points:
        stake = points_fielded(battle, ours) + points_fielded(battle, theirs)
        lead = 0.3 * lead + 4.0 * (victory_points(battle, ours) - victory_points(battle, theirs)) / stake
    if battle.over and battle.winner != NOBODY:
        lead += 0.2 if battle.winner == side else -0.2
    return lead


@final
class Trials:
    """Plays a position forward again and again. Trial n always meets the same dice and the same enemy doctrine."""

    def __init__(self, battle: Battle, side: i64, doctrines: list[Doctrine]) -> None:
        ours, theirs = Staff(), Staff()
        battle.luck.open(battle.turn, side, CAPTAINS_LUCK + 20)
        seed = battle.luck.word()
        self.position = battle
        self.side = side
        self.ours = ours
        self.theirs = theirs
        self.doctrines = doctrines
        self.table = battle.with_captains(theirs if side else ours, ours if side else theirs, Log())
        self.dice = [SeededDice(seed, trial) for trial in range(2 * MOST_TRIALS)]
        self.spent: i64 = 0

    def result(self, orders: list[Order], doctrine: Doctrine, first_trial: i64, end_trial: i64) -> float:
        """The sum of our standing, over these trials, after these orders and then this doctrine."""
        table, total = self.table, 0.0
        self.ours.given, self.ours.given_for_turn, self.ours.doctrine = orders, self.position.turn, doctrine
        for trial in range(first_trial, end_trial):
            table.copy_from(self.position)
            # Back to before anyone's orders.
            table.progress.start_over()
            table.turn -= 1
            table.dice, table.luck = self.dice[trial], self.dice[MOST_TRIALS + trial]
            # Half of the trials expect a veteran, and the rest something else.
            self.theirs.doctrine = self.doctrines[(trial >> 1) % 3 + 1 if trial & 1 else i64(0)]
            for _ in range(TURNS_AHEAD):
                if not table.over:
                    play_turn(table)
            self.spent += table.ship_turns - self.position.ship_turns
            total += _standing(table, self.side)
        return total


@final
class Admiral(Staff):
    """Looks ahead by playing the real engine forward."""

    def __init__(self, effort: i64 = EFFORT) -> None:
        super().__init__()
        self.effort = effort
        self._doctrines = _doctrines()

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        """The best of several doctrines for the fleet, then a better order for each ship in turn."""
        trials = Trials(battle, side, self._doctrines)
        plans = []
        for doctrine in self._doctrines:
            self.doctrine = doctrine
            plans.append(super().write_orders(battle, side))
        results = [trials.result(plans[at], self._doctrines[at], 0, MOST_TRIALS) for at in range(len(plans))]
        best = results.index(max(results))
        orders, doctrine = plans[best], self._doctrines[best]
        for ship in sorted(battle.friends(side), key=lambda ship: -ship.blueprint.points):
            if ship.may_attack and trials.spent < self.effort:
                _improve(trials, ship, orders, doctrine)
        return orders


def _improve(trials: Trials, ship: Ship, orders: list[Order], doctrine: Doctrine) -> None:
    """Race the ship's other orders against the one it has: a few trials for all, then more for the better half."""
    choices = [orders[ship.index], *_other_orders(trials.position, ship, orders[ship.index])]
    totals = [0.0] * len(choices)
    racing = list(range(len(choices)))
    done = 0
    for end, keep in ((4, 4), (12, 2), (MOST_TRIALS, 1)):
        for at in racing:
            orders[ship.index] = choices[at]
            totals[at] += trials.result(orders, doctrine, done, end)
        ranked = sorted(racing, key=lambda at: -totals[at])[:keep]
        # The order that it started with stays in the race to the end.
        racing = ranked if 0 in ranked or keep == 1 else [0, *ranked]
        done = end
    orders[ship.index] = choices[racing[0]]


def _other_orders(battle: Battle, ship: Ship, order: Order) -> list[Order]:
    limit = turn_limit(ship)
    others = []
    for turn in sorted({int(-limit), int(order.turn - 1), int(order.turn), 0, int(order.turn + 1), int(limit)}):
        spare = max(ship.thrust - size(turn), i64(0))
        for change in sorted({int(max(-spare, -ship.velocity)), 0, int(spare)}):
            other = Order(turn, change)
            if (turn != order.turn or change != order.accelerate) and not order_fault(battle, ship, other):
                others.append(other)
    return others
