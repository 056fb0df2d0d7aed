"""What a ship has left to launch. It is counted in salvos, or in what is as much to be feared.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FROM_MAGAZINE, Mount
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.missiles import EXTENDED_RANGE, loaded, recharging


def _stocked(ship: Ship, mount: Mount) -> bool:
    """Whether or not it works just now."""
    if mount.launches != FROM_MAGAZINE:
        return not ship.systems[mount.index].spent
    if mount.magazine == NOBODY:
        return False
    magazine = ship.systems[mount.magazine]
    return magazine.standard_salvos > 0 or magazine.extended_salvos > 0


def ordnance_of(ship: Ship) -> float:
    ordnance = 0.0
    for mount in ship.blueprint.launchers:
        if _stocked(ship, mount):
            ordnance += mount.payload
    return ordnance


def bolts_of(battle: Battle, ship: Ship, charged: bool) -> float:
    """The part of that which is plasma bolts that are, or are not, ready this turn."""
    bolts = 0.0
    for mount in ship.blueprint.launchers:
        if mount.munition.flight == STAYS and recharging(battle, ship.systems[mount.index]) != charged:
            bolts += mount.payload
    return bolts


def salvo_reach(ship: Ship) -> float:
    """In one turn."""
    reach = 0.0
    for mount in ship.blueprint.launchers:
        if _stocked(ship, mount):
            extended = mount.launches == FROM_MAGAZINE and ship.systems[mount.magazine].extended_salvos > 0
            reach = max(reach, EXTENDED_RANGE if extended else mount.munition.reach)
    return reach


def can_add(battle: Battle, ship: Ship, launcher: System, extended: bool, salvos: list[Salvo]) -> bool:
    """Whether it is still loaded once the salvos already planned have left their magazines."""
    if not loaded(battle, ship, launcher, extended):
        return False
    mount = launcher.mount
    if mount.launches != FROM_MAGAZINE:
        return True
    magazine = ship.systems[mount.magazine]
    left: i64 = magazine.extended_salvos if extended else magazine.standard_salvos
    for salvo in salvos:
        other = ship.systems[salvo.launcher].mount
        if salvo.extended == extended and other.launches == FROM_MAGAZINE and other.magazine == mount.magazine:
            left -= 1
    return left > 0
