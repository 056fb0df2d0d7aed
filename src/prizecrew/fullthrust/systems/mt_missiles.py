"""More Thrust's missiles with their three warheads (MTM-1 to MTM-3), and the EMP missile of the ORC's site (SYS-7)."""

from functools import partial

from prizecrew.fullthrust.designs.kinds import Launches, SystemKind
from prizecrew.fullthrust.designs.listing import Listing
from prizecrew.fullthrust.state.munition import DRONE, ON_SIX, Munition, past_screens

_drone = partial(Munition, reach=18, flight=DRONE, turns=3, kills=(ON_SIX, ON_SIX, ON_SIX, (1,) * 6))


def _check_fails_on(face: int, screen: int, advanced: int) -> int:
    """MTM-3, with 0 for no check."""
    return 4 if face - screen >= 5 else 5 if face - screen >= 3 else 0


MUNITIONS = {
    "mt_missile": _drone("missile", "MTM-3", dice=2, damage=past_screens),
    "mt_needle_missile": _drone("needle missile", "MTM-3", dice=1, damage=past_screens, knocks_out_on=4),
    "mt_emp_missile": _drone("EMP warhead missile", "MTM-3", checks=_check_fails_on),
    "emp_missile": _drone("EMP missile", "SYS-7", emp_hits=lambda face, screen, advanced: (face - screen) // 2),
}
_DART = ("outline", 0, -11, 5.5, -4.5, 5.5, 4, 9, 10, -9, 10, -5.5, 4, -5.5, -4.5)


def _rack(name: Launches, label: str, letter: str, caption: str, *aliases: str) -> SystemKind:
    return SystemKind(
        name,
        label,
        "weapon",
        mass=2,
        fire_control="none",
        one_shot=True,
        launches=name,
        aliases=aliases,
        symbol=(*([("black",)] if MUNITIONS[name].emp_hits else []), _DART, ("letters", letter, 10, 1.5)),
        listing=Listing(MUNITIONS[name].rule, caption=caption, supplement=True),
    )


RACKS = (
    _rack("mt_missile", "More Thrust missile", "S", "MT missile", "MT missile"),
    _rack("mt_needle_missile", "More Thrust needle missile", "N", "MT needle", "needle missile"),
    _rack("mt_emp_missile", "More Thrust EMP missile", "E", "MT EMP", "EMP warhead missile"),
    _rack("emp_missile", "ORC EMP missile", "E", "EMP missile"),
)
