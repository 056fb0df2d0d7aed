"""Striking the colours, and fleet morale (MOR-1 to MOR-4).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import HELPLESS_DICE, Battle, Side
from prizecrew.fullthrust.state.events import Rolled, Withdrew
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import PRIZE, Ship

HELPLESS_RANGE: Final = 12.0
HELPLESS_STRIKES_ON: Final = 4


def may_strike(battle: Battle, ship: Ship) -> bool:
    """MOR-1: to the nearest enemy. MOR-2: humans and Kra'Vak do not surrender to each other."""
    enemy = battle.reach.captor(battle, ship)
    return enemy is not None and enemy.blueprint.kravak == ship.blueprint.kravak


def roll_to_strike(battle: Battle, ship: Ship, strikes_on: i64, rule: str) -> None:
    """Nothing may follow this in a step but what `Progress` remembers, since it can end in a decision."""
    if strikes_on > 6 or not may_strike(battle, ship):
        return
    face = battle.dice.one("the die to see whether {name} strikes its colours", ship.name)
    battle.progress.morale_roll = (face, strikes_on, rule)
    if face >= strikes_on:
        offer_surrender(battle, ship)
    else:
        _tell_roll(battle, ship, "it fights on")


def offer_surrender(battle: Battle, ship: Ship) -> None:
    taken = battle.ask("accept_surrender", 1 - ship.side, ship.index).accept_surrender(battle, ship)
    battle.progress.decision = ""
    _tell_roll(battle, ship, "it strikes" if taken else "its surrender is refused")
    if taken:
        leave_play(battle, ship, PRIZE, "struck its colours")


def _tell_roll(battle: Battle, ship: Ship, outcome: str) -> None:
    if battle.heard:
        face, strikes_on, rule = battle.progress.morale_roll
        battle.tell(Rolled(ship.index, rule, f"morale, striking on {strikes_on}+", face, outcome))


def helpless(ship: Ship) -> bool:
    """MOR-3"""
    return not (ship.drive or ship.ftl or ship.fire_controls)


def check_helpless(battle: Battle, ship: Ship) -> None:
    if helpless(ship) and battle.reach.under_guns(battle, ship, HELPLESS_RANGE):
        battle.open_dice(ship.index, HELPLESS_DICE)
        roll_to_strike(battle, ship, HELPLESS_STRIKES_ON, "MOR-3")


def mass_lost(side: Side) -> tuple[i64, i64]:
    """With the whole fleet's."""
    mass: i64 = 0
    lost: i64 = 0
    for ship in side.ships:
        mass += ship.blueprint.mass
        if ship.lost:
            lost += ship.blueprint.mass
    return lost, mass


def check_fleet_morale(battle: Battle, side: Side) -> None:
    """MOR-4: by mass, and ships that left are not losses."""
    lost, mass = mass_lost(side)
    if battle.rules.fleet_morale == 0 or 100 * lost < battle.rules.fleet_morale * mass:
        side.fights_on = False
    elif not side.fights_on:
        side.withdrawn = True
        if battle.heard and side.present:
            battle.tell(Withdrew(side.index, lost, mass))
