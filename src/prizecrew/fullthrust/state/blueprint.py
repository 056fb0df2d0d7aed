"""What never changes about a ship in battle, worked out once from its design.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import FAMILIES
from prizecrew.fullthrust.designs.layout import Slot
from prizecrew.fullthrust.state.armament import GRAIN, STEPS, Armament
from prizecrew.fullthrust.state.effect import FireTable
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.weapon import Weapon

# What a system does for its ship.
OTHER: Final = 0
DRIVE: Final = 1
FTL: Final = 2
SCREEN: Final = 3
FIRE_CONTROL: Final = 4
ADFC: Final = 5
MAGAZINE: Final = 6
FIGHTER_BAY: Final = 7
TROOPS: Final = 8
BRIDGE: Final = 9
LIFE_SUPPORT: Final = 10
POWER_CORE: Final = 11
ROLES: Final = {
    "drive": DRIVE,
    "advanced_drive": DRIVE,
    "ftl": FTL,
    "screen": SCREEN,
    "fire_control": FIRE_CONTROL,
    "adfc": ADFC,
    "magazine": MAGAZINE,
    "fighter_bay": FIGHTER_BAY,
    "troops": TROOPS,
    "bridge": BRIDGE,
    "life_support": LIFE_SUPPORT,
    "power_core": POWER_CORE,
}

# Which fire control a weapon needs (FC-1, FC-3, FC-4).
SHARED_CONTROL: Final = 0
TORPEDO_CONTROL: Final = 1
NEEDLE_CONTROL: Final = 2
NO_CONTROL: Final = 3
# It shares one as a beam does, but has to be told which system to go for.
PICKING_CONTROL: Final = 4
CONTROLS: Final = ("shared", "torpedo", "needle", "none")

# The rows of PD-1.
NO_DEFENCE: Final = 0
PDS: Final = 1
SMALL_BEAM: Final = 2
SMALL_K_GUN: Final = 3
SCATTERGUN: Final = 4
DEFENCES: Final = ("none", "pds", "beam", "k_gun", "scattergun")

NO_SALVO: Final = 0
FROM_MAGAZINE: Final = 1
STANDARD_RACK: Final = 2
EXTENDED_RACK: Final = 3
LAUNCHES: Final = ("none", "magazine", "standard", "extended")


@final
class Mount:
    def __init__(self, slot: Slot, weapon: Weapon, table: FireTable, pool: i64, magazine: i64, rules: Rulings) -> None:
        kind, fitting = slot.kind, slot.fitting
        self.slot = slot
        self.index: i64 = slot.index
        self.kind: str = kind.name
        self.label: str = slot.label
        self.role: i64 = ROLES.get(kind.name, OTHER)
        self.steps: i64 = slot.steps
        self.core: bool = kind.category == "core"
        self.hold: bool = kind.category == "hold"
        self.checks: bool = kind.checks
        self.emp_vulnerable: bool = kind.emp_vulnerable
        self.emp_lasts: bool = rules.emp_lasts
        self.size: i64 = fitting.size
        self.rating: i64 = fitting.rating
        self.arcs: i64 = sum(1 << ARCS.index(arc) for arc in fitting.arcs or ARCS)
        self.table: Final = table
        self.fires: bool = kind.fires is not None
        self.dice_name: str = kind.listing.dice or kind.label
        self.emp: bool = weapon.scores_emp
        self.picks: bool = weapon.picks_system
        # EMP-16: whatever scores EMP hits fires first, though it may do more.
        self.shorts: bool = table.emp_share > 0.0
        # The shares of `mean` that are damage, EMP hits, other harm to systems, and changes of motion.
        self.lethal: float = table.lethal
        self.emp_share: float = table.emp_share
        self.systems_share: float = table.systems_share
        self.motion_share: float = table.motion_share
        # Mounts with the same number roll their dice together.
        self.pooled: bool = weapon.pooled
        self.pool: i64 = pool if weapon.pooled else slot.index
        self.reach: float = table.reach
        self.control: i64 = CONTROLS.index(kind.fire_control)
        if self.picks and self.control == SHARED_CONTROL:
            self.control = PICKING_CONTROL
        self.one_shot: bool = kind.one_shot
        # PD-3: larger batteries cannot fire at fighters or missiles.
        self.defence: i64 = DEFENCES.index(kind.point_defence) if fitting.rating <= 1 else NO_DEFENCE
        self.launches: i64 = LAUNCHES.index(kind.launches)
        self.magazine: i64 = magazine
        self.bit: int = 1 << slot.index if kind.fires is not None and kind.fire_control != "none" else 0
        # Its worth as point defence, with a PDS as 1.
        self.guard: float = 0.0 if not self.defence else 3.0 if self.one_shot else 0.5 if self.fires else 1.0
        self.means: Final[list[int]] = table.means

    def covers(self, arc: i64) -> bool:
        """ARC-3"""
        return (self.arcs >> arc) & 1 != 0

    def is_among(self, among: tuple[str, ...]) -> bool:
        """Whether an effect that is kept to these kinds, or to none in particular, can touch it."""
        if not among or self.kind in among:
            return True
        category = self.slot.kind.category
        return category in among and (self.role == DRIVE or category in FAMILIES)

    def mean(self, step: i64, screen: i64) -> float:
        """At a step of range: mean EMP hits if it is `emp`, or else mean damage, with other effects at their worth."""
        return GRAIN * self.means[screen * STEPS + step]

    def dice(self, distance: float) -> i64:
        """At a range within its reach."""
        return self.table.effect(distance, 0).dice


@final
class Blueprint:
    def __init__(self, design: Design, points: i64, mounts: list[Mount], firing_order: list[Mount]) -> None:
        rows, stars = design.rows, design.crew_stars
        self.design = design
        self.points = points
        self.mass: i64 = design.mass
        self.boxes: i64 = design.hull
        self.first_row_ends: i64 = rows[0]
        self.second_row_ends: i64 = rows[0] + rows[1]
        self.third_row_ends: i64 = rows[0] + rows[1] + rows[2]
        self.crews: Final[list[int]] = [sum([star > box for star in stars]) for box in range(design.hull + 1)]
        self.armour: i64 = design.armour
        self.thrust: i64 = design.thrust
        self.kravak: bool = design.tech == "kravak"
        self.merchant: bool = design.merchant
        self.mounts: Final = mounts
        self.weapons = firing_order
        self.defences: Final = [mount for mount in mounts if mount.defence != NO_DEFENCE]
        self.launchers: Final = [mount for mount in mounts if mount.launches != NO_SALVO]
        self.holds = [mount for mount in mounts if mount.hold]
        # A bit for each role that EMP can short out.
        self.shortable: Final[i64] = sum({1 << int(mount.role) for mount in mounts if mount.emp_vulnerable})
        self.armaments: dict[int, Armament] = {}
        self.whole: Final = Armament([mount for mount in firing_order if mount.bit])

    def rows_completed(self, damage: i64) -> i64:
        """HULL-2, for a ship that is still afloat."""
        if damage >= self.third_row_ends:
            return 3
        if damage >= self.second_row_ends:
            return 2
        return 1 if damage >= self.first_row_ends else 0

    def shorts_out(self, role: i64) -> bool:
        return (self.shortable >> role) & 1 != 0

    def to_next_row(self, damage: i64) -> i64:
        """The hull boxes that would end the row that it is in."""
        if damage >= self.second_row_ends:
            return (self.boxes if damage >= self.third_row_ends else self.third_row_ends) - damage
        return (self.second_row_ends if damage >= self.first_row_ends else self.first_row_ends) - damage

    def crew_left(self, damage: i64) -> i64:
        """CREW-2"""
        return self.crews[damage]

    def armament(self, working: int) -> Armament:
        armament = self.armaments.get(working)
        if armament is None:
            # A big ship has too many combinations of damage to keep them all.
            if len(self.armaments) >= 1024:
                self.armaments.clear()
            armament = self.armaments[working] = Armament([mount for mount in self.weapons if mount.bit & working])
        return armament
