"""Damage control, and armour that grows back (CREW-3 to CREW-5, EMP-8, LATE-13).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import REPAIR_DICE, Battle
from prizecrew.fullthrust.state.events import EmpWoreOff, Regrew, RepairRoll
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.core import end_core_trouble

MOST_PARTIES: Final = 3
REGROWS_ON: Final = 5


def repairs_on(parties: i64) -> i64:
    """CREW-3: one die, however many parties."""
    return 7 - parties


def damage_control(battle: Battle, ship: Ship) -> None:
    battle.ask("repair", ship.side, ship.index).repair(battle, ship)
    _check_parties(ship)
    battle.open_dice(ship.index, REPAIR_DICE)
    for system in ship.systems:
        if system.parties:
            mount, parties = system.mount, system.parties
            system.parties = 0
            face = battle.dice.one("the repair roll for {name}'s {detail}", ship.name, mount.label)
            repaired = face >= repairs_on(parties)
            if repaired:
                system.mend()  # CREW-4
                end_core_trouble(ship, system)
                ship.take_stock()
            if battle.heard:
                battle.tell(RepairRoll(ship.index, mount.index, mount.label, parties, face, repaired))


def regenerate(battle: Battle, ship: Ship) -> None:
    """LATE-13, from the outermost layer in: a box comes back on 5+, and on a 1 never will."""
    plates = ship.plating.plates
    for place, plate in enumerate(plates):
        if plate.regrowing:
            battle.dice.call(plate.regrowing, 6, "{count} {dice} for {name}'s regenerative armour", ship.name, "")
            faces = [int(battle.dice.d6()) for _ in range(plate.regrowing)]
            restored, gone = len([face for face in faces if face >= REGROWS_ON]), faces.count(1)
            plate.gone += gone
            for _ in range(restored):
                ship.plating.regrow(plate)
            if battle.heard:
                layer = len(plates) - place if len(plates) > 1 else 0
                battle.tell(Regrew(ship.index, layer, tuple(faces), restored, gone))


def age_emp(battle: Battle, ship: Ship) -> None:
    """EMP-8 with `from_next_turn` or `wears_off`, once this turn's repairs are made."""
    for system in ship.systems:
        while battle.rules.emp_wears_off and ship.in_play and system.shorts() > system.fresh:
            system.causes = system.causes[:-1]
            system.mend()
            end_core_trouble(ship, system)
            ship.take_stock()
            if battle.heard:
                battle.tell(EmpWoreOff(ship.index, system.mount.index, system.mount.label))
        if system.fresh:
            system.fresh = 0
            ship.take_stock()


def _check_parties(ship: Ship) -> None:
    sent: i64 = 0
    for system in ship.systems:
        if system.parties:
            if not system.repairable:
                raise IllegalError(f"{ship.name}'s {system.mount.label} has no damage that can be repaired (CREW-5)")
            if not 0 < system.parties <= MOST_PARTIES:
                raise IllegalError(f"1 to 3 parties can work on {ship.name}'s {system.mount.label} (CREW-3)")
            sent += system.parties
    if sent > ship.repair_parties:
        raise IllegalError(f"{ship.name} has {ship.repair_parties} damage control parties, not {sent} (CREW-1)")
