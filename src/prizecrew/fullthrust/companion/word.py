"""Who is in reach, on a table that only the players can see."""

from collections.abc import Iterable, Sequence
from math import inf

from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.companion.questions import Choice, Choices
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo, craft_name
from prizecrew.fullthrust.state.movement import DOCKING_RANGE
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import INSIDE, RIGGING, Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.blasts import blast_radius, radius_against
from prizecrew.fullthrust.systems.reach import Reach

CLEAR = "clear"


def match_words(ship: Ship) -> str:
    """DOCK-1, VM-13"""
    way = "with vectors no more than 1 mu apart" if ship.moves_by else "at the same course and velocity, or both halted"
    return f"within {DOCKING_RANGE:g} mu, {way}"


def _name(thing: Ship | Craft) -> str:
    return thing.name if isinstance(thing, Ship) else craft_name(thing)


class PlayersWord(Reach):
    """Whatever they declare is in reach. `close` are the ships that they have named as being at the scene.

    A munition comes with the `target` that they declared. Who is in a blast is asked when the rules first need it.
    `in_cloud` are the targets of a ship's fire that it sees through dust.
    """

    def __init__(self, battle: Battle, close: Iterable[Ship], in_cloud: Iterable[Ship] = ()) -> None:
        self.battle = battle
        self.close = {ship.index for ship in close}
        self.in_cloud = {ship.index for ship in in_cloud}
        self.clouds: dict[Craft, dict[str, str]] = {}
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
            self.blasts[centre] = bands[-1], self.players.ask(self._blast_question(centre, bands, where, rule))
        said = self.blasts[centre][1].get(_name(other), CLEAR)
        return inf if said == CLEAR else float(said)

    def _blast_question(self, centre: Ship | Salvo, bands: Sequence[float], where: str, rule: str) -> Choices:
        """VM-9: a bolt reaches ships that move by vector at less than it does fighters and missiles."""
        choices, limits = {}, set()
        for each in self._around(centre):
            own, aimed = bands, False
            if isinstance(centre, Salvo) and isinstance(each, Ship):
                own, aimed = [radius_against(self.battle, centre, each)], each.index == centre.target
            options = {CLEAR: CLEAR} | {f"{band:g}": f"{band:g} mu" for band in own}
            choices[_name(each)] = Choice(_name(each), options, f"{own[-1]:g}" if aimed else CLEAR, side=each.side)
            limits.add(own[-1])
        text = f"What is within {min(limits, default=bands[-1]):g} mu of {where}"
        if len(limits) > 1:
            text += f" For fighters and missiles it is {max(limits):g} mu."
        return Choices("blast", text, centre.index if isinstance(centre, Ship) else None, rule, (*choices.values(),))

    def _around(self, centre: Ship | Salvo) -> list[Ship | Craft]:
        """All that a blast there might touch. Only a bolt's reaches missiles (PH-5)."""
        battle = self.battle
        things: list[Ship | Craft] = [
            ship for ship in battle.ships if ship.in_play and ship.tie != INSIDE and ship is not centre
        ]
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

    def in_step(self, battle: Battle, ship: Ship, other: Ship) -> bool:
        """They name the ship that is matched. In each later turn of rigging, they are asked."""
        if other.tie != RIGGING:
            return other.index in self.close
        if other.tied_in_turn == battle.turn:
            return True
        choice = Choice("in step", {"yes": "still in step", "no": "out of step"}, "yes", note=match_words(ship))
        text = f"Has {ship.name} kept in step with {other.name}, to rig its tow?"
        return self.players.ask(Choices("rigging", text, ship.index, "TOW-1", (choice,)))[choice.key] == "yes"

    def in_dust(self, battle: Battle, attacker: Ship | Craft, target: Ship) -> bool:
        if isinstance(attacker, Ship):
            return target.index in self.in_cloud
        if attacker not in self.players.dusty or len(attacker.caught) < 2:
            return attacker in self.players.dusty
        if attacker not in self.clouds:
            caught = (battle.ships[index] for index in attacker.caught)
            choices = (Choice(each.name, {CLEAR: CLEAR, "dust": "dust"}, "dust", side=each.side) for each in caught)
            text = f"Which ships have dust between them and {attacker.name}?"
            self.clouds[attacker] = self.players.ask(Choices("dust", text, None, "TER-8", (*choices,)))
        return self.clouds[attacker][target.name] != CLEAR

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
