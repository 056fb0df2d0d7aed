"""Who is in reach, on a table that only the players can see."""

from collections.abc import Iterable

from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.reach import Reach


class PlayersWord(Reach):
    """Whatever they declare is in reach. `close` are the ships that they have named as being at the scene."""

    def __init__(self, close: Iterable[Ship]) -> None:
        self.close = {ship.index for ship in close}
        # The ship that each salvo found, if any, by the salvo's index.
        self.found: list[Ship | None] = []

    def fighters_reach(self, group: Group, x: float, y: float, limit: float) -> bool:
        return True

    def homes_on(self, battle: Battle, salvo: Salvo, limit: float) -> Ship | None:
        return self.found[salvo.index]

    def covers(self, ship: Ship, friend: Ship, limit: float) -> bool:
        return True

    def alongside(self, battle: Battle, ship: Ship, target: Ship) -> bool:
        """Boarding is an action of its own, so none is left for the end of the turn."""
        return False

    def endangers(self, jumper: Ship, other: Ship | Craft, limit: float) -> bool:
        return isinstance(other, Ship) and other.index in self.close

    def captor(self, battle: Battle, ship: Ship) -> Ship | None:
        """Of several, the next to it in the list of ships."""
        enemies = battle.enemies(ship.side)
        close = [enemy for enemy in enemies if enemy.index in self.close] or enemies[:1]
        return min(close, key=lambda enemy: abs(enemy.index - ship.index), default=None)

    def in_measuring_order(self, battle: Battle) -> list[Ship]:
        """As the sheets are listed. A game saved in mid-roll holds its answers in this order."""
        return battle.in_play_from(0)

    def under_guns(self, battle: Battle, ship: Ship, limit: float) -> bool:
        players = battle.captain_of(ship.side)
        assert isinstance(players, Players)
        if enemy := players.standing_over(battle, ship):
            self.close = {enemy.index}
        return enemy is not None
