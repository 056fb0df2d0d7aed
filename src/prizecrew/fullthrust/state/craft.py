"""What point defence shoots at: salvos, other munitions and fighter groups.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.munition import NO_MUNITION, Munition
from prizecrew.fullthrust.state.system import NOBODY

FULL_GROUP: Final = 6  # FTR-1
FULL_SALVO: Final = 6  # SM-5
NO_SHIPS: Final[list[int]] = []


class Craft:
    def __init__(self, x: float, y: float, count: i64) -> None:
        self.index: i64 = 0
        self.side: i64 = 0
        self.name = ""
        # The ship that it came from, and the ship that it is attacking.
        self.ship: i64 = NOBODY
        self.target: i64 = NOBODY
        self.x = x
        self.y = y
        self.count = count
        self.heavy = False
        # For one that bursts, the ships in the blast, of which `target` is the first. Replaced rather than changed.
        self.caught = NO_SHIPS
        # Kills on it that wait until all have fired.
        self.kills_waiting: i64 = 0

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)

    def attacks(self, ship: i64) -> bool:
        # `in` would box the number and compare objects.
        for index in self.caught:
            if i64(index) == ship:
                return True
        return self.target == ship

    def copy_from(self, other: "Craft") -> None:
        self.index = other.index
        self.side = other.side
        self.name = other.name
        self.ship = other.ship
        self.target = other.target
        self.x = other.x
        self.y = other.y
        self.count = other.count
        self.caught = other.caught
        self.kills_waiting = other.kills_waiting


@final
class Salvo(Craft):
    """The marker of a salvo, a missile or a plasma bolt. `count` is its munition's strength, less the kills on it.

    A captain gives the launcher and the point. A drone is steered as near to that as it can fly (MTM-1).
    """

    def __init__(self, launcher: i64, x: float, y: float, extended: bool = False) -> None:
        super().__init__(x, y, FULL_SALVO)
        self.launcher = launcher
        self.extended = extended
        self.munition: Munition = NO_MUNITION
        # A salvo's place among this turn's, from 1. Missiles and bolts have names instead.
        self.number: i64 = 0
        # The way that it points, in a drone's case a course; and the turns for which it can yet fly on.
        self.east = 0.0
        self.north = 1.0
        self.course: i64 = 12
        self.turns_left: i64 = 0
        # The system that a needle warhead names.
        self.pick: i64 = 0

    def copy(self) -> "Salvo":
        salvo = Salvo(self.launcher, self.x, self.y, self.extended)
        salvo.copy_from(self)
        salvo.munition = self.munition
        salvo.number = self.number
        salvo.east = self.east
        salvo.north = self.north
        salvo.course = self.course
        salvo.turns_left = self.turns_left
        salvo.pick = self.pick
        return salvo


@final
class Fighters:
    """A type of fighter, as one ship flies it, and how many of them the group began the battle with."""

    def __init__(self, name: str, kravak: bool, strength: i64 = FULL_GROUP) -> None:
        of = FIGHTER_TYPES[name]
        self.name = name
        self.strength = strength
        self.kinetic = kravak  # KV-5
        self.points: i64 = of.points
        self.move: float = float(of.move)
        self.endurance: i64 = of.endurance
        self.heavy: bool = of.heavy
        self.attacks_ships: bool = of.attacks_ships
        self.ship_bonus: i64 = of.ship_bonus
        self.fighter_bonus: i64 = of.fighter_bonus
        self.clumsy: bool = of.clumsy
        self.torpedoes: bool = of.torpedoes


@final
class Group(Craft):
    def __init__(self, fighters: Fighters, number: i64, bay: i64) -> None:
        super().__init__(0.0, 0.0, fighters.strength)
        self.fighters = fighters
        self.heavy = fighters.heavy
        # Its number on its carrier, from 0, and the system that is or last was its bay.
        self.number = number
        self.bay = bay
        self.flying = False
        self.just_launched = False
        self.ready_in_turn: i64 = 0
        self.landed_in_turn: i64 = 0
        self.endurance: i64 = fighters.endurance
        self.torpedoes: bool = fighters.torpedoes
        self.screening: i64 = NOBODY
        # The groups that it is in a dogfight with, and the one that it has picked to fire at.
        self.foes: list[int] = []
        self.chosen_foe: i64 = NOBODY
        # The salvo that it attacks this turn, and whether it has fought.
        self.chasing: i64 = NOBODY
        self.fought = False

    @property
    def aboard(self) -> bool:
        return self.count > 0 and not self.flying

    @property
    def can_attack_ships(self) -> bool:
        """FTR-6, FTR-13"""
        fighters = self.fighters
        return self.endurance > 0 and fighters.attacks_ships and (self.torpedoes or not fighters.torpedoes)

    def copy(self) -> "Group":
        group = Group(self.fighters, self.number, self.bay)
        group.copy_from(self)
        group.just_launched = self.just_launched
        group.flying = self.flying
        group.ready_in_turn = self.ready_in_turn
        group.landed_in_turn = self.landed_in_turn
        group.endurance = self.endurance
        group.torpedoes = self.torpedoes
        group.screening = self.screening
        group.foes = self.foes.copy()
        group.chasing = self.chasing
        group.fought = self.fought
        group.chosen_foe = self.chosen_foe
        return group


def craft_name(craft: Craft) -> str:
    return f"salvo {craft.number}" if isinstance(craft, Salvo) and craft.munition.salvo else craft.name


def own_name(craft: Craft) -> str:
    """For events, which give a salvo or a fighter group by its index alone."""
    return craft.name if isinstance(craft, Salvo) and not craft.munition.salvo else ""


@final
class Flight:
    """Where a fighter group goes: to a point, to screen a ship (FTR-10), or back into its carrier (FTR-3)."""

    def __init__(self, x: float, y: float, screen: i64 = NOBODY, land: bool = False) -> None:
        self.x = x
        self.y = y
        self.screen = screen
        self.land = land
