"""A ship in battle: where it is, and the marks on its sheet.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.armament import Armament
from prizecrew.fullthrust.state.armour import Armour
from prizecrew.fullthrust.state.blueprint import (
    ADFC,
    DRIVE,
    FIRE_CONTROL,
    FTL,
    MARINES,
    REPAIR_PARTY,
    SCREEN,
    SHROUD,
    Blueprint,
)
from prizecrew.fullthrust.state.effect import Cause
from prizecrew.fullthrust.state.geometry import HEADINGS, arc_of, length, mount_arc
from prizecrew.fullthrust.state.system import NOBODY, System

IN_PLAY: Final = 0
ARRIVING: Final = 1  # FTL-4
AWAY: Final = 2  # MOVE-12: off the table, and free to come back
RETREATED: Final = 3
JUMPED: Final = 4
ADRIFT: Final = 5  # SCEN-3: off the table with no drive
# From here on, it is lost.
DESTROYED: Final = 6
HULK: Final = 7
PRIZE: Final = 8
STATUS_NAMES: Final = ("in play", "arriving", "away", "retreated", "jumped", "adrift", "destroyed", "hulk", "prize")

# FTL-1: a ship warms up in the turn of the order, and jumps in the next.
NOT_JUMPING: Final = 0
WARMING_UP: Final = 1
DUE_TO_JUMP: Final = 2
JUMPING_NAMES: Final = ("idle", "warming up", "due to jump")

# VM-8: its system of movement. Any but the first is by vector.
MOVEMENT_NAMES: Final = ("cinematic", "vector_fb1", "vector_fb2")

# DOCK-1, TOW-1: how it is made fast to another ship. From TOWED on, it goes where that one does.
LOOSE: Final = 0
RIGGING: Final = 1
DOCKING: Final = 2
ENTERING: Final = 3
TOWED: Final = 4
DOCKED: Final = 5
INSIDE: Final = 6
TIE_NAMES: Final = ("loose", "rigging", "docking", "entering", "towed", "docked", "inside")


def is_loss(status: i64) -> bool:
    return status >= DESTROYED


def somebody(index: i64) -> int | None:
    """An index as events and results give it."""
    return None if index == NOBODY else int(index)


@final
class Ship:
    def __init__(self, blueprint: Blueprint, index: i64, side: i64, name: str, armament: Armament) -> None:
        systems = [System(mount) for mount in blueprint.mounts]
        self.blueprint: Final = blueprint
        self.index = index
        self.side = side
        self.name = name
        self.systems: Final = systems
        self.weapons: Final = [systems[mount.index] for mount in blueprint.weapons]
        # The core systems are the last on every sheet.
        self.bridge, self.life_support, self.power_core = systems[-3:]
        self.status: i64 = IN_PLAY
        self.cause = ""
        self.x = 0.0
        self.y = 0.0
        self.moves_by: i64 = 0
        # The way that it is going and how fast, and the way that its bow points. A vector ship's `course` is only the
        # nearest to its direction, which is the unit vector `east` and `north` (VM-1).
        self.course: i64 = 12
        self.east = 0.0
        self.north = 1.0
        self.velocity: i64 = 0
        self.facing: i64 = 12
        self.rolled = False
        # Its last move, which everyone saw.
        self.turned: i64 = 0
        self.accelerated: i64 = 0
        self.damage: i64 = 0
        self.plating: Final = Armour(blueprint.armour, blueprint.layers)
        self.rows_checked: i64 = 0
        self.has_fired = False
        self.failures_waiting = False
        self.emp_pooled: i64 = 0
        # LATE-10: hits that wait to test its systems when all ships have fired.
        self.tests: i64 = 0
        # PH-7: it ordered its shroud this turn, whether or not that still works.
        self.shrouded = False
        # Of house weapons: thrust lost for its next orders, as it is scored and once it applies; and the rows that
        # it has lost to ships' fire this turn, where a weapon's tests go by them.
        self.drag: i64 = 0
        self.held: i64 = 0
        self.rows_shot: i64 = 0
        self.boarders_lost: i64 = 0
        self.jumping: i64 = NOT_JUMPING
        # CORE-2 to CORE-4, and MOVE-12 or FTL-4. Each is 0 when it does not apply.
        self.turns_out_of_control: i64 = 0
        self.life_support_ends: i64 = 0
        self.core_explodes_on: i64 = 0
        self.due_in_turn: i64 = 0
        # The ship that tows it, or that it is docked with; how, and since when; and the mass that it tows itself.
        self.tied_to: i64 = NOBODY
        self.tie: i64 = LOOSE
        self.tied_in_turn: i64 = 0
        self.casting_off = False
        self.load: i64 = 0
        # TOW-4: it left the battle under tow, or in a bay.
        self.taken_away = False
        # What the systems add up to; `take_stock` keeps these true. `thrust` is what its load leaves of its `drive`.
        self.drive: i64 = 0
        self.thrust: i64 = 0
        self.ftl = False
        self.screen: i64 = 0
        self.shrouds: i64 = 0
        self.fire_controls: i64 = 0
        self.adfcs: i64 = 0
        self.needs_repair = False
        self.armament = armament
        self.guard = 0.0

    def take_stock(self) -> None:
        thrust: i64 = 0
        screens: i64 = 0
        shrouds: i64 = 0
        fire_controls: i64 = 0
        adfcs: i64 = 0
        ftl = False
        needs_repair = False
        weapons = 0
        guard = 0.0
        for system in self.systems:
            role = system.mount.role
            if system.hits:
                needs_repair = needs_repair or system.repairable
                if role == DRIVE and not system.out:
                    thrust = self.blueprint.thrust // 2  # THR-4
            elif role == DRIVE:
                thrust = self.blueprint.thrust
            elif role == FTL:
                ftl = True
            elif role == SCREEN:
                screens += 1
            elif role == SHROUD:
                shrouds += 1
            elif role == FIRE_CONTROL:
                fire_controls += 1
            elif role == ADFC:
                adfcs += 1
            elif not system.spent:
                weapons |= system.mount.bit
                guard += system.mount.guard
        self.drive = self.thrust = max(thrust - self.held, i64(0))
        if self.load:
            self.thrust = self.blueprint.mass * self.drive // (self.blueprint.mass + self.load)  # TOW-2
        self.ftl = ftl
        self.screen = i64(2) if self.shrouded and shrouds else min(screens, i64(2))  # PH-7, SCR-1
        self.shrouds = shrouds
        self.fire_controls = fire_controls
        self.adfcs = adfcs
        self.needs_repair = needs_repair
        if weapons != self.armament.working:
            self.armament = self.blueprint.armament(weapons)
        self.guard = guard

    @property
    def in_play(self) -> bool:
        return self.status == IN_PLAY

    @property
    def lost(self) -> bool:
        return is_loss(self.status)

    @property
    def may_yet_fight(self) -> bool:
        return self.status in (IN_PLAY, ARRIVING, AWAY)

    @property
    def drifts(self) -> bool:
        """BOARD-7, CORE-3: it is still on the table, with nobody at the helm."""
        return self.status in (HULK, PRIZE) and not self.taken_away

    @property
    def follows(self) -> bool:
        """Whether it is under tow or docked."""
        return self.tie >= TOWED

    @property
    def steers(self) -> bool:
        """BASE-2, DOCK-1, TOW-2: whether it has a helm to give orders to."""
        return self.tie < TOWED and not self.blueprint.station

    @property
    def hull_left(self) -> i64:
        return self.blueprint.boxes - self.damage

    @property
    def on_last_row(self) -> bool:
        return self.rows_checked == len(self.blueprint.row_ends) - 1

    @property
    def rows_lost_to_fire(self) -> i64:
        """This turn, counting those whose check has yet to be made (TURN-9)."""
        return self.rows_shot + self.blueprint.rows_completed(self.damage) - self.rows_checked

    @property
    def armour(self) -> i64:
        """The boxes left, in all."""
        return self.plating.left

    @property
    def cover(self) -> i64:
        """Its screens, as a weapon's tables go by them."""
        return self.screen + 2 if self.blueprint.advanced_screens and self.screen else self.screen

    @property
    def crippled(self) -> bool:
        """SCEN-3"""
        return self.drive == 0 and not self.ftl

    @property
    def crew(self) -> i64:
        return self.blueprint.crew_left(self.damage)

    @property
    def marines(self) -> i64:
        return self._working(MARINES)

    @property
    def repair_parties(self) -> i64:
        """CREW-1, LATE-16"""
        return self.crew + self._working(REPAIR_PARTY)

    def _working(self, role: i64) -> i64:
        count: i64 = 0
        for mount in self.blueprint.parties:
            if mount.role == role and not self.systems[mount.index].hits:
                count += 1
        return count

    @property
    def under_control(self) -> bool:
        """CORE-2"""
        return self.turns_out_of_control == 0

    @property
    def may_attack(self) -> bool:
        """CORE-2, FTL-1"""
        return self.turns_out_of_control == 0 and self.jumping == NOT_JUMPING

    @property
    def may_fire(self) -> bool:
        """PH-7: a shrouded ship may still move and board. DOCK-2: a docked one has only its point defence."""
        return self.may_attack and not self.shrouded and self.tie < DOCKED

    @property
    def thrusting(self) -> bool:
        """ARC-4. A vector ship has `turned` by its thrusters, and `accelerated` by the burns of its drive."""
        return self.accelerated != 0 or (self.turned != 0 and not self.moves_by)

    def doom(self, system: System, cause: Cause) -> None:
        """EMP-7, TURN-5: the system fails when the attack ends."""
        system.waiting = (*system.waiting, cause)
        self.failures_waiting = True

    def shroud(self, up: bool) -> None:
        self.shrouded = up
        self.take_stock()

    def head(self, course: i64) -> None:
        """Set it going this way, bow first."""
        way = HEADINGS[course]
        self.course = self.facing = course
        self.east, self.north = way.east, way.north

    def take_way_of(self, other: "Ship") -> None:
        """Its course and velocity. A cinematic ship has to face the nearest course."""
        self.velocity = other.velocity
        if self.moves_by:
            self.course, self.east, self.north = other.course, other.east, other.north
        else:
            self.head(other.course)

    def range_to(self, other: "Ship") -> float:
        return length(other.x - self.x, other.y - self.y)

    def arc_to(self, x: float, y: float, distance: float) -> i64:
        """The arc of its own mounts that a point lies in."""
        return mount_arc(arc_of(self.facing, x - self.x, y - self.y, distance), self.rolled)

    def copy(self) -> "Ship":
        ship = Ship(self.blueprint, self.index, self.side, self.name, self.armament)
        ship.copy_from(self)
        return ship

    def copy_from(self, other: "Ship") -> None:
        """Take on the state of another ship of the same blueprint."""
        for index in range(i64(len(self.systems))):
            self.systems[index].copy_from(other.systems[index])
        self.status = other.status
        self.cause = other.cause
        self.x = other.x
        self.y = other.y
        self.moves_by = other.moves_by
        self.course = other.course
        self.east = other.east
        self.north = other.north
        self.velocity = other.velocity
        self.facing = other.facing
        self.rolled = other.rolled
        self.turned = other.turned
        self.accelerated = other.accelerated
        self.damage = other.damage
        self.plating.copy_from(other.plating)
        self.rows_checked = other.rows_checked
        self.has_fired = other.has_fired
        self.failures_waiting = other.failures_waiting
        self.emp_pooled = other.emp_pooled
        self.tests = other.tests
        self.shrouded = other.shrouded
        self.drag = other.drag
        self.held = other.held
        self.rows_shot = other.rows_shot
        self.boarders_lost = other.boarders_lost
        self.jumping = other.jumping
        self.turns_out_of_control = other.turns_out_of_control
        self.life_support_ends = other.life_support_ends
        self.core_explodes_on = other.core_explodes_on
        self.due_in_turn = other.due_in_turn
        self.tied_to = other.tied_to
        self.tie = other.tie
        self.tied_in_turn = other.tied_in_turn
        self.casting_off = other.casting_off
        self.load = other.load
        self.taken_away = other.taken_away
        self.drive = other.drive
        self.thrust = other.thrust
        self.ftl = other.ftl
        self.screen = other.screen
        self.shrouds = other.shrouds
        self.fire_controls = other.fire_controls
        self.adfcs = other.adfcs
        self.needs_repair = other.needs_repair
        self.armament = other.armament
        self.guard = other.guard

    def __repr__(self) -> str:
        return f"<Ship {self.name}: {STATUS_NAMES[self.status]}, hull {self.hull_left}/{self.blueprint.boxes}>"
