"""Launching salvos, missiles and bolts, and how they find a target (SM-1 to SM-4, FC-6, MTM-1, MTM-2, PHA-4).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import EXTENDED_RACK, FROM_MAGAZINE, NO_CONTROL, NO_SALVO, Mount
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.events import MunitionFlew, MunitionHomed, MunitionLost, SalvoHomed, SalvoLaunched
from prizecrew.fullthrust.state.geometry import AFT, length, within
from prizecrew.fullthrust.state.munition import DRONE, HOMES, STAYS, Munition
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship, somebody
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.state.terrain import blocker
from prizecrew.fullthrust.systems.blasts import catch_ships
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.reach import homing_range
from prizecrew.fullthrust.systems.salvo import EXTENDED_SALVO, STANDARD_SALVO
from prizecrew.fullthrust.systems.shelter import clear_line, in_sight
from prizecrew.fullthrust.systems.steering import point, steer

STANDARD_RANGE: Final[float] = STANDARD_SALVO.reach
EXTENDED_RANGE: Final[float] = EXTENDED_SALVO.reach


def load_of(mount: Mount, extended: bool) -> Munition:
    """Only salvos come in two ranges from one launcher."""
    return EXTENDED_SALVO if extended else mount.munition


def loaded(battle: Battle, ship: Ship, launcher: System, extended: bool) -> bool:
    """SM-1, PHA-4: whether it can launch that sort now. FC-6: one working fire control serves every launcher."""
    mount = launcher.mount
    if mount.launches == NO_SALVO or not launcher.ready(battle.turn) or recharging(battle, launcher):
        return False
    if not ship.fire_controls and mount.control != NO_CONTROL:
        return False
    if mount.launches != FROM_MAGAZINE:
        return extended == (mount.launches == EXTENDED_RACK)
    if mount.magazine == NOBODY:
        return False
    magazine = ship.systems[mount.magazine]
    return not magazine.out and (magazine.extended_salvos if extended else magazine.standard_salvos) > 0


def recharging(battle: Battle, launcher: System) -> bool:
    """PHA-4"""
    return (
        launcher.fired_in_turn != NOBODY and battle.turn < launcher.fired_in_turn + launcher.mount.munition.reload_turns
    )


def may_launch(battle: Battle, ship: Ship, order: Order) -> bool:
    if ship.may_fire and not order.ftl:
        for mount in ship.blueprint.launchers:
            launcher = ship.systems[mount.index]
            if loaded(battle, ship, launcher, False) or loaded(battle, ship, launcher, True):
                return True
    return False


def can_place(battle: Battle, ship: Ship, launcher: System, x: float, y: float, extended: bool, order: Order) -> bool:
    """SM-3, TER-3: measured from where the ship is before it moves. A drone can be steered for any point."""
    munition = load_of(launcher.mount, extended)
    if munition.flight == DRONE:
        return True
    distance = length(x - ship.x, y - ship.y)
    arc = ship.arc_to(x, y, distance)
    clear = arc != AFT or ship.blueprint.station or battle.rules.fires_aft(order.thrusts)
    in_range = within(distance, munition.reach) and within(munition.least_reach, distance)
    return in_range and launcher.mount.covers(arc) and clear and clear_line(battle, ship.x, ship.y, x, y)


def launch_salvos(battle: Battle, ship: Ship) -> None:
    orders = battle.progress.orders[ship.side]
    salvos = battle.ask("launch_salvos", ship.side, ship.index).launch_salvos(battle, ship, orders)
    battle.progress.done(ship.side, ship.index)
    for salvo in salvos:
        if not 0 <= salvo.launcher < len(ship.systems):
            raise IllegalError(f"{ship.name} has no such launcher")
        launcher = ship.systems[salvo.launcher]
        munition = load_of(launcher.mount, salvo.extended)
        if not loaded(battle, ship, launcher, salvo.extended):
            what = "no such salvo ready (SM-1)" if munition.salvo else f"nothing ready ({munition.rule})"
            raise IllegalError(f"{ship.name}'s {launcher.mount.label} has {what}")
        if not can_place(battle, ship, launcher, salvo.x, salvo.y, salvo.extended, orders[ship.index]):
            if (body := blocker(battle.terrain, ship.x, ship.y, salvo.x, salvo.y)) is not None:
                raise IllegalError(f"{ship.name} cannot launch to that point: {body.name} is in the way (TER-3)")
            reach = (f"{munition.least_reach:g} to " if munition.least_reach else "") + f"{munition.reach:g} mu"
            raise IllegalError(
                f"{ship.name}'s {launcher.mount.label} reaches {reach}, within its arcs ({munition.rule})"
            )
        launch(battle, ship, salvo)


def arm(battle: Battle, ship: Ship, salvo: Salvo) -> None:
    """Put it among the battle's, as what its launcher makes it."""
    mount = ship.systems[salvo.launcher].mount
    munition = salvo.munition = load_of(mount, salvo.extended)
    salvo.index, salvo.side, salvo.ship, salvo.name = len(battle.salvos), ship.side, ship.index, "a salvo"
    salvo.count = munition.strength or max(mount.rating, i64(1))
    salvo.turns_left = munition.turns - 1
    battle.salvos.append(salvo)
    if munition.salvo:
        for launched in battle.salvos:
            if launched.munition.salvo:
                salvo.number += 1
    else:
        alike = [each for each in ship.blueprint.launchers if each.munition.noun == munition.noun]
        salvo.name = f"{ship.name}'s {munition.noun}" + (f" {alike.index(mount) + 1}" if len(alike) > 1 else "")


