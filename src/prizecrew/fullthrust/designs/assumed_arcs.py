"""Arcs for a design whose source gives none."""

from collections.abc import Callable
from dataclasses import replace

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.construction import fitting_mass
from prizecrew.fullthrust.designs.design import Design, Fitting
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.notation import write_fittings
from prizecrew.fullthrust.designs.refit import facing

USUAL_ARCS = 3
# More unused mass than this is not put down to arcs.
MOST_SPARE = 200


def with_arcs(design: Design, kinds: Kinds, notify: Callable[[str], None]) -> Design:
    """Those of the published class of that name if it has the same weapons, or else as many as fill the ship's mass."""
    systems = list(design.systems)
    choices = {at: mounts for at, each in enumerate(systems) if not each.arcs and (mounts := _mounts(each, kinds))}
    places, known = sorted(choices, key=lambda at: _sort(systems[at])), design_named(design.name)
    theirs = sorted((each for each in (known.systems if known else ()) if each.arcs), key=_sort)
    published = known and [_sort(systems[at]) for at in places] == list(map(_sort, theirs))
    chosen = theirs if published else _filling(design, [choices[at] for at in places], kinds)
    for at, fitting in zip(places, chosen, strict=True):
        systems[at] = replace(systems[at], arcs=fitting.arcs)
    if assumed := [systems[at] for at, mounts in choices.items() if mounts[0].arcs != ARCS]:
        why = f"taken from the catalogue's {design.name}" if published else "assumed, to suit its mass"
        notify(f"it gives no arcs, so these were {why}: {', '.join(write_fittings(assumed, kinds))}")
    return replace(design, systems=tuple(systems))


def _sort(fitting: Fitting) -> tuple[str, int]:
    return fitting.kind, fitting.rating


def _mounts(fitting: Fitting, kinds: Kinds) -> list[Fitting]:
    """Facing forward, lightest first."""
    kind = kinds[fitting.kind]
    mounts = sorted((mass, arcs) for rating, arcs, mass in kind.mounts if rating == fitting.rating)
    return [replace(fitting, arcs=facing((), arcs)) for _, arcs in mounts if not kind.broadside(arcs)]


def _filling(design: Design, choices: list[list[Fitting]], kinds: Kinds) -> list[Fitting]:
    """One of each choice: the most usual ones that use all the mass, or else the lightest."""
    masses = [[fitting_mass(mount, design.mass, kinds) for mount in mounts] for mounts in choices]
    spare = design.mass - known_cost(design, kinds).mass - sum(each[0] for each in masses)
    # By the spare mass that it uses: how unusual the best way is, and its mounts.
    ways: dict[int, tuple[int, list[Fitting]]] = {0: (0, [])}
    for mounts, weights in zip(choices, masses, strict=True):
        earlier, ways = ways, {}
        for mount, weight in zip(mounts, weights, strict=True):
            for used, (odd, chosen) in earlier.items():
                used, odd = used + weight - weights[0], odd + (len(mount.arcs) - USUAL_ARCS) ** 2
                if used <= MOST_SPARE and (used not in ways or odd < ways[used][0]):
                    ways[used] = odd, [*chosen, mount]
    return ways.get(spare, ways[0])[1]
