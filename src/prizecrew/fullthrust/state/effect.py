"""What firing a weapon does, in the form that the engine rolls. The effects themselves are in systems/.

Compiled by mypyc.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.geometry import within

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.rulings import Rulings
    from prizecrew.fullthrust.systems.attack import Attack

SCREEN_LEVELS: Final = 3
# A ship's cover is its level of screen or, if the screens are advanced (LATE-11), 3 for level 1 and 4 for level 2.
COVERS: Final = 5


def advanced_level(cover: i64) -> i64:
    return max(cover - 2, i64(0))


def screen_level(cover: i64) -> i64:
    return cover - 2 if cover > 2 else cover


class Effect:
    """`dice` is how many one mount starts with; with none, it does not fire. Each point that they score is `worth`."""

    def __init__(self, dice: i64 = 1, worth: i64 = 1) -> None:
        self.dice: Final = dice
        self.worth: Final = worth
        # Whether it has a table or effects that are not in the books.
        self.house = False

    def apply(self, attack: Attack, dice: i64) -> None:
        """`dice` are those of all the mounts that roll together."""
        raise NotImplementedError

    def mean(self, rules: Rulings) -> float:
        """Of one mount's damage, or of its EMP hits, or else what its effects are worth in damage."""
        raise NotImplementedError


@final
class Band:
    """A weapon's effect out to `reach`, against each cover. Compiled, a chain is quicker than a list."""

    def __init__(self, reach: float, effects: list[Effect], further: Band | None) -> None:
        self.reach: Final = reach
        self.unscreened: Final = effects[0]
        self.screen_1: Final = effects[1]
        self.effects: Final = effects
        self.further: Final = further


@final
class FireTable:
    """What one class of one kind of weapon does. `ranges` are the far ends of its bands."""

    def __init__(self, ranges: list[float], effects: list[list[Effect]]) -> None:
        band = Band(ranges[-1], effects[-1], None)
        for place in reversed(range(len(ranges) - 1)):
            band = Band(ranges[place], effects[place], band)
        self.nearest: Final = band
        self.ranges: Final = ranges
        self.reach: float = ranges[-1]
        # For captains: see `Mount.mean`.
        self.means: list[int] = []
        # And the shares of those means that are damage, EMP hits, other harm to systems, and changes of motion.
        self.lethal = 1.0
        self.emp_share = 0.0
        self.systems_share = 0.0
        self.motion_share = 0.0
        # The kinds of system that it may name; () for any.
        self.among: tuple[str, ...] = ()

    def effect(self, distance: float, cover: i64) -> Effect:
        """GEN-4: a band includes its far end."""
        band = self.nearest
        while not within(distance, band.reach) and band.further is not None:
            band = band.further
        return band.unscreened if cover == 0 else band.screen_1 if cover == 1 else band.effects[cover]


@final
@dataclass(eq=False)
class Cause:
    """A way of failing that a mechanism brings, and that the failed system remembers.

    A `lasting` failure is beyond repair (CREW-5). `loses` opens the sentence that tells of it. On a sheet it is drawn
    as `stroke`, and `on_sheet` follows "knocked out". `out_as` is the umpire's word for a system that it has put out,
    `marked_in` its field of `Condition`, and `saved_as` a snapshot's keys for failures so far and for those that wait.
    """

    name: str
    rule: str
    lasting: bool
    loses: str
    stroke: str
    on_sheet: str
    out_as: str
    marked_in: str
    saved_as: tuple[str, str]
