"""What never changes about a ship in battle, worked out once from its design.

Compiled by mypyc.
"""

from itertools import accumulate
from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import FAMILIES
from prizecrew.fullthrust.designs.layout import Slot
from prizecrew.fullthrust.state.armament import GRAIN, STEPS, Armament
from prizecrew.fullthrust.state.effect import FireTable
from prizecrew.fullthrust.state.launched import munition_of
from prizecrew.fullthrust.state.munition import MEAN_D6, Munition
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
SHROUD: Final = 12
MARINES: Final = 13
REPAIR_PARTY: Final = 14
# By category as well, since a house system may have a supplement's name.
ROLES: Final = {
    ("drive", "drive"): DRIVE,
    ("drive", "advanced_drive"): DRIVE,
    ("drive", "ftl"): FTL,
    ("screen", "screen"): SCREEN,
    ("screen", "advanced_screen_generator"): SCREEN,
    ("screen", "vapour_shroud"): SHROUD,
    ("fire_control", "fire_control"): FIRE_CONTROL,
    ("fire_control", "adfc"): ADFC,
    ("magazine", "magazine"): MAGAZINE,
    ("bay", "fighter_bay"): FIGHTER_BAY,
    ("hold", "troops"): TROOPS,
    ("core", "bridge"): BRIDGE,
    ("core", "life_support"): LIFE_SUPPORT,
    ("core", "power_core"): POWER_CORE,
    ("crew", "marines"): MARINES,
    ("crew", "damage_control_party"): REPAIR_PARTY,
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
DEFENCES: Final = {"none": NO_DEFENCE, "beam": SMALL_BEAM, "k_gun": SMALL_K_GUN, "scattergun": SCATTERGUN}

NO_SALVO: Final = 0
FROM_MAGAZINE: Final = 1
STANDARD_RACK: Final = 2
EXTENDED_RACK: Final = 3
# It holds, or makes, what it launches.
OWN_LOAD: Final = 4
LAUNCHES: Final = {"none": NO_SALVO, "magazine": FROM_MAGAZINE, "standard": STANDARD_RACK, "extended": EXTENDED_RACK}


@final
class Mount:
    def __init__(self, slot: Slot, weapon: Weapon, table: FireTable, pool: i64, magazine: i64, rules: Rulings) -> None:
        kind, fitting = slot.kind, slot.fitting
        self.slot = slot
        self.index: i64 = slot.index
        self.kind: str = kind.name
        self.label: str = slot.label
        self.role: i64 = ROLES.get((kind.category, kind.name), OTHER)
        self.steps: i64 = slot.steps
        self.core: bool = kind.category == "core"
        self.hold: bool = kind.category == "hold"
        self.crew: bool = kind.category == "crew"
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
        self.defence: i64 = DEFENCES.get(kind.point_defence, PDS) if fitting.rating <= 1 else NO_DEFENCE
        # LATE-8; and whether it must bear on the attacker (PHA-3, LATE-5).
        self.ads: bool = kind.point_defence == "ads"
        in_arcs = rules.options.pulser_pd_arcs == "mount" and kind.point_defence == "pulser"
        self.must_bear: bool = (in_arcs or kind.point_defence in ("pds_in_arcs", "ads")) and self.arcs != 63
        self.launches: i64 = LAUNCHES.get(kind.launches, OWN_LOAD)
        self.munition: Munition = munition_of(kind)
        # The worth of what it launches, with a salvo as 1.
        self.payload: float = self.munition.mean_harm(self.munition.strength or fitting.rating, 0) / MEAN_D6**2
        self.magazine: i64 = magazine
        self.bit: int = 1 << slot.index if kind.fires is not None and kind.fire_control != "none" else 0
        # Its worth as point defence, with a PDS as 1.
        self.guard: float = 0.0 if not self.defence else 3.0 if self.one_shot else 0.5 if self.fires else 1.0
        if self.ads:
            self.guard *= 2.0
        self.means: Final[list[int]] = table.means
        # SCR-2: whether ordinary screens do anything to it.
        self.screened: bool = table.means[:STEPS] != table.means[2 * STEPS : 3 * STEPS]

    def covers(self, arc: i64) -> bool:
        """ARC-3"""
        return (self.arcs >> arc) & 1 != 0

    def is_among(self, among: tuple[str, ...]) -> bool:
        """Whether an effect that is kept to these kinds, or to none in particular, can touch it."""
        if not among or self.kind in among:
            return not self.crew  # SYS-5
        category = self.slot.kind.category
        return category in among and (self.role == DRIVE or category == "screen" or category in FAMILIES)

    def mean(self, step: i64, cover: i64) -> float:
        """At a step of range: mean EMP hits if it is `emp`, or else mean damage, with other effects at their worth."""
        return GRAIN * self.means[cover * STEPS + step]

    def dice(self, distance: float) -> i64:
        """At a range within its reach."""
        return self.table.effect(distance, 0).dice


@final
class Blueprint:
    def __init__(self, design: Design, points: i64, mounts: list[Mount], firing_order: list[Mount]) -> None:
        ends, stars = list(accumulate(design.rows)), design.crew_stars
        self.design = design
        self.points = points
        self.mass: i64 = design.mass
        self.boxes: i64 = design.hull
        self.row_ends: Final[list[int]] = ends
        self.first_row_ends: i64 = ends[0]
        # By the hull boxes lost.
        self.rows: Final[list[int]] = [sum([end <= box for end in ends[:-1]]) for box in range(design.hull + 1)]
        self.crews: Final[list[int]] = [sum([star > box for star in stars]) for box in range(design.hull + 1)]
        self.armour: i64 = design.armour
        self.layers: Final[list[tuple[int, int]]] = [(each.plain, each.regenerative) for each in design.layers[::-1]]
        self.advanced_screens: bool = design.advanced_screens and design.screens > 0
        # LATE-16: the mass of troop space that berths its marines.
        self.marines_space: i64 = 0
        self.thrust: i64 = design.thrust
        self.kravak: bool = design.tech == "kravak"
        self.merchant: bool = design.merchant
        self.station: Final[bool] = design.station
        # TOW-3: the mass that its FTL drive takes besides its own.
        self.tug: Final[i64] = sum([mount.size for mount in mounts if mount.kind == "tug"])
        self.mounts: Final = mounts
        self.weapons = firing_order
        self.defences: Final = [mount for mount in mounts if mount.defence != NO_DEFENCE]
        self.launchers: Final = [mount for mount in mounts if mount.launches != NO_SALVO]
        self.holds = [mount for mount in mounts if mount.hold]
        self.magazines: Final = [mount for mount in mounts if mount.kind == "magazine"]
        self.manned_bays: Final = [mount for mount in mounts if mount.slot.fitting.fighters]
        self.parties: Final = [mount for mount in mounts if mount.crew]
        # A bit for each role that EMP can short out.
        self.shortable: Final[i64] = sum({1 << int(mount.role) for mount in mounts if mount.emp_vulnerable})
        self.armaments: dict[int, Armament] = {}
        self.whole: Final = Armament([mount for mount in firing_order if mount.bit])

    def rows_completed(self, damage: i64) -> i64:
        """HULL-2, for a ship that is still afloat."""
        return i64(0) if damage < self.first_row_ends else i64(self.rows[damage])

    def shorts_out(self, role: i64) -> bool:
        return (self.shortable >> role) & 1 != 0

    def to_next_row(self, damage: i64) -> i64:
        """The hull boxes that would end the row that it is in."""
        return i64(self.row_ends[self.rows_completed(damage)]) - damage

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
