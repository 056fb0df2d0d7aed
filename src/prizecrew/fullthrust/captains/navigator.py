"""A fleet's orders for a turn: each ship's part in the plan, and what it steers by.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.burns import burn_order, ends_at
from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Playbook
from prizecrew.fullthrust.captains.errands import NO_EDGE, Errand
from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.grapnels import ready_grapnels
from prizecrew.fullthrust.captains.ground import Ground, round_the_rim
from prizecrew.fullthrust.captains.hazards import Hazards, ordnance_bearing
from prizecrew.fullthrust.captains.helm import Helm
from prizecrew.fullthrust.captains.melee import Melee, nearest_marks
from prizecrew.fullthrust.captains.plan import Plan, keeps_the_line
from prizecrew.fullthrust.captains.plunder import Plunder, pick_prey
from prizecrew.fullthrust.captains.priorities import Priorities, boxes_left, threat_of
from prizecrew.fullthrust.captains.retreat import JUMP, beaten, ready_to_jump, running_order, worth_saving
from prizecrew.fullthrust.captains.shrouds import wants_shroud
from prizecrew.fullthrust.captains.stakes import briefed, needs_any_whole, stake_in
from prizecrew.fullthrust.captains.tasks import Task, Tasks
from prizecrew.fullthrust.captains.vector_helm import VectorHelm
from prizecrew.fullthrust.captains.voyages import taking_flight
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.order import STRAIGHT_ON, TOW, Order
from prizecrew.fullthrust.state.progress import MISSILES_FLY
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.boarding import defence_factors

NOBODY_ELSE: Final[list[Forecast]] = []
NO_TASKS: Final[list[Task | None]] = []
# Beside a ship that is free to fight, how much one on an errand cares about the exchange of fire.
PREOCCUPIED: Final = 0.6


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
        # Each ship's part, where there is more to do than fight.
        self.tasks = NO_TASKS
        self.told = False

    def forecasts(self, battle: Battle, side: i64) -> list[Forecast]:
        """They hold until anything moves or is launched, so a copy of the battle gets the same."""
        moment = 1_000_000 * battle.turn + 10_000 * battle.progress.step + i64(len(battle.salvos))
        if self.moment != moment or self.ships is not battle.ships or battle.progress.step == MISSILES_FLY:
            self.moment, self.ships = moment, battle.ships
            self.marks = [Forecast(battle, enemy, self.book.tactics) for enemy in battle.enemies(side)]
        return self.marks

    def begin(self, battle: Battle, side: i64, wants: Priorities, told: Doctrine | None) -> None:
        self.moment = -1
        wants.take_stock(battle, side, NOBODY)
        marks = self.forecasts(battle, side)
        for mark in marks:
            mark.worth = wants.kill(mark.ship) / (boxes_left(mark.ship) + 4.0)
        self.plan.draw_up(battle, side, told)
        self.prizes, self.tasks, self.told = NOBODY_ELSE, NO_TASKS, told is not None
        if briefed(battle):
            self.tasks = Tasks(battle, side, self.book).of
            for mark in marks:
                mark.worth *= stake_in(battle, mark.ship, NOBODY)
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
            if len(double.orders) != len(battle.ships):
                double.orders = [STRAIGHT_ON] * len(battle.ships)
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
        if self.tasks and (task := self.tasks[ship.index]) is not None:
            return task.order or self._carry_out(battle, ship, task)
        if not self.marks:
            return STRAIGHT_ON
        if not ship.steers:
            return wings.flight_deck_order(battle, ship) or STRAIGHT_ON
        return self._fight(battle, ship, None)

    def _carry_out(self, battle: Battle, ship: Ship, task: Task) -> Order:
        plan, errand, doctrine = self.plan, task.errand, task.doctrine
        plan.mass = plan.x = plan.y = 0.0
        for friend in battle.friends(ship.side):
            if (
                (other := self.tasks[friend.index]) is not None
                and other.party == task.party
                and keeps_the_line(battle, friend)
            ):
                x, y = ends_at(friend, STRAIGHT_ON if friend is ship else self.orders[friend.index])
                plan.add(float(friend.blueprint.mass), x, y)
        if self.marks and doctrine is not self.book.passage:
            return self._fight(battle, ship, task)
        if battle.groups and task.load is None and (deck := wings.flight_deck_order(battle, ship)) and deck.launch:
            return deck
        order = self._make_passage(battle, ship, errand)
        if task.load is not None and errand is not None:
            plot = battle.movement.plot(ship, order)
            speed = float(plot.velocity)
            if errand.turns(plot.at[0], plot.at[1], speed * plot.way[0], speed * plot.way[1], plot.course) == 0.0:
                return order.with_lines(TOW)
        return order

    def _fight(self, battle: Battle, ship: Ship, task: Task | None) -> Order:
        """Its doctrine and its mark."""
        book, tactics, plan = self.book, self.book.tactics.under(ship.moves_by), self.plan
        in_line = keeps_the_line(battle, ship)
        if in_line:
            plan.enlist(battle, ship, -1.0)
        if (task is None or task.may_run) and (
            means_to_run(battle, ship) or beaten(battle, ship) or (plan.picked_off and worth_saving(battle, ship))
        ):
            return self._run(battle, ship, None if task is None else task.errand)
        doctrine, charge = plan.doctrine, self.charge
        if task is not None:
            doctrine, charge = task.doctrine or doctrine, charge if task.errand is None and not task.quarry else None
        if battle.groups and wings.fighters_of(battle, ship):
            deck = wings.flight_deck_order(battle, ship)
            if deck is not None:
                return deck
            if doctrine is not book.break_off and wings.leaves_it_to_fighters(battle, ship, tactics):
                doctrine = book.carrier
        x, y = battle.movement.drift(ship)
        if task is not None and task.doctrine is not None:
            mark = self._mark_for(doctrine.under(ship.moves_by), x, y, self.marks)
        elif self.prizes and ship.thrust and (task is None or self._goes_for_a_prize(battle, ship, task)):
            mark = pick_prey(battle, ship, self.prizes, self.sent)
            doctrine = book.corsair if means_to_run(battle, mark.ship) else book.raider
        elif charge is not None:
            doctrine = book.escort
            mark = self._mark_for(
                doctrine.under(ship.moves_by), (x + 3.0 * charge.x) / 4.0, (y + 3.0 * charge.y) / 4.0, self.marks
            )
        else:
            mark = self._mark_for(
                doctrine.under(ship.moves_by), x, y, self.marks if task is None else self._marks_of(ship, task)
            )
            if doctrine is plan.doctrine:
                doctrine = (
                    plan.doctrine_for(ship, mark.ship)
                    if task is None
                    else self._doctrine_on(battle, ship, mark.ship, task)
                )
        errand = None if task is None else task.errand
        return self._take_the_helm(
            battle, ship, mark, doctrine, errand, charge, in_line and doctrine is not book.carrier
        )

    def _run(self, battle: Battle, ship: Ship, errand: Errand | None) -> Order:
        """It jumps as soon as it safely can. `errand` may have friends' jumps for it to stand clear of."""
        if ready_to_jump(battle, ship, self.orders):
            return JUMP
        if not (ship.moves_by or battle.terrain or errand):
            return running_order(battle, ship)
        flight = taking_flight(battle, ship)
        if errand is not None:
            flight.jumps, flight.jumps_now = errand.jumps, errand.jumps_now
        return self._make_passage(battle, ship, flight)

    def _make_passage(self, battle: Battle, ship: Ship, errand: Errand | None) -> Order:
        book, (x, y) = self.book, battle.movement.drift(ship)
        mark = self._mark_for(book.passage, x, y, self.marks) if self.marks else _horizon(battle, ship, book)
        return self._take_the_helm(battle, ship, mark, book.passage, errand, None, False)

    def _goes_for_a_prize(self, battle: Battle, ship: Ship, task: Task) -> bool:
        """Crews go after a ship that is needed whole until there are plenty, and the rest keep the enemy off them."""
        if not needs_any_whole(battle, ship.side):
            return task.errand is None and (not task.quarry or any(mark.ship in task.quarry for mark in self.prizes))
        if any(self.sent[mark.ship.index] <= 2 * defence_factors(battle.rules, mark.ship) for mark in self.prizes):
            return True
        return not any(
            not mark.wanted and (mark.ship in task.quarry or _menaces(mark.ship, ship)) for mark in self.marks
        )

    def _marks_of(self, ship: Ship, task: Task) -> list[Forecast]:
        """Its quarry, and if there is time, whatever else is a danger to it."""
        marks = [mark for mark in self.marks if not mark.wanted] or self.marks
        if not task.quarry:
            return marks
        quarry = [mark for mark in marks if mark.ship in task.quarry]
        if quarry and task.pressing:
            return quarry
        return [mark for mark in marks if mark.ship in task.quarry or _menaces(mark.ship, ship)] or marks

    def _doctrine_on(self, battle: Battle, ship: Ship, enemy: Ship, task: Task) -> Doctrine:
        """A ship that has quarry cannot wait for it, and one that guards something has no need to seek a fight."""
        book, doctrine = self.book, self.plan.doctrine
        if self.told or not (task.quarry or task.errand):
            return self.plan.doctrine_for(ship, enemy)
        if not task.quarry:
            stays = doctrine is book.stand_fast or doctrine is book.stand_off or doctrine is book.bombard
            return doctrine if stays else book.close
        if means_to_run(battle, enemy):
            return book.run_down
        waits = doctrine is book.stand_fast or doctrine is book.break_off
        if waits or (task.pressing and doctrine is not book.bombard):
            return book.run_down if ship.range_to(enemy) > 1.5 * BAND else book.close
        return self.plan.doctrine_for(ship, enemy)

    def _take_the_helm(
        self,
        battle: Battle,
        ship: Ship,
        mark: Forecast,
        doctrine: Doctrine,
        errand: Errand | None,
        charge: Ship | None,
        in_line: bool,
    ) -> Order:
        book, tactics, plan = self.book, self.book.tactics.under(ship.moves_by), self.plan
        x, y = battle.movement.drift(ship)
        habits = doctrine.under(ship.moves_by)
        wanted, zoom = (plan.range, plan.zoom) if doctrine is plan.doctrine else (BAND * habits.range, 1.0)
        guesses = plan.guesses and not mark.wanted
        if doctrine is book.passage:
            zoom, guesses = PREOCCUPIED, False
        if guesses and ship.moves_by and length(mark.x - x, mark.y - y) < BAND * tactics.melee:
            mark = self.second_guess(battle, mark)
        seen = round_the_rim(battle, ship, mark, tactics) if battle.terrain and wanted < 1.5 * BAND else mark
        helm = Helm(battle, ship, seen, habits, tactics, wanted, zoom)
        helm.errand = errand
        if battle.terrain and (ground := Ground(battle, ship, mark, self.marks, habits, tactics)).matters:
            helm.ground = ground
        grapnels = helm.grapnels = ready_grapnels(battle, ship, self.marks, x, y, tactics)
        hunted = grapnels is not None and grapnels.hunted
        salvos, soon = self._fear_of_salvos(battle, x, y, False), self._fear_of_salvos(battle, x, y, True)
        if salvos > 0.0 or soon > 0.0 or hunted or not battle.rules.floating:
            hazards = helm.hazards = Hazards(battle, ship, plan, salvos, soon, hunted)
            if errand is not None and errand.way_out != NO_EDGE:
                hazards.edge = 0.0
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
        if in_line:
            plan.add(mass, helm.x, helm.y)
        if guesses and not ship.moves_by and (foes := nearest_marks(self.marks, x, y, BAND * tactics.melee)):
            return Melee(helm, [self.second_guess(battle, foe) for foe in foes], tactics).order()
        return order

    def _fear_of_salvos(self, battle: Battle, x: float, y: float, next_turn: bool) -> float:
        """Their fire beside the fleet's own, less what is not worth leaving the line for."""
        if self.plan.salvo_fear == 0.0 or not self.marks:
            return 0.0
        fear = self.plan.salvo_fear * (ordnance_bearing(battle, self.marks, x, y, next_turn))
        return max(0.0, min(fear, 1.0) - 0.2 * self.book.tactics.under(self.plan.moves_by).unafraid)

    def _mark_for(self, doctrine: Doctrine, x: float, y: float, marks: list[Forecast]) -> Forecast:
        """The enemy to steer by: near this point, and worth shooting."""
        best = marks[0]
        most = 0.0
        for mark in marks:
            worth = 1.0 + doctrine.greed * mark.worth
            worth = worth * worth / ((mark.x - x) * (mark.x - x) + (mark.y - y) * (mark.y - y) + 80.0)
            if worth > most:
                best, most = mark, worth
        return best


def _menaces(enemy: Ship, ship: Ship) -> bool:
    reach = max(enemy.armament.reach, 2.0 * BAND) + (BAND if enemy.thrust else 0.0)
    return threat_of(enemy) >= 1.0 and enemy.range_to(ship) < reach


def _horizon(battle: Battle, ship: Ship, book: Playbook) -> Forecast:
    """With no enemy on the table, something to steer by: far off, the way that the next is expected from."""
    mark = Forecast(battle, ship, book.tactics)
    berths = battle.sides[1 - ship.side].mission.berths
    berth = max(berths, key=lambda each: each.earliest)
    dx, dy = 0.5 * (berth.x[0] + berth.x[1]) - ship.x, 0.5 * (berth.y[0] + berth.y[1]) - ship.y + 1e-3
    mark.x, mark.y = ship.x + 200.0 * dx / length(dx, dy), ship.y + 200.0 * dy / length(dx, dy)
    return mark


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
