"""The Out-Rim Coalition's EMP batteries (EMP-1 to EMP-24).

Their mass, range and dice are a beam's (EMP-1), and which systems are vulnerable follows from each kind's category
(EMP-6).

Compiled by mypyc.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Term
from prizecrew.fullthrust.state.effect import Cause
from prizecrew.fullthrust.state.events import EmpHits, SystemRoll
from prizecrew.fullthrust.systems.beam import BEAM, BeamFire, read_battery
from prizecrew.fullthrust.systems.beam_dice import BeamDice

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.blueprint import Mount
    from prizecrew.fullthrust.state.rulings import Rulings
    from prizecrew.fullthrust.state.ship import Ship
    from prizecrew.fullthrust.state.system import System
    from prizecrew.fullthrust.systems.attack import Attack


def capped(scored: i64, cap: i64) -> i64:
    """EMP-3: the excess is lost."""
    return min(scored, cap)


def shorts_on(rules: Rulings, hits: i64) -> i64:
    """EMP-4: this roll or less, the opposite of a threshold check."""
    return min(hits + rules.emp_fails_on - 1, i64(6)) if hits else i64(0)


def rolls_for_emp(system: System) -> bool:
    """EMP-6, and EMP-15: a half-damaged drive still rolls."""
    return system.mount.emp_vulnerable and not system.out and not system.spent


def emp_attack_of(weapon: System) -> i64:
    """EMP-12: which of its ship's attacks on the target it joins."""
    return i64(0) if weapon.mount.picks else weapon.pick


def fire_batteries(attack: Attack, number: i64) -> None:
    """EMP-3, EMP-12: the batteries of every kind that are in one attack add their scores.

    EMP-16: whatever else a house weapon's hits do comes after the EMP rolls.
    """
    dice: i64 = 0
    scored: i64 = 0
    mixed: list[tuple[Mount, i64, list[int] | None, BeamDice, i64, i64]] | None = None
    for weapon in attack.ship.weapons:
        if weapon.mount.shorts and weapon.target == attack.target.index and emp_attack_of(weapon) == number:
            effect = attack.effect_of(weapon)
            count = attack.discharge(weapon, effect)
            if count and isinstance(effect, BeamDice):
                first, rerolled = effect.roll(attack, count)
                dice += count
                scored += (first + rerolled) * effect.shorts
                if not effect.plain:
                    mixed = [] if mixed is None else mixed
                    mixed.append((attack.mount, attack.pick, attack.waves, effect, first, rerolled))
    if dice:
        emp_attack(attack.battle, attack.ship, attack.target, dice, scored)
    if mixed is not None:
        for mount, pick, waves, volley, first, rerolled in mixed:
            attack.mount, attack.pick, attack.waves = mount, pick, waves
            volley.strike(attack, first, rerolled)


def emp_attack(battle: Battle, ship: Ship, target: Ship, dice: i64, scored: i64) -> None:
    """EMP-2, EMP-11: the score is in hits, which mark off neither hull nor armour."""
    pooled = battle.rules.emp_per_turn
    hits = capped(target.emp_pooled + scored, battle.rules.emp_cap) - target.emp_pooled
    if pooled:
        target.emp_pooled += hits  # EMP-13
    battle.log.on_emp(battle, ship, target, dice, scored, hits)
    if battle.heard:
        battle.tell(EmpHits(target.index, scored, hits, pooled, battle.rules.emp_fails_on))
    if not pooled:
        roll_systems(battle, target, hits)


def release_pool(battle: Battle, target: Ship) -> None:
    """EMP-13 with `per_turn`: the turn's hits roll together at the end of phase 9."""
    hits, target.emp_pooled = target.emp_pooled, 0
    roll_systems(battle, target, hits)


def roll_systems(battle: Battle, target: Ship, hits: i64) -> None:
    """EMP-4, in the order of EMP-24. Failures wait until the firing ship has finished (EMP-7)."""
    number = shorts_on(battle.rules, hits)
    if number == 0:
        return
    for system in target.systems:
        if rolls_for_emp(system) and (battle.rules.core_systems or not system.mount.core):
            face = battle.dice.one("the EMP roll for {name}'s {detail}", target.name, system.mount.label)
            failed = face <= number
            if failed:
                target.doom(system, EMP)
            if battle.heard:
                mount = system.mount
                battle.tell(SystemRoll(target.index, mount.index, mount.label, "emp", face, number, failed))


# EMP-5, EMP-8
EMP: Final = Cause(
    "emp",
    rule="EMP-7",
    lasting=False,
    loses="EMP takes effect: {name} loses",
    stroke="bolt",
    on_sheet=" by EMP",
    out_as="out by EMP",
    marked_in="by_emp",
    saved_as=("emp_hits", "emp_waiting"),
)
# EMP-1; EMP-18: never point defence.
EMP_BATTERY: Final = SystemKind(
    "emp_battery",
    "EMP battery",
    "weapon",
    mounts=BEAM.mounts,
    fires=BeamFire(effect="emp"),
    aliases=("emp",),
    symbol=BEAM.symbol,
    ftlibship=Term(
        "emp",
        highest_class=4,
        read=read_battery,
        read_notice="ftLibShip's 'emp' is Continuum's EMP projector, a different weapon at the same price; "
        "it was read as the ORC's EMP battery. For the projector, give the option file_emp=projector",
        write_notice="EMP batteries are written as 'emp', which ftLibShip takes for Continuum's EMP projector: "
        "a different weapon at the same price",
    ),
    listing=Listing("EMP-1", caption="EMP", heading="EMP", dice="EMP"),
)
