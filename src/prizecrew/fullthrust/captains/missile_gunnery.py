"""Placing salvos where a target can be after it moves.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.forecast import Forecast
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


def place_salvos(battle: Battle, ship: Ship, order: Order, marks: list[Forecast], wants: Priorities) -> list[Salvo]:
    """Each launcher takes its best shot, if the odds are worth a salvo."""
    salvos: list[Salvo] = []
    for mount in ship.blueprint.launchers:
        launcher = ship.systems[mount.index]
        # Extended-range salvos are kept for what standard ones cannot reach.
        for extended in (False, True):
            if can_add(battle, ship, launcher, extended, salvos):
                salvo = _best_shot(battle, ship, launcher, extended, marks, order, wants)
                if salvo is not None:
                    salvos.append(salvo)
                    break
    return salvos


def _best_shot(
    battle: Battle, ship: Ship, launcher: System, extended: bool, marks: list[Forecast], order: Order, wants: Priorities
) -> Salvo | None:
    tactics, reach = wants.tactics, salvo_range(extended)
    best: Salvo | None = None
    most = 0.0
    for mark in marks:
        enemy = mark.ship
        # Between its likeliest move and straight on, then pulled back into range.
        dx = mark.drift_x + tactics.salvo_lead * (mark.x - mark.drift_x) - ship.x
        dy = mark.drift_y + tactics.salvo_lead * (mark.y - mark.drift_y) - ship.y
        # A fast ship can get clear to either side, so each launcher covers straight on and one of them.
        way: i64 = enemy.turned or (1 if (ship.index + launcher.mount.index) & 1 else -1)
        flank = tactics.salvo_flank * min(max(_sideways(enemy) - 4.0, 0.0), 5.0) * (1.0 if way > 0 else -1.0)
        dx, dy = dx + flank * mark.north, dy - flank * mark.east
        distance = length(dx, dy)
        if distance > reach + HOMING_RANGE:
            continue
        share = reach / distance if distance > reach else 1.0
        x, y = ship.x + dx * share, ship.y + dy * share
        chance = _chance_to_home(enemy, distance * (1.0 - share))
        # A ship that may not last is less choosy.
        in_danger = ship.rows_checked > 0 or distance < 12.0
        if chance < tactics.salvo_odds * (tactics.salvo_haste if in_danger else 1.0):
            continue
        worth = chance * _worth_of_salvo(battle, ship, _nearest_to(marks, x, y), x, y, wants)
        if worth > most and can_place(battle, ship, launcher, x, y, extended, order):
            best, most = Salvo(launcher.mount.index, x, y, extended), worth
    return best


def _sideways(enemy: Ship) -> float:
    """About how far its hardest turn takes it off its line."""
    return 0.3 * float(enemy.velocity * min(turn_limit(enemy), i64(3))) if enemy.may_attack else 0.0


def _chance_to_home(enemy: Ship, short: float) -> float:
    """Roughly, by how far its drive can take it from where it is expected, and how far `short` the salvo falls."""
    thrust, sideways = float(enemy.thrust) if enemy.may_attack else 0.0, _sideways(enemy)
    room = HOMING_RANGE - short
    return room * room / (room * room + 0.25 * (thrust * thrust + sideways * sideways) + 0.01)


def _nearest_to(marks: list[Forecast], x: float, y: float) -> Ship:
    """SM-4"""
    nearest, least = marks[0].ship, 1e300
    for mark in marks:
        squared = (mark.x - x) * (mark.x - x) + (mark.y - y) * (mark.y - y)
        if squared < least:
            nearest, least = mark.ship, squared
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
    spare = max(0.1, min(1.0, boxes_left(enemy) / (damage * together)))
    return wants.volley(battle, enemy, damage, 0.0) * (spare if together > 1.0 else 1.0)
