"""The default captain.

Compiled by mypyc.
"""

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.gunnery import Sighting, aim_with_care
from prizecrew.fullthrust.captains.helm import Doctrine, Helm, Station
from prizecrew.fullthrust.captains.missile_gunnery import has_salvos, place_salvos
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.captains.pursuit import boarding_order, worth_boarding
from prizecrew.fullthrust.captains.retreat import beaten, running_order
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors


@mypyc_attr(allow_interpreted_subclasses=True)
class Veteran(Captain):
    """Keeps its best range and arcs, predicts the enemy, concentrates its fire and repairs what matters."""

    def __init__(self) -> None:
        self.doctrine = Doctrine()
        self.priorities = Priorities()
        self._seen = Sighting()
        # This turn's working, set by `write_orders`.
        self._marks: list[Forecast] = []
        self._orders: list[Order] = []
        self._station: Station | None = None

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        self._marks = [Forecast(battle, enemy) for enemy in battle.enemies(side)]
        for mark in self._marks:
            mark.worth = 1.0 + self.priorities.damage(battle, mark.ship)
        self._station = Station(battle, side, self.doctrine)
        orders = self._orders = [STRAIGHT_ON] * len(battle.ships)
        for ship in battle.friends(side):
            if ship.may_attack:
                orders[ship.index] = self.order(battle, ship)
        return orders

    def order(self, battle: Battle, ship: Ship) -> Order:
        station = self._station
        if station is None or not self._marks:
            return STRAIGHT_ON
        if means_to_run(battle, ship) or beaten(battle, ship):
            return running_order(battle, ship, self._orders)
        wanted = station.range
        if battle.groups and wings.has_fighters(battle, ship):
            deck = wings.flight_deck_order(battle, ship)
            if deck is not None:
                return deck
            # A ship that is mostly hangar stays out of the gunfight.
            wanted = self.doctrine.carrier_range if 30.0 * ship.armament.punch < float(ship.blueprint.mass) else wanted
        elif ship.blueprint.launchers and has_salvos(ship):
            wanted = max(wanted, self.doctrine.salvo_range)
        mark = self._mark_for(battle, ship)
        prey = self.prey(battle, ship, mark, self._marks)
        if prey is not None:
            return boarding_order(battle, ship, prey)
        return Helm(battle, ship, mark, station, wanted, self.doctrine).order()

    def _mark_for(self, battle: Battle, ship: Ship) -> Forecast:
        """The enemy to steer by: near where it is heading, and worth shooting."""
        x, y = battle.movement.drift(ship)
        best = self._marks[0]
        most = 0.0
        for mark in self._marks:
            worth = mark.worth / (length(mark.x - x, mark.y - y) + 6.0)
            if worth > most:
                best, most = mark, worth
        return best

    def prey(self, battle: Battle, ship: Ship, mark: Forecast, marks: list[Forecast]) -> Forecast | None:
        """The ship to close and board, if any."""
        return self.cripple_to_board(battle, ship, mark)

    def cripple_to_board(self, battle: Battle, ship: Ship, mark: Forecast) -> Forecast | None:
        """A veteran bothers only with a ship that is adrift, near and outnumbered."""
        enemy = mark.ship
        if enemy.thrust or ship.thrust < 2 or ship.range_to(enemy) > 18.0:
            return None
        return mark if attack_factors(battle.rules, ship) > defence_factors(battle.rules, enemy) else None

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        return wings.main_move(battle, group, orders)

    def launch_salvos(self, battle: Battle, ship: Ship, orders: list[Order]) -> list[Salvo]:
        return place_salvos(battle, ship, orders[ship.index], self.priorities)

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        return wings.secondary_move(battle, group)

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        return wings.pick_target(battle, group)

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        return wings.weakest_foe(battle, group)

    def defend(self, battle: Battle, side: i64) -> None:
        share_out_defence(battle, side)

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        """The ship with most to lose by waiting. EMP counts double, since it can silence a ship yet to fire."""
        best = waiting[0]
        most = 0.0
        for ship in waiting:
            if ship.fire_controls and ship.may_attack:
                urgency = (ship.armament.punch + ship.armament.emp) / float(ship.hull_left + ship.armour + 12)
                if urgency > most:
                    best, most = ship, urgency
        return best

    def aim(self, battle: Battle, ship: Ship) -> None:
        aim_with_care(battle, ship, self.priorities, self._seen)

    def board(self, battle: Battle, ship: Ship, targets: list[Ship]) -> Ship | None:
        return worth_boarding(battle, targets)

    def repair(self, battle: Battle, ship: Ship) -> None:
        send_parties(ship, means_to_run(battle, ship) or beaten(battle, ship))
