"""How a kind of weapon fires. Subclass this for a new mechanism.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.designs.kinds import SystemKind

if TYPE_CHECKING:
    from prizecrew.fullthrust.systems.attack import Attack


@mypyc_attr(allow_interpreted_subclasses=True)
class Weapon:
    """One is made for each kind in a battle. It needs `reach` and `fire`; `rating` is the mount's class."""

    def __init__(self, kind: SystemKind) -> None:
        self.kind = kind
        self.label: str = kind.label

    def reach(self, rating: i64) -> float:
        """The longest range at which it can fire."""
        return 0.0

    def dice(self, rating: i64, distance: float) -> i64:
        """How many dice one mount rolls at a range within its reach."""
        return 1

    def fire(self, attack: "Attack", rating: i64, dice: i64) -> None:
        raise NotImplementedError

    def mean_damage(self, rating: i64, distance: float, screen: i64) -> float:
        """What captains expect of one mount."""
        return 1.0

    def pooled(self) -> bool:
        """Whether all mounts of this kind roll their dice together in one call of `fire` (TURN-10)."""
        return False

    def is_emp(self) -> bool:
        """EMP fires first (EMP-16), and captains aim it at systems rather than hulls."""
        return False
