"""Sending damage control parties where they matter most.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.state.blueprint import (
    BRIDGE,
    DRIVE,
    FIRE_CONTROL,
    FTL,
    LIFE_SUPPORT,
    MAGAZINE,
    NO_SALVO,
    POWER_CORE,
    SCREEN,
)
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.repairs import MOST_PARTIES


def send_parties(ship: Ship, running: bool, jumps: bool = True) -> None:
    """Every party adds the same chance, so the most needed system takes all that it can.

    One that is `running` wants its FTL drive first, unless it has somewhere to go that no jump will take it.
    """
    parties = ship.repair_parties
    while parties:
        best: System | None = None
        most = 0.0
        for system in ship.systems:
            if system.repairable and not system.parties:
                worth = _worth(ship, system, running, jumps)
                if worth > most:
                    best, most = system, worth
        if best is None:
            return
        best.parties = min(parties, i64(MOST_PARTIES))
        parties -= best.parties


def _worth(ship: Ship, system: System, running: bool, jumps: bool) -> float:
    mount = system.mount
    role = mount.role
    if role == POWER_CORE:
        return 1000.0
    if role == BRIDGE:
        return 1.0 if ship.turns_out_of_control == 1 else 500.0
    if role == LIFE_SUPPORT:
        return 400.0
    if role == FTL:
        return 300.0 if (running and jumps) or ship.jumping else 0.3
    if role == DRIVE:
        return 200.0 if running else 2.0 if ship.thrust else 5.0
    if role == FIRE_CONTROL:
        return 1.0 if ship.fire_controls else 100.0
    if role == SCREEN:
        return 3.0 if ship.screen < 2 else 0.2
    if role == MAGAZINE:
        return 4.0 if system.standard_salvos or system.extended_salvos else 0.01
    return 2.5 if mount.launches != NO_SALVO else 0.5 + mount.mean(1, 0)
