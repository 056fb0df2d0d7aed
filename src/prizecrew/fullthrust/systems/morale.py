"""Striking the colours, and fleet morale (MOR-1 to MOR-4).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import HELPLESS_DICE, Battle, Side
from prizecrew.fullthrust.state.events import Rolled, Withdrew
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import PRIZE, Ship
from prizecrew.fullthrust.systems.fire_control import can_fire_on

HELPLESS_RANGE: Final = 12.0
HELPLESS_STRIKES_ON: Final = 4


def may_strike(battle: Battle, ship: Ship) -> bool:
    """MOR-1: to the nearest enemy. MOR-2: humans and Kra'Vak do not surrender to each other."""
    enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
    return enemy is not None and enemy.blueprint.kravak == ship.blueprint.kravak


def roll_to_strike(battle: Battle, ship: Ship, strikes_on: i64, rule: str) -> None:
    if strikes_on > 6 or not may_strike(battle, ship):
        return
    face = battle.dice.one("the die to see whether {name} strikes its colours", ship.name)
    strikes = face >= strikes_on
    taken = strikes and battle.captain_of(1 - ship.side).accept_surrender(battle, ship)
    if battle.heard:
        outcome = "it strikes" if taken else "its surrender is refused" if strikes else "it fights on"
        battle.tell(Rolled(ship.index, rule, f"morale, striking on {strikes_on}+", face, outcome))
    if taken:
        leave_play(battle, ship, PRIZE, "struck its colours")


def helpless(ship: Ship) -> bool:
    """MOR-3"""
    return not (ship.thrust or ship.ftl or ship.fire_controls)


def check_helpless(battle: Battle, ship: Ship) -> None:
    if not helpless(ship):
        return
    for enemy in battle.enemies(ship.side):
        if within(enemy.range_to(ship), HELPLESS_RANGE) and can_fire_on(battle, enemy, ship):
            battle.open_dice(ship.index, HELPLESS_DICE)
            roll_to_strike(battle, ship, HELPLESS_STRIKES_ON, "MOR-3")
            return


def _mass_lost(side: Side) -> tuple[i64, i64]:
    """With the whole fleet's."""
    mass: i64 = 0
    lost: i64 = 0
    for ship in side.ships:
        mass += ship.blueprint.mass
        if ship.lost:
            lost += ship.blueprint.mass
    return lost, mass


def broken(battle: Battle, side: Side) -> bool:
    """MOR-4: by mass, and ships that left are not losses."""
    lost, mass = _mass_lost(side)
    return battle.rules.fleet_morale != 0 and 100 * lost >= battle.rules.fleet_morale * mass


def check_fleet_morale(battle: Battle, side: Side) -> None:
    if broken(battle, side):
        side.withdrawn = True
        if battle.heard and side.present:
            lost, mass = _mass_lost(side)
            battle.tell(Withdrew(side.index, lost, mass))
