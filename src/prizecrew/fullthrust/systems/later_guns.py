"""Project Continuum's guns (LATE-1 to LATE-5, LATE-8 to LATE-10). Each is what a rules file could say."""

from typing import Any

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Strokes, Term
from prizecrew.fullthrust.systems.beam import BEAM, BeamFire
from prizecrew.fullthrust.systems.on_hit import Damage, KnockOut

Mounts = tuple[tuple[int, int, int], ...]


def _by_arcs(rating: int, mass: int, each_further_arc: int) -> Mounts:
    return tuple((rating, arcs, mass + each_further_arc * (arcs - 1)) for arcs in range(1, 7))


_GRASER = ((1, 3, 1), (1, 6, 2), (2, 3, 4), (2, 6, 6), *_by_arcs(3, 8, 2), *_by_arcs(4, 16, 4))
_HEAVY_GRASER = ((1, 1, 2), (1, 3, 3), (1, 6, 4), *_by_arcs(2, 9, 3), *_by_arcs(3, 24, 6))
_BATTERY = ((0, 1, 2), (0, 3, 3), (0, 6, 4))
_D6_EACH = (Damage("1D6", "half"),)
_PLASMA = tuple(tuple(max(0, face - 2 - screen) for face in range(1, 7)) for screen in range(3))
_TRIANGLE = ("outline", 0, -11, 10.5, 7.5, -10.5, 7.5)
# One for each die.
_BARRELS: dict[str, Strokes] = {
    "gatling": (("dots", 6, 6.2, 2.3), ("circle", 1.8, 0)),
    "particle": (("polygon", -3, -8.5, -0.8, 6.5, -5.8, 6.5), ("polygon", 3, -8.5, 5.8, 6.5, 0.8, 6.5)),
    "meson": (("bar", 2.6, 19), ("circle", 4.2, 2.5)),
}
_TESTED = ("drive", "ftl", "fire_control", "screen", "ecm", "area_ecm", "cloak")
_THREE_OR_SIX, _HEAVY, _HEAVY_COUNTS = (3, 3, 3, 3, 3, 6), ("heavy", True), ((1, 3, 3, 6, 6, 6),)
_TERMS = {
    "graser": Term("graser", counts=((3, 3, 3, 6, 6, 6), _THREE_OR_SIX)),
    "heavy_graser": Term("graser", settings=(_HEAVY,), counts=_HEAVY_COUNTS),
    "high_intensity_graser": Term("graser", settings=(_HEAVY, ("highIntensity", True)), counts=_HEAVY_COUNTS),
    "plasma_cannon": Term("plasmaCannon", counts=(_THREE_OR_SIX, _THREE_OR_SIX)),
    "gatling_battery": Term("gatling", counts=((1, 2, 3, 3, 3, 6),)),
    "twin_particle_array": Term("particle", counts=((1, 2, 3, 3, 3, 6),)),
    "meson_projector": Term("meson", counts=((1, 1, 3, 3, 3, 6),)),
    "ads": Term("ads", counts=((3, 3, 3, 6, 6, 6),)),
    "emp_projector": Term(
        "emp",
        counts=((6,) * 6, _THREE_OR_SIX),
        read_notice="ftLibShip's 'emp' was read as Continuum's EMP projector, as file_emp says, and not as the ORC's "
        "EMP battery",
        write_notice="EMP projectors are written as 'emp', which is read back as the ORC's EMP battery unless the "
        "option file_emp=projector is given",
    ),
}


def _gun(label: str, rule: str, caption: str, mounts: Mounts, symbol: Strokes, **more: Any) -> SystemKind:
    listing = Listing(rule, priced_by="LATE-1", caption=caption, supplement=True)
    name = label.lower().replace(" ", "_")
    more |= {"paired": (0, 2, 3) in mounts, "ftlibship": _TERMS[name]}
    return SystemKind(name, label, "weapon", mounts=mounts, symbol=symbol, tech="human", listing=listing, **more)


def _battery(label: str, caption: str, dice: int, reach: int, mounts: Mounts, *aliases: str) -> SystemKind:
    """LATE-5: a pulser with a fixed setting."""
    symbol = (("disc",), *_BARRELS[caption])
    more = {"fires": BeamFire(band=reach, dice=(dice,)), "point_defence": "pds_in_arcs", "points_per_mass": 4}
    return _gun(label, "LATE-5", caption, mounts, symbol, aliases=(caption, *aliases), **more)


GUNS = (
    _gun(
        "graser",
        "LATE-2",
        "graser",
        _GRASER,
        (("disc",), _TRIANGLE, ("class", 11, 1.8)),
        fires=BeamFire(effects=(Damage("1D3", "half"),)),
    ),
    _gun(
        "heavy graser",
        "LATE-3",
        "hvy graser",
        _HEAVY_GRASER,
        (("disc",), ("black",), _TRIANGLE, ("class", 11, 1.8)),
        fires=BeamFire(band=18, rerolls=False, effects=_D6_EACH),
    ),
    _gun(
        "high intensity graser",
        "LATE-3",
        "HI graser",
        _HEAVY_GRASER,
        (("disc",), ("black",), ("star", 6, 10.5, 6), ("class", 11)),
        fires=BeamFire(band=18, effects=_D6_EACH),
        points_per_mass=4,
        aliases=("high intensity heavy graser",),
    ),
    _gun(
        "plasma cannon",
        "LATE-4",
        "plasma",
        _GRASER,
        (("disc",), ("regular", 4, 10.5, 45), ("class", 12)),
        fires=BeamFire(table=_PLASMA),
    ),
    _battery("gatling battery", "gatling", 6, 12, (*_BATTERY, (0, 2, 3))),
    _battery("twin particle array", "particle", 2, 24, (*_BATTERY, (0, 2, 3)), "particle array", "TPA"),
    _battery("meson projector", "meson", 1, 48, _BATTERY),
    _gun(
        "ADS",
        "LATE-8",
        "ADS",
        ((0, 3, 2), (0, 6, 3)),
        (("disc",), ("circle", 6, 0), ("black",), ("star", 4, 9.5, 2.4)),
        point_defence="ads",
        aliases=("area defence system", "area defense system"),
    ),
    _gun(
        "EMP projector",
        "LATE-9",
        "projector",
        tuple(mount for mount in BEAM.mounts if mount[0] <= 4),
        (("disc",), ("black",), ("circle", 6.8, 0), ("class", 11)),
        fires=BeamFire(screened=False, effects=(KnockOut((6, 5, 4), _TESTED, when="end_of_fire", per_row=1),)),
        point_defence="beam",
    ),
)
