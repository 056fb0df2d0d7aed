"""A fleet's orders for a turn: each ship's part in the plan, and what it steers by.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Playbook
from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.grapnels import ready_grapnels
from prizecrew.fullthrust.captains.hazards import Hazards, launchers_bearing
from prizecrew.fullthrust.captains.helm import Helm
from prizecrew.fullthrust.captains.plan import Plan, keeps_the_line
from prizecrew.fullthrust.captains.plunder import Plunder, pick_prey
from prizecrew.fullthrust.captains.priorities import Priorities, boxes_left
from prizecrew.fullthrust.captains.retreat import beaten, running_order
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship

NOBODY_ELSE: Final[list[Forecast]] = []
CRAWL: Final = 2


@final
@mypyc_attr(acyclic=True)
class Navigator:
    def __init__(self, book: Playbook, whims: bool = True) -> None:
        self.book: Final = book
        self.whims: Final = whims
        self.plan: Final = Plan(book)
        # The orders written so far, and the turn and fleets that the forecasts are of.
        self.orders: list[Order] = []
        self.marks = NOBODY_ELSE
        self.turn: i64 = -1
        self.ships: list[Ship] = []
        # The enemies that it means to take whole, and the boarding factors sent after each ship.
        self.prizes = NOBODY_ELSE
        self.sent: list[int] = []
        self.charge: Ship | None = None

    def forecasts(self, battle: Battle, side: i64) -> list[Forecast]:
        """They hold until ships move."""
        if self.turn != battle.turn or self.ships is not battle.ships:
            self.turn, self.ships = battle.turn, battle.ships
            self.marks = [Forecast(battle, enemy, self.book.tactics) for enemy in battle.enemies(side)]
        return self.marks

    def begin(self, battle: Battle, side: i64, wants: Priorities, told: Doctrine | None) -> None:
        self.turn = -1
        marks = self.forecasts(battle, side)
        for mark in marks:
            mark.worth = wants.kill(mark.ship) / (boxes_left(mark.ship) + 4.0)
        self.plan.draw_up(battle, side, marks, told)
        self.prizes = NOBODY_ELSE
        if isinstance(wants, Plunder):
            for mark in marks:
                mark.wanted = wants.wants_whole(battle, mark.ship)
            self.prizes = [mark for mark in marks if mark.wanted]
            self.sent = [0] * len(battle.ships)
        self.charge = _most_threatened(battle, side) if battle.sides[side].mission.escapes > 0.0 else None

    def order(self, battle: Battle, ship: Ship) -> Order:
        book, plan = self.book, self.plan
        if not self.marks:
            return STRAIGHT_ON
        in_line = keeps_the_line(battle, ship)
        if in_line:
            plan.enlist(ship, -1.0)
        if means_to_run(battle, ship) or beaten(battle, ship):
            return running_order(battle, ship, self.orders)
        doctrine, wanted = plan.doctrine, plan.range
        if battle.groups and wings.fighters_of(battle, ship):
            deck = wings.flight_deck_order(battle, ship)
            if deck is not None:
                return deck
            if doctrine is not book.break_off and wings.leaves_it_to_fighters(battle, ship, book.tactics):
                doctrine, wanted = book.carrier, BAND * book.carrier.range
        bow, speed = HEADINGS[ship.course], float(ship.velocity)
        x, y = ship.x + speed * bow.east, ship.y + speed * bow.north
        charge = self.charge
        if self.prizes and ship.thrust:
            mark = pick_prey(battle, ship, self.prizes, self.sent)
            doctrine = book.corsair if means_to_run(battle, mark.ship) else book.raider
            wanted = BAND * doctrine.range
        elif charge is not None:
            doctrine, wanted = book.escort, BAND * book.escort.range
            mark = self._mark_for(doctrine, (x + 3.0 * charge.x) / 4.0, (y + 3.0 * charge.y) / 4.0)
        else:
            mark = self._mark_for(doctrine, x, y)
            if doctrine is book.close and plan.signs.they_come < 0.25 and _becalmed(ship, mark.ship):
                doctrine, wanted = book.run_down, BAND * book.run_down.range
        helm = Helm(battle, ship, mark, doctrine, book.tactics, wanted, plan.zoom if doctrine is plan.doctrine else 1.0)
        grapnels = helm.grapnels = ready_grapnels(battle, ship, self.marks, x, y, book.tactics)
        hunted = grapnels is not None and grapnels.hunted
        salvos, soon = self._fear_of_salvos(x, y, False), self._fear_of_salvos(x, y, True)
        if salvos > 0.0 or soon > 0.0 or hunted or not battle.rules.floating:
            size = float(ship.blueprint.mass) / plan.flagship
            helm.hazards = Hazards(battle, ship, book.tactics, salvos, soon, size, hunted)
            if self.whims:
                helm.hazards.take_a_whim()
        mass = float(ship.blueprint.mass)
        if charge is not None:
            way, run = HEADINGS[charge.course], float(charge.velocity + charge.thrust) * (1.0 + book.tactics.foresight)
            helm.keep_station(charge.x + run * way.east, charge.y + run * way.north, 1.0, plan.hand)
        elif plan.mass > 0.5:
            helm.keep_station(plan.x / plan.mass, plan.y / plan.mass, plan.mass / (plan.mass + mass), plan.hand)
        order = helm.order()
        if in_line and doctrine is not book.carrier:
            plan.add(mass, helm.heading_x, helm.heading_y)
        return order

    def _fear_of_salvos(self, x: float, y: float, next_turn: bool) -> float:
        """Their fire beside the fleet's own, less what is not worth leaving the line for."""
        if self.plan.salvo_fear == 0.0:
            return 0.0
        fear = self.plan.salvo_fear * float(launchers_bearing(self.marks, x, y, next_turn))
        return max(0.0, min(fear, 1.0) - 0.2 * self.book.tactics.unafraid)

    def _mark_for(self, doctrine: Doctrine, x: float, y: float) -> Forecast:
        """The enemy to steer by: near this point, worth shooting, and the fleet's choice."""
        best = self.marks[0]
        most = 0.0
        for mark in self.marks:
            worth = 1.0 + doctrine.greed * mark.worth + (doctrine.focus if mark is self.plan.focus else 0.0)
            worth = worth * worth / ((mark.x - x) * (mark.x - x) + (mark.y - y) * (mark.y - y) + 80.0)
            if worth > most:
                best, most = mark, worth
        return best


def _becalmed(ship: Ship, enemy: Ship) -> bool:
    """Closing with care, such a ship would wait for ever: for the rest to move first, or just outside longer guns."""
    return ship.velocity <= CRAWL and ship.range_to(enemy) > ship.armament.reach


def _most_threatened(battle: Battle, side: i64) -> Ship | None:
    """Of the ships that score by getting away, the one for escorts to stay with."""
    charge: Ship | None = None
    most = 0.0
    for ship in battle.friends(side):
        enemy = battle.nearest_enemy(side, ship.x, ship.y)
        if enemy is not None and means_to_run(battle, ship):
            danger = float(ship.blueprint.points + 100) / (ship.range_to(enemy) + BAND)
            if danger > most:
                charge, most = ship, danger
    return charge
