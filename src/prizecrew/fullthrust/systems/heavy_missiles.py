"""Heavy and antimatter missiles (LATE-6, LATE-7)."""

from functools import partial

from prizecrew.fullthrust.designs.kinds import Launches, SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Term
from prizecrew.fullthrust.state.armour import NORMAL
from prizecrew.fullthrust.state.munition import ON_SIX, Munition, past_screens

# A scattergun kills it outright.
_KILLS = ((0, 0, 0, 0, 1, 1), ON_SIX, ON_SIX, (3,) * 6)
_heavy = partial(Munition, rule="LATE-6", kills=_KILLS, dice=3, damage=past_screens)
ANTIMATTER = Munition(
    "antimatter missile",
    "LATE-7",
    reach=18,
    strength=3,
    kills=_KILLS,
    damage=lambda face, screen, advanced: face - screen,
    armour=NORMAL,
    radius=3,
    fades=True,
    unstable=True,
)

MUNITIONS = {
    "heavy_missile": _heavy("heavy missile", reach=24),
    "extended_heavy_missile": _heavy("heavy missile", reach=36),
    "two_stage_missile": _heavy("two-stage missile", reach=24, least_reach=16, turns=2),
    "antimatter_missile": ANTIMATTER,
}
_TERMS = {
    "heavy_missile": Term("missile", "ordnance"),
    "extended_heavy_missile": Term("missile", "ordnance", (("modifier", "er"),)),
    "two_stage_missile": Term("missile", "ordnance", (("modifier", "twostage"),)),
    "antimatter_missile": Term("amt", "ordnance"),
}
_BODY = ("outline", 0, -10, 4.8, -4.5, 4.8, 3.5, 7, 7, -7, 7, -4.8, 3.5, -4.8, -4.5)


def _rack(name: Launches, label: str, mass: int, points: int, caption: str, letter: str, *aliases: str) -> SystemKind:
    return SystemKind(
        name,
        label,
        "weapon",
        mounts=((0, 3, mass),),
        points_per_mass=points / mass,
        one_shot=True,
        launches=name,
        aliases=aliases,
        symbol=(("disc",), ("black",), _BODY, ("letters", letter, 10, 0.8)),
        ftlibship=_TERMS[name],
        listing=Listing(MUNITIONS[name].rule, priced_by="LATE-1", caption=caption, supplement=True),
    )


RACKS = (
    _rack("heavy_missile", "heavy missile", 2, 6, "hvy missile", "H"),
    _rack("extended_heavy_missile", "extended-range heavy missile", 3, 9, "ER missile", "X", "ER heavy missile"),
    _rack("two_stage_missile", "two-stage missile", 4, 12, "two-stage", "2", "two-stage heavy missile"),
    _rack("antimatter_missile", "antimatter missile", 2, 10, "antimatter", "A", "AMT"),
)
