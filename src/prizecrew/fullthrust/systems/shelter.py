"""What comes between a shot and its target: solid bodies, dust, and a station's hull or screens (TER-3, TER-8, DOCK-2).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.effect import screen_level
from prizecrew.fullthrust.state.ship import DOCKED, INSIDE, Ship
from prizecrew.fullthrust.state.terrain import blocker

LOCKS_ON: Final = 4


def clear_line(battle: Battle, x: float, y: float, to_x: float, to_y: float) -> bool:
    return len(battle.terrain) == 0 or blocker(battle.terrain, x, y, to_x, to_y) is None


def in_sight(battle: Battle, x: float, y: float, target: Ship) -> bool:
    return target.tie != INSIDE and clear_line(battle, x, y, target.x, target.y)


def why_hidden(battle: Battle, x: float, y: float, target: Ship) -> str:
    body = blocker(battle.terrain, x, y, target.x, target.y)
    return "it is docked inside (DOCK-2)" if body is None else f"{body.name} is in the way (TER-3)"


def cover_of(battle: Battle, ship: Ship) -> i64:
    """DOCK-2: the better of its own screens and its station's."""
    if ship.tie != DOCKED:
        return ship.cover
    host = battle.ships[ship.tied_to]
    return host.cover if host.blueprint.station and host.screen > ship.screen else ship.cover


def in_dust(cover: i64) -> i64:
    """TER-8: one level more, up to 2, against whatever ordinary screens stop."""
    return cover + 1 if screen_level(cover) < 2 else cover


def met_by(mount: Mount, cover: i64, dust: bool) -> i64:
    """The cover that a weapon meets."""
    return in_dust(cover) if dust and mount.screened else cover
