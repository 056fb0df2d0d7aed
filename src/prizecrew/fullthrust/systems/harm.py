"""What the effects in `on_hit.py` do to a target, once a weapon's hits are known.

Compiled by mypyc.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.effect import Cause
from prizecrew.fullthrust.state.events import Dragged, ForcedCheck, HitDamage, Pushed, Rolled, SystemRoll, TestsHeld
from prizecrew.fullthrust.systems.damage import mark_damage
from prizecrew.fullthrust.systems.needle import NEEDLE

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.ship import Ship
    from prizecrew.fullthrust.state.system import System
    from prizecrew.fullthrust.systems.attack import Attack

# It waits for the end of the attack as EMP does, and is then marked and repaired as any threshold failure.
FORCED: Final = replace(NEEDLE, name="forced", lasting=False, saved_as=("forced", "forced_waiting"))


def read_down(face: i64, sides: i64) -> i64:
    """A D6 as a D3 or a D2."""
    return (face * sides + 5) // 6


def damage_hits(
    attack: Attack, first: i64, rerolled: i64, dice: i64, sides: i64, plus: i64, mode: i64, less: i64
) -> None:
    """Each hit meets armour by itself (ARM-2), and those of re-rolls, which come last, go further in (BEAM-5)."""
    battle, target, hits = attack.battle, attack.target, first + rerolled
    if dice:
        battle.dice.call(hits * dice, 6, "{count} {detail} damage {dice} against {name}", target.name, attack.name)
    faces: list[int] = []
    amounts: list[int] = []
    total: i64 = 0
    stopped: i64 = 0
    for _ in range(hits):
        damage = plus
        for _ in range(dice):
            face = battle.dice.d6()
            damage += max(read_down(face, sides) - less, i64(0))
            stopped += min(read_down(face, sides), less)
            faces.append(face)
        damage = max(damage, i64(0))
        amounts.append(damage)
        total += damage
    if battle.heard:
        battle.tell(HitDamage(attack.name, first, rerolled, tuple(faces), sides, plus, total, stopped, attack.rule))
    armour: i64 = 0
    for wave, score in enumerate([int(first), *(attack.waves or [])]):
        for _ in range(score):
            armour += target.plating.absorb(mode, amounts.pop(0), 1, wave)
    mark_damage(battle, target, total, armour)


def forced_on(number: i64, core: bool) -> i64:
    """CORE-1"""
    return number + 1 if core else number


def force_check(battle: Battle, ship: Ship, weapon: str, number: i64, among: tuple[str, ...], rule: str) -> None:
    """SYS-5: a threshold check that costs no row, hold, crew or nerve."""
    if battle.heard:
        battle.tell(ForcedCheck(ship.index, weapon, number, rule))
    for system in ship.systems:
        mount = system.mount
        needed = forced_on(number, mount.core)
        if system.at_risk and needed <= 6 and mount.is_among(among) and (battle.rules.core_systems or not mount.core):
            face = battle.dice.one("the threshold roll for {name}'s {detail}", ship.name, mount.label)
            if face >= needed:
                ship.doom(system, FORCED)
            if battle.heard:
                battle.tell(SystemRoll(ship.index, mount.index, mount.label, "threshold", face, needed, face >= needed))


def try_system(battle: Battle, ship: Ship, system: System, tests: i64, number: i64, lasting: bool, rule: str) -> None:
    """Each test fails one step on `number` or more. No die is rolled that could change nothing."""
    cause: Cause = NEEDLE if lasting else FORCED
    steps = system.mount.steps if lasting else system.mount.steps - system.hits
    for _ in range(tests):
        if steps == 0:
            return
        failed = number <= 1
        if not failed:
            face = battle.dice.one("the test of {name}'s {detail}", ship.name, system.mount.label)
            failed = face >= number
            if battle.heard:
                what = f"testing its {system.mount.label}, which fails on {number}{'+' if number < 6 else ''}"
                battle.tell(Rolled(ship.index, rule, what, face, "it fails" if failed else "it holds"))
        if failed:
            ship.doom(system, cause)
            steps -= 1


def hold_tests(attack: Attack, hits: i64) -> None:
    """LATE-9: they add up over the turn, from all ships, with no cap."""
    attack.target.tests += hits
    if attack.battle.heard:
        attack.battle.tell(TestsHeld(attack.target.index, hits, attack.target.tests))


def testable(ship: Ship, among: tuple[str, ...]) -> list[System]:
    return [each for each in ship.systems if each.at_risk and not each.mount.core and each.mount.is_among(among)]


def roll_tests(battle: Battle, ship: Ship, among: tuple[str, ...], number: i64, lasting: bool) -> None:
    """LATE-10: the attacker places all the tests, and they are then rolled in the order of the sheet."""
    systems = testable(ship, among)
    placed = systems * int(ship.tests)
    if len(systems) > 1:
        placed = battle.ask("place_tests", 1 - ship.side, ship.index).place_tests(battle, ship, systems)
        battle.progress.decision = ""
        if len(placed) != ship.tests or any(each not in systems for each in placed):
            choices = ", ".join([each.mount.label for each in systems])
            raise IllegalError(f"place {ship.tests} test(s) among {ship.name}'s {choices} (LATE-10)")
    ship.tests = 0
    for system in systems:
        try_system(battle, ship, system, placed.count(system), number, lasting, "LATE-10")
    battle.log.on_tests(battle, ship, len(placed))


def push(attack: Attack, change: i64) -> None:
    """At once, so that it counts for this turn's boarding (BOARD-1)."""
    attack.target.velocity = min(max(attack.target.velocity + change, i64(0)), i64(100_000))
    if attack.battle.heard:
        attack.battle.tell(Pushed(attack.target.index, attack.name, change))


def drag(attack: Attack, thrust: i64) -> None:
    attack.target.drag += thrust
    if attack.battle.heard:
        attack.battle.tell(Dragged(attack.target.index, attack.name, thrust))


def take_hold(battle: Battle) -> None:
    """Between turns: this turn's drag comes off the thrust that the next orders may use."""
    for ship in battle.ships:
        ship.rows_shot = 0
        if ship.drag:
            ship.held, ship.drag = ship.drag if ship.in_play else i64(0), 0
            ship.take_stock()


def let_go(battle: Battle) -> None:
    """Once orders are given, so that no ship counts as crippled (SCEN-3) for being held."""
    for ship in battle.ships:
        if ship.held:
            ship.held = 0
            ship.take_stock()
