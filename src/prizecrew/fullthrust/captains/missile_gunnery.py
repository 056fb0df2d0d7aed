"""Placing salvos where a target can be after it moves.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.priorities import ANY_DAMAGE, Priorities
from prizecrew.fullthrust.movement.cinematic import end_point, turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FROM_MAGAZINE
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.geometry import length, size
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE, can_place, loaded, salvo_range


def has_salvos(ship: Ship) -> bool:
    for mount in ship.blueprint.launchers:
        if mount.launches != FROM_MAGAZINE:
            if not ship.systems[mount.index].spent:
                return True
        elif mount.magazine != NOBODY:
            magazine = ship.systems[mount.magazine]
            if magazine.standard_salvos or magazine.extended_salvos:
                return True
    return False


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


def place_salvos(battle: Battle, ship: Ship, order: Order, wants: Priorities) -> list[Salvo]:
    """Each launcher takes its best shot, if the odds are worth a salvo. A battered ship is less choosy."""
    salvos: list[Salvo] = []
    marks = [
        Forecast(battle, enemy)
        for enemy in battle.enemies(ship.side)
        if ship.range_to(enemy) <= salvo_range(True) + float(enemy.velocity)
        and wants.most_damage(battle, enemy) >= ANY_DAMAGE
    ]
    for mount in ship.blueprint.launchers:
        launcher = ship.systems[mount.index]
        # Extended-range salvos are kept for what standard ones cannot reach.
        for extended in (False, True):
            if can_add(battle, ship, launcher, extended, salvos):
                salvo = _best_shot(battle, ship, launcher, extended, marks, order, wants.salvo_odds)
                if salvo is not None:
                    salvos.append(salvo)
                    break
    return salvos


def _best_shot(
    battle: Battle, ship: Ship, launcher: System, extended: bool, marks: list[Forecast], order: Order, odds: float
) -> Salvo | None:
    best: Salvo | None = None
    most = 0.0
    least_chance = 0.6 * odds if ship.rows_checked else odds
    for mark in marks:
        enemy = mark.ship
        # Between its likeliest move and straight on, then pulled back into range.
        straight_x, straight_y = battle.movement.drift(enemy)
        dx, dy = 0.6 * mark.x + 0.4 * straight_x - ship.x, 0.6 * mark.y + 0.4 * straight_y - ship.y
        distance, reach = length(dx, dy), salvo_range(extended)
        if distance > reach + HOMING_RANGE:
            continue
        share = reach / distance if distance > reach else 1.0
        x, y = ship.x + dx * share, ship.y + dy * share
        if can_place(battle, ship, launcher, x, y, extended, order):
            chance = _chance_to_home(mark, x, y)
            worth = chance * float(min(enemy.hull_left + enemy.armour, i64(14))) / (6.0 + len(enemy.blueprint.defences))
            for salvo in battle.salvos:
                # Salvos that arrive together split the defences.
                if salvo.side == ship.side and salvo.range_to(x, y) < 2.0 and enemy.hull_left > 12:
                    worth *= 1.2
            if chance >= least_chance and worth > most:
                best, most = Salvo(launcher.mount.index, x, y, extended), worth
    return best


def _chance_to_home(mark: Forecast, x: float, y: float) -> float:
    """Half by the forecast, and half by the share of the target's hardest and gentlest moves that end in reach."""
    enemy = mark.ship
    limit = turn_limit(enemy) if enemy.may_attack else i64(0)
    moves = caught = 0.0
    for turn in range(-limit, limit + 1):
        spare = enemy.thrust - size(turn) if enemy.may_attack else i64(0)
        for throttle in range(i64(-1), i64(2)):
            end_x, end_y = end_point(enemy, turn, max(enemy.velocity + throttle * spare, i64(0)))
            moves += 1.0
            caught += 1.0 if length(end_x - x, end_y - y) <= HOMING_RANGE else 0.0
    return 0.5 * caught / moves + (0.5 if length(mark.x - x, mark.y - y) <= HOMING_RANGE - 1.0 else 0.0)
