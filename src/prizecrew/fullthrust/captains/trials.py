"""Trying choices out: the same position is played forward again and again, and the best on average is kept.

Compiled by mypyc.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.aiming import aim_everything
from prizecrew.fullthrust.captains.doctrine import Playbook
from prizecrew.fullthrust.captains.stakes import stake_in
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import FAILED, MET
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.fullthrust.turn.rehearsal import Rehearsal
from prizecrew.fullthrust.turn.victory import points_fielded, victory_points

# The enemy's doctrine in each trial, round and round. With "" it chooses as a veteran.
GUESSES: Final = ("", "close", "", "stand_off", "", "run_down", "", "stand_fast")
# A choice has to beat the veteran's by this many standard errors, or it is taken for luck.
DOUBT: Final = 0.7


@final
class Choice:
    """Orders, and the doctrine to follow after them; or the ship to fire next, and its first target."""

    def __init__(
        self, plan: str = "", orders: list[Order] | None = None, ship: i64 = NOBODY, target: i64 = NOBODY
    ) -> None:
        self.plan: Final = plan
        self.orders: Final[list[Order]] = orders or []
        self.ship: Final = ship
        self.target: Final = target
        # Our standing at the end of each trial so far.
        self.results: Final[list[float]] = []

    def with_order(self, ship: Ship, order: Order) -> "Choice":
        orders = self.orders.copy()
        orders[ship.index] = order
        return Choice(self.plan, orders)


@final
class StandIn(Veteran):
    """Makes one choice as it is told, and the rest as a veteran."""

    def __init__(self, choice: Choice, book: Playbook) -> None:
        super().__init__(choice.plan, book)
        self.choice: Final = choice
        self.told = False

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        told, self.told = self.told, False
        return self.choice.orders.copy() if told else super().write_orders(battle, side)

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        return battle.ships[self.choice.ship] if self.told else super().next_to_fire(battle, waiting)

    def aim(self, battle: Battle, ship: Ship) -> None:
        if self.told and self.choice.target != NOBODY:
            aim_everything(battle, ship, battle.ships[self.choice.target])
        self.told = False
        super().aim(battle, ship)


def _strength(battle: Battle, side: Side) -> float:
    """The share of a fleet that is still good for a fight. A ship that got away is worth half."""
    strength = 0.0
    for ship in side.ships:
        if not ship.lost:
            blueprint = ship.blueprint
            whole = 0.3 + 0.7 * float(ship.hull_left + ship.armour) / float(blueprint.boxes + blueprint.armour)
            armed = (ship.armament.punch + 1.0) / (blueprint.whole.punch + 1.0) * (1.0 if ship.fire_controls else 0.5)
            driven = 1.0 if ship.thrust == blueprint.thrust else 0.95 if ship.thrust else 0.85
            strength += float(blueprint.points) * whole * (0.5 + 0.5 * armed) * driven * (1.0 if ship.in_play else 0.5)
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
    if battle.terms.has_aims:
        lead += _progress(battle, ours) - _progress(battle, theirs)
    if battle.over and battle.winner != NOBODY:
        lead += 0.2 if battle.winner == side else -0.2
    return lead


def _progress(battle: Battle, side: Side) -> float:
    """Its decisive objectives that are settled, and the harm to those of its ships that an open one turns on."""
    progress = 0.0
    for place, aim in enumerate(side.mission.aims):
        standing = side.standing[place]
        if aim.decisive:
            progress += 1.0 if standing == MET else -1.0 if standing == FAILED else 0.5 * standing / float(aim.turns)
    for ship in side.in_play:
        progress -= 0.15 * (stake_in(battle, ship, NOBODY) - 1.0) * float(ship.damage) / float(ship.blueprint.boxes)
    return progress


@final
class Trials:
    """Trial n always meets the same dice and the same enemy doctrine, so that choices differ by their own merit."""

    def __init__(self, battle: Battle, side: i64, book: Playbook, turns: i64) -> None:
        self.enemies: Final = [Veteran(guess, book) for guess in GUESSES]
        self.rehearsal: Final = Rehearsal(battle, side, self.enemies[0], self.enemies[0])
        self.book: Final = book
        self.turns: Final = turns
        self.spent: i64 = 0

    def race(self, choices: list[Choice], trials: i64) -> Choice:
        """A few trials for all, then more for the better ones. The first is the one to beat."""
        holder, racing = choices[0], choices[1:]
        for end, keep in ((trials // 6, 3), (trials // 2, 1), (trials, 1)):
            for choice in [holder, *racing]:
                self._play(choice, end)
            racing = sorted(racing, key=lambda choice: -sum(choice.results))[:keep]
        return racing[0] if racing and _beats(racing[0], holder, trials) else holder

    def _play(self, choice: Choice, end: i64) -> None:
        rehearsal, stand_in = self.rehearsal, StandIn(choice, self.book)
        rehearsal.ours = stand_in
        for trial in range(i64(len(choice.results)), end):
            rehearsal.theirs, stand_in.told = self.enemies[trial % len(GUESSES)], True
            table = rehearsal.trial(trial)
            for _ in range(self.turns):
                if not table.over:
                    self.spent += len(table.friends(0)) + len(table.friends(1))
                    play_turn(table)
            choice.results.append(_standing(table, rehearsal.side))


def _beats(rival: Choice, holder: Choice, trials: i64) -> bool:
    gains = [rival.results[trial] - holder.results[trial] for trial in range(trials)]
    return sum(gains) > DOUBT * math.sqrt(sum([gain * gain for gain in gains]))
