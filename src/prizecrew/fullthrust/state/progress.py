"""How far the turn has got, so that a battle can be copied at any decision and played on from there.

The turn's code is run from the top, and passes over what is done: whole steps by `at`, and within a step each ship or
fighter group by `waits`. So whatever a step has to remember across a decision is kept here, never in a local variable.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.system import NOBODY

# The steps of a turn, in order. The tens are the phase of TURN-1.
BEGINNING: Final = 0
ARRIVALS: Final = 9
RETURNS: Final = 10
ORDERS: Final = 11
INITIATIVE: Final = 20
FIGHTERS_LAUNCH: Final = 30
FIGHTERS_MOVE: Final = 31
SHROUDS: Final = 40
MISSILES_FLY: Final = 41
SALVOS_LAUNCH: Final = 42
SHIPS_MOVE: Final = 50
HAZARDS: Final = 51
MOVES_END: Final = 52
JUMPS_OUT: Final = 53
JUMPS_IN: Final = 54
SECONDARY_MOVES: Final = 60
HOMING: Final = 61
FIGHTER_TARGETS: Final = 62
DOGFIGHTS: Final = 70
POINT_DEFENCE: Final = 71
BURSTS: Final = 80
STRIKES: Final = 81
GUNS_READY: Final = 90
SHIPS_FIRE: Final = 91
FIRE_RESULTS: Final = 92
BOARDING: Final = 100
COUNTER_BOARDING: Final = 101
REPAIRS: Final = 102
MORALE: Final = 103

UNWRITTEN: Final[list[Order]] = []
NOTHING_YET: Final[list[tuple[int, int]]] = []


@final
class Progress:
    def __init__(self) -> None:
        self.step: i64 = BEGINNING
        # In this step: each side's first ship or group that has yet to act, and the side that acted last.
        self.first_side_from: i64 = 0
        self.second_side_from: i64 = 0
        self.last_side: i64 = NOBODY
        # The method of `Captain` that is being asked, if any; of which side; and about which ship or group.
        self.decision = ""
        self.side: i64 = 0
        self.subject: i64 = 0
        # By side, then by ship. TURN-8: until ships move, a captain must not read the other side's.
        self.orders = [UNWRITTEN, UNWRITTEN]
        # The ship that is part of the way through its targets.
        self.firing: i64 = NOBODY
        # The roll that made a ship strike its colours: the face, the number needed, and the rule.
        self.morale_roll: tuple[i64, i64, str] = (0, 0, "")
        # Declared and yet to be fought, as boarder and target. Like `jumps`, it is replaced rather than changed.
        self.boardings: list[tuple[int, int]] = []
        # What this turn's FTL jumps have yet to do, and to which ship.
        self.jumps: list[tuple[int, int]] = []
        # LATE-7: each ship that an exploding rack has yet to hurt, with the ship that the rack was on.
        self.explosions: list[tuple[int, int]] = NOTHING_YET

    def at(self, step: i64) -> bool:
        """Go on to this step, unless it is over."""
        if self.step < step:
            self.step = step
            self.first_side_from = 0
            self.second_side_from = 0
            self.last_side = NOBODY
        return self.step == step

    def waits(self, side: i64, index: i64) -> bool:
        """Whether a ship or group has yet to act in this step. Each side's act in the order of their indexes."""
        return index >= (self.second_side_from if side else self.first_side_from)

    def done(self, side: i64, index: i64) -> None:
        """It has no more to decide in this step."""
        if side:
            self.second_side_from = index + 1
        else:
            self.first_side_from = index + 1
        self.last_side = side
        self.decision = ""

    def next_side(self, starter: i64) -> i64:
        """Whose go it is, in a step where sides alternate."""
        return starter if self.last_side == NOBODY else 1 - self.last_side

    def start_over(self) -> None:
        self.step = BEGINNING
        self.decision = ""
        self.orders[0] = UNWRITTEN
        self.orders[1] = UNWRITTEN

    def copy_from(self, other: "Progress") -> None:
        self.step = other.step
        self.first_side_from = other.first_side_from
        self.second_side_from = other.second_side_from
        self.last_side = other.last_side
        self.decision = other.decision
        self.side = other.side
        self.subject = other.subject
        self.orders = [orders.copy() for orders in other.orders]
        self.firing = other.firing
        self.morale_roll = other.morale_roll
        self.boardings = other.boardings
        self.jumps = other.jumps
        self.explosions = other.explosions
