"""The yard's usual conversions, by the construction rules, and the work in any refit."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from math import ceil

from prizecrew.campaign.setting import Setting
from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.construction import cost, fitting_mass
from prizecrew.fullthrust.designs.design import MAX_NAME, Design, Fitting
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES

_BEAM, _EMP = (Fitting(kind, 2, tuple(ARCS)) for kind in ("beam", "emp_battery"))
_PDS = Fitting("pds")
RAIDERS_THRUST = 6
MOST_TOWED = 250


@lru_cache(maxsize=512)
def conversions(design: Design, setting: Setting) -> dict[str, Design]:
    """By name. A merchant can be armed or made a tug, and a human warship made a raider."""
    if design.tech != "human" or not (design.thrust and design.ftl):
        return {}
    kinds = setting.options.kinds
    ways = {"armed merchantman": _armed, "tug": _tug} if design.merchant else {"raider": _raider}
    bare = replace(design, id="", source="", faction="ORC", systems=(), screens=0, advanced_screens=False)
    found = {}
    for name, convert in ways.items():
        if name not in design.type.lower() and (made := convert(bare, kinds)) and not faults(made, kinds):
            called = name.title() if design.merchant else f"{design.name[: MAX_NAME - 7]} Raider"
            found[name] = setting.rim_built(replace(made, name=called, type=name.title()))
    return found


def _spare(design: Design, kinds: Kinds) -> int:
    return design.mass - cost(design, kinds).mass


def _with_guns(design: Design, guns: list[Fitting], room: int, kinds: Kinds) -> Design | None:
    """As many as fit, in turn, with point defence and then holds in what is left."""
    fitted = []
    for gun in cycle(guns):
        if (room := room - max(1, fitting_mass(gun, design.mass, kinds))) < 0:
            break
        fitted.append(gun)
    armed = replace(design, systems=tuple(fitted))
    armed = replace(armed, systems=(*fitted, *[_PDS] * min(2, _spare(armed, kinds))))
    hold = [Fitting("cargo", size=spare)] if (spare := _spare(armed, kinds)) > 0 else []
    return replace(armed, systems=(*armed.systems, *hold)) if fitted else None


def _armed(bare: Design, kinds: Kinds) -> Design | None:
    hull = replace(
        bare, hull=max(bare.hull, bare.mass // 4), armour=bare.mass // 20, layers=(), fire_controls=1 + (bare.mass > 50)
    )
    return _with_guns(hull, [_BEAM, _BEAM, _EMP], min(bare.mass // 6, _spare(hull, kinds)), kinds)


def _raider(bare: Design, kinds: Kinds) -> Design | None:
    hull = replace(bare, thrust=max(bare.thrust, RAIDERS_THRUST), fire_controls=1 + (bare.mass > 30))
    return _with_guns(hull, [_EMP, _BEAM], _spare(hull, kinds), kinds)


def _tug(bare: Design, kinds: Kinds) -> Design | None:
    """TOW-3"""
    towed = min(MOST_TOWED, 5 * (_spare(bare, kinds) - 1))
    return replace(bare, systems=(_PDS, Fitting("tug", size=towed))) if towed > 0 else None


@lru_cache(maxsize=512)
def estimate(old: Design, new: Design, setting: Setting) -> tuple[int, int]:
    """The price and the weeks. Only what goes in is paid for, and holds are free."""
    points, mass = Counter[str](), Counter[str]()
    for sign, design in ((-1, old), (1, new)):
        for part in cost(design, setting.options.kinds).parts:
            key = part.kind if part.kind in BUILT_IN_NAMES else part.label
            points[key] += sign * part.points
            mass[key] += sign * part.mass * bool(part.points)
    economy = setting.economy
    return round(economy.refit * (+points).total()), max(1, ceil((+mass).total() / economy.refit_pace))
