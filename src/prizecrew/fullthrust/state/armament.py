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
    positive,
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
    height = 0.5 + slope
    over = height - 1.0
    # Exactly `max(0.0, min(1.0, height))`, with neither branch nor call.
    return 0.5 * (height + abs(height) - (over + abs(over)))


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
        dip = positive(inside[1] - inside[0]) + positive(inside[2] - inside[1])
        self.dip: Final[float] = dip if further is None else max(dip, further.dip)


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
class Volley:
    """A ship's fire at one step of range: in its best arc, and over its better quarter."""

    def __init__(self, arcs: list[float]) -> None:
        self.best: Final[float] = max(arcs)
        self.parting: Final[float] = max(arcs[AFT_STARBOARD], arcs[AFT_PORT])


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
        lopsided = any(
            arcs[FORE_PORT] != arcs[FORE_STARBOARD] or arcs[AFT_PORT] != arcs[AFT_STARBOARD] for arcs in fire
        )
        starboard = _brinks(fire, [FORE, FORE_STARBOARD, AFT_STARBOARD], reach)
        port = _brinks(fire, [FORE, FORE_PORT, AFT_PORT], reach) if lopsided else starboard
        volleys = [Volley(arcs) for arcs in fire]
        self.reach: Final = reach
        self.steps: Final = steps
        self.damage: Final = damage
        self.hits: Final = hits
        self.volleys: Final = volleys
        self.point_blank: Final[float] = volleys[0].best
        self.lopsided: Final = lopsided
        self.starboard: Final = starboard
        self.port: Final = port
        # Where an arc has less fire than the one behind it, `likely` can fall below 0, though by no more than this.
        self.dip: Final[float] = max(starboard.dip, port.dip) + 1e-9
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
        brink = self.port if self.lopsided and abeam <= 0.0 else self.starboard
        while distance > brink.until and brink.further is not None:
            brink = brink.further
        out = ramp((distance - brink.at) * along)
        # How far the target is inside the edges of the fore and aft arcs.
        forward, wide = 0.5 * ahead * across, COS_30 * abs(abeam) * across
        clear = ramp(forward + wide + 0.5 * positive(forward))
        return (
            (brink.fore - out * brink.fore_lost) * ramp(forward - wide)
            + (brink.bow - out * brink.bow_lost) * ramp(2.0 * forward)
            + (brink.quarter - out * brink.quarter_lost) * (max(clear, self.aft) if aft else clear)
        )
