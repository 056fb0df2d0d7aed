"""Beam dice (BEAM-1 to BEAM-5), which EMP batteries, fighters and point defence also roll.

Compiled by mypyc.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.effect import Effect
from prizecrew.fullthrust.state.events import BeamDie
from prizecrew.fullthrust.systems.damage import inflict

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.rulings import Rulings
    from prizecrew.fullthrust.systems.attack import Attack

NO_REROLLS: Final = -1


def beam_score(face: i64, screen: i64) -> i64:
    """BEAM-2"""
    if face == 6:
        return 1 if screen == 2 else 2
    return 1 if face == 5 or (face == 4 and screen == 0) else 0


def mean_score(screen: i64, reroll_screen: i64) -> float:
    """Of one die with its re-rolls."""
    first = sum([beam_score(face, screen) for face in range(1, 7)]) / 6
    if reroll_screen == NO_REROLLS:
        return first
    return first + sum([beam_score(face, reroll_screen) for face in range(1, 7)]) / 30


def roll_beam_dice(
    battle: Battle, count: i64, screen: i64, reroll_screen: i64, bonus: i64, what: str, against: str
) -> tuple[i64, i64]:
    """The scores of the first dice and of the re-rolls, which are read against `reroll_screen` (BEAM-4).

    BEAM-3, GEN-5: each natural 6 earns a re-roll, and the bonus does not carry over to it.
    """
    dice = battle.dice
    rerolls = battle.rules.rerolls and reroll_screen != NO_REROLLS
    first: i64 = 0
    later: i64 = 0
    wave: i64 = 0
    while count:
        if wave == 0:
            dice.call(count, 6, "{count} {detail} {dice} against {name}", against, what)
        else:
            dice.call(count, 6, "{count} {detail} re-roll {dice} against {name}", against, what)
        sixes: i64 = 0
        for _ in range(count):
            face = dice.d6()
            read = min(face + bonus, i64(6))
            score = beam_score(read, screen)
            if wave == 0:
                first += score
            else:
                later += score
            if face == 6 and rerolls:
                sixes += 1
            if battle.heard:
                battle.tell(BeamDie(face, score, beam_score(read, 0) - score, wave, face == 6 and rerolls))
        count, screen, bonus, wave = sixes, reroll_screen, 0, wave + 1
    return first, later


@final
class BeamDice(Effect):
    """Dice against a level of screen. Each point scored is `worth` that much damage or, if `emp`, that many hits."""

    def __init__(self, dice: i64, screen: i64, rerolls: bool, worth: i64, mode: i64, emp: bool) -> None:
        super().__init__(dice, worth)
        self.screen = screen
        self.rerolls = rerolls
        self.mode = mode
        self.emp = emp

    def reroll_screen(self, rules: Rulings) -> i64:
        """BEAM-4, EMP-10, EMP-23"""
        if not (self.rerolls and rules.rerolls):
            return NO_REROLLS
        return self.screen if self.emp and rules.emp_rerolls_screened else i64(0)

    def roll(self, attack: Attack, dice: i64) -> tuple[i64, i64]:
        battle, what = attack.battle, attack.mount.dice_name
        return roll_beam_dice(battle, dice, self.screen, self.reroll_screen(battle.rules), 0, what, attack.target.name)

    def apply(self, attack: Attack, dice: i64) -> None:
        first, rerolled = self.roll(attack, dice)
        inflict(attack.battle, attack.target, (first + rerolled) * self.worth, self.mode, first, rerolled * self.worth)

    def mean(self, rules: Rulings) -> float:
        return float(self.dice * self.worth) * mean_score(self.screen, self.reroll_screen(rules))
