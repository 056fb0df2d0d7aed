"""What a ship may aim at (ARC-3, ARC-4, FC-1 to FC-4, EMP-12, EMP-17).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NEEDLE_CONTROL, NO_CONTROL, TORPEDO_CONTROL, Mount
from prizecrew.fullthrust.state.geometry import AFT, within
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.emp import emp_attack_of
from prizecrew.fullthrust.systems.shelter import in_sight, why_hidden


def may_fire_into(battle: Battle, ship: Ship, arc: i64) -> bool:
    """ARC-4, BASE-2"""
    return arc != AFT or ship.blueprint.station or battle.rules.fires_aft(ship.thrusting)


def reaches(mount: Mount, arc: i64, distance: float) -> bool:
    return mount.covers(arc) and within(distance, mount.reach)


def bears(battle: Battle, ship: Ship, weapon: System, arc: i64, distance: float) -> bool:
    """Whether the weapon could fire now at a target in this arc, given a fire control."""
    return weapon.ready(battle.turn) and reaches(weapon.mount, arc, distance) and may_fire_into(battle, ship, arc)


def can_fire_on(battle: Battle, ship: Ship, target: Ship) -> bool:
    """Whether a working weapon bears, whether or not it has already fired this turn."""
    distance = ship.range_to(target)
    arc = ship.arc_to(target.x, target.y, distance)
    if ship.may_fire and may_fire_into(battle, ship, arc) and in_sight(battle, ship.x, ship.y, target):
        for weapon in ship.weapons:
            directed = ship.fire_controls > 0 or weapon.mount.control == NO_CONTROL
            if directed and not weapon.out and not weapon.spent and reaches(weapon.mount, arc, distance):
                return True
    return False


def can_be_picked(system: System) -> bool:
    """NDL-1, CORE-1, and LATE-16: a party is no system."""
    return system.mount.checks and not (system.mount.core or system.mount.crew) and not system.spent


def pickable(weapon: System, target: Ship) -> list[System]:
    """What a weapon that names a system can do something to."""
    return [each for each in target.systems if can_be_picked(each) and each.mount.is_among(weapon.mount.table.among)]


def channel(battle: Battle, weapon: System) -> i64:
    """Weapons share a fire control when they have the same target and the same channel."""
    if weapon.mount.picks and weapon.mount.control == NEEDLE_CONTROL:
        return -2 - weapon.pick  # FC-4
    if weapon.mount.control == TORPEDO_CONTROL and battle.rules.torpedo_own_firecon:
        return -1  # FC-3
    return emp_attack_of(weapon)  # EMP-12, EMP-17


def fire_controls_needed(battle: Battle, ship: Ship) -> i64:
    """FC-1, for the weapons as they are aimed now."""
    needed: i64 = 0
    for weapon in ship.weapons:
        if weapon.target != NOBODY and weapon.mount.control != NO_CONTROL:
            for other in ship.weapons:
                if other is weapon:
                    needed += 1
                    break
                shares = other.target == weapon.target and other.mount.control != NO_CONTROL
                if shares and channel(battle, other) == channel(battle, weapon):
                    break
    return needed


def check_aim(battle: Battle, ship: Ship) -> bool:
    """TURN-3: every weapon is assigned before any die is rolled. Returns whether any is."""
    measured: i64 = NOBODY
    distance = 0.0
    arc: i64 = 0
    for weapon in ship.weapons:
        if weapon.target == NOBODY:
            continue
        if weapon.target != measured:
            target = _target_of(battle, ship, weapon)
            measured, distance = weapon.target, ship.range_to(target)
            arc = ship.arc_to(target.x, target.y, distance)
        if not bears(battle, ship, weapon, arc, distance):
            reason = why_not(battle, ship, weapon, arc, distance)
            raise IllegalError(
                f"{ship.name}'s {weapon.mount.label} cannot fire at {battle.ships[measured].name}: {reason}"
            )
        if weapon.pick or weapon.mount.picks:
            _check_pick(battle, ship, weapon)
    if measured == NOBODY:
        return False
    needed = fire_controls_needed(battle, ship)
    if needed > ship.fire_controls:
        raise IllegalError(
            f"{ship.name} has {ship.fire_controls} working fire control(s), and that fire needs {needed} (FC-1)"
        )
    return True


def why_not(battle: Battle, ship: Ship, weapon: System, arc: i64, distance: float) -> str:
    """For a weapon that does not bear."""
    if weapon.out:
        return "it is knocked out"
    if not weapon.ready(battle.turn):
        return "it is spent" if weapon.spent else "it has already fired this turn (GEN-6)"
    if not weapon.mount.covers(arc):
        return "the target is not in its arcs (ARC-3)"
    if not within(distance, weapon.mount.reach):
        return f"its range is {weapon.mount.reach:g} mu"
    return "there is no fire through the aft arc (ARC-4)"


def _target_of(battle: Battle, ship: Ship, weapon: System) -> Ship:
    if 0 <= weapon.target < len(battle.ships):
        target = battle.ships[weapon.target]
        if target.side != ship.side and target.in_play:
            if not in_sight(battle, ship.x, ship.y, target):
                reason = why_hidden(battle, ship.x, ship.y, target)
                raise IllegalError(f"{ship.name} cannot fire at {target.name}: {reason}")
            return target
    raise IllegalError(f"{ship.name}'s {weapon.mount.label} must aim at an enemy ship in play")


def _check_pick(battle: Battle, ship: Ship, weapon: System) -> None:
    if weapon.mount.picks:
        systems = battle.ships[weapon.target].systems
        if not (0 <= weapon.pick < len(systems) and can_be_picked(systems[weapon.pick])):
            raise IllegalError(f"{ship.name}'s {weapon.mount.label} must name a system outside the core (NDL-1)")
        if (allowed := weapon.may_name(battle.ships[weapon.target])) and weapon.pick not in allowed:
            raise IllegalError(
                f"{ship.name}'s {weapon.mount.label} cannot go for the {systems[weapon.pick].mount.label}"
            )
    elif not (weapon.mount.emp and battle.rules.emp_per_firecon and weapon.pick > 0):
        raise IllegalError(f"{ship.name} cannot split its fire on one target into several attacks (EMP-12)")
