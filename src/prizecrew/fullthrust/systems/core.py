"""What a hit on the bridge, life support or power core does (CORE-2 to CORE-4).

Compiled by mypyc.
"""

from typing import Final

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import BRIDGE, LIFE_SUPPORT, POWER_CORE
from prizecrew.fullthrust.state.captain import ABANDON_SHIP, DUMP_CORE, RIDE_IT_OUT
from prizecrew.fullthrust.state.events import CORE_EXPLODED, ControlRegained, Rolled
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import DESTROYED, HULK, Ship
from prizecrew.fullthrust.state.system import System

FOR_GOOD: Final = 1_000_000
CORE_EXPLODES_ON: Final = 5


def start_core_troubles(battle: Battle, ship: Ship) -> None:
    """Roll the duration of each new core hit."""
    if ship.bridge.hits and ship.under_control:
        face = battle.dice.one("the die for how long {name} is out of control", ship.name)
        ship.turns_out_of_control = FOR_GOOD if face == 6 else face
        if battle.heard:
            longest = "until repaired" if battle.rules.damage_control else "for good"
            lasts = {1: "for the rest of this turn", 6: longest}.get(face, f"for {face} turns, counting this one")
            battle.tell(Rolled(ship.index, "CORE-2", "bridge hit", face, f"out of control {lasts}"))
    if ship.life_support.hits and not ship.life_support_ends:
        face = battle.dice.one("the die for how long {name}'s life support lasts", ship.name)
        ship.life_support_ends = battle.turn + face
        if battle.heard:
            hope = " unless repaired" if battle.rules.damage_control else ""
            outcome = f"it fails in {face} turn{'s' if face > 1 else ''}{hope}"
            battle.tell(Rolled(ship.index, "CORE-3", "life support hit", face, outcome))
    if ship.power_core.hits and not ship.core_explodes_on:
        ship.core_explodes_on = CORE_EXPLODES_ON


def end_core_trouble(ship: Ship, repaired: System) -> None:
    role = repaired.mount.role
    if role == BRIDGE:
        ship.turns_out_of_control = 0
    elif role == LIFE_SUPPORT:
        ship.life_support_ends = 0
    elif role == POWER_CORE:
        ship.core_explodes_on = 0


def run_core_timers(battle: Battle, ship: Ship) -> None:
    """Straight after damage control."""
    if ship.core_explodes_on:
        _risk_core(battle, ship)
    if not ship.in_play:
        return
    if ship.life_support_ends and battle.turn >= ship.life_support_ends:
        ship.core_explodes_on = 0
        leave_play(battle, ship, HULK, "life support failed")
    elif ship.turns_out_of_control == 1:
        ship.turns_out_of_control = 0
        if ship.bridge.hits:
            ship.bridge.mend()
        ship.take_stock()
        if battle.heard:
            battle.tell(ControlRegained(ship.index))
    elif 1 < ship.turns_out_of_control < FOR_GOOD:
        ship.turns_out_of_control -= 1


def _risk_core(battle: Battle, ship: Ship) -> None:
    """CORE-4"""
    choice = battle.ask("save_core", ship.side, ship.index).save_core(battle, ship) if ship.in_play else RIDE_IT_OUT
    if choice == DUMP_CORE:
        ship.core_explodes_on = 0
        leave_play(battle, ship, HULK, "dumped its power core")
        return
    if choice == ABANDON_SHIP:
        leave_play(battle, ship, HULK, "abandoned")
    elif choice != RIDE_IT_OUT:
        raise IllegalError(f"{ship.name} can ride it out, dump its core or abandon ship (CORE-4)")
    face = battle.dice.one("the die for {name}'s damaged power core", ship.name)
    explodes = face >= ship.core_explodes_on
    if battle.heard:
        outcome = "it explodes" if explodes else "it holds"
        battle.tell(Rolled(ship.index, "CORE-4", f"power core, exploding on {ship.core_explodes_on}+", face, outcome))
    if explodes:
        leave_play(battle, ship, DESTROYED, CORE_EXPLODED)
    elif ship.status == HULK:
        ship.core_explodes_on -= 1
