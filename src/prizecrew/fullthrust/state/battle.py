"""The state of a battle, and what the rules call on: dice, captains, a log, and who is in reach.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo
from prizecrew.fullthrust.state.events import Event
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.movement import Movement
from prizecrew.fullthrust.state.progress import Progress
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import Mission, Terms
from prizecrew.fullthrust.state.terrain import OPEN_SPACE

if TYPE_CHECKING:
    from prizecrew.fullthrust.systems.reach import Reach

# Each ship or fighter group has dice of its own for each of these in each turn.
INITIATIVE_DICE: Final = 0
EDGE_DICE: Final = 1
FTL_DICE: Final = 2
DEFENCE_DICE: Final = 3
ORDNANCE_DICE: Final = 4
FIRE_DICE: Final = 5
AFTER_FIRE_DICE: Final = 6
BOARDING_DICE: Final = 7
REPAIR_DICE: Final = 8
HELPLESS_DICE: Final = 9
FLIGHT_DICE: Final = 10
DOGFIGHT_DICE: Final = 11
NERVE_DICE: Final = 12
ARRIVAL_DICE: Final = 13
# For the thresholds that a move has brought on, and for the move. The next is for the rest of one after a failed jump.
WRECKAGE_DICE: Final = 14
TERRAIN_DICE: Final = 15
# And these in `Battle.luck`.
DEPLOYMENT_LUCK: Final = 0
HOMING_LUCK: Final = 1
TERRAIN_LUCK: Final = 2
# Captains may open any from here to 31.
CAPTAINS_LUCK: Final = 8


@final
class Side:
    def __init__(self, index: i64, name: str, ships: list[Ship], mission: Mission, captain: Captain) -> None:
        self.index = index
        self.name = name
        self.ships: Final = ships
        # Replaced rather than changed, so that a loop over it survives a ship's loss.
        self.in_play = [ship for ship in ships if ship.in_play]
        self.mission = mission
        self.captain = captain
        self.withdrawn = False
        # How each of its objectives stands. It is replaced rather than changed, and so is the battle's `terrain`.
        self.standing: list[int] = [0] * len(mission.aims)
        # An umpire has told it to play on, so it ignores MOR-4 for as long as it fails it.
        self.fights_on = False

    def muster(self) -> None:
        self.in_play = [ship for ship in self.ships if ship.in_play]

    @property
    def present(self) -> bool:
        """Whether it has a ship in play, or one yet to come."""
        if self.in_play:
            return True
        return any(ship.may_yet_fight for ship in self.ships)


@final
class Battle:
    """`luck` decides what no player would roll for: deployment, ties, and the whims of bots."""

    def __init__(
        self, rules: Rulings, terms: Terms, movement: Movement, reach: "Reach", sides: list[Side], log: Log
    ) -> None:
        self.rules: Final = rules
        self.terms: Final = terms
        self.movement: Final = movement
        self.sides: Final = sides
        self.ships: Final = sides[0].ships + sides[1].ships
        self.groups: list[Group] = []
        self.terrain = OPEN_SPACE
        # Whether any ship has been docked or towed, so that other battles spend no time on it.
        self.tied = False
        self.reach = reach
        self.progress: Final = Progress()
        self.dice = Dice()
        self.luck = SeededDice(0)
        self.log = log
        self.heard = log.listens()
        self.turn: i64 = 0
        self.initiative: i64 = 0
        self.ship_turns: i64 = 0
        self.salvos: list[Salvo] = []
        # In phase 7, what is attacking a ship.
        self.threats: list[Craft] = []
        self.over = False
        self.winner: i64 = NOBODY
        self.holds_field: i64 = NOBODY
        self.ending = ""

    def tell(self, event: Event) -> None:
        """Callers test `heard` first, so that no event is built for nobody."""
        self.log.add(self, event)

    def open_dice(self, index: i64, purpose: i64) -> None:
        self.dice.open(self.turn, index, purpose)

    def captain_of(self, side: i64) -> Captain:
        return self.sides[side].captain

    def ask(self, decision: str, side: i64, subject: i64) -> Captain:
        """Note which method of the side's captain is about to be called, and for which ship or group."""
        progress = self.progress
        progress.decision = decision
        progress.side = side
        progress.subject = subject
        return self.sides[side].captain

    def friends(self, side: i64) -> list[Ship]:
        return self.sides[side].in_play

    def enemies(self, side: i64) -> list[Ship]:
        return self.sides[1 - side].in_play

    def in_play_from(self, side: i64) -> list[Ship]:
        """Every ship in play, this side's first."""
        return self.friends(side) + self.enemies(side)

    def nearest_enemy(self, side: i64, x: float, y: float) -> Ship | None:
        nearest: i64 = NOBODY
        least = 1e300
        for enemy in self.enemies(side):
            index, squared = enemy.index, (enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y)
            if squared < least:
                nearest, least = index, squared
        return None if nearest == NOBODY else self.ships[nearest]

    def copy(self, log: Log | None = None) -> "Battle":
        """One that plays on as this one will, secret orders and dice included. A captain must use a `Rehearsal`."""
        battle = self.with_captains(self.sides[0].captain, self.sides[1].captain, log or Log())
        battle.dice = self.dice.copy()
        battle.luck = self.luck.copy()
        return battle

    def with_captains(self, first: Captain, second: Captain, log: Log) -> "Battle":
        """A copy, between turns or at a decision. It has no dice until the caller sets `dice` and `luck`."""
        sides = [
            Side(
                side.index,
                side.name,
                [ship.copy() for ship in side.ships],
                side.mission,
                second if side.index else first,
            )
            for side in self.sides
        ]
        battle = Battle(self.rules, self.terms, self.movement, self.reach, sides, log)
        battle._take_standing(self)
        return battle

    def copy_from(self, other: "Battle") -> None:
        """Go back to another copy's position, which is much quicker than making a new one."""
        for index in range(i64(len(self.ships))):
            self.ships[index].copy_from(other.ships[index])
        self._take_standing(other)

    def _take_standing(self, other: "Battle") -> None:
        for side in self.sides:
            side.mission = other.sides[side.index].mission
            side.withdrawn = other.sides[side.index].withdrawn
            side.fights_on = other.sides[side.index].fights_on
            side.standing = other.sides[side.index].standing
            side.muster()
        self.terrain = other.terrain
        self.tied = other.tied
        self.groups = [group.copy() for group in other.groups]
        self.salvos = [salvo.copy() for salvo in other.salvos]
        self.threats = [
            self.groups[threat.index] if isinstance(threat, Group) else self.salvos[threat.index]
            for threat in other.threats
        ]
        self.progress.copy_from(other.progress)
        self.turn = other.turn
        self.initiative = other.initiative
        self.ship_turns = other.ship_turns
        self.over = other.over
        self.winner = other.winner
        self.holds_field = other.holds_field
        self.ending = other.ending
