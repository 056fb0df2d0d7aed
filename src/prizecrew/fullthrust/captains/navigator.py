"""A fleet's orders for a turn: each ship's part in the plan, and what it steers by.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.burns import burn_order, ends_at
from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Playbook
from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.grapnels import ready_grapnels
from prizecrew.fullthrust.captains.ground import Ground, round_the_rim
from prizecrew.fullthrust.captains.hazards import Hazards, ordnance_bearing
from prizecrew.fullthrust.captains.helm import Helm
from prizecrew.fullthrust.captains.melee import Melee, nearest_marks
from prizecrew.fullthrust.captains.plan import Plan, keeps_the_line
from prizecrew.fullthrust.captains.plunder import Plunder, pick_prey
from prizecrew.fullthrust.captains.priorities import Priorities, boxes_left
from prizecrew.fullthrust.captains.retreat import beaten, running_order
from prizecrew.fullthrust.captains.shrouds import wants_shroud
from prizecrew.fullthrust.captains.vector_helm import VectorHelm
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.progress import MISSILES_FLY
from prizecrew.fullthrust.state.ship import Ship

NOBODY_ELSE: Final[list[Forecast]] = []


@final
@mypyc_attr(acyclic=True)
class Navigator:
    def __init__(self, book: Playbook, whims: bool = True) -> None:
        self.book: Final = book
        self.plan: Final = Plan(book, whims)
        # A veteran in the enemy's place, and the forecasts of ours that were current when it drew up its plan.
        self.double: Navigator | None = None
        self.doubled = NOBODY_ELSE
        # The orders written so far, and the moment and fleets that the forecasts are of.
        self.orders: list[Order] = []
        self.marks = NOBODY_ELSE
        self.moment: i64 = -1
        self.ships: list[Ship] = []
        # The enemies that it means to take whole, and the boarding factors sent after each ship.
        self.prizes = NOBODY_ELSE
        self.sent: list[int] = []
        self.charge: Ship | None = None

    def forecasts(self, battle: Battle, side: i64) -> list[Forecast]:
        """They hold until anything moves or is launched, so a copy of the battle gets the same."""
        moment = 1_000_000 * battle.turn + 10_000 * battle.progress.step + i64(len(battle.salvos))
        if self.moment != moment or self.ships is not battle.ships or battle.progress.step == MISSILES_FLY:
            self.moment, self.ships = moment, battle.ships
            self.marks = [Forecast(battle, enemy, self.book.tactics) for enemy in battle.enemies(side)]
        return self.marks

    def begin(self, battle: Battle, side: i64, wants: Priorities, told: Doctrine | None) -> None:
        self.moment = -1
        wants.take_stock(battle, side)
        marks = self.forecasts(battle, side)
        for mark in marks:
            mark.worth = wants.kill(mark.ship) / (boxes_left(mark.ship) + 4.0)
        self.plan.draw_up(battle, side, told)
        self.prizes = NOBODY_ELSE
        if isinstance(wants, Plunder):
            for mark in marks:
                mark.wanted = wants.wants_whole(battle, mark.ship)
            self.prizes = [mark for mark in marks if mark.wanted]
            self.sent = [0] * len(battle.ships)
        self.charge = _most_threatened(battle, side) if battle.sides[side].mission.escapes > 0.0 else None

    def second_guess(self, battle: Battle, mark: Forecast) -> Forecast:
        """What a veteran would do in that enemy's place. It has no whims, since their luck is not ours to read."""
        enemy, wily, tactics = mark.ship, mark.wily, self.book.tactics
        if wily is not None:
            return wily
        if not keeps_the_line(battle, enemy) or beaten(battle, enemy):
            return mark
        double = self.double = self.double or Navigator(self.book, False)
        if self.doubled is not self.marks:
            self.doubled = self.marks
            double.begin(battle, enemy.side, Priorities(tactics), None)
        # Each is guessed as if it were the first to be given orders, since only some are guessed at all.
        plan = double.plan
        mass, x, y = plan.mass, plan.x, plan.y
        wily = mark.wily = Forecast(battle, enemy, tactics, double.steer(battle, enemy))
        plan.mass, plan.x, plan.y = mass, x, y
        return wily

    def order(self, battle: Battle, ship: Ship) -> Order:
        order = self.steer(battle, ship)
        shrouds = ship.shrouds > 0 and wants_shroud(battle, ship, order, self.marks, self.book.tactics)
        return order.with_shroud() if shrouds else order

    def steer(self, battle: Battle, ship: Ship) -> Order:
        book, tactics, plan = self.book, self.book.tactics.under(ship.moves_by), self.plan
        if not self.marks:
            return STRAIGHT_ON
        if not ship.steers:
            return wings.flight_deck_order(battle, ship) or STRAIGHT_ON
        in_line = keeps_the_line(battle, ship)
        if in_line:
            plan.enlist(battle, ship, -1.0)
        if means_to_run(battle, ship) or beaten(battle, ship):
            return running_order(battle, ship, self.orders)
        doctrine, charge = plan.doctrine, self.charge
        if battle.groups and wings.fighters_of(battle, ship):
            deck = wings.flight_deck_order(battle, ship)
            if deck is not None:
                return deck
            if doctrine is not book.break_off and wings.leaves_it_to_fighters(battle, ship, tactics):
                doctrine = book.carrier
        x, y = battle.movement.drift(ship)
        if self.prizes and ship.thrust:
            mark = pick_prey(battle, ship, self.prizes, self.sent)
            doctrine = book.corsair if means_to_run(battle, mark.ship) else book.raider
        elif charge is not None:
            doctrine = book.escort
            mark = self._mark_for(doctrine.under(ship.moves_by), (x + 3.0 * charge.x) / 4.0, (y + 3.0 * charge.y) / 4.0)
        else:
            mark = self._mark_for(doctrine.under(ship.moves_by), x, y)
            doctrine = plan.doctrine_for(ship, mark.ship) if doctrine is plan.doctrine else doctrine
        habits = doctrine.under(ship.moves_by)
        wanted, zoom = (plan.range, plan.zoom) if doctrine is plan.doctrine else (BAND * habits.range, 1.0)
        guesses = plan.guesses and not mark.wanted
        if guesses and ship.moves_by and length(mark.x - x, mark.y - y) < BAND * tactics.melee:
            mark = self.second_guess(battle, mark)
        seen = round_the_rim(battle, ship, mark, tactics) if battle.terrain and wanted < 1.5 * BAND else mark
        helm = Helm(battle, ship, seen, habits, tactics, wanted, zoom)
        if battle.terrain and (ground := Ground(battle, ship, mark, self.marks, habits, tactics)).matters:
            helm.ground = ground
        grapnels = helm.grapnels = ready_grapnels(battle, ship, self.marks, x, y, tactics)
        hunted = grapnels is not None and grapnels.hunted
        salvos, soon = self._fear_of_salvos(battle, x, y, False), self._fear_of_salvos(battle, x, y, True)
        if salvos > 0.0 or soon > 0.0 or hunted or not battle.rules.floating:
            helm.hazards = Hazards(battle, ship, plan, salvos, soon, hunted)
        mass = float(ship.blueprint.mass)
        if charge is not None:
            x, y = ends_at(charge, _full_ahead(charge))
            helm.keep_station(x, y, 1.0, plan.hand)
            helm.station_east, helm.station_north = x - charge.x, y - charge.y
        elif plan.mass > 0.5:
            station_x, station_y = plan.station(battle, ship)
            helm.keep_station(station_x, station_y, plan.mass / (plan.mass + mass), plan.hand)
            helm.station_east, helm.station_north = plan.way_east, plan.way_north
        order = VectorHelm(helm, plan).order() if ship.moves_by else helm.order()
        if in_line and doctrine is not book.carrier:
            plan.add(mass, helm.x, helm.y)
        if guesses and not ship.moves_by and (foes := nearest_marks(self.marks, x, y, BAND * tactics.melee)):
            return Melee(helm, [self.second_guess(battle, foe) for foe in foes], tactics).order()
        return order

    def _fear_of_salvos(self, battle: Battle, x: float, y: float, next_turn: bool) -> float:
        """Their fire beside the fleet's own, less what is not worth leaving the line for."""
        if self.plan.salvo_fear == 0.0:
            return 0.0
        fear = self.plan.salvo_fear * (ordnance_bearing(battle, self.marks, x, y, next_turn))
        return max(0.0, min(fear, 1.0) - 0.2 * self.book.tactics.under(self.plan.moves_by).unafraid)

    def _mark_for(self, doctrine: Doctrine, x: float, y: float) -> Forecast:
        """The enemy to steer by: near this point, and worth shooting."""
        best = self.marks[0]
        most = 0.0
        for mark in self.marks:
            worth = 1.0 + doctrine.greed * mark.worth
            worth = worth * worth / ((mark.x - x) * (mark.x - x) + (mark.y - y) * (mark.y - y) + 80.0)
            if worth > most:
                best, most = mark, worth
        return best


def _full_ahead(ship: Ship) -> Order:
    return burn_order(ship, ship.facing, ship.thrust, ship.facing) if ship.moves_by else Order(0, ship.thrust)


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
