"""What a ship has left to launch.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.blueprint import EXTENDED_RACK, FROM_MAGAZINE
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.missiles import salvo_range


def loaded_launchers(ship: Ship) -> i64:
    """Those that have a salvo left, whether or not they work just now."""
    count: i64 = 0
    for mount in ship.blueprint.launchers:
        if mount.launches != FROM_MAGAZINE:
            count += 0 if ship.systems[mount.index].spent else 1
        elif mount.magazine != NOBODY:
            magazine = ship.systems[mount.magazine]
            count += 1 if magazine.standard_salvos or magazine.extended_salvos else 0
    return count


def salvo_reach(ship: Ship) -> float:
    """For a ship with a loaded launcher."""
    extended = False
    for mount in ship.blueprint.launchers:
        if mount.launches == EXTENDED_RACK:
            extended = extended or not ship.systems[mount.index].spent
        elif mount.magazine != NOBODY:
            extended = extended or ship.systems[mount.magazine].extended_salvos > 0
    return salvo_range(extended)
