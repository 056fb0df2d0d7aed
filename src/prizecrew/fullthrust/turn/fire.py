"""Phase 9: ships fire (TURN-3 to TURN-9).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import AFTER_FIRE_DICE, FIRE_DICE, Battle, Side
from prizecrew.fullthrust.state.progress import FIRE_RESULTS, GUNS_READY, SHIPS_FIRE
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.attack import resolve_attack
from prizecrew.fullthrust.systems.emp import release_pool
from prizecrew.fullthrust.systems.fire_control import check_aim
from prizecrew.fullthrust.systems.thresholds import end_attack


def ships_fire(battle: Battle) -> None:
    if battle.progress.at(GUNS_READY):
        ready_guns(battle)
    if battle.progress.at(SHIPS_FIRE):
        if battle.rules.simultaneous:
            _fire_together(battle)
        else:
            _fire_by_turns(battle)
    end_fire(battle)


def ready_guns(battle: Battle) -> None:
    for ship in battle.ships:
        ship.has_fired = False


def yet_to_fire(battle: Battle, side: Side) -> list[Ship]:
    if battle.progress.last_side == NOBODY:
        return side.in_play.copy()  # The same list, made faster.
    return [ship for ship in side.in_play if not ship.has_fired]


def _fire_together(battle: Battle) -> None:
    """TURN-9: all aim before any die is rolled, so each ship fires as it stood."""
    ships = battle.in_play_from(battle.initiative)
    for ship in ships:
        if battle.progress.waits(ship.side, ship.index):
            _take_aim(battle, ship)
    for ship in ships:
        open_fire(battle, ship)


def _fire_by_turns(battle: Battle) -> None:
    """TURN-1, TURN-7: sides take turns, the initiative winner first, until every ship has been activated."""
    if battle.progress.firing != NOBODY:
        _attack_targets(battle, battle.ships[battle.progress.firing])
    first = battle.sides[battle.progress.next_side(battle.initiative)]
    second = battle.sides[1 - first.index]
    first_waiting, second_waiting = yet_to_fire(battle, first), yet_to_fire(battle, second)
    while first_waiting or second_waiting:
        _activate_next(battle, first, first_waiting)
        _activate_next(battle, second, second_waiting)


def _activate_next(battle: Battle, side: Side, waiting: list[Ship]) -> None:
    # TURN-4: a ship lost before its activation loses its shots.
    place = i64(len(waiting))
    while place:
        place -= 1
        if not waiting[place].in_play:
            waiting.pop(place)
    if not waiting:
        return
    ship = _next_to_fire(battle, side, waiting)
    while waiting[place] is not ship:
        place += 1
    waiting.pop(place)
    aimed = _take_aim(battle, ship)
    ship.has_fired = True
    if aimed:
        open_fire(battle, ship)


def _next_to_fire(battle: Battle, side: Side, waiting: list[Ship]) -> Ship:
    if battle.progress.decision == "aim":
        return battle.ships[battle.progress.subject]
    if len(waiting) == 1:
        return waiting[0]
    ship = battle.ask("next_to_fire", side.index, NOBODY).next_to_fire(battle, waiting)
    if ship.side != side.index or ship.has_fired or not ship.in_play:
        raise IllegalError(f"{ship.name} is not one of the ships waiting to fire (TURN-3)")
    return ship


def _take_aim(battle: Battle, ship: Ship) -> bool:
    if battle.progress.decision != "aim":
        battle.log.on_activation(battle, ship)
    if ship.may_fire:
        battle.ask("aim", ship.side, ship.index).aim(battle, ship)
    battle.progress.done(ship.side, ship.index)
    return ship.may_fire and check_aim(battle, ship)


def open_fire(battle: Battle, ship: Ship) -> None:
    """Fire a ship's aimed weapons, one target at a time."""
    battle.open_dice(ship.index, FIRE_DICE)
    _attack_targets(battle, ship)


def _attack_targets(battle: Battle, ship: Ship) -> None:
    battle.progress.firing = ship.index
    for weapon in ship.weapons:
        if weapon.target != NOBODY:
            target = battle.ships[weapon.target]
            resolve_attack(battle, ship, target)
            if not battle.rules.simultaneous:
                end_attack(battle, target, "gunfire")
    battle.progress.firing = NOBODY


def end_fire(battle: Battle) -> None:
    """What TURN-9, EMP-13 and house weapons put off until every ship has fired."""
    if battle.rules.results_wait and battle.progress.at(FIRE_RESULTS):
        ships = battle.in_play_from(1 - battle.initiative)
        # Wrecks go first, so that no ship strikes its colours to one.
        for ship in ships:
            if ship.in_play and ship.hull_left == 0:
                end_attack(battle, ship, "gunfire")
        for ship in ships:
            if ship.in_play and battle.progress.waits(ship.side, ship.index):
                if battle.progress.decision != "place_tests":
                    battle.open_dice(ship.index, AFTER_FIRE_DICE)
                    release_pool(battle, ship)
                if ship.tests and battle.rules.waiting_tests is not None:
                    battle.rules.waiting_tests.release(battle, ship)
                battle.progress.done(ship.side, ship.index)
                end_attack(battle, ship, "gunfire")
