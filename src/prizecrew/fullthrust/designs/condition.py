"""The marks that damage leaves on a ship's sheet."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple


class LayerMarks(NamedTuple):
    """The boxes lost from a layer of armour. `gone` are those of the `regenerative` that will not grow back."""

    plain: int = 0
    regenerative: int = 0
    gone: int = 0


@dataclass(frozen=True)
class Condition:
    """The marks on a ship's sheet. Each tuple holds slot indexes, repeated once for each step, salvo or fighter."""

    hull_lost: int = 0
    armour_lost: int = 0
    hit: tuple[int, ...] = ()
    # Those of `hit` that an EMP attack caused, and those that a needle beam put beyond repair.
    by_emp: tuple[int, ...] = ()
    needled: tuple[int, ...] = ()
    # Fired one-shot weapons, and salvos gone from magazines.
    spent: tuple[int, ...] = ()
    # Where `armour_lost` is, innermost first, on a design with `layers`. Without this, it is from the outside in.
    layers: tuple[LayerMarks, ...] = ()
    # Those of `spent` that were extended-range salvos. The rest are standard ones, for as long as those last.
    extended_spent: tuple[int, ...] = ()
    # By their bay.
    fighters_lost: tuple[int, ...] = ()
    # BOARD-6: crew factors that are missing, besides those whose hull boxes are gone.
    crew_lost: int = 0
    # CORE-2 to CORE-4: the turns left, and the roll that the power core explodes on. With 0, a hit on the bridge or
    # life support lasts until it is repaired, and the core is as it is when first hit.
    out_of_control: int = 0
    life_support: int = 0
    explodes_on: int = 0

    def at_least(self, damage: "Condition") -> "Condition":
        """With any boxes and systems that `damage` has lost and this has not."""
        armoured = damage if damage.armour_lost > self.armour_lost else self
        return replace(
            self,
            hull_lost=max(self.hull_lost, damage.hull_lost),
            armour_lost=armoured.armour_lost,
            layers=armoured.layers,
            hit=tuple(sorted((Counter(self.hit) | Counter(damage.hit)).elements())),
        )


UNDAMAGED = Condition()
