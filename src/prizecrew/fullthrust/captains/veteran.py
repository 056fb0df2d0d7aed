"""The default captain.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from prizecrew.errors import unknown
from prizecrew.fullthrust.captains import wings
from prizecrew.fullthrust.captains.damage_control import send_parties
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.captains.doctrine import FLEET_DOCTRINES, Doctrine, Playbook
from prizecrew.fullthrust.captains.drones import lock_on, steer_for
from prizecrew.fullthrust.captains.forecast import means_to_run
from prizecrew.fullthrust.captains.grapnels import worth_boarding
from prizecrew.fullthrust.captains.gunnery import Gunner
from prizecrew.fullthrust.captains.launchers import salvo_reach
from prizecrew.fullthrust.captains.missile_gunnery import MissileGunner
from prizecrew.fullthrust.captains.navigator import Navigator
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.captains.plunder import Plunder, prizes_outscore_kills
from prizecrew.fullthrust.captains.priorities import ANY_DAMAGE, Priorities
from prizecrew.fullthrust.captains.retreat import beaten
from prizecrew.fullthrust.captains.stakes import (
    bound_away,
    bound_for_a_place,
    briefed,
    must_live,
    needs_any_whole,
)
from prizecrew.fullthrust.captains.whereabouts import Sightings
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System


@mypyc_attr(allow_interpreted_subclasses=True)
class Veteran(Captain):
    """Chooses each turn how to fight, unless it is given a `doctrine`. It goes for prizes where they outscore kills."""

    def __init__(self, doctrine: str = "", book: Playbook = PLAYBOOK) -> None:
        if doctrine and doctrine not in FLEET_DOCTRINES:
            raise unknown("doctrine", doctrine, FLEET_DOCTRINES)
        self._book: Final = book
        self._told: Doctrine | None = book.doctrines[doctrine] if doctrine else None
        self._warfare: Final = Priorities(book.tactics)
        self._plunder: Final = Plunder(book.tactics)
        self._navigator: Final = Navigator(book)
        self._gunner: Final = Gunner()
        self._sightings: Final = Sightings(self._navigator)

    def raids(self, battle: Battle, side: i64) -> bool:
        return prizes_outscore_kills(battle, side)

    def _wants(self, battle: Battle, side: i64) -> Priorities:
        return self._plunder if self.raids(battle, side) or needs_any_whole(battle, side) else self._warfare

    def write_orders(self, battle: Battle, side: i64) -> list[Order]:
        self._navigator.begin(battle, side, self._wants(battle, side), self._told)
        orders = self._navigator.orders = [STRAIGHT_ON] * len(battle.ships)
        for ship in battle.friends(side):
            if ship.may_attack:
                orders[ship.index] = self.order(battle, ship)
        return orders

    def order(self, battle: Battle, ship: Ship) -> Order:
        return self._navigator.order(battle, ship)

    def come_back(self, battle: Battle, ship: Ship) -> float | None:
        well_away = briefed(battle) and (bound_away(battle, ship) or must_live(battle, ship))
        return None if well_away and not bound_for_a_place(battle, ship) else 0.0

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        return wings.main_move(battle, group, orders, self._book.tactics)

    def launch_salvos(self, battle: Battle, ship: Ship, orders: list[Order]) -> list[Salvo]:
        wants = self._wants(battle, ship.side)
        wants.take_stock(battle, ship.side, ship.index)
        self._sightings.look(battle, ship.side, ship.x, ship.y, salvo_reach(ship), None)
        return MissileGunner(battle, ship, orders, self._sightings, wants).launches()

    def steer(self, battle: Battle, missile: Salvo, orders: list[Order]) -> tuple[float, float]:
        return steer_for(battle, missile, self._sightings, self._wants(battle, missile.side))

    def missile_target(self, battle: Battle, missile: Salvo, targets: list[Ship]) -> Ship | None:
        return lock_on(battle, missile, targets, self._wants(battle, missile.side))

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        return wings.secondary_move(battle, group, self._book.tactics)

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        target = wings.pick_target(battle, group, self._book.tactics)
        if isinstance(target, Ship) and self._wants(battle, group.side).most_damage(battle, target) < ANY_DAMAGE:
            return None
        return target

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        return wings.weakest_foe(battle, group)

    def defend(self, battle: Battle, side: i64) -> None:
        share_out_defence(battle, side)

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        return self._gunner.most_urgent(battle, waiting, self._book.tactics)

    def aim(self, battle: Battle, ship: Ship) -> None:
        self._gunner.aim(battle, ship, self._wants(battle, ship.side))

    def place_tests(self, battle: Battle, target: Ship, systems: list[System]) -> list[System]:
        return self._gunner.place_tests(battle, target, systems, self._wants(battle, 1 - target.side))

    def board(self, battle: Battle, ship: Ship, targets: list[Ship]) -> Ship | None:
        return worth_boarding(battle, targets)

    def repair(self, battle: Battle, ship: Ship) -> None:
        running = means_to_run(battle, ship) or beaten(battle, ship)
        send_parties(ship, running, not (briefed(battle) and bound_for_a_place(battle, ship)))
