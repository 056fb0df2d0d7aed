"""Every system of a design in the order that it rolls."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prizecrew.fullthrust.designs.condition import Condition as Condition
from prizecrew.fullthrust.designs.construction import kind_of
from prizecrew.fullthrust.designs.design import Design, Fitting
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import fitting_name
from prizecrew.fullthrust.designs.systems import CAUSES, PUBLISHED

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.effect import Cause

CORE_SYSTEMS = ("bridge", "life_support", "power_core")


@dataclass(frozen=True)
class Slot:
    """A system's place on the sheet. Where a ship has several alike, `label` numbers them: "fire control #2"."""

    index: int
    kind: SystemKind
    fitting: Fitting
    label: str
    # THR-4: the failures that it takes to put it wholly out.
    steps: int


def causes_of(condition: Condition, index: int) -> list["Cause"]:
    """Of the failures of the system in this slot, apart from threshold checks."""
    causes = [cause for cause in CAUSES.values() for at in getattr(condition, cause.marked_in) if at == index]
    return causes[: condition.hit.count(index)]


def layout(design: Design, kinds: Kinds = PUBLISHED) -> list[Slot]:
    """TURN-10, EMP-24: main drive, FTL, screens, fire controls, the rest in design order, then the core."""
    first = ([design.drive] if design.thrust else []) + (["ftl"] if design.ftl else [])
    first += [design.screen] * design.screens + ["fire_control"] * design.fire_controls
    fittings = [*map(Fitting, first), *design.systems, *map(Fitting, CORE_SYSTEMS)]
    found = [kind_of(fitting, kinds) for fitting in fittings]
    names = [fitting_name(fitting, kinds) for fitting in fittings]
    alike, seen = Counter(names), Counter[str]()
    slots = []
    for index, (fitting, kind, name) in enumerate(zip(fittings, found, names, strict=True)):
        seen[name] += 1
        label = f"{name} #{seen[name]}" if alike[name] > 1 else name
        slots.append(Slot(index, kind, fitting, label, 2 if kind.name == design.drive and design.thrust > 1 else 1))
    return slots
