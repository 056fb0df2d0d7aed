"""Fighters launching, moving, screening and landing (FTR-2 to FTR-5, FTR-10).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import FLIGHT_DICE, Battle
from prizecrew.fullthrust.state.blueprint import FIGHTER_BAY
from prizecrew.fullthrust.state.craft import Flight, Group
from prizecrew.fullthrust.state.events import GroupFlew, Rolled
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.progress import FIGHTERS_LAUNCH, FIGHTERS_MOVE
from prizecrew.fullthrust.state.ship import Ship, somebody
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terrain import body_at
from prizecrew.fullthrust.systems.dogfights import leave_dogfight

SECONDARY_MOVE: Final = 12.0
SCREENING_RANGE: Final = 3.0
NEVER: Final = 1_000_000


def by_turns(groups: list[Group], starter: i64) -> list[Group]:
    """TURN-1: sides alternate."""
    first = [group for group in groups if group.side == starter]
    second = [group for group in groups if group.side != starter]
    merged = []
    for place in range(max(len(first), len(second))):
        if place < len(first):
            merged.append(first[place])
        if place < len(second):
            merged.append(second[place])
    return merged


def yet_to_act(battle: Battle, groups: list[Group]) -> list[Group]:
    """In the order of their goes in this step, which the initiative loser starts."""
    progress = battle.progress
    waiting = [group for group in groups if progress.waits(group.side, group.index)]
    return by_turns(waiting, progress.next_side(1 - battle.initiative)) if len(waiting) > 1 else waiting


def ready_to_launch(battle: Battle, group: Group) -> bool:
    """FTR-4"""
    return group.aboard and battle.turn >= group.ready_in_turn


def fighters_move(battle: Battle) -> None:
    """Phase 3: groups that launch go before the rest."""
    if battle.progress.at(FIGHTERS_LAUNCH):
        for group in yet_to_act(battle, [group for group in battle.groups if _launches(battle, group)]):
            if not group.just_launched:
                take_off(battle, group)
                group.just_launched = True
            _main_move(battle, group)
    if battle.progress.at(FIGHTERS_MOVE):
        for group in yet_to_act(battle, [group for group in battle.groups if group.flying and not group.just_launched]):
            _main_move(battle, group)
        for group in battle.groups:
            group.just_launched = False


def _launches(battle: Battle, group: Group) -> bool:
    ordered = (battle.progress.orders[group.side][group.ship].launch >> group.number) & 1 != 0
    return group.just_launched or (ordered and ready_to_launch(battle, group) and battle.ships[group.ship].in_play)


def take_off(battle: Battle, group: Group) -> None:
    carrier = battle.ships[group.ship]
    group.flying = True
    _arrive(battle, group, carrier.x, carrier.y, "launched", carrier.index)


def can_screen(battle: Battle, group: Group, ship: Ship) -> bool:
    """FTR-10: it gives up its move, so it must already be with the ship."""
    friendly = ship.in_play and ship.side == group.side
    return friendly and battle.reach.fighters_reach(group, ship.x, ship.y, SCREENING_RANGE)


def free_bay(battle: Battle, carrier: Ship) -> i64:
    """FTR-2: a working empty bay, unless half the working bays have already taken in a group this turn."""
    bays: i64 = 0
    free: i64 = NOBODY
    landed: i64 = 0
    full = []
    for group in battle.groups:
        if group.ship == carrier.index and group.aboard:
            full.append(group.bay)
            if group.landed_in_turn == battle.turn:
                landed += 1
    for system in carrier.systems:
        if system.mount.role == FIGHTER_BAY and not system.out:
            bays += 1
            if free == NOBODY and system.mount.index not in full:
                free = system.mount.index
    return free if landed < (bays + 1) >> 1 else NOBODY


def can_land(battle: Battle, group: Group, orders: list[Order]) -> bool:
    """FTR-2, FTR-3"""
    carrier = battle.ships[group.ship]
    reaches = battle.reach.fighters_reach(group, carrier.x, carrier.y, group.fighters.move)
    return carrier.in_play and orders[carrier.index].recover and reaches and free_bay(battle, carrier) != NOBODY


def _main_move(battle: Battle, group: Group) -> None:
    orders = battle.progress.orders[group.side]
    flight = battle.ask("fly", group.side, group.index).fly(battle, group, orders)
    battle.progress.done(group.side, group.index)
    group.screening = NOBODY
    stays = flight.screen == NOBODY and not flight.land and within(group.range_to(flight.x, flight.y), 0.0)
    if not stays:
        fly(battle, group, flight, orders)


def fly(battle: Battle, group: Group, flight: Flight, orders: list[Order]) -> None:
    """A main move, which breaks off any dogfight."""
    _check_flight(battle, group, flight, orders)
    battle.open_dice(group.index, FLIGHT_DICE)
    leave_dogfight(battle, group)
    if not group.flying:
        return
    if flight.land:
        _land(battle, group)
    elif flight.screen != NOBODY:
        group.screening = flight.screen
    else:
        _arrive(battle, group, flight.x, flight.y, "moved", NOBODY)


def _check_flight(battle: Battle, group: Group, flight: Flight, orders: list[Order]) -> None:
    if flight.land:
        if not can_land(battle, group, orders):
            raise IllegalError(f"{group.name} cannot land: it needs a bay in reach and an order to recover (FTR-2)")
    elif flight.screen != NOBODY:
        if not (0 <= flight.screen < len(battle.ships) and can_screen(battle, group, battle.ships[flight.screen])):
            raise IllegalError(f"{group.name} can screen only a friendly ship within 3 mu (FTR-10)")
    elif not battle.reach.fighters_reach(group, flight.x, flight.y, group.fighters.move):
        raise IllegalError(f"{group.name} can move {group.fighters.move:g} mu (FTR-5)")
    else:
        _check_stop(battle, group, flight)


def _check_stop(battle: Battle, group: Group, flight: Flight) -> None:
    body = body_at(battle.terrain, flight.x, flight.y)
    if body is not None:
        raise IllegalError(f"{group.name} cannot stop inside {body.name} (TER-3)")


def _land(battle: Battle, group: Group) -> None:
    """FTR-4"""
    carrier = battle.ships[group.ship]
    group.bay = free_bay(battle, carrier)
    group.flying = False
    group.fought = False
    group.landed_in_turn = battle.turn
    group.endurance = group.fighters.endurance
    group.torpedoes = group.fighters.torpedoes
    _arrive(battle, group, carrier.x, carrier.y, "landed", carrier.index)
    face = battle.dice.one("the re-arming die for {name}", group.name)
    group.ready_in_turn = NEVER if face == 1 else battle.turn + (1 if face == 6 else 2)
    if battle.heard:
        outcome = "it will not fly again" if face == 1 else f"ready in turn {group.ready_in_turn}"
        battle.tell(Rolled(carrier.index, "FTR-4", f"re-arming {group.name}", face, outcome))


def may_dash(group: Group) -> bool:
    """FTR-5, FTR-6"""
    return group.flying and group.endurance > 0 and not group.foes


def secondary_moves(battle: Battle) -> None:
    """Phase 6."""
    for group in yet_to_act(battle, [group for group in battle.groups if may_dash(group)]):
        flight = battle.ask("dash", group.side, group.index).dash(battle, group)
        battle.progress.done(group.side, group.index)
        if flight is None:
            continue
        reaches = battle.reach.fighters_reach(group, flight.x, flight.y, SECONDARY_MOVE)
        if flight.land or flight.screen != NOBODY or not reaches:
            raise IllegalError(f"{group.name}'s secondary move is to a point within 12 mu (FTR-5)")
        _check_stop(battle, group, flight)
        group.endurance -= 1
        group.screening = NOBODY
        _arrive(battle, group, flight.x, flight.y, "dashed", NOBODY)


def _arrive(battle: Battle, group: Group, x: float, y: float, how: str, ship: i64) -> None:
    group.x = x
    group.y = y
    if battle.heard:
        battle.tell(GroupFlew(group.index, how, x, y, somebody(ship)))
