"""Phase 9: ships fire (TURN-3 to TURN-9).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import AFTER_FIRE_DICE, FIRE_DICE, Battle, Side
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.attack import resolve_attack
from prizecrew.fullthrust.systems.emp import release_pool
from prizecrew.fullthrust.systems.fire_control import check_aim
from prizecrew.fullthrust.systems.thresholds import end_attack


def ships_fire(battle: Battle) -> None:
    """TURN-1, TURN-7: sides take turns, the initiative winner first, until every ship has been activated."""
    first, second = battle.sides[battle.initiative], battle.sides[1 - battle.initiative]
    for ship in battle.ships:
        ship.has_fired = False
    if battle.rules.simultaneous:
        # TURN-9: all aim before any die is rolled, so each ship fires as it stood.
        for ship in [ship for ship in first.in_play + second.in_play if _take_aim(battle, ship)]:
            open_fire(battle, ship)
    else:
        first_waiting, second_waiting = first.in_play.copy(), second.in_play.copy()
        while first_waiting or second_waiting:
            _activate_next(battle, first, first_waiting)
            _activate_next(battle, second, second_waiting)
    end_fire(battle)


def _activate_next(battle: Battle, side: Side, waiting: list[Ship]) -> None:
    # TURN-4: a ship lost before its activation loses its shots.
    place = i64(len(waiting))
    while place:
        place -= 1
        if not waiting[place].in_play:
            waiting.pop(place)
    if not waiting:
        return
    ship = side.captain.next_to_fire(battle, waiting) if len(waiting) > 1 else waiting[0]
    if ship.side != side.index or ship.has_fired or not ship.in_play:
        raise IllegalError(f"{ship.name} is not one of the ships waiting to fire (TURN-3)")
    while waiting[place] is not ship:
        place += 1
    waiting.pop(place)
    aimed = _take_aim(battle, ship)
    ship.has_fired = True
    if aimed:
        open_fire(battle, ship)


def _take_aim(battle: Battle, ship: Ship) -> bool:
    battle.log.on_activation(battle, ship)
    if not ship.may_attack:
        return False
    battle.captain_of(ship.side).aim(battle, ship)
    return check_aim(battle, ship)


def open_fire(battle: Battle, ship: Ship) -> None:
    """Fire a ship's aimed weapons, one target at a time."""
    battle.open_dice(ship.index, FIRE_DICE)
    for weapon in ship.weapons:
        if weapon.target != NOBODY:
            target = battle.ships[weapon.target]
            resolve_attack(battle, ship, target)
            if not battle.rules.simultaneous:
                end_attack(battle, target, "gunfire")


def end_fire(battle: Battle) -> None:
    """What TURN-9 and EMP-13 put off until every ship has fired."""
    if battle.rules.simultaneous or battle.rules.emp_per_turn:
        ships = battle.friends(1 - battle.initiative) + battle.friends(battle.initiative)
        # Wrecks go first, so that no ship strikes its colours to one.
        for ship in ships:
            if ship.hull_left == 0:
                end_attack(battle, ship, "gunfire")
        for ship in ships:
            if ship.in_play:
                battle.open_dice(ship.index, AFTER_FIRE_DICE)
                release_pool(battle, ship)
                end_attack(battle, ship, "gunfire")
