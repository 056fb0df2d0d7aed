"""The odds of a fighter group's attack on a missile or a plasma bolt (FTR-11, PHA-5, LATE-6)."""

from prizecrew.dice import rerolling
from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.state.blueprint import PDS, SMALL_BEAM
from prizecrew.fullthrust.state.craft import Group, Salvo
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.systems.point_defence import kills_by


def chance_to_stop(group: Group, salvo: Salvo) -> float | None:
    """None for a salvo, whose missiles on target have yet to be rolled."""
    bolt = salvo.munition.flight == STAYS
    if (column := kills_by(PDS if bolt else SMALL_BEAM, salvo)) is None:
        return None
    bonus = 0 if bolt else group.fighters.fighter_bonus
    table = tuple(column[min(face + bonus, max(FACES)) - 1] for face in FACES)  # GEN-5
    return float(rerolling.total(group.count, table, None, salvo.count)[salvo.count :].sum())
