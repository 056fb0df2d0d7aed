"""What a ship's working weapons can be expected to do, for captains to weigh their choices by.

Compiled by mypyc.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.geometry import (
    AFT,
    AFT_PORT,
    AFT_STARBOARD,
    COS_30,
    FORE,
    FORE_PORT,
    FORE_STARBOARD,
    band_of,
)

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.blueprint import Mount

# Means are tabulated in steps of range.
STEP: Final = 6.0
STEPS: Final = 16
# The tables hold small whole numbers of these, which Python keeps ready-made, rather than scattered floats.
GRAIN: Final = 0.0625
# What a point of EMP counts for in steering, beside a point of damage.
EMP_SHARE: Final = 0.6


def step_of(distance: float) -> i64:
    return min(band_of(distance, STEP), i64(STEPS - 1))


def ramp(slope: float) -> float:
    """A soft step from 0 to 1, which is half way at 0."""
    return max(0.0, min(1.0, 0.5 + slope))


@final
@mypyc_attr(acyclic=True)
class Brink:
    """A range at which the fire on one side of a ship changes: what each arc adds inside it, and loses beyond it."""

    def __init__(self, at: float, inside: list[float], beyond: list[float], further: Brink | None) -> None:
        self.at: Final = at
        # It is the nearest brink out to here.
        self.until: Final = 1e9 if further is None else (at + further.at) / 2.0
        self.further: Final = further
        self.quarter: Final = inside[2]
        self.bow: Final = inside[1] - inside[2]
        self.fore: Final = inside[0] - inside[1]
        self.quarter_lost: Final = inside[2] - beyond[2]
        self.bow_lost: Final = inside[1] - inside[2] - beyond[1] + beyond[2]
        self.fore_lost: Final = inside[0] - inside[1] - beyond[0] + beyond[1]


def _brinks(fire: list[list[float]], arcs: list[int], reach: float) -> Brink:
    beyond = [0.0, 0.0, 0.0]
    brink: Brink | None = None
    for step in reversed(range(len(fire))):
        inside = [fire[step][arc] for arc in arcs]
        if inside != beyond:
            brink, beyond = Brink(min(STEP * (step + 1), reach), inside, beyond, brink), inside
    return brink or Brink(0.0, beyond, beyond, None)


@final
@mypyc_attr(acyclic=True)
class Armament:
    """Fire is mean damage to an unscreened target, with EMP counted in."""

    def __init__(self, mounts: list[Mount]) -> None:
        # The `bit` of each.
        self.working: Final[int] = sum([mount.bit for mount in mounts])
        reach = max([0.0] + [mount.reach for mount in mounts])
        steps: i64 = step_of(reach) + 1
        damage, hits = [0] * (6 * steps), [0] * (6 * steps)
        for mount in mounts:
            table = hits if mount.emp else damage
            for step in range(step_of(mount.reach) + 1):
                for arc in range(i64(6)):
                    if mount.covers(arc):
                        table[6 * step + arc] += mount.means[step]
        fire = [
            [GRAIN * (damage[6 * step + arc] + EMP_SHARE * hits[6 * step + arc]) for arc in range(6)]
            for step in range(steps)
        ]
        near = fire[min(steps - 1, i64(1))]
        unscreened = sum([mount.mean(0, 0) for mount in mounts]) + 1e-9
        self.reach: Final = reach
        self.steps: Final = steps
        self.damage: Final = damage
        self.hits: Final = hits
        self.best: Final = [max(arcs) for arcs in fire]
        self.quarters: Final = [max(arcs[AFT_STARBOARD], arcs[AFT_PORT]) for arcs in fire]
        self.starboard: Final = _brinks(fire, [FORE, FORE_STARBOARD, AFT_STARBOARD], reach)
        self.port: Final = _brinks(fire, [FORE, FORE_PORT, AFT_PORT], reach)
        # At 12 mu: its fire in the best arc, off the bow and over its quarters, the share aft, and all its EMP hits.
        self.punch: Final[float] = max(near)
        self.wide: Final[float] = max(near[FORE_STARBOARD], near[FORE_PORT])
        self.parting: Final[float] = max(near[AFT_STARBOARD], near[AFT_PORT])
        self.aft: Final[float] = min(1.0, near[AFT] / (max(near[AFT_STARBOARD], near[AFT_PORT]) + 1e-9))
        self.emp: Final[float] = sum([mount.mean(1, 0) for mount in mounts if mount.emp]) + 0.0
        # The share of its fire that EMP could short out.
        self.shortable: Final[float] = sum([mount.mean(0, 0) for mount in mounts if mount.emp_vulnerable]) / unscreened
        # The share that each level of screen stops.
        self.screened: Final[float] = (1.0 - sum([mount.mean(0, 2) for mount in mounts]) / unscreened) / 2.0

    def through(self, screen: i64) -> float:
        return 1.0 - self.screened * float(screen)

    def mean_damage(self, arc: i64, step: i64) -> float:
        return GRAIN * self.damage[6 * step + arc] if step < self.steps else 0.0

    def mean_hits(self, arc: i64, step: i64) -> float:
        return GRAIN * self.hits[6 * step + arc] if step < self.steps else 0.0

    def likely(self, ahead: float, abeam: float, distance: float, across: float, along: float, aft: bool) -> float:
        """Its fire at a target so far ahead and to starboard, give or take 1 / `across` mu, or `along` in range."""
        brink = self.starboard if abeam > 0.0 else self.port
        while distance > brink.until and brink.further is not None:
            brink = brink.further
        out = ramp((distance - brink.at) * along)
        # How far the target is inside the edges of the fore and aft arcs.
        forward, wide = 0.5 * ahead * across, COS_30 * abs(abeam) * across
        clear = ramp(forward + wide + 0.5 * max(0.0, forward))
        return (
            (brink.fore - out * brink.fore_lost) * ramp(forward - wide)
            + (brink.bow - out * brink.bow_lost) * ramp(2.0 * forward)
            + (brink.quarter - out * brink.quarter_lost) * (max(clear, self.aft) if aft else clear)
        )
