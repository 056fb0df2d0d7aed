"""What a campaign is played under, and what that makes of each design."""

from dataclasses import dataclass, replace
from functools import cached_property

from prizecrew.campaign.economy import Difficulty, Economy
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.layout import Slot, layout
from prizecrew.fullthrust.designs.refit import refit
from prizecrew.fullthrust.options import Options

# The share of a fighting ship's mass that is weapons.
WELL_ARMED = 0.17
_ARMS = ("weapon", "magazine")


@dataclass(frozen=True)
class Particulars:
    """`punch` is its points, less if it is lightly armed. `ftl` is a slot; `tug` (TOW-3) and `holds` are masses."""

    points: int
    slots: list[Slot]
    punch: int
    ftl: int | None
    tug: int
    holds: int


@dataclass(frozen=True, eq=False)
class Setting:
    """With no `difficulty` it is a club's ledger, and has no story. `id` tells its ships from another campaign's."""

    economy: Economy
    options: Options
    difficulty: Difficulty | None
    id: str = ""

    @cached_property
    def _known(self) -> dict[Design, Particulars]:
        return {}

    def of(self, design: Design) -> Particulars:
        if (known := self._known.get(design)) is None:
            slots = layout(design, self.options.kinds)
            priced = cost(design, self.options.kinds)
            armed = {slot.kind.name for slot in slots if slot.kind.category in _ARMS} | {"fighter_bay"}
            arms = (part for part in priced.parts if part.kind in armed)
            share = sum(part.mass for part in arms) / (WELL_ARMED * design.mass)
            known = self._known[design] = Particulars(
                priced.fleet_points,
                slots,
                round(priced.fleet_points * min(1, share)) if design.fire_controls else 0,
                next((slot.index for slot in slots if slot.kind.name == "ftl"), None),
                sum(slot.fitting.size for slot in slots if slot.kind.name == "tug"),
                sum(slot.fitting.size for slot in slots if slot.kind.category == "hold"),
            )
        return known

    def rim_built(self, design: Design) -> Design:
        """With the economy's `weapon` in place of EMP."""
        changed = refit(design, "emp_battery", self.economy.weapon, self.options.kinds)
        return design if changed is design else replace(changed, name=design.name)

    @cached_property
    def builds(self) -> list[Design]:
        return [self.rim_built(find_design(name)) for name in self.economy.builds]

    @cached_property
    def militia(self) -> Design:
        return self.rim_built(find_design(self.economy.militia))
