"""The odds of what becomes of a ship under fire. Chances are fractions of 1, and every spread sums to 1."""

from dataclasses import dataclass, field
from typing import Any

from prizecrew.fullthrust.state.blueprint import DRIVE, SCREEN, Mount

Spread = tuple[float, ...]


def name_of(mount: Mount) -> str:
    """Its kind, as results give it: advanced drives and screens go by the names of the ordinary ones."""
    return {DRIVE: "drive", SCREEN: "screen"}.get(mount.role, mount.kind)


def mean(spread: Spread) -> float:
    return sum(amount * chance for amount, chance in enumerate(spread))


@dataclass(frozen=True)
class SystemOdds:
    """One kind of system. `working` counts them beforehand, or for the main drive its steps."""

    label: str
    working: int
    # The chance that the ship is afloat with 0, 1, ... working. It sums to the chance that the ship is afloat.
    afloat_with: Spread

    @property
    def any_lost(self) -> float:
        return sum(self.afloat_with[:-1])

    @property
    def none_left(self) -> float:
        return self.afloat_with[0]


@dataclass(frozen=True)
class Odds:
    """Each `no_...` figure, like `half_thrust` and `crippled`, is the chance of ending afloat and in that state."""

    # After the cap (EMP-3), summed over all the attacks.
    emp_hits: Spread
    # The last entry of `hull_lost` is the kill. A destroyed ship counts as having lost all its armour.
    hull_lost: Spread
    armour_lost: Spread
    # For each row but the last, the chance that this fire completes it; 0 if it was complete already.
    thresholds: Spread
    # The ship survives, and has to make a threshold check.
    threshold_check: float
    # MOR-1, taking it that the surrender is accepted.
    struck: float
    no_fire_control: float
    no_screen: float
    no_ftl: float
    half_thrust: float
    no_thrust: float
    # No thrust and no FTL: a prize if its fleet withdraws (SCEN-3).
    crippled: float
    systems: dict[str, SystemOdds]
    # Any of `velocity_lost`, `velocity_gained` and `thrust_lost` that house weapons can cause, before a floor of 0.
    # Each is the chance of ending afloat with that much, and its last entry stands for that much or more.
    motion: dict[str, Spread] = field(default_factory=dict, kw_only=True)
    # LATE-10: the tests that EMP projectors' hits come to. A ship that is out of the fight by then has none.
    tests: Spread = field(default=(1.0,), kw_only=True)

    @property
    def destroyed(self) -> float:
        return self.hull_lost[-1]

    @property
    def mean_emp_hits(self) -> float:
        return mean(self.emp_hits)

    @property
    def mean_tests(self) -> float:
        return mean(self.tests)

    @property
    def mean_hull_lost(self) -> float:
        return mean(self.hull_lost)

    @property
    def mean_armour_lost(self) -> float:
        return mean(self.armour_lost)

    def figures(self) -> dict[str, float]:
        """Those that are a single number."""
        means = ("mean_emp_hits", "mean_tests", "mean_armour_lost", "mean_hull_lost")
        states = ("no_fire_control", "no_screen", "no_ftl", "half_thrust", "no_thrust", "crippled")
        figures = {name: getattr(self, name) for name in (*means, "threshold_check", "destroyed", "struck", *states)}
        return figures | {f"mean_{name}": mean(spread) for name, spread in self.motion.items()}

    def to_json(self) -> dict[str, Any]:
        names = ("emp_hits", "tests", "armour_lost", "hull_lost", "thresholds")
        spreads = {name: list(getattr(self, name)) for name in names}
        systems = {
            kind: {"label": each.label, "working": each.working, "any_lost": each.any_lost, "none_left": each.none_left}
            for kind, each in self.systems.items()
        }
        spreads |= {name: list(spread) for name, spread in self.motion.items()}
        return {**self.figures(), **spreads, "systems": systems}
