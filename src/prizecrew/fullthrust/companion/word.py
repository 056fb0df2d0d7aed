"""Who is in reach, on a table that only the players can see."""

from collections.abc import Iterable, Sequence
from math import inf

from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.companion.questions import Choice, Choices
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo, craft_name
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.blasts import blast_radius
from prizecrew.fullthrust.systems.reach import Reach

CLEAR = "clear"


def _name(thing: Ship | Craft) -> str:
    return thing.name if isinstance(thing, Ship) else craft_name(thing)


class PlayersWord(Reach):
    """Whatever they declare is in reach. `close` are the ships that they have named as being at the scene.

    A munition comes with the `target` that they declared. Who is in a blast is asked when the rules first need it.
    """

    def __init__(self, battle: Battle, close: Iterable[Ship]) -> None:
        self.battle = battle
        self.close = {ship.index for ship in close}
        # By its centre: how far out they have measured, and the range to each thing, by name.
        self.blasts: dict[Ship | Salvo, tuple[float, dict[str, str]]] = {}

    @property
    def players(self) -> Players:
        players = self.battle.captain_of(0)
        assert isinstance(players, Players)
        return players

    def fighters_reach(self, group: Group, x: float, y: float, limit: float) -> bool:
        return True

    def homes_on(self, battle: Battle, salvo: Salvo) -> Ship | None:
        return None if salvo.target == NOBODY else battle.ships[salvo.target]

    def drone_reaches(self, missile: Salvo, ship: Ship, limit: float) -> bool:
        return missile.target == ship.index

    def in_blast(self, salvo: Salvo, other: Ship | Craft, limit: float) -> bool:
        munition, radius = salvo.munition, blast_radius(salvo.munition, salvo.count)
        if not munition.fades:
            return self._range(salvo, other, [radius], f"{salvo.name}?", munition.rule) <= limit
        target = self.battle.ships[salvo.target]
        where = f"{target.name}, where {salvo.name} bursts?"
        return self._range(target, other, range(1, int(radius) + 1), where, munition.rule) <= limit

    def beside(self, ship: Ship, other: Ship | Craft, limit: float) -> bool:
        return self._range(ship, other, [limit], f"{ship.name}, where a missile explodes?", "LATE-7") <= limit

    def _range(self, centre: Ship | Salvo, other: Ship | Craft, bands: Sequence[float], where: str, rule: str) -> float:
        """One question settles it for everything. Nothing moves during an action, so the answer holds throughout."""
        if other is centre:
            return 0.0
        if self.blasts.get(centre, (0.0,))[0] < bands[-1]:
            options = {CLEAR: CLEAR} | {f"{band:g}": f"{band:g} mu" for band in bands}
            aimed_at = centre.target if isinstance(centre, Salvo) else NOBODY
            choices = {
                _name(each): Choice(_name(each), options, f"{bands[-1]:g}" if aimed else CLEAR, side=each.side)
                for each in self._around(centre)
                for aimed in [isinstance(each, Ship) and each.index == aimed_at]
            }
            text, ship = (
                f"What is within {bands[-1]:g} mu of {where}",
                centre.index if isinstance(centre, Ship) else None,
            )
            self.blasts[centre] = bands[-1], self.players.ask(Choices("blast", text, ship, rule, (*choices.values(),)))
        said = self.blasts[centre][1].get(_name(other), CLEAR)
        return inf if said == CLEAR else float(said)

    def _around(self, centre: Ship | Salvo) -> list[Ship | Craft]:
        """All that a blast there might touch. Only a bolt's reaches missiles (PH-5)."""
        battle = self.battle
        things: list[Ship | Craft] = [ship for ship in battle.ships if ship.in_play and ship is not centre]
        things += [group for group in battle.groups if group.flying]
        if isinstance(centre, Salvo):
            flying = (each for each in battle.salvos if each.target != NOBODY or each.turns_left)
            things += [each for each in flying if each.munition.flight != STAYS]
        return things

    def bears_on(self, ship: Ship, mount: Mount, threat: Craft) -> bool:
        return True

    def covers(self, ship: Ship, friend: Ship, limit: float) -> bool:
        """Any friend might be near, until the side has shared out its point defence."""
        return self.players.ranges.get((ship, friend), 0.0) <= limit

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
        if enemy := self.players.standing_over(battle, ship):
            self.close = {enemy.index}
        return enemy is not None
