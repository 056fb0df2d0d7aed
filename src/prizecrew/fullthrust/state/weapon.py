"""How a kind of weapon fires: the one declaration that rolling, odds, estimates, sheets and saving all read."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from prizecrew.fullthrust.designs.kinds import Limits, SystemKind

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.ship import Ship
    from prizecrew.fullthrust.systems.attack import Attack
    from prizecrew.fullthrust.systems.effects import Outcome

MAX_BANDS = 12
MAX_RANGE = 240
# For one mount in one shot, not counting re-rolls.
MAX_DICE = 24
MAX_DAMAGE = 20
MAX_DAMAGE_DICE = 12
RANGE = Limits(1, MAX_RANGE)
FACE = Limits(1, 6)


class OnHit:
    """One of the `effects` that a rules file gives a weapon. They are in `systems/on_hit.py`."""

    # What it harms, for captains: "damage", "emp", "systems" or "motion".
    sort: ClassVar[str]

    @property
    def emp_hits(self) -> int:
        """For each hit."""
        return 0

    @property
    def names(self) -> tuple[str, ...] | None:
        """If it goes for a chosen system, the kinds that it may choose; () for any."""
        return None

    @property
    def waits(self) -> bool:
        """Whether its hits wait for `release`, when all ships have fired."""
        return False

    def apply(self, attack: Attack, first: int, rerolled: int) -> None:
        """The hits of the first dice and of their re-rolls, of which there is at least one."""

    def release(self, battle: Battle, ship: Ship) -> None:
        raise NotImplementedError

    def through_advanced(self, level: int) -> OnHit:
        """LATE-11: what is left of it, where a weapon that ignores screens meets advanced ones."""
        return self

    def worth(self, hits: float) -> float:
        """Of this many hits on average, in damage points."""
        raise NotImplementedError

    def words(self) -> str:
        raise NotImplementedError


class Weapon:
    """It gives `reach` or `ranges`, and `outcome`. `rating` is the mount's class, or 0.

    A mechanism that rules files can name is a frozen dataclass with a `type`. Its fields are its parameters, each
    annotated with its `Limits`. A user's subclass is made once for each class of its kind.
    """

    type: ClassVar[str] = ""
    # Whether all mounts of a kind roll their beam dice together (TURN-10).
    pooled: ClassVar[bool] = False
    # The parameters that say what its hits do, for which a mechanism may take a list of effects instead.
    shorthand: ClassVar[tuple[str, ...]] = ()
    effects: tuple[OnHit, ...] = ()

    def __init_subclass__(cls) -> None:
        # Nothing would call them, and the weapon would do something else in silence.
        if unused := [name for name in ("dice", "pooled", "is_emp") if callable(vars(cls).get(name))]:
            raise TypeError(f"{cls.__name__}.{unused[0]}() is not used; roll the dice in `fire`, or state an `outcome`")

    def __init__(self, kind: SystemKind) -> None:
        self.kind = kind
        self.label = kind.label

    def reach(self, rating: int) -> float:
        """The longest range of a weapon that has one band."""
        return 0.0

    def ranges(self, rating: int) -> list[float]:
        """The far end of each range band."""
        return [self.reach(rating)]

    def outcome(self, rating: int, band: int, screen: int) -> Outcome:
        """What one mount does in a range band, counted from 0, to a target with this level of screen."""
        raise NotImplementedError

    def against_advanced(self, rating: int, band: int, level: int) -> Outcome:
        """LATE-11: advanced screens act as ordinary ones, and on some weapons that ignore those."""
        return self.outcome(rating, band, level)

    def fire(self, attack: Attack, rating: int, dice: int) -> None:
        """In place of `outcome`, for what it cannot say. Such a weapon has no exact odds, and cannot be saved."""
        raise NotImplementedError

    def mean_damage(self, rating: int, distance: float, screen: int) -> float:
        """What captains expect of `fire`."""
        return 1.0

    @property
    def states_outcomes(self) -> bool:
        return self.__class__.outcome is not Weapon.outcome

    @property
    def picks_system(self) -> bool:
        """Whether it is aimed at one of the target's systems (FC-4)."""
        return any(each.names is not None for each in self.effects)

    @property
    def scores_emp(self) -> bool:
        """Whether it does nothing else, so that captains aim it at systems rather than hulls."""
        return len(self.effects) == 1 and self.effects[0].emp_hits > 0

    def words(self, rerolls: bool) -> list[str]:
        """Its phrases in the quick reference, with BEAM-3 on or off. With none, `outcome` is spelt out."""
        return []

    def check(self, kind: SystemKind) -> None:
        """Refuse parameters from a rules file that are each within their limits, but make no sense together."""


def weapon_of(kind: SystemKind) -> Weapon:
    return kind.fires if isinstance(kind.fires, Weapon) else (kind.fires or Weapon)(kind)


def bands(width: float, count: int) -> list[float]:
    return [float(width) * (band + 1) for band in range(count)]
