"""The effects that a rules file can give a weapon's hits. Each is named by its first field."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Annotated, Literal

from prizecrew.errors import IllegalError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.kinds import ArmourMode, Limits
from prizecrew.fullthrust.designs.listing import needs, slashed
from prizecrew.fullthrust.state.armour import ARMOUR_MODES, ARMOUR_WORDS
from prizecrew.fullthrust.state.weapon import MAX_DAMAGE, MAX_DAMAGE_DICE, OnHit
from prizecrew.fullthrust.systems import harm

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.ship import Ship
    from prizecrew.fullthrust.systems.attack import Attack

MAX_CHANGE = 20

# To a captain, in damage points: an EMP hit, one face of a check's die, a system lost, and 1 of velocity or thrust.
EMP_WORTH, FACE_WORTH, SYSTEM_WORTH, VELOCITY_WORTH, THRUST_WORTH = 1.0, 1.5, 3.0, 0.4, 0.6

_DICE = re.compile(r"(?:([0-9]{0,4})d([0-9]{1,4})(?=$|[+-]))?([+-]?[0-9]{1,4})?")


def read_dice(key: str, value: object) -> tuple[int, int, int]:
    """The number of dice, their sides, and what is added."""
    text = "".join(str(value).split()).lower()
    if isinstance(value, bool) or not text or not (found := _DICE.fullmatch(text)):
        raise MalformedError(f'{key} must be a whole number, or dice such as "1d6" or "2d3+1", not {quoted(value)}')
    if not found[2]:
        return 0, 6, whole(key, int(found[3]), 1, MAX_DAMAGE)
    if (sides := int(found[2])) not in (2, 3, 6):
        raise IllegalError(f"{key} takes a d6, or one read as a d3 or a d2, and not a d{sides}")
    dice = whole(f"the number of dice in {key}", int(found[1] or 1), 1, MAX_DAMAGE_DICE)
    least = max(1 - dice * sides, -MAX_DAMAGE)
    return dice, sides, whole(f"what {key} adds to its dice", int(found[3] or 0), least, MAX_DAMAGE)


def dice_text(dice: int, sides: int, plus: int) -> str:
    return f"{dice}D{sides}{f'{plus:+}' if plus else ''}" if dice else str(plus)


def _amount(key: str, value: object) -> str:
    return dice_text(*read_dice(key, value))


def _by_hits(numbers: tuple[int, ...]) -> str:
    hits = f" for {slashed(range(1, len(numbers) + 1))}+ hits" if len(numbers) > 1 else ""
    return slashed(map(needs, numbers)) + hits


def among_words(among: tuple[str, ...]) -> str:
    from prizecrew.fullthrust.designs.systems import PUBLISHED  # Some of those have these effects.

    labels = {"weapon": "weapons", "bay": "bays"} | {name: kind.label for name, kind in PUBLISHED.items()}
    return ", ".join(labels.get(name, name.replace("_", " ")) for name in among)


def _listed(among: tuple[str, ...]) -> str:
    return f" ({among_words(among)})" if among else ""


def for_hits(numbers: tuple[int, ...], hits: int) -> int:
    """The first is for one hit, and the last for that many or more."""
    return numbers[min(hits, len(numbers)) - 1]


@dataclass(frozen=True)
class Damage(OnHit):
    sort = "damage"

    damage: Annotated[str, _amount]
    armour: ArmourMode = "normal"

    @property
    def less(self) -> int:
        """What each die loses."""
        return 0

    def through_advanced(self, level: int) -> OnHit:
        return _ScreenedDamage(self.damage, self.armour, level) if level else self

    @cached_property
    def terms(self) -> tuple[int, int, int, int]:
        return *read_dice("damage", self.damage), ARMOUR_MODES.index(self.armour)

    @cached_property
    def chances(self) -> list[float]:
        """Of each damage from one hit, from 0 up."""
        dice, sides, plus, _ = self.terms
        totals = {plus: 1.0}
        for _ in range(dice):
            before, totals = totals, {}
            for (total, chance), face in product(before.items(), range(1, 7)):
                after = total + max(0, harm.read_down(face, sides) - self.less)
                totals[after] = totals.get(after, 0) + chance / 6
        nothing = sum(chance for total, chance in totals.items() if total <= 0)
        return [nothing, *(totals.get(total, 0) for total in range(1, max(totals) + 1))]

    def apply(self, attack: "Attack", first: int, rerolled: int) -> None:
        harm.damage_hits(attack, first, rerolled, *self.terms, self.less)

    def worth(self, hits: float) -> float:
        return hits * sum(damage * chance for damage, chance in enumerate(self.chances))

    def words(self) -> str:
        armour = ARMOUR_WORDS[self.armour]
        return f"each hit does {self.damage} damage{f' ({armour})' if armour else ''}"


@dataclass(frozen=True)
class _ScreenedDamage(Damage):
    level: int = 0

    @property
    def less(self) -> int:
        return self.level


@dataclass(frozen=True)
class Emp(OnHit):
    """They join the attack's other EMP hits (EMP-3), so `emp.py` applies them."""

    sort = "emp"

    emp: Annotated[int, Limits(1, MAX_DAMAGE)]

    @property
    def emp_hits(self) -> int:
        return self.emp

    def worth(self, hits: float) -> float:
        return EMP_WORTH * hits * self.emp

    def words(self) -> str:
        return f"each hit is {self.emp} EMP hit{'s' if self.emp > 1 else ''}"


