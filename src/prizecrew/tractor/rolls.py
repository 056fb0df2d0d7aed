"""Savage Worlds' trait and damage rolls (TB-47 to TB-53, TB-57, TB-58)."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from prizecrew.dice.source import Dice
from prizecrew.errors import IllegalError, whole
from prizecrew.tractor.notation import Trait, signed
from prizecrew.tractor.options import Options
from prizecrew.tractor.ships import Crew

TARGET_NUMBER = 4
RAISE = 4
WILD_DIE = 6
RAISE_DIE = 6
JOKER_BONUS = 2
MAX_TOTAL = 9999


class Modifier(NamedTuple):
    reason: str
    value: int
    rule: str


@dataclass(frozen=True)
class Result:
    """A roll's final total, and each die with its aces if they are known."""

    total: int
    dice: tuple[tuple[int, ...], ...] = ()
    critical: bool = False

    @property
    def success(self) -> bool:
        """TB-47, TB-51."""
        return not self.critical and self.total >= TARGET_NUMBER

    @property
    def raises(self) -> int:
        """TB-50."""
        return (self.total - TARGET_NUMBER) // RAISE if self.success else 0

    def __str__(self) -> str:
        faces = ", ".join("+".join(map(str, die)) for die in self.dice)
        return f"{f'[{faces}] ' if faces else ''}total {self.total}"


def throw_die(dice: Dice, sides: int, what: str, aces: bool = True) -> tuple[int, ...]:
    """TB-48: a top face is rolled again and added."""
    faces = dice.roll(1, sides, f"a d{sides} for {what}")
    while aces and faces[-1] == sides:
        faces += dice.roll(1, sides, f"the d{sides} that aced, for {what}")
    return tuple(faces)


@dataclass(frozen=True)
class Roll:
    """Dice to be thrown, with each modifier and its reason."""

    name: str
    modifiers: tuple[Modifier, ...]

    @cached_property
    def modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def sides(self) -> tuple[int, ...]:
        """The dice, in the order that they are typed."""
        raise NotImplementedError

    def throw(self, dice: Dice) -> Result:
        raise NotImplementedError

    def totalled(self, total: int) -> Result:
        """The result, given only its final total."""
        raise NotImplementedError


def described(who: str, roll: Roll) -> str:
    reasons = ", ".join(f"{modifier.value:+} {modifier.reason}" for modifier in roll.modifiers)
    at = f" at {signed(roll.modifier) or 0}" if reasons and isinstance(roll, TraitRoll) else ""
    return f"{who} rolls {roll.name}, {roll}{at}{f' ({reasons})' if reasons else ''}"


@dataclass(frozen=True)
class TraitRoll(Roll):
    trait: Trait
    wild_card: bool
    wild_die: int = WILD_DIE

    @property
    def sides(self) -> tuple[int, ...]:
        """TB-49."""
        return (self.trait.sides, self.wild_die) if self.wild_card else (self.trait.sides,)

    @property
    def added(self) -> int:
        return self.trait.bonus + self.modifier

    def throw(self, dice: Dice) -> Result:
        thrown = tuple(throw_die(dice, sides, self.name) for sides in self.sides)
        result = self.totalled(max(map(sum, thrown)) + self.added)
        return Result(result.total, thrown, result.critical)

    def totalled(self, total: int) -> Result:
        # TB-51: the better of two dice is 1 only when both are.
        whole(f"the total of {self.name}", total, -MAX_TOTAL, MAX_TOTAL)
        return Result(total, critical=self.wild_card and total - self.added == 1)

    def needs_confirming(self, result: Result, options: Options) -> bool:
        """TB-58: in SWADE an Extra's 1 is a critical failure if a d6 then shows 1 too."""
        return options.swade and not self.wild_card and result.total - self.added == 1

    def chance(self, options: Options, raises: int = 0) -> Fraction:
        """The exact chance of success with at least this many raises."""
        from prizecrew.dice.acing import at_least

        needed = TARGET_NUMBER + RAISE * raises - self.added
        if needed <= 1 and not self.wild_card:
            return 1 - Fraction(1, self.trait.sides * 6) if options.swade else Fraction(1)
        failure = Fraction(1)
        for sides in self.sides:
            failure *= 1 - at_least(sides, max(needed, 2))
        return 1 - failure

    def __str__(self) -> str:
        wild = " and Wild Die" if self.wild_die == WILD_DIE else f" and a d{self.wild_die} Wild Die"
        return f"{self.trait}{wild if self.wild_card else ''}"


@dataclass(frozen=True)
class DamageRoll(Roll):
    """TB-53: summed, with no Wild Die. A raise adds a d6 that is never stepped up or deflected (TB-52, A-17)."""

    count: int
    die: int
    raised: bool
    aces: bool

    @property
    def sides(self) -> tuple[int, ...]:
        return (self.die,) * self.count + ((RAISE_DIE,) if self.raised else ())

    def throw(self, dice: Dice) -> Result:
        thrown = tuple(throw_die(dice, sides, self.name, self.aces) for sides in self.sides)
        return Result(sum(map(sum, thrown)) + self.modifier, thrown)

    def totalled(self, total: int) -> Result:
        whole(f"the total of {self.name}", total, -MAX_TOTAL, MAX_TOTAL)
        if total < (least := len(self.sides) + self.modifier):
            raise IllegalError(f"{self} cannot total {total}: the least is {least}")
        if not self.aces and total > (most := sum(self.sides) + self.modifier):
            raise IllegalError(f"{self} cannot total {total}: without aces the most is {most}")
        return Result(total)

    def __str__(self) -> str:
        return f"{self.count}d{self.die}{f'+d{RAISE_DIE}' if self.raised else ''}{signed(self.modifier)}"


@dataclass(frozen=True)
class ConfirmRoll(Roll):
    """The plain d6 that follows an Extra's 1 in SWADE (TB-58)."""

    @property
    def sides(self) -> tuple[int, ...]:
        return (6,)

    def throw(self, dice: Dice) -> Result:
        return self.totalled(dice.one("a d6 for {name}", self.name))

    def totalled(self, total: int) -> Result:
        return Result(whole("a d6", total, 1, 6), ((total,),), critical=total == 1)

    def __str__(self) -> str:
        return "d6"


def joker_modifiers(joker: bool, options: Options) -> tuple[Modifier, ...]:
    return (Modifier("Joker", JOKER_BONUS, "TB-56"),) if joker and options.joker_bonus else ()


def trait_roll(
    name: str, crew: Crew, modifiers: Iterable[Modifier], options: Options, *, joker: bool, action: bool = True
) -> TraitRoll:
    """A roll with the character's own modifiers added. Extra actions do not touch a roll that is no `action`."""
    every = [
        *modifiers,
        Modifier("character or GM", crew.modifier, "TB-21"),
        Modifier("wounds", -crew.wounds, "TB-57"),
        Modifier("extra actions", -2 * (crew.actions - 1) if action else 0, "TB-57"),
        *joker_modifiers(joker, options),
    ]
    if crew.ace and name == "Piloting":
        penalties = -sum(min(0, modifier.value) for modifier in every)
        every.append(Modifier("Ace", min(2, penalties), "TB-58") if options.swade else Modifier("Ace", 2, "TB-57"))
    return TraitRoll(name, tuple(modifier for modifier in every if modifier.value), crew.die, crew.wild_card)
