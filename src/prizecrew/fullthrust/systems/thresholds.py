"""The end of an attack: destruction, waiting failures, and the threshold check (HULL-2, THR, ROW, CORE-1).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.designs.design import quarters
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FIGHTER_BAY
from prizecrew.fullthrust.state.effect import Cause
from prizecrew.fullthrust.state.events import HoldLost, SystemLost, SystemRoll, ThresholdCheck
from prizecrew.fullthrust.state.losses import leave_play, lose_fighters
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import DESTROYED, Ship
from prizecrew.fullthrust.state.system import NO_THEN_YES, NOBODY, System
from prizecrew.fullthrust.systems.blasts import hurt_by_rack, rack_explodes, spoil_aim
from prizecrew.fullthrust.systems.core import start_core_troubles
from prizecrew.fullthrust.systems.emp import EMP
from prizecrew.fullthrust.systems.harm import FORCED
from prizecrew.fullthrust.systems.morale import roll_to_strike


def fails_on(rules: Rulings, rows: i64, last_row: i64) -> i64:
    """THR-1, THR-2, ROW-2, ROW-3: one check, however many rows the attack completed."""
    return max(max(7 - last_row, rules.lowest_check) - (rows - 1), i64(2))


def core_fails_on(rules: Rulings, rows: i64, last_row: i64) -> i64:
    """CORE-1"""
    return fails_on(rules, rows, last_row) + 1


def strikes_on(rules: Rulings, rows: i64, last_row: i64) -> i64:
    """MOR-1"""
    return core_fails_on(rules, rows, last_row) if rules.strike_on_core_number else fails_on(rules, rows, last_row)


def end_attack(battle: Battle, ship: Ship, cause: str) -> None:
    _settle(battle, ship, cause)
    if battle.progress.explosions:
        finish_explosions(battle)


def finish_explosions(battle: Battle) -> None:
    """LATE-7: each ship that a rack hurts has an attack of its own, which may set off more."""
    progress = battle.progress
    while progress.explosions:
        hurt, carrier = progress.explosions[0]
        progress.explosions = progress.explosions[1:]
        ship = battle.ships[hurt]
        if ship.in_play:
            hurt_by_rack(battle, ship, battle.ships[carrier])
            _settle(battle, ship, "an antimatter missile")
    if progress.firing != NOBODY:
        spoil_aim(battle, battle.ships[progress.firing])


def _settle(battle: Battle, ship: Ship, cause: str) -> None:
    """TURN-5, EMP-16: EMP results come first, then the threshold check on what still works."""
    if ship.hull_left == 0:
        leave_play(battle, ship, DESTROYED, cause)
        return
    if ship.failures_waiting:
        _apply_waiting_failures(battle, ship)
    rows = ship.blueprint.rows_completed(ship.damage)
    if rows > ship.rows_checked:
        if battle.rules.waiting_tests is not None and cause == "gunfire":
            ship.rows_shot += rows - ship.rows_checked
        _threshold_check(battle, ship, rows)


def _apply_waiting_failures(battle: Battle, ship: Ship) -> None:
    ship.failures_waiting = False
    # EMP-5. Lasting failures come last, so that they can put one of the others beyond repair.
    struck = [system for system in ship.systems if len(system.waiting) > 0]
    for lasting in NO_THEN_YES:
        for system in struck:
            for cause in system.waiting:
                if cause.lasting == lasting:
                    knock_out(battle, ship, system, cause)
    for system in struck:
        system.waiting = ()
    start_core_troubles(battle, ship)


def _threshold_check(battle: Battle, ship: Ship, last_row: i64) -> None:
    rows = last_row - ship.rows_checked
    ship.rows_checked = last_row
    usual, core = fails_on(battle.rules, rows, last_row), core_fails_on(battle.rules, rows, last_row)
    if battle.heard:
        battle.tell(ThresholdCheck(ship.index, last_row - rows + 1, last_row, usual))
        for hold in ship.blueprint.holds:  # THR-6
            battle.tell(HoldLost(ship.index, hold.label, sum(quarters(hold.size)[last_row - rows : last_row])))
    for system in ship.systems:
        mount = system.mount
        number = core if mount.core else usual
        # No die is asked for where none could fail.
        if system.at_risk and number <= 6 and (battle.rules.core_systems or not mount.core):
            face = battle.dice.one("the threshold roll for {name}'s {detail}", ship.name, mount.label)
            if battle.heard:
                battle.tell(SystemRoll(ship.index, mount.index, mount.label, "threshold", face, number, face >= number))
            if face >= number:
                knock_out(battle, ship, system, None)
    start_core_troubles(battle, ship)
    if battle.rules.strike_colours:
        roll_to_strike(battle, ship, strikes_on(battle.rules, rows, last_row), "MOR-1")


def knock_out(battle: Battle, ship: Ship, system: System, cause: Cause | None) -> None:
    """With no cause, it failed a threshold check."""
    mount, was_out = system.mount, system.out
    system.fail(None if cause is FORCED else cause)
    if battle.rules.emp_ages and cause is EMP and not was_out:
        system.fresh += 1
    ship.take_stock()
    if was_out:
        return
    battle.log.on_system_lost(battle, ship, system, cause is EMP)
    if battle.heard:
        why = "threshold" if cause is None else cause.name
        battle.tell(SystemLost(ship.index, mount.index, mount.kind, mount.label, why, ship.thrust))
    if mount.munition.unstable and not system.spent:
        rack_explodes(battle, ship, system)
    if mount.role == FIGHTER_BAY:
        for group in battle.groups:
            if group.ship == ship.index and group.bay == mount.index and group.aboard:
                lose_fighters(battle, group, group.count, "lost with their bay")  # THR-5