@dataclass(frozen=True)
class Threshold(OnHit):
    """One check for all the hits of the mounts that roll together."""

    sort = "systems"

    threshold: Annotated[tuple[int, ...], Limits(2, 6, least=1, most=6)]
    among: tuple[str, ...] = ()

    def apply(self, attack: "Attack", first: int, rerolled: int) -> None:
        number = for_hits(self.threshold, first + rerolled)
        harm.force_check(attack.battle, attack.target, attack.name, number, self.among, attack.rule)

    def worth(self, hits: float) -> float:
        faces = 7 - for_hits(self.threshold, max(1, round(hits)))
        # One kind of system is about a fifth of a ship's.
        return FACE_WORTH * faces * min(hits, 1) * min(len(self.among) / 5 or 1, 1)

    def words(self) -> str:
        return f"any hit forces one threshold check{_listed(self.among)}, failing on {_by_hits(self.threshold)}"


@dataclass(frozen=True)
class KnockOut(OnHit):
    """Each hit is a test of the system that the weapon names (FC-4) or, if it waits, that is chosen then (LATE-10)."""

    sort = "systems"

    knock_out: Annotated[tuple[int, ...], Limits(1, 6, least=1, most=6)]
    among: tuple[str, ...] = ()
    lasting: bool = False
    when: Literal["at_once", "end_of_fire"] = "at_once"
    per_row: Annotated[int, Limits(0, 5)] = 0

    def __post_init__(self) -> None:
        if self.per_row and not self.waits:
            raise IllegalError('per_row counts the rows lost in the whole phase, so it needs when = "end_of_fire"')

    @property
    def names(self) -> tuple[str, ...] | None:
        return None if self.waits else self.among

    @property
    def waits(self) -> bool:
        return self.when == "end_of_fire"

    def fails_on(self, hits: int, rows: int = 0) -> int:
        return for_hits(self.knock_out, hits) - self.per_row * rows

    def apply(self, attack: "Attack", first: int, rerolled: int) -> None:
        hits = first + rerolled
        if self.waits:
            harm.hold_tests(attack, hits)
        elif attack.picked.mount.is_among(self.among):
            number = self.fails_on(hits)
            harm.try_system(attack.battle, attack.target, attack.picked, hits, number, self.lasting, attack.rule)

    def release(self, battle: "Battle", ship: "Ship") -> None:
        harm.roll_tests(battle, ship, self.among, self.fails_on(ship.tests, ship.rows_lost_to_fire), self.lasting)

    def worth(self, hits: float) -> float:
        # Hits that wait are joined by other mounts'.
        faces = 7 - self.fails_on(max(1, round(hits)) + self.waits)
        return SYSTEM_WORTH * (1.5 if self.lasting else 1) * min(hits * faces / 6, 1.5)

    def words(self) -> str:
        system = f"a {'chosen' if self.waits else 'named'} system{_listed(self.among)}"
        does = f"fails {system}" if self.knock_out == (1,) else f"tests {system}, failing on {_by_hits(self.knock_out)}"
        notes = {
            "for good": self.lasting,
            "once all ships have fired, adding up their hits": self.waits,
            f"at +{self.per_row} for each hull row just lost": self.per_row,
        }
        return ", ".join([f"each hit {does}", *filter(notes.get, notes)])


@dataclass(frozen=True)
class Velocity(OnHit):
    sort = "motion"

    velocity: Annotated[int, Limits(-MAX_CHANGE, MAX_CHANGE)]

    def __post_init__(self) -> None:
        if not self.velocity:
            raise IllegalError("velocity = 0 does nothing; -1 takes 1 off the target's velocity for each hit")

    def apply(self, attack: "Attack", first: int, rerolled: int) -> None:
        harm.push(attack, (first + rerolled) * self.velocity)

    def worth(self, hits: float) -> float:
        return VELOCITY_WORTH * hits * abs(self.velocity)

    def words(self) -> str:
        return f"each hit is {self.velocity:+} to the target's velocity, at once"


@dataclass(frozen=True)
class Thrust(OnHit):
    sort = "motion"

    thrust: Annotated[int, Limits(-MAX_CHANGE, -1)]

    def apply(self, attack: "Attack", first: int, rerolled: int) -> None:
        harm.drag(attack, (first + rerolled) * -self.thrust)

    def worth(self, hits: float) -> float:
        return THRUST_WORTH * hits * -self.thrust

    def words(self) -> str:
        return f"each hit is {self.thrust:+} to the target's thrust for its next move"


EFFECTS: dict[str, type[OnHit]] = {
    "damage": Damage,
    "emp": Emp,
    "threshold": Threshold,
    "knock_out": KnockOut,
    "velocity": Velocity,
    "thrust": Thrust,
}