def launch(battle: Battle, ship: Ship, salvo: Salvo) -> None:
    launcher = ship.systems[salvo.launcher]
    launcher.use(battle.turn)
    if launcher.mount.launches == FROM_MAGAZINE and salvo.extended:
        ship.systems[launcher.mount.magazine].extended_salvos -= 1
    elif launcher.mount.launches == FROM_MAGAZINE:
        ship.systems[launcher.mount.magazine].standard_salvos -= 1
    arm(battle, ship, salvo)
    battle.log.on_launch(battle, salvo)
    if salvo.munition.flight == DRONE:
        # MTM-1: it leaves straight ahead.
        x, y = salvo.x, salvo.y
        salvo.x, salvo.y = ship.x, ship.y
        point(salvo, ship.facing)
        steer(salvo, x, y)
    elif salvo.turns_left and (distance := salvo.range_to(ship.x, ship.y)):
        salvo.east, salvo.north = (salvo.x - ship.x) / distance, (salvo.y - ship.y) / distance
    if battle.heard and salvo.munition.salvo:
        battle.tell(SalvoLaunched(salvo.index, ship.index, salvo.x, salvo.y, salvo.extended))
    elif battle.heard:
        _tell_flight(battle, salvo, salvo.launcher)
    _crash(battle, salvo, ship.x, ship.y)


def _crash(battle: Battle, missile: Salvo, x: float, y: float) -> None:
    """TER-1: one that is steered is lost if a solid body lies between the two ends of its flight."""
    body = blocker(battle.terrain, x, y, missile.x, missile.y)
    if body is not None:
        missile.count = 0
        if battle.heard:
            battle.tell(MunitionLost(missile.name, f"flies into {body.name}", "TER-3"))


def missiles_fly(battle: Battle) -> None:
    """MTM-1, LATE-6: those from earlier turns, the initiative loser's first."""
    progress = battle.progress
    for side in (1 - battle.initiative, battle.initiative):
        for missile in battle.salvos:
            if missile.side == side and progress.waits(side, missile.index):
                x, y = battle.ask("steer", side, missile.index).steer(battle, missile, progress.orders[side])
                progress.done(side, missile.index)
                from_x, from_y = missile.x, missile.y
                steer(missile, x, y)
                missile.turns_left -= 1
                if battle.heard:
                    _tell_flight(battle, missile, NOBODY)
                _crash(battle, missile, from_x, from_y)


def _tell_flight(battle: Battle, salvo: Salvo, launcher: i64) -> None:
    munition = salvo.munition
    strength = 0 if munition.strength else salvo.count
    rule = "MTM-1" if munition.flight == DRONE else munition.rule
    battle.tell(MunitionFlew(salvo.name, salvo.ship, somebody(launcher), salvo.x, salvo.y, strength, rule))


def find_target(battle: Battle, salvo: Salvo) -> None:
    """SM-4, MTM-2, PH-5"""
    munition = salvo.munition
    if munition.flight == STAYS:
        if salvo.count:
            catch_ships(battle, salvo)
        salvo.target = salvo.caught[0] if salvo.caught else NOBODY
        return
    target: Ship | None = None
    if salvo.count:
        target = battle.reach.homes_on(battle, salvo) if munition.flight == HOMES else _pick(battle, salvo)
    if target is not None:
        salvo.target = target.index
        salvo.turns_left = 0
    if battle.heard and munition.salvo:
        battle.tell(SalvoHomed(salvo.index, salvo.ship, somebody(salvo.target)))
    elif battle.heard:
        flies_on, rule = (
            salvo.count > 0 and salvo.turns_left > 0,
            "MTM-2" if munition.flight == DRONE else munition.rule,
        )
        battle.tell(MunitionHomed(salvo.name, somebody(salvo.target), flies_on, rule))


def drone_targets(battle: Battle, missile: Salvo) -> list[Ship]:
    return [
        ship
        for ship in battle.enemies(missile.side)
        if battle.reach.drone_reaches(missile, ship, homing_range(battle, ship))
        and in_sight(battle, missile.x, missile.y, ship)
    ]


def _pick(battle: Battle, missile: Salvo) -> Ship | None:
    targets = drone_targets(battle, missile)
    if not targets:
        return None
    target = battle.ask("missile_target", missile.side, missile.index).missile_target(battle, missile, targets)
    if target is None:
        return None
    if target not in targets:
        raise IllegalError(f"{missile.name} attacks an enemy in its reach that is not in its aft arc (MTM-2)")
    # With nothing to name, it still does its damage.
    choices = [each.mount.index for each in target.systems if can_be_picked(each)]
    if missile.munition.knocks_out_on and choices and missile.pick not in choices:
        raise IllegalError(f"{missile.name} must name a system outside the core (SYS-6)")
    return target


def clear_away(battle: Battle) -> None:
    """Only those that can fly on outlast the turn."""
    battle.salvos = [salvo for salvo in battle.salvos if salvo.turns_left and salvo.count]
    for index, salvo in enumerate(battle.salvos):
        salvo.index = index
