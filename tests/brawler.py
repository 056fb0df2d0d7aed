"""A captain for tests that need one fighter group in a dogfight with several."""

from prizecrew.fullthrust.captains.wings import towards
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.order import EVERY_GROUP, Order
from prizecrew.fullthrust.systems.flight import ready_to_launch
from prizecrew.fullthrust.turn.strikes import can_attack


class Brawler(Captain):
    """Sends every group to the middle of the table, to set on the first enemy group that it can."""

    def order(self, battle, ship):
        ready = any(group.ship == ship.index and ready_to_launch(battle, group) for group in battle.groups)
        return Order(launch=EVERY_GROUP if ready else 0)

    def fly(self, battle, group, orders):
        return towards(group, 0.0, 0.0, group.fighters.move)

    def fighter_target(self, battle, group):
        return next((each for each in battle.groups if can_attack(battle, group, each)), None)

    def dogfight_target(self, battle, group):
        return battle.groups[group.foes[-1]]
