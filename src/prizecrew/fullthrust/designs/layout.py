"""Every system of a design in the order that it rolls, and the marks that damage leaves on its sheet."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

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


class LayerMarks(NamedTuple):
    """The boxes lost from a layer of armour. `gone` are those of the `regenerative` that will not grow back."""

    plain: int = 0
    regenerative: int = 0
    gone: int = 0


@dataclass(frozen=True)
class Condition:
    """The marks on a ship's sheet. Each tuple holds slot indexes, repeated once for each step or salvo."""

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
