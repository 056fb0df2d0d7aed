"""Swap one kind of system for another and leave the rest of the ship as it is."""

from dataclasses import replace

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.arcs import ARCS, STEPS_FROM_BOW, run_of
from prizecrew.fullthrust.designs.construction import fitting_mass
from prizecrew.fullthrust.designs.design import MAX_NAME, STANDARD_SALVO_MASS, Design, Fitting, Fleet
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import find_kind
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED

SALVOS_PER_LAUNCHER = 3


def refit(design: Design, old: str, new: str, kinds: Kinds = PUBLISHED) -> Design:
    """Every `old` system becomes a `new` one of the same class and arcs, in the same place on the sheet.

    Where `new` has no such mount at that mass, the mass is filled with the largest mounts of `new` that fit, facing
    the same way; what is too little for one is carried to the next, or left unused. The ship never gets heavier.
    Launchers go and come with their magazines. A design with no `old` is returned as it is.
    """
    out, into = swappable(old, kinds), swappable(new, kinds)
    if out == into or not design.count(out.name):
        return design
    if (out.category == "crew") != (into.category == "crew"):
        raise IllegalError("a party takes no mass, so a refit swaps it only for another party (LATE-16)")
    going = {out.name}
    launchers = {fitting.kind for fitting in design.systems if kinds[fitting.kind].launches == "magazine"}
    if launchers == going and into.launches != "magazine":
        going.add("magazine")
    if into.launches == "magazine" and out.launches != "magazine":
        systems = _with_launchers(design, out, into, kinds)
    else:
        systems = _swapped(design, going, into, kinds)
    name = design.name.removesuffix(" refit")[: MAX_NAME - len(" refit")] + " refit"
    return replace(design, name=name, id="", source="", systems=tuple(systems))


def refit_fleet(fleet: Fleet, old: str, new: str, kinds: Kinds = PUBLISHED) -> Fleet:
    return fleet.with_designs(lambda design: refit(design, old, new, kinds))


def swappable(name: str, kinds: Kinds) -> SystemKind:
    kind = kinds.get(name) or find_kind(name, kinds)
    if kind.name in BUILT_IN_NAMES or kind.name == "magazine":
        raise IllegalError(f"a refit swaps weapons and equipment; to change a ship's {kind.label}, edit its file")
    return kind


def _swapped(design: Design, going: set[str], into: SystemKind, kinds: Kinds) -> list[Fitting]:
    systems: list[Fitting] = []
    spare = 0.0
    for fitting in design.systems:
        if fitting.kind not in going:
            systems.append(fitting)
            continue
        mass = fitting_mass(fitting, design.mass, kinds)
        alike = kinds[fitting.kind].broadside(len(fitting.arcs)) == into.broadside(len(fitting.arcs))
        if into.category == "crew" or (alike and (fitting.rating, len(fitting.arcs), mass) in into.mounts):
            systems.append(_allowed(replace(fitting, kind=into.name, magazine=_feed(fitting, into))))
            continue
        spare += _freed(fitting, design, kinds)
        while largest := _largest(into, int(spare), fitting, design, kinds):
            systems.append(largest)
            spare -= fitting_mass(largest, design.mass, kinds)
    return systems


def _with_launchers(design: Design, out: SystemKind, into: SystemKind, kinds: Kinds) -> list[Fitting]:
    """The launchers share one new magazine, which takes the rest of the mass."""
    old = [fitting for fitting in design.systems if fitting.kind == out.name]
    systems = [fitting for fitting in design.systems if fitting.kind != out.name]
    spare = int(sum(_freed(fitting, design, kinds) for fitting in old))
    if launcher := _largest(into, spare - STANDARD_SALVO_MASS, old[0], design, kinds):
        mass = fitting_mass(launcher, design.mass, kinds)
        count = max(1, spare // (mass + SALVOS_PER_LAUNCHER * STANDARD_SALVO_MASS))
        salvos = (spare - count * mass) // STANDARD_SALVO_MASS
        systems += [replace(launcher, magazine=design.count("magazine") + 1)] * count
        systems.append(Fitting("magazine", size=salvos * STANDARD_SALVO_MASS))
    return systems


def _freed(fitting: Fitting, design: Design, kinds: Kinds) -> float:
    """LATE-1"""
    return fitting_mass(fitting, design.mass, kinds) - 0.5 * kinds[fitting.kind].broadside(len(fitting.arcs))


def _feed(old: Fitting, into: SystemKind) -> int:
    return old.magazine if into.launches == "magazine" else 1


def _largest(kind: SystemKind, mass: int, old: Fitting, design: Design, kinds: Kinds) -> Fitting | None:
    """The heaviest fitting of a kind within `mass`, as like the old one in its arcs as may be."""
    if kind.mounts:
        if not (fit := [mount for mount in kind.free_mounts if mount[2] <= mass]):
            return None
        rating, arcs, _ = max(fit, key=lambda mount: (mount[2], -abs(mount[1] - len(old.arcs or ARCS))))
        return _allowed(Fitting(kind.name, rating, facing(old.arcs, arcs), magazine=_feed(old, kind)))
    size = (mass - kind.mass) * 100 // kind.size_percent if kind.size_percent else 0
    fitting = Fitting(kind.name, size=size, fighters="standard" if kind.name == "fighter_bay" else "")
    if (kind.size_percent and size < 1) or not 0 < fitting_mass(fitting, design.mass, kinds) <= mass:
        return None
    return fitting


def _allowed(fitting: Fitting) -> Fitting:
    """SUB-1"""
    return replace(fitting, arcs=("F",)) if (fitting.kind, fitting.arcs) == ("submunition_pack", ("A",)) else fitting


def facing(old: tuple[str, ...], count: int) -> tuple[str, ...]:
    """The adjacent arcs that share most with the old ones and, of those, lie nearest the bow."""
    runs = (run_of(first, count) for first in ARCS)
    return min(runs, key=lambda run: (-len(set(run) & set(old)), sum(STEPS_FROM_BOW[arc] for arc in run)))
