"""What a kind launches: a published munition, with any numbers that a house rule gives it."""

from functools import cache

from prizecrew.fullthrust.designs.kinds import Missile, SystemKind
from prizecrew.fullthrust.designs.systems import MUNITIONS
from prizecrew.fullthrust.state.effect import COVERS, advanced_level, screen_level
from prizecrew.fullthrust.state.munition import NO_MUNITION, Faces, Munition, Reading

_KEPT = "least_reach flight turns strength kills armour fades knocks_out_on reload_turns unstable"


def munition_of(kind: SystemKind) -> Munition:
    published = MUNITIONS.get(kind.launches, NO_MUNITION)
    return published if kind.missile == Missile() else _changed(published, kind.missile)


def _reading(table: list[Faces]) -> Reading | None:
    rows = {(screen_level(cover), advanced_level(cover)): row for cover, row in zip(range(COVERS), table, strict=False)}
    return (lambda face, screen, advanced: rows[screen, advanced][face - 1]) if table else None


@cache
def _changed(munition: Munition, numbers: Missile) -> Munition:
    return Munition(
        munition.noun,
        munition.rule,
        reach=float(numbers.reach or munition.reach),
        dice=numbers.dice or munition.dice,
        radius=float(numbers.radius or munition.radius),
        damage=_reading(munition.damage),
        checks=_reading(munition.checks),
        emp_hits=_reading(munition.emp_hits),
        **{key: getattr(munition, key) for key in _KEPT.split()},
    )
