"""Placing salvos where a target can be after it moves.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.launchers import salvo_reach
from prizecrew.fullthrust.captains.priorities import ANY_DAMAGE, Priorities, boxes_left
from prizecrew.fullthrust.movement.cinematic import turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FROM_MAGAZINE
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE, can_place, loaded, salvo_range

# SM-5, SM-6: a D6 of missiles, each doing a D6.
MEAN_SALVO: Final = 12.25


@final
@mypyc_attr(acyclic=True)
class Spot:
    """Where an enemy is likeliest to end its move, and where to put a marker for it."""

    def __init__(self, ship: Ship, x: float, y: float, marker_x: float, marker_y: float) -> None:
        self.ship: Final = ship
        self.x: Final = x
        self.y: Final = y
        self.marker_x: Final = marker_x
        self.marker_y: Final = marker_y
        self.or_else: Spot | None = None


def can_add(battle: Battle, ship: Ship, launcher: System, extended: bool, salvos: list[Salvo]) -> bool:
    """Whether it is still loaded once the salvos already planned have left their magazines."""
    if not loaded(battle, ship, launcher, extended):
        return False
    mount = launcher.mount
    if mount.launches != FROM_MAGAZINE:
        return True
    magazine = ship.systems[mount.magazine]
    left = magazine.extended_salvos if extended else magazine.standard_salvos
    for salvo in salvos:
        other = ship.systems[salvo.launcher].mount
        if salvo.extended == extended and other.launches == FROM_MAGAZINE and other.magazine == mount.magazine:
            left -= 1
    return left > 0


def any_in_range(ship: Ship, marks: list[Forecast]) -> bool:
    reach = salvo_reach(ship) + HOMING_RANGE
    return any(length(mark.x - ship.x, mark.y - ship.y) < reach + float(mark.ship.thrust) for mark in marks)


def place_salvos(battle: Battle, ship: Ship, order: Order, spots: list[Spot], wants: Priorities) -> list[Salvo]:
    """Each launcher takes its best shot, if that is worth a salvo."""
    salvos: list[Salvo] = []
    for mount in ship.blueprint.launchers:
        launcher = ship.systems[mount.index]
        # Extended-range salvos are kept for what standard ones cannot reach.
        for extended in (False, True):
            if can_add(battle, ship, launcher, extended, salvos):
                salvo = _best_shot(battle, ship, launcher, extended, spots, order, wants)
                if salvo is not None:
                    salvos.append(salvo)
                    break
    return salvos


def _best_shot(
    battle: Battle, ship: Ship, launcher: System, extended: bool, spots: list[Spot], order: Order, wants: Priorities
) -> Salvo | None:
    tactics, reach = wants.tactics, salvo_range(extended)
    best: Salvo | None = None
    most = 0.0
    contrary = (ship.index + launcher.mount.index) & 1 != 0
    for likeliest in spots:
        spot = likeliest.or_else if contrary and likeliest.or_else is not None else likeliest
        x, y = _within_reach(ship, spot.marker_x, spot.marker_y, reach)
        if length(spot.x - x, spot.y - y) > HOMING_RANGE - 1.0:
            # At the end of its range it cannot afford to hedge.
            x, y = _within_reach(ship, spot.x, spot.y, reach)
        room = 1.0 - length(spot.x - x, spot.y - y) / HOMING_RANGE
        # A ship that may not last is less choosy.
        if room < 0.3 * tactics.salvo_room * (0.3 if ship.rows_checked else 1.0):
            continue
        worth = (room + 1.0) / (1.0 + 0.1 * _sideways(spot.ship))
        worth *= _worth_of_salvo(battle, ship, _nearest_to(spots, x, y), x, y, wants)
        if worth > most and can_place(battle, ship, launcher, x, y, extended, order):
            best, most = Salvo(launcher.mount.index, x, y, extended), worth
    return best


def _within_reach(ship: Ship, x: float, y: float, reach: float) -> tuple[float, float]:
    share = reach / max(reach, length(x - ship.x, y - ship.y))
    return ship.x + share * (x - ship.x), ship.y + share * (y - ship.y)


def _sideways(enemy: Ship) -> float:
    """About how far its hardest turn takes it off its line."""
    return 0.3 * float(enemy.velocity * min(turn_limit(enemy), i64(3))) if enemy.may_attack else 0.0


def _nearest_to(spots: list[Spot], x: float, y: float) -> Ship:
    """SM-4"""
    nearest, least = spots[0].ship, 1e300
    for spot in spots:
        squared = (spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y)
        if squared < least:
            nearest, least = spot.ship, squared
    return nearest


def _worth_of_salvo(battle: Battle, ship: Ship, enemy: Ship, x: float, y: float, wants: Priorities) -> float:
    if wants.most_damage(battle, enemy) < ANY_DAMAGE:
        return 0.0
    # Salvos that arrive together split the defences, until there are enough to kill.
    together = 1.0
    for salvo in battle.salvos:
        if salvo.side == ship.side and salvo.range_to(x, y) < 3.0:
            together += 1.0
    damage = MEAN_SALVO / (1.0 + 0.3 * enemy.guard / (1.0 + wants.tactics.salvo_mass * (together - 1.0)))
    if damage * (together - 1.0) > 2.0 * boxes_left(enemy) + MEAN_SALVO and not ship.rows_checked:
        return 0.0
    spare = max(0.1, min(1.0, boxes_left(enemy) / (damage * together)))
    return wants.volley(battle, enemy, damage, 0.0) * (spare if together > 1.0 else 1.0)
