"""The six fire arcs by name (ARC-1)."""

import re
from collections.abc import Iterable

from prizecrew.errors import unknown

ARCS = ("F", "FS", "AS", "A", "AP", "FP")
ARC_NAMES = dict(zip(ARCS, ("fore", "fore starboard", "aft starboard", "aft", "aft port", "fore port"), strict=True))
STEPS_FROM_BOW = dict(zip(ARCS, (0, 1, 2, 3, 2, 1), strict=True))


def parse_arc(text: str) -> str:
    words = " ".join(re.split(r"[\s_-]+", text.strip().casefold()))
    for arc, name in ARC_NAMES.items():
        if words in (arc.casefold(), name):
            return arc
    raise unknown("arc", text, ARCS)


def clockwise(arcs: Iterable[str]) -> tuple[str, ...]:
    """Arcs in clockwise order, starting from the mount's port-most one."""
    chosen = set(arcs)
    first = next((at for at, arc in enumerate(ARCS) if arc in chosen and ARCS[at - 1] not in chosen), 0)
    return tuple(arc for arc in ARCS[first:] + ARCS[:first] if arc in chosen)


def run_of(first: str, count: int) -> tuple[str, ...]:
    """`count` adjacent arcs, clockwise from `first`."""
    return clockwise((ARCS * 2)[ARCS.index(first) :][:count])


def adjacent(arcs: tuple[str, ...]) -> bool:
    return sum(arc in arcs and ARCS[at - 1] not in arcs for at, arc in enumerate(ARCS)) <= 1
