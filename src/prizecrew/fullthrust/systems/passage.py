"""One ship's move: it takes its tow and its guests along, and each meets whatever is in the way.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import TERRAIN_DICE, Battle
from prizecrew.fullthrust.state.geometry import wrap
from prizecrew.fullthrust.state.movement import arrive
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import INSIDE, TOWED, Ship
from prizecrew.fullthrust.state.terrain import DUST, FIELD, outside
from prizecrew.fullthrust.systems.hazards import in_the_way, meet, on_the_path


def move(battle: Battle, ship: Ship, order: Order) -> None:
    if ship.blueprint.station:
        _station_moves(battle, ship)
    elif battle.terrain or battle.tied:
        x, y = ship.x, ship.y
        via_x, via_y = battle.movement.pivot(ship, order)
        battle.movement.move(battle, ship, order)
        _passed(battle, ship, x, y, via_x, via_y, False)
    else:
        battle.movement.move(battle, ship, order)


def coast(battle: Battle, ship: Ship, distance: i64, goes_on: bool = False) -> None:
    """FTL-1. One that `goes_on` from where it failed to jump has already met whatever is there."""
    x, y = ship.x, ship.y
    battle.movement.coast(battle, ship, distance)
    _passed(battle, ship, x, y, x, y, goes_on)


def drift(battle: Battle, ship: Ship) -> None:
    """BOARD-7: a prize or a hulk, which nothing harms."""
    x, y = ship.x, ship.y
    ship.x, ship.y = battle.movement.drift(ship)
    _passed(battle, ship, x, y, x, y, False)


def _station_moves(battle: Battle, station: Ship) -> None:
    """BASE-2, BASE-3"""
    x, y, spin = station.x, station.y, battle.terms.posts[station.index].spin
    station.x, station.y = battle.movement.drift(station)
    station.facing = wrap(station.facing + spin)
    if spin or station.velocity:
        arrive(battle, station, "spins" if spin else "drifts on", x, y)
    _passed(battle, station, x, y, x, y, False)


def pilot_of(leader: Ship) -> Ship:
    """TER-5: all dodge with the thrust that the move was made at, even once a tow has been lost on the way."""
    return leader.copy() if leader.load else leader


def _passed(battle: Battle, ship: Ship, x: float, y: float, via_x: float, via_y: float, goes_on: bool) -> None:
    """Its path was from (x, y) by way of `via` to where it is."""
    pilot = pilot_of(ship)
    if battle.tied:
        for other in battle.ships:
            if other.follows and other.tied_to == ship.index:
                _follow(battle, other, pilot, x, y, via_x, via_y, goes_on)
    if battle.terrain:
        _run_hazards(battle, ship, pilot, x, y, via_x, via_y, goes_on)


def _follow(
    battle: Battle, ship: Ship, leader: Ship, x: float, y: float, via_x: float, via_y: float, goes_on: bool
) -> None:
    """TOW-2: it keeps its offset, so its path is the leader's, moved over."""
    inside = ship.tie == INSIDE
    east, north = (0.0, 0.0) if inside else (ship.x - x, ship.y - y)
    moved = ship.x != leader.x + east or ship.y != leader.y + north
    from_x, from_y = ship.x, ship.y
    ship.x, ship.y = leader.x + east, leader.y + north
    ship.take_way_of(leader)
    ship.turned = ship.accelerated = 0
    if ship.tie == TOWED and ship.moves_by:  # MOVE-1: a cinematic ship faces along its course.
        ship.facing = leader.facing
    if moved:
        arrive(battle, ship, "under tow" if ship.tie == TOWED else "docked", via_x + east, via_y + north)
    _carry_guests(battle, ship, via_x + east, via_y + north)
    if battle.terrain and not inside:
        _run_hazards(battle, ship, leader, from_x, from_y, via_x + east, via_y + north, goes_on)


def _carry_guests(battle: Battle, host: Ship, via_x: float, via_y: float) -> None:
    """DOCK-2: those inside are wherever it is."""
    for guest in battle.ships:
        if guest.tie == INSIDE and guest.tied_to == host.index:
            _follow(battle, guest, host, guest.x, guest.y, via_x, via_y, False)


def _run_hazards(
    battle: Battle, ship: Ship, pilot: Ship, x: float, y: float, via_x: float, via_y: float, goes_on: bool
) -> None:
    """WHEN-1: collisions, fields, then dust."""
    if goes_on:
        ahead = [each for each in battle.terrain if not each.holds(x, y)]
        met = [each for each in ahead if on_the_path(each, x, y, via_x, via_y, ship.x, ship.y)]
    else:
        met = [each for each in battle.terrain if in_the_way(each, x, y, via_x, via_y, ship.x, ship.y)]
    if not met:
        return
    battle.open_dice(ship.index, TERRAIN_DICE + i64(goes_on))
    ship.plating.brace()
    for sort in range(i64(1), i64(DUST + 1)):
        for feature in met:
            if max(feature.sort, i64(FIELD - 1)) == sort:
                meet(battle, ship, feature.sort, feature.name, ship.velocity, pilot)
    if ship.in_play or ship.drifts:
        put_outside(battle, ship)


def put_outside(battle: Battle, ship: Ship) -> None:
    """TER-5"""
    x, y = outside(battle.terrain, ship.x, ship.y)
    if x != ship.x or y != ship.y:
        via_x, via_y = ship.x, ship.y
        ship.x, ship.y = x, y
        arrive(battle, ship, "sheers off", via_x, via_y)
        _carry_guests(battle, ship, via_x, via_y)
