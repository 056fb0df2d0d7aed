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


class Effect:
    """`dice` is how many one mount starts with; with none, it does not fire. Each point that they score is `worth`."""

    def __init__(self, dice: i64 = 1, worth: i64 = 1) -> None:
        self.dice: Final = dice
        self.worth: Final = worth

    def apply(self, attack: Attack, dice: i64) -> None:
        """`dice` are those of all the mounts that roll together."""
        raise NotImplementedError

    def mean(self, rules: Rulings) -> float:
        """Of one mount's damage, or of its EMP hits."""
        raise NotImplementedError


@final
class FireTable:
    """What one class of one kind of weapon does in each range band, against each level of screen."""

    def __init__(self, ranges: list[float], effects: list[Effect]) -> None:
        self.ranges: Final = ranges
        self.effects: Final = effects
        self.reach: float = ranges[-1]
        # For captains: see `Mount.mean`.
        self.means: list[int] = []

    def effect(self, distance: float, screen: i64) -> Effect:
        """GEN-4: a band includes its far end."""
        band: i64 = 0
        last = i64(len(self.ranges)) - 1
        while band < last and not within(distance, self.ranges[band]):
            band += 1
        return self.effects[SCREEN_LEVELS * band + screen]

    def dice(self, rating: i64, distance: float) -> i64:
        return self.effect(distance, 0).dice


@final
@dataclass(eq=False)
class Cause:
    """A way of failing that a mechanism brings, and that the failed system remembers.

    A `lasting` failure is beyond repair (CREW-5). `loses` opens the sentence that tells of it. On a sheet it is drawn
    as `stroke`, and `on_sheet` follows "knocked out". `marked_in` is its field of `Condition`, and `saved_as` are a
    snapshot's keys for the failures so far and for those that wait.
    """

    name: str
    rule: str
    lasting: bool
    loses: str
    stroke: str
    on_sheet: str
    marked_in: str
    saved_as: tuple[str, str]
