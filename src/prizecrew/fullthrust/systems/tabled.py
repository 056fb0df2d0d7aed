"""A weapon's outcomes written out as plain data, which is how one made in Python goes into a saved game."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from prizecrew.errors import IllegalError, LimitError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import needs
from prizecrew.fullthrust.state.armour import ARMOUR_MODES, ARMOUR_WORDS
from prizecrew.fullthrust.state.effect import SCREEN_LEVELS, Effect
from prizecrew.fullthrust.state.weapon import MAX_BANDS, MAX_DAMAGE, MAX_DAMAGE_DICE, MAX_DICE, Weapon, weapon_of
from prizecrew.fullthrust.systems.beam_dice import BeamDice
from prizecrew.fullthrust.systems.effects import Hit, KnockOut, Roll, Several, as_effect

# Rolls, hits and lists in one outcome, on all its branches.
MAX_STEPS = 200
MAX_CLASSES = 9


def _written(effect: Effect, steps: list[Effect], depth: int = 0) -> tuple[Any, ...]:
    """("hit", damage, armour, dice), ("roll", (face, outcome), ...) or ("all", outcome, ...)."""
    steps.append(effect)
    if len(steps) > MAX_STEPS or depth > MAX_DICE:
        raise LimitError(f"an outcome has at most {MAX_STEPS} rolls, hits and lists, nested {MAX_DICE} deep")
    match effect:
        case Hit():
            damage = whole("a hit's damage", effect.damage, 0, MAX_DAMAGE)
            return "hit", damage, ARMOUR_MODES[effect.mode], whole("its dice", effect.damage_dice, 0, MAX_DAMAGE_DICE)
        case Roll():
            return "roll", *((face, _written(each, steps, depth + 1)) for face, each in effect.table.items())
        case Several():
            return "all", *(_written(each, steps, depth + 1) for each in effect.effects)
    raise IllegalError("only an outcome made of Roll and Hit can be saved")


def _read(data: Any, depth: int = 0) -> Effect:
    whole("the nesting of an outcome", depth, 0, MAX_DICE)
    match data:
        case ["hit", damage, str(armour), dice]:
            return Hit(damage, armour, dice)
        case ["roll", *rows] if all(isinstance(row, list | tuple) and len(row) == 2 for row in rows):
            table = {whole("a die's face", face, 1, 6): _read(each, depth + 1) for face, each in rows}
            if len(table) == len(rows):
                return Roll(table)
        case ["all", *effects]:
            return as_effect([_read(each, depth + 1) for each in effects])
    raise MalformedError(f"cannot read the outcome {quoted(data)}")


def _rows(key: str, rows: Any) -> tuple[Any, ...]:
    if not isinstance(rows, list | tuple) or len(rows) > MAX_CLASSES * MAX_BANDS:
        raise MalformedError(f"{key} must be a list of at most {MAX_CLASSES * MAX_BANDS}")
    return tuple(map(_row, rows))


def _row(row: Any) -> tuple[Any, ...]:
    match row:
        case [int(rating), int() | float() as reach, *outcomes] if len(outcomes) == SCREEN_LEVELS and 0 < reach < 1e6:
            return rating, float(reach), *(_written(_read(outcome), []) for outcome in outcomes)
    raise MalformedError(f"a row is a class, a range and an outcome for each level of screen, not {quoted(row)}")


@dataclass(frozen=True, kw_only=True)
class TabledFire(Weapon):
    """Each row is a class, the far end of a range band, and the outcome against each level of screen."""

    type = "table"

    rows: Annotated[tuple[Any, ...], _rows] = ()

    @classmethod
    def of(cls, kind: SystemKind) -> "TabledFire":
        weapon, rows = weapon_of(kind), []
        for rating in kind.classes or [0]:
            for band, reach in enumerate(weapon.ranges(rating)):
                outcomes = (as_effect(weapon.outcome(rating, band, screen)) for screen in range(SCREEN_LEVELS))
                rows.append((rating, float(reach), *(_written(outcome, []) for outcome in outcomes)))
        return cls(rows=tuple(rows))

    def ranges(self, rating: int) -> list[float]:
        return [row[1] for row in self.rows if row[0] == rating]

    def outcome(self, rating: int, band: int, screen: int) -> Effect:
        return _read([row for row in self.rows if row[0] == rating][band][2 + screen])

    def check(self, kind: SystemKind) -> None:
        for rating in kind.classes or [0]:
            whole(f"the number of rows for class {rating}", len(self.ranges(rating)), 1, MAX_BANDS)
        if {row[0] for row in self.rows} != set(kind.classes or [0]):
            raise IllegalError("it has a row for a class that no mount has")


def checked_ranges(kind: SystemKind, weapon: Weapon, rating: int) -> list[float]:
    ranges = [float(reach) for reach in weapon.ranges(rating)]
    if not ranges or not all(near < far for near, far in pairwise(ranges)):
        given = ", ".join(f"{reach:g}" for reach in ranges[:MAX_BANDS])
        raise IllegalError(f"the ranges of {kind.label} must rise, as in [6, 12], not [{given}]")
    return ranges


def spelt_out(kind: SystemKind) -> list[str]:
    """For the quick reference: what its lowest class does."""
    weapon, rating = weapon_of(kind), min(kind.classes, default=0)
    if not weapon.states_outcomes:
        return ["fires by its own house rule"]
    phrases = [f"at class {rating}" if rating else ""]
    for band, reach in enumerate(weapon.ranges(rating)):
        plain, *screened = (_in_words(as_effect(weapon.outcome(rating, band, level))) for level in range(SCREEN_LEVELS))
        phrases.append(f"to {reach:g} mu, {plain}")
        phrases += [f"against screen {level}, {words}" for level, words in enumerate(screened, 1) if words != plain]
    return phrases


def _in_words(effect: Effect) -> str:
    match effect:
        case Hit():
            return effect.amount() + _against_armour(effect.mode)
        case BeamDice():
            worth = f" at {effect.worth} a point" if effect.worth > 1 else ""
            return f"{effect.dice} beam {'die' if effect.dice == 1 else 'dice'}{worth}{_against_armour(effect.mode)}"
        case KnockOut():
            return f"the named system is knocked out{effect.cause.on_sheet}"
        case Roll():
            rows = (f"on {needs(face)}, {_in_words(each)}" for face, each in effect.table.items())
            return f"roll [{', but '.join(rows)}]"
        case Several():
            return " and ".join(map(_in_words, effect.effects)) or "nothing"
    return "its own rule"


def _against_armour(mode: int) -> str:
    return f" ({words})" if (words := ARMOUR_WORDS[ARMOUR_MODES[mode]]) else ""
