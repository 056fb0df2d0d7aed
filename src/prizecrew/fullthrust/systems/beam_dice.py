"""Beam dice (BEAM-1 to BEAM-5), which EMP batteries, fighters and point defence also roll.

Compiled by mypyc.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.effect import Effect
from prizecrew.fullthrust.state.events import BeamDie
from prizecrew.fullthrust.state.weapon import OnHit
from prizecrew.fullthrust.systems.damage import inflict_score, waves_against

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.rulings import Rulings
    from prizecrew.fullthrust.systems.attack import Attack

NO_REROLLS: Final = -1
# For each level of screen, what each face scores.
Table = tuple[tuple[int, ...], ...]


def beam_row(screen: i64) -> i64:
    """BEAM-2, as a hexadecimal digit for each face from 6 down."""
    return i64(0x211000) if screen == 0 else i64(0x210000) if screen == 1 else i64(0x110000)


def score_on(row: i64, face: i64) -> i64:
    return (row >> (4 * face - 4)) & 15


def beam_score(face: i64, screen: i64) -> i64:
    return score_on(beam_row(screen), face)


def mean_score(screen: i64, reroll_screen: i64) -> float:
    """Of one die with its re-rolls."""
    first = sum([beam_score(face, screen) for face in range(1, 7)]) / 6
    if reroll_screen == NO_REROLLS:
        return first
    return first + sum([beam_score(face, reroll_screen) for face in range(1, 7)]) / 30


def roll_beam_dice(
    battle: Battle,
    count: i64,
    screen: i64,
    reroll_screen: i64,
    bonus: i64,
    what: str,
    against: str,
    waves: list[int] | None = None,
) -> tuple[i64, i64]:
    """The scores of the first dice and of the re-rolls, which are read against `reroll_screen` (BEAM-4).

    The score of each wave of re-rolls is added to `waves`.
    """
    again = reroll_screen if reroll_screen == NO_REROLLS else beam_row(reroll_screen)
    return _roll(battle, count, beam_row(screen), again, beam_row(0), 6, bonus, what, against, waves)


def roll_on(battle: Battle, count: i64, scores: tuple[int, ...], bonus: i64, what: str, against: str) -> i64:
    """Dice that are read on a row of their own, with no re-rolls."""
    row = _row((scores,), 0)
    return _roll(battle, count, row, NO_REROLLS, row, 6, bonus, what, against, None)[0]


def _roll(
    battle: Battle,
    count: i64,
    row: i64,
    reroll_row: i64,
    unscreened: i64,
    on: i64,
    bonus: i64,
    what: str,
    against: str,
    waves: list[int] | None,
) -> tuple[i64, i64]:
    """BEAM-3, GEN-5: a natural `on` or more earns a re-roll if it scores, and the bonus does not carry over to it."""
    dice = battle.dice
    rerolls = battle.rules.rerolls and reroll_row != NO_REROLLS
    first: i64 = 0
    later: i64 = 0
    wave: i64 = 0
    while count:
        if wave == 0:
            dice.call(count, 6, "{count} {detail} {dice} against {name}", against, what)
        else:
            dice.call(count, 6, "{count} {detail} re-roll {dice} against {name}", against, what)
        sixes: i64 = 0
        before = later
        for _ in range(count):
            face = dice.d6()
            read = min(face + bonus, i64(6))
            score = score_on(row, read)
            if wave == 0:
                first += score
            else:
                later += score
            again = face >= on and rerolls and score > 0
            if again:
                sixes += 1
            if battle.heard:
                battle.tell(BeamDie(face, score, max(score_on(unscreened, read) - score, i64(0)), wave, again))
        if wave and waves is not None:
            waves.append(later - before)
        count, row, bonus, wave = sixes, reroll_row, 0, wave + 1
    return first, later


def _row(table: Table, screen: i64) -> i64:
    """A table of one row serves for every level of screen, and an empty one is the beam's."""
    if not table:
        return beam_row(screen)
    row: i64 = 0
    for score in table[screen if len(table) > 1 else 0][::-1]:
        row = (row << 4) | score
    return row


@final
class BeamDice(Effect):
    """Dice against a level of screen. Each point scored is `worth` that much damage or, if `emp`, that many hits.

    With `effects`, each point is instead a hit that has them all.
    """

    def __init__(
        self,
        dice: i64,
        screen: i64,
        rerolls: bool,
        worth: i64,
        mode: i64,
        emp: bool,
        table: Table = (),
        effects: tuple[OnHit, ...] = (),
        reroll_on: i64 = 6,
        rerolls_screened: bool = False,
    ) -> None:
        shorts = sum([each.emp_hits for each in effects])
        # EMP hits and no more are a battery's, however they are written.
        self.effects: Final[tuple[OnHit, ...]] = () if emp else effects
        super().__init__(dice, worth if not effects else i64(shorts) if emp else i64(0))
        self.shorts: i64 = self.worth if emp else i64(shorts)
        self.row = _row(table, screen)
        self.unscreened = _row(table, 0)
        self.rerolls = rerolls
        self.reroll_on = reroll_on
        self.rerolls_screened = rerolls_screened
        self.mode = mode
        self.emp = emp
        self.plain: bool = not self.effects
        self.house = bool(table or self.effects) or reroll_on != 6

    def reroll_row(self, rules: Rulings) -> i64:
        """BEAM-4, EMP-10, EMP-23"""
        if not (self.rerolls and rules.rerolls):
            return NO_REROLLS
        return self.row if self.rerolls_screened or (self.emp and rules.emp_rerolls_screened) else self.unscreened

    def tables(self, rules: Rulings) -> tuple[tuple[int, ...], tuple[int, ...] | None]:
        """What each face scores, on a first die and on a re-roll."""
        again = self.reroll_row(rules)
        return _scores(self.row), None if again == NO_REROLLS else _scores(again)

    def roll(self, attack: Attack, dice: i64) -> tuple[i64, i64]:
        battle, again = attack.battle, self.reroll_row(attack.battle.rules)
        target = attack.target
        waves = attack.waves = waves_against(target)
        return _roll(battle, dice, self.row, again, self.unscreened, self.reroll_on, 0, attack.name, target.name, waves)

    def apply(self, attack: Attack, dice: i64) -> None:
        first, later = self.roll(attack, dice)
        if self.plain:
            inflict_score(attack.battle, attack.target, first, later, attack.waves, self.worth, self.mode)
        else:
            self.strike(attack, first, later)

    def strike(self, attack: Attack, first: i64, rerolled: i64) -> None:
        for effect in self.effects:
            if first + rerolled and attack.target.hull_left:
                effect.apply(attack, first, rerolled)

    def hits(self, rules: Rulings) -> float:
        """The mean score of one mount."""
        table, rerolls = self.tables(rules)
        mean = sum(table) / 6
        if rerolls is not None:
            first, later = [len([each for each in row[self.reroll_on - 1 :] if each]) for row in (table, rerolls)]
            mean += first * sum(rerolls) / (6 * (6 - later))
        return float(self.dice) * mean

    def mean(self, rules: Rulings) -> float:
        hits = self.hits(rules)
        return float(self.worth) * hits if self.plain else sum([each.worth(hits) for each in self.effects], 0.0)


def _scores(row: i64) -> tuple[int, ...]:
    return tuple([int(score_on(row, face)) for face in range(1, 7)])
