"""Where marines and extra damage control parties are berthed (LATE-16)."""

from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds

# Parties for each mass of troop space, and of passenger space.
MARINES_PER_MASS, REPAIRERS_PER_MASS = 3, 4


def _berthing(design: Design, kinds: Kinds) -> tuple[int, int]:
    """The crew's spare berths once repair parties have theirs, and the marine parties."""
    marines, repairers = (
        design.count(name) if name in kinds and kinds[name].category == "crew" else 0
        for name in ("marines", "damage_control_party")
    )
    return design.crew - max(0, repairers - REPAIRERS_PER_MASS * _space(design, "passengers")), marines


def _space(design: Design, kind: str) -> int:
    return sum(fitting.size for fitting in design.systems if fitting.kind == kind)


def marines_space(design: Design, kinds: Kinds) -> int:
    """The mass of troop space that its marines take, which adds no troops."""
    spare, marines = _berthing(design, kinds)
    return -(-max(0, marines - max(0, spare)) // MARINES_PER_MASS)


def berthing_faults(design: Design, kinds: Kinds) -> list[str]:
    if _berthing(design, kinds)[0] >= 0 and marines_space(design, kinds) <= _space(design, "troops"):
        return []
    return [
        f"it has berths for {design.crew} marine and damage control parties in all, and {MARINES_PER_MASS} more of "
        f"marines for each mass of troop space, or {REPAIRERS_PER_MASS} of damage control for each of passenger "
        "space (LATE-16)"
    ]
