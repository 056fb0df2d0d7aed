"""Salvo missiles (SM-1 to SM-6, FC-6).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.armour import HALF
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import EXTENDED_RACK, FROM_MAGAZINE, NO_SALVO
from prizecrew.fullthrust.state.craft import FULL_SALVO, Salvo
from prizecrew.fullthrust.state.events import SalvoHomed, SalvoLaunched, SalvoStruck
from prizecrew.fullthrust.state.geometry import AFT, length, within
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship, somebody
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.damage import inflict, roll_damage

STANDARD_RANGE: Final = 24.0
EXTENDED_RANGE: Final = 36.0
HOMING_RANGE: Final = 6.0


def salvo_range(extended: bool) -> float:
    return EXTENDED_RANGE if extended else STANDARD_RANGE


def loaded(battle: Battle, ship: Ship, launcher: System, extended: bool) -> bool:
    """SM-1: whether it can launch a salvo of that sort now."""
    mount = launcher.mount
    if mount.launches == NO_SALVO or not launcher.ready(battle.turn):
        return False
    if mount.launches != FROM_MAGAZINE:
        return extended == (mount.launches == EXTENDED_RACK)
    if mount.magazine == NOBODY:
        return False
    magazine = ship.systems[mount.magazine]
    return not magazine.out and (magazine.extended_salvos if extended else magazine.standard_salvos) > 0


def may_launch(battle: Battle, ship: Ship, order: Order) -> bool:
    """FC-6: one working fire control serves every launcher."""
    if ship.may_attack and not order.ftl and ship.fire_controls:
        for mount in ship.blueprint.launchers:
            launcher = ship.systems[mount.index]
            if loaded(battle, ship, launcher, False) or loaded(battle, ship, launcher, True):
                return True
    return False


def can_place(battle: Battle, ship: Ship, launcher: System, x: float, y: float, extended: bool, order: Order) -> bool:
    """SM-3: measured from where the ship is before it moves."""
    distance = length(x - ship.x, y - ship.y)
    arc = ship.arc_to(x, y, distance)
    clear = arc != AFT or battle.rules.fires_aft(order.turn != 0 or order.accelerate != 0)
    return within(distance, salvo_range(extended)) and launcher.mount.covers(arc) and clear


def launch_salvos(battle: Battle, ship: Ship) -> None:
    orders = battle.progress.orders[ship.side]
    salvos = battle.ask("launch_salvos", ship.side, ship.index).launch_salvos(battle, ship, orders)
    battle.progress.done(ship.side, ship.index)
    for salvo in salvos:
        if not 0 <= salvo.launcher < len(ship.systems):
            raise IllegalError(f"{ship.name} has no such launcher")
        launcher = ship.systems[salvo.launcher]
        if not loaded(battle, ship, launcher, salvo.extended):
            raise IllegalError(f"{ship.name}'s {launcher.mount.label} has no such salvo ready (SM-1)")
        if not can_place(battle, ship, launcher, salvo.x, salvo.y, salvo.extended, orders[ship.index]):
            reach = salvo_range(salvo.extended)
            raise IllegalError(f"{ship.name}'s {launcher.mount.label} reaches {reach:g} mu, within its arcs (SM-3)")
        launch(battle, ship, salvo)


def launch(battle: Battle, ship: Ship, salvo: Salvo) -> None:
    launcher = ship.systems[salvo.launcher]
    launcher.use(battle.turn)
    if launcher.mount.launches == FROM_MAGAZINE and salvo.extended:
        ship.systems[launcher.mount.magazine].extended_salvos -= 1
    elif launcher.mount.launches == FROM_MAGAZINE:
        ship.systems[launcher.mount.magazine].standard_salvos -= 1
    salvo.index, salvo.side, salvo.ship, salvo.name = len(battle.salvos), ship.side, ship.index, "a salvo"
    battle.salvos.append(salvo)
    if battle.heard:
        battle.tell(SalvoLaunched(salvo.index, ship.index, salvo.x, salvo.y, salvo.extended))


def find_target(battle: Battle, salvo: Salvo) -> None:
    """SM-4"""
    target = battle.reach.homes_on(battle, salvo, HOMING_RANGE) if salvo.count else None
    if target is not None:
        salvo.target = target.index
    if battle.heard:
        battle.tell(SalvoHomed(salvo.index, salvo.ship, somebody(salvo.target)))


def missiles_through(on_target: i64, kills: i64) -> i64:
    """SM-5"""
    return max(on_target - kills, i64(0))


def salvo_strikes(battle: Battle, salvo: Salvo, target: Ship) -> None:
    """SM-5, SM-6, and ARM-3: half of the salvo's total meets armour."""
    on_target = battle.dice.one("the die for how many missiles are on target for {name}", target.name)
    kills = FULL_SALVO - salvo.count
    hits = missiles_through(on_target, kills)
    if battle.heard:
        battle.tell(SalvoStruck(salvo.index, salvo.ship, target.index, on_target, kills, hits))
    if hits:
        damage = roll_damage(battle, hits, 0, "missile", target)
        inflict(battle, target, damage, HALF, hits)
